"""Boons and flaws, the catalogues, creation, and the finer points of a Kosmos fight."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Initiative, Member
from gmscreen.dice.source import RandomDice, ScriptedDice
from gmscreen.errors import Refusal
from gmscreen.forecast import setup
from gmscreen.forecast.battle import Battle
from gmscreen.games.kosmos import combat, heroism, rolling, wounds
from gmscreen.play import fights, overview, roster, turns
from gmscreen.rules.kosmos import advancement, attack, attack_odds, catalogue, damage, order, points, vitality
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.checks import Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Career, Sheet, Trait, Weapon
from tables import table, throw

RULES = Rules()
TWELVE = ScriptedDice({"attack": (6, 6), "damage": (3,), "protection": (1,)})


def hero(*weapons, **fields):
    armed = tuple(catalogue.weapons(RULES).find(name) for name in weapons)
    return catalogue.with_traits(Sheet(**{"rank": "hero"} | fields, weapons=armed), RULES)


def fight(pc, *foes):
    """A fight in its first round, with the hero to act."""
    session, who = table("kosmos", pc, kind="pc")
    ids = [session.do(roster.create, f"Foe {n}", "npc", foe) for n, foe in enumerate(foes)]
    for foe in ids:
        session.do(fights.add, Member(foe))
    for combatant in session.campaign.fight.order:
        session.do(turns.set_initiative, combatant.id, Initiative(5 if combatant.id == who else 4))
    session.do(turns.next_turn)
    return session, who, *ids


def sheet(session, who):
    return session.campaign.characters[who].sheet


@pytest.mark.parametrize(
    ("fields", "extras"),
    [
        ({"boons": ("Arme favorite (arc)",)}, [1, 0, 0]),
        ({"boons": ("favourite weapon: dagger",)}, [0, 1, 0]),
        ({"boons": ("Arme favorite",)}, [0, 0, 0]),
        ({"boons": ("Bagarreuse",)}, [0, 0, 1]),
        ({"boons": ("Attaque féroce",), "flaws": ("Deux mains gauches",)}, [0, 1, 1]),
        ({"boons": ("Pied marin",)}, [0, 0, 0]),
    ],
)
def test_dice_go_to_the_weapon_that_they_are_for(fields, extras):
    archer = hero("arc", "dague", **fields)
    assert [attack.aim(archer, Sheet(), Attack(weapon)).extra for weapon in (0, 1, -1)] == extras


def test_a_boon_shows_in_the_odds():
    plain, gifted = hero("arc"), hero("arc", boons=("Arme favorite (arc)",))
    chances = [attack_odds.of_attack(each, Sheet(), Attack(0), RULES).hits for each in (plain, gifted)]
    assert chances == [Fraction(10, 36), Fraction(113, 216)]


def test_boons_and_flaws_that_change_a_figure():
    sturdy = hero(strength=3, boons=("Dur à cuire", "Peau dure", "Poings d’acier"), flaws=("Maudite",))
    assert (vitality.full(sturdy, RULES), points.full(sturdy, RULES)) == (15, 4)
    assert attack.resolve(sturdy, sturdy, Attack(), RULES, TWELVE).lost == 3 + 3 - 1
    archer = hero("arc", "fronde", strength=3, boons=("Tireur puissant (arc)",))
    assert [damage.strength_bonus(archer, weapon, False) for weapon in archer.weapons] == [3, 1]


def test_old_names_gain_no_effect_until_accepted_but_new_ones_do():
    old = Sheet("hero", boons=("Dur à cuire",), weapons=(Weapon("Fléau", "d6+1"),))
    edited = catalogue.with_names(old, "boons", ("dur a cuire", "vigilant"), RULES)
    assert [trait.effect for trait in edited.traits] == ["reaction"]
    assert vitality.full(edited, RULES) == 10
    accepted = catalogue.accepted(edited, RULES)
    assert vitality.full(accepted, RULES) == 12
    assert accepted.weapons == (Weapon("Fléau", "d6+1", ignores_shields=True),)
    assert catalogue.accepted(accepted, RULES) == accepted


def test_a_vitality_of_its_own_moves_with_a_boon():
    tough = catalogue.with_names(Sheet(vitality=7), "boons", ("Hard to kill",), RULES)
    assert (tough.vitality, catalogue.with_names(tough, "boons", (), RULES)) == (9, Sheet(vitality=7))


def test_the_gm_changes_hides_and_adds_entries():
    sling = catalogue.weapons(RULES).find("fronde")
    rules = Rules(
        weapons=(Weapon("lance", "d6B"),), hidden=(sling.name,), boons=(Trait("Ichor", "vitality", 5),)
    )
    weapons = catalogue.weapons(rules)
    assert (weapons.find("Lance").damage, weapons.find("sling")) == ("d6B", None)
    assert vitality.full(catalogue.with_traits(Sheet("hero", boons=("ichor",)), rules), rules) == 15


def test_a_thrown_spear_is_a_shot_and_a_flail_goes_round_shields():
    hoplite = hero("lance", "fléau", strength=3, melee=2, ranged=1)
    thrown = attack.resolve(hoplite, Sheet(), Attack(0, range=2, thrown=True), RULES, TWELVE)
    assert (thrown.roll.aim.modifier, thrown.lost) == (1 - 1, 3 + 1)
    for shield in ("small", "large"):
        assert [attack.aim(hoplite, Sheet(shield=shield), Attack(n)).modifier for n in (0, 1)] == [1, 2]


def test_a_monster_from_its_size():
    bull = catalogue.with_size(Sheet(), "huge")
    assert (bull.rank, bull.vitality, bull.strength, bull.weapons[0].damage) == ("creature", 40, 8, "d6×2")
    calf = catalogue.with_size(bull, "small")
    assert (calf.acts_as, [weapon.damage for weapon in calf.weapons]) == ("tough", ["d6M"])


def test_creation_counts_points_and_notices_what_is_out_of_bounds():
    careers = tuple(Career(name, 1) for name in "abcd")
    new = hero(strength=3, agility=2, mind=-1, melee=4, careers=careers, boons=("a", "b", "c"), flaws=("d",))
    count = advancement.creation(new, RULES)
    assert [part.is_right for part in (count.attributes, count.abilities, count.careers, count.boons)] == [
        True,
        False,
        True,
        False,
    ]
    assert advancement.creation(replace(new, points=4), RULES).boons.is_right


def test_experience_refuses_what_it_cannot_pay_for():
    with pytest.raises(Refusal, match="costs 3 XP"):
        advancement.pay(advancement.raise_score(hero(mind=1, xp=2), "mind"))
    with pytest.raises(Refusal, match="above 5"):
        advancement.raise_score(hero(mind=5, xp=99), "mind")


def test_only_toughs_and_rivals_hinder_a_reaction_and_the_alert_get_a_die():
    enemies = [Sheet("creature", initiative=4), Sheet("rabble", initiative=3), Sheet("tough", initiative=1)]
    aim = order.aim_reaction(hero(boons=("Vigilante",)), enemies, "ordinary", Effort())
    assert (aim.modifier, aim.extra) == (-1, 1)


def test_bare_hands_only_knock_out_and_a_short_rest_mends_them():
    boxer, victim = hero(strength=4), hero(wounds=7)
    felled = attack.resolve(boxer, victim, Attack(), RULES, TWELVE).defender
    assert (vitality.left(felled, RULES), vitality.left(vitality.rest(felled, 0, RULES), RULES)) == (0, 3 + 4)
    clawed = attack.resolve(Sheet("creature"), hero(wounds=9), Attack(), RULES, TWELVE).defender
    assert vitality.is_dying(clawed, RULES)


def test_a_healer_gives_back_their_rank_once_until_the_next_wound():
    session, healer, patient = table("kosmos", hero(careers=(Career("Leech", 2, True),)), hero(wounds=6))
    for _visit in range(2):
        session.do(wounds.tend, healer, [patient])
    assert sheet(session, patient).wounds == 4
    session.do(wounds.hurt, patient, 1, False)
    session.do(wounds.tend, healer, [patient])
    assert sheet(session, patient).wounds == 3


def test_the_dying_defy_death_at_any_time():
    session, who = table("kosmos", hero(wounds=13))
    session.do(heroism.defy_death, who)
    assert (session.campaign.health(who)[0], sheet(session, who).mesure_due) == (0, 1)
    with pytest.raises(Refusal):
        session.do(heroism.defy_death, who)


def test_a_legendary_success_takes_one_option_twice():
    plan = Attack(0, effort=Effort(upgrade=True), options=("devastating", "devastating"))
    assert attack.resolve(hero("épée"), Sheet(vitality=30), plan, RULES, TWELVE).lost == 15


def test_two_carnages_give_two_more_attacks_on_which_no_point_is_spent():
    session, who, foe = fight(hero("épée"), Sheet(vitality=30))
    throw(
        session,
        TWELVE,
        combat.attack,
        who,
        foe,
        Attack(0, effort=Effort(upgrade=True), options=("carnage",) * 2),
    )
    for _blow in range(2):
        with pytest.raises(Refusal, match="Carnage"):
            throw(session, TWELVE, combat.attack, who, foe, Attack(0, effort=Effort(upgrade=True)))
        throw(session, TWELVE, combat.attack, who, foe, Attack(0))
    assert not sheet(session, who).guard.attacks_due
    assert session.campaign.fight.find(who).actions_spent == 1


def test_a_critical_failure_earns_a_point_above_the_maximum():
    session, who = table("kosmos", hero())
    for faces in ((1, 2), (1, 1)):
        throw(
            session, ScriptedDice({who: faces}), rolling.roll_action, who, "mind", None, Effort(rewarded=True)
        )
    assert points.left(sheet(session, who), RULES) == 6


def test_the_log_tells_kept_dice_from_the_others():
    session, who = table("kosmos", hero())
    dice = ScriptedDice({who: (1, 2, 1), f"{who}/favour": (5, 2, 6)})
    throw(session, dice, rolling.roll_action, who, "mind", None, Effort(bonus=1, favour=True))
    told = {fact.kind: fact.details.get("dice") for fact in session.log[-1].facts}
    assert (told["action_roll"], told["set_aside"], told["rerolled"]) == ((5, 6), (2,), (1, 2, 1))


def test_a_war_cry_lasts_one_turn_and_is_free_once_a_day():
    session, who, foe = fight(hero(boons=("Cri de guerre",)), Sheet("rival"))
    (cry,) = sheet(session, who).traits

    def extra():
        return attack.aim(sheet(session, foe), sheet(session, who), Attack()).extra

    session.do(combat.call_out, who, cry)
    session.do(turns.next_turn)
    assert (extra(), sheet(session, who).points_spent) == (-1, 0)
    session.do(turns.next_turn)
    assert extra() == 0
    session.do(combat.call_out, who, cry)
    assert (extra(), sheet(session, who).points_spent) == (-1, 1)


def test_a_rival_hides_behind_the_rabble_then_gets_away():
    session, who, rival, gang = fight(hero("épée"), Sheet("rival"), Sheet("rabble", members=3))
    throw(session, TWELVE, combat.attack, who, rival, Attack(0))
    session.do(heroism.human_shield, rival, gang)
    session.do(heroism.escape, rival)
    assert (sheet(session, rival).wounds, sheet(session, rival).points_spent) == (0, 2)
    assert (sheet(session, gang).fallen, session.campaign.fight.find(rival).away) == (1, True)


def test_the_two_optional_uses_of_a_point():
    session, who, foe = fight(hero(wounds=7), hero("épée", rank="rival"))
    throw(session, TWELVE, combat.attack, foe, who, Attack(0))
    with pytest.raises(Refusal):
        session.do(heroism.rise, who)
    session.do(overview.change_rules, Rules(second_wind=True, scratch_costs_action=True))
    session.do(heroism.rise, who)
    assert session.campaign.health(who)[0] == 5
    throw(session, TWELVE, combat.attack, foe, who, Attack(0))
    session.do(turns.next_turn)
    throw(session, ScriptedDice({"scratch": (2,)}), heroism.scratch, who)
    session.do(turns.next_turn)
    assert (session.campaign.active.id, session.campaign.actions_left(who)) == (who, 0)


def test_once_the_turn_has_passed_a_dead_hero_can_defy_death_but_not_parry():
    session, who, foe = fight(hero("épée", wounds=9), hero("épée", rank="rival", strength=5))
    throw(session, TWELVE, combat.attack, foe, who, Attack(0))
    assert heroism.uses_after_loss(session.campaign.characters[who], RULES) == ["defy_death", "parry"]
    session.do(fights.end)
    assert heroism.uses_after_loss(session.campaign.characters[who], RULES) == ["defy_death"]


def test_outside_a_fight_the_next_roll_closes_the_chance_to_parry():
    session, who, foe = table("kosmos", hero("épée"), hero("épée"))
    throw(session, TWELVE, combat.attack, foe, who, Attack(0))
    assert "parry" in heroism.uses_after_loss(session.campaign.characters[who], RULES)
    throw(session, ScriptedDice({foe: (3, 3)}), rolling.roll_action, foe, "mind", None, Effort())
    assert not heroism.uses_after_loss(session.campaign.characters[who], RULES)


def test_a_forecast_counts_a_boon_only_once_it_acts():
    def victories(pc):
        session, _who, _foe = fight(pc, hero("épée", rank="rival"))
        prepared = setup.prepare(session.campaign.game.simulator, session.campaign)
        return [Battle(prepared, RandomDice(seed)).play() for seed in range(300)].count("won")

    plain = hero("épée")
    named = replace(plain, boons=("Arme favorite (épée)",))
    assert victories(named) == victories(plain) < victories(catalogue.accepted(named, RULES)) - 30
