from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QScrollArea, QWidget

from gmscreen import i18n
from gmscreen.errors import Refusal
from gmscreen.games import GAMES, SYSTEMS
from gmscreen.i18n import _
from gmscreen.text import clean_name
from gmscreen_resources import FOLDER
from gmscreen_ui.commands.program import Program
from gmscreen_ui.shell.reader import open_guide
from gmscreen_ui.widgets import keyboard, monitors
from gmscreen_ui.widgets.button import Button, OptionButton
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Child, Surface, column, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

TITLE_BAR = 40  # at most; the system does not say before the window is shown


class Welcome(QScrollArea):
    def __init__(self, app: Program) -> None:
        super().__init__(widgetResizable=True)
        self.app = app
        self._game = next(iter(SYSTEMS))
        self.setWindowTitle("GM Screen")
        self.setObjectName("welcome")
        self.problem = Label(ink="bad")
        self.name = QLineEdit(placeholderText=_("Name of the campaign"))
        self.name.setAccessibleName(_("Name of the campaign"))
        self.name.returnPressed.connect(self._create)
        self.name_problem = Label(role="small", ink="bad")
        self.games = {
            key: OptionButton(game.title, partial(self._choose, key), self._step)
            for key, game in SYSTEMS.items()
        }
        self._choose(self._game)
        self.problem.say("")
        self.name_problem.say("")

        logo = QLabel()
        logo.setPixmap(QIcon(str(FOLDER / "icons" / "gmscreen.svg")).pixmap(px(60)))
        languages = [
            Button(name, partial(app.set_language, code), "flat")
            for code, name in i18n.LANGUAGES.items()
            if code != i18n.language()
        ]
        headline = column(Label("GM Screen", "huge"), Label(_("Your side of the table."), ink="muted"), gap=0)
        demos = [
            Button(game.title, partial(app.open_demo, game), "primary", "play") for game in GAMES.values()
        ]
        recent = [
            Button(path.stem, partial(app.open, path), hint=str(path))
            for path in map(Path, app.settings.recent)
        ]
        page = QWidget()
        page.setLayout(
            column(
                row(logo, headline, *languages, gap=14),
                self.problem,
                _block(
                    _("Try the demo"),
                    _("It opens in the middle of a fight. Nothing can go wrong."),
                    Flow(*demos),
                ),
                _block(
                    _("New campaign"),
                    _("Everything is saved as you play: there is no Save button."),
                    self.name,
                    row(*self.games.values(), None, Button(_("Create"), self._create, "primary")),
                    self.name_problem,
                ),
                _block(
                    _("Go on with a campaign"),
                    "",
                    Flow(*recent, Button(_("Open…"), app.browse, icon="search")),
                ),
                None,
                row(
                    None,
                    Button(_("Guide"), self._open_guide, "flat", key="F1"),
                    Button(_("Report a problem…"), app.report_problem, "flat"),
                ),
                gap=14,
                margin=28,
            )
        )
        self.setWidget(page)
        self.resize(px(760), 0)
        self._grow_to_fit()
        demos[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keyboard.ENTER and self.games[self._game].hasFocus():
            self._create()
        elif event.key() == Qt.Key.Key_F1:
            self._open_guide()
        else:
            super().keyPressEvent(event)

    def complain(self, message: str) -> None:
        self.problem.say(message)
        self._grow_to_fit()

    def _grow_to_fit(self) -> None:
        """The page scrolls only on a monitor that is too low for it."""
        page = self.widget()
        assert page
        room = monitors.of(self).availableGeometry().height() - px(TITLE_BAR)
        self.resize(self.width(), max(self.height(), min(page.heightForWidth(self.width()), room)))

    def _open_guide(self) -> None:
        open_guide(self, SYSTEMS[self._game].key)

    def _choose(self, key: str) -> None:
        self._game = key
        for each, button in self.games.items():
            button.pick(each == key)

    def _step(self, by: int) -> None:
        keys = list(SYSTEMS)
        self._choose(keys[(keys.index(self._game) + by) % len(keys)])
        self.games[self._game].setFocus()

    def _create(self) -> None:
        try:
            name = clean_name(self.name.text())
        except Refusal as refusal:
            self.name_problem.say(str(refusal))
            self.name.setFocus()
            self._grow_to_fit()
        else:
            self.app.new_campaign(name, SYSTEMS[self._game])


def _block(title: str, note: str, *parts: Child) -> QWidget:
    block = Surface("block")
    explanation = Label(ink="muted")
    explanation.say(note)
    block.setLayout(column(Label(title, "figure"), explanation, *parts, gap=8, margin=16))
    return block
