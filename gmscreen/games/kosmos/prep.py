"""Kosmos sheets as spreadsheet cells, and made at random."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from functools import partial
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign.model import Kind
from gmscreen.campaign.prep import Actor, Asides, Prep, SheetColumn, Stat
from gmscreen.errors import Refusal
from gmscreen.games import columns
from gmscreen.games.kosmos import foundry, gear_cells, printed
from gmscreen.games.kosmos.kit import KIT
from gmscreen.games.kosmos.printed import RANKS, SIZES
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import catalogue, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    LOWEST_ATTRIBUTE,
    WIDEST_SCORE,
    Career,
    Rank,
    Sheet,
    Shield,
    Size,
)
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import clean_name, labelled, signed
from gmscreen.values import Bilingual

_SHIELDS = cells.Words[Shield](
    {
        "none": (Bilingual("none", "aucun"), "no,non,sans,0"),
        "small": (Bilingual("small", "petit"), "small shield,petit bouclier"),
        "large": (Bilingual("large", "grand"), "large shield,grand bouclier"),
    }
)
_HEALS, _SIZE = Bilingual("heals", "soigne"), Bilingual("size", "Taille")
_SCORE_HEADERS = {
    "strength": "vig,vigor,vigour,force,str",
    "agility": "agi,agl",
    "mind": "esp,min",
    "appeal": "aur,app",
    "initiative": "init,ini",
    "melee": "mel",
    "ranged": "missile",
    "defence": "def,defense",
}
# The generator's own scale: a rank, points in attributes and points in combat abilities.
_LEVELS: tuple[tuple[Rank, int, int], ...] = (
    ("rabble", 1, 0),
    ("tough", 2, 2),
    ("rival", 4, 4),
    ("rival", 7, 7),
)


class KosmosPrep(Prep[Sheet, Rules]):
    labels = printed.LABELS
    derived: ClassVar = {"traits": ("boons", "flaws")}
    prints_strength = True

    def fields(self, rules: Rules) -> list[SheetColumn[Sheet]]:
        return [
            SheetColumn(
                "rank",
                Bilingual("rank", "Rang"),
                "type,kind,catégorie",
                _read_rank,
                lambda sheet: RANKS.write(sheet.rank),
            ),
            *(
                columns.number(
                    name, Bilingual(name, TERMS[name].fr), others, -WIDEST_SCORE, WIDEST_SCORE, expected=True
                )
                for name, others in _SCORE_HEADERS.items()
            ),
            columns.number(
                "attack_bonus",
                Bilingual("attack", "Attaque"),
                "attack bonus,bonus d’attaque",
                -WIDEST_SCORE,
                WIDEST_SCORE,
            ),
            SheetColumn(
                "vitality",
                Bilingual("vitality", "Vitalité"),
                "lifeblood,hp,pv,vit,points de vie",
                lambda text, _asides: cells.number(text, 1, limits.NUMBER),
                lambda sheet: vitality.full(sheet, rules),
                shape="number",
            ),
            SheetColumn(
                "weapons",
                *columns.WEAPONS,
                partial(gear_cells.read_weapons, rules),
                partial(gear_cells.write_weapons, rules),
                ",",
                shape="list",
            ),
            SheetColumn(
                "armour",
                *columns.ARMOUR,
                partial(gear_cells.read_worn, rules),
                partial(gear_cells.write_armour, rules),
                ",",
                shape="list",
            ),
            columns.flag("helmet", Bilingual("helmet", "Casque"), ""),
            columns.choice("shield", Bilingual("shield", "Bouclier"), "", _SHIELDS),
            columns.listing(
                "careers",
                Bilingual("careers", "Carrières"),
                "",
                partial(_read_career, rules),
                _write_career,
                columns.levelled_items,
            ),
            columns.listing("boons", Bilingual("boons", "Avantages"), "", _read_trait, shown, _traits),
            columns.listing(
                "flaws", Bilingual("flaws", "Désavantages"), "défauts", _read_trait, shown, _traits
            ),
            SheetColumn(
                "points",
                Bilingual("points", "Points"),
                "hero points,villainy points,villain points,villainy,points d’héroïsme,héroïsme,points de vilenie,vilenie",
                lambda text, _asides: cells.number(text, 0, limits.NUMBER),
                lambda sheet: "" if sheet.points is None else sheet.points,
                shape="number",
            ),
            SheetColumn(
                "size",
                _SIZE,
                "gabarit",
                _read_size,
                lambda sheet: SIZES.write(sheet.size) if sheet.size else "",
                exported="after_notes",
            ),
            dataclasses.replace(
                columns.number("xp", Bilingual("xp", "XP"), "experience", 0, limits.NUMBER),
                exported="after_notes",
            ),
            columns.powers(KIT),
            # `printed.arranged` adds it to the weapons.
            SheetColumn(
                "damage",
                Bilingual("damage", "Dégâts"),
                "dommages,dmg",
                lambda text, _asides: text,
                lambda _sheet: "",
                ",",
                shape="list",
                exported="never",
            ),
        ]

    def usual_kind(self, sheet: Sheet) -> Kind:
        return foundry.KINDS.get(sheet.rank, "template")

    def qualifier(self, words: str) -> dict[str, str]:
        if cells.loose(words) in ("rivale", "heroine"):
            return {"rank": words, "gender": "feminine"}
        return {"rank": words} if RANKS.find(words) else {"size": words} if SIZES.find(words) else {}

    def column_for(self, item: str, rules: Rules) -> str | None:
        career = re.fullmatch(r"([^\W\d]+(?:[- ’'][^\W\d]+){0,2}) \(?[0-6]\)?", item)
        if career and (cells.loose(career[1]) in catalogue.careers(rules) or " " not in career[1]):
            return "careers"
        return gear_cells.column_for(item, rules)

    def printed(self, sheet: Sheet, entries: dict[str, Stat], rules: Rules) -> list[str]:
        return printed.write(sheet, entries, rules)

    def arranged(self, texts: dict[str, str], asides: Asides, rules: Rules) -> dict[str, str]:
        return printed.arranged(texts, asides, rules)

    def net_of_strength(self, sheet: Sheet, included: bool | None, asides: Asides) -> Sheet:
        return printed.net_of_strength(sheet, included, asides)

    def settled(self, sheet: Sheet, typed: Collection[str], asides: Asides, rules: Rules) -> Sheet:
        if sheet.attack_bonus and "attack_bonus" in typed and sheet.rank != "creature":
            if "rank" in typed:
                raise Refusal(
                    _("Only a creature has an attack bonus. Others use melee and ranged."), "attack_bonus"
                )
            sheet = replace(sheet, rank="creature")
        sheet = (
            _as_a_creature(sheet, typed, asides)
            if sheet.rank == "creature"
            else _as_a_person(sheet, typed, asides)
        )
        sheet = catalogue.with_traits(sheet, rules)
        # The usual vitality goes on following the rank and the house rules.
        usual = replace(sheet, vitality=0)
        follows = "vitality" in typed and not sheet.size and sheet.vitality == vitality.full(usual, rules)
        return usual if follows else sheet

    def random_scores(self, role: Mapping[str, Any], level: int, random: Random) -> Sheet:
        rank, attributes, abilities = _LEVELS[level]
        # Half of them have one feeble attribute, which pays for a point elsewhere.
        feeble = random.sample(
            [name for name in ATTRIBUTES if name not in role["best"]], random.randint(0, 1)
        )
        others = [name for name in ATTRIBUTES if name not in feeble]
        scores = columns.share_out(
            others, role["best"], 0, attributes + len(feeble), max(2, level + 1), random
        )
        scores |= dict.fromkeys(feeble, LOWEST_ATTRIBUTE)
        scores |= columns.share_out(ABILITIES, role["best"], 0, abilities, level + 1, random)
        return replace(Sheet(rank), **scores)

    def from_foundry(self, actor: Mapping[str, Any], asides: Asides, rules: Rules) -> Actor[Sheet]:
        return foundry.read(actor, asides, rules)


def _as_a_person(sheet: Sheet, typed: Collection[str], asides: Asides) -> Sheet:
    for name in ATTRIBUTES:
        if name in typed and not LOWEST_ATTRIBUTE <= sheet.score(name) <= HIGHEST_ATTRIBUTE:
            cause = cells.outside(sheet.score(name), LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE)
            if not asides.from_stat_block:
                raise Refusal(f"{cause} " + _("Only the rank “creature” goes beyond."), name)
            # Books give their demons and champions such scores.
            asides.remarks.append(labelled(shown(TERMS[name]), f"{cause} " + _("It is kept as printed.")))
    if sheet.size and "size" in typed:
        columns.not_read(shown(_SIZE).capitalize(), SIZES.write(sheet.size), asides)
        return replace(sheet, size=None)
    return sheet


def _as_a_creature(sheet: Sheet, typed: Collection[str], asides: Asides) -> Sheet:
    if asides.from_stat_block and "attack_bonus" not in typed and "melee" in typed:
        sheet = replace(
            sheet, attack_bonus=max(-WIDEST_SCORE, min(sheet.agility + sheet.melee, WIDEST_SCORE))
        )
        remark = _("A creature has one attack bonus. It is taken to be Agility + Melee: {n}.")
        asides.remarks.append(remark.format(n=signed(sheet.attack_bonus)))
    if not sheet.size or "size" not in typed:
        return sheet
    usual = catalogue.with_size(sheet, sheet.size)
    missing = [key for key in ("acts_as", "vitality", "strength", "weapons") if key not in typed]
    if missing not in ([], ["acts_as"]):
        asides.remarks.append(_("What is not given follows from its size."))
    return replace(sheet, **{key: getattr(usual, key) for key in missing})


def _read_rank(text: str, _asides: Asides) -> Rank | dict[str, Rank]:
    """“creature, tough” is a creature that acts as a tough."""
    ranks = [RANKS.read(word) for word in text.split(",", 2) if word.strip()] or [RANKS.read(text)]
    others = [rank for rank in ranks if rank not in ("creature", "hero")]
    return {"rank": "creature", "acts_as": others[0]} if "creature" in ranks and others else ranks[0]


def _read_size(text: str, asides: Asides) -> Size | None:
    """The same header may hold a height."""
    if (size := SIZES.find(text)) is None:
        columns.not_read(shown(_SIZE).capitalize(), text, asides)
    return size


def _read_career(rules: Rules, item: str, asides: Asides) -> Career:
    text, heals = cells.without_mark(item, "heals|soigne")
    name, rank = columns.with_level(text, 0, asides)
    listed = catalogue.careers(rules).find(name)
    return Career(
        name, cells.number(str(rank), 0, columns.MOST_LEVEL), bool(heals or (listed and listed.heals))
    )


def _write_career(career: Career) -> str:
    return cells.marked(f"{shown(career.name)} {career.rank}", _HEALS if career.heals else None)


def _traits(text: str) -> list[str]:
    """A comma in the description of one does not begin another."""
    found: list[str] = []
    for item in cells.items(text):
        if found and ":" in found[-1] and item[0].islower() and item.count(" ") > 2:
            found[-1] += f", {item}"
        else:
            found.append(item)
    return found


def _read_trait(item: str, asides: Asides) -> str:
    """A book may say what it does after its name: that goes into the notes."""
    name, *said = re.split(r" ?: | [-–—] | \(", item, maxsplit=1)
    if asides.from_stat_block and said and name and said[0].count(" ") > 2:
        asides.notes.append(item)
        return clean_name(name)
    return clean_name(item)
