"""The command line. Subcommands need no display; anything else is handed to the window."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from gmscreen import __version__, i18n, system
from gmscreen.cli import campaigns, forecasts, recap, roster, scenario
from gmscreen.cli.parsing import Parser
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.storage.home import Settings

INTERRUPTED, PIPE_CLOSED = 130, 141  # the codes that a shell gives
# Takes the campaign to open and the game whose demo is wanted; returns the exit code.
OpenWindow = Callable[[Path | None, str | None], int]


def run(
    arguments: Sequence[str],
    open_window: OpenWindow,
    write_pdf: roster.WritePdf,
    scale_picture: Callable[[bytes], bytes],
) -> int:
    try:
        try:
            return _run(arguments, open_window, write_pdf, scale_picture)
        finally:
            if sys.stdout:  # a closed pipe must show here, and not as Python exits
                sys.stdout.flush()
    except KeyboardInterrupt:
        print(_("Interrupted."), file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if not system.is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more
        return PIPE_CLOSED


def _run(
    arguments: Sequence[str],
    open_window: OpenWindow,
    write_pdf: roster.WritePdf,
    scale_picture: Callable[[bytes], bytes],
) -> int:
    subcommands: dict[str, Callable[[Sequence[str]], None]] = {
        "new": campaigns.new,
        "check": campaigns.check,
        "import": roster.import_file,
        "export": partial(roster.export, write_pdf),
        "scenario": partial(scenario.add, scale_picture),
        "recap": recap.show,
        "forecast": forecasts.forecast,
    }
    system.prepare_output()
    first = Parser(add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=list(i18n.LANGUAGES))
    chosen, rest = first.parse_known_args(arguments)
    saved = Settings.load().language
    i18n.set_language(chosen.lang or (saved if saved in i18n.LANGUAGES else system.language()))
    try:
        if rest and rest[0] in subcommands:
            subcommands[rest[0]](rest[1:])
            return 0
        options = _window_parser(subcommands).parse_args(rest)
        return open_window(options.campaign, options.demo)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1


def _window_parser(subcommands: Iterable[str]) -> argparse.ArgumentParser:
    parser = Parser(
        prog="gmscreen",
        description=_("A screen for game masters. With no argument it opens the last campaign."),
        epilog=_("Other commands, each with its own --help: {names}.").format(names=", ".join(subcommands)),
    )
    parser.add_argument("--version", action="version", version=f"gmscreen {__version__}")
    parser.add_argument("--lang", choices=list(i18n.LANGUAGES), help=_("the language, for this run"))
    what = parser.add_mutually_exclusive_group()
    what.add_argument("campaign", nargs="?", type=Path, metavar="CAMPAIGN", help=_("the campaign file"))
    what.add_argument(
        "--demo",
        nargs="?",
        const=next(iter(GAMES)),
        choices=list(GAMES),
        help=_("open a fresh copy of a demo"),
    )
    return parser
