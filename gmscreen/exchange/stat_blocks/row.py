"""The cells of one stat block while they are being filled in, and what is left over for its notes."""

from gmscreen import cells, limits
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import Asides
from gmscreen.exchange.stat_blocks import unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import StatText
from gmscreen.i18n import _


class Row:
    def __init__(self, source: StatText, columns: Columns) -> None:
        self.source, self.columns = source, columns
        self.texts: dict[str, str] = {}
        self.asides = Asides(from_stat_block=True)
        self.unread: list[Fragment] = []
        self.labelled: set[str] = set()  # the keys whose label has a value

    def add(self, key: str, text: str, joiner: str = ", ") -> None:
        if len(self.texts.get(key, "")) <= limits.NOTES_LENGTH:  # any longer, it is refused already
            self.texts[key] = joiner.join(filter(None, (self.texts.get(key), text)))

    def leave(self, fragment: Fragment, text: str) -> None:
        self.unread.append(Fragment(text, fragment.line, fragment.last, "line"))

    def keep_unread(self) -> None:
        lines: list[list[str]] = []
        reached = -1
        for fragment in self.unread:
            if (
                fragment.opens
                or fragment.line.first > reached
                or not lines[-1][-1].endswith((".", "!", "?", "»"))
            ):
                lines.append([])
            lines[-1].append(self.source.restored(fragment.text))
            reached = fragment.last
        if lines:
            texts = [" ".join(line) for line in lines]
            quotes = ", ".join(
                _("“{text}”").format(text=cells.brief(text.removesuffix("."))) for text in texts[:4]
            )
            remark = _("Kept in the notes: {texts}.").format(texts=quotes + "…" * (len(texts) > 4))
            self.asides.keep("\n".join(texts), remark)

    def listed_traits(self, text: str) -> list[tuple[str, str]]:
        """The boons and flaws of the catalogue that stand alone in that text."""
        items = (item for sentence in text.split(". ") for item in unlabelled.listed(sentence, self.columns))
        return [(column, item) for column, item in items if column in ("boons", "flaws")]
