"""Titles, kinds and boxes that are easy to misread, and what the review says or asks of them."""

import pytest

from gmscreen.documents import markdown_reader
from gmscreen.notation.links import Mention
from gmscreen.play.headcounts import PER_PC
from gmscreen.scenario import answers, applying, proposals, report, roles
from gmscreen.scenario.reviewing import Review
from imported import by_name, campaign_of, fights, passages_of, targets_in
from manuscripts import bring, read, saved
from story import drop, person_card, preview, review_go_to, titles
from tables import table

SCORES = "FOR 3, AGL 2, CON 2, ESP 2, PER 3, CHA 1"
KOSMOS = "Strength 1, Agility 0, Mind 1, Appeal 0\nInitiative 0, Melee 1, Ranged 0, Defence 0"
TOWER = (
    "# The tower\n\n## 1. The gate\n\n*A bell rings.*\n\n**2. The stairs**\n\nThey creak.\n\n"
    "## 3. The roof\n\nIt rains.\n\n**Going home**\n\nThe road is long.\n"
)


def review_of(text, game="goblins"):
    (session,) = table(game)
    return Review(proposals.as_new(read((text, ""), session.campaign), session.campaign), session.campaign)


def update_of(session, text):
    found = read((text, ""), session.campaign)
    return proposals.as_update(found, proposals.same_scenario(found, session.campaign).id, session.campaign)


def test_a_bold_line_is_a_scene_only_in_a_gap_of_the_numbering():
    review = review_of(TOWER.replace("It rains.", "It rains.\n\n**1. Climb**\n\nIt is wet."))
    assert [each.title for each in review.listed()[1:]] == ["1. The gate", "2. The stairs", "3. The roof"]
    assert [part.text for part in review.bold_lines()] == ["1. Climb", "Going home"]


def test_the_name_over_a_stat_block_is_not_like_a_bold_title():
    review = review_of(f"{TOWER}\n**Rat**\n\n{SCORES}")
    (title,) = review.bold_lines()
    assert answers.like(review.proposal, title.key) == (title.key,)


@pytest.mark.parametrize("are_titles", [True, False])
def test_the_answer_about_bold_lines_holds_for_a_new_one(are_titles):
    (session,) = table("goblins")
    proposal = proposals.as_new(read((TOWER, ""), session.campaign), session.campaign)
    session.do(applying.apply, answers.give(proposal, answers.SayBold(are_titles), session.campaign))
    assert not proposals.changes_anything(update_of(session, TOWER), session.campaign)

    later = update_of(
        session, TOWER.replace("Going home", "Going back home") + "\n**A year on**\n\nAll is well."
    )
    assert [each.title for each in later.sections[4:]] == ["Going back home", "A year on"] * are_titles
    assert [part.text for part in Review(later, session.campaign).bold_lines()] == ["A year on"]


def test_an_update_shows_the_old_words_and_asks_nothing_twice(gm, tmp_path):
    drop(gm.new_campaign(), saved(tmp_path, TOWER))
    assert preview(gm).outline.hasFocus()
    assert "italics are" in gm.text(preview(gm).questions)
    gm.click("Titles of scenes").click("My notes").click("Import")
    assert titles(gm)[-1] == "Going home"

    drop(gm, saved(tmp_path, TOWER.replace("A bell rings", "A horn sounds")))
    assert "Before the update: A bell rings." in gm.text(preview(gm).page)
    assert [card.title for card in preview(gm).questions.cards] == ["“The tower” is already in the campaign."]


def test_picking_a_character_shows_their_card(gm, tmp_path):
    names = ["Abel", "Brune", "Cosme", "Doria", "Eudes"]
    blocks = (f"{'The wind blows over the yard. ' * 25}\n\n**{name}**\n\n{SCORES}" for name in names)
    drop(gm.new_campaign(), saved(tmp_path, "# Fort\n\n## Road\n\nMud.\n\n## Yard\n\n" + "\n\n".join(blocks)))
    for name in ("Doria", "Brune", "Eudes"):
        card = person_card(review_go_to(gm, name), name)
        assert card.visibleRegion().boundingRect().height() == card.height()


@pytest.mark.parametrize(
    ("story", "title", "name", "kind"),
    [
        ("It is dark.", "Mother Ash, village healer", "Mother Ash", "npc"),
        ("If they knock, Varek opens.", "Captain Varek", "Captain Varek", "npc"),
        ("Their captain, Glaukos, hides.", "Captain Glaukos (Tough)", "Captain Glaukos", "npc"),
        ("They wake the Bear.", "Black Bear", "Black Bear", "template"),
        ("It is dark.", "Giant Rat", "Giant Rat", "template"),
        ("It is dark.", "Temple guards (NPC)", "Temple guard", "template"),
        ("It is dark.", "Hermes (NPC)", "Hermes", "npc"),
        ("Voici des cavaliers Ouma.", "Cavaliers Ouma", "Cavalier Ouma", "template"),
        ("It is dark.", "Lanciers (coriaces)", "Lancier", "template"),
    ],
)
def test_who_is_one_of_a_kind(story, title, name, kind):
    found = by_name(campaign_of(f"# Night\n\n{story}\n\n**{title}**\n\n{KOSMOS}", "kosmos"))
    assert {each.name: each.kind for each in found.values()} == {name: kind}


def test_faith_that_is_not_printed_is_remarked_on():
    def remarks(more):
        review = review_of(f"# Shrine\n\n**Acolyte**\n\n{KOSMOS}\nCareers: Priest 2\n{more}", "kosmos")
        return [text for text in review.proposal.people[0].remarks if "the career gives 2" in text]

    assert remarks("") and not remarks("Faith 0")


def test_a_word_added_to_damage_is_no_weapon():
    (snake,) = review_of(
        f"# Pit\n\n**Adder**\n\n{KOSMOS}\nWeapons: bite d3 + venom", "kosmos"
    ).proposal.people
    assert len(snake.character.sheet.weapons) == 1 and "venom" in snake.character.notes
    assert not any("not a listed weapon" in text for text in snake.remarks)


def test_the_powers_under_a_table_in_a_quotation_are_its_creatures(tmp_path):
    block = (
        "**Grey ape**\n\n| Strength | Agility | Mind | Lifeblood |\n|-|-|-|-|\n| 0 | 1 | -1 | 5 |\n\n"
        "**Special ability:**\n\n*Howl:* nobody hears a word.\n\n*Grip:* it never lets go."
    )
    quoted = "> " + block.replace("\n", "\n> ")
    session, *_ = bring(
        saved(tmp_path, f"# Isle\n\n## Wood\n\nApes.\n\n{quoted}\n\nLater: it rains."), "kosmos"
    )
    (ape,) = session.campaign.of_kind("npc", "template")
    assert [each.name for each in ape.sheet.powers] == ["Howl", "Grip"]


def test_loot_under_a_stat_block_is_text():
    review = review_of(f"# Cave\n\n**Rat**\n\n{SCORES}\n\nButin : 3 écus, une clé.")
    assert [row.role for row in review.rows(review.listed()[0])] == [
        "scene",
        "character",
        "character",
        "text",
    ]


def test_a_callout_of_one_line_is_read_aloud_but_a_title_is_not():
    campaign = campaign_of(
        "# Well\n\n> [!quote] The water is black.\n\nThen:\n\n> [!quote] The trap\n> A rope hangs."
    )
    assert [each.text for each in passages_of(campaign, 0)[::2]] == ["The water is black.", "A rope hangs."]


def test_the_answer_about_boxes_covers_a_lone_cell_but_no_sidebar_or_stat_block():
    cells = ("<p>Fog rolls in.</p>", "<p>The truth</p><ul><li>He lies.</li></ul>", f"<p>Rat : {SCORES}</p>")
    html = "<h1>Quay</h1>" + "".join(f"<p>Then.</p><table><tr><td>{cell}</td></tr></table>" for cell in cells)
    campaign = bring(("Quay", html))[0].campaign
    assert [each.text for each in passages_of(campaign, 0) if hasattr(each, "text")] == ["Fog rolls in."]


def test_the_answer_about_italics_covers_no_line_of_a_stat_block():
    text = f"# Quay\n\n*Fog rolls in.*\n\n**Rat**\n\n*{SCORES}*\n\nIt bites."
    campaign = bring((text, ""))[0].campaign
    assert [each.text for each in passages_of(campaign, 0) if hasattr(each, "text")] == ["Fog rolls in."]


@pytest.mark.parametrize(
    "last",
    [
        "**Treasure:** 200 coins and a key.",
        "**GM only:** he falls still if someone calls him by his true name.",
    ],
)
def test_what_follows_the_figures_set_into_a_scene_stays_in_that_scene(last):
    block = f"### Lykon (rival)\n\nStrength 1, Agility 2, Mind 2, Appeal 1\n\n{last}"
    text = f"# Beacon\n\n## Tower\n\nLykon waits at the top.\n\n{block}\n\n## Cave\n\nIt is wet."
    campaign = bring((text, ""), "kosmos")[0].campaign
    assert [each.title for each in campaign.scene_order] == ["Beacon", "Tower", "Cave"]
    assert last.partition("** ")[2] in campaign.scene_order[1].text


def test_loot_under_the_last_of_a_scenes_stat_blocks_stays_in_that_scene():
    blocks = "".join(
        f"### {name} (tough)\n\nStrength 1, Agility 2, Mind 2, Appeal 1\n\n" for name in ("Ion", "Lykon")
    )
    text = f"# Beacon\n\n## Tower\n\nThey wait.\n\n{blocks}**Treasure:** 200 coins.\n\n## Cave\n\nIt is wet."
    campaign = bring((text, ""), "kosmos")[0].campaign
    assert [each.title for each in campaign.scene_order] == ["Beacon", "Tower", "Cave"]
    assert "200 coins" in campaign.scene_order[1].text and len(campaign.of_kind("npc", "template")) == 2


def test_the_mark_of_a_fight_follows_it_when_bold_lines_become_scenes(gm, tmp_path):
    text = f"# Inn\n\n## Shop\n\n{'It is quiet in there, and very dark. ' * 3}\n\nNobody comes to the counter at all.\n\n**The cellar**\n\nTwo rats attack.\n\n## Cast\n\nRat : {SCORES}"
    drop(gm.new_campaign(), saved(tmp_path, text))
    gm.click("Titles of scenes", preview(gm))
    assert [line.text for line in preview(gm).outline._lines if line.state == "fight?"] == ["The cellar"]


def test_unread_figures_are_offered_as_a_character_only_in_a_paragraph_of_their_own(gm, tmp_path):
    def questions(cellar):
        story = "The steps go down into the dark, and the air smells of wet stone.\n\n" * 6
        drop(gm, saved(tmp_path, f"# Inn\n\n## Stairs\n\n{story}## Cellar\n\n{cellar}"))
        asked = gm.text(preview(gm).questions)
        gm.click("Give it up")
        assert "could not be read" in asked and "Go there" in asked
        return asked

    gm.new_campaign()
    rat, other = f"**Rat** : {SCORES}.", f"**Ogre** : {SCORES.replace('FOR 3', 'FOR 9999')}."
    assert "Make it a character" in questions(f"{rat}\n\n{other}")
    assert "Make it a character" not in questions(f"{rat}  \n{other}")


def test_a_block_with_hero_points_says_so_and_becomes_a_pc_in_one_click(gm, tmp_path):
    story = "The ship waits at the quay, and its crew eyes the strangers who come down the hill.\n\n" * 8
    blocks = f"**Ione**\n\n{KOSMOS}\nHero points 4\n\n**Vorn**\n\n{KOSMOS}\nVillainy points 2"
    drop(
        gm.new_campaign("kosmos"),
        saved(tmp_path, f"# Isle\n\n## Hill\n\nGoats.\n\n## Quay\n\n{story}{blocks}"),
    )
    review_go_to(gm, "Ione").click("This is the fight")
    assert ["has hero points" in gm.text(person_card(gm, name)) for name in ("Ione", "Vorn")] == [True, False]
    review_go_to(gm, "Ione").click("PC", person_card(gm, "Ione"))
    preview(gm).page.setFocus()
    gm.press("Down", "F2").type(".").press("Escape").click("Import")  # mending reads the block again
    ione = gm.character("Ione")
    assert (ione.kind, ione.sheet.rank, ione.sheet.points) == ("pc", "hero", 4)
    (fight,) = gm.campaign.encounters.values()
    assert [each.character for each in fight.members] == [gm.character("Vorn").id]


@pytest.mark.parametrize(
    ("written", "is_taken_back", "name", "paragraphs"),
    [
        ("![](a.png)\n\n*The old quay*", False, "The old quay", []),
        ("![The old quay](a.png)\n\nThe old quay", False, "The old quay", []),
        ("![](a.png)\n\nThe old quay", True, "Harbour", ["The old quay"]),
        ("![](a.png)\n\nThe tide is out.", False, "Harbour", ["The tide is out."]),
        ("**Map**\n\n![](a.png)\n\nThe old quay", False, "Map", ["Map", "The old quay"]),
    ],
)
def test_a_caption_names_its_picture_and_is_no_paragraph(tmp_path, written, is_taken_back, name, paragraphs):
    saved(tmp_path, b"a picture", "a.png")
    path, (session,) = saved(tmp_path, f"# Isle\n\n## Harbour\n\n{written}\n\n## Hill"), table("goblins")
    proposal = proposals.as_new(read(path, session.campaign), session.campaign)
    if is_taken_back:
        picture = proposal.sections[1].body[0]
        proposal = answers.give(proposal, answers.GiveRole((picture.key,), "text"), session.campaign)
    scenario = session.do(applying.apply, proposal)
    assert [each.title for each in session.campaign.handouts.values()] == [name]
    assert report.findings(session.campaign, scenario)[1]["text"].splitlines() == paragraphs
    update = proposals.as_update(read(path, session.campaign), scenario, session.campaign)
    assert not proposals.changes_anything(update, session.campaign)


def test_a_pictures_own_caption_is_never_a_paragraph_too_even_under_a_title(tmp_path):
    saved(tmp_path, b"a picture", "a.png")
    path = saved(tmp_path, "# Isle\n\n## Harbour\n\n**Map**\n\n![The quay](a.png)\n\nThe quay\n\n## Hill")
    assert "The quay" not in [
        part.text for part in read(path, table("goblins")[0].campaign).parts if hasattr(part.block, "runs")
    ]


@pytest.mark.parametrize(
    ("game", "block", "name"),
    [
        ("goblins", f"{SCORES}\nArme : dague 1D6 ; veste longue", "Veste longue"),
        ("kosmos", f"{KOSMOS}\nWeapons: sword, light armour", "Armure légère"),
    ],
)
def test_listed_armour_among_the_weapons_is_worn(game, block, name):
    sheet = by_name(campaign_of(f"# Mill\n\n## Loft\n\n**Vorn**\n{block}", game))["Vorn"].sheet
    worn = sheet.armour if game == "goblins" else (sheet.armour,)
    assert ([each.name.fr for each in worn], len(sheet.weapons)) == ([name], 1)


def test_italics_go_on_around_an_upright_aside():
    blocks = markdown_reader.read("*The bridge creaks.* [wait] *Someone coughs.*\n\n*Note:* it is sawn.")
    assert roles.samples(blocks, "Bridge", "italics") == ["The bridge creaks. Someone coughs."]


@pytest.mark.parametrize(
    ("written", "count"),
    [("nombre de héros + 1", "1/PC+1"), ("number of heroes x 2", "2/PC"), ("3 per PC", "3/PC")],
)
def test_a_title_may_count_by_the_size_of_the_party(tmp_path, written, count):
    text = f"# Isle\n\n## Hall\n\nThey attack.\n\n### Golems (tough; {written})\n\n{KOSMOS}\n\n## Hill\n\nIt rains."
    _session, _proposal, found = bring(saved(tmp_path, text), "kosmos")
    assert found["Hall"][2] == [("Golem", count)]


@pytest.mark.parametrize(
    ("written", "count"),
    [
        ("| Name | Nb | FOR | AGL | CON |\n|-|-|-|-|-|\n| Rat | 3 | 1 | 4 | 1 |", 3),
        ("| Qty | Foe | FOR | AGL | CON |\n|-|-|-|-|-|\n| 1d3+1 | Rat | 1 | 4 | 1 |", "1d3+1"),
        (
            "| | Rat | Cat |\n|-|-|-|\n| Nombre | 3 | 1 |\n| FOR | 1 | 2 |\n| AGL | 4 | 2 |\n| CON | 1 | 2 |",
            3,
        ),
        ("**Rat**\n\nNumber: 2 per hero\n\nFOR 1, AGL 4, CON 1, ESP 1", "2/PC"),
        ("**Rat**\nFOR 1, AGL 4, CON 1, ESP 1\nEffectif : 3", 3),
    ],
)
def test_a_column_or_a_line_may_say_how_many_there_are(tmp_path, written, count):
    text = f"# Isle\n\n## Hall\n\nThey attack.\n\n{written}\n\n## Hill\n\nIt rains."
    session, _proposal, found = bring(saved(tmp_path, text))
    assert ("Rat", count) in found["Hall"][2]
    assert not any(each.sheet.talents for each in session.campaign.characters.values())


def test_a_bold_line_that_goes_on_with_the_numbered_scenes_is_one():
    review = review_of(
        "# Isle\n\n## Scène 1 : Hall\n\nDark.\n\n**SCENE 2 - YARD**\n\nWet.\n\n## 3) Hill\n\nDry."
    )
    assert [each.title for each in review.listed()[1:]] == ["Scène 1 : Hall", "SCENE 2 - YARD", "3) Hill"]


@pytest.mark.parametrize(
    ("written", "cast"),
    [
        ("| Name | Level | FOR | AGL | CON |\n|-|-|-|-|-|\n| Rat | 2 | 1 | 4 | 1 |", ("Rat", None)),
        ("**Rat**\n\nLevel: 2\n\nFOR 1, AGL 4, CON 1, ESP 1", ("Rat", None)),
        ("Giant rats: 2\n\nFOR 1, AGL 4, CON 1, ESP 1", ("Giant rat", 2)),
    ],
)
def test_a_figure_under_an_unknown_label_is_no_name_with_a_count(tmp_path, written, cast):
    _session, _proposal, found = bring(saved(tmp_path, f"# Isle\n\n## Hall\n\nThey attack.\n\n{written}"))
    assert found["Hall"][2] == [cast]


def test_a_row_that_counts_one_person_is_an_npc_who_wears_the_armour_among_his_weapons():
    table = "| Nom | Nb | FOR | AGL | CON | Arme |\n|-|-|-|-|-|-|\n| Bailli Hubert | 1 | 3 | 2 | 3 | épée 1D8, cuir (protection 1) |\n| Chien | 1 | 2 | 3 | 1 | |"
    found = by_name(campaign_of(f"# Night\n\nIt is dark.\n\n{table}", "goblins"))
    bailiff = found["Bailli Hubert"]
    assert (bailiff.kind, found["Chien"].kind, bailiff.sheet.armour[0].quality) == ("npc", "template", 1)


def test_an_update_shows_only_the_old_rows_of_a_table_that_differ():
    text = "# Isle\n\n## Hall\n\n| Door | Lock |\n|-|-|\n| North | iron |\n| South | none |"
    session, *_ = bring((text, ""))
    changed = update_of(session, text.replace("iron", "brass"))
    assert [part.was for part in changed.parts if part.was] == ["North · iron"]


@pytest.mark.parametrize("written", ["Brawl +1", "talent Brawl 1", "talent Brawl, point faible Froussard 2"])
def test_a_talent_among_unlabelled_gear_is_no_belonging(written):
    thing = by_name(
        campaign_of(f"# Mill\n\n## Cellar\n\nThe Thing: {SCORES} – claws 1D3, {written}, torches 2.")
    )
    (character,) = (each for each in thing.values() if each.kind != "pc")
    assert [(each.name, each.level) for each in character.sheet.talents] == [("Brawl", 1)]
    assert [each.name for each in character.belongings] == ["torches"]


@pytest.mark.parametrize("clicked", [[0], [1], [3, 2, 1]])
def test_a_letter_becomes_one_handout_by_the_line_over_it_by_its_first_or_line_by_line(clicked):
    letter = ["Dear rats,", "Come at dusk.", "Yours, O."]
    lines = "\n\n".join(f"*{each}*" for each in letter)
    review = review_of(f"# Mill\n\n## Yard\n\n**To give them:**\n\n{lines}\n\nIt is forged.\n\n## Loft")
    proposal, (session,) = review.proposal, table("goblins")
    for place in clicked:
        key = review.proposal.sections[1].body[place].key
        proposal = answers.give(proposal, answers.GiveRole((key,), "handout"), session.campaign)
    session.do(applying.apply, proposal)
    assert [each.text.splitlines() for each in session.campaign.handouts.values()] == [letter]


HOUND = f"### Ash hound\n\n{KOSMOS}\n\nDamage: d6 · Lifeblood: 14"


def test_powers_stand_under_a_label_in_bold_that_has_an_adjective():
    powers = "**Pouvoirs infernaux**\n\n**Armure :** sa peau lui donne une protection d6-2 (2).\n\n**Flair :** il suit toute piste.\n\n**Cri :** les chevaux fuient."
    campaign = campaign_of(
        f"# Hunt\n\n## Wood\n\nIt rains.\n\n{HOUND} · Protection : d6-2 (2)\n\n{powers}\n\n## Hill", "kosmos"
    )
    sheet = by_name(campaign)["Ash hound"].sheet
    assert ([each.name for each in sheet.powers], sheet.armour.fixed) == (["Armure", "Flair", "Cri"], 2)


@pytest.mark.parametrize(
    ("told", "counts"),
    [
        ("For each hero, two wolves and an ash hound attack.", ["2", "1"]),
        ("Count for each hero two wolves and one ash hound.", ["2", "1"]),
        ("There are two wolves for each hero, an ash hound too.", ["2", ""]),
        ("For each hero, one roll is due, or else a wolf and an ash hound wake.", ["", ""]),
    ],
)
def test_a_count_for_each_hero_may_come_before_those_it_counts(told, counts):
    wolf = HOUND.replace("Ash hound", "Wolf (tough)")
    campaign = campaign_of(
        f"# Hunt\n\n## Wood\n\n{told} Ash hounds are tireless: three ash hounds never stop.\n\n{wolf}\n\n{HOUND}\n\n## Hill",
        "kosmos",
    )
    assert by_name(campaign)["Ash hound"].kind == "template"
    found = [each.count for each in targets_in(campaign, 1) if isinstance(each, Mention)][:2]
    assert found == [f"{each}{PER_PC}" if each else 1 for each in counts]


@pytest.mark.parametrize("said", ["toughs x 5", "5 toughs"])
def test_a_rank_and_a_count_need_no_comma_between_them(said):
    campaign = campaign_of(f"# Hunt\n\n## Wood\n\nIt rains.\n\n### Hirelings ({said})\n\n{KOSMOS}", "kosmos")
    hireling = by_name(campaign)["Hireling"]
    assert (hireling.sheet.rank, hireling.notes, fights(campaign)[1]) == ("tough", "", [("Hireling", 5)])


def test_boons_in_a_column_keep_their_descriptions_whatever_commas_and_wraps_they_hold():
    boons = "- **Glib:** she has a die when she wants\n  to lie, cheat, or flatter.\n- **Old:** she is slow.\n  It shows at dawn.\n- **Proud:** she never bows to anyone."
    campaign = campaign_of(
        f"# Hunt\n\n## Wood\n\nIt rains.\n\n{HOUND}\n\n**Boons**\n\n{boons}\n\n## Hill", "kosmos"
    )
    assert by_name(campaign)["Ash hound"].sheet.boons == ("Glib", "Old", "Proud")
