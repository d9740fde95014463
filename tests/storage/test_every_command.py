"""A state machine that plays whole evenings at random, in both games.

It starts from a demo or from a file of format 1, and saves copies and reopens at any point.
"""

from functools import partial

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from evening import Evening, Tally, cancel_dialogs
from gmscreen.campaign.model import Member
from gmscreen.games import GAMES
from gmscreen.play import fights, overview, roster, turns
from gmscreen.rules.kosmos.house import preset
from gmscreen.rules.kosmos.sheet import Career, Sheet, Weapon
from gmscreen_ui.games.kosmos import magic, wounds

SEEDS = st.integers(0, 10**6)


class Machine(RuleBasedStateMachine):
    def __init__(self, game, tally):
        super().__init__()
        self.evening, self.has_met_a_monster = Evening(game, tally), False

    @initialize(origin=st.sampled_from(["demo", "magic", "format 1"]))
    def begin(self, origin):
        self.evening.begin("demo" if origin == "magic" else origin)
        if origin == "magic" and self.evening.game == "kosmos":
            self.evening.session.do(with_magic)

    @rule(seeds=st.lists(SEEDS, min_size=3, max_size=6))
    def any_commands(self, seeds):
        self.evening.any_commands(seeds)

    @rule(play=st.sampled_from([Evening.a_turn, Evening.any_dock, Evening.any_kind]), seed=SEEDS)
    def anything(self, play, seed):
        play(self.evening, seed)

    @precondition(lambda self: not self.has_met_a_monster)  # or the evening would outgrow undo
    @rule(seed=SEEDS)
    def a_monster_has_its_round(self, seed):
        self.has_met_a_monster = True
        self.evening.a_monster_has_its_round(seed)

    @rule(steps=st.integers(1, 3), redo=st.integers(0, 2))
    def undo_and_redo(self, steps, redo):
        self.evening.undo_and_redo(steps, redo)

    @rule(how=st.sampled_from(["restart", "save a copy", "go on with a copy"]))
    def put_away(self, how):
        self.evening.put_away(how)

    @invariant()
    def holds_together(self):
        self.evening.holds_together()

    def teardown(self):
        self.evening.teardown()


def take_a_tour(game, tally):
    """Hypothesis may leave a rule out, differently on each system, so these evenings are fixed."""
    for seed, origin in enumerate(("demo", "format 1", "demo")):
        evening = Evening(game, tally)
        evening.begin(origin)
        evening.a_monster_has_its_round(seed)
        for turn in range(14 if origin == "demo" else 0):
            evening.a_turn(turn)
            evening.holds_together()
        evening.any_commands(range(35))
        evening.teardown()


def with_magic(draft):
    """Sorcerers and priests with crossbows, among rabble on both sides, in plain Barbarians of Lemuria."""
    overview.change_rules(draft, preset("bol"))
    careers = (Career("Sorcerer", 5), Career("Priest", 3), Career("Physician", 1, True))
    for pc in draft.campaign.party():
        crossbow = Weapon("Crossbow", "d6", "ranged", two_hands=True, reload=1)
        roster.edit_sheet(draft, pc.id, replace(pc.sheet, vitality=60, careers=careers, weapons=(crossbow,)))
    fights.add(draft, Member(roster.create(draft, "Levy", "template", Sheet("rabble")), 8, "ally"))


def assert_most_was_played(tally):
    assert {"attack", "rest", "end_fight", "house_rules", "delete_character", "delay"} <= tally.played
    assert {"use_power", "opposed_roll", "new_counter"} <= tally.played
    assert {"effect_acts", "resistance", "turn_lost", "counter_full"} <= tally.told
    missed = set(tally.offered) - tally.played
    assert len(missed) <= 2, missed  # a few are on offer only for a moment


@pytest.mark.parametrize("game", GAMES)
def test_any_evening_holds_together_reopens_as_it_was_and_undoes_to_its_start(qapp, game, monkeypatch):
    cancel_dialogs(monkeypatch)
    take_a_tour(game, tally := Tally())
    assert_most_was_played(tally)
    run_state_machine_as_test(
        lambda: Machine(game, tally),
        settings=settings(max_examples=7, stateful_step_count=35, phases=[Phase.generate]),
    )


def test_an_evening_of_magic_holds_together(qapp, monkeypatch):
    cancel_dialogs(monkeypatch)
    evening = Evening("kosmos", tally := Tally())
    evening.begin("demo")
    desk = evening.desk
    desk.do(with_magic)
    gang, levy = (each.id for each in desk.campaign.fight.order if desk.campaign.is_horde(each.id))
    priest = desk.campaign.party()[0].id
    for seed in range(15):
        if seed < 3:
            attack = evening.window.game.idle_form(desk)
            evening.fill_in(evening.prepare(seed), attack, {"attacker": gang, "target": levy})
        blessed = {f"spell/{pc.id}/faith/{priest}": seed % 2 for pc in desk.campaign.party()}
        evening.fill_in(evening.prepare(seed), partial(magic.spell, desk), blessed)
        evening.a_turn(seed)
        if seed % 5 == 0 and (active := desk.campaign.active):
            desk.do(turns.return_action, active.id)
            desk.do(turns.delay)
        for dock in evening.docks()[:3:2]:  # the offers and the sheet
            evening.use_dock(evening.prepare(seed), dock)
        evening.holds_together()
    desk.do(fights.end)
    for pc in desk.campaign.party():  # whatever the fight did, somebody can heal and somebody needs it
        sheet = replace(pc.sheet, wounds=desk.campaign.health(pc.id)[1] - 1, stable=False)
        desk.do(roster.overrule, pc.id, sheet, "", 0)
    for seed in range(3):
        evening.fill_in(evening.prepare(seed), partial(wounds.rest, desk), {"days": "2"})
        evening.holds_together()
    evening.teardown()
    assert {"spell", "faith_given", "clash", "reloads", "delayed", "care", "power_regained"} <= tally.told
