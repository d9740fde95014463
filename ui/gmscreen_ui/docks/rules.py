from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from gmscreen.i18n import _
from gmscreen_ui import reference, theme
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.search import SearchLine
from gmscreen_ui.widgets.text import span


class RulesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self.search = SearchLine(_("Search the rules"))
        self.search.textChanged.connect(self.invalidate)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(_("Rules"))
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(
                row(self.search, desk.commands.button("house_rules", _("House rules"))), self.page, margin=8
            )
        )
        self.setFocusProxy(self.search)
        desk.rule_wanted.connect(self.search.setText)

    def refresh(self) -> None:
        query, rules = self.search.text(), self.desk.campaign.rules
        if (query, rules) != self._shown:
            self._shown = (query, rules)
            topics = reference.search(self.desk.game.reference(rules), query)
            html = "".join(reference.as_html(topic, theme.css) for topic in topics)
            self.page.setHtml(html or span(_("Nothing matches."), "muted"))
