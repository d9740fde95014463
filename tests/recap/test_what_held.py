"""A recap says what held in the end, also once the GM has retouched it."""

import re

import pytest
from msgspec.structs import replace

import played
from gmscreen import i18n
from gmscreen.campaign import asides, evenings
from gmscreen.campaign.log import Fact
from gmscreen.campaign.model import Member, Rewritten
from gmscreen.dice.source import ScriptedDice
from gmscreen.games import GAMES, recaps_of
from gmscreen.games.goblins import heroism as goblin_points
from gmscreen.games.kosmos import combat, heroism, wounds
from gmscreen.language import verbs
from gmscreen.play import effects, fights, handouts, morale, roster, scenes, turns
from gmscreen.recap import page, words
from gmscreen.rules.kosmos import rescue
from gmscreen.rules.kosmos.attack import Attack
from played import demo_on_saturday, find, named, panic, wait, with_a_point
from tables import throw


def last_evening(session):
    return evenings.in_order(session.campaign)[-1]


def page_of(session, for_players):
    return recaps_of(session.campaign, session.log).page(last_evening(session), for_players)


def told(session, for_players=False):
    return page.as_markdown(page_of(session, for_players))


def both(session):
    return told(session) + told(session, True)


def test_a_fight_cut_short_counts_those_who_never_had_a_turn_and_nobody_hidden():
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    wait(session, days=7)
    session.do(fights.start)
    for name, count, hidden in (("Guard", 3, False), ("Mastiff", 1, True)):
        session.do(fights.add, Member(named(session, name), count, hidden=hidden))
    session.do(turns.next_turn)
    session.do(fights.end)
    assert ("three guards" in told(session, True), "astiff" in told(session, True)) == (True, False)


def test_during_round_1_the_recap_does_not_count_only_the_foes_who_have_had_a_turn():
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    wait(session, days=7)
    session.do(fights.start)
    session.do(fights.add, Member(named(session, "Guard"), 3))
    while not session.campaign.active or session.campaign.active.kind == "pc":
        session.do(turns.next_turn)
    assert "A fight breaks out." in told(session) and "guard" not in both(session)
    while session.campaign.fight.round == 1:
        session.do(turns.next_turn)
    assert "faces three guards" in told(session, True)


@pytest.mark.parametrize("is_ended", [False, True])
def test_foes_who_lost_the_first_round_are_counted(is_ended):
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    wait(session, days=7)
    session.do(fights.start)
    session.do(fights.add, Member(named(session, "Guard"), 3))
    session.do(fights.surprise, session.campaign.fight.find(named(session, "Guard 1")).camp)
    while session.campaign.fight.round < 2:
        session.do(turns.next_turn)
    if is_ended:
        session.do(fights.end)
    assert "faces three guards" in told(session) and "faces three guards" in told(session, True)


def retouch(session, for_players, old, new):
    evening = last_evening(session)
    begun = recaps_of(session.campaign, session.log).to_rewrite(evening, for_players)
    assert old in begun.text
    session.do(
        evenings.rewrite, evening.id, for_players, replace(begun, text=begun.text.replace(old, new, 1))
    )


def withhold(session, *entries):
    def command(draft):
        draft.put(replace(draft.campaign.overview, withheld=entries))
        draft.tell("stage_changed")

    session.do(command)


def a_new_evening(game):
    session = demo_on_saturday(game)
    session.do(fights.end)
    wait(session, days=7)
    session.do(evenings.remark, "Night falls.")
    return session


def blow(session, attacker, victim):
    def command(draft):
        combat.attack(draft, attacker, victim, Attack())

    def weaken(draft):
        sheet, (left, _full) = draft.sheet(victim), draft.campaign.health(victim)
        draft.put_sheet(victim, replace(sheet, wounds=sheet.wounds + left - 1))
        draft.tell("edited", victim)

    session.do(weaken)
    throw(session, ScriptedDice({"attack": (6, 5), "damage": (3,), "protection": (1,)}), command)


@pytest.mark.parametrize("retouched", [False, True])
def test_a_crisis_that_a_point_cancelled_is_not_told(retouched):
    session = a_new_evening("goblins")
    who = with_a_point(session, "will")
    panic(session, who, "Frozen")
    if retouched:
        retouch(session, True, "Night falls.", "Dusk.")
    assert both(session).count("crisis: “Frozen”") == 2
    session.do(goblin_points.spend, who, "ignore_sanity")
    assert "Frozen" not in both(session)
    session.undo()
    assert both(session).count("crisis: “Frozen”") == 2


def test_a_crisis_is_told_after_the_horror_that_caused_it():
    def scare(draft):
        draft.tell("horror", name="The Maw")
        effects.begin(draft, named(session, "Grizzk"), "Frozen", None, "minor")

    session = a_new_evening("goblins")
    session.do(fights.start)
    session.do(scare)
    assert re.search("The Maw.*Frozen", told(session))


def test_the_players_recap_has_their_contest_with_someone_out_of_sight():
    session = a_new_evening("kosmos")
    doros, kreon = named(session, "Doros"), named(session, "Kreon One-Eye")
    session.do(lambda draft: draft.tell("opposed_won", doros, target=kreon))
    assert "Doros wins a contest." in told(session, True)


def test_a_blow_that_a_point_parried_fells_nobody():
    session = a_new_evening("kosmos")
    doros, kreon = named(session, "Doros"), named(session, "Kreon One-Eye")
    session.do(fights.add, Member(kreon))
    blow(session, kreon, doros)
    assert both(session).count("Kreon One-Eye fells Doros") == 2
    session.do(heroism.parry, doros, next(iter(rescue.sacrifices(session.campaign.characters[doros].sheet))))
    session.do(fights.end)
    assert not re.search("fells|wounds|death|dies|ground", both(session))


@pytest.mark.parametrize(("regained", "is_down"), [(1, True), (6, False)])
def test_a_scratch_takes_a_fall_back_only_if_it_heals_enough(regained, is_down):
    session = a_new_evening("kosmos")
    doros, kreon = named(session, "Doros"), named(session, "Kreon One-Eye")
    session.do(fights.add, Member(kreon))
    for _turn in session.campaign.fight.order:
        session.do(turns.next_turn)
    session.do(wounds.hurt, doros, session.campaign.health(doros)[0] + 2, False)
    throw(session, ScriptedDice({"scratch": (regained,)}), heroism.scratch, doros)
    session.do(fights.end)
    assert "close to death" not in told(session)
    assert (session.campaign.is_out(doros), "Doros is left on the ground" in told(session)) == (
        is_down,
        is_down,
    )


@pytest.mark.parametrize(("surrenders", "verb"), [(False, "flee"), (True, "surrender")])
def test_a_rout_is_told_as_the_gm_said_and_its_cause_is_the_turning_point(surrenders, verb):
    session = demo_on_saturday("kosmos")
    blow(session, named(session, "Doros"), named(session, "Kreon One-Eye"))
    session.do(morale.rout, surrenders)
    session.do(fights.end)
    for recap in (told(session), told(session, True)):
        assert re.search(r"The fight turns in round \d, when Doros fells Kreon One-Eye\.", recap)
        assert f"the Brazen boar and the bandits {verb}." in recap


def test_copies_are_counted_and_a_lone_one_has_no_number():
    session = a_new_evening("goblins")
    for name, count in (("Cretan Archer", 2), ("The Bronze Bride", 1), ("Mastiff", 1)):
        template = named(session, name) if name == "Mastiff" else session.do(roster.create, name, "template")
        session.do(fights.add, Member(template, count))
    for foe in [each.id for each in session.campaign.fight.order if each.side == "foe"]:
        session.do(fights.leave, foe)
    session.do(turns.next_turn)
    session.do(fights.end)
    assert "faces two Cretan Archers, a mastiff and the Bronze Bride." in told(session, True)
    assert "the two Cretan Archers, the mastiff and the Bronze Bride leave the fight." in told(session, True)


def against_bandits():
    session = demo_on_saturday("kosmos")
    template = session.campaign.of_kind("extra")[0].template
    session.do(fights.end)
    wait(session, days=7)
    session.do(fights.start)
    (horde,) = session.do(fights.add, Member(template, 12))
    session.do(turns.next_turn)
    return session, horde


def mow(draft, horde, count):
    draft.tell("clash", draft.campaign.party()[0].id, target=horde)
    wounds.record(draft, horde, replace(draft.sheet(horde), fallen=count), count)


@pytest.mark.parametrize(
    ("count", "deed", "ending"),
    [
        (1, "cuts into the ranks of the bandits", "fighting stops"),
        (12, "finishes off the bandits", "party wins"),
    ],
)
def test_a_horde_is_felled_only_when_none_is_left(count, deed, ending):
    session, horde = against_bandits()
    session.do(mow, horde, count)
    session.do(fights.end)
    for for_players in (False, True):
        assert deed in told(session, for_players) and ending in told(session, for_players)


@pytest.mark.parametrize(("is_used", "length"), [(False, "after 1 round;"), (True, "after 2 rounds;")])
def test_a_round_in_which_nobody_acted_does_not_count(is_used, length):
    session, horde = against_bandits()
    session.do(mow, horde, 1)
    while session.campaign.fight.round < 2:
        session.do(turns.next_turn)
    if is_used:
        session.do(mow, horde, 2)
    session.do(fights.end)
    assert both(session).count(length) == 2


def test_a_horde_is_plural_in_the_log():
    session = demo_on_saturday("kosmos")
    session.do(fights.leave, session.campaign.of_kind("extra")[0].id)
    read = session.campaign.game.phrasebook.read
    assert read(*session.log[-1].for_players()) == "The bandits leave the fight."
    i18n.set_language("fr")
    assert read(*session.log[-1].facts) == "Les bandits quittent le combat."


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_every_verb_of_the_log_has_a_plural(game, language):
    i18n.set_language(language)
    sentences = GAMES[game].phrasebook.sentences.values()
    texts = (i18n._(each) if isinstance(each, str) else i18n.ngettext(*each, 2) for each in sentences)
    clauses = [
        found[1] for text in texts if (found := re.match(r"\{who\}( (?!and |et |had |will )\w.*)", text))
    ]
    assert len(clauses) > 40
    assert [clause for clause in clauses if verbs.in_plural(clause).split()[:4] == clause.split()[:4]] == []


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        ("The water heaves. Eyes open! " + "And then " * 12 + "the…", "The water heaves. Eyes open!"),
        ("And then " * 15 + "the…", ""),
        ("The door opens…", "The door opens…"),
    ],
)
def test_a_passage_that_was_cut_stops_at_its_last_whole_sentence(stored, kept):
    assert words.shown_text(Fact("text_shown", {"opening": stored})) == kept


def test_slides_break_between_sentences():
    long = page.RecapParagraph("The tide comes in again. " * 40)
    assert [each[-6:] for each in page.as_slides(page.Page("", "", (long,)), "T")] == ["again."] * 2


def test_the_players_recap_does_not_pick_out_the_names_that_the_gm_has_a_sheet_for():
    session = a_new_evening("goblins")
    scene = session.do(scenes.add, "The cellar")
    session.do(scenes.write, scene, "Soot-Eye waits here.")
    session.do(scenes.play, scene)
    session.do(handouts.show_text, "A note is signed by Drearleaf.")
    session.do(evenings.rename, last_evening(session).id, "The betrayal")
    assert "Met or mentioned: Soot-Eye." in told(session)
    assert told(session, True).endswith("“A note is signed by Drearleaf.”\n")
    assert ("betrayal" in told(session), "betrayal" in told(session, True)) == (True, False)


def test_a_scene_ticked_by_mistake_was_not_played():
    session = a_new_evening("goblins")
    scene = session.do(scenes.add, "The cellar")
    session.do(scenes.mark_played, scene, True)
    assert "cellar" in told(session)
    session.do(scenes.mark_played, scene, False)
    assert "cellar" not in told(session)


@pytest.mark.parametrize("for_players", [False, True])
def test_retouched_in_mid_fight_and_played_on_it_has_one_ending(for_players):
    session = demo_on_saturday("goblins")
    session.do(find, named(session, "Grizzk"), "a key")
    retouch(session, for_players, "The party faces", "Our heroes brave")
    played.fight_it_out(session)
    session.do(find, named(session, "Morve"), "a map")
    session.do(evenings.remark, "Dawn breaks.")
    retouched = told(session, for_players)
    session.do(evenings.rewrite, last_evening(session).id, for_players, None)
    assert "undecided" not in retouched
    assert retouched == told(session, for_players).replace("The party faces", "Our heroes brave")


def test_what_the_gm_cut_stays_cut_and_the_language_stays():
    session = a_new_evening("goblins")
    session.do(find, named(session, "Grizzk"), "a key")
    retouch(session, True, "Night falls.", "")
    i18n.set_language("fr")
    session.do(evenings.remark, "Dawn breaks.")
    assert told(session, True).endswith("*\n\nThe party finds a key.\n\nDawn breaks.\n")


def test_later_play_goes_above_the_ending_that_release_0_2_wrote():
    session = a_new_evening("goblins")
    old = Rewritten("My words.\n\n# In the end\n\nMet: Vorn.", len(session.log))
    session.do(evenings.rewrite, last_evening(session).id, False, old)
    session.do(find, named(session, "Grizzk"), "a key")
    ending = "\n\nThe party finds a key.\n\n## In the end\n\nMet: Vorn.\n\nLoot: Grizzk (a key)\n"
    assert told(session).endswith("My words." + ending)
    retouch(session, False, "My words.", "My story.")
    assert told(session).endswith("My story." + ending)


@pytest.mark.parametrize("before", ["untouched", "retouched elsewhere", "itself retouched", "of 0.2"])
def test_what_is_taken_back_leaves_the_players_recap_and_its_slides(before):
    session = a_new_evening("goblins")
    session.do(find, named(session, "Grizzk"), "a key")
    session.do(find, named(session, "Grizzk"), "a cursed ring")
    ring = session.log[-1].id
    session.do(handouts.show_text, "A candle burns low. The murderer is Soot-Eye, of course.")
    passage = session.log[-1].id
    if before == "of 0.2":
        text = "Night falls. “A candle burns low. The murderer is Soot-Eye, of course.”\n\n# In the end\n\n"
        old = Rewritten(text + "Loot: a cursed ring for Grizzk.", len(session.log))
        session.do(evenings.rewrite, last_evening(session).id, True, old)
    elif before != "untouched":
        change = ("falls.", "falls. It rains.") if "elsewhere" in before else ("of course", "naturally")
        retouch(session, True, *change)
    assert "murderer" in told(session, True) and "cursed" in told(session, True)
    withhold(session, ring, passage)
    for theirs in (told(session, True), " ".join(page.as_slides(page_of(session, True), ""))):
        assert "Night falls." in theirs and (before == "of 0.2" or "finds a key." in theirs)
        assert not re.search("murderer|Soot-Eye|candle|cursed", theirs)
    assert "murderer" in told(session)
    session.undo()
    assert "murderer" in told(session, True)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("play", [played.goblin_evening, played.kosmos_evening])
def test_a_whole_evening_reads_as_prose_for_the_players(play, language):
    i18n.set_language(language)
    session = play()
    paragraphs = [each.text for each in page_of(session, True).paragraphs]
    assert len(paragraphs) > 6
    assert [text for text in paragraphs if not re.search(r"\.\s?[”»]?$", text)] == []
    assert not re.search(r"×|XP|Secret|[{}(]", " ".join(paragraphs))
    assert page_of(session, False).paragraphs[-1].is_item


def test_hidden_foes_who_lost_the_first_round_are_not_counted_for_the_players():
    session = demo_on_saturday("goblins")
    session.do(fights.end)
    wait(session, days=7)
    session.do(fights.start)
    since = len(session.log)
    session.do(fights.add, Member(named(session, "Guard"), 3, hidden=True))
    session.do(fights.surprise, "foe")
    while session.campaign.fight.round < 2:
        session.do(turns.next_turn)
    session.do(fights.end)
    entries = list(session.log)[since:]
    assert "sits_out" in {fact.kind for entry in entries for fact in entry.facts}
    public = session.campaign.game.phrasebook.read(*(f for entry in entries for f in entry.for_players()))
    assert "guard" not in f"{public} {told(session, True)}".lower()


def test_a_hero_who_wakes_as_the_fight_ends_is_not_left_on_the_ground():
    session = demo_on_saturday("kosmos")
    hero = session.campaign.party()[0]
    session.do(wounds.hurt, hero.id, session.campaign.health(hero.id)[0], False)
    assert session.campaign.is_out(hero.id)
    session.do(fights.end)
    assert not session.campaign.is_out(hero.id) and "left on the ground" not in both(session)


def test_a_passage_too_long_to_quote_says_that_it_goes_on():
    assert asides.opening("The bell tolls. " * 40).endswith("tolls. […]")
    assert asides.opening("The bell tolls. " * 2) == "The bell tolls. The bell tolls."


def test_every_named_foe_who_falls_is_told_once():
    session = demo_on_saturday("kosmos")
    for name in ("Kreon One-Eye", "Brazen boar"):
        session.do(wounds.hurt, named(session, name), 99, False)
    session.do(fights.end)
    assert both(session).count("Kreon One-Eye fall.") == 2


def test_a_hero_who_defied_death_came_close_to_it():
    session = a_new_evening("kosmos")
    doros = named(session, "Doros")
    session.do(fights.add, Member(named(session, "Kreon One-Eye")))
    session.do(turns.next_turn)
    session.do(wounds.hurt, doros, 30, False)
    session.do(heroism.defy_death, doros)
    session.do(wounds.heal, doros, 5)
    session.do(fights.end)
    assert "Doros comes close to death" in told(session, True)


def test_only_the_gm_is_told_how_many_of_a_horde_fell():
    session, horde = against_bandits()
    session.do(mow, horde, 3)
    session.do(morale.end_in_a_rout, False)
    assert "; 3 of the bandits fall;" in told(session, False)
    assert "; the ranks of the bandits are thinned;" in told(session, True)
