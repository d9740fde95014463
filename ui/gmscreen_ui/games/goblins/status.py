"""A goblin's health, sanity and armour, put into gauges and words."""

from gmscreen.campaign.model import Gender
from gmscreen.games.goblins import downtime
from gmscreen.i18n import _, ngettext, shown
from gmscreen.language.agreement import agreeing
from gmscreen.rules.goblins import experience, health, order, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import Armour, Sheet
from gmscreen.rules.goblins.tables import STAGES, Stage
from gmscreen.text import figure, signed
from gmscreen_ui.forms.model import Card
from gmscreen_ui.present.display import Badge, Gauge, Summary, Tone, out_of

_STAGE_TONES: tuple[Tone, ...] = ("good", "good", "good", "warn", "warn", "bad")


def stage_name(stage: Stage) -> str:
    return f"{shown(stage.name)} {signed(stage.penalty)}" if stage.penalty else shown(stage.name)


def health_gauge(
    sheet: Sheet, rules: Rules, before: Sheet | None = None, named: bool = False, gender: Gender = "masculine"
) -> Gauge:
    left, full, stage = health.left(sheet, rules), health.full(sheet, rules), health.stage(sheet, rules)
    was = health.left(before, rules) if before else None
    if sheet.fate == "dead" and left > 0:  # killed outright by a critical
        return Gauge(0, full, agreeing(_("Dead"), gender) if named else "", "bad", STAGES, was)
    text = out_of(left, full) if was in (None, left) else f"{figure(was or 0)} → {out_of(left, full)}"
    if named:
        text += f" {agreeing(_health_in_words(sheet, rules), gender)}"
    return Gauge(left, full, text, _STAGE_TONES[stage], STAGES, was)


def _health_in_words(sheet: Sheet, rules: Rules) -> str:
    """Whoever is down rolls nothing, so has no penalty to show."""
    if (worst := condition(sheet, rules)) and worst.tone != "mind":
        return worst.text
    return stage_name(rules.health_stages[health.stage(sheet, rules)])


def sanity_gauge(
    sheet: Sheet, rules: Rules, before: Sheet | None = None, gender: Gender = "masculine"
) -> Gauge:
    left, full, scars = sanity.left(sheet, rules), sanity.full(sheet, rules), sanity.open_scars(sheet)
    stage = (
        _("Mad")
        if sanity.is_mad(sheet, rules)
        else stage_name(rules.sanity_stages[sanity.stage(sheet, rules)])
    )
    text = f"{out_of(left, full)} {agreeing(stage, gender)}"
    if before and sanity.left(before, rules) != left:
        text = f"{figure(sanity.left(before, rules))} → {text}"
    if scars:
        text += " · " + ngettext("{n} scar", "{n} scars", len(scars)).format(n=len(scars))
    was = sanity.unreached(before, rules) if before else None
    return Gauge(sanity.unreached(sheet, rules), full, text, "mind", STAGES, was, scars)


def derived(sheet: Sheet, rules: Rules) -> str:
    text = _("Health {health} · sanity {sanity} · actions in a round: {actions}")
    return text.format(
        health=health.full(sheet, rules),
        sanity=sanity.full(sheet, rules),
        actions=order.actions_per_round(sheet),
    )


def experience_text(sheet: Sheet) -> str:
    debt = _(", debt {n}").format(n=sheet.xp_debt) if sheet.xp_debt else ""
    return _("{n} XP").format(n=experience.balance(sheet)) + debt


def armour_left(piece: Armour) -> str:
    if piece.natural:
        return f"{shown(piece.name)} {piece.quality}"
    if not piece.cumul_left:
        return _("{piece} ruined").format(piece=shown(piece.name))
    return f"{shown(piece.name)} {out_of(piece.cumul_left, piece.cumul)}"


def condition(sheet: Sheet, rules: Rules) -> Badge | None:
    if sheet.fate == "dead":
        return Badge(_("Dead"), "muted")
    if health.is_dying(sheet, rules):
        return Badge(_("Dying"), "bad")
    if sheet.fate == "knocked_out":
        return Badge(_("Knocked out"), "muted")
    if sanity.is_mad(sheet, rules):
        return Badge(_("Mad"), "mind")
    return None


def summary(sheet: Sheet, rules: Rules) -> Summary:
    stage, worst = rules.health_stages[health.stage(sheet, rules)], condition(sheet, rules)
    badges = [worst] if worst else [Badge(stage_name(stage), "bad")] if stage.penalty else []
    badges += [
        Badge(_("{point} on next roll").format(point=shown(POINT_NAMES[p])), "accent") for p in sheet.waiting
    ]
    if sheet.weapons and all(weapon.broken for weapon in sheet.weapons):
        badges.append(Badge(_("Weapon broken"), "warn"))
    # With several pieces the names would push the figures out of the row.
    figures = " + ".join(
        "∞" if piece.natural else out_of(piece.cumul_left, piece.cumul) for piece in sheet.armour
    )
    gear = (
        _("Cumul {figures}").format(figures=figures)
        if len(sheet.armour) > 1
        else "".join(map(armour_left, sheet.armour))
    )
    state = worst.text if worst and worst.tone != "mind" else shown(stage.name)
    left, full = sanity.left(sheet, rules), sanity.full(sheet, rules)
    reserve = f"{_('Sanity')} {out_of(left, full)}" if left < full else ""
    gauge = health_gauge(sheet, rules)
    heroism = tuple((shown(name), getattr(sheet, point)) for point, name in POINT_NAMES.items())
    short = " · ".join(f"{name[:2]} {n}" for name, n in heroism if n) or "–"
    return Summary(
        gauge, state, tuple(badges), gear, sheet.important, worst, reserve, heroism, points_in_short=short
    )


def show_harm(
    card: Card, harm: health.Harm, before: Sheet, after: Sheet, rules: Rules, gender: Gender
) -> None:
    """What each piece absorbs and has left, and the stage that results."""
    notes = [
        (
            _("{piece} absorbs {n}")
            if each.piece.natural
            else _("{piece} absorbs {n}, cumul left {left}")
            if each.piece.cumul_left
            else _("{piece} absorbs {n} and is ruined")
        ).format(piece=shown(each.piece.name), n=each.points, left=each.piece.cumul_left)
        for each in harm.absorbed
    ]
    card.note = "\n".join(notes) or _("No armour absorbs anything.")
    card.verdict, card.tone = _("{n} health").format(n=figure(-harm.lost)), "bad" if harm.lost else "plain"
    show_health(card, before, after, rules, gender)


def show_health(card: Card, before: Sheet, after: Sheet, rules: Rules, gender: Gender) -> None:
    card.meter(f"health/{card.key}", "", health_gauge(after, rules, before, named=True, gender=gender))
    if worst := condition(after, rules):
        card.say(agreeing(worst.text, gender), worst.tone, "badge")


def date(day: int) -> str:
    week, within = downtime.week_and_day(day)
    return _("Week {week}, day {day}").format(week=week, day=within)
