"""The steps from a PDF to blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO, NamedTuple

from gmscreen import limits
from gmscreen.documents import inks
from gmscreen.documents.blocks import Block, Paragraph, Run, texts_of, with_runs
from gmscreen.documents.crops import ScalePicture
from gmscreen.documents.pdf import (
    columns,
    drawing,
    figures,
    files,
    furniture,
    headings,
    hyphens,
    lines,
    page_ranges,
    paragraphs,
    styles,
    tables,
)
from gmscreen.documents.pdf.marks import UNKNOWN, Page, Picture, Type, main_type, rect_of
from gmscreen.documents.pdf.paragraphs import Column, Item
from gmscreen.errors import Refusal
from gmscreen.i18n import _, ngettext
from gmscreen.progress import Progress, counted, unwatched

_NEIGHBOURS = 2  # pages on each side of those chosen, which show what the running headers are
_PICTURE_SIDE = 1_600
_SCANNED = 80  # letters: a scan may have a stamp or a number on each page
_NO_TYPE = Type(10, "", 0, bold=False, italic=False)


class Read(NamedTuple):
    blocks: list[Block]
    pages: list[int]  # on which each block begins
    pictures: dict[str, bytes]  # by the address of their illustrations, and scaled
    remarks: list[str]


def read(file: BinaryIO, chosen: str, scale: ScalePicture, progress: Progress = unwatched) -> Read:
    """`chosen` names the pages, or is empty for all."""
    with files.opened(file) as document:
        numbers = page_ranges.numbers(chosen, len(document))
        pages = [drawing.read_page(document, n) for n in counted(numbers, len(numbers), progress)]
        near = {n + by for n in numbers for by in range(-_NEIGHBOURS, _NEIGHBOURS + 1)} - {*numbers}
        others = sorted(n for n in near if 1 <= n <= len(document))[: 2 * _NEIGHBOURS]
        remarks = _check_text(pages)
        body = _body(pages)
        furniture.remove([*pages, *drawing.readable_pages(document, others)], body.size)
        pictures = [each for page in pages for each in figures.take_pictures(page, body.size)]
        if len(pictures) > limits.SCENARIO_PICTURES:
            pictures = sorted(pictures, key=lambda each: -each.rect.area)[: limits.SCENARIO_PICTURES]
            remarks.append(_("Only its {most} largest pictures are kept.").format(most=len(pictures)))
        placed = _blocks(pages, pictures, list(drawing.bookmarks(document)), body, progress)
        drawn = {
            styles.address(each): scale(files.picture(document, *each, _PICTURE_SIDE))
            for each in counted(pictures, len(pictures), progress)
        }
    blocks = list(inks.with_asides([block for block, _page in placed]))
    return Read(blocks, [page for _block, page in placed], drawn, remarks)


def _check_text(pages: Sequence[Page]) -> list[str]:
    """Refuses pages that have no text to read, and returns a remark if only some are so."""
    texts = {page.number: "".join((*(span.text for span in page.spans), *page.aslant)) for page in pages}
    covered = [
        page.number for page in pages if sum(each.rect.area for each in page.images) > page.rect.area / 2
    ]
    if covered and all(len(text) < _SCANNED for text in texts.values()):
        raise Refusal(
            _(
                "This PDF is a scan: its pages are pictures, with no text. Run it through text recognition (OCR) first."
            )
        )
    whole = "".join(texts.values())
    if whole.count(UNKNOWN) + whole.count("•") > 0.3 * len(whole):
        raise Refusal(
            _("The fonts of this PDF do not say which letters they draw, so its text cannot be read.")
        )
    scans = [number for number in covered if not any(map(str.isalpha, texts[number]))]
    told = ngettext(
        "Page {pages} is a picture, with no text.", "Pages {pages} are pictures, with no text.", len(scans)
    )
    return [told.format(pages=", ".join(map(str, scans[:20])) + "…" * (len(scans) > 20))] if scans else []


def _body(pages: Sequence[Page]) -> Type:
    """The type of the story. Boxes and stat blocks, in a smaller one, may outweigh it."""
    spans = [span for page in pages for span in page.spans]
    if not spans:
        return _NO_TYPE
    letters: Counter[float] = Counter()
    for span in spans:
        letters[span.type.size] += len(span.text)
    usual, most = letters.most_common(1)[0]
    size = max(size for size, count in letters.items() if count > most / 2 and size < 1.3 * usual)
    return main_type(span for span in spans if span.type.size == size)


def _blocks(
    pages: Sequence[Page],
    pictures: Sequence[Picture],
    bookmarks: Sequence[drawing.Bookmark],
    body: Type,
    progress: Progress,
) -> list[tuple[Block, int]]:
    figures.mark_boxes(counted(pages, len(pages), progress))
    items: list[Item] = []
    # No paragraph runs on over pages that were left out.
    for _skipped, run in groupby(
        enumerate(counted(pages, len(pages), progress)), lambda pair: pair[1].number - pair[0]
    ):
        items += paragraphs.of([column for _place, page in run for column in _columns(page, pictures)], body)
    headings.mark(items, bookmarks, body)
    placed = list(styles.blocks(items, body))
    spelling = hyphens.Spelling(texts_of(block for block, _page in placed))
    placed = [(with_runs(block, spelling.mended), page) for block, page in placed]
    placed += ((Paragraph((Run("\n".join(page.aslant)),)), page.number) for page in pages if page.aslant)
    return sorted(placed, key=lambda pair: pair[1])


def _columns(page: Page, pictures: Sequence[Picture]) -> Iterator[Column]:
    """A picture goes into the nearest column, at its height."""
    found = list(columns.of(page.spans, page.number))
    pictures = [each for each in pictures if each.page == page.number]
    rects = [rect_of(spans) for spans in found]

    def nearest(picture: Picture) -> int:
        gaps = (rect.cut_to(picture.rect) for rect in rects)
        return min((2 * max(0, -gap.width) + max(0, -gap.height), n) for n, gap in enumerate(gaps))[1]

    for place, spans in enumerate(found):
        own = [each for each in pictures if nearest(each) == place]
        column = [*tables.find(lines.of(spans, page.number)), *own]
        yield sorted(column, key=_height)
    if not found:
        yield pictures


def _height(item: lines.Line | tables.Table | Picture) -> float:
    if isinstance(item, Picture):
        return item.rect.top
    return item.first.baseline if isinstance(item, tables.Table) else item.baseline
