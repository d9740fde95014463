"""Stat blocks among the other things that a scenario says."""

import pytest

from gmscreen.documents import source_lines
from gmscreen.documents.blocks import Paragraph, Run
from gmscreen.exchange.stat_blocks import reading
from gmscreen.games import game_of
from gmscreen.language.folding import Folded
from gmscreen.notation import dice_words, power_words
from gmscreen.powers import writing
from gmscreen.powers.model import Power
from prose import GOBLIN, GREEK, campaign_for, found_in, only
from rosters import in_brief
from tables import table


def as_one(text, name):
    return reading.as_one(source_lines.of_text(text), name, campaign_for(text))


@pytest.mark.parametrize(
    ("opening", "name", "count"),
    [
        ("Cinq valets de la tannerie", "Valet", 5),
        ("Sous le pont dorment deux chiens de garde", "Chien de garde", 2),
        ("Il en sort 4 rats des greniers", "Rat", 4),
        ("La porte est tenue par un portier", "Portier", None),
        ("Au fond attend Gripsou", "Gripsou", None),
        ("Ils y trouvent Blaise le tanneur", "Blaise le tanneur", None),
        ("Un **cri** annonce six **porteurs d’eau**", "Porteur d’eau", 6),
    ],
)
def test_scores_in_brackets_are_those_of_the_noun_before_them(opening, name, count):
    (found,) = found_in(
        f"## La cour\n\n{opening} ({GOBLIN} ; gourdin ; veste longue), et la nuit tombe. Il pleut.\nOn sonne."
    )
    character = found.candidate.character
    assert (character.name, found.count, character.notes) == (name, count, "")
    assert in_brief(character).endswith("3 2 3 1 2 1 | Club 1D3+1 | Long coat 1/5")
    assert (found.first, found.last, found.in_a_sentence) == (3, 3, True)


def test_two_stat_blocks_in_one_sentence_stay_apart():
    found = found_in(
        f"Voici deux valets ({GOBLIN} ; dague) et un cocher ({GOBLIN.replace('3', '5')} ; hache)."
    )
    assert [in_brief(each.candidate.character) for each in found] == [
        "Valet | template | 3 2 3 1 2 1 | Dagger 1D6",
        "Cocher | template | 5 2 5 1 2 1 | Axe 1D6+2",
    ]


def test_figures_after_a_sentence_are_those_of_its_name_in_bold_and_never_of_the_scene():
    text = "## The pond\n\n- Four **mud eels** slide out of the reeds. Attack +1, damage d3, lifeblood 4.\n- A frog sings."
    (found,) = found_in(text)
    assert (found.count, found.first, found.last) == (4, 3, 3)
    assert in_brief(found.candidate.character).endswith("attack 1 | vitality 4 | Natural attack d3 unarmed")
    assert found.candidate.name == "Mud eel"
    (unnamed,) = found_in(text.replace("**", ""))
    assert (unnamed.candidate.character, unnamed.first, unnamed.last) == (None, 3, 3)


@pytest.mark.parametrize(
    ("title", "count"),
    [
        ("### Porters (toughs) × 7", 7),
        ("Porters (12), Toughs", 12),
        ("**Porters (d6)**", "d6"),
        ("Three porters:", 3),
    ],
)
def test_a_count_on_the_title(title, count):
    (found,) = found_in(f"{title}\n{GREEK}")
    assert (found.candidate.name, found.count) == ("Porter", count)


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Bias and Melas", ["Bias", "Melas"]),
        ("Bias, Melas et Old Ion", ["Bias", "Melas", "Old Ion"]),
        ("Men of Tyre and Sidon", ["Man of Tyre and Sidon"]),
    ],
)
def test_each_name_on_a_block_is_a_character(title, names):
    found = found_in(f"### {title} (toughs)\n\n{GREEK}")
    assert [(each.candidate.character.name, each.first, each.last) for each in found] == [
        (name, 1, 3) for name in names
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Mob (rabble)\nAttack: +2 · Damage: d3 · Lifeblood: 2", "rabble | 0 0 0 0 0 2 2 0"),
        (f"Ion\n{GREEK}\nSailor 1, keeper of bees 2.", "Sailor 1, keeper of bees 2"),
        ("Yak\nStrength 4, Agility 0, Mind -2, Attack +1, Damage d6, Life force 17", "vitality 17"),
        ("Yak\n\n| Strength | 4 | Attack | +1 |\n| Agility | 0 | Damage | d6 |\n| Breath left | 5 | Defence | 0 |", "vitality 5"),
        ("Bats\nStrength -2, Agility 3, Mind -1\nCloud of wings +3, damage d3; Defence 2; Lifeblood 4", "attack 3"),
        (f"Ion\n{GREEK}\n\nStubborn\n\nDeaf in one ear\n\nSpear d6+1", "Spear d6"),
        (f"Ion\n{GREEK}; light\narmour (d6-3); bow d6", "bow d6 ranged | Light armour"),
        (f"Le Tas (boss)\n{GOBLIN}\nProtection : vase séchée, absorbe 3", "important | 3 2 3 1 2 1 | vase séchée 3/3"),
        (f"Glaire, Grande Méchante : {GOBLIN}.", "Glaire | npc | important"),
        (f"### Ion, the gate's keeper (lesser spirit, tough — room 3)\n{GREEK}2", "Ion | template | tough"),
        (f"ION THE LAME II\n{GREEK}", "Ion the Lame II |"),
        (f"Maîtres-queux (×2)\n{GREEK}", "Maître-queux |"),
        (f"Ion\n{GREEK}\nSailor 1, priest (of Hurm) 3.", "Sailor 1, priest (of Hurm) 3"),
        (f"Ion\n{GREEK.replace('1', '2', 1)}\nWeapons: harpoon d6+1 (range 6 m)", "harpoon d6 ranged"),
        ("| Name | Str / Agi / Mind | Attack | Damage · prot. |\n|-|-|-|-|\n| Yak | 4 / 0 / -2 | +1 | d6 · 2 |", "d6 unarmed | Armour 2/2"),
        ("| Name | Str / Agi / Mind | Melee |\n|-|-|-|\n| Ion | 1 / 0 / 2 | 1 |\n\nCareers: sailor 2", "sailor 2"),
        (f"Ion (boss)\n{GREEK}", "Ion | npc | rival"),
    ],
)  # fmt: skip
def test_a_way_of_writing_a_figure(text, wanted):
    assert wanted in in_brief(only(text))


def test_loot_under_the_figures_is_only_proposed_and_beyond_the_story_is_nobodys():
    (found,) = found_in(f"Glaire\n{GOBLIN}\nButin : une clé (fausse. Arme : 1D6, dit-on), 3 écus")
    assert [(each.name, each.count) for each in found.loot] == [
        ("clé (fausse. Arme : 1D6, dit-on)", None),
        ("écus", 3),
    ]
    assert found.candidate.character.belongings == ()
    assert found_in(f"Glaire : {GOBLIN}.\n\nGlaire se cache.\n\nButin : 3 écus.")[0].loot == ()


def test_figures_in_an_item_of_a_list_take_nothing_from_the_next_items():
    text = """## The pond

- Two **mud eels** slide out of the reeds and
  make for the boat. Attack +1, lifeblood 4, damage d3 and the eel
  hangs on (a Strength roll shakes it off).
- A frog sings, and a hero takes fright.
- A **heron** comes down, and it is
  hungry. Attack +2, damage d6, lifeblood 7.
- A **leech** drops from a branch. Attack +0, damage d3."""
    read = reading.in_prose(source_lines.of_text(text), campaign_for(text))
    assert [(each.first, each.last, in_brief(each.candidate.character).split(" | ")[-3:]) for each in read.characters] == [
        (3, 5, ["attack 1", "vitality 4", "Natural attack d3 unarmed"]),
        (7, 8, ["attack 2", "vitality 7", "Natural attack d6 unarmed"]),
    ]  # fmt: skip
    assert read.strays == [(9, 9, ["Attack +0", "damage d3"])]


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
@pytest.mark.parametrize(
    "text",
    [
        "Mould Imp x2\nHP 9\nAC 12\nSpit +2 1d4",
        "### Ogre\n\nAC 11, HP 59\nSTR 19, DEX 8, CON 16, INT 5, WIS 7, CHA 7\nWeapons: club 2d8+4",
        "**Rat**\nCA 10, PV 1\nFOR 2, DEX 6, CON 5, INT 2, SAG 6, CHA 4",
    ],
)
def test_a_stat_block_of_another_game_is_pointed_out_and_makes_nobody(text, game):
    read = reading.in_prose(source_lines.of_text(text), table(game)[0].campaign)
    assert (read.characters, len(read.strays)) == ([], 1)


def test_rolls_are_no_stray_figures():
    text = "A jet de Vigueur -1 lifts it, then an Agility -2 roll.\nOn page 12, room 4 holds 3 coins."
    assert reading.in_prose(source_lines.of_text(text), campaign_for(text)).strays == []


def test_a_variant_is_a_problem_of_its_own():
    text = f"### Sentries (toughs) × 3\n\n{GREEK}\n\nThe one on the roof has instead: initiative 1, melee 0, ranged 2, defence 1."
    sentry, variant = found_in(text)
    assert (sentry.last, sentry.candidate.character.notes, variant.first) == (3, "", 5)
    assert "have no name" in variant.candidate.problems[0].message


def test_the_rows_of_a_table_are_never_one_character():
    rows = "| Str | Agi | Mind | App | LB |\n|-|-|-|-|-|\n| 1 | 2 | 0 | 0 | 3 |\n| 2 | 1 | 1 | 0 | 8 |"
    first, second = found_in(f"### Hill folk\n\n{rows}")
    assert (first.candidate.character.notes, second.candidate.character, second.first) == ("", None, 6)
    named = "\n".join(
        f"| {name} {row}"
        for name, row in zip(("Profile", "-", "Herder", "Scout"), rows.split("\n"), strict=True)
    )
    assert [each.candidate.character.sheet.strength for each in found_in(named)] == [1, 2]


def test_hero_points_alone_make_nobody_a_pc():
    assert (only(f"Ion\n{GREEK}, Hero points 5").kind, only(f"Ion (hero)\n{GREEK}").kind) == ("npc", "pc")


def test_blocks_side_by_side_are_one_problem():
    text = "Stoat      Bull\nStrength -1  Attack +1    Strength 6  Attack +2\nAgility 3  Defence 2    Agility 0  Defence 0\nLifeblood 3    Lifeblood 30"
    (found,) = found_in(text)
    assert (found.candidate.character, found.first, found.last) == (None, 1, 4)
    assert "side by side" in found.candidate.problems[0].message


def test_the_figures_of_another_game_make_nobody_and_join_nobody():
    other = "6 barrels by the door:\nOne of them moves.\nMould Imp\nHP 9\nAC 12\nSpit +2 1d4"
    assert found_in(other) == []
    (found,) = found_in(f"Ion\n{GREEK}\n\nFor another game\n\nSlime d8\n20 HP")
    assert (found.last, found.candidate.character.sheet.weapons) == (2, ())


def test_text_copied_from_a_pdf_has_no_empty_lines():
    text = f"""The Long Night
Background
The ferry has not run since the spring, and
nobody will say why.
Old Ion, ferryman (Tough)
{GREEK}
Weapons: pole d6 (Hard
strength roll or fall in the water for
3 rounds)
Gossip
d6 Gossip
1 The mill is
haunted.
2 The well is dry.
Night falls. The wind drops. A dog barks.
Nobody sleeps. Then oars are heard.
River Hag
{GREEK}
Drag Under: a hero whom she hits takes d3
damage each round.
Only fire frightens her.
2. The Far Bank
It is empty."""
    ion, hag = found_in(text)
    assert [(each.candidate.name, each.first, each.last) for each in (ion, hag)] == [
        ("Old Ion", 5, 9),
        ("River Hag", 17, 21),
    ]
    assert [each.name for each in ion.candidate.character.sheet.weapons] == ["pole"]
    assert hag.candidate.character.sheet.powers[0].description.endswith(
        "each round. Only fire frightens her."
    )


@pytest.mark.parametrize("style", [{"struck": True}, {"private": "note"}, {"private": "comment"}])
def test_words_that_are_struck_or_private_give_no_figures(style):
    runs = (Run("Glaire : FOR "), Run("6", **style), Run("2, AGL 2, CON 3, ESP 1."), Run(" Hache.", **style))
    (found,) = reading.in_prose(source_lines.of_blocks([Paragraph(runs)]), campaign_for("AGL")).characters
    assert (found.candidate.character.sheet.FOR, found.candidate.character.sheet.weapons) == (2, ())


def test_nor_do_they_in_typed_text():
    (found,) = found_in(
        f"%%\nBrouillon\n{GOBLIN}\n%%\nGlaire\nFOR ~~6~~ 2, AGL 2, CON 3, ESP 1 <!-- PER 6 -->"
    )
    sheet = found.candidate.character.sheet
    assert (found.first, sheet.FOR, sheet.PER) == (5, 2, 3)


def test_the_gm_makes_one_character_of_some_lines():
    found = as_one(
        f"Ils sont laids.\n\nDeux frères ({GOBLIN})\n\nIls chantent faux.\n\nArmes : hache", "Jumeau"
    )
    assert in_brief(found.candidate.character) == "Jumeau | template | 3 2 3 1 2 1 | Axe 1D6+2"
    assert (found.first, found.last, found.count) == (1, 7, 2)
    assert found.candidate.character.notes == "Ils sont laids.\nIls chantent faux."


@pytest.mark.parametrize(
    ("sentence", "vitality"),
    [
        ("Chaque liane a 7 points de vitalité.", 7),
        ("Elle ôte d3 points de vitalité.", 10),
        ("Elle a 7 points de vitalité, et rend 2 points de vitalité.", 10),
    ],
)
def test_a_vitality_told_in_a_sentence_counts_if_there_is_just_one(sentence, vitality):
    found = as_one(f"Des lianes pendent. Vigueur 1 ; Att. +2 ; dégâts d6. {sentence}", "Liane")
    assert ("taken for the vitality" in " ".join(found.candidate.remarks)) == (vitality == 7)
    assert (found.candidate.character.sheet.vitality == 7) == (vitality == 7)


def test_even_of_lines_with_no_scores_but_never_of_two_stat_blocks():
    host = as_one("He keeps the inn, and hears badly.", "Ion").candidate.character
    assert (host.name, host.kind, host.notes) == ("Ion", "npc", "He keeps the inn, and hears badly.")
    both = as_one(f"Bias\n{GREEK}\n\nMelas\n{GREEK}", "Bias").candidate
    assert both.character is None and "more than one character" in both.problems[0].message
    assert as_one("", "Ion").candidate.character.name == "Ion"


@pytest.mark.parametrize(
    ("text", "name", "figures"),
    [
        ("**Sunburn:** it takes 1d6 damage in daylight.", "Sunburn", " (damage 1d6)"),
        ("Special: Thick skull. It cannot be stunned.", "Thick skull", ""),
        ("**Special abilities**\n\n**Thick skull:** it cannot be stunned.", "Thick skull", ""),
        ("**Howl** (every three rounds): 2d6 damage, or none on an Agility roll.", "Howl", " (resisted by Agility, damage 2d6, recharge 2)"),
        ("Stare: twice a fight, a Mind roll or frozen for three rounds.", "Stare", " (resisted by Mind, effect Stare [3 rounds], 2 per fight)"),
        ("Bile: 1 damage per round for 2 rounds.", "Bile", " (effect Bile [2 rounds, damage 1])"),
    ],
)  # fmt: skip
def test_a_power_in_prose_is_only_words_and_its_notation_is_offered(text, name, figures):
    (power,) = only(f"**Hydra**\n\n{GREEK}\n\n{text}").sheet.powers
    assert (power.name, power.is_only_words) == (name, True)
    game = game_of(campaign_for(GREEK))
    offered = power_words.with_figures(power, game.kit, game.find_rolls)
    assert writing.cell([offered], game.kit) == f"{name}{figures}: {power.description}"


@pytest.mark.parametrize("label", ["Powers: ", "Powers\n"])
def test_a_power_in_brackets_keeps_its_figures(label):
    (power,) = only(f"Hydra\n{GREEK}\n{label}Breath (several targets, damage 2d6): It stinks.").sheet.powers
    assert (power.reach, power.damage.formula) == ("several", "2d6")


@pytest.mark.parametrize(
    "words", ["The victim loses 1D3 health.", "The victim loses 1D3 health, ignoring armour."]
)
def test_damage_reads_the_same_in_a_power_and_in_a_scene(words):
    game, (link,) = game_of(campaign_for(GOBLIN)), dice_words.find(Folded(words))
    damage = power_words.with_figures(Power("Rot", words), game.kit, game.find_rolls).damage
    assert (damage.formula, damage.armour_counts) == (link.target.dice, link.target.armour)


def test_a_name_that_opens_a_sentence_with_no_article_is_one_person():
    text = f"Mother Ash pours the tea. A ferryman waits.\n\n### Mother Ash\n\n{GREEK}\n\n### npc-2 — Ferryman (tough, p. 12)\n\n{GREEK}"
    found = [each.candidate.character for each in found_in(text)]
    assert [(each.name, each.kind) for each in found] == [("Mother Ash", "npc"), ("Ferryman", "template")]


def test_two_figures_said_of_two_people_make_no_character():
    text = "**Extras**: the porter (rabble, Melee 1, cudgel). Her old mule is the one from the book, lifeblood 25."
    assert found_in(text) == []


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("**Ion** (tough)", "**Mila** (maid) — she is afraid of the dark."),
        ("### Ion (tough)", "**Mila**, his daughter. She is twelve."),
        ("**Ion** — tough", "- **Mila**: his daughter.\n- **Bias**: her brother.\n\nThey ask after Mila."),
        ("They look for Old Mila.\n\n### Ion (tough)", "**Old Mila**\n\nShe is deaf."),
        ("**Ion** — the old ferryman", "**Mila** — his daughter, who is twelve."),
    ],
)
def test_someone_presented_under_a_stat_block_is_no_part_of_it(above, below):
    text = f"{above}\n{GREEK}\n\n**Temper:** gruff and mean."
    (alone,), (found,) = found_in(text), found_in(f"{text}\n\n{below}")
    assert (found.last, found.candidate.character) == (alone.last, alone.candidate.character)
    assert "Temper: gruff and mean." in found.candidate.character.notes


@pytest.mark.parametrize(
    "below",
    [
        "**Playing Ion** — he never raises his voice.",
        "**Stare** (twice a fight) — a Mind roll, or frozen.",
        "**Special abilities**\n\n**Thick skull** — it cannot be stunned.",
        "**Temper** — gruff and mean.\n\nWeapons: sword",
    ],
)
def test_other_words_in_bold_stay_with_the_stat_block(below):
    text = f"**Ion** — the old ferryman\n{GREEK}\n\n{below}"
    (found,) = found_in(text)
    assert found.last == text.count("\n") + 1


def test_figures_given_in_passing_do_not_swallow_the_block_under_them():
    text = (
        "An ogre (AC 15, HP 32) keeps a pet.\n\n**Rat** : Strength 0, Agility 2, Mind 0, Appeal 0, Melee 1."
    )
    assert only(text).name == "Rat"


@pytest.mark.parametrize(
    "title",
    [
        "**Lykon the Red, alias Old Nestor** (rival)",
        "**Lykon the Red** (rival, déguisé en Old Nestor)",
        "**Lykon the Red**\nRival, disguised as Old Nestor",
        "**Lykon the Red**\nRival (disguised as Old Nestor)",
        "**Lykon the Red** (rival)\nDisguised as Old Nestor.",
    ],
)
def test_an_alias_in_a_title_is_the_name_that_the_players_get(title):
    lykon = only(f"{title}\n{GREEK}")
    assert lykon.sheet.rank == "rival"
    assert (lykon.name, lykon.kind, lykon.alias) == ("Lykon the Red", "npc", "Old Nestor")


def test_a_number_far_into_a_sentence_makes_no_title_of_it():
    text = (
        f"The steps are slippery: whoever fails a Moderate (0) agility roll falls.\n\n**The Boar**\n\n{GREEK}"
    )
    assert only(text).name == "The Boar"


def test_an_article_that_counts_one_gives_the_gender_too():
    spider = only(f"Une Araignée des cordes attend au plafond.\n\n**Araignée des cordes**\n{GREEK}")
    assert spider.gender == "feminine"


def test_scores_in_brackets_are_read_although_a_label_of_text_stands_far_above():
    text = "Tactics: they hold the bridge.\n\nThe gate shuts.\n\nThe ferryman Bias (Strength 1, Agility 2, Mind 0, Appeal 0) waits."
    assert only(text).sheet.agility == 2


@pytest.mark.parametrize("label", ["", "Équipement : "])
def test_a_remark_in_brackets_costs_a_piece_of_gear_nothing(label):
    plain = only(f"**Vorgha**\n{GOBLIN}\n{label}Épée 1D6+2, armure de cuir")
    remarked = only(f"**Vorgha**\n{GOBLIN}\n{label}Épée 1D6+2 (rouillée), armure de cuir (sous la robe)")
    assert remarked.sheet == plain.sheet and plain.sheet.weapons and plain.sheet.armour
    assert "rouillée" in remarked.notes and "sous la robe" in remarked.notes


def test_listed_gear_may_be_followed_by_other_words():
    vorgha = only(f"**Vorgha**\n{GOBLIN}\nArmure : armure de cuir sous le châle")
    assert [each.quality for each in vorgha.sheet.armour] == [3] and "sous le châle" in vorgha.notes


@pytest.mark.parametrize(("corner", "kind"), [("PJ", "pc"), ("Nom", "template")])
def test_the_corner_of_a_table_may_say_that_they_are_pcs(corner, kind):
    rows = "| Zig | 3 | 2 | 3 | 1 | 2 | 1 |\n| Mog | 2 | 3 | 2 | 2 | 2 | 1 |"
    text = f"| {corner} | FOR | AGL | CON | ESP | PER | CHA |\n{'|---' * 7}|\n{rows}"
    found = [each.candidate.character for each in found_in(text)]
    assert [(each.name, each.kind) for each in found] == [("Zig", kind), ("Mog", kind)]


@pytest.mark.parametrize("lead_in", ["", "Ce qui traîne dans la paille (1d6) :\n\n"])
def test_a_table_to_roll_on_is_no_part_of_the_stat_block_above(lead_in):
    outcomes = "| 1d6 | Objet |\n|---|---|\n| 1-3 | Un clou |\n| 4-6 | Un œuf |"
    block = f"**Jars (x2)** — {GOBLIN}. Bec 1D3."
    found, alone = only(f"{block}\n\n{lead_in}{outcomes}"), only(block)
    assert (found.sheet, found.notes) == (alone.sheet, alone.notes)


def test_damage_takes_the_name_that_opens_its_sentence():
    gander = only(f"**Jars** — {GOBLIN}. Bec : pince fort, dégâts 1D3.")
    assert [(each.name, each.damage) for each in gander.sheet.weapons] == [("Bec", "1D3")]


@pytest.mark.parametrize(("level", "is_his"), [("###", False), ("####", True)])
def test_treasure_under_a_heading_of_its_own_is_the_scenes(level, is_his):
    (found,) = found_in(f"### Bias\n\n{GREEK}\n\n{level} Treasure\n\n- 40 drachmas\n- a cup")
    assert bool(found.loot) is is_his


def test_a_line_of_names_with_levels_gives_a_goblins_talents():
    bare, labelled = (
        only(f"**Garde (x2)**\n{GOBLIN}\n{label}Escrime 1, Guet 2\nÉpée") for label in ("", "Talents : ")
    )
    assert bare.sheet == labelled.sheet and len(bare.sheet.talents) == 2
