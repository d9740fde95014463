import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen import i18n
from gmscreen.campaign import roster
from gmscreen.exchange import exporting, generator, importing, sources
from gmscreen.rules.goblins import sheet as goblins
from gmscreen.rules.goblins.tables import TABLES as GOBLIN_TABLES
from gmscreen.rules.kosmos import sheet as kosmos
from gmscreen.rules.kosmos.tables import TABLES as KOSMOS_TABLES
from gmscreen.values import Bilingual
from rosters import by_name, essence, imported
from tables import demo_session, table

GAMES, FORMATS = ["goblins", "kosmos"], [".csv", ".xlsx", ".json"]
AWKWARD = [
    "=1+1",
    "'=1",
    "-",
    "+2",
    "@a",
    "007",
    "3,0",
    "Total",
    "name",
    "Épée",
    "a, b; c",
    '"',
    "_x0041_",
    "<r>x</r>",
    "# x",
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=12) | st.text("ab1 ,;+=(d6)'\"\n\r\t", max_size=12)
plain_names = texts.map(lambda text: " ".join(text.split())).filter(bool)
names = plain_names | st.builds(Bilingual, plain_names, plain_names)
dice = st.sampled_from(["1D3+1", "2d6 - 1", "d6B×2", "(d6+1)x2", "3", "d6M"])
small = st.integers(0, 9)


def few(items):
    return st.lists(items, max_size=2).map(tuple)


traits = few(st.builds(goblins.Trait, names, small, st.booleans()))
SHEETS = {
    "goblins": st.builds(
        goblins.Sheet,
        **dict.fromkeys(goblins.CHARACTERISTICS, st.integers(1, 6)),
        important=st.booleans(),
        schooled=st.booleans(),
        weapons=few(
            st.sampled_from(GOBLIN_TABLES.weapons)
            | st.builds(goblins.Weapon, names, dice, st.booleans(), st.booleans())
        ),
        armour=few(
            st.sampled_from(GOBLIN_TABLES.armour)
            | st.builds(goblins.Armour, names, small, small, st.sampled_from(["body", "head"]), small)
        ),
        talents=traits,
        weaknesses=traits,
        wounds=small,
        luck=st.integers(0, 200),
        mind=st.builds(goblins.Mind, small, few(small)),
        ledger=few(st.builds(goblins.LedgerLine, small, st.just("award"), names, small)),
    ),
    "kosmos": st.builds(
        kosmos.Sheet,
        rank=st.sampled_from(["hero", "rival", "tough", "rabble", "creature"]),
        **dict.fromkeys((*kosmos.ATTRIBUTES, *kosmos.ABILITIES, "attack_bonus"), st.integers(-3, 8)),
        vitality=st.integers(0, 14),
        points=st.none() | small,
        careers=few(st.builds(kosmos.Career, names, small, st.booleans())),
        boons=few(names),
        weapons=few(st.builds(kosmos.Weapon, names, dice, st.sampled_from(["melee", "ranged", "unarmed"]))),
        armour=st.none()
        | st.sampled_from(KOSMOS_TABLES.armour)
        | st.builds(kosmos.Armour, names, dice, small, small),
        helmet=st.booleans(),
        shield=st.sampled_from(["none", "small", "large"]),
        wounds=small,
    ),
}


def there_and_back(campaign, suffix, languages=("en", "en")):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "roster" + suffix)
        i18n.set_language(languages[0])
        exporting.write_roster(path, campaign)
        i18n.set_language(languages[1])
        return imported(path, campaign.game.key)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=80)
@given(data=st.data())
def test_importing_an_export_gives_back_the_same_characters(game, data):
    (session,) = table(game)
    one = st.tuples(
        plain_names, st.sampled_from(["pc", "npc", "template"]), SHEETS[game], few(plain_names), texts
    )
    for character in data.draw(st.lists(one, min_size=1, max_size=3)):
        session.do(roster.create, *character)
    languages = data.draw(st.tuples(*[st.sampled_from(["en", "fr"])] * 2))
    for suffix in FORMATS:
        assert essence(there_and_back(session.campaign, suffix, languages)) == essence(session.campaign)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("game", GAMES)
def test_the_demo_survives_with_its_wounds(game, suffix):
    campaign = demo_session(game).campaign
    assert essence(there_and_back(campaign, suffix, ("fr", "en"))) == essence(campaign)


def test_a_cell_edited_since_the_export_wins_and_the_rest_is_kept(tmp_path):
    campaign, path = demo_session("goblins").campaign, tmp_path / "a.csv"
    exporting.write_roster(path, campaign)
    path.write_bytes(path.read_bytes().replace(b"Leather armour", b"Chain mail"))
    grizzk = by_name(imported(path))["Grizzk"].sheet
    assert (grizzk.armour[0].quality, grizzk.armour[0].wear) == (5, 0)
    assert grizzk.wounds == by_name(campaign)["Grizzk"].sheet.wounds > 0


def test_a_formula_stays_text_and_the_french_csv_has_semicolons(tmp_path):
    (session,) = table("kosmos")
    session.do(roster.create, "=1+1", "npc", kosmos.Sheet(strength=-1))
    i18n.set_language("fr")
    exporting.write_roster(tmp_path / "a.csv", session.campaign)
    header, row = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()
    assert header.startswith("Nom;Type;Rang;Vigueur;")
    assert row.startswith("'=1+1;PNJ;coriace;-1;")
    exporting.write_roster(tmp_path / "a.xlsx", session.campaign)
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
        assert b"<t>=1+1</t>" in book.read("xl/sharedStrings.xml")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_the_bestiary_and_the_template_read_without_a_remark(game, language, tmp_path):
    i18n.set_language(language)
    (session,) = table(game)
    (part,) = sources.bestiary(session.campaign)
    assert [(c.name, c.problems, c.remarks) for c in part.candidates if c.problems or c.remarks] == []
    assert session.do(importing.add_all, [part]).added >= 20
    assert all(character.sheet.weapons for character in session.campaign.characters.values())
    exporting.write_template(tmp_path / "a.xlsx", session.campaign)
    (template,) = sources.from_file(tmp_path / "a.xlsx", session.campaign)
    assert [c.character for c in template.candidates] == [c.character for c in part.candidates[:3]]
    assert "details" not in template.mapping


@pytest.mark.parametrize("game", GAMES)
def test_generated_npcs_are_valid_armed_and_stronger_at_each_level(game):
    (session,) = table(game)
    scores = goblins.CHARACTERISTICS if game == "goblins" else (*kosmos.ATTRIBUTES, *kosmos.ABILITIES)
    for role in generator.roles(session.campaign):
        for seed in range(12):
            i18n.set_language(("en", "fr")[seed % 2])
            seeds = dict.fromkeys(generator.PARTS, seed)
            npcs = [
                generator.generate(session.campaign, role, n, seeds)
                for n in generator.levels(session.campaign)
            ]
            totals = [sum(map(npc.sheet.score, scores)) for npc in npcs]
            assert totals == sorted(set(totals))
            for npc in npcs:
                assert npc.sheet.weapons
                assert "|" not in repr(npc)
                session.do(roster.create, npc.name, "npc", npc.sheet)
                session.undo()
