"""Keeping words from turning into Markdown's emphasis, links, lists or HTML."""

import re

_MARKUP = re.compile(r"[\\*_`\[\]<|]|([~%=])(?=\1)|(?<=~)~|(?<=%)%|(?<==)=|&(?=#?\w+;)|\{(?=\.)|!$|#$")
_LINE_START = re.compile(r"^(?:[#>={]|~(?!~[^~])|[-+:](?=[-:\s]|$)|[0-9]+[.)](?=\s|$))")


def escape(words: str) -> str:
    """Returns the words as Markdown for the middle of a line."""
    return _MARKUP.sub(r"\\\g<0>", words.replace("\r", " "))


def escape_all(words: str) -> str:
    """Escapes every sign, for words that would make markup together with what stands beside them."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", words.replace("\r", " "))


def escape_start(line: str) -> str:
    """Returns a line of Markdown whose start cannot be taken for a heading, a quotation or a list."""
    return _LINE_START.sub(lambda start: f"{start[0][:-1]}\\{start[0][-1]}", line)


def escape_line(text: str) -> str:
    """Returns a text as one whole line of Markdown."""
    return escape_start(escape(text.replace("\n", " ")))
