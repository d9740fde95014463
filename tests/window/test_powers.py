"""A venom, a breath, a chase and a guard's watch in each game, within the budgets of keys and clicks."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

import pdfs
from gmscreen.campaign.model import Counter, Member
from gmscreen.library import bestiary
from gmscreen.play import counters, fights, powers, roster, turns
from gmscreen.powers.model import Behaviour, Condition, Damage, Power, Resistance
from gmscreen_ui.games import ui_of
from gmscreen_ui.players import public

ENTER = "<Return>"
HEROES = ["Ana", "Bo", "Cy", "Di"]
ATTACK_KEYS, ATTACK_CLICKS = 5, 3
OPPOSED_KEYS, OPPOSED_CLICKS = 10, 7
PARTY_KEYS = PARTY_CLICKS = 3


def party_of_four(gm, game):
    """The first two wear armour."""
    gm.new_campaign(game)
    model = next(c.sheet for c in bestiary.entries(gm.campaign).values() if c.name in ("Sellsword", "Amazon"))
    blank = gm.campaign.game.new_sheet("pc", gm.campaign.rules)
    for n, name in enumerate(HEROES):
        gm.session.do(roster.create, name, "pc", replace(blank, armour=model.armour) if n < 2 else blank)
    gm.settle()
    return gm


@pytest.fixture
def goblins(gm):
    return party_of_four(gm, "goblins")


@pytest.fixture
def kosmos(gm):
    return party_of_four(gm, "kosmos")


def recruit(gm, name):
    (who,) = gm.session.do(bestiary.to_roster, [f"bestiary/{name}"])
    return who


def face(gm, name, *dice, hidden=False):
    """A fight in which that monster of the bestiary has the first turn, with these dice, and Ana the next."""
    gm.load_dice()
    (who,) = gm.session.do(fights.add, Member(recruit(gm, name), hidden=hidden))
    if name == "Attic spider":  # so that its turn is one bite, with no web before it
        sheet = gm.campaign.characters[who].sheet
        gm.session.do(
            roster.edit_sheet,
            who,
            replace(sheet, powers=tuple(p for p in sheet.powers if p.weapon), actions=2),
        )
    for place, each in enumerate((who, *(gm.character(hero).id for hero in HEROES))):
        gm.session.do(turns.move, each, place)
    gm.run("layout_combat").load_dice(*dice).press("Space")
    return who


def clicks(gm, act):
    before = gm.clicks
    act()
    return gm.clicks - before


def wounds(gm):
    return [gm.sheet(name).wounds for name in HEROES]


def effects_on(gm, name):
    return [
        str(getattr(each.name, "en", each.name)) for each in gm.campaign.effects_on(gm.character(name).id)
    ]


def correct(gm, start):
    return gm.press("C").type(start).press("Return")


def is_all_in_view(gm):
    return gm.form.scroll_area.verticalScrollBar().maximum() == 0


# The dice of a bite that wounds Ana through her armour, of her failed roll, and of the poison's damage.
VENOMS = {
    "goblins": ("Attic spider", (1, 2, 5, 6, 3), "56", "2", 2),
    "kosmos": ("Temple serpent", (5, 5, 6, 1), "12", "", 1),
}


@pytest.mark.parametrize("game", VENOMS)
@pytest.mark.parametrize("mouse", [False, True])
def test_a_venom_comes_with_the_bite_then_up_by_itself_on_its_victims_turn(gm, game, mouse):
    monster, bite, fails, damage, lost = VENOMS[game]
    face(party_of_four(gm, game), monster, *bite, *map(int, fails))
    gm.apply() if mouse else gm.keys(ENTER)
    assert (gm.active, effects_on(gm, "Ana")) == ("Ana", ["Poisoned"])
    bitten = wounds(gm)[0]
    assert "Poisoned" in gm.text()
    gm.pad(fails + damage).apply() if mouse else gm.keys(fails + damage, ENTER)
    assert wounds(gm)[0] == bitten + lost
    assert "Attack roll" in gm.text()
    gm.press("Ctrl+Z")
    assert "Poisoned" in gm.text() and wounds(gm)[0] == bitten


def test_next_applies_a_dose_and_leaves_its_victim_the_turn(kosmos):
    monster, bite, fails, damage, lost = VENOMS["kosmos"]
    face(kosmos, monster, *bite, *map(int, fails))
    bitten = wounds(kosmos.apply())[0]
    kosmos.pad(fails + damage).click_on(kosmos.window.commands.buttons_of("next_turn")[0])
    assert (wounds(kosmos)[0], kosmos.active) == (bitten + lost, "Ana")


def test_a_bite_that_the_armour_stops_offers_no_venom(kosmos):
    face(kosmos, "Temple serpent", 5, 5, 1, 6)
    assert kosmos.form.is_finished
    assert "Venom" not in kosmos.text()


BREATHS = {
    # 4 damage; chain mail stops it all, and Di dodges.
    "goblins": ("Drowned one", "Breath of silt", (3, 5, 6, 5, 6, 5, 6, 1, 2), [0, 0, 4, 0]),
    # 8 damage; Ana's armour stops 3, Bo dodges half and his armour stops 1, Cy takes it all, Di dodges half.
    "kosmos": ("Chimera", "Fiery breath", (4, 4, 1, 2, 6, 5, 6, 4, 1, 2, 5, 6), [5, 3, 8, 4]),
}


@pytest.mark.parametrize("game", BREATHS)
@pytest.mark.parametrize("mouse", [False, True])
def test_a_breath_over_four_heroes_is_one_form_and_one_undo_step(gm, game, mouse):
    monster, power, dice, expected = BREATHS[game]
    face(party_of_four(gm, game), monster, *dice)
    if game == "kosmos":  # it comes aimed at three
        gm.click("Di", gm.form)
    gm.apply() if mouse else gm.keys(ENTER)
    assert wounds(gm) == expected
    gm.press("Ctrl+Z")  # the turn, which had passed by itself
    assert f"{power} · ready in round 5" in gm.text(gm.panel("calculator").offers)
    gm.press("Ctrl+Z")
    assert wounds(gm) == [0, 0, 0, 0] and "ready in" not in gm.text(gm.panel("calculator").offers)


WINS = {"goblins": (1, 2, 5, 6), "kosmos": (5, 6, 1, 2)}


@pytest.mark.parametrize("game", WINS)
def test_a_chase_is_opposed_rolls_that_fill_a_counter(gm, game):
    recruit(party_of_four(gm, game), "Cutpurse" if game == "goblins" else "Satyr")
    quarry = "Cutpurse" if game == "goblins" else "Satyr"
    gm.run("layout_play").desk.show_dock("counters")
    gm.settle()
    gm.click("Counter", gm.panel("counters")).type("Chase").fill("maximum", "2").apply()
    gm.desk.select(gm.character("Ana").id)

    gm.load_dice(*WINS[game])
    action = ("run", ENTER) if game == "goblins" else ("2",)
    gm.keys("o", *action, quarry[:3], ENTER, ENTER, "c")
    assert "Ana" in gm.text() and "Tie" in gm.text() and "Our ruling" in gm.text()
    gm.keys(ENTER)
    assert "Ana wins" in gm.text()
    gm.keys(ENTER)
    assert f"Ana wins against {quarry}. “Chase” goes to 1." in gm.last_logged

    gm.load_dice(*WINS[game])
    assert gm.count(ENTER, ENTER) <= OPPOSED_KEYS  # the next leg has come up by itself
    assert "The counter “Chase” is full." in gm.text(gm.window.alerts)
    gm.click("Dismiss", gm.window.alerts.counters)
    assert not gm.window.alerts.counters.isVisible()


WATCHES = {
    "goblins": ("Night watchman", "Hide", "Notice a detail", ("hi", ENTER, "ni", ENTER, ENTER)),
    "kosmos": ("City hoplite", "2   Agility", "3   Mind", ("2", "ho", ENTER, "3")),
}


@pytest.mark.parametrize("game", WATCHES)
@pytest.mark.parametrize("mouse", [False, True])
def test_a_guard_who_is_only_a_template_keeps_watch_outside_a_fight(gm, game, mouse):
    guard, hides, watches, keys = WATCHES[game]
    recruit(party_of_four(gm, game), guard)
    gm.desk.select(gm.character("Ana").id)
    gm.load_dice(*reversed(WINS[game]))
    if mouse:
        before = gm.clicks
        gm.click("Opposed roll").click_listed(hides).click_listed(guard).click_listed(watches).apply().apply()
        assert gm.clicks - before <= OPPOSED_CLICKS
    else:
        assert gm.count("o", *keys, ENTER, ENTER) <= OPPOSED_KEYS
    assert (
        f"{guard} rolls for “{watches.lstrip('3 ')}”" in gm.last_logged
        and f"{guard} wins against Ana." in gm.last_logged
    )
    assert not gm.campaign.fight
    told = public.build(gm.session, ui_of(game)).narration
    assert ([throw.verdict for throw in told.throws], told.results) == (["Loses"], ())


@pytest.mark.parametrize(("game", "passes"), [("goblins", (3, 3)), ("kosmos", (4, 4))])
def test_a_group_roll_has_a_label_one_modifier_and_a_tally(gm, game, passes):
    party_of_four(gm, game).press("R")
    gm.click("The whole party").fill("modifier", "1").fill("label", "Sneak past")
    gm.load_dice(*passes, *passes, *passes, *WINS[game][2:]).apply()
    assert "3 successes out of 4." in gm.text() and is_all_in_view(gm)
    gm.apply()
    assert gm.last_logged.startswith("Roll: Sneak past.")
    assert gm.last_logged.count("GM’s modifier: 1.") == 4 and gm.last_logged.endswith("3 successes out of 4.")


def test_a_horror_offers_its_composure_roll_once_it_is_revealed(goblins):
    shadow, offers = face(goblins, "Masterless shadow", hidden=True), goblins.panel("calculator").offers
    assert "Composure" not in goblins.text(offers)
    goblins.desk.select(shadow)
    goblins.press("V").load_dice(*[1, 2] * 4)
    assert clicks(goblins, lambda: goblins.click("Composure −3", offers).apply().apply()) <= PARTY_CLICKS
    assert "Di, composure: 1·2 against 3" in goblins.last_logged
    assert "Composure" not in goblins.text(offers)


def test_prone_costs_a_kosmos_hero_a_die_and_gives_one_to_their_attacker(kosmos):
    face(kosmos, "Satyr")
    kosmos.keys("f", "2", "prone", ENTER)
    assert "bonus die (Prone)" in kosmos.text()
    kosmos.press("Space")
    assert "penalty die (Prone)" in kosmos.text()
    assert "Prone" not in kosmos.press("R").text()


def test_the_gms_own_effect_is_remembered_with_what_it_does(goblins):
    face(goblins, "Cutpurse")
    goblins.keys("f", "2", "Acid").click("What it does…").fill("damage", "3").click("Armour counts").apply()
    goblins.keys("f", "3", "acid", ENTER)
    acid = Behaviour(damage=Damage("3", False))
    assert goblins.campaign.overview.conditions == (Condition("Acid", 1, 0, acid),)
    goblins.press("Space", "Space", "Space")
    assert wounds(goblins) == [3, 3, 0, 0] and not goblins.campaign.effects


def test_a_power_is_written_from_the_sheet(kosmos):
    kosmos.desk.show_sheet(recruit(kosmos, "Satyr"))
    kosmos.settle()
    kosmos.click_on(kosmos.control("powers/add").input).type("Pipes").choose("reach", "Several")
    kosmos.choose("resistance", "Mind").choose("condition", "Stunned").fill("damage", "d7x").apply()
    assert "is not a number or dice" in kosmos.text()
    kosmos.fill("damage", "").fill("uses", "1").apply()
    stunned = kosmos.campaign.game.kit.ready[2]
    assert kosmos.sheet("Satyr").powers == (
        Power("Pipes", "", "several", Resistance(("mind",)), condition=stunned, uses=1),
    )
    assert "On several targets. Pass a roll of Mind, or else: “Stunned” for 1 round" in kosmos.text(
        kosmos.panel("sheet")
    )


def test_goblins_who_ambush_have_round_one_to_themselves(goblins):
    goblins.session.do(fights.add, Member(recruit(goblins, "Cutpurse")))
    goblins.run("surprise")
    assert "Our ruling" in goblins.text()
    goblins.apply()
    assert sorted(goblins.press("Space").active for _hero in HEROES) == HEROES
    goblins.press("Space")
    assert goblins.campaign.fight.round == 2


def test_a_kosmos_ambush_opens_the_reactions_with_its_modifier(kosmos):
    kosmos.session.do(fights.add, Member(recruit(kosmos, "Chimera")))
    kosmos.run("surprise").apply().load_dice().apply().apply()
    assert "Ana, reaction: 3·3, total 8" in kosmos.last_logged


@pytest.mark.parametrize("game", VENOMS)
def test_correcting_a_blow_replays_the_venom_its_doses_the_breath_and_the_counter(gm, game):
    monster, bite, fails, damage, lost = VENOMS[game]
    who = face(party_of_four(gm, game), monster)
    gm.session.do(
        powers.save, who, None, Power("Breath", reach="several", damage=Damage("1D2", False), uses=1)
    )
    alarm = gm.session.do(counters.save, Counter("", "Alarm", None, each="round"))
    gm.load_dice(1).keys("d", "4", "3", ENTER)
    gm.load_dice(2).click("Breath", gm.panel("calculator")).apply().apply()
    gm.press("Ctrl+Z").load_dice(*bite, *map(int, fails)).keys("a", "2", ENTER)
    gm.keys(fails + damage, ENTER).pass_turns_to(monster)
    gm.load_dice(*map(int, fails + damage)).press("Space", "Space")  # the app rolls this dose
    played, before = gm.campaign, wounds(gm)
    assert before[2] == 5 and before[0] > 2 + 2 * lost

    correct(gm, "Cy takes" if game == "goblins" else "Cy loses").fill("amount", "1").apply().apply()
    assert wounds(gm) == [*before[:2], 3, before[3]]
    assert (gm.campaign.effects, gm.campaign.fight) == (played.effects, played.fight)
    assert gm.campaign.counters[alarm].value == 1

    correct(gm, f"{monster} 1 attacks").click("Venom").apply()
    assert "feels the effect “Poisoned”.\nWith the correction: It no longer has any effect." in gm.text()
    gm.click("Drop it").apply()
    assert wounds(gm)[0] == before[0] - 2 * lost and not gm.campaign.effects


def test_powers_are_printed_with_their_text_as_typed(kosmos, tmp_path, monkeypatch):
    kosmos.session.do(powers.save, recruit(kosmos, "Chimera"), None, Power("<i>Roar</i>", "Loud & long"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_asked: (str(tmp_path / "pages.pdf"), ""))
    kosmos.press("Ctrl+P").form.answer("what", "npcs")
    kosmos.apply()
    printed = pdfs.text_of(tmp_path / "pages.pdf")
    assert "Fiery breath On several targets" in printed and "<i>Roar</i> Loud & long" in printed


@pytest.mark.parametrize("game", VENOMS)
def test_regeneration_comes_up_by_itself_once_its_owner_is_hurt(gm, game):
    party_of_four(gm, game)
    troll = gm.session.do(roster.create, "Troll", "npc", gm.sheet("Cy"))
    gm.desk.show_sheet(troll)
    gm.settle()
    gm.click("Power").fill("name", "Regrowth").choose("trigger", "Always active in a fight")
    gm.fill("healing", "2").apply()
    assert "Always active in a fight. Heals 2 each turn." in gm.text(gm.panel("sheet"))
    assert effects_on(gm, "Troll") == []

    gm.session.do(fights.add, Member(troll))
    gm.run("layout_combat").pass_turns_to("Troll")
    assert effects_on(gm, "Troll") == ["Regrowth"] and "Regrowth" not in gm.text()
    gm.session.do(roster.overrule, troll, replace(gm.sheet("Troll"), wounds=3), "", 0)
    gm.pass_turns_to("Troll").apply()
    assert gm.sheet("Troll").wounds == 1
    assert gm.campaign.actions_left(troll) == gm.campaign.actions(troll)
    assert "Regrowth" not in repr(public.build(gm.session, ui_of(game)))

    gm.session.do(powers.remove, troll, "Regrowth")
    assert effects_on(gm, "Troll") == []
    assert effects_on(gm.press("Ctrl+Z"), "Troll") == ["Regrowth"]
    assert effects_on(gm.run("end_fight"), "Troll") == []


def test_a_breath_shows_the_armour_that_it_wears_and_can_pass_through_it(goblins):
    ana, bo = (goblins.character(name).id for name in HEROES[:2])
    goblins.session.do(powers.save, bo, None, Power("Breath", damage=Damage("1")))
    goblins.run("layout_combat").run("use_power").form.answer("target", ana)
    worn = goblins.form.form.draft.sheet(ana).armour[0]
    assert f"{worn.cumul - 1}/{worn.cumul}" in goblins.text()
    goblins.unfold().click("Armour counts").apply()
    assert (goblins.sheet("Ana").wounds, goblins.sheet("Ana").armour[0].wear) == (1, 0)


def test_a_power_in_words_has_live_links_and_no_figures_until_they_are_accepted(kosmos):
    gm, told = kosmos, Power("Spray", "Once per fight, a Hard (-1) Agility roll or d6 damage.")
    who = gm.character("Ana").id
    gm.session.do(powers.save, who, None, told)
    gm.desk.show_sheet(who)
    gm.settle()
    gm.click("d6 damage", gm.panel("sheet"))
    assert "Damage" in gm.text()
    assert gm.sheet("Ana").powers == (told,)
    gm.press("Escape").click("Give it these figures…", gm.panel("sheet")).apply()
    assert gm.sheet("Ana").powers == (
        replace(told, resistance=Resistance(("agility",), -1), damage=Damage("d6"), uses=1),
    )
    assert "Give it these figures" not in gm.text(gm.panel("sheet"))


def test_the_players_are_not_told_the_name_of_a_foes_power_that_is_only_words(kosmos):
    face(kosmos, "Amazon")
    kosmos.desk.do(powers.save, kosmos.character("Amazon").id, None, Power("Sworn killer", "Never misses."))
    kosmos.settle()
    assert "only spends the action" in kosmos.click("Sworn killer", kosmos.panel("calculator")).text()
    facts = (fact for entry in kosmos.apply().session.log for fact in entry.facts)
    (used,) = (fact for fact in facts if fact.kind == "power_used")
    assert not used.public


def test_a_power_in_words_is_given_its_figures_as_it_is_used(kosmos):
    kosmos.session.do(powers.save, kosmos.character("Ana").id, None, Power("Spray", "It deals d6 damage."))
    kosmos.run("use_power").click("Give it these figures…", kosmos.form).apply()
    assert "target" in kosmos.form.shown


@pytest.mark.parametrize("game", VENOMS)
def test_an_attack_recalls_what_is_only_said_of_the_foe(gm, game):
    party_of_four(gm, game)
    sheet = replace(gm.sheet("Cy"), powers=(Power("Stone", "blades do half"),))
    for name, kind in (("Eve", "pc"), ("Idol", "npc")):
        who = gm.session.do(roster.create, name, kind, sheet, (), f"{name} flees at 5.")
    gm.session.do(fights.add, Member(who))
    gm.desk.open_form(None, {"attacker": gm.character("Eve").id, "target": who})
    gm.settle()
    assert "Stone: blades do half · Idol flees at 5." in gm.text()
    assert "Eve flees" not in gm.text()
