from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.campaign.game import Game
from gmscreen.campaign.model import Character, Combatant, Initiative, Kind
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice
from gmscreen.games.kosmos import KosmosDraft, heroism, reaction, wounds
from gmscreen.games.kosmos.phrases import PHRASEBOOK
from gmscreen.rules.kosmos import attack, vitality
from gmscreen.rules.kosmos.checks import Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Guard, Rank, Sheet

if TYPE_CHECKING:
    from gmscreen.campaign.prep import Prep
    from gmscreen.forecast.battle import Simulator


class Kosmos(Game[Sheet, Rules]):
    key = "kosmos"
    title = "Kosmos"
    sheet_type = Sheet
    rules_type = Rules
    phrasebook = PHRASEBOOK

    def new_sheet(self, kind: Kind, rules: Rules) -> Sheet:
        ranks: dict[Kind, Rank] = {"pc": "hero", "npc": "rival"}
        return Sheet(ranks.get(kind, "tough"))

    def as_kind(self, sheet: Sheet, kind: Kind, rules: Rules) -> Sheet:
        return (
            vitality.carry_over(sheet, rules, replace(sheet, rank="hero"), rules) if kind == "pc" else sheet
        )

    def fresh(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet,
            weapons=tuple(replace(weapon, state="ready") for weapon in sheet.weapons),
            wounds=0,
            old_wounds=0,
            fallen=0,
            stable=False,
            points_spent=0,
            mesure_due=0,
            hindrances=(),
            protection_lost=0,
            guard=Guard(),
        )

    def revived(self, sheet: Sheet, rules: Rules) -> Sheet:
        sheet = replace(sheet, fallen=min(sheet.fallen, sheet.members - 1))
        return vitality.with_left(sheet, max(1, vitality.left(sheet, rules)), rules)

    def carried_over(self, before: Sheet, old: Rules, after: Sheet, new: Rules) -> Sheet:
        return vitality.carry_over(before, old, after, new)

    def vitals(self, sheet: Sheet, rules: Rules) -> tuple[tuple[int, int], ...]:
        if sheet.rank == "rabble":
            return ((vitality.standing(sheet), sheet.members),)
        return ((vitality.left(sheet, rules), vitality.full(sheet, rules)),)

    def is_out(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_out(sheet, rules)

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dead(sheet, rules)

    def is_dying(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dying(sheet, rules)

    def loss_outlasts_turn(self, character: Character[Sheet], rules: Rules) -> bool:
        return character.kind == "pc" and "defy_death" in heroism.uses_after_loss(character, rules)

    def dies_next_turn(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dying(sheet, rules) and vitality.is_dead(vitality.bleed(sheet, rules), rules)

    def actions_per_round(self, sheet: Sheet) -> int:
        return 1

    def roll_initiative(self, draft: KosmosDraft, who: str, dice: Dice) -> Initiative:
        return reaction.roll(draft, who, Effort(circumstances=draft.campaign.modifiers(who)), dice)[0]

    def sits_out_round(self, campaign: Campaign[Sheet, Rules], combatant: Combatant) -> bool:
        return reaction.sits_out(campaign, combatant)

    def begin_turn(self, draft: KosmosDraft, who: str) -> None:
        wounds.bleed(draft, who)

    def for_new_round(self, sheet: Sheet) -> Sheet:
        return attack.for_new_round(sheet)

    def as_group(self, sheet: Sheet, count: int) -> Sheet | None:
        return replace(sheet, members=count) if sheet.rank == "rabble" else None

    def after_fight(self, sheet: Sheet) -> Sheet:
        return replace(attack.picked_up(sheet), guard=Guard())

    def prep(self) -> Prep[Sheet, Rules]:
        from gmscreen.games.kosmos.prep import KosmosPrep

        return KosmosPrep()

    def simulator(self) -> Simulator[Sheet, Rules]:
        from gmscreen.games.kosmos.simulator import KosmosSimulator

        return KosmosSimulator()

    def write_demo(self, session: Session[Sheet, Rules]) -> None:
        from gmscreen.games.kosmos import demo

        demo.write(session)
