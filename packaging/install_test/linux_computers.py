"""Debian 12 with the .deb, and Debian 13 with the portable archive."""

import configparser
from contextlib import AbstractContextManager
from pathlib import Path, PurePosixPath

from install_test import chroot, session_bus
from install_test.checks import expect
from install_test.chroot import HOME
from install_test.computer import Computer, Process
from install_test.releases import CURRENT, Release
from installers.host import APT_INSTALL
from installers.project import APP_ID, DEB, PORTABLE

_ENTRY = "/usr/share/applications/gmscreen.desktop"


class _Linux(Computer):
    target = "deb"
    home = HOME
    data_folder = HOME / ".local/share/gmscreen"
    program: str

    def gmscreen(self, *arguments: str | PurePosixPath) -> str:
        return self.chroot.as_user(self.program, *map(str, arguments), env={})

    def logged_in(self) -> AbstractContextManager[None]:
        return session_bus.recorded(self.chroot, self.output.with_name("bus.txt"))

    def was_asked_to_stay_awake(self) -> bool:
        return b"member=Inhibit" in self.output.with_name("bus.txt").read_bytes()

    def start(self, *command: str) -> Process:
        return self.chroot.start(*command, env=session_bus.ENVIRONMENT | self.screen.env, output=self.output)


class Debian(_Linux):
    program = "gmscreen"
    program_folder = PurePosixPath("/usr/lib/gmscreen")

    @staticmethod
    def pristine() -> Path:
        return chroot.pristine("bookworm")

    def install(self, release: Release) -> None:
        self.chroot.as_root("apt-get", "update", "-qq")
        self.chroot.as_root(*APT_INSTALL, self.chroot.receive(release.counterpart(DEB)))
        expect(not self.chroot.as_root("dpkg", "--verify", "gmscreen"), "every file to match its checksum")
        for path in (f"metainfo/{APP_ID}.metainfo.xml", "icons/hicolor/64x64/apps/gmscreen.png"):
            expect(self.chroot.outside(f"/usr/share/{path}").exists(), path)

    def upgrade(self) -> None:
        self.install(CURRENT)

    def uninstall(self) -> None:
        self.chroot.as_root("apt-get", "purge", "-y", "-qq", "gmscreen")
        expect(not self.chroot.outside(_ENTRY).exists(), "the menu entry to be gone")

    def start_from_menu(self) -> Process:
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.chroot.outside(_ENTRY), encoding="utf-8")
        return self.start(*entry["Desktop Entry"]["Exec"].removesuffix("%f").split())

    def double_click(self, file: PurePosixPath) -> Process:
        # What a file manager uses. It comes this late so as not to hide a missing dependency.
        self.chroot.as_root(*APT_INSTALL, "libglib2.0-bin", "shared-mime-info", "desktop-file-utils")
        return self.start("gio", "open", str(file))

    def start_in_gnome(self, theme: str, campaign: PurePosixPath) -> Process:
        self.chroot.as_root(*APT_INSTALL, "libgtk-3-0")
        return self.start(
            "env", "XDG_CURRENT_DESKTOP=GNOME", f"GTK_THEME={theme}", self.program, str(campaign)
        )


class Portable(_Linux):
    @staticmethod
    def pristine() -> Path:
        any_desktop = ("libgl1", "libegl1", "libglib2.0-0t64", "libdbus-1-3", "libfontconfig1", "libcups2t64")
        x11 = ("libxkbcommon-x11-0", "libxcb-shape0", "libxcb-render0")
        return chroot.pristine("trixie", *any_desktop, *x11, "fonts-dejavu-core")

    def install(self, release: Release) -> None:
        self.chroot.as_user("tar", "-xzf", self.chroot.receive(release.counterpart(PORTABLE)), env={})
        self.program_folder = HOME / f"gmscreen-{release.version}"
        self.program = str(self.program_folder / "gmscreen")

    def upgrade(self) -> None:
        self.uninstall()
        self.install(CURRENT)

    def uninstall(self) -> None:
        self.chroot.as_user("rm", "-r", str(self.program_folder), env={})

    def start_from_menu(self) -> Process:
        return self.start(self.program)

    def double_click(self, file: PurePosixPath) -> Process:
        return self.start(self.program, str(file))  # an archive registers no file type
