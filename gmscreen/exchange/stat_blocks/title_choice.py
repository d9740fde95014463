"""Which of the lines above some scores names their character."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from gmscreen import limits
from gmscreen.documents.text_reader import is_division
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.shared_columns import NAME
from gmscreen.exchange.stat_blocks import sentence_titles, titles, unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import STAND_IN
from gmscreen.language import plurals
from gmscreen.language.folding import fold
from gmscreen.notation import counts

LOOK_BACK = 40  # fragments
_MOST_WORDS = 8  # in a name
_MOST_WORDS_RUN_IN = 6  # in a plain one on the line of its scores, where more are a sentence
_LONGEST_TITLE = 100
_FAR_ABOVE = 6  # fragments
_NEAR = 3  # sentences between a name and its scores, under a heading that may be a scene's
# “Phorbas: he keeps the ferry.”
_NAME_THEN_MORE = re.compile(r"(?:\S+ ){0,3}\S+(?: ?:| [-–—]| \()")


class Likelihood(IntEnum):
    NONE = 0
    FAINT = 1  # “Guard 1” may be a career
    PLAIN = 2
    BOLD = 3
    CERTAIN = 4


class TitleChoice(NamedTuple):
    place: int  # among the fragments
    likelihood: Likelihood
    noun: str = ""  # the title, where the fragment is a sentence


def choose(above: Sequence[Fragment], scores: Fragment, columns: Columns) -> TitleChoice | None:
    """Returns which fragment of `above` names the character, if any."""
    if told := sentence_titles.find(above, scores):
        return TitleChoice(told[0], Likelihood.PLAIN, told[1])
    possible = _possible(above, scores, columns)
    likely = [each for each in possible if each.likelihood >= Likelihood.PLAIN]
    starts = [n for n, fragment in enumerate((*above, scores)) if fragment.opens == "paragraph"]
    beside_scores = [each for each in likely if each.place >= max(starts, default=0)]
    return _best(beside_scores or _under_a_scene(likely, above, columns) or likely, above) or next(
        iter(possible), None
    )


def _possible(above: Sequence[Fragment], scores: Fragment, columns: Columns) -> list[TitleChoice]:
    """The nearest first, and none beyond a heading or a certain one. A plain line that is far gives way to a near one."""
    found: list[TitleChoice] = []
    is_on_their_line = not scores.opens
    for place in reversed(range(len(above))):
        fragment = above[place]
        is_outdone = not (fragment.line.heading or fragment.line.bold or fragment.label) and any(
            each.likelihood >= Likelihood.PLAIN and each.place - place > _FAR_ABOVE for each in found
        )
        if likelihood := Likelihood.NONE if is_outdone else _likelihood(fragment, is_on_their_line, columns):
            found.append(TitleChoice(place, likelihood))
        if likelihood == Likelihood.CERTAIN or (fragment.line.heading and not fragment.label):
            break
        is_on_their_line = is_on_their_line and not fragment.opens
    return found


def _under_a_scene(
    likely: list[TitleChoice], above: Sequence[Fragment], columns: Columns
) -> list[TitleChoice]:
    """After a heading and its prose, a line on its own is the name."""
    heading = above[likely[-1].place] if likely else None
    if not heading or not heading.line.heading or titles.read(heading.text, columns).is_qualified:
        return []
    places = {each.place for each in likely}
    prose = [n for n in range(min(places), len(above)) if n not in places and not above[n].label]
    alone = (each for each in likely if above[each.place].opens == "paragraph")
    return [each for each in alone if prose and prose[0] < each.place >= prose[-1] - _NEAR]


def _best(choices: list[TitleChoice], above: Sequence[Fragment]) -> TitleChoice | None:
    """The likeliest and nearest. Of several plain lines in a row, the first is the name."""
    best = max(choices, key=lambda each: each.likelihood, default=None)
    while best and above[best.place].opens != "paragraph":
        higher = TitleChoice(best.place - 1, Likelihood.PLAIN)
        if best.likelihood != Likelihood.PLAIN or higher not in choices:
            break
        best = higher
    return best


def _likelihood(fragment: Fragment, is_on_their_line: bool, columns: Columns) -> Likelihood:
    text, line = fragment.text, fragment.line
    if fragment.label:
        return Likelihood.CERTAIN if fragment.key == NAME and text else Likelihood.NONE
    if len(text) > 4 * limits.NAME_LENGTH or titles.is_section(text) or is_division(text):
        return Likelihood.NONE
    if STAND_IN.match(text) and line.bold:
        return Likelihood.CERTAIN
    name, said, _rest, how_many = titles.read(text, columns, line.bold)
    if not any(map(str.isalpha, name)) or len(name) > limits.NAME_LENGTH:
        return Likelihood.NONE
    if line.heading and fragment.opens:
        return Likelihood.CERTAIN
    if _is_a_labelled_figure(text, name):
        return Likelihood.FAINT
    # Further into a sentence, as in “a Hard (1) roll”, a number counts nobody.
    is_counted = (
        how_many and text.startswith(name) and text[len(name) :].partition(how_many)[0].count(" ") <= 3
    )
    if is_on_their_line and how_many and text.rstrip(" :") == f"{how_many.lstrip('×')} {name}":
        return Likelihood.PLAIN  # “3 guards:”, with their scores after it
    has_rank = bool(said.keys() - {"size"} or is_counted)
    if any(each and text.startswith(each) for each in line.bold):
        is_a_label = text[len(name) :].lstrip().startswith(":") and not text.endswith(":")
        return Likelihood.CERTAIN if has_rank else Likelihood.FAINT if is_a_label else Likelihood.BOLD
    if name.count(" ") >= _MOST_WORDS:
        return Likelihood.NONE
    if columns.qualifiers(text.strip("().")):  # “Coriace”, under a name or for want of one
        return Likelihood.FAINT if name[0].isupper() else Likelihood.NONE
    if has_rank and (fragment.opens == "paragraph" or not text[0].islower()):
        return Likelihood.CERTAIN
    if name.count(" ") >= _MOST_WORDS_RUN_IN if is_on_their_line else not fragment.opens:
        return Likelihood.NONE
    if name[0].islower() or len(text) > _LONGEST_TITLE or unlabelled.sorted_items(text, columns):
        return Likelihood.FAINT
    return _likelihood_of_plain_words(text, is_on_their_line and bool(fragment.opens))


def _is_a_labelled_figure(text: str, name: str) -> bool:
    """“Level: 2” and “Number: 2 per hero”, as against “Rats: 2”."""
    label, _colon, figure = text.partition(":")
    is_singular = label.strip() == name and not any(map(plurals.may_be_plural, fold(name).split()))
    return counts.is_label(label) or (is_singular and figure.strip().isdecimal())


def _likelihood_of_plain_words(text: str, opens_their_line: bool) -> Likelihood:
    if opens_their_line and text.count(" ") < 4:
        return Likelihood.PLAIN
    is_a_sentence = text.endswith((".", "!", "?", "…"))
    if is_a_sentence or (re.search(r": ?\S", text) and not titles.has_prefix(text)):
        return Likelihood.FAINT if _NAME_THEN_MORE.match(text) else Likelihood.NONE
    return Likelihood.PLAIN
