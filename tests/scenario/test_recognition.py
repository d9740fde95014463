"""Phrases as GMs write them, and ordinary words that look like them."""

import pytest

from gmscreen.documents import markdown_reader, text_reader
from gmscreen.documents.blocks import Run
from gmscreen.games import recogniser_of
from gmscreen.notation import links
from gmscreen.notation.links import Mention, Place, WrittenDamage, WrittenDice, WrittenRoll
from gmscreen.play import roster
from gmscreen.scenario import cast, passages
from tables import table

PEOPLE = {
    "npc": ["Capitaine Vorn", "Sergent Brèche-Dent", "Kréon le Borgne", "Phorbas", "Minotaure", "Pierre", "Chose des rayonnages"],
    "template": ["Garde", "Guard", "Molosse", "Rat des reliures", "Harpy", "Rower", "Bande de brigands", "Wolf", "Esclave"],
    "pc": ["Morve"],
}  # fmt: skip


def peopled(game):
    (session,) = table(game)
    for kind, names in PEOPLE.items():
        for name in names:
            session.do(roster.create, name, kind)
    return session


CAMPAIGNS = {game: peopled(game).campaign for game in ("goblins", "kosmos")}


def told(campaign, target):
    match target:
        case WrittenRoll(scores, modifier, extra_dice=extra) if extra:
            return f"{'+'.join(scores)} {modifier} ({extra:+} die)"
        case WrittenRoll(scores, modifier, "action"):
            return f"{'+'.join(scores)} {modifier}"
        case WrittenRoll(_, modifier, kind):
            return f"{kind} {modifier}"
        case WrittenDamage(dice, armour):
            return f"damage {dice}{'' if armour else ' bare'}"
        case WrittenDice(dice):
            return dice
        case Mention(who, count):
            return campaign.characters[who].name + (f" {count}" if count else "")
    return target.address


def found(game, text):
    campaign = CAMPAIGNS[game]
    return "; ".join(told(campaign, link.target) for link in recogniser_of(campaign).links((Run(text),)))


def cases(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().splitlines()]


GOBLINS = """
AGL+PER => AGL+PER 0
Un jet de PER x 2 à -1 révèle tout. => PER+PER -1
per × 2 à –1 => PER+PER -1
jet de Crocheter une serrure (−2), ou FOR + AGL => AGL+PER -2; FOR+AGL 0
un test d’Agilité + Perception avec un malus de 2 => AGL+PER -2
Jet de Force et Constitution à +1. => FOR+CON 1
un jet de Perception => PER+PER 0
jet de Persuader (ESP+CHA) à -1 => ESP+CHA -1
AGL+PER (Crocheter une serrure) à -1 => AGL+PER -1
Un jet d'AGL+PER pour crocheter la serrure (à -2). => AGL+PER -2
un jet d'escalade à -1 => FOR+AGL -1
un jet à -2 de FOR+CON => FOR+CON -2
AGL+PER (-2 s'il fait nuit) => AGL+PER 0
AGL+PER - 2 gardes arrivent => AGL+PER 0; Garde 2
a Pick a lock roll at -1 => AGL+PER -1
Roll STR+CON with a -2 penalty. => FOR+CON -2
Tout le monde teste son sang-froid à -2. => composure -2
jet de SANG FROID => composure 0
jet de sang-froid (ESP x 2) à -1 => composure -1
Everyone makes a composure roll (-1). => composure -1
Il garde son sang-froid, et tue de sang-froid. =>
L'esprit du mort a une force étrange. Il faut courir, ou se cacher. =>
Check for traps, 2 x per day. Un jet de pierre, une épreuve de force. =>
FOR 4 AGL 3 CON 5 ESP 2 PER 3 CHA 2 =>
Le coffre est fermé (crocheter, malus de 1). => AGL+PER -1
On peut la calmer (persuader, -1). => ESP+ESP -1
Deux choix : courir, ou payer. Après la course, +2 pour tous. =>
"""
KOSMOS = """
Agilité Ardue (-1) => agility -1
jet d'Esprit difficile => mind -2
a very hard Strength roll => strength -4
réaction à -1 => reaction -1
Agilité difficile (-1) => agility -1
The ferry tilts: Agility, arduous, or fall. => agility -1
an easy Appeal roll => appeal 1
Whoever looks rolls Mind (-2). => mind -2
un jet très difficile de Vigueur => strength -4
Jet de vigueur ou d’agilité Ardu (-1) pour se dégager. => strength -1; agility -1
Un jet d’esprit, ou la force du courant l’emporte. => mind 0
An Agility (-2) or Strength (+1) roll. => agility -2; strength 1
un jet de vigueur (Très difficile, −4) => strength -4
a Hard (-2) Agility check => agility -2
a Tricky (-1) agility roll => agility -1
un test d'Aura de difficulté moyenne => appeal 0
un jet d'Esprit + Marin ardu => mind -1
Un jet d'Agilité pour sauter le ravin (difficile). => agility -2
Roll for reaction. => reaction 0
jet d'Esprit + Initiative à -1 => reaction -1
La lutte se règle par vigueur + athlète. => strength 0
roll 2d6 + Appeal => appeal 0
un jet d'agilité + tir à portée longue => agility+ranged -2
Agility + Thief with a penalty die => agility 0 (-1 die)
un jet d'Esprit facile avec un dé de bonus => mind 1 (+1 die)
L'esprit du mort rôde ; elle aura peur. Un choix difficile, une force héroïque. =>
C'est un esprit difficile à cerner. Sa réaction est vive. =>
It is a hard choice, a test of strength, and the strength of the current is plain. =>
Vigueur 2, Agilité -1, Esprit 0, Aura +1 =>
L'amulette donne Vigueur +1. =>
"""
SHARED = """
1D3 dégâts => damage 1D3
d6M damage, ignoring armour => damage d6M bare
Il subit 1D6 + 1 points de dégâts (l'armure ne protège pas). => damage 1D6+1 bare
Dégâts : 2d6−1. L'armure ne compte pas. => damage 2d6-1 bare
Il perd 2 points de vie. => damage 2
It deals d6B×2, and takes 1d6 hours. => damage d6B×2; 1d6
Cudgels do 1d3+1. Il mord (1D3 + la marge), ou cogne du poing pour 1D2. => damage 1d3+1; damage 1D3; damage 1D2
Le métal coûte alors 2 points de vitalité. Il fait 1d6 pas. => damage 2; 1d6
Fill in form D12. He eats like a wolf. =>
Il récupère 1d6 PV. => 1d6
1d6 fire damage, then 1d3 damage with no armour => damage 1d6; damage 1d3 bare
2d6+1 pièces => 2d6+1
voir page 2-3, en 3D, 1d0 ou 999d6 =>
le capitaine Vorn et six gardes => Capitaine Vorn; Garde 6
deux gardes par héros => Garde 2/PC
un garde pour chaque PJ, et autant de molosses que de joueurs => Garde 1/PC; Molosse 1/PC
des gardes aussi nombreux que les héros, et des molosses aussi nombreux que les chats => Garde 1/PC; Molosse
il y a Garde et un molosse => Garde; Molosse 1
deux gardes (cf. ci-dessous) par héros => Garde 2/PC
deux gardes par porte, et autant de molosses que de chats => Garde 2; Molosse
Vorn lâche 1D3 molosses. => Capitaine Vorn; Molosse 1D3
SERGENT BRECHE DENT, Brèche-Dent, puis le sergent => Sergent Brèche-Dent; Sergent Brèche-Dent
une douzaine de brigands suivent Kréon => Bande de brigands 12; Kréon le Borgne
trois gros rats des reliures, Garde × 4, un esclave => Rat des reliures 3; Garde 4; Esclave 1
two harpies, a pair of wolves and three burly rowers => Harpy 2; Wolf 2; Rower 3
Le minotaure charge Morve. => Minotaure; Morve
Prendre garde, monter la garde, rester sur ses gardes. Il le garde au garde-manger. =>
A dog guards the door. Two statues guard the hall, and he drops his guard. =>
La pierre est couverte de morve. Quelque chose bouge. Un borgne passe. =>
Voir https://example.org/d6. => https://example.org/d6
"""


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [("goblins", *case) for case in cases(GOBLINS) + cases(SHARED)]
    + [("kosmos", *case) for case in cases(KOSMOS)],
)
def test_a_phrase(game, text, expected):
    assert found(game, text) == expected


@pytest.mark.parametrize(
    "cut", ["jet de Crocheter\nune serrure à\n-2", "jet de Croche-\nter une\xa0serrure à −\u202f2"]
)
def test_a_line_may_break_anywhere(cut):
    assert found("goblins", cut) == "AGL+PER -2"


def test_a_link_covers_its_words_as_written():
    text = "L’œil voit : jet de Crocheter une serrure (−2), ou 1D3 dégâts, sans armure, et six gardes."
    spans = recogniser_of(CAMPAIGNS["goblins"]).links((Run(text),))
    assert [text[start:end] for start, end, _target in spans] == [
        "Crocheter une serrure (−2)", "1D3 dégâts, sans armure", "six gardes",
    ]  # fmt: skip


def test_links_made_by_hand_outlive_a_rename_and_outrank_ours():
    session = peopled("goblins")
    guard = next(c.id for c in session.campaign.characters.values() if c.name == "Garde")
    runs = (
        Run("trois brutes", address=links.address("character", guard)),
        Run(" et "),
        Run("Vorn", address=links.UNLINKED),
        Run(" : "),
        Run("sauter", address=links.address("phrase", "FOR+AGL -1")),
        Run(" ici", address="file:///etc/hosts"),
        Run(" là", address="https://example.org"),
    )
    session.do(roster.describe, guard, "Sentinelle", "template", ())
    assert [link.target for link in recogniser_of(session.campaign).links(runs)] == [
        Mention(guard, 3), WrittenRoll(("FOR", "AGL"), -1), Place("web", "https://example.org"),
    ]  # fmt: skip


def read(blocks, title=""):
    return passages.read(blocks, recogniser_of(CAMPAIGNS["goblins"]), title)


@pytest.mark.parametrize(
    "text",
    [
        "| 1d6 | Butin |\n|-|-|\n| 1 | a |\n| 2-3 | b |\n| 4–6 | 2 gardes |",
        "Lancez un d6 :\n\n| Jet | Butin |\n|-|-|\n| 1 | a |\n| 2 à 3 | b |\n| 4+ | 2 gardes |",
        "Butin (1D6) :\n\n- 1 : a\n- 2-3 : b\n- **4–6** : 2 gardes",
        "Butin (1D6)\n1 a\n2-3 b\n4-6 2 gardes",
        "Butin (d3) :\n\n1. a\n2. b\n3. 2 gardes",
    ],
)
@pytest.mark.parametrize("reader", [markdown_reader.read, text_reader.read])
def test_a_table_to_roll_on(text, reader):
    if reader is text_reader.read and "|" in text:
        text = "\n".join(
            line.strip("| ").replace(" | ", "\t") for line in text.splitlines() if "|-" not in line
        )
    (rolled,) = [each for each in read(reader(text)) if isinstance(each, passages.RandomTable)]
    assert [row.text for row in rolled.outcomes] == ["a", "b", "2 gardes"]
    assert rolled.place_of(2) == 1
    assert rolled.outcomes[2].cells[0].links[0].target.count == 2


def test_steps_after_a_die_are_no_table():
    assert [type(each) for each in read(markdown_reader.read("Attendre 1d6 jours :\n\n1. a\n2. b"))] == [
        passages.Prose
    ]


def test_a_cast_adds_up_only_those_who_are_more():
    text = "Morve voit six gardes et Vorn. Deux gardes dorment. Deux autres gardes et 1D3 molosses arrivent."
    (passage,) = read(markdown_reader.read(text))
    campaign = CAMPAIGNS["goblins"]
    named = (
        link.target for each in passage.paragraphs for link in each.links if isinstance(link.target, Mention)
    )
    assert [told(campaign, each) for each in cast.added_up(named, campaign)] == [
        "Garde 8", "Capitaine Vorn", "Molosse 1D3",
    ]  # fmt: skip
