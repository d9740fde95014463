from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Initiative, Kind, Loss
from gmscreen.campaign.state import Campaign
from gmscreen.games.game import Game
from gmscreen.games.kosmos import (
    KosmosDraft,
    combat,
    demo,
    heroism,
    magic,
    prose_rolls,
    random_sheets,
    reaction,
    wounds,
)
from gmscreen.games.kosmos.armoury import KosmosArmoury
from gmscreen.games.kosmos.body import CharacterBody
from gmscreen.games.kosmos.phrases import PHRASEBOOK
from gmscreen.games.kosmos.power_kit import KIT
from gmscreen.games.kosmos.recap_words import VOCABULARY
from gmscreen.powers.acting import Body
from gmscreen.powers.model import Power
from gmscreen.rules.kosmos import attack, vitality
from gmscreen.rules.kosmos.body import swayed
from gmscreen.rules.kosmos.checks import PLAIN
from gmscreen.rules.kosmos.house import Rules, Setting, preset
from gmscreen.rules.kosmos.sheet import Drain, Guard, Rank, Sheet
from gmscreen.rules.kosmos.tables import TABLES
from gmscreen.values import Name

if TYPE_CHECKING:
    from gmscreen.games.kosmos.simulator import KosmosSimulator


class Kosmos(Game[Sheet, Rules]):
    key = "kosmos"
    kit = KIT
    armoury = KosmosArmoury()
    sheet_type = Sheet
    rules_type = Rules
    phrasebook = PHRASEBOOK
    vocabulary = VOCABULARY

    carried_over = staticmethod(vitality.carry_over)
    is_out = staticmethod(vitality.is_out)
    is_dead = staticmethod(vitality.is_dead)
    is_dying = staticmethod(vitality.is_dying)
    sits_out_round = staticmethod(reaction.sits_out)
    end_fight = staticmethod(wounds.wake)
    pass_days = staticmethod(magic.pass_days)
    for_new_round = staticmethod(attack.for_new_round)
    after_fight = staticmethod(attack.after_fight)
    find_rolls = staticmethod(prose_rolls.find)
    demo_sheet = staticmethod(demo.read_sheet)
    play_demo = staticmethod(demo.play)
    random_sheet = staticmethod(random_sheets.make)

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self._setting, self.title = setting, TABLES.titles[setting]

    def new_campaign(self, name: str) -> Campaign[Sheet, Rules]:
        empty = super().new_campaign(name)
        overview = replace(empty.overview, rules=preset(self._setting))
        return empty.with_documents([((overview.table, overview.id), overview)])

    def setting(self, rules: Rules) -> str:
        return rules.setting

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
            bruises=0,
            tended=False,
            calls=(),
            faith_spent=0,
            drain=Drain(),
        )

    def revived(self, sheet: Sheet, rules: Rules) -> Sheet:
        sheet = replace(sheet, fallen=min(sheet.fallen, sheet.members - 1))
        return vitality.with_left(sheet, max(1, vitality.left(sheet, rules)), rules)

    def vitals(self, sheet: Sheet, rules: Rules) -> tuple[tuple[int, int], ...]:
        if sheet.rank == "rabble":
            return ((vitality.standing(sheet), sheet.members),)
        return ((vitality.left(sheet, rules), vitality.full(sheet, rules)),)

    def lasting_loss(self, character: Character[Sheet], rules: Rules) -> Loss[Sheet] | None:
        """A dead hero may still defy death, but it is too late to parry."""
        if character.loss and character.kind == "pc" and self.is_dead(character.sheet, rules):
            can_defy = "defy_death" in heroism.uses_after_loss(character, rules)
            return replace(character.loss, by_attack=False) if can_defy else None
        return None

    def dies_next_turn(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dying(sheet, rules) and vitality.is_dead(vitality.bleed(sheet, rules), rules)

    def actions_per_round(self, sheet: Sheet) -> int:
        return sheet.actions if sheet.rank == "creature" else 1

    def powers(self, sheet: Sheet) -> tuple[Power, ...]:
        return sheet.powers

    def weapon_names(self, sheet: Sheet) -> list[Name]:
        return [weapon.name for weapon in sheet.weapons]

    def rolls_initiative(self, sheet: Sheet, rules: Rules) -> bool:
        return sheet.rank == "hero"

    def roll_initiative(self, draft: KosmosDraft, who: str) -> Initiative:
        return reaction.roll(draft, who, swayed(PLAIN, draft.campaign.roll_modifiers(who, "initiative")))[0]

    def begin_turn(self, draft: KosmosDraft, who: str) -> None:
        wounds.bleed(draft, who)
        combat.catch_breath(draft, who)

    def lower_guard(self, draft: KosmosDraft, who: str) -> None:
        """Total defence ends as soon as the action goes to something else."""
        if draft.sheet(who).guard.stance == "total":
            combat.change_guard(draft, who, stance="normal")
            draft.tell("guard_lowered", who)

    def put_last(self, draft: KosmosDraft, who: str) -> bool:
        combat.change_guard(draft, who, acts_last=True)
        return True

    def acts_last(self, sheet: Sheet) -> bool:
        return sheet.guard.acts_last

    def as_group(self, sheet: Sheet, count: int) -> Sheet | None:
        return replace(sheet, members=count) if sheet.rank == "rabble" else None

    def body(self, draft: KosmosDraft, who: str) -> Body:
        return CharacterBody(draft, who)

    @cached_property
    def simulator(self) -> "KosmosSimulator":
        from gmscreen.games.kosmos.simulator import KosmosSimulator

        return KosmosSimulator()
