"""Colours, sizes and the style sheet. Set once before a window is built."""

from functools import cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen_ui.present.display import Tone

# Each tone is an ink that reads on every surface, and a wash for a badge in that ink.
THEMES: dict[str, dict[str, str]] = {
    "dark": {
        "window": "#16171b", "panel": "#1f2128", "card": "#282b34", "input": "#141519", "line": "#3a3e4a",
        "raised": "#30343f", "active": "#3a3220", "die": "#e8e4da", "on_die": "#16171b",
        "primary": "#dca73f", "on_primary": "#1a1508", "party": "#5fa8dc", "ally": "#74bf94", "foe": "#e5766a",
        "plain": "#e8e4da", "muted": "#aaa79f", "accent": "#f0c46c", "good": "#7cc79c", "warn": "#efab5e",
        "bad": "#f5998c", "mind": "#c0aaf2",
        "plain_wash": "#383c48", "muted_wash": "#30343f", "accent_wash": "#463a1c", "good_wash": "#20402f",
        "warn_wash": "#4a3216", "bad_wash": "#55241f", "mind_wash": "#322752", "name": "#8cc4ee", "name_wash": "#1f3850",
        "paper": "#d9cba6", "on_paper": "#4a3818",
    },
    "light": {
        "window": "#e4e0d6", "panel": "#faf8f3", "card": "#efece3", "input": "#ffffff", "line": "#c4beb0",
        "raised": "#ffffff", "active": "#f7e7bd", "die": "#2a2c33", "on_die": "#faf8f3",
        "primary": "#e5b04a", "on_primary": "#1a1508", "party": "#2470a8", "ally": "#23784a", "foe": "#b8382a",
        "plain": "#22242a", "muted": "#5c5a54", "accent": "#7a5200", "good": "#1b663c", "warn": "#8a4700",
        "bad": "#a32a1d", "mind": "#5b38ad",
        "plain_wash": "#dedacf", "muted_wash": "#e6e2d8", "accent_wash": "#f7e7bd", "good_wash": "#d3ecdc",
        "warn_wash": "#fbe2c4", "bad_wash": "#f9dad5", "mind_wash": "#e6def8", "name": "#17588a", "name_wash": "#d8e9f7",
        "paper": "#eadfc0", "on_paper": "#4a3818",
    },
}  # fmt: skip
_SCHEMES = {"dark": Qt.ColorScheme.Dark, "light": Qt.ColorScheme.Light}
SMALLEST_TEXT, LARGEST_TEXT = 80, 200
SCROLL_BAR = 10
TextRole = Literal["small", "label", "body", "strong", "figure", "title", "huge"]
_SIZES: dict[TextRole, int] = {
    "small": 12,
    "label": 12,
    "body": 14,
    "strong": 14,
    "figure": 18,
    "title": 19,
    "huge": 30,
}
_FAMILIES = ["Inter", "Segoe UI", ".AppleSystemUIFont", "Noto Sans", "DejaVu Sans"]

_colours = THEMES["dark"]
_scale = 1.0
_applied: tuple[str, int] | None = None


def px(size: float) -> int:
    return round(size * _scale)


@cache
def colour(name: str) -> QColor:
    return QColor(_colours[name])


def wash(tone: Tone) -> QColor:
    return colour(f"{tone}_wash")


def applied() -> tuple[str, int] | None:
    return _applied


def css(name: str) -> str:
    return _colours[name]


@cache
def font(role: TextRole = "body") -> QFont:
    chosen = QFont()
    chosen.setFamilies(_FAMILIES)
    chosen.setPixelSize(px(_SIZES[role]))
    chosen.setBold(role not in ("small", "body"))
    return chosen


def in_serif(plain: QFont) -> QFont:
    """For letters, and words to read aloud."""
    chosen = QFont(plain)
    chosen.setFamilies(["Georgia", "Noto Serif", "DejaVu Serif"])
    chosen.setItalic(True)
    return chosen


def system_scheme(app: QApplication) -> str:
    """Dark where the system does not say."""
    return "light" if app.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"


def _resolved(app: QApplication, choice: str) -> str:
    return choice if choice in THEMES else system_scheme(app)


def is_stale(app: QApplication, choice: str) -> bool:
    return _colours is not THEMES[_resolved(app, choice)]


def apply(app: QApplication, choice: str, text_percent: int) -> None:
    global _colours, _scale, _applied
    # Title bars and the system's own dialogs follow this.
    app.styleHints().setColorScheme(_SCHEMES.get(choice, Qt.ColorScheme.Unknown))
    name = _resolved(app, choice)
    if _applied == (name, text_percent):
        return
    _applied = (name, text_percent)
    _colours = THEMES[name]
    _scale = max(SMALLEST_TEXT, min(text_percent, LARGEST_TEXT)) / 100
    colour.cache_clear()
    font.cache_clear()
    app.setPalette(_palette())
    app.setStyleSheet(_style_sheet())
    # Last, since the first style sheet brings back the system's fonts for menus and lists.
    app.setFont(font())


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("raised"), colour("window"))
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), "plain"),
        ((role.Base, role.AlternateBase), "panel"),
        ((role.ToolTipBase,), "card"),
        ((role.PlaceholderText,), "muted"),
        ((role.Highlight,), "primary"),
        ((role.HighlightedText,), "on_primary"),
        ((role.Link,), "accent"),
    ):
        for each in roles:
            palette.setColor(each, colour(name))
    return palette


def _style_sheet() -> str:
    c = _colours
    return f"""
    QDockWidget {{ titlebar-close-icon: none; titlebar-normal-icon: none; }}
    QMainWindow::separator {{ background: {c["window"]}; width: 6px; height: 6px; }}
    QMainWindow::separator:hover {{ background: {c["line"]}; }}
    QMainWindow > QTabBar {{ qproperty-drawBase: 0; max-height: 0; font-size: 1px; }}
    QMainWindow > QTabBar::tab {{ height: 0; width: 0; margin: 0; padding: 0; border: none; }}
    QMenuBar {{ background: {c["window"]}; color: {c["muted"]}; border: none; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {c["active"]}; color: {c["plain"]}; }}
    QMenu {{ background: {c["card"]}; border: 1px solid {c["line"]}; padding: 4px; }}
    QMenu::item {{ padding: {px(5)}px {px(22)}px {px(5)}px {px(12)}px; border-radius: 4px; }}
    QMenu::item:disabled {{ color: {c["muted"]}; }}
    QMenu::separator {{ height: 1px; background: {c["line"]}; margin: 4px; }}
    QToolTip {{ background: {c["card"]}; color: {c["plain"]}; border: 1px solid {c["line"]}; padding: 4px; }}
    QDialog {{ background: {c["panel"]}; }}
    QDialog#docked {{ background: {c["window"]}; }}
    #column {{ background: {c["panel"]}; border-radius: 8px; }}
    #panel {{ background: {c["panel"]}; border-bottom-left-radius: 8px; border-bottom-right-radius: 8px; }}
    #clear, QScrollArea, QAbstractItemView, QTextBrowser {{ background: transparent; border: none; }}
    QDialog QAbstractItemView {{ background: {c["panel"]}; }} /* on a transparent one, tick boxes are black */
    QAbstractItemView::indicator:unchecked {{ border: 1px solid {c["muted"]}; }}
    QAbstractItemView {{ outline: none; }}
    QAbstractItemView::item:selected {{ background: {c["active"]}; color: {c["plain"]}; }}
    QListWidget::item {{ padding: {px(4)}px; border-radius: 4px; }}
    QTableView::item {{ border-bottom: 1px solid {c["card"]}; }}
    QHeaderView::section {{ background: {c["panel"]}; color: {c["muted"]}; border: none; padding: 4px 3px;
        font-size: {px(12)}px; border-bottom: 1px solid {c["line"]}; }}
    #title_bar {{ background: {c["panel"]}; border-bottom: 1px solid {c["card"]};
        border-top-left-radius: 8px; border-top-right-radius: 8px; }}
    #title_bar QTabBar::tab {{ background: transparent; color: {c["muted"]}; height: {px(28)}px;
        margin: 0 {px(3)}px 0 {px(9)}px; padding: 0 {px(2)}px; border-bottom: 2px solid transparent; }}
    #title_bar QTabBar::tab:hover {{ color: {c["plain"]}; }}
    #title_bar QTabBar::tab:selected {{ color: {c["accent"]}; border-color: {c["accent"]}; }}
    #title_bar QTabBar::tab:focus {{ background: {c["active"]}; }}
    #card {{ background: {c["card"]}; border-radius: 8px; }}
    #aloud {{ background: {c["active"]}; border-left: 3px solid {c["primary"]}; border-radius: 4px; }}
    #editor {{ background: {c["input"]}; border: 1px solid {c["line"]}; border-radius: 6px; }}
    #welcome {{ background: {c["window"]}; }}
    #block {{ background: {c["panel"]}; border-radius: 10px; }}
    #bad_banner {{ background: {c["bad_wash"]}; border-radius: 8px; margin-bottom: 4px; }}
    #accent_banner {{ background: {c["accent_wash"]}; border-radius: 8px; margin-bottom: 4px; }}
    #toast {{ background: {c["raised"]}; border: 1px solid {c["accent"]}; border-radius: 8px; padding: {px(12)}px; }}
    #choices {{ background: {c["card"]}; border: 1px solid {c["accent"]}; border-radius: 6px; padding: 3px; }}
    QLineEdit, QPlainTextEdit {{ background: {c["input"]}; border: 1px solid {c["line"]}; border-radius: 6px;
        padding: {px(4)}px {px(6)}px; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {c["accent"]}; }}
    QAbstractItemView QLineEdit {{ padding: 0; border-radius: 0; }}
    #tile {{ background: transparent; border-color: transparent; padding: 0; }}
    #tile:focus {{ background: {c["input"]}; border-color: {c["accent"]}; }}
    QScrollBar {{ background: transparent; border: none; }}
    QScrollBar:vertical {{ width: {px(SCROLL_BAR)}px; }}
    QScrollBar:horizontal {{ height: 10px; }}
    QScrollBar::handle {{ background: {c["line"]}; border-radius: 3px; margin: 2px; min-height: 24px; }}
    QScrollBar::handle:disabled {{ background: transparent; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    """
