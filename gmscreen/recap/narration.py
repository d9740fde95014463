"""One action, as the players' screen tells it. It is made from what they may know, and nothing else."""

import dataclasses
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.log import Fact, Phrasebook
from gmscreen.dice.source import Faces
from gmscreen.i18n import N_, _
from gmscreen.language.naming import say
from gmscreen.recap import words
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.text import capitalised, figure, labelled
from gmscreen.values import Value

Luck = Literal["triumph", "success", "failure", "disaster", "none"]
_UNNARRATED = frozenset(
    {
        *(
            "turn",
            "fight_started",
            "fight_ended",
            "fight_paused",
            "fight_resumed",
            "fight_toll",
            "still_there",
            "sits_out",
        ),
        *("handout_shown", "text_shown", "remark", "effect_ran_out", "days_passed", "delayed"),
        *("effect_ended", "counter_moved", "own_counter_moved"),  # the screen shows these as they are now
    }
)
ROUTS = ("routed", "all_fled", "all_surrendered")
_NARRATED = {"revealed": N_("{who} appears!")}
_WITHOUT_THE_UNSEEN = {"given": N_("{target} receives: {name}.")}
# In an opposed roll only the comparison counts. By kind of fact: how its subject fared, then its target.
_CONTESTS: dict[str, tuple[tuple[str, Luck], tuple[str, Luck]]] = {
    "opposed_won": ((N_("Wins"), "success"), (N_("Loses"), "failure")),
    "opposed_tie": ((N_("Tie"), "none"), (N_("Tie"), "none")),
}


class ToldRoll(Value, frozen=True):
    name: str  # empty if the title says whose it is
    faces: Faces
    verdict: str
    luck: Luck
    outcome_text: str = ""  # in a group roll, what came of it


class Narration(Value, frozen=True):
    title: str = ""
    throws: tuple[ToldRoll, ...] = ()
    asides: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # to be set in bold
    harmed: tuple[str, ...] = ()  # the ids of those who were hurt and did not fall, and of groups


def is_roll(fact: Fact) -> bool:
    return "outcome" in fact.details


def passed(roll: Fact) -> bool:
    return str(roll.details["outcome"]).endswith("success")


def luck_of(roll: Fact) -> Luck:
    if roll.details["outcome"] in ("success", "failure"):
        return "success" if passed(roll) else "failure"
    return "triumph" if passed(roll) else "disaster"


def narrate(facts: Sequence[Fact], phrasebook: Phrasebook, vocabulary: Vocabulary) -> Narration | None:
    """None if there is nothing to tell."""
    told = [f for f in facts if f.kind not in _UNNARRATED and f.kind not in vocabulary.unnarrated]
    if told and told[0].kind in ROUTS:  # a sentence for each would fill the screen
        told = told[:1]
    if _is_unsoftened(facts, vocabulary):  # so that no armour is spoken of
        plain = {kind: text for kind, text in vocabulary.narrated.items() if kind not in vocabulary.harms}
        vocabulary = dataclasses.replace(vocabulary, narrated=plain)
    narration = _Narrator(told, phrasebook, vocabulary).tell()
    return narration if narration.title or narration.results else None


def _is_unsoftened(facts: Sequence[Fact], vocabulary: Vocabulary) -> bool:
    """Whether the players know that each blow cost exactly its damage."""
    return all(
        loss and loss.kind in vocabulary.losses and words.amount(loss) == words.amount(blow)
        for blow, loss in zip_longest(facts, facts[1:])
        if blow.kind in vocabulary.harms
    )


class _Narrator:
    def __init__(self, facts: Sequence[Fact], phrasebook: Phrasebook, vocabulary: Vocabulary) -> None:
        self._facts, self._phrasebook, self._vocabulary = facts, phrasebook, vocabulary
        self._rolls = list(filter(is_roll, facts))
        self._harmed = [fact.who for fact in facts if fact.kind in vocabulary.harms and fact.who]

    def tell(self) -> Narration:
        if self._rolls and self._rolls[0].kind == "attack":
            narration = self._attack(*self._rolls)
        elif len(self._rolls) > 1 or (self._rolls and self._facts[0].kind == "power_used"):
            narration = self._group_roll()
            if self._belies_its_dice(narration):  # “9, failure” over “7, success” reads as a mistake
                narration = replace(
                    narration, throws=tuple(replace(each, faces=()) for each in narration.throws)
                )
        elif self._rolls:
            narration = self._single_roll(self._rolls[0])
        elif self._facts and self._facts[0].kind == "free_roll":
            narration = self._free_roll(self._facts[0])
        else:
            narration = Narration(results=self._sentences(self._facts))
        # After these, how they are faring is no news.
        no_news = {*self._vocabulary.falls, "unharmed"} - {self._vocabulary.group_fall}
        passed_over = {fact.who for fact in self._facts if fact.kind in no_news}
        names = (capitalised(fact.noun(role).text) for fact in self._facts for role in ("who", "target"))
        return replace(
            narration,
            asides=(
                *[_("Modifiers count too, and are not shown.")] * self._belies_its_dice(narration),
                *narration.asides,
            ),
            names=tuple(dict.fromkeys(filter(None, names))),
            harmed=tuple(who for who in dict.fromkeys(self._harmed) if who not in passed_over),
        )

    def _belies_its_dice(self, narration: Narration) -> bool:
        """Totals are withheld, since they would give a foe's defence away, so a 9 can be seen to fail."""
        needed = self._vocabulary.passing_total
        return needed is not None and any(
            (sum(each.faces) >= needed) != (each.luck == "success")
            for each in narration.throws
            if each.faces and each.luck in ("success", "failure")
        )

    def _attack(self, attack: Fact, *others: Fact) -> Narration:
        """A defence shows its dice only if they decided the matter."""
        falls = (fact.who for fact in self._facts if fact.kind in self._vocabulary.falls)
        struck = {*self._harmed, *falls}
        title = _("{who} hits {target}") if attack.target in struck else _("{who} attacks {target}")
        throws, asides, results = [self._throw(attack)], [], self._sentences(self._facts)
        for roll in others:
            name = roll.noun("who")
            defence = self._vocabulary.defences.get(roll.kind)
            if defence is None:
                throws.append(self._throw(roll, words.detail(roll, "who")))
                continue
            stops = roll.who not in struck and passed(roll)
            throws += [self._throw(roll, self._subject(roll))] * stops
            told = say(
                _(defence.stops if stops else defence.in_vain if passed(roll) else defence.fails), who=name
            )
            if roll.who == attack.who:  # against a riposte, which is told first
                before = len(self._sentences(self._facts[: self._facts.index(roll)]))
                results = (*results[:before], capitalised(told), *results[before:])
            else:
                asides.append(told)
        return Narration(
            say(title, who=attack.noun("who"), target=attack.noun("target")),
            tuple(throws),
            tuple(map(capitalised, asides)),
            results,
        )

    def _single_roll(self, roll: Fact) -> Narration:
        title = f"{words.detail(roll, 'who')} · {self._subject(roll)}"
        return Narration(title, (self._throw(roll),), results=self._sentences(self._facts))

    def _group_roll(self) -> Narration:
        """What follows a roll and befalls the same character goes on its line."""
        throws: list[ToldRoll] = []
        rest, roller = [], None
        lines: dict[str | None, int] = {}  # by roller
        subjects = list(dict.fromkeys(map(self._subject, self._rolls)))
        for fact in self._facts:
            if is_roll(fact):
                roller, lines[fact.who] = fact.who, len(throws)
                throws.append(self._throw(fact, words.detail(fact, "who")))
            elif (line := lines.get(fact.who or roller)) is not None:
                outcome_text = " ".join(filter(None, (throws[line].outcome_text, *self._sentences([fact]))))
                throws[line] = replace(throws[line], outcome_text=outcome_text)
            else:
                rest.append(fact)
        cause = self._sentences(self._facts[: self._facts.index(self._rolls[0])])
        results = tuple(each for each in self._sentences(rest) if each not in cause)
        if cause and len(lines) == len(subjects) == 1 < len(throws):  # or nothing says what they are for
            cause = (*cause, labelled(subjects[0], "").rstrip())
        return Narration(" ".join(cause) or " · ".join(subjects), tuple(throws), results=results)

    def _free_roll(self, fact: Fact) -> Narration:
        throw = ToldRoll("", _faces(fact), figure(words.amount(fact)), "none")
        return Narration(words.detail(fact, "formula"), (throw,))

    def _subject(self, roll: Fact) -> str:
        usual = _(self._phrasebook.words["roll"].get(roll.kind, ""))
        return capitalised(words.detail(roll, "action") or words.detail(roll, "name") or usual)

    def _throw(self, roll: Fact, name: str = "") -> ToldRoll:
        if contest := next((fact for fact in self._facts if fact.kind in _CONTESTS), None):
            fared, luck = _CONTESTS[contest.kind][roll.who != contest.who]
            return ToldRoll(name, _faces(roll), _(fared), luck)
        verdict = _(self._phrasebook.words["outcome"].get(str(roll.details["outcome"]), ""))
        return ToldRoll(name, _faces(roll), capitalised(verdict), luck_of(roll))

    def _sentences(self, facts: Sequence[Fact]) -> tuple[str, ...]:
        narrated = {**_NARRATED, **self._vocabulary.narrated}
        told = (
            words.sentence(self._phrasebook, fact, narrated.get(fact.kind))
            or words.sentence(self._phrasebook, fact, _WITHOUT_THE_UNSEEN.get(fact.kind))
            for fact in facts
            if not is_roll(fact)
        )
        return tuple(dict.fromkeys(filter(None, told)))


def _faces(roll: Fact) -> Faces:
    faces = roll.details.get("dice")
    return faces if isinstance(faces, tuple) else ()
