"""A Windows Python that runs on Linux, so that PyInstaller makes a real .exe there."""

from pathlib import Path

from installers import host, tools

PYTHON = "3.11"
# pip judges environment markers for the host, so it misses what only Windows needs.
WINDOWS_ONLY = ("pefile", "pywin32-ctypes")
# No offer to download Mono or Gecko, no menu entries on the host, no debugger waiting after a crash.
QUIET = "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d"
SETTINGS = {
    "WINEARCH": "win64",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": f"{QUIET};ucrtbase=n,b",  # wine's own lacks functions that numpy calls
}
FIRST_BOOT = (("wineboot", "--init"), ("winecfg", "-v", "win10"), ("wineserver", "--wait"))


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def bare_python() -> Path:
    return host.cached("conda-python", PYTHON, lambda to: tools.run_module("conda_python", to, PYTHON))


def run_python(*arguments: str) -> None:
    program, settings = python_and_settings()
    host.run("wine", program, *arguments, cwd=program.parent, env=settings)


def python_and_settings() -> tuple[Path, dict[str, str]]:
    """A python.exe that has the app's libraries, and the environment in which wine runs it."""
    host.need("wine", "wine64")
    python = _python_with_libraries()
    prefix = host.cached("wine", host.run("wine", "--version"), _make_prefix)
    libraries = ";".join(map(windows_path, (python, python / "Library" / "bin")))
    return python / "python.exe", _settings(prefix) | {"WINEPATH": libraries}


def install_wheels(folder: Path, *names: str) -> None:
    host.run(
        tools.python(),
        *tools.PIP_INSTALL,
        *("--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:", "--no-compile"),
        f"--target={folder}",
        *names,
    )


def _python_with_libraries() -> Path:
    def fill(folder: Path) -> None:
        host.run("cp", "-a", f"{bare_python()}/.", folder)
        install_wheels(folder / "Lib" / "site-packages", *tools.WANTED, *WINDOWS_ONLY)

    return host.cached("windows-python", (PYTHON, tools.WANTED, tools.PINS), fill)


def _settings(prefix: Path) -> dict[str, str]:
    return {**SETTINGS, "WINEPREFIX": str(prefix), "DISPLAY": "", "LC_ALL": "C.UTF-8"}


def _make_prefix(prefix: Path) -> None:
    for command in FIRST_BOOT:
        host.run(*command, env=_settings(prefix))
