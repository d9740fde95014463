"""A forecast as plain data, for scripts."""

from typing import Any

from gmscreen.campaign.model import Encounter
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.forecast.battle import Setup
from gmscreen.forecast.tally import Tally
from gmscreen.i18n import _
from gmscreen.text import fold


def find_encounter(campaign: Campaign, name: str) -> Encounter:
    encounters = campaign.encounters.values()
    found = [each for each in encounters if each.name == name] or [
        e for e in encounters if fold(e.name) == fold(name.strip())
    ]
    if len(found) != 1:
        message = _("No single encounter is called “{name}”. The campaign has: {names}.")
        raise Refusal(
            message.format(name=name, names=", ".join(sorted(each.name for each in encounters)) or "–")
        )
    return found[0]


def as_data(setup: Setup, tally: Tally) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "party_wins": tally.party_wins,
        "party_wins_interval": tally.interval,
        "undecided": tally.share(tally.verdicts["undecided"]),
        "pc_dies": tally.share(tally.deadly),
        "median_rounds": tally.rounds_at(0.5),
        "pcs": [
            {
                "name": entrant.name,
                "dies": tally.share(tally.deaths[entrant.id]),
                "health_lost": tally.share(tally.health_lost[entrant.id]),
                "armour_lost": tally.share(tally.armour_lost[entrant.id]),
            }
            for entrant in setup.entrants
            if entrant.id in tally.health_lost
        ],
    }
