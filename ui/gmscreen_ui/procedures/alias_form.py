"""Who the foes of a fight are, and what the players see of them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, Member
from gmscreen.i18n import _
from gmscreen.library import profiles
from gmscreen.play import fights, roster
from gmscreen.scenario import cast
from gmscreen.text import within_length
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import common_questions, generator


@registered
def alias(desk: Desk, draft: Draft, form: Form) -> None:
    form.title = _("Alias")
    if who := common_questions.combatant(desk, draft, form):
        card = form.section("alias")
        fights.set_alias(
            draft,
            who,
            card.text(
                "alias", _("Alias"), draft.combatant(who).alias, _("the name that the players see"), step=True
            ),
        )
        card.say(_("Under an alias, the portrait is hidden too. Leave it empty to show the true name."))


@registered
def before_a_fight(
    desk: Desk, scene_id: str, members: tuple[Member, ...], starts: bool, draft: Draft, form: Form
) -> None:
    form.then = partial(_start, desk, scene_id) if starts else None
    encounter_id = profiles.agree(draft, scene_id, members)
    _ask_foes(draft, form, encounter_id, starts)
    if not starts:
        _ask_newcomers(draft, form, encounter_id)


@registered
def before_an_encounter(desk: Desk, encounter_id: str, draft: Draft, form: Form) -> None:
    _ask_foes(draft, form, encounter_id, starts=True)
    start_encounter(desk, encounter_id, draft, form)


def start_encounter(desk: Desk, encounter_id: str, draft: Draft, form: Form) -> None:
    profiles.give_likely(draft, (each.character for each in draft.campaign.encounters[encounter_id].members))
    fights.start(draft, encounter_id)
    form.then = desk.go_to_the_fight


def must_ask(desk: Desk, encounter: Encounter) -> bool:
    is_watched = desk.players_are_watching() and not desk.campaign.fight
    return is_watched and cast.needs_a_look(desk.campaign, encounter)


def _ask_foes(draft: Draft, form: Form, encounter_id: str, starts: bool) -> None:
    """As the fight starts, only when the players will see them, and as what."""
    form.title = _("The foes of this scene")
    if starts:
        form.title, form.apply_label = _("Start a fight"), _("Start the fight")
        form.section("why").say(
            _("The players are about to see these foes, under these names or the ones that you type."),
            look="body",
        )
    encounter = draft.campaign.encounters[encounter_id]
    is_new = cast.needs_a_look(draft.campaign, encounter)
    answered = [
        _ask_member(draft, form, place, member, is_new, not starts or len(encounter.members) > 1)
        for place, member in enumerate(encounter.members)
    ]
    encounter = replace(encounter, members=(*filter(None, answered), *_ask_allies(draft, form, encounter)))
    roster.save_encounter(draft, encounter)
    cast.approve_line_up(draft, encounter)


def _ask_allies(draft: Draft, form: Form, encounter: Encounter) -> Iterator[Member]:
    """A scene seldom names those who travel with the party."""
    others = fights.allies(draft.campaign) - {each.character for each in encounter.members}
    card = form.section("allies")
    for ally in (each for each in draft.campaign.of_kind("npc") if each.id in others):
        label = _("{who} fights beside the party").format(who=ally.name)
        if not draft.campaign.is_out(ally.id) and card.toggle(f"with/{ally.id}", label):
            yield Member(ally.id, side="ally")


def _ask_member(
    draft: Draft, form: Form, place: int, member: Member, is_new: bool, can_go: bool
) -> Member | None:
    character = draft.character(member.character)
    card, hint = form.section(f"member{place}", character.name), _("the name that the players see")
    usual = fights.usual_alias(draft.campaign, character.id) if is_new else character.alias
    alias = card.text(f"alias{place}", _("Alias"), member.alias or usual, hint, step=place == 0)
    hidden = card.toggle(f"hidden{place}", _("Hide from the players"), member.hidden)
    card = form.section(f"arrival{place}")
    member = common_questions.headcount(draft, card, f"count{place}", _("How many"), member)
    member = replace(member, arrives=common_questions.arrival(card, f"arrives{place}", member))
    is_ally = card.toggle(f"ally{place}", _("On the party’s side"), member.side == "ally")
    member = replace(member, side="ally" if is_ally else "foe")
    if can_go and card.toggle(f"out{place}", _("Not in this fight")):
        return None
    if character.kind == "npc":  # who keeps it for other fights
        fights.set_alias(draft, character.id, alias)
        alias = ""
    return replace(
        member, alias=within_length(alias.strip(), limits.NAME_LENGTH, f"alias{place}"), hidden=hidden
    )


def _ask_newcomers(draft: Draft, form: Form, encounter_id: str) -> None:
    """Each one chosen brings a field for the next. A template comes in the number that its stat block gives."""
    described = (each for scene in draft.campaign.scenes.values() for each in scene.described)
    written = {each.character: each.count for each in described if isinstance(each.count, int)}
    for key in (f"add{n}" for n in range(limits.COMBATANTS)):
        card, count = form.section(key), 1
        if (who := generator.pick_foe(draft, card, key)) is None:
            return
        if draft.character(who).kind == "template":
            usual = min(generator.count_typed(form, key) or written.get(who, 1), limits.COMBATANTS)
            count = card.number(f"count/{key}", _("How many"), usual, 1, limits.COMBATANTS)
        roster.add_member(draft, encounter_id, who, count)


def _start(desk: Desk, scene_id: str) -> None:
    desk.show_scene(scene_id)  # after a restart, the dialog comes back over another scene
    desk.run_command("scene_fight")
