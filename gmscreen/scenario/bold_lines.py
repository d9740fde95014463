"""Lines that are only bold, in a document that has real headings. Their author may or may not mean them as titles."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec.structs import replace

from gmscreen.documents.blocks import Grid
from gmscreen.language.folding import fold
from gmscreen.notation import handout_labels, read_aloud
from gmscreen.play import scenes
from gmscreen.scenario import parts
from gmscreen.scenario.parts import Part
from gmscreen.scenario.people import Person

_NUMBERED = re.compile(r"(\D{0,12})([0-9]{1,4})\b")


def find(found: Sequence[Part], people: Sequence[Person]) -> list[Part]:
    """Those that stand over some text, and name no character, table, handout or passage to read aloud."""
    if found[0].note:  # the scenes of a folder are its notes
        return []
    described = {key for each in people for key in each.parts}
    return [
        part
        for part, below in pairwise(found)
        if part.depth is None and part.key not in described and parts.looks_like_a_title(part.block)
        if below.depth is None and not isinstance(below.block, Grid)
        if not handout_labels.is_label(part.text) and not read_aloud.label_length(part.text)
    ]


def with_gaps_filled(found: Sequence[Part], people: Sequence[Person]) -> list[Part]:
    """“2. The bridge”, between the headings numbered 1 and 3, is a heading like them. So is “Scene 2” after “Scene 1”."""
    bold, filled = {part.key for part in find(found, people)}, list(found)
    # By the words before the number: the last heading, and the lines in bold since.
    series: dict[str, list[tuple[int, int]]] = {}
    for place, part in enumerate(found):
        if not (numbered := _NUMBERED.match(part.text)):
            continue
        words, number = fold(numbered[1]), int(numbered[2])
        if part.key in bold and words not in series and scenes.unnumbered(part.text) != part.text:
            words = ""  # “Scene 2”, between “1.” and “3.”
        if part.depth:
            (above, first), *between = series.get(words, [(place, number)])
            for line in (line for line, own in between if first < own < number):
                filled[line] = _as_title(found[line], filled[above].depth or 1)
            series[words] = [(place, number)]
        elif part.key in bold and words in series:
            above, first = series[words][0]
            if words.strip() and number == first + 1:
                filled[place] = _as_title(part, filled[above].depth or 1)
                series[words] = [(place, number)]
            else:
                series[words].append((place, number))
    return filled


def as_titles(found: Sequence[Part], keys: Collection[int], are_titles: bool) -> list[Part]:
    """Each takes the level of the scene in which it stands."""
    changed, depth = [], 1
    for part in found:
        if part.key not in keys:
            depth = part.depth or depth
        elif are_titles != (part.depth is not None):
            part = _as_title(part, depth) if are_titles else parts.as_text(part)
        changed.append(part)
    return changed


def _as_title(part: Part, depth: int) -> Part:
    return replace(part, block=parts.heading(part.text), depth=depth)
