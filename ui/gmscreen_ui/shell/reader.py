"""A window for reading: the keyboard sheet, the guide, the credits."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from gmscreen.i18n import N_, _, language
from gmscreen_resources import FOLDER
from gmscreen_ui.present import reference
from gmscreen_ui.present.command import MENUS
from gmscreen_ui.present.reference import Topic
from gmscreen_ui.widgets import desktop, theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.keyboard import key_name
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.theme import px


class Reader(QDialog):
    def __init__(self, parent: QWidget, title: str, html: str, height: int = 620) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(title)
        self.page.setHtml(html)
        self.setLayout(column(self.page, row(None, Button(_("Close"), self.close)), margin=12))
        self.resize(px(680), min(px(height), parent.height()))


def open_guide(parent: QWidget, game: str) -> None:
    folder = FOLDER / "guide"
    reader = Reader(parent, _("Guide"), "")
    reader.page.setSearchPaths([str(folder / game), str(folder)])  # a game may have a picture of its own
    reader.page.setMarkdown(desktop.with_own_keys((folder / f"{language()}.md").read_text(encoding="utf-8")))
    cursor = QTextCursor(reader.page.document())
    while cursor.movePosition(QTextCursor.MoveOperation.NextBlock):  # Qt's Markdown leaves no air
        spacing = cursor.blockFormat()
        spacing.setTopMargin(px(22 if spacing.headingLevel() else 8))
        cursor.setBlockFormat(spacing)
    reader.show()


def key_sheet(commands: CommandSet) -> str:
    header = (_("Command"), _("Key"))
    topics = []
    for menu, title in (*MENUS.items(), ("", N_("In no menu"))):
        rows = [
            (command.label, ", ".join(map(key_name, commands.keys(command.id))))
            for command in commands
            if command.place.partition("/")[0] == menu and commands.keys(command.id)
        ]
        if rows:
            topics.append(Topic(_(title).replace("&", ""), table=(header, *rows)))
    in_forms = (
        (_("Roll the dice that no player throws, then apply"), _("Enter")),
        (_("Let the app roll these dice"), "R"),
        (_("Erase the last die"), key_name("Backspace")),
        (_("Next field"), key_name("Tab")),
        (_("Cancel"), key_name("Esc")),
    )
    topics.append(Topic(_("In the Action panel"), table=(header, *in_forms)))
    return "".join(reference.as_html(topic, theme.css) for topic in topics)
