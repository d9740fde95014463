"""What the GM has held back from the players or put back for them, through a change of a scene's text."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Scene
from gmscreen.documents import markdown_reader
from gmscreen.documents.blocks import Block, Paragraph, text_of
from gmscreen.notation import for_players
from gmscreen.notation.links import Aside
from gmscreen.scenario import roles


def follow(draft: Draft, before: Scene) -> None:
    """A text that has changed needs a new look all the same, before the players get it."""
    scene = draft.campaign.scenes[before.id]
    if scene.text != before.text and scene.released:
        released = carried(
            replace(before, released=scene.released), markdown_reader.read(scene.text), scene.title
        )
        draft.put(replace(scene, released=released))


def carried(scene: Scene, blocks: Sequence[Block], title: str) -> tuple[str, ...]:
    """Returns the scene's `released` as it will be under that text and title."""
    if not scene.released:
        return ()
    old = _pieces(markdown_reader.read(scene.text), scene.title, scene.released)
    new = _pieces(blocks, title, scene.released)
    heirs = dict(_heirs(old, new, scene.released))
    replaced = set(heirs.values()).difference(each.key for each in new)
    return tuple(dict.fromkeys((*(key for key in scene.released if key not in replaced), *heirs)))


def _heirs(old: Sequence[Aside], new: Sequence[Aside], marked: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yields the key of each piece that takes the place of a marked one, and the key of that one.

    A sentence stays held back however it is reworded. An aside stays put back only under the same label.
    """
    was, now = ([each.key for each in pieces] for pieces in (old, new))
    for kind, i, k, j, m in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        for piece in new[j:m] if kind == "replace" and any(key in marked for key in was[i:k]) else ():
            forebears = [each.key for each in old[i:k] if _may_become(each, piece)]
            likest = get_close_matches(piece.key, forebears, 1, 0)
            yield from ((piece.key, key) for key in likest if key in marked)


def _may_become(old: Aside, new: Aside) -> bool:
    if old.is_plain or new.is_plain:
        return old.is_plain and new.is_plain
    return old.words[0].isalpha() and old.words.partition(":")[:2] == new.words.partition(":")[:2]


def _pieces(blocks: Sequence[Block], title: str, released: Collection[str]) -> list[Aside]:
    """The sentences and the asides of every paragraph, since any may be shown."""
    pieces: list[Aside] = []
    for each in roles.assign(blocks, title, roles.STYLES):
        if isinstance(each, roles.Excerpt | Paragraph):
            runs = roles.with_notes_in_brackets(each.runs)
            found = for_players.of(runs, released).asides
            asides = [link for link in found if isinstance(link.target, Aside) and not link.target.is_plain]
            links = sorted(
                (*asides, *for_players.sentences(text_of(runs), asides)), key=lambda link: link.start
            )
            pieces += dict.fromkeys(link.target for link in links if isinstance(link.target, Aside))
    return pieces
