"""What the forecast simulates, played again through the table's commands with the same dice."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from gmscreen.campaign.conduct import Conduct, Tactics
from gmscreen.campaign.model import Belonging, Member
from gmscreen.dice.source import RandomDice
from gmscreen.forecast import chain, setup
from gmscreen.games import GAMES
from gmscreen.games.goblins import combat as goblin_combat
from gmscreen.games.goblins import downtime, horror
from gmscreen.games.goblins import heroism as goblin_heroism
from gmscreen.games.kosmos import combat as kosmos_combat
from gmscreen.games.kosmos import heroism as kosmos_heroism
from gmscreen.games.kosmos import magic, wounds
from gmscreen.play import belongings, due_effects, effects, fights, morale, overview, powers, roster, turns
from gmscreen.powers.model import Behaviour, Condition, Damage, Power, Resistance
from gmscreen.rules.kosmos import vitality
from gmscreen.rules.kosmos.checks import PLAIN
from gmscreen.rules.kosmos.house import preset
from gmscreen.rules.kosmos.sheet import Career, Sheet, Trait, Weapon
from tables import demo_session, throw

SEEDS = range(8)


class Tape:
    """Records the throws that the table will also make."""

    def __init__(self, seed):
        self.dice, self.throws = RandomDice(seed), []

    def throw(self, purpose, count, sides):
        faces = self.dice.throw(purpose, count, sides)
        if not purpose.startswith(("target", "balm", "crisis")):
            self.throws.append((sides, faces))
        return faces


class Playback:
    def __init__(self, tape):
        self.throws = tape.throws

    def throw(self, purpose, count, sides):
        recorded, faces = self.throws.pop(0)
        assert (recorded, len(faces)) == (sides, count), purpose
        return faces


class Sixes:
    def throw(self, purpose, count, sides):
        return (sides,) * count


class Table:
    """A method for each kind of step in a trace."""

    def __init__(self, session, tape):
        self.session, self.do, self.game = session, session.do, session.campaign.game
        self.dice = session.dice = Playback(tape)
        self.is_goblins = self.game.key == "goblins"
        self.seen, self.bled_to_death = Counter(), []

    @property
    def campaign(self):
        return self.session.campaign

    def replay(self, battle, trace, encounter=None):
        self.battle, self.encounter = battle, encounter
        while trace:
            kind, *step = trace.pop(0)
            if kind in ("turn", "attack", "effect", "balm", "won"):
                assert morale.breaking(self.campaign) is None, "the table would have asked before this"
            getattr(self, kind)(*step)
            self.seen[kind] += 1
        assert self.dice.throws == []
        if self.campaign.fight:
            self.won()
            for fighter in [] if self.is_goblins else battle.order:  # a forecast stops at a defeat
                fighter.sheet = vitality.wake(fighter.sheet, battle.rules)
        elif self.is_goblins:
            for who in self.campaign.listing("pc", "npc"):
                self.do(self.game.begin_turn, who)  # whoever is left dying dies
        for fighter in battle.fighters:
            if not fighter.entrant.is_copy:
                character = self.campaign.characters[fighter.id]
                assert character.sheet == battle.simulator.after_fight(fighter.sheet, battle.rules)
                if fighter.remedies is not None:
                    assert character.belongings == (Belonging("balms", fighter.remedies),)

    def id_of(self, who):
        name = next(fighter.entrant.name for fighter in self.battle.fighters if fighter.id == who)
        return next(c.id for c in self.campaign.of_kind("pc", "npc", "extra") if c.name == name)

    def start(self):
        self.do(fights.start, self.encounter.id)

    def turn(self, who, round_):
        self.do(turns.next_turn)
        assert (self.campaign.active.id, self.campaign.fight.round) == (self.id_of(who), round_)
        while self.bled_to_death:
            self.do(kosmos_heroism.defy_death, self.bled_to_death.pop())

    def attack(self, who, target, plan):
        who, target = self.id_of(who), self.id_of(target)
        assert due_effects.due(self.campaign) == []
        swaying = self.campaign.modifiers(who, "attack")
        assert set(swaying) == set(plan.effort.effects if self.is_goblins else plan.effort.circumstances)
        self.do((goblin_combat if self.is_goblins else kosmos_combat).attack, who, target, plan)

    def power(self, who, power, targets):
        def use(draft):
            bodies = {each: self.game.body(draft, each) for each in map(self.id_of, targets)}
            powers.use(draft, self.id_of(who), power, bodies)

        assert powers.is_ready(self.campaign, self.id_of(who), power)
        self.do(use)

    def effect(self, who, name):
        (due,) = (effect for effect in due_effects.due(self.campaign) if effect.name == name)
        assert due.bearer == self.id_of(who)
        self.do(lambda draft: due_effects.act(draft, due.id, self.game.body(draft, due.bearer)))

    def rout(self):
        self.do(morale.rout)

    def won(self):
        for fighter in self.battle.order:
            if fighter.entrant.is_copy:
                assert self.campaign.characters[self.id_of(fighter.id)].sheet == fighter.sheet
            assert self.campaign.fight.find(self.id_of(fighter.id)).away == fighter.away
        self.do(fights.end)
        for effect in self.campaign.effects.values():
            self.do(effects.end, effect.id)

    def next(self, rests):
        if rests:
            party = [pc.id for pc in self.campaign.party()]
            self.do(downtime.rest, party, 1) if self.is_goblins else self.do(wounds.rest, party, 0)

    def heroism(self, who, use):
        self.do(goblin_heroism.spend, self.id_of(who), use)

    def balm(self, healer, patient, points):
        self.do(goblin_combat.heal, self.id_of(patient), points, self.id_of(healer))

    def composure(self, who, effort, name):
        self.do(horror.face, who, effort, name)

    def clash(self, who, target, plan):
        self.do(kosmos_combat.clash_with, self.id_of(who), self.id_of(target), plan)

    def reload(self, who):
        self.do(kosmos_combat.reload, self.id_of(who))

    def spell(self, who, target, spell):
        self.do(magic.cast, self.id_of(who), [self.id_of(target)], spell)

    def faith(self, who):
        self.do(magic.spend_faith, self.id_of(who), self.id_of(who))

    def parry(self, who, item):
        self.do(kosmos_heroism.parry, self.id_of(who), item)

    def scratch(self, who):
        self.do(kosmos_heroism.scratch, self.id_of(who))

    def defy_death(self, who, at_once):
        if at_once:
            self.do(kosmos_heroism.defy_death, who)
        else:
            self.bled_to_death.append(who)

    def call(self, who, boon):
        self.do(kosmos_combat.call_out, who, boon)

    def first_aid(self, healer, patient, career, effort):
        self.do(wounds.stabilise, healer, patient, career, effort)

    def saved(self, who):
        throw(self.session, Sixes(), wounds.stabilise, self.battle.party[0].id, who, None, PLAIN)

    def tend(self, healer, patients):
        self.do(wounds.tend, healer, patients)


def named(session, name):
    return next(each for each in session.campaign.characters.values() if each.name == name)


def change(session, name, **fields):
    character = named(session, name)
    session.do(roster.edit_sheet, character.id, replace(character.sheet, **fields))


def add_the_rarer_rules(session, seed):
    """A sorcerer, a priest with a crossbow and, in some evenings, allied rabble or plain Barbarians of Lemuria."""
    change(session, "Melas", careers=(*named(session, "Melas").sheet.careers, Career("Sorcerer", 2)))
    crossbow = Weapon("Crossbow", "d6", "ranged", two_hands=True, reload=1 + seed % 2)
    change(session, "Ianthe", careers=(Career("Priest", 2),), weapons=(crossbow,), shield="small")
    if seed % 4 == 2:
        levy = Member(session.do(roster.create, "Levy", "template", Sheet("rabble")), 8, "ally")
        for each in list(session.campaign.encounters.values()):
            session.do(roster.save_encounter, replace(each, members=(*each.members, levy)))
    if seed % 4 == 3:
        session.do(overview.change_rules, preset("bol"))


def an_evening(game, seed):
    """The demo, with powers of every kind, and its three encounters fought in various ways."""
    session = demo_session(game)
    session.do(fights.end)
    for effect in session.campaign.effects.values():
        session.do(effects.end, effect.id)
    resistance = Resistance(("CON", "CON") if game == "goblins" else ("strength",))
    poison = Condition("Poisoned", 3, -1, Behaviour(ends_on=resistance, damage=Damage("1d3", False)))
    stun = Power(
        "Stun",
        resistance=resistance,
        condition=Condition("Stunned", 1, 0, Behaviour(costs_turn=True)),
        uses=2,
    )
    fury = Power("Fury", reach="self", condition=Condition("Furious", 2, 1), uses=1)
    regrowth = Power("Regrowth", condition=Condition("Regrowth", 0, 0, Behaviour(healing="1d2")), innate=True)
    if game == "goblins":
        change(session, "Captain Vorn", powers=(Power("Venom", weapon="Sword", condition=poison), regrowth))
        change(session, "Thing in the Stacks", powers=(Power("Dread", composure=-1), stun))
        change(
            session, "Grizzk", powers=(fury, Power("Bomb", reach="several", damage=Damage("2d6"), recharge=2))
        )
        session.do(belongings.change, named(session, "Fouinard").id, (Belonging("balms", 2),))
        session.do(overview.change_rules, replace(session.campaign.rules, free_defence=seed % 3 == 0))
    else:
        change(session, "Kreon One-Eye", powers=(Power("Venom", weapon="Kopis", condition=poison), regrowth))
        change(session, "Harpy", powers=(stun,))
        change(session, "Doros", powers=(fury,), traits=(Trait("War cry", "war_cry"),), points_spent=5)
        add_the_rarer_rules(session, seed)
    conduct = Conduct(
        Tactics("leader" if seed % 4 else "random"),
        Tactics("weakest" if seed % 2 else "random"),
        led=True,
        losses=50,
    )
    for n, encounter in enumerate(list(session.campaign.encounters.values())):
        first, *rest = encounter.members
        members = (replace(first, arrives=2 * (n == 0 and seed % 4 == 1)), *rest)
        surprised = (None, "foe", "party")[(seed + n) % 3]
        session.do(
            roster.save_encounter, replace(encounter, members=members, conduct=conduct, surprised=surprised)
        )
    return session, list(session.campaign.encounters.values())


@cache
def replay_an_evening(game, seed):
    session, encounters = an_evening(game, seed)
    challenges = [setup.Challenge(each, (-2,) if n == 2 else ()) for n, each in enumerate(encounters)]
    question = setup.prepare_chain(GAMES[game].simulator, session.campaign, challenges, rests=seed % 2 == 0)
    tape, trace = Tape(seed), []
    table = Table(session, tape)
    for (battle, verdict), encounter in zip(chain.play(question, tape, trace), encounters, strict=False):
        assert verdict != "undecided"
        table.replay(battle, trace, encounter)
    told = {fact.kind for entry in session.log for fact in entry.facts}
    assert told.isdisjoint({"no_action_left", "power_not_ready"})
    return table.seen


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_simulated_chain_replayed_at_the_table_ends_the_same(game, seed):
    assert replay_an_evening(game, seed)["attack"]


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("goblins", {"heroism", "balm", "composure"}),
        ("kosmos", {"parry", "scratch", "call", "first_aid", "tend", "spell", "faith", "clash", "reload"}),
    ],
)
def test_those_chains_hold_every_kind_of_step(game, own):
    evenings = [replay_an_evening(game, seed) for seed in SEEDS]
    assert any(seen["rout"] and seen["power"] and seen["next"] == 2 for seen in evenings)
    assert own | {"effect"} <= set().union(*evenings)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_fight_in_progress_replayed_at_the_table_ends_the_same(game, seed):
    session = demo_session(game)
    tactics = Tactics(
        "weakest" if seed % 2 else "random", keeps_guard=seed != 1, heroic=seed > 1, tends=seed > 2
    )
    session.do(morale.set_conduct, None, Conduct(tactics, tactics, led=seed > 0, losses=25 * seed))
    tape, trace = Tape(seed), []
    question = chain.Chain((setup.prepare(GAMES[game].simulator, session.campaign),))
    ((battle, _verdict),) = chain.play(question, tape, trace)
    if ("turn", session.campaign.active.id, 2) in trace:
        trace.remove(("turn", session.campaign.active.id, 2))  # it has already begun
    Table(session, tape).replay(battle, trace)
