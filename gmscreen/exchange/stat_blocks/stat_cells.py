"""One stat block as the row of a spreadsheet."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign.asides import public_words
from gmscreen.exchange.candidate import Candidate, Problem
from gmscreen.exchange.column_kinds import NATURAL_WEAPON
from gmscreen.exchange.columns import Columns, add_said
from gmscreen.exchange.game_format import ASIDE, EQUIPMENT, Asides
from gmscreen.exchange.shared_columns import BELONGINGS, DETAILS, NAME, NOTES
from gmscreen.exchange.stat_blocks import after_scores, open_figures, titles, unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import STAND_IN, StatText, unwrapped
from gmscreen.exchange.stat_blocks.splitting import StatBlock
from gmscreen.exchange.stat_blocks.vocabulary import LOOT
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.notation import counts, power_words, rewards
from gmscreen.play.fights import ALLY
from gmscreen.powers import reading as power_reading
from gmscreen.powers import writing as power_writing
from gmscreen.powers.kit import Kit
from gmscreen.text import capitalised, labelled

POWERS = "powers"
_GEAR = {EQUIPMENT, BELONGINGS, "weapons", "damage", "armour", "helmet", "shield"}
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


class _Reading:
    def __init__(self, source: StatText, columns: Columns, is_prose: bool) -> None:
        self._source, self._columns, self._is_prose = source, columns, is_prose
        self._texts: dict[str, str] = {}
        self._asides = Asides(from_stat_block=True)
        self._unread: list[Fragment] = []
        self._how_many = self._alias = ""
        self._loot: list[str] = []
        self._labelled: set[str] = set()  # the keys whose label has a value

    def of(self, block: StatBlock, name: str) -> StatCells:
        if block.title:
            self._take_title(block.title)
        self._labelled = {fragment.key for fragment in block.fragments if fragment.text}
        numbers = [fragment.text for fragment in block.fragments if fragment.is_number]
        # In “Strength - 2, Agility - 1, Mind - 1”, the dashes are no minus signs.
        has_dashes = 2 * sum(text.startswith("- ") for text in numbers) > len(numbers)
        own = [fragment for fragment in block.fragments if not self._take_count(fragment)]
        vitality = unlabelled.vitality(own, self._columns)
        for fragment in self._without_powers(own):
            if fragment.is_number:
                self._take_number(fragment, fragment.text.removeprefix("- ") if has_dashes else fragment.text)
            elif fragment.label:
                self._take_labelled(fragment)
            elif fragment is vitality:
                self._texts["vitality"] = fragment.text.rstrip(".").split()[-1]
                self._asides.remarks.append(
                    _("“{text}” is taken for the vitality.").format(text=fragment.text)
                )
            else:
                self._take_loose(fragment)
        self._texts[NAME] = name.strip() or self._texts.get(NAME, "")
        no_name = "" if self._texts[NAME] else _("These scores have no name. It goes on the line above them.")
        self._keep_unread()
        expected = {key: "" for key in self._columns.fields if self._columns.is_expected(key)}
        covered = [*block.fragments, *filter(None, [block.title])]
        noted = {id(fragment) for fragment in self._unread}
        taken = (p for p in covered if id(p) not in noted and p.key not in (ASIDE, NOTES))
        return StatCells(
            expected | self._texts,
            self._asides,
            min((fragment.line.first for fragment in covered), default=0),
            max((fragment.last for fragment in covered), default=0),
            self._unread,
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
            self._texts.setdefault("kind", "template")
            self._how_many = how_many
            self._unread += [] if self._is_prose else [fragment]
        elif " " in (name := self._texts.get(NAME, "")) and name.istitle():
            self._texts.setdefault("kind", "npc")
        return True

    def _without_powers(self, given: Sequence[Fragment]) -> Iterator[Fragment]:
        """Takes those that are told in words. Each runs to the next line that has a label or a name of its own."""
        starts = [n for n, fragment in enumerate(given) if n == 0 or self._begins_an_entry(fragment)]
        is_exported = any(fragment.key == DETAILS for fragment in given)
        has_scores = is_announced = False
        for start, end in pairwise((*starts, len(given))) if given else ():
            first = given[start]
            if first.label:
                is_announced = after_scores.announces_powers(first)
            may_be_one = (
                has_scores and not is_exported and first.text and after_scores.may_open_a_power(first)
            )
            if not (may_be_one and self._take_power(first, given[end - 1].last, is_announced)):
                yield from given[start:end]
                has_scores = has_scores or any(fragment.is_number for fragment in given[start:end])

    def _begins_an_entry(self, fragment: Fragment) -> bool:
        if fragment.opens != "line":
            return bool(fragment.opens)
        is_marked = fragment.label or fragment.line.bullet or after_scores.may_open_a_power(fragment)
        return bool(is_marked or unlabelled.sorted_items(fragment.text, self._columns))

    def _take_power(self, first: Fragment, last: int, is_announced: bool) -> bool:
        passage, kit = self._source.passage(first.line.first, last), self._columns.game.kit
        if first.key == POWERS and _is_a_cell(first.text, kit):
            return False
        if not first.label and (weapon := power_words.weapon(passage)):
            self._add("weapons", weapon)
        elif after_scores.is_a_power_label(first) and self._listed_traits(first.text):
            return False
        elif is_announced and _is_a_cell(passage, kit):
            self._add(POWERS, passage, "; ")
        elif power := after_scores.power(passage, self._columns, is_announced):
            if (
                first.key == POWERS
                and power.name == first.words
                and not power_words.has_notation(passage, self._columns.game.find_rolls)
            ):
                return False  # a list of names
            self._add(POWERS, power_writing.cell([power], kit), "; ")
            remark = _(
                "“{name}” is kept as a power in words. It does nothing until you give it figures on the sheet."
            )
            self._asides.remarks.append(remark.format(name=power.name))
        else:
            return False
        return True

    def _take_title(self, fragment: Fragment) -> None:
        title = titles.read(fragment.text, self._columns, fragment.line.bold)
        self._texts[NAME] = unwrapped(self._source.value(title.name))
        add_said(self._texts, title.said)
        if title.how_many:
            self._texts.setdefault("kind", "template")
            self._how_many = title.how_many
            title.rest.extend([] if self._is_prose else [title.how_many])
        self._take_remarks_on_the_name(title.rest, fragment)

    def _take_remarks_on_the_name(self, remarks: list[str], fragment: Fragment) -> None:
        for found in filter(None, map(_ALIAS.fullmatch, remarks)):
            self._alias = capitalised(found[1].strip('«»“”" \xa0'))[: limits.NAME_LENGTH]
            self._texts.setdefault("kind", "npc")
        for word in (word for each in remarks for word in each.split(", ") if ALLY.fullmatch(word)):
            self._add("tags", word)
        if remarks:
            self._unread.append(Fragment(", ".join(remarks), fragment.line, -1, "line"))

    def _take_number(self, fragment: Fragment, text: str) -> None:
        text = text.replace(" ", "")
        is_new = fragment.key != ASIDE and fragment.key not in self._texts
        if is_new:
            self._texts[fragment.key] = text
        written = f"{fragment.words} {text} {fragment.aside}".strip()
        if is_new and fragment.aside:
            self._asides.with_brackets[fragment.key] = written
        if not is_new or fragment.aside:
            self._leave(fragment, written)

    def _take_labelled(self, fragment: Fragment) -> None:
        key, text = fragment.key, self._source.value(fragment.text)
        if not key or not text:
            return
        if key == DETAILS:
            self._texts[key] = _decoded(text)
        elif key == NOTES:
            self._add(key, cells.tidy(text), "\n")
        elif key == LOOT and len(text) <= cells.LONGEST_LIST and self._is_carried(text):
            if self._is_prose:
                self._loot += rewards.loot(text)
            else:
                self._add(BELONGINGS, ", ".join(rewards.loot(text)))
        elif key == EQUIPMENT and len(text) <= cells.LONGEST_LIST and not self._is_prose_about_gear(text):
            self._take_mixed(fragment, text)
        elif key == "weapons" and text[0].isdigit() and (name := self._name_before(fragment)):
            self._add(key, f"{name} {text}")
        elif key == "weapons" and (gear := self._gear_with_armour(text)):
            for column, item in gear:
                self._add("armour" if column == "armour" else key, item)
        elif key in ("kind", "rank") and (said := self._columns.qualifiers(text)):
            add_said(self._texts, said)
        elif key in ("kind", "rank") and (said := self._columns.qualifiers(text.partition(", ")[0])):
            add_said(self._texts, said)
            self._leave(fragment, text.partition(", ")[2])
        elif after_scores.is_a_power_label(fragment) and (traits := self._listed_traits(text)):
            for column, item in traits:
                self._add(column, item)
            self._leave(fragment, labelled(fragment.words, fragment.text))
        elif key in (ASIDE, EQUIPMENT, LOOT) or (key in self._texts and not self._takes_several(key)):
            self._leave(fragment, labelled(fragment.words, fragment.text))
        else:
            self._add(key, unwrapped(text) if STAND_IN.fullmatch(fragment.text) else text)

    def _name_before(self, damage: Fragment) -> str:
        """“Beak”, in “Beak: reach 2, damage 1D3”."""
        above = self._unread[-1].text if self._unread else ""
        name, colon, _rest = above.partition(":")
        is_its_own = colon and f"{above}, {damage.words}" in damage.line.text
        return name.strip() if is_its_own else ""

    def _gear_with_armour(self, weapons: str) -> list[tuple[str, str]]:
        """Its items, if one is an armour with no dice and no other armour is given."""
        if "armour" in self._labelled or len(weapons) > cells.LONGEST_LIST:
            return []
        items = unlabelled.gear(weapons, self._columns)
        has_armour = any(column == "armour" and not re.search("[dD][0-9]", item) for column, item in items)
        return items if has_armour else []

    def _is_prose_about_gear(self, text: str) -> bool:
        """A sentence cut at its commas would make things of its clauses."""
        items = unlabelled.gear(text, self._columns)
        lengths = (len(public_words(item).split()) for _column, item in items)
        return (
            not any(column for column, _item in items)
            and max(lengths, default=0) > rewards.MOST_WORDS_IN_A_THING
        )

    def _listed_traits(self, text: str) -> list[tuple[str, str]]:
        """The boons and flaws of the catalogue that stand alone in that text."""
        items = (item for sentence in text.split(". ") for item in unlabelled.listed(sentence, self._columns))
        return [(column, item) for column, item in items if column in ("boons", "flaws")]

    def _take_mixed(self, fragment: Fragment, text: str) -> None:
        """Sorts the items of “Equipment”, or of several labels in one, into the columns that it names."""
        assert fragment.label
        named = set(fragment.label.joins or [EQUIPMENT])
        wanted = named | {"weapons", "armour"} if named & _GEAR else named
        items = unlabelled.gear(text, self._columns)
        for column, item in self._with_armour_found(items) if self._may_hold_armour(named) else items:
            if column in wanted:
                self._add(column, item)
            elif named <= _GEAR:
                self._add(BELONGINGS, item)
            else:
                self._leave(fragment, labelled(fragment.words, item))

    def _may_hold_armour(self, named: set[str]) -> bool:
        """With a Strength below 0, “d6-1” under “Equipment” may as well be a weapon's damage."""
        is_weak = self._texts.get("strength", "").startswith("-")
        return "armour" in named or (EQUIPMENT in named and "armour" not in self._labelled and not is_weak)

    def _with_armour_found(self, items: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """“Cuirass (d6-2)” is no weapon, unless another item may be that armour."""
        columns = self._columns
        found = [each for each in items if columns.format.protects(each[1], columns.rules)]
        if len(found) != 1 or found[0][0] != "weapons":
            return items
        remark = _("“{text}” is taken for the armour.")
        self._asides.remarks.append(remark.format(text=cells.brief(found[0][1])))
        return [("armour", each[1]) if each in found else each for each in items]

    def _is_carried(self, loot: str) -> bool:
        """What a whole band has is not what each of them carries."""
        return not self._how_many or rewards.is_for_each(loot)

    def _takes_several(self, key: str) -> bool:
        return key not in self._columns.fields or bool(self._columns.fields[key].joiner)

    def _take_loose(self, fragment: Fragment) -> None:
        items = unlabelled.sorted_items(self._source.restored(fragment.text), self._columns)
        # Beside a list of careers, “Composure 3” is something else.
        is_stray = (
            "careers" in self._labelled
            and len(items) == 1
            and items[0][0] == "careers"
            and not fragment.opens
        )
        if said := self._columns.qualifiers(fragment.text.strip(".")):
            add_said(self._texts, said)
        elif (found := _WITH_BRACKET.fullmatch(fragment.text)) and (
            said := self._columns.qualifiers(found[1])
        ):
            add_said(self._texts, said)
            self._take_remarks_on_the_name([found[2]], fragment)
        elif key := self._score_denied(fragment.text):
            self._texts.setdefault(key, "0")
        elif _ALIAS.fullmatch(fragment.text):
            add_said(self._texts, self._columns.qualifiers(fragment.text.rpartition(", ")[0]))
            self._take_remarks_on_the_name([fragment.text], fragment)
        elif self._labelled & {"damage", "attacks", "attack_bonus"} == {"damage"} and _TO_HIT.fullmatch(
            fragment.text
        ):
            self._add("attacks", re.sub(r"^(?:Attack|Attaque) (?=[^\W\d])", "", fragment.text))
        elif (
            not items and "talents" not in self._labelled and unlabelled.are_talents(fragment, self._columns)
        ):
            self._add("talents", fragment.text.rstrip("."))
            self._asides.remarks.append(_("“{text}” is taken for talents.").format(text=fragment.text))
        elif items and not is_stray:
            are_traits = {column for column, _item in items} <= {"", "careers", "boons", "flaws"}
            for column, item in items:
                if column or not are_traits:
                    self._add(column or BELONGINGS, item)
                else:  # nothing says whether it is a boon or a flaw
                    self._leave(fragment, item)
        else:
            self._unread.append(fragment)
            for column, item in self._listed_traits(fragment.text.partition(":")[0].strip()):
                self._add(column, item)
            if (bite := _WITH_A_RIDER.match(fragment.text)) and NATURAL_WEAPON.match(fold(bite[1])):
                self._add("weapons", bite[1])

    def _score_denied(self, sentence: str) -> str | None:
        """The column of which it says that there is none: “No faith.”"""
        if not (denied := _DENIED.fullmatch(fold(sentence))):
            return None
        scores = (each for each in self._columns.fields.values() if each.shape == "number")
        return next(
            (each.key for each in scores if denied[1] in map(fold, (each.title.en, each.title.fr))), None
        )

    def _add(self, key: str, text: str, joiner: str = ", ") -> None:
        if len(self._texts.get(key, "")) <= limits.NOTES_LENGTH:  # any longer, it is refused already
            self._texts[key] = joiner.join(filter(None, (self._texts.get(key), text)))

    def _leave(self, fragment: Fragment, text: str) -> None:
        self._unread.append(Fragment(text, fragment.line, fragment.last, "line"))

    def _keep_unread(self) -> None:
        lines: list[list[str]] = []
        reached = -1
        for fragment in self._unread:
            if (
                fragment.opens
                or fragment.line.first > reached
                or not lines[-1][-1].endswith((".", "!", "?", "»"))
            ):
                lines.append([])
            lines[-1].append(self._source.restored(fragment.text))
            reached = fragment.last
        if lines:
            texts = [" ".join(line) for line in lines]
            quotes = ", ".join(
                _("“{text}”").format(text=cells.brief(text.removesuffix("."))) for text in texts[:4]
            )
            remark = _("Kept in the notes: {texts}.").format(texts=quotes + "…" * (len(texts) > 4))
            self._asides.keep("\n".join(texts), remark)


def _decoded(text: str) -> str:
    try:
        return base64.b64decode("".join(text.split()), validate=True).decode()
    except ValueError:
        return text  # the columns refuse it as altered


def _is_a_cell(text: str, kit: Kit) -> bool:
    """Whether it gives powers as an export does: between “ and ”, or with clauses in brackets."""
    passages = (text, *re.findall(r"[^\W\d][^(),;:]{0,80}\([^()]{1,500}\)", text))
    powers = (power for passage in passages for power in power_reading.read(passage, kit)[0])
    return bool(STAND_IN.fullmatch(text)) or not all(power.is_only_words for power in powers)
