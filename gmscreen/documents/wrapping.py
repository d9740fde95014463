"""Telling a line that was cut to fit a page from one that its author ended."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmscreen.language import articles

ROW_NUMBER = re.compile(
    r"\s*(?P<low>[0-9]{1,3})(?:\s*(?:[-–—−‑/,]|à|to|ou|or)\s*(?P<high>[0-9]{1,3})|(?P<more>\s?\+))?"
    r"(?:\s*[:.)=→–—-]+\s+|\s*[:)→]|\s+|\.?$)"
)
SENTENCE_END = re.compile(r"[.!?…:][\s»”\"')*_]*$")
_LABEL = re.compile(r"[\w’' ]{2,24}\s?:")
_SHORT_LABEL = re.compile(r"[^\s:]++(?:\s++[^\s:]++){0,4}?(?:\s*+:|\s++(?:[–—]|--?\s))")
_NUMBER = re.compile(r"[0-9]+")
_PAGE_NUMBER = re.compile(r"[0-9]{1,4}")
_FULL_LINE = 45
_SHORTEST_PAGE = 12  # lines
_NEVER_LAST = {
    "à",
    "at",
    "de",
    "of",
    "to",
    "et",
    "and",
    "+",
    "x",
    *articles.SINGULAR,
    *articles.DEFINITE_PLURAL,
}


def is_figures(line: str) -> bool:
    """Whether the line is as dense in numbers as one of a stat block."""
    numbers = len(_NUMBER.findall(line))
    return numbers >= 3 and numbers * 3 > len(line.split())


def is_cut_short(line: str) -> bool:
    """Whether it ends in a word that ends no title and no sentence."""
    return line.rpartition(" ")[2] in _NEVER_LAST


def without_page_furniture(lines: Sequence[str]) -> list[str]:
    """Leaves out page numbers and running headers: a line that stands beside two numbers in a row, or more."""
    filled = [(place, line.strip()) for place, line in enumerate(lines) if line.strip()]
    beside: dict[str, list[tuple[int, int]]] = {}  # the place and the value of each number
    for index, (place, line) in enumerate(filled):
        if _PAGE_NUMBER.fullmatch(line):
            for other in {text for _place, text in filled[max(0, index - 1) : index + 2]}:
                beside.setdefault(other, []).append((place, int(line)))
    headers = {
        line
        for line, numbers in beside.items()
        if len(numbers) > 1
        and any(map(str.isalpha, line))
        and all(m == n + 1 and b - a > _SHORTEST_PAGE for (a, n), (b, m) in pairwise(numbers))
    }
    pages = {place: number for header in headers for place, number in beside[header]}
    if pages and filled[-1][1] == str(last := max(pages.values()) + 1):
        pages[filled[-1][0]] = last
    return [line for place, line in enumerate(lines) if place not in pages and line.strip() not in headers]


def joint(line: str, following: str, quoted: bool = False) -> str:
    """Returns what stands between two lines of a paragraph: a line break, a space, or nothing after a hyphen."""
    line, following = line.strip(), following.strip()
    runs_on = len(line) >= _FULL_LINE and line[-1].isalpha() and following[:1].islower()
    if quoted and not runs_on and _SHORT_LABEL.match(following):  # an aside may start there
        return "\n"
    if line[-1:] == "-" and line[-2:-1].isalpha() and following[:1].isalpha():
        return ""
    if following[:1].islower() and not (SENTENCE_END.search(line[-8:]) and re.match(r"d[0-9]", following)):
        return " "
    row = ROW_NUMBER.match(following)
    if row and (
        ROW_NUMBER.match(line) or (row["low"] in ("1", "01", "2") and re.search(r"(?i)d[0-9]", line))
    ):
        return "\n"
    if is_figures(line) or is_figures(following) or _LABEL.match(following) or following[:1] in "—–•":
        return " " if re.match(r"[—–][0-9]", following) else "\n"
    if len(line) >= _FULL_LINE or line.endswith(",") or is_cut_short(line):
        return " "
    return "\n"
