"""Single turns of phrase: text to read aloud, handouts, foes, powers and loot."""

import pytest

from gmscreen.language import plurals
from gmscreen.language.folding import Folded
from gmscreen.notation import rewards
from gmscreen.notation.links import Award, Loot
from gmscreen.play import scenes
from gmscreen.scenario import answers, search
from gmscreen.scenario.passages import ForPlayers
from imported import by_name, campaign_of, carried, fights, loot_of, passages_of, targets_in
from manuscripts import bring

GOBLIN = "FOR 3, AGL 3, CON 3, ESP 2, PER 3, CHA 2."
GREEK = "Strength 1, Agility 1, Mind 0, Appeal 0, Melee 1, Defence 0, Lifeblood 8."


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("**À lire\u00a0:** Il pleut.", ["Il pleut."]),
        ("À lire aux joueurs : Il pleut.", ["Il pleut."]),
        ("**Lisez à voix haute**\n\nIl pleut.\n\nUn secret.", ["Il pleut."]),
        ("Read this to the players:\n\nIt rains.\n\nA secret.", ["It rains."]),
        ("[Read-aloud] It rains.", ["It rains."]),
        ("*Boxed text — It rains.*", ["It rains."]),
        ("Lire la lettre demande une heure.\n\nRead the runes: they lie.", []),
        ("*Note pour le MJ : il ment.*", []),
    ],
)
def test_text_to_read_aloud(text, spoken):
    assert [
        each.text
        for each in passages_of(campaign_of(f"# A\n\n## B\n\n{text}"), 1)
        if isinstance(each, ForPlayers) and each.text
    ] == spoken


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Handout A – The will**\n\nAll goes to the cat.\n\nIt is forged.", [("A. The will", "All goes to the cat.")]),
        ("### Aide de jeu n°3\n\n(À donner tard.)\n\n> Fuyez.\n>\n> Vite.", [("Aide de jeu n°3", "Fuyez.\nVite.")]),
        ("**Lettre du baron**\n\n*Venez seuls.*\n\nIl ment.", []),
        ("The ransom letter:\n\n“Pay by dawn.”", []),
        ("**Handout 4: Note.** *Meet me at the mill when the moon is down.*", [("4. Note", "Meet me at the mill when the moon is down.")]),
        ("![](data:image/png;base64,YQ==)\n\nAide de jeu 2 : la carte", [("2. La carte", "")]),
        ("**La crypte**\n\n![](data:image/png;base64,YQ==)", [("La crypte", "")]),
        ("### Handout 1: Will\n\nAll to the cat.\n\n(It is forged.)", [("1. Will", "All to the cat.")]),
        ("### Handout 1: Will\n\nAll to the cat.\n\nIf the PCs ask, it is forged.", [("1. Will", "All to the cat.")]),
        ("### Aide de jeu : mot\n\nFuyez. (Les PJ le trouvent tard.)", [("Mot", "Fuyez.")]),
        ("**Aide de jeu 1**\n\nNote pour le MJ : à écrire.", []),
        ("**Indice : des traces**\n\nLe meunier est coupable.", []),
        ("La lettre est sur la table.\n\n*Il pleut.*", []),
    ],
)  # fmt: skip
def test_handouts_bear_the_names_that_the_gm_gave(text, expected):
    assert [
        (each.title, each.text) for each in campaign_of(f"# A\n\n## B\n\n{text}").handouts.values()
    ] == expected


CAST = f"""## Personnages

**Vorn** (PNJ important) : {GOBLIN} Épée.

**Gardes (6)** : {GOBLIN} Gourdin.

**Dame Ysolde** : {GOBLIN} Dague.

**Père Anselme** : {GOBLIN}

**La Vouivre** : {GOBLIN} Crocs 1D6.
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Père Anselme sert la soupe.", []),
        ("Vorn attaque.", []),
        ("On y trouve la lettre de Vorn et une écaille de la Vouivre.", []),
        ("Deux gardes surveillent Ysolde, ligotée.", ["Garde"]),
        ("Trois gardes arrivent, accompagnés de Vorn. Ysolde aide les PJ.", ["Garde"]),
        (f"Il y a du monde.\n\n**Le Borgne** : {GOBLIN}", ["Le Borgne"]),
    ],
)
def test_those_who_are_counted_or_described_are_proposed(text, expected):
    found = fights(campaign_of(f"# A\n\n## B\n\n{text}\n\n{CAST}"))
    assert [[name for name, _count in each] for each in found] == [[], expected, []]


def test_the_loot_of_a_band_is_not_given_to_each():
    band = f"# A\n\n## B\n\n**Brigands (3)** : {GOBLIN}\n\nTrésor : 30 pièces"
    assert (carried(brigand := by_name(campaign_of(band))["Brigand"]), brigand.notes) == ([], "")
    assert loot_of(bring((band + " chacun", ""))[1], "Brigand") == [("pièces", 30)]


def test_a_beast_with_no_rank_is_a_creature_and_a_name_is_one_person():
    beast = "**Boar**\n\nStrength 3, Agility 1, Mind 0, Melee 2, Defence 0, Lifeblood 20. Tusks d6."
    people = by_name(
        campaign_of(f"# A\n\n## B\n\nA boar is with Iason.\n\n{beast}\n\n**Iason**\n\n{GREEK}", "kosmos")
    )
    assert [(each.kind, each.sheet.rank) for each in people.values()] == [
        ("template", "creature"),
        ("npc", "tough"),
    ]


def test_each_copy_bears_a_singular_name():
    written = ["Les rats des reliures", "Hommes d’armes", "Corbeaux géants", "Dire wolves", "Spearmen", "Souris", "Harpies", "Gaulois"]  # fmt: skip
    assert list(map(plurals.singular, written)) == [
        "Rat des reliures", "Homme d’armes", "Corbeau géant", "Dire wolf", "Spearman", "Souris", "Harpy", "Gaulois",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("query", "lit"),
    [("under the temple", ["Under the temple"]), ("the gold temple", ["temple", "gold"]), ("ian", ["Ian"])],
)
def test_a_search_lights_only_what_tells(query, lit):
    text = "Under the temple, Ianthe and their guardian count the stolen gold."
    assert [text[start:end] for start, end in search.spans([text], query)[0]] == lit


def test_a_sentence_found_whole_in_one_text_lights_nothing_in_the_others():
    assert search.spans(["The roof is old.", "Then the roof falls."], "the roof falls") == [[], [(5, 19)]]


def test_rewards_are_loot_without_their_xp():
    found = rewards.find(Folded("Récompenses : 200 drachmes, le miroir, et 2 XP par héros."))
    assert [link.target for link in found] == [Loot("200 drachmes, miroir"), Award(2)]


def test_a_list_is_loot_only_under_a_heading_that_says_so():
    campaign = campaign_of(
        "# A\n\n## B\n\n- une porte\n\nTrésor :\n\n- trois perles\n- 2 XP\n\nIndices :\n\n- du sang"
    )
    assert targets_in(campaign, 1) == [Loot("3 perles"), Award(2)]


@pytest.mark.parametrize(
    ("heading", "name"),
    [("Guards", "Guard"), ("Wolves", "Wolf"), ("Spearmen", "Spearman"), ("Harpies", "Harpy")],
)
def test_any_plural_over_a_stat_block_describes_its_template(heading, name):
    text = f"# A\n\n## B\n\nThree {heading.lower()} attack.\n\n### {heading}\n\n{GREEK}\n\n## C\n\nDawn."
    campaign = campaign_of(text, "kosmos")
    assert [(each.name, each.kind) for each in by_name(campaign).values()] == [(name, "template")]
    description = scenes.in_order(campaign)[2]
    assert fights(campaign)[1] == [(name, 3)]
    assert scenes.is_looked_up(campaign, description)


@pytest.mark.parametrize(
    ("title", "told", "count"),
    [
        ("Hommes de main d’Orvak (coriaces, ×3)", "Les hommes de main fuient.", 3),
        ("Maîtres-archers tyriens (coriaces, ×4)", "Deux maîtres-archers tirent.", 2),
    ],
)
def test_a_band_of_the_appendix_is_known_by_part_of_its_name(title, told, count):
    campaign = campaign_of(f"# A\n\n## B\n\n{told}\n\n## Annexe\n\n### {title}\n\n{GREEK}", "kosmos")
    assert [each for _name, each in fights(campaign)[1]] == [count]


def test_a_scene_goes_on_under_the_one_stat_block_that_is_set_into_it():
    text = f"# A\n\n## Chapel\n\nIt is dark.\n\n#### Sexton (tough)\n\n{GREEK}\n\nA map is under the altar.\n\n## Road\n\nMud."
    campaign = campaign_of(text, "kosmos")
    _title, chapel, _road = scenes.in_order(campaign)
    assert (chapel.text.rstrip().endswith("under the altar."), by_name(campaign)["Sexton"].notes) == (
        True,
        "",
    )


def test_a_long_text_with_no_heading_is_said_to_be_one_scene():
    text = "The road goes on and on, and nobody is met there.\n\n" * 9
    assert "all one scene" in bring((text, ""))[1].read.remarks[0]
    assert not bring((f"# A\n\n## B\n\n{text}", ""))[1].read.remarks


def test_mending_the_text_around_stray_figures_makes_nobody():
    session, proposal, _found = bring(("# A\n\n## B\n\nIt bites. HP 9, AC 12.", ""), "kosmos")
    (stray,) = proposal.people
    mended = answers.give(proposal, answers.Mend(stray.parts, "It stings. HP 9, AC 12."), session.campaign)
    assert [each.character for each in mended.people] == [None]


def test_a_blank_in_the_title_is_filled_from_the_front_matter():
    campaign = campaign_of("---\ntitle: The Mill\n---\n# {{ title }}\n\n## Yard\n\nA dog barks.")
    assert scenes.in_order(campaign)[0].title == "The Mill"


@pytest.mark.parametrize(
    ("text", "awards"), [("XP : 4 chacun.", [4]), ("XP: 3 XP each.", [3]), ("XP : 0", [])]
)
def test_an_award_may_follow_its_label(text, awards):
    assert [link.target for link in rewards.find(Folded(text))] == list(map(Award, awards))
