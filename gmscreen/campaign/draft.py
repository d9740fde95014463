"""An action in the making. Commands write to a draft; only a session can make it real."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Generic

import msgspec
from msgspec.structs import replace

from gmscreen.campaign import references, secrecy
from gmscreen.campaign.log import Detail, Entry, Fact
from gmscreen.campaign.model import (
    Character,
    Combatant,
    Document,
    Fight,
    Initiative,
    Key,
    Loss,
    Picture,
    R,
    S,
)
from gmscreen.campaign.sheet_rules import SheetRules
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.powers.acting import Body
from gmscreen.values import Value

Documents = dict[Key, Document | None]  # None is a document that does not exist


class Change(Value, frozen=True):
    """The documents before and after one action, and what happened."""

    before: Documents
    after: Documents
    entry: Entry
    typing: bool = False  # see `Draft.mark_as_typing`


class TurnRules(SheetRules[S, R]):
    """What a game writes to a draft as the order of play goes round."""

    @abstractmethod
    def roll_initiative(self, draft: "Draft[S, R]", who: str) -> Initiative:
        """Throws its dice under the purpose `who`."""

    @abstractmethod
    def begin_turn(self, draft: "Draft[S, R]", who: str) -> None:
        """Called at each combatant's place in the order, even if they are out."""

    @abstractmethod
    def body(self, draft: "Draft[S, R]", who: str) -> Body:
        """The character as powers and effects meet them. What happens to it is written to the draft."""

    def lower_guard(self, draft: "Draft[S, R]", who: str) -> None:
        """Called when a power, a spell or first aid takes their action, for a game with a stance that allows nothing else."""
        return

    def put_last(self, draft: "Draft[S, R]", who: str) -> bool:
        """For one who delays. False in a game where they only let the next one go first."""
        return False

    def end_fight(self, draft: "Draft[S, R]", who: str) -> None:
        """Called for each combatant, once the log has summed up the fight."""

    def pass_days(self, draft: "Draft[S, R]", days: int) -> None:
        """For what comes back with time, whether or not anyone rests."""


class Draft(Generic[S, R]):
    def __init__(self, campaign: Campaign[S, R], dice: Dice, clock: float) -> None:
        self.campaign = self._start = campaign
        assert isinstance(campaign.game, TurnRules)
        self.game: TurnRules[S, R] = campaign.game
        # The only dice that a command may throw. A form puts here those that the GM enters.
        self.dice = self._app_dice = dice
        self.clock = clock
        self._touched: dict[Key, None] = {}
        self._facts: list[Fact] = []
        self._secret = False
        self._typing = False

    @property
    def rules(self) -> R:
        return self.campaign.rules

    @property
    def fight(self) -> Fight:
        if self.campaign.fight is None:
            raise Refusal(_("No fight is running. Start one first."))
        return self.campaign.fight

    def character(self, who: str) -> Character[S]:
        if who not in self.campaign.characters:
            raise Refusal(_("This character is no longer in the campaign."))
        return self.campaign.characters[who]

    def sheet(self, who: str) -> S:
        return self.character(who).sheet

    def combatant(self, who: str) -> Combatant:
        combatant = self.fight.find(who)
        if combatant is None:
            raise Refusal(_("{who} is not in the fight.").format(who=self.character(who).name))
        return combatant

    def put(self, *documents: Document) -> None:
        self._write({(document.table, document.id): document for document in documents})

    def remove(self, *documents: Document) -> None:
        """Also takes them out of whatever refers to them."""
        gone = {(document.table, document.id) for document in documents}
        self._write(dict.fromkeys(gone))
        orphans = []
        for other in references.able_to_refer(self.campaign, {table for table, _id in gone}):
            if (left := references.without(other, gone)) is None:
                orphans.append(other)
            elif left is not other:
                self.put(left)
        if orphans:
            self.remove(*orphans)

    def become(self, other: Campaign[S, R]) -> None:
        """Puts every document as it stands in another state of this campaign."""
        now, wanted = dict(self.campaign.documents()), dict(other.documents())
        self._write({key: wanted.get(key) for key in now | wanted if now.get(key) is not wanted.get(key)})

    def put_sheet(self, who: str, sheet: S, loss: Loss[S] | None = None) -> None:
        """Any new sheet closes the chance to take back an earlier loss."""
        character = self.character(who)
        if sheet != character.sheet or loss is not None:
            self.put(replace(character, sheet=sheet, loss=loss))

    def put_combatant(self, combatant: Combatant) -> None:
        order = tuple(combatant if other.id == combatant.id else other for other in self.fight.order)
        self.put(replace(self.fight, order=order))

    def tell(self, kind: str, who: str | None = None, **details: Detail) -> None:
        """Records a fact, and what the players may know of it now.

        `who` and the detail `target` are ids; the log also keeps the names that they have now.
        """
        target = self.campaign.characters.get(str(details.get("target")))
        if target is not None:
            details["target"] = target.name
        if who is not None:
            details["who"] = self.character(who).name
        named = {"who": who, "target": target.id if target else None}
        groups = tuple(role for role, each in named.items() if each and self.campaign.is_horde(each))
        fact = Fact(kind, details, who, named["target"], groups=groups)
        self._facts.append(fact if self._secret else secrecy.disclosed(self.campaign, fact, self._facts))

    def retell(self, facts: Iterable[Fact]) -> None:
        """Records facts as they were first told."""
        self._facts += facts

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """The facts told inside this block are the GM's alone."""
        outer, self._secret = self._secret, self._secret or secret
        try:
            yield
        finally:
            self._secret = outer

    @contextmanager
    def rolled_by_app(self) -> Iterator[None]:
        """The dice thrown inside this block are never asked of the GM."""
        outer, self.dice = self.dice, self._app_dice
        try:
            yield
        finally:
            self.dice = outer

    def mark_as_typing(self) -> None:
        """Such actions in a row are one undo step, if they change the same documents and tell one same fact."""
        self._typing = True

    def finish(self) -> Change | None:
        """The change, or None if nothing happened."""
        if self._may_leave_pictures_unused():
            self.remove(*references.unused_pictures(self.campaign))
        after = self._changed()
        if not self._facts:
            assert not after, "a command changed the campaign without saying what happened"
            return None
        typing = self._typing and len(self._facts) == 1
        change = Change({key: self._start.get(key) for key in after}, after, self._entry(after), typing)
        self._check_readable(change)
        return change

    def _check_readable(self, change: Change) -> None:
        """What could not be read back must never reach the file."""
        assert not references.dangling(self.campaign, change.after), "a command left a dangling reference"
        try:
            msgspec.json.decode(msgspec.json.encode(change.entry), type=Entry)
            for (table, _id), document in change.after.items():
                if document is not None:
                    msgspec.json.decode(msgspec.json.encode(document), type=self.game.document_types[table])
        except UnicodeEncodeError:
            raise Refusal(_("This text holds a broken character, which cannot be saved.")) from None

    def _may_leave_pictures_unused(self) -> bool:
        for key in self._touched:
            old, new = self._start.get(key), self.campaign.get(key)
            let_go = (references.of(old) if old else set()) - (references.of(new) if new else set())
            if any(table == Picture.table for table, _id in (key, *let_go)):
                return True
        return False

    @property
    def has_told(self) -> bool:
        return bool(self._facts)

    def _changed(self) -> Documents:
        after = {key: self.campaign.get(key) for key in self._touched}
        return {key: document for key, document in after.items() if document != self._start.get(key)}

    def _write(self, documents: Documents) -> None:
        self._touched.update(dict.fromkeys(documents))
        self.campaign = self.campaign.with_documents(documents.items())

    def _entry(self, after: Documents) -> Entry:
        vitals = {}
        rules_changed = self.rules != self._start.rules
        for document in self.campaign.characters.values() if rules_changed else after.values():
            if isinstance(document, Character) and document.kind == "pc":
                now = self.game.vitals(document.sheet, self.rules)
                old = self._start.characters.get(document.id)
                if old is None or old.kind != "pc" or now != self.game.vitals(old.sheet, self._start.rules):
                    vitals[document.id] = now
        fight = self.campaign.fight or self._start.fight
        return Entry(
            tuple(self._facts),
            self.campaign.overview.day,
            fight.id if fight else None,
            fight.round if fight else 0,
            vitals or None,
        )
