"""Drives the real window as a GM would: keys go through the window system's path, shortcuts included."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from gmscreen.dice.source import RandomDice
from gmscreen.games import GAMES
from gmscreen_ui.app import App
from gmscreen_ui.forms.active_page import ActivePage
from gmscreen_ui.forms.dialog import FormDialog
from gmscreen_ui.forms.fields import Chart, Entry, Pick
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.button_face import ButtonFace


def controls(page):
    return [control for key in page.fields for control in page.spot(key).controls]


class LoadedDice:
    """The app's own dice, showing these faces in turn and then 3s."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def throw(self, purpose, count, sides):
        return tuple(self.faces.pop(0) if self.faces else min(3, sides) for _die in range(count))


class GM:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.app = None
        self.presses = 0

    def launch(self, how=App.resume):
        self.app = App()
        how(self.app)
        if self.app.file:
            self.app.file.session.dice = RandomDice(1)
        return self.settle_window()

    def open_demo(self, game):
        return self.launch(lambda app: app.open_demo(GAMES[game]))

    def new_campaign(self, game="goblins"):
        return self.launch(lambda app: app.new_campaign("Test", GAMES[game]))

    def settle_window(self, size=(1366, 768)):
        self.settle()
        self.window.showNormal()
        self.window.resize(*size)
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        self.settle()
        return self

    def quit(self):
        if self.app:
            self.app.shut_down()
            self.app = None
            self.settle()

    def restart(self):
        assert self.window.close()
        self.quit()
        return self.launch()

    def settle(self):
        for _pass in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # Acting

    def press(self, *keys):
        for key in keys:
            self.presses += 1
            chord = QKeySequence(key)[0]
            QTest.keyClick(self._keyboard(), chord.key(), chord.keyboardModifiers())
            self.settle()
        return self

    def type(self, text):
        for character in text:
            self.presses += 1
            key = Qt.Key(ord(character.upper()))
            for action in (QTest.KeyAction.Press, QTest.KeyAction.Release):
                QTest.sendKeyEvent(action, self._keyboard(), key, character, Qt.KeyboardModifier.NoModifier)
            self.settle()
        return self

    def _keyboard(self):
        return QApplication.focusWidget() or QApplication.activeWindow() or self.window

    def count(self, *steps):
        """The presses that these steps take. A step in <> is a key; anything else is typed."""
        before = self.presses
        for step in steps:
            self.press(step[1:-1]) if step[0] + step[-1] == "<>" else self.type(step)
        return self.presses - before

    def keys(self, *steps):
        self.count(*steps)
        return self

    def run(self, command):
        """As from the menu."""
        action = self.desk.commands.actions[command]
        assert action.isEnabled(), f"{command} is disabled"
        action.trigger()
        self.settle()
        return self

    def click(self, label, within=None):
        buttons = list(self._buttons(within or self.dialog or self.window))
        found = [(widget, point) for name, widget, point in buttons if name == label]
        assert found, f"no button {label!r} among {[name for name, _widget, _point in buttons]}"
        widget, point = found[0]
        under = widget.childAt(point) or widget
        QTest.mouseClick(under, Qt.MouseButton.LeftButton, pos=under.mapFrom(widget, point))
        self.settle()
        return self

    def _buttons(self, within):
        """The name of each, and where to click."""
        for widget in filter(self._seen, within.findChildren(QWidget)):
            if isinstance(widget, Button):
                yield widget.accessibleName(), widget, widget.rect().center()
            elif isinstance(widget, ActivePage):
                for box, face in controls(widget):
                    if isinstance(face, ButtonFace):
                        yield face.label or face.hint, widget, QRect(*box).center()

    def editor(self, key):
        views = [self.dialog.view] if self.dialog else [self.form, *self.window.findChildren(LiveForm)]
        pages = {name: view.page for view in reversed(views) for name in view.shown if self._seen(view)}
        found = key if key in pages else next((name for name in pages if name.startswith(key)), None)
        assert found, f"no field {key!r} among {list(pages)}"
        return pages[found].editor(found)

    def fill(self, key, text, finish="Tab"):
        """Replaces the text of the field whose key starts like this."""
        self.editor(key).stop.setFocus()
        self.press("Ctrl+A", "Delete").type(text)
        return self.press(finish) if finish else self

    def choose(self, key, label):
        """With the arrow key."""
        editor = self.editor(key)
        editor.stop.setFocus()
        labels = {option.value: option.label for option in editor.field.options}
        assert label in labels.values(), labels
        for _option in labels:
            if labels[editor.field.value] == label:
                break
            self.press("Right")
        return self

    def apply(self):
        QTest.mouseClick(self.form.main_button, Qt.MouseButton.LeftButton)
        self.settle()
        return self

    def row_point(self, name):
        index = [row.name for row in self.rows].index(name)
        rect = self.listing.visualRect(self.listing.model().index(index))
        return QPoint(60, rect.center().y())

    def select(self, name):
        QTest.mouseClick(self.listing.viewport(), Qt.MouseButton.LeftButton, pos=self.row_point(name))
        self.settle()
        return self

    def load_dice(self, *faces):
        self.session.dice = LoadedDice(*faces)
        return self

    def pass_turns_to(self, name):
        for _turn in range(2 * len(self.rows)):
            if self.press("Space").active == name:
                return self
        raise AssertionError(f"{name} never gets the turn")

    # Looking

    @property
    def window(self):
        return self.app.window

    @property
    def desk(self):
        return self.window.desk

    @property
    def session(self):
        return self.desk.session

    @property
    def campaign(self):
        return self.session.campaign

    def panel(self, name):
        return self.window.docks[name].panel

    @property
    def dialog(self):
        return next((d for d in self.window.findChildren(FormDialog) if d.isVisible()), None)

    @property
    def form(self) -> StagedForm:
        return self.dialog.view if self.dialog else self.panel("calculator").view

    @property
    def listing(self):
        return self.panel("initiative").listing

    @property
    def rows(self):
        return self.listing.rows

    @property
    def order(self):
        return [row.name for row in self.rows]

    @property
    def active(self):
        return next((row.name for row in self.rows if row.active), None)

    def row(self, name):
        return next(row for row in self.rows if row.name == name)

    def badges(self, name):
        return [badge.text for badge in self.row(name).badges]

    def health(self, name):
        return self.row(name).summary.health.filled

    def character(self, name):
        return next(c for c in self.campaign.characters.values() if c.name == name)

    def sheet(self, name):
        return self.character(name).sheet

    @property
    def last_logged(self):
        return self.campaign.game.phrasebook.read(*self.session.log[-1].facts)

    @property
    def toast(self):
        return self.window.toast.text() if self.window.toast.isVisible() else ""

    def text(self, within=None):
        """What the labels, buttons and gauges in a widget say."""

        words = []
        for widget in (within or self.form).findChildren(QWidget):
            if not self._seen(widget):
                continue
            if isinstance(widget, QLabel) and widget.textFormat() == Qt.TextFormat.RichText:
                words.append(QTextDocumentFragment.fromHtml(widget.text()).toPlainText())
            else:
                words.append(widget.text() if isinstance(widget, QLabel) else widget.accessibleName())
            if isinstance(widget, ActivePage):
                words += [
                    face.label or face.hint for _box, face in controls(widget) if isinstance(face, ButtonFace)
                ]
                words += [
                    field.label for field in widget.fields.values() if isinstance(field, Entry | Pick | Chart)
                ]
        return "\n".join(filter(None, words))

    def _seen(self, widget):
        # A dock behind a tab stays "visible" to Qt.
        behind = (d for d in getattr(self.window, "docks", {}).values() if not d.on_screen)
        return widget.isVisible() and not any(dock.isAncestorOf(widget) for dock in behind)
