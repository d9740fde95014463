"""The demos played on to the end of their evenings, with a little of everything that a recap tells."""

from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

import frozen
from gm import LoadedDice
from gmscreen.campaign import evenings
from gmscreen.campaign.model import Member, Rounds
from gmscreen.dice.source import RandomDice
from gmscreen.games.goblins import combat as goblins
from gmscreen.games.goblins import downtime, horror
from gmscreen.games.goblins import heroism as goblin_points
from gmscreen.games.kosmos import combat as kosmos
from gmscreen.games.kosmos import heroism as kosmos_points
from gmscreen.games.kosmos import wounds
from gmscreen.i18n import shown
from gmscreen.play import belongings, contests, fights, handouts, morale, scenes, turns
from gmscreen.rules.goblins.attack import Attack as GoblinAttack
from gmscreen.rules.goblins.rolls import Effort
from gmscreen.rules.kosmos.attack import Attack as KosmosAttack
from gmscreen.values import Bilingual
from tables import table, throw

SATURDAY = datetime(2026, 3, 7, 20, 30, tzinfo=UTC)


def wait(session, **pause):
    later = session.now() + timedelta(**pause)
    session.now = lambda: later


def demo_on_saturday(game, seed=1):
    (session,) = table(game)
    session.now, session.dice = lambda: SATURDAY, RandomDice(seed)
    frozen.fill(session)
    return session


def strike(draft, who, target):
    if draft.game.key == "goblins":
        goblins.attack(draft, who, target, GoblinAttack(defence=goblins.likely_defence(draft, target)))
    else:
        kosmos.attack(draft, who, target, KosmosAttack())


def play_turns(session, most):
    """Each in turn attacks the first opponent, until one side is down. The hidden only watch."""
    for _turn in range(most):
        campaign = session.campaign
        active = campaign.fight.find(campaign.fight.active)
        if active and not active.hidden:
            if (target := turns.likely_target(campaign, active.id)) is None:
                return
            session.do(strike, active.id, target)
        session.do(turns.next_turn)


def end_scenario(draft, name, awards):
    downtime.end_scenario(draft)
    downtime.award(draft, name, awards)


def end_adventure(draft, awards):
    kosmos_points.end_adventure(draft)
    kosmos_points.award(draft, awards)


def finish_the_evening(session):
    party = [pc.id for pc in session.campaign.party()]
    if session.campaign.game.key == "goblins":
        session.do(goblin_points.spend, party[0], "right_place")
    else:
        session.do(kosmos_points.stroke_of_luck, party[0], "A rope hangs from the bridge")
    play_turns(session, 80)
    session.do(fights.end)
    session.do(scenes.go_on, session.campaign.overview.scene)
    session.do(evenings.remark, "They swear to come back before dawn.")
    session.do(evenings.remark, "The guide is a spy.", secret=True)
    for handout in handouts.in_order(session.campaign):
        session.do(handouts.show, handout.id)
    session.do(handouts.withdraw)
    session.do(lambda draft: _loot(draft, party[1]))
    awards = dict.fromkeys(party, 3) | {party[0]: 4}
    if session.campaign.game.key == "goblins":
        session.do(end_scenario, "The mill", awards)
    else:
        session.do(end_adventure, awards)
    return session


def _loot(draft, who):
    coins = belongings.read("12 coins")
    draft.put(replace(draft.campaign.overview, spoils=coins))
    belongings.give(draft, belongings.SPOILS, who, coins)


def either(english, french):
    return shown(Bilingual(english, french))


def named(session, english, french=""):
    name = either(english, french or english)
    return next(each.id for each in session.campaign.characters.values() if each.name == name)


def find(draft, who, text):
    belongings.add_to_spoils(draft, belongings.read(text))
    belongings.give(draft, belongings.SPOILS, who, belongings.read(text))


def give(draft, giver, who, text):
    belongings.change(draft, giver, belongings.read(text))
    belongings.give(draft, giver, who, belongings.read(text))


def panic(session, who, crisis, dice=(5, 4)):
    def command(draft):
        horror.begin_crisis(draft, who, horror.shake(draft, who, 1, force_crisis=True), crisis, Rounds(2))

    def fumble(draft):
        shock = horror.face(draft, who, Effort(), "", either("Rustling paper", "Papier froissé"))
        horror.begin_crisis(draft, who, shock, crisis, Rounds(2))

    throw(session, LoadedDice(*dice, 1), fumble if dice == (6, 6) else command)


def with_a_point(session, point):
    return next(pc.id for pc in session.campaign.party() if pc.sheet.score(point))


def fight_it_out(session):
    for _turn in range(80):
        if morale.breaking(session.campaign):
            session.do(morale.rout)
        logged = len(session.log)
        play_turns(session, 1)
        if len(session.log) == logged:
            break
    session.do(fights.end)
    for pc in session.campaign.party():  # whatever the dice did, the evening can go on
        if session.campaign.is_out(pc.id):
            session.do(fights.bring_back, pc.id)


def next_scene(session):
    session.do(scenes.go_on, session.campaign.overview.scene)


def goblin_evening(seed=4):
    session = demo_on_saturday("goblins", seed)
    grizzk, morve, fouinard = (named(session, each) for each in ("Grizzk", "Morve", "Fouinard"))
    archivist = named(session, "Archivist Drearleaf", "Archiviste Mornefeuille")
    fight_it_out(session)
    session.do(find, grizzk, either("12 coins, a ring of keys", "12 écus, un trousseau de clés"))
    session.do(find, fouinard, either("30 coins", "30 écus"))
    next_scene(session)
    passage = either(
        "The shelves lean in overhead. Somewhere a page turns, though there is no wind. A label in "
        "Drearleaf’s hand hangs from the last ladder, which goes up much further than the ceiling allows.",
        "Les rayonnages se penchent sur vous. Quelque part une page tourne, sans un souffle d’air. Une "
        "étiquette de Mornefeuille pend à la dernière échelle, qui monte bien plus haut que le plafond.",
    )
    session.do(handouts.show_text, passage)
    panic(session, with_a_point(session, "will"), either("Frozen", "Tétanie"))
    session.do(goblin_points.spend, with_a_point(session, "will"), "ignore_sanity")
    panic(session, fouinard, "", (6, 6))
    session.do(fights.add, Member(named(session, "Binding rat", "Rat des reliures"), 3))
    session.do(fights.add, Member(named(session, "Mastiff", "Molosse")))
    session.do(turns.next_turn)
    fight_it_out(session)
    next_scene(session)
    session.do(contests.settle, (morve, (0, 2)), (archivist, (0, 1)))
    session.do(give, archivist, morve, either("a sealed letter", "une lettre cachetée"))
    for handout in handouts.in_order(session.campaign):
        session.do(handouts.show, handout.id)
    session.do(evenings.remark, either("They swear to be back by dawn.", "Ils jurent de revenir à l’aube."))
    session.do(evenings.remark, either("The letter is forged.", "La lettre est un faux."), secret=True)
    session.do(end_scenario, "Archives", {grizzk: 3, morve: 3, fouinard: 4})
    return session


def kosmos_evening(seed=1):
    session = demo_on_saturday("kosmos", seed)
    doros, ianthe, melas = (named(session, each) for each in ("Doros", "Ianthe", "Melas"))
    erinna = named(session, "Erinna the Veiled", "Erinna la Voilée")
    session.do(
        kosmos_points.stroke_of_luck, ianthe, either("A rope hangs from the bridge", "Une corde pend du pont")
    )
    fight_it_out(session)
    session.do(find, melas, either("40 drachmas, a bronze mirror", "40 drachmes, un miroir de bronze"))
    session.do(wounds.rest, [doros, ianthe, melas], 2)
    next_scene(session)
    passage = either("Bones litter the ledge. Wings beat.", "Des os jonchent la corniche. Des ailes battent.")
    session.do(handouts.show_text, passage)
    session.do(fights.add, Member(named(session, "Harpy", "Harpie"), 3))
    session.do(turns.next_turn)
    fight_it_out(session)
    session.do(wounds.hurt, doros, 30, False)
    session.do(kosmos_points.defy_death, doros)
    next_scene(session)
    session.do(contests.settle, (erinna, (0, 2)), (ianthe, (0, 1)))
    for handout in handouts.in_order(session.campaign):
        session.do(handouts.show, handout.id)
    session.do(evenings.remark, either("They pay for a prophecy.", "Ils paient pour une prophétie."))
    session.do(evenings.remark, either("She has their seal.", "Elle a gardé leur sceau."), secret=True)
    session.do(end_adventure, {doros: 2, ianthe: 2, melas: 2})
    return session
