"""Small forms: joining and resuming a fight, free dice, the calendar and the campaign's settings."""

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member
from gmscreen.campaign.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language import plurals
from gmscreen.library import profiles
from gmscreen.play import fights, overview, roster, scenes, turns
from gmscreen.text import capitalised, figure
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import COUNTED, NEW
from gmscreen_ui.procedures import generator, group_rolls


@registered
def add_combatants(desk: Desk, draft: Draft, form: Form) -> None:
    """The answer "scene" is the one in which this begins a fight."""
    begins, card = draft.campaign.fight is None, form.section("add")
    form.title, form.apply_label = _("Add to the fight"), _("Add")
    scene_id = form.given("scene", "") if begins else ""
    if scene_id in draft.campaign.scenes:
        form.title, form.apply_label = _("Start a fight"), _("Start the fight")
        scenes.play(draft, scene_id)
    options = wording.roster_options(draft.campaign)
    if not options:
        card.say(_("The roster is empty. Type any name."), look="body")
    who = generator.pick_anyone(draft, card, "who", _("Who"), options, step=not scene_id, name_in=_one_of)
    if who is None:
        return
    character, count = draft.character(who), 1
    is_new = form.given("who", "").startswith(NEW)
    counted = COUNTED.fullmatch(form.given("who", "").removeprefix(NEW)) if is_new else None
    if character.kind == "template" or is_new:
        typed = min(
            int(counted[1]) if counted else generator.count_typed(form, "who") or 1, limits.COMBATANTS
        )
        count = card.number("count", _("How many"), typed, 1, limits.COMBATANTS, step=not is_new)
    if counted or (is_new and count == 1 and profiles.is_a_kind(form.campaign, character.name)):
        roster.describe(draft, who, character.name, "template", ())
    elif count > 1 and character.kind == "npc":
        roster.describe(draft, who, plurals.singular(character.name), "template", ())
    gone = draft.campaign.combatant(who)  # one who has left keeps their row
    usual = gone or Member(
        who,
        1,
        "ally" if who in fights.allies(draft.campaign) else "foe",
        alias=fights.usual_alias(draft.campaign, who),
    )
    side = card.choice("side", _("Side"), wording.sides(), usual.side) if character.kind != "pc" else "party"
    hidden = card.toggle("hidden", _("Hide from the players"), usual.hidden)
    alias = card.text("alias", _("Alias"), usual.alias, _("the name that the players see"))
    if gone or character.alias:
        with draft.secretly():  # out of sight, so the players cannot tell that the two names are one person
            fights.set_alias(draft, who, alias)
    if gone and hidden != gone.hidden:
        fights.hide_or_reveal(draft, who)
    if gone and side != gone.side and character.kind != "pc":
        turns.change_side(draft, who)
    if begins:
        group_rolls.ask_who_is_there(draft, form.section("there"))
        form.then = desk.go_to_the_fight
    newcomers = fights.add(draft, Member(who, count, side, hidden, alias))
    if scene_id in draft.campaign.scenes:
        draft.put(replace(draft.fight, scene=scene_id))
    result = form.card("result", ", ".join(draft.character(newcomer).name for newcomer in newcomers))
    result.note = _("Each takes the place that their initiative gives. Double-click a row to change it.")


def _one_of(typed: str) -> str:
    """“Pirate”, for “3 pirates”."""
    counted = COUNTED.fullmatch(typed)
    return plurals.singular(capitalised(counted[2])) if counted else typed


@registered
def split_party(draft: Draft, form: Form) -> None:
    form.title = _("Split the party")
    group_rolls.ask_who_is_there(draft, form.section("there"))


@registered
def resume(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Paused fights"), _("Resume")
    paused = {
        each.id: f"{each.name} · {_('Round {n}').format(n=each.round)}"
        for each in draft.campaign.paused_fights
    }
    if not paused:
        raise Refusal(_("No fight is paused."))
    card = form.section("fight")
    fights.resume(draft, card.choice("fight", form.title, paused, look="list"))
    card.say(_("The fight in progress will be paused.") if form.campaign.fight else "")


@registered
def free_roll(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Dice"), _("Log it")
    formula = form.section("formula").formula_field("formula", _("Dice"), "2d6", step=True)
    label = form.aside()  # first in the log, but after the dice for the keyboard
    group_rolls.ask_label(draft, label)
    shown = label.toggle("shown", _("Shown to the players"))
    if formula:
        card = form.card("roll", formula, "free")
        rolled = overview.roll_freely(draft, formula, shown)
        if not form.dice.missing:
            card.verdict, card.tone = f"= {figure(rolled.total)}", "accent"
    form.section("label").take(label)


@registered
def pass_time(draft: Draft, form: Form) -> None:
    form.title = _("Let days pass")
    card = form.section("days")
    days = card.number("days", _("Days"), 1, 1, step=True)
    card.say(_("Nobody heals. For that, use Rest instead, which also moves the calendar."))
    overview.pass_days(draft, days)


@registered
def how_we_roll(draft: Draft, form: Form) -> None:
    form.title, old = _("How this table rolls"), draft.campaign.overview.rolling

    def ask(key: str, title: str, yes: str, no: str, now: bool) -> bool:
        return form.card(key, title).choice(key, title, {True: yes, False: no}, now)

    rolling = Rolling(
        ask("players", _("The players"), _("Throw their own dice"), _("The app rolls"), old.players_throw),
        ask("gm", _("You, for the foes"), _("Throw your own dice"), _("The app rolls"), old.gm_throws),
        ask("totals", _("Dice are called"), _("As a total: 11"), _("By face: 5 and 6"), old.totals),
    )
    form.section("foot").say(_("Any one throw can still be typed, or left to the app."))
    overview.set_rolling(draft, rolling)


@registered
def rename_campaign(draft: Draft, form: Form) -> None:
    form.title = _("Rename the campaign")
    overview.rename(
        draft, form.section("name").text("name", _("Name"), draft.campaign.overview.name, step=True)
    )
