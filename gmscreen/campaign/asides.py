"""The parts of a text that are the GM's alone. They are told by their shape, never by their words."""

import re
from collections.abc import Iterator

from gmscreen.language import sentences

_QUOTED = 400  # characters
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_BRACKET = re.compile(r"[()\[\]{}]")
_REMARK = re.compile(r"\s*[:;](?![0-9])|\s[—–-]+\s|—")


def brackets(text: str) -> Iterator[tuple[int, int]]:
    """Yields where each outermost pair stands. One that is never closed runs to the end."""
    start, expected = 0, list[str]()
    for found in _BRACKET.finditer(text):
        if found[0] in _CLOSERS:
            start = start if expected else found.start()
            expected.append(_CLOSERS[found[0]])
        elif expected and found[0] == expected[-1]:
            expected.pop()
            if not expected:
                yield start, found.end()
    if expected:
        yield start, len(text)


def public_words(text: str) -> str:
    """Returns a name or a list of things without the remarks on each: “a ring (cursed), rope — frayed”."""
    for start, end in reversed(list(brackets(text))):
        text = text[:start] + text[end:]
    items = (" ".join(_REMARK.split(item)[0].split()) for item in text.split(", "))
    return ", ".join(filter(None, items))


def public_name(name: str) -> str:
    """Returns “Farinet 2” for “Farinet, the traitor 2”, and “?” for a name that is all aside."""
    words, number = re.fullmatch(r"(.*?)( [0-9]+)?", name, re.DOTALL).groups("")  # type: ignore[union-attr]
    return (public_words(words).partition(",")[0] or "?") + number


def opening(text: str) -> str:
    """Returns as many whole sentences as a recap quotes, and at least one. It ends in “[…]” if more follow."""
    told = (each for line in text.splitlines() for each in sentences.split(" ".join(line.split())))
    kept = next(told, "")
    for sentence in told:
        if len(kept) + len(sentence) >= _QUOTED:
            return f"{kept} […]"
        kept = f"{kept} {sentence}"
    return kept
