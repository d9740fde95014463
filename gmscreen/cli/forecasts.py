"""The command `forecast`."""

import json
from collections.abc import Sequence

from gmscreen import limits
from gmscreen.cli.parsing import subcommand
from gmscreen.errors import Refusal
from gmscreen.forecast import pool, report, setup, tally, wording
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.library import profiles
from gmscreen.storage import format as layout
from gmscreen.text import whole_number


def forecast(arguments: Sequence[str]) -> None:
    parser = subcommand(
        "forecast", _("Plays a fight many times, and says how it goes. The campaign is not changed.")
    )
    parser.add_argument(
        "--encounter",
        metavar="NAME",
        action="append",
        default=[],
        help=_("a prepared encounter; several are played in a row (default: the fight in progress)"),
    )
    parser.add_argument("--rested", action="store_true", help=_("take the party rested, not as it is now"))
    parser.add_argument("--rest", action="store_true", help=_("let the party rest after each fight"))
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
    campaign, clock = saved.campaign, saved.header.clock
    if not options.encounter and campaign.fight is None:
        raise Refusal(_("No fight is running. Name an encounter with --encounter."))
    if not options.encounter and options.rested:
        raise Refusal(_("A fight in progress is taken as it stands. With --rested, name an encounter."))
    simulator = game_of(campaign).simulator
    challenges = [setup.Challenge(report.find_encounter(campaign, name)) for name in options.encounter]
    members = (member for each in challenges for member in each.encounter.members)
    campaign = profiles.as_they_would_fight(campaign, members)
    if options.rested:
        campaign = setup.rested(simulator, campaign)
    question = setup.question(simulator, campaign, challenges, options.rest, clock)
    result = pool.forecast(question, fights, options.seed)
    breaking = setup.if_they_break(simulator, campaign, challenges, options.rest, clock)
    fewer = min(fights, tally.FIGHTS_IF_THEY_BREAK)
    broken = pool.forecast(breaking, fewer, options.seed) if breaking else None
    if options.json:
        second = {"party_wins_if_foes_break": broken.party_wins if broken else None}
        print(json.dumps(report.as_data(question, result) | second))
    else:
        print(_in_words(question, result, broken))


def _in_words(question: tally.Question, result: tally.Tally, broken: tally.Tally | None) -> str:
    figures = _("Fights: {fights}. The party wins {party_wins:.1%}; a PC dies in {pc_dies:.1%}.")
    lines = [f"{wording.verdict(result)}. {wording.chances(question, result)}"]
    lines.append(figures.format(**report.as_data(question, result)))
    lines += [wording.if_they_break(broken)] if broken else []
    lines += [f"{each.name} — {wording.conduct(each)}" for each in tally.as_chain(question).setups]
    return "\n".join((*lines, wording.left_out(question)))
