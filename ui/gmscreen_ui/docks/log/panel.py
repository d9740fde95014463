import time
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent

from gmscreen.campaign.log import Entry, Fact
from gmscreen.i18n import _
from gmscreen.play import withholding
from gmscreen.recap.narration import is_roll, luck_of
from gmscreen_ui.campaign_widgets.remark_line import RemarkLine
from gmscreen_ui.docks.log.filters import Filters
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import correction, evenings, showing
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.theme import px
from gmscreen_ui.widgets.transcript import Paragraph, Span, Transcript

BATCH = 15  # entries
MOST_FACTS = 60
ROOMY = 260  # pixels of height
SLICE_SECONDS, PAUSE_MS = 0.005, 3


class LogPanel(Panel):
    """The newest entry is at the foot. Only the last few are laid out, however long the campaign."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._wanted = BATCH
        self._desk, self._game = desk, game
        self._unread: Iterator[tuple[Entry, Entry | None]] = iter(())
        self._entries: dict[int, Entry] = {}  # by paragraph
        self._found: list[tuple[Entry, Paragraph]] = []
        self._searching = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._searching.timeout.connect(self._read_on)
        self.filters = Filters(desk, self.invalidate)
        self.remark = RemarkLine(partial(evenings.add_line, desk), desk.session.unfinished, "log")
        self._from_foot = 0  # how far the GM has scrolled back
        self.text = Transcript(_("Log"))
        self.text.anchorClicked.connect(self._show_more)
        self.text.pointed.connect(self._point_at)
        self.text.paragraph_clicked.connect(self._correct)
        self.text.setToolTip(tooltip(_("Click a line to correct it.")))
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._open_menu)
        bar = self.text.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_place)
        bar.valueChanged.connect(self._note_place)
        self.filters.hide()
        self.find_button = Button("", self._toggle_filters, "flat", "search", hint=_("Search the log"))
        self.find_button.setParent(self)  # first in the Tab order, as the panel's focus proxy must be
        self._add = Button(
            "", partial(desk.run_command, "remark"), "flat", "note", hint=_("Note what has just happened…")
        )
        frame = column(self.filters, self.text, self.remark, gap=3)
        frame.setStretchFactor(self.text, 1)
        self.setLayout(row(frame, column(self.find_button, self._add, None, gap=0), gap=0, margin=6))
        self.setFocusProxy(self.find_button)

    def refresh(self) -> None:
        self.remark.refresh()
        self._wanted, self._found, self._unread = BATCH, [], self.filters.entries()
        if not self.text.textCursor().hasSelection():
            self._from_foot = 0
        self._read_on()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a low dock the GM's line gives way to a button."""
        self.remark.setVisible(self.height() >= px(ROOMY))
        self._add.setVisible(self.remark.isHidden())

    def _note_place(self, value: int) -> None:
        self._from_foot = self.text.verticalScrollBar().maximum() - value

    def _keep_place(self) -> None:
        bar = self.text.verticalScrollBar()
        bar.setValue(bar.maximum() - self._from_foot)

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible and self._searching.isActive():
            self._searching.stop()
            self.invalidate()

    def _toggle_filters(self) -> None:
        opening = self.filters.isHidden()
        self.filters.setVisible(opening)
        self.filters.clear()
        if opening:
            self.filters.search.setFocus()
        else:
            self._desk.release_keyboard()

    def _point_at(self, paragraph: int) -> None:
        is_entry = paragraph in self._entries
        self.text.light_up(paragraph if is_entry else None)
        if is_entry:
            self.text.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.text.viewport().unsetCursor()

    def _correct(self, paragraph: int) -> None:
        if entry := self._entries.get(paragraph):
            correction.open_entry(self._desk, self._game, entry)

    def _open_menu(self, point: QPoint) -> None:
        items = [MenuItem(_("Copy"), self.text.copy, enabled=self.text.textCursor().hasSelection())]
        if entry := self._entries.get(self.text.paragraph_at(point)):
            items[:0] = [
                MenuItem(_("Correct…"), partial(correction.open_entry, self._desk, self._game, entry)),
                MenuItem(
                    _("Take this action back"), partial(correction.take_back, self._desk, self._game, entry)
                ),
            ]
            if withholding.can_be_withheld(self._desk.campaign, entry):
                keep_back = partial(showing.take_back, self._desk, entry)
                items.insert(2, MenuItem(_("Take it back from the players only"), keep_back))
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
                if written.id in self._desk.campaign.overview.withheld:
                    paragraph = (*paragraph, Span(_("(kept from the players) "), "small", "accent"))
                self._found.append((now or written, _marked(paragraph, written, now)))
            if self.filters.narrows and time.perf_counter() > deadline:
                self._searching.start()
                break
        self._draw()

    def _draw(self) -> None:
        paragraphs: list[Paragraph] = []
        if self._searching.isActive():
            paragraphs.append((_aside(_("Searching…")),))
        if len(self._found) > self._wanted:
            paragraphs.append((Span(_("Show older entries"), ink="accent", link="older"),))
        heading, self._entries = "", {}
        for entry, paragraph in reversed(self._found[: self._wanted]):
            if heading != (heading := self._heading(entry)):
                paragraphs.append((Span(heading, "small", "muted"),))
            self._entries[len(paragraphs)] = entry
            paragraphs.append(paragraph)
        empty = (
            _("Nothing matches.")
            if self.filters.narrows
            else _("What happens at the table will be told here.")
        )
        place = self._from_foot
        self.text.show_paragraphs(paragraphs or [(_aside(empty),)])
        self._from_foot = place
        self._keep_place()

    def _heading(self, entry: Entry) -> str:
        text = _("Round {n}").format(n=entry.round) if entry.round else self._game.date(entry.day)
        return text.upper()

    def _tell(self, entry: Entry) -> Paragraph:
        """Empty if the filters leave the entry out."""
        facts = self.filters.facts(entry)
        spans: list[Span] = []
        for fact in facts[:MOST_FACTS]:
            if spans and is_roll(fact):  # each roll starts a line
                spans.append(Span("\n"))
            spans += self._sentence(fact)
        return (*spans, _aside("…")) if len(facts) > MOST_FACTS else tuple(spans)

    def _sentence(self, fact: Fact) -> Iterator[Span]:
        critical = is_roll(fact) and luck_of(fact) in ("triumph", "disaster")
        for text, name in self._desk.campaign.game.phrasebook.spans(fact):
            if text:
                ink = "accent" if critical and name == "outcome" else "plain"
                ink = "mind" if fact.kind in ("remark", "secret_remark") else ink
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
