"""How the shared parts of a campaign are put into words. No Qt here."""

from collections.abc import Iterable, Iterator

from gmscreen.campaign.model import Character, Effect, Member, Paused, Rounds, Running, Side, UntilTurn
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import N_, _, ngettext, pgettext, shown
from gmscreen.play import effects
from gmscreen.text import signed
from gmscreen_ui.present.display import Badge, Option

KINDS = {"pc": N_("PC"), "npc": N_("Named NPC"), "template": N_("Template"), "extra": N_("Extra")}


def sides() -> dict[Side, str]:
    return {"foe": _("Foe"), "ally": _("Ally")}


def with_entrance(name: str, member: Member) -> str:
    """Adds how they differ from a foe who is there from the start, in plain sight."""
    said = (
        _("ally") if member.side == "ally" else "",
        _("hidden") if member.hidden else "",
        _("round {n}").format(n=member.arrives) if member.arrives > 1 else "",
    )
    return f"{name} ({', '.join(filter(None, said))})" if any(said) else name


def rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count).format(n=count)


def round_title(campaign: Campaign) -> str:
    fight = campaign.fight
    if fight is None:
        return ""
    return _("Round {n}").format(n=fight.round) if fight.round else _("Ready")


def time_left(effect: Effect, clock: float) -> str:
    timer = effect.timer
    if effects.has_run_out(effect, clock):
        return _("Time’s up")
    if isinstance(timer, Rounds):
        return rounds(timer.left)
    if isinstance(timer, Running | Paused):
        return "{:02d}:{:02d}".format(*divmod(effects.seconds_left(timer, clock), effects.MINUTE))
    return ""


def timer_note(campaign: Campaign, effect: Effect) -> str:
    timer = effect.timer
    if isinstance(timer, UntilTurn):
        text = _("until the turn of {who}") if timer.edge == "start" else _("until {who} has had their turn")
        return text.format(who=campaign.characters[timer.who].name)
    if isinstance(timer, Running | Paused):
        return _("paused") if isinstance(timer, Paused) else _("in real time")
    return "" if timer else _("until removed")


def effect_name(effect: Effect) -> str:
    return f"{shown(effect.name)} {signed(effect.modifier)}" if effect.modifier else shown(effect.name)


def effect_badge(effect: Effect, clock: float) -> Badge:
    severity = pgettext("a crisis", "major") if effect.crisis == "major" else ""
    secrecy = _("hidden") if effect.secret else ""
    text = " · ".join(filter(None, (effect_name(effect), severity, time_left(effect, clock), secrecy)))
    return Badge(text, "bad" if effects.has_run_out(effect, clock) else "mind" if effect.crisis else "plain")


class People:
    """Combatants under their row numbers, then everyone else who can be hurt or roll.

    They are listed only as far as they are read, which in a fight is seldom past the combatants.
    """

    def __init__(self, campaign: Campaign, without: str | None = None, templates: bool = False) -> None:
        self._campaign, self._without = campaign, without
        self._kinds = ("pc", "npc", "template") if templates else ("pc", "npc")

    def __iter__(self) -> Iterator[Option[str]]:
        campaign, listed = self._campaign, {self._without}
        for number, combatant in enumerate(campaign.fight.order if campaign.fight else (), 1):
            if combatant.id not in listed:
                listed.add(combatant.id)
                yield Option(
                    combatant.id, campaign.characters[combatant.id].name, combatant.alias, number=number
                )
        for kind in self._kinds:
            for who in campaign.listing(kind):
                if who not in listed:
                    yield _option(campaign.characters[who])


def roster_options(campaign: Campaign) -> list[Option[str]]:
    characters = campaign.of_kind("template", "npc", "pc")
    return [_option(each, each.tags) for each in characters]


def _option(character: Character, tags: Iterable[str] = ()) -> Option[str]:
    """With the alias, so that a pick finds someone by the name that the players say."""
    detail = ", ".join(filter(None, (_(KINDS[character.kind]), character.alias, *tags)))
    return Option(character.id, character.name, detail, is_countable=character.kind == "template")


def style_question(style: str) -> str:
    if style == "italics":
        return _("In this document, italics are…")
    return _("In this document, quotations and boxes are…")


def style_answers() -> dict[bool, str]:
    return {True: _("Read to the players"), False: _("My notes")}
