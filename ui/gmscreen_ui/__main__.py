import gc
import sys
from pathlib import Path

from gmscreen import cli


def main() -> int:
    return cli.run(sys.argv[1:], _open_window)


def _open_window(campaign: Path | None, demo: str | None) -> int:
    gc.disable()  # until the window is up: nothing loaded before then is garbage
    from gmscreen_ui import launch  # Qt loads only when a window is wanted

    return launch.run(campaign, demo)


if __name__ == "__main__":
    sys.exit(main())
