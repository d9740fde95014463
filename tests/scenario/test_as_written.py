"""Scenarios as a GM writes them in a word processor. The samples were written by models, as new users would."""

import io
import zipfile

import pytest

from gmscreen.campaign import scenes
from gmscreen.errors import Refusal
from gmscreen.exchange import scenarios
from gmscreen.games import game_of, recogniser_of
from gmscreen.i18n import shown
from gmscreen.powers import writing
from gmscreen.scenario import foes, names, ordeals, outline, passages, rewards, search
from gmscreen.scenario.folding import Folded
from gmscreen.scenario.links import Award, Check, Damage, Loot, Place
from manuscripts import SAMPLES, bring, saved

GOBLIN = "FOR 3, AGL 3, CON 3, ESP 2, PER 3, CHA 2."
GREEK = "Strength 1, Agility 1, Mind 0, Appeal 0, Melee 1, Defence 0, Lifeblood 8."


def campaign_of(text, game="goblins"):
    return bring((text, ""), game)[0].campaign


def by_name(campaign):
    return {each.name: each for each in campaign.characters.values()}


def carried(character):
    return [(each.name, each.count) for each in character.belongings]


def fights(campaign):
    found = (ordeals.cast_of(scene, recogniser_of(campaign)) for scene in scenes.in_order(campaign))
    return [[(campaign.characters[each.character].name, each.count) for each in cast] for cast in found]


def passages_of(campaign, place):
    return passages.of(scenes.in_order(campaign)[place], recogniser_of(campaign))


def powers_of(campaign, name):
    return writing.cell(by_name(campaign)[name].sheet.powers, game_of(campaign).kit)


@pytest.mark.parametrize("suffix", ["odt", "docx"])
def test_the_bronze_bride(suffix):
    session, manuscript, _found = bring(SAMPLES / f"bronze-bride.{suffix}", "kosmos")
    campaign, people = session.campaign, by_name(session.campaign)
    assert outline.scene_count(manuscript.sections) == 3
    assert [name for name, each in people.items() if each.kind == "npc"] == [
        "Old Menon",
        "Kallias the Red",
        "The Lamia",
    ]
    assert fights(campaign) == [
        [], [], [("Kallias the Red", None), ("Pirates", 6), ("Cretan archer", 2)], [("The Lamia", None)],
    ]  # fmt: skip
    assert carried(people["Kallias the Red"]) == [("bronze key", None), ("drachmas", 40)]
    assert carried(people["The Lamia"])[:2] == [("drachmas", 300), ("Mirror of Hera", None)]
    (song,) = people["The Lamia"].sheet.powers
    assert (song.name, song.uses, song.resistance.modifier, song.condition.workings.costs_turn) == (
        "Lulling song",
        1,
        -1,
        True,
    )
    letter, chart = campaign.handouts.values()
    assert (letter.title, letter.text[:14]) == ("1. The ransom letter", "Menon, you owe")
    assert (chart.title, bool(chart.picture)) == ("2. Map of Thyrea", True)
    assert passages_of(campaign, 2)[0].paragraphs[0].links[0].target == Place("handout", chart.id)
    assert passages_of(campaign, 1)[0].aloud and passages_of(campaign, 1)[0].text.startswith("Gulls")


@pytest.mark.parametrize("suffix", ["odt", "docx"])
def test_la_farine_noire(suffix):
    campaign = bring(SAMPLES / f"la-farine-noire.{suffix}")[0].campaign
    people, order = by_name(campaign), scenes.in_order(campaign)
    miller, toad = people["Barnabé le meunier"], people["Le Crapaud des farines"]
    assert fights(campaign) == [[], [], [("Brigand", 3), (miller.name, None)], [(toad.name, None)]]
    assert [
        len(each.encounter.members) for each in ordeals.of_scenario(order[0].id, recogniser_of(campaign))
    ] == [2, 1]
    assert [shown(each.name) for each in (*miller.sheet.weapons, *miller.sheet.armour)] == [
        "Axe",
        "Leather armour",
    ]
    assert (len(miller.sheet.weaknesses), miller.notes) == (1, "Il se rend s’il est moyennement blessé.")
    assert (toad.kind, toad.sheet.important, people["Mère Ortie"].kind) == ("npc", True, "npc")
    assert carried(toad) == [
        ("pièces d’or", 30),
        ("dague en argent", None),
        ("baumes", 2),
        ("grimoire volé", None),
    ]
    assert [(each.name, each.quality) for each in toad.sheet.armour] == [("Peau épaisse", 1)]
    (breath,) = toad.sheet.powers
    assert (breath.recharge, breath.damage.formula, breath.condition.modifier, breath.condition.rounds) == (
        1,
        "1D6",
        -2,
        2,
    )
    assert [each.title for each in campaign.handouts.values()] == [
        "1. La lettre de Pipo", "2. Le plan du moulin",
    ]  # fmt: skip
    assert ["![" in scene.text for scene in order] == [False, False, True, False]
    assert foes.horror(order[3], ordeals.cast_of(order[3], recogniser_of(campaign)), campaign) == toad.name
    assert foes.horror(order[3], [], campaign) == "Au fond du puits"


def test_stat_blocks_under_headings_of_their_own():
    session, manuscript, _found = bring(SAMPLES / "crypte.md")
    campaign, order = session.campaign, scenes.in_order(session.campaign)
    assert outline.scene_count(manuscript.sections) == 3
    assert list(filter(None, fights(campaign))) == [[("Azgar le Blême", None), ("Squelette", 4)]]
    assert by_name(campaign)["Squelette"].notes == "Insensibles à la peur, ils ne fuient jamais."
    assert [scenarios.offered_by(scene, campaign) for scene in order] == [[]] * len(order)
    session.do(scenes.go_on, order[3].id)
    assert session.campaign.overview.scene == order[-1].id


def odt(body, styles=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        head = '<d xmlns="urn:a" xmlns:t="urn:b">'
        archive.writestr(
            "content.xml", f"{head}<styles>{styles}</styles><body><text>{body}</text></body></d>"
        )
    return data.getvalue()


def test_what_writer_adds_to_a_text(tmp_path):
    styles = (
        '<list-style t:name="L"><list-level-style-number t:level="1"/></list-style>'
        '<style t:family="paragraph" t:name="loop" t:parent-style-name="loop"><text-properties t:font-weight="bold"/></style>'
    )
    body = (
        "<tracked-changes><p>Rayé</p></tracked-changes><table-of-content><p>Tour 1</p></table-of-content>"
        '<list><list-item><h t:outline-level="1">Tour</h></list-item></list>'
        '<p t:style-name="loop">Gras.</p><p>a<s/>&lt;b&gt;<annotation><p>Avis</p></annotation>'
        "<note><note-citation>1</note-citation><note-body><p>bas</p></note-body></note></p>"
        '<list t:style-name="L"><list-item><p>un</p><list><list-item><p>sous</p></list-item></list></list-item></list>'
        '<p><frame><image t:href="../outside.png"/></frame></p>'
    )
    session, manuscript, _found = bring(saved(tmp_path, odt(body, styles), "a.odt"))
    (scene,) = session.campaign.scenes.values()
    assert (scene.title, scene.text.partition("\n\n![")[0]) == (
        "Tour",
        "**Gras.**\n\na \\<b> (bas)\n\n1. un\n\n   - sous",
    )
    assert "neither in the file" in manuscript.remarks[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"words", "damaged"),
        (odt("<p>"), "damaged"),
        (odt("<p>" * 200 + "</p>" * 200), "nested"),
        (odt(""), "no text"),
    ],
)
def test_a_writer_file_is_refused_as_a_word_file_is(tmp_path, content, message):
    with pytest.raises(Refusal, match=message):
        bring(saved(tmp_path, content, "a.odt"))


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
        each.text for each in passages_of(campaign_of(f"# A\n\n## B\n\n{text}"), 1) if each.aloud
    ] == spoken


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Handout A – The will**\n\nAll goes to the cat.\n\nIt is forged.", [("A. The will", "All goes to the cat.")]),
        ("### Aide de jeu n°3\n\nÀ donner tard.\n\n> Fuyez.\n>\n> Vite.", [("Aide de jeu n°3", "Fuyez.\nVite.")]),
        ("**Lettre du baron**\n\n*Venez seuls.*\n\nIl ment.", [("Lettre du baron", "Venez seuls.")]),
        ("The ransom letter:\n\n“Pay by dawn.”", [("The ransom letter", "“Pay by dawn.”")]),
        ("**Handout 4: Note.** *Meet me at the mill when the moon is down.*", [("4. Note", "Meet me at the mill when the moon is down.")]),
        ("![](data:image/png;base64,YQ==)\n\nDocument 2 : la carte", [("Document 2 : la carte", "")]),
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
        ("Vorn offre à boire.", []),
        ("Vorn n’attaque pas.", []),
        ("Anselme raconte que la Vouivre attaque la nuit, et que six gardes sont morts.", []),
        ("Ysolde demande aux PJ de combattre la Vouivre.", []),
        ("On y trouve la lettre de Vorn et une écaille de la Vouivre.", []),
        ("Vorn dégaine.", ["Vorn"]),
        ("Vorn propose un marché. Puis Vorn attaque.", ["Vorn"]),
        ("La Vouivre dort sur son or. Père Anselme prie dehors.", ["La Vouivre"]),
        ("Deux gardes surveillent Ysolde, ligotée.", ["Garde"]),
        ("Trois gardes arrivent, accompagnés de Vorn. Ysolde aide les PJ.", ["Garde", "Vorn"]),
        ("Le garde Vorn attaque.", ["Vorn"]),
        ("Vorn attacks. The heroes must rescue Ysolde.", ["Vorn"]),
        ("A farmer says that Vorn fights well. Vorn’s horse is here.", []),
    ],
)
def test_who_is_in_the_fight(text, expected):
    found = fights(campaign_of(f"# A\n\n## B\n\n{text}\n\n{CAST}"))
    assert [[name for name, _count in each] for each in found] == [[], expected, []]


def test_foes_who_have_no_sheet_are_pointed_out():
    campaign = campaign_of(
        f"# A\n\n## B\n\nDeux gardes et 3 bandits veulent 4 pièces. Voici 1D3 loups.\n\n{CAST}"
    )
    assert scenarios.findings(campaign, scenes.in_order(campaign)[0].id)[1]["no_sheet"] == [
        "3 bandits",
        "1D3 loups",
    ]


@pytest.mark.parametrize(
    ("game", "text", "clauses"),
    [
        ("goblins", "**Venin.** La victime fait un jet de CON x 2 à -1 ou est empoisonnée.", "Venin (resisted by CON × 2 −1, effect Poisoned"),
        ("goblins", "Capacité spéciale : Cri (deux fois par combat) : chacun subit 1D3 dégâts, sans armure.", "Cri (every target, damage 1D3 ignoring armour, 2 per fight)"),
        ("goblins", "Toile — jet d’AGL+FOR ou la cible perd son prochain tour.", "Toile (resisted by AGL + FOR, effect Toile [1 round, loses the turn])"),
        ("goblins", "**Régénération :** elle regagne 2 points de vie par tour, sauf contre le feu.", "Régénération (always active, effect Régénération [until removed, healing 2])"),
        ("goblins", "Régénération : 1D3 PV/tour", "Régénération (always active, effect Régénération [until removed, healing 1D3])"),
        ("kosmos", "**Regrowth.** At the start of each round it heals two lifeblood.", "Regrowth (always active, effect Regrowth [until removed, healing 2])"),
        ("kosmos", "**Leech.** 1d6 damage each round, and it regains 2 lifeblood.", "Leech (effect Leech [until removed, damage 1d6])"),
        ("kosmos", "**Fiery breath** (every three rounds): 2d6 damage to everyone, half on an Agility roll.", "Fiery breath (every target, resisted by Agility, damage 2d6, half damage if resisted, recharge 2)"),
        ("kosmos", "Special: Gaze. Twice a fight, a Mind roll or -2 for three rounds.", "Gaze (resisted by Mind, effect Gaze [3 rounds, modifier −2], 2 per fight)"),
    ],
)  # fmt: skip
def test_a_power_in_the_gms_own_words(game, text, clauses):
    figures = GOBLIN if game == "goblins" else GREEK
    campaign = campaign_of(
        f"# A\n\n## B\n\nIl pleut.\n\n**Hydre**\n\n{figures}\n\n{text}\n\nButin : six perles et un anneau.",
        game,
    )
    assert powers_of(campaign, "Hydre").startswith(clauses)
    assert carried(by_name(campaign)["Hydre"]) == [("perles", 6), ("anneau", None)]


def test_what_is_about_the_scene_stays_off_the_sheet():
    text = f"Il pleut.\n\n**Hydre**\n\n{GOBLIN}\n\n**Repousse :** ses têtes reviennent.\n\n**Piège :** jet d’AGL+PER ou 1D6 dégâts."
    hydra = by_name(campaign_of(f"# A\n\n## B\n\n{text}"))["Hydre"]
    assert (hydra.sheet.powers, hydra.notes) == ((), "Repousse : ses têtes reviennent.")


def test_the_loot_of_a_band_is_not_given_to_each():
    band = f"# A\n\n## B\n\n**Brigands (3)** : {GOBLIN}\n\nTrésor : 30 pièces"
    assert (carried(brigand := by_name(campaign_of(band))["Brigand"]), brigand.notes) == ([], "30 pièces")
    assert carried(by_name(campaign_of(band + " chacun"))["Brigand"]) == [("pièces", 30)]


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
    plurals = ["Les rats des reliures", "Hommes d’armes", "Corbeaux géants", "Dire wolves", "Spearmen", "Souris", "Harpies", "Gaulois"]  # fmt: skip
    assert list(map(names.singular, plurals)) == [
        "Rat des reliures", "Homme d’armes", "Corbeau géant", "Dire wolf", "Spearman", "Souris", "Harpy", "Gaulois",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("query", "lit"),
    [("under the temple", ["Under the temple"]), ("the gold temple", ["temple", "gold"]), ("ian", ["Ian"])],
)
def test_a_search_lights_only_what_tells(query, lit):
    text = "Under the temple, Ianthe and their guardian count the stolen gold."
    assert [text[start:end] for start, end in search.spans(text, query)] == lit


def test_les_larmes_de_skyrna():
    campaign = bring(SAMPLES / "skyrna.odt", "kosmos")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Drakon le Borgne", None), ("Pirates", 6)],
        [("La Gorgone des mers", None)],
    ]
    letter = next(iter(campaign.handouts.values()))
    assert (letter.title, letter.text[-20:]) == ("La lettre de Drakon", "Brûle ce mot. Drakon")
    assert by_name(campaign)["La Gorgone des mers"].gender == "feminine"
    assert "effect Paralysed [2 rounds, loses the turn]" in powers_of(campaign, "La Gorgone des mers")


def test_the_drowned_ledger():
    campaign = bring(SAMPLES / "drowned-ledger.odt", "goblins")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Snagtooth", None), ("Bandit", 2)],
        [("The Bog Hag", None)],
    ]
    assert by_name(campaign)["The Bog Hag"].sheet.powers[0].reach == "all"


def test_rewards_are_loot_without_their_xp():
    found = rewards.find(Folded("Récompenses : 200 drachmes, le miroir, et 2 XP par héros."))
    assert [link.target for link in found] == [Loot("200 drachmes, miroir"), Award(2)]


def targets_in(campaign, place):
    found = (live for passage in passages_of(campaign, place) for live in passages.lives(passage))
    return [link.target for live in found for link in live.links]


def test_the_honey_of_myrtos():
    campaign = bring(SAMPLES / "honey-of-myrtos.docx", "kosmos")[0].campaign
    queen = by_name(campaign)["The Bronze Queen"]
    cave = ordeals.of_scenario(scenes.in_order(campaign)[0].id, recogniser_of(campaign))[-1].encounter
    assert cave.name == "Scene 3: The Cave of the Bees"
    assert [(campaign.characters[each.character].name, each.arrives) for each in cave.members] == [
        (queen.name, 0),
        ("Damon the tax-farmer", 3),
    ]
    assert [(each.name, each.damage) for each in queen.sheet.weapons] == [("Sting", "d6B")]
    assert "[2 rounds, dice −1, on attack], 1 per fight): once per fight" in powers_of(campaign, queen.name)
    assert [each.things for each in targets_in(campaign, -1) if isinstance(each, Loot)] == [
        "120 drachmas",
        "The golden comb",
        "2 jars of sacred honey",
    ]


def test_la_louche():
    campaign = bring(SAMPLES / "la-louche.odt", "goblins")[0].campaign
    assert list(filter(None, fights(campaign))) == [
        [("Commis", 3), ("Gros-Caillé", None)],
        [("Maître Croûtenard", None), ("Le Munster Primordial", None)],
    ]
    assert [each for each in targets_in(campaign, 2) if isinstance(each, Check)] == [
        Check(("ESP", "CHA"), action="Baratin"),
        Check(("PER", "ESP"), -1),
    ]
    assert "damage 1D3 ignoring armour" in powers_of(campaign, "Le Munster Primordial")
    assert {Damage("1D6+1", to_the_head=True), Loot("12 piécettes, plan des caves")} <= set(
        targets_in(campaign, 3)
    )
    assert sum(isinstance(each, Loot) for each in targets_in(campaign, -1)) == 4


@pytest.mark.parametrize(
    ("text", "arrives"),
    [
        ("Au troisième tour, Vorn arrive et attaque.", 3),
        ("Vorn attaque. Vorn surgit au 2e round.", 2),
        ("Vorn attacks in round 3.", 0),
        ("Vorn arrive par la tour et attaque.", 0),
    ],
)
def test_someone_who_comes_late(text, arrives):
    campaign = campaign_of(f"# A\n\n## B\n\n{text}\n\n{CAST}")
    (vorn,) = ordeals.cast_of(scenes.in_order(campaign)[1], recogniser_of(campaign))
    assert vorn.arrives == arrives


def test_a_list_is_loot_only_under_a_heading_that_says_so():
    campaign = campaign_of(
        "# A\n\n## B\n\n- une porte\n\nTrésor :\n\n- trois perles\n- 2 XP\n\nIndices :\n\n- du sang"
    )
    assert targets_in(campaign, 1) == [Loot("3 perles"), Award(2)]
