"""The roster as a PDF, for the command line."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gmscreen.campaign.state import Campaign
from gmscreen.exchange import exporting
from gmscreen.i18n import _
from gmscreen_ui.games import ui_of
from gmscreen_ui.printing import characters, pages
from gmscreen_ui.widgets import desktop


def write_roster(path: Path, campaign: Campaign) -> None:
    # Text needs a running Qt.
    _qt = QGuiApplication.instance() or QGuiApplication(["gmscreen", *desktop.windowless_arguments()])
    roster = exporting.whole_roster(campaign)
    pages.write_pdf(path, characters.cards(campaign, ui_of(campaign.game.key), roster, _("Roster")))
