"""Everything that the players may know, and nothing else. The display is drawn from this alone. No Qt here."""

from gmscreen.campaign import effects, turns
from gmscreen.campaign.model import Character, Combatant, Cover
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Faces
from gmscreen.i18n import _, shown
from gmscreen.values import Value
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Badge, Gauge, capitalised
from gmscreen_ui.procedures.game_ui import GameUi


class Token(Value, frozen=True):
    name: str
    friendly: bool
    portrait: bytes | None
    health: Gauge | None  # for PCs only
    state: str
    reserve: str
    dying: bool
    effects: tuple[Badge, ...]
    down: bool
    acting: bool
    up_next: bool


class ShownRoll(Value, frozen=True):
    name: str
    faces: Faces
    outcome: str


class PublicView(Value, frozen=True):
    title: str
    tokens: tuple[Token, ...]
    roll: ShownRoll | None
    text: str
    picture: bytes | None


def build(campaign: Campaign, game: GameUi, clock: float) -> PublicView:
    seen, showcase = turns.as_seen(campaign), campaign.overview.showcase
    if campaign.fight:
        places = {combatant.id: index for index, combatant in enumerate(seen.order)}
        present = [
            combatant for combatant in campaign.fight.order if not combatant.hidden and not combatant.away
        ]
        present.sort(key=lambda combatant: places.get(combatant.id, len(places)))
    else:
        present = [Combatant(pc.id, "party") for pc in campaign.of_kind("pc")]
    up_next = _up_next(campaign, seen, present)
    tokens = {c.id: _token(campaign, game, c, seen, c.id == up_next, clock) for c in present}
    roll = None
    if showcase.roll and (showcase.roll.who is None or showcase.roll.who in tokens):
        outcome = (
            _(campaign.game.phrasebook.words["outcome"].get(showcase.roll.outcome, ""))
            or showcase.roll.outcome
        )
        what = _(campaign.game.phrasebook.words["roll"].get(showcase.roll.kind, ""))
        caption = " · ".join(
            filter(None, (tokens[showcase.roll.who].name if showcase.roll.who else "", what))
        )
        roll = ShownRoll(caption, showcase.roll.faces, capitalised(outcome))
    title = _("Round {n}").format(n=seen.round) if seen.round else campaign.overview.name
    return PublicView(
        title, tuple(tokens.values()), roll, showcase.text, _picture(campaign, showcase.picture)
    )


def _up_next(campaign: Campaign, seen: Cover, present: list[Combatant]) -> str | None:
    if not seen.round:
        return None
    waiting = {combatant.id for combatant in seen.order if not combatant.had_turn}
    standing = [combatant for combatant in present if turns.in_play(campaign, combatant)]
    this_round = (c for c in standing if c.id in waiting and not campaign.sits_out_round(c))
    return next((combatant.id for combatant in (*this_round, *standing) if combatant.id != seen.active), None)


def _token(
    campaign: Campaign, game: GameUi, combatant: Combatant, seen: Cover, up_next: bool, clock: float
) -> Token:
    character: Character = campaign.characters[combatant.id]
    summary, is_pc = game.summary_of(character, campaign.rules), character.kind == "pc"
    told = is_pc or campaign.overview.showcase.npc_state
    badges = tuple(
        Badge(
            " · ".join(filter(None, (shown(e.name), wording.time_left(e, clock)))),
            "mind" if e.crisis else "plain",
        )
        for e in sorted(seen.effects, key=lambda effect: effect.id)
        if e.bearer == character.id
        and not campaign.effects.get(e.id, e).secret
        and not effects.has_run_out(e, clock)
    )
    return Token(
        name=combatant.alias or character.name,
        friendly=combatant.side != "foe",
        portrait=None if combatant.alias else _picture(campaign, character.portrait),
        health=summary.health if is_pc else None,
        state=summary.state if told else "",
        reserve=summary.reserve if is_pc else "",
        dying=told and campaign.game.is_dying(character.sheet, campaign.rules),
        effects=badges,
        down=told and campaign.is_out(character.id),
        acting=character.id == seen.active,
        up_next=up_next,
    )


def _picture(campaign: Campaign, picture_id: str | None) -> bytes | None:
    picture = campaign.pictures.get(picture_id or "")
    return picture.data if picture else None
