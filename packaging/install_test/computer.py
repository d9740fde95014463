"""What the test needs from a GM's computer, whatever its system."""

import subprocess
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path, PurePosixPath

from install_test.chroot import Chroot
from install_test.releases import Release
from install_test.screen import Screen

Process = subprocess.Popen[bytes]


class Computer(ABC):
    target: str  # of `dev.py package`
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
    def logged_in(self) -> AbstractContextManager[None]:
        """Runs what the system runs beside the GM's programs."""

    @abstractmethod
    def install(self, release: Release) -> None: ...

    @abstractmethod
    def upgrade(self) -> None:
        """To this version, as docs/install.md says."""

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def start_from_menu(self) -> Process: ...

    @abstractmethod
    def double_click(self, file: PurePosixPath) -> Process: ...

    @abstractmethod
    def gmscreen(self, *arguments: str | PurePosixPath) -> str:
        """Runs a subcommand, and returns what it printed."""

    @abstractmethod
    def was_asked_to_stay_awake(self) -> bool: ...

    def spell(self, argument: str | PurePosixPath) -> str:
        """A path as its user would type it."""
        return str(argument)
