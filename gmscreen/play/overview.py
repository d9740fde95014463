"""What belongs to the campaign as a whole: its name, its house rules and its calendar."""

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import R, S
from gmscreen.campaign.rolling import Rolling
from gmscreen.dice.notation import Rolled, parse
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import counters, effects, turns
from gmscreen.text import clean_name


def rename(draft: Draft, name: str) -> None:
    name = clean_name(name)
    if name != draft.campaign.overview.name:
        draft.put(replace(draft.campaign.overview, name=name))
        draft.tell("campaign_renamed", name=name)


def change_rules(draft: Draft[S, R], rules: R) -> None:
    old = draft.rules
    if rules == old:
        return
    adapted = (
        replace(c, sheet=draft.game.carried_over(c.sheet, old, c.sheet, rules), loss=None)
        for c in draft.campaign.characters.values()
    )
    draft.put(*adapted, replace(draft.campaign.overview, rules=rules))
    draft.tell("rules_changed")


def set_rolling(draft: Draft, rolling: Rolling) -> None:
    if rolling != draft.campaign.overview.rolling:
        draft.put(replace(draft.campaign.overview, rolling=rolling))
        draft.tell("rolling_changed")


def pass_days(draft: Draft, days: int) -> None:
    overview = draft.campaign.overview
    draft.put(replace(overview, day=overview.day + days, dropped=(), beaten=()))  # their arms are left behind
    turns.close_losses(draft)
    draft.tell("days_passed", n=days)
    effects.days_passed(draft)
    draft.game.pass_days(draft, days)
    counters.time_passed(draft, "day", days)


@registered
def roll_freely(draft: Draft, formula: str, shown: bool = False) -> Rolled:
    if not parse(formula).pools:
        raise Refusal(
            _("There is no die in “{text}”. Type dice, such as 3d6.").format(text=formula), "formula"
        )
    rolled = parse(formula).roll(draft.dice, "free")
    with draft.secretly(not shown):
        draft.tell("free_roll", formula=formula.strip(), dice=rolled.faces, n=rolled.total)
    return rolled
