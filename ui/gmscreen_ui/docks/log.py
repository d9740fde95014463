from PySide6.QtCore import Qt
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

PAGE = 25


class LogPanel(Panel):
    """The newest entries first. Only a page is laid out, however long the campaign."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._wanted = PAGE
        self._html = ""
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
        place = self.page.verticalScrollBar().value()
        self._show(self._wanted * 3)
        self.page.verticalScrollBar().setValue(place)

    def refresh(self) -> None:
        self._show(PAGE)

    def _show(self, wanted: int) -> None:
        self._wanted = wanted
        words = fold(self.search.text()).split()
        phrasebook = self.desk.campaign.game.phrasebook
        blocks, heading, count = [], "", 0
        for entry in reversed(self.desk.session.log):
            facts = [fact for fact in entry.facts if self.everything.isChecked() or fact.kind not in ROUTINE]
            if not facts or (words and not all(word in fold(phrasebook.read(*facts)) for word in words)):
                continue
            if count == wanted:
                blocks.append(f'<p><a href="more">{_("Show older entries")}</a></p>')
                break
            count += 1
            if heading != (heading := self._heading(entry)):
                blocks.append(
                    f'<p style="margin:3px 0 0;font-size:{theme.px(11)}px">{span(heading, "muted")}</p>'
                )
            blocks.append(f'<p style="margin:2px 0">{" ".join(map(self._sentence, facts))}</p>')
        empty = _("Nothing matches.") if words else _("What happens at the table will be told here.")
        html = "".join(blocks) or span(empty, "muted")
        if html != self._html:
            self._html = html
            self.page.setHtml(html)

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
