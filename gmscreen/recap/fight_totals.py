"""A fight added up from its facts: who took part, who struck whom, who fell, and how the dice ran."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gmscreen.campaign.log import CORRECTIONS, Entry, Fact
from gmscreen.campaign.state import Campaign
from gmscreen.recap import narration, words
from gmscreen.recap.vocabulary import Vocabulary

# An action with one of these, and no blow, is not enough for its round to count.
_NO_DEED = frozenset({"turn", "round", "fight_ended", "remark", "secret_remark", *CORRECTIONS})
_WAYS_OUT = {"routed": "routed", "all_fled": "fled"}  # by the fact that opens the action


@dataclass
class FighterTotals:
    name: str
    side: str
    dealt: int = 0
    taken: int = 0
    members_down: int = 0  # of a group; 0 where the figures are withheld
    fate: str = ""  # the kind of fact that put them down, or "left", "fled", "routed" or "surrendered"
    is_group: bool = False
    is_someone: bool = False  # as opposed to a copy of a template
    saved: bool = False  # they were dying, and came back
    got_up: bool = False  # they were down, dying or not, and stood again

    @property
    def is_foe(self) -> bool:
        return self.side == "foe"

    @property
    def is_down(self) -> bool:
        return self.fate not in ("", "left", "fled", "routed", "surrendered")


@dataclass
class NotedBlow:
    round: int
    striker: FighterTotals | None
    victim: FighterTotals
    critical: bool
    lost: int = 0
    felled: int = 0  # more than 1 in a group
    is_final: bool = False  # none of the group is left standing


@dataclass
class FightTotals:
    name: str = ""
    rounds: int = 0
    begun: bool = False  # false if the entries start in the middle of it
    ended: bool = False
    fighters: dict[str, FighterTotals] = field(default_factory=dict)
    blows: list[NotedBlow] = field(default_factory=list)
    powers: list[tuple[FighterTotals, str]] = field(default_factory=list)  # who used which
    tolls: dict[str, tuple[int, int]] = field(default_factory=dict)  # a PC's health before and after, by name
    rout: list[NotedBlow] | None = None  # the blows that came before the foes broke, if they did

    @property
    def foes(self) -> list[FighterTotals]:
        return [fighter for fighter in self.fighters.values() if fighter.side == "foe"]

    @property
    def friends(self) -> list[FighterTotals]:
        return [fighter for fighter in self.fighters.values() if fighter.side != "foe"]

    @property
    def winners(self) -> list[FighterTotals]:
        """Empty unless it has ended with one side out of it."""
        for one, other in ((self.friends, self.foes), (self.foes, self.friends)):
            if self.ended and other and all(fighter.fate for fighter in other):
                return one
        return []

    @property
    def is_lost(self) -> bool:
        return any(fighter.is_foe for fighter in self.winners)


def add_up(entries: Iterable[Entry], campaign: Campaign, vocabulary: Vocabulary) -> FightTotals:
    """`entries` are those of one fight, oldest first."""
    tally = _Tally(campaign, vocabulary)
    for entry in entries:
        tally.read(entry.facts, entry.round)
    return tally.battle


class _Tally:
    def __init__(self, campaign: Campaign, vocabulary: Vocabulary) -> None:
        self.battle = FightTotals()
        self._campaign, self._vocabulary = campaign, vocabulary
        self._blows = vocabulary.strikes | vocabulary.harms | vocabulary.falls
        self._last_deed = 1  # its round
        templates = campaign.of_kind("template")
        self._hordes = {each.name for each in templates if campaign.game.as_group(each.sheet, 1) is not None}

    def read(self, facts: Sequence[Fact], round_number: int) -> None:
        battle, vocabulary = self.battle, self._vocabulary
        striker: FighterTotals | None = None
        critical, first_blow = False, len(battle.blows)
        kinds = {fact.kind for fact in facts}
        if kinds & self._blows or kinds.isdisjoint(_NO_DEED):
            self._last_deed = max(1, round_number)
        for fact in facts:
            self._note_course(fact, round_number, facts[0])
            if fact.kind in vocabulary.strikes:
                striker = self._fighter(fact)
                critical = narration.is_roll(fact) and narration.luck_of(fact) == "triumph"
                self._fighter(fact, "target")
            if narration.is_roll(fact):
                self._fighter(fact)
            blow = battle.blows[-1] if len(battle.blows) > first_blow else None
            is_fall = fact.kind in vocabulary.falls
            if (fact.kind in vocabulary.harms or is_fall) and (victim := self._fighter(fact)):
                if blow is None or blow.victim is not victim:
                    blow = NotedBlow(round_number, None if striker is victim else striker, victim, critical)
                    battle.blows.append(blow)
                if is_fall:
                    victim.is_group |= fact.kind == vocabulary.group_fall
                    _note_fall(blow, fact, fact.kind == vocabulary.group_fall)
            if blow and fact.kind in vocabulary.losses:
                _note_loss(blow, words.amount(fact))

    def _note_course(self, fact: Fact, round_number: int, opening: Fact) -> None:
        battle = self.battle
        if fact.kind == "fight_ended" and battle.rounds > self._last_deed:
            battle.rounds -= 1  # the last one had only begun
        if fact.kind in ("fight_started", "fight_resumed", "fight_ended"):
            battle.name = words.detail(fact, "name")
            battle.begun |= fact.kind == "fight_started"
            battle.ended |= fact.kind == "fight_ended"
        elif fact.kind == "fight_toll":
            health = words.amount(fact, "before"), words.amount(fact, "after")
            battle.tolls[words.detail(fact, "who")] = health
            if health[1] > 0 and (fighter := self._fighter(fact)) and fighter.is_down:
                _stand_up(fighter)
        elif fact.kind in ("still_there", "sits_out") and (fighter := self._fighter(fact)):
            fighter.side = words.detail(fact, "side")
        elif fact.kind in narration.ROUTS:
            battle.rout = list(battle.blows)
        elif fact.kind == "power_used" and (fighter := self._fighter(fact)):
            battle.powers.append((fighter, words.detail(fact, "name")))
        elif fact.kind == "left" and (fighter := self._fighter(fact)):
            if not fighter.fate:
                fighter.fate = _WAYS_OUT.get(opening.kind, "left")
        elif fact.kind == "surrendered" and (fighter := self._fighter(fact)):
            fighter.fate = fact.kind
        elif fact.details.get("use") in self._vocabulary.raises and (fighter := self._fighter(fact)):
            _stand_up(fighter)
        elif self._vocabulary.takes_back.get(words.detail(fact, "use")) == "death" and (
            fighter := self._fighter(fact)
        ):
            fighter.saved = True
        elif fact.kind in ("turn", "returned") and (fighter := self._fighter(fact)):
            _stand_up(fighter)
            if fact.kind == "turn":
                battle.rounds = round_number
                fighter.side = words.detail(fact, "side") or fighter.side

    def _fighter(self, fact: Fact, role: str = "who") -> FighterTotals | None:
        """Until a turn of theirs says otherwise, anyone but a PC is taken for a foe."""
        if not (name := words.detail(fact, role)):
            return None
        who = (fact.who if role == "who" else fact.target) or self._id_of(name)
        if who not in self.battle.fighters:
            character = self._campaign.characters.get(who)
            self.battle.fighters[who] = FighterTotals(
                "", "party" if character and character.kind == "pc" else "foe"
            )
        fighter = self.battle.fighters[who]
        if name != fighter.name:
            fighter.name, fighter.is_someone = name, words.is_someone(self._campaign, who, name)
            # Before format 3 a fact did not say that it named a horde.
            fighter.is_group |= not fighter.is_someone and name in self._hordes
        fighter.is_group |= role in fact.groups
        fighter.is_someone &= not fighter.is_group
        return fighter

    def _id_of(self, name: str) -> str:
        """Format 1 kept only names."""
        return next((each.id for each in self._campaign.characters.values() if each.name == name), name)


def _stand_up(fighter: FighterTotals) -> None:
    fighter.saved |= fighter.fate == "dying"
    fighter.got_up |= fighter.is_down
    fighter.fate = ""


def _note_fall(blow: NotedBlow, fact: Fact, is_of_some: bool) -> None:
    """A group stands until it is known that none is left."""
    blow.victim.members_down += words.amount(fact) * is_of_some
    if not blow.victim.fate:
        blow.felled = words.amount(fact, otherwise=1)
    if not words.amount(fact, "left", otherwise=int(is_of_some)):
        blow.victim.fate, blow.is_final = fact.kind, bool(blow.felled)


def _note_loss(blow: NotedBlow, points: int) -> None:
    blow.lost += points
    blow.victim.taken += points
    if blow.striker:
        blow.striker.dealt += points
