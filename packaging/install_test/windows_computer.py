"""Windows, as played by Debian 13's wine 10, the oldest that runs the app unchanged."""

import re
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from install_test import chroot
from install_test.checks import expect, wait_for
from install_test.chroot import HOME, USER, Chroot
from install_test.computer import Computer, Process
from install_test.releases import CURRENT, Release
from installers import wine
from installers.project import SETUP

_DRIVE = HOME / ".wine/drive_c"
_PROFILE = _DRIVE / "users" / USER
_SHORTCUT = _PROFILE / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/GM Screen.lnk"
_FILE_TYPE = r"HKCU\Software\Classes\.gmscreen"
_UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\GMScreen"
_WINDOWED = 2
# Wine only logs this call. Its argument asks to keep the display on until further notice.
_LOG_POWER_CALLS = {"WINEDEBUG": "-all,warn+ntdll"}
_STAY_AWAKE = b"NtSetThreadExecutionState (0x80000003"


class Windows(Computer):
    target = "windows"
    home = _PROFILE
    data_folder = _PROFILE / "AppData/Local/gmscreen"
    program_folder = _PROFILE / "AppData/Local/Programs/GM Screen"

    @staticmethod
    def pristine() -> Path:
        def boot(machine: Chroot) -> None:
            for command in wine.FIRST_BOOT:
                machine.as_user(*command, env=wine.SETTINGS)

        return chroot.pristine(
            "trixie", "wine", "wine64", "fonts-dejavu-core", "fonts-liberation", finish=boot
        )

    @contextmanager
    def logged_in(self) -> Iterator[None]:
        # Windows 10 comes with this library; wine's imitation lacks functions that numpy calls.
        shutil.copy(wine.bare_python() / "ucrtbase.dll", self.chroot.outside(_DRIVE / "windows/system32"))
        self.chroot.as_user("wineserver", "--persistent", env=wine.SETTINGS)
        self.start("wineboot").wait()
        yield
        self.chroot.as_user("wineserver", "--kill", env=wine.SETTINGS)

    def install(self, release: Release) -> None:
        self._run_wizard(release, "fr_FR.UTF-8", "Installation de", "Bienvenue", "Fin de l.installation")
        program = self.chroot.outside(self.program_folder / "GM Screen.exe").read_bytes()
        expect(_subsystem(program) == _WINDOWED, "a program with no console")
        for name, binary in (("program", program), ("installer", release.counterpart(SETUP).read_bytes())):
            expect(b'level="asInvoker"' in binary, f"the {name} to ask for no administrator rights")
            expect(
                re.search(_wide("FileVersion") + b"\0+" + _wide(release.version), binary),
                f"a version in the {name}",
            )
        expect("GMScreen" not in self._registry(r"HKLM\Software"), "nothing set for the whole machine")
        # Wine passes LANG on, but Windows has no such variable: the app must ask the system.
        script = self.program_folder / "help.bat"
        self.chroot.outside(script).write_text('set LANG=\n"%~dp0gmscreen.exe" --help\n')
        expect(
            "campagne" in self.chroot.as_user("wine", "cmd", "/c", self.spell(script), env=wine.SETTINGS),
            "French",
        )
        self.chroot.outside(script).unlink()

    def install_silently(self, release: Release) -> int:
        return self.start("wine", self.chroot.receive(release.counterpart(SETUP)), "/S").wait()

    def upgrade(self) -> None:
        # There is then something to clear away, even if this version has dropped no file.
        self.chroot.outside(self.program_folder / "_internal/from-the-last-version.dll").touch()
        self._run_wizard(CURRENT, "C.UTF-8", "Setup", "Welcome", "Completing")

    def uninstall(self) -> None:
        self.start("wine", self.spell(self.program_folder / "uninstall.exe"), "/S").wait()
        # The uninstaller hands over to a copy of itself and returns at once.
        wait_for(lambda: not self.chroot.outside(self.program_folder).exists(), "the program to be gone")
        expect(not self.chroot.outside(_SHORTCUT).exists(), "the Start menu entry to be gone")
        expect("GMScreen" not in self._registry(r"HKCU\Software"), "the registry to be clean")

    def start_from_menu(self) -> Process:
        """Wine returns at once, so only `double_click` gives the app's output and exit code."""
        return self.start("wine", "start", self.spell(_SHORTCUT))

    def double_click(self, file: PurePosixPath) -> Process:
        """Wine's shell ignores a user's own file types, so this follows the registry as Explorer does."""
        kind = self._default_value(_FILE_TYPE)
        command = self._default_value(rf"HKCU\Software\Classes\{kind}\shell\open\command")
        return self.start(
            "wine", *(word.replace("%1", self.spell(file)) for word in re.findall('"(.+?)"', command))
        )

    def gmscreen(self, *arguments: str | PurePosixPath) -> str:
        words = map(self.spell, (self.program_folder / "gmscreen.exe", *arguments))
        return self.chroot.as_user("wine", *words, env=wine.SETTINGS | self.screen.env)

    def was_asked_to_stay_awake(self) -> bool:
        return _STAY_AWAKE in self.output.read_bytes()

    def spell(self, argument: str | PurePosixPath) -> str:
        if isinstance(argument, str):
            return argument
        return "\\".join(("C:", *argument.relative_to(_DRIVE).parts))

    def start(self, *command: str) -> Process:
        env = wine.SETTINGS | _LOG_POWER_CALLS | self.screen.env
        return self.chroot.start(*command, env=env, output=self.output)

    def _run_wizard(self, release: Release, locale: str, title: str, first_page: str, last_page: str) -> None:
        wizard = self.start("env", f"LANG={locale}", "wine", self.chroot.receive(release.counterpart(SETUP)))
        self.screen.wait_for_window(title)
        self.screen.see("wizard-start", first_page)
        self.screen.press("Return")
        self.screen.see("wizard-end", last_page)
        self.screen.press("space", "Return")  # unticks “Run GM Screen”
        wait_for(lambda: wizard.poll() is not None, "the wizard to close")
        expect(self.chroot.outside(_SHORTCUT).exists(), "a Start menu entry")
        listed = f'"DisplayVersion"="{release.version}"' in self._registry(_UNINSTALL_KEY)
        expect(listed, f"version {release.version} among the installed apps")

    def _registry(self, key: str) -> str:
        export = _DRIVE / "users" / USER / "export.reg"
        self.chroot.as_user("wine", "reg", "export", key, self.spell(export), "/y", env=wine.SETTINGS)
        return self.chroot.outside(export).read_text(encoding="utf-16")

    def _default_value(self, key: str) -> str:
        quoted = re.findall(r'(?m)^@="(.*)"$', self._registry(key))[0]
        return re.sub(r"\\(.)", r"\1", quoted)


def _wide(text: str) -> bytes:
    return re.escape(text.encode("utf-16-le"))


def _subsystem(program: bytes) -> int:
    (header,) = struct.unpack_from("<I", program, 0x3C)
    return int(struct.unpack_from("<H", program, header + 92)[0])
