"""Actors from the Barbarians of Lemuria system of Foundry VTT, up to v9 (`data`) and from v10 (`system`)."""

from collections.abc import Mapping
from html.parser import HTMLParser
from typing import Any

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign.model import Kind
from gmscreen.campaign.prep import Actor, Asides
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.games.columns import noted
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos.damage import strength_bonus
from gmscreen.rules.kosmos.sheet import WIDEST_SCORE, Armour, Career, Rank, Sheet, Weapon, WeaponKind
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import clean_name, signed

KINDS: dict[Rank, Kind] = {"hero": "pc", "rival": "npc"}
_RANKS: dict[str, Rank] = {
    "player": "hero",
    "base": "rabble",
    "tough": "tough",
    "adversary": "rival",
    "creature": "creature",
}
_ATTRIBUTES = {"vigor": "strength", "agility": "agility", "mind": "mind", "appeal": "appeal"}
_APTITUDES = {"init": "initiative", "melee": "melee", "ranged": "ranged", "def": "defence"}
_SCORES = {
    f"{group}.{theirs}.value": ours
    for group, names in (("attributes", _ATTRIBUTES), ("aptitudes", _APTITUDES))
    for theirs, ours in names.items()
}


class _Node:
    """Values by dotted path, in data whose shape cannot be trusted."""

    def __init__(self, document: Any) -> None:
        document = document if isinstance(document, Mapping) else {}
        self.name = cells.tidy(str(document.get("name") or ""))
        self._data = document.get("system") or document.get("data")

    def get(self, path: str) -> Any:
        value = self._data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    def text(self, path: str) -> str:
        value = self.get(path)
        return "" if value is None else str(value).strip()

    def flag(self, path: str) -> bool:
        return self.text(path).lower() in ("true", "1")

    def number(self, path: str, low: int = -WIDEST_SCORE, high: int = WIDEST_SCORE) -> int:
        try:
            return cells.number(self.text(path) or "0", low, high)
        except Refusal as refusal:
            raise Refusal(noted(path, str(refusal))) from None


def read(document: Mapping[str, Any], asides: Asides) -> Actor[Sheet]:
    actor = _Node(document)
    if not isinstance(actor.get("attributes.vigor"), Mapping):
        raise Refusal(_("This is not a character of the Barbarians of Lemuria system."))
    sheet = _scores(actor, document.get("type"))
    if blank := [shown(TERMS[ours]) for path, ours in _SCORES.items() if not actor.text(path)]:
        asides.remarks.append(
            _("These have no value, and count as 0: {names}.").format(names=", ".join(blank))
        )
    listed = document.get("items") or []
    if not isinstance(listed, list):
        raise Refusal(noted("items", _("This is not a list.")))
    carried = []
    for item in map(_Node, listed):
        try:
            equipped = _with_item(sheet, item, asides)
        except Refusal as refusal:
            raise Refusal(noted(cells.brief(item.name), str(refusal))) from None
        if equipped is None:
            carried.append(item.name)
        sheet = equipped or sheet
    if names := ", ".join(filter(None, carried)):
        asides.keep(noted(_("Also has"), names), _("These go into the notes: {names}.").format(names=names))
    texts = (_plain(actor.text(f"details.{key}")) for key in ("notes", "biography"))
    return Actor(KINDS.get(sheet.rank, "template"), sheet, "\n".join(filter(None, texts)))


def _scores(actor: _Node, actor_type: object) -> Sheet:
    word = (
        actor.text("chartype") or actor.text("type") or ("player" if actor_type == "character" else "tough")
    )
    if word not in _RANKS:
        raise Refusal(
            _("“{text}” is not one of: {choices}.").format(text=cells.brief(word), choices=", ".join(_RANKS))
        )
    scores: dict[str, Any] = {ours: actor.number(path) for path, ours in _SCORES.items()}
    left = actor.number("resources.hp.value", -limits.NUMBER, limits.NUMBER)
    full = max(left, actor.number("resources.hp.max", 0, limits.NUMBER))
    sheet = replace(Sheet(_RANKS[word], vitality=full), **scores)
    if sheet.rank not in KINDS:  # the others are templates, which are never hurt and have no points
        return sheet
    if full and actor.text("resources.hp.value"):
        sheet = replace(sheet, wounds=full - left)
    if not actor.text("resources.hero.max"):
        return sheet
    points, kept = (actor.number(f"resources.hero.{key}", 0, limits.NUMBER) for key in ("max", "value"))
    spent = max(0, points - kept) if actor.text("resources.hero.value") else 0
    return replace(sheet, points=max(points, kept), points_spent=spent)


def _with_item(sheet: Sheet, item: _Node, asides: Asides) -> Sheet | None:
    """None for an item that has no place on the sheet."""
    worn = item.flag("worn") or item.get("worn") is None
    match item.text("subtype"):
        case "weapon" if item.text("properties.damage") not in ("", "0"):
            return _with_weapon(sheet, item, asides)
        case "armor" if worn and sheet.armour is None:
            fixed = item.number("properties.soak.value", 0) if item.text("properties.soak.value") else None
            rolled = item.text("properties.soak.formula")
            piece = protection(
                clean_name(item.name), rolled if rolled not in ("", "0") else str(fixed or 0), fixed
            )
            if piece and item.text("properties.modifiers.agility"):
                piece = replace(piece, agility_penalty=abs(item.number("properties.modifiers.agility")))
            return replace(sheet, armour=piece) if piece else None
        case "helm" if worn:
            return replace(sheet, helmet=True)
        case "shield" if worn:
            is_large = any(word in item.name.lower() for word in ("grand", "large"))
            return replace(sheet, shield="large" if is_large else "small")
        case "career":
            return replace(
                sheet, careers=(*sheet.careers, Career(clean_name(item.name), item.number("rank", 0)))
            )
        case "boon":
            return replace(sheet, boons=(*sheet.boons, clean_name(item.name)))
        case "flaw":
            return replace(sheet, flaws=(*sheet.flaws, clean_name(item.name)))
    return None


def protection(name: str, rolled: str, fixed: int | None) -> Armour | None:
    """A missing fixed value is that of the listed armour with the same dice. None if it stops nothing."""
    formula = parse(rolled)
    if not formula.pools:
        return Armour(name, str(formula), formula.bonus) if formula.bonus > 0 else None
    listed = next((piece for piece in TABLES.armour if parse(piece.rolled) == formula), None)
    if listed and not fixed:
        fixed = listed.fixed
    return None if fixed is None else Armour(name, str(formula), fixed)


def _with_weapon(sheet: Sheet, item: _Node, asides: Asides) -> Sheet:
    die = parse(item.text("properties.damage"))
    formula = replace(
        die,
        bonus=die.bonus + item.number("properties.damageModifiers"),
        multiplier=item.number("properties.damageMultiplier", 0) or die.multiplier,
    )
    attribute = item.text("properties.damageAttribute")
    kind: WeaponKind = "melee"
    if item.text("properties.attackAptitude") == "ranged" or item.flag("properties.ranged"):
        kind = "ranged"
    elif sheet.rank == "creature" or attribute == "half-vigor":
        kind = "unarmed"
    weapon = Weapon(clean_name(item.name), str(formula), kind)
    ours = strength_bonus(sheet, weapon, horde=False)
    theirs = {"vigor": sheet.strength, "half-vigor": sheet.strength // 2, "zero": 0}.get(attribute, ours)
    if theirs != ours and formula.multiplier == 1:
        weapon = replace(weapon, damage=str(replace(formula, bonus=formula.bonus + theirs - ours)))
        remark = _("{weapon} is written {dice}, so that its total with strength stays the same.")
        asides.remarks.append(remark.format(weapon=item.name, dice=weapon.damage))
    elif theirs != ours:
        _by_hand(_("{weapon}: {n} to damage, to add by hand."), weapon, theirs - ours, asides)

    bonus = _attack_bonus(sheet, item)
    if sheet.rank == "creature" and not sheet.weapons:
        sheet = replace(sheet, attack_bonus=cells.number(str(bonus), -WIDEST_SCORE, WIDEST_SCORE))
    usual = sheet.agility + (sheet.ranged if kind == "ranged" else sheet.melee)
    if difference := bonus - (sheet.attack_bonus if sheet.rank == "creature" else usual):
        _by_hand(_("{weapon}: {n} to attack, to add by hand."), weapon, difference, asides)
    return replace(sheet, weapons=(*sheet.weapons, weapon))


def _attack_bonus(sheet: Sheet, item: _Node) -> int:
    bonus = item.number("properties.attackModifiers")
    if item.flag("properties.onlymodifier"):
        return bonus
    attribute = _ATTRIBUTES.get(item.text("properties.attackAttribute"), "agility")
    aptitude = _APTITUDES.get(
        item.text("properties.attackAptitude"), "ranged" if item.flag("properties.ranged") else "melee"
    )
    return bonus + int(getattr(sheet, attribute) + getattr(sheet, aptitude))


def _by_hand(message: str, weapon: Weapon, difference: int, asides: Asides) -> None:
    text = message.format(weapon=shown(weapon.name), n=signed(difference))
    asides.keep(text, text)


class _PlainText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._silent = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._break(tag)
        self._silent = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._break(tag)
        self._silent = False

    def handle_data(self, data: str) -> None:
        if not self._silent:
            self.pieces.append(data)

    def _break(self, tag: str) -> None:
        if tag in ("p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4"):
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")


def _plain(html: str) -> str:
    parser = _PlainText()
    parser.feed(html)
    parser.close()
    lines = (line.strip() for line in cells.tidy("".join(parser.pieces)).splitlines())
    return "\n".join(filter(None, lines))
