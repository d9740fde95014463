from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import icepool
import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.errors import Refusal
from gmscreen.forecast import pool, setup
from gmscreen.forecast.tally import Tally, count_for, play_batch
from gmscreen.games import GAMES, game_of
from gmscreen.play import fights, morale, roster, turns
from gmscreen.rules import goblins, kosmos
from gmscreen.rules.goblins import attack_odds as goblin_prospects
from gmscreen.rules.kosmos import attack_odds as kosmos_prospects
from tables import TO_THE_DEATH, demo_session, table

D6 = range(1, 7)
PAIRS = list(product(D6, D6))


def prepared(session, encounter=None):
    return setup.prepare(game_of(session.campaign).simulator, session.campaign, encounter)


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_one_answer_whatever_the_number_of_workers(game):
    session = demo_session(game)
    challenges = [setup.Challenge(each, (-1,)) for each in session.campaign.encounters.values()]
    question = setup.prepare_chain(GAMES[game].simulator, session.campaign, challenges, rests=True)
    alone = pool.forecast(question, 170, 7, workers=1)
    assert alone.fights == 170
    assert pool.forecast(question, 170, 7, workers=3) == alone != pool.forecast(question, 170, 8, workers=1)


def duel(game, hero, foe):
    """In round 1, with the hero to act."""
    session, pc = table(game, hero, kind="pc")
    npc = session.do(roster.create, "Foe", "npc", foe)
    session.do(fights.add, Member(npc))
    session.do(morale.set_conduct, None, TO_THE_DEATH)
    session.do(turns.move, pc, 0)
    session.do(turns.next_turn)
    return session


def first_striker_wins(blows, lives):
    """A Markov chain. `blows[side]` maps (harm to the other, harm to oneself) to its chance, given one's life."""

    @cache
    def wins(life):
        def after(side, other_goes):
            total = stays = 0
            for (dealt, taken), chance in blows[side](life[side]).items():
                left = (life[0] - taken, life[1] - dealt) if side == 0 else (life[0] - dealt, life[1] - taken)
                if left == life:
                    stays += chance
                else:
                    total += chance * (0 if left[0] <= 0 else 1 if left[1] <= 0 else wins(left)[other_goes])
            return total, stays

        (mine, i_miss), (theirs, they_miss) = after(0, 1), after(1, 0)
        on_my_turn = (mine + i_miss * theirs) / (1 - i_miss * they_miss)
        return on_my_turn, theirs + they_miss * on_my_turn

    return wins(lives)[0]


def chances(outcomes):
    return {outcome: outcomes.count(outcome) / len(outcomes) for outcome in set(outcomes)}


def assert_agrees(session, exact):
    tally = pool.forecast(prepared(session), 6000, 1, workers=1)
    assert 0.15 < exact < 0.85
    assert tally.party_wins == pytest.approx(exact, abs=3.5 * (exact * (1 - exact) / tally.fights) ** 0.5)


def test_a_goblin_duel_agrees_with_a_markov_chain():
    def blows(skill, size):
        def given(life):
            target = skill + (0, 0, 0, -2, -3, -4)[(6 * size - life) // size]
            return chances(
                [
                    (2 * (die + max(0, target - 2)), 0) if a + b == 2 else (0, die) if a + b == 12
                    else (die + target - a - b, 0) if a + b <= target else (0, 0)
                    for (a, b), die in product(PAIRS, D6)
                ]
            )  # fmt: skip

        return cache(given)

    dagger = (goblins.sheet.Weapon("Dagger", "1D6"),)
    hero, foe = (
        goblins.sheet.Sheet(FOR=f, AGL=2, CON=c, weapons=dagger, important=True) for f, c in ((5, 2), (4, 3))
    )
    assert_agrees(duel("goblins", hero, foe), first_striker_wins((blows(7, 2), blows(6, 3)), (12, 18)))


def test_a_kosmos_duel_agrees_with_a_markov_chain():
    def blows(bonus, strength):
        table = chances(
            [
                (max(0, die + strength + 6 * (a + b == 12) - max(0, armour - 3)), 0)
                if a + b == 12 or (a + b > 2 and a + b + bonus >= 9) else (0, 0)
                for (a, b), die, armour in product(PAIRS, D6, D6)
            ]
        )  # fmt: skip
        return lambda _life: table

    gear = {"weapons": (kosmos.sheet.Weapon("Sword", "d6"),), "armour": kosmos.tables.TABLES.armour[0]}
    session = duel(
        "kosmos",
        kosmos.sheet.Sheet("hero", melee=3, **gear),
        kosmos.sheet.Sheet("rival", strength=2, melee=1, defence=1, **gear),
    )
    assert_agrees(session, first_striker_wins((blows(2, 0), blows(1, 2)), (10, 12)))


def test_a_fight_that_cannot_end_is_undecided():
    wall = kosmos.sheet.Sheet("hero", armour=kosmos.sheet.Armour("Wall", "99", 99))
    tally = pool.forecast(prepared(duel("kosmos", wall, wall)), 20, 1)
    assert (tally.verdicts, tally.rounds_at(0.5)) == ({"undecided": 20}, None)


def test_reinforcements_count_and_an_empty_side_is_refused():
    session = demo_session("goblins")
    ambush = session.campaign.encounters[session.campaign.fight.encounter]
    guards = ambush.members[0]
    early, late = (
        replace(
            ambush,
            conduct=TO_THE_DEATH,
            members=(replace(guards, count=2), replace(guards, count=2, arrives=n)),
        )
        for n in (0, 6)
    )
    at_once, in_waves = (pool.forecast(prepared(session, each), 400, 1) for each in (early, late))
    assert in_waves.party_wins > at_once.party_wins
    assert in_waves.rounds_at(0.5) > 6
    with pytest.raises(Refusal, match="each side"):
        prepared(session, replace(ambush, members=()))


def test_the_count_for_a_chance_is_not_thrown_by_noise():
    def curve(*wins):
        return {count + 1: Tally(100, Counter(won=won), deadly=100 - won) for count, won in enumerate(wins)}

    assert count_for(curve(99, 89, 95, 94, 70), 0.9) == 4
    assert count_for(curve(99, 80, 91, 60), 0.9, "no_death") == 1
    assert count_for(curve(60, 50), 0.9) is None


def test_a_larger_horde_never_makes_the_fight_easier():
    campaign = demo_session("kosmos").campaign
    encounter = campaign.encounters[campaign.fight.encounter]
    chances = []
    for count in (4, 10, 11, 18):
        question = setup.prepare(game_of(campaign).simulator, campaign, setup.with_count(encounter, 0, count))
        chances.append(play_batch(question, 1, 0, 600).party_wins)
    assert all(larger < smaller + 0.04 for smaller, larger in pairwise(chances)), chances


def test_wilsons_interval():
    tally = Tally(100)
    tally.verdicts["won"] = 50
    assert tally.interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Tally(1200, Counter(won=1200)).interval[1] == 1


def _summary(die):
    """From icepool's distribution of (hit, felled, damage)."""
    return tuple(
        Fraction(sum(outcome[i] * count for outcome, count in die.items()), die.denominator())
        for i in range(3)
    )


def test_the_exact_odds_of_a_goblin_attack_agree_with_icepool():
    sheets = goblins.sheet
    striker = sheets.Sheet(FOR=4, AGL=4, weapons=(sheets.Weapon("Sword", "1D6+2"),))
    victim = sheets.Sheet(wounds=8, armour=(sheets.Armour("Leather", 3, 8, wear=6),))

    def outcome(attack, defence, die):
        if attack > 8 or defence == 2 or (attack > 2 and defence <= 6):
            return 0, 0, 0
        lost = 10 if attack == 2 else die + 2 + 8 - attack - 2
        return 1, int(lost >= 10), lost

    found = goblin_prospects.of_attack(
        striker, victim, goblins.attack.Attack(0, defence="parry"), goblins.house.Rules()
    )
    assert (found.hits, found.fells, found.damage) == _summary(
        icepool.map(outcome, 2 @ icepool.d6, 2 @ icepool.d6, icepool.d6)
    )


def test_an_improvised_weapon_has_the_odds_of_a_weapon_with_its_damage():
    sheets, plan, rules = goblins.sheet, goblins.attack.Attack, goblins.house.Rules()
    striker, victim = sheets.Sheet(weapons=(sheets.Weapon("Bench", "2D6"),)), sheets.Sheet()
    improvised = goblin_prospects.of_attack(striker, victim, plan(improvised="2D6"), rules)
    assert improvised == goblin_prospects.of_attack(striker, victim, plan(0), rules)


def test_the_exact_odds_of_a_kosmos_attack_agree_with_icepool():
    sheets = kosmos.sheet
    striker = sheets.Sheet("hero", strength=2, melee=2, weapons=(sheets.Weapon("Club", "d6B"),))
    victim = sheets.Sheet("tough", armour=kosmos.tables.TABLES.armour[1], helmet=True)

    def outcome(attack, die, armour):
        lost = max(0, die + 2 + 6 * (attack == 12) - max(0, armour - 2 + 1))
        return (1, int(lost >= 6), lost) if attack >= 7 else (0, 0, 0)

    plan = kosmos.attack.Attack(0, effort=kosmos.checks.Effort(bonus=1))
    found = kosmos_prospects.of_attack(striker, victim, plan, kosmos.house.Rules())
    d6 = icepool.d6
    assert (found.hits, found.fells, found.damage) == _summary(
        icepool.map(outcome, d6.highest(3, 2), d6.highest(2), d6)
    )


@pytest.mark.parametrize(("dice", "average"), [("2d6", 7), ("1d3+1", 3), ("2/PC", 8), ("1+1/PC", 5)])
def test_a_count_in_dice_is_taken_at_its_average_until_another_is_tried(dice, average):
    session = demo_session("goblins")
    ambush = session.campaign.encounters[session.campaign.fight.encounter]
    guards = replace(ambush, members=(replace(ambush.members[0], dice=dice),))

    def foes(encounter):
        return sum(each.is_foe for each in prepared(session, encounter).entrants)

    assert [foes(guards), foes(setup.with_count(guards, 0, 2))] == [average, 2]
