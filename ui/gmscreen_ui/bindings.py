"""Import this before the rest of the window.

PySide reads the source of every module imported after it, to look for `__feature__`. We use none.
"""

import builtins

import PySide6.QtCore  # noqa: F401

builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
