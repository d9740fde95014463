import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.phrases import ROUTINE
from gmscreen.i18n import _
from gmscreen.text import matches
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.search import SearchLine
from gmscreen_ui.widgets.transcript import Paragraph, Transcript
from gmscreen_ui.widgets.typeset import Span

PAGE = 15
MOST_FACTS = 60
SLICE_SECONDS, PAUSE_MS = 0.002, 3


class LogPanel(Panel):
    """The newest entries first. Only a page is laid out, however long the campaign."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._wanted = PAGE
        self._drawn: object = None
        self._unread: Iterator[Entry] = iter(())
        self._found: list[tuple[Entry, Paragraph]] = []
        self._seen: tuple[int, tuple[Entry, ...], tuple[str, bool]] = (-2, (), ("", False))
        self._searching = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._searching.timeout.connect(lambda: self._read_on())
        self.search = SearchLine(_("Search the log"))
        self.search.textChanged.connect(self.invalidate)
        self.everything = Button(
            _("Everything"), self._toggle, "chip", hint=_("Also show turns and small edits")
        )
        self.everything.setCheckable(True)
        self.page = Transcript()
        self.page.setAccessibleName(_("Log"))
        self.page.link_followed.connect(self._show_more)
        self._filters = QWidget()
        self._filters.setLayout(row(self.search, self.everything))
        self._filters.hide()
        self.find_button = Button("", self._toggle_filters, "flat", "search", hint=_("Search the log"))
        self.find_button.setParent(self)  # first in the Tab order, as the panel's focus proxy must be
        self.setLayout(
            row(column(self._filters, self.page, gap=2), column(self.find_button, None), gap=0, margin=6)
        )
        self.setFocusProxy(self.find_button)

    def refresh(self) -> None:
        log, filters = self.desk.session.log, (self.search.text(), self.everything.isChecked())
        length, last_two, old_filters = self._seen
        self._seen = (len(log), tuple(log[index] for index in range(max(0, len(log) - 2), len(log))), filters)
        self._searching.stop()
        # One entry more or less is the usual case, and leaves the rest as it is.
        settled = filters == old_filters and len(self._found) < 4 * PAGE
        if settled and len(log) == length + 1 and self._seen[1][-2:-1] == last_two[-1:]:
            if paragraph := self._tell(log[-1]):
                self._found.insert(0, (log[-1], paragraph))
                self._wanted += 1
        elif (
            settled
            and len(log) == length - 1
            and self._seen[1][-1:] == last_two[-2:-1]
            and self._wanted > PAGE
        ):
            if self._found and self._found[0][0] is last_two[-1]:
                del self._found[0]
                self._wanted -= 1
        else:
            self._wanted, self._found, self._unread = PAGE, [], reversed(log)
        self._read_on(from_the_top=True)

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        if paragraph := self._tell(ahead.entry):
            self.page.rehearse(paragraph)
            yield

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible and self._searching.isActive():
            self._searching.stop()
            self.invalidate()

    def _toggle_filters(self) -> None:
        self._filters.setVisible(self._filters.isHidden())
        self.search.clear()
        if self._filters.isHidden():
            self.desk.keyboard_released.emit()
        else:
            self.search.setFocus()

    def _toggle(self) -> None:
        self.everything.setChecked(not self.everything.isChecked())
        self.everything.updateGeometry()
        self.invalidate()

    def _show_more(self) -> None:
        self._wanted += 3 * PAGE
        self._read_on()

    def _read_on(self, from_the_top: bool = False) -> None:
        """Reads for a few milliseconds at a time, so that searching years of play never holds up a key."""
        deadline = time.perf_counter() + SLICE_SECONDS
        while len(self._found) <= self._wanted and (entry := next(self._unread, None)):
            if paragraph := self._tell(entry):
                self._found.append((entry, paragraph))
            if self.search.text() and time.perf_counter() > deadline:
                self._searching.start()
                break
        state = (len(self._found), self._wanted, self._searching.isActive(), self._seen)
        if state != self._drawn:
            self._drawn = state
            self._draw(from_the_top)

    def _draw(self, from_the_top: bool) -> None:
        paragraphs: list[Paragraph] = []
        heading = ""
        for entry, paragraph in self._found[: self._wanted]:
            if heading != (heading := self._heading(entry)):
                paragraphs.append(((heading, "small", "muted"),))
            paragraphs.append(paragraph)
        if self._searching.isActive():
            paragraphs.append((_aside(_("Searching…")),))
        more = _("Show older entries") if len(self._found) > self._wanted else ""
        empty = (
            _("Nothing matches.") if self.search.text() else _("What happens at the table will be told here.")
        )
        self.page.show_paragraphs(paragraphs or [(_aside(empty),)], more, from_the_top)

    def _heading(self, entry: Entry) -> str:
        text = _("Round {n}").format(n=entry.round) if entry.round else self.desk.game.date(entry.day)
        return text.upper()

    def _tell(self, entry: Entry) -> Paragraph:
        """Empty if the filters leave the entry out."""
        query, everything = self._seen[2]
        facts = [fact for fact in entry.facts if everything or fact.kind not in ROUTINE]
        if facts and query and not matches(query, self.desk.campaign.game.phrasebook.read(*facts)):
            return ()
        spans: list[Span] = []
        for fact in facts[:MOST_FACTS]:
            if spans and "outcome" in fact.details:  # each roll starts a line
                spans.append(("\n", "body", "plain"))
            spans += self._sentence(fact)
        return (*spans, _aside("…")) if len(facts) > MOST_FACTS else tuple(spans)

    def _sentence(self, fact: Fact) -> Iterator[Span]:
        critical = str(fact.details.get("outcome", "")).startswith(("critical", "heroic", "legendary"))
        for text, name in self.desk.campaign.game.phrasebook.spans(fact):
            if text:
                ink = "accent" if critical and name == "outcome" else "plain"
                yield text, "strong" if name in ("who", "target") else "body", ink
        yield " ", "body", "plain"


def _aside(text: str) -> Span:
    return text, "body", "muted"
