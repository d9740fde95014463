"""Changing or taking back an earlier action, and playing everything since through the rules again."""

import dataclasses
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from gmscreen.campaign import ids, turns
from gmscreen.campaign.action import Action, KeptDice
from gmscreen.campaign.draft import Change, Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.phrases import headline
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _

# By the id of an action's entry: what is played in its place, or None to drop it.
Amendments = Mapping[str, Callable[[Draft], object] | None]
# Asks the GM for a throw that an action never made: its purpose, count and sides. None until it is given.
AskForDice = Callable[[Action, str, int, int], Faces | None]
# Actions that make sense only while those whom they name are on their feet.
_NEEDS_BOTH_UP = frozenset({"attack", "action_roll", "action_spent", "delayed"})


@dataclass(frozen=True)
class Hitch:
    """A later action that no longer holds. Playing stops there until the GM has settled it."""

    action: Action
    before: Campaign
    reason: str
    can_keep: bool = False


@dataclass
class Replay:
    campaign: Campaign
    actions: list[Action]
    revisions: dict[str, Entry | None] = field(default_factory=dict)
    hitch: Hitch | None = None


class _NeverThrown(Exception):
    """Not a refusal, which a form would swallow."""


class _AskedDice:
    def __init__(self, action: Action, ask: AskForDice) -> None:
        self._action, self._ask, self._asked = action, ask, 0

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        self._asked += 1
        if (faces := self._ask(self._action, f"{self._asked}:{purpose}", count, sides)) is None:
            raise _NeverThrown
        return faces


def find(session: Session, entry_id: str) -> Action | None:
    return next((action for action in session.actions if action.entry.id == entry_id), None)


def replay(session: Session, amendments: Amendments, kept: Collection[str], ask: AskForDice) -> Replay:
    """Changes nothing. `kept` are the actions that the GM keeps although they no longer hold."""
    first = next((n for n, action in enumerate(session.actions) if action.entry.id in amendments), None)
    if first is None:
        raise Refusal(_("This action can no longer be corrected."))
    result = Replay(session.actions[first].before, list(session.actions[:first]))
    for action in session.actions[first:]:
        entry_id = action.entry.id
        if opened := action.opened:
            result.campaign = result.campaign.with_documents([((opened.table, opened.id), opened)])
        if (command := amendments.get(entry_id, action.command)) is None:
            result.revisions[entry_id] = None
            continue
        before, amended = result.campaign, dataclasses.replace(action, command=command)
        if entry_id not in (*amendments, *kept) and (fallen := _fallen_meanwhile(action, before)):
            result.hitch = Hitch(action, before, fallen, can_keep=True)
            break
        try:
            played, after = _play(amended, before, ask)
            doubt = "" if entry_id in amendments else next(_doubts(action, played, after), "")
            if doubt and entry_id in kept and turn_went_to(action.entry) != turn_went_to(played.entry):
                played, after = _play(_passing_on(amended), before, ask)
        except _NeverThrown:
            result.hitch = Hitch(action, before, _("It now needs a die that was never thrown."))
        except Refusal as refusal:
            result.hitch = Hitch(action, before, str(refusal))
        else:
            if doubt and entry_id not in kept:
                result.hitch = Hitch(action, before, doubt, can_keep=True)
        if result.hitch:
            break
        result.campaign = after
        result.actions.append(played)
        if played.entry != action.entry:
            result.revisions[entry_id] = played.entry
    return result


def apply(session: Session, result: Replay) -> None:
    assert result.hitch is None
    draft = session.draft()
    draft.become(result.campaign)
    taken_back = next(iter(result.revisions.values()), False) is None
    draft.tell("taken_back" if taken_back else "corrected")
    change = draft.finish()
    assert change
    entry = replace(change.entry, revisions=result.revisions or None)
    session.rewrite(Change(change.before, change.after, entry), result.actions)


def _play(action: Action, before: Campaign, ask: AskForDice) -> tuple[Action, Campaign]:
    dice = KeptDice(_AskedDice(action, ask), action.thrown)
    draft = Draft(before, dice, action.clock)
    with ids.repeatable(action.entry.id), action.setting(before):
        action.command(draft)
    if (change := draft.finish()) is None:
        raise Refusal(_("It no longer has any effect."))
    entry = replace(change.entry, id=action.entry.id, at=action.entry.at)
    return dataclasses.replace(action, thrown=dice.thrown, before=before, entry=entry), draft.campaign


def turn_went_to(entry: Entry) -> str | None:
    return entry.facts[-1].who if entry.facts[-1].kind == "turn" else None


def _passing_on(action: Action) -> Action:
    """The turn goes on to whoever had it at the table, if they can still take it."""

    def pass_on(draft: Draft) -> None:
        action.command(draft)
        fight = draft.campaign.fight
        due = fight.find(turn_went_to(action.entry)) if fight else None
        for _others in fight.order if fight and due and turns.in_play(draft.campaign, due) else ():
            if due and draft.fight.active != due.id:
                turns.next_turn(draft)

    return dataclasses.replace(action, command=pass_on)


def _fallen_meanwhile(action: Action, before: Campaign) -> str:
    """Says who is down by then, of those who acted or were aimed at."""
    fact = headline(action.entry)
    for who in filter(None, (fact.who, fact.target)) if fact.kind in _NEEDS_BOTH_UP else ():
        if _is_down(before, who) and not _is_down(action.before, who):
            return _("{who} is already out of the fight by then.").format(who=before.characters[who].name)
    return ""


def _is_down(campaign: Campaign, who: str) -> bool:
    character = campaign.characters.get(who)
    return character is not None and (
        campaign.is_out(who) or campaign.game.is_dying(character.sheet, campaign.rules)
    )


def _doubts(old: Action, new: Action, after: Campaign) -> Iterator[str]:
    """Why an action that the rules still allow may no longer be what the GM meant."""
    if (now := turn_went_to(new.entry)) and now != turn_went_to(old.entry):
        yield _("The turn would now pass to {who}.").format(who=after.characters[now].name)
    spent = {each.who for each in old.entry.facts if each.kind == "no_action_left"}
    for each in new.entry.facts:
        if each.kind == "no_action_left" and each.who not in spent:
            yield _("{who} has no action left this round.").format(who=each.details["who"])
