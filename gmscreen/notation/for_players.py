"""What the players get of a passage. Whatever has the shape of an aside is held back, whatever it says."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign import aliases, asides
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Runs, text_of
from gmscreen.notation.links import Aside, Link

_WORD = r"[^\s.!?…:;«»“”\"]+"
_MARK = r"(?:[^\S\n]?:(?![0-9/])|[^\S\n][—–-]+\s)"
# “GM note:” or “DM tip —”. In the middle of a line it must be shorter, or it would take in ordinary prose.
_LABEL = re.compile(
    rf"(?m)^[^\w\n]*?(?P<line>(?=\w){_WORD}(?:[^\S\n]{_WORD}){{0,4}}){_MARK}"
    rf"|(?<=[.!?…»”\"])[^\S\n]+(?P<sentence>(?=\w){_WORD}(?:[^\S\n]{_WORD}){{0,2}}){_MARK}"
)
_LABEL_END = re.compile(r"[.!?:—–]\s*$")
_AFTER_LABEL = re.compile(r"[^\S\n]*(?:[.:—–\n]|$)")
_GOES_ON = re.compile(r"[\w«“\"]")
_SENTENCE = re.compile(r"\w.*?(?:[.!?…]+(?=[\s»”\"]|$)|(?=\s*$))", re.MULTILINE)
_GAP = "\0"  # stands for a character of an aside
_PIECE = re.compile(r"[^\0\s](?:[^\0]*[^\0\s])?")
_FEWEST_IN_ITALICS = 5  # words; fewer are a title or a label
_CLOSING_MARKS = {"«": "»", "“": "”", '"': '"', "„": "“"}


class PlayersText(NamedTuple):
    text: str  # exactly what they would read
    asides: list[Link]  # held back or put back, by their place in the passage


def of(runs: Runs, released: Collection[str] = ()) -> PlayersText:
    """`released` holds the key of each aside that the GM has put back, and of each sentence held back."""
    text, enclosed = text_of(runs), _enclosed(runs)
    bare = list(text)
    for start, end in enclosed:
        bare[start:end] = re.sub(r"[^\n]", " ", text[start:end])
    found, end_of_text = [], len(text)
    for start in sorted(
        {
            *_labels("".join(bare), runs),
            *_after_quotation("".join(bare)),
            *after_italics("".join(bare), runs),
        }
    ):
        line = text[start:].partition("\n")[0]
        if line not in released:
            found.append(Link(start, len(text), Aside(line)))
            end_of_text = start
            break
        found.append(Link(start, start + len(line.split()[0]), Aside(line, True)))
    found += (
        Link(start, min(end, end_of_text), Aside(text[start:end], text[start:end] in released))
        for start, end in enclosed
        if start < end_of_text
    )
    found += (
        Link(start, end, replace(shown, is_released=False))
        for start, end, shown in (sentences(text, found) if released else ())
        if isinstance(shown, Aside) and shown.key in released
    )
    found.sort(key=lambda link: link.start)
    return PlayersText(_without(text, found), found)


def sentences(text: str, found: Iterable[Link]) -> list[Link]:
    """What lies around those asides, for the GM to hold back. The pieces of one sentence go together."""
    for start, end, _aside in found:
        text = text[:start] + _GAP * (end - start) + text[end:]
    return [
        Link(*piece.span(), Aside(" ".join(each[0].split()), True, is_plain=True))
        for each in _SENTENCE.finditer(text.replace(_GAP, " "))
        for piece in _PIECE.finditer(text, *each.span())
    ]


def naming_the_disguised(runs: Runs, released: Collection[str], campaign: Campaign) -> list[str]:
    """Returns the keys of the sentences that give the true name of someone whom the players know by another."""
    found = (link.target for link in sentences(text_of(runs), of(runs, released).asides))
    return [
        each.key
        for each in dict.fromkeys(found)
        if isinstance(each, Aside)
        and any(
            aliases.in_place_of(npc.name, npc.alias, each.words) != each.words for npc in campaign.disguised
        )
    ]


def _enclosed(runs: Runs) -> list[tuple[int, int]]:
    """Private runs, and the brackets in the others."""
    spans, start = [], 0
    for run in runs:
        if run.private or run.struck:
            spans.append((start, start + len(run.text)))
        start += len(run.text)
    spans += asides.brackets("".join(" " * len(run.text) if run.private else run.text for run in runs))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def _labels(text: str, runs: Runs) -> Iterator[int]:
    """Yields where each begins. A few words in bold that open a line and end as a title does are one too."""
    starts = (found.start(found.lastgroup or 0) for found in _LABEL.finditer(text))
    # “Dear reader: …” is part of the speech or the letter that its quotation mark opens.
    yield from (start for start in starts if text[:start].strip() not in _CLOSING_MARKS)
    has_plain_words = any(not run.bold and any(map(str.isalnum, run.text)) for run in runs)
    start = 0
    for run in runs:
        end = start + len(run.text)
        words = text[start:end].lstrip()
        opens_line = not text[: end - len(words)].rpartition("\n")[2].strip()
        is_title = _LABEL_END.search(words) or _AFTER_LABEL.match(text, end) or "\n" in words
        if run.bold and words and opens_line and is_title and has_plain_words:
            yield end - len(words)
        start = end


def _after_quotation(text: str) -> Iterator[int]:
    """A passage that opens with a quotation mark ends where that closes."""
    start = len(text) - len(text.lstrip())
    closing = _CLOSING_MARKS.get(text[start : start + 1])
    end = text.find(closing, start + 1) if closing else -1
    if end > 0 and (rest := _GOES_ON.search(text, end + 1)):
        yield rest.start()


def after_italics(text: str, runs: Runs) -> Iterator[int]:
    """A passage that opens with sentences in italics ends where they do."""
    end = len(text_of(tuple(takewhile(lambda run: run.italic or not run.text.strip(), runs))))
    words = text[:end].split()
    is_whole = len(words) >= _FEWEST_IN_ITALICS and re.search(r"[.!?…][\s»”\"]*$", text[: end + 1])
    if is_whole and (rest := _GOES_ON.search(text, end)):
        yield rest.start()


def _without(text: str, found: list[Link]) -> str:
    for start, end, aside in reversed(found):
        if isinstance(aside, Aside) and not aside.is_released:
            before, after = text[:start].rstrip(" \xa0"), text[end:].lstrip(" \xa0")
            is_glued = after[:1] in ",.…" or (before + after == text[:start] + text[end:])
            text = before + ("\n" if "\n" in text[start:end] else "" if is_glued else " ") + after
    lines = (line.strip() for line in text.splitlines())
    text = "\n".join(line for line in lines if any(map(str.isalnum, line)))
    return text.rstrip(" .,")[1:-1].strip() if is_one_quotation(text) else text


def is_one_quotation(text: str) -> bool:
    """Whether the quotation mark that opens it closes only at its end."""
    closing = _CLOSING_MARKS.get(text[:1])
    return closing is not None and text.find(closing, 1) == len(text.rstrip(" .,")) - 1
