"""A text of stat blocks on its way in."""

from gmscreen import cells
from gmscreen.documents import source_lines
from gmscreen.exchange.candidate import ImportPart
from gmscreen.exchange.stat_blocks import open_figures, reading
from gmscreen.exchange.stat_blocks.lines import StatText
from gmscreen.exchange.stat_blocks.vocabulary import StatVocabulary
from gmscreen.i18n import _
from gmscreen.progress import Progress, unwatched

_MOST_LINES_NAMED = 10


class TextImport(ImportPart):
    def __init__(self, text: str, words: StatVocabulary) -> None:
        super().__init__()
        self.text, self.columns, self._words = cells.without_invisible(text), words.columns, words
        self.are_pcs = False  # the GM's word, which outranks the text's
        self.understood: set[int] = set()  # lines, from 1
        self.noted: dict[int, list[str]] = {}  # by line, the words of it that go into the notes

    def read(self, progress: Progress = unwatched) -> None:
        candidates, spans, understood = [], set(), set[int]()
        noted: dict[int, list[str]] = {}
        reading.refuse_too_many(self.text, self._words)
        source = StatText(source_lines.of_text(self.text, progress))
        for each in reading.as_cells(source, self._words, False, progress):
            if self.are_pcs:
                each.texts["kind"] = "pc"
            candidates.append(candidate := each.candidate(self.columns))
            candidate.remarks += open_figures.remarks(candidate.open_figures)
            spans.add((each.first, each.last))
            understood |= each.understood
            for fragment in each.noted:
                noted.setdefault(fragment.line.first, []).append(fragment.text)
        self.candidates, self.understood, self.noted, self.remarks = candidates, understood, noted, []
        covered = {line for first, last in spans for line in range(first, last + 1)}
        lines = enumerate(self.text.split("\n"), 1)
        # The header of a table of characters is in no stat block, and is not lost.
        left = [
            n for n, line in lines if n not in covered and any(map(str.isalpha, line)) and "|" not in line
        ]
        if left:
            listed = ", ".join(map(str, left[:_MOST_LINES_NAMED])) + "…" * (len(left) > _MOST_LINES_NAMED)
            self.remarks.append(
                _("Outside any stat block, and not imported: line {lines}.").format(lines=listed)
            )
