"""Plurals, articles, number words and folding."""

import re

import pytest

from gmscreen import cells, i18n
from gmscreen.campaign import aliases
from gmscreen.language import articles, naming, number_words, plurals, sentences
from gmscreen.language.folding import Folded, fold, fold_prose, fold_same_length
from gmscreen.notation import names

ENGLISH = [
    ("Guard", "guards"), ("Wolf", "wolves"), ("Thief", "thieves"), ("Slave", "slaves"), ("Fox", "foxes"),
    ("Witch", "witches"), ("Priestess", "priestesses"), ("Harpy", "harpies"), ("Zombie", "zombies"),
    ("Mercenary", "mercenaries"), ("Spearman", "spearmen"), ("Shaman", "shamans"), ("Axe", "axes"),
    ("Man at arms", "men at arms"), ("Dire wolf", "dire wolves"),
]  # fmt: skip
FRENCH = [
    ("Garde", "gardes"), ("Cheval", "chevaux"), ("Chacal", "chacals"), ("Corbeau", "corbeaux"),
    ("Dieu", "dieux"), ("Esclave", "esclaves"), ("Larve", "larves"), ("Mouche", "mouches"),
    ("Prêtresse", "prêtresses"), ("Harpie", "harpies"), ("Souris", "souris"), ("Lépreux", "lépreux"),
    ("Rat géant", "rats géants"), ("Homme d’armes", "hommes d’armes"),
    ("Chien-loup", "chiens-loups"), ("Homme-lézard", "hommes-lézards"), ("Coupe-jarret", "coupe-jarrets"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("language", "one", "many"), [("en", *pair) for pair in ENGLISH] + [("fr", *pair) for pair in FRENCH]
)
def test_a_plural_is_made_undone_and_recognised_alike(language, one, many):
    i18n.set_language(language)
    assert plurals.plural(one) == many
    assert plurals.singular(many.capitalize()) == one
    assert names.key(one) == names.key(many)
    assert cells.loose(one) == cells.loose(many)


def test_other_words_keep_other_keys():
    words = ["gaulois", "gauloise", "veuf", "veuve", "serf", "serve", "rose", "or", "ors"]
    assert len(set(map(plurals.stem, words))) == len(words)


def test_a_count_is_spelt_up_to_ten_and_takes_the_place_of_an_article():
    counted = [plurals.several(*each) for each in ((2, "Wolf"), (11, "Wolf"), (3, "The Lamia"))]
    assert counted == ["two wolves", "11 wolves", "three Lamias"]
    i18n.set_language("fr")
    assert plurals.several(10, "Cheval") == "dix chevaux"
    assert [plurals.is_plural(each) for each in ("Bubalus zombie", "Rats géants", "Hommes de main")] == [
        False,
        True,
        True,
    ]
    assert plurals.several(2, "Archer et frondeur") == "deux archers et frondeurs"
    assert number_words.between(2, 3) == {"deux": 2, "trois": 3, "two": 2, "three": 3}


def test_an_article_is_a_whole_word_with_either_apostrophe():
    phrases = ["l’ogre", "l'ogre", "les ogres", "the ogre", "lame", "thebes", "un ogre"]
    assert [each for each in phrases if re.match(articles.THE, each)] == phrases[:4]


def test_each_way_to_fold_agrees_on_the_letters():
    text = "Œil  d’Été — Sang-froid"
    assert fold(text) == "oeil  d'ete — sang-froid"
    assert fold_same_length(text) == "Œil  d'ete - sang-froid"
    assert fold_prose(text) == Folded(text).text == "oeil d'ete - sangfroid"


@pytest.mark.parametrize(
    ("language", "template", "name", "is_group", "said"),
    [
        ("en", "{who} attacks.", "Pirates", True, "The pirates attack."),
        ("en", "{who} tries, and is down.", "Bandit gang", True, "The bandits try, and are down."),
        ("en", "{who} dies.", "Pirate 2", True, "The pirates 2 die."),
        ("en", "{who} dies.", "Doros", False, "Doros dies."),
        ("en", "{who} dies.", "The Cyclops", False, "The Cyclops dies."),
        ("en", "{who} now has none.", "The Grey Sisters", False, "The Grey Sisters now have none."),
        ("en", "The gear of {who} is here.", "Two shapes", False, "The gear of two shapes is here."),
        ("en", "Ana hits {who}.", "The Bronze Bride 1", False, "Ana hits the Bronze Bride."),
        ("en", "{who} waits.", "Guard 1", False, "Guard 1 waits."),
        ("fr", "{who} n’est plus là.", "Bande de brigands", True, "Les brigands ne sont plus là."),
        ("fr", "{who} perd son tour.", "Des ombres", False, "Des ombres perdent leur tour."),
        ("fr", "La main passe à {who}.", "Pirates", True, "La main passe aux pirates."),
        ("fr", "La main passe à {who}.", "Le Borgne", False, "La main passe au Borgne."),
        ("fr", "À la vue de {who}.", "Une ombre", False, "À la vue d’une ombre."),
        ("fr", "À la vue de {who}.", "Des ombres", False, "À la vue d’ombres."),
    ],
)
def test_a_name_takes_its_article_and_its_verb_agrees(language, template, name, is_group, said):
    i18n.set_language(language)
    assert naming.say(template, who=naming.named(name, is_group)) == said


def test_a_description_takes_an_article_and_a_proper_name_takes_none():
    names = ("Brazen boar", "Captain Vorn", "Kallias the pirate")
    assert [naming.someone(name, "masculine").text for name in names] == ["the Brazen boar", *names[1:]]
    assert naming.one("Ogre", "masculine").text == "an ogre"
    i18n.set_language("fr")
    assert naming.someone("Chose des rayonnages", "feminine").text == "la Chose des rayonnages"
    assert naming.someone("Zikka l'étrangleuse", "masculine").text == "Zikka l'étrangleuse"
    assert naming.someone("Bête du marais", "masculine").text == "Bête du marais"
    known = [naming.one(name, "feminine", True).text for name in ("Ombre", "Gorgone", "Harpie")]
    assert known == ["l’ombre", "la gorgone", "une harpie"]


def test_a_sentence_ends_after_its_quotation_mark_and_not_at_a_title():
    parts = ["M. Vorn dit : « Halte ! »", "Il attend… puis sort.", "“Dr. Ash?”", "And then"]
    assert sentences.split(" ".join(parts)) == parts


def test_an_alias_takes_its_place_after_a_french_preposition():
    i18n.set_language("fr")
    assert aliases.in_place_of("Vorn", "Le gros masqué", "heaume de Vorn") == "heaume du gros masqué"


def test_a_proper_name_after_a_noun_that_does_not_change_takes_no_plural():
    i18n.set_language("fr")
    assert plurals.plural("Villageois Nata Urdu") == "Villageois Nata Urdu"
