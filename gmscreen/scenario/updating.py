"""Merging a new version of a file into its scenario, by comparing both with what was read last time."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from gmscreen.campaign.model import Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import (
    Block,
    Illustration,
    Paragraph,
    Run,
    Runs,
    cut_runs,
    lines_of,
    text_of,
    tidy_runs,
)
from gmscreen.notation import links
from gmscreen.play import scenes
from gmscreen.scenario import matching, parts
from gmscreen.scenario.illustrations import PICTURE
from gmscreen.scenario.matching import Signature
from gmscreen.scenario.notes import addresses, pairing
from gmscreen.scenario.parts import Part


def merge(campaign: Campaign, scenario_id: str, read: Sequence[Part]) -> tuple[list[Part], dict[int, int]]:
    """Returns the parts of the scenario as it would be, and the key among them of each part that was read."""
    source, ours = campaign.source_of(scenario_id), parts.of_scenes(scenes.branch(campaign, scenario_id))
    # As it will be stored, or it would differ for nothing.
    theirs = parts.from_markdown(parts.to_markdown(read))
    merger = _Merger(campaign, ours, theirs, parts.from_markdown(source.text) if source else None)
    merged = merger.merged()
    notes = {key: theirs[place].note for place, key in merger.keys.items()}
    merged = [replace(part, note=notes.get(part.key, "")) for part in merged]
    as_stored = merger.match(read, theirs, range(len(read))).places
    return merged, {read[i].key: merger.keys[j] for i, j in as_stored.items() if j in merger.keys}


class _Merger:
    def __init__(
        self, campaign: Campaign, ours: list[Part], theirs: list[Part], base: list[Part] | None
    ) -> None:
        self._campaign, self._ours, self._theirs = campaign, ours, theirs
        self._fresh_keys = count(len(ours))
        self.keys: dict[int, int] = {}  # of the merged parts, by place in theirs
        self._base = self._in_common() if base is None else base
        self._in_ours = self.match(self._base, ours).places
        self._in_theirs, self._moved = self.match(self._base, theirs, self._in_ours)
        self._link_notes()

    def _link_notes(self) -> None:
        """Gives both readings the links that the campaign has, so that a note that moves changes no other."""
        ids = {i: self._ours[place].scene for i, place in self._in_ours.items() if self._base[i].note}
        old = {self._base[i].note: scene for i, scene in ids.items() if scene}
        new = {self._theirs[j].note: ids[i] for i, j in self._in_theirs.items() if ids.get(i)}
        self._base = [replace(part, block=addresses.to_scenes(part.block, old)) for part in self._base]
        self._theirs = [replace(part, block=addresses.to_scenes(part.block, new)) for part in self._theirs]

    def _signatures(self, found: Sequence[Part]) -> list[Signature]:
        """A heading stays the same when it is renumbered, or when one side has it as a line in bold."""
        titles = (part.depth is not None or parts.looks_like_a_title(part.block) for part in found)
        return [
            Signature(scenes.unnumbered(words) if is_a_title else words, is_a_title)
            for is_a_title, words in zip(titles, map(self._words, found), strict=True)
        ]

    def _words(self, part: Part) -> str:
        if isinstance(part.block, Illustration):
            handout = links.handout_of(self._campaign, part.block.address)
            return f"{PICTURE}{handout.picture}" if handout else part.block.address
        return " ".join(part.text.split())

    def match(self, old: Sequence[Part], new: Sequence[Part], kept: Collection[int] = ()) -> matching.Matches:
        """The titles always stand for each other. For `kept`, see `pairing.find`."""
        if old[0].note and new[0].note:
            before, after = (pairing.notes_of(each, self._signatures(each)) for each in (old, new))
            return pairing.find(before, after, kept)
        places, moved = matching.find(self._signatures(old[1:]), self._signatures(new[1:]))
        return matching.Matches({0: 0} | {i + 1: j + 1 for i, j in places.items()}, {i + 1 for i in moved})

    def _in_common(self) -> list[Part]:
        """With no earlier reading, whatever differs may have been edited on either side, and both are kept."""
        pairs = sorted(self.match(self._ours, self._theirs).places.items())
        ours, theirs = self._ours, self._theirs
        return [
            ours[i] if ours[i].depth is not None else theirs[j]
            for i, j in pairs
            if ours[i].depth is not None or self._words(ours[i]) == self._words(theirs[j])
        ]

    def merged(self) -> list[Part]:
        """Each run is a part that was read last time, then those that the GM has added after it."""
        base_of = {place: index for index, place in self._in_ours.items()}
        runs: dict[int, list[Part]] = {}
        run: list[Part] = []
        kept_whole = False
        for place, part in enumerate(self._ours):
            index = base_of.get(place)
            if part.depth is not None:
                kept_whole = index not in self._in_theirs and self._is_in_use(
                    self._campaign.scenes[part.scene]
                )
            if index is None:
                run.append(part)
            else:
                run = runs[index] = self._reconciled(index, part, kept_whole)
        order = [index for index in runs if index not in self._moved]
        return _with_needed_headings(self._in_order(runs, order))

    def _in_order(self, runs: dict[int, list[Part]], order: list[int]) -> list[Part]:
        """What is new or has moved in the file comes after what it follows there."""
        base_of = {place: index for index, place in self._in_theirs.items()}
        following: dict[int, list[Part]] = {index: [] for index in order}
        last = 0
        for place, part in enumerate(self._theirs):
            index = base_of.get(place)
            if index in following:
                last = index
            elif index in runs:
                first, *others = runs[index]
                following[last] += (replace(first, change=first.change or "changed"), *others)
            elif index is None or self._words(self._base[index]) != self._words(part):
                self.keys[place] = key = next(self._fresh_keys)
                following[last].append(replace(part, key=key, change="new"))
        merged: list[Part] = []
        for index in order:
            own, new = runs[index], following[index]
            # The rest of a scene comes before any scene that the GM has added after it.
            cut = next((n for n, part in enumerate(own) if n and part.depth is not None), len(own))
            tail = next((n for n, part in enumerate(new) if part.depth is not None), len(new))
            merged += (*own[:cut], *new[:tail], *own[cut:], *new[tail:])
        return merged

    def _reconciled(self, index: int, ours: Part, kept_whole: bool) -> list[Part]:
        base, place = self._base[index], self._in_theirs.get(index)
        is_edited = self._words(ours) != self._words(base)
        if place is None:
            return [ours if is_edited or kept_whole else replace(ours, left_out=True, change="removed")]
        theirs, self.keys[place] = self._theirs[place], ours.key
        is_same = (theirs.block, theirs.depth) == (base.block, base.depth) or isinstance(
            theirs.block, Illustration
        )
        if is_same and self._words(theirs) == self._words(base):
            return [ours]
        if is_edited and self._words(theirs) not in (self._words(base), self._words(ours)):
            if joint := _by_line(base.block, ours.block, theirs.block):
                return [replace(ours, block=joint, change="changed", was=_lines_gone(ours, Part(0, joint)))]
            self.keys[place] = key = next(self._fresh_keys)
            return [replace(ours, change="both"), Part(key, theirs.block, change="both")]
        block = ours.block if is_edited else _as_dressed(theirs.block, base.block, ours.block)
        # A scene of the campaign stays one, with what was played in it.
        depth = theirs.depth if ours.depth == base.depth and theirs.depth is not None else ours.depth
        is_changed = (block, depth) != (ours.block, ours.depth)
        now = replace(ours, block=block, depth=depth, change="changed" if is_changed else "")
        return [replace(now, was=_lines_gone(ours, now))]

    def _is_in_use(self, scene: Scene) -> bool:
        is_prepared = scene.fought or bool(scene.encounter or scene.cues or scene.notes)
        return scenes.is_visited(scene) or is_prepared or scene.id == self._campaign.overview.scene


def _lines_gone(old: Part, new: Part) -> str:
    """Of a table, only the rows that differ are worth showing."""
    lines = set(new.text.split("\n"))
    return "\n".join(line.replace("\t", " · ") for line in old.text.split("\n") if line not in lines)


def _by_line(base: Block, ours: Block, theirs: Block) -> Paragraph | None:
    """Both edits in one paragraph, such as a stat block, if they are to different lines of it."""
    if not (isinstance(base, Paragraph) and isinstance(ours, Paragraph) and isinstance(theirs, Paragraph)):
        return None
    old, mine, new = (lines_of(each.runs) for each in (base, ours, theirs))
    if not len(old) == len(mine) == len(new):
        return None
    runs: list[Run] = []
    for was, here, there in zip(old, mine, new, strict=True):
        if len({text_of(line) for line in (was, here, there)}) == 3:
            return None
        runs += (Run("\n"), *(here if text_of(there) == text_of(was) else there))
    return replace(ours, runs=tidy_runs(runs))


def _with_needed_headings(merged: list[Part]) -> list[Part]:
    """A heading that has left the file stays over whatever the GM wrote under it."""
    heading = None
    for place, part in enumerate(merged):
        if part.depth is not None:
            heading = place
        elif heading is not None and merged[heading].left_out and not part.left_out and not part.change:
            merged[heading] = replace(merged[heading], left_out=False, change="")
    return merged


def _as_dressed(theirs: Block, base: Block, ours: Block) -> Block:
    """The file's words, with the role and the links that the GM gave the old ones."""
    if not (isinstance(theirs, Paragraph) and isinstance(base, Paragraph) and isinstance(ours, Paragraph)):
        return theirs
    read = {(run.text, run.address) for run in base.runs}
    to_deleted_notes = {run.text for run in base.runs if run.address.startswith(addresses.SCHEME)}
    by_hand = tuple(
        r for r in ours.runs if (r.text, r.address) not in read and r.text not in to_deleted_notes
    )
    has_new_role = replace(ours, runs=()) != replace(base, runs=())
    return replace(ours if has_new_role else theirs, runs=_linked(theirs.runs, by_hand))


def _linked(runs: Runs, old: Runs) -> Runs:
    text, start = text_of(runs), 0
    for link in (run for run in old if run.address.startswith(links.SCHEME)):
        if (found := text.find(link.text, start)) >= 0:
            start = found + len(link.text)
            words = (replace(run, address=link.address) for run in cut_runs(runs, found, start))
            runs = (*cut_runs(runs, 0, found), *words, *cut_runs(runs, start, len(text)))
    return runs
