"""Drives the real window as a GM would: keys go through the window system's path, shortcuts included."""

from functools import partial
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QListWidget, QMenu, QWidget

import frozen
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import RandomDice
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.library import demo
from gmscreen_ui.app.application import App
from gmscreen_ui.forms.dialog import FormDialog
from gmscreen_ui.forms.instant import InstantForm
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.jobs import JobBar

NO_MODIFIER, LEFT = Qt.KeyboardModifier.NoModifier, Qt.MouseButton.LeftButton


class LoadedDice:
    """The app's own dice, showing these faces in turn and then 3s."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def throw(self, purpose, count, sides):
        if purpose == "target":  # of a foe, drawn at random
            return (1,)
        return tuple(self.faces.pop(0) if self.faces else min(3, sides) for _die in range(count))


class GM:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.app = None
        self.presses = self.clicks = 0

    def launch(self, how=App.resume):
        return self.start(how).settle_window()

    def start(self, how=App.resume):
        """The window has not had its first event yet."""
        self.app = App()
        how(self.app)
        if self.app.file:
            self.app.file.session.dice = RandomDice(1)
        return self

    def open_demo(self, game, rolling=frozen.APP_ROLLS):
        with patch.object(demo, "write", partial(frozen.fill, rolling=rolling)):
            return self.launch(lambda app: app.open_demo(GAMES[game]))

    def new_campaign(self, game="goblins", rolling=frozen.APP_ROLLS):
        empty = Campaign.empty
        with patch.object(Campaign, "empty", lambda *given: frozen.rolled_so(empty(*given), rolling)):
            return self.launch(lambda app: app.new_campaign("Test", GAMES[game])).run("layout_combat")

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

    def kill(self):
        """The power fails: the next launch finds the file as it is on disk now, and nothing of a clean exit."""
        path = self.app.file.path
        on_disk = path.read_bytes()
        self.quit()
        (survivor := path.with_stem(f"{path.stem}+")).write_bytes(on_disk)
        return self.launch(lambda app: app.open(survivor))

    def wait_until_saved(self):
        self.qtbot.waitUntil(lambda: self.says_saved, timeout=20_000)
        return self

    @property
    def says_saved(self):
        return self.window.toolbar.saved.text() == _("Saved")

    def settle(self, jobs=True):
        """Lets the window catch up, and waits for any import, export or printing."""
        for _pass in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if jobs and self._working():
            self.qtbot.waitUntil(lambda: not self._working(), timeout=60_000)
            self.settle()

    def _working(self):
        return self.app and self.window and any(bar.busy for bar in self.window.findChildren(JobBar))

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
            key = ord(character.upper()[0])
            if character.isascii():
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, self._keyboard(), Qt.Key(key), character, NO_MODIFIER
                )
            else:  # QTest would read the character's UTF-8 bytes as Latin-1
                for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                    QApplication.sendEvent(self._keyboard(), QKeyEvent(kind, key, NO_MODIFIER, character))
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
        action = self.window.commands.actions[command]
        assert action.isEnabled(), f"{command} is disabled"
        action.trigger()
        self.settle()
        return self

    def click(self, label, within=None):
        return self.click_on(self.button(label, within))

    def button(self, label, within=None):
        buttons = [b for b in (within or self.dialog or self.window).findChildren(Button) if self._seen(b)]
        found = [button for button in buttons if button.accessibleName() == label]
        assert found, f"no button {label!r} among {[button.accessibleName() for button in buttons]}"
        return found[0]

    def click_on(self, widget, point=None):
        self.clicks += 1
        QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())
        self.settle()
        return self

    def pad(self, digits):
        for digit in digits:
            self.click(digit, self.form.pad)
        return self

    def click_listed(self, start):
        """In the list that a pick has unfolded."""
        listing = (self.dialog or self.window).findChild(QListWidget, "choices")
        item = next(
            listing.item(n) for n in range(listing.count()) if listing.item(n).text().startswith(start)
        )
        listing.scrollToItem(item)
        return self.click_on(listing.viewport(), listing.visualItemRect(item).center())

    def unfold(self):
        """Shows the rare choices of every card."""
        for key, field in self.form.shown.items():
            if key.startswith("fold/") and not field.on:
                self.form.answer(key, True)
        self.settle()
        return self

    def click_in_menu(self, label):
        """In the pop-up menu that is open."""
        menu = next(menu for menu in self.window.findChildren(QMenu) if menu.isVisible())
        actions = {action.text().partition("\t")[0]: action for action in menu.actions()}
        assert label in actions, list(actions)
        return self.click_on(menu, menu.actionGeometry(actions[label]).center())

    def control(self, key):
        """That of the field whose key starts like this."""
        views = [self.dialog.view] if self.dialog else [self.form, *self.window.findChildren(InstantForm)]
        shown = [each for view in views if self._seen(view) for each in view.stack.controls.values()]
        found = [each for each in shown if each.field.key == key] or [
            each for each in shown if each.field.key.startswith(key)
        ]
        assert found, f"no field {key!r} among {[each.field.key for each in shown]}"
        return found[0]

    def fill(self, key, text, finish="Tab"):
        """Replaces the text of the field whose key starts like this."""
        self.control(key).input.setFocus()
        self.press("Ctrl+A", "Delete").type(text)
        return self.press(finish) if finish else self

    def choose(self, key, label):
        """With the arrow key."""
        control = self.control(key)
        control.input.setFocus()
        labels = {option.value: option.label for option in control.field.options}
        assert label in labels.values(), labels
        for _option in labels:
            if labels[control.field.value] == label:
                break
            self.press("Right")
        return self

    def apply(self):
        return self.click_on(self.form.main_button)

    def row_point(self, name):
        index = [row.name for row in self.rows].index(name)
        rect = self.listing.visualRect(self.listing.model().index(index))
        return QPoint(60, rect.center().y())

    def select(self, name):
        return self.click_on(self.listing.viewport(), self.row_point(name))

    def edit_sheet(self):
        """In Combat, the sheet of a combatant is a stat block until then."""
        return self.click("Edit", self.panel("sheet"))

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

    def told(self, kind):
        return [fact for entry in self.session.log for fact in entry.facts if fact.kind == kind]

    @property
    def awaited(self):
        """The player whose dice the form waits for."""
        return self.form.form.dice.awaited_player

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
            elif isinstance(widget, QLineEdit):
                words += [widget.accessibleName(), widget.text()]
            else:
                words.append(widget.text() if isinstance(widget, QLabel) else widget.accessibleName())
        return "\n".join(filter(None, words))

    def _seen(self, widget):
        # A dock behind a tab stays "visible" to Qt.
        behind = (d for d in getattr(self.window, "docks", {}).values() if not d.on_screen)
        return widget.isVisible() and not any(dock.isAncestorOf(widget) for dock in behind)
