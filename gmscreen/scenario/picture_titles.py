"""The title that a scenario gives a picture: “Handout 2: the map”, a short line in bold above it, or its caption."""

from collections.abc import Sequence
from itertools import takewhile

from gmscreen import limits
from gmscreen.documents.blocks import Block, Illustration, Paragraph, is_all
from gmscreen.notation.handout_labels import is_label


def with_strays_returned(blocks: Sequence[Block]) -> list[Block]:
    """Moves a picture back under its label, since a word processor may tie it to the start of the next heading."""
    placed = list(blocks)
    for index, (label, heading, figure) in enumerate(zip(blocks, blocks[1:], blocks[2:], strict=False)):
        if isinstance(figure, Illustration) and isinstance(heading, Paragraph) and _title(label):
            is_a_caption = index > 0 and isinstance(blocks[index - 1], Illustration)
            if (
                is_label(_title(label))
                and not is_a_caption
                and heading.heading
                and not is_label(heading.text)
            ):
                placed[index + 1 : index + 3] = figure, heading
    return placed


def find(blocks: Sequence[Block]) -> dict[str, str]:
    """Returns titles by the address of their picture. The blocks are those of a whole scenario, with its headings."""
    titles: dict[str, str] = {}
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph) or not (title := _title(block)):
            continue
        following = blocks[index + 1 : index + 40]
        below = [each for each in takewhile(_is_a_picture, following) if isinstance(each, Illustration)]
        if is_label(title):
            above = blocks[index - 1] if index and not block.heading else None
            is_last = not following or (isinstance(following[0], Paragraph) and bool(_ends_it(following[0])))
            captioned = [above] if isinstance(above, Illustration) and is_last else []
            for picture in below or captioned:
                titles.setdefault(picture.address, title)
        elif (
            below and not block.heading and (is_all(block.runs, "bold") or block.text.rstrip().endswith(":"))
        ):
            titles[below[0].address] = below[0].caption or title
    return titles


def _title(block: Block) -> str:
    runs = block.runs if isinstance(block, Paragraph) else ()
    text = "".join(run.text for run in runs if run.private != "comment")
    return text.rstrip(" \xa0\u202f:.") if len(text) <= limits.NAME_LENGTH and "\n" not in text else ""


def as_caption(block: Block) -> str:
    """Returns a few plain words that end no sentence, and are no title of what follows."""
    if not isinstance(block, Paragraph) or block.heading or block.indent or block.quoted:
        return ""
    if any(run.bold or run.private or run.struck or run.address for run in block.runs) or is_label(
        block.text
    ):
        return ""
    return _title(block) if block.text[-1:].isalnum() or block.text.endswith(")") else ""


def _is_a_picture(block: Block) -> bool:
    return isinstance(block, Illustration)


def _ends_it(block: Paragraph) -> bool:
    return bool(block.heading) or is_label(block.text)
