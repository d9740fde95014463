"""Words by which a GM can tell two versions of a campaign apart."""

from datetime import datetime

from PySide6.QtCore import QDate, QLocale

from gmscreen.campaign.pages import Log
from gmscreen.campaign.phrases import headline
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, language


def moment(when: datetime) -> str:
    return f"{QLocale(language()).toString(QDate(when.year, when.month, when.day))} · {when:%H:%M:%S}"


def described(campaign: Campaign, log: Log) -> str:
    counts = _("Characters: {characters}. Encounters: {encounters}. Log: {entries}.")
    roster = campaign.listing("pc", "npc", "template")
    lines = [counts.format(characters=len(roster), encounters=len(campaign.encounters), entries=len(log))]
    if len(log):
        last = log[-1]
        lines.append(_("Last action: {action}").format(action=campaign.game.phrasebook.read(headline(last))))
        if last.at:
            lines.append(moment(last.at))
    return "\n".join(lines)
