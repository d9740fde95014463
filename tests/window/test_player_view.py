import pytest
import wakepy
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from gm import LoadedDice
from gmscreen.campaign.model import Member
from gmscreen.games.goblins import combat
from gmscreen.play import effects, fights, handouts, overview, roster, scenes, turns
from gmscreen.rules.goblins.attack import Attack
from gmscreen_ui.players import lineup, public, rows
from gmscreen_ui.players.display import PlayerDisplay
from played import wait
from story import finish, with_party
from tables import throw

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
    assert (shown(demo).title, shown(demo).narration.title) == ("Round 2", "Grizzk hits Guard 2")
    assert (figure(demo, "Captain Vorn").acting, figure(demo, "Guard 1").up_next) == (True, True)
    assert (figure(demo, "Morve").health.text, figure(demo, "Guard 2").state) == ("9/18", "Badly wounded")
    assert (figure(demo, "Grizzk").actions, figure(demo, "Guard 2").actions) == ((1, 2), (0, 0))
    assert figure(demo, "Pustule").effects == (public.PublicEffect("Headlong flight", "2 rounds", "mind"),)
    assert shown(demo).wounds == ("Guard 2 is badly wounded.",)
    assert (figure(demo.run("npc_state"), "Guard 2").state, shown(demo).wounds) == ("", ())
    assert not demo.restart().window.players.is_open


@pytest.mark.parametrize(
    ("assassin", "after"), [("Captain Vorn", "Grizzk"), ("Guard 6", "Guard 5"), ("Fouinard", "Guard 6")]
)
def test_the_turn_passing_to_someone_hidden_changes_no_pixel(demo, assassin, after):
    demo.select(assassin).keys("v", "<F7>").pass_turns_to(after)
    before = pixels(demo)
    assert demo.press("Space").active == assassin
    assert pixels(demo) == before
    assert pixels(demo.press("Space")) != before


def test_secrets_survive_a_restart_and_hold_from_the_first_frame(demo):
    demo.select("Guard 6").keys("v").select("Captain Vorn").run("alias").keys("The masked one", ENTER)
    demo.restart().press("F7")
    assert (demo.badges("Guard 6"), demo.badges("Captain Vorn")) == (["hidden"], ["“The masked one”"])
    everything = repr(shown(demo))
    assert "The masked one" in everything
    for secret in ("Guard 6", "Vorn", "24", "key to the vault", "Ambush", "Chain mail"):
        assert secret not in everything
    display = demo.window.players.display
    assert (display.findChildren(QWidget), display.toolTip()) == ([], "")


def test_a_secret_roll_is_not_shown(demo):
    before = shown(demo.press("F7"))
    assert shown(demo.keys("<Shift+V>", "r", ENTER, "12", ENTER)) == before
    assert shown(demo.keys("<Shift+V>", "r", ENTER, "12", ENTER)).narration.throws[0].faces == (1, 2)


def test_a_picture_and_a_text_are_shown_then_put_away(demo, tmp_path, monkeypatch):
    picture = QImage(3000, 2000, QImage.Format.Format_RGB32)
    picture.fill(0x00FF00)
    picture.save(str(tmp_path / "map.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_arguments: (str(tmp_path / "map.png"), ""))
    demo.press("F7").run("add_text").fill("text", "<b>Run</b> & hide", finish="").apply().run("add_picture")
    assert (shown(demo).text, shown(demo).picture) == ("", None)
    *_demos, text, picture = demo.panel("handouts").tiles.in_use
    assert shown(demo.click_on(text)).text == "<b>Run</b> & hide"
    assert shown(demo.click_on(picture)).text == ""
    assert pixels(demo).pixelColor(670, 240).green() > 240
    assert (shown(demo.run("withdraw")).text, shown(demo).picture) == ("", None)


def test_an_action_is_told_until_the_end_of_the_next_turn(demo):
    demo.press("F7").keys("a", "6", "56", ENTER, "d", "5", "11", ENTER)
    assert (figure(demo, "Morve").state, shown(demo).narration.results[-1]) == ("Dying", "Morve is dying.")
    assert (figure(demo, "Pustule").state, figure(demo, "Pustule").reserve) == ("", "Sanity 15/18")
    assert shown(demo.press("Space")).narration
    assert shown(demo.press("Space")).narration is None


def test_outside_a_fight_a_roll_fades_and_the_screen_rests_on_the_party(demo):
    demo.press("F7").desk.do(fights.end)
    assert (shown(demo).narration, len(shown(demo).tokens)) == (None, 4)
    resting = pixels(demo)
    throw(demo.session, LoadedDice(6, 5), overview.roll_freely, "2d6", True)
    assert shown(demo).narration.throws[0].verdict == "11"
    wait(demo.session, minutes=2)
    demo.window.players.refresh()
    assert pixels(demo) == resting


def test_outside_a_fight_a_picture_fills_the_monitor(demo, tmp_path):
    picture = QImage(1600, 900, QImage.Format.Format_RGB32)
    picture.fill(0x00FF00)
    picture.save(str(tmp_path / "map.png"))
    demo.press("F7").desk.do(fights.end)
    demo.desk.do(handouts.show, demo.desk.do(handouts.add, "Map", "", (tmp_path / "map.png").read_bytes()))
    assert {pixels(demo).pixelColor(x, y).name() for x in (40, 920) for y in (30, 510)} == {"#00ff00"}


def test_in_a_crowd_the_pcs_keep_their_rows_and_the_others_are_counted(demo):
    demo.desk.do(fights.add, Member(demo.character("Guard").id, 35))
    tokens = shown(demo.press("F7")).tokens
    kept, rest = lineup.choose(tokens, rows.height_of, 880)
    assert (len(tokens), len(kept), rest) == (46, 7, "+ 38 foes, 1 down")
    assert {"Fouinard", "Grizzk", "Morve", "Pustule"} < {token.name for token in kept}
    assert [token.up_next for token in kept].count(True) == 1


def test_those_who_share_an_alias_are_numbered_as_they_are_seen(demo):
    def sailors():
        return sorted(token.name for token in shown(demo).tokens if "Sailor" in token.name)

    guard = demo.press("F7").character("Guard").id
    lurkers = demo.desk.do(fights.add, Member(guard, 2, alias="Sailor", hidden=True))
    (first,) = demo.desk.do(fights.add, Member(guard, alias="Sailor"))
    assert sailors() == ["Sailor"]
    demo.desk.do(fights.add, Member(guard, 2, alias="Sailor"))
    assert sailors() == ["Sailor 1", "Sailor 2", "Sailor 3"]
    demo.desk.do(fights.remove, first)
    demo.desk.do(fights.hide_or_reveal, lurkers[1])
    assert sailors() == ["Sailor 2", "Sailor 3", "Sailor 4"]
    assert shown(demo).narration.results == ("Sailor 4 appears!",)


def test_only_the_window_that_fills_a_monitor_refuses_the_keyboard(demo):
    view = demo.press("F7").window.players
    refuses = Qt.WindowType.WindowDoesNotAcceptFocus
    assert not view.display.windowFlags() & refuses
    assert PlayerDisplay(view.public(), fills_monitor=True).windowFlags() & refuses


def test_the_screen_stays_awake_while_it_is_open(demo):
    assert wakepy.modecount() == 0
    demo.press("F7").window.players.open(None)
    assert wakepy.modecount() == 1
    demo.window.players.display.close()
    assert (wakepy.modecount(), demo.window.commands.actions["player_view"].isChecked()) == (0, False)


def test_it_comes_back_after_a_crash(demo, home):
    demo.press("F7")
    left_by_a_crash = (home / "settings.json").read_bytes()
    demo.quit()
    (home / "settings.json").write_bytes(left_by_a_crash)
    demo.launch().qtbot.waitUntil(lambda: demo.window.players.is_open)


def test_the_gm_sees_in_small_what_the_players_see(demo):
    assert not demo.window.preview.isVisible()
    demo.press("F7").window.activateWindow()
    demo.click_on(demo.window.preview)
    preview = demo.panel("players").preview
    before = [each.grab().toImage() for each in (demo.window.preview, preview)]
    demo.desk.do(turns.next_turn)
    assert preview.isVisible()
    assert all(each.grab().toImage() not in before for each in (demo.window.preview, preview))


def test_previously_wipes_the_last_action(demo):
    assert shown(demo.press("F7").keys("a", "6", "56", ENTER)).narration
    assert shown(demo.run("previously")).text.startswith("Previously…")
    assert shown(demo).narration is None
    assert shown(demo.run("withdraw")).narration is None


def test_no_wound_is_told_while_the_state_of_npcs_is_kept_back(demo):
    demo.press("F7").run("npc_state").keys("a", "6", "24", "53", "4", ENTER)
    assert (shown(demo).narration.title, shown(demo).wounds) == ("Grizzk hits Guard 2", ())


def test_a_roll_fades_on_time_although_the_gm_works_meanwhile(demo):
    demo.press("F7").desk.do(fights.end)
    throw(demo.session, LoadedDice(6, 5), overview.roll_freely, "2d6", True)
    wait(demo.session, seconds=80)
    demo.desk.do(overview.rename, "Ink")
    assert shown(demo).narration
    wait(demo.session, seconds=10)
    demo.qtbot.waitUntil(lambda: shown(demo).narration is None)


def test_one_who_has_fled_is_added_again_as_the_form_says(demo):
    def added_again():
        demo.desk.do(fights.leave, demo.character("Captain Vorn").id)
        return demo.run("add_combatants").keys("Vorn", "<Tab>")

    demo.press("F7")
    added_again().click("Hide from the players").fill("alias", "A pilgrim", finish="").click("Ally").apply()
    assert demo.badges("Captain Vorn") == ["hidden", "“A pilgrim”", "Ally"]
    assert [fact.kind for fact in demo.session.log[-1].for_players()] == []
    assert "Vorn" not in repr(shown(demo)) and "pilgrim" not in repr(shown(demo))
    assert added_again().apply().badges("Captain Vorn") == ["hidden", "“A pilgrim”", "Ally"]


def test_a_blow_that_armour_stops_tells_of_no_wound(demo):
    demo.press("F7").keys("d", "3", "9").apply()
    assert shown(demo).wounds
    demo.keys("d", "3", "0").apply()
    assert (shown(demo).wounds, shown(demo).narration.results[-1]) == ((), "The blow does no harm.")


def test_one_who_comes_alone_has_no_number(demo):
    template = demo.desk.do(roster.create, "Mastiff", "template")
    for _arrival in range(2):
        demo.desk.do(fights.add, Member(template))
    assert {each.name for each in shown(demo.press("F7")).tokens} >= {"Mastiff", "Mastiff 2"}


@pytest.mark.parametrize("is_shown", [False, True])
def test_the_gms_own_dice_reach_the_players_only_if_they_say_so(demo, is_shown):
    demo.run("free_roll").press("Tab")
    if is_shown:
        demo.click("Shown to the players")
    finish(demo)
    assert (demo.session.log[-1].facts[-1].kind, bool(demo.session.log[-1].for_players())) == (
        "free_roll",
        is_shown,
    )


def test_what_happens_to_a_pc_during_a_hidden_turn_is_seen_at_once(demo):
    demo.select("Captain Vorn").keys("v", "<F7>", "<Space>")
    left, morve = figure(demo, "Morve").actions[0], demo.character("Morve").id
    demo.desk.do(turns.spend_action, morve)
    demo.desk.do(effects.begin, morve, "Stung", None)
    demo.settle()
    assert figure(demo, "Morve").actions[0] == left - 1
    assert "Stung" in [each.name for each in figure(demo, "Morve").effects]
    assert figure(demo, "Grizzk").acting


def test_the_only_copy_in_sight_has_no_number(demo):
    for n in range(6, 1, -1):
        demo.select(f"Guard {n}").keys("v")
    assert [each.name for each in shown(demo.press("F7")).tokens if "Guard" in each.name] == ["Guard"]
    demo.select("Guard 2").keys("v")
    assert [each.name for each in shown(demo).tokens if "Guard" in each.name] == ["Guard 1", "Guard 2"]


def test_a_horde_left_out_of_a_crowd_is_not_counted_as_one_foe(ford):
    tokens = shown(ford.press("F7")).tokens
    assert "1 group" in lineup.choose(tokens, rows.height_of, 1)[1]


def test_a_horde_goes_by_its_members_name(ford):
    assert [each.name for each in shown(ford.press("F7")).tokens if each.is_group] == ["The bandits"]


def test_a_new_scene_clears_the_last_roll(gm):
    cellar = with_party(gm, text="Rain.").desk.do(scenes.add, "Cellar")
    assert shown(finish(gm.press("F7").keys("d", "Ada", ENTER, "2"))).narration
    gm.desk.do(scenes.play, cellar)
    gm.settle()
    assert shown(gm).narration is None


def test_a_riposte_is_told_before_the_defence_against_it(demo):
    grizzk, guard = (demo.character(name).id for name in ("Grizzk", "Guard 2"))
    demo.press("F7").load_dice(2, 2, 1, 1, 2, 2, *[6] * 6)
    demo.desk.do(
        combat.attack, grizzk, guard, Attack(defence="parry", on_critical_defence="riposte", counter="parry")
    )
    demo.settle()
    assert shown(demo).narration.results[:2] == ("Guard 2 ripostes.", "Grizzk parries in vain.")
