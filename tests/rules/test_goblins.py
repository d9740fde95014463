"""What the computed cases leave out: odds against icepool, initiative, heroism, house rules."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.dice.source import ScriptedDice
from gmscreen.errors import Refusal
from gmscreen.games.goblins import combat, heroism, horror
from gmscreen.play import fights, overview, roster, turns
from gmscreen.rules.goblins import checks, experience, health, resize, rolls, sanity
from gmscreen.rules.goblins.attack import Attack, resolve
from gmscreen.rules.goblins.house import Rules, StageSize
from gmscreen.rules.goblins.rolls import PLAIN, Effort
from gmscreen.rules.goblins.sheet import Armour, Mind, Sheet, Trait, Weapon
from gmscreen.rules.goblins.tables import TABLES
from tables import table, throw

RULES = Rules()
SWORD, LEATHER, HELM = Weapon("Sword", "1D6+2"), Armour("Leather", 3, 8), Armour("Helm", 5, 10, "head")


@pytest.mark.parametrize("risk", [False, True])
def test_odds_agree_with_icepool(risk):
    for pair, modifier in product(range(2, 13), range(-6, 7, 2)):

        def outcome(a, b, pair=pair, target=pair + modifier):
            if risk and not {a, b} & {1, 6}:
                return icepool.Reroll
            if (1 in (a, b) and 6 not in (a, b)) if risk else (a == b == 1 and pair > 2):
                return "critical_success"
            if (6 in (a, b) and 1 not in (a, b)) if risk else (a == b == 6 and pair < 12):
                return "critical_failure"
            return "success" if a + b <= target else "failure"

        die = icepool.map(outcome, icepool.d6, icepool.d6)
        expected = {name: Fraction(die.quantity(name), die.denominator()) for name in checks.OUTCOMES}
        assert checks.odds(pair, pair + modifier, risk) == expected


def test_the_screen_lists_23_actions():
    assert len({action.name for action in TABLES.actions}) == 23


def test_leather_under_four_blows_of_five():
    sheet, through = Sheet(armour=(LEATHER,)), []
    for _blow in range(4):
        sheet, harm = health.take_blow(sheet, 5, "body", RULES)
        through.append(harm.lost)
    assert through == [2, 2, 3, 5]


def test_initiative_goes_by_critical_then_score_then_alertness_then_pc():
    quick, slow = Sheet(AGL=5, PER=5), Sheet(AGL=2, PER=2)
    session, fumbler, plain, alert, critical, npc = table("goblins", quick, slow, quick, slow, slow)
    session.do(fights.start)
    for who in (fumbler, plain, alert, critical, npc):
        session.do(fights.add, Member(who))

    pc = session.do(roster.create, "PC", "pc", slow)
    session.do(fights.add, Member(pc))
    faces = {fumbler: (6, 6), plain: (6, 5), alert: (5, 4), critical: (1, 1), npc: (1, 2), pc: (1, 2)}
    throw(session, ScriptedDice(faces), turns.roll_initiative)
    assert [c.id for c in session.campaign.fight.order] == [critical, alert, pc, npc, plain, fumbler]


def _exchange(plan, rules=RULES, attacker=None, defender=None, **faces):
    armed = Sheet(weapons=(SWORD,), important=True)
    faces = {key.replace("_", "/"): value for key, value in faces.items()}
    return resolve(attacker or armed, defender or armed, plan, rules, ScriptedDice(faces))


def test_the_unarmed_punch_and_their_fists_never_break():
    result = _exchange(Attack(defence="parry"), attack=(2, 3), defence=(6, 6), damage=(2,))
    assert (result.defender.wounds, result.defender_broke) == (3, None)


def test_only_a_critical_stops_a_riposte():
    plan = Attack(0, 0, defence="parry", counter="dodge")
    dice = {"attack": (2, 3), "defence": (1, 1), "damage_defender": (1,)}
    assert _exchange(plan, counter=(1, 2), **dice).attacker.wounds == 1 + 2 + 4
    assert _exchange(plan, counter=(1, 1), **dice).attacker.wounds == 0


def test_a_throw_uses_perception():
    thrower = Sheet(FOR=1, PER=6, weapons=(SWORD,))
    assert _exchange(Attack(0, thrown=True), attacker=thrower, attack=(6, 5)).attack.check.target == 9


@pytest.mark.parametrize(
    ("rules", "wounds", "cumul"),
    [
        (RULES, 3 + 2 + 9 - 3, [5, 10]),
        (Rules(capped_margin=True), 3 + 2 + 5 - 3, [5, 10]),
        (Rules(armour_wears=False), 11, [8, 10]),
        (Rules(hit_locations=False), 6, [5, 5]),
    ],
)
def test_house_rules_change_a_blow(rules, wounds, cumul):
    giant, victim = Sheet(FOR=6, AGL=6, weapons=(SWORD,)), Sheet(armour=(LEATHER, HELM))
    after = _exchange(Attack(0), rules, giant, victim, attack=(1, 2), damage=(3,)).defender
    assert (after.wounds, [piece.cumul_left for piece in after.armour]) == (wounds, cumul)


def test_the_wound_penalty_spares_mental_rolls_unless_the_gm_says_so():
    hurt = Sheet(wounds=12)
    assert rolls.aim(hurt, ("ESP", "CHA"), PLAIN, RULES).target == 6
    assert rolls.aim(hurt, ("AGL", "ESP"), PLAIN, RULES).target == 3
    assert rolls.aim(hurt, ("ESP", "CHA"), PLAIN, Rules(penalty_on_every_roll=True)).target == 3


def test_free_defence_and_initiative_each_round():
    session, a, b = table("goblins", Sheet(), Sheet())
    session.do(overview.change_rules, Rules(free_defence=True, initiative="each_round"))
    session.do(fights.add, Member(a)), session.do(fights.add, Member(b)), session.do(turns.next_turn)
    throw(
        session,
        ScriptedDice({"attack": (2, 3), "defence": (2, 3)}),
        combat.attack,
        a,
        b,
        Attack(defence="dodge"),
    )
    assert [session.campaign.actions_left(who) for who in (a, b)] == [1, 2]
    last = session.campaign.fight.order[1].id
    session.dice = ScriptedDice({a: (6, 6), b: (6, 6), last: (1, 1)})
    session.do(turns.next_turn), session.do(turns.next_turn)
    assert (session.campaign.fight.round, session.campaign.active.id) == (2, last)


def test_healing_options():
    hurt = Sheet(wounds=7)
    assert health.rest(hurt, 39, RULES).wounds == 0
    assert health.rest(hurt, 39, Rules(rest_heals_fully=False)).wounds == 1
    assert health.rest(hurt, 13, Rules(healing_days=7)).wounds == 4


def test_a_waiting_point_lifts_penalties_once_and_only_on_its_kind_of_roll():
    fear, pride = Trait("Fear", 2), Trait("Pride", 1)
    sheet = Sheet(wounds=12, waiting=("courage", "will"))
    dice = ScriptedDice({"roll": (3, 3)})
    sheet, mental = rolls.roll(
        sheet, ("ESP", "ESP"), Effort(weaknesses=(fear, pride), modifier=-1), RULES, dice, "roll"
    )
    assert (mental.aim.target, sheet.waiting) == (6 - 1, ("courage",))
    sheet, physical = rolls.roll(sheet, ("FOR", "AGL"), Effort(weaknesses=(fear,)), RULES, dice, "roll")
    assert (physical.aim.target, sheet.waiting) == (6 - 2, ())


def test_a_rerolled_risk_die_goes_through_the_risk_rule_again_and_costs_xp():
    dice = ScriptedDice({"roll": (6, 3), "roll/reroll0": (4,), "roll/reroll0/2": (1, 5)})
    sheet, roll = rolls.roll(
        Sheet(courage=1), ("FOR", "AGL"), Effort(risk=True, rerolls=("courage",)), RULES, dice, "roll"
    )
    assert (roll.check.outcome, sheet.courage, sheet.xp_debt) == ("critical_success", 0, 1)
    with pytest.raises(Refusal):
        rolls.roll(Sheet(will=1), ("FOR", "AGL"), Effort(rerolls=("will",)), RULES, dice, "roll")


@pytest.mark.parametrize(("damage", "allowed"), [(18, True), (19, False)])
def test_courage_ignores_a_loss_down_to_exactly_zero(damage, allowed):
    session, who = table("goblins", Sheet(courage=1))
    session.do(combat.hurt, who, damage)
    assert (heroism.obstacle(session.campaign.characters[who], "ignore_health", RULES) == "") is allowed


def test_will_does_not_buy_off_the_crisis_or_weakness_of_a_critical_failure():
    session, who = table("goblins", Sheet(will=1))

    def fumble(draft):
        horror.begin_crisis(draft, who, horror.face(draft, who, PLAIN), "Panic", None)

    throw(session, ScriptedDice({who: (6, 6)}), fumble)
    session.do(heroism.spend, who, "ignore_sanity")
    sheet = session.campaign.characters[who].sheet
    assert (sheet.mind.depth, len(sheet.weaknesses), len(session.campaign.effects)) == (0, 1, 1)


def test_regained_sanity_uncovers_old_scars_and_makes_no_new_one():
    sheet = sanity.regain(Sheet(mind=Mind(8, (1, 4))), 6)
    assert (sanity.left(sheet, RULES), sanity.open_scars(sheet)) == (16, (1, 4))


def test_a_debt_larger_than_the_award_waits():
    sheet = experience.award(Sheet(xp_debt=3), 2, "", 0)
    assert (experience.balance(sheet), sheet.xp_debt) == (0, 1)


sizes = st.builds(StageSize, st.integers(0, 3), st.integers(0, 5))


@given(sizes, sizes, st.integers(0, 60), st.lists(st.integers(0, 9), max_size=6))
def test_a_new_stage_size_changes_nobodys_stage_or_fate(was, now, wounds, shocks):
    old, new = Rules(health_stage=was, sanity_stage=was), Rules(health_stage=now, sanity_stage=now)
    before = Sheet(wounds=wounds)
    for shock in shocks:
        before = sanity.lose(before, shock) if shock else sanity.rest_a_week(before, old)
    after = resize.carry_over(before, old, before, new)
    for question in (health.stage, health.is_dying, sanity.stage, sanity.is_mad):
        assert question(after, new) == question(before, old)
    assert len(after.mind.scars) == len(before.mind.scars)
    assert resize.carry_over(before, old, replace(before), old) == before


@pytest.mark.parametrize(
    ("was", "lost", "now", "left"), [(3, 5, 4, 19), (3, 1, 6, 35), (4, 20, 3, 3), (3, 19, 4, -1)]
)
def test_a_new_constitution_keeps_the_points_lost_but_fells_and_raises_nobody(was, lost, now, left):
    before, rules = Sheet(CON=was, wounds=lost), Rules()
    assert health.left(resize.carry_over(before, rules, replace(before, CON=now), rules), rules) == left
