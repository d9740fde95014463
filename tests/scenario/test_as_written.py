"""Scenarios as a GM writes them in a word processor. The samples were written by models, as new users would."""

import pytest
from msgspec.structs import replace

from gmscreen.games import recogniser_of
from gmscreen.i18n import shown
from gmscreen.notation.links import Loot, Place, WrittenDamage, WrittenRoll
from gmscreen.play import scenes
from gmscreen.scenario import cast, forecasting, parts, reshaping
from gmscreen.scenario.passages import ForPlayers, linked_texts
from imported import by_name, carried, fights, loot_of, passages_of, powers_of, targets_in
from manuscripts import SAMPLES, bring


@pytest.mark.parametrize("suffix", ["odt", "docx"])
def test_the_bronze_bride(suffix):
    session, manuscript, _found = bring(SAMPLES / f"bronze-bride.{suffix}", "kosmos")
    campaign, people = session.campaign, by_name(session.campaign)
    assert parts.scene_count(manuscript.sections) == 3
    assert [name for name, each in people.items() if each.kind == "npc"] == [
        "Old Menon",
        "Kallias the Red",
        "The Lamia",
    ]
    assert fights(campaign) == [
        [], [("Old Menon", None)], [("Kallias the Red", None), ("Pirates", 6), ("Cretan archer", 2)], [("The Lamia", None)],
    ]  # fmt: skip
    assert loot_of(manuscript, "Kallias the Red") == []  # the loot stands under the archers
    assert carried(people["The Lamia"]) == []
    assert loot_of(manuscript, "The Lamia")[:2] == [("drachmas", 300), ("Mirror of Hera", None)]
    (song,) = people["The Lamia"].sheet.powers
    assert (song.name, song.is_only_words) == ("Lulling song", True)
    letter, chart = campaign.handouts.values()
    assert (letter.title, letter.text[:14]) == ("1. The ransom letter", "Menon, you owe")
    assert (chart.title, bool(chart.picture)) == ("2. Map of Thyrea", True)
    assert passages_of(campaign, 2)[0].paragraphs[0].links[0].target == Place("handout", chart.id)
    assert isinstance(passages_of(campaign, 1)[0], ForPlayers) and passages_of(campaign, 1)[
        0
    ].text.startswith("Gulls")


@pytest.mark.parametrize("suffix", ["odt", "docx"])
def test_la_farine_noire(suffix):
    session, manuscript, _found = bring(SAMPLES / f"la-farine-noire.{suffix}")
    campaign = session.campaign
    people, order = by_name(campaign), scenes.in_order(campaign)
    miller, toad = people["Barnabé le meunier"], people["Le Crapaud des farines"]
    assert fights(campaign) == [
        [],
        [("Mère Ortie", None)],
        [("Brigand", 3), (miller.name, None)],
        [(toad.name, None)],
    ]
    counted, undecided = forecasting.of_scenario(order[0].id, recogniser_of(campaign))
    assert (any(each.encounter.members for each in counted), undecided) == (
        False,
        [each.title for each in order[1:]],
    )
    assert [shown(each.name) for each in (*miller.sheet.weapons, *miller.sheet.armour)] == [
        "Axe",
        "Leather armour",
    ]
    assert (len(miller.sheet.weaknesses), miller.notes) == (1, "Il se rend s’il est moyennement blessé.")
    assert (toad.kind, toad.sheet.important) == ("npc", False)
    assert loot_of(manuscript, toad.name) == [
        ("pièces d’or", 30),
        ("dague en argent", None),
        ("baumes", 2),
        ("grimoire volé", None),
    ]
    assert [(each.name, each.quality) for each in toad.sheet.armour] == [("Peau épaisse", 1)]
    (breath,) = toad.sheet.powers
    assert breath.is_only_words and "1D6" in breath.description
    assert [each.title for each in campaign.handouts.values()] == [
        "1. La lettre de Pipo", "2. Le plan du moulin",
    ]  # fmt: skip
    assert ["![" in scene.text for scene in order] == [False, False, True, False]
    texts = [text for each in passages_of(campaign, 3) for text in linked_texts(each)]
    roll = next(each for each in targets_in(campaign, 3) if isinstance(each, WrittenRoll))
    assert cast.horror(campaign, order[3], texts, roll) == toad.name
    assert cast.horror(campaign, replace(order[3], described=()), [], roll) == "Au fond du puits"


def test_stat_blocks_under_headings_of_their_own():
    session, manuscript, _found = bring(SAMPLES / "crypte.md")
    campaign, order = session.campaign, scenes.in_order(session.campaign)
    assert parts.scene_count(manuscript.sections) == 6
    assert list(filter(None, fights(campaign))) == [
        [("Tancrède", None)],
        [("Azgar le Blême", None), ("Squelette", 4)],
    ]
    assert by_name(campaign)["Squelette"].notes == "Insensibles à la peur, ils ne fuient jamais."
    assert [reshaping.newcomers(scene, campaign) for scene in order] == [[]] * len(order)
    session.do(scenes.go_on, order[3].id)
    assert session.campaign.overview.scene == order[-1].id


def test_les_larmes_de_skyrna():
    campaign = bring(SAMPLES / "skyrna.odt", "kosmos")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Lykon", None)],
        [("Drakon le Borgne", None), ("Pirates", 6)],
        [("La Gorgone des mers", None)],
    ]
    letter = next(iter(campaign.handouts.values()))
    assert (letter.title, letter.text[-20:]) == ("La lettre de Drakon", "Brûle ce mot. Drakon")
    assert by_name(campaign)["La Gorgone des mers"].gender == "feminine"
    assert by_name(campaign)["La Gorgone des mers"].sheet.powers[0].is_only_words


def test_the_drowned_ledger():
    campaign = bring(SAMPLES / "drowned-ledger.odt", "goblins")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Granny Nettle", None), ("Bandit", 1)],
        [("Snagtooth", None), ("Bandit", 2)],
        [("The Bog Hag", None)],
    ]
    assert by_name(campaign)["The Bog Hag"].sheet.powers[0].is_only_words


def test_the_honey_of_myrtos():
    campaign = bring(SAMPLES / "honey-of-myrtos.docx", "kosmos")[0].campaign
    queen = by_name(campaign)["The Bronze Queen"]
    assert [name for name, _count in list(filter(None, fights(campaign)))[-1]] == [
        queen.name,
        "Damon the tax-farmer",
    ]
    assert [(each.name, each.damage) for each in queen.sheet.weapons] == [("Sting", "d6B")]
    assert ": once per fight" in powers_of(campaign, queen.name)
    assert [each.things for each in targets_in(campaign, -1) if isinstance(each, Loot)] == [
        "120 drachmas",
        "The golden comb (should go back to the shrine)",
        "2 jars of sacred honey",
    ]


def test_la_louche():
    campaign = bring(SAMPLES / "la-louche.odt", "goblins")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Mémé Chicot", None)],
        [("Commis", 3), ("Gros-Caillé", None)],
        [("Maître Croûtenard", None), ("Le Munster Primordial", None)],
    ]
    assert [each for each in targets_in(campaign, 2) if isinstance(each, WrittenRoll)] == [
        WrittenRoll(("ESP", "CHA"), action="Baratin"),
        WrittenRoll(("PER", "ESP"), -1),
    ]
    assert "1D3" in powers_of(campaign, "Le Munster Primordial")
    assert {WrittenDamage("1D6+1", to_the_head=True), Loot("12 piécettes, plan des caves")} <= set(
        targets_in(campaign, 3)
    )
    assert sum(isinstance(each, Loot) for each in targets_in(campaign, -1)) == 4
