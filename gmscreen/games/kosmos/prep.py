"""Kosmos sheets as spreadsheet cells, and made at random."""

from collections.abc import Collection, Mapping
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign.model import Kind
from gmscreen.campaign.prep import Actor, Asides, Prep, SheetColumn
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.games import columns
from gmscreen.games.kosmos import foundry
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    LOWEST_ATTRIBUTE,
    WIDEST_SCORE,
    Armour,
    Career,
    Rank,
    Sheet,
    Shield,
    Weapon,
    WeaponKind,
)
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import clean_name
from gmscreen.values import Bilingual

_RANKS = cells.Words[Rank](
    {
        "hero": (Bilingual("hero", "héros"), "héroïne"),
        "rival": (Bilingual("rival", "rival"), "rivale,rivaux,villain,adversary"),
        "tough": (Bilingual("tough", "coriace"), ""),
        "rabble": (Bilingual("rabble", "piétaille"), ""),
        "creature": (Bilingual("creature", "créature"), "bête,beast"),
    }
)
_SHIELDS = cells.Words[Shield](
    {
        "none": (Bilingual("none", "aucun"), "no,non,sans,0"),
        "small": (Bilingual("small", "petit"), "small shield,petit bouclier"),
        "large": (Bilingual("large", "grand"), "large shield,grand bouclier"),
    }
)
_MARKS: dict[WeaponKind, Bilingual] = {
    "ranged": Bilingual("ranged", "tir"),
    "unarmed": Bilingual("natural", "naturelle"),
}
_WEAPON_KINDS = cells.Words[WeaponKind]({kind: (mark, "") for kind, mark in _MARKS.items()})
_SHOT = {"arc", "bow", "longbow", "fronde", "sling", "arbalete", "crossbow"}
_HEALS = Bilingual("heals", "soigne")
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
_WEIGHTS = (
    "light,léger,légère,light armor",
    "medium,moyen,moyenne,medium armor",
    "heavy,lourd,lourde,heavy armor",
)
# The generator's own scale: a rank, points in attributes and points in combat abilities.
_LEVELS: tuple[tuple[Rank, int, int], ...] = (
    ("rabble", 1, 0),
    ("tough", 2, 2),
    ("rival", 4, 4),
    ("rival", 7, 7),
)


class KosmosPrep(Prep[Sheet, Rules]):
    def fields(self, rules: Rules) -> list[SheetColumn[Sheet]]:
        weapons = cells.catalogue((*TABLES.weapons, *rules.weapons))
        armour = {
            cells.loose(word): piece
            for words, piece in zip(_WEIGHTS, TABLES.armour, strict=True)
            for word in words.split(",")
        }
        armour |= cells.catalogue((*TABLES.armour, *rules.armour))
        return [
            columns.choice("rank", Bilingual("rank", "Rang"), "type,kind,catégorie", _RANKS),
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
            ),
            columns.gear("weapons", columns.WEAPONS, weapons, _read_weapon, _write_weapon),
            SheetColumn(
                "armour", *columns.ARMOUR, partial(_read_worn, armour), partial(_write_armour, armour), ","
            ),
            columns.flag("helmet", Bilingual("helmet", "Casque"), ""),
            columns.choice("shield", Bilingual("shield", "Bouclier"), "", _SHIELDS),
            columns.listing("careers", Bilingual("careers", "Carrières"), "", _read_career, _write_career),
            columns.listing("boons", Bilingual("boons", "Avantages"), "", _read_name, shown),
            columns.listing("flaws", Bilingual("flaws", "Désavantages"), "défauts", _read_name, shown),
            SheetColumn(
                "points",
                Bilingual("points", "Points"),
                "hero points,villainy points,points d’héroïsme,héroïsme,points de vilenie",
                lambda text, _asides: cells.number(text, 0, limits.NUMBER),
                lambda sheet: "" if sheet.points is None else sheet.points,
            ),
        ]

    def usual_kind(self, sheet: Sheet) -> Kind:
        return foundry.KINDS.get(sheet.rank, "template")

    def settled(self, sheet: Sheet, typed: Collection[str], rules: Rules) -> Sheet:
        if sheet.attack_bonus and "attack_bonus" in typed and sheet.rank != "creature":
            if "rank" in typed:
                raise Refusal(
                    _("Only a creature has an attack bonus. Others use melee and ranged."), "attack_bonus"
                )
            sheet = replace(sheet, rank="creature")
        for name in ATTRIBUTES if sheet.rank != "creature" else ():
            if name in typed and not LOWEST_ATTRIBUTE <= sheet.score(name) <= HIGHEST_ATTRIBUTE:
                cause = cells.outside(sheet.score(name), LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE)
                raise Refusal(f"{cause} " + _("Only the rank “creature” goes beyond."), name)
        # The usual vitality goes on following the rank and the house rules.
        usual = replace(sheet, vitality=0)
        return usual if "vitality" in typed and sheet.vitality == vitality.full(usual, rules) else sheet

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

    def from_foundry(self, actor: Mapping[str, Any], asides: Asides) -> Actor[Sheet]:
        return foundry.read(actor, asides)


def _read_weapon(listed: Mapping[str, Weapon], item: str, asides: Asides) -> Weapon | None:
    text, mark = cells.without_mark(item, "ranged|tir|natural|naturelle")
    if not (found := cells.with_figures(text, f"({cells.DICE})")):
        columns.no_damage(item, "d6", asides)
        return None
    name, damage = found[0] or _("Weapon"), str(parse(found[1][0]))
    is_shot = not _SHOT.isdisjoint(map(cells.loose, name.split()))
    weapon = listed.get(cells.loose(name)) or Weapon(name, damage, "ranged" if is_shot else "melee")
    return replace(weapon, damage=damage, kind=_WEAPON_KINDS.find(mark) or weapon.kind)


def _write_weapon(weapon: Weapon) -> str:
    return cells.marked(f"{shown(weapon.name)} {weapon.damage}", _MARKS.get(weapon.kind))


def _read_worn(listed: Mapping[str, Armour], text: str, asides: Asides) -> dict[str, Any]:
    """The armour, and a helmet or a shield written beside it."""
    worn: dict[str, Any] = {}
    for item in cells.items(text):
        if cells.loose(item) in ("casque", "helmet"):
            worn["helmet"] = True
        elif " " in item and (shield := _SHIELDS.find(item)):
            worn["shield"] = shield
        elif piece := listed.get(cells.loose(item)) or _read_armour(item, asides):
            if "armour" in worn:
                raise Refusal(_("A character wears one armour, and this cell has two."))
            worn["armour"] = piece
    return worn


def _read_armour(item: str, asides: Asides) -> Armour | None:
    if found := cells.with_figures(item, rf"({cells.DICE})(?:\s*[/(]\s*([0-9]+)\)?)?"):
        name, (rolled, fixed) = found
        if piece := foundry.protection(
            name or _("Armour"), rolled, cells.number(fixed, 0, limits.NUMBER) if fixed else None
        ):
            return piece
    remark = _(
        "“{item}” is not a listed armour, so it goes into the notes. Give its rolled and fixed protection, as in “{item} d6-2/2”."
    )
    asides.keep(columns.noted(_("Armour"), item), remark.format(item=cells.brief(item)))
    return None


def _write_armour(listed: Mapping[str, Armour], sheet: Sheet) -> str:
    if (piece := sheet.armour) is None:
        return ""
    name = shown(piece.name)
    return name if listed.get(cells.loose(name)) == piece else f"{name} {piece.rolled}/{piece.fixed}"


def _read_career(item: str, asides: Asides) -> Career:
    text, heals = cells.without_mark(item, "heals|soigne")
    name, rank = columns.with_level(text, 0, asides)
    return Career(name, cells.number(str(rank), 0, columns.MOST_LEVEL), bool(heals))


def _write_career(career: Career) -> str:
    return cells.marked(f"{shown(career.name)} {career.rank}", _HEALS if career.heals else None)


def _read_name(item: str, _asides: Asides) -> str:
    return clean_name(item)
