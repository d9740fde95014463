"""The moves. Each looks at the window as it now is, and does what it can there."""

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from gmscreen import i18n
from gmscreen_ui.docks.scene.cards import TableCard
from gmscreen_ui.shell.palette import Palette
from gmscreen_ui.shell.window import MainWindow
from gmscreen_ui.widgets.transcript import Transcript
from monkey import papers
from monkey.hands import RIGHT, front, in_sight

LETTERS = "aaaddhhrsenxfgiwvlbtucojz"
KEYS = (*["Return"] * 6, *["Space"] * 3, "Esc", "Backspace", "Del", "Down", "Up", "Left", "Right", "PgDown")
THEMES = ("dark", "light", "system")
SIZES = ((1366, 768), (1366, 768), (1024, 640), (800, 1100))


class Player:
    def __init__(self, app, hands, chance, files, reached):
        self.app, self.hands, self.chance, self.files, self.reached = app, hands, chance, files, reached
        self.was_killed = False

    # Choosing

    def next_move(self, wanted, eagerness):
        """`wanted` names the moves that lead to what has not been reached yet, `eagerness` their odds."""
        top = front()
        if isinstance(top, QFileDialog):
            return self.answer_file_dialog
        if isinstance(top, QPrintDialog) or (isinstance(top, QMessageBox) and self.maybe(0.5)):
            return self.escape
        if isinstance(top, QMenu):
            return self.menu_item
        anywhere = {self.key: 8, self.tab: 5, self.digits: 5, self.words: 3, self.button: 10}
        anywhere |= {self.click: 3, self.row: 4, self.field: 3, self.context_menu: 3, self.pause: 3}
        if top and wanted and self.maybe(eagerness):
            return self.weighed({self.confirm: 3, self.escape: 1})
        if top:
            return self.weighed(anywhere | {self.confirm: 22, self.escape: 10})
        if not isinstance(self.window, MainWindow):
            return self.weighed(anywhere)
        display = self.window.players.display
        if self.window.blank_screen.is_up or (display and display.isActiveWindow()):
            return self.weighed({self.key: 1, self.click: 1, self.escape: 3})
        if wanted and self.maybe(eagerness):
            return getattr(self, self.chance.choice(wanted))
        often = {
            self.letter: 8,
            self.act: 4,
            self.command: 8,
            self.undo: 2,
            self.layout: 3,
            self.panel_tab: 2,
        }
        seldom = (
            *(self.show_panel, self.close_panel, self.float_panel, self.search, self.roll, self.correct),
            *(self.add_foe, self.link, self.table, self.fight_card, self.write, self.end_fight),
        )
        rare = (
            *(self.scenario, self.stat_blocks, self.any_file, self.make_pc, self.players, self.resize),
            *(self.theme, self.language, self.text_size, self.quit, self.kill, self.file_dialog),
        )
        return self.weighed(anywhere | often | dict.fromkeys(seldom, 1) | dict.fromkeys(rare, 0.25))

    def weighed(self, weights):
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def maybe(self, odds):
        return self.chance.random() < odds

    def one(self, among):
        among = list(among)
        return self.chance.choice(among) if among else None

    # Looking

    @property
    def window(self):
        return self.app.window

    @property
    def session(self):
        return self.app.file.session

    @property
    def game(self):
        return self.session.campaign.game.key if self.app.file else "goblins"

    @property
    def is_free(self):
        """Whether a move of several parts may go on."""
        return isinstance(self.window, MainWindow) and self.window.isVisible() and not front()

    def seen(self, *kinds):
        """In an order that depends on nothing but the screen."""
        within = front() or self.window
        found = [each for kind in kinds for each in within.findChildren(kind) if in_sight(each)]
        return sorted(found, key=lambda each: each.mapToGlobal(QPoint()).toTuple())

    def docks(self):
        return [dock for dock in self.window.docks.values() if dock.on_screen]

    def point_in(self, widget):
        area = widget.visibleRegion().boundingRect()
        return area.topLeft() + QPoint(*(int(self.chance.random() * side) for side in area.size().toTuple()))

    # Anywhere

    def key(self):
        self.hands.press(self.chance.choice(KEYS))

    def escape(self):
        self.hands.press("Esc")

    def tab(self):
        key, before = self.chance.choice(("Tab", "Shift+Tab")), QApplication.focusWidget()
        self.hands.press(*[key] * self.chance.randint(1, 4))
        self.reached[key] += QApplication.focusWidget() is not before

    def digits(self):
        self.hands.type("".join(self.chance.choices("1234566", k=self.chance.randint(1, 4))))

    def words(self):
        if isinstance(QApplication.focusWidget(), QLineEdit | QTextEdit | QPlainTextEdit):
            self.hands.type(self.chance.choice(papers.WORDS))
        else:
            self.field()

    def field(self):
        fields = self.seen(QLineEdit, QTextEdit, QPlainTextEdit)
        if field := self.one(each for each in fields if not each.isReadOnly()):
            self.hands.click(field, twice=self.maybe(0.5))
            self.hands.type(self.chance.choice(papers.WORDS))

    def button(self):
        if button := self.one(each for each in self.seen(QAbstractButton) if each.isEnabled()):
            self.hands.click(button, twice=self.maybe(0.15))

    def click(self):
        if widget := self.one(self.seen(QWidget)):
            self.hands.click(widget, self.point_in(widget), twice=self.maybe(0.3))

    def row(self):
        if view := self.one(
            each for each in self.seen(QAbstractItemView) if not isinstance(each, QHeaderView)
        ):
            point = self.point_in(view.viewport())
            if not view.indexAt(point).isValid():
                point.setY(point.y() // 4)
            self.hands.click(view.viewport(), point, twice=self.maybe(0.2))

    def context_menu(self):
        kinds = self.chance.choice([(QAbstractItemView, Transcript)] * 2 + [(QWidget,)])
        if widget := self.one(self.seen(*kinds)):
            before, widget = front(), widget.viewport() if hasattr(widget, "viewport") else widget
            self.hands.click(widget, self.point_in(widget), RIGHT)
            self.reached["context menu"] += isinstance(front(), QMenu) and front() is not before

    def pause(self):
        self.hands.pause()

    # In a menu or a dialog

    def menu_item(self):
        menu = front()
        action = self.one(
            each for each in menu.actions() if each.isEnabled() and each.isVisible() and each.text()
        )
        if action and self.maybe(0.85):
            self.hands.pick(menu, action)
        else:
            self.escape()

    def confirm(self):
        dialog = front()
        button = getattr(getattr(dialog, "view", dialog), "main_button", None)
        if button and in_sight(button) and self.maybe(0.5):
            self.hands.click(button)
        else:
            self.hands.press("Return")

    def answer_file_dialog(self):
        """Only a whole path is ever entered, so that nothing outside the scratch folder is touched."""
        dialog = front()
        endings = [
            each.strip("()").lstrip("*") for each in dialog.selectedNameFilter().split() if "*." in each
        ]
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.files.to_write(f"{self.chance.randrange(3)}{self.one(endings) or ''}")
        else:
            path = self.one(
                p for p in self.files.everything(self.game, i18n.language()) if p.suffix in endings
            )
        if path and self.maybe(0.8):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            self.hands.press("Return")
            self.reached["file chosen"] += not isValid(dialog) or not dialog.isVisible()
        else:
            self.escape()

    # Commands

    def run(self, name):
        """By its key if that works while typing, else from the menus, else from the palette."""
        if not self.is_free or not (action := self.window.commands.actions[name]).isEnabled():
            return
        key = action.shortcut().toString()
        if (key.startswith("Ctrl+") or (key[:1] == "F" and key[1:].isdecimal())) and self.maybe(0.8):
            self.hands.activate(self.window)
            self.hands.press(key)
            return
        command, bar = self.window.commands[name], self.window.findChild(QMenuBar)
        if not (command.place and self.hands.pick_in_menus(bar, action)) and name != "palette":
            self.ask_palette(command.label)

    def ask_palette(self, words):
        self.run("palette")
        if isinstance(front(), Palette):
            self.hands.paste(words)
            self.hands.press("Return")

    def command(self):
        actions = self.window.commands.actions
        name = self.one(name for name, action in actions.items() if action.isEnabled() and action.isVisible())
        self.run(name)

    def search(self):
        self.ask_palette(self.chance.choice(papers.WORDS))

    def roll(self):
        self.ask_palette(self.chance.choice(papers.DICE))

    def undo(self):
        for name in self.chance.choice((["undo"], ["undo", "redo"], ["undo", "undo", "redo"])):
            self.run(name)

    def file_dialog(self):
        self.run(self.chance.choice(("import", "export", "save_copy", "add_picture", "import_scenario")))

    # Playing

    def letter(self):
        self.hands.press("Esc", self.chance.choice(LETTERS).upper())

    def act(self):
        if not self.session.campaign.fight and self.maybe(0.5):  # or there may be nobody to wound
            self.add_foe()
        self.hands.press("Esc", self.chance.choice("AADDDHR"))
        self.digits()
        self.hands.press("Return", "Return")

    def make_pc(self):
        self.run("new_pc")
        self.hands.type(self.chance.choice(papers.NAMES))
        self.hands.press("Tab")

    def add_foe(self):
        if not self.session.campaign.fight:
            self.run("layout_combat")
            self.run("start_fight")
        self.run("add_combatants")
        self.hands.press(*["Down"] * self.chance.randint(1, 3), "Return", "Return")

    def end_fight(self):
        if self.session.campaign.fight:
            self.run("end_fight")
            self.hands.press("Return")

    def correct(self):
        """One of the last lines of the log."""
        if not (panel := self.panel("log")) or not in_sight(panel.text):
            return
        view, hands = panel.text.viewport(), self.hands
        point = QPoint(30, min(view.height(), int(panel.text.document().size().height())) - 16)
        point -= QPoint(0, self.chance.choice((0, 0, 20, 40)))
        if self.maybe(0.5):
            hands.click(view, point)
            self.digits()
        else:
            hands.click(view, point, RIGHT)
            if isinstance(menu := front(), QMenu):
                hands.pick(menu, self.one(menu.actions()[:2]))
        hands.press("Return", "Return")

    def players(self):
        self.run(self.chance.choice(("player_view", "player_view", "turn_round", "previously")))

    # Bringing things in

    def bring(self, path):
        mime, target = QMimeData(), self.one(self.docks()) or self.window
        is_text = path.suffix in (".md", ".txt")
        if is_text and self.maybe(0.4):
            self.escape()
            self.hands.paste(path.read_text(encoding="utf-8"))
            self.reached["paste"] += front() is not None
            return
        if is_text and self.maybe(0.3):
            mime.setText(path.read_text(encoding="utf-8"))
        else:
            mime.setUrls([QUrl.fromLocalFile(path)])
        self.hands.drop(mime, target.window(), target.mapTo(target.window(), self.point_in(target)))
        self.reached["drop"] += front() is not None

    def scenario(self):
        offered = self.files.scenarios(self.game, i18n.language())
        self.bring(offered[0] if self.maybe(0.6) else self.one(offered))

    def stat_blocks(self):
        self.bring(self.one(self.files.stat_blocks(self.game)))

    def any_file(self):
        self.bring(self.one(self.files.everything(self.game, i18n.language())))

    # Scenes

    def panel(self, name):
        if self.is_free and not self.window.docks[name].on_screen:
            self.run(f"show_{name}")
        return self.window.docks[name].panel if self.is_free and self.window.docks[name].on_screen else None

    def leaf_to(self, find):
        """Goes through the scenes until `find` finds something on the page."""
        if not self.session.campaign.scenes:
            return self.scenario()
        self.run("layout_play")
        if self.is_free and self.maybe(0.2):  # earlier moves may have left no room for the scene
            self.run("reset_layout")
        if self.is_free and self.window.desk.selection.editing_scene:
            self.run("edit_scene")
        if not (outline := self.panel("outline")):
            return None
        tree, items = outline.tree, []
        item = tree.topLevelItem(0)
        while item:
            items.append(item)
            item = tree.itemBelow(item)
        for item in self.chance.sample(items, min(len(items), 8)):
            if not (self.is_free and isValid(item) and in_sight(tree)):
                break
            tree.scrollToItem(item)
            self.hands.click(tree.viewport(), tree.visualItemRect(item).center())
            if (panel := self.panel("scene")) and (found := self.one(find(panel.page))):
                return found
        return self.scenario() if self.is_free and self.maybe(0.5) else None

    def link(self):
        if found := self.leaf_to(lambda page: [(text, link) for text in page.texts for link in text.links]):
            text, (start, end, _target) = found
            point = next(text.rects_of(start, end)).center().toPoint()
            text.chosen.connect(lambda _target: self.reached.update(["link"]))
            self.hands.scroll_to(text.viewport(), point)
            self.hands.click(text.viewport(), point)

    def table(self):
        if card := self.leaf_to(lambda page: [part for part in page.parts if isinstance(part, TableCard)]):
            self.scroll_and_click(card.findChild(QAbstractButton))

    def fight_card(self):
        self.end_fight()
        if not self.is_free:
            return
        if card := self.leaf_to(lambda page: [page.fight] * page.fight.start_button.isVisible()):
            self.scroll_and_click(card.start_button)

    def scroll_and_click(self, button):
        self.hands.scroll_to(button)
        self.hands.click(button, button.rect().center())

    def write(self):
        if self.leaf_to(lambda page: [page]):
            self.run("edit_scene")
            if (panel := self.panel("scene")) and panel.editor and in_sight(editor := panel.editor):
                self.hands.click(editor.viewport(), self.point_in(editor.viewport()))
                before = editor.toPlainText()
                self.hands.type(self.chance.choice(papers.WORDS))
                self.reached["scene typed in"] += isValid(editor) and editor.toPlainText() != before
                self.hands.press(self.chance.choice(("Return", "Ctrl+B", "Backspace", "Tab", "Ctrl+Z")))

    # Arranging

    def layout(self):
        self.run(self.one(name for name in self.window.commands.actions if name.startswith("layout_")))

    def leave_a_form(self):
        """For another layout. Just after a launch, few panels are built that could take the keyboard."""
        self.run("layout_combat")
        if self.is_free:
            self.hands.press("Esc", self.chance.choice("HHDR"))
            self.run(self.chance.choice(("layout_play", "layout_play", "layout_prep")))

    def show_panel(self):
        self.run(f"show_{self.one(self.window.docks)}")

    def panel_tab(self):
        if tabs := self.one(self.seen(QTabBar)):
            before = self.docks()
            self.hands.click(tabs, tabs.tabRect(self.chance.randrange(tabs.count())).center())
            self.reached["panel tab"] += self.is_free and self.docks() != before

    def close_panel(self):
        if dock := self.one(self.docks()):
            self.hands.click(dock.title_bar, dock.title_bar.rect().topRight() + QPoint(-12, 15))
            self.reached["closed panel"] += isValid(dock) and dock.isHidden()

    def float_panel(self):
        if dock := self.one(self.docks()):
            self.hands.click(dock.title_bar, QPoint(3, 15), RIGHT)
            if isinstance(menu := front(), QMenu):
                self.hands.pick(menu, menu.actions()[0])

    def resize(self):
        self.window.showNormal()
        self.window.resize(*self.chance.choice(SIZES))
        self.hands.settle()

    def theme(self):
        self.run(self.one(f"{name}_theme" for name in THEMES if name != self.app.settings.theme))

    def language(self):
        self.run(f"language_{self.one(code for code in i18n.LANGUAGES if code != i18n.language())}")

    def text_size(self):
        self.run(self.chance.choice(("larger_text", "smaller_text")))

    # Leaving

    def quit(self):
        if self.maybe(0.6):  # as at the end of an evening
            self.end_fight()
            self.run("layout_play")
        self.run("quit")

    def kill(self):
        self.was_killed = True
