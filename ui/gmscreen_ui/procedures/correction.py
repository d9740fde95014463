"""Correcting an earlier action: its form as it was entered, then what will differ."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign import calls, ids
from gmscreen.campaign.action import Action, KeptDice
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.phrases import ROUTINE, headline
from gmscreen.campaign.session import UNDO_STEPS
from gmscreen.campaign.state import Campaign
from gmscreen.corrections import played, replaying
from gmscreen.corrections.played import Played
from gmscreen.corrections.replaying import Amendments, Blocked, Decisions, Replay
from gmscreen.dice.source import Faces, RandomDice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.answers import HELD, Answers, plain_answers
from gmscreen_ui.forms.dice import TableDice
from gmscreen_ui.forms.model import Form
from gmscreen_ui.forms.running import Filled
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import differences
from gmscreen_ui.present.display import Option

MOST_DIFFERENCES, MOST_KNOCK_ONS = 40, 3


def choose(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    """For the keyboard, which cannot click a line of the log."""
    form.title, form.apply_label = _("Correct an action"), _("Open")
    entries = (each.entry for each in reversed(played.history(desk.session)))
    notable = {entry.id: entry for entry in entries if headline(entry).kind not in ROUTINE}
    card = form.section("which")
    card.say(_("Or click its line in the log.") if notable else _("There is no action to correct yet."))
    options = [
        Option(entry.id, _name(desk, entry), _ending(desk, entry), n)
        for n, entry in enumerate(notable.values(), 1)
    ]
    if chosen := card.pick("action", _("Action"), options, step=True, unfolds=True):
        form.then = partial(open_entry, desk, game, notable[chosen])
        form.applies_itself = True


def open_entry(desk: Desk, game: GameUi, entry: Entry) -> None:
    if (found := played.find(desk.session, entry.id)) and _whole_form(desk, found.action):
        _reopen(desk, game, entry.id, found.action, {}, {})
    else:
        take_back(desk, game, entry)


def take_back(desk: Desk, game: GameUi, entry: Entry) -> None:
    if played.find(desk.session, entry.id):
        desk.open_form(partial(review, desk, game, {entry.id: None}))
    else:
        desk.open_form(partial(_out_of_reach, desk, game, entry))
        desk.release_keyboard()  # the click may have been to select a word


def _whole_form(desk: Desk, action: Action) -> Filled | None:
    filled = running.filled_in(desk, action.call)
    return filled if filled and filled.is_whole else None


def _name(desk: Desk, entry: Entry) -> str:
    return desk.campaign.game.phrasebook.read(headline(entry))


def _ending(desk: Desk, entry: Entry) -> str:
    """How it ended, which tells two attacks apart. The last of several like facts would pass for their sum."""
    last = entry.facts[-1]
    is_one_of_several = sum((each.kind, each.who) == (last.kind, last.who) for each in entry.facts) > 1
    return "" if last is headline(entry) or is_one_of_several else desk.campaign.game.phrasebook.read(last)


def _out_of_reach(desk: Desk, game: GameUi, entry: Entry, draft: Draft, form: Form) -> None:
    def adjust(who: str) -> None:
        desk.show_sheet(who)
        desk.open_dialog(game.adjust(who))

    form.title, form.apply_label = _("This line cannot be corrected"), _("Close")
    card = form.section("why")
    card.say(_name(desk, entry), "plain", "body")
    reach = _(
        "Correcting reaches the last {n} actions played with this version of GM Screen. Adjust the sheet instead."
    )
    card.say(
        _("Undo takes a correction back.") if entry.revisions else reach.format(n=UNDO_STEPS), look="body"
    )
    for character in filter(None, map(draft.campaign.characters.get, sorted(entry.about))):
        label = _("Adjust the sheet of {who}").format(who=character.name)
        card.button(f"adjust/{character.id}", label, partial(adjust, character.id))


def _decisions(amendments: Amendments, settled: Answers, dice: TableDice) -> Decisions:
    """`settled` holds the answers of the review, and `dice` the faces typed in it."""

    def ticked(prefix: str) -> list[str]:
        return [key.removeprefix(prefix) for key, on in settled.items() if on and key.startswith(prefix)]

    def ask(entry_id: str, purpose: str, count: int, sides: int) -> Faces | None:
        faces = dice.throw(f"{entry_id}/{purpose}", count, sides)
        return None if dice.missing else faces

    return Decisions(amendments | dict.fromkeys(ticked("drop/")), ticked("keep/"), ask)


# The action's own form


def _reopen(
    desk: Desk, game: GameUi, entry_id: str, action: Action, amendments: Amendments, settled: Answers
) -> None:
    """`amendments` and `settled` are what the GM has already decided in this correction."""
    filled = _whole_form(desk, action)
    assert filled
    entered, throws = running.with_added_dice(filled, action.throws)
    show = desk.continue_form if amendments else desk.open_form
    show(partial(amend, desk, game, entry_id, replace(action, throws=throws), amendments, settled), entered)


@registered
def amend(
    desk: Desk,
    game: GameUi,
    entry_id: str,
    action: Action,
    amendments: Amendments,
    settled: Answers,
    draft: Draft,
    form: Form,
) -> None:
    filled, old, settled = (
        _whole_form(desk, action),
        played.find(desk.session, entry_id),
        plain_answers(settled),
    )
    if filled is None or old is None:
        raise Refusal(_("This action can no longer be corrected."))
    banner = form.card("correcting")
    banner.ground = "accent"
    banner.say(_("Correcting an earlier action"), "plain", "strong")
    without = partial(review, desk, game, amendments | {entry_id: None})
    banner.button("take_back", _("Take this action back"), partial(desk.continue_form, without, settled))
    so_far = _decisions(amendments, settled, TableDice(settled, desk.campaign))
    before = replaying.replay(desk.session, so_far, desk.supplied, until=entry_id).campaign
    form.campaign, form.starts_at_the_dice, form.holds_input = before, True, bool(amendments)
    # Dice that the app throws unasked are stand-ins here. The review asks for any that are new.
    then = Draft(before, KeptDice(RandomDice(0), action.throws), action.clock)
    then.dice = form.dice
    try:
        with ids.repeatable(entry_id), desk.as_it_was(before, filled.selected):
            running.procedure_of(desk, filled.form)(then, form)
    finally:
        form.name = _("correction of “{action}”").format(action=_name(desk, old.entry))
        form.apply_label = _("Review")
        _number_as_on_screen(form, desk.campaign)
    filled = replace(filled, answers=plain_answers(form.as_entered()))
    amended = replace(action, call=calls.of(running.apply, desk, filled))
    form.then = partial(
        desk.open_form, partial(review, desk, game, amendments | {entry_id: amended}), settled
    )


def _number_as_on_screen(form: Form, today: Campaign) -> None:
    """A digit names the row that the GM sees, and not the one that had that number then."""
    if today.fight:
        rows: dict[object, int] = {each.id: number for number, each in enumerate(today.fight.order, 1)}
        for key, options in form.options.items():
            form.options[key] = [replace(o, number=rows.get(o.value)) if o.number else o for o in options]


# What will differ


@registered
def review(desk: Desk, game: GameUi, amendments: Amendments, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("What will differ"), _("Correct")
    form.holds_input, form.name = any(amendments.values()), _("a correction")
    decisions = _decisions(amendments, form.all_given(), form.dice)
    result = replaying.replay(desk.session, decisions, desk.supplied)
    _show_first_change(desk, game, form, amendments, result)
    if not result.blocked:
        _show_differences(desk, game, draft, form, amendments, result)
    for each in reversed(played.history(desk.session)):  # the open question comes first, and so stays in view
        entry_id = each.entry.id
        blocked = result.blocked if result.blocked and result.blocked.played.entry.id == entry_id else None
        if blocked or form.given(f"drop/{entry_id}") or entry_id in decisions.kept or form.dice.of(entry_id):
            _settle(desk, game, form, each, blocked, amendments)
    if result.blocked and not form.dice.missing:
        form.require("", _("Settle the action above first."))


def _show_differences(
    desk: Desk, game: GameUi, draft: Draft, form: Form, amendments: Amendments, result: Replay
) -> None:
    lines = differences.between(draft.campaign, result.campaign, game.summary_of, game.tracks)
    card = form.card("differences")
    for line in lines[:MOST_DIFFERENCES] or [_("Only the log changes.")]:
        card.say(line, "plain", "body")
    card.say("…" if len(lines) > MOST_DIFFERENCES else "")
    before = {each.entry.id: each.entry.facts for each in played.history(desk.session)}
    knock_ons = [
        draft.campaign.game.phrasebook.read(*news)
        for key, now in result.entries.items()
        if now and key not in amendments and headline(now).kind not in ROUTINE
        if (news := _news(now, before[key]))
    ]
    for told in knock_ons[:MOST_KNOCK_ONS]:
        card.say(_("Later, as a result: {action}").format(action=told))
    if result.entries or result.campaign != draft.campaign:
        form.then = partial(_apply, desk, result)
    else:
        card.hidden = True
        form.refuse("", _("Nothing has been changed."))


def _news(entry: Entry, before: tuple[Fact, ...]) -> list[Fact]:
    """The facts that differ, after the first of the action if they name nobody."""
    news = [fact for fact in entry.facts if fact not in before]
    return [entry.facts[0], *news] if news and not news[0].who and entry.facts[0] not in news else news


def _show_first_change(desk: Desk, game: GameUi, form: Form, amendments: Amendments, result: Replay) -> None:
    card, (entry_id, amended) = form.section("amended"), next(iter(amendments.items()))
    if amended is None and (old := played.find(desk.session, entry_id)):
        card.say(_("Taken back: {action}").format(action=_name(desk, old.entry)), look="body")
    elif now := result.entries.get(entry_id):
        card.say(desk.campaign.game.phrasebook.read(*now.facts), look="body")
    if amended:
        again = partial(_reopen, desk, game, entry_id, amended, amendments, form.all_given() | {HELD: False})
        card.button("again", _("Change it…"), again, "chip")


def _settle(
    desk: Desk, game: GameUi, form: Form, later: Played, blocked: Blocked | None, amendments: Amendments
) -> None:
    entry_id = later.entry.id
    card = form.card(entry_id, dice=entry_id)
    card.formula = _("Played later: {action}").format(action=_name(desk, later.entry))
    card.note = _("With the correction: {reason}").format(reason=_reason(desk, blocked)) if blocked else ""
    card.ground = "warn" if blocked else "card"
    dropped = card.toggle(f"drop/{entry_id}", _("Drop it"), tone="bad", hotkey="D" * bool(blocked))
    if not dropped and (form.given(f"keep/{entry_id}") or (blocked and blocked.can_keep)):
        passes_the_turn = replaying.turn_went_to(later.entry) is not None
        label = _("Go on as at the table") if passes_the_turn else _("Keep it anyway")
        card.toggle(f"keep/{entry_id}", label, hotkey="K" * bool(blocked))
    if blocked and _whole_form(desk, action := amendments.get(entry_id) or later.action):
        reopen = partial(_reopen, desk, game, entry_id, action, amendments, form.all_given() | {HELD: False})
        card.button(f"open/{entry_id}", _("Change it…"), reopen, "chip")


def _reason(desk: Desk, blocked: Blocked) -> str:
    """A choice that has gone is named as the form offered it at the time."""
    old = blocked.played
    if filled := blocked.field and _whole_form(desk, old.action):
        draft = Draft(old.before, RandomDice(0), old.action.clock)
        with desk.as_it_was(old.before, filled.selected):
            form = running.run(running.procedure_of(desk, filled.form), draft, plain_answers(filled.answers))
        field = form.fields.get(blocked.field)
        if isinstance(field, fields.Choice | fields.Pick):
            return _("“{choice}” can no longer be chosen.").format(choice=field.text)
    return blocked.reason


def _apply(desk: Desk, result: Replay) -> None:
    try:
        replaying.apply(desk.session, result)
    except Refusal as refusal:
        desk.notify(str(refusal))
