"""Effects, waiting, several targets, paused fights, layouts, keys and looks."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QAbstractItemView, QLabel, QLineEdit, QWidget

from gmscreen import i18n
from gmscreen.games import GAMES
from gmscreen_ui.commands.rebind import KeysDialog
from gmscreen_ui.shell.reader import Reader
from gmscreen_ui.widgets import monitors, theme
from gmscreen_ui.widgets.button import Button

ENTER = "<Return>"


def test_an_effect_changes_rolls_in_both_games_while_it_lasts(gm):
    for game, row, term in (("goblins", "2", "− Dazzled 2 = 7"), ("kosmos", "2", "− Dazzled 2")):
        gm.quit()
        gm.open_demo(game).keys("f", row, "Dazzled").fill("modifier", "-2", "Return")
        bearer = gm.active
        assert term in gm.text()
        assert gm.pass_turns_to(bearer).badges(bearer)[-1] == "Dazzled −2 · 1 round"
        assert "Dazzled" not in " ".join(gm.press("Space").badges(bearer))


def test_an_effect_until_the_end_of_a_turn_or_until_removed(demo):
    demo.keys("f", "4", "Pinned").choose("unit", "until someone’s turn").choose("edge", "As it ends").apply()
    demo.keys("f", "4", "Cursed").choose("unit", "until removed").apply()
    assert sorted(demo.pass_turns_to("Grizzk").badges("Guard 1")) == ["Cursed", "Pinned"]
    assert demo.press("Space").badges("Guard 1") == ["Cursed"]


def test_waiting_lets_the_next_one_go_first_and_ticks_nothing(demo):
    demo.pass_turns_to("Pustule").press("Shift+W")
    assert (demo.active, demo.badges("Pustule")) == ("Guard 4", ["Headlong flight · 2 rounds"])
    assert [demo.press("Space").active for _turn in range(2)] == ["Pustule", "Guard 5"]


def test_several_targets_in_one_undo(demo):
    before = demo.campaign
    demo.keys("d", "4", "5").click("Several").click("Guard 5").click("Captain Vorn").apply()
    assert [demo.health(name) for name in ("Guard 1", "Guard 5", "Captain Vorn", "Guard 6")] == [
        16,
        16,
        24,
        18,
    ]
    assert demo.press("Ctrl+Z").campaign == before


def test_an_ally_is_no_default_target(demo):
    demo.select("Guard 2").run("change_side").press("Esc").keys("a", "<Esc>")
    assert (demo.badges("Guard 2"), demo.desk.selection.target) == (
        ["Ally"],
        demo.character("Captain Vorn").id,
    )


def test_a_paused_fight_is_intact_after_another(demo):
    before = demo.pass_turns_to("Fouinard").keys("x").campaign.fight
    guard = demo.sheet("Guard 2")
    demo.run("pause_fight").keys("n", "mast", ENTER, "2", ENTER, "<Space>", "<Space>", "<Ctrl+E>").restart()
    demo.click("Resume a paused fight…").keys(ENTER)
    assert (demo.campaign.fight, demo.sheet("Guard 2"), before.round) == (before, guard, 3)


def test_a_fight_ends_with_a_summary(demo):
    summary = demo.press("Ctrl+E").text(demo.panel("initiative"))
    assert summary[summary.index("The fight") :].splitlines()[:4] == [
        "The fight “Ambush in the archives” ends in round 2.",
        "Foes down: Guard 3.",
        "Grizzk goes from 18 to 15 health.",
        "Morve goes from 18 to 9 health.",
    ]


def test_docks_float_tab_and_are_remembered_for_each_layout(demo):
    docks = demo.window.docks
    docks["timers"].setFloating(True)
    demo.window.removeDockWidget(docks["log"])  # Qt 6.12 leaves a dock that is already in tabs where it is
    demo.window.tabifyDockWidget(docks["initiative"], docks["log"])
    docks["log"].show()
    assert not demo.settle_window().press("F5").window.docks["timers"].isFloating()
    docks = demo.press("F6").restart().window.docks
    assert docks["timers"].isFloating()
    assert demo.window.tabifiedDockWidgets(docks["initiative"]) == [docks["log"]]
    assert not demo.run("reset_layout").window.docks["timers"].isFloating()


def test_shortcuts_work_from_a_floating_dock(demo):
    dock = demo.window.docks["initiative"]
    dock.setFloating(True)
    dock.activateWindow()
    demo.listing.setFocus()
    demo.qtbot.waitUntil(demo.listing.hasFocus)
    demo.keys("<Space>", "d", "5", "6", ENTER)
    assert (demo.active, demo.health("Morve")) == ("Captain Vorn", 5)


def test_a_layout_of_ones_own_and_the_lock(demo):
    demo.window.docks["timers"].close()
    demo.run("keep_layout").keys("Mine", ENTER).settle_window().press("F5").run("lock_layout").restart()
    demo.run("layout_own:Mine")
    assert demo.window.docks["timers"].isHidden()
    assert not demo.window.docks["log"].features()
    demo.run("forget_layout").settle_window()
    assert demo.app.settings.own_layouts == []


def test_the_stat_block_is_for_the_combat_layout_and_not_for_ones_own(demo):
    demo.run("keep_layout").keys("Mine", ENTER).settle_window()
    assert "edit_sheet" in demo.run("layout_combat").panel("sheet").view.shown
    assert "name" in demo.run("layout_own:Mine").panel("sheet").view.shown


def test_a_dock_saved_on_a_monitor_that_is_gone_comes_back(demo):
    dock = demo.window.docks["sheet"]
    dock.setFloating(True)
    dock.move(5000, 3000)
    dock = demo.restart().window.docks["sheet"]
    assert dock.isFloating()
    assert monitors.of(dock).geometry().contains(dock.geometry().center())


def test_a_key_is_rebound_with_its_conflict_shown(demo):
    dialog = demo.run("rebind").window.findChild(KeysDialog)
    demo.keys("next comb")
    dialog.key.setFocus()
    demo.keys("x")
    assert "Spend an action" in dialog.conflict.text()
    demo.click("Assign", dialog).click("Apply", dialog).settle_window().restart()
    assert demo.keys("<Space>", "x").active == "Captain Vorn"
    sheet = demo.run("key_sheet").window.findChild(Reader).page.toPlainText()
    assert "next passage" in sheet  # which is in no menu
    assert ("Next combatant\nX" in sheet, "Spend an action" in sheet) == (True, False)


@pytest.mark.parametrize("game", GAMES)
def test_no_two_commands_share_a_key(gm, game):
    commands = gm.open_demo(game).window.commands
    keys = [key for command in commands for key in command.keys]
    assert len(keys) == len(set(keys))


def test_hints_lead_through_a_turn_then_stay_away(demo):
    hint = demo.window.hints.label
    assert "click the target" in hint.text()
    demo.keys("a", "4", ENTER, ENTER)
    assert "(Space) passes the turn" in hint.text()
    assert demo.press("Ctrl+E").window.hints.isHidden()
    demo.press("Ctrl+Z", "Space").click("No more hints")
    assert demo.restart().window.hints.isHidden()


def luminance(name):
    channels = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]
    )
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


@pytest.mark.parametrize("name", theme.THEMES)
def test_every_ink_reads_on_every_ground_that_it_meets(name):
    colours = theme.THEMES[name]
    tones = ("plain", "muted", "accent", "good", "warn", "bad", "mind")
    pairs = [
        (ink, ground)
        for ink in tones
        for ground in ("window", "panel", "card", "raised", "active", f"{ink}_wash")
    ]
    pairs += [(ink, f"{tone}_wash") for ink in ("plain", "muted") for tone in ("accent", "bad", "mind")]
    ratios = {}
    for ink, ground in (*pairs, ("on_primary", "primary"), ("on_die", "die")):
        low, high = sorted(luminance(colours[each]) + 0.05 for each in (ink, ground))
        ratios[ink, ground] = high / low
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (1080, 1920)], ids=str)
@pytest.mark.parametrize(("game", "language"), [("goblins", "fr"), ("kosmos", "fr"), ("goblins", "en")])
def test_nothing_is_clipped_and_every_control_has_a_name(gm, game, language, size):
    i18n.set_language(language)
    gm.open_demo(game).settle_window(size).run("reset_layout")
    faults = []
    for layout in ("combat", "prep"):
        for name, dock in gm.run(f"layout_{layout}").window.docks.items():
            gm.run(f"show_{name}")
            for widget in dock.findChildren(QWidget):
                faults += [
                    f"{layout}/{name}: {fault}" for fault in _faults(widget, dock) if widget.isVisible()
                ]
    assert not faults, "\n".join(faults)
    assert gm.window.size().toTuple() == size


def _faults(widget, dock):
    if (
        isinstance(widget, Button | QLineEdit | QAbstractItemView)
        and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
    ):
        if not widget.accessibleName():
            yield f"{widget} has no name"
        if widget.mapTo(dock, widget.rect().topRight()).x() > dock.width():
            yield f"{widget.accessibleName()} sticks out"
    if isinstance(widget, Button) and widget.face.label and widget.width() < widget.sizeHint().width():
        yield f"{widget.face.label} is shortened"
    if (
        isinstance(widget, QLabel)
        and widget.wordWrap()
        and widget.heightForWidth(widget.width()) > widget.height()
    ):
        yield f"{widget.text()} is cut off"


def test_text_scales_and_the_theme_changes_in_mid_fight(demo):
    before = demo.listing.visualRect(demo.listing.model().index(0)).height()
    demo.press("Ctrl+=").settle_window().run("light_theme").settle_window()
    assert demo.listing.visualRect(demo.listing.model().index(0)).height() > before
    assert demo.window.grab().toImage().pixelColor(2, 400).lightness() > 200
    assert demo.press("Space").active == "Captain Vorn"


def test_the_log_follows_undo_pages_back_and_is_searched(demo):
    log = demo.panel("log")

    def lines():
        return [line.strip() for line in log.text.toPlainText().splitlines() if line.strip()]

    before = lines()
    demo.keys("d", "4", "5", ENTER, "<Space>", "d", "4", "6", ENTER)
    assert [line[:23] for line in lines()[-2:]] == ["Guard 1 takes 5 damage.", "Guard 1 takes 6 damage."]
    demo.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert lines() == before
    for _blow in range(20):
        demo.keys("h", "4", "1", ENTER)
    demo.restart()
    log = demo.panel("log")
    assert lines()[0] == "Show older entries"
    log.text.anchorClicked.emit(QUrl("older"))
    assert "joins the roster" in lines()[1]
    demo.click("Search the log").keys("HEADLONG pustule")
    demo.qtbot.waitUntil(lambda: len(lines()) == 2 and lines()[1].startswith("Pustule, composure"))


@pytest.mark.parametrize(("language", "heading"), [("en", "Run a fight"), ("fr", "Mener un combat")])
def test_f1_opens_the_guide_with_its_pictures(gm, language, heading):
    i18n.set_language(language)
    page = gm.open_demo("goblins").press("F1").window.findChild(Reader).page
    pictures = re.findall(r'<img src="([^"]+)"', page.toHtml())
    assert (heading in page.toPlainText(), len(pictures)) == (True, 3)
    assert all(
        page.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name)) for name in pictures
    )


def test_an_action_is_given_back(demo):
    assert demo.press("X").row("Grizzk").actions_left == 1
    assert demo.press("Shift+X").row("Grizzk").actions_left == 2


def test_the_campaign_is_renamed(demo):
    demo.run("rename_campaign").fill("name", "Rats", "Return")
    assert demo.restart().window.windowTitle() == "Rats — GM Screen"
