"""Running a procedure: to show its form, to apply it, and to play it again. No Qt here."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Protocol

from gmscreen.campaign import calls, ids
from gmscreen.campaign.calls import Call, Supplied, registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Faces, RandomDice
from gmscreen.errors import Refusal
from gmscreen.values import Value
from gmscreen_ui.forms.answers import Answers, plain_answers
from gmscreen_ui.forms.dice import faces_in
from gmscreen_ui.forms.model import Form, Procedure

_ADDED = "added to the form/"  # begins the purpose of such a throw


class Selected(Value, frozen=True, omit_defaults=True):
    """The part of the selection that a procedure may read."""

    who: str | None = None
    encounter: str | None = None


class FormDesk(Protocol):
    """What forms ask of the desk."""

    session: Session

    @property
    def supplied(self) -> Mapping[str, Supplied]: ...

    @property
    def selected(self) -> Selected: ...

    def as_it_was(self, campaign: Campaign, selected: Selected) -> AbstractContextManager[None]: ...

    def note_typing(self) -> None: ...

    def notify(self, message: str) -> None: ...

    def key_cap(self, command_id: str) -> str: ...


class Filled(Value, frozen=True, omit_defaults=True):
    """A form as the GM filled it in."""

    form: Call
    answers: Answers
    selected: Selected = Selected()
    pressed: str = ""
    # It holds every choice as it stood, never falls back on a default, and can be reopened to be corrected.
    # A live form's does not: its defaults come from the sheet, and would undo an earlier correction.
    is_whole: bool = False


class Incomplete(Refusal):
    """The form has a fault, or still waits for dice."""

    def __init__(self, form: Form) -> None:
        faults = form.problems | form.missing
        super().__init__(" ".join(dict.fromkeys(faults.values())), next(iter(faults), ""))
        self.form = form


def run(
    procedure: Procedure, draft: Draft, answers: Answers, pressed: str = "", replaying: bool = False
) -> Form:
    form = Form(answers, draft, pressed, replaying)
    try:
        procedure(draft, form)
    except Refusal as refusal:
        untouched = refusal.field and refusal.field not in answers
        (form.missing if untouched else form.problems).setdefault(refusal.field, str(refusal))
    return form


def procedure_of(desk: FormDesk, call: Call) -> Procedure:
    function, arguments = calls.resolve(call, desk.supplied)
    return partial(function, *arguments)


def command_for(
    desk: FormDesk, procedure: Procedure, answers: Answers, pressed: str = "", is_whole: bool = False
) -> Callable[[Draft], Form]:
    """Returns the command that applies the form. It is registered if the procedure is."""
    if call := calls.of(procedure):
        filled = Filled(call, plain_answers(answers), desk.selected, pressed, is_whole)
        return partial(apply, desk=desk, filled=filled)
    return lambda draft: _complete(run(procedure, draft, dict(answers), pressed))


@registered
def apply(draft: Draft, desk: FormDesk, filled: Filled) -> Form:
    """The first time and at each replay alike."""
    procedure, answers = procedure_of(desk, filled.form), plain_answers(filled.answers)
    with desk.as_it_was(draft.campaign, filled.selected):
        if filled.is_whole:
            _throw_what_is_missing(procedure, draft, answers)
        return _complete(run(procedure, draft, answers, filled.pressed, replaying=filled.is_whole))


def filled_in(desk: FormDesk, call: Call | None) -> Filled | None:
    """Returns the form that this call applies, if it applies one."""
    command, arguments = calls.resolve(call, desk.supplied) if call else (None, [])
    return arguments[-1] if command is apply else None


def _complete(form: Form) -> Form:
    if not form.valid or form.dice.missing:
        raise Incomplete(form)
    return form


def _throw_what_is_missing(procedure: Procedure, draft: Draft, answers: Answers) -> None:
    """Adds each die that the action needs since a correction.

    They are found on scratch drafts, because a form offers some choices only once their dice are in.
    """
    while True:
        scratch = Draft(draft.campaign, RandomDice(0), draft.clock)
        with ids.repeatable("trial"):
            throw = run(procedure, scratch, dict(answers), replaying=True).dice.missing
        if throw is None:
            return
        rest = draft.dice.throw(_ADDED + throw.purpose, throw.count - len(throw.faces), throw.sides)
        answers[throw.key] = throw.faces + rest


def with_added_dice(filled: Filled, throws: Mapping[str, Faces]) -> tuple[Answers, dict[str, Faces]]:
    """Returns the form's answers with the dice that corrections have added to it, and the action's other throws."""
    answers, others = plain_answers(filled.answers), {}
    for key, faces in throws.items():
        if (own := key.replace(_ADDED, "")) == key:
            others[key] = faces
        else:
            answers[own] = faces_in(answers.get(own, ())) + faces
    return answers, others
