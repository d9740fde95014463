import re
import sys
from random import Random

import pytest

from gmscreen import i18n, limits
from gmscreen.documents import source_lines
from gmscreen.errors import Refusal
from gmscreen.exchange import importing, sources
from gmscreen.exchange.stat_blocks import reading
from gmscreen.powers.model import Power
from gmscreen.rules.kosmos import vitality
from gmscreen.rules.kosmos.house import Rules
from rosters import SAMPLES, by_name, imported, in_brief
from tables import table

LAYOUTS = {
    case.partition("\n")[0]: case.partition("\n")[2].split("\n=> ")
    for case in (SAMPLES / "printed-layouts.txt").read_text(encoding="utf-8").split("\n=== ")[1:]
}
RESULTS = {
    "fr-npc.md": [
        "Phorbas | npc | rival | 2 1 0 1 1 3 -1 2 | vitality 12 | points 3 | gaffe d6, couteau d6M | Light armour d6-3/1 | Marin 2, Voleur 1, Marchand 0 | +pied marin, +nyctalope | -borgne"
    ],
    "fr-creature.md": [
        "Molosse de cendre | template | creature large rival | 5 1 -2 0 0 0 0 1 | attack 3 | vitality 22 | Natural attack d6B unarmed | Armour d6-2/2"
    ],
    "fr-cast-table.md": [
        "Phorbas | npc | rival | 2 1 0 1 1 3 -1 2 | vitality 12 | Gaffe d6 | Marin 2, voleur 1",
        "Ioné | npc | rival | 0 1 3 2 1 0 2 1 | vitality 10 | Fronde d6M ranged | Oracle 3",
        "Molosse de cendre | template | creature large rival | 5 1 -2 0 0 0 0 1 | attack 3 | vitality 22 | Natural attack d6B unarmed | Armour d6-2/2",
        "Rameur | template | tough | 1 1 0 0 0 1 1 0 | vitality 7 | Rame d6 | Marin 2",
        "Dockers | template | rabble | 0 0 0 0 0 0 0 0 | vitality 1 | Weapon d3",
        "Lykos, Démas | template | tough | 2 -1 1 0 0 1 1 0 | vitality 8 | Light armour d6-3/1",
    ],
    "fr-from-a-pdf.txt": [
        "Mélissa la naufrageuse | template | tough | 1 2 0 -1 0 1 2 0 | vitality 7 | arc d6 ranged, dague d6M | Light armour d6-3/1 | Marin 1, Voleur 1"
    ],
    "en-column.txt": [
        "Thersa Of The Salt Road | pc | hero | 2 1 1 0 0 2 0 1 | vitality 12 | points 5 | Goad d6, Knife d3 | Medium armour d6-2/2 | small shield | Drover 2, Soldier 1 | +Iron Stomach | -Loud"
    ],
    "goblins.txt": [
        "Sergent Brèche-Dent | npc | important | 4 3 5 2 3 2 | Axe 1D6+2, Headbutt 1D3 | Chain mail 5/15, Helm 5/10 | Escrime 2, Intimidation 1 | Ivrogne -2",
        "Rat des archives | template | 1 5 1 1 4 1 | Fangs 1D3",
    ],
}
PROSE = [
    "Un jet de PER x 2 à -1 révèle des traces. Puis FOR+AGL, ou AGL -2, ESP -1 et PER -1 dans le noir.",
    "La potion donne Vigueur +1, Agilité +1, Esprit -1 et Aura -1 pendant une heure.",
    "The strength of the current is plain. Roll Mind (-2), Agility (-1) or Strength (-4), for 3 rounds, per 2 heroes.",
    "## Armes\n\nProtection des dieux, dit-il.\n\n## Notes\n\nAttaque à l’aube : 3 hommes, 2 chiens, défense 1 heure.",
    "| d6 | Trouvaille |\n|---|---|\n| 1-2 | De la farine |\n| 3 | Un piège : 1D6+1 dégâts |",
    "| Personnage | Rôle | Lieu |\n|---|---|---|\n| Le meunier | menteur | le moulin |",
    "| Arme | Dégâts | Attaque |\n|---|---|---|\n| Harpon | d6B | +1 |",
    "**La porte** (FOR 5 pour l’enfoncer)\n\nElle est fermée.",
    "Le héros (rival de Phorbas) perd 2 PV. Le monstre a Défense 2 dans l’eau.",
]


def game_for(name):
    return "goblins" if name.startswith(("goblins", "le-moulin")) else "kosmos"


def sample(name):
    return (SAMPLES / "stat-blocks" / name).read_text(encoding="utf-8")


def read(text, game="kosmos", **options):
    (part,) = sources.from_text(text, table(game)[0].campaign, options=sources.ImportOptions(**options))
    return part


def in_prose(text, campaign):
    return reading.in_prose(source_lines.of_text(text), campaign).characters


def briefs(text, game="kosmos", **options):
    return [each.problems or in_brief(each.character) for each in read(text, game, **options).candidates]


@pytest.mark.parametrize("name", RESULTS)
def test_a_sample_gives_its_result(name):
    campaign = imported(SAMPLES / "stat-blocks" / name, game_for(name))
    assert sorted(map(in_brief, campaign.characters.values())) == sorted(RESULTS[name])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_another_layout_gives_its_result(layout):
    text, *wanted = LAYOUTS[layout]
    assert briefs(text, game_for(layout)) == [line.strip() for line in wanted]


RESAVED = {
    "windows": lambda text: text.replace("\n", " \r\n"),
    "indented": lambda text: re.sub(r"(?m)^", "    ", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "wide spaces": lambda text: text.replace(" ", "   "),
    "minus signs": lambda text: re.sub(r"-(?=[0-9])", "−", text),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "no empty lines": lambda text: re.sub(r"\n+", "\n", text),
}


@pytest.mark.parametrize("how", RESAVED)
def test_the_samples_read_the_same_however_they_were_copied(how):
    for name, wanted in RESULTS.items():
        assert briefs(RESAVED[how](sample(name)), game_for(name)) == wanted


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_all_of_them_in_one_text_give_the_same_characters(game):
    cases = [(sample(name), wanted) for name, wanted in RESULTS.items() if game_for(name) == game]
    cases += [(text, wanted) for key, (text, *wanted) in LAYOUTS.items() if game_for(key) == game]
    Random(1).shuffle(cases)
    text = "\n\n".join(text for text, _wanted in cases)
    assert briefs(text, game) == [line.strip() for _text, wanted in cases for line in wanted]


def test_what_is_not_understood_goes_into_the_notes_and_is_reported():
    (thersa,) = read(sample("en-column.txt")).candidates
    assert {"Brawl 1", "Languages: Coastal, Hill"} <= set(thersa.character.notes.splitlines())
    said = "\n".join(thersa.remarks)
    assert all(words in said for words in ("Brawl is from an older edition", "Languages", "Goad d6+2 → d6"))
    hound = by_name(imported(SAMPLES / "stat-blocks" / "fr-creature.md", "kosmos"))["Molosse de cendre"]
    assert hound.sheet.powers == (Power("Haleine de suie", "aveugle un round."),)


def test_the_gm_can_say_that_printed_damage_has_no_strength_in_it():
    assert "gaffe d6+2, couteau d6M+2" in briefs(sample("fr-npc.md"), includes_strength=False)[0]


def test_a_score_out_of_range_stops_its_character_and_names_the_line():
    part = read("Rat\nFOR 1 AGL 5 CON 1 ESP 1\n\nOgre\nFOR 9 AGL 2 CON 6 ESP 1", "goblins")
    assert list(importing.problems([part])) == ["Line 4 (Ogre) — FOR: 9 is outside 1 to 6."]


@pytest.mark.parametrize(
    ("name", "game"), [("goblins.txt", "kosmos"), ("fr-npc.md", "goblins"), ("fr-creature.md", "goblins")]
)
def test_the_stat_blocks_of_the_other_game_are_refused(name, game):
    with pytest.raises(Refusal, match="These characters are for"):
        read(sample(name), game)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_prose_holds_no_character(game):
    campaign = table(game)[0].campaign
    for text in (*PROSE, "\n\n".join(PROSE)):
        assert in_prose(text, campaign) == [], text
    for text in PROSE[:4]:
        with pytest.raises(Refusal, match="There are no characters in it"):
            read(text, game)


def test_in_prose_a_stat_block_covers_its_own_lines_only():
    text = (
        "## La cave\n\nIl y fait noir.\n\nRat\nFOR 1 AGL 5 CON 1 ESP 1\nArmes : cro-\ncs\n\nLa porte grince."
    )
    (found,) = in_prose(text, table("goblins")[0].campaign)
    assert (found.first, found.last, found.candidate.character.notes) == (5, 8, "")


def mangled(text, random):
    for _change in range(random.randint(1, 8)):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 0, 1, 3, 20])
        elsewhere = random.randrange(len(text) + 1)
        noise = random.choice([*"|\t\n:·()*#-/“”,;+×9d", "\n\n", "**", " 99999 ", "d1", "d6x0", "\ue000", "²", "İ", "<!-- gmscreen_data AA== -->", text[elsewhere : elsewhere + 30], ""])  # fmt: skip
        text = text[:start] + noise + text[end:]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read_or_refused(seed):
    random = Random(seed)
    i18n.set_language(("en", "fr")[seed % 2])
    texts = [(game_for(key), text) for key, (text, *_wanted) in LAYOUTS.items()]
    texts += [(game_for(name), sample(name)) for name in RESULTS]
    read_at_all = 0
    for game, text in texts * 2:
        (session,) = table(game)
        try:
            session.do(importing.add_all, sources.from_text(mangled(text, random), session.campaign))
            read_at_all += 1
        except Refusal:
            continue
    assert read_at_all > len(texts)


@pytest.mark.parametrize(
    "unit",
    ["Rat\nFOR 1 AGL 5 CON 1 ESP 1\n", "FOR ", "Armes : a\n", "a\n", "| FOR | 1 |\n", "Talents : FOR 1, "],
)
def test_the_work_grows_in_line_with_the_text(unit):
    """Counted in calls, since a clock cannot be trusted here."""
    campaign = table("goblins")[0].campaign

    def calls(times):
        counted = []
        sys.setprofile(lambda *_event: counted.append(None))
        try:
            in_prose(unit * times, campaign)
        finally:
            sys.setprofile(None)
        return len(counted)

    calls(1)
    fixed = calls(0)
    assert calls(400) - fixed < 4.5 * (calls(100) - fixed)


def test_the_limits_hold(monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_ROWS", 5)
    with pytest.raises(Refusal, match="more than 5"):
        read("Rat\nFOR 1 AGL 5 CON 1 ESP 1\n" * 6, "goblins")
    with pytest.raises(Refusal, match="larger than 20 MB"):
        read("x" * (limits.IMPORT_MEGABYTES * 2**20 + 1))


@pytest.mark.parametrize("line", ["2 attacks per round", "2 attaques par round", "Attaques par round : 2"])
def test_a_creatures_number_of_attacks_is_read(line):
    text = f"Bear\nStrength 5, Agility 1, Mind -1\nDefence 1, Lifeblood 25\nAttack with claws +2; d6+2 damage\n{line}"
    (found,) = in_prose(text, table("kosmos")[0].campaign)
    assert (found.candidate.character.sheet.actions, found.candidate.remarks) == (2, [])


@pytest.mark.parametrize(
    ("more", "is_remarked"), [("", True), (", Lifeblood 25", False), (", Size: large", False)]
)
def test_a_creature_with_no_vitality_and_no_size_has_a_remark(more, is_remarked):
    (bear,) = read(f"Bear (creature)\nStrength 5, Agility 1, Mind -1, Attack +2, Defence 1{more}").candidates
    remark = f"No vitality was read. It gets the usual one: {vitality.full(bear.character.sheet, Rules())}."
    assert (remark in bear.remarks) == is_remarked


@pytest.mark.parametrize(("title", "wanted"), [("Ion (PC)", "pc | hero"), ("Ion", "template | tough")])
def test_a_pasted_pc_with_no_rank_is_a_hero_whatever_their_vitality(title, wanted):
    (ion,) = read(f"{title}\nStrength 1, Agility 1, Mind 0, Appeal 0, Melee 1, Lifeblood 8").candidates
    assert in_brief(ion.character).startswith(f"Ion | {wanted} |")
    assert ("No rank is given. It is taken to be: hero." in ion.remarks) == (title == "Ion (PC)")


ION = "Ion (coriace)\nVigueur 0, Agilité 1, Esprit 0, Aura 0, Mêlée 1, Vitalité 8\n"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Armure et équipement : cuirasse (d6-2), épée", "Sword d6 | cuirasse d6-2/2"),
        ("**Armes, armure et équipement :** gaffe d6, cuirasse (1d6−2), corde", "gaffe d6 | cuirasse d6-2/2 | has corde"),
        ("Équipement : cuirasse (d6-2), épée", "Sword d6 | cuirasse d6-2/2"),
        ("Armes/Armure : épée, cuirasse (d6-2)", "Sword d6 | cuirasse d6-2/2"),
        ("Armes et armure : épée, cuirasse (d6-2)", "Sword d6 | cuirasse d6-2/2"),
        ("Armour and Weapons: stick d6-1, light armour", "stick d6-1 | Light armour d6-3/1"),
        ("Armure et bouclier : cuirasse (d6-2), petit bouclier", "cuirasse d6-2/2 | small shield"),
        ("Carrières et avantages : Marin 2, Peau dure", "Marin 2 | +Peau dure"),
        ("Armes : épée, Bouclier, Armure : cuirasse d6-2", "Sword d6 | cuirasse d6-2/2 | small shield"),
    ],
)  # fmt: skip
def test_labels_that_are_joined_are_read_as_those_labels(line, wanted):
    (ion,) = (each.character for each in read(ION + line).candidates)
    assert in_brief(ion).endswith(f"vitality 8 | {wanted}")
    assert (ion.sheet.powers, ion.notes) == ((), "")


def test_what_joined_labels_leave_in_doubt_has_a_remark():
    text = ION + "Avantages et désavantages : Peau dure, Voix douce\nArmure et équipement : cuirasse (d6-2)"
    (ion,) = read(text).candidates
    assert ion.character.sheet.boons == ("Peau dure",)
    assert ion.character.notes == "Avantages et désavantages: Voix douce"
    assert "“cuirasse (d6-2)” is taken for the armour." in ion.remarks


def test_a_weak_characters_equipment_may_be_a_weapon_with_a_penalty():
    (ion,) = briefs(ION.replace("Vigueur 0", "Vigueur -1") + "Équipement : tisonnier (d6-1)")
    assert ion.endswith("| tisonnier d6")
