"""The party at a glance, between fights."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from gmscreen.campaign.model import Character
from gmscreen.i18n import _
from gmscreen.play import identity
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Badge, Gauge, out_of
from gmscreen_ui.procedures import between_fights, characters
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.button import Button, Pressable
from gmscreen_ui.widgets.layouts import Slots, Surface, column, tab_through
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import Label, tooltip
from gmscreen_ui.widgets.theme import colour, px

BOX_WIDTH = 26


class _Presence(Pressable):
    """Ticked while the PC is where the action is."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.setCheckable(True)
        self.setFixedSize(px(BOX_WIDTH), px(26))
        self.setToolTip(tooltip(_("Fights and group rolls take those who are ticked.")))

    def nextCheckState(self) -> None:
        """It follows the campaign."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), paint.square(px(5), px(12), px(15))
        paint.box(
            painter, rect, None, colour("plain" if self.hasFocus() or self.underMouse() else "muted"), 4
        )
        if self.isChecked():
            paint.icon(painter, rect.adjusted(1, 1, -1, -1), "check", "good")


class PartyRow(Pressable):
    def __init__(self) -> None:
        super().__init__()
        self.who = self._player = ""
        self.gauges: list[Gauge] = []
        self._aside = Badge("")
        self.presence = _Presence(self)
        self.setFixedHeight(px(42))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def present(self, pc: Character, gauges: list[Gauge], aside: Badge, in_words: str) -> None:
        self.who, self._player, self.gauges, self._aside = pc.id, pc.player, gauges, aside
        self.setAccessibleName(pc.name)
        self.presence.setAccessibleName(_("{who} is there").format(who=pc.name))
        self.presence.setChecked(not pc.elsewhere)
        self.setAccessibleDescription(in_words)
        self.setToolTip(tooltip(in_words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, small = QPainter(self), theme.font("small")
        if self.underMouse() or self.hasFocus():
            paint.box(
                painter, QRectF(self.rect()), colour("card"), colour("plain") if self.hasFocus() else None
            )
        line = QRectF(px(BOX_WIDTH), px(2), self.width() - px(BOX_WIDTH + 5), px(20))
        painter.setOpacity(1 if self.presence.isChecked() else 0.6)
        used = paint.text(painter, line, self.accessibleName(), theme.font("strong"), "plain")
        rest = line.adjusted(used + px(6), 0, 0, 0)
        used = paint.text(painter, rest, self._aside.text, small, self._aside.tone, paint.RIGHT)
        if rest.width() - used > px(24):
            paint.text(painter, rest.adjusted(0, 0, -used - px(6), 0), self._player, small, "muted")
        width = (line.width() + px(10)) / len(self.gauges)
        for index, gauge in enumerate(self.gauges):
            cell = QRectF(line.left() + index * width, line.bottom(), width - px(10), px(16))
            paint.text(painter, cell, out_of(gauge.filled, gauge.full), small, "muted", paint.RIGHT)
            paint.gauge(painter, cell.adjusted(0, px(4), -px(40), -px(4)), gauge)


class PartyPanel(Panel):
    follows: ClassVar = {"characters", "effects", "overview"}

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._desk, self._game = desk, game
        self._empty = Label(ink="muted")
        listing, page = column(gap=0), Surface("clear")
        self._new = Button(_("New PC"), partial(characters.create, desk, "pc"), "quiet", "plus")
        page.setLayout(column(listing, self._new, None))
        self.rows = Slots[PartyRow](listing, lambda each: each)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._empty, scroll, margin=6))

    def refresh(self) -> None:
        campaign = self._desk.campaign
        party = campaign.at_the_table()
        self._empty.say("" if party else _("There is no PC yet."))
        self.rows.assign([(PartyRow, pc.id) for pc in party], self._new_row)
        tab_through(*self.rows.in_use, self._new)
        for row, pc in zip(self.rows.in_use, party, strict=True):
            summary, tracks = (
                self._game.summary_of(pc, campaign.rules),
                campaign.game.vitals(pc.sheet, campaign.rules),
            )
            others = (Gauge(left, full, "", "mind", summary.health.segments) for left, full in tracks[1:])
            points = (
                f"{name} {out_of(*track)}" for name, track in zip(self._game.tracks, tracks, strict=True)
            )
            ailments = (wording.effect_name(effect) for effect in campaign.effects_on(pc.id))
            ailing = Badge(names, "mind") if (names := ", ".join(ailments)) else None
            away = Badge(_("Elsewhere")) if pc.elsewhere else None
            aside = summary.condition or away or ailing or Badge(summary.points_in_short, "accent")
            heroism = " · ".join(f"{name} {n}" for name, n in summary.heroism)
            in_words = "\n".join(filter(None, (*points, summary.state, heroism, names)))
            row.present(pc, [summary.health, *others], aside, in_words)

    def _new_row(self, _index: int) -> PartyRow:
        row = PartyRow()
        row.clicked.connect(lambda: self._desk.click_character(row.who))
        row.pressed.connect(lambda: row.hasFocus() or self._desk.release_keyboard())
        row.presence.clicked.connect(
            lambda: self._desk.do(identity.set_party, identity.toggled(self._desk.campaign, row.who))
        )
        row.customContextMenuRequested.connect(partial(self._offer, row))
        return row

    def _offer(self, row: PartyRow, point: QPoint) -> None:
        offers = between_fights.offers_for(self._desk, self._desk.campaign.characters[row.who])
        pop_up(self, row.mapToGlobal(point), (MenuItem(each.label, each.run) for each in offers))
