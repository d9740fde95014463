"""Where one character ends and the next begins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import ASIDE
from gmscreen.exchange.shared_columns import NAME
from gmscreen.exchange.stat_blocks import after_scores, bystanders, title_choice, titles, unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import StatLine
from gmscreen.exchange.stat_blocks.title_choice import Likelihood
from gmscreen.exchange.stat_blocks.vocabulary import LOOT
from gmscreen.i18n import _
from gmscreen.notation import rewards

_FAR = 12  # sentences between two scores that cannot be of one character
_MOST_STRAYS = 3  # short lines with no label, between two parts of a stat block
_LONGEST_TAIL = 3_000  # characters after a stat block that may still describe its subject


class StatBlock(NamedTuple):
    title: Fragment | None
    fragments: Sequence[Fragment]
    in_a_sentence: bool = False
    problem: str = ""


@dataclass
class _Scores:
    """Numbers that belong together, by their places among the fragments."""

    start: int  # the title, if there is one
    first: int
    last: int
    is_apart: bool  # from the numbers before, whatever they are
    titled: Likelihood = Likelihood.NONE
    title: Fragment | None = None
    in_a_sentence: bool = False
    keys: set[str] = field(default_factory=set)


def split(fragments: list[Fragment], columns: Columns, in_prose: bool) -> Iterator[StatBlock]:
    """Yields the fragments of each character. With `in_prose`, the text around a block is about other things."""
    groups, doubled = _groups(fragments, columns), _side_by_side(fragments)
    proper = bystanders.proper_words(fragments) if in_prose else set()
    for is_doubled, pairs in groupby(
        zip_longest(groups, groups[1:]),
        lambda pair: any(fragments[n].line.first in doubled for n in (pair[0].first, pair[0].last)),
    ):
        blocks = [_block(fragments, *pair, columns, in_prose, proper) for pair in pairs]
        if is_doubled:
            problem = _("These stat blocks stand side by side. Put one under the other.")
            parts = [part for block in blocks for part in (block.title, *block.fragments) if part]
            yield StatBlock(None, parts, problem=problem)
        else:
            yield from (block for block in blocks if _is_a_character(block, columns))


def whole(fragments: list[Fragment], columns: Columns) -> StatBlock:
    """Returns them all as one stat block, which has a problem if it gives the scores twice."""
    keys = Counter(each.key for each in fragments if each.is_number and each.key != ASIDE)
    is_several = sum(count > 1 for count in keys.values()) > 1
    problem = _("These lines hold the scores of more than one character.") if is_several else ""
    first = next(iter(_stretches(fragments, columns)), None)
    if not first or not first.title:
        return StatBlock(None, fragments, problem=problem)
    rest = fragments[: first.start] + fragments[first.start + 1 :]
    return StatBlock(first.title, rest, first.in_a_sentence, problem)


def _block(
    fragments: list[Fragment],
    group: _Scores,
    following: _Scores | None,
    columns: Columns,
    in_prose: bool,
    proper: set[str],
) -> StatBlock:
    limit = following.start if following else len(fragments)
    if following and not following.title and (opening := _line_start(fragments, limit)) > group.last:
        limit = opening  # the words that bring in other scores
    start, title = group.start, group.title
    if in_prose and title and _heads_a_scene(fragments, group, columns):
        start, title, group.in_a_sentence = group.first, None, True
    end = _end(fragments, group, limit, in_prose, columns)
    if in_prose:
        end = group.last + 1 + bystanders.first(fragments[group.last + 1 : end], title, proper, columns)
    skipped = title is not None and (title is fragments[start] or group.in_a_sentence)
    parts = fragments[start + skipped : end]
    if in_prose and title and group.in_a_sentence:
        parts = [each for n, each in enumerate(parts, start + 1) if n >= group.first or each.label]
    return StatBlock(title, parts, group.in_a_sentence)


def _line_start(fragments: list[Fragment], index: int) -> int:
    return next(
        (n for n in range(index, max(-1, index - title_choice.LOOK_BACK), -1) if fragments[n].opens), index
    )


def _heads_a_scene(fragments: list[Fragment], group: _Scores, columns: Columns) -> bool:
    """Scores at the end of a sentence are not those of a heading above, unless it gives a rank or a count."""
    before = fragments[group.first - 1]
    if (
        not group.title
        or not group.title.line.heading
        or fragments[group.first].opens
        or before is group.title
    ):
        return False
    is_prose = not (
        before.label
        or columns.qualifiers(before.text.strip("."))
        or unlabelled.sorted_items(before.text, columns)
    )
    return is_prose and not titles.read(group.title.text, columns).is_qualified


def _side_by_side(fragments: list[Fragment]) -> set[int]:
    """The lines that give a score twice, right under or over one that gives others twice."""
    twice: dict[int, set[str]] = {}
    for line, numbers in groupby(
        (each for each in fragments if each.is_number), lambda each: each.line.first
    ):
        keys = Counter(each.key for each in numbers if each.line.first == each.last and each.key != ASIDE)
        if repeated := {key for key, count in keys.items() if count > 1}:
            twice[line] = repeated
    return {
        line
        for line, keys in twice.items()
        if any(other in twice and keys.isdisjoint(twice[other]) for other in (line - 1, line + 1))
    }


def _stretches(fragments: list[Fragment], columns: Columns) -> list[_Scores]:
    """A new one begins after anything like a title, and at a score that is given again."""
    found: list[_Scores] = []
    for index, fragment in enumerate(fragments):
        if not fragment.is_number:
            continue
        after = found[-1].last + 1 if found else 0
        since = max(after, index - title_choice.LOOK_BACK)
        loose = [each for each in fragments[since:index] if not each.label]
        is_apart = not found or len(loose) > _FAR or any(each.line.heading for each in loose)
        if found and found[-1].in_a_sentence:
            is_apart = is_apart or any(_is_next_item(each, fragments[after - 1]) for each in loose)
        if choice := title_choice.choose(fragments[since:index], fragment, columns):
            start, is_certain = since + choice.place, choice.likelihood == Likelihood.CERTAIN
            title = replace(fragments[start], text=choice.noun) if choice.noun else fragments[start]
            is_told = bool(choice.noun)
            found.append(
                _Scores(start, index, index, is_apart or is_certain, choice.likelihood, title, is_told)
            )
        elif is_apart or loose or fragment.key in found[-1].keys:
            found.append(
                _Scores(_with_labels_above(fragments, index, after, not found), index, index, is_apart)
            )
        found[-1].last = index
        found[-1].keys |= {fragment.key} - {ASIDE}
    return found


def _with_labels_above(fragments: list[Fragment], index: int, floor: int, any_label: bool) -> int:
    while index > floor and (label := fragments[index - 1].label) and (any_label or label.shape == "heading"):
        index -= 1
    return index


def _groups(fragments: list[Fragment], columns: Columns) -> list[_Scores]:
    groups: list[_Scores] = []
    for each in _stretches(fragments, columns):
        keys = each.keys | ({"vitality"} if "hp" in each.keys and each.titled >= Likelihood.PLAIN else set())
        repeated = len(keys & groups[-1].keys) if groups else 0
        is_apart = each.is_apart and not (groups and _is_a_subsection(each.title, groups[-1].title, columns))
        if groups and _is_in_passing(fragments, groups[-1]) and each.title:
            is_apart |= each.title.opens == "paragraph"
        if is_apart or repeated > (each.titled < Likelihood.PLAIN):
            if groups and each.titled <= Likelihood.FAINT:
                _take_title_from_list(fragments, each, groups[-1].last)
            groups.append(each)
        else:
            groups[-1].last = each.last
            groups[-1].keys |= each.keys
    return groups


def _is_in_passing(fragments: list[Fragment], group: _Scores) -> bool:
    return group.in_a_sentence or fragments[group.last].in_brackets


def _is_a_subsection(title: Fragment | None, above: Fragment | None, columns: Columns) -> bool:
    if not title or not above or titles.read(title.text, columns).is_qualified:
        return False
    return 0 < above.line.heading < title.line.heading


def _take_title_from_list(fragments: list[Fragment], scores: _Scores, floor: int) -> None:
    """With no empty line between two characters, the name of the second ends a list of the first."""
    for index in range(scores.first - 1, floor, -1):
        fragment = fragments[index]
        if fragment.label and "\n" in fragment.text:
            rest, _break, name = fragment.text.rpartition("\n")
            if name[:1].isupper() and not scores.is_apart:
                scores.title = Fragment(
                    name, StatLine(fragment.last, fragment.last, name), fragment.last, "line"
                )
                scores.start, fragment.text, fragment.last = index + 1, rest, fragment.last - 1
            return


def _end(fragments: list[Fragment], group: _Scores, limit: int, in_prose: bool, columns: Columns) -> int:
    level = group.title.line.heading if group.title else 0
    tail = range(group.last + 1, limit)
    for index in tail:
        fragment = fragments[index]
        is_their_label = fragment.label and not (in_prose and fragment.key == LOOT)
        if not is_their_label and fragment.line.heading and (not level or fragment.line.heading <= level):
            tail = range(tail.start, index)
            break
    if not in_prose and sum(len(fragments[index].text) for index in tail) <= _LONGEST_TAIL:
        return tail.stop
    title = titles.read(group.title.text if group.title else "", columns)
    has_the_section = level and title.is_qualified and not fragments[group.start].line.in_a_scene
    is_in_passing = _is_in_passing(fragments, group)
    # The cells of a table do not say that they are in a quotation.
    quoted = max(fragments[n].line.quoted for n in (group.start, group.last))
    starts = [n for n in tail if fragments[n].opens == "paragraph"]
    ends = dict(pairwise((*starts, tail.stop)))
    for index in tail:
        fragment = fragments[index]
        if group.in_a_sentence and _is_next_item(fragment, fragments[group.last]):
            return index
        if index in ends:
            if title.how_many and fragment.key == LOOT and not rewards.is_for_each(fragment.text):
                return index
            if fragment.key == "xp" or (fragment.line.quoted > quoted and not fragment.label):
                return index
            is_theirs = fragment.label or (
                has_the_section and not after_scores.is_about_the_scene(fragment.line)
            )
            if not (
                is_theirs
                or after_scores.is_under_powers(fragments[group.last : index], fragment)
                or after_scores.goes_on(fragments[index : ends[index]], columns)
                or after_scores.leads_to_more(
                    fragments[index : min(index + _MOST_STRAYS + 1, tail.stop)], columns
                )
            ):
                return index
        elif not (fragment.label or fragment.in_brackets or unlabelled.sorted_items(fragment.text, columns)):
            is_the_story = is_in_passing and not after_scores.may_open_a_power(fragment)
            if is_the_story or _begins_something_else(fragments, index, tail.stop, columns):
                return index
    return tail.stop


def _is_next_item(fragment: Fragment, above: Fragment) -> bool:
    """Whether it opens another item of the list in which `above` stands."""
    return bool(fragment.opens and fragment.line.bullet and above.line.in_a_list and not fragment.label)


def _begins_something_else(fragments: list[Fragment], index: int, limit: int, columns: Columns) -> bool:
    """Text copied from a PDF has no empty lines: there, a title ends a stat block unless more of its labels follow."""
    fragment = fragments[index]
    if not fragment.is_a_title or fragment.line.bullet or columns.qualifiers(fragment.text):
        return bool(fragment.opens) and after_scores.is_about_the_scene(fragment.line)
    if index + 1 < limit and fragments[index + 1].key not in ("", ASIDE):
        return False
    is_a_figure = not fragment.text.isdecimal() and fragment.text[-1].isdecimal()
    return not (is_a_figure or after_scores.power(fragment.line.text, columns))


def _is_a_character(block: StatBlock, columns: Columns) -> bool:
    """Prose names scores too: “Strength +1, Agility +1 and Mind −1”."""
    numbers = {
        fragment.key: fragment.text
        for fragment in block.fragments
        if fragment.is_number and fragment.key != ASIDE
    }
    if vitality := unlabelled.vitality(block.fragments, columns):
        numbers["vitality"] = vitality.text
    lists = {fragment.key for fragment in block.fragments if fragment.key and fragment.text} - {
        *numbers,
        ASIDE,
        NAME,
    }
    scores = sum(map(columns.is_expected, numbers))
    others = len(numbers) - scores + len(lists)
    places = [n for n, fragment in enumerate(block.fragments) if fragment.is_number]
    between = block.fragments[places[0] : places[-1]] if len(places) == 2 else ()
    if any(not each.label and each.text.count(" ") > 3 for each in between):
        return False  # two figures, each in a sentence of its own
    if all(text[0] in "+-" for text in numbers.values()):
        return scores >= (4 if lists else 6)
    if len(numbers) >= 2 and others >= 3:  # “Attack +2, damage d6, lifeblood 5”
        return True
    if not block.title:
        return scores >= 4 or (scores >= 2 and others > 0)
    has_rank = any(
        columns.qualifiers(fragment.text) for fragment in block.fragments[:3] if not fragment.label
    )
    title = titles.read(block.title.text, columns)
    if others and (has_rank or title.said or (title.how_many and numbers)):
        return True
    return scores > 0 and len(numbers) >= 2 and scores + others >= 3
