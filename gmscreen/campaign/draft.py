"""An action in the making. Commands write to a draft; only a session can make it real."""

from abc import abstractmethod
from typing import Generic

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.log import Detail, Entry, Fact
from gmscreen.campaign.model import Character, Combatant, Document, Fight, Initiative, Loss, R, S
from gmscreen.campaign.sheet_rules import SheetRules
from gmscreen.campaign.state import Campaign, Key
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.values import Value

Documents = dict[Key, Document | None]  # None is a document that does not exist


class Change(Value, frozen=True):
    """The documents before and after one action, and what happened."""

    before: Documents
    after: Documents
    entry: Entry


class TurnRules(SheetRules[S, R]):
    """What a game writes to a draft as the order of play goes round."""

    @abstractmethod
    def roll_initiative(self, draft: "Draft[S, R]", who: str, dice: Dice) -> Initiative:
        """Throws its dice under the purpose `who`."""

    @abstractmethod
    def begin_turn(self, draft: "Draft[S, R]", who: str) -> None:
        """Called at each combatant's place in the order, even if they are out."""


class Draft(Generic[S, R]):
    def __init__(self, campaign: Campaign[S, R], dice: Dice, clock: float) -> None:
        self.campaign = self._start = campaign
        assert isinstance(campaign.game, TurnRules)
        self.game: TurnRules[S, R] = campaign.game
        self.dice = dice
        self.clock = clock
        self._touched: dict[Key, None] = {}
        self._facts: list[Fact] = []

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
        self._write({(document.table, document.id): None for document in documents})

    def put_sheet(self, who: str, sheet: S, loss: Loss[S] | None = None) -> None:
        """Any new sheet closes the chance to take back an earlier loss."""
        character = self.character(who)
        if sheet != character.sheet or loss is not None:
            self.put(replace(character, sheet=sheet, loss=loss))

    def put_combatant(self, combatant: Combatant) -> None:
        order = tuple(combatant if other.id == combatant.id else other for other in self.fight.order)
        self.put(replace(self.fight, order=order))

    def tell(self, kind: str, who: str | None = None, **details: Detail) -> None:
        """Records a fact. `who` is an id; the log keeps the name that it has now."""
        if who is not None:
            details["who"] = self.character(who).name
        self._facts.append(Fact(kind, details))

    def finish(self) -> Change | None:
        """The change, or None if nothing happened."""
        after = self._changed()
        if not self._facts:
            assert not after, "a command changed the campaign without saying what happened"
            return None
        for (table, _id), document in after.items():
            # A document that could not be read back must never reach the file.
            if document is not None:
                msgspec.json.decode(msgspec.json.encode(document), type=self.game.document_types[table])
        return Change({key: self._start.get(key) for key in after}, after, self._entry(after))

    def entry(self) -> Entry:
        """What the log would say of the action so far."""
        return self._entry(self._changed())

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
