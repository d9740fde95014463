"""Opposed rolls, and catching a side out."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Camp
from gmscreen.campaign.state import Campaign
from gmscreen.dice import contest
from gmscreen.dice.contest import Winner
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.notation.links import WrittenRoll
from gmscreen.play import contests, counters, fights, roster, turns
from gmscreen.text import figure
from gmscreen_ui.forms.answers import AT_THE_DICE, Answers
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.roll_cards import RollCards
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import isolated, percent
from gmscreen_ui.procedures import generator, group_rolls
from gmscreen_ui.procedures.counters import title


@registered
def opposed(desk: Desk, rolls: RollCards, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Opposed roll"), _("Log it")
    campaign, heads = draft.campaign, (form.section("head/one"), form.section("head/other"))
    people, chosen = wording.People(campaign, templates=True), desk.selection.who
    if form.given("against") and chosen not in campaign.listing("pc"):  # opened on a name in a scene
        chosen = None
    if chosen in campaign.listing("npc") and campaign.has_fallen(
        chosen or ""
    ):  # still selected after a fight
        chosen = None
    usual = chosen or _first_of(people, campaign)
    first = generator.pick_anyone(
        draft, heads[0], "who", _("Who"), people, usual, step=not chosen, unfolds=not chosen
    )
    others = wording.People(campaign, first, templates=True)
    # A scenario seldom sets one PC against another.
    anyone = None if form.given("against") else _first_of(others, campaign)
    likely = turns.likely_target(campaign, first or "") or anyone
    form.target = second = generator.pick_anyone(
        draft, heads[1], "target", _("Against"), others, likely, step=True, unfolds=True
    )
    if first is None or second is None:
        return
    if (printed := form.given("printed")) and generator.got_figures(form, "target"):
        roster.edit_sheet(draft, second, replace(draft.sheet(second), **dict([printed])))
    foot = form.aside("foot")
    group_rolls.ask_label(draft, foot)
    names = [isolated(draft.character(who).name) for who in (first, second)]
    one = rolls.contend(draft, heads[0], form.card("one", names[0], first), first, None)
    other = rolls.contend(draft, heads[1], form.card("other", names[1], second), second, one)
    odds, result = contest.odds(one.ranks, other.ranks), form.card("result")
    labels: dict[Winner, str] = {"first": names[0], "tie": _("Tie"), "second": names[1]}
    result.note = " · ".join(f"{labels[side]} {percent(chance)}" for side, chance in odds.items())
    is_a_tie = not form.dice.missing and contest.winner(one.rank, other.rank) == "tie"
    ruling = result.choice("tie", _("Winner"), labels, "tie", hotkey="W") if is_a_tie else "tie"
    winner = contests.settle(draft, (first, one.rank), (second, other.rank), ruling)
    if not form.dice.missing:
        result.ground = "accent"
        result.title = (
            _("A tie: you settle it") if winner == "tie" else _("{who} wins").format(who=labels[winner])
        )
    if _move_counter(draft, foot, winner, names[0]):
        settled = {field.key for card in (*heads, foot) for field in card.fields}
        again = {key: answer for key, answer in form.as_entered().items() if key in settled}
        form.then = partial(desk.open_form, partial(opposed, desk, rolls), again | {AT_THE_DICE: True})
    form.section("foot").take(foot)
    form.section("ours").say(rolls.opposed_ruling)


def open_written(desk: Desk, rolls: RollCards, check: WrittenRoll, scores: Answers) -> None:
    """A scenario's modifier is taken for the PCs'. A figure that it prints goes to an opponent who has none."""
    modifiers = {
        f"{pc.id}/{pc.id}/modifier": figure(check.modifier)
        for pc in desk.campaign.at_the_table()
        if check.modifier
    }
    printed = {} if check.against_figure is None else {"printed": (check.against[0], check.against_figure)}
    desk.open_form(partial(opposed, desk, rolls), {"against": True, **scores, **modifiers, **printed})


def _first_of(people: wording.People, campaign: Campaign) -> str | None:
    listed = (campaign.characters[option.value] for option in people)
    return next(
        (each.id for each in listed if not (each.elsewhere or each.absent or campaign.has_fallen(each.id))),
        None,
    )


def _move_counter(draft: Draft, card: Card, winner: Winner, first: str) -> bool:
    """A chase is a counter that each win moves one way or the other. Returns whether it goes on."""
    listed = {each.id: title(draft.campaign, each) for each in counters.listed(draft.campaign)}
    options = {"": _("No counter")} | listed
    if not (listed and (chosen := card.choice("counter", _("Counter"), options, look="menu", hotkey="C"))):
        return False
    card.say(_("+1 if {who} wins, −1 if they lose.").format(who=first))
    counters.move(draft, chosen, {"first": 1, "tie": 0, "second": -1}[winner])
    return not counters.is_at_its_end(counters.find(draft, chosen))


def surprises() -> dict[Camp | None, str]:
    return {
        None: _("No surprise"),
        "party": _("The party is caught out"),
        "foe": _("The foes are caught out"),
    }


@registered
def surprise(desk: Desk, rolls: RollCards, draft: Draft, form: Form) -> None:
    form.title = _("Surprise")
    if draft.fight.round:
        raise Refusal(_("The fight has begun. Go back to before round 1 first."))
    card = form.section("surprise")
    fights.surprise(
        draft, card.choice("surprised", form.title, surprises(), draft.fight.surprised or "foe", "list")
    )
    form.section("ours").say(rolls.surprise_ruling)
    if rolls.surprise_changes_initiative and draft.fight != form.campaign.fight:
        form.then = partial(desk.run_command, "initiative")
