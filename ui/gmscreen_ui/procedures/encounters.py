from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, Member
from gmscreen.i18n import _
from gmscreen.library import bestiary, profiles
from gmscreen.play import fights, roster
from gmscreen.text import natural_key
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import alias_form, common_questions, generator
from gmscreen_ui.procedures.contests import surprises


def chosen_encounter(desk: Desk) -> Encounter | None:
    campaign = desk.campaign
    listed = sorted(campaign.encounters.values(), key=lambda encounter: natural_key(encounter.name))
    return campaign.encounters.get(desk.selection.encounter or "") or next(iter(listed), None)


@registered
def name_encounter(desk: Desk, encounter_id: str | None, draft: Draft, form: Form) -> None:
    form.title = _("Rename the encounter") if encounter_id else _("New encounter")
    encounter = draft.campaign.encounters[encounter_id] if encounter_id else Encounter("", "")
    name = form.section("name").text("name", _("Name"), encounter.name, step=True)
    form.then = partial(desk.choose_encounter, roster.save_encounter(draft, replace(encounter, name=name)))


def add(desk: Desk, chosen: list[str]) -> None:
    encounter = chosen_encounter(desk)
    if saved := desk.do(_add, encounter.id if encounter else None, chosen):
        desk.choose_encounter(saved)
        desk.show_dock("encounters")


def _add(draft: Draft, encounter_id: str | None, chosen: list[str]) -> str:
    profiles.give_likely(draft, (who for who in chosen if who in draft.campaign.characters))
    return bestiary.to_encounter(draft, encounter_id, chosen)


@registered
def editor(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    head = form.section("head")
    encounter = chosen_encounter(desk)
    new = partial(desk.open_dialog, partial(name_encounter, desk, None))
    if encounter is None:
        head.say(_("Prepare a fight here, then start it in one click on the night."), look="body")
        head.button("first", _("New encounter"), new, "primary")
        head.say(_("Or drag NPCs here from the roster."))
        if draft.campaign.scenes:
            head.say(_("Your scenario’s fights need none: each starts from its scene, in the Play layout."))
        return
    form.subject = encounter.id
    listed = sorted(draft.campaign.encounters.values(), key=lambda each: natural_key(each.name))
    chosen = head.choice(
        "encounter", _("Encounter"), {each.id: each.name for each in listed}, encounter.id, "menu"
    )
    if chosen != encounter.id:
        form.then = partial(desk.choose_encounter, chosen)
    head.button("new", "", new, "flat", icon="plus", hint=_("New encounter"))
    rename = partial(desk.open_dialog, partial(name_encounter, desk, encounter.id))
    head.button("rename", "", rename, "flat", icon="edit", hint=_("Rename the encounter"))
    if head.button("delete", "", look="flat", icon="bin", hint=_("Delete the encounter")):
        roster.delete_encounter(draft, encounter.id)
        return
    start = form.section("start")
    if start.button("start", _("Start the fight"), look="primary", hint=_("The party joins as it is now.")):
        if not form.replaying and alias_form.must_ask(desk, encounter):
            form.then = partial(desk.open_dialog, partial(alias_form.before_an_encounter, desk, encounter.id))
        else:
            alias_form.start_encounter(desk, encounter.id, draft, form)
    start.button("print", _("Print"), partial(desk.run_command, "print_encounter"))
    newcomer = generator.pick_foe(draft, start, "add")

    members = [
        member
        for index in range(len(encounter.members))
        if (member := _member(desk, game, draft, form, encounter, index))
    ]
    foot = form.section("foot")
    if not members:
        foot.say(_("Drag NPCs here from the roster, or type a name above."))
    surprised = foot.choice("surprised", _("Surprise"), surprises(), encounter.surprised, "menu")
    foot.say(game.cards.surprise_ruling if surprised else "")
    notes = foot.text("notes", _("GM’s notes"), encounter.notes, look="notes")
    roster.save_encounter(draft, replace(encounter, members=tuple(members), notes=notes, surprised=surprised))
    if newcomer:
        roster.add_member(draft, encounter.id, newcomer, generator.count_typed(form, "add") or 1)


def _member(
    desk: Desk, game: GameUi, draft: Draft, form: Form, encounter: Encounter, index: int
) -> Member | None:
    member = encounter.members[index]
    character = draft.character(member.character)
    card = form.card(f"member{index}")
    card.button(
        f"open{index}", character.name, partial(desk.show_sheet, character.id), hint=_("Open the sheet")
    )
    if fights.stays_out(draft.campaign, member):
        condition = game.summary_of(character, draft.rules).condition
        card.say(_("{state}: stays out").format(state=condition.text) if condition else "", "warn", "badge")
        if card.button(f"back{index}", _("Bring back"), look="chip"):
            fights.bring_back(draft, character.id)
    counted = common_questions.headcount(draft, card, f"count{index}", "", member)
    entrance = partial(desk.open_dialog, partial(_entrance, encounter.id, index))
    for n, mark in enumerate(marks(member)):
        card.button(f"mark{index}/{n}", mark, entrance, "chip", "accent")
    hint = _("Side, hidden, alias and round of arrival: {who}").format(who=character.name)
    card.button(f"entrance{index}", "", entrance, "flat", icon="edit", hint=hint)
    if card.button(f"remove{index}", "", look="flat", icon="close", hint=_("Remove")):
        return None
    return counted


def marks(member: Member) -> list[str]:
    """How a member differs from a foe who is there from the start, in plain sight."""
    said = (
        _("ally") if member.side == "ally" else "",
        _("hidden") if member.hidden else "",
        _("known as “{name}”").format(name=member.alias) if member.alias else "",
        _("arrives in round {n}").format(n=member.arrives) if member.arrives > 1 else "",
    )
    return list(filter(None, said))


@registered
def _entrance(encounter_id: str, index: int, draft: Draft, form: Form) -> None:
    encounter = draft.campaign.encounters[encounter_id]
    member = encounter.members[index]
    character = draft.character(member.character)
    form.title = character.name
    card = form.card("fight", _("In the fight"))
    side = card.choice("side", _("Side"), wording.sides(), member.side)
    arrives = common_questions.arrival(card, "arrives", member, step=True)
    card = form.card("players", _("What the players see"))
    hidden = card.toggle("hidden", _("Hidden at first"), member.hidden)
    alias = card.text("alias", _("Alias"), member.alias, _("the name they are shown"))
    if character.kind == "npc":
        card = form.card("several")
        card.note = _("A named NPC is one person. To have several, make a template of them.")
        if card.toggle("template", _("Make it a template")):
            roster.describe(draft, character.id, character.name, "template", character.tags)
    members = list(encounter.members)
    members[index] = replace(member, side=side, hidden=hidden, alias=alias, arrives=arrives)
    roster.save_encounter(draft, replace(encounter, members=tuple(members)))
