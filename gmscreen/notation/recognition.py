"""Finding what can be played in a paragraph: a pure function of its words, the game and the campaign's names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from urllib.parse import unquote

from msgspec.structs import replace

from gmscreen.campaign.model import KnownAs, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Paragraph, Run, Runs, text_of
from gmscreen.language.folding import Folded
from gmscreen.notation import counts, dice_words, links, names, rewards, roll_words
from gmscreen.notation.links import FindRolls, Link, Mention, Place, Target, WrittenRoll
from gmscreen.notation.names import Names
from gmscreen.play import scenes

_WEB = re.compile(r"https?://[^\s<>«»\"]*[^\s<>«»\".,;:!?)]")
_OWN_FIGURE = re.compile(r" ([0-6])(?:\)|(?=[.,;]|$))")
_ROLL_OF = "jet de "  # before words that are known to be a roll

_KINDS = ("pc", "npc", "template")
_index = lru_cache(maxsize=2)(Names)
_known_index = lru_cache(maxsize=16)(Names)


@dataclass(frozen=True)
class LinkedText:
    """A paragraph or a cell, with its links."""

    paragraph: Paragraph
    links: Sequence[Link]


class Recogniser:
    def __init__(self, campaign: Campaign, find_rolls: FindRolls) -> None:
        self.campaign = campaign
        self._find_rolls = find_rolls
        self._roster = tuple((each.id, each.name, each.kind) for each in campaign.of_kind(*_KINDS))
        # While it stays the same, the same words make the same links.
        self.vocabulary = (self._roster, campaign.scenes.keys(), campaign.handouts.keys())
        self.known: tuple[KnownAs, ...] = ()

    @cached_property
    def _names(self) -> Names:
        return _index(self._roster)

    def knowing(self, known: Iterable[KnownAs]) -> "Recogniser":
        """Returns one for which those names come before the roster's, the first of each before any later."""
        other, by_name = copy(self), dict[tuple[str, ...], KnownAs]()
        for each in known:
            by_name.setdefault(names.key(each.name), each)
        other.known = tuple(by_name.values())
        return other

    def in_scene(self, scene: Scene) -> "Recogniser":
        holders = scenes.with_holders(self.campaign, scene.id)
        return self.knowing(name for each in holders for name in each.names)

    def mentions(self, text: Folded) -> list[Link]:
        """Returns the names in a text, by their place in it once folded."""
        people = tuple(
            (each.character, each.name, self.campaign.characters[each.character].kind) for each in self.known
        )
        return links.without_overlaps((*_known_index(people).find(text), *self._names.find(text)))

    def links(self, runs: Runs) -> list[Link]:
        """Returns the links of a paragraph. Those made by hand hide any that would be found in the same words."""
        text = text_of(runs)
        made, unlinked, start = [], [], 0
        for address, same in groupby(runs, _address):
            end = start + sum(len(run.text) for run in same)
            if address == links.UNLINKED:
                unlinked.append((start, end))
            elif target := self._addressed(address, text[start:end]):
                made.append(Link(start, end, target))
            start = end
        found = links.without_overlaps((*made, *self._found(text)))
        return [
            link
            for link in found
            if not any(link.start < end and start < link.end for start, end in unlinked)
        ]

    def meaning(self, phrase: str) -> Target | None:
        """Returns what a phrase typed on purpose stands for. It need not say that it is a roll."""
        for text in (phrase, _ROLL_OF + phrase):
            if found := links.without_overlaps(self._found(text)):
                return found[0].target
        return None

    def _found(self, original: str) -> Iterator[Link]:
        yield from (Link(*web.span(), Place("web", web[0])) for web in _WEB.finditer(original))
        text = Folded(original)
        for link in (
            *(_told_if_opposed(each, text, self._find_rolls) for each in self._find_rolls(text)),
            *self.mentions(text),
            *dice_words.find(text),
            *rewards.find(text),
        ):
            yield Link(*text.span(link.start, link.end), link.target)

    def _addressed(self, address: str, words: str) -> Target | None:
        if re.match("(?i)https?://", address):
            return Place("web", address)
        kind, _slash, what = address.removeprefix(links.SCHEME).partition("/")
        if not address.startswith(links.SCHEME):
            return None
        if kind == "character" and what in self.campaign.characters:
            return Mention(what, counts.leading(words))
        if kind == "scene" and what in self.campaign.scenes:
            return Place("scene", what)
        if kind == "handout" and what in self.campaign.handouts:
            return Place("handout", what)
        return self.meaning(unquote(what)) if kind == "phrase" else None


def _told_if_opposed(link: Link, text: Folded, find_rolls: FindRolls) -> Link:
    roll = link.target
    if not isinstance(roll, WrittenRoll) or roll.kind != "action":
        return link
    if not roll_words.is_opposed(text, link.start, link.end):
        return link
    roll = replace(roll, is_opposed=True)
    for start in roll_words.other_side(text, link.end):
        other = next(iter(find_rolls(Folded(_ROLL_OF + text.rest_of_sentence(start)))), None)
        if other and other.start <= len(_ROLL_OF) and isinstance(other.target, WrittenRoll):
            roll = replace(roll, against=other.target.scores, modifier=roll.modifier or other.target.modifier)
            end = start + other.end - len(_ROLL_OF)
            if len(roll.against) == 1 and (figure := _OWN_FIGURE.match(text.text, end)):
                roll, end = replace(roll, against_figure=int(figure[1])), figure.end()
            return Link(link.start, end, roll)
    return link._replace(target=roll)


def _address(run: Run) -> str:
    """What is struck out or said in a comment is not what happens."""
    return links.UNLINKED if run.struck or run.private == "comment" else run.address
