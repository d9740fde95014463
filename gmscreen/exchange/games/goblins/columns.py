"""A goblin sheet as cells."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.exchange import column_kinds
from gmscreen.exchange.game_format import Asides, SheetColumn
from gmscreen.games.goblins.power_kit import KIT
from gmscreen.games.goblins.traits import sounds_martial
from gmscreen.i18n import _, shown
from gmscreen.language.folding import fold
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    Armour,
    Sheet,
    Trait,
    Weapon,
)
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.text import clean_name, labelled
from gmscreen.values import Bilingual

_SCORE_HEADERS = {
    "FOR": "force,strength,str",
    "AGL": "agilité,agility,agi",
    "CON": "constitution",
    "ESP": "esprit,mind",
    "PER": "perception",
    "CHA": "charisme,charisma",
}
_HEAD, _COMBAT = Bilingual("head", "tête"), Bilingual("combat", "combat")
_HEAD_WORDS = "head|t[êe]te"
_RANGED, _RANGED_WORDS = Bilingual("ranged", "à distance"), "ranged|[àa] distance"
_SHOOTS = re.compile(r"\b(?:arc|arbalete|fronde|(?:cross|long|short)?bow|sling)s?\b")  # for folded text
_NOT_COMBAT = Bilingual("not combat", "hors combat")
_OTHER_NAMES = {"cuir": "leather armour", "leather": "leather armour", "leather armor": "leather armour", "full armor": "full armour", "maille": "chain mail", "complète": "full armour", "casque": "helm", "helmet": "helm"}  # fmt: skip
_QUALITY = r"(?:armure|armou?r|protection|qualit[éy]|absor[bp][a-z]*) ?:? ?"
MOST_POINTS = 99


@lru_cache(maxsize=8)
def _weapons(rules: Rules) -> dict[str, Weapon]:
    return cells.catalogue((*TABLES.weapons, *rules.weapons))


@lru_cache(maxsize=8)
def _armour(rules: Rules) -> dict[str, Armour]:
    listed = cells.catalogue((*TABLES.armour, *rules.armour))
    return {cells.loose(other): listed[cells.loose(name)] for other, name in _OTHER_NAMES.items()} | listed


def of_sheet(rules: Rules) -> list[SheetColumn[Sheet]]:
    weapons, armour = _weapons(rules), _armour(rules)
    return [
        column_kinds.flag("important", Bilingual("important", "Important"), "personnage important"),
        *(
            column_kinds.number(
                name, Bilingual(name, name), others, LOWEST_SCORE, HIGHEST_SCORE, expected=True
            )
            for name, others in _SCORE_HEADERS.items()
        ),
        column_kinds.gear(
            "weapons", column_kinds.WEAPONS, weapons, _read_weapon, _write_weapon, marks=_RANGED_WORDS
        ),
        column_kinds.gear(
            "armour",
            column_kinds.ARMOUR,
            armour,
            _read_armour,
            _write_armour,
            f"(?:{_QUALITY})?[0-9/]+",
            _HEAD_WORDS,
        ),
        column_kinds.listing(
            "talents",
            Bilingual("talents", "Talents"),
            "skills,compétences",
            partial(_read_trait, False),
            _write_trait,
            column_kinds.levelled_items,
            "levels",
        ),
        column_kinds.listing(
            "weaknesses",
            Bilingual("weaknesses", "Points faibles"),
            "weakness,point faible,faiblesses,défauts,flaws",
            partial(_read_trait, True),
            _write_trait,
            column_kinds.levelled_items,
            "levels",
        ),
        column_kinds.powers(KIT),
        column_kinds.flag("schooled", Bilingual("balms", "Baumes"), "schooled,uses balms"),
        column_kinds.number("luck", Bilingual("luck", "Chance"), "", 0, MOST_POINTS),
        column_kinds.number("will", Bilingual("will", "Volonté"), "", 0, MOST_POINTS),
        column_kinds.number("courage", Bilingual("courage", "Courage"), "", 0, MOST_POINTS),
    ]


def column_for(item: str, rules: Rules) -> str | None:
    name = cells.loose(item)
    if name in _armour(rules) or _armour_figures(item) or _quality_alone(item, _QUALITY):
        return "armour"
    armed = cells.with_figures(cells.without_mark(item, _RANGED_WORDS)[0], f"({cells.DICE})")
    return "weapons" if name in _weapons(rules) or (armed and "d" in armed[1][0].lower()) else None


def _read_weapon(listed: Mapping[str, Weapon], item: str, asides: Asides) -> Weapon | None:
    text, is_ranged = cells.without_mark(item, _RANGED_WORDS)
    text = re.sub(r"(?<=[0-9]) (?:de )?(?:dégâts|damage)\b|(?<=\()(?:dégâts|damage) ?:? ?", "", text)
    if is_ranged and (known := listed.get(cells.loose(text))):
        return replace(known, ranged=True)
    if not (found := cells.with_figures(text, f"({cells.DICE})")):
        column_kinds.no_damage(item, "1D6", asides)
        return None
    name, damage = found[0], cells.formula(found[1][0]).upper().replace("X", "×")
    is_natural = asides.from_stat_block and column_kinds.NATURAL_WEAPON.fullmatch(fold(name)) is not None
    weapon = listed.get(cells.loose(name)) or Weapon(name or _("Weapon"), damage, is_natural)
    # A spreadsheet goes by the mark alone, since an export must come back as it was.
    shoots = (asides.from_stat_block or asides.from_the_sheet) and _SHOOTS.search(fold(name))
    weapon = replace(weapon, ranged=bool(weapon.ranged or is_ranged or shoots))
    return weapon if parse(weapon.damage) == parse(damage) else replace(weapon, damage=damage)


def _write_weapon(weapon: Weapon) -> str:
    return cells.marked(f"{shown(weapon.name)} {weapon.damage}", _RANGED if weapon.ranged else None)


def _armour_figures(item: str) -> tuple[str, tuple[str, ...]] | None:
    """“Bucket 1/3” or “Bucket (quality 1, cumul 3)”."""
    figures = r"(?:(?:qualit[éy]|q) ?)?([0-9]+)\s*(?:/|[,/]? ?(?:cumul|c))\s*([0-9]+)"
    return cells.with_figures(cells.without_mark(item, _HEAD_WORDS)[0], figures)


def _quality_alone(item: str, word: str) -> tuple[str, tuple[str, ...]] | None:
    """“Thick hide (armour 1)”, where `word` is the pattern of what comes before the figure."""
    return cells.with_figures(cells.without_mark(item, _HEAD_WORDS)[0], f"{word}([0-9]+)")


def _read_armour(listed: Mapping[str, Armour], item: str, asides: Asides) -> Armour | None:
    head = cells.without_mark(item, _HEAD_WORDS)[1]
    if not (found := _armour_figures(item) or _quality_alone(item, f"(?:{_QUALITY})?")):
        remark = _(
            "“{item}” is not a listed armour, so it goes into the notes. Give its quality and cumul, as in “{item} 2/6”."
        )
        asides.keep(labelled(_("Armour"), item), remark.format(item=cells.brief(item)))
        return None
    quality, *cumul = (cells.number(figure, 0, limits.NUMBER) for figure in found[1])
    piece = listed.get(cells.loose(found[0])) or Armour(
        found[0] or _("Armour"), quality, quality, natural=True
    )
    if cumul:
        piece = replace(piece, cumul=cumul[0], natural=False)
    elif piece.natural:
        asides.remarks.append(
            _("“{item}” has no cumul, so it never wears out.").format(item=cells.brief(item))
        )
    return replace(piece, quality=quality, covers="head" if head else piece.covers)


def _write_armour(piece: Armour) -> str:
    figures = piece.quality if piece.natural else f"{piece.quality}/{piece.cumul}"
    return cells.marked(f"{shown(piece.name)} {figures}", _HEAD if piece.covers == "head" else None)


def _read_trait(is_weakness: bool, item: str, asides: Asides) -> Trait:
    text, mark = cells.without_mark(item, "combat|hors combat|not combat")
    name, level = column_kinds.with_level(text, 1, asides)
    if level < 0 and not is_weakness:
        raise Refusal(_("“{item}” is negative. Is it a weakness?").format(item=cells.brief(item)))
    guessed = not mark and not is_weakness and sounds_martial(name)
    if guessed:
        remark = _("“{item}” is taken to count in attacks and parries. Add “(not combat)” if it should not.")
        asides.remarks.append(remark.format(item=cells.brief(name)))
    return Trait(clean_name(name), abs(level), guessed or mark.lower() == "combat")


def _write_trait(trait: Trait) -> str:
    mark = _COMBAT if trait.combat else _NOT_COMBAT if sounds_martial(shown(trait.name)) else None
    return cells.marked(f"{shown(trait.name)} {trait.level}", mark)
