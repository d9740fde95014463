"""Words into spans."""

import math
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec.structs import replace

from gmscreen.documents import inks
from gmscreen.documents.blocks import Run
from gmscreen.documents.pdf.marks import ACCENTS, GAP, Rect, Span, Type, Word, between, side_by_side

_WIDEST_SPACE = 3.5  # ems, in a justified line
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def of(words: list[Word]) -> list[Span]:
    """The words of a line are mostly drawn in turn, but need not be."""
    spans = [_span(each, order) for order, each in enumerate(_unstretched(_pieces(_accented(words))))]
    return [span for _place, row in groupby(sorted(spans, key=_row), _row) for span in side_by_side(row)]


def _row(span: Span) -> tuple[int, float]:
    return round(span.baseline), span.type.size


def _accented(words: list[Word]) -> list[Word]:
    """TeX draws an accent, then its letter."""
    joined: list[Word] = []
    for word in words:
        accent = joined[-1] if joined and joined[-1].text[-1] in ACCENTS else None
        if accent and word.left < (accent.left + accent.right) / 2 < word.right:
            rest = word.text.lstrip()
            letter = unicodedata.normalize("NFC", rest[0].replace("ı", "i") + ACCENTS[accent.text[-1]])
            joined[-1] = word._replace(text=accent.text[:-1] + letter + rest[1:])
        else:
            joined.append(word)
    return joined


def _pieces(words: list[Word]) -> list[list[Word]]:
    pieces: list[list[Word]] = []
    for word in words:
        last = pieces[-1][-1] if pieces else None
        # The letters of a ligature all have the same place.
        if not last or not (-0.7 < _gap(last, word) < GAP or last[1:] == word[1:]):
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def _gap(word: Word, following: Word) -> float:
    """In ems. It is endless between two lines."""
    size = max(word.type.size, following.type.size)
    is_level = abs(word.baseline - following.baseline) < 0.7 * min(word.type.size, following.type.size)
    return (following.left - word.right) / size if is_level else math.inf


def _unstretched(pieces: list[list[Word]]) -> list[list[Word]]:
    """The spaces of a justified line may be as wide as a gutter, but they are all alike."""
    gaps = [math.inf, *(_gap(a[-1], b[0]) for a, b in pairwise(pieces)), math.inf]
    joined: list[list[Word]] = []
    for place, piece in enumerate(pieces):
        gap, others = gaps[place], (gaps[place - 1], gaps[place + 1])
        near = pieces[max(0, place - 2) : place + 2]
        if (
            0 < gap < _WIDEST_SPACE
            and any(abs(gap - other) < 0.06 for other in others)
            and any(each[0].text.lstrip()[0].islower() and not each[-1].text[-1].isdigit() for each in near)
        ):
            joined[-1] = joined[-1] + piece
        else:
            joined.append(piece)
    return joined


@lru_cache
def _style(kind: Type) -> Run:
    return Run("", kind.bold, kind.italic, ink=inks.of(f"#{kind.colour:06x}"))


def _span(words: list[Word], order: int) -> Span:
    runs: list[Run] = []
    for style, same in groupby(words, lambda word: _style(word.type)):
        text = "".join(word.text for word in same).translate(_LIGATURES)
        if runs:
            runs.append(between(runs[-1], style, text.removesuffix(text.lstrip())))
        runs.append(replace(style, text=text.lstrip()))
    letters: Counter[Type] = Counter()
    for word in words:
        letters[word.type] += len(word.text)
    kind = letters.most_common(1)[0][0]
    baseline = next(word.baseline for word in words if word.type == kind)
    if words[0].type.size * 0.65 < kind.size < words[0].type.size and all(
        r.text == r.text.upper() for r in runs
    ):
        kind = kind._replace(size=words[0].type.size)  # small capitals
    rect = Rect(words[0].left, baseline - 0.65 * kind.size, words[-1].right, baseline + 0.05 * kind.size)
    return Span(tuple(runs), rect, baseline, kind, order)
