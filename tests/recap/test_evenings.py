"""How play falls into evenings, and what their recaps and reports say."""

import pytest
from msgspec.structs import replace

from gm import LoadedDice
from gmscreen import i18n
from gmscreen.campaign import evenings
from gmscreen.campaign.model import Member, Rewritten, Rounds
from gmscreen.corrections import replaying
from gmscreen.dice.source import ScriptedDice
from gmscreen.games import GAMES, recaps_of
from gmscreen.games.goblins import combat as goblins
from gmscreen.games.goblins import downtime, horror
from gmscreen.games.kosmos import heroism, wounds
from gmscreen.play import belongings, effects, fights, handouts, overview, powers, roster, scenes, turns
from gmscreen.powers.model import Power
from gmscreen.recap import page, report, situation
from gmscreen.rules.goblins.attack import Attack
from gmscreen.rules.goblins.rolls import Effort
from gmscreen.storage.campaign_file import CampaignFile
from played import demo_on_saturday, finish_the_evening, wait
from saved_files import released
from tables import table, throw


def told(session, for_players=False, number=0):
    evening = evenings.in_order(session.campaign)[number - 1]
    return page.as_markdown(recaps_of(session.campaign, session.log).page(evening, for_players))


def named(session, name):
    return next(each.id for each in session.campaign.characters.values() if each.name == name)


@pytest.mark.parametrize("game", GAMES)
def test_preparation_makes_no_evening_and_undo_takes_one_back(game):
    (session,) = table(game)
    foe = session.do(roster.create, "Vorn", "npc")
    session.do(handouts.add, "Note", "Come alone.")
    session.do(overview.roll_freely, "2d6")
    session.do(evenings.remark, "Buy crisps.", secret=True)
    assert not session.campaign.evenings
    session.do(fights.add, Member(foe))
    assert len(session.campaign.evenings) == 1
    session.undo()
    assert not session.campaign.evenings


def test_midnight_does_not_end_an_evening_and_a_nights_sleep_does():
    session = demo_on_saturday("goblins")
    wait(session, hours=5)
    session.do(turns.next_turn)
    wait(session, hours=9)
    session.do(evenings.remark, "An afterthought.")
    wait(session, days=6)
    session.do(evenings.remark, "Set the table.", secret=True)
    assert len(session.campaign.evenings) == 1
    wait(session, minutes=10)
    session.do(turns.next_turn)
    first, second = told(session, number=1), told(session, number=2)
    assert ("Saturday 7 March 2026" in first, "afterthought" in first, "table" in first) == (
        True,
        True,
        False,
    )
    assert second.startswith("# Evening 2\n\n*Saturday 14 March 2026*\n\n(Secret) Set the table.")


def test_a_played_evening_in_french():
    i18n.set_language("fr")
    session = finish_the_evening(demo_on_saturday("goblins"))
    mine, theirs = (told(session, each).replace("\u00a0", " ") for each in (False, True))
    for words in (
        "Le groupe affronte Capitaine Vorn et six gardes.",
        "Pustule craque : « Fuite effrénée ».",
        "They swear to come back before dawn.",
        "Personnages rencontrés ou évoqués : Capitaine Vorn",
        "Le groupe trouve 12 coins.",
    ):
        assert words in mine and words in theirs
    assert mine.endswith(
        "## Les comptes\n\n- Butin : Grizzk (12 coins)\n"
        "- Casse : Morve (Armure de cuir), Grizzk (Armure de cuir), Pustule (Veste longue)\n- Points dépensés : Fouinard (Chance)\n"
        "- XP gagnés : Fouinard (4), Grizzk (3), Morve (3), Pustule (3)\n"
    )
    for secret in (
        "## Le rayon 13",
        "a spy",
        "Plan des archives",
        "Embuscade",
        "Œil-de-Suie",
        "XP",
        "Chance",
    ):
        assert secret in mine and secret not in theirs


def test_an_alias_stays_in_the_players_recap_after_the_fight():
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    session.do(fights.start)
    session.do(fights.add, Member(named(session, "Soot-Eye")))
    session.do(fights.set_alias, named(session, "Soot-Eye"), "A hooded man")
    session.do(goblins.hurt, named(session, "Soot-Eye"), 1)
    session.do(fights.end)
    assert "The party faces a hooded man." in told(session, True)
    assert "Soot-Eye" not in told(session, True)


def test_a_death_that_was_defied_is_not_told():
    session = demo_on_saturday("kosmos")
    doros = named(session, "Doros")
    session.do(wounds.hurt, doros, 30, False)
    assert "Doros dies." in told(session)
    session.do(heroism.defy_death, doros)
    assert "Doros dies." not in told(session)
    assert (
        situation.lines(session.campaign, session.log, GAMES["kosmos"].vocabulary, ("Vitality",))["To settle"]
        == "Doros (1 Mesure roll)"
    )


def test_a_correction_changes_the_recap_and_keeps_the_evening():
    session = demo_on_saturday("goblins")
    wait(session, days=7)
    session.do(evenings.remark, "A mistake.")
    mistake = session.log[-1].id
    session.do(evenings.remark, "The truth.")
    replaying.apply(session, replaying.replay(session, replaying.Decisions({mistake: None}), {}))
    assert told(session) == "# Evening 2\n\n*Saturday 14 March 2026*\n\nThe truth.\n"


def test_joining_loses_nothing_that_the_gm_wrote():
    session = demo_on_saturday("goblins")
    (first,) = evenings.in_order(session.campaign)
    session.do(evenings.rewrite, first.id, False, Rewritten("My own words.", len(session.log)))
    wait(session, days=7)
    session.do(evenings.remark, "A week later.")
    session.do(recaps_of(session.campaign, session.log).join, evenings.in_order(session.campaign)[1])
    assert told(session).endswith("2026*\n\nMy own words.\n\nA week later.\n")


def test_the_report_adds_up_damage():
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    grizzk, vorn = named(session, "Grizzk"), named(session, "Captain Vorn")
    session.do(fights.add, Member(vorn))
    before = session.campaign.health(vorn)[0]
    for faces in [(1, 2), (6, 5), (6, 5), (6, 5)]:
        throw(
            session, ScriptedDice({"attack": faces, "damage": (2,)}), goblins.attack, grizzk, vorn, Attack()
        )
    made = report.of_last_fight(session.log.as_it_stands(), session.campaign, GAMES["goblins"].vocabulary)
    lost = before - session.campaign.health(vorn)[0]
    assert made.damage == (
        report.DamageTotals("Grizzk", lost, 0),
        report.DamageTotals("Captain Vorn", 0, lost),
    )


def test_the_log_says_what_changed_in_an_effect():
    session = demo_on_saturday("goblins")
    (flight,) = session.campaign.effects.values()
    session.do(effects.change, replace(flight, name="Terror", timer=Rounds(3), modifier=-1))
    assert session.campaign.game.phrasebook.read(*session.log[-1].facts) == (
        "For Pustule, “Headlong flight” becomes “Terror”. For Pustule, “Terror” now has 3 rounds left. "
        "For Pustule, “Terror” now adds −1 to rolls."
    )


@pytest.mark.parametrize("game", GAMES)
def test_what_format_1_logged_belongs_to_no_evening_and_its_fight_still_has_a_report(game, tmp_path):
    (tmp_path / "old.gmscreen").write_bytes(released(game))
    with CampaignFile(tmp_path / "old.gmscreen") as file:
        session, logged = file.session, len(file.session.log)
        assert not session.campaign.evenings
        fought = (entry for entry in session.log.as_it_stands() if entry.round)
        made = report.of_last_fight(fought, session.campaign, GAMES[game].vocabulary)
        assert made.story == "The fight goes on. The fight is still undecided in round 1." and made.damage
        session.do(evenings.remark, "Where were we?")
        assert [evening.first for evening in session.campaign.evenings.values()] == [logged]


def test_the_players_recap_can_be_read_aloud():
    session = demo_on_saturday("goblins")
    vorn, grizzk = named(session, "Captain Vorn"), named(session, "Grizzk")
    session.do(fights.end)
    session.do(fights.add, Member(vorn))
    session.do(turns.next_turn)
    session.do(lambda draft: powers.use(draft, vorn, Power("War cry", uses=1), {}))
    session.do(fights.end)
    session.do(handouts.show, session.do(handouts.add, "The traitor’s map", "", b"a picture"))
    session.do(handouts.show_text, "The black water heaves. " + "Two pale eyes open. " * 20)

    def panic(draft):
        shock = horror.face(draft, grizzk, Effort(), "The toad", "Toads")
        horror.begin_crisis(draft, grizzk, shock, "", Rounds(2))

    throw(session, LoadedDice(6, 6, 1), panic)
    theirs = told(session, True)
    for words in (
        "Captain Vorn uses “War cry”.",
        "“The black water heaves. Two pale eyes open.",
        r"eyes open. \[…\]”",
        "Grizzk is left with a new weakness: “Toads”.",
        "Grizzk gives way to a crisis.",
    ):
        assert words in theirs
    assert ("picture" in theirs, "map" in theirs, "The traitor’s map" in told(session)) == (
        False,
        False,
        True,
    )


def test_the_last_page_of_a_recap_is_no_orphan():
    paragraphs = tuple(page.RecapParagraph("x" * 100) for _paragraph in range(7))
    slides = page.as_slides(page.Page("", "", paragraphs), "T")
    assert [slide.count("x") for slide in slides] == [400, 300]


def test_coming_back_recalls_the_last_notes_and_what_still_runs():
    session = demo_on_saturday("goblins")
    session.do(evenings.remark, "The runaway warns the baron.", secret=True)
    session.do(downtime.end_scenario)
    lines = situation.lines(session.campaign, session.log, GAMES["goblins"].vocabulary, ("Health", "Sanity"))
    assert lines["Your notes"].endswith("(Secret) The runaway warns the baron.")
    assert lines["Effects"] == "Pustule (Headlong flight)"


@pytest.mark.parametrize("game", GAMES)
def test_no_scene_is_in_progress_once_the_scenario_has_ended(game):
    session = finish_the_evening(demo_on_saturday(game))
    assert session.campaign.overview.scene is None
    session.undo()
    assert session.campaign.overview.scene is not None


def test_the_next_scene_puts_a_passage_away():
    session = demo_on_saturday("goblins")
    session.do(handouts.show_text, "Night falls.")
    session.do(scenes.go_on, session.campaign.overview.scene)
    assert handouts.showing(session.campaign) == ""


def test_a_fight_puts_a_letter_away_and_leaves_a_map():
    session = demo_on_saturday("goblins")
    for handout, stays in ((("Letter", "Come alone."), ""), (("Map", "", b"a picture"), "Map")):
        session.do(fights.end)
        session.do(handouts.show, session.do(handouts.add, *handout))
        session.do(fights.start)
        assert handouts.showing(session.campaign) == stays


@pytest.mark.parametrize(
    ("language", "words"), [("en", "the pirates leave the fight"), ("fr", "les pirates quittent le")]
)
def test_a_horde_is_told_in_the_plural(language, words):
    i18n.set_language(language)
    (session,) = table("kosmos")
    session.do(roster.create, "Doros", "pc")
    pirate = session.do(roster.create, "Pirate", "template")

    def make_rabble(draft):
        draft.put_sheet(pirate, replace(draft.sheet(pirate), rank="rabble"))
        draft.tell("edited", pirate)

    session.do(make_rabble)
    session.do(fights.add, Member(pirate, 6))
    session.do(turns.next_turn)
    horde = next(each.id for each in session.campaign.fight.order if each.side == "foe")
    session.do(wounds.hurt, horde, 2, False)
    session.do(fights.leave, horde)
    session.do(fights.end)
    assert (words in told(session), words in told(session, True)) == (True, True)


def test_two_purses_are_one_sum_in_the_recap():
    session = demo_on_saturday("goblins")

    def find(draft, text):
        belongings.add_to_spoils(draft, belongings.read(text))
        belongings.give(draft, belongings.SPOILS, named(session, "Grizzk"), belongings.read(text))

    session.do(find, "40 coins, a map")
    session.do(find, "50 coins")
    assert "The party finds 90 coins and a map." in told(session)
