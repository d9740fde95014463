"""Starts the real app and stops at its first painted window: python -m bench.launch CAMPAIGN."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QApplication

from gmscreen_ui import __main__ as entry


def run_app(campaign: str, task: Callable[[Any, Any], object]) -> None:
    """The task takes the application and its painted window, in place of the event loop."""

    def in_place_of_the_loop(qt: Any) -> int:
        window = next(window for window in qt.topLevelWidgets() if hasattr(window, "desk"))
        while not window.windowHandle().isExposed():
            qt.processEvents()
        for _pass in range(4):  # a layout asks for another, which asks for a repaint
            qt.processEvents()
        task(qt, window)
        return 0

    QApplication.exec = in_place_of_the_loop  # type: ignore[method-assign,assignment]
    sys.argv[1:] = ["--lang", "fr", campaign]
    entry.main()


if __name__ == "__main__":
    run_app(sys.argv[1], lambda _qt, _window: print("ready", flush=True))
