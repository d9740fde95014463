"""Belongings on the sheet, and the form in which they change hands."""

from functools import partial

from gmscreen.campaign import belongings
from gmscreen.campaign.belongings import MOST, SPOILS
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Belonging
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import capitalised
from gmscreen_ui.forms.fields import SheetLine
from gmscreen_ui.forms.model import Form
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option
from gmscreen_ui.present.sheet import SheetEntry
from gmscreen_ui.procedures.desk import Desk


def entries(owned: tuple[Belonging, ...]) -> tuple[SheetEntry, ...]:
    return tuple(SheetEntry(each.name, "" if each.count is None else f"×{each.count}") for each in owned)


def on_sheet(desk: Desk, who: str, draft: Draft, form: Form) -> None:
    character, card = draft.character(who), form.section("belongings")
    owned = character.belongings
    example = _("17 arrows, 35 coins, rope")
    typed = card.sheet_field(
        SheetLine("belongings", _("Belongings"), belongings.write(owned), example, entries=entries(owned))
    )
    for each in owned if character.kind != "template" else ():
        if each.count is not None:
            count = card.number(f"count/{each.name}", capitalised(each.name), each.count, 0, MOST)
            belongings.count(draft, who, each.name, count)
    if owned and character.kind != "template":
        label = _("Loot…") if draft.campaign.is_out(who) else _("Give…")
        card.button("give", label, partial(desk.open_form, partial(hand_over, desk), {"owner": who}), "chip")
    try:
        if typed is not None:
            belongings.change(draft, who, belongings.read(typed))
    except Refusal as refusal:
        form.refuse("belongings", str(refusal))


def hand_over(desk: Desk, draft: Draft, form: Form) -> None:
    """From the living nothing is chosen at first; from the fallen, everything."""
    form.title, campaign = _("Give or loot"), draft.campaign
    people = [Option(each.value, each.label, each.detail) for each in wording.People(campaign)]
    owners = [Option(SPOILS, _("Spoils of the fight"))] if campaign.overview.spoils else []
    owners += [each for each in people if campaign.characters[each.value].belongings]
    if not owners:
        form.refuse("nothing", _("Nobody carries anything. Belongings are typed on the sheet."))
        return
    head, ids = form.section("head"), [each.value for each in owners]
    usual = next(
        (each for each in belongings.lootable(campaign) if each in ids), desk.selection.likeliest(ids)
    )
    owner = head.pick("owner", _("From"), owners, usual)
    if owner is None:
        return
    is_loot = owner == SPOILS or campaign.is_out(owner)
    first = next((pc.id for pc in campaign.party() if pc.id != owner), None)
    others = [each for each in people if each.value != owner]
    receiver = head.pick("receiver", _("To"), others, first, step=True)
    card, given = form.card("things"), []
    for each in belongings.owned_by(campaign, owner):
        key, label = f"{owner}/{each.name}", capitalised(each.name)
        if each.count is None:
            given += [each] * card.toggle(key, label, is_loot)
        elif each.count and (
            count := card.number(key, f"{label} ({each.count})", each.count * is_loot, 0, each.count)
        ):
            given.append(Belonging(each.name, count))
    if owner == SPOILS and form.section("foot").button("leave", _("Leave it all behind")):
        form.forgive()
        belongings.leave_spoils(draft)
    elif receiver:
        belongings.give(draft, owner, receiver, tuple(given))
