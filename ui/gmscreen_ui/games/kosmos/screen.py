from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Initiative, Kind
from gmscreen.campaign.state import Campaign
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.games.kosmos.combat import is_caught_out
from gmscreen.games.kosmos.magic import can_cast
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import ATTRIBUTES, Attribute, Sheet
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import whole_number
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.games.kosmos import (
    attack,
    experience,
    house_rules,
    link_forms,
    magic,
    paper,
    points,
    reference,
    rolls,
    sheet,
    status,
    wounds,
)
from gmscreen_ui.games.kosmos.roll_cards import CARDS
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.present.paper import Paper
from gmscreen_ui.present.roster_column import Column
from gmscreen_ui.procedures import power_use
from gmscreen_ui.procedures.usual_commands import usual_commands


class KosmosScreen(GameUi[Sheet, Rules]):
    cards = CARDS
    first_aid = "stabilise"

    summary = staticmethod(status.summary)
    reference = staticmethod(reference.topics)
    check_name = staticmethod(link_forms.check_name)
    open_check = staticmethod(link_forms.open_check)
    open_award = staticmethod(link_forms.open_award)
    open_damage = staticmethod(link_forms.open_damage)
    under_timers = staticmethod(points.party)

    @property
    def timers_title(self) -> str:
        return _("Heroes and effects")

    @property
    def tracks(self) -> tuple[str, ...]:
        return (_("Vitality"),)

    def as_exposed(self, campaign: Campaign[Sheet, Rules], character: Character[Sheet]) -> Character[Sheet]:
        if is_caught_out(campaign, character.id):
            return replace(character, sheet=replace(character.sheet, shield="none"))
        return character

    def xp_left(self, sheet: Sheet) -> int:
        return sheet.xp

    def rank(self, sheet: Sheet) -> str:
        size = [shown(TABLES.sizes[sheet.size].name).lower()] if sheet.size else []
        return ", ".join((_(status.RANKS[sheet.rank]), *size))

    def initiative_text(self, initiative: Initiative) -> str:
        return status.bands().get(initiative.band, "")

    def date(self, day: int) -> str:
        return _("Day {n}").format(n=day + 1)

    def columns(self) -> list[Column[Sheet]]:
        def write(name: Attribute, old: Sheet, text: str) -> Sheet:
            return replace(old, **{name: whole_number(text, *status.attribute_range(old))})

        return [
            *(
                Column[Sheet](
                    shown(TERMS[name])[:3].upper(), partial(Sheet.score, name=name), partial(write, name)
                )
                for name in ATTRIBUTES
            ),
            Column(_("Rank"), lambda each: _(status.RANKS[each.rank]), width=76),
            Column(
                _("Weapons"), lambda each: ", ".join(shown(weapon.name) for weapon in each.weapons), width=110
            ),
        ]

    def paper(self, sheet: Sheet, rules: Rules, kind: Kind) -> Paper:
        return paper.paper(sheet, rules)

    def idle_form(self, desk: Desk) -> Procedure:
        return partial(attack.attack, desk)

    def spell_form(self, desk: Desk) -> Procedure:
        return partial(magic.spell, desk)

    def initiative_form(self, desk: Desk) -> Procedure:
        return partial(rolls.reactions, desk)

    def commands(self, desk: Desk) -> list[MenuCommand]:
        def has_mesure() -> bool:
            owes = (character.sheet.mesure_due for character in desk.campaign.characters.values())
            return desk.campaign.rules.mesure or any(owes)

        def anyone_casts() -> bool:
            campaign = desk.campaign
            return any(can_cast(campaign, who) for who in campaign.listing("pc", "npc", "extra"))

        return [
            *usual_commands(
                desk,
                damage=wounds.damage,
                heal=wounds.heal,
                action_roll=rolls.action_roll,
                heroism=(_("Spend a point…"), points.spend),
                initiative=(_("Roll or type the reactions…"), rolls.reactions),
                one_initiative=rolls.one_reaction,
                rest=wounds.rest,
            ),
            MenuCommand("stance", "play/1", _("Take a stance…"), desk.form_opener(attack.stance), ("P",)),
            MenuCommand(
                "stabilise", "play/1", _("Stabilise the dying…"), desk.form_opener(wounds.stabilise), ("S",)
            ),
            MenuCommand(
                "spell",
                "play/1",
                _("Cast a spell…"),
                desk.form_opener(magic.spell),
                ("Shift+C",),
                enabled=anyone_casts,
                hides=True,
            ),
            MenuCommand(
                "mesure",
                "play/2 other",
                _("Mesure roll…"),
                desk.form_opener(rolls.mesure),
                ("M",),
                has_mesure,
                hides=True,
            ),
            MenuCommand(
                "end_adventure",
                "play/3 time",
                _("End the adventure and award XP…"),
                desk.form_opener(experience.end_adventure),
            ),
            MenuCommand("spend_xp", "play/3 time", _("Spend XP…"), desk.form_opener(experience.spend)),
        ]

    def sheet(self, desk: Desk, who: str, draft: KosmosDraft, form: Form) -> None:
        sheet.body(desk, who, draft, form)

    def offers(self, desk: Desk, draft: KosmosDraft, form: Form) -> None:
        points.offers(desk, draft, form)
        power_use.offers(desk, CARDS, draft, form)

    @property
    def house_rules(self) -> Procedure:
        return house_rules.page

    def adjust(self, who: str) -> Procedure:
        return partial(sheet.adjust, who)
