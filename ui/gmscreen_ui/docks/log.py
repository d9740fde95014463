import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.phrases import ROUTINE
from gmscreen.i18n import _
from gmscreen.text import matches
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.search import SearchLine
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
        self._unread: Iterator[Entry] = iter(())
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
        self._wanted, self._found, self._unread = BATCH, [], reversed(self._desk.session.log)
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

    def _show_more(self) -> None:
        self._wanted += 3 * BATCH
        self._read_on()

    def _read_on(self) -> None:
        """Reads for a few milliseconds at a time, so that searching years of play never holds up a key."""
        self._searching.stop()
        deadline = time.perf_counter() + SLICE_SECONDS
        while len(self._found) <= self._wanted and (entry := next(self._unread, None)):
            if paragraph := self._tell(entry):
                self._found.append((entry, paragraph))
            if self.search.text() and time.perf_counter() > deadline:
                self._searching.start()
                break
        self._draw()

    def _draw(self) -> None:
        paragraphs: list[Paragraph] = []
        heading = ""
        for entry, paragraph in self._found[: self._wanted]:
            if heading != (heading := self._heading(entry)):
                paragraphs.append((Span(heading, "small", "muted"),))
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
