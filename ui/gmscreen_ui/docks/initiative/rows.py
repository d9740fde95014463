"""What a row of the initiative list says. No Qt here."""

from gmscreen.campaign import aliases
from gmscreen.campaign.model import Combatant, Side
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, ngettext
from gmscreen.play import turns
from gmscreen.values import Value
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Badge, Summary


class CombatantRow(Value, frozen=True):
    id: str
    number: int
    name: str
    side: Side
    summary: Summary
    starred: bool
    badges: tuple[Badge, ...]
    initiative: str
    actions: int
    actions_left: int
    active: bool
    targeted: bool
    in_play: bool

    def spoken(self) -> str:
        actions = ngettext("{n} action left", "{n} actions left", self.actions_left).format(
            n=self.actions_left
        )
        parts = (
            f"{self.number}. {self.name}",
            _("acting now") if self.active else "",
            _("initiative {score}").format(score=self.initiative),
            actions,
            f"{self.summary.health.text} {self.summary.state}",
            *(badge.text for badge in self.badges),
            self.summary.gear,
        )
        return "\n".join(filter(None, parts))


def build(campaign: Campaign, game: GameUi, clock: float, target: str | None) -> list[CombatantRow]:
    order = campaign.fight.order if campaign.fight else ()
    return [_row(campaign, game, clock, target, number, each) for number, each in enumerate(order, 1)]


def _row(
    campaign: Campaign, game: GameUi, clock: float, target: str | None, number: int, combatant: Combatant
) -> CombatantRow:
    character, fight = campaign.characters[combatant.id], campaign.fight
    assert fight
    summary, initiative = (
        game.summary_of(game.as_exposed(campaign, character), campaign.rules),
        game.initiative_text(combatant.initiative),
    )
    badges = (
        [Badge(_("Surrendered") if combatant.surrendered else _("Gone"), "muted")] if combatant.away else []
    )
    if combatant.hidden:
        badges.append(Badge(_("hidden"), "accent"))
    if combatant.alias and campaign.fight:
        badges.append(Badge(_("“{name}”").format(name=aliases.in_full(campaign.fight, combatant)), "accent"))
    if combatant.unrolled:
        initiative = _("to be rolled")
    if not fight.round or combatant.unrolled:
        badges.append(Badge(initiative, "accent"))
    elif campaign.sits_out_round(combatant):
        badges.append(Badge(_("Loses this round"), "warn"))
    badges += summary.badges
    badges += (wording.effect_badge(effect, clock) for effect in campaign.effects_on(character.id))
    if combatant.side == "ally":
        badges.append(Badge(_("Ally"), "good"))
    return CombatantRow(
        id=character.id,
        number=number,
        name=character.name,
        side=combatant.side,
        summary=summary,
        starred=summary.starred and character.kind != "pc",
        badges=tuple(badges),
        initiative=initiative,
        actions=campaign.actions(character.id),
        actions_left=campaign.actions_left(character.id),
        active=character.id == fight.active,
        targeted=character.id == target,
        in_play=turns.in_play(campaign, combatant),
    )
