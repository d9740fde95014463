"""A Kosmos sheet as cells."""

import re
from functools import partial
from typing import Any

from gmscreen import cells, limits
from gmscreen.exchange import column_kinds
from gmscreen.exchange.game_format import Asides, SheetColumn
from gmscreen.exchange.games.kosmos import gear_cells
from gmscreen.games.kosmos.power_kit import KIT
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import catalogue, gifts, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import (
    HIGHEST_CAREER,
    WIDEST_SCORE,
    Career,
    Rank,
    Sheet,
    Shield,
    Size,
)
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import clean_name, labelled
from gmscreen.values import Bilingual

RANKS = cells.WordList[Rank](
    {
        "hero": (Bilingual("hero", "héros"), "héroïne,heroes,heroine"),
        "rival": (Bilingual("rival", "rival"), "rivale,rivaux,villain,vilain,adversary"),
        "tough": (Bilingual("tough", "coriace"), ""),
        "rabble": (Bilingual("rabble", "piétaille"), "horde"),
        "creature": (Bilingual("creature", "créature"), "bête,beast,monstre,monster,animal"),
    }
)
_OTHER_SIZES = {"very_small": "très petit", "small": "petit", "medium": "moyen", "large": "grand", "very_large": "très grand", "huge": "enormous", "massive": "massif", "colossal": "colossal", "monstrous": "monstrueux"}  # fmt: skip
SIZES = cells.WordList[Size](
    {size: (build.name, _OTHER_SIZES.get(size, "")) for size, build in TABLES.sizes.items()}
)
_SHIELDS = cells.WordList[Shield](
    {
        "none": (Bilingual("none", "aucun"), "no,non,sans,0"),
        "small": (Bilingual("small", "petit"), "small shield,petit bouclier"),
        "large": (Bilingual("large", "grand"), "large shield,grand bouclier"),
    }
)
_HEALS, SIZE_TITLE = Bilingual("heals", "soigne"), Bilingual("size", "Taille")
# “Favourite weapon (sling: a bonus die…)”
_QUALIFIER = re.compile(r" \(((?:[^\s:;,()]+ ){0,3}[^\s:;,()]+) ?[:;]")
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


def of_sheet(rules: Rules, is_rabble: bool = False) -> list[SheetColumn[Sheet]]:
    """`is_rabble` is for the lines of one sheet. An import learns the rank later, in `settled`."""
    return [
        SheetColumn(
            "rank",
            Bilingual("rank", "Rang"),
            "type,kind,catégorie",
            _read_rank,
            lambda sheet: RANKS.write(sheet.rank),
        ),
        *(
            column_kinds.number(
                name, Bilingual(name, TERMS[name].fr), others, -WIDEST_SCORE, WIDEST_SCORE, expected=True
            )
            for name, others in _SCORE_HEADERS.items()
        ),
        column_kinds.number(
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
            "size",
            SIZE_TITLE,
            "gabarit",
            _read_size,
            lambda sheet: SIZES.write(sheet.size) if sheet.size else "",
        ),
        SheetColumn(
            "weapons",
            *column_kinds.WEAPONS,
            partial(_read_rabble_weapons if is_rabble else gear_cells.read_weapons, rules),
            partial(gear_cells.write_weapons, rules),
            ",",
            shape="list",
        ),
        SheetColumn(
            "armour",
            *column_kinds.ARMOUR,
            partial(gear_cells.read_worn, rules),
            partial(gear_cells.write_armour, rules),
            ",",
            shape="list",
        ),
        column_kinds.flag("helmet", Bilingual("helmet", "Casque"), ""),
        column_kinds.choice("shield", Bilingual("shield", "Bouclier"), "", _SHIELDS),
        column_kinds.listing(
            "careers",
            Bilingual("careers", "Carrières"),
            "",
            partial(_read_career, rules),
            _write_career,
            column_kinds.levelled_items,
        ),
        column_kinds.listing("boons", Bilingual("boons", "Avantages"), "", _read_trait, shown, _traits),
        column_kinds.listing(
            "flaws", Bilingual("flaws", "Désavantages"), "défauts", _read_trait, shown, _traits
        ),
        column_kinds.powers(KIT),
        SheetColumn(
            "points",
            Bilingual("points", "Points"),
            "hero points,villainy points,villain points,villainy,points d’héroïsme,héroïsme,points de vilenie,vilenie",
            lambda text, _asides: cells.number(text, 0, limits.NUMBER),
            lambda sheet: "" if sheet.points is None else sheet.points,
            shape="number",
        ),
        column_kinds.number("xp", Bilingual("xp", "XP"), "experience", 0, limits.NUMBER),
        SheetColumn(
            "faith",
            Bilingual("faith", "Foi"),
            "faith points,points de foi,fate points",
            lambda text, _asides: cells.number(text, 0, limits.NUMBER),
            lambda sheet: gifts.full_faith(sheet, rules) or "",
            shape="number",
        ),
        SheetColumn(
            "arcane",
            Bilingual("arcane power", "Pouvoir arcanique"),
            "points de pouvoir,power points",
            lambda text, _asides: cells.number(text, 0, limits.NUMBER),
            lambda sheet: gifts.full_power(sheet, rules) or "",
            shape="number",
        ),
        SheetColumn(
            "actions",
            Bilingual("attacks per round", "Attaques par round"),
            "attacks a round,attaques par tour",
            lambda text, _asides: cells.number(text, 1, limits.ACTIONS),
            lambda sheet: sheet.actions if sheet.actions > 1 else "",
            shape="number",
        ),
        # `book_style.arranged` adds it to the weapons.
        SheetColumn(
            "damage",
            Bilingual("damage", "Dégâts"),
            "dommages,dmg",
            lambda text, _asides: text,
            lambda _sheet: "",
            ",",
            shape="list",
            is_exported=False,
        ),
    ]


def _read_rank(text: str, _asides: Asides) -> Rank | dict[str, Rank]:
    """“creature, tough” is a creature that acts as a tough."""
    ranks = [RANKS.read(word) for word in text.split(",", 2) if word.strip()] or [RANKS.read(text)]
    others = [rank for rank in ranks if rank not in ("creature", "hero")]
    return {"rank": "creature", "acts_as": others[0]} if "creature" in ranks and others else ranks[0]


def _read_rabble_weapons(rules: Rules, text: str, asides: Asides) -> dict[str, Any]:
    read = gear_cells.read_weapons(rules, text, asides)
    fields: dict[str, Any] = read if isinstance(read, dict) else {"weapons": read}
    return fields | {"weapons": gear_cells.for_rabble(fields["weapons"], asides)}


def _read_size(text: str, asides: Asides) -> Size | None:
    """The same header may hold a height."""
    if (size := SIZES.find(text)) is None:
        column_kinds.not_read(shown(SIZE_TITLE).capitalize(), text, asides)
    return size


def _read_career(rules: Rules, item: str, asides: Asides) -> Career:
    text, heals = cells.without_mark(item, "heals|soigne")
    name, rank = column_kinds.with_level(text, 0, asides)
    if rank > HIGHEST_CAREER:
        cause = cells.outside(rank, 0, HIGHEST_CAREER)
        asides.remarks.append(labelled(name, f"{cause} " + _("It is kept as printed.")))
    listed = catalogue.careers(rules).find(name)
    return Career(
        name, cells.number(str(rank), 0, column_kinds.MOST_LEVEL), bool(heals or (listed and listed.heals))
    )


def _write_career(career: Career) -> str:
    return cells.marked(f"{shown(career.name)} {career.rank}", _HEALS if career.heals else None)


def _traits(text: str) -> list[str]:
    """A comma in the description of one does not begin another."""
    lines = text.splitlines() if len(text) <= cells.LONGEST_LIST else []
    if len(lines) > 1 and all(":" in line and "," not in line.partition(":")[0] for line in lines):
        return [" ".join(line.split()) for line in lines]  # a column of names, each with what it does
    found: list[str] = []
    for item in cells.items(text):
        is_a_clause = item.count(" ") > 2 if item[0].islower() else item.count(" ") > 5 and ":" not in item
        if found and ":" in found[-1] and is_a_clause:
            found[-1] += f", {item}"
        else:
            found.append(item)
    return found


def _read_trait(item: str, asides: Asides) -> str:
    """A book may say what it does after its name: that goes into the notes."""
    name = item = item.removesuffix(".") if asides.from_stat_block else item
    for separator in (r" ?: (?![^()]*\))| [-–—] (?![^()]*\))", r" \(") if asides.from_stat_block else ():
        before, *said = re.split(separator, name, maxsplit=1)
        if said and before and said[0].count(" ") > 2:
            name = before
    if name != item and (what := _QUALIFIER.match(item, len(name))):
        name = f"{name} ({what[1]})"
    if name != item:
        asides.notes.append(item)
    return clean_name(name)
