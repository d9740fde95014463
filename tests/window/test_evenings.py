"""Evenings, the GM's lines, recaps and reports, as a GM meets them."""

from datetime import timedelta
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from gmscreen.campaign import evenings
from gmscreen.games.goblins import downtime
from gmscreen.play import fights
from gmscreen.recap import situation
from gmscreen_ui.shell.fight_report import ReportDialog
from played import wait

ENTER = "<Return>"


def recap(gm):
    return gm.run("show_recap").panel("recap").text.toPlainText()


def log_lines(gm):
    return [line.strip() for line in gm.panel("log").text.toPlainText().splitlines() if line.strip()]


def note(gm, text, secret=False):
    line = gm.run("layout_play").run("show_log").panel("log").remark
    line.input.setFocus()
    gm.keys(text)
    if secret:
        return gm.keys(ENTER)
    return gm.click_on(line.tell).click_in_menu("Tell the players: put this note in their recap")


def test_a_line_goes_into_the_log_and_a_secret_one_stays_with_the_gm(demo, tmp_path, monkeypatch):
    note(demo, "*Bell*")
    note(note(demo, "Spy", secret=True), "Dawn")
    assert log_lines(demo)[-3:] == ["*Bell*", "(Secret) Spy", "Dawn"]
    assert "*Bell*\n(Secret) Spy\nDawn" in recap(demo)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_arguments: (str(tmp_path / "a.md"), ""))
    demo.click("For the players").click("Copy", demo.panel("recap")).click("Save…")
    assert "*Bell*\n\nDawn" in QApplication.clipboard().text()
    assert "\\*Bell\\*\n\nDawn" in (tmp_path / "a.md").read_text(encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_arguments: (str(tmp_path / "a.pdf"), ""))
    demo.click("Save…")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_the_log_filters_by_evening_character_and_kind(demo):
    wait(demo.session, days=7)
    demo.keys("d", "5", "2", ENTER, "d", "4", "1", ENTER).click("Search the log")
    demo.click("Evening").click_in_menu(QApplication.activePopupWidget().actions()[1].text())
    assert [line[:13] for line in log_lines(demo)] == ["ROUND 2", "Morve takes 2", "Guard 1 takes"]
    demo.click("Character", demo.panel("log")).click_in_menu("Morve")
    assert len(log_lines(demo)) == 2
    demo.click("Kind", demo.panel("log")).click_in_menu("Rolls")
    assert log_lines(demo) == ["Nothing matches."]
    assert len(log_lines(demo.click("Search the log"))) > 10


def test_an_evening_is_named_split_and_joined_again(demo):
    def menu(number, item):
        return demo.run("show_recap").click(f"Evening {number}", demo.panel("recap")).click_in_menu(item)

    menu(1, "Name the evening…").keys("Ink", ENTER)
    assert recap(demo).startswith("Evening 1: Ink")
    menu(1, "Split the evening…").keys("Round 1", ENTER, ENTER)
    assert (recap(demo)[:9], "The fight against Captain Vorn" in recap(demo)) == ("Evening 2", True)
    menu(2, "Join it to the one before")
    assert (recap(demo)[:14], len(demo.campaign.evenings)) == ("Evening 1: Ink", 1)


def test_an_ended_evening_takes_what_is_settled_after_it_and_the_story_begins_the_next(demo):
    demo.run("recap").desk.do(evenings.remark, "Noon")
    demo.restart().desk.do(downtime.award, "Ink", {demo.campaign.party()[0].id: 3})
    assert (recap(demo)[:9], "Noon" in recap(demo), "XP earned" in recap(demo)) == ("Evening 1", True, True)
    demo.run("next_turn").desk.do(evenings.remark, "Dusk")
    assert (recap(demo)[:9], "Dusk" in recap(demo), "Noon" in recap(demo)) == ("Evening 2", True, False)


def test_an_evening_goes_on_if_its_end_is_undone(demo):
    demo.run("recap").run("undo").run("next_turn")
    assert len(demo.campaign.evenings) == 1


def test_the_gms_own_words_are_kept_and_later_play_is_added_below(demo):
    made = recap(demo)
    demo.click("Rewrite", demo.panel("recap")).press("Ctrl+A").keys("# Ink", ENTER, "Wet").click("Done")
    demo.desk.do(evenings.remark, "Dawn")
    assert recap(demo.restart()).split()[-3:] == ["Ink", "Wet", "Dawn"]
    assert "Wet" not in recap(demo.click("For the players"))
    assert (
        recap(demo.click("For the GM").click("Make it again from the log")).count("\n")
        == made.count("\n") + 1
    )
    assert "Wet" in recap(demo.press("Ctrl+Z"))


def test_previously_goes_page_by_page_and_opens_no_evening(demo):
    for word in ("Bell", "Dawn"):
        demo.desk.do(evenings.remark, f"{word} " * 100)
    wait(demo.session, days=7)
    seen = []
    for label in ("Previously…", "Next page (1/3)", "Next page (2/3)", "Withdraw (3/3)"):
        demo.run("show_recap").click(label, demo.panel("recap"))
        seen.append(" ".join(demo.campaign.overview.showcase.text.split()[:2]))
    assert seen == ["Previously… The", "Previously… Bell", "Previously… Dawn", ""]
    assert len(demo.campaign.evenings) == 1


def test_after_some_days_it_says_where_things_stand_and_the_fight_goes_on(demo, monkeypatch):
    assert not demo.restart().window.reminder.isVisible()
    monkeypatch.setattr(situation, "SOME_DAYS", timedelta(0))
    told = demo.restart().text(demo.window.reminder)
    for words in ("Evening 1", "“Ambush”", "in round 2", "Morve (health 9/18)", "Pustule (sanity 15/18)"):
        assert words in told
    assert (demo.press("Space").active, demo.window.reminder.isVisible()) == ("Captain Vorn", False)


def test_the_end_of_a_fight_offers_its_report(demo):
    demo.desk.do(fights.end)
    dialog = demo.click("See the report").window.findChild(ReportDialog)
    assert "Morve: 0 dealt, 9 taken" in dialog.chart.accessibleName()
    assert dialog.chart.plot().item.items
    assert "Round 1: Fouinard fells Guard 3 (masterly blow)." in dialog.text.toPlainText()


@pytest.mark.parametrize("evenings_begun", [1, 2])
def test_previously_tells_the_evening_that_was_ended_and_the_end_tells_tonights(demo, evenings_begun):
    note(demo, "Bell").run("recap").run("next_turn").run("recap").desk.do(evenings.remark, "Dawn")
    if evenings_begun == 2:
        demo.run("next_turn")
    assert "Dawn" in demo.run("previously").campaign.overview.showcase.text
    assert recap(demo.run("recap")).startswith(f"Evening {1 + evenings_begun}")


def test_the_gms_recap_is_marked_in_its_name_and_at_its_head(demo, monkeypatch, tmp_path):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *asked: (str(tmp_path / f"{Path(asked[2]).stem}.md"), "")
    )
    demo.desk.show_dock("recap")
    for reader in ("For the GM", "For the players"):
        demo.click(reader, demo.panel("recap")).click("Save…", demo.panel("recap"))
    heads = {
        each.stem.rpartition(" - ")[2]: each.read_text("utf-8").partition("\n")[0]
        for each in tmp_path.glob("*.md")
    }
    assert heads == {"Evening 1 (GM only)": "# Evening 1 (GM only)", "Evening 1": "# Evening 1"}
