"""Small pieces of prose: lists, dates, and sentences whose details may be withheld."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import takewhile
from string import Formatter

from msgspec.structs import replace

from gmscreen.campaign.log import Entry, Fact, Phrasebook
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import N_, _, language, shown
from gmscreen.language import naming, sentences
from gmscreen.language.naming import Noun
from gmscreen.text import capitalised
from gmscreen.values import Bilingual

_WEEKDAYS = N_("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday")
_MONTHS = N_(
    "January, February, March, April, May, June, July, August, September, October, November, December"
)
_SHOWN = {"text_shown": "opening", "handout_shown": "name"}
_SHORTEST_CUT = 110  # characters; a shorter text that trails off was written so
_QUOTES = '“”«»"\xa0\u202f '


def listing(items: Iterable[str]) -> str:
    """A, B and C."""
    *others, last = list(items) or [""]
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def quoted(text: str) -> str:
    """A letter may come with quotation marks of its own, and a passage may quote someone."""
    text = text.strip(_QUOTES) if _is_one_quotation(text) else text
    frame = _("“{name}”")
    if frame.startswith("«"):
        text = re.sub(r"\s?»", "”", re.sub(r"«\s?", "“", text))
    else:
        text = text.replace("“", "‘").replace("”", "’")
    return frame.format(name=re.sub(r" (?=[!?:;»])|(?<=«) ", "\xa0", text))


def _is_one_quotation(text: str) -> bool:
    """It may have been cut before its closing mark."""
    return text[:1] in _QUOTES and not set(text.strip(_QUOTES)) & set(_QUOTES.strip())


def together(nouns: Iterable[Noun]) -> Noun:
    nouns = list(nouns)
    return Noun(listing(each.text for each in nouns), len(nouns) > 1 or any(each.is_plural for each in nouns))


def initial(name: str) -> str:
    """“Le Crapaud” is a C."""
    return (naming.without_article(name) or name)[:1].upper()


def is_someone(campaign: Campaign, who: str, name: str) -> bool:
    """Whether it names a person, and no copy of a template. An alias must pass for a true name."""
    if naming.is_numbered(name):
        character = campaign.characters.get(who)
        return character is not None and character.kind in ("pc", "npc") and character.name == name
    return all(each.name != name for each in campaign.of_kind("template"))


def person(campaign: Campaign, name: str) -> Noun:
    if any(pc.name == name for pc in campaign.of_kind("pc")):
        return naming.named(name)
    genders = (npc.gender for npc in campaign.of_kind("npc") if npc.name == name)
    return naming.someone(name, next(genders, "masculine"))


def shown_text(fact: Fact) -> str:
    """Of a passage or a handout, and empty for any other fact. Release 0.2 cut a long one at any word."""
    text = detail(fact, _SHOWN[fact.kind]) if fact.kind in _SHOWN else ""
    if text.endswith("…") and len(text) >= _SHORTEST_CUT:
        return " ".join(sentences.split(text)[:-1])
    return text


def long_date(day: date) -> str:
    return _("{weekday} {day} {month} {year}").format(
        weekday=_(_WEEKDAYS).split(", ")[day.weekday()],
        day="1er" if day.day == 1 and language() == "fr" else day.day,
        month=_(_MONTHS).split(", ")[day.month - 1],
        year=day.year,
    )


def detail(fact: Fact, name: str) -> str:
    """A detail that is a name or a text. Empty if it is withheld."""
    value = fact.details.get(name)
    return shown(value) if isinstance(value, str | Bilingual) else ""


def amount(fact: Fact, name: str = "n", otherwise: int = 0) -> int:
    value = fact.details.get(name)
    return value if isinstance(value, int) else otherwise


def with_subject(fact: Fact, entry: Entry) -> Fact:
    """A fact that names nobody is about whoever was named last."""
    earlier = takewhile(lambda each: each is not fact, entry.facts)
    named = [each for each in earlier if "who" in each.details]
    if not named or "who" in fact.details:
        return fact
    return replace(fact, details={**fact.details, "who": named[-1].details["who"]}, who=named[-1].who)


def sentence(phrasebook: Phrasebook, fact: Fact, *templates: str | None) -> str:
    """By the first template that has all its details, the log's own coming last. Empty if none has."""
    for template in (*templates, phrasebook.sentences.get(fact.kind)):
        if template is None:
            continue
        pieces = Formatter().parse(template if isinstance(template, str) else template[0])
        if all(name in fact.details for _text, name, _format, _conversion in pieces if name):
            return capitalised(Phrasebook({fact.kind: template}, phrasebook.words).read(fact))
    return ""
