"""A folder of notes."""

import json
import re
import shutil

import pytest
from PySide6.QtWidgets import QFileDialog

from gmscreen import cli, limits
from gmscreen.documents.encoding import UnclearEncoding
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.play import scenes
from gmscreen.scenario import applying, proposals, report
from gmscreen.scenario.search import SearchIndex
from gmscreen.storage import campaign_file
from imported import by_name
from manuscripts import SAMPLES, bring, read, unscaled
from story import click_words, drop, open_scene, preview, titles

VAULT = SAMPLES / "vault"
FIGURES = "Strength 2, Agility 1, Mind 0, Appeal 0\nLifeblood: 9"
TEMPLATE = "## Looks\n\nUnknown.\n\n## Wants\n\n{}"


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def notes(tmp_path):
    return tmp_path / "Notes"


def brought(folder, files, game="kosmos"):
    return bring(written(folder, files), game, aloud=False)[0]


def note(campaign, title):
    return next(each for each in scenes.in_order(campaign) if each.title == title)


def leads(campaign, title):
    """Where the links of a note lead, by their words."""
    found = re.findall(r"\[([^][]*)\]\(gmscreen:scene/(.*?)\)", note(campaign, title).text)
    return {
        words: "/".join(s.title for s in scenes.with_holders(campaign, to)[-2::-1]) for words, to in found
    }


def update(session, folder):
    """Returns the titles of the notes that the review lists."""
    found = read(folder, session.campaign)
    same = proposals.same_scenario(found, session.campaign)
    proposal = proposals.as_update(found, same.id, session.campaign)
    session.do(applying.apply, proposal)
    return [each.title for each in proposal.sections if any(p.change for p in (each.head, *each.body))]


def test_a_dropped_vault_is_four_notes_that_lead_to_one_another(gm):
    drop(gm.new_campaign("kosmos"), VAULT)
    assert "4 scenes, 2 characters" in preview(gm).summary.text()
    gm.click("Import", preview(gm))
    assert titles(gm) == [
        "vault", "Factions", "Cult of the Deep", "NPCs", "King Lykomedes", "Melanthe", "Places", "Thyrea",
    ]  # fmt: skip
    assert all(each.looked_up for each in gm.campaign.scenes.values())
    assert sorted(each.title for each in gm.campaign.handouts.values() if each.picture) == [
        "Melanthe",
        "Thyrea",
    ]
    king, priestess = gm.sheet("King Lykomedes"), gm.sheet("Melanthe")
    assert (king.appeal, king.melee, priestess.mind, priestess.rank) == (2, 2, 3, "rival")
    open_scene(gm, "Cult of the Deep")
    walk = {"Thyrea": "Thyrea", "the old king": "King Lykomedes"}
    for words, title in (*walk.items(), ("Thyrea", "Thyrea"), ("Melanthe", "Melanthe")):
        assert click_words(gm, words).campaign.scenes[gm.desk.selection.scene].title == title
    page = " ".join(text.toPlainText() for text in gm.panel("scene").page.texts)
    assert "the king's sister" in page and "lifeblood" not in page
    assert [hit.title for hit in SearchIndex(gm.campaign).find("salt isle", 5)] == ["Thyrea"]
    assert not gm.run("undo").campaign.scenes


def test_a_folder_is_chosen_from_the_menu_and_offered_again_once_it_changes(gm, notes, monkeypatch):
    shutil.copytree(VAULT, notes)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_arguments: str(notes))
    gm.new_campaign("kosmos").run("import_notes").settle()
    gm.click("Import", preview(gm))
    written(notes, {"NPCs/Old Phokas.md": "He mends nets."})
    offer = gm.restart().panel("scene").update_offer
    gm.qtbot.waitUntil(offer.isVisible)
    gm.click("Update…")
    assert [each.title for each in preview(gm).review.listed()] == ["Old Phokas", "Thyrea"]
    gm.click("Update", preview(gm))
    assert leads(gm.campaign, "Thyrea")["Old Phokas"] == "NPCs/Old Phokas" and not offer.isVisible()


def test_the_command_takes_a_folder(tmp_path, capsys):
    campaign_file.create(path := tmp_path / "c.gmscreen", GAMES["kosmos"])
    assert not cli.run(["scenario", str(path), str(VAULT), "--json"], None, None, unscaled)
    result = json.loads(capsys.readouterr().out)
    assert result["characters"] == ["King Lykomedes", "Melanthe"]
    assert [text for each in result["scenes"] for text in each["for_players"]] == [
        "White cliffs, white roofs, white salt."
    ]
    assert not re.search(r"\[\[|type:|foreshadow", "".join(each["text"] for each in result["scenes"]))


def test_links_are_found_as_obsidian_finds_them(notes):
    text = (
        "[[inn|a]] [[South/Inn|b]] [c](../South/Inn.md#Cellar) [[Me\u0301me\u0301.md|d]] [e](/Old%20road.md)"
        " [[Granny|f]] [[World/South/Inn#^x1|g]] [[Nowhere|h]] [i](../../Outside.md) [[West/Inn|j]]\n\n"
        "## [[Old road|k]]\n\n| Who |\n|-|\n| [[Mémé\\|l]] |"
    )
    files = {
        "North/Town.md": text,
        "North/Inn.md": "",
        "South/Inn.md": "",
        "Old road.md": "",
        "../Outside.md": "",
    }
    session = brought(notes, files | {"A/B/Mémé.md": "---\naliases:\n  - Granny\n---\n"})
    assert leads(session.campaign, "Town") == {
        "a": "North/Inn",
        **dict.fromkeys("bcg", "South/Inn"),
        **dict.fromkeys("dfl", "A/B/Mémé"),
        **dict.fromkeys(("e", "**k**"), "Old road"),
    }
    assert "h i j" in note(session.campaign, "Town").text and not update(session, notes)


def test_pictures_come_from_anywhere_in_the_folder_and_nowhere_else(notes, tmp_path):
    outside = written(tmp_path, {"away/far.png": b"far", "away/Far.md": "Far"}) / "away"
    text = f"![[map.png|cover small]] ![](../art/b%201.png) ![[far.png]] ![](../../away/far.png) ![]({outside}/far.png)"
    files = {"A/Inn.md": text, "A/z/Map.PNG": b"near", "B/map.png": b"other", "art/b 1.png": b"b"}
    written(notes, files | {".obsidian/far.png": b"hidden", ".trash/Old.md": "Old"})
    (notes / "door").symlink_to(outside)
    (notes / "far.png").symlink_to(outside / "far.png")
    session, proposal, _found = bring(notes, "kosmos")
    assert sorted(each.data for each in session.campaign.pictures.values()) == [b"b", b"near"]
    assert [each.title for each in session.campaign.handouts.values()] == ["Inn", "Inn"]
    assert (len(proposal.read.remarks), len(session.campaign.scenes)) == (3, 3)


def test_a_comment_is_no_part_of_a_pictures_title(notes):
    session = brought(notes, {"Ada.md": "**<!-- query -->Her face**\n\n![[a.png]]", "a.png": b"a"})
    assert [each.title for each in session.campaign.handouts.values()] == ["Her face"]


def test_a_heading_near_the_end_of_a_file_is_not_its_title(tmp_path):
    session = bring(written(tmp_path, {"Maze.md": "One.\n\nTwo.\n\nThree.\n\n# Map\n\nFour."}) / "Maze.md")[0]
    assert [each.title for each in scenes.in_order(session.campaign)] == ["Maze", "Map"]


def test_the_outline_follows_the_folders(notes):
    files = dict.fromkeys(("Day 10.md", "Day 2.txt", "a/b/c/d/e/Deep.md", "a/Z.md"), "# One\n\nx\n\n# Two")
    session = brought(notes, files)
    assert [(each.depth, each.title) for each in scenes.in_order(session.campaign)] == [
        (0, "Notes"), (1, "Day 2"), (1, "Day 10"), (1, "a"), (2, "Z"), (2, "b"), (3, "c"), (4, "d / e"), (5, "Deep"),
    ]  # fmt: skip
    assert not update(session, notes)


def test_obsidians_ids_and_queries_stay_off_the_page_and_a_heading_is_not_read_out(notes):
    text = "A well. ^a04dab\n\n```dataview\nLIST\n```\n\n| a<!-- b --> |\n|-|\n\n> [!quote]\n> Here is [[Ada#The traitor]]."
    campaign = brought(notes, {"Inn.md": text, "Ada.md": ""}).campaign
    found = report.findings(campaign, note(campaign, "Notes").id)[-1]
    assert re.findall(r"\w+", found["text"]) == ["A", "well", "a", "b", "Here", "is", "Ada", "The", "traitor"]
    assert found["for_players"] == ["Here is Ada."]


def test_characters_take_the_names_of_their_files(notes):
    files = {
        "Ada.md": f"---\ntype: npc\ntags: [todo]\n---\n## In a fight\n{FIGURES}",
        "Bo.md": f"## Looks\nTall.\n\n## Stats\n{FIGURES}",
        "Cave.md": f"A troll sleeps here.\n\n## Troll\n{FIGURES}",
        "Dan.md": "---\nscores:\n  Strength: 3\n  agility: -1\nweapons:\n  - Sword d6\n  - '[[Bow]] d6'\ntype: elf\n---\n",
        "Eve.md": "---\ntype: npc\nstrength: 1\n---\nShe has no figures.",
    }
    found = by_name(brought(notes, files).campaign)
    assert {name: each.sheet.strength for name, each in found.items()} == {
        "Ada": 2,
        "Bo": 2,
        "Troll": 2,
        "Dan": 3,
    }
    assert (found["Dan"].sheet.agility, len(found["Dan"].sheet.weapons), found["Ada"].tags) == (-1, 2, ())


def test_a_goblins_figures_follow_the_front_matter(notes):
    text = "---\ntype: PNJ\nFOR: {}\nAGL: 4\nCON: 3\nESP: 2\nPER: 2\nCHA: 1\n---\nIl ment."
    session = brought(notes, {"Vorn.md": text.format(3)}, "goblins")
    assert update(session, written(notes, {"Vorn.md": text.format(5)})) == ["Vorn"]
    (vorn,) = session.campaign.characters.values()
    assert (vorn.name, vorn.kind, vorn.sheet.score("FOR")) == ("Vorn", "npc", 5)


def test_what_was_written_here_stays_with_its_note_through_moves_and_renames(notes):
    files = {
        f"People/{name}.md": TEMPLATE.format(f"{name} wants gold.") for name in ("Ada", "Bo", "Cy", "Di")
    }
    session = brought(notes, files | {"Inn.md": "[[Ada]] and [[Cy|the cook]].", "Zoo/Rat.md": "Small."})
    ids = {each.title: each.id for each in session.campaign.scenes.values()}
    for name in ("Ada", "Bo", "Cy"):
        text = note(session.campaign, name).text.replace("Unknown.", f"Unknown.\n\nMet {name}.")
        session.do(scenes.write, ids[name], text)
    (notes / "People/Ada.md").rename(notes / "Zoo/Ada.md")
    (notes / "People/Cy.md").rename(notes / "People/Cyril.md")
    for name in ("Bo", "Di"):
        (notes / f"People/{name}.md").unlink()
    written(notes, {"People/Bea.md": TEMPLATE.format("Sleep."), "Inn.md": "[[Ada]] and [[Cyril|the cook]]."})
    assert "Inn" not in update(session, notes)
    now = session.campaign
    assert [(now.scenes[ids[name]].title, f"Met {name}." in now.scenes[ids[name]].text) for name in ("Ada", "Bo", "Cy")] == [
        ("Ada", True), ("Bo", True), ("Cyril", True),
    ]  # fmt: skip
    assert note(now, "Bea").text == TEMPLATE.format("Sleep.") and ids["Di"] not in now.scenes
    assert leads(now, "Inn") == {"Ada": "Zoo/Ada", "the cook": "People/Cyril"}
    assert not update(session, notes) and session.campaign == now


def test_a_link_follows_the_file_and_a_note_deleted_here_returns_only_if_it_changes(notes):
    session = brought(notes, {"Ada.md": "See [[Bo|him]].", "Bo.md": "One.\n\nTwo.", "Cy.md": "Three."})
    session.do(scenes.delete, note(session.campaign, "Bo").id)
    assert update(session, written(notes, {"Ada.md": "See [[Cy|him]]."})) == ["Ada"]
    assert leads(session.campaign, "Ada") == {"him": "Cy"}
    assert update(session, written(notes, {"Bo.md": "One.\n\nTwo more."})) == ["Bo"]
    assert note(session.campaign, "Bo").text == "One.\n\nTwo more."


def test_a_bad_note_is_named_and_the_others_come(notes):
    files = {
        "A.md": "> " * 99 + "x",
        "B.md": "Fine.",
        "C.md": bytes(range(32)) * 9,
        "D.md": "x" * 200_001,
        "Plan.pdf": "",
    }
    session, proposal, _found = bring(written(notes, files), "kosmos")
    assert note(session.campaign, "B").text == "Fine."
    assert [name for name in files if name in " ".join(proposal.read.remarks)] == [
        "A.md",
        "C.md",
        "D.md",
        "Plan.pdf",
    ]


def test_only_the_notes_in_a_code_page_take_the_one_that_the_gm_chose(notes):
    text = "Le général a été blessé près de la rivière, où il a dû s’arrêter."
    campaign = brought(notes, {"New.md": text}).campaign
    with pytest.raises(UnclearEncoding):
        read(written(notes, {"Old.md": text.encode("mac-roman")}), campaign)
    found = proposals.read_file(notes, campaign, bytes, "mac-roman")
    assert [part.text for part in found.parts[1:]] == ["New", text, "Old", text]


@pytest.mark.parametrize(
    ("limit", "files", "message"),
    [
        ("FOLDER_FILES", {"a.md": "", "b.png": ""}, "more than 1 files"),
        ("FOLDER_NOTES", {"a.md": "", "b/c.md": ""}, "more than 1 notes"),
        ("FOLDER_MEGABYTES", {"a.md": "x" * 2**20, "b.md": "x"}, "1 MB of them"),
        ("FOLDER_NOTES", {"a.png": ""}, "no note in this folder"),
    ],
)
def test_a_folder_past_a_limit_is_refused(notes, monkeypatch, limit, files, message):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Refusal, match=message):
        brought(notes, files)
