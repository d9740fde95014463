import re
import tempfile
import textwrap
import zipfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen import i18n, limits
from gmscreen.campaign.model import Belonging, Character
from gmscreen.exchange import exporting, importing, sources
from gmscreen.exchange.candidate import Candidate
from gmscreen.exchange.stat_blocks import writing
from gmscreen.library import bestiary, blank_spreadsheet, generator
from gmscreen.play import roster
from gmscreen.powers.model import Damage, Power, Resistance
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
    "FOR 3",
    "Vigueur 2 Agilité 1",
    "Armes : épée",
    "Tir",
    "Le Vif Esprit",
    "**x**",
    "“a” \\ ”",
    "Coupe-bourse",
    "Personnages",
    "rival",
    "a | b",
    "-->",
    "Dur à cuire",
    "Médecin",
    "Bouclier",
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=12) | st.text("ab1 ,;+=(d6)'\"\n\r\t", max_size=12)
plain_names = texts.map(lambda text: re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()).filter(bool)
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
        | st.builds(kosmos.Armour, names, dice, small, small, st.booleans()),
        helmet=st.booleans(),
        shield=st.sampled_from(["none", "small", "large"]),
        wounds=small,
        size=st.none() | st.sampled_from(list(KOSMOS_TABLES.sizes)),
        acts_as=st.sampled_from(["rival", "tough", "rabble"]),
        xp=small,
    ),
}
CHARACTERS = {
    game: st.builds(
        Character,
        id=st.just(""),
        name=plain_names,
        kind=st.sampled_from(["pc", "npc", "template"]),
        sheet=sheets,
        tags=few(plain_names).map(lambda tags: tuple(dict.fromkeys(tags))),
        notes=texts,
        player=st.just("") | plain_names,
        absent=st.booleans(),
        gender=st.sampled_from(["masculine", "feminine"]),
        belongings=few(st.builds(Belonging, plain_names, st.none() | small)),
    )
    for game, sheets in SHEETS.items()
}


def campaign_of(game, characters):
    (session,) = table(game)
    as_kind, rules = session.campaign.game.as_kind, session.campaign.rules
    characters = [replace(each, sheet=as_kind(each.sheet, each.kind, rules)) for each in characters]
    session.do(importing.add, [(Candidate(0, "", each), "keep") for each in characters])
    return session.campaign


def wrapped(text, random):
    """Each space may become a line break or several spaces, and each line break a space."""
    gaps = random.choice([[" ", "\n"], [" ", " ", " ", "\n", "  ", "\u00a0", "\t", " \r\n "], ["\n"], [" "]])
    return "\n\n".join(re.sub(r"\s+", lambda _gap: random.choice(gaps), part) for part in text.split("\n\n"))


def read_back(text, game):
    (part,) = sources.from_text(text, table(game)[0].campaign)
    assert [candidate.problems for candidate in part.candidates if candidate.problems] == []
    return [candidate.character for candidate in part.candidates]


def unspaced(characters):
    return [replace(each, id="", notes=" ".join(each.notes.split())) for each in characters]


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
    campaign = campaign_of(game, data.draw(st.lists(CHARACTERS[game], min_size=1, max_size=3)))
    languages = data.draw(st.tuples(*[st.sampled_from(["en", "fr"])] * 2))
    for suffix in FORMATS:
        assert essence(there_and_back(campaign, suffix, languages)) == essence(campaign)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=80)
@given(data=st.data(), language=st.sampled_from(["en", "fr"]), seed=st.integers())
def test_a_stat_block_reads_back_the_same_however_it_is_wrapped(game, data, language, seed):
    campaign = campaign_of(game, data.draw(st.lists(CHARACTERS[game], min_size=1, max_size=3)))
    assert essence(there_and_back(campaign, ".md", (language, language))) == essence(campaign)
    characters = exporting.whole_roster(campaign)
    text = wrapped(writing.write(campaign, characters), Random(seed))
    assert unspaced(read_back(text, game)) == unspaced(characters)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_an_ordinary_character_needs_only_what_the_stat_block_shows(game, language):
    i18n.set_language(language)
    campaign = table(game)[0].campaign
    characters = [candidate.character for candidate in bestiary.read(campaign)[0].candidates]
    text = writing.write(campaign, characters)
    assert "gmscreen_data" not in text
    for seed in range(8):
        assert unspaced(read_back(wrapped(text, Random(seed)), game)) == unspaced(characters)
    characters = [replace(each, notes="") for each in characters]  # notes keep a break after a hyphen
    for width in (20, 45, 72):
        narrow = "\n".join(
            textwrap.fill(line, width) for line in writing.write(campaign, characters).split("\n")
        )
        assert read_back(narrow, game) == characters


def test_a_stat_block_edited_since_it_was_written_wins_and_the_wounds_are_kept():
    campaign = demo_session("goblins").campaign
    grizzk = by_name(campaign)["Grizzk"]
    (back,) = read_back(
        writing.write(campaign, [grizzk]).replace(f"PER {grizzk.sheet.PER}", "PER 6"), "goblins"
    )
    assert grizzk.sheet.wounds
    assert back.sheet == replace(grizzk.sheet, PER=6) != grizzk.sheet


@pytest.mark.parametrize("suffix", [*FORMATS, ".md"])
@pytest.mark.parametrize("game", GAMES)
def test_the_demo_survives_with_its_wounds(game, suffix):
    campaign = demo_session(game).campaign
    assert essence(there_and_back(campaign, suffix, ("fr", "fr" if suffix == ".md" else "en"))) == essence(
        campaign
    )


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
    (part,) = bestiary.read(session.campaign)
    assert [(c.name, c.problems, c.remarks) for c in part.candidates if c.problems or c.remarks] == []
    assert session.do(importing.add_all, [part]).added >= 20
    assert all(character.sheet.weapons for character in session.campaign.characters.values())
    blank_spreadsheet.write(tmp_path / "a.xlsx", session.campaign)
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


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".md", ".json"])
@pytest.mark.parametrize("game", GAMES)
def test_powers_survive_an_export_even_with_names_that_their_line_cannot_hold(game, suffix):
    session, who = table(game, None)
    burning = session.campaign.game.kit.ready[1]
    powers = (
        Power("Souffle", "Brûle.", "several", burning.behaviour.ends_on, True, Damage("2d6"), burning, 2, 1),
        Power("Cri (aigu); 2: =1+1", "Un ; deux\ntrois", weapon="Croc, long"),
    )
    for kept in (powers[:1], powers):
        session.do(roster.edit_sheet, who, replace(session.campaign.characters[who].sheet, powers=kept))
        (back,) = there_and_back(session.campaign, suffix, ("fr", "en")).characters.values()
        assert back.sheet.powers == kept


def test_a_stat_block_gives_its_powers_and_keeps_in_the_notes_what_is_none():
    (beast,) = read_back(
        "Vouivre\nVigueur 4, Agilité 1, Esprit -1, Aura 0\nAttaque +3, Vitalité 20\n"
        "Pouvoirs : Souffle (Plusieurs cibles, résistance Agilité -1, degats 2D6) ; Regard (pétrifie sur un 6)",
        "kosmos",
    )
    assert beast.sheet.powers == (
        Power("Souffle", "", "several", Resistance(("agility",), -1), damage=Damage("2D6")),
    )
    assert "Regard (pétrifie sur un 6)" in beast.notes


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("suffix", [*FORMATS, ".md"])
def test_someone_without_figures_comes_back_without_them(game, suffix):
    (session,) = table(game)
    session.do(roster.introduce, "Old Bess")
    assert not by_name(there_and_back(session.campaign, suffix))["Old Bess"].has_figures


def test_our_own_json_is_read_past_the_limit_of_other_files(tmp_path):
    campaign, path = demo_session("goblins").campaign, tmp_path / "roster.json"
    exporting.write_roster(path, campaign)
    path.write_bytes(path.read_bytes() + b" " * limits.IMPORT_MEGABYTES * 2**20)
    assert essence(imported(path)) == essence(campaign)
