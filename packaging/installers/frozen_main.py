"""Where the frozen app starts, and so does each of its worker processes."""

import multiprocessing
import os
import sys
from pathlib import Path


def give_streams_to_a_windowed_program() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def keep_our_libraries_from_other_programs() -> None:
    """A file manager or PDF reader opened from the app would load our Qt in place of its own."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
        for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            os.environ.pop(name, None)
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that workers find the libraries afresh


if __name__ == "__main__":
    give_streams_to_a_windowed_program()
    multiprocessing.freeze_support()  # a worker never returns from this
    keep_our_libraries_from_other_programs()

    from gmscreen_ui.__main__ import main

    sys.exit(main())
