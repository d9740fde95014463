"""Printed sheets say what the screen says."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QTextDocumentFragment

from gmscreen.play import belongings, identity, roster
from gmscreen.powers.model import Power
from gmscreen.progress import unwatched
from gmscreen.rules.goblins.sheet import Mind
from gmscreen_ui.games import ui_of
from gmscreen_ui.printing import characters, pages
from tables import demo_session


def words(printout):
    html = "".join(block.html for block in printout.blocks(unwatched))
    return QTextDocumentFragment.fromHtml(html).toPlainText().replace("\u2060", "").replace("\xa0", " ")


def hand_out(campaign, character):
    return words(characters.hand_outs(campaign, ui_of(campaign.game.key), [character]))


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_every_entry_of_the_screen_is_on_the_players_sheet(gm, game):
    gm.open_demo(game).edit_sheet()
    who = gm.campaign.active.id
    gm.session.do(identity.set_player, who, "Inès")
    gm.session.do(belongings.change, who, belongings.read("3 balms, rope"))
    gm.settle()
    fields = gm.panel("sheet").view.shown
    entries = [
        str(entry)
        for key, field in fields.items()
        if key != "tags"
        for entry in getattr(field, "entries", ())
    ]
    paper = hand_out(gm.campaign, gm.campaign.characters[who])
    assert len(entries) > 8
    assert [entry for entry in entries if entry not in paper] == []


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_four_heroes_take_one_page(qapp, game, tmp_path):
    campaign = demo_session(game).campaign
    pages.write_pdf(tmp_path / "party.pdf", characters.hand_outs(campaign, ui_of(game), campaign.party()))
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "party.pdf").read_bytes())) == 1


def test_a_broken_weapon_is_broken_and_a_scar_is_one_box(qapp):
    campaign = demo_session("goblins").campaign
    pc = next(each for each in campaign.party() if each.sheet.ESP == 3)
    sheet = replace(pc.sheet, mind=Mind(1, (4, 7)), weapons=(replace(pc.sheet.weapons[0], broken=True),))
    paper = hand_out(campaign, replace(pc, sheet=sheet))
    assert "damage (broken)" in paper
    assert "■□□ ⊠□□ ⊠□□ □□□" in " ".join(paper.split())


def test_kosmos_has_boxes_below_zero_and_a_horde_has_no_fixed_bonus(qapp):
    campaign = demo_session("kosmos").campaign
    pc = next(each for each in campaign.party() if each.name == "Ianthe")
    assert "■■■■■ ■■■■■ ■■□□□□−1 to −6" in " ".join(
        hand_out(campaign, replace(pc, sheet=replace(pc.sheet, wounds=12))).split()
    )
    ford = campaign.encounters[campaign.fight.encounter]
    paper = words(characters.encounter_sheet(campaign, ui_of("kosmos"), ford))
    assert "Cudgel +0 to hit, d6L damage · As a horde +1 for each one engaged" in paper


def test_someone_without_figures_has_a_card_with_notes_alone(qapp):
    session = demo_session("goblins")
    session.do(roster.write_notes, bess := session.do(roster.introduce, "Old Bess"), "Knows the ferryman.")
    card = words(
        characters.cards(session.campaign, ui_of("goblins"), [session.campaign.characters[bess]], "")
    )
    assert "Knows the ferryman." in card and not re.search("[0-9□]", card)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_players_sheet_holds_none_of_the_asides_that_their_screen_keeps_back(game):
    session = demo_session(game)
    pc = session.campaign.party()[0]
    sheet = replace(pc.sheet, weapons=(replace(pc.sheet.weapons[0], name="Blade [SECRET]"),))
    if game == "goblins":
        sheet = replace(sheet, armour=(replace(sheet.armour[0], name="Mail (SECRET)"),))
    sheet = replace(sheet, powers=(Power("Glow — SECRET"),))
    things = belongings.read("key (SECRET), 3 vials: SECRET")
    pc = replace(pc, name="Ada (SECRET)", sheet=sheet, belongings=things)
    paper = hand_out(session.campaign, pc)
    assert "SECRET" not in paper and all(each in paper for each in ("Ada", "Blade", "Glow", "key", "vials"))
    assert "key (SECRET)" in words(characters.cards(session.campaign, ui_of(game), [pc], "Mine"))
