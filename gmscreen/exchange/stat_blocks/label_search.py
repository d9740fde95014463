"""Where the labels are in a text. The same word is a label in “Strength 2”, and none in “the strength of ten”."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from gmscreen import cells
from gmscreen.exchange.game_format import StatLabel
from gmscreen.exchange.stat_blocks.vocabulary import LOOT, POWER_LABEL, StatVocabulary
from gmscreen.language.folding import fold_same_length
from gmscreen.progress import Progress, unwatched

_LOOK = 60  # characters on either side of a word
_SURE = 3  # so many numbers in a row are no sentence
_COMMON_WORDS = {"for", "per", "con", "will", "min", "app", "ran", "mis", "vit", "force", "points", "point"}
_ATTACKS_A_ROUND = StatLabel("actions", "number", "")
_BREAK = re.compile(r"[.\n]")
_LONGEST_BRACKET = 400
_FIGURE = r"(?:[+-] ?)?[0-9]{1,4}(?![0-9]|[.,][0-9](?![0-9]*[,/])|d[0-9]|[^\W\d]{1,2}\b)"
# “Agility: 1 (0)”, “Vigueur (VIG) 2”, “Lifeblood 12/12”, “Attack (×2) +2”.
_VALUE = re.compile(
    r"(?: ?\([x×] ?(?P<times>[2-9])\)(?: ·)?)?"
    rf"\.?(?: \([a-z]{{2,4}}\))?\s*(?:[:=]\s*|- (?=[+-]))?(?:(?P<n>{_FIGURE})|[(\[](?P<held>{_FIGURE})[)\]])"
    r"(?: ?/ ?(?P<full>[0-9]{1,4})(?![0-9]| ?/))?(?P<aside> ?\([^()\n]{1,70}\))?(?: (?:each|chacune?)\b)?"
)
_VALUES = re.compile(rf"\.?\s*[:=]?\s*\(?((?:{_FIGURE}|-(?=\s))(?:(?:\s*[/,;·]\s*|\s+){_FIGURE}){{1,15}})\)?")
_NO_VALUE = re.compile(r"\.? ?(?:[:=](?: ?-+)?|-+)(?= |\n|$|[,;])")
_VALUE_BEFORE = re.compile(r"(?:^|[\n,;·•] ?)([0-9]{1,4}) $")
_ALL_ZERO = re.compile(r" (?:(?:all|tous|toutes)(?: a| at)? )?0(?=$|[\n,;.]| ·)")
_COLON = re.compile(r"(?: ?\((?:s|[a-z ]{2,20})\))?\s?[:=]")
_ADJECTIVE_AND_COLON = re.compile(r" [a-z]+ ?:(?=\n|$)")  # “Pouvoirs démoniaques :”, over a list
_ADJECTIVE = re.compile(r" [a-z]+(?=\n|$)")  # the same in bold, where it needs no colon
_DASH = re.compile(r" -+ ")
_FIGURES_NEXT = re.compile(r"\s+\(?(?:[0-9]*d[0-9]|[0-9]+(?![^\W\d]| [a-z]))")
_OPENS = re.compile(r"(?:^|[\n·•;.!?]| -+) ?$")
_AFTER_FIGURES = re.compile(r"(?:[0-9][bmhl]?|\)) $")
_IN_A_LIST = re.compile(r"[,:(&+/]\s*$")
_WRAPPED_WORDS = re.compile(r"[,;] [a-z]+\n$")  # “…; light”, and then “armour (d6-3)”
_CLOSES = re.compile(r" ?(?:$|[\n·•,;.()/-])")
_PUNCTUATION = re.compile(r"[\s·•,;./()\[\]-]*")
# What follows a word that is part of a name or of a sentence: “Armure de cuir”, “Protection from evil”.
_NOT_A_VALUE = re.compile(
    r"\s+(?:d'|(?:de|du|des|a|au|aux|en|et|est|sont|of|from|and|is|are|in|legere|moyenne|lourde|complete"
    r"|improvisee|favorite|naturelle|blanche|divine)s?\b(?! [a-z]+ \(?[0-9]*d[0-9]))"
)
# “Armour; pack leader”, or “Weapons improved: a bonus die”.
_PART_OF_A_NAME = re.compile(r" (?:[;,]|[a-z]+ ?:(?! ?\(?[-+]?[0-9]*d?[0-9]))")


@dataclass
class FoundLabel:
    start: int
    end: int
    label: StatLabel
    words: str  # as written
    value: str = ""  # of a number
    aside: str = ""  # in brackets after a number
    is_doubtful: bool = False  # a number that counts only among several: “Mind (-2)”, “for 3”

    @property
    def is_number(self) -> bool:
        return self.label.shape == "number"


def find(
    text: str, words: StatVocabulary, progress: Progress = unwatched, bold: Container[tuple[int, int]] = ()
) -> list[FoundLabel]:
    """`bold` holds the start and end of each phrase in bold."""
    finder = _Finder(text, words, bold)
    for hit in words.pattern.finditer(finder.plain):
        progress(hit.start(), len(text))
        finder.consider(hit)
    return list(finder.believable())


class _Finder:
    def __init__(self, text: str, words: StatVocabulary, bold: Container[tuple[int, int]]) -> None:
        self.text, self.plain, self.words, self._bold = text, fold_same_length(text), words, bold
        self.marks: list[FoundLabel] = []
        self.waiting: list[FoundLabel] = []  # labels in a row, whose numbers may follow in a row
        self._in_small_letters = False  # as the last score was written

    def consider(self, hit: re.Match[str]) -> None:
        if self.marks and (hit.start() < self.marks[-1].end or self._is_in_brackets_of_a_text(hit.start())):
            return
        if self._take_joined(hit.start()):
            return
        found = [
            FoundLabel(hit.start(), hit.end(), label, " ".join(self.text[slice(*hit.span())].split()))
            for label in self.words.named(hit[0])
        ]
        if self.waiting and not self._touch(self.waiting[-1].end, hit.start(), ":"):
            self.waiting = []
        number = next((mark for mark in found if mark.is_number), None)
        if number and self._take_number(number):
            return
        if not any(self._take_label(mark) for mark in found if not mark.is_number) and number:
            self.waiting.append(number)
            self._take_blank(number)

    def _take_joined(self, start: int) -> bool:
        """Not inside a list: in “Weapons: sword, shield, Armour: d6-2”, the shield is an item."""
        if not self.text[start].isupper() or not (joined := self.words.joined(self.plain, start)):
            return False
        label, end = joined
        mark = FoundLabel(start, end, label, self.text[start:end])
        before = self._before(mark)
        opens = _OPENS.search(before) and not before.rstrip().endswith(",")
        return bool(opens or self._follows_number(mark)) and self._take_label(mark)

    def _is_in_brackets_of_a_text(self, place: int) -> bool:
        """As in “Powers: Breath (several targets, damage 2d6)”."""
        if self.marks[-1].label.shape != "text" and self.marks[-1].label.key != LOOT:
            return False
        if self.plain.rfind("\n\n", self.marks[-1].end, place) > self.marks[-1].end:
            return False  # its text has ended
        before = self.plain[max(self.marks[-1].end, place - _LONGEST_BRACKET) : place]
        after = self.plain[place : place + _LONGEST_BRACKET].partition("(")[0]
        return before.rfind("(") > before.rfind(")") and ")" in after

    def _touch(self, end: int, start: int, also: str = "") -> bool:
        between = self.plain[end : min(start, end + _LOOK)]
        return start - end < _LOOK and bool(_PUNCTUATION.fullmatch(between.replace(also, "")))

    def _before(self, mark: FoundLabel) -> str:
        return self.plain[max(0, mark.start - _LOOK) : mark.start]

    def _follows_number(self, mark: FoundLabel) -> bool:
        return bool(self.marks) and self.marks[-1].is_number and self._touch(self.marks[-1].end, mark.start)

    def _take_number(self, mark: FoundLabel) -> bool:
        if self.waiting and self._take_row([*self.waiting, mark]):
            return True
        after = _VALUE.match(self.plain, mark.end)
        before = _VALUE_BEFORE.search(self._before(mark))
        start = mark.start - len(before[1]) - 1 if before else 0
        is_free = not self.marks or start >= self.marks[-1].end
        if before and is_free and (not after or "\n" in after[0]) and _CLOSES.match(self.plain, mark.end):
            mark.start, mark.value = start, before[1]
        elif after:
            mark.end, mark.value = after.end(), after["full"] or after["n"] or after["held"]
            mark.aside = self.text[slice(*after.span("aside"))].strip() if after["aside"] else ""
            mark.is_doubtful = bool(after["held"]) or mark.words in _COMMON_WORDS
        else:
            return False
        # “Strength 1 Agility Mind 2” leaves a 0 blank.
        blank = [each for each in self.waiting if self.marks and each.start >= self.marks[-1].end]
        if blank and self._follows_number(blank[0]):
            self.marks += [replace(each, value="0") for each in blank]
        self.marks.append(mark)
        if after and after["times"] and mark.label.key == "attack_bonus":
            self.marks.append(replace(mark, label=_ATTACKS_A_ROUND, value=after["times"], aside=""))
        self.waiting, self._in_small_letters = [], mark.words.islower() and not mark.is_doubtful
        return True

    def _take_blank(self, mark: FoundLabel) -> None:
        if blank := _NO_VALUE.match(self.plain, mark.end):
            rest = self.plain[blank.end() : blank.end() + _LOOK].lstrip(" ")
            if not rest or rest[0] in "\n·,;" or self.words.pattern.match(rest):
                self.marks.append(
                    FoundLabel(mark.start, blank.end(), mark.label, mark.words, "0", is_doubtful=True)
                )

    def _take_row(self, labels: list[FoundLabel]) -> bool:
        """“Str Agi Mind App”, and then “2 1 0 1”."""
        found = _VALUES.match(self.plain, labels[-1].end)
        values = re.findall(r"[+-]?[0-9]+|^-", found[1]) if found else []
        if not found or not 1 < len(values) <= len(labels):
            return False
        start = labels[0].start
        while self.marks and self.marks[-1].start >= start:
            self.marks.pop()
        for mark, value in zip(labels, values, strict=False):
            self.marks.append(
                FoundLabel(start, found.end(), mark.label, mark.words, value.replace("-", "0", value == "-"))
            )
        self.waiting = []
        return True

    def _qualifier(self, mark: FoundLabel) -> re.Match[str] | None:
        """The one word that follows a label for powers, and ends its line."""
        bare = _ADJECTIVE.match(self.plain, mark.end)
        is_bold = bare and (mark.start, bare.end()) in self._bold
        return bare if is_bold else _ADJECTIVE_AND_COLON.match(self.plain, mark.end)

    def _take_label(self, mark: FoundLabel) -> bool:
        label, before = mark.label, self._before(mark)
        scores = [StatLabel(key, "number", "") for key in label.spread]
        if scores and self._take_row(
            [FoundLabel(mark.start, mark.end, score, mark.words) for score in scores]
        ):
            return True
        is_capital = mark.words[0].isupper()
        opens = bool(_OPENS.search(before) or _AFTER_FIGURES.search(before)) or self._follows_number(mark)
        is_for_powers = re.fullmatch(POWER_LABEL, fold_same_length(mark.words)) is not None
        qualified = self._qualifier(mark) if is_for_powers and opens else None
        if colon := _COLON.match(self.plain, mark.end) or qualified:
            taken = is_capital or opens or before.endswith(", ")
            mark.end = colon.end()
        elif label.shape == "heading":
            follows_heading = bool(self.marks) and self._touch(self.marks[-1].end, mark.start)
            closes = _CLOSES.match(self.plain, mark.end) or _ALL_ZERO.match(self.plain, mark.end)
            ends_in_a_label = self.words.pattern.match(self.plain, mark.end + 1)
            taken = is_capital and bool(ends_in_a_label or ((opens or follows_heading) and closes))
            taken |= self._follows_number(mark) and bool(_ALL_ZERO.match(self.plain, mark.end))
        else:
            is_bold = is_capital and label.shape != "word" and (mark.start, mark.end) in self._bold
            if self.plain.startswith(". ", mark.end) and _FIGURES_NEXT.match(self.plain, mark.end + 1):
                mark.end += 1  # an abbreviation: “prot. 2”
            taken = is_bold or self._needs_no_colon(mark, opens, is_capital)
            if is_bold and self.plain.startswith(". ", mark.end):  # a full stop in the place of the colon
                mark.end += 1
        if taken and (zero := _ALL_ZERO.match(self.plain, mark.end)) and scores:
            self.marks += [FoundLabel(mark.start, zero.end(), score, mark.words, "0") for score in scores]
        elif taken:
            self.marks.append(mark)
            self.waiting = []
        return taken

    def _needs_no_colon(self, mark: FoundLabel, opens: bool, is_capital: bool) -> bool:
        before, after = self._before(mark), self.plain[mark.end : mark.end + _LOOK]
        previous = self.marks[-1] if self.marks else None
        follows = previous is not None and self._touch(previous.end, mark.start)
        if mark.label.shape == "word":
            said = self.words.columns.qualifiers(re.split(r"[\n·,;.(]", after)[0])
            return opens and is_capital and mark.label.key in said
        if mark.label.shape != "text" and _FIGURES_NEXT.match(after) and before.endswith(", "):
            return not previous or previous.label.key != mark.label.key
        if not (is_capital or self._in_small_letters) and _WRAPPED_WORDS.search(before):
            return False
        is_capital = is_capital or (self._in_small_letters and before.endswith("\n"))
        if previous and follows and (previous.is_number or previous.label.shape == "heading"):
            opens, is_capital = True, is_capital or "\n" not in self.plain[previous.end : mark.start]
        elif _IN_A_LIST.search(before):
            return False
        if not after or after[0] == "\n" or _DASH.match(after):
            return opens and is_capital
        if mark.label.shape == "text" or after[0] != " " or _NOT_A_VALUE.match(after):
            return False
        if _PART_OF_A_NAME.match(after):
            return False
        return opens and (is_capital or bool(_FIGURES_NEXT.match(after)))

    def believable(self) -> Iterator[FoundLabel]:
        """Without the numbers that belong to a sentence or to a list."""
        kept: FoundLabel | None = None
        for run in self._runs():
            if run[0].is_number and len(run) < _SURE and not self._are_scores(run, kept):
                continue
            yield from run
            kept = run[-1]

    def _are_scores(self, run: list[FoundLabel], kept: FoundLabel | None) -> bool:
        if self._is_listed(run[0], kept) or any(mark.is_doubtful for mark in run):
            return False
        return len(run) > 1 or self._stands_alone(run[0], kept)

    def _runs(self) -> Iterator[list[FoundLabel]]:
        run = self.marks[:1]
        for previous, mark in pairwise(self.marks):
            if not (previous.is_number and mark.is_number and self._touch(previous.end, mark.start)):
                yield run
                run = []
            run.append(mark)
        if run:
            yield run

    def _is_listed(self, mark: FoundLabel, kept: FoundLabel | None) -> bool:
        """A talent may be called Perception."""
        if not kept or kept.label.shape != "levels" or mark.start - kept.end > cells.LONGEST_ITEM:
            return False
        between = self.plain[kept.end : mark.start].strip()
        is_a_score = self.words.columns.is_expected(mark.label.key)
        return "\n\n" not in between and (not between or between.endswith(",") or is_a_score)

    def _stands_alone(self, mark: FoundLabel, kept: FoundLabel | None) -> bool:
        """Whether a number with no other beside it is given as a score."""
        before = self._before(mark)
        closes = bool(_CLOSES.match(self.plain, mark.end)) or self.text[mark.end : mark.end + 2].isupper()
        has_colon = ":" in self.plain[mark.start : mark.end]
        if (
            _OPENS.search(before)
            or _AFTER_FIGURES.search(before)
            or before.endswith((", ", ": ", "(", " / "))
        ):
            return closes or has_colon or mark.value[0] == "+"
        ends_a_list = kept is not None and not _BREAK.search(self.plain, kept.end, mark.start)
        return mark.words[0].isupper() and (has_colon or (closes and ends_a_list))
