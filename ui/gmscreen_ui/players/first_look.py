"""A text or a picture as the players will see it, before they do."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from gmscreen.documents.blocks import Paragraph, Runs, text_of
from gmscreen.i18n import _
from gmscreen.notation import for_players
from gmscreen.notation.links import Aside, Target, without_overlaps
from gmscreen.notation.recognition import LinkedText
from gmscreen.play import showcase
from gmscreen.scenario import roles, scene_handouts
from gmscreen_ui.campaign_widgets.linked_view import LinkedView
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.players import display, public
from gmscreen_ui.players.public import PublicView
from gmscreen_ui.players.view import WIDESCREEN
from gmscreen_ui.widgets import keyboard, monitors
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.text_scroll import TextScroll
from gmscreen_ui.widgets.theme import px


class _Screen(QWidget):
    def __init__(self, view: PublicView) -> None:
        super().__init__()
        self.view = view
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(180))

    def paintEvent(self, event: QPaintEvent) -> None:
        display.draw_in_small(self, WIDESCREEN, self.view, "line")


class FirstLook(QDialog):
    """It is about a handout, or else about those words of the scene. Cancel changes nothing."""

    def __init__(
        self, window: QWidget, desk: Desk, scene_id: str | None, handout_id: str | None, runs: Runs
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("What the players will see"))
        campaign = desk.campaign
        handout = campaign.handouts.get(handout_id or "")
        self._desk, self._scene_id, self._handout_id = desk, scene_id, handout_id
        self._runs = scene_handouts.source_of(campaign, handout) if handout else runs
        self._released = list(campaign.scenes[scene_id].released) if scene_id else []
        noted = roles.with_notes_in_brackets(self._runs)
        self._unmasking = (
            for_players.naming_the_disguised(noted, self._released, campaign) if scene_id else []
        )
        self._released += self._unmasking
        self._page, self.text = 0, ""
        picture = campaign.pictures[handout.picture].data if handout and handout.picture else None
        self.screen_ = _Screen(
            PublicView("", False, (), None, (), (), "", picture, bool(handout) and not picture)
        )
        self._advice = Label(role="small", ink="muted")
        self._source = TextScroll()
        self._source.setFixedHeight(px(120))
        self._source.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._next_page = Button("", self._turn_page)
        approve = Button(
            _("Approve for later"), partial(self._finish, False), hint=_("One click will then show it")
        )
        self.main_button = Button(_("Show"), partial(self._finish, True), "primary", key=_("Enter"))
        self._finishers = approve, self.main_button
        cancel = Button(_("Cancel"), self.reject, key=keyboard.key_name("Esc"))
        buttons = row(self._next_page, None, cancel, approve, self.main_button)
        title = Label(self.windowTitle(), "title")
        self.setLayout(column(title, self.screen_, self._advice, self._source, buttons, gap=8, margin=14))
        self.finished.connect(window.activateWindow)
        self.resize(px(760), min(px(620), monitors.of(self).availableGeometry().height() - px(60)))
        self._refresh()
        self.main_button.setFocus()

    def _refresh(self) -> None:
        runs = roles.with_notes_in_brackets(self._runs)
        self.text, asides = for_players.of(runs, self._released)
        pages = showcase.pages(self.text)
        self._page %= len(pages)
        page = public.page_label(self._page, len(pages))
        self.screen_.view = replace(self.screen_.view, text=pages[self._page], page=page)
        self.screen_.update()
        self._next_page.relabel(_("Next page ({page})").format(page=page))
        self._next_page.setVisible(bool(page))
        if self._scene_id:  # which remembers what is held back
            asides = without_overlaps([*asides, *for_players.sentences(text_of(runs), asides)])
        advice = (
            _("Click a sentence to keep it to yourself, or what is greyed to put it back.")
            if self.text
            else _("All of it is greyed, as a note to the GM would be. If it is for the players, click it.")
        )
        if any(key in self._released for key in self._unmasking):
            advice = _("A sentence that gives a true name away is greyed. Click it to put it back.")
        self._advice.say(advice if asides else "")
        self.source = LinkedView()
        self.source.write([LinkedText(Paragraph(runs), asides)])
        self.source.chosen.connect(self._toggle)
        if old := self._source.takeWidget():
            old.deleteLater()  # its own click is still being handled
        self._source.setWidget(self.source)
        self._source.setVisible(bool(asides))
        for button in self._finishers:
            button.setEnabled(bool(self.text or self.screen_.view.picture))

    def _toggle(self, aside: Target) -> None:
        assert isinstance(aside, Aside)
        self._released = aside.toggled_in(self._released)
        self._refresh()
        self.main_button.setFocus()  # the text that had the keyboard is gone, and Cancel would get it

    def _turn_page(self) -> None:
        self._page += 1
        self._refresh()

    def _finish(self, show: bool) -> None:
        if self.isVisible():  # a double click comes here twice
            self.accept()
            self._desk.do(
                scene_handouts.approve, self._scene_id, self._released, self._handout_id, self.text, show
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in keyboard.ENTER:  # Enter presses only the button that has the keyboard
            super().keyPressEvent(event)
