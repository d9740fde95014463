"""How a Kosmos character is read from a row or a stat block, and printed as one."""

import re
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from gmscreen import cells
from gmscreen.campaign.model import Kind
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.exchange import column_kinds
from gmscreen.exchange.game_format import Actor, Asides, GameFormat, SheetColumn, Stat, is_a_boss
from gmscreen.exchange.games.kosmos import book_style, columns, foundry, gear_cells
from gmscreen.exchange.games.kosmos.columns import RANKS, SIZE_TITLE, SIZES
from gmscreen.i18n import _, shown
from gmscreen.language.folding import plain_dashes
from gmscreen.rules.kosmos import catalogue, gifts, points, vitality
from gmscreen.rules.kosmos.damage import own_damage
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import (
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    LOWEST_ATTRIBUTE,
    WIDEST_SCORE,
    Sheet,
)
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import labelled, signed

_TRAITS: tuple[catalogue.TraitList, ...] = ("boons", "flaws")


class KosmosFormat(GameFormat[Sheet, Rules]):
    labels = book_style.LABELS
    derived: ClassVar = {
        "traits": ("boons", "flaws"),
        "old_figures": ("vitality", "weapons"),
        "arcane_lost": ("arcane",),
    }
    prints_strength = True

    def fields(self, rules: Rules) -> list[SheetColumn[Sheet]]:
        return columns.of_sheet(rules)

    def usual_kind(self, sheet: Sheet) -> Kind:
        return foundry.KINDS.get(sheet.rank, "template")

    def qualifier(self, words: str) -> dict[str, str]:
        if is_a_boss(words):
            return {"rank": "rival"}
        if cells.loose(words) in ("rivale", "heroine"):
            return {"rank": words, "gender": "feminine"}
        return {"rank": words} if RANKS.find(words) else {"size": words} if SIZES.find(words) else {}

    def column_for(self, item: str, rules: Rules) -> str | None:
        career = re.fullmatch(r"([^\W\d]+(?:[- ’'][^\W\d]+){0,2}) \(?[0-6]\)?", item)
        if career and (cells.loose(career[1]) in catalogue.careers(rules) or " " not in career[1]):
            return "careers"
        if column := gear_cells.column_for(item, rules):
            return column
        name = item.partition(" (")[0]
        return next((which for which in _TRAITS if catalogue.traits(which, rules).find(name)), None)

    def protects(self, item: str, rules: Rules) -> bool:
        return gear_cells.protects(item, rules)

    def printed(self, sheet: Sheet, entries: dict[str, Stat], rules: Rules) -> list[str]:
        as_wielded = tuple(replace(each, damage=own_damage(sheet, each)) for each in sheet.weapons)
        return book_style.write(replace(sheet, weapons=as_wielded), entries, rules)

    def arranged(self, texts: dict[str, str], asides: Asides, rules: Rules) -> dict[str, str]:
        return book_style.arranged(texts, asides, rules)

    def net_of_strength(self, sheet: Sheet, included: bool | None, asides: Asides) -> Sheet:
        return book_style.net_of_strength(sheet, included, asides)

    def starting_with(self, first: Sheet, other: Sheet, rules: Rules) -> Sheet:
        """“Power 13 (2)” is 2 left of 13."""
        left = gifts.full_power(other, rules)
        return gifts.with_power(first, left, rules) if left < gifts.full_power(first, rules) else other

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
        if sheet.rank == "rabble":
            weapons = gear_cells.for_rabble(sheet.weapons, asides)
            if asides.from_stat_block:
                weapons = tuple(gear_cells.in_any_hands(each, rules) for each in weapons)
            sheet = replace(sheet, weapons=weapons)
        sheet = catalogue.with_traits(sheet, rules)
        if asides.from_stat_block:
            sheet = _with_hide_as_a_boon(_net_of_hide(sheet, asides, rules), asides, rules)
            sheet = _with_weapons_named(sheet, asides, rules)
            sheet = _with_the_printed_penalty(sheet, asides)
        if asides.from_stat_block and "faith" not in typed and (faith := gifts.full_faith(sheet, rules)):
            remark = _(
                "No faith is printed, so the career gives {n}. If they have none, put 0 on their sheet."
            )
            asides.remarks.append(remark.format(n=faith))
        if asides.from_stat_block and (worn := sheet.removable_armour) and gifts.full_power(sheet, rules):
            remark = _(
                "“{name}” is taken to be worn, and adds to the cost of spells. If it is a hide, write “(natural)” after it."
            )
            asides.remarks.append(remark.format(name=shown(worn.name)))
        if asides.from_stat_block and "points" not in typed and sheet.rank == "rival":
            remark = _("No villainy points were read. They get the usual number: {n}.")
            asides.remarks.append(remark.format(n=points.full(sheet, rules)))
        if asides.from_stat_block and "vitality" not in typed and sheet.rank == "creature" and not sheet.size:
            remark = _("No vitality was read. It gets the usual one: {n}.")
            asides.remarks.append(remark.format(n=vitality.full(sheet, rules)))
        # The usual figures go on following the ranks and the house rules.
        if sheet.faith == gifts.full_faith(replace(sheet, faith=None), rules):
            sheet = replace(sheet, faith=None)
        if sheet.arcane == gifts.full_power(replace(sheet, arcane=None), rules):
            sheet = replace(sheet, arcane=None)
        usual = replace(sheet, vitality=0)
        follows = "vitality" in typed and not sheet.size and sheet.vitality == vitality.full(usual, rules)
        return usual if follows else sheet

    def from_foundry(self, actor: Mapping[str, Any], asides: Asides, rules: Rules) -> Actor[Sheet]:
        return foundry.read(actor, asides, rules)


def _net_of_hide(sheet: Sheet, asides: Asides, rules: Rules) -> Sheet:
    """The figures of “leather + thick skin” hold the boon, which the rules add."""
    if (armour := sheet.armour) is None or not (added := sheet.trait_total("protection")):
        return sheet
    worn, _plus, other = shown(armour.name).partition(" + ")
    if not other or catalogue.trait("boons", other, rules).effect != "protection":
        return sheet
    rolled = parse(armour.rolled)
    net = gear_cells.protection(
        worn, replace(rolled, bonus=rolled.bonus - added), max(0, armour.fixed - added)
    )
    asides.remarks.append(
        _("“{boon}” is taken out of the printed protection, to count once.").format(boon=other)
    )
    return replace(sheet, armour=net)


def _with_hide_as_a_boon(sheet: Sheet, asides: Asides, rules: Rules) -> Sheet:
    """A printed protection that a boon accounts for is no armour: it would count twice, and hinder spells."""
    if (armour := sheet.armour) is None or not armour.rolled.isdecimal():
        return sheet
    boon = catalogue.trait("boons", armour.name, rules)
    bare = replace(sheet, armour=None)
    if boon.effect == "protection" and not sheet.trait_total("protection"):
        bare = catalogue.with_traits(replace(bare, boons=(*sheet.boons, armour.name)), rules)
    if bare.trait_total("protection") != armour.fixed:
        return sheet
    boons = ", ".join(shown(each.name) for each in bare.traits if each.effect == "protection")
    remark = _("The protection of {n} is taken to come from “{boon}”, and not from armour.")
    asides.remarks.append(remark.format(n=armour.fixed, boon=boons))
    return bare


def _with_the_printed_penalty(sheet: Sheet, asides: Asides) -> Sheet:
    """The books print Agility in armour after the score, in brackets."""
    second = re.search(r"\((-?[0-9]+)\**\)", plain_dashes(asides.with_brackets.get("agility", "")))
    penalty = sheet.agility - int(second[1]) if second else 0
    if not sheet.armour or not 0 < penalty <= WIDEST_SCORE:
        return sheet
    del asides.with_brackets["agility"]
    asides.remarks.append(_("The armour is taken to lower Agility by {n}.").format(n=penalty))
    return replace(sheet, armour=replace(sheet.armour, agility_penalty=penalty))


def _with_weapons_named(sheet: Sheet, asides: Asides, rules: Rules) -> Sheet:
    """A boon for one weapon is for the only one that it can suit. A bow's printed damage then has all of Strength in it."""
    arms = [each for each in sheet.weapons if each.kind != "unarmed"]
    suited = {"weapon": arms, "strong_shot": [each for each in arms if each.kind == "ranged"]}
    given = {
        trait.name: shown(suited[trait.effect][0].name)
        for trait in sheet.traits
        if not trait.weapons and len(suited.get(trait.effect, ())) == 1 and trait.name in sheet.boons
    }
    remark = _("“{boon}” names no weapon. It is given to the only one that suits it: {weapon}.")
    asides.remarks += (remark.format(boon=shown(name), weapon=weapon) for name, weapon in given.items())
    boons = tuple(f"{shown(name)} ({given[name]})" if name in given else name for name in sheet.boons)
    return catalogue.with_traits(replace(sheet, boons=boons), rules)


def _as_a_person(sheet: Sheet, typed: Collection[str], asides: Asides) -> Sheet:
    for name in ATTRIBUTES:
        if name in typed and not LOWEST_ATTRIBUTE <= sheet.score(name) <= HIGHEST_ATTRIBUTE:
            cause = cells.outside(sheet.score(name), LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE)
            if not asides.from_stat_block:
                raise Refusal(f"{cause} " + _("Only the rank “creature” goes beyond."), name)
            # Books give their demons and champions such scores.
            asides.remarks.append(labelled(shown(TERMS[name]), f"{cause} " + _("It is kept as printed.")))
    if sheet.size and "size" in typed:
        column_kinds.not_read(shown(SIZE_TITLE).capitalize(), SIZES.write(sheet.size), asides)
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
