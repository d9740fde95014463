"""Lines that are only bold, in a document that has real headings. Their author may or may not mean them as titles."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec.structs import replace

from gmscreen.documents.blocks import Grid
from gmscreen.notation import handout_labels, read_aloud
from gmscreen.scenario import parts
from gmscreen.scenario.parts import Part
from gmscreen.scenario.people import Person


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
