"""What differs between two states of a campaign, in a line for each character or matter."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Effect, Fight, Overview, Rounds
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, shown
from gmscreen.text import figure, natural_key
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Summary

Summarise = Callable[[Character[Any], Any], Summary]  # under house rules


def between(old: Campaign, new: Campaign, summarise: Summarise, tracks: tuple[str, ...]) -> list[str]:
    people = {**old.characters, **new.characters}
    lines = [
        _("{who}: {changes}").format(who=character.name, changes=_("; ").join(changes))
        for character in sorted(people.values(), key=lambda each: natural_key(each.name))
        if (changes := list(_of_character(old, new, character.id, summarise, tracks)))
    ]
    if (before := _moment(old)) != (after := _moment(new)):
        lines.append(f"{before} → {after}")
    elif old.fight and new.fight and [c.id for c in old.fight.order] != [c.id for c in new.fight.order]:
        lines.append(_("The order of play changes."))
    if old.overview.day != new.overview.day:
        lines.append(_("The date changes."))
    told = (Character.table, Effect.table, Fight.table, Overview.table)
    for table in sorted({*old.tables, *new.tables}.difference(told)):
        before_table, after_table = old.tables.get(table, {}), new.tables.get(table, {})
        for key, document in {**before_table, **after_table}.items():
            name = getattr(document, "name", "") or getattr(document, "title", "")
            if name and before_table.get(key) != after_table.get(key):
                lines.append(_("“{name}” changes.").format(name=shown(name)))
    return lines


def _moment(campaign: Campaign) -> str:
    active = campaign.active
    parts = (wording.round_title(campaign), active.name if active else "")
    return ", ".join(filter(None, parts)) or _("No fight")


def _of_character(
    old: Campaign, new: Campaign, who: str, summarise: Summarise, tracks: tuple[str, ...]
) -> Iterator[str]:
    before, after = old.characters.get(who), new.characters.get(who)
    if before is None or after is None:
        yield _("no longer there") if after is None else _("there again")
        return
    if replace(before, loss=None) != replace(after, loss=None) or old.rules != new.rules:
        yield from list(_of_sheet(old, new, who, summarise, tracks)) or [_("the sheet changes")]
    effects = [{_effect(effect) for effect in each.effects_on(who)} for each in (old, new)]
    yield from (_("“{name}” is gone").format(name=name) for name in sorted(effects[0] - effects[1]))
    yield from (_("“{name}” begins").format(name=name) for name in sorted(effects[1] - effects[0]))
    if old.fight and new.fight and old.actions_left(who) != new.actions_left(who):
        yield _("actions {before} → {after}").format(
            before=old.actions_left(who), after=new.actions_left(who)
        )


def _effect(effect: Effect) -> str:
    """With no minutes, which pass by themselves."""
    rounds = wording.rounds(effect.timer.left) if isinstance(effect.timer, Rounds) else ""
    return ", ".join(filter(None, (wording.effect_name(effect), rounds)))


def _of_sheet(
    old: Campaign, new: Campaign, who: str, summarise: Summarise, tracks: tuple[str, ...]
) -> Iterator[str]:
    vitals = [each.game.vitals(each.characters[who].sheet, each.rules) for each in (old, new)]
    for track, before, after in zip(tracks, *vitals, strict=True):
        if before != after:
            counted = _("standing") if new.is_horde(who) else track.lower()
            yield f"{counted} {figure(before[0])} → {figure(after[0])}"
    was, now = (summarise(each.characters[who], each.rules) for each in (old, new))
    if was.state != now.state or was.condition != now.condition:
        if now.condition:
            yield _("now {state}").format(state=now.condition.text.lower())
        elif was.condition:
            yield _("no longer {state}").format(state=was.condition.text.lower())
    before_items, after_items = (_items(each, tracks) for each in (was, now))
    gone = [each for each in before_items if each not in after_items]
    come = [each for each in after_items if each not in before_items]
    if gone or come:
        yield f"{' · '.join(gone) or '–'} → {' · '.join(come) or '–'}"
    if new.characters[who].kind != "extra":  # a copy in a fight has no line in a spreadsheet
        yield from _of_cells(new, old.characters[who], new.characters[who])


def _items(summary: Summary, tracks: tuple[str, ...]) -> list[str]:
    """What stands beside the gauge, each once, without what a track has told already."""
    warnings = (badge.text for badge in summary.badges if badge.tone == "warn")  # such as a broken weapon
    items = dict.fromkeys((*f"{summary.gear} · {summary.reserve} · {summary.gifts}".split(" · "), *warnings))
    return [each for each in items if each and not each.startswith(tracks)]


def _of_cells(campaign: Campaign, before: Character[Any], after: Character[Any]) -> Iterator[str]:
    from gmscreen.exchange.columns import Columns  # the first window does not need them

    columns = Columns(campaign)
    for key, (was, now) in columns.differences(before, after).items():
        yield f"{columns.title(key)} {was} → {now}"
