"""Faith, sorcery, careers in a fight, and plain Barbarians of Lemuria."""

import pytest
from msgspec.structs import replace

from gmscreen import i18n
from gmscreen.campaign.session import Session
from gmscreen.dice.source import ScriptedDice
from gmscreen.errors import Refusal
from gmscreen.exchange import exporting, importing, sources
from gmscreen.exchange.columns import Columns
from gmscreen.games import SYSTEMS
from gmscreen.games.kosmos import heroism, magic
from gmscreen.library import bestiary, generator
from gmscreen.play import overview
from gmscreen.rules.kosmos import attack, catalogue, checks, gifts, rescue, spells, vitality
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.checks import Effort
from gmscreen.rules.kosmos.house import Rules, preset
from gmscreen.rules.kosmos.sheet import Career, Drain, Sheet
from gmscreen.rules.kosmos.spells import CIRCLES
from gmscreen.rules.kosmos.tables import TABLES
from gmscreen.values import Term
from gmscreen_ui.games import ui_of
from tables import table, throw

RULES, PLAIN_BOL = Rules(), preset("bol")
LIGHT, MEDIUM, HEAVY = TABLES.armour
HERO = Sheet("hero")
WITCH = Sheet("hero", mind=2, careers=(Career("Sorcière", 3),))
PRIEST = Sheet("hero", careers=(Career("Priest", 2),))


def spell(circle, **changes):
    return replace(spells.usual(CIRCLES[circle]), **{"damage": None, **changes})


def pools(sheet, rules=RULES):
    return gifts.full_faith(sheet, rules), gifts.full_power(sheet, rules)


def imported(path):
    (session,) = table("kosmos")
    session.do(importing.add_all, sources.from_file(path, session.campaign), "skip")
    return [each.sheet for each in session.campaign.characters.values()]


def test_only_priests_have_faith_and_only_sorcerers_power():
    assert [pools(each) for each in (PRIEST, WITCH, HERO)] == [(2, 0), (0, 13), (0, 0)]
    oracles = Rules(careers=(Career("Oracle", gift="faith"),))
    assert pools(Sheet(careers=(Career("oracle", 1),)), oracles) == (1, 0)
    printed = [
        [t.label for t in ui_of("kosmos").paper(each, RULES, "pc").tracks[2:]]
        for each in (PRIEST, WITCH, HERO)
    ]
    assert printed == [["Faith"], ["Arcane power"], []]


def test_faith_runs_out_and_comes_back_by_the_hour():
    session, who = table("kosmos", PRIEST)
    session.do(magic.spend_faith, who, who)
    session.do(magic.spend_faith, who, who)
    with pytest.raises(Refusal):
        session.do(magic.spend_faith, who, who)
    for hours, left in ((1, 1), (5, 2)):
        session.do(magic.pray, who, hours)
        assert gifts.faith_left(session.campaign.characters[who].sheet, RULES) == left


@pytest.mark.parametrize(
    ("circle", "armour", "conditions", "cost"),
    [
        ("small_charm", None, 3, 1), ("charm", None, 1, 2), ("charm", None, 4, 1),
        ("first", None, 0, 5), ("first", None, 2, 4), ("first", None, 9, 2),
        ("first", LIGHT, 1, 6), ("first", MEDIUM, 1, 7), ("first", HEAVY, 3, 6),
        ("second", None, 1, 10), ("second", None, 9, 6), ("third", None, 1, 15), ("third", None, 9, 11),
    ],
)  # fmt: skip
def test_the_cost_of_a_spell(circle, armour, conditions, cost):
    assert spells.cost(replace(WITCH, armour=armour), spell(circle, conditions=conditions)) == cost


@pytest.mark.parametrize(("rank", "cost"), [("creature", 5), ("rival", 8)])
def test_a_creatures_hide_adds_nothing_to_the_cost_of_a_spell(rank, cost):
    assert spells.cost(Sheet(rank, armour=HEAVY), spell("first")) == cost


def test_the_roll_of_a_spell():
    aims = (
        spells.aim(WITCH, [Sheet(mind=1)], spell("second", on_the_mind=on), RULES) for on in (False, True)
    )
    assert [aim.modifier for aim in aims] == [2 + 3 - 2, 2 + 3 - 2 - 1]


@pytest.mark.parametrize(
    ("circle", "conditions", "after_days"),
    [
        ("charm", 1, {0: 11, 1: 13}),
        ("first", 1, {0: 8, 1: 12, 2: 13}),
        ("second", 1, {0: 3, 27: 3, 28: 7, 55: 7, 56: 11, 84: 13}),
        ("third", 4, {0: 1, 28: 5, 999: 12}),
    ],
)
def test_power_is_spent_even_on_a_failure_and_comes_back_as_days_pass(circle, conditions, after_days):
    session, who = table("kosmos", WITCH)
    throw(session, ScriptedDice({"spell": (1, 1)}), magic.cast, who, [], spell(circle, conditions=conditions))
    for day, left in after_days.items():
        if day:
            session.do(overview.pass_days, day - session.campaign.overview.day)
        assert gifts.power_left(session.campaign.characters[who].sheet, RULES) == left


def test_a_spell_beyond_ones_power_is_refused():
    with pytest.raises(Refusal, match="costs 15"):
        spells.cast(WITCH, (), spell("third"), RULES, ScriptedDice({}))


@pytest.mark.parametrize("suffix", [".csv", ".md", ".json"])
def test_faith_and_power_go_through_an_export(tmp_path, suffix):
    sheets = [
        replace(PRIEST, faith_spent=1),
        replace(WITCH, arcane_lost=1, drain=Drain(1, 2, 3, 4)),
        Sheet("rival", faith=1, arcane=7),
        HERO,
    ]
    campaign, path = table("kosmos", *sheets)[0].campaign, tmp_path / f"out{suffix}"
    path.write_bytes(exporting.encode(campaign, campaign.of_kind("npc"), suffix))
    assert imported(path) == sheets
    if suffix == ".md":
        text = path.read_text(encoding="utf-8")
        assert (text.count("Faith "), text.count("Arcane power ")) == (2, 2)


@pytest.mark.parametrize(
    ("printed", "own", "full"),
    [
        ("Carrières : Sorcier 2\nPouvoir 12", (None, None), (0, 12)),
        ("Carrières : Druide 2\nPoints de pouvoir : 9\nFoi 2", (2, 9), (2, 9)),
        ("Careers: Priest 3\nFaith 3", (None, None), (3, 0)),
    ],
)
def test_a_stat_block_gives_faith_and_power(tmp_path, printed, own, full):
    block = f"Zarha (rivale)\nVigueur 0, Agilité 1, Esprit 2, Aura 1\nVitalité 10\n{printed}\n"
    (tmp_path / "block.txt").write_text(block, encoding="utf-8")
    (sheet,) = imported(tmp_path / "block.txt")
    assert ((sheet.faith, sheet.arcane), pools(sheet)) == (own, full)


def test_a_career_counts_once_on_an_attack_or_its_damage():
    soldier, dice = (Term("Soldier", 2),), ScriptedDice({"attack": (4, 5), "damage": (1,)})
    aimed, heavy = (
        attack.resolve(HERO, HERO, plan, RULES, dice)
        for plan in (Attack(career_to_hit=soldier), Attack(career_to_damage=soldier))
    )
    assert [(each.roll.total, each.lost) for each in (aimed, heavy)] == [(11, 1), (9, 3)]
    assert attack.for_new_round(heavy.attacker).guard.career_used
    assert not attack.after_fight(aimed.attacker).guard.career_used


def test_quick_recovery_and_the_battle_harness():
    gifted = catalogue.with_names(HERO, "boons", ("Récupération rapide", "Baudrier de guerre"), RULES)
    once = vitality.rest(replace(gifted, wounds=5), 0, RULES)
    assert (once.wounds, vitality.rest(once, 0, RULES).wounds) == (1, 1)
    assert vitality.left(vitality.wake(replace(gifted, wounds=10), RULES), RULES) == 6
    assert [
        attack.aim(replace(gifted, armour=each), HERO, Attack()).modifier for each in (MEDIUM, HEAVY)
    ] == [0, -2]


def test_greek_armour_is_listed_in_kosmos_alone():
    cells = {"name": "Someone", "armour": "linothorax, casque"}
    sheet = Columns(table("kosmos")[0].campaign).read(cells).character.sheet
    assert (sheet.armour.rolled, sheet.helmet) == ("d6-3", True)
    assert not catalogue.armour(PLAIN_BOL).find("Linothorax")
    assert not catalogue.weapons(PLAIN_BOL).find("Xiphos")


def test_a_knockdown_costs_the_next_action_a_die_up_to_one_size_larger():
    def struck(foe, rules=PLAIN_BOL):
        dice = ScriptedDice({"attack": (6, 6), "damage": (1,)})
        return attack.resolve(HERO, foe, Attack(options=("knockdown",)), rules, dice).defender

    foes = [struck(Sheet("creature", size=size)) for size in ("large", "very_large")] + [struck(HERO, RULES)]
    assert [attack.aim(each, HERO, Attack()).extra for each in foes] == [-1, 0, 0]
    risen = attack.resolve(foes[0], HERO, Attack(), PLAIN_BOL, ScriptedDice({"attack": (1, 1, 1)})).attacker
    assert attack.aim(risen, HERO, Attack()).extra == 0


@pytest.mark.parametrize(("wounds", "left"), [(13, 0), (20, -5)])
def test_in_plain_bol_defying_death_may_only_stabilise_and_owes_no_mesure(wounds, left):
    session, who = table("kosmos", replace(HERO, wounds=wounds))
    session.do(overview.change_rules, PLAIN_BOL)
    session.do(heroism.defy_death, who)
    sheet = session.campaign.characters[who].sheet
    assert (vitality.left(sheet, PLAIN_BOL), vitality.is_dying(sheet, PLAIN_BOL), sheet.mesure_due) == (
        left,
        False,
        0,
    )
    assert "Mesure" not in session.campaign.game.phrasebook.read(*session.log[-1].facts)


def test_the_other_house_rules_of_plain_bol():
    twelve = ScriptedDice({"roll": (6, 6), "scratch": (1,)})
    aim = checks.aim((Term("Hard", -3),), Effort())
    assert checks.roll(HERO, aim, Effort(), PLAIN_BOL, twelve, "roll")[1].outcome == "success"
    assert rescue.can_rise(replace(HERO, wounds=10), PLAIN_BOL)
    assert rescue.scratch(replace(HERO, wounds=2), HERO, 2, PLAIN_BOL, twelve).guard.winded
    words = str(ui_of("kosmos").reference(PLAIN_BOL))
    assert ("Knockdown" in words, "Mesure" in words, "Kosmos" in words) == (True, False, False)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_plain_bol_has_its_own_bestiary_and_names(language):
    i18n.set_language(language)
    plain, greek = (Session(SYSTEMS[key].new_campaign("Test")).campaign for key in ("bol", "kosmos"))
    rows = bestiary.read(plain)[0].candidates
    assert [(row.name, row.problems, row.remarks) for row in rows if row.problems or row.remarks] == []
    assert bestiary.entries(plain).keys().isdisjoint(bestiary.entries(greek))

    def made(campaign):
        seeds = (dict.fromkeys(generator.PARTS, seed) for seed in range(8))
        return [
            generator.generate(campaign, role, 2, each)
            for each in seeds
            for role in generator.roles(campaign)
        ]

    assert all(npc.sheet.weapons for npc in made(plain))
    assert {(3, 0), (0, 13)} < {pools(npc.sheet) for npc in made(plain)} & {
        pools(npc.sheet) for npc in made(greek)
    }
    assert {npc.name.split()[0] for npc in made(plain)}.isdisjoint(npc.name.split()[0] for npc in made(greek))
