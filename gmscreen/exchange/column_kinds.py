"""The kinds of column that both games have."""

import re
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from gmscreen import cells
from gmscreen.errors import Refusal
from gmscreen.exchange.game_format import Asides, Shape, SheetColumn
from gmscreen.i18n import _, pgettext, shown
from gmscreen.powers import reading, writing
from gmscreen.powers.kit import Kit
from gmscreen.powers.model import Power
from gmscreen.text import clean_name, labelled
from gmscreen.values import Bilingual

T = TypeVar("T")
_MOST_WORDS_IN_A_NAME = 6
NATURAL_WEAPON = re.compile(  # for folded text
    r"\b(?:morsure|croc|griffe|serre|corne|sabot|bec|dard|tentacule|machoire|bite|fang|claw|talon|horn|tusk|hoove|beak|sting|tentacle|jaw)s?\b"
)
WEAPONS = Bilingual("weapons", "Armes"), "armement"
ARMOUR = Bilingual("armour", "Armure"), "armor,protection"
MOST_LEVEL = 99


def number(
    key: str, title: Bilingual, aliases: str, low: int, high: int, expected: bool = False
) -> SheetColumn:
    return SheetColumn(
        key,
        title,
        aliases,
        lambda text, _asides: cells.number(text, low, high),
        attrgetter(key),
        expected=expected,
        shape="number",
    )


def flag(key: str, title: Bilingual, aliases: str) -> SheetColumn:
    return SheetColumn(
        key,
        title,
        aliases,
        lambda text, _asides: cells.truth(text),
        lambda sheet: cells.yes_or_no(getattr(sheet, key)),
    )


def choice(key: str, title: Bilingual, aliases: str, words: cells.WordList[Any]) -> SheetColumn:
    return SheetColumn(
        key,
        title,
        aliases,
        lambda text, _asides: words.read(text),
        lambda sheet: words.write(getattr(sheet, key)),
    )


def listing(
    key: str,
    title: Bilingual,
    aliases: str,
    read: Callable[[str, Asides], T | None],
    write: Callable[[T], str],
    split: Callable[[str], list[str]] = cells.items,
    shape: Shape = "list",
) -> SheetColumn:
    """Returns a column of several items. `read` gives None for an item that stays off the sheet."""

    def read_all(text: str, asides: Asides) -> tuple[T, ...]:
        return tuple(item for part in split(text) if (item := read(part, asides)) is not None)

    return SheetColumn(
        key,
        title,
        aliases,
        read_all,
        lambda sheet: ", ".join(map(write, getattr(sheet, key))),
        ",",
        shape=shape,
    )


def gear(
    key: str,
    headers: tuple[Bilingual, str],
    listed: Mapping[str, cells.Item],
    read: Callable[[Mapping[str, cells.Item], str, Asides], cells.Item | None],
    write: Callable[[cells.Item], str],
    figures: str = "",
    marks: str = "",
) -> SheetColumn:
    """Returns a column of items. A listed one goes by its name alone; `read` and `write` are for the others.

    `figures` is the pattern of those that a comma may have parted from their name, and `marks` that of the
    words in brackets that `read` knows. Any other bracket with no figure in it is a remark, for the notes.
    """

    def split(text: str) -> list[str]:
        items: list[str] = []
        for item in cells.gear_items(text, lambda item: is_gear(listed, item)):
            is_bare = items and not is_gear(listed, items[-1]) and not re.search("[0-9]", items[-1])
            items.append(
                f"{items.pop()} {item}" if is_bare and re.fullmatch(figures, item, re.IGNORECASE) else item
            )
        return items

    def write_item(item: cells.Item) -> str:
        usual = listed.get(cells.loose(shown(item.name)))
        return shown(item.name) if usual and write(usual) == write(item) else write(item)

    def read_item(item: str, asides: Asides) -> cells.Item | None:
        bare = cells.without_remark(item)
        is_known = cells.loose(item) in listed or (marks and cells.without_mark(item, marks)[1])
        if bare != item and not is_known and is_gear(listed, bare):
            not_read(bare, item.removeprefix(bare).strip(" ()"), asides)
            item = bare
        elif not (is_known or re.search("[0-9(]", item)) and (start := _listed_start(listed, item)):
            remark = _("“{item}” is not listed, and gets the figures of “{listed}”.")
            asides.keep(item, remark.format(item=cells.brief(item), listed=start))
            item = start
        return listed.get(cells.loose(item)) or read(listed, item, asides)

    return listing(
        key,
        *headers,
        read_item,
        write_item,
        split,
    )


def powers(kit: Kit) -> SheetColumn:
    def read(text: str, asides: Asides) -> tuple[Power, ...]:
        found, unread = reading.read(text, kit)
        for passage in unread:
            not_read(pgettext("special", "Power"), passage, asides)
        return found

    return SheetColumn(
        "powers",
        Bilingual("powers", "Pouvoirs"),
        "",
        read,
        lambda sheet: writing.cell(sheet.powers, kit),
        ";",
        shape="text",
    )


def _listed_start(listed: Mapping[str, object], item: str) -> str:
    """Returns “leather armour” for “leather armour under the shawl”."""
    words = item.split(" ")[:_MOST_WORDS_IN_A_NAME]
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next((each for each in starts if cells.loose(each) in listed), "")


def is_gear(listed: Mapping[str, object], item: str) -> bool:
    return cells.loose(item) in listed or bool(re.search(r"\b[0-9]*d[0-9]|[0-9]/[0-9]", item, re.IGNORECASE))


def not_read(label: str, item: str, asides: Asides) -> None:
    """Keeps the item in the notes, with a remark that it was not understood."""
    remark = _("Not understood, and kept in the notes: “{text}”.")
    asides.keep(labelled(label, item), remark.format(text=cells.brief(item)))


def no_damage(item: str, example: str, asides: Asides) -> None:
    """Keeps the weapon in the notes, with a remark that shows how to give its damage."""
    remark = _(
        "“{item}” is not a listed weapon, so it goes into the notes. Give its damage, as in “{item} {dice}”."
    )
    asides.keep(labelled(_("Weapon"), item), remark.format(item=cells.brief(item), dice=example))


def with_level(item: str, usual: int, asides: Asides) -> tuple[str, int]:
    """Parts “Soldier 2” into a name and a level. An item with no level gets `usual`, and a remark."""
    item = re.sub(r"\b(?:rang|rank|niveau|level|niv\.) (?=[0-9]\)?$)", "", item)
    if found := cells.with_figures(item, r"([+-]?\s*[0-9]+)"):
        if not found[0]:
            raise Refusal(_("“{text}” is a level with no name.").format(text=cells.brief(item)))
        if re.search(r" [0-9]$", found[0]):
            raise Refusal(_("“{text}” has two levels. Keep one.").format(text=cells.brief(item)))
        return found[0].removesuffix(" -"), cells.number(found[1][0], -MOST_LEVEL, MOST_LEVEL)
    asides.remarks.append(_("“{item}” has no level, and gets {n}.").format(item=cells.brief(item), n=usual))
    return clean_name(item), usual


def levelled_items(text: str) -> list[str]:
    """Parts a list into its items, even “Soldier 2 Sailor 1” and “Soldier 2 / Sailor 1”."""
    between = r"(?<=[^\W\d] [0-9])(?: ?/ ?| et | and | - | )(?=[^\W\d][^(),]* [0-9])"
    return [part for item in cells.items(text) for part in re.split(between, item)]
