"""The command `forecast`."""

import json
from collections.abc import Sequence

from gmscreen import limits
from gmscreen.cli.parsing import subcommand
from gmscreen.errors import Refusal
from gmscreen.forecast import pool, report, setup, tally
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.storage import format as layout
from gmscreen.text import whole_number


def forecast(arguments: Sequence[str]) -> None:
    parser = subcommand(
        "forecast", _("Plays a fight many times, and says how it goes. The campaign is not changed.")
    )
    parser.add_argument(
        "--encounter", metavar="NAME", help=_("a prepared encounter (default: the fight in progress)")
    )
    parser.add_argument("--fights", metavar="N", default=str(tally.USUAL_FIGHTS), help=_("how many times"))
    parser.add_argument(
        "--seed", metavar="S", type=int, default=1, help=_("the same seed gives the same answer")
    )
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    options = parser.parse_args(arguments)
    try:
        fights = whole_number(options.fights, 1, limits.FORECAST_FIGHTS)
    except Refusal as refusal:
        raise Refusal(f"--fights — {refusal}") from None
    saved = layout.read(options.campaign)
    campaign = saved.campaign
    if options.encounter is None and campaign.fight is None:
        raise Refusal(_("No fight is running. Name an encounter with --encounter."))
    encounter = None if options.encounter is None else report.find_encounter(campaign, options.encounter)
    question = setup.prepare(game_of(campaign).simulator, campaign, encounter, clock=saved.header.clock)
    result = report.as_data(question, pool.forecast(question, fights, options.seed))
    summary = _("Fights: {fights}. The party wins {party_wins:.1%}; a PC dies in {pc_dies:.1%}.")
    print(json.dumps(result) if options.json else summary.format(**result))
