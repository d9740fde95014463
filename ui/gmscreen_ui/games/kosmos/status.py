"""A Kosmos character's state, put into gauges and words."""

from msgspec.structs import replace

from gmscreen.campaign.model import Gender
from gmscreen.dice.notation import shown_dice
from gmscreen.games.kosmos.phrases import OUTCOMES
from gmscreen.i18n import N_, _, ngettext, pgettext, shown
from gmscreen.language.agreement import agreeing
from gmscreen.rules.kosmos import attack, checks, damage, gifts, points, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.order import BANDS
from gmscreen.rules.kosmos.sheet import (
    HIGHEST_ATTRIBUTE,
    LOWEST_ATTRIBUTE,
    WIDEST_SCORE,
    Ability,
    Armour,
    Attribute,
    Rank,
    Sheet,
    Stance,
    Weapon,
)
from gmscreen.rules.kosmos.tables import TABLES, TERMS, Circle
from gmscreen.text import capitalised, figure, signed
from gmscreen.values import total
from gmscreen_ui.forms.model import Card
from gmscreen_ui.present.display import Badge, Gauge, Summary, Tone, out_of

RANKS: dict[Rank, str] = {
    "hero": N_("Hero"),
    "rival": N_("Rival"),
    "tough": N_("Tough"),
    "rabble": N_("Rabble"),
    "creature": N_("Creature"),
}
MOST_SEGMENTS = 20


def bands() -> dict[int, str]:
    names: dict[str, str] = {**OUTCOMES, **dict(RANKS.items()), "critical_failure": N_("critical failure")}
    return {band: capitalised(_(names[key])) for key, band in BANDS.items()}


def attribute_range(sheet: Sheet) -> tuple[int, int]:
    return (
        (-WIDEST_SCORE, WIDEST_SCORE) if sheet.rank == "creature" else (LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE)
    )


def points_name(sheet: Sheet) -> str:
    return _("Hero points") if sheet.rank == "hero" else _("Villainy points")


def short_points_name(sheet: Sheet) -> str:
    return pgettext("short", "Hero points") if sheet.rank == "hero" else pgettext("short", "Villainy points")


def in_gear(sheet: Sheet, score: Attribute | Ability) -> str:
    """What a roll counts for that score, if armour, a shield or a helmet lowers it."""
    counted = total(checks.score_terms(sheet, score))
    return "" if counted == sheet.score(score) else _("counts as {n}").format(n=figure(counted))


def protection(armour: Armour, rules: Rules) -> str:
    return str(armour.fixed) if rules.fixed_protection else shown_dice(armour.rolled)


def armour_text(sheet: Sheet, rules: Rules) -> str:
    """What is taken off a blow."""
    if rules.fixed_protection or (armour := damage.worn(sheet)) is None:
        return str(damage.fixed_protection(sheet) or "")
    skin = sheet.trait_total("protection")
    return shown_dice(armour.rolled) + (f" {signed(skin)}" if skin else "")


def damage_text(sheet: Sheet, weapon: Weapon, horde: bool = False) -> str:
    """What the weapon does in these hands, strength included."""
    formula, bonus = damage.formula_of(sheet, weapon, horde), damage.strength_bonus(sheet, weapon, horde)
    if formula.multiplier == 1:
        return shown_dice(replace(formula, bonus=formula.bonus + bonus))
    return f"{shown_dice(formula)}{signed(bonus) if bonus else ''}"


def weapon_text(sheet: Sheet, weapon: Weapon, horde: bool = False) -> str:
    return f"{shown(weapon.name)} ({damage_text(sheet, weapon, horde)})"


def defence_text(sheet: Sheet) -> str:
    """With the stance and a large shield; in brackets, with what can still be raised against one attack."""
    always = total(attack.defence_terms(sheet))
    once = attack.can_raise_shield(sheet) + attack.can_parry_offhand(sheet)
    return f"{figure(always)} ({figure(always + once)})" if once else figure(always)


def stance_text(stance: Stance) -> str:
    effect = TABLES.stances[stance]
    if stance == "normal":
        return shown(effect.name)
    offence = _("no attack") if stance == "total" else _("att. {n}").format(n=signed(effect.attack))
    return f"{shown(effect.name)} ({offence}, {_('def. {n}').format(n=signed(effect.defence))})"


def _is_group(sheet: Sheet) -> bool:
    return sheet.rank == "rabble" and (sheet.members > 1 or sheet.fallen > 0)


def gauge(sheet: Sheet, rules: Rules, before: Sheet | None = None) -> Gauge:
    group = _is_group(sheet)

    def count(each: Sheet) -> int:
        return vitality.standing(each) if group else vitality.left(each, rules)

    left, full = count(sheet), sheet.members if group else vitality.full(sheet, rules)
    text = _("{figures} standing").format(figures=out_of(left, full)) if group else out_of(left, full)
    was = count(before) if before else None
    if was is not None and was != left:
        text = f"{figure(was)} → {text}"
    tone: Tone = "good" if 2 * left > full else "warn" if 4 * left > full else "bad"
    return Gauge(left, full, text, tone, full if group and full <= MOST_SEGMENTS else 1, was)


def condition(sheet: Sheet, rules: Rules) -> Badge | None:
    if vitality.is_dead(sheet, rules):
        return Badge(_("Dead"), "muted")
    if vitality.is_dying(sheet, rules):
        return Badge(_("Dying"), "bad")
    if vitality.is_out(sheet, rules):
        return Badge(_("Stabilised") if vitality.left(sheet, rules) < 0 else _("Out of the fight"), "muted")
    return None


def reloading(sheet: Sheet) -> str:
    rounds = sheet.guard.reloading
    return ngettext("To reload ({n} round)", "To reload ({n} rounds)", rounds).format(n=rounds)


def _bearing(sheet: Sheet) -> list[Badge]:
    """What anyone can see of how they stand."""
    guard, badges = sheet.guard, []
    if guard.stance != "normal":
        badges.append(Badge(shown(TABLES.stances[guard.stance].name)))
    if guard.floored:
        badges.append(Badge(capitalised(shown(TERMS["floored"])), "warn"))
    if guard.acts_last:
        badges.append(Badge(_("Acts last")))
    if guard.reloading:
        badges.append(Badge(reloading(sheet), "warn"))
    if any(weapon.state == "dropped" for weapon in sheet.weapons):
        badges.append(Badge(_("Disarmed"), "warn"))
    return badges


def summary(sheet: Sheet, rules: Rules) -> Summary:
    worst, health = condition(sheet, rules), gauge(sheet, rules)
    badges = [worst] if worst else []
    badges += (bearing := _bearing(sheet))
    if sheet.two_weapons != "no":
        badges.append(Badge(capitalised(shown(TERMS[f"two_weapons_{sheet.two_weapons}"]))))
    badges += [Badge(hindrance(kind), "warn") for kind in sheet.hindrances]
    for spur in dict.fromkeys(sheet.guard.spurs + sheet.guard.next_spurs):
        badges.append(Badge(shown(spur.source), "good" if spur.value > 0 else "warn"))
    if sheet.mesure_due:
        badges.append(Badge(mesure_due(sheet), "mind"))
    gear = [_("Def. {n}").format(n=defence_text(sheet))]
    if damage.is_protected(sheet):
        worn = armour_text(sheet, rules)
        gear.append(_("Prot. {n}").format(n=worn) if worn.isdecimal() else worn)
    left = points.left(sheet, rules)
    purse = [ngettext("{n} pt", "{n} pts", left).format(n=left)] if points.full(sheet, rules) else []
    hurt = _("Lightly hurt") if 4 * health.filled >= 3 * health.full else _("Hurt")
    if health.tone == "bad":
        hurt = _("Badly hurt")
    if _is_group(sheet):
        hurt = _("Thinning out")
    state = worst.text if worst else _("Unhurt") if health.filled == health.full else hurt
    gifted = gifts_left(sheet, rules)
    beside = gifted + [_("Mesure") + _times_due(sheet)] * bool(sheet.mesure_due)
    reserve = f"{short_points_name(sheet)} {left}" if purse else ""
    return Summary(
        health,
        state,
        tuple(badges),
        " · ".join(gear + purse + gifted),
        sheet.rank == "rival",
        worst,
        reserve,
        gifts=" · ".join(beside),
        points_in_short=" · ".join(purse + beside) if beside else reserve,
        bearing=tuple(each.text for each in bearing),
    )


def gifts_left(sheet: Sheet, rules: Rules) -> list[str]:
    pools = (
        (TERMS["faith"], gifts.faith_left(sheet, rules), gifts.full_faith(sheet, rules)),
        (TERMS["power"], gifts.power_left(sheet, rules), gifts.full_power(sheet, rules)),
    )
    return [f"{shown(name)} {left}" for name, left, full in pools if full]


def power_returns(circle: Circle) -> str:
    words = {
        "by_noon": _("It all comes back at noon and at midnight."),
        "daily": _("{n} come back each day."),
        "monthly": _("{n} come back each lunar month."),
    }
    lost = _("{n} is lost for good.").format(n=circle.for_good) if circle.for_good else ""
    return f"{words[circle.comes_back].format(n=TABLES.sorcery.regained)} {lost}".strip()


def hindrance(kind: str) -> str:
    return _("Penalty die: {kind}").format(kind=shown(TERMS[kind]))


def mesure_due(sheet: Sheet) -> str:
    return _("Mesure roll due") + _times_due(sheet)


def _times_due(sheet: Sheet) -> str:
    return f" × {sheet.mesure_due}" if sheet.mesure_due > 1 else ""


def mesure_hint(sheet: Sheet) -> str:
    return f"{mesure_due(sheet)}. {_('The Kosmos summary does not describe it: enter it once, in the house rules.')}"


def show_change(card: Card, before: Sheet, after: Sheet, rules: Rules, gender: Gender) -> None:
    card.meter(f"vitality/{card.key}", "", gauge(after, rules, before))
    if worst := condition(after, rules):
        card.say(agreeing(worst.text, gender), worst.tone, "badge")
