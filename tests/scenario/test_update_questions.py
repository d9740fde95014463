"""What the review asks, and what follows, when a scenario's file has been edited."""

import re

import pytest

from gmscreen.games.goblins import combat
from gmscreen.play import scenes
from manuscripts import saved
from story import (
    drop,
    preview,
    review_go_to,
    scene,
    with_party,
)

STORY = "The path sinks among the reeds, and something splashes behind the party.\n\n"
SCORES = "FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1"
CELLAR = f"# Mill\n\n## Path\n\n{STORY * 2}## Cellar\n\nOdo and three clerks wait.\n\n**Odo (NPC)**: {SCORES}\n\n**Clerk**: {SCORES}\n"


@pytest.mark.parametrize(
    ("rewritten", "members"),
    [
        (CELLAR.replace("Odo", "Vlad"), [("Clerk", 3), ("Vlad", 1)]),
        (CELLAR.replace("three clerks", "two cooks").replace("Clerk", "Cook"), [("Cook", 2), ("Odo", 1)]),
        (f"{CELLAR}\n**Ann (NPC)**: {SCORES}", [("Clerk", 3), ("Odo", 1)]),
    ],
)
def test_a_fight_follows_the_foes_of_its_file(gm, tmp_path, rewritten, members):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    drop(gm, saved(tmp_path, rewritten))
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    names = {who: each.name for who, each in gm.campaign.characters.items()}
    assert sorted((names[each.character], each.count) for each in encounter.members) == members


@pytest.mark.parametrize(
    ("rewritten", "newcomer", "members"),
    [
        (CELLAR.replace("Odo", "Vlad").replace("FOR 2", "FOR 4", 1), "Vlad", {"Clerk"}),
        (f"{CELLAR}\n**Ann (NPC)**: {SCORES}", "Ann", {"Ann", "Clerk", "Odo"}),
    ],
)
def test_an_update_asks_who_joins_a_fight(gm, tmp_path, rewritten, newcomer, members):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    drop(gm, saved(tmp_path, rewritten))
    review_go_to(gm, "Cellar").click(newcomer, preview(gm).page.question)
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    assert {gm.campaign.characters[each.character].name for each in encounter.members} == members


def test_an_update_lists_the_scenes_that_are_new_or_gone(gm, tmp_path):
    drop(with_party(gm), saved(tmp_path, f"{CELLAR}\n## Dawn\n\nAll go home."))
    gm.click("Import", preview(gm))
    drop(gm, saved(tmp_path, CELLAR.replace("## Cellar", "## Well\n\nA rope hangs.\n\n## Cellar")))
    assert "What differs: 2 scenes" in preview(gm).summary.text()
    outline = preview(gm).outline
    rows = map(outline.topLevelItem, range(outline.topLevelItemCount()))
    assert {("Well", "new"), ("Dawn", "gone")} <= {(row.text(0).strip(), row.text(1)) for row in rows}


@pytest.mark.parametrize(
    ("name", "strength", "answer", "roster_after"),
    [
        ("Vlad", 2, "", {"Vlad": 3}),
        ("Oddo", 4, "", {"Oddo": 3}),
        ("Vlad", 4, "", {"Odo": 3, "Vlad": 0}),
        ("Vlad", 2, "Keep both", {"Odo": 3, "Vlad": 0}),
        ("Vlad", 2, "Keep mine", {"Odo": 3}),
    ],
)
def test_someone_renamed_in_the_file_keeps_their_wounds(gm, tmp_path, name, strength, answer, roster_after):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    gm.desk.do(combat.hurt, gm.character("Odo").id, 3, None)
    drop(gm, saved(tmp_path, CELLAR.replace("Odo", name).replace("FOR 2", f"FOR {strength}", 1)))
    if answer:
        assert "Vlad instead of Odo" in gm.text(preview(gm).questions)
        gm.click(answer, preview(gm))
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    npcs = gm.campaign.of_kind("npc")
    assert {each.name: each.sheet.wounds for each in npcs} == roster_after
    assert max(npcs, key=lambda each: each.name).id in [each.character for each in encounter.members]


@pytest.mark.parametrize(("answer", "kept"), [("", "HF"), ("Keep mine", "H"), ("Replace", "F")])
def test_an_update_asks_about_a_paragraph_that_was_edited_on_both_sides(gm, tmp_path, answer, kept):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    cellar = scene(gm.click("Import", preview(gm)), "Cellar")
    gm.desk.do(scenes.write, cellar.id, cellar.text.replace("clerks wait", "clerks wait Here"))
    drop(gm, saved(tmp_path, CELLAR.replace("clerks wait", "clerks wait Fast")))
    if answer:
        gm.click(answer, preview(gm))
    assert "".join(re.findall(r"wait (\w)", scene(gm.click("Update", preview(gm)), "Cellar").text)) == kept


def test_edits_to_different_lines_of_one_paragraph_are_both_kept(gm, tmp_path):
    block = CELLAR.replace("CHA 1\n", "CHA 1\\\nDagger 1D4.\n", 1)
    drop(with_party(gm), saved(tmp_path, block))
    cellar = scene(gm.click("Import", preview(gm)), "Cellar")
    gm.desk.do(scenes.write, cellar.id, cellar.text.replace("1D4.", "1D4. He limps."))
    drop(gm, saved(tmp_path, block.replace("FOR 2", "FOR 4", 1)))
    text = scene(gm.click("Update", preview(gm)), "Cellar").text
    assert (text.count("Dagger"), "He limps." in text, "FOR 4" in text, gm.sheet("Odo").FOR) == (
        1,
        True,
        True,
        4,
    )
