"""The `gmscreen` command. Qt is loaded only for the window and for PDFs."""

import sys
from pathlib import Path

from gmscreen import cli
from gmscreen.campaign.state import Campaign


def main() -> int:
    return cli.run(sys.argv[1:], _open_window, _write_pdf)


def _open_window(campaign: Path | None, demo: str | None) -> int:
    from gmscreen_ui.app import launch

    return launch.run(campaign, demo)


def _write_pdf(path: Path, campaign: Campaign) -> None:
    from gmscreen_ui.printing import headless

    headless.write_roster(path, campaign)


if __name__ == "__main__":
    sys.exit(main())
