"""What goes into the frozen app and what stays out, on every system."""

import re
from pathlib import Path, PurePosixPath

from installers.project import ROOT

PACKAGES = (ROOT / "gmscreen", ROOT / "ui" / "gmscreen_ui", ROOT / "resources" / "gmscreen_resources")
# GM Screen never uses the network, and readline is under the GPL.
EXCLUDED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses", "tkinter", "setuptools", "pkg_resources"),
    *("numpy.f2py", "pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork", "PySide6.QtUiTools"),
]
# pyqtgraph imports OpenGL, OpenGLWidgets and Test; the X11 plugin links to DBus and XcbQpa.
QT_MODULES = {
    *("Core", "Gui", "Widgets", "Svg", "PrintSupport"),
    *("OpenGL", "OpenGLWidgets", "Test", "DBus", "XcbQpa"),
}
# It tells the light or dark theme of GNOME and its kin, which have GTK. Elsewhere Qt does without it.
GTK_PLUGIN = "qgtk3"
# No Wayland: it forbids placing windows, which floating panels need, so Qt goes through XWayland.
QT_PLUGINS = {
    *("qxcb", "qwindows", "qcocoa", "qoffscreen"),
    *("qjpeg", "qwebp", "qgif", "qsvg", "qsvgicon"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *(GTK_PLUGIN, "qxdgdesktopportal", "qmodernwindowsstyle", "qmacstyle", "cupsprintersupport"),
}
# Small libraries that many Linux desktops lack, or name differently. All others must match the desktop's own.
_CARRIED_FROM_LINUX = re.compile(
    r"lib(python|ffi|bz2|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))"
)
# Software OpenGL, and the C runtime that is part of Windows 10.
_NEEDLESS_ON_WINDOWS = re.compile(r"(?i)opengl32sw|d3dcompiler|ucrtbase|api-ms-win")


def own_modules() -> list[str]:
    """Many are imported late, where PyInstaller may not see them."""
    return [
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for package in PACKAGES
        for path in sorted(package.rglob("*.py"))
    ]


def own_data() -> list[tuple[str, str]]:
    return [
        (str(path), str(path.parent.relative_to(package.parent)))
        for package in PACKAGES
        for path in sorted(package.rglob("*"))
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]


def from_linux_itself(source: str) -> bool:
    return bool(re.match(r"(/usr)?/lib(64)?/", source)) and "/python3" not in source


def ships(destination: str, source: str) -> bool:
    path = PurePosixPath(destination.replace("\\", "/"))
    if from_linux_itself(source):
        return bool(_CARRIED_FROM_LINUX.match(Path(source).name))
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in QT_PLUGINS
    if path.suffix == ".qm":
        return path.stem == "qtbase_fr"
    if path.parts[0] != "pyqtgraph" and (module := re.search(r"(?:^|/|lib)Qt6?([A-Z]\w+)", str(path))):
        return module[1] in QT_MODULES
    return not _NEEDLESS_ON_WINDOWS.match(path.name)
