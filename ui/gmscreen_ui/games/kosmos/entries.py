"""What a Kosmos sheet lists, with its totals worked out. The screen and paper both show these."""

from msgspec.structs import replace

from gmscreen.i18n import _, ngettext, shown
from gmscreen.rules.kosmos import attack, checks, ranges, traits
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Guard, Sheet, Trait, Weapon
from gmscreen.rules.kosmos.tables import FISTS, TERMS
from gmscreen.text import capitalised, signed
from gmscreen.values import Name, total
from gmscreen_ui.games.kosmos import status
from gmscreen_ui.present.display import Tone
from gmscreen_ui.present.sheet import SheetEntry


def dice(count: int) -> str:
    if count < 0:
        return (_("penalty die") if -count == 1 else _("{n} penalty dice")).format(n=-count)
    return (_("bonus die") if count == 1 else _("{n} bonus dice")).format(n=count) if count else ""


def attacks(sheet: Sheet) -> list[SheetEntry]:
    """In a neutral stance, and before the target's defence."""
    sheet = replace(sheet, guard=Guard())
    return [_attack(sheet, weapon) for weapon in sheet.weapons or (FISTS,)]


def _totals(sheet: Sheet, weapon: Weapon) -> str:
    to_hit = signed(total(attack.own_terms(sheet, weapon)))
    return _("{to_hit} to hit, {damage} damage").format(
        to_hit=to_hit, damage=status.damage_text(sheet, weapon)
    )


def reloading(weapon: Weapon) -> str:
    rounds = weapon.reload
    return ngettext("{n} round to reload", "{n} rounds to reload", rounds).format(n=rounds) if rounds else ""


def _attack(sheet: Sheet, weapon: Weapon) -> SheetEntry:
    reach = _("thrown {n} m") if ranges.can_be_thrown(weapon) else _("range {n} m")
    extra = total(traits.attack_dice(sheet, weapon))
    remarks = (
        {"dropped": _("dropped"), "destroyed": _("broken")}.get(weapon.state, ""),
        _("{dice} to attack").format(dice=dice(extra)) if extra else "",
        reach.format(n=ranges.shown_metres(weapon.range_step)) if weapon.range_step else "",
        reloading(weapon),
        _("two hands") if weapon.two_hands else "",
        _("ignores shields") if weapon.ignores_shields else "",
    )
    tone: Tone = "plain" if weapon.state == "ready" else "bad"
    return SheetEntry(shown(weapon.name), _totals(sheet, weapon), ", ".join(filter(None, remarks)), tone)


def horde(sheet: Sheet) -> list[SheetEntry]:
    if sheet.rank != "rabble":
        return []
    damage = status.damage_text(sheet, FISTS, horde=True)
    return [SheetEntry(_("As a horde"), _("+1 for each one engaged, {damage} damage").format(damage=damage))]


def helmet_and_shield(sheet: Sheet) -> list[str]:
    shield = {"small": [_("Small shield")], "large": [_("Large shield")]}.get(sheet.shield, [])
    return [capitalised(shown(TERMS["helmet"]))] * sheet.helmet + shield


def protection(sheet: Sheet, rules: Rules) -> list[SheetEntry]:
    """Each piece with its drawback. The first carries the whole protection."""

    def drawback(score: str, piece: str) -> str:
        terms = checks.score_terms(sheet, "agility") + checks.score_terms(sheet, "initiative")
        return "".join(f"{shown(TERMS[score])} {signed(t.value)}" for t in terms if t.source == TERMS[piece])

    worn = []
    if sheet.armour:
        worn.append(
            SheetEntry(
                shown(sheet.armour.name), status.armour_text(sheet, rules), drawback("agility", "armour")
            )
        )
    elif skin := traits.having(sheet, "protection"):
        worn.append(SheetEntry(shown(skin[0].name), status.armour_text(sheet, rules)))
    names = helmet_and_shield(sheet)
    if sheet.helmet:
        counted = _("its +1 is included") if sheet.armour else ""
        worn.append(
            SheetEntry(names[0], "", ", ".join(filter(None, (counted, drawback("initiative", "helmet")))))
        )
    if sheet.shield != "none" and attack.has_both_hands_full(sheet):
        idle = (_("no use while a weapon takes both hands"), drawback("agility", "shield"))
        worn.append(SheetEntry(names[-1], "", ", ".join(filter(None, idle))))
    elif sheet.shield == "small":
        worn.append(SheetEntry(names[-1], "", _("defence +1 once a round")))
    elif sheet.shield == "large":
        worn.append(
            SheetEntry(names[-1], "", f"{shown(TERMS['defence'])} +1, {drawback('agility', 'shield')}")
        )
    return worn


def careers(sheet: Sheet) -> list[SheetEntry]:
    return [
        SheetEntry(shown(each.name), str(each.rank), _("heals") if each.heals else "")
        for each in sheet.careers
    ]


def named(sheet: Sheet, names: tuple[Name, ...]) -> list[SheetEntry]:
    """Boons or flaws."""
    acting = {trait.name: effect(trait) for trait in sheet.traits}
    return [SheetEntry(shown(name), "", acting.get(name, _("left to you"))) for name in names]


def effect(trait: Trait) -> str:
    if trait.effect in traits.FOR_ONE_WEAPON and not trait.weapons:
        return _("name the weapon in brackets")
    words = {
        "called": _("{dice} when the GM says so"),
        "attack": _("{dice} to attack"),
        "weapon": _("{dice} with: {weapons}"),
        "unarmed": _("{dice} when unarmed"),
        "reaction": _("{dice} to react"),
        "healing": _("{dice} to heal"),
        "vitality": _("{amount} vitality"),
        "points": _("{amount} hero point"),
        "protection": _("{amount} protection"),
        "strong_fists": _("full strength when unarmed"),
        "strong_shot": _("full strength with: {weapons}"),
        "war_cry": _("foes have a penalty die for a round"),
        "inspire": _("allies have a bonus die for a round"),
        "recovery": _("{amount} vitality back after a fight"),
        "harness": _("medium armour with no penalty"),
    }
    weapons = ", ".join(shown(name).lower() for name in trait.weapons)
    return words[trait.effect].format(dice=dice(trait.amount), amount=signed(trait.amount), weapons=weapons)
