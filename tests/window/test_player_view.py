import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen.campaign import effects, fights, overview, roster, showcase, turns
from gmscreen.campaign.model import Member
from gmscreen.games import GAMES
from gmscreen_ui.games import ui_of
from gmscreen_ui.players import public
from tables import demo_session

ENTER = "<Return>"


def shown(gm):
    return gm.window.players.display.public


def figure(gm, name):
    return next(each for each in shown(gm).tokens if each.name == name)


def pixels(gm):
    return gm.window.players.display.grab().toImage()


def test_it_opens_only_when_asked_and_never_takes_the_keyboard(demo):
    assert not demo.window.players.is_open
    demo.press("F7").keys("a", "6", "24", "53", "4", ENTER, "<Space>")
    assert (shown(demo).title, shown(demo).roll) == (
        "Round 2",
        public.ShownRoll("Guard 2 · Parry", (5, 3), "Failure"),
    )
    assert (figure(demo, "Captain Vorn").acting, figure(demo, "Guard 1").up_next) == (True, True)
    assert (figure(demo, "Morve").health.text, figure(demo, "Guard 2").state) == ("9/18", "Badly wounded")
    assert figure(demo, "Pustule").effects[0].text == "Headlong flight · 2 rounds"
    assert figure(demo.run("npc_state"), "Guard 2").state == ""
    assert not demo.restart().window.players.is_open


@pytest.mark.parametrize(
    ("assassin", "after"), [("Captain Vorn", "Grizzk"), ("Guard 4", "Pustule"), ("Fouinard", "Guard 6")]
)
def test_the_turn_passing_to_someone_hidden_changes_no_pixel(demo, assassin, after):
    demo.select(assassin).keys("v", "<F7>").pass_turns_to(after)
    before = pixels(demo)
    assert demo.press("Space").active == assassin
    assert pixels(demo) == before
    assert pixels(demo.press("Space")) != before


def test_secrets_survive_a_restart_and_hold_from_the_first_frame(demo):
    demo.select("Guard 1").keys("v").select("Captain Vorn").run("alias").keys("The masked one", ENTER)
    demo.restart().press("F7")
    assert (demo.badges("Guard 1"), demo.badges("Captain Vorn")) == (["hidden"], ["“The masked one”"])
    everything = repr(shown(demo))
    assert "The masked one" in everything
    for secret in ("Guard 1", "Vorn", "24", "key to the vault", "Ambush", "Chain mail"):
        assert secret not in everything
    display = demo.window.players.display
    assert (display.findChildren(QWidget), display.toolTip()) == ([], "")


def test_a_secret_roll_is_not_shown(demo):
    before = shown(demo.press("F7"))
    assert shown(demo.keys("<Shift+V>", "r", ENTER, "12", ENTER)) == before
    assert shown(demo.keys("<Shift+V>", "r", ENTER, "12", ENTER)).roll.faces == (1, 2)


def test_a_picture_and_a_text_are_shown_then_put_away(demo, tmp_path, monkeypatch):
    picture = QImage(3000, 2000, QImage.Format.Format_RGB32)
    picture.fill(0x00FF00)
    picture.save(str(tmp_path / "map.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_arguments: (str(tmp_path / "map.png"), ""))
    before = demo.campaign.pictures
    demo.press("F7").run("showcase").keys("<b>Run</b> & hide").click("Choose a picture…").apply()
    assert shown(demo).text == "<b>Run</b> & hide"
    assert pixels(demo).pixelColor(670, 240).green() > 240
    demo.run("showcase").click("Show nothing")
    assert (shown(demo).text, shown(demo).picture, demo.campaign.pictures) == ("", None, before)


SECRETS = st.lists(
    st.tuples(
        st.sampled_from(
            [
                "notes",
                "true_name",
                "numbers",
                "hidden_joins",
                "hidden_suffers",
                "hidden_leaves",
                "effect",
                "roll",
                "portrait",
            ]
        ),
        st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=8),
    ),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize("game", GAMES)
@given(turns_passed=st.integers(0, 14), secrets=SECRETS)
def test_no_secret_changes_what_the_players_see(game, turns_passed, secrets):
    session = demo_session(game)
    masked, hidden = [c.id for c in session.campaign.fight.order if c.side == "foe"][:2]
    session.do(fights.set_alias, masked, "Stranger")
    session.do(fights.hide_or_reveal, hidden)
    session.do(showcase.keep_rolls_secret, True)
    for _turn in range(turns_passed):
        session.do(turns.next_turn)
    before = public.build(session.campaign, ui_of(game), 0)

    def tamper(draft, kind, text):
        template, sheet = draft.campaign.of_kind("template")[0].id, draft.sheet(masked)
        score = "CHA" if game == "goblins" else "appeal"
        {
            "notes": lambda: roster.write_notes(draft, masked, text),
            "true_name": lambda: roster.describe(draft, masked, text, "npc", [text]),
            "numbers": lambda: roster.edit_sheet(draft, masked, replace(sheet, **{score: len(text) % 5 + 1})),
            "hidden_joins": lambda: fights.add(draft, Member(template, len(text), hidden=True)),
            "hidden_suffers": lambda: roster.overrule(
                draft, hidden, replace(draft.sheet(hidden), wounds=len(text) * 3), "", 0
            ),
            "hidden_leaves": lambda: fights.leave(draft, hidden),
            "effect": lambda: effects.begin(draft, masked, text, None, secret=True),
            "roll": lambda: overview.roll_freely(draft, "2d6", draft.dice),
            "portrait": lambda: showcase.set_portrait(draft, masked, text.encode()),
        }[kind]()

    for kind, text in secrets:
        session.do(tamper, kind, text)
        assert public.build(session.campaign, ui_of(game), 0) == before


def test_a_roll_goes_with_its_round_and_the_dying_are_called_so(demo):
    demo.press("F7").keys("a", "6", "56", "<Return>", "d", "5", "11", "<Return>")
    figures = {figure.name: figure for figure in shown(demo).tokens}
    assert (figures["Morve"].state, figures["Pustule"].reserve) == ("Dying", "Sanity 15/18")
    assert shown(demo.pass_turns_to("Guard 6")).roll
    assert shown(demo.press("Space")).roll is None
