"""Two tables play the same evening, and differ only in what the GM keeps secret."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen.campaign import evenings
from gmscreen.campaign.model import Belonging, Counter, Member
from gmscreen.dice.source import RandomDice
from gmscreen.games import GAMES
from gmscreen.games.kosmos import rolling
from gmscreen.play import (
    belongings,
    contests,
    counters,
    effects,
    fights,
    handouts,
    overview,
    roster,
    scenes,
    showcase,
    turns,
)
from gmscreen.recap import chronicle, recaps
from gmscreen.rules.kosmos.checks import PLAIN
from gmscreen.rules.kosmos.sheet import Career, Sheet
from gmscreen_ui.games import ui_of
from gmscreen_ui.players import public
from played import demo_on_saturday, strike
from tables import table


def secret_roll(draft, cast, text):
    showcase.keep_rolls_secret(draft, True)
    overview.roll_freely(draft, "2d6", True)
    showcase.keep_rolls_secret(draft, False)


def secret_counter(draft, cast, text):
    for counter in (Counter("", text, None, each="round"), Counter("", text, cast["hidden"], secret=False)):
        counters.move(draft, counters.save(draft, counter), len(text))


def true_name(draft, cast, text):
    roster.describe(draft, cast["masked"], text, "npc", [text])
    draft.put(replace(draft.character(cast["masked"]), gender="feminine"))


def handout_titles(draft, cast, text):
    for handout in handouts.in_order(draft.campaign):
        handouts.edit(draft, handout.id, text, handout.text)


def scene_words(draft, cast, text):
    for scene in scenes.in_order(draft.campaign):
        scenes.rename(draft, scene.id, text)
        scenes.write(draft, scene.id, text)


def numbers(draft, cast, text):
    score = "CHA" if draft.game.key == "goblins" else "appeal"
    roster.edit_sheet(
        draft, cast["masked"], replace(draft.sheet(cast["masked"]), **{score: len(text) % 5 + 1})
    )


def hidden_suffers(draft, cast, text):
    roster.overrule(draft, cast["hidden"], replace(draft.sheet(cast["hidden"]), wounds=len(text) % 2), "", 0)


def hidden_join(draft, cast, text):
    fights.add(draft, Member(cast["template"], len(text), hidden=True, alias="Stranger"))


SECRETS = (
    lambda draft, cast, text: roster.describe(draft, cast["hidden"], text, "npc", []),
    *(secret_roll, secret_counter, true_name, handout_titles, numbers, hidden_suffers, hidden_join),
    lambda draft, cast, text: roster.write_notes(draft, cast["masked"], text),
    lambda draft, cast, text: fights.leave(draft, cast["hidden"]),
    lambda draft, cast, text: effects.begin(draft, cast["bystander"], text, None, "major", secret=True),
    lambda draft, cast, text: showcase.set_portrait(draft, cast["masked"], text.encode()),
    lambda draft, cast, text: evenings.remark(draft, text, secret=True),
    lambda draft, cast, text: handouts.add(draft, text, text) if len(draft.campaign.handouts) < 9 else None,
    scene_words,
    lambda draft, cast, text: (
        draft.put(replace(draft.fight, name=text)) or draft.tell("edited", cast["hidden"])
    ),
)


def next_in_sight(draft, cast):
    turns.next_turn(draft)
    while draft.combatant(draft.fight.active).hidden:
        turns.next_turn(draft)


def outdone_by_the_hidden(draft, cast):
    contests.settle(draft, (cast["hero"], (0, 1)), (cast["hidden"], (0, 2)))


def gift_from_the_hidden(draft, cast):
    belongings.change(draft, cast["hidden"], (Belonging("key"),))
    belongings.give(draft, cast["hidden"], cast["hero"], (Belonging("key"),))


def another_scene(draft, cast):
    playing = draft.campaign.overview.scene
    scenes.play(draft, next(each.id for each in scenes.in_order(draft.campaign) if each.id != playing))


OPEN_MOVES = (
    another_scene,
    outdone_by_the_hidden,
    gift_from_the_hidden,
    next_in_sight,
    lambda draft, cast: counters.move(draft, cast["alarm"], 1),
    lambda draft, cast: strike(draft, cast["hero"], cast["masked"]),
    lambda draft, cast: strike(draft, cast["masked"], cast["hero"]),
    lambda draft, cast: handouts.show(draft, cast["handout"]),
    lambda draft, cast: evenings.remark(draft, "The bell rings."),
)


def what_the_players_get(game, moves, with_secrets):
    """Their screen after each move, and their recap at the end."""
    session = demo_on_saturday(game)
    campaign = session.campaign
    masked, hidden = [
        c.id for c in campaign.fight.order if c.side == "foe" and c.id != campaign.fight.active
    ][:2]
    cast = {
        "masked": masked,
        "hidden": hidden,
        "hero": campaign.party()[0].id,
        "bystander": campaign.party()[1].id,
        "template": campaign.of_kind("template")[0].id,
        "alarm": session.do(counters.save, Counter("", "Alarm", None, 0, 30, secret=False)),
        "handout": handouts.in_order(campaign)[0].id,
    }
    session.do(fights.set_alias, masked, "Stranger")
    session.do(fights.hide_or_reveal, hidden)
    screens = []
    for seed, (move, secret, text) in enumerate(moves):
        session.dice = RandomDice(seed)
        session.do(move, cast)
        screens.append(public.build(session, ui_of(game)))
        if with_secrets:
            session.do(secret, cast, text)
            assert public.build(session, ui_of(game)) == screens[-1]
    session.do(fights.end)
    told = chronicle.write(recaps.as_players_know(session.log), session.campaign, GAMES[game].vocabulary)
    return screens, told


WORDS = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=6)
MOVES = st.tuples(st.sampled_from(OPEN_MOVES), st.sampled_from(SECRETS), WORDS)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20, phases=[Phase.generate])  # shrinking whole evenings takes minutes
@given(st.lists(MOVES, min_size=4, max_size=14))
def test_no_secret_changes_their_screen_or_their_recap(game, moves):
    assert what_the_players_get(game, moves, True) == what_the_players_get(game, moves, False)


@pytest.mark.parametrize("game", GAMES)
def test_what_passes_between_a_pc_and_someone_unseen_is_told_without_their_name(game):
    session = demo_on_saturday(game)
    hero = session.campaign.party()[0]
    hidden, seen = [c.id for c in session.campaign.fight.order if c.side == "foe"][:2]
    session.do(fights.hide_or_reveal, hidden)

    session.do(gift_from_the_hidden, {"hidden": hidden, "hero": hero.id})
    assert public.build(session, ui_of(game)).narration.results == (f"{hero.name} receives: key.",)
    told = repr(session.log[-1].for_players())
    assert hidden not in told and session.campaign.characters[hidden].name not in told

    session.do(gift_from_the_hidden, {"hidden": hidden, "hero": seen})
    assert not session.log[-1].for_players()
    session.do(strike, hidden, hero.id)
    assert "attack" not in [fact.kind for fact in session.log[-1].for_players()]


@pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "Shadows"}])
def test_the_number_of_a_horde_does_not_give_away_another(secret):
    (session,) = table("kosmos")
    pirates = session.do(roster.create, "Pirates", "template", Sheet("rabble"))
    session.do(fights.add, Member(pirates, 6, **secret))
    (seen,) = session.do(fights.add, Member(pirates, 4))
    assert session.campaign.characters[seen].name == "Pirates"
    assert "Pirates 2" not in repr(session.log[-1].for_players())


def test_a_roll_does_not_tell_the_players_the_career_of_an_npc():
    career = Career("Assassin", 3)
    session, beggar = table("kosmos", Sheet("rival", careers=(career,)))
    session.do(fights.add, Member(beggar, alias="Old beggar"))
    session.do(rolling.roll_action, beggar, "mind", career, PLAIN)
    entry, read = session.log[-1], session.campaign.game.phrasebook.read
    assert "Assassin" in read(*entry.facts)
    assert "Old beggar" in repr(entry.for_players()) and "Assassin" not in repr(entry.for_players())
