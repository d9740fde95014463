"""What an author has labelled as being for the players' ears."""

import re

from gmscreen.language.folding import Folded

_TO_WHOM = (
    r"(?: (?:this|ceci|the following|ce qui suit|aloud|out loud|out|text|a (?:voix haute|haute voix)"
    r"|aux? (?:joueu\w+|pjs?|groupe)|to (?:the )?(?:players|party|table)|or paraphrase|ou (?:a )?paraphrase[rz]))"
)
_LABEL = re.compile(
    rf"[\[(]?(?:(?:(?:textes? )?a lire|lire|lisez|(?:to )?read(?:aloud)?|boxed text|lecture){_TO_WHOM}*"
    r"|description (?:aux|pour les) joueurs)(?: ?[\])] ?:?| ?:| -| ?\.?$) ?"
)
_FOR_THE_GM = re.compile(
    r"[\[(]?(?:notes? (?:(?:pour le|au|du) mj|(?:for|to) the gm)|(?:pour le )?mj|gm(?:'s)?(?: notes?| only)?|secret) ?:"
)
BOX = "quote"
_START = 80  # characters that hold any label


def label_length(text: str) -> int:
    """Returns the length of the “Read aloud:” with which the text begins, or 0."""
    start = Folded(text[:_START])
    label = _LABEL.match(start.text)
    return start.span(*label.span())[1] if label else 0


def ends_with_a_label(text: str) -> bool:
    """As “They land at dusk. Read aloud:” does."""
    last = text.rstrip().rpartition(". ")[2]
    return last.endswith(":") and label_length(last) == len(last)


def is_for_the_gm(text: str) -> bool:
    return _FOR_THE_GM.match(Folded(text[:_START]).text) is not None


def is_box(kind: str) -> bool:
    """Whether a callout, a box or a style of that name is one to read aloud."""
    return kind in (BOX, "descriptive") or 0 < label_length(kind.replace("-", " ")) == len(kind)
