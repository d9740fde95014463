from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.games.goblins import GoblinDraft
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import experience
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, HIGHEST_SCORE, LOWEST_SCORE, Characteristic, Sheet
from gmscreen.text import signed, whole_number
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.games.goblins import (
    attack,
    downtime_forms,
    heroism,
    house_rules,
    link_forms,
    paper,
    reference,
    rolls,
    sanity,
    sheet,
    status,
    wounds,
)
from gmscreen_ui.games.goblins.roll_cards import CARDS
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.present.roster_column import Column
from gmscreen_ui.procedures import power_use
from gmscreen_ui.procedures.usual_commands import usual_commands


class GoblinScreen(GameUi[Sheet, Rules]):
    cards = CARDS
    own_rolls = ("composure",)
    spend_xp = "buy"

    summary = staticmethod(status.summary)
    date = staticmethod(status.date)
    paper = staticmethod(paper.paper)
    reference = staticmethod(reference.topics)
    check_name = staticmethod(link_forms.check_name)
    open_check = staticmethod(link_forms.open_check)
    open_award = staticmethod(link_forms.open_award)
    open_damage = staticmethod(link_forms.open_damage)
    under_timers = staticmethod(sanity.party)

    @property
    def timers_title(self) -> str:
        return _("Sanity and effects")

    @property
    def tracks(self) -> tuple[str, ...]:
        return _("Health"), _("Sanity")

    def initiative_text(self, initiative: Initiative) -> str:
        critical = {1: _("critical success"), -1: _("critical failure")}
        return critical.get(initiative.band) or _("margin {n}").format(n=signed(initiative.score))

    def xp_left(self, sheet: Sheet) -> int:
        return experience.balance(sheet)

    def columns(self) -> list[Column[Sheet]]:
        def write(name: Characteristic, old: Sheet, text: str) -> Sheet:
            return replace(old, **{name: whole_number(text, LOWEST_SCORE, HIGHEST_SCORE)})

        return [
            *(
                Column[Sheet](name, partial(Sheet.score, name=name), partial(write, name))
                for name in CHARACTERISTICS
            ),
            Column(
                _("Weapons"), lambda each: ", ".join(shown(weapon.name) for weapon in each.weapons), width=110
            ),
        ]

    def idle_form(self, desk: Desk) -> Procedure:
        return partial(attack.attack, desk)

    def initiative_form(self, desk: Desk) -> Procedure:
        return partial(rolls.initiative, desk)

    def commands(self, desk: Desk) -> list[MenuCommand]:
        return [
            *usual_commands(
                desk,
                damage=wounds.damage,
                heal=wounds.heal,
                action_roll=rolls.action_roll,
                heroism=(_("Spend heroism…"), heroism.spend),
                initiative=(_("Roll or type initiative…"), rolls.initiative),
                one_initiative=rolls.one_initiative,
                rest=downtime_forms.rest,
            ),
            MenuCommand(
                "composure",
                "play/2 sanity",
                _("Composure for the party…"),
                desk.form_opener(sanity.composure_roll),
                ("S",),
            ),
            MenuCommand(
                "composure_one",
                "play/2 sanity",
                _("Composure for one…"),
                lambda: sanity.ask_one(desk, desk.selection.who),
                ("Shift+S",),
            ),
            MenuCommand(
                "sanity_loss",
                "play/2 sanity",
                _("Sanity loss or crisis, with no roll…"),
                desk.form_opener(sanity.direct_loss),
            ),
            MenuCommand(
                "scar_roll",
                "play/3 time",
                _("Weekly scar roll…"),
                desk.form_opener(downtime_forms.scar_rolls),
            ),
            MenuCommand(
                "end_scenario",
                "play/3 time",
                _("End the scenario and award XP…"),
                desk.form_opener(downtime_forms.end_scenario),
            ),
            MenuCommand("buy", "play/3 time", _("Spend XP…"), desk.form_opener(downtime_forms.buy)),
        ]

    def sheet(self, desk: Desk, who: str, draft: GoblinDraft, form: Form) -> None:
        sheet.body(desk, who, draft, form)

    def offers(self, desk: Desk, draft: GoblinDraft, form: Form) -> None:
        heroism.offers(desk, draft, form)
        sanity.offer_horrors(desk, draft, form)
        power_use.offers(desk, CARDS, draft, form)

    @property
    def house_rules(self) -> Procedure:
        return house_rules.page

    def adjust(self, who: str) -> Procedure:
        return partial(sheet.adjust, who)
