"""Running a procedure: to show its form, to apply it, and to play it again. No Qt here."""

from gmscreen.campaign import ids
from gmscreen.campaign.action import Thrown
from gmscreen.campaign.draft import Draft
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen_ui.forms.dice import Answers, key_of
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.state import HELD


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


class Unfinished(Refusal):
    """The form has a fault, or still waits for dice."""

    def __init__(self, form: Form) -> None:
        super().__init__(" ".join(dict.fromkeys((*form.problems.values(), *form.missing.values()))))
        self.form = form


class Filled:
    """A form as the GM filled it in, which is the command that applies it.

    Once applied it keeps every choice as it stood, so that playing it again never falls back on a default.
    """

    def __init__(
        self,
        procedure: Procedure,
        answers: Answers,
        pressed: str = "",
        reopens: bool = True,
        applied: bool = False,
    ) -> None:
        self.procedure, self.answers, self.pressed = procedure, dict(answers), pressed
        self.reopens = reopens and not pressed  # as a form, to be corrected
        self._applied = applied

    def __call__(self, draft: Draft) -> Form:
        answers = self._with_every_die(draft) if self._applied else dict(self.answers)
        form = run(self.procedure, draft, answers, self.pressed, replaying=self._applied)
        if not form.valid or form.dice.missing:
            raise Unfinished(form)
        if not self._applied:
            # A live form reads its defaults from the sheet: keeping them would undo an earlier correction.
            self.answers = form.as_entered() if self.reopens else form.answers
            self._applied = self.reopens
        return form

    def _with_every_die(self, draft: Draft) -> Answers:
        """The answers, with each die that the action now needs and did not then.

        They are found on scratch drafts, because a form offers some choices only once their dice are in.
        """
        answers = dict(self.answers)
        while True:
            scratch = Draft(draft.campaign, RandomDice(0), draft.clock)
            with ids.repeatable("trial"):
                throw = run(self.procedure, scratch, {**answers, HELD: True}, self.pressed).dice.missing
            if throw is None:
                return answers
            rest = draft.dice.throw(throw.purpose, throw.count - len(throw.faces), throw.sides)
            answers[throw.key] = throw.faces + rest

    def dice_given(self, thrown: Thrown) -> Answers:
        """The form's dice, with those that the GM gave when a correction asked for more."""
        keyed = (
            (key_of(purpose, sides), faces) for (purpose, sides, nth), faces in thrown.items() if not nth
        )
        return {key: self.answers.get(key, ()) + faces for key, faces in keyed}
