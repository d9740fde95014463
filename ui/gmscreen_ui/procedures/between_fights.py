"""What the initiative panel shows between two fights."""

from functools import partial
from itertools import islice

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character
from gmscreen.i18n import _, shown
from gmscreen.language.agreement import agreeing
from gmscreen.play import arms, belongings, identity
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present.display import Offer

RECENT_ENTRIES = 30


def between_fights(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    campaign = draft.campaign
    form.title = _("No fight is running.")
    head = form.section("head")
    if campaign.listing("pc"):
        head.say(_("Start one with the party alone, or pick a prepared encounter."), look="body")
        names = [
            "start_fight",
            "show_encounters",
            "add_combatants",
            *["resume_fight"] * bool(campaign.paused_fights),
        ]
        names += ["new_character"] * (not campaign.listing("npc", "template"))
    else:
        head.say(_("Begin with the party: create each PC, or import them."), look="body")
        names = ["new_character", "import", "bestiary"]
    for name in names:
        label = desk.command_label(name)
        head.button(name, label, partial(desk.run_command, name), "primary" if name == names[0] else "normal")
    if summary := _last_fight(desk):
        form.card("summary").say(summary, "plain", "body")
    if owners := belongings.lootable(campaign):
        spoils = form.card("spoils", _("Spoils of the fight"))
        things = (
            each for owner in owners for each in belongings.owned_by(campaign, owner) if each.count != 0
        )
        lying = dict.fromkeys(shown(each.name) for each in arms.of(campaign, belongings.SPOILS))
        spoils.note = ", ".join(filter(None, (belongings.write(tuple(things)), *lying)))
        spoils.button("loot", _("Loot…"), partial(desk.run_command, "give"))
    party = [pc for pc in campaign.of_kind("pc") if not campaign.game.is_dead(pc.sheet, campaign.rules)]
    for pc in party:
        state, line = game.summary_of(pc, campaign.rules), form.section(f"pc/{pc.id}")
        line.meter(
            f"health/{pc.id}",
            pc.name,
            state.health,
            fills_line=True,
            among=party,
            run=partial(desk.click_character, pc.id),
        )
        line.menu = offers_for(desk, pc)
        if pc.absent:
            line.say(agreeing(_("Absent tonight"), pc.gender), "muted", "badge")
        elif pc.elsewhere:
            line.say(_("Elsewhere"), "muted", "badge")
        if state.condition:
            line.say(state.condition.text, state.condition.tone, "badge")


def offers_for(desk: Desk, pc: Character) -> tuple[Offer, ...]:
    """For a right click on a PC."""
    names = ("show_sheet", "action_roll", "damage", "heal", "heroism", "add_effect")
    offers = [Offer(desk.command_label(name), partial(desk.run_for, pc.id, name)) for name in names]
    everyone, party = (
        [each.id for each in pcs] for pcs in (desk.campaign.at_the_table(), desk.campaign.party())
    )
    parties = {
        (_("{who} is there") if pc.elsewhere else _("{who} is elsewhere")): identity.toggled(
            desk.campaign, pc.id
        ),
        _("Only {who} is there"): [pc.id],
        _("Everyone is there"): everyone,
    }
    for label, wanted in parties.items() if pc.id in everyone and len(everyone) > 1 else ():
        if wanted != party:
            offers.append(Offer(label.format(who=pc.name), partial(desk.do, identity.set_party, wanted)))
    return tuple(offers)


def _last_fight(desk: Desk) -> str:
    """Its summary, on the day that it ended."""
    read, today = desk.campaign.game.phrasebook.read, desk.campaign.overview.day
    for entry in islice(reversed(desk.session.log), RECENT_ENTRIES):
        if entry.facts[0].kind == "fight_ended" and entry.day == today:
            return "\n".join(read(fact) for fact in entry.facts if fact.kind.startswith("fight_"))
    return ""
