"""Correcting an earlier action: its form as it was entered, then what will differ."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gmscreen.campaign import correcting, ids
from gmscreen.campaign.action import Action, KeptDice
from gmscreen.campaign.correcting import Amendments, Hitch, Replay
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.phrases import ROUTINE, headline
from gmscreen.campaign.session import UNDO_STEPS
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Faces, RandomDice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.forms.dice import Answers
from gmscreen_ui.forms.model import Form
from gmscreen_ui.forms.running import Filled
from gmscreen_ui.forms.state import HELD
from gmscreen_ui.present import differences
from gmscreen_ui.present.display import Option
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi

MOST_DIFFERENCES, MOST_KNOCK_ONS = 40, 3


class Correction:
    def __init__(self, desk: Desk, game: GameUi) -> None:
        self._desk, self._game = desk, game

    def choose(self, draft: Draft, form: Form) -> None:
        """For the keyboard, which cannot click a line of the log."""
        form.title, form.apply_label = _("Correct an action"), _("Open")
        notable = [
            each for each in reversed(self._desk.session.actions) if headline(each.entry).kind not in ROUTINE
        ]
        card = form.section("which")
        card.say(
            _("Or click its line in the log.")
            if notable
            else _("Nothing has been played since the campaign was opened.")
        )
        options = [
            Option(each.entry.id, self._name(each.entry), self._sequel(each.entry), n)
            for n, each in enumerate(notable, 1)
        ]
        if chosen := card.pick("action", _("Action"), options, step=True, unfolds=True):
            form.then = partial(self.open, next(each.entry for each in notable if each.entry.id == chosen))
            form.applies_itself = True

    def open(self, entry: Entry) -> None:
        if (action := correcting.find(self._desk.session, entry.id)) is None:
            self._desk.open_form(partial(self._out_of_reach, entry))
            self._desk.release_keyboard()  # the click may have been to select a word
        elif isinstance(action.command, Filled) and action.command.reopens:
            self._reopen(action, action.before, {}, {})
        else:
            self.take_back(entry)

    def take_back(self, entry: Entry) -> None:
        if correcting.find(self._desk.session, entry.id):
            self._desk.open_form(partial(self._review, {entry.id: None}))
        else:
            self.open(entry)

    def _name(self, entry: Entry) -> str:
        return self._desk.campaign.game.phrasebook.read(headline(entry))

    def _sequel(self, entry: Entry) -> str:
        """How it ended, which tells two attacks apart."""
        last = entry.facts[-1]
        return "" if last is headline(entry) else self._desk.campaign.game.phrasebook.read(last)

    def _out_of_reach(self, entry: Entry, draft: Draft, form: Form) -> None:
        form.title, form.apply_label = _("This line cannot be corrected"), _("Close")
        card = form.section("why")
        card.say(self._name(entry), "plain", "body")
        reach = _(
            "Correcting reaches the last {n} actions since the campaign was opened. Adjust the sheet instead."
        )
        card.say(
            _("Undo takes a correction back.") if entry.revisions else reach.format(n=UNDO_STEPS), look="body"
        )
        for character in filter(None, map(draft.campaign.characters.get, sorted(entry.about))):
            label = _("Adjust the sheet of {who}").format(who=character.name)
            card.button(f"adjust/{character.id}", label, partial(self._adjust, character.id))

    def _adjust(self, who: str) -> None:
        self._desk.show_sheet(who)
        self._desk.open_dialog(self._game.adjust(who))

    # The action's own form

    def _reopen(self, action: Action, before: Campaign, amendments: Amendments, settled: Answers) -> None:
        """`amendments` and `settled` are what the GM has already decided in this correction."""
        assert isinstance(action.command, Filled)
        entered = action.command.answers | action.command.dice_given(action.thrown)
        entered.pop(HELD, None)  # until a die is changed, there is nothing to lose
        show = self._desk.continue_form if amendments else self._desk.open_form
        show(partial(self._amend, action, before, amendments, settled), entered)

    def _amend(
        self,
        action: Action,
        before: Campaign,
        amendments: Amendments,
        settled: Answers,
        draft: Draft,
        form: Form,
    ) -> None:
        assert isinstance(action.command, Filled)
        procedure, entry_id = action.command.procedure, action.entry.id
        banner = form.card("correcting")
        banner.ground = "accent"
        banner.say(_("Correcting an earlier action"), "plain", "strong")
        take_back = partial(
            self._desk.continue_form, partial(self._review, {**amendments, entry_id: None}), settled
        )
        banner.button("take_back", _("Take this action back"), take_back)
        form.campaign, form.starts_at_the_dice, form.holds_input = before, True, bool(amendments)
        # Dice that the app throws unasked are stand-ins here. The review asks for any that are new.
        then = Draft(before, KeptDice(RandomDice(0), action.thrown), action.clock)
        try:
            with ids.repeatable(entry_id), action.setting(before):
                procedure(then, form)
        finally:
            form.name, form.apply_label = (
                _("correction of “{action}”").format(action=self._name(action.entry)),
                _("Review"),
            )
        amended = Filled(procedure, form.as_entered(), applied=True)
        form.then = partial(
            self._desk.open_form, partial(self._review, {**amendments, entry_id: amended}), settled
        )

    # What will differ

    def _review(self, amendments: Amendments, draft: Draft, form: Form) -> None:
        session = self._desk.session
        form.title, form.apply_label = _("What will differ"), _("Correct")
        form.holds_input, form.name = any(amendments.values()), _("a correction")
        decided = [
            each
            for each in session.actions
            if form.given(f"drop/{each.entry.id}") or form.given(f"keep/{each.entry.id}")
        ]
        dropped: dict[str, Callable[[Draft], object] | None] = {
            each.entry.id: None for each in decided if form.given(f"drop/{each.entry.id}")
        }
        kept = {each.entry.id for each in decided} - dropped.keys()
        result = correcting.replay(session, {**amendments, **dropped}, kept, partial(_ask_for_dice, form))
        self._show_first_change(form, amendments, result)
        for action in session.actions:
            hitch = result.hitch if result.hitch and result.hitch.action is action else None
            if hitch or action in decided or form.dice.of(action.entry.id):
                self._settle(form, action, hitch, amendments)
        if result.hitch:
            if not form.dice.missing:
                form.require("", _("Settle the action above first."))
            return
        lines = differences.between(draft.campaign, result.campaign, self._game.summary_of, self._game.tracks)
        card = form.card("differences")
        for line in lines[:MOST_DIFFERENCES] or [_("Only the log changes.")]:
            card.say(line, "plain", "body")
        card.say("…" if len(lines) > MOST_DIFFERENCES else "")
        knock_ons = [now for key, now in result.revisions.items() if now and key not in amendments]
        for entry in [each for each in knock_ons if headline(each).kind not in ROUTINE][:MOST_KNOCK_ONS]:
            told = draft.campaign.game.phrasebook.read(*entry.facts)
            card.say(_("Later, as a result: {action}").format(action=told))
        if result.revisions or result.campaign != draft.campaign:
            form.then = partial(self._apply, result)
        else:
            card.hidden = True
            form.refuse("", _("Nothing has been changed."))

    def _show_first_change(self, form: Form, amendments: Amendments, result: Replay) -> None:
        card, entry_id = form.section("amended"), next(iter(amendments))
        action, read = correcting.find(self._desk.session, entry_id), self._desk.campaign.game.phrasebook.read
        if action and amendments[entry_id] is None:
            card.say(_("Taken back: {action}").format(action=self._name(action.entry)), look="body")
        elif now := result.revisions.get(entry_id):
            card.say(read(*now.facts), look="body")
        if action and (amended := amendments[entry_id]):
            settled = form.all_given() | {HELD: False}
            again = partial(
                self._reopen, replace(action, command=amended), action.before, amendments, settled
            )
            card.button("again", _("Change it…"), again, "chip")

    def _settle(self, form: Form, action: Action, hitch: Hitch | None, amendments: Amendments) -> None:
        entry_id = action.entry.id
        card = form.card(entry_id, dice=entry_id)
        card.formula = _("Played later: {action}").format(action=self._name(action.entry))
        card.note = _("With the correction: {reason}").format(reason=hitch.reason) if hitch else ""
        card.ground = "warn" if hitch else "card"
        dropped = card.toggle(f"drop/{entry_id}", _("Drop it"), tone="bad", hotkey="D" * bool(hitch))
        if not dropped and (form.given(f"keep/{entry_id}") or (hitch and hitch.can_keep)):
            passes_the_turn = correcting.turn_went_to(action.entry) is not None
            label = _("Go on as at the table") if passes_the_turn else _("Keep it anyway")
            card.toggle(f"keep/{entry_id}", label, hotkey="K" * bool(hitch))
        if hitch and isinstance(action.command, Filled) and action.command.reopens:
            settled = form.all_given() | {HELD: False}
            reopen = partial(self._reopen, action, hitch.before, amendments, settled)
            card.button(f"open/{entry_id}", _("Change it…"), reopen, "chip")

    def _apply(self, result: Replay) -> None:
        try:
            correcting.apply(self._desk.session, result)
        except Refusal as refusal:
            self._desk.notify(str(refusal))


def _ask_for_dice(form: Form, action: Action, purpose: str, count: int, sides: int) -> Faces | None:
    faces = form.dice.throw(f"{action.entry.id}/{purpose}", count, sides)
    return None if form.dice.missing else faces
