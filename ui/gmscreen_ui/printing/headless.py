"""The roster as a PDF, for the command line."""

import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from gmscreen.campaign.state import Campaign
from gmscreen.exchange import exporting
from gmscreen.i18n import _
from gmscreen_ui.games import ui_of
from gmscreen_ui.printing import characters, pages


def write_roster(path: Path, campaign: Campaign) -> None:
    # Text needs a running Qt. Off screen it needs no display, but on Windows it would find no fonts.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    _qt = QGuiApplication.instance() or QGuiApplication(["gmscreen", *platform])
    roster = exporting.whole_roster(campaign)
    pages.write_pdf(path, characters.cards(campaign, ui_of(campaign.game.key), roster, _("Roster")))
