"""One scene of the review, as it will be. Its rows are selected, given a role, and mended."""

from functools import partial
from itertools import dropwhile, islice

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen import cells
from gmscreen.campaign.model import Picture
from gmscreen.documents.blocks import Block, Illustration
from gmscreen.i18n import _
from gmscreen.notation import links
from gmscreen.notation.links import Aside, Target
from gmscreen.scenario import answers
from gmscreen.scenario.answers import GiveRole, Join, Mend, Role, SayOfScene
from gmscreen.scenario.parts import Section
from gmscreen.scenario.reviewing import Review
from gmscreen.text import labelled
from gmscreen_ui.campaign_widgets import handout_tile
from gmscreen_ui.transfer.scenario_review import focus
from gmscreen_ui.transfer.scenario_review.cards import FightQuestion, PersonCard, Say
from gmscreen_ui.transfer.scenario_review.rows import CHIP_WIDTH, RowEditor, RowWidget, role_names
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, arrange, column, discard, row
from gmscreen_ui.widgets.menus import MenuItem, drop_down, later
from gmscreen_ui.widgets.text_scroll import TextScroll
from gmscreen_ui.widgets.theme import px

ROWS_AT_ONCE = 120  # a document with no heading is one scene


class ReviewPage(TextScroll):
    mending = Signal(object)  # the answer that would end the mending in progress
    could_repeat = Signal(object)  # the same answer for the other parts in that style
    left_by = Signal(int)  # the arrows have passed its first or last row

    def __init__(self, say: Say) -> None:
        super().__init__()
        self._say = say
        self.rows: list[RowWidget] = []
        # About the scene as a whole. It is laid out below, and never scrolls away.
        self.question = Surface("clear")
        self._below = column()
        self.question.setLayout(self._below)
        self._asked: list[QWidget] = []
        self.editor: RowEditor | None = None
        self._selected: tuple[int, ...] = ()
        self._anchor = self._shown = 0
        self._most = ROWS_AT_ONCE
        self._cards: dict[int, PersonCard] = {}  # by place among the proposal's people
        self._sought: QWidget | None = None
        # Texts take several turns to find their height, and each moves what was sought.
        self.verticalScrollBar().rangeChanged.connect(lambda: later(self, self._scroll_to_sought))
        self.verticalScrollBar().actionTriggered.connect(self._stop_seeking)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_("Scene"))

    def present(self, review: Review, section: Section) -> None:
        with focus.kept_in(self, self), focus.kept_in(self.question, self):
            self._build(review, section)

    def _build(self, review: Review, section: Section) -> None:
        is_another = section.head.key != self._shown
        if is_another:
            self._most = ROWS_AT_ONCE
        self._review, self._section, self._shown, self.editor = review, section, section.head.key, None
        self._cards, self._sought = {}, None
        shown = list(islice(review.rows(section), self._most + 1))
        self.rows = [
            RowWidget(each, self._picture, partial(self._open_menu, n))
            for n, each in enumerate(shown[: self._most])
        ]
        for place, widget in enumerate(self.rows):
            widget.pressed.connect(partial(self.select, place))
            widget.double_clicked.connect(partial(later, self, self.mend))
            widget.link_chosen.connect(self._toggle_aside)
            for order, person in enumerate(widget.row.people):
                card = self._cards[person] = PersonCard(review, person, self._say)
                widget.body.insertWidget(order if widget.row.role == "character" else -1, card)
        foot = row(*self._foot(len(shown) > self._most), None)
        foot.setContentsMargins(px(CHIP_WIDTH + 11), px(8), 0, 0)
        self._ask_who_fights()
        sheet, height = Surface("clear"), 0 if is_another else self.verticalScrollBar().value()
        sheet.setLayout(column(*self.rows, foot, None, gap=0, margin=10))
        if old := self.takeWidget():
            discard(old)  # one of its buttons may still be handling its click
        self.setWidget(sheet)
        later(self, partial(self.verticalScrollBar().setValue, height))
        self._show_selection()

    def _ask_who_fights(self) -> None:
        listed, old = self._review.cast(self._section), self._asked
        self._asked = [FightQuestion(self._review, self._section, listed, self._say)] if listed else []
        arrange(self._below, self._asked)
        for widget in old:
            discard(widget)

    def _foot(self, has_more: bool) -> list[QWidget]:
        review, section = self._review, self._section
        if has_more:
            return [Button(_("Show the rest"), self._show_more)]
        is_looked_up = review.placed.looked_up[section.head.key]
        look_up = Button(
            _("Only to be looked up"), partial(self._say_of_scene, looked_up=not is_looked_up), "chip"
        )
        look_up.turn(is_looked_up)
        return [look_up] if section.depth else []

    def _show_more(self) -> None:
        self._most += 3 * ROWS_AT_ONCE
        self.present(self._review, self._section)

    def _picture(self, figure: Illustration) -> QPixmap:
        campaign, data = self._review.before, self._review.proposal.read.pictures.get(figure.address)
        handout = links.handout_of(campaign, figure.address)
        picture = (
            Picture(figure.address, data)
            if data
            else campaign.pictures.get(handout.picture or "")
            if handout
            else None
        )
        return (
            handout_tile.preview(picture, QSize(px(230), px(160)), self.devicePixelRatioF())
            if picture
            else QPixmap()
        )

    def _say_of_scene(self, **said: object) -> None:
        self._say(SayOfScene(self._shown, replace(self._review.said_of(self._section), **said)))

    def _toggle_aside(self, target: Target) -> None:
        if isinstance(target, Aside):
            self._say_of_scene(released=tuple(target.toggled_in(self._review.released_in(self._section))))

    @property
    def blocks_in_view(self) -> list[Block]:
        """Those selected, then the whole scene."""
        return [part.block for widget in (*self._chosen, *self.rows) for part in widget.row.parts]

    # Selecting

    def select(self, place: int, extends: bool = False) -> None:
        self._stop_seeking()
        self._anchor = self._anchor if extends and self._selected else place
        first, last = sorted((min(self._anchor, len(self.rows) - 1), place))
        self._selected = tuple(key for widget in self.rows[first : last + 1] for key in widget.keys)
        self._show_selection()
        self.setFocus()

    def reveal(self, key: int, person: int = -1) -> None:
        """Selects that part, and brings it to the top. If it describes that person, their card comes there."""
        keys = [part.key for part in self._section.body]
        if key in keys and keys.index(key) + 1 >= self._most:
            self._most = keys.index(key) + ROWS_AT_ONCE
            self.present(self._review, self._section)
        if (place := next((n for n, widget in enumerate(self.rows) if key in widget.keys), None)) is not None:
            self._anchor, self._selected = place, self.rows[place].keys
            self._show_selection()
            self._sought = self._cards.get(person, self.rows[place])
            later(self, self._scroll_to_sought)

    def _scroll_to_sought(self) -> None:
        if self._sought and (sheet := self.widget()):
            self.verticalScrollBar().setValue(self._sought.mapTo(sheet, QPoint()).y() - px(10))

    def _stop_seeking(self) -> None:
        self._sought = None

    def _show_selection(self) -> None:
        for widget in self.rows:
            widget.select(any(key in self._selected for key in widget.keys), self.hasFocus())

    @property
    def _chosen(self) -> list[RowWidget]:
        return [widget for widget in self.rows if widget.is_selected]

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.rows and not self._chosen and event.reason() == Qt.FocusReason.TabFocusReason:
            self.select(0)
        self._show_selection()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_selection()

    def card_ahead(self) -> QWidget | None:
        """Returns the first control at or under the selection."""
        ahead = dropwhile(lambda widget: not widget.is_selected, self.rows)
        return next(iter(focus.stops_in(*ahead)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, places = event.key(), [n for n, widget in enumerate(self.rows) if widget.is_selected]
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            by = 1 if key == Qt.Key.Key_Down else -1
            ends = (places[-1] if places[0] == self._anchor else places[0]) if places else -1
            extends = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            if 0 <= ends + by < len(self.rows):
                self.select(ends + by, extends)
                self.ensureWidgetVisible(self.rows[ends + by], 0, 0)
            elif not extends:
                self.left_by.emit(by)
        elif places and key in (Qt.Key.Key_Space, Qt.Key.Key_Menu):
            self._open_menu(places[0])
        elif places and key == Qt.Key.Key_F2:
            self.mend()
        elif places and key == Qt.Key.Key_Delete:
            self._give("left_out")
        else:
            super().keyPressEvent(event)

    # Changing

    def _open_menu(self, place: int) -> None:
        if not self.rows[place].is_selected:
            self.select(place)
        now, depth, names = self.rows[place].row.role, max(1, self._section.depth), role_names()
        is_a_head = now == "scene"
        scenes = [MenuItem(names["scene"], partial(self._give, "scene", depth), is_a_head)]
        scenes += [MenuItem(_("Scene, one level up"), partial(self._give, "scene", depth - 1))] * (depth > 1)
        scenes += [MenuItem(_("Scene, one level down"), partial(self._give, "scene", depth + 1))]
        roles = [
            MenuItem(name, partial(self._give, role), role == now)
            for role, name in names.items()
            if role != "scene"
        ]
        join = (
            self._selected
            if len(self._selected) > 1
            else (*self.rows[max(0, place - 1)].keys[-1:], *self._selected)
        )
        others = [
            MenuItem(_("Mend the text"), self.mend, key="F2"),
            MenuItem(
                _("Join into one paragraph"),
                partial(self._say, Join(join)),
                enabled=place > 1 or len(self._selected) > 1,
            ),
        ]
        others += (
            MenuItem(
                labelled(_("For the players too"), cells.brief(aside.words)),
                partial(self._toggle_aside, aside),
                aside.is_released,
            )
            for aside in self.rows[place].row.asides
        )
        drop_down(self.rows[place].chip, [*scenes, *roles, None, *others])

    def _give(self, role: Role, depth: int = 1) -> None:
        alike = answers.like(self._review.proposal, self._selected[0]) if len(self._chosen) == 1 else ()
        rest = tuple(key for key in alike if key not in self._selected)
        self._say(GiveRole(self._selected, role, depth))
        self.could_repeat.emit(GiveRole(rest, role, depth, each_alone=True))

    def mend(self) -> None:
        if self.editor or not (chosen := self._chosen):
            return
        keys = self._selected
        editor = self.editor = RowEditor([part.block for widget in chosen for part in widget.row.parts])
        for widget in chosen:
            widget.contents.hide()
        chosen[0].body.insertWidget(0, editor)
        editor.textChanged.connect(lambda: self.mending.emit(Mend(keys, editor.markdown)))
        editor.finished.connect(partial(self.finish_mending, keys))
        editor.show()
        editor.setFocus()

    def finish_mending(self, keys: tuple[int, ...] = ()) -> None:
        editor, self.editor = self.editor, None
        if editor and editor.hasFocus():
            self.setFocus()
        if editor and editor.document().isModified():
            self._say(Mend(keys or self._selected, editor.markdown))
        elif editor:
            later(self, partial(self.present, self._review, self._section))
