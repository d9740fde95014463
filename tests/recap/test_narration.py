"""What the players' screen says of one action."""

import pytest

from gm import LoadedDice
from gmscreen import i18n
from gmscreen.campaign.model import Counter
from gmscreen.dice.source import ScriptedDice
from gmscreen.games.goblins import combat, horror
from gmscreen.games.goblins import combat as goblins
from gmscreen.games.goblins.body import CharacterBody
from gmscreen.games.kosmos import combat as kosmos
from gmscreen.games.kosmos import rolling
from gmscreen.language import plurals
from gmscreen.play import counters, fights, powers, showcase
from gmscreen.powers.model import Damage, Power, Resistance
from gmscreen.rules.goblins.attack import Attack as GoblinAttack
from gmscreen.rules.goblins.rolls import PLAIN
from gmscreen.rules.kosmos.attack import Attack as KosmosAttack
from gmscreen.rules.kosmos.checks import Effort as KosmosEffort
from gmscreen.values import Term
from gmscreen_ui.games import ui_of
from gmscreen_ui.players import public
from tables import demo_session, throw


def named(session, name):
    return next(each.id for each in session.campaign.characters.values() if each.name == name)


def screen(session):
    view = public.build(session, ui_of(session.campaign.game.key))
    told = view.narration
    throws = [
        " ".join(filter(None, (t.name, "·".join(map(str, t.faces)), t.verdict, t.outcome_text)))
        for t in told.throws
    ]
    return [*filter(None, [told.title]), *throws, *told.asides, *told.results, *view.wounds]


def grizzk_attacks_vorn(session, attack, defence):
    dice = ScriptedDice({"attack": attack, "defence": defence, "damage": (1,)})
    ids = named(session, "Grizzk"), named(session, "Captain Vorn")
    throw(session, dice, goblins.attack, *ids, GoblinAttack(defence="parry"))


def test_a_critical_through_a_parry_shows_the_critical():
    session = demo_session("goblins")
    session.do(fights.set_alias, named(session, "Captain Vorn"), "La femme en gris")
    grizzk_attacks_vorn(session, (1, 1), (1, 2))
    i18n.set_language("fr")
    assert screen(session) == [
        "Grizzk touche la femme en gris",
        "1·1 Réussite critique",
        "La femme en gris pare en vain.",
        "La femme en gris subit 14 de dégâts, avant armure.",
        "La femme en gris est légèrement blessée.",
    ]


@pytest.mark.parametrize(
    ("attack", "told"),
    [
        ((1, 2), ["1·2 Success", "Parry 1·2 Success", "Captain Vorn parries the blow."]),
        ((6, 5), ["6·5 Failure"]),
    ],
)
def test_a_blow_that_does_not_land_shows_the_dice_that_stopped_it(attack, told):
    session = demo_session("goblins")
    grizzk_attacks_vorn(session, attack, (1, 2))
    assert screen(session) == ["Grizzk attacks Captain Vorn", *told]


def test_armour_is_not_spoken_of_where_the_players_know_that_none_helped():
    session = demo_session("goblins")
    session.do(combat.hurt, named(session, "Grizzk"), 2, None)
    assert screen(session)[0] == "Grizzk takes 2 damage."
    session.do(combat.hurt, named(session, "Captain Vorn"), 2, None)
    assert screen(session)[0] == "Captain Vorn takes 2 damage, before armour."


def test_under_secret_rolls_only_what_came_of_it_is_told():
    session = demo_session("goblins")
    session.do(showcase.keep_rolls_secret, True)
    grizzk_attacks_vorn(session, (1, 1), (1, 2))
    assert screen(session) == [
        "Captain Vorn takes 14 damage, before armour.",
        "Captain Vorn is lightly wounded.",
    ]


@pytest.mark.parametrize(
    ("modifier", "verdict"), [(-9, ["Failure", "Modifiers count too, and are not shown."]), (3, ["Success"])]
)
def test_dice_that_seem_to_contradict_their_verdict_are_explained(modifier, verdict):
    session = demo_session("kosmos")
    who, effort = named(session, "Doros"), KosmosEffort(circumstances=(Term("Storm", modifier),))
    throw(session, ScriptedDice({who: (4, 5)}), rolling.roll_action, who, "mind", None, effort)
    assert screen(session)[1:] == [f"4·5 {verdict[0]}", *verdict[1:]]


def test_a_group_roll_shows_every_result():
    session = demo_session("goblins")
    party = [pc.id for pc in session.campaign.party()]
    dice = ScriptedDice(dict(zip(party, [(1, 2), (1, 2), (5, 4), (1, 2)], strict=True)))
    throw(session, dice, lambda draft: [horror.face(draft, who, PLAIN) for who in party])
    assert screen(session) == [
        "Composure",
        "Fouinard 1·2 Success",
        "Grizzk 1·2 Success",
        "Morve 5·4 Failure Morve loses 5 sanity.",
        "Pustule 1·2 Success",
    ]


def test_a_list_of_rolls_that_its_dice_would_contradict_gives_the_verdicts_alone():
    session = demo_session("kosmos")
    heroes = {named(session, name): modifier for name, modifier in (("Doros", -9), ("Melas", 3))}

    def roll(draft):
        for who, modifier in heroes.items():
            rolling.roll_action(
                draft, who, "mind", None, KosmosEffort(circumstances=(Term("Mod.", modifier),))
            )

    throw(session, ScriptedDice(dict.fromkeys(heroes, (4, 5))), roll)
    assert screen(session)[1:] == ["Doros Failure", "Melas Success"]


def test_in_kosmos_a_heros_loss_has_a_figure_and_a_foes_has_none():
    session = demo_session("kosmos")
    doros, kreon = named(session, "Doros"), named(session, "Kreon One-Eye")
    dice = {"attack": (6, 5), "damage": (3,), "protection": (1,)}
    throw(session, ScriptedDice(dice), kosmos.attack, doros, kreon, KosmosAttack())
    assert screen(session) == ["Doros hits Kreon One-Eye", "6·5 Success", "Kreon One-Eye is hurt."]
    before = session.campaign.health(doros)[0]
    throw(session, ScriptedDice(dice), kosmos.attack, kreon, doros, KosmosAttack())
    assert screen(session)[2] == f"Doros loses {before - session.campaign.health(doros)[0]} vitality."


def test_a_power_is_told_with_each_roll_to_resist_it():
    session = demo_session("goblins")
    breath = Power("Breath", resistance=Resistance(("AGL", "PER")), damage=Damage("3", False))
    dice = LoadedDice(1, 2, 6, 5)

    def breathe(draft):
        bodies = {
            who: CharacterBody(draft, who) for who in (named(session, "Fouinard"), named(session, "Grizzk"))
        }
        powers.use(draft, named(session, "Captain Vorn"), breath, bodies)

    throw(session, dice, breathe)
    assert screen(session)[:3] == [
        "Captain Vorn uses “Breath”.",
        "Fouinard 1·2 Success",
        "Grizzk 6·5 Failure Grizzk takes 3 damage.",
    ]


def test_only_public_counters_are_shown():
    session = demo_session("kosmos")
    for counter in counters.listed(session.campaign):
        session.do(counters.delete, counter.id)
    session.do(counters.save, Counter("", "Alarm", None, 4, 6, secret=False))
    session.do(counters.save, Counter("", "Doom", None, 1))
    dials = public.build(session, ui_of("kosmos")).dials
    assert [(dial.name, dial.figures) for dial in dials] == [("Alarm", "4/6")]


@pytest.mark.parametrize(
    ("language", "name", "three"),
    [
        ("fr", "Garde", "trois gardes"),
        ("fr", "Homme de main", "trois hommes de main"),
        ("fr", "Garde d’élite", "trois gardes d’élite"),
        ("fr", "Chacal", "trois chacals"),
        ("fr", "Corbeau géant", "trois corbeaux géants"),
        ("fr", "Garde royal", "trois gardes royaux"),
        ("fr", "L’homme en gris", "trois hommes en gris"),
        ("fr", "Coupe-jarret", "trois coupe-jarrets"),
        ("en", "Cretan Archer", "three Cretan Archers"),
        ("en", "Cretan archer", "three Cretan archers"),
        ("en", "Guard (elite)", "three guards (elite)"),
        ("en", "Town watchman", "three town watchmen"),
        ("en", "Cave bats", "three cave bats"),
        ("en", "Pegasus", "three pegasuses"),
        ("en", "Dire wolf", "three dire wolves"),
        ("en", "Harpy of the cliffs", "three harpies of the cliffs"),
        ("en", "XR-7", "three XR-7"),
    ],
)
def test_copies_are_counted_in_words(language, name, three):
    i18n.set_language(language)
    assert plurals.several(3, name) == three
