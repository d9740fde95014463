import time
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.log import Entry, Fact, with_revisions
from gmscreen.campaign.phrases import ROUTINE
from gmscreen.i18n import _
from gmscreen.text import matches
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.procedures.correction import Correction
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.search import SearchLine
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.transcript import Paragraph, Span, Transcript

BATCH = 15  # entries
MOST_FACTS = 60
SLICE_SECONDS, PAUSE_MS = 0.005, 3


class LogPanel(Panel):
    """The newest entries first. Only a few are laid out, however long the campaign."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._wanted = BATCH
        self._desk, self._game = desk, game
        self._unread: Iterator[tuple[Entry, Entry | None]] = iter(())
        self._entries: dict[int, Entry] = {}  # by paragraph
        self._correction = Correction(desk, game)
        self._found: list[tuple[Entry, Paragraph]] = []
        self._searching = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._searching.timeout.connect(self._read_on)
        self.search = SearchLine(_("Search the log"))
        self.search.textChanged.connect(self.invalidate)
        self.everything = Button(
            _("Everything"), self._toggle, "chip", hint=_("Also show turns and small edits")
        )
        self.everything.setCheckable(True)
        self.text = Transcript(_("Log"))
        self.text.anchorClicked.connect(self._show_more)
        self.text.pointed.connect(self._point_at)
        self.text.paragraph_clicked.connect(self._correct)
        self.text.setToolTip(tooltip(_("Click a line to correct it.")))
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._open_menu)
        self._filters = QWidget()
        self._filters.setLayout(row(self.search, self.everything))
        self._filters.hide()
        self.find_button = Button("", self._toggle_filters, "flat", "search", hint=_("Search the log"))
        self.find_button.setParent(self)  # first in the Tab order, as the panel's focus proxy must be
        self.setLayout(
            row(column(self._filters, self.text, gap=2), column(self.find_button, None), gap=0, margin=6)
        )
        self.setFocusProxy(self.find_button)

    def refresh(self) -> None:
        self._wanted, self._found, self._unread = BATCH, [], with_revisions(reversed(self._desk.session.log))
        self._read_on()
        if not self.text.textCursor().hasSelection():
            self.text.verticalScrollBar().setValue(0)

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible and self._searching.isActive():
            self._searching.stop()
            self.invalidate()

    def _toggle_filters(self) -> None:
        self._filters.setVisible(self._filters.isHidden())
        self.search.clear()
        if self._filters.isHidden():
            self._desk.release_keyboard()
        else:
            self.search.setFocus()

    def _toggle(self) -> None:
        self.everything.setChecked(not self.everything.isChecked())
        self.invalidate()

    def _point_at(self, paragraph: int) -> None:
        is_entry = paragraph in self._entries
        self.text.light_up(paragraph if is_entry else None)
        if is_entry:
            self.text.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.text.viewport().unsetCursor()

    def _correct(self, paragraph: int) -> None:
        if entry := self._entries.get(paragraph):
            self._correction.open(entry)

    def _open_menu(self, point: QPoint) -> None:
        items = [MenuItem(_("Copy"), self.text.copy, enabled=self.text.textCursor().hasSelection())]
        if entry := self._entries.get(self.text.paragraph_at(point)):
            items[:0] = [
                MenuItem(_("Correct…"), partial(self._correction.open, entry)),
                MenuItem(_("Take this action back"), partial(self._correction.take_back, entry)),
            ]
        pop_up(self, self.text.viewport().mapToGlobal(point), items)

    def _show_more(self) -> None:
        self._wanted += 3 * BATCH
        self._read_on()

    def _read_on(self) -> None:
        """Reads for a few milliseconds at a time, so that searching years of play never holds up a key."""
        self._searching.stop()
        deadline = time.perf_counter() + SLICE_SECONDS
        while len(self._found) <= self._wanted and (versions := next(self._unread, None)):
            written, now = versions
            if paragraph := self._tell(now or written):
                self._found.append((now or written, _marked(paragraph, written, now)))
            if self.search.text() and time.perf_counter() > deadline:
                self._searching.start()
                break
        self._draw()

    def _draw(self) -> None:
        paragraphs: list[Paragraph] = []
        heading, self._entries = "", {}
        for entry, paragraph in self._found[: self._wanted]:
            if heading != (heading := self._heading(entry)):
                paragraphs.append((Span(heading, "small", "muted"),))
            self._entries[len(paragraphs)] = entry
            paragraphs.append(paragraph)
        if self._searching.isActive():
            paragraphs.append((_aside(_("Searching…")),))
        if len(self._found) > self._wanted:
            paragraphs.append((Span(_("Show older entries"), ink="accent", link="older"),))
        empty = (
            _("Nothing matches.") if self.search.text() else _("What happens at the table will be told here.")
        )
        self.text.show_paragraphs(paragraphs or [(_aside(empty),)])

    def _heading(self, entry: Entry) -> str:
        text = _("Round {n}").format(n=entry.round) if entry.round else self._game.date(entry.day)
        return text.upper()

    def _tell(self, entry: Entry) -> Paragraph:
        """Empty if the filters leave the entry out."""
        query, everything = self.search.text(), self.everything.isChecked()
        facts = [fact for fact in entry.facts if everything or fact.kind not in ROUTINE]
        if facts and query and not matches(query, self._desk.campaign.game.phrasebook.read(*facts)):
            return ()
        spans: list[Span] = []
        for fact in facts[:MOST_FACTS]:
            if spans and "outcome" in fact.details:  # each roll starts a line
                spans.append(Span("\n"))
            spans += self._sentence(fact)
        return (*spans, _aside("…")) if len(facts) > MOST_FACTS else tuple(spans)

    def _sentence(self, fact: Fact) -> Iterator[Span]:
        critical = str(fact.details.get("outcome", "")).startswith(("critical", "heroic", "legendary"))
        for text, name in self._desk.campaign.game.phrasebook.spans(fact):
            if text:
                ink = "accent" if critical and name == "outcome" else "plain"
                yield Span(text, "strong" if name in ("who", "target") else "body", ink)
        yield Span(" ")


def _aside(text: str) -> Span:
    return Span(text, ink="muted")


def _marked(paragraph: Paragraph, written: Entry, now: Entry | None) -> Paragraph:
    """Shows what a correction has made of an entry."""
    if now is None:
        struck = (replace(span, ink="muted", struck=True) for span in paragraph)
        return (*struck, Span(_("(taken back)"), "small", "accent"))
    return (
        paragraph if now.facts == written.facts else (*paragraph, Span(_("(corrected)"), "small", "accent"))
    )
