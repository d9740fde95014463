"""What the log says of several rolls taken together."""

from collections.abc import Sequence

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry
from gmscreen.dice import contest
from gmscreen.dice.contest import Rank, Winner


def label(draft: Draft, text: str) -> None:
    """What the rolls that follow are for."""
    if text:
        draft.tell("roll_label", name=text)


def settle(
    draft: Draft, first: tuple[str, Rank], second: tuple[str, Rank], on_a_tie: Winner = "tie"
) -> Winner:
    """Each side is a character and the rank of their roll."""
    winner = contest.winner(first[1], second[1])
    winner = on_a_tie if winner == "tie" else winner
    ahead, behind = (second, first) if winner == "second" else (first, second)
    draft.tell("opposed_tie" if winner == "tie" else "opposed_won", ahead[0], target=behind[0])
    return winner


def tally(draft: Draft, passed: Sequence[bool]) -> None:
    if len(passed) > 1:
        draft.tell("tally", n=sum(passed), rolls=len(passed))


def who_failed(entry: Entry) -> list[str]:
    """In an opposed roll, that is the loser."""
    rolls = (fact for fact in entry.facts if fact.kind == "action_roll")
    failed = [fact.who for fact in rolls if fact.details["outcome"] in ("failure", "critical_failure")]
    failed += (fact.target for fact in entry.facts if fact.kind == "opposed_won")
    return list(filter(None, failed))
