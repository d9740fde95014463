"""What a row of the initiative list says, and how it is drawn."""

from functools import lru_cache, partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from gmscreen.campaign import turns
from gmscreen.campaign.model import Character, Combatant, Side
from gmscreen.campaign.state import Campaign
from gmscreen.games.game import Game
from gmscreen.i18n import _, language, ngettext
from gmscreen.values import Value
from gmscreen_ui import theme, wording
from gmscreen_ui.desk import Desk
from gmscreen_ui.display import Badge, Summary
from gmscreen_ui.game_ui import GameUi
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.stamps import stamp

HEIGHT = 51
_GUTTER, _MARGIN, _PIP = 34, 10, 14


class Row(Value, frozen=True):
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


def build(desk: Desk, campaign: Campaign, target: str | None) -> list[Row]:
    rows = []
    if (fight := campaign.fight) is None:
        return []
    clock = desk.session.clock
    for index, combatant in enumerate(fight.order):
        character = campaign.characters[combatant.id]
        sits_out = bool(fight.round) and campaign.sits_out_round(combatant)
        situation = _Situation(
            index + 1,
            combatant,
            begun=bool(fight.round),
            sits_out=sits_out,
            in_play=turns.in_play(campaign, combatant),
            actions_left=campaign.actions_left(character.id),
            active=character.id == fight.active,
            targeted=character.id == target,
            ailments=tuple(
                wording.effect_badge(effect, clock) for effect in campaign.effects_on(character.id)
            ),
        )
        rows.append(_row(campaign.game, desk.game, campaign.rules, character, situation, language()))
    return rows


class _Situation(Value, frozen=True):
    number: int
    combatant: Combatant
    begun: bool
    sits_out: bool
    in_play: bool
    actions_left: int
    active: bool
    targeted: bool
    ailments: tuple[Badge, ...]


@lru_cache(maxsize=512)
def _row(game: Game, ui: GameUi, rules: Value, character: Character, at: _Situation, _language: str) -> Row:
    combatant, summary = at.combatant, ui.summary(character.sheet, rules)
    initiative, actions = ui.initiative_text(combatant.initiative), game.actions_per_round(character.sheet)
    badges = [Badge(_("Gone"), "muted")] if combatant.away else []
    if combatant.hidden:
        badges.append(Badge(_("hidden"), "accent"))
    if combatant.alias:
        badges.append(Badge(_("“{name}”").format(name=combatant.alias), "accent"))
    if at.sits_out:
        badges.append(Badge(_("Loses this round"), "warn"))
    if not at.begun:
        badges.append(Badge(initiative, "accent"))
    badges += (*summary.badges, *at.ailments)
    if combatant.side == "ally":
        badges.append(Badge(_("Ally"), "good"))
    return Row(
        id=character.id,
        number=at.number,
        name=character.name,
        side=combatant.side,
        summary=summary,
        starred=summary.starred and character.kind != "pc",
        badges=tuple(badges),
        initiative=initiative,
        actions=actions,
        actions_left=at.actions_left,
        active=at.active,
        targeted=at.targeted,
        in_play=at.in_play,
    )


def pip_rects(row: Row, rect: QRectF) -> list[QRectF]:
    left = rect.right() - px(_MARGIN) - row.actions * px(_PIP)
    count = row.actions if row.in_play else 0
    return [QRectF(left + index * px(_PIP), rect.top() + px(5), px(_PIP), px(22)) for index in range(count)]


def _name_font(row: Row) -> QFont:
    font = QFont(theme.font("strong"))
    font.setStrikeOut(not row.in_play)
    return font


def _badge_places(row: Row, width: float) -> list[QRectF]:
    """Beside the name while they fit, then on lines of their own under the gauge."""
    left = px(_GUTTER) + paint.width_of(row.name, _name_font(row)) + px(24 if row.starred else 8)
    right, top = width - px(_MARGIN + 4) - row.actions * px(_PIP), px(7)
    places = []
    for badge in row.badges:
        wide = min(paint.badge_width(badge), width - px(_GUTTER + _MARGIN))
        if left + wide > right:
            left, right, top = px(_GUTTER), width - px(_MARGIN), max(px(HEIGHT - 4), top + px(21))
        places.append(QRectF(left, top, wide, px(18)))
        left += int(wide) + px(4)
    return places


@lru_cache(maxsize=512)
def _height(row: Row, width: int, _theme: object) -> int:
    return max([px(HEIGHT), *(int(place.bottom()) + px(6) for place in _badge_places(row, width))])


def height(row: Row, width: int) -> int:
    return _height(row, width, theme.applied()) if row.badges else px(HEIGHT)


def draw(painter: QPainter, rect: QRectF, row: Row, selected: bool) -> None:
    stamp(painter, rect, (row, selected), partial(_draw, row, selected), "panel")


def _draw(row: Row, selected: bool, painter: QPainter, rect: QRectF) -> None:
    if row.active or selected:
        painter.fillRect(rect, colour("active" if row.active else "card"))
    painter.fillRect(QRectF(0, rect.bottom() - 1, rect.width(), 1), colour("card"))
    painter.fillRect(QRectF(0, 1, px(4), rect.height() - 2), colour(row.side))
    if row.targeted:
        painter.setPen(QPen(colour("foe"), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(px(5) + 0.5, 1.5, -1.5, -2.5))
    _draw_name_line(painter, rect, row)
    for badge, place in zip(row.badges, _badge_places(row, rect.width()), strict=True):
        paint.badge(painter, place, badge)
    _draw_health_line(painter, rect, row)


def _draw_name_line(painter: QPainter, rect: QRectF, row: Row) -> None:
    small, ink = theme.font("small"), "plain" if row.in_play else "muted"
    line = QRectF(
        px(_GUTTER), px(5), rect.width() - px(_GUTTER + _MARGIN + 20) - row.actions * px(_PIP), px(22)
    )
    paint.text(
        painter,
        QRectF(px(5), line.top(), px(26), line.height()),
        str(row.number),
        small,
        "muted",
        paint.CENTRE,
    )
    if row.active:
        paint.icon(painter, paint.square(px(11), px(37), px(15)), "play", "accent")
    wide = paint.text(painter, line, row.name, _name_font(row), ink)
    if row.starred:
        paint.icon(painter, paint.square(line.left() + wide + px(4), line.center().y(), px(14)), "star", ink)
    for index, place in enumerate(pip_rects(row, rect)):
        pip = paint.square(place.left() + px(2), place.center().y(), px(11))
        paint.box(
            painter, pip, colour("accent") if index < row.actions_left else None, colour("accent"), px(6)
        )


def _draw_health_line(painter: QPainter, rect: QRectF, row: Row) -> None:
    small = theme.font("small")
    line = QRectF(px(_GUTTER), px(28), rect.width() - px(_GUTTER + _MARGIN), px(18))
    bar = QRectF(line.left(), line.center().y() - px(4), min(px(160), line.width() * 0.34), px(8))
    painter.setOpacity(1 if row.in_play else 0.35)
    paint.gauge(painter, bar, row.summary.health)
    painter.setOpacity(1)
    line.setLeft(bar.right() + px(8))
    wide = paint.text(painter, line, row.summary.health.text, small, "plain" if row.in_play else "muted")
    line.setLeft(line.left() + wide + px(8))
    paint.text(painter, line, row.summary.gear, small, "muted", paint.RIGHT)
