"""Everything that the players may know, and nothing else. The display is drawn from this alone. No Qt here."""

import re

from msgspec.structs import replace

from gmscreen.campaign import asides, secrecy
from gmscreen.campaign.model import Character, Combatant, FightView
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, shown
from gmscreen.language import articles
from gmscreen.language.agreement import agreeing
from gmscreen.language.naming import named, within_sentence
from gmscreen.play import counters, cover, effects, turns
from gmscreen.play.showcase import pages as pages_of
from gmscreen.recap.narration import Narration
from gmscreen.text import capitalised
from gmscreen.values import Value
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.players import latest_action
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Gauge, Tone, out_of

MOST_SEGMENTS = 12
_FEMININE_ALIAS = re.compile(articles.pattern(*articles.FEMININE), re.IGNORECASE)


class PublicEffect(Value, frozen=True):
    name: str
    time_left: str
    tone: Tone


class PublicCombatant(Value, frozen=True):
    name: str
    friendly: bool
    portrait: bytes | None
    health: Gauge | None  # for PCs only
    state: str  # a PC's only when their gauge does not say it all
    reserve: str
    dying: bool
    effects: tuple[PublicEffect, ...]
    actions: tuple[int, int]  # left and in all, for a PC who is fighting
    down: bool
    acting: bool
    up_next: bool
    is_group: bool = False
    pools: str = ""  # on a line of their own
    is_struck_off: bool = False


class PublicCounter(Value, frozen=True):
    """A public counter."""

    name: str
    figures: str
    gauge: Gauge | None


class PublicView(Value, frozen=True):
    title: str
    fighting: bool
    tokens: tuple[PublicCombatant, ...]
    narration: Narration | None
    wounds: tuple[str, ...]  # how those who have just been struck are faring
    dials: tuple[PublicCounter, ...]
    text: str
    picture: bytes | None
    on_paper: bool  # the text is a handout, as against words read aloud
    page: str = ""  # such as “2/3”, for a long text


def build(session: Session, game: GameUi) -> PublicView:
    campaign = session.campaign
    seen, showcase = cover.as_seen(campaign), campaign.overview.showcase
    if campaign.fight:
        places = {combatant.id: index for index, combatant in enumerate(seen.order)}
        present = [each for each in campaign.fight.order if not each.hidden and not each.away]
        present.sort(key=lambda combatant: places.get(combatant.id, len(places)))
    else:
        present = [Combatant(pc.id, "party") for pc in campaign.at_the_table()]
    up_next = _up_next(campaign, seen, present)
    tokens = {c.id: _token(campaign, game, c, seen, c.id == up_next, session.clock) for c in present}
    narration = latest_action.narration(session)
    harmed = [each for each in present if narration and each.id in narration.harmed]
    pages = pages_of(showcase.text)
    return PublicView(
        _("Round {n}").format(n=seen.round) if seen.round else asides.public_words(campaign.overview.name),
        campaign.fight is not None,
        tuple(tokens.values()),
        narration and replace(narration, harmed=()),
        tuple(filter(None, (_wound(campaign, game, each, tokens[each.id].name) for each in harmed))),
        _dials(campaign, {who: token.name for who, token in tokens.items()}),
        pages[showcase.page % len(pages)],
        _picture(campaign, showcase.picture),
        showcase.on_paper,
        page_label(showcase.page, len(pages)),
    )


def page_label(page: int, count: int) -> str:
    return f"{page + 1}/{count}" if count > 1 else ""


def _up_next(campaign: Campaign, seen: FightView, present: list[Combatant]) -> str | None:
    if not seen.round:
        return None
    waiting = {combatant.id for combatant in seen.order if not combatant.had_turn}
    return turns.up_next(campaign, [replace(c, had_turn=c.id not in waiting) for c in present], seen.active)


def _token(
    campaign: Campaign, game: GameUi, combatant: Combatant, seen: FightView, up_next: bool, clock: float
) -> PublicCombatant:
    character: Character = campaign.characters[combatant.id]
    summary, is_pc = game.summary(character.sheet, campaign.rules), character.kind == "pc"
    told, out = is_pc or campaign.overview.showcase.npc_state, campaign.is_out(character.id)
    state = summary.state if told else ""
    if is_pc:
        state = summary.condition.text if summary.condition else ""
    ailments = tuple(
        PublicEffect(
            secrecy.public_words(campaign, shown(e.name)),
            wording.time_left(e, clock),
            "mind" if e.crisis else "accent",
        )
        for e in sorted(seen.effects, key=lambda effect: effect.id)
        if e.bearer == character.id
        and not (told and campaign.game.is_dead(character.sheet, campaign.rules))
        and not campaign.effects.get(e.id, e).secret
        and not effects.has_run_out(e, clock)
    )
    bearing = tuple(
        PublicEffect(_agreeing(text, character, combatant), "", "accent")
        for text in summary.bearing
        if not out
    )
    actions = campaign.actions(character.id) if is_pc and seen.round and not out else 0
    spent = next((each.actions_spent for each in seen.order if each.id == character.id), 0)
    name, is_group = secrecy.name_in(campaign, combatant), campaign.is_horde(character.id)
    is_dying = told and campaign.game.is_dying(character.sheet, campaign.rules)
    # A point may raise the fallen, and their state has taken the place of their reserve.
    may_rise = out and (
        character.loss is not None or not campaign.game.is_dead(character.sheet, campaign.rules)
    )
    pools = (summary.reserve * may_rise, summary.gifts)
    return PublicCombatant(
        name=capitalised(named(name, is_group=True).text) if is_group else name,  # “Rat” would read as one
        friendly=combatant.side != "foe",
        portrait=None if combatant.alias else _picture(campaign, character.portrait),
        health=summary.health if is_pc else None,
        state=_agreeing(state, character, combatant),
        reserve=summary.reserve if is_pc else "",
        dying=is_dying,
        effects=ailments + bearing,
        actions=(max(0, actions - spent), actions),
        down=told and out,
        acting=character.id == seen.active,
        up_next=up_next,
        is_group=is_group,
        is_struck_off=told and out and not (is_dying or (is_pc and may_rise)),
        pools=" · ".join(filter(None, pools)) if is_pc else "",
    )


def _agreeing(state: str, character: Character, combatant: Combatant) -> str:
    """With the alias if there is one, since the gender behind it is a secret too."""
    of_alias = "feminine" if _FEMININE_ALIAS.match(combatant.alias) else "masculine"
    return agreeing(state, of_alias if combatant.alias else character.gender)


def _wound(campaign: Campaign, game: GameUi, combatant: Combatant, name: str) -> str:
    character = campaign.characters[combatant.id]
    state = game.summary(character.sheet, campaign.rules).state
    unhurt = game.summary(campaign.game.fresh(character.sheet), campaign.rules).state
    is_told = character.kind == "pc" or campaign.overview.showcase.npc_state
    if state == unhurt or not is_told:
        return ""
    if campaign.is_horde(character.id):  # it has losses, not wounds
        return _("None of them is left standing.") if campaign.is_out(character.id) else ""
    state = _agreeing(state, character, combatant).lower()
    return capitalised(_("{who} is {state}.").format(who=within_sentence(name), state=state))


def _dials(campaign: Campaign, names: dict[str, str]) -> tuple[PublicCounter, ...]:
    dials = []
    for counter in counters.listed(campaign):
        if not counter.secret and (counter.owner is None or counter.owner in names):
            name = secrecy.public_words(campaign, counter.name)
            name = f"{names[counter.owner]} · {name}" if counter.owner else name
            if (most := counter.maximum) is None:
                dials.append(PublicCounter(name, str(counter.value), None))
            else:
                gauge = Gauge(counter.value, most, "", "warn", most if most <= MOST_SEGMENTS else 1)
                dials.append(PublicCounter(name, out_of(counter.value, most), gauge))
    return tuple(dials)


def _picture(campaign: Campaign, picture_id: str | None) -> bytes | None:
    picture = campaign.pictures.get(picture_id or "")
    return picture.data if picture else None
