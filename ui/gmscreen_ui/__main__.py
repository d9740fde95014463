import gc
import sys
from pathlib import Path


def main() -> int:
    gc.disable()  # nothing that is being imported is garbage
    from gmscreen import cli

    gc.freeze()
    gc.enable()
    return cli.run(sys.argv[1:], _open_window)


def _open_window(campaign: Path | None, demo: str | None) -> int:
    gc.disable()  # until the window is up
    from gmscreen_ui import bindings, launch  # noqa: F401  # Qt loads only when a window is wanted

    return launch.run(campaign, demo)


if __name__ == "__main__":
    sys.exit(main())
