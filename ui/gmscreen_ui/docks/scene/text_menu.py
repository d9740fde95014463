"""What a right click offers on the words of a scene."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint

from gmscreen import limits
from gmscreen.campaign.model import Scene
from gmscreen.documents.blocks import text_of
from gmscreen.i18n import _
from gmscreen.notation import rewards, rounds
from gmscreen.notation.links import Loot, Mention
from gmscreen.play import roster, scenes
from gmscreen.scenario import cast, reshaping, scene_handouts
from gmscreen.text import capitalised
from gmscreen_ui.campaign_widgets.linked_view import LinkedView
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present.display import NEW
from gmscreen_ui.procedures import contests, fight, scene_forms, showing
from gmscreen_ui.procedures.belongings import take_lot
from gmscreen_ui.widgets.menus import MenuItem, pop_up

MOST_WORDS_IN_A_NAME = 5


def offer(desk: Desk, game: GameUi, scene: Scene, text: LinkedView, point: QPoint) -> None:
    """For the selection, or else for what is under the pointer."""
    point = text.aimed_at(point)
    runs, selected = text.runs_at(point), " ".join(text.textCursor().selectedText().split())
    items: list[MenuItem | None] = [*_about_someone(desk, game, scene, text, point, selected)]
    cue = (selected or rounds.clause_at(*text.words_at(point)))[: limits.REMARK_LENGTH]
    written = Loot(", ".join(rewards.loot(cue.rstrip(" .!"))), rewards.is_for_each(cue))
    lot = text.target_at(point)
    if not isinstance(lot, Loot) and written.things in scene.taken:
        lot = written
    if isinstance(lot, Loot):
        is_taken = lot.things in scene.taken
        toggle = partial(desk.do, scenes.mark_taken, scene.id, lot.things, not is_taken)
        items.append(MenuItem(_("Already taken"), toggle, checked=is_taken))

    def make_handout() -> None:
        if handout_id := desk.do(scene_handouts.add, scene.id, runs):
            desk.show_handout(handout_id)

    def split() -> None:
        if new := desk.do(reshaping.split, scene.id, text_of(runs).partition("\n")[0]):
            desk.show_scene(new)

    pin = partial(desk.open_dialog, partial(scene_forms.pin_cue, scene.id, cue))
    hand_out = partial(take_lot, desk, scene, written, None)
    show = partial(showing.toggle_passage, desk, scene.id, runs)
    items += (
        *[None] * bool(items),
        MenuItem(_("Show to the players…"), show, enabled=bool(runs)),
        MenuItem(_("Make it a handout"), make_handout, enabled=bool(runs)),
        MenuItem(_("Give as loot…"), hand_out, enabled=bool(written.things) and not isinstance(lot, Loot)),
        MenuItem(_("Pin to a round…"), pin, enabled=bool(cue)),
        MenuItem(_("Begin a new scene here"), split, enabled=bool(runs)),
        MenuItem(_("Copy"), text.copy, enabled=bool(selected)),
    )
    pop_up(text, text.viewport().mapToGlobal(point), items)


def _about_someone(
    desk: Desk, game: GameUi, scene: Scene, text: LinkedView, point: QPoint, selected: str
) -> Iterator[MenuItem]:
    if isinstance(target := text.target_at(point), Mention):
        character = desk.campaign.characters[target.character]
        who, name = character.id, character.name
        if character.kind == "pc":
            return
    else:
        name = capitalised(selected.strip(" ,.;:!?()«»“”") or cast.name_at(*text.words_at(point)))
        is_a_name = 0 < len(name.split()) <= MOST_WORDS_IN_A_NAME and len(name) <= limits.NAME_LENGTH
        if target or not is_a_name:
            return
        who = NEW + name
        make = _("Make “{name}” a character").format(name=name)
        yield MenuItem(make, lambda: desk.show_sheet(desk.do(roster.introduce, name)))
    opposed = partial(
        desk.open_form, partial(contests.opposed, desk, game.cards), {"target": who, "against": True}
    )
    yield MenuItem(_("Opposed roll against “{name}”…").format(name=name), opposed)
    answers = {"who": who, "scene": scene.id}
    fought = partial(desk.open_form, partial(fight.add_combatants, desk), answers)
    yield MenuItem(_("Fight “{name}”…").format(name=name), fought)
