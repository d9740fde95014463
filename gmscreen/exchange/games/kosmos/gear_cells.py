"""Kosmos weapons and armour as people write them: “Gaffe (d6+2)”, “lance, bouclier”, “d6-2 (2)”."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.dice.notation import Formula, keep, parse, shown_dice
from gmscreen.dice.odds import MOST_THROWS, every_throw
from gmscreen.errors import Refusal
from gmscreen.exchange import column_kinds
from gmscreen.exchange.game_format import Asides
from gmscreen.i18n import _, pgettext, shown
from gmscreen.language.folding import fold, plain_dashes
from gmscreen.rules.kosmos import catalogue, ranges
from gmscreen.rules.kosmos.damage import own_damage, usual_for_rabble
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Armour, Sheet, Weapon, WeaponKind
from gmscreen.rules.kosmos.tables import TABLES
from gmscreen.text import clean_name, labelled
from gmscreen.values import Bilingual

KINDS = cells.WordList[WeaponKind](
    {
        "melee": (Bilingual("melee", "mêlée"), ""),
        "ranged": (Bilingual("ranged", "tir"), "à distance"),
        "unarmed": (Bilingual("natural", "naturelle"), "naturel"),
    }
)
_TWO_HANDS = Bilingual("two hands", "deux mains")
_FLAGS = cells.WordList[str](
    {
        "two_hands": (_TWO_HANDS, "à deux mains,two-handed,2 mains,2H"),
        "ignores_shields": (Bilingual("ignores shields", "ignore les boucliers"), ""),
    }
)
# Dice anywhere in an item, but no plain number.
DICE = re.compile(rf"(?<![^\W_])(?=\(?[0-9]*d[0-9]){cells.DICE}(?![^\W_])", re.IGNORECASE)
_RIDER = re.compile(r"(?<=[dD][0-9]) \+ ([a-zà-ÿ]+)(?=[,;.]|$)")
# “Leather + thick skin d6-2 (2)” has one figure for both.
_SUMMED = re.compile(r"([^0-9,;()+]{1,60}) \+ ([^0-9,;()+]{1,60}) \(?[dD][0-9][^,;]{0,20}")
_RANGE = re.compile(r"(?:(?:portee|range) ?:? ?)?([0-9]{1,4}(?:\.[0-9])?) ?m")
_DECIMAL_COMMA = re.compile(r"(?<![^ (])([0-9]+),(?=[0-9] ?m\b)")
# The rules add Strength themselves.
PLUS_STRENGTH = re.compile(
    r"(?<=[0-9BMHL]) ?\+ ?(?:(?:½|1/2|half|demi)[ -]?)?(?:vigueur|vig|strength|str)\b(?: ?/ ?2)?",
    re.IGNORECASE,
)
_BONUS_APART = re.compile(r"(d[0-9]+[bmhl]?) ?\(([-+−] ?[0-9]+)\)", re.IGNORECASE)
_DAMAGE_WORDS = re.compile(
    r"\b(?:(?:points? )?(?:de |of )?(?:d[ée]g[âa]ts?|dommages?|damage|dmg))\b ?:?", re.IGNORECASE
)
_LINKS = {"de", "d", "du", "des", "a", "en", "of"}
_WEIGHTS = ({"light", "leger", "legere"}, {"medium", "moyen", "moyenne"}, {"heavy", "lourd", "lourde"})
_ARMOUR = {"armure", "armour", "armor", "protection"}
_HELMETS = {"casque", "helmet", "helm", "heaume"}
_LARGE_SHIELDS = {"aspi", "hoplon"}
_SHIELDS = {"bouclier", "shield", "buckler", "pelte", "pelta", *_LARGE_SHIELDS}
_NATURAL = re.compile(r" ?\((?:natural|naturel(?:le)?)\)", re.IGNORECASE)
_NONE = {"aucun", "aucune", "no", "none", "san", "pas", "0"}


def _items(text: str, rules: Rules) -> list[str]:
    text = _DECIMAL_COMMA.sub(r"\1.", PLUS_STRENGTH.sub("", text))
    # In “d3 + poison”, the word is said of the same weapon.
    text = _RIDER.sub(lambda found: found[0] if column_for(found[1], rules) else f" ({found[1]})", text)
    return cells.gear_items(text, lambda item: column_for(item, rules) is not None)


def column_for(item: str, rules: Rules) -> str | None:
    if len(item) > cells.LONGEST_ITEM:
        return None
    if _is_worn(item, rules):
        return "armour"
    name = _parts(item)[0]
    is_short = name.count(" ") < 4
    return "weapons" if _kin(name, rules) or (is_short and DICE.search(plain_dashes(item))) else None


def protects(item: str, rules: Rules) -> bool:
    if _is_worn(item, rules):
        return not _is_held_or_on_the_head(item)
    name, dice, _rest = _parts(item[: cells.LONGEST_ITEM])
    rolled = "".join(dice.lower().split()).removeprefix("1")
    return not _kin(name, rules) and any(rolled == each.rolled for each in TABLES.armour)


def _is_worn(item: str, rules: Rules) -> bool:
    name = re.split(r"[(0-9]", item)[0]
    words = cells.words(name)
    if cells.loose(name) in catalogue.weapons(rules) or len(words) > 5:
        return False
    if not _ARMOUR.isdisjoint(words) or cells.loose(name) in catalogue.armour(rules):
        return True
    # “Coup de bouclier d3” is a weapon.
    return not (_HELMETS | _SHIELDS).isdisjoint(words[:2]) and not DICE.search(re.sub(r"\(.*", "", item))


def read_weapons(rules: Rules, text: str, asides: Asides) -> tuple[Weapon, ...] | dict[str, Any]:
    """Returns the weapons, or a dict of attributes if a shield, a helmet or an armour is written among them."""
    weapons, worn = [], dict[str, Any]()
    for item in _items(text, rules):
        if not _NONE.isdisjoint(cells.words(item)[:1]) and not DICE.search(item):
            continue
        if _is_worn(item, rules) and not DICE.search(item) and not re.search(r" [0-9]+$", item):
            _wear(worn, item, rules, asides)
        elif weapon := _read_weapon(item, rules, asides):
            weapons.append(weapon)
    return {"weapons": tuple(weapons), **worn} if worn else tuple(weapons)


def _parts(item: str) -> tuple[str, str, list[str]]:
    """The name, the damage, and whatever else is said."""
    text = _DAMAGE_WORDS.sub("", _BONUS_APART.sub(r"\1\2", PLUS_STRENGTH.sub("", item))).strip()
    if dice := DICE.search(plain_dashes(text)):
        before, damage, after = text[: dice.start()], dice[0], text[dice.end() :]
    elif flat := re.search(r"(?:^|[ :(])([0-9]+)\)?(?= \(|$)", text):
        before, damage, after = text[: flat.start()], flat[1], text[flat.end() :]
    else:
        before, damage, after = text, "", ""
    name, _bracket, said = before.strip(" :(-–—").partition(" (")
    rest = [part.strip(" :.") for part in re.split(r"[(),;]", f"{said},{after}") if part.strip(" :.")]
    if to_hit := re.search(r" ([-+−][0-9]+)$", name):
        name, rest = name[: to_hit.start()], [to_hit[1], *rest]
    if not name and rest and not KINDS.find(rest[0]):
        name = rest.pop(0)
    return name.strip(" :"), damage, rest


def _kin(name: str, rules: Rules) -> Weapon | None:
    """The listed weapon of that name, or that of which it is a sort: “épée courte”, “battle axe”."""
    listed, words = catalogue.weapons(rules), cells.words(re.sub(r"^[0-9]+ ", "", name))
    heads = ["".join(words), "".join(words[:2]), *words[:1]] if len(words) < 5 else []
    if _LINKS.isdisjoint(words) and len(words) < 4:
        heads += ["".join(words[-2:]), *words[-1:]]
    return next((listed[head] for head in heads if head in listed), None)


def named(name: str, damage: str, rules: Rules) -> Weapon:
    """Returns a weapon with all that its name implies."""
    return replace(_kin(name, rules) or Weapon(name, damage), name=name, damage=damage)


def _read_weapon(item: str, rules: Rules, asides: Asides) -> Weapon | None:
    if listed := catalogue.weapons(rules).get(cells.loose(item)):
        return listed
    name, damage, rest = _parts(item) if len(item) <= cells.LONGEST_ITEM else ("", "", [])
    has_damage = bool(damage)
    has_bonus = re.search(r"(?:^|[-+−])\s*[0-9]+$", damage)
    if not damage:
        if not (kin := _kin(name, rules)):
            column_kinds.no_damage(item, "d6", asides)
            return None
        if cells.loose(name) not in catalogue.weapons(rules):
            remark = _("“{item}” has no damage, and gets that of “{listed}”: {dice}.")
            asides.remarks.append(
                remark.format(item=name, listed=shown(kin.name), dice=shown_dice(kin.damage))
            )
        damage = kin.damage
    weapon = named(clean_name(name or _("Weapon")), str(parse(damage)), rules)
    listed = catalogue.weapons(rules).get(cells.loose(name))
    # A stat block prints the damage of a listed weapon too.
    if listed and (name == shown(listed.name) if asides.from_stat_block else listed in TABLES.weapons):
        weapon = replace(weapon, name=listed.name)
    unread = []
    for said in rest:
        if kind := KINDS.find(said):
            weapon = replace(weapon, kind=kind)
        elif flag := _FLAGS.find(said):
            weapon = replace(weapon, **{flag: True})
        elif metres := _RANGE.fullmatch(fold(said)):
            weapon = replace(weapon, range_step=ranges.read_metres(metres[1]))
        else:
            unread.append(said)
    if unread:
        column_kinds.not_read(shown(weapon.name), ", ".join(unread), asides)
    if has_damage:
        asides.with_damage.append(weapon)
    if has_bonus:
        asides.with_bonus.append(weapon)
    if not (_kin(name, rules) or any(map(KINDS.find, rest))):
        asides.of_unknown_kind.append(weapon)
    return weapon


def in_any_hands(weapon: Weapon, rules: Rules) -> Weapon:
    """A book prints “d3 (dagger)” for what rabble deal with any weapon. A hero who loots it has a dagger."""
    listed = None if weapon.printed else _kin(shown(weapon.name), rules)
    return replace(weapon, damage=listed.damage) if listed else weapon


def for_rabble(weapons: Iterable[Weapon], asides: Asides) -> tuple[Weapon, ...]:
    """Returns the weapons that were just read, marked where their damage was given and is not that of any rabble."""
    return tuple(
        replace(each, printed=True)
        if each in asides.with_damage and each.damage != usual_for_rabble(each)
        else each
        for each in weapons
    )


def write_weapons(rules: Rules, sheet: Sheet) -> str:
    def write(weapon: Weapon) -> str:
        is_listed = catalogue.weapons(rules).find(shown(weapon.name)) == weapon
        if is_listed and not (sheet.rank == "rabble" and sheet.old_figures):
            return shown(weapon.name)
        return write_weapon(weapon, own_damage(sheet, weapon), rules)

    return ", ".join(map(write, sheet.weapons))


def write_weapon(weapon: Weapon, damage: str, rules: Rules) -> str:
    """Writes the weapon with a mark for whatever its name does not imply."""
    usual = named(shown(weapon.name), weapon.damage, rules)
    marks = [KINDS.write(weapon.kind)] if weapon.kind != "melee" or usual.kind != "melee" else []
    if weapon.range_step not in (0, usual.range_step):
        marks.append(f"{weapon.range_step} m")
    flags = ("two_hands", "ignores_shields")
    marks += [_FLAGS.write(flag) for flag in flags if getattr(weapon, flag) and not getattr(usual, flag)]
    return f"{shown(weapon.name)} {damage}" + (f" ({', '.join(marks)})" if marks else "")


def read_worn(rules: Rules, text: str, asides: Asides) -> dict[str, Any]:
    """Returns the attributes for the armour, and for a helmet or a shield written beside it."""
    worn: dict[str, Any] = {}
    for item in _worn_items(text, rules):
        _wear(worn, item, rules, asides)
    return worn


def _worn_items(text: str, rules: Rules) -> Iterator[str]:
    if (summed := _SUMMED.fullmatch(text)) and not any(map(_is_held_or_on_the_head, summed.groups())):
        yield text
        return
    for item in _items(text, rules):
        *first, last = re.split(
            r" (?:et|and|&|avec|with) (?![^()]*\))", item[: cells.LONGEST_ITEM], maxsplit=1
        )
        yield from (
            (first[0], item[item.index(last, len(first[0])) :])
            if first and _is_worn(last, rules)
            else (item,)
        )


def _is_held_or_on_the_head(item: str) -> bool:
    return not (_HELMETS | _SHIELDS).isdisjoint(cells.words(item))


def _wear(worn: dict[str, Any], item: str, rules: Rules, asides: Asides) -> None:
    words = cells.words(re.sub(r"\(.*", "", item))
    if not words or (words[0] in _NONE and not DICE.search(item)):
        words = cells.words(item)
        if not words or words[0] in _NONE:
            return
    is_listed = cells.loose(item) in catalogue.armour(rules) or re.search(r"[0-9]/[0-9]+$", item)
    if not is_listed and not _HELMETS.isdisjoint(words):
        worn["helmet"] = True
    elif not is_listed and not _SHIELDS.isdisjoint(words):
        is_large = not {"grand", "large", *_LARGE_SHIELDS}.isdisjoint(cells.words(item))
        worn["shield"] = "large" if is_large else "small"
    else:
        unmarked, marks = _NATURAL.subn("", item)
        if piece := _read_armour(unmarked, rules, asides):
            if "armour" in worn:
                raise Refusal(_("A character wears one armour, and this cell has two."))
            worn["armour"] = replace(piece, natural=True) if marks else piece
        return
    if DICE.search(item):
        remark = _("A shield or a helmet has no dice of its own, so “{item}” is also kept in the notes.")
        asides.keep(labelled(_("Armour"), item), remark.format(item=cells.brief(item)))


def _listed_armour(text: str, rules: Rules) -> Armour | None:
    listed = catalogue.armour(rules)
    words = set(cells.words(text))
    weights = [piece for names, piece in zip(_WEIGHTS, TABLES.armour, strict=True) if names & words]
    if len(weights) == 1 and words.isdisjoint({"very", "tre"}):
        return listed.get(cells.loose(text)) or listed.find(weights[0].name) or weights[0]
    return listed.get(cells.loose(text))


def _read_armour(item: str, rules: Rules, asides: Asides) -> Armour | None:
    text = plain_dashes(item[: cells.LONGEST_ITEM])
    dice = DICE.search(text) or re.search(r"(?<![^\s(:])[0-9]+(?=$|[ /)])", text)
    if not dice:
        if piece := _listed_armour(item, rules):
            return piece
        remark = _(
            "“{item}” is not a listed armour, so it goes into the notes. Give its rolled and fixed protection, as in “{item} d6-2/2”."
        )
        asides.keep(labelled(_("Armour"), item), remark.format(item=cells.brief(item)))
        return None
    given = re.match(r" ?(?:[/(\[]|ou|or) ?([0-9]+)[)\]]?", text[dice.end() :])
    after = item[dice.end() + (given.end() if given else 0) :]
    name = re.sub(r" \(.*", "", item[: dice.start()]).strip(" :(-–") or after.strip(" :()-–.")
    rolled = parse(dice[0])
    fixed = cells.number(given[1], 0, limits.NUMBER) if given else None
    listed = _listed_armour(name, rules) or _listed_armour(item, rules)
    is_usual = listed and rolled in (parse(listed.rolled), Formula((), listed.fixed))
    if listed and is_usual and fixed in (None, listed.fixed):
        return listed
    if fixed is None and rolled.pools and not any(parse(each.rolled) == rolled for each in TABLES.armour):
        fixed = average(rolled)
        remark = _("“{item}” has no fixed protection, and gets its average: {n}.")
        asides.remarks.append(remark.format(item=cells.brief(item), n=fixed))
    return protection(clean_name(name or pgettext("that has no name", "Armour")), rolled, fixed)


def average(rolled: Formula) -> int:
    """Returns the average, rounded as the listed armour is: d6-3, d6-2 and d6-1 give 1, 2 and 3."""
    pool = rolled.pools[0]
    count = pool.count + abs(pool.extra)
    if len(rolled.pools) > 1 or pool.sides**count > MOST_THROWS:
        raise Refusal(_("Give the fixed protection too, as in “{item}”.").format(item=f"{rolled}/2"))
    totals = [
        max(0, (pool.sign * sum(keep(faces, pool.count, pool.extra)) + rolled.bonus) * rolled.multiplier)
        for faces in every_throw(count, pool.sides)
    ]
    return int(sum(totals) / len(totals) + 0.5)


def protection(name: str, rolled: Formula, fixed: int | None) -> Armour | None:
    """Returns the armour with those figures, or None if it stops nothing."""
    if not rolled.pools:
        return Armour(name, str(rolled), rolled.bonus) if rolled.bonus > 0 else None
    return Armour(name, str(rolled), average(rolled) if fixed is None else fixed)


def write_armour(rules: Rules, sheet: Sheet) -> str:
    if (piece := sheet.armour) is None:
        return ""
    name = shown(piece.name)
    mark = f" ({KINDS.write('unarmed')})" if piece.natural else ""
    return (
        name if catalogue.armour(rules).find(name) == piece else f"{name} {piece.rolled}/{piece.fixed}{mark}"
    )
