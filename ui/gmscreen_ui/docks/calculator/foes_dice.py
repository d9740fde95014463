"""What the app has rolled for a foe's action, which holds still until they have acted. No Qt here."""

from itertools import islice

from gmscreen.campaign.session import Session
from gmscreen_ui.forms.answers import UNASKED, Answers, plain_answers

LOOK_BACK = 50  # entries of the log
MOMENTS_KEPT = 8
_STEPS = frozenset({"turn", "action_spent", "delayed", "power_used", "effect_acts"})  # besides any roll
_AIMED = "suggested:aimed"


class FoesDice:
    """They are stored by moment, so that neither an undo, an interruption nor a restart rolls them again."""

    def __init__(self, session: Session) -> None:
        self._session, self._unfinished, self._as_opened = session, session.unfinished, session.campaign
        self.moment, self.rolled = "", Answers()

    def follow_the_log(self) -> None:
        if (moment := _moment(self._session)) != self.moment:
            self.moment, self.rolled = moment, self._stored_at(moment)

    @property
    def target(self) -> str | None:
        """Whom the GM has turned the action on."""
        return self.rolled.get(_AIMED)

    def keep_target(self, who: str) -> None:
        self._keep({_AIMED: who})

    def keep_dice(self, answers: Answers) -> None:
        """Those of a form that the app has rolled unasked."""
        unasked = answers.get(UNASKED, ())
        self._keep({UNASKED: unasked, **{key: answers[key] for key in unasked}})

    def _stored(self) -> dict[str, Answers]:
        return self._unfinished.get("foes_dice", dict[str, Answers]) or {}

    def _stored_at(self, moment: str) -> Answers:
        return plain_answers(self._stored().get(moment, {}))

    def _keep(self, more: Answers) -> None:
        self.rolled |= more
        if (rolled := plain_answers(self.rolled)) != self._stored_at(self.moment):
            latest = [*self._stored().items(), (self.moment, rolled)][-MOMENTS_KEPT:]
            # Looking at a campaign leaves its file as it is, which an older release may still have to open.
            is_untouched = self._session.campaign is self._as_opened
            store = self._unfinished.hold if is_untouched else self._unfinished.put
            store("foes_dice", dict(latest))


def _moment(session: Session) -> str:
    """Changes when the active combatant begins their turn or acts, and comes back with an undo or after an interruption."""
    if (active := session.campaign.active) is None:
        return ""
    recent = islice(reversed(session.log), LOOK_BACK)
    facts = ((entry, fact) for entry in recent for fact in entry.facts if fact.who == active.id)
    steps = (
        entry.id
        for entry, fact in facts
        if (fact.kind in _STEPS and "resumed" not in fact.details) or "dice" in fact.details
    )
    return next(steps, "")
