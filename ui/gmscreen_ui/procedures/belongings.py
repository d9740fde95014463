"""Belongings on the sheet, and the form in which they change hands."""

from collections import Counter
from functools import partial

from gmscreen import cells, limits
from gmscreen.campaign import secrecy
from gmscreen.campaign.armoury import Piece
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Belonging, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.notation.links import Loot
from gmscreen.play import arms, belongings, scenes
from gmscreen.play.arms import Taken
from gmscreen.play.belongings import MOST, SPOILS
from gmscreen.text import capitalised
from gmscreen_ui.forms.fields import SheetLine
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option
from gmscreen_ui.present.sheet import SheetEntry

SHARED = "shared"  # stands for a receiver's id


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
    is_armed = draft.campaign.is_out(who) and arms.of(draft.campaign, who)
    if (owned or is_armed) and character.kind != "template":
        label = _("Loot…") if draft.campaign.is_out(who) else _("Give…")
        card.button("give", label, partial(desk.open_form, partial(hand_over, desk), {"owner": who}), "chip")
    try:
        if typed is not None:
            belongings.change(draft, who, belongings.read(typed))
    except Refusal as refusal:
        form.refuse("belongings", str(refusal))


@registered
def hand_over(desk: Desk, draft: Draft, form: Form) -> None:
    """From the living nothing is chosen at first; from the fallen and the spoils, or to share, everything but arms.

    The answers "scene" and "lot" say which words of the scenario it was opened from.
    """
    form.title, campaign = _("Give or loot"), draft.campaign
    people = [Option(each.value, each.label, each.detail) for each in wording.People(campaign)]
    carriers = [
        each for each in people if belongings.owned_by(campaign, each.value) or arms.of(campaign, each.value)
    ]
    if not form.given("lot"):
        _offer_lots(desk, campaign, form.section("lots"))
    head, owners = form.section("head"), [Option(SPOILS, _("The loot")), *carriers]
    selected = campaign.characters.get(desk.selection.who or "")
    usual = next(
        iter(belongings.lootable(campaign)), selected.id if selected and selected.belongings else SPOILS
    )
    owner = head.pick(
        "owner", _("From"), owners, usual if usual in (each.value for each in owners) else SPOILS
    )
    if owner is None:
        return
    if owner == SPOILS:
        _ask_found(draft, form)
    living = (each for each in people if not draft.game.is_dead(draft.sheet(each.value), draft.rules))
    others = [Option(SHARED, _("Shared among the party")), *(each for each in living if each.value != owner)]
    first = next((pc.id for pc in campaign.party() if any(each.value == pc.id for each in others)), None)
    receiver = form.section("to").pick("receiver", _("To"), others, first, step=True)
    reading = form.section("reading")  # above the things, where it is never below the fold
    given = _ask_things(draft, form.card("things"), owner, counted_only=receiver == SHARED)
    used = [] if receiver == SHARED else _ask_arms(draft, form.card("arms"), owner, given)
    form.holds_input = receiver != SHARED and bool(form.edited() - {"owner", "found", "earlier"})
    lots, foot = _lots_in_hand(draft, form, owner, given), form.section("foot")
    can_leave = owner == SPOILS and (SPOILS in belongings.lootable(campaign) or form.given("earlier"))
    if can_leave and head.button("leave", _("Leave it all behind")):
        form.forgive()
        belongings.leave_spoils(draft)
    elif receiver == SHARED:
        each_gets = belongings.write(belongings.share(draft, owner, given))
        foot.say(_("Each gets: {things}").format(things=each_gets), "good")
    elif receiver:
        worn = arms.of(draft.campaign, receiver)
        belongings.give(draft, owner, receiver, given, used)
        if off := [shown(each.name) for each in worn if each not in arms.of(draft.campaign, receiver)]:
            foot.say(_("Taken off, and left with the loot: {things}").format(things=", ".join(off)), "warn")
    told = secrecy.public_words(draft.campaign, belongings.in_words(given, used))
    reading.say(_("The players read: {things}").format(things=told or "—"), "accent")
    for scene_id, lot in lots:
        scenes.begin_lot(draft, scene_id, lot)
    if owner == SPOILS and draft.campaign.overview.spoils:
        form.then = partial(desk.open_form, partial(hand_over, desk), {"owner": SPOILS})


def take_lot(desk: Desk, scene: Scene, loot: Loot, holder: str | None, receiver: str | None = None) -> None:
    """Loot that is written in a scene pays out once."""
    lot = loot.things
    if holder is None and lot in scene.taken:
        left = {each.name for each in desk.campaign.overview.left_earlier}
        if any(each.name in left for each in belongings.in_lot(lot)):
            desk.open_form(partial(hand_over, desk), {"owner": SPOILS, "earlier": True})
        else:
            desk.notify(_("This has been taken. To hand it out again, right-click it."))
        return
    owner = holder or SPOILS
    answers = {"scene": scene.id, "lot": lot, "holder": owner, "owner": owner, "found": "" if holder else lot}
    answers |= {"receiver": receiver} if receiver else {}
    for_each = {"each": True, "receiver": SHARED} if loot.is_for_each and not holder else {}
    desk.open_form(partial(hand_over, desk), answers | for_each)


def _offer_lots(desk: Desk, campaign: Campaign, card: Card) -> None:
    """Those of the scene being played that nobody has taken yet."""
    if scene := campaign.scenes.get(campaign.overview.scene or ""):
        from gmscreen.scenario import marks  # it brings the readers of documents

        for n, (loot, holder) in enumerate(marks.untaken(campaign, scene)):
            card.title = _("In this scene")
            take = partial(take_lot, desk, scene, loot, holder, card.form.given("receiver"))
            card.button(f"lot{n}", cells.brief(loot.things), take, "chip")


def _lots_in_hand(
    draft: Draft, form: Form, owner: str, given: tuple[Belonging, ...]
) -> list[tuple[str, str]]:
    """The lots of the scenario that this begins to hand out, each with its scene."""
    scene_id, lot = form.given("scene"), form.given("lot")
    is_from_a_scene = scene_id in draft.campaign.scenes and owner == form.given("holder")
    if is_from_a_scene and (found := form.given("found")):  # the GM may have typed quite another thing
        is_from_a_scene = any(cells.loose(each.name) in cells.loose(found) for each in belongings.in_lot(lot))
    lots = [(scene_id, lot)] if is_from_a_scene else []
    if draft.campaign.scenes and given:
        from gmscreen.scenario import marks  # it brings the readers of documents

        lots += marks.lots_carried(draft.campaign, owner, given)
    return lots


def _ask_found(draft: Draft, form: Form) -> None:
    playing = draft.campaign.overview.scene
    if form.given("found") and form.given("scene", playing) != playing:
        belongings.set_spoils_aside(draft)
    is_all, earlier = not draft.campaign.overview.spoils, draft.campaign.overview.left_earlier
    typed = form.section("found").text(
        "found", _("Found"), placeholder=_("17 arrows, 35 coins, rope"), step=is_all, most=cells.LONGEST_LIST
    )
    if earlier and form.section("earlier").toggle(
        "earlier", _("Add what was left earlier"), hint=belongings.write(earlier)
    ):
        belongings.go_back_for_spoils(draft)
    if not typed and SPOILS not in belongings.lootable(draft.campaign):
        form.require("found", _("Type what the party finds."))
    times = 1
    if form.given("each"):
        party = max(1, len(draft.campaign.party()))
        times = form.section("each").number(
            "times", _("It says “each”. How many times?"), party, 1, limits.COMBATANTS
        )
    form.card("amounts")  # for their dice
    try:
        belongings.add_to_spoils(
            draft, belongings.times(belongings.read(belongings.rolled(typed, draft.dice)), times)
        )
    except Refusal as refusal:
        form.refuse("found", str(refusal))


def _ask_things(draft: Draft, card: Card, owner: str, counted_only: bool) -> tuple[Belonging, ...]:
    is_loot, given = counted_only or owner == SPOILS or belongings.is_looted(draft.campaign, owner), []
    in_the_lot = {each.name for each in belongings.in_lot(card.form.given("lot", ""))}
    for each in belongings.owned_by(draft.campaign, owner):
        key, label, is_wanted = (
            f"{owner}/{each.name}",
            capitalised(each.name),
            is_loot or each.name in in_the_lot,
        )
        if each.count:
            label, usual = f"{label} ({each.count})", each.count * is_wanted
            # The keyboard stops at the first thing, once the receiver is chosen.
            count = card.number(key, label, usual, 0, each.count, step=card.is_empty)
            given += [Belonging(each.name, count)] * bool(count)
        elif each.count is None and not counted_only:
            given += [each] * card.toggle(key, label, is_wanted)
    return tuple(given)


def _ask_arms(draft: Draft, card: Card, owner: str, given: tuple[Belonging, ...]) -> list[Taken]:
    """First the things given that are arms, then the owner's others. A PC's spare dagger is not the one in hand."""
    from gmscreen.exchange import written_arms  # the first window does not need the game's columns

    campaign = draft.campaign
    lying, is_a_pc = Counter(arms.of(campaign, owner)), owner in campaign.listing("pc")
    offered: list[tuple[Taken, int, bool]] = []
    for thing in given:
        own = next((each for each in +lying if cells.same_name(each.name, thing.name)), None)
        if own and not (is_a_pc or thing.count):
            lying[own] -= 1
            offered.append((Taken(own, thing.name), 1, True))
        elif piece := written_arms.read(campaign, thing.name):
            offered.append((Taken(piece, thing.name, is_new=True), 1, written_arms.is_known(campaign, piece)))
        elif piece := written_arms.resembled(campaign, thing.name):
            own = next((each for each in +lying if _label(each) == _label(piece) and not is_a_pc), None)
            lying -= Counter([own] if own else [])
            offered.append((Taken(own or piece, thing.name, own is None, says_more=True), 1, False))
    alike: dict[str, list[Piece]] = {}  # “dagger” on one sheet, and the listed “Dagger” on another
    for piece in lying.elements():
        alike.setdefault(_label(piece), []).append(piece)
    offered += ((Taken(pieces[0]), len(pieces), False) for pieces in alike.values())
    card.title, used = _("To wield or wear") if offered else "", []
    for taken, count, is_wanted in offered:
        name = _label(taken.piece)
        key = f"arms/{owner}/{taken.listed_as}/{name}"
        used += [taken] * card.toggle(key, f"{name} (×{count})" if count > 1 else name, is_wanted)
    card.say(next((each.remark for each in +lying if each.remark), ""))
    return used


def _label(piece: Piece) -> str:
    return " · ".join(filter(None, (capitalised(shown(piece.name)), piece.figures)))
