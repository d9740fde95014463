from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.campaign.model import Combatant, Fight, Initiative, Kind
from gmscreen.games.game import Game
from gmscreen.games.goblins import GoblinDraft, combat, demo, prose_rolls, random_sheets
from gmscreen.games.goblins.armoury import GoblinArmoury
from gmscreen.games.goblins.body import CharacterBody
from gmscreen.games.goblins.phrases import PHRASEBOOK
from gmscreen.games.goblins.power_kit import KIT
from gmscreen.games.goblins.recap_words import VOCABULARY
from gmscreen.i18n import shown
from gmscreen.powers.acting import Body
from gmscreen.powers.model import Power
from gmscreen.rules.goblins import health, order, resize, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import Effort
from gmscreen.rules.goblins.sheet import Mind, Sheet
from gmscreen.values import Name

if TYPE_CHECKING:
    from gmscreen.games.goblins.simulator import GoblinSimulator


class Goblins(Game[Sheet, Rules]):
    key = "goblins"
    title = "Les 13 Reliques"
    kit = KIT
    armoury = GoblinArmoury()
    sheet_type = Sheet
    rules_type = Rules
    phrasebook = PHRASEBOOK
    vocabulary = VOCABULARY

    carried_over = staticmethod(resize.carry_over)
    is_out = staticmethod(order.is_out)
    is_dying = staticmethod(health.is_dying)
    dies_next_turn = staticmethod(health.is_dying)
    actions_per_round = staticmethod(order.actions_per_round)
    find_rolls = staticmethod(prose_rolls.find)
    demo_sheet = staticmethod(demo.read_sheet)
    play_demo = staticmethod(demo.play)
    random_sheet = staticmethod(random_sheets.make)

    def new_sheet(self, kind: Kind, rules: Rules) -> Sheet:
        return Sheet(schooled=kind == "pc")

    def as_kind(self, sheet: Sheet, kind: Kind, rules: Rules) -> Sheet:
        return replace(sheet, important=sheet.important or kind == "pc")

    def combat_talents(self, sheet: Sheet) -> dict[str, bool]:
        return {shown(talent.name): talent.combat for talent in sheet.talents}

    def with_combat_talents(self, sheet: Sheet, counting: Mapping[str, bool]) -> Sheet:
        talents = (
            replace(each, combat=counting.get(shown(each.name), each.combat)) for each in sheet.talents
        )
        return replace(sheet, talents=tuple(talents))

    def fresh(self, sheet: Sheet) -> Sheet:
        return replace(
            health.repair(sheet),
            wounds=0,
            fate="alive",
            mind=Mind(),
            scar_tries=0,
            scars_to_come=(),
            horrors=(),
            waiting=(),
        )

    def revived(self, sheet: Sheet, rules: Rules) -> Sheet:
        sheet = health.with_left(sheet, max(1, health.left(sheet, rules)), rules)
        sheet = sanity.with_left(sheet, max(0, sanity.left(sheet, rules)), rules)
        return replace(sheet, fate="alive")

    def vitals(self, sheet: Sheet, rules: Rules) -> tuple[tuple[int, int], ...]:
        return (
            (health.left(sheet, rules), health.full(sheet, rules)),
            (sanity.left(sheet, rules), sanity.full(sheet, rules)),
        )

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return sheet.fate == "dead"

    def powers(self, sheet: Sheet) -> tuple[Power, ...]:
        return sheet.powers

    def weapon_names(self, sheet: Sheet) -> list[Name]:
        return [weapon.name for weapon in sheet.weapons]

    def roll_initiative(self, draft: GoblinDraft, who: str) -> Initiative:
        return combat.roll_initiative(
            draft, who, Effort(effects=draft.campaign.modifiers(who, "initiative"))
        )[0]

    def rolls_initiative(self, sheet: Sheet, rules: Rules) -> bool:
        return rules.initiative != "no_roll"

    def rolls_initiative_each_round(self, rules: Rules) -> bool:
        return rules.initiative == "each_round"

    def sits_out_round(self, fight: Fight, combatant: Combatant) -> bool:
        """The game has no rule for surprise: a lost first round is ours."""
        return fight.round <= 1 and combatant.camp == fight.surprised

    def begin_turn(self, draft: GoblinDraft, who: str) -> None:
        if health.is_dying(draft.sheet(who), draft.rules):
            draft.put_sheet(who, health.at_turn_start(draft.sheet(who), draft.rules))
            draft.tell("died", who)

    def body(self, draft: GoblinDraft, who: str) -> Body:
        return CharacterBody(draft, who)

    @cached_property
    def simulator(self) -> "GoblinSimulator":
        from gmscreen.games.goblins.simulator import GoblinSimulator

        return GoblinSimulator()
