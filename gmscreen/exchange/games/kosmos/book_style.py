"""How books print a Kosmos character, which is not quite how a sheet holds one."""

import re

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.dice.notation import parse, shown_dice
from gmscreen.exchange import column_kinds
from gmscreen.exchange.game_format import ASIDE, Asides, Stat, StatLabel
from gmscreen.exchange.games.kosmos import gear_cells
from gmscreen.exchange.games.kosmos.columns import RANKS, SIZES
from gmscreen.exchange.shared_columns import KINDS
from gmscreen.i18n import _, shown
from gmscreen.language.folding import fold, plain_dashes
from gmscreen.rules.kosmos.damage import strength_bonus
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Rank, Sheet, Weapon
from gmscreen.rules.kosmos.tables import FISTS, TERMS
from gmscreen.text import signed
from gmscreen.values import Bilingual

_ATTACK = Bilingual("Attack", "Attaque")
_HERO_POINTS = Bilingual("Hero points", "Points d’héroïsme")
_VILLAINY_POINTS = Bilingual("Villainy points", "Points de vilenie")
LABELS = (
    StatLabel("", "heading", "attributs,attributes,attr", ATTRIBUTES),
    StatLabel("", "heading", "aptitudes de combat,aptitudes,capacités de combat,combat abilities,combat skills,combat,abilities", ABILITIES),
    StatLabel("strength", "number", "st,stre,might"),
    StatLabel("agility", "number", "ag,agil"),
    StatLabel("mind", "number", "md,mnd"),
    StatLabel("appeal", "number", "ap,apl"),
    StatLabel("initiative", "number", "int"),
    StatLabel("melee", "number", "mle,ml"),
    StatLabel("ranged", "number", "msl,rng,ran,mis,missiles,range combat"),
    StatLabel("defence", "number", "dfc,dfs,df"),
    StatLabel("vitality", "number", "lb,life blood,hit points,points de vitalité"),
    StatLabel("hp", "number", "hp"),
    StatLabel("brawl", "number", "brawl,brawling,bwl,brl,bagarre"),
    StatLabel("hero_points", "number", "hero points,points d’héroïsme,héroïsme,points de héros,ph"),
    StatLabel("villainy_points", "number", "villainy points,villain points,villainy,points de vilenie,vilenie,vp"),
    StatLabel("attack_bonus", "number", "attaque,attack,att,atk"),
    StatLabel("attacks", "list", "attack with,attaque avec"),
    StatLabel("attacks", "word", "attaques,attacks"),
    StatLabel("armour", "list", "prot"),
    StatLabel("arcane", "number", "pouvoir,power"),
    StatLabel(ASIDE, "number", "craft points,points de création,mesure,mouvement,move"),
)  # fmt: skip
_TO_HIT = re.compile(r"(?<![^\s(:])[-+] ?[0-9]+(?![0-9d])")


def arranged(texts: dict[str, str], asides: Asides, rules: Rules) -> dict[str, str]:
    if asides.from_stat_block:
        _take_attacks(texts)
        if (rank := texts.get("rank")) and not any(map(RANKS.find, rank.split(","))):
            column_kinds.not_read(_("Rank"), texts.pop("rank"), asides)
            texts.setdefault("kind", "template")  # a class, such as “lesser”, is that of a kind
        if hp := texts.pop("hp", ""):  # hit points, unless lifeblood is given too
            texts.setdefault("hero_points" if "vitality" in texts else "vitality", hp)
        if not texts.get("rank") and _is_a_beast(texts):
            texts["rank"] = "creature"
            asides.remarks.append(_guessed("creature"))
    said = [RANKS.find(word) for word in texts.get("rank", "").split(",")]
    is_armed_as_a_person = any(texts.get(key) for key in ("melee", "ranged", "brawl"))
    size = SIZES.find(texts.get("size", ""))
    is_creature = "creature" in said
    if not is_armed_as_a_person and (size or texts.get("attack_bonus")):
        # In a stat block, the rank of a creature is the one that it acts as.
        acts_as = asides.from_stat_block and said[0] in ("rival", "tough", "rabble" if size else "")
        if not is_creature and (acts_as or not texts.get("rank")):
            texts["rank"], is_creature = f"creature, {texts.get('rank', '')}", True
    _take_damage(texts, is_creature, rules)
    if asides.from_stat_block:
        _take_the_rest(texts, is_creature, asides, rules)
    return texts


def _take_attacks(texts: dict[str, str]) -> None:
    """“Bite +2; d6+2 damage” gives a creature its bonus to hit and a weapon."""
    printed = texts.pop("attacks", "")
    plain = plain_dashes(printed)
    bonuses = _TO_HIT.findall(gear_cells.DICE.sub("d", plain))
    if bonuses:
        texts.setdefault("attack_bonus", bonuses[0])
    for item in cells.gear_items(printed, lambda _item: False):
        if not gear_cells.DICE.search(item) and texts.get("damage") and bonuses:
            item = _TO_HIT.sub("", item).strip()
        elif bonuses and bonuses[0] == texts["attack_bonus"]:
            item = re.sub(rf"(?:^| ){re.escape(bonuses[0])}(?![0-9])", "", plain_dashes(item), count=1)
        key = "damage" if gear_cells.DICE.search(item) else "weapons"
        texts[key] = "\n".join(filter(None, (texts.get(key), item.strip())))


def _take_damage(texts: dict[str, str], is_creature: bool, rules: Rules) -> None:
    """Dice with no name are those of a weapon with no dice, or else a creature's own attack."""
    if not (damage := texts.pop("damage", "")):
        return
    weapons = cells.items(texts.get("weapons", ""))
    for item in cells.gear_items(damage, lambda item: bool(gear_cells.DICE.fullmatch(item))) or [damage]:
        if re.match(r"\(?[0-9]*d[0-9]|[0-9]+$", item, re.IGNORECASE):
            bare = next((each for each in weapons if not re.search("[0-9]", each)), None)
            if bare:
                weapons.remove(bare)
                item = f"{bare} {item}"
            elif is_creature and not re.match(r"\S+ \([^\W\d]", item):
                item = f"{shown(TERMS['natural_attack'])} {item}"
        is_natural = is_creature and gear_cells.column_for(gear_cells.DICE.sub("", item), rules) is None
        weapons.append(f"{item} (natural)" if is_natural and re.search("[0-9]", item) else item)
    texts["weapons"] = ", ".join(weapons)


def _take_the_rest(texts: dict[str, str], is_creature: bool, asides: Asides, rules: Rules) -> None:
    if brawl := texts.pop("brawl", ""):
        remark = _("Brawl is from an older edition, which has no Initiative. It goes into the notes.")
        asides.keep(f"{_('Brawl')} {brawl}", remark)
    if not texts.get("rank") and (rank := _likely_rank(texts, rules)):
        texts["rank"] = rank
        asides.remarks.append(_guessed(rank))
        if rank == "rival":  # a guess must not give them points that are not printed
            texts.setdefault("points", "0")
    for key in ("hero_points", "villainy_points"):
        if key in texts:
            texts["points"] = texts.pop(key)
    if is_creature:
        for key in ("appeal", "initiative", "melee", "ranged"):
            if texts.get(key) == "":  # a creature is printed without them
                del texts[key]
    elif attack := texts.pop("attack_bonus", ""):
        _take_attack_of_a_person(attack, texts, asides)


def _take_attack_of_a_person(attack: str, texts: dict[str, str], asides: Asides) -> None:
    """A person attacks with Agility and an ability, so the abilities make up what Agility lacks."""
    if texts.get("melee") or texts.get("ranged"):
        column_kinds.not_read(shown(_ATTACK), attack, asides)
        return
    whole, agility = (
        cells.number(text or "0", -limits.NUMBER, limits.NUMBER) for text in (attack, texts.get("agility"))
    )
    texts["melee"] = texts["ranged"] = str(whole - agility)
    remark = _("Its attack of {attack} is given as Melee and Ranged {n}.")
    asides.remarks.append(remark.format(attack=signed(whole), n=signed(whole - agility)))


def _guessed(rank: Rank) -> str:
    return _("No rank is given. It is taken to be: {rank}.").format(rank=RANKS.write(rank))


def _is_a_beast(texts: dict[str, str]) -> bool:
    """It has no career and no points, and fights with its own body or is less clever than any person."""
    if texts.keys() & {"careers", "hero_points", "villainy_points", "size", "attack_bonus"}:
        return False
    arms = fold(f"{texts.get('weapons', '')} {texts.get('damage', '')}")
    return bool(
        column_kinds.NATURAL_WEAPON.search(arms)
        or re.fullmatch("-[2-9]", plain_dashes(texts.get("mind", "")))
    )


def _likely_rank(texts: dict[str, str], rules: Rules) -> Rank:
    if KINDS.find(texts.get("kind", "")) == "pc" or ("hero_points" in texts and not texts.get("kind")):
        return "hero"
    if texts.keys() & {"hero_points", "villainy_points"}:
        return "rival"
    if (vitality := texts.get("vitality", "")).isdecimal():
        return "rabble" if int(vitality) <= 3 else "tough" if int(vitality) < rules.base_vitality else "rival"
    return "tough"


def net_of_strength(sheet: Sheet, included: bool | None, asides: Asides) -> Sheet:
    """Dice with no bonus after them are the weapon's own, whatever the Strength."""
    if asides.from_stat_block and included is not False:
        sheet = _with_kinds_by_their_bonus(sheet, asides)
    added = {weapon: bonus for weapon in asides.with_bonus if (bonus := _strength_in(sheet, weapon))}
    if included is None and not asides.from_stat_block:
        if asides.with_bonus and sheet.rank != "creature":
            asides.bonus_is_strength = all(
                parse(each.damage).bonus == added.get(each) for each in asides.with_bonus
            )
        if any(parse(weapon.damage).bonus == bonus for weapon, bonus in added.items()):
            remark = _(
                "The bonus to damage is the one that Strength gives, and the rules add that: it may count twice. If so, choose “Damage includes Strength” (--damage-includes-strength yes)."
            )
            asides.remarks.append(remark)
        return sheet
    if included is False or not added:
        return sheet
    net = {weapon: replace(weapon, damage=_with_bonus(weapon, -bonus)) for weapon, bonus in added.items()}
    listed = ", ".join(
        shown_dice(f"{shown(old.name)} {old.damage} → {new.damage}") for old, new in net.items()
    )
    asides.remarks.append(
        _(
            "The printed damage includes Strength, which the rules add. It is taken out, to count once: {weapons}."
        ).format(weapons=listed)
    )
    return replace(sheet, weapons=tuple(net.get(weapon, weapon) for weapon in sheet.weapons))


def as_typed(old: Sheet, new: Sheet, typed: str) -> tuple[Sheet, str]:
    """For a sheet's line: a new weapon whose bonus is just what Strength gives is copied from a book. Also returns a remark."""
    net = {
        each: replace(each, damage=_with_bonus(each, -bonus))
        for each in new.weapons
        if each not in old.weapons
        and (bonus := _strength_in(new, each))
        and parse(each.damage).bonus == bonus
    }
    if not net or gear_cells.PLUS_STRENGTH.search(typed):
        return new, ""
    remark = _(
        "That bonus is taken to be Strength, and counts once. If it is the weapon’s own, type “+ Strength” after it."
    )
    return replace(new, weapons=tuple(net.get(each, each) for each in new.weapons)), remark


def _with_kinds_by_their_bonus(sheet: Sheet, asides: Asides) -> Sheet:
    """Half of Strength goes to what is thrown, and to bare hands, which have dice of their own."""
    changed = {}
    for weapon in (each for each in asides.with_bonus if _has_half_of_strength(sheet, each, asides)):
        if not weapon.range_step and parse(weapon.damage).pools == parse(FISTS.damage).pools:
            changed[weapon] = replace(weapon, kind="unarmed")
            remark = _("“{weapon}” has the damage of bare hands, and is taken to be an unarmed attack.")
        else:
            changed[weapon] = replace(weapon, kind="ranged")
            remark = _("“{weapon}” has half of Strength in its damage, so it is taken to be thrown.")
        asides.remarks.append(remark.format(weapon=shown(weapon.name)))
    asides.with_bonus = [changed.get(each, each) for each in asides.with_bonus]
    return replace(sheet, weapons=tuple(changed.get(each, each) for each in sheet.weapons))


def _has_half_of_strength(sheet: Sheet, weapon: Weapon, asides: Asides) -> bool:
    """It may have a range, and its bonus is what Strength gives at a distance and not hand to hand."""
    bonus, at_a_distance = parse(weapon.damage).bonus, _strength_in(sheet, replace(weapon, kind="ranged"))
    may_fly = bool(weapon.range_step) or (weapon in asides.of_unknown_kind and bonus > 0)
    return may_fly and _strength_in(sheet, weapon) != bonus == at_a_distance


def _strength_in(sheet: Sheet, weapon: Weapon) -> int:
    """A multiplied roll cannot be written with Strength inside it."""
    return strength_bonus(sheet, weapon, horde=False) if parse(weapon.damage).multiplier == 1 else 0


def _with_bonus(weapon: Weapon, bonus: int) -> str:
    formula = parse(weapon.damage)
    return str(replace(formula, bonus=formula.bonus + bonus))


def write(sheet: Sheet, entries: dict[str, Stat], rules: Rules) -> list[str]:
    if sheet.weapons:
        weapons = (
            gear_cells.write_weapon(each, _printed_damage(sheet, each), rules) for each in sheet.weapons
        )
        entries["weapons"] = entries["weapons"]._replace(text=", ".join(weapons))
    if "points" in entries:
        label = _HERO_POINTS if sheet.rank == "hero" else _VILLAINY_POINTS
        entries["points"] = entries["points"]._replace(label=shown(label))
    entries.pop("rank", None)
    words = [RANKS.write(sheet.rank)]
    if sheet.rank == "creature":
        entries["attack_bonus"] = Stat(shown(_ATTACK), signed(sheet.attack_bonus))
        for key in ("appeal", "initiative", "melee", "ranged"):
            if not sheet.score(key):
                del entries[key]
        words += [entries.pop("size").text.lower()] if sheet.size else []
        words.append(RANKS.write(sheet.acts_as))
    return words


def _printed_damage(sheet: Sheet, weapon: Weapon) -> str:
    if not (bonus := _strength_in(sheet, weapon)):
        return shown_dice(parse(weapon.damage))
    damage = _with_bonus(weapon, bonus)
    return shown_dice(damage if parse(damage).bonus or not parse(damage).pools else damage + "+0")
