"""Finds the stat blocks of a text, as a scenario’s import does."""

from gmscreen.documents import source_lines
from gmscreen.exchange.stat_blocks import reading
from tables import table

GOBLIN = "FOR 3, AGL 2, CON 3, ESP 1, PER 2, CHA 1"
GREEK = "Strength 1, Agility 1, Mind 0, Appeal 0, Melee 1, Defence 0, Lifeblood 8"


def campaign_for(text):
    return table("goblins" if "AGL" in text else "kosmos")[0].campaign


def found_in(text):
    return reading.in_prose(source_lines.of_text(text), campaign_for(text)).characters


def only(text):
    (found,) = found_in(text)
    return found.candidate.character
