"""One stat block as the row of a spreadsheet."""

import base64
import re
from dataclasses import dataclass

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.exchange.candidate import Candidate, Problem
from gmscreen.exchange.column_kinds import NATURAL_WEAPON
from gmscreen.exchange.columns import Columns, add_said
from gmscreen.exchange.game_format import ASIDE, EQUIPMENT, Asides
from gmscreen.exchange.shared_columns import BELONGINGS, DETAILS, NAME, NOTES
from gmscreen.exchange.stat_blocks import (
    after_scores,
    gear_lines,
    open_figures,
    power_lines,
    titles,
    unlabelled,
)
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import STAND_IN, StatText, unwrapped
from gmscreen.exchange.stat_blocks.row import Row
from gmscreen.exchange.stat_blocks.splitting import StatBlock
from gmscreen.exchange.stat_blocks.vocabulary import LOOT
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.notation import counts, rewards
from gmscreen.play.fights import ALLY
from gmscreen.text import capitalised, labelled

_ALIAS = re.compile(r"(?:.*, )?(?i:alias|disguised as|déguisée? en) ([^,.]+)\.?")
_WITH_BRACKET = re.compile(r"([^()]+) \(([^()]+)\)\.?")
_DENIED = re.compile(r"(?:pas de|sans|no) ([a-z ]+)\.?")
_WITH_A_RIDER = re.compile(
    r"([^\W\d]+ [0-9]?[dD][0-9]+[BMHL]?(?:[-+][0-9]+)?) \+ [^\W\d]"
)  # “Bite d6 + venom: …”
_TO_HIT = re.compile(r"[^\W\d][^0-9:.,()]{2,40} \+[0-9]{1,2}")  # “Claws +4”, before its damage


@dataclass
class StatCells:
    texts: dict[str, str]
    asides: Asides
    first: int
    last: int
    noted: list[Fragment]  # what goes into the notes
    understood: set[int]  # the lines from which something else was taken
    how_many: str  # “×6”, or dice
    in_a_sentence: bool
    problem: str
    loot: list[str]  # in a scenario, where it is not sure to be theirs
    alias: str

    @property
    def count(self) -> int | str | None:
        return counts.alone(self.how_many)

    def candidate(self, columns: Columns) -> Candidate:
        if self.problem:
            return Candidate(self.first, cells.brief(self.texts[NAME]), problems=[Problem(self.problem)])
        candidate = open_figures.read(self.texts, self.first, self.asides, columns)
        if self.alias and candidate.character and candidate.character.kind == "npc":
            candidate.character = replace(candidate.character, alias=self.alias)
            candidate.remarks.append(_("The players will know them as “{name}”.").format(name=self.alias))
        return candidate


def read(block: StatBlock, source: StatText, columns: Columns, is_prose: bool, name: str = "") -> StatCells:
    """`name` is the GM's, and takes the place of the title's."""
    return _Reading(source, columns, is_prose).of(block, name)


class _Reading(Row):
    def __init__(self, source: StatText, columns: Columns, is_prose: bool) -> None:
        super().__init__(source, columns)
        self._is_prose = is_prose
        self._how_many = self._alias = ""
        self._loot: list[str] = []

    def of(self, block: StatBlock, name: str) -> StatCells:
        if block.title:
            self._take_title(block.title)
        self.labelled = {fragment.key for fragment in block.fragments if fragment.text}
        numbers = [fragment.text for fragment in block.fragments if fragment.is_number]
        # In “Strength - 2, Agility - 1, Mind - 1”, the dashes are no minus signs.
        has_dashes = 2 * sum(text.startswith("- ") for text in numbers) > len(numbers)
        own = [fragment for fragment in block.fragments if not self._take_count(fragment)]
        vitality = unlabelled.vitality(own, self.columns)
        for fragment in power_lines.without_powers(self, own):
            if fragment.is_number:
                self._take_number(fragment, fragment.text.removeprefix("- ") if has_dashes else fragment.text)
            elif fragment.label:
                self._take_labelled(fragment)
            elif fragment is vitality:
                self.texts["vitality"] = fragment.text.rstrip(".").split()[-1]
                self.asides.remarks.append(
                    _("“{text}” is taken for the vitality.").format(text=fragment.text)
                )
            else:
                self._take_loose(fragment)
        self.texts[NAME] = name.strip() or self.texts.get(NAME, "")
        no_name = "" if self.texts[NAME] else _("These scores have no name. It goes on the line above them.")
        self.keep_unread()
        expected = {key: "" for key in self.columns.fields if self.columns.is_expected(key)}
        covered = [*block.fragments, *filter(None, [block.title])]
        noted = {id(fragment) for fragment in self.unread}
        taken = (p for p in covered if id(p) not in noted and p.key not in (ASIDE, NOTES))
        return StatCells(
            expected | self.texts,
            self.asides,
            min((fragment.line.first for fragment in covered), default=0),
            max((fragment.last for fragment in covered), default=0),
            self.unread,
            {line for fragment in taken for line in range(fragment.line.first, fragment.last + 1)},
            self._how_many,
            block.in_a_sentence,
            block.problem or no_name,
            self._loot,
            self._alias,
        )

    def _take_count(self, fragment: Fragment) -> bool:
        """“Number: 3” says what “×3” would say in the title."""
        label, _colon, how_many = fragment.text.partition(":")
        if fragment.label or not counts.is_label(label) or not (count := counts.alone(how_many)):
            return False
        if count != 1:
            self.texts.setdefault("kind", "template")
            self._how_many = how_many
            self.unread += [] if self._is_prose else [fragment]
        elif " " in (name := self.texts.get(NAME, "")) and name.istitle():
            self.texts.setdefault("kind", "npc")
        return True

    def _take_title(self, fragment: Fragment) -> None:
        title = titles.read(fragment.text, self.columns, fragment.line.bold)
        self.texts[NAME] = unwrapped(self.source.value(title.name))
        add_said(self.texts, title.said)
        if title.how_many:
            self.texts.setdefault("kind", "template")
            self._how_many = title.how_many
            title.rest.extend([] if self._is_prose else [title.how_many])
        self._take_remarks_on_the_name(title.rest, fragment)

    def _take_remarks_on_the_name(self, remarks: list[str], fragment: Fragment) -> None:
        for found in filter(None, map(_ALIAS.fullmatch, remarks)):
            self._alias = capitalised(found[1].strip('«»“”" \xa0'))[: limits.NAME_LENGTH]
            self.texts.setdefault("kind", "npc")
        for word in (word for each in remarks for word in each.split(", ") if ALLY.fullmatch(word)):
            self.add("tags", word)
        if remarks:
            self.unread.append(Fragment(", ".join(remarks), fragment.line, -1, "line"))

    def _take_number(self, fragment: Fragment, text: str) -> None:
        text = text.replace(" ", "")
        is_new = fragment.key != ASIDE and fragment.key not in self.texts
        if is_new:
            self.texts[fragment.key] = text
        written = f"{fragment.words} {text} {fragment.aside}".strip()
        if is_new and fragment.aside:
            self.asides.with_brackets[fragment.key] = written
        if not is_new or fragment.aside:
            self.leave(fragment, written)

    def _take_labelled(self, fragment: Fragment) -> None:
        key, text = fragment.key, self.source.value(fragment.text)
        if not key or not text:
            return
        if key == DETAILS:
            self.texts[key] = _decoded(text)
        elif key == NOTES:
            self.add(key, cells.tidy(text), "\n")
        elif key == LOOT and len(text) <= cells.LONGEST_LIST and self._is_carried(text):
            if self._is_prose:
                self._loot += rewards.loot(text)
            else:
                self.add(BELONGINGS, ", ".join(rewards.loot(text)))
        elif (
            key == EQUIPMENT
            and len(text) <= cells.LONGEST_LIST
            and not gear_lines.is_prose_about_gear(self, text)
        ):
            gear_lines.take_mixed(self, fragment, text)
        elif key == "weapons" and text[0].isdigit() and (name := self._name_before(fragment)):
            self.add(key, f"{name} {text}")
        elif key == "weapons" and (gear := gear_lines.gear_with_armour(self, text)):
            for column, item in gear:
                self.add("armour" if column == "armour" else key, item)
        elif key in ("kind", "rank") and (said := self.columns.qualifiers(text)):
            add_said(self.texts, said)
        elif key in ("kind", "rank") and (said := self.columns.qualifiers(text.partition(", ")[0])):
            add_said(self.texts, said)
            self.leave(fragment, text.partition(", ")[2])
        elif after_scores.is_a_power_label(fragment) and (traits := self.listed_traits(text)):
            for column, item in traits:
                self.add(column, item)
            self.leave(fragment, labelled(fragment.words, fragment.text))
        elif key in (ASIDE, EQUIPMENT, LOOT) or (key in self.texts and not self._takes_several(key)):
            self.leave(fragment, labelled(fragment.words, fragment.text))
        else:
            self.add(key, unwrapped(text) if STAND_IN.fullmatch(fragment.text) else text)

    def _name_before(self, damage: Fragment) -> str:
        """“Beak”, in “Beak: reach 2, damage 1D3”."""
        above = self.unread[-1].text if self.unread else ""
        name, colon, _rest = above.partition(":")
        is_its_own = colon and f"{above}, {damage.words}" in damage.line.text
        return name.strip() if is_its_own else ""

    def _is_carried(self, loot: str) -> bool:
        """What a whole band has is not what each of them carries."""
        return not self._how_many or rewards.is_for_each(loot)

    def _takes_several(self, key: str) -> bool:
        return key not in self.columns.fields or bool(self.columns.fields[key].joiner)

    def _take_loose(self, fragment: Fragment) -> None:
        items = unlabelled.sorted_items(self.source.restored(fragment.text), self.columns)
        # Beside a list of careers, “Composure 3” is something else.
        is_stray = (
            "careers" in self.labelled and len(items) == 1 and items[0][0] == "careers" and not fragment.opens
        )
        if said := self.columns.qualifiers(fragment.text.strip(".")):
            add_said(self.texts, said)
        elif (found := _WITH_BRACKET.fullmatch(fragment.text)) and (
            said := self.columns.qualifiers(found[1])
        ):
            add_said(self.texts, said)
            self._take_remarks_on_the_name([found[2]], fragment)
        elif key := self._score_denied(fragment.text):
            self.texts.setdefault(key, "0")
        elif _ALIAS.fullmatch(fragment.text):
            add_said(self.texts, self.columns.qualifiers(fragment.text.rpartition(", ")[0]))
            self._take_remarks_on_the_name([fragment.text], fragment)
        elif self.labelled & {"damage", "attacks", "attack_bonus"} == {"damage"} and _TO_HIT.fullmatch(
            fragment.text
        ):
            self.add("attacks", re.sub(r"^(?:Attack|Attaque) (?=[^\W\d])", "", fragment.text))
        elif not items and "talents" not in self.labelled and unlabelled.are_talents(fragment, self.columns):
            self.add("talents", fragment.text.rstrip("."))
            self.asides.remarks.append(_("“{text}” is taken for talents.").format(text=fragment.text))
        elif items and not is_stray:
            are_traits = {column for column, _item in items} <= {"", "careers", "boons", "flaws"}
            for column, item in items:
                if not column and (levelled := unlabelled.with_a_level(item, self.columns)):
                    self.add(*levelled)
                elif column or not are_traits:
                    self.add(column or BELONGINGS, item)
                else:  # nothing says whether it is a boon or a flaw
                    self.leave(fragment, item)
        else:
            self.unread.append(fragment)
            for column, item in self.listed_traits(fragment.text.partition(":")[0].strip()):
                self.add(column, item)
            if (bite := _WITH_A_RIDER.match(fragment.text)) and NATURAL_WEAPON.match(fold(bite[1])):
                self.add("weapons", bite[1])

    def _score_denied(self, sentence: str) -> str | None:
        """The column of which it says that there is none: “No faith.”"""
        if not (denied := _DENIED.fullmatch(fold(sentence))):
            return None
        scores = (each for each in self.columns.fields.values() if each.shape == "number")
        return next(
            (each.key for each in scores if denied[1] in map(fold, (each.title.en, each.title.fr))), None
        )


def _decoded(text: str) -> str:
    try:
        return base64.b64decode("".join(text.split()), validate=True).decode()
    except ValueError:
        return text  # the columns refuse it as altered
