"""The documents that make up a campaign. `S` is a game's sheet and `R` its house rules."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import Meta, field
from typing_extensions import TypeVar

from gmscreen.campaign.conduct import TO_THE_LAST, Cause, Conduct
from gmscreen.campaign.rolling import Rolling
from gmscreen.powers.model import INERT, Behaviour, Condition, Use
from gmscreen.values import Count, Name, Value

S = TypeVar("S", default=Any)
R = TypeVar("R", default=Any)

# A template is copied into a fight as numbered extras, which go when the fight ends.
Kind = Literal["pc", "npc", "template", "extra"]
Gender = Literal["masculine", "feminine"]
Side = Literal["party", "ally", "foe"]
Camp = Literal["party", "foe"]  # allies are in the party's
Key = tuple[str, str]  # a document's table and id


class Document(Value, frozen=True):
    table: ClassVar[str]
    # The fields that hold the id of another document, as dotted paths, each with that document's table.
    refers_to: ClassVar[Mapping[str, str]] = {}
    id: str


class Picture(Document, frozen=True):
    """It stays in the campaign for as long as another document refers to it."""

    table: ClassVar[str] = "pictures"
    data: bytes


class Showcase(Value, frozen=True):
    """The GM's choices for the players' display."""

    text: str = ""
    picture: str | None = None
    npc_state: bool = True
    secret_rolls: bool = False
    page: Count = 0  # of a long text
    on_paper: bool = False  # the text was shown as a handout, as against words read aloud


class Belonging(Value, frozen=True):
    name: Annotated[str, Meta(min_length=1)]
    count: Count | None = None  # None is not counted


class Overview(Document, Generic[R, S], frozen=True):
    table: ClassVar[str] = "overview"
    refers_to: ClassVar = {
        "fight": "fights",
        "scene": "scenes",
        "showcase.picture": "pictures",
        "beaten": "characters",
        "prisoners": "characters",
    }
    name: str
    rules: R
    day: Count = 0
    rolling: Rolling = Rolling()
    spoils: tuple[Belonging, ...] = ()  # left by fallen extras, and not yet looted
    left_earlier: tuple[Belonging, ...] = ()  # what remained of the spoils of other scenes and fights
    fight: str | None = None  # any other fight in the campaign is paused
    showcase: Showcase = Showcase()
    scene: str | None = None  # the one being played
    conditions: tuple[Condition, ...] = ()  # the GM's own effects, the latest first
    withheld: tuple[str, ...] = ()  # the entries of the log that the GM has taken back from the players
    approved: tuple[str, ...] = ()  # what the GM has seen as the players will: see `handouts.key`
    # The arms to be picked up after the last fight: on the sheets of its fallen extras, and of these named foes.
    dropped: tuple[S, ...] = ()
    beaten: tuple[str, ...] = ()
    prisoners: tuple[str, ...] = ()  # the named foes who surrendered in it


class Loss(Value, Generic[S], frozen=True):
    """A loss just taken, which heroism may still take back."""

    track: str
    points: int
    before: S
    by_attack: bool = False
    crisis: str | None = None  # the effect that ends if the loss is ignored
    brought: tuple[str, ...] = ()  # so do these, which a weapon's power began
    outlasted_a_turn: bool = False  # see `turns._age_losses`
    bled: int = 0  # of its points, those lost by bleeding since the blow


class Character(Document, Generic[S], frozen=True):
    table: ClassVar[str] = "characters"
    refers_to: ClassVar = {"portrait": "pictures"}
    name: Annotated[str, Meta(min_length=1)]
    kind: Kind
    sheet: S
    tags: tuple[str, ...] = ()
    notes: str = ""
    template: str | None = None
    portrait: str | None = None
    loss: Loss[S] | None = None
    player: str = ""
    absent: bool = False  # a PC who is left out of fights, group rolls and forecasts
    gender: Gender = "masculine"  # grammatical: French words agree with it
    belongings: tuple[Belonging, ...] = ()
    elsewhere: bool = False  # a PC who is at the table, while the others play without them
    has_figures: bool = True  # False for an NPC who has only talked so far: their sheet is blank
    alias: str = ""  # of a named NPC, who joins every fight under it


class Member(Value, frozen=True):
    character: str
    count: Annotated[int, Meta(ge=1)] = 1
    side: Side = "foe"
    hidden: bool = False
    alias: str = ""
    arrives: Count = 0  # the round; 0 is there from the start
    dice: str = ""  # gives the count when the fight starts: see `play.headcounts`


class Encounter(Document, frozen=True):
    table: ClassVar[str] = "encounters"
    refers_to: ClassVar = {"members.character": "characters"}
    name: str
    members: tuple[Member, ...] = ()
    notes: str = ""
    surprised: Camp | None = None
    conduct: Conduct = TO_THE_LAST


class KnownAs(Value, frozen=True):
    """Whom a name stands for in a scene and those under it, whatever the roster becomes."""

    name: str
    character: str
    count: Count | str | None = None  # that their stat block gives; a text is dice, or so many for each PC


class Cue(Value, frozen=True, order=True):
    """A sentence of a scene that comes up in that round of its fight."""

    round: Annotated[int, Meta(ge=1)]
    words: str


class Scene(Document, frozen=True):
    """A part of a scenario. One of depth 0 is the scenario itself."""

    table: ClassVar[str] = "scenes"
    refers_to: ClassVar = {
        "encounter": "encounters",
        "names.character": "characters",
        "described.character": "characters",
    }
    title: str
    text: str = ""  # Markdown
    depth: Count = 0
    position: float = 0.0  # fractional, so that moving a scene rewrites no other
    played: bool = False
    encounter: str | None = None  # made from its cast
    fought: bool = False  # its fight has been started
    frights: tuple[int, ...] = ()  # the modifiers at which composure has been rolled in it
    has_fight: bool | None = None  # False once the GM has said that there is none
    looked_up: bool | None = None  # it is not played; None until that has been settled
    names: tuple[KnownAs, ...] = ()
    described: tuple[KnownAs, ...] = ()  # those whose stat block stands in it
    # The asides put back for the players, and the sentences held back from them.
    released: tuple[str, ...] = ()
    # Of a scenario: whether its author writes for the players in these styles. None until the GM has said.
    quotations_aloud: bool | None = None
    italics_aloud: bool | None = None
    visited: bool = False  # it has been the one being played
    notes: tuple[str, ...] = ()  # taken in it during play
    told: tuple[str, ...] = ()  # those of its notes that went to the players
    # These go by their words, and `scenario.marks` carries them through a change of the text.
    ticked: tuple[str, ...] = ()  # items of its lists
    taken: tuple[str, ...] = ()  # its lots of loot
    cues: tuple[Cue, ...] = ()


class ReadCharacter(Value, frozen=True):
    name: str  # in the file
    character: str | None  # None if the GM left them out; they may also have been deleted since
    digests: dict[str, int]  # of each field as it was read, which tell what has been edited since


class Source(Document, frozen=True):
    """What was read from a scenario's file, which an update compares with both sides."""

    table: ClassVar[str] = "sources"
    refers_to: ClassVar = {"scenario": "scenes"}
    scenario: str
    text: str  # Markdown, with a heading for each scene
    characters: tuple[ReadCharacter, ...] = ()
    path: str = ""  # empty for a paste
    digest: str = ""  # of the file's bytes
    encoding: str | None = None  # that the GM chose
    pages: str = ""  # of a PDF, as the GM named them; empty for all
    page_index: dict[str, int] = {}  # noqa: RUF012  # see `scenario.pdf.pages.index`


class Handout(Document, frozen=True):
    table: ClassVar[str] = "handouts"
    refers_to: ClassVar = {"picture": "pictures", "scene": "scenes"}
    title: str  # for the GM alone
    text: str = ""
    picture: str | None = None
    seen: bool = False
    position: int = 0
    scene: str | None = None  # whose text it follows
    label: str = ""  # over that text; or, if the GM chose the words, empty
    words: str = ""  # those that the GM chose, with their asides


class Rewritten(Value, frozen=True):
    """A recap in the GM's own words."""

    text: str
    up_to: Count  # the index in the log of the first entry that it does not tell
    # What the log gave when the GM wrote it, sentence by sentence. Format 2 did not keep it.
    made: dict[str, str] | None = None
    language: str = ""  # of those sentences


class Evening(Document, frozen=True):
    table: ClassVar[str] = "evenings"
    first: Count  # the index in the log of its first entry
    began: Annotated[datetime, Meta(tz=True)]
    name: str = ""
    recap: Rewritten | None = None
    players_recap: Rewritten | None = None
    ended: bool = False  # the GM has said so; otherwise it ends with a long break


class Initiative(Value, frozen=True, order=True):
    """Higher goes first. What the band and the tie-breakers mean is up to the game."""

    band: int = 0
    score: int = 0
    ties: tuple[int, ...] = ()


class Combatant(Value, frozen=True):
    id: str  # the character's
    side: Side
    initiative: Initiative = Initiative()
    actions_spent: Count = 0
    had_turn: bool = False
    away: bool = False
    surrendered: bool = False  # they are away too
    delayed: bool = False  # their turn has begun, and was put off
    target: str | None = None
    hidden: bool = False
    alias: str = ""
    health_on_entry: int = 0
    used: tuple[Use, ...] = ()  # their powers
    reinforcement: bool = False
    alias_number: Count = 0  # 0 until the players have seen them under their alias
    defences: Count = 0  # those of the actions spent that went on defending
    unrolled: bool = False  # their initiative waits for dice from the table
    range: int | None = None  # the step of their last shot, in a game that has ranges
    missed_turn: bool = False  # in this round, felled by a blow that a point could still take back

    @property
    def camp(self) -> Camp:
        return "foe" if self.side == "foe" else "party"

    def opposes(self, other: "Combatant") -> bool:
        return self.camp != other.camp


class Rounds(Value, frozen=True, tag="rounds"):
    """Counts down as each turn of the bearer ends, except a turn during which it began."""

    left: Count
    began_this_turn: bool = False


class Running(Value, frozen=True, tag="running"):
    ends_at: float  # on the campaign's clock, which stands still while the app is closed


class Paused(Value, frozen=True, tag="paused"):
    seconds_left: float


class UntilTurn(Value, frozen=True, tag="until_turn"):
    """Until the start or the end of that combatant's next turn."""

    who: str
    edge: Literal["start", "end"] = "start"
    begun: bool = False


Timer = Rounds | Running | Paused | UntilTurn | None


class Effect(Document, frozen=True):
    table: ClassVar[str] = "effects"
    refers_to: ClassVar = {"bearer": "characters", "timer.who": "characters"}
    bearer: str
    name: Name
    timer: Timer = None
    crisis: Literal["minor", "major"] | None = None
    modifier: int = 0  # added to the bearer's rolls
    secret: bool = False
    behaviour: Behaviour = field(default=INERT, name="workings")  # as files name it
    due: bool = False  # the bearer's turn has begun, and it has yet to act


class Counter(Document, frozen=True):
    """An alarm, a chase, lamp oil: whatever the GM counts. It stays between 0 and its maximum."""

    table: ClassVar[str] = "counters"
    refers_to: ClassVar = {"owner": "characters"}
    name: Annotated[str, Meta(min_length=1)]
    owner: str | None  # None is the campaign; there is no default, so that it goes with its character
    value: Count = 0
    maximum: Annotated[int, Meta(ge=1)] | None = None
    secret: bool = True
    step: int = 1  # by which it usually moves; below 0 for one that runs down
    each: Literal["round", "day"] | None = None  # when it moves by itself
    rings: bool = False  # it has reached its end, and the GM has yet to say that they saw it
    position: int = 0


class FightView(Value, frozen=True):
    round: int
    active: str | None
    order: tuple[Combatant, ...]
    effects: tuple[Effect, ...]


class Cover(FightView, frozen=True):
    """What the players last saw, which they go on seeing while a hidden combatant acts."""

    real: FightView | None = None  # how things really stood as that turn began


class Fight(Document, frozen=True):
    table: ClassVar[str] = "fights"
    refers_to: ClassVar = {"scene": "scenes"} | dict.fromkeys(
        ("order.id", "active", "reinforcements.character", "arrived.character"), "characters"
    )
    name: str
    order: tuple[Combatant, ...] = ()
    round: Count = 0  # 0 until the first turn
    active: str | None = None
    encounter: str | None = None
    reinforcements: tuple[Member, ...] = ()
    cover: Cover | None = None
    surprised: Camp | None = None
    arrived: tuple[Member, ...] = ()  # the reinforcements that have come
    scene: str | None = None  # that it was started from
    conduct: Conduct = TO_THE_LAST  # counts only if it has no encounter
    settled: tuple[Cause, ...] = ()  # the causes of a rout that the GM has answered
    cues_seen: Count = 0  # the last round whose cues the GM has dismissed

    def find(self, who: str | None) -> Combatant | None:
        return next((combatant for combatant in self.order if combatant.id == who), None)
