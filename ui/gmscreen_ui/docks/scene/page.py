"""A scene to read and to play."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.campaign.model import Cue, Handout, Scene
from gmscreen.documents import markdown_reader
from gmscreen.documents.blocks import Illustration
from gmscreen.games import recogniser_of
from gmscreen.i18n import _
from gmscreen.notation import links
from gmscreen.notation.links import Aside, Loot, Target, WrittenDamage, WrittenRoll
from gmscreen.notation.recognition import LinkedText, Recogniser
from gmscreen.play import cues, scenes
from gmscreen.scenario import cast, forecasting, marks, passages, reshaping, roles, scene_handouts, search
from gmscreen.scenario.passages import ForPlayers, Passage, PlainTable, Prose, RandomTable
from gmscreen.scenario.people import Person
from gmscreen_ui.campaign_widgets.handout_tile import HandoutTile
from gmscreen_ui.campaign_widgets.linked_view import LinkedView
from gmscreen_ui.campaign_widgets.table_text import TableText
from gmscreen_ui.docks.scene import text_menu
from gmscreen_ui.docks.scene.cards import NARROW, AloudCard, OfferCard, StyleQuestion, TableCard
from gmscreen_ui.docks.scene.fight_card import FightCard
from gmscreen_ui.docks.scene.memory import Memory
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import scene_forms, showing
from gmscreen_ui.procedures.belongings import take_lot
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, arrange, column, discard, laid_out_once, row
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.text_scroll import TextScroll
from gmscreen_ui.widgets.theme import px

FIGURE_WIDTH, FIGURE_HEIGHT = 230, 160


class ScenePage(TextScroll):
    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._desk, self._game = desk, game
        self._scene = Scene("", "")
        self._built_from: object = None
        self._passages: list[Passage] = []
        self._newcomers: list[Person] = []
        self._items: dict[str, LinkedText] = {}  # of its lists
        self._cues_named: list[Cue] = []
        self._cues_due: list[str] = []
        self.parts: list[QWidget] = []
        self._laid_out: list[QWidget] = []
        self._is_fought = False
        self.memory = Memory(desk)
        self.fight = FightCard(desk)
        self.offer = OfferCard(Button(_("Add to the roster"), self._add_newcomers, icon="plus"))
        self._column, sheet = column(gap=8), Surface("clear")
        frame = column(
            self._column,
            self.offer,
            *self.memory.cards,
            self.fight,
            row(None, self.fight.opener),
            None,
            gap=10,
        )
        frame.setContentsMargins(px(18), 0, px(18), px(12))
        sheet.setLayout(frame)
        self.setWidget(sheet)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # for the arrows to scroll it
        self.setAccessibleName(_("Scene"))
        for card in self.memory.cards:
            self._wire(card.text)
        self.fight.bar.setParent(self)
        self.fight.changed.connect(self._place_bar)
        self.fight.opener.clicked.connect(lambda: later(self, partial(self._show_foot_of, self.fight)))
        self.verticalScrollBar().valueChanged.connect(self._place_bar)
        self.verticalScrollBar().rangeChanged.connect(self._place_bar, Qt.ConnectionType.QueuedConnection)

    @property
    def texts(self) -> list[LinkedView]:
        found = (part.text if isinstance(part, AloudCard | TableCard) else part for part in self.parts)
        return [part for part in found if isinstance(part, LinkedView)]

    def present(self, scene: Scene) -> None:
        campaign = self._desk.campaign
        recogniser = recogniser_of(campaign)
        if scene.id != self._scene.id:
            self.verticalScrollBar().setValue(0)
        self._scene, self._is_fought = scene, cues.scene_of_fight(campaign) == scene
        is_a_sheet = bool(scene.described) and scenes.is_looked_up(campaign, scene)
        scenario = scenes.scenario_of(campaign, scene.id)
        answers = [roles.answer(scenario, style) for style in roles.STYLES]
        below = scene_handouts.right_under(campaign, scene)
        source = (
            [each.id for each in below],
            scene.id,
            scene.title,
            scene.text,
            scene.released,
            answers,
            is_a_sheet,
            recogniser.in_scene(scene).known,
            recogniser.vocabulary,
        )
        if source != self._built_from:
            self._built_from = source
            self._passages = passages.of(scene, recogniser)
            self._items = {} if is_a_sheet else dict(marks.items(self._passages))
            self._cues_named, self._cues_due = marks.cues_named(self._passages), []
            self._newcomers = reshaping.newcomers(scene, campaign)
            self._rebuild(below)
        self._lay_out()
        for place, part in enumerate(self.parts):
            if isinstance(part, TableCard):
                total = self._desk.selection.table_totals.get(forecasting.table_key(scene, place))
                if total is not None:
                    part.show_result(total)
            elif isinstance(part, AloudCard):
                part.follow(campaign)
            elif isinstance(part, HandoutTile):
                part.present(campaign, campaign.handouts[part.handout.id])
        self._show_cast(recogniser)
        self._show_marks(recogniser)

    def _show_marks(self, recogniser: Recogniser) -> None:
        campaign, scene = self._desk.campaign, self._scene
        done = {words for words, item in self._items.items() if marks.is_done(scene, words, item)}
        for text in self.texts:
            text.show_done({*done, *map(Loot, scene.taken)})
        is_fought = self._is_fought
        named = self._cues_named if is_fought or not self.fight.isHidden() else []
        self.memory.present(scene, named, recogniser.in_scene(scene))
        if (due := cues.of_this_round(campaign) if is_fought else []) != self._cues_due:
            self._cues_due = due
            later(self, partial(self.mark, next(iter(due), "")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()
        self._place_bar()

    def _lay_out(self) -> None:
        """Beside its fight, what was read aloud to open the scene goes last, so that the tactics are in view."""
        is_narrow = self.width() < px(NARROW)
        for part in self.parts:
            if isinstance(part, AloudCard):
                part.fit(is_narrow)
        opening = takewhile(lambda part: isinstance(part, AloudCard | HandoutTile), self.parts)
        moved = len(list(opening)) if is_narrow and self._is_fought else 0
        if (order := self.parts[moved:] + self.parts[:moved]) != self._laid_out:
            self._laid_out = order
            with laid_out_once(self):
                arrange(self._column, order)
            for last in (self.offer, *self.memory.cards, self.fight, self.fight.opener):
                last.raise_()  # Tab and screen readers go by this order
            if moved:
                self.verticalScrollBar().setValue(0)

    def _place_bar(self) -> None:
        """It stands for the fight's card while that is below the fold."""
        bar, button, seen = self.fight.bar, self.fight.start_button, self.viewport().geometry()
        is_below = button.mapTo(self, button.rect().center()).y() > seen.bottom()
        width = seen.width() - px(36)
        height = bar.height_at(width)
        bar.setVisible(is_below and self.fight.is_ready and 2 * height < seen.height())
        bar.setGeometry(px(18), seen.bottom() - height + 1, width, height)

    def mark(self, query: str) -> None:
        """Highlights those words, and scrolls to the first."""
        texts = (*self.texts, *[self.memory.notes.text] * bool(self._scene.notes))
        found = zip(texts, search.spans((text.toPlainText() for text in texts), query), strict=True)
        heights = [(text, height) for text, spans in found if (height := text.mark(spans)) is not None]
        for text, height in heights[:1]:
            self.ensureVisible(0, text.mapTo(self.widget(), QPoint(0, height)).y(), 0, self.height() // 3)

    def show_last_note(self) -> None:
        self._show_foot_of(self.memory.notes)

    def _show_foot_of(self, card: QWidget) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.ensureVisible(0, card.geometry().bottom())

    def _reveal_link(self, text: LinkedView) -> None:
        if text.hasFocus():
            self._reveal(text, text.cursorRect().center().y())

    def _reveal(self, text: LinkedView, height: int) -> None:
        """Scrolls to that height in the text, clear of the fight's bar."""
        covered = self.fight.bar.height() + px(14) if self.fight.is_ready else 0
        self.ensureVisible(
            0, text.mapTo(self.widget(), QPoint(0, height)).y(), 0, max(covered, self.height() // 4)
        )

    def _rebuild(self, below: list[Handout]) -> None:
        if any(part.hasFocus() for part in (*self.texts, *self.parts)):
            self.setFocus()  # or Qt would hand the keyboard to a button, for the next Enter to press
        old, self.parts = self.parts, [self._part(passage) for passage in self._passages]
        self.parts += (*map(self._tile, below), *self._questions())
        if not self.parts:
            self.parts = [Label(_("There is no text here yet. Click Edit to write it."), ink="muted")]
        for part in old:
            discard(part)
        for text in self.texts:
            self._wire(text)
            text.ticked.connect(self._tick)
            text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            text.customContextMenuRequested.connect(partial(self._offer_words, text))
        self.offer.setVisible(bool(self._newcomers))
        self.offer.title.setText(", ".join(candidate.name for candidate in self._newcomers))
        self.offer.detail.setText(_("Described in this scene, and not yet in the roster."))

    def _wire(self, text: LinkedView) -> None:
        text.hint_of = self._hint
        text.chosen.connect(self._follow)
        text.selectionChanged.connect(partial(self._reveal_link, text))

    def _hint(self, target: Target) -> str:
        if isinstance(target, Loot) and target.things in self._scene.taken:
            return _("Already taken")
        return scene_forms.hint(self._desk.campaign, self._game, target)

    def _part(self, passage: Passage) -> QWidget:
        if isinstance(passage, Illustration):
            return self._figure(passage)
        if isinstance(passage, RandomTable):
            return TableCard(passage, self._roll)
        if isinstance(passage, ForPlayers):
            return AloudCard(passage, self._show_or_withdraw)
        text = TableText(passage) if isinstance(passage, PlainTable) else LinkedView()
        text.setAccessibleName(self._scene.title)
        if isinstance(passage, Prose):
            keys = {id(item): words for words, item in self._items.items()}
            boxes = {n: keys[id(each)] for n, each in enumerate(passage.paragraphs) if id(each) in keys}
            bare = (marks.without_its_box(each) if id(each) in keys else each for each in passage.paragraphs)
            text.write(list(bare), boxes)
        return text

    def _figure(self, figure: Illustration) -> QWidget:
        handout = links.handout_of(self._desk.campaign, figure.address)
        if handout is None:
            return Label(f"[{_('Missing picture')}] {figure.caption}", ink="muted")
        return self._tile(handout)

    def _tile(self, handout: Handout) -> HandoutTile:
        tile = HandoutTile(QSize(px(FIGURE_WIDTH), px(FIGURE_HEIGHT)))
        tile.present(self._desk.campaign, handout)
        tile.clicked.connect(partial(showing.toggle_handout, self._desk, handout.id))
        return tile

    def _show_cast(self, recogniser: Recogniser) -> None:
        texts = forecasting.in_play(self._scene, self._passages, self._desk.selection.table_totals)
        self.fight.present(
            self._scene,
            cast.of(self._scene, texts, recogniser),
            forecasting.frights_ahead(recogniser.campaign, self._scene, texts),
        )

    def _begin(self) -> None:
        if scenes.is_begun_by_use(self._desk.campaign, self._scene):
            self._desk.do(scenes.play, self._scene.id)

    def _follow(self, target: Target) -> None:
        if isinstance(target, Loot):
            holder = marks.holder_of(self._desk.campaign, self._scene, target.things, self.fight.named)
            take_lot(self._desk, self._scene, target, holder)
            return
        if isinstance(target, Aside):
            self._desk.do(scene_handouts.release, self._scene.id, target.toggled_in(self._scene.released))
        elif isinstance(target, WrittenRoll | WrittenDamage):
            self._begin()
        texts = [text for each in self._passages for text in passages.linked_texts(each)]
        scene_forms.follow(
            self._desk, self._game, cast.horror(self._desk.campaign, self._scene, texts, target), target
        )

    def show_next_passage(self) -> None:
        """The one after that which the players are reading. After the last, it is withdrawn."""
        aloud = (part for part in self.parts if isinstance(part, AloudCard))
        if not (cards := [card for card in aloud if card.passage.text and not card.passage.handout]):
            self._desk.notify(_("This scene has nothing to read aloud."))
            return
        texts, read = [card.passage.text for card in cards], self._desk.campaign.overview.showcase.text
        card = cards[min(texts.index(read) + 1, len(cards) - 1) if read in texts else 0]
        self.ensureWidgetVisible(card)
        self._show_or_withdraw(card.passage)

    def _show_or_withdraw(self, passage: ForPlayers) -> None:
        library = self._desk.campaign.handouts.values()
        if same := next((each for each in library if each.text == passage.text and not each.picture), None):
            showing.toggle_handout(self._desk, same.id)
        else:
            showing.toggle_passage(self._desk, self._scene.id, passage.whole.paragraph.runs)

    def _offer_words(self, text: LinkedView, point: QPoint) -> None:
        text_menu.offer(self._desk, self._game, self._scene, text, point)

    def _tick(self, words: str) -> None:
        """Loot that is only ticked would reach nobody's sheet."""
        is_done = words not in self._scene.ticked
        lots = (link.target for link in self._items[words].links if isinstance(link.target, Loot))
        self._desk.do(scenes.tick, self._scene.id, words, is_done)
        if is_done and (lot := next((each for each in lots if each.things not in self._scene.taken), None)):
            self._follow(lot)

    def _say_aloud(self, style: roles.Style, aloud: bool) -> None:
        self._desk.do(scenes.say_aloud, self._scene.id, style, aloud)

    def _questions(self) -> Iterator[QWidget]:
        scenario, blocks = (
            scenes.scenario_of(self._desk.campaign, self._scene.id),
            markdown_reader.read(self._scene.text),
        )
        for style in roles.STYLES:
            if roles.answer(scenario, style) is None and (
                samples := roles.samples(blocks, self._scene.title, style)
            ):
                yield StyleQuestion(style, samples[0], self._say_aloud)

    def _roll(self, card: TableCard) -> None:
        total = self._desk.do(passages.roll, card.table, self._scene.title)
        if total is not None:
            self._desk.selection.table_totals[forecasting.table_key(self._scene, self.parts.index(card))] = (
                total
            )
            self._desk.selection_changed()
            self._reveal(card.text, card.text.height_of_highlight() + px(14))

    def _add_newcomers(self) -> None:
        remarks = [remark for person in self._newcomers for remark in person.remarks]
        self._desk.do(reshaping.add_newcomers, self._scene.id)
        if remarks:
            self._desk.notify("\n".join(remarks[:3]))
