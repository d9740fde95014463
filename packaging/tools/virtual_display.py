import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def display(size: str = "1366x768") -> Iterator[None]:
    """An X server of our own where there is Xvfb, so that nothing takes the keyboard; else the desktop."""
    if not shutil.which("Xvfb"):
        yield
        return
    reader, writer = os.pipe()
    command = f"Xvfb -displayfd {writer} -noreset -screen 0 {size}x24 -nolisten tcp"
    with subprocess.Popen(command.split(), pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as pipe:
            os.environ.update(DISPLAY=f":{pipe.readline().strip()}", QT_QPA_PLATFORM="xcb")
        try:
            yield
        finally:
            server.terminate()
