"""Changing or taking back an earlier action, and playing everything since through the rules again."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from gmscreen import i18n
from gmscreen.campaign import calls, ids, references
from gmscreen.campaign.action import Action, KeptDice, UndoStep
from gmscreen.campaign.calls import Supplied
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import Combatant
from gmscreen.campaign.phrases import headline
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.corrections import merging
from gmscreen.corrections.played import Played, history
from gmscreen.dice.source import Faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import turns

# By the id of an action's entry: what is played in its place, or None to drop it.
Amendments = dict[str, Action | None]
# Asks the GM for a throw that an action never made: the id of its entry, then the purpose, count and sides.
# It returns None until the throw is given.
AskForDice = Callable[[str, str, int, int], Faces | None]
# Actions that make sense only while those whom they name are on their feet.
_NEEDS_BOTH_UP = frozenset({"attack", "action_roll", "action_spent", "delayed"})


@dataclass(frozen=True)
class Decisions:
    """All that the GM has said about a correction so far."""

    amendments: Amendments
    kept: Collection[str] = ()  # the actions that stay although they no longer hold
    ask: AskForDice = lambda *_throw: None


@dataclass(frozen=True)
class Blocked:
    """A later action that no longer holds. Playing stops there until the GM has settled it."""

    played: Played
    reason: str
    field: str = ""  # of its form, if the reason is about one
    can_keep: bool = False


@dataclass
class Replay:
    campaign: Campaign  # at the end, or where playing stopped
    entries: dict[str, Entry | None] = field(default_factory=dict)  # those that now differ, by id
    steps: dict[str, UndoStep | None] = field(default_factory=dict)  # the same for the undo steps
    blocked: Blocked | None = None


class _NeverThrown(Exception):
    """Not a refusal, which a form would swallow."""


class _AskedDice:
    def __init__(self, entry_id: str, ask: AskForDice) -> None:
        self._entry_id, self._ask, self._asked = entry_id, ask, 0

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        self._asked += 1
        if (faces := self._ask(self._entry_id, f"{self._asked}:{purpose}", count, sides)) is None:
            raise _NeverThrown
        return faces


def replay(
    session: Session, decisions: Decisions, supplied: Mapping[str, Supplied], until: str = ""
) -> Replay:
    """Plays everything from the first amended action, up to the entry `until` if one is given.

    It changes nothing: `apply` does.
    """
    actions, amendments = history(session), decisions.amendments
    first = next((n for n, each in enumerate(actions) if each.entry.id in (*amendments, until)), None)
    if first is None:
        raise Refusal(_("This action can no longer be corrected."))
    result = Replay(actions[first].before)
    passes = [each.entry.id for each in actions if _is_a_pass(amendments.get(each.entry.id, each.action))]
    for old in actions[first:]:
        entry_id = old.entry.id
        if entry_id == until:
            break
        action = amendments.get(entry_id, old.action)
        if action is None or (
            _is_a_pass(action) and _is_needless(old, result.campaign, entry_id == passes[-1])
        ):
            result.entries[entry_id] = result.steps[entry_id] = None
            continue
        new = _replay_one(old, action, result.campaign, decisions, supplied)
        if isinstance(new, Blocked):
            result.blocked = new
            break
        result.campaign = new.after
        if new.entry != old.entry:
            result.entries[entry_id] = new.entry
        if new.step != old.step:
            result.steps[entry_id] = new.step
    return result


def _is_a_pass(action: Action | None) -> bool:
    return action is not None and action.call == calls.of(turns.next_turn)


def _is_needless(old: Played, now: Campaign, is_the_last: bool) -> bool:
    """With one combatant fewer, one pass is too many, and would push every later turn along.

    It is the pass to the fallen one, unless that begins a round or ends the log: then it is the next.
    """
    due, then = now.combatant(turn_went_to(old.entry)), old.after.fight
    if due is None or now.fight is None or then is None or now.fight.round < then.round:
        return False
    return now.fight.round > then.round or due.had_turn or not (is_the_last or _gets_a_turn(now, due))


def _gets_a_turn(campaign: Campaign, combatant: Combatant) -> bool:
    dies = campaign.game.dies_next_turn(campaign.characters[combatant.id].sheet, campaign.rules)
    return turns.in_play(campaign, combatant) and not dies


def apply(session: Session, result: Replay) -> None:
    assert result.blocked is None
    if references.dangling(result.campaign):  # the file was edited by hand
        raise merging.missing()
    draft = session.draft()
    draft.become(result.campaign)
    taken_back = next(iter(result.entries.values()), False) is None
    draft.tell("taken_back" if taken_back else "corrected")
    change = draft.finish()
    assert change
    entry = replace(change.entry, revisions=result.entries or None)
    session.correct(replace(change, entry=entry), result.steps)


def _replay_one(
    old: Played, action: Action, before: Campaign, decisions: Decisions, supplied: Mapping[str, Supplied]
) -> Played | Blocked:
    is_amended, is_kept = old.entry.id in decisions.amendments, old.entry.id in decisions.kept
    is_kept |= _is_a_pass(action) and _has_only_survivors_more(before, old.before)
    if not (is_amended or is_kept) and (fallen := _fallen_meanwhile(old, before)):
        return Blocked(old, fallen, can_keep=True)
    dice = KeptDice(_AskedDice(old.entry.id, decisions.ask), action.throws)
    draft = Draft(before, dice, action.clock)
    try:
        with ids.repeatable(old.entry.id), i18n.speaking(action.language):
            _run(draft, old, action, supplied, is_kept)
        if (change := draft.finish()) is None:
            return Blocked(old, _("It no longer has any effect."))
    except _NeverThrown:
        return Blocked(old, _("It now needs a die that was never thrown."))
    except KeyError:  # commands look their documents up by id
        return Blocked(old, str(merging.missing()))
    except Refusal as refusal:
        return Blocked(old, str(refusal), refusal.field, can_keep=isinstance(refusal, merging.Clash))
    entry = replace(change.entry, id=old.entry.id, at=old.entry.at)
    new = Played(replace(action, throws=dice.throws), entry, before, draft.campaign, tuple(change.before))
    if not (is_amended or is_kept) and (doubt := next(_doubts(old, new), "")):
        return Blocked(old, doubt, can_keep=True)
    return new


def _run(draft: Draft, old: Played, action: Action, supplied: Mapping[str, Supplied], is_kept: bool) -> None:
    if action.call is None:
        merging.put_again(draft, old, prevails=is_kept)
        return
    command, arguments = calls.resolve(action.call, supplied)
    if is_kept and turn_went_to(old.entry):
        _order_as(draft, old.before)
    command(draft, *arguments)
    if is_kept:
        _pass_turn_to(draft, turn_went_to(old.entry))


def _has_only_survivors_more(now: Campaign, then: Campaign) -> bool:
    """Whoever is back on their feet did nothing at the table, so there is no turn of theirs to ask about."""
    if now.fight is None or then.fight is None or now.fight.active != then.fight.active:
        return False
    pairs = list(zip(now.fight.order, then.fight.order, strict=False))
    return all(new.id == old.id for new, old in pairs) and any(
        _gets_a_turn(now, new) and not _gets_a_turn(then, old) for new, old in pairs
    )


def _order_as(draft: Draft, at_the_table: Campaign) -> None:
    """A correction may change an initiative. In the new order, reaching the same turn could take another round."""
    if draft.campaign.fight and at_the_table.fight:
        places = {each.id: place for place, each in enumerate(at_the_table.fight.order)}
        order = sorted(draft.fight.order, key=lambda each: places.get(each.id, len(places)))
        draft.put(replace(draft.fight, order=tuple(order)))


def turn_went_to(entry: Entry) -> str | None:
    return entry.facts[-1].who if entry.facts[-1].kind == "turn" else None


def _pass_turn_to(draft: Draft, who: str | None) -> None:
    """The turn goes on to whoever had it at the table, if they can still take it."""
    due = draft.campaign.combatant(who)
    if due and turns.in_play(draft.campaign, due):
        for _others in draft.fight.order:
            if draft.fight.active != due.id:
                turns.next_turn(draft)


def _fallen_meanwhile(old: Played, before: Campaign) -> str:
    """Says who is down by then, of those who acted or were aimed at."""
    fact = headline(old.entry)
    for who in filter(None, (fact.who, fact.target)) if fact.kind in _NEEDS_BOTH_UP else ():
        if _is_down(before, who) and not _is_down(old.before, who):
            return _("{who} is already out of the fight by then.").format(who=before.characters[who].name)
    return ""


def _is_down(campaign: Campaign, who: str) -> bool:
    return who in campaign.characters and campaign.has_fallen(who)


def _doubts(old: Played, new: Played) -> Iterator[str]:
    """Why an action that the rules still allow may no longer be what the GM meant."""
    now, due = turn_went_to(new.entry), new.after.combatant(turn_went_to(old.entry))
    has_fallen = due is not None and not turns.in_play(new.after, due)
    if now and now != turn_went_to(old.entry) and not has_fallen:
        yield _("The turn would now pass to {who}.").format(who=new.after.characters[now].name)
    spent = {each.who for each in old.entry.facts if each.kind == "no_action_left"}
    for each in new.entry.facts:
        if each.kind == "no_action_left" and each.who not in spent:
            yield _("{who} has no action left this round.").format(who=each.details["who"])
