"""The form that is filled in, shows its sum, and is then applied."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gmscreen.campaign import calls
from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _, pgettext
from gmscreen.text import labelled
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.answers import HELD, READY, TYPED, UNASKED, plain_answers
from gmscreen_ui.forms.kept import KeptForm
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.pad import Pad
from gmscreen_ui.forms.running import FormDesk
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.monitors import application
from gmscreen_ui.widgets.text import Label

_AMOUNTS = (fields.Amount, fields.Number)
_PASSING = (HELD, TYPED, READY, UNASKED)  # answers that are no part of the action


class _MainButton(Button):
    """After Apply it is the next action's Roll, which the rest of a double click must not press."""

    has_just_applied = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.has_just_applied = False
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.has_just_applied:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # the form moves among its dice with them
        else:
            super().keyPressEvent(event)


class StagedForm(FormView):
    """Enter rolls the dice that no player throws, then applies. Digits and the pad go to whatever is due."""

    applied = Signal(object)  # the form, whose `then` is the owner's to run
    cancelled = Signal()

    def __init__(self, desk: FormDesk, procedure: Procedure) -> None:
        super().__init__(desk, procedure)
        self.cancel_button = Button(_("Cancel"), self.cancelled.emit, key=keyboard.key_name("Esc"))
        self.main_button = _MainButton("", self.proceed, "primary")
        self.pad = Pad()
        self.pad.clicked.connect(self._pad_clicked)
        self._hint = Label(role="small", ink="muted")
        buttons = row(self._hint, self.cancel_button, self.main_button)
        buttons.setStretch(0, 1)
        self.frame.addLayout(column(self.problem, self.pad, buttons, margin=8))
        self.stack.followers = [self.main_button, self.cancel_button]
        application().focusChanged.connect(self._show_what_is_due)

    def shown_pad(self) -> QWidget | None:
        return self.pad if self.pad.isVisible() else None

    @property
    def has_input(self) -> bool:
        """Whether the GM has entered a die or an amount, which must now be neither lost nor misdirected."""
        amounts = (field for field in self.shown.values() if _is_amount(field))
        dice = (faces for key, faces in self.answers.items() if key.startswith("dice:"))
        entered = any(dice) or any(self.answers.get(field.key) for field in amounts)
        return self.form.holds_input or (bool(self.answers.get(HELD)) and entered)

    @property
    def has_typed_text(self) -> bool:
        return any(self.answers.get(key) for key in self.answers.get(TYPED, ()))

    def kept(self) -> KeptForm | None:
        """Returns the form as it can be reopened, aimed at the same people; None if it is not registered."""
        call, name = calls.of(self.procedure), self.form.name or self.form.title or _("Attack")
        return KeptForm(name, call, plain_answers(self.form.picks | self.answers)) if call else None

    @property
    def is_finished(self) -> bool:
        return self.form.valid and not self.form.dice.missing

    @property
    def due(self) -> fields.Field | None:
        """What the next digit is for."""
        shown, dice = self.shown, self.form.dice.missing
        focused = shown.get(self.stack.focused or "")
        if isinstance(focused, fields.Throw):
            return focused
        # A number may get another digit, although it has already called for a die such as armour's.
        in_a_number = _is_amount(focused) and isinstance(focused, fields.Line) and focused.text.isdecimal()
        if dice and dice.key in shown and not in_a_number:
            return shown[dice.key]
        amounts = [field for field in shown.values() if _is_amount(field)]
        untouched = (each for each in amounts if each.key not in self.answers and not _holds_a_formula(each))
        return focused if focused in amounts else next(untouched, None)

    # Showing

    def refresh(self) -> None:
        """Beside real dice the app's are rolled at once, so that a digit called out never lands on them."""
        self.form = running.run(self.procedure, self.session.draft(), self.answers)
        unasked, dice = self.answers.get(UNASKED, ()), self.form.dice
        if usurped := [
            each.key for each in dice.throws if each.key in unasked and each.faces and dice.is_real(each)
        ]:
            self.answers |= dict.fromkeys(usurped, ())  # a PC has taken the place of a foe
            self.answers[UNASKED] = tuple(each for each in unasked if each not in usurped)
            self.refresh()
            return
        if self.answers.get(READY) or dice.has_real:
            while self.form.valid and (due := self.form.dice.missing) and not self.form.dice.is_real(due):
                self.answers[UNASKED] = (*self.answers.get(UNASKED, ()), due.key)
                self._roll(due)
        self._draw()

    def _draw(self) -> None:
        typing = self.stack.focused
        self.form.show_each_hotkey_once()
        super()._draw()
        due, among_dice = self.form.dice.missing, isinstance(self.shown.get(typing or ""), fields.Throw)
        self.main_button.setEnabled(True)  # or it could not take the keyboard from dice that have gone
        if typing and typing != self.stack.focused:
            self._resume()  # its field has gone
        elif due and due.faces and due.key in self.shown and (among_dice or self.main_button.hasFocus()):
            self.focus_on(due.key)  # a bonus die has joined dice that were all in
        widths = []  # as wide for one label as for the other, so that rolling moves nothing
        awaited = self.form.valid and self.form.dice.awaited_player
        self.main_button.setEnabled(not awaited)
        self.main_button.takes_space = not (self.is_finished and self.has_input)
        for label in (_("Roll"), self.form.apply_label)[:: -1 if due and not awaited else 1]:
            self.main_button.relabel(label, _("Enter"))
            widths.append(self.main_button.sizeHint().width())
        self.main_button.setFixedWidth(max(widths))
        self.cancel_button.relabel(
            pgettext("dice", "Cancel") if self.has_input else _("Cancel"), keyboard.key_name("Esc")
        )
        self.cancel_button.setVisible(self.form.apply_label != _("Close"))
        self._show_what_is_due()

    def _show_what_is_due(self) -> None:
        due, focused = self.due, self.shown.get(self.stack.focused or "")
        first = self.form.dice.missing
        self.pad.show_for(due, then_dice=first is not None)
        if isinstance(focused, fields.Pick) and focused.key == "target" and self.form.campaign.fight:
            self._hint.setText(_("Click a row, or type its number."))
        elif isinstance(due, fields.Throw) and not due.complete and first and first.key != due.key:
            self._hint.setText("")  # the GM has gone ahead, to someone else's dice
        elif isinstance(due, fields.Throw) and not due.complete and (who := self.form.dice.awaited_player):
            asked = _asking_for(due).format(who=who, dice=due.label, n=due.summed)
            cards = (card for card in self.form.cards if due in self.form.dice.of(card.dice) and card.dice)
            title = next((card.formula if card.title == who else card.title for card in cards), "")
            self._hint.setText(labelled(title, asked) if title and due.count == 1 else asked)
        elif isinstance(due, fields.Throw) and not due.complete and 0 < due.summed < due.count:
            self._hint.setText(_asking_for(due).format(who=_("The GM"), dice=due.label, n=due.summed))
        elif isinstance(focused, fields.Throw) and focused.complete and focused.summed > 1:
            self._hint.setText(_("To change these dice, type their total."))
        elif isinstance(due, fields.Throw) and not self.has_input:
            self._hint.setText(_("Click or type the dice, or leave them empty."))
        else:
            self._hint.setText("")

    def _reveal(self) -> None:
        if self.main_button.hasFocus() and self.form.dice.throws:
            bar = self.scroll_area.verticalScrollBar()
            bar.setValue(bar.maximum())  # the result is at the end
        else:
            super()._reveal()

    # Answering

    def _answered(self, key: str, value: object, final: bool) -> None:
        field, focused = self.shown.get(key), self.shown.get(self.stack.focused or "")
        if isinstance(field, fields.Throw) or _is_amount(field):
            self._hold()
            self.answers[UNASKED] = tuple(each for each in self.answers.get(UNASKED, ()) if each != key)
        elif isinstance(field, fields.Line | fields.Notes):
            self.answers[TYPED] = tuple(dict.fromkeys((*self.answers.get(TYPED, ()), key)))
        self.answers[key], was_due = value, self.form.dice.missing
        self.refresh()
        if isinstance(field, fields.Switch) and not isinstance(field, fields.Fold) and field is not focused:
            # By a click or a hotkey. The GM is past the target, so a digit no longer names a row.
            if isinstance(focused, fields.Pick) and focused.key in self.form.missing:
                return
            due = self.form.dice.missing
            if (
                due
                and was_due
                and due.key != was_due.key
                and isinstance(focused, fields.Throw)
                and due.key in self.shown
            ):
                self.focus_on(due.key)  # a reroll has brought back dice that come before those in hand
            elif due and self.isAncestorOf(self.window().focusWidget() or self.window()):
                self._resume()
            elif isinstance(focused, fields.Pick):
                self.advance(focused.key)

    def _hold(self) -> None:
        """From now on, who acts and on whom no longer follows the turn or the selection."""
        self.answers.update({**self.form.picks, **self.answers, HELD: True})

    def _pad_clicked(self, key: str) -> None:
        if isinstance(self.shown.get(self.stack.focused or ""), fields.Pick):
            self.flush()  # the name that is being typed may change which dice are due
        if due := self._go_to_what_is_due():
            self.stack.controls[due.key].take(key)

    def take_digit(self, event: QKeyEvent) -> bool:
        """For a digit that was typed anywhere but in a text input."""
        due = self._go_to_what_is_due() if keyboard.digit(event) else None
        if due and (target := self.stack.controls[due.key].input):
            target.keyPressEvent(event)
        elif keyboard.digit(event) and (reason := self._why_no_dice_are_due()):
            self.desk.notify(reason)
            return True
        return due is not None

    def _why_no_dice_are_due(self) -> str:
        throws = [each for each in self.shown.values() if isinstance(each, fields.Throw)]
        if any(each.summed for each in throws):
            return _(
                "These dice are already rolled. Click a throw or reach it with ← and →, and type one figure: the total, or the die kept."
            )
        rolled = _("These dice are already rolled. To type others, click them or reach them with ← and →.")
        return rolled if throws else ""

    def _go_to_what_is_due(self) -> fields.Field | None:
        if (due := self.due) and due.key != self.stack.focused:
            self.focus_on(due.key)
        if due and not self.isActiveWindow():
            self.activateWindow()
        return due

    # Moving on

    def take_keyboard(self) -> None:
        if self.form.starts_at_the_dice and self.is_finished:
            self.main_button.setFocus()
            self.step_through_dice(1)
            amount = next((key for key, field in self.shown.items() if _is_amount(field)), None)
            if amount and not self.form.dice.throws and self.form.campaign is not self.session.campaign:
                self.focus_on(amount)  # in a correction, it is all that there is to change
        elif self.has_input or self.form.starts_at_the_dice:
            self._resume()
        else:
            self.advance("")

    def advance(self, key: str) -> None:
        keys = list(self.shown)
        following = keys[keys.index(key) + 1 :] if key in keys else keys
        if key:  # a digit that is meant for a die must not replace its formula
            following = [each for each in following if not _holds_a_formula(self.shown[each])]
        if key and self.form.applies_itself:
            self.proceed()
        elif asking := next((each for each in following if self.shown[each].asks_now), None):
            self.focus_on(asking)
        elif self.form.starts_at_the_dice and self.is_finished and len(dice := self._dice_from(key)) > 1:
            self.focus_on(dice[1])  # dice that are typed again come in the order in which they were thrown
        else:
            self._resume()

    def _dice_from(self, key: str) -> list[str]:
        """That throw and the later ones; none if the field is no throw."""
        dice = [each for each, field in self.shown.items() if isinstance(field, fields.Throw)]
        return dice[dice.index(key) :] if key in dice else []

    def _resume(self) -> None:
        """The keyboard goes to the dice that are due, unless it is on some already; else to the main button."""
        focused, due = self.shown.get(self.stack.focused or ""), self.form.dice.missing
        if isinstance(focused, fields.Throw) and not focused.complete:
            return
        if due and due.key in self.shown:
            self.focus_on(due.key)
        else:
            self.main_button.setFocus()
            self._reveal()

    def proceed(self) -> None:
        self.flush()
        if any(self._complaints.values()):
            self._complaints = {}  # a wrong face was just refused: one more press means it
            self._draw()
        elif self.form.dice.awaited_player and self.form.valid:
            self._resume()
        elif self.form.dice.missing and self.form.valid:
            self._roll_the_rest()
        elif not self._commit():
            faults = (*self.form.problems, *self.form.missing)
            if faulty := next((key for key in faults if key in self.shown), None):
                self.focus_on(faulty)

    def _roll_the_rest(self) -> None:
        self._hold()
        while (throw := self.form.dice.missing) and not self.form.dice.awaited_player:
            self._roll(throw)
        self._draw()
        self._resume()

    def _roll(self, throw: fields.Throw) -> None:
        rest = self.session.dice.throw(throw.purpose, throw.count, throw.sides)
        self.answers[throw.key] = throw.faces + rest[len(throw.faces) :]
        self.form = running.run(self.procedure, self.session.draft(), self.answers)

    def _command(self, pressed: str) -> Callable[[Draft], Form]:
        if pressed or not self.is_finished:
            return super()._command(pressed)
        entered = {key: answer for key, answer in self.form.as_entered().items() if key not in _PASSING}
        return running.command_for(self.desk, self.procedure, entered, is_whole=True)

    def _applied(self, form: Form) -> None:
        self.main_button.has_just_applied = True
        self.applied.emit(form)

    # Keys

    def event(self, event: QEvent) -> bool:
        """After a finished action Space is Next, which applies it first."""
        press = keyboard.shortcut_candidate(event)
        if press and press.key() == Qt.Key.Key_Space and not self.main_button.takes_space:
            return not self.main_button.hasFocus() and super().event(event)
        return super().event(event)

    def has_keyboard(self) -> bool:
        return super().has_keyboard() or self.main_button.hasFocus() or self.cancel_button.hasFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focused = event.key(), QApplication.focusWidget()
        if key == Qt.Key.Key_Escape:
            self.cancelled.emit()
        elif key in keyboard.ENTER and not event.isAutoRepeat():
            self._enter()
        elif key == Qt.Key.Key_Backspace:
            self._erase_last_die()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not isinstance(focused, QLineEdit):
            self.step_through_dice(1 if key == Qt.Key.Key_Right else -1)
        elif keyboard.is_plain(event) and event.text():
            if not self.take_digit(event):
                self.press_hotkey(event.text().upper())
        else:
            event.ignore()

    def press_hotkey(self, letter: str) -> None:
        if owner := self.form.hotkeys().get(letter):
            self.answer(owner.key, owner.following())
            if self.form.dice.missing:
                self._resume()
        elif letter == self.desk.key_cap("attack") and {"attacker", "target"} <= self.shown.keys():
            self.focus_on("target")  # or the row's number that follows would be taken for a die
        elif letter.isalpha():
            self.desk.notify(_("Apply this action first, or cancel it."))

    def _enter(self) -> None:
        field = self.shown.get(self.stack.focused or "")
        if isinstance(field, fields.Pick) and field.key not in self.form.missing:
            self.advance(field.key)
        else:
            self.proceed()

    def step_through_dice(self, by: int) -> None:
        dice = [key for key, field in self.shown.items() if isinstance(field, fields.Throw)]
        if dice:
            focused = self.stack.focused
            self.focus_on(dice[(dice.index(focused) + by) % len(dice) if focused in dice else min(by, 0)])

    def _erase_last_die(self) -> None:
        thrown = [field for field in self.shown.values() if isinstance(field, fields.Throw) and field.faces]
        if thrown:
            self.focus_on(thrown[-1].key)
            self.answer(thrown[-1].key, thrown[-1].erased)


def _is_amount(field: fields.Field | None) -> bool:
    return isinstance(field, _AMOUNTS) and field.step


def _holds_a_formula(field: fields.Field) -> bool:
    return isinstance(field, fields.Amount) and bool(field.text) and not field.text.isdecimal()


def _asking_for(throw: fields.Throw) -> str:
    if throw.count == 1:
        return _("{who} throws {dice}.")
    if not throw.summed:
        return _("{who} throws {dice}: which faces?")
    if throw.summed == throw.count:
        return _("{who} throws {dice}: the total?")
    if throw.takes_both_faces:
        return _("{who} throws {dice} and keeps one: that one, or type both.")
    return _("{who} throws {dice} and keeps {n}: their total?")
