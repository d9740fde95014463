"""What the forecast is about, and the fields with which the GM chooses it. No Qt here."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member, Scene
from gmscreen.errors import Refusal
from gmscreen.forecast.setup import Challenge
from gmscreen.games import game_of, recogniser_of
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.library import profiles
from gmscreen.play import headcounts, scenes
from gmscreen.text import natural_key
from gmscreen.values import Value
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import conduct
from gmscreen_ui.procedures.encounters import chosen_encounter

Kind = Literal["fight", "encounter", "scene", "scenario", "several"]


class Subject(Value, frozen=True):
    kind: Kind = "fight"
    several: tuple[str, ...] = ()  # encounters, in the order of play
    rested: bool = False
    rests: bool = False  # after each fight


def kinds(desk: Desk) -> dict[Kind, str]:
    """Those that the campaign has something for."""
    campaign, found = desk.campaign, dict[Kind, str]()
    if campaign.fight:
        found["fight"] = _("The fight in progress")
    if encounter := chosen_encounter(desk):
        found["encounter"] = encounter.name
    if scene := _scene(desk):
        says_so = fold(scene.title).startswith("scene")
        if says_so and found.get("encounter") == scene.title:
            found["encounter"] = _("Encounter: {name}").format(name=scene.title)
        if scene.depth:  # the top of a scenario stands for all of it
            found["scene"] = scene.title if says_so else _("Scene: {name}").format(name=scene.title)
        found["scenario"] = _("The whole scenario: {name}").format(
            name=scenes.scenario_of(campaign, scene.id).title
        )
    if encounter:
        found["several"] = _("Several encounters in a row")
    return found


def kind_of(desk: Desk, subject: Subject) -> Kind | None:
    """The one asked for, or the first that there is."""
    possible = kinds(desk)
    if subject.kind == "scene" and "scene" not in possible and "scenario" in possible:
        return "scenario"
    return subject.kind if subject.kind in possible else next(iter(possible), None)


def challenges(desk: Desk, subject: Subject) -> list[Challenge]:
    """Empty for the fight in progress. Counts that depend on the party are those of today's."""
    return [
        Challenge(headcounts.as_expected(desk.campaign, encounter), frights)
        for encounter, frights in _chosen(desk, subject)
    ]


def _chosen(desk: Desk, subject: Subject) -> list[Challenge]:
    kind, encounters = kind_of(desk, subject), desk.campaign.encounters
    if kind is None:
        raise Refusal(_("Prepare an encounter or start a fight, and see here how it is likely to go."))
    if kind in ("scene", "scenario"):
        if written := _written(desk, whole=kind == "scenario"):
            return written
        remark = undecided_remark(undecided(desk)) if kind == "scenario" else ""
        raise Refusal(remark or _("No fight is proposed for this text."))
    if kind == "several":
        if chosen := [Challenge(encounters[each]) for each in subject.several if each in encounters]:
            return chosen
        raise Refusal(_("Add the encounters, in the order in which the party meets them."))
    return [Challenge(encounter)] if kind == "encounter" and (encounter := chosen_encounter(desk)) else []


def scene_has_danger(desk: Desk) -> bool:
    return bool(_written(desk, whole=False))


def undecided(desk: Desk) -> list[str]:
    """Returns the titles of the scenes that the whole scenario's forecast leaves out."""
    from gmscreen.scenario import forecasting  # the readers of documents stay out of the launch

    scene, totals = _scene(desk), desk.selection.table_totals
    return forecasting.of_scenario(scene.id, recogniser_of(desk.campaign), totals)[1] if scene else []


def undecided_remark(titles: list[str]) -> str:
    return _("Left out until you say who fights: {names}.").format(names=", ".join(titles)) if titles else ""


def saved_encounter(desk: Desk, encounter_id: str) -> str | None:
    """The fight proposed for a scene becomes its encounter as soon as the GM adjusts it."""
    if encounter_id not in desk.campaign.scenes:
        return encounter_id
    return desk.do(profiles.agree, encounter_id, _proposed(desk, encounter_id))


def change_conduct(desk: Desk, encounter_id: str | None) -> None:
    desk.open_dialog(partial(_edit_conduct, encounter_id, _proposed(desk, encounter_id)))


def _proposed(desk: Desk, scene_id: str | None) -> tuple[Member, ...]:
    return _written(desk, whole=False)[0].encounter.members if scene_id in desk.campaign.scenes else ()


@registered
def _edit_conduct(encounter_id: str | None, members: tuple[Member, ...], draft: Draft, form: Form) -> None:
    """A scene's encounter is made in the same step, so that cancelling leaves none."""
    if encounter_id and encounter_id in draft.campaign.scenes:
        encounter_id = profiles.agree(draft, encounter_id, members)
    conduct.edit(encounter_id, draft, form)


def ask(desk: Desk, form: Form, subject: Subject) -> Subject:
    card, kind = form.section("subject"), kind_of(desk, subject)
    if kind is None:
        return subject
    if (chosen := card.choice("subject", _("Forecast"), kinds(desk), kind, "menu")) != kind:
        selected = chosen_encounter(desk)
        return replace(subject, kind=chosen, several=subject.several or ((selected.id,) if selected else ()))
    if kind != "fight":
        states = {False: _("Party as it is now"), True: _("Party rested")}
        subject = replace(subject, rested=card.choice("rested", _("Party"), states, subject.rested, "menu"))
    if kind in ("scenario", "several"):
        rests = {False: _("No rest in between"), True: _(game_of(desk.campaign).simulator.rest_name)}
        subject = replace(subject, rests=card.choice("rests", _("Rest"), rests, subject.rests, "menu"))
    return _ask_several(desk, form, subject) if kind == "several" else subject


def _ask_several(desk: Desk, form: Form, subject: Subject) -> Subject:
    card, encounters = form.section("several"), desk.campaign.encounters
    kept = []
    for place, each in enumerate(each for each in subject.several if each in encounters):
        label = f"{place + 1}. {encounters[each].name}"
        if not card.button(f"drop{place}", label, look="chip", icon="close", hint=_("Remove")):
            kept.append(each)
    if len(kept) < limits.CHAIN_LENGTH:
        listed = sorted(encounters.values(), key=lambda each: natural_key(each.name))
        options = {"": _("Then…")} | {each.id: each.name for each in listed}
        kept += filter(None, [card.choice("then", _("Add"), options, "", "menu")])
    return replace(subject, several=tuple(kept))


def _scene(desk: Desk) -> Scene | None:
    campaign = desk.campaign
    first = next(iter(scenes.in_order(campaign)), None)
    return campaign.scenes.get(desk.selection.scene or campaign.overview.scene or "", first)


def _written(desk: Desk, whole: bool) -> list[Challenge]:
    from gmscreen.scenario import forecasting as written  # the readers of documents stay out of the launch

    scene = _scene(desk)
    if scene is None:
        return []
    if whole:
        return written.of_scenario(scene.id, recogniser_of(desk.campaign), desk.selection.table_totals)[0]
    challenge = written.of_scene(scene, recogniser_of(desk.campaign), desk.selection.table_totals)
    return [challenge] if challenge.encounter.members or challenge.frights else []
