"""How much of the text after a label is its value."""

import re

from gmscreen.exchange.stat_blocks.joined_lines import (
    FILLER,
    SENTENCE_END,
    JoinedLines,
    has_open_bracket,
    must_go_on,
)
from gmscreen.exchange.stat_blocks.label_search import FoundLabel
from gmscreen.exchange.stat_blocks.lines import STAND_IN, StatLine
from gmscreen.exchange.stat_blocks.vocabulary import NAMED_LINE, POWER_LABEL
from gmscreen.language.folding import fold_same_length

_LONGEST_ITEM = 70  # a line of a list; a longer one is prose
_WRAPPED = 25  # a shorter line was ended on purpose
_DICE = re.compile(r"(?<![^\W\d])[dD][0-9]")
_LEAD = re.compile(r"(?: (?:[-–—]+ )?)?")
_QUOTED = re.compile(rf"\s?({STAND_IN.pattern}+)(?! [a-z,(])")
_OTHER_FIGURE = re.compile(
    r"(?<=[0-9BMHL)]), [^\W\d][^0-9,()\n]{2,30} [0-9]{2,3}[ ,;.]*$"
)  # “d6, Life force 14”
# A label that we do not know. “Sword: d6” is an item.
_OTHER_LABEL = re.compile(
    r"(?:[·•;]| [-–—]) (?=[A-ZÀ-Ý][^\s:,(]*(?: [^\s:,(]+){0,3} ?: (?![-+]?[0-9]|[dD][0-9]))"
)


def after(mark: FoundLabel, following: FoundLabel | None, joined: JoinedLines) -> tuple[str, int]:
    """Returns the label's value, with any column of items on as many lines, and where it ends."""
    limit = max(mark.end, following.start if following else len(joined.text))
    limit = min(limit, max(mark.end, joined.bracket_end(mark.start) or limit))
    if quoted := _QUOTED.match(joined.text, mark.end, limit):
        return quoted[1], quoted.end()
    lead = _LEAD.match(joined.text, mark.end, limit)
    start = lead.end() if lead else mark.end
    region = joined.text[start:limit].rstrip()
    if _heads_powers(mark, region):
        return "", mark.end
    # Scores may be those of the next character, whose name then stands before them.
    is_enclosed = following is not None and following.label.shape not in ("number", "heading")
    if is_enclosed and region.endswith("·") and "\n\n" not in region:
        text = region.replace("\n", " ")
    else:
        text = _Lines(joined, is_enclosed, mark.label.shape == "text").between(start, limit)
    if mark.label.shape == "text":
        return _tidy(text), start + len(text)
    text = _first_sentence(text)
    if mark.label.key in ("damage", "armour") and (other := _OTHER_FIGURE.search(text)):
        text = text[: other.start()]
    return _tidy(re.sub(r" ?[·•] ?", ", ", text.rstrip(FILLER + "."))), start + len(text)


def _heads_powers(mark: FoundLabel, below: str) -> bool:
    """“Special abilities” on a line of its own, over “Venom: …”."""
    is_over_a_name = below.startswith("\n") and NAMED_LINE.match(below.lstrip())
    return bool(is_over_a_name and re.fullmatch(POWER_LABEL, fold_same_length(mark.words)))


def _tidy(text: str) -> str:
    return re.sub(r"\n+", "\n", text).strip(" \n·•,;")


def _first_sentence(text: str) -> str:
    """In a column, only the last item can be followed by another sentence."""
    last_line = text.rstrip().rfind("\n") + 1
    stops = [found.start() for found in SENTENCE_END.finditer(text, last_line) if found[0][0] in ".!?…"]
    stops += [found.start() for found in _OTHER_LABEL.finditer(text, last_line)]
    outside = (stop for stop in sorted(stops) if not (has_open_bracket(text[:stop]) and ")" in text[stop:]))
    return text[: next(outside, len(text))]


class _Lines:
    """Follows a value from line to line. It is either a column of items, or text that may be wrapped."""

    def __init__(self, joined: JoinedLines, is_enclosed: bool, is_text: bool) -> None:
        self._joined, self._is_enclosed, self._is_text = joined, is_enclosed, is_text
        self._is_column = False
        self._is_airy = False  # with an empty line after each item, as blogs have

    def between(self, start: int, limit: int) -> str:
        """It keeps its length, so that a place in it is a place in the joined lines."""
        spans = self._joined.spans(start, limit)
        _first, end, above = next(spans)
        previous = self._joined.text[start:end]
        parts, blanks, self._is_column = [previous], 0, not previous.strip()
        for first, last, line in spans:
            if not line.text:
                blanks += 1
                continue
            text = self._joined.text[first:last]
            brings_the_next = len(text) < len(line.text) and (
                text.rstrip().endswith((":", "(")) or bool(blanks and previous.strip())
            )
            ends_a_story = (
                self._is_text
                and previous.endswith(".")
                and not line.bullet
                and self._joined.is_a_title(first)
            )
            if not text or line.heading or brings_the_next or ends_a_story:
                break
            is_held = previous.strip() and not line.bullet and self._joined.bracket_end(first) is not None
            if not (joint := " " if is_held else self._joint(previous, above, text, line, blanks > 0)):
                break
            parts += [joint * (blanks + 1), text]
            previous, above, blanks = text, line, 0
        return "".join(parts)

    def _joint(self, previous: str, above: StatLine, text: str, line: StatLine, after_blank: bool) -> str:
        """A space for a wrap, a line break for another item, and nothing where the value has ended."""
        is_item = self._is_text or not _is_prose(text)
        if not previous.strip():
            self._is_airy = after_blank and self._is_enclosed
            return "\n" if is_item or line.bullet else ""
        if after_blank:
            return "\n" if (self._is_airy and is_item) or (line.bullet and above.bullet) else ""
        if line.bullet:
            self._is_column = self._is_column or not (above.in_a_list or ":" in text)
            return "\n" if self._is_column else ""
        if self._is_column and above.bullet and ":" in previous and ":" not in text:
            return " "  # the description of an item goes on, even after a full stop
        may_wrap = not previous.endswith(".")
        is_short_item = self._is_column and len(previous) < _WRAPPED and "," not in previous + text
        if may_wrap and (must_go_on(previous, text) or (text[0].islower() and not is_short_item)):
            return " "
        if self._is_column:
            return "\n" if is_item else ""
        if may_wrap and is_item and self._is_enclosed and len(above.text) >= _WRAPPED and ":" not in text:
            return "" if re.search(r"[0-9)][BMHL]?$", previous) else " "
        return ""


def _is_prose(line: str) -> bool:
    """Whether a line is a sentence, and no part of a list."""
    if ":" in line or "(" in line or _DICE.search(line):
        return False
    commas = line.count(",")
    if line.endswith("."):
        return line.count(" ") > 3 + 2 * commas
    return len(line) > _LONGEST_ITEM and commas < 3
