"""Opposed rolls and rolls to resist, and the scores that any roll chooses from."""

from collections.abc import Sequence
from functools import partial

from gmscreen.campaign.model import Character
from gmscreen.games.kosmos import KosmosDraft, body, rolling
from gmscreen.i18n import _, shown
from gmscreen.powers.model import Resistance
from gmscreen.rules.kosmos import checks, opposed
from gmscreen.rules.kosmos.body import aim_resistance
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Ability, Attribute, Career, Sheet
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import figure
from gmscreen_ui.forms.model import Card
from gmscreen_ui.games.kosmos import roll_fields, status
from gmscreen_ui.interfaces.roll_cards import Contender, RollCards
from gmscreen_ui.present.display import Summary

Skill = Ability | Career | None


def attributes(sheets: Sequence[Sheet]) -> dict[Attribute, str]:
    return {name: _with_score(sheets, name) for name in ATTRIBUTES}


def _with_score(sheets: Sequence[Sheet], name: Attribute | Ability) -> str:
    return f"{shown(TERMS[name])} {figure(sheets[0].score(name))}" if len(sheets) == 1 else shown(TERMS[name])


def skills(sheets: Sequence[Sheet]) -> dict[Skill, str]:
    """For a group, every career that one of them has."""
    careers = {shown(career.name): career for sheet in sheets for career in sheet.careers}
    listed: dict[Skill, str] = {None: _("No career")}
    for name, career in careers.items():
        listed[career] = f"{name} {career.rank}" if len(sheets) == 1 else name
    listed.update({name: _with_score(sheets, name) for name in ABILITIES})
    return listed


class KosmosRolls(RollCards[Sheet, Rules]):
    surprise_changes_initiative = True

    def summary(self, character: Character[Sheet], rules: Rules) -> Summary:
        return status.summary(character.sheet, rules)

    def resist(self, draft: KosmosDraft, card: Card, who: str, resistance: Resistance) -> bool:
        tried = roll_fields.ask(
            draft, card, who, partial(aim_resistance, draft.sheet(who), resistance), kind="resistance"
        )
        roll = body.resist(draft, who, resistance, tried, card.dice)
        roll_fields.show_roll(card, roll)
        return roll.passed

    def contend(
        self, draft: KosmosDraft, head: Card, card: Card, who: str, against: Contender | None
    ) -> Contender:
        sheet = draft.sheet(who)
        usual: Attribute = against.action if against else "strength"
        attribute = head.numbered(f"attribute/{card.key}", _("Attribute"), attributes([sheet]), usual)
        skill = head.choice(f"skill/{card.key}", _("Plus"), skills([sheet]), look="menu")
        tried = roll_fields.ask(
            draft, card, who, partial(checks.aim_action, sheet, attribute, skill), is_opposed=True
        )
        roll = rolling.roll_action(draft, who, attribute, skill, tried, "opposed_roll")
        critical, total = rank = opposed.rank(roll)
        if roll_fields.show_roll(card, roll):
            natural = _("natural {n}").format(n=roll.natural)
            card.verdict = f"{figure(total)} · {natural}" if critical else figure(total)
        card.note, card.tone = "", "accent" if critical else "plain"  # to succeed is not to win
        return Contender(attribute, rank, opposed.ranks(roll.aim))

    @property
    def opposed_ruling(self) -> str:
        return _(
            "Our ruling, not the game’s: a natural 12 wins, a natural 2 loses, then the higher total wins."
        )

    @property
    def surprise_ruling(self) -> str:
        return _("The heroes’ reaction rolls take the game’s modifier for being surprised, or for an ambush.")


CARDS = KosmosRolls()
