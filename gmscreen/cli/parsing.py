"""What the parsers of all commands share."""

import argparse
from pathlib import Path
from typing import NoReturn

from gmscreen.i18n import _


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(
            2,
            _("This command is not understood ({cause}). See gmscreen --help.").format(cause=message) + "\n",
        )


def subcommand(name: str, description: str) -> argparse.ArgumentParser:
    parser = Parser(prog=f"gmscreen {name}", description=description)
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("the campaign file"))
    return parser
