import time
from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.phrases import ROUTINE
from gmscreen.i18n import _
from gmscreen.text import fold
from gmscreen_ui import theme
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import span

PAGE = 15
MOST_FACTS = 60
SLICE_SECONDS = 0.003


class LogPanel(Panel):
    """The newest entries first. Only a page is laid out, however long the campaign."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._wanted = PAGE
        self._unread: Iterator[Entry] = iter(())
        self._found: list[tuple[Entry, list[Fact]]] = []
        self._shown: object = None
        self._searching = QTimer(self, singleShot=True, interval=1)
        self._searching.timeout.connect(self._read_on)
        self.search = QLineEdit(placeholderText=_("Search the log"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Search the log"))
        self.search.textChanged.connect(self.invalidate)
        self.everything = Button(
            _("Everything"), self._toggle, "chip", hint=_("Also show turns and small edits")
        )
        self.everything.setCheckable(True)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(_("Log"))
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.anchorClicked.connect(self._show_more)
        self._filters = QWidget()
        self._filters.setLayout(row(self.search, self.everything))
        self._filters.hide()
        self.find_button = Button("", self._toggle_filters, "flat", "search", hint=_("Search the log"))
        self.setLayout(
            row(column(self._filters, self.page, gap=2), column(self.find_button, None), gap=0, margin=6)
        )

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
        self._wanted += 2 * PAGE
        self._read_on()

    def refresh(self) -> None:
        self._wanted, self._found = PAGE, []
        self._unread = reversed(self.desk.session.log)
        self._read_on()
        self.page.verticalScrollBar().setValue(0)

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible and self._searching.isActive():
            self._searching.stop()
            self.invalidate()

    def _read_on(self) -> None:
        """Reads for a few milliseconds at a time, so that searching years of play never holds up a key."""
        words, everything = fold(self.search.text()).split(), self.everything.isChecked()
        read, deadline = self.desk.campaign.game.phrasebook.read, time.perf_counter() + SLICE_SECONDS
        self._searching.stop()
        while len(self._found) <= self._wanted and (entry := next(self._unread, None)):
            facts = [fact for fact in entry.facts if everything or fact.kind not in ROUTINE]
            if facts and (not words or all(map(fold(read(*facts)).__contains__, words))):
                self._found.append((entry, facts))
            if words and time.perf_counter() > deadline:
                self._searching.start()
                break
        self._draw(bool(words))

    def _draw(self, filtered: bool) -> None:
        shown = (self._found[: self._wanted + 1], self._wanted, self._searching.isActive(), filtered)
        if shown == self._shown:
            return
        self._shown, blocks, heading = shown, [], ""
        for entry, facts in self._found[: self._wanted]:
            if heading != (heading := self._heading(entry)):
                blocks.append(
                    f'<p style="margin:3px 0 0;font-size:{theme.px(11)}px">{span(heading, "muted")}</p>'
                )
            blocks.append(
                f'<p style="margin:2px 0">{" ".join(map(self._sentence, facts[:MOST_FACTS]))}{" …" * (len(facts) > MOST_FACTS)}</p>'
            )
        if self._searching.isActive():
            blocks.append(f"<p>{span(_('Searching…'), 'muted')}</p>")
        elif len(self._found) > self._wanted:
            blocks.append(f'<p><a href="more">{_("Show older entries")}</a></p>')
        empty = _("Nothing matches.") if filtered else _("What happens at the table will be told here.")
        place = self.page.verticalScrollBar().value()
        self.page.setHtml("".join(blocks) or span(empty, "muted"))
        self.page.verticalScrollBar().setValue(place)

    def _heading(self, entry: Entry) -> str:
        text = _("Round {n}").format(n=entry.round) if entry.round else self.desk.game.date(entry.day)
        return text.upper()

    def _sentence(self, fact: Fact) -> str:
        critical = str(fact.details.get("outcome", "")).startswith(("critical", "heroic", "legendary"))
        return "".join(
            span(text, "accent" if name == "outcome" and critical else "plain", name in ("who", "target"))
            for text, name in self.desk.campaign.game.phrasebook.spans(fact)
            if text
        )
