"""What procedures, commands and panels may ask of the window, without knowing it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from gmscreen.campaign.calls import Supplied
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Runs
from gmscreen.errors import Refusal
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.running import Selected
from gmscreen_ui.interfaces.selection import Selection

P = ParamSpec("P")
T = TypeVar("T")
DeskProcedure = Callable[["Desk", Draft, Form], None]


class Desk(ABC, Supplied):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._replayed: Campaign | None = None
        self.selection = Selection(lambda: self.campaign)
        self.players_are_watching: Callable[[], bool] = lambda: False

    @property
    def campaign(self) -> Campaign:
        return self._replayed or self.session.campaign

    @property
    def selected(self) -> Selected:
        return Selected(self.selection.who, self.selection.encounter)

    @contextmanager
    def as_it_was(self, campaign: Campaign, selected: Selected) -> Iterator[None]:
        """A form that is played again sees the selection that it saw, and its own campaign."""
        selection = self.selection
        present = self._replayed, selection.who, selection.encounter
        self._replayed, selection.who, selection.encounter = campaign, selected.who, selected.encounter
        try:
            yield
        finally:
            self._replayed, selection.who, selection.encounter = present

    def do(
        self, command: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        """Runs a command. If it refuses, the GM is told why."""
        self.finish_typing()
        try:
            return self.session.do(command, *args, **kwargs)
        except Refusal as refusal:
            self.notify(str(refusal))
            return None

    def select(self, who: str | None, *others: str) -> None:
        if (who, others) != (self.selection.who, self.selection.others):
            self.finish_typing()
            self.selection.who, self.selection.others = who, others
            self.selection_changed()

    def choose_encounter(self, encounter_id: str) -> None:
        self.finish_typing()
        self.selection.encounter = encounter_id
        self.selection_changed()

    def show_sheet(self, who: str | None) -> None:
        if who is not None:
            self.select(who)
            self.show_dock("sheet")

    def show_scene(self, scene_id: str, sought: str = "", editing: bool = False) -> None:
        self.finish_typing()
        self.selection.scene, self.selection.sought, self.selection.editing_scene = scene_id, sought, editing
        self.show_dock("scene")
        self.selection_changed()

    def show_handout(self, handout_id: str, takes_keyboard: bool = False) -> None:
        """To the GM. Once it has the keyboard, Enter shows it to the players."""
        self.selection.handout = handout_id, takes_keyboard
        self.show_dock("handouts")
        self.selection_changed()

    def form_opener(self, procedure: DeskProcedure) -> Callable[[], None]:
        return partial(self.open_form, partial(procedure, self))

    @property
    @abstractmethod
    def supplied(self) -> Mapping[str, Supplied]:
        """What a stored call is handed, by the name of its parameter."""

    @abstractmethod
    def open_form(self, procedure: Procedure | None = None, answers: Answers | None = None) -> None:
        """In the calculator, for what happens in play. With no procedure, the game's idle form."""

    @abstractmethod
    def continue_form(self, procedure: Procedure, answers: Answers) -> None:
        """The next step of the form in the calculator, which is therefore not set aside."""

    @abstractmethod
    def open_dialog(self, procedure: Procedure, width: int = 560) -> None: ...

    @abstractmethod
    def look_first(self, scene_id: str | None, handout_id: str | None, runs: Runs) -> None:
        """Shows the GM that handout, or those words of the scene, as the players would see them."""

    @abstractmethod
    def show_dock(self, name: str) -> None: ...

    @abstractmethod
    def show_rule(self, title: str) -> None: ...

    @abstractmethod
    def search_log(self, words: str) -> None: ...

    @abstractmethod
    def open_web_page(self, address: str) -> None: ...

    @abstractmethod
    def notify(self, message: str) -> None:
        """A message that fades."""

    @abstractmethod
    def note_typing(self) -> None:
        """An editor holds text that is not saved. It will be asked for it within a second."""

    @abstractmethod
    def save_prose(self) -> None:
        """Saves notes and scenes as far as they have got, and lets the typing go on."""

    @abstractmethod
    def finish_typing(self) -> None:
        """Saves any text that is still being typed."""

    @abstractmethod
    def release_keyboard(self) -> None:
        """Puts the keyboard where single keys are commands."""

    @abstractmethod
    def selection_changed(self) -> None: ...

    @abstractmethod
    def point_at(self, who: str) -> bool:
        """The GM has clicked this combatant's row. Returns whether an open form takes them for its target."""

    def click_character(self, who: str) -> None:
        """Their sheet would hide the form that asks for a target."""
        self.select(who)
        if not self.point_at(who):
            self.show_sheet(who)

    @abstractmethod
    def form_changed(self, target: str | None) -> None:
        """The calculator shows something else, aimed at this character."""

    @property
    @abstractmethod
    def layout(self) -> str:
        """That of the window: "prep", "play", "combat", or empty for one of the GM's own."""

    @property
    def is_preparing(self) -> bool:
        return self.layout == "prep"

    @abstractmethod
    def move_on(self, command: Callable[..., object], *arguments: object) -> None:
        """A finished action is applied first. If more is to come of it or of the turn, the command is not run."""

    @abstractmethod
    def run_command(self, command_id: str) -> None: ...

    def run_for(self, who: str, command_id: str) -> None:
        """Opens a form on someone whom the mouse has named, so that a digit typed next names no row."""
        self.select(who)
        self.run_command(command_id)
        self.point_at(who)

    def go_to_the_fight(self) -> None:
        self.run_command("layout_combat")
        self.show_dock("calculator")

    @abstractmethod
    def command_label(self, command_id: str) -> str: ...

    @abstractmethod
    def key_cap(self, command_id: str) -> str:
        """The command's key, as it is shown on a button."""
