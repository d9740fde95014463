"""What the test needs from a GM's computer, whatever its system."""

import subprocess
from abc import ABC, abstractmethod
from pathlib import Path, PurePosixPath

from install_test.chroot import Chroot
from install_test.screen import Screen

Process = subprocess.Popen[bytes]


class Computer(ABC):
    home: PurePosixPath
    data_folder: PurePosixPath
    program_folder: PurePosixPath

    def __init__(self, chroot: Chroot, screen: Screen, output: Path) -> None:
        self.chroot, self.screen, self.output = chroot, screen, output
        output.touch()

    @staticmethod
    @abstractmethod
    def pristine() -> Path: ...

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def upgrade(self) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def start_from_menu(self) -> Process: ...

    @abstractmethod
    def double_click(self, file: PurePosixPath) -> Process: ...

    @abstractmethod
    def gmscreen(self, *arguments: str | PurePosixPath) -> str:
        """Runs a subcommand, and returns what it printed."""

    def spell(self, argument: str | PurePosixPath) -> str:
        """A path as its user would type it."""
        return str(argument)

    def start(self, *command: str) -> Process:
        return self.chroot.start(*command, env=self.screen.env, output=self.output)
