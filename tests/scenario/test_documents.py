"""Documents as GMs write them, each after a kind of file that was once misread."""

import pytest

from gmscreen.games import recogniser_of
from gmscreen.i18n import shown
from gmscreen.play import headcounts, roster, scenes
from gmscreen.scenario import forecasting, namesakes, report
from imported import by_name, fights, targets_in
from manuscripts import SAMPLES, bring, bring_into

DOCUMENTS = SAMPLES / "documents"


def brought(name, game="kosmos"):
    return bring(next(DOCUMENTS.rglob(name)), game, aloud=False)[0].campaign


def titles(campaign):
    return [each.title for each in scenes.in_order(campaign)]


@pytest.mark.parametrize(
    ("name", "game", "proposed"),
    [
        ("fromage-1.md", "goblins", [[("Commis", 3), ("Gros-Caillé", None)], [("La Chose", None), ("Dame Pustule", None)]]),
        ("louche.md", "goblins", [[("Commis", 4)], [("Farinet", None)]]),
        ("count-on-heading.md", "kosmos", [[("Chacal des sables", 7)]]),
        ("foe-left-out.md", "kosmos", [[("Kerzan", None), ("Bateliers de Kerzan", None)]]),
        ("two-names-one-block.md", "kosmos", [[("Odon", None), ("Rufin", None)]]),
        ("fight-only-spoken-of.md", "kosmos", []),
        ("foe-in-a-sentence.md", "kosmos", [[("Liane étrangleuse", 3)]]),
        ("invented-character.md", "kosmos", [[("Contrebandier", 4)]]),
        ("two-guards.md", "goblins", [[("Guard", 2)], [("Guard (Keep)", 4)]]),
        ("other-game-invents-a-foe.md", "kosmos", []),
        ("two-columns.txt", "kosmos", []),
    ],
)  # fmt: skip
def test_who_is_proposed(name, game, proposed):
    assert list(filter(None, fights(brought(name, game)))) == proposed


def test_no_scene_counts_as_a_fight_until_the_gm_says_so():
    campaign = brought("common-noun-is-a-foe.md")
    scenario = scenes.in_order(campaign)[0].id
    assert forecasting.of_scenario(scenario, recogniser_of(campaign)) == ([], ["Le vestibule", "L'arène"])
    assert not campaign.encounters


def test_the_cheese():
    campaign = brought("fromage-1.md", "goblins")
    clerk, thing = (by_name(campaign)[name].sheet for name in ("Commis", "La Chose"))
    assert [shown(each.name) for each in (*clerk.weapons, *thing.armour)] == ["Club", "croûte"]
    assert thing.important
    assert [each.title for each in scenes.in_order(campaign) if each.looked_up] == ["Soirée 1", "Soirée 2"]


def test_a_second_scenario_fights_with_its_own_figures():
    session = bring(DOCUMENTS / "fromage-1.md")[0]
    bring_into(session, DOCUMENTS / "louche.md")
    named = by_name(session.campaign)
    first, _thing, second, _miller = filter(None, fights(session.campaign))
    assert [named[each[0][0]].sheet.score("FOR") for each in (first, second)] == [3, 4]
    assert named["Farinet"].sheet.important


@pytest.mark.parametrize(
    ("name", "who", "field", "value"),
    [
        ("rabble-attack.md", "Émeutiers", "melee", 1),
        ("other-word-for-vitality.md", "Le cheval mort", "vitality", 14),
        ("foe-in-a-sentence.md", "Liane étrangleuse", "attack_bonus", 2),
        ("foe-in-a-sentence.md", "Liane étrangleuse", "vitality", 5),
    ],
)
def test_figures(name, who, field, value):
    assert getattr(by_name(brought(name))[who].sheet, field) == value


def test_no_scene_and_no_damage_is_made_of_figures():
    session, _proposal, found = bring(DOCUMENTS / "text" / "pdf-lines-as-scenes.txt", "kosmos")
    assert (titles(session.campaign), found["La tanière"][1]) == (["La tanière"], [("d6", True)])


def test_two_columns_of_figures_are_said_to_be_unread():
    (person,) = bring(DOCUMENTS / "text" / "two-columns.txt", "kosmos")[1].people
    assert (person.character, "side by side" in person.remarks[0]) == (None, True)


def test_text_copied_from_a_viewer_loses_its_page_furniture_and_no_more():
    campaign = brought("bride-pasted.txt")
    assert titles(campaign) == [
        "The Bronze Bride of Thyrea", "Background", "Xenia, the Guest Law", "Scene 1: The Salt Harbour",
        "Scene 2: The Feast of Nets", "If the Heroes Save Ianthe", "Scene 3: The Forge", "Scene 4: The Sea Cave",
        "1. The Gullet", "2. The Pool of Vipers", "3. The Drowned Altar", "Scaling the Fight", "Aftermath",
        "Appendix: French edition block",
    ]  # fmt: skip
    found = report.findings(campaign, scenes.in_order(campaign)[0].id)
    typed = (DOCUMENTS / "bride-pasted.txt").read_text(encoding="utf-8").splitlines()
    body = [line for line in typed if "KOSMOS ADV" not in line and line not in ("1", "2", "3", "4")]
    kept = "".join(each.title + each.text for each in scenes.in_order(campaign))
    assert [each for each in kept if each.isalnum()] == [each for each in "".join(body) if each.isalnum()]
    assert (sum(each["tables"] for each in found), len(campaign.characters)) == (1, 9)


def test_a_rename_or_a_newcomer_changes_no_prepared_scene():
    text = "# A\n\n## Cellar\n\nFour rats and Ysolde wait.\n\n## Cast\n\n" + "\n\n".join(
        f"**{name}**: FOR 3, AGL 3, CON 3, ESP 2, PER 3, CHA 2." for name in ("Rat", "Dame Ysolde")
    )
    session = bring((text, ""))[0]
    ids = {name: each.id for name, each in by_name(session.campaign).items()}
    session.do(roster.describe, ids["Rat"], "Vermin", "template", ())
    session.do(roster.describe, ids["Dame Ysolde"], "The widow", "npc", ())
    for name in ("Binding rat", "Rat"):
        session.do(roster.create, name, "template")
    cellar = report.findings(session.campaign, scenes.in_order(session.campaign)[0].id)[1]
    assert cellar["cast"] == [{"name": "Vermin", "count": 4}, {"name": "The widow", "count": None}]


def test_a_known_name_with_other_figures_is_named_with_them():
    session = bring(DOCUMENTS / "fromage-1.md")[0]
    before = session.campaign
    clerk = bring_into(session, DOCUMENTS / "louche.md")[0].people[0]
    assert "FOR: 4 instead of 3" in namesakes.differences(clerk, before)


def test_a_section_of_figures_alone_is_not_played_and_its_corner_may_name_the_foe():
    table = "| Bridge guard (tough) | Str / Agi / Mind / App | Lifeblood |\n|-|-|-|\n| ×1 per hero | 1 / 2 / 0 / 0 | 8 |"
    campaign = bring((f"# A\n\n## The ford\n\nIt rains.\n\n## For reference\n\n{table}", ""), "kosmos")[
        0
    ].campaign
    assert (list(by_name(campaign)), scenes.in_order(campaign)[-1].looked_up) == (["Bridge guard"], True)


@pytest.mark.parametrize(
    "text",
    ["La fièvre donne -1 aux tests de Vigueur.", "Un dé de malus aux jets d’agilité.", "Mud gives -1 to Agility rolls.", "She takes 1/4 damage."],
)  # fmt: skip
def test_a_penalty_or_a_share_is_neither_a_roll_nor_damage(text):
    assert bring((f"# A\n\n## B\n\n{text}", ""), "kosmos")[2]["B"][:2] == ([], [])


def test_each_table_of_foes_may_have_its_line_and_a_count_there_holds_in_the_scenes():
    head = "| Name | Str / Agi / Mind / App | Lifeblood | Special |\n|-|-|-|-|\n"
    rows = "| {} (×6) | 1 / 2 / 0 / 0 | 8 | Villainy 0; quick wits, greedy; arrogant. He hums |\n"
    line = "Damage is given here as in the book, and nothing is left for you to add to it.\n\n"
    tables = (
        line + head + "".join(map(rows.format, names))
        for names in (("Thug", "Spy", "Cook"), ("Monk", "Page", "Smith"))
    )
    text = "# A\n\n## The ford\n\nThe thugs wait.\n\n## Figures\n\n" + "\n".join(tables)
    campaign = bring((text, ""), "kosmos")[0].campaign
    scenario, _ford, figures = scenes.in_order(campaign)
    assert (figures.looked_up, scenario.names[0].count) == (True, 6)
    assert "arrogant" in [shown(each).lower() for each in by_name(campaign)["Thug"].sheet.flaws]


@pytest.mark.parametrize(
    ("whom", "modifier"),
    [("pour les porteurs", 0), ("for the bearers", 0), ("pour tous", -2), ("for the darkness", -2)],
)
def test_a_penalty_for_some_is_not_given_to_all(whom, modifier):
    (roll,) = targets_in(bring((f"# A\n\n## B\n\nJet d’Agilité, -2 {whom}.", ""), "kosmos")[0].campaign, 1)
    assert roll.modifier == modifier


def test_headings_numbered_in_a_row_are_on_one_level_whatever_their_style():
    headings = (
        "# A",
        "## 1. Gate",
        "### 2) Bridge",
        "## 3 - Yard",
        "### 1. Well",
        "## Act 4: Keep",
        "### 5. Roof",
    )
    campaign = bring(("\n\nIt rains.\n\n".join((*headings, "")), ""), "kosmos")[0].campaign
    assert [each.depth for each in scenes.in_order(campaign)] == [0, 1, 1, 1, 2, 1, 2]


def test_a_row_that_labels_its_own_cells_is_read_by_itself():
    table = """| Name | Str / Agi / Mind / App | Vitalité | Carrières · protection · armes | Spécial |
|-|-|-|-|-|
| Vorn | 1 / 2 / 0 / 0 | 11 | noble 1 · aucune · épée d6 | PH 5 |
| Kez | 1 / 2 / 0 / 0 | 12 | noble 1 · aucune · épée d6 | Vilenie 5 |
| Goule (×5) | Vig 4, Agi 2, Esp 2 | Force vitale 20 | prot. 2 · dégâts d6B | — |"""
    session, proposal = bring(
        (f"# A\n\n## B\n\nVorn + 5 goules attaquent.\n\n## PNJ\n\n{table}", ""), "kosmos"
    )[:2]
    ghoul = by_name(session.campaign)["Goule"].sheet
    assert (ghoul.vitality, ghoul.armour.fixed) == (20, 2)
    assert ["hero points" in " ".join(each.remarks) for each in proposal.people] == [True, False, False]
    assert fights(session.campaign)[1] == [("Vorn", None), ("Goule", 5)]


CREW = """| Name | Str / Agi / Mind / App | Lifeblood |
|-|-|-|
| Ione the Red (rival) | 0 / 3 / 2 / 1 | 10 |
| Odo (rival) | 1 / 2 / 1 / 0 | 11 |
| Harbour thug (tough) | 0 / 1 / 1 / 0 | 6 |"""


@pytest.mark.parametrize(
    "below",
    [
        "- **Ione:**\n  - careers: thief 2;\n  - she never runs.\n- **Odo:** Careers: sailor 1.\n- **Clue:** a ring.",
        "\\* Made up.\n\n- **Ione:** thief 2. She never runs.\n- **Odo:** sailor 1.",
        "**Ione the Red**\n\n- **Careers:** thief 2\n- She never runs.\n\n**Odo** — Careers: sailor 1.\n\nThey wear a ring.",
    ],
)
def test_what_stands_under_a_table_in_someones_name_is_theirs(below):
    text = f"# A\n\n## B\n\nIone waits.\n\n## Figures\n\n{CREW}\n\n{below}"
    campaign = bring((text, ""), "kosmos")[0].campaign
    ione, odo, thug = (by_name(campaign)[name] for name in ("Ione the Red", "Odo", "Harbour thug"))
    assert [[each.rank for each in who.sheet.careers] for who in (ione, odo, thug)] == [[2], [1], []]
    assert ("never runs" in ione.notes, odo.notes, thug.notes) == (True, "", "")
    assert fights(campaign) == [[], [], []]


def test_a_table_with_figures_in_the_books_shorthand():
    text = """# A

## Figures

| Name | Attributes | Defence | Lifeblood | Protection | Weapons | Points |
|-|-|-|-|-|-|-|
| Odo (rival) | S4 A1 M0 | 1 | 14 | light armour + thick skin d6-2 (2) | knuckles d3+2 | 4 villainy |
| Ione (rival) | S1 A3 M2 | 1 | 11 | leather + scales d6-2 (2) | fists | 2 villainy |

- **Odo:** thief 1, sailor 2; thick skin, huge; clumsy.
"""
    odo, ione = map(by_name(bring((text, ""), "kosmos")[0].campaign).get, ("Odo", "Ione"))
    assert [(each.sheet.strength, each.sheet.agility, each.sheet.points) for each in (odo, ione)] == [
        (4, 1, 4),
        (1, 3, 2),
    ]
    assert [each.sheet.armour.rolled for each in (odo, ione)] == ["d6-3", "d6-2"]  # his boon adds the rest
    assert {(each.kind, each.damage) for who in (odo, ione) for each in who.sheet.weapons} == {
        ("unarmed", "d3")
    }
    assert (odo.belongings, "clumsy" in odo.notes) == ((), True)


def test_a_row_shared_with_a_name_and_notes_that_share_a_line():
    text = """# A

## Figures

| Name | Str / Agi / Mind / App | Lifeblood | Rank |
|-|-|-|-|
| Oda Red | 1 / 2 (1) / 2 / 1 | 11 | rival |
| Guards of Oda (×6) and Galor | 1 / 1 / 0 / 0 | 6 | toughs |
| Fiend | 5 / 4 / 1 / 2 | 35 | greater |

- **Oda:**
  - careers: soldier 3;
  - **iron mask**: he never takes it off.
- **Galor:** sailor 1. **Guards:** soldier 2.
"""
    found = {name: each.sheet for name, each in by_name(bring((text, ""), "kosmos")[0].campaign).items()}
    assert {name: [each.rank for each in sheet.careers] for name, sheet in found.items()} == {
        "Oda Red": [3], "Guard of Oda": [2], "Galor": [1], "Fiend": [],
    }  # fmt: skip
    assert (found["Oda Red"].agility, found["Fiend"].rank) == (2, "rival")


@pytest.mark.parametrize(("name", "gender"), [("Sangsues géantes", "feminine"), ("Rats géants", "masculine")])
def test_an_adjective_tells_the_gender(name, gender):
    block = f"**{name} (x2)** : FOR 2, AGL 2, CON 1, ESP 1, PER 2, CHA 1"
    (foe,) = bring((f"# A\n\n## B\n\nIl pleut.\n\n{block}", ""))[0].campaign.characters.values()
    assert foe.gender == gender


def test_brackets_and_powers_in_a_table_of_demons():
    text = """# A

## Figures

| Name | Rank | Str / Agi / Mind / App | Melee / Ranged / Defence | Lifeblood | Damage · armour | Powers |
|-|-|-|-|-|-|-|
| Hound | lesser | 2 / 1 / 0 / -1 | 2 / 0 / 0 (initiative 1) | 12 | d6 · 0 | Weapons improved: a bonus die |
| Hunter | rival, half-demon | 3 / 2 / 0 / 1 | 3 / 2 / 0 | 23 | d6 · d6-2 (2) | Armour ; pack leader (d6 hounds) |

Hunter: sorcerer 1. Power 14.
"""
    hound, hunter = map(by_name(bring((text, ""), "kosmos")[0].campaign).get, ("Hound", "Hunter"))
    assert (hound.kind, hound.sheet.melee, hound.sheet.initiative) == ("template", 2, 1)
    assert [shown(each.name) for who in (hound, hunter) for each in who.sheet.weapons] == ["Weapon"] * 2
    assert (hunter.sheet.rank, hunter.sheet.armour.fixed, hunter.sheet.arcane) == ("rival", 2, 14)


def test_a_bite_with_a_venom_no_faith_and_a_round_number():
    scores = "Vigueur 0, Agilité 1, Esprit 2, Aura 0, Vitalité 6"
    text = f"""# A

## B

Une dizaine de prêtres attendent.

**Prêtre (coriace)** : {scores}. Carrières : prêtre 1. Pas de foi.

**Sila (rivale)** : {scores}. Morsure d6M + venin : la victime dort pendant une heure entière.
"""
    priest, sila = map(by_name(bring((text, ""), "kosmos")[0].campaign).get, ("Prêtre", "Sila"))
    assert (priest.gender, priest.sheet.faith) == ("masculine", 0)
    assert ([each.damage for each in sila.sheet.weapons], "venin" in sila.notes) == (["d6M"], True)


def test_a_sentence_under_a_table_is_the_scenes_though_it_opens_with_a_name():
    campaign = bring((f"# A\n\n## B\n\n{CREW}\n\n**Odo** leaves at dawn.", ""), "kosmos")[0].campaign
    assert by_name(campaign)["Odo"].notes == ""


def test_dice_before_a_name_are_its_count():
    block = "1D3 marmitons : FOR 2, AGL 2, CON 1, ESP 1, PER 2, CHA 1"
    assert fights(bring((f"# A\n\n## B\n\nIl pleut.\n\n{block}", ""))[0].campaign)[1] == [("Marmiton", "1D3")]


@pytest.mark.parametrize(
    ("lines", "depths"),
    [
        (("## 1. Gate", "**2) Ford**", "## 2 bis. Hut", "### Scene 3 – Mill", "**4. CELLAR**"), [1] * 5),
        (("## 1. Gate", "**1. Fight**", "**2. Talk**", "## 2. Yard", "**3. Roof**"), [1] * 3),
        (("## 1. Town", "### 1. Inn", "### 2. Dock", "## 2. Sea", "### 1. Reef"), [1, 2, 2, 1, 2]),
    ],
)
def test_titles_in_a_row_are_scenes_and_options_inside_one_are_not(lines, depths):
    campaign = bring(("\n\nIt rains.\n\n".join(("# A", *lines, "")), ""))[0].campaign
    assert [each.depth for each in scenes.in_order(campaign)[1:]] == depths


def test_a_scene_in_bold_fills_a_gap_among_bare_numbers():
    lines = ("# A", "## 1. Gate", "**SCÈNE 2 – LE PONT**", "**Clue 2: mud**", "## 3) Yard", "")
    campaign = bring(("\n\nIt rains.\n\n".join(lines), ""))[0].campaign
    assert titles(campaign) == ["A", "1. Gate", "SCÈNE 2 – LE PONT", "3) Yard"]


@pytest.mark.parametrize(
    ("corner", "cell", "told", "proposed"),
    [
        ("Guard (tough)", "×2 per hero", "It rains.", ("Guard", f"2{headcounts.PER_PC}")),
        ("Daruk, innkeeper (rival)", "once a killer", "It rains.", ("Daruk", None)),
        ("Foe", "Guard", "3 guards wait. A cook brings 4 guards in 10 rounds.", ("Guard", 3)),
    ],
)
def test_a_foes_name_and_count_at_the_start(corner, cell, told, proposed):
    table = f"| {corner} | Str / Agi / Mind / App | Lifeblood |\n|-|-|-|\n| {cell} | 1 / 2 / 0 / 0 | 8 |"
    assert fights(bring((f"# A\n\n## B\n\n{told}\n\n{table}", ""), "kosmos")[0].campaign)[1] == [proposed]


def test_one_odd_row_does_not_undo_a_column_of_several_figures():
    table = """| Beast | Size | Str / Agi / Mind | Attack · damage · defence · protection | Lifeblood |
|-|-|-|-|-|
| Worm | large | 6 / 1 / -1 | +3 · d6 · 1 · d6-2 (2) | 30 |
| Bones | small | 0 / 0 / 0 | d3 | 10 |"""
    worm = by_name(bring((f"# A\n\n## B\n\n{table}", ""), "kosmos")[0].campaign)["Worm"].sheet
    assert (worm.attack_bonus, worm.defence, worm.armour.fixed, len(worm.weapons)) == (3, 1, 2, 1)
