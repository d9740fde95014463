"""A whole campaign at one moment, and the questions that can be asked of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from gmscreen.campaign.model import (
    Character,
    Combatant,
    Counter,
    Document,
    Effect,
    Encounter,
    Evening,
    Fight,
    Handout,
    Key,
    Overview,
    Picture,
    R,
    S,
    Scene,
    Source,
)
from gmscreen.campaign.sheet_rules import SheetRules
from gmscreen.powers.acting import RollModifiers, roll_modifiers
from gmscreen.powers.model import Power, RollKind
from gmscreen.text import natural_key
from gmscreen.values import Term

OVERVIEW_ID = "overview"


@dataclass(frozen=True)
class Campaign(Generic[S, R]):
    game: SheetRules[S, R]
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Ids by kinds, in the order of their names. Copies share it until someone comes, goes or is renamed.
    _listings: dict[tuple[str, ...], tuple[str, ...]] = field(default_factory=dict, repr=False)

    @classmethod
    def empty(cls, game: SheetRules[S, R], name: str) -> Campaign[S, R]:
        return cls(game, {Overview.table: {OVERVIEW_ID: Overview(OVERVIEW_ID, name, game.rules_type())}})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and dict(self.documents()) == dict(other.documents())

    def documents(self) -> Iterator[tuple[Key, Document]]:
        for name, table in self.tables.items():
            for document in table.values():
                yield (name, document.id), document

    def source_of(self, scenario_id: str) -> Source | None:
        sources: Mapping[str, Source] = self.tables.get(Source.table, {})
        return next((each for each in sources.values() if each.scenario == scenario_id), None)

    def get(self, key: Key) -> Document | None:
        return self.tables.get(key[0], {}).get(key[1])

    def with_documents(self, documents: Iterable[tuple[Key, Document | None]]) -> Campaign[S, R]:
        """A copy with these documents put in place; None removes one."""
        changed: dict[str, dict[str, Any]] = {}
        listings = self._listings
        for (name, document_id), document in documents:
            if name not in changed:
                changed[name] = dict(self.tables.get(name, {}))
            if name == Character.table and _listed_as(document) != _listed_as(changed[name].get(document_id)):
                listings = {}
            if document is None:
                changed[name].pop(document_id, None)
            else:
                changed[name][document_id] = document
        return Campaign(self.game, {**self.tables, **changed}, listings)

    @cached_property
    def overview(self) -> Overview[R, S]:
        overview: Overview[R, S] = self.tables[Overview.table][OVERVIEW_ID]
        return overview

    @property
    def rules(self) -> R:
        return self.overview.rules

    @cached_property
    def characters(self) -> Mapping[str, Character[S]]:
        return self.tables.get(Character.table, {})

    @property
    def encounters(self) -> Mapping[str, Encounter]:
        return self.tables.get(Encounter.table, {})

    @property
    def scenes(self) -> Mapping[str, Scene]:
        return self.tables.get(Scene.table, {})

    @cached_property
    def scene_order(self) -> tuple[Scene, ...]:
        return tuple(sorted(self.scenes.values(), key=lambda scene: (scene.position, scene.id)))

    @property
    def evenings(self) -> Mapping[str, Evening]:
        return self.tables.get(Evening.table, {})

    @property
    def handouts(self) -> Mapping[str, Handout]:
        return self.tables.get(Handout.table, {})

    @property
    def effects(self) -> Mapping[str, Effect]:
        return self.tables.get(Effect.table, {})

    @property
    def counters(self) -> Mapping[str, Counter]:
        return self.tables.get(Counter.table, {})

    @property
    def pictures(self) -> Mapping[str, Picture]:
        return self.tables.get(Picture.table, {})

    @property
    def paused_fights(self) -> list[Fight]:
        paused = (fight for fight in self.fights.values() if fight.id != self.overview.fight)
        return sorted(paused, key=lambda fight: (natural_key(fight.name), fight.id))

    @property
    def fights(self) -> Mapping[str, Fight]:
        return self.tables.get(Fight.table, {})

    @cached_property
    def fight(self) -> Fight | None:
        return self.fights.get(self.overview.fight or "")

    @property
    def active(self) -> Character[S] | None:
        return self.characters.get(self.fight.active or "") if self.fight else None

    def of_kind(self, *kinds: str) -> list[Character[S]]:
        characters = self.characters
        return [characters[who] for who in self.listing(*kinds)]

    @cached_property
    def disguised(self) -> list[Character[S]]:
        return [each for each in self.characters.values() if each.alias and each.kind == "npc"]

    def throws_own_dice(self, who: str | None) -> bool:
        """Whether real dice are thrown for this character. With nobody, for the GM."""
        character, rolling = self.characters.get(who or ""), self.overview.rolling
        return rolling.players_throw if character and character.kind == "pc" else rolling.gm_throws

    def at_the_table(self) -> list[Character[S]]:
        """The living PCs who are here tonight."""
        return [pc for pc in self.of_kind("pc") if not (pc.absent or self.game.is_dead(pc.sheet, self.rules))]

    def party(self) -> list[Character[S]]:
        """Those of them who are where the action is. They fight, and roll as a group."""
        return [pc for pc in self.at_the_table() if not pc.elsewhere]

    def listing(self, *kinds: str) -> tuple[str, ...]:
        if kinds not in self._listings:
            chosen = [(natural_key(c.name), c.id) for c in self.characters.values() if c.kind in kinds]
            self._listings[kinds] = tuple(who for _name, who in sorted(chosen))
        return self._listings[kinds]

    def with_fresh_losses(self) -> list[Character[S]]:
        """Those of this turn first."""
        hurt = [
            (c.loss.outlasted_a_turn, natural_key(c.name), c.id) for c in self.characters.values() if c.loss
        ]
        return [self.characters[who] for *_order, who in sorted(hurt)]

    def effects_on(self, who: str) -> list[Effect]:
        return sorted((e for e in self.effects.values() if e.bearer == who), key=lambda effect: effect.id)

    def is_in_crisis(self, who: str) -> bool:
        return any(effect.crisis for effect in self.effects_on(who))

    def roll_modifiers(self, who: str, kind: RollKind) -> RollModifiers:
        return roll_modifiers(self.effects_on(who), kind)

    def modifiers(self, who: str, kind: RollKind = "action") -> tuple[Term, ...]:
        """What the character's effects add to that kind of roll."""
        return self.roll_modifiers(who, kind).terms

    def powers(self, who: str) -> tuple[Power, ...]:
        return self.game.powers(self.characters[who].sheet)

    def combatant(self, who: str | None) -> Combatant | None:
        """In the fight that is running."""
        return self.fight.find(who) if self.fight else None

    @property
    def active_combatant(self) -> Combatant | None:
        return self.fight.find(self.fight.active) if self.fight else None

    def is_in_any_fight(self, who: str) -> bool:
        """Running or paused."""
        return any(fight.find(who) for fight in self.fights.values())

    def health(self, who: str) -> tuple[int, int]:
        return self.game.vitals(self.characters[who].sheet, self.rules)[0]

    def is_horde(self, who: str) -> bool:
        """The health of one counts its members."""
        character = self.characters[who]
        is_row = character.kind != "template" and self.game.as_group(character.sheet, 1) is not None
        return is_row and self.health(who)[1] > 1

    def head_count(self, who: str) -> int:
        return self.health(who)[1] if self.is_horde(who) else 1

    def is_out(self, who: str) -> bool:
        return self.game.is_out(self.characters[who].sheet, self.rules)

    def is_dying(self, who: str) -> bool:
        return self.game.is_dying(self.characters[who].sheet, self.rules)

    def has_fallen(self, who: str) -> bool:
        """In some games the dying are not out, since their turn still comes."""
        return self.is_out(who) or self.is_dying(who)

    def sits_out_round(self, combatant: Combatant) -> bool:
        return self.fight is not None and self.game.sits_out_round(self.fight, combatant)

    def dying_pcs(self) -> list[Character[S]]:
        return [pc for pc in self.of_kind("pc") if self.is_dying(pc.id)]

    def actions(self, who: str) -> int:
        return self.game.actions_per_round(self.characters[who].sheet)

    def actions_left(self, who: str) -> int:
        """Outside a fight nothing is counted, so every action is left."""
        combatant = self.combatant(who)
        return max(0, self.actions(who) - (combatant.actions_spent if combatant else 0))


def _listed_as(document: Document | None) -> tuple[str, str] | None:
    return (document.name, document.kind) if isinstance(document, Character) else None
