"""A page that takes the keyboard and the pointer."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.page import Page
from gmscreen_ui.widgets.canvas import Patch
from gmscreen_ui.widgets.plot_loading import PlotLoader

if TYPE_CHECKING:
    from gmscreen_ui.forms.editors.base import Editor, Host

_EDITORS: dict[object, str] = {
    fields.Choice: "buttons:ChoiceEditor",
    fields.Toggle: "buttons:ToggleEditor",
    fields.Press: "buttons:PressEditor",
    fields.Pick: "picker:PickEditor",
    fields.Throw: "dice:DiceEditor",
    fields.Chart: "chart:ChartEditor",
    fields.Entry: "typed:LineEditor",
    "notes": "typed:NotesEditor",
}
_TAB, _BACKTAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason


class ActivePage(Page):
    """A field is only a picture until the keyboard or the pointer reaches it, and then it gets an editor.

    Keeping a widget up to date for every field would take longer than a key press allows.
    """

    tabbed = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.editors: dict[str, Editor] = {}  # of the fields in use
        self._spares: dict[object, list[Editor]] = {}
        self._pointed: str | None = None
        self._pressed: QWidget | None = None
        self._all_in_use = False
        self._charts = PlotLoader(self, self._laid_out)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def editor(self, key: str) -> Editor:
        if not self.laid_width:
            self.fit(self.width())
        if key not in self.editors:
            self._wake(key)
            self._cover()
        return self.editors[key]

    def keep_all_editors(self, wanted: bool) -> None:
        """For a screen reader, which finds only widgets."""
        if wanted != self._all_in_use:
            self._all_in_use = wanted
            self._laid_out()

    @property
    def focused(self) -> str | None:
        """The key of the field that has the keyboard."""
        return next((key for key, editor in self.editors.items() if editor.stop.hasFocus()), None)

    def _laid_out(self) -> None:
        if not self.laid_width:
            return
        held = self.window().focusWidget() if self.editors else None
        for key, editor in list(self.editors.items()):
            field = self.fields.get(key)
            in_use = editor.stop is held or key == self._pointed or editor.busy()
            in_use = in_use or self._always_in_use(editor.field)
            if field is not None and in_use and _build(field) == _build(editor.field):
                editor.show_field(field, self.spot(key))
            else:
                del self.editors[key]
                if editor.stop is held:
                    self.setFocus()  # Qt would hand the keyboard to whatever comes next
                editor.set_shown(False)
                self._spares.setdefault(_build(editor.field), []).append(editor)
        for key, field in self.fields.items():
            if self._always_in_use(field) and key not in self.editors:
                self._wake(key)
        self._cover()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.fields else Qt.FocusPolicy.NoFocus)

    def _always_in_use(self, field: fields.Part) -> bool:
        if isinstance(field, fields.Chart):
            return self._charts.ready()
        return self._all_in_use and type(field) in _EDITORS

    def _wake(self, key: str) -> None:
        field, spot = self.fields[key], self.spot(key)
        if spares := self._spares.get(_build(field)):
            editor = spares.pop()
            editor.show_field(field, spot)
        else:
            name = _EDITORS.get(getattr(field, "look", "")) or _EDITORS[type(field)]
            editor = resolve_name(f"gmscreen_ui.forms.editors.{name}")(self._host, self, field, spot)
        self.editors[key] = editor
        editor.set_shown(True)

    def _cover(self) -> None:
        """Blanks out the controls that editors draw by themselves."""
        spots = (editor.spot for editor in self.editors.values())
        patches = [(box, Patch(spot.ground)) for spot in spots for box, _face in spot.controls]
        self.show_marks([*self.drawing, *patches])

    # The keyboard

    def _stops(self) -> list[str]:
        return [
            key
            for key, field in self.fields.items()
            if type(field) in _EDITORS
            and not isinstance(field, fields.Chart)
            and getattr(field, "enabled", True)
        ]

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (_TAB, _BACKTAB) and (stops := self._stops()):
            self._tab_to(stops[0 if event.reason() == _TAB else -1], event.reason())

    def _tab_to(self, key: str, reason: Qt.FocusReason) -> None:
        self.editor(key).stop.setFocus(reason)
        self.tabbed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Nothing looks different, and Qt would repaint it all."""

    def focusNextPrevChild(self, forward: bool) -> bool:
        stops, focused = self._stops(), self.focused
        ahead = stops if forward else stops[::-1]
        if focused in ahead:
            ahead = ahead[ahead.index(focused) + 1 :]
        if focused:
            self.setFocus()  # an edit is finished first, and may change what comes next
        if following := next((key for key in ahead if key in self._stops()), None):
            self._tab_to(following, _TAB if forward else _BACKTAB)
            return True
        return super().focusNextPrevChild(forward)

    # The pointer

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.buttons():
            self._pass_on(event)
        elif not event.buttons():
            self._point_at(event.position())
            # Qt never tells a widget that the pointer has left if it was shown during the move.
            QTimer.singleShot(0, self, self._pointed_editor)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A finger, or a pointer that has not moved since the page changed, comes before the editor."""
        point = event.position().toPoint()
        self._point_at(event.position())
        if self.childAt(point) is None and (editor := self._pointed_editor()):
            self._pressed = self.childAt(point)
            on_stop = editor.stop.geometry().contains(point)
            if on_stop and editor.stop.focusPolicy() & Qt.FocusPolicy.ClickFocus:
                editor.stop.setFocus(Qt.FocusReason.MouseFocusReason)
            self._pass_on(event)
        else:
            event.ignore()

    mouseDoubleClickEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pass_on(event)
        self._pressed = None

    def _point_at(self, point: QPointF) -> None:
        self._pointed = self.field_at(int(point.x()), int(point.y()))

    def _pointed_editor(self) -> Editor | None:
        return self.editor(self._pointed) if self._pointed and self._pointed in self.fields else None

    def _pass_on(self, event: QMouseEvent) -> None:
        if self._pressed and event.spontaneous():  # what an editor ignores comes back here
            there = self._pressed.mapFrom(self, event.position())
            details = (event.globalPosition(), event.button(), event.buttons(), event.modifiers())
            QApplication.sendEvent(self._pressed, QMouseEvent(event.type(), there, *details))


def _build(part: fields.Part) -> object:
    """What an editor is made for, and cannot change afterwards."""
    return (part.look, part.bounds is None) if isinstance(part, fields.Entry) else type(part)
