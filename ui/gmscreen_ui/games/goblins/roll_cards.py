"""Opposed rolls, and rolls to resist."""

from gmscreen.campaign.model import Character
from gmscreen.games.goblins import GoblinDraft, body, rolling
from gmscreen.games.goblins.phrases import OUTCOMES
from gmscreen.i18n import _, shown
from gmscreen.powers.model import Resistance
from gmscreen.rules.goblins import opposed
from gmscreen.rules.goblins.body import pair_of
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.text import capitalised, signed
from gmscreen_ui.forms.model import Card
from gmscreen_ui.games.goblins import roll_fields, status
from gmscreen_ui.games.goblins.rolls import ask_action
from gmscreen_ui.interfaces.roll_cards import Contender, RollCards
from gmscreen_ui.present.display import Summary


class GoblinRolls(RollCards[Sheet, Rules]):
    def summary(self, character: Character[Sheet], rules: Rules) -> Summary:
        return status.summary(character.sheet, rules)

    def resist(self, draft: GoblinDraft, card: Card, who: str, resistance: Resistance) -> bool:
        tried = roll_fields.ask(
            card, who, draft.sheet(who), pair_of(resistance), kind="resistance", shared=resistance.modifier
        )
        roll = body.resist(draft, who, resistance, tried, card.dice)
        roll_fields.show_roll(card, roll)
        return roll.check.passed

    def contend(
        self, draft: GoblinDraft, head: Card, card: Card, who: str, against: Contender | None
    ) -> Contender:
        usual = opposed.answer_to(against.action) if against else None
        action = ask_action(draft, head, f"/{card.key}", usual)
        tried = roll_fields.ask(card, who, draft.sheet(who), action.pair, about=shown(action.name))
        roll = rolling.roll_action(draft, who, action, tried, "opposed_roll")
        critical, lead = rank = opposed.rank(roll.check)
        if roll_fields.show_roll(card, roll):
            outcome = capitalised(_(OUTCOMES[roll.check.outcome]))
            card.verdict = f"{outcome}, {signed(lead)}" if critical else signed(lead)
        card.note, card.tone = "", "accent" if critical else "plain"  # to succeed is not to win
        return Contender(action, rank, opposed.ranks(roll.aim))

    @property
    def opposed_ruling(self) -> str:
        return _("Our ruling, not the game’s: criticals come first, then the higher target minus dice.")

    @property
    def surprise_ruling(self) -> str:
        return _("Our ruling, not the game’s: those who are caught out neither act nor defend in round 1.")


CARDS = GoblinRolls()
