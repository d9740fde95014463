from functools import partial

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import fights, roster
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, Member
from gmscreen.i18n import _
from gmscreen.text import natural_key
from gmscreen_ui import wording
from gmscreen_ui.desk import Desk
from gmscreen_ui.forms.model import Form
from gmscreen_ui.procedures.fight import sides


def chosen_encounter(desk: Desk) -> Encounter | None:
    campaign = desk.campaign
    listed = sorted(campaign.encounters.values(), key=lambda encounter: natural_key(encounter.name))
    return campaign.encounters.get(desk.encounter or "") or next(iter(listed), None)


def name_encounter(desk: Desk, encounter: Encounter | None, draft: Draft, form: Form) -> None:
    form.title = _("Rename the encounter") if encounter else _("New encounter")
    encounter = encounter or Encounter("", "")
    name = form.section("name").text("name", _("Name"), encounter.name, step=True)
    form.then = partial(desk.choose_encounter, roster.save_encounter(draft, replace(encounter, name=name)))


def editor(desk: Desk, draft: Draft, form: Form) -> None:
    head = form.section("head")
    encounter = chosen_encounter(desk)
    new = partial(desk.open_dialog, partial(name_encounter, desk, None))
    if encounter is None:
        head.say(_("Prepare a fight here, then start it in one click on the night."), look="body")
        head.button("first", _("New encounter"), new, "primary")
        return
    listed = sorted(draft.campaign.encounters.values(), key=lambda each: natural_key(each.name))
    chosen = head.choice(
        "encounter", _("Encounter"), {each.id: each.name for each in listed}, encounter.id, "menu"
    )
    if chosen != encounter.id:
        form.then = partial(desk.choose_encounter, chosen)
    head.button("new", "", new, "flat", icon="plus", hint=_("New encounter"))
    rename = partial(desk.open_dialog, partial(name_encounter, desk, encounter))
    head.button("rename", "", rename, "flat", icon="edit", hint=_("Rename the encounter"))
    if head.button("delete", "", look="flat", icon="bin", hint=_("Delete the encounter")):
        roster.delete_encounter(draft, encounter.id)
        return
    start = form.section("start")
    if start.button("start", _("Start the fight"), look="primary"):
        fights.start(draft, encounter.id)
        form.then = partial(desk.commands.run, "layout_combat")
    start.say(_("The party joins as it is now."))

    members = [
        member for index, old in enumerate(encounter.members) if (member := _member(draft, form, index, old))
    ]
    foot = form.section("foot")
    options = (
        option
        for option in wording.roster_options(draft.campaign)
        if draft.character(option.value).kind != "pc"
    )
    newcomer = foot.pick("add", _("Add"), options)
    form.missing.pop("add", None)
    notes = foot.text("notes", _("GM’s notes"), encounter.notes, look="notes")
    roster.save_encounter(draft, replace(encounter, members=tuple(members), notes=notes))
    if newcomer:
        roster.add_member(draft, encounter.id, newcomer)


def _member(draft: Draft, form: Form, index: int, member: Member) -> Member | None:
    character = draft.character(member.character)
    card = form.card(f"member{index}")
    card.say(character.name, "plain", "strong")
    count = member.count
    if character.kind == "template":
        count = card.number(f"count{index}", "", count, 1, limits.COMBATANTS, name=_("How many"))
    side = card.choice(f"side{index}", _("Side"), sides(), member.side, "menu")
    if card.button(f"remove{index}", "", look="flat", icon="close", hint=_("Remove")):
        return None
    return replace(member, count=count, side=side)
