"""The command line. Subcommands need no display; anything else is handed to the window."""

import argparse
import io
import json
import locale
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, get_args

from gmscreen import __version__, i18n, limits
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.storage import campaign_file
from gmscreen.storage import format as layout
from gmscreen.storage.disk import explain
from gmscreen.storage.home import Settings, data_folder
from gmscreen.text import whole_number

# Takes the campaign to open and the game whose demo is wanted; returns the exit code.
OpenWindow = Callable[[Path | None, str | None], int]
# Pages are laid out by Qt, which the core does not import.
_PDF_WRITER = "gmscreen_ui.printing.headless:write_roster"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(
            2,
            _("This command is not understood ({cause}). See gmscreen --help.").format(cause=message) + "\n",
        )


def run(arguments: Sequence[str], open_window: OpenWindow) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name must not fail a command that has done its work
        sys.stdout.reconfigure(errors="replace")
    first = _Parser(add_help=False, allow_abbrev=False)
    first.add_argument("--lang", choices=list(i18n.LANGUAGES))
    chosen, rest = first.parse_known_args(arguments)
    saved = Settings.load().language
    i18n.set_language(chosen.lang or (saved if saved in i18n.LANGUAGES else system_language()))
    try:
        if rest and rest[0] in _SUBCOMMANDS:
            _SUBCOMMANDS[rest[0]](rest[1:])
            return 0
        i18n.compiled_folder = data_folder() / "cache"
        options = _window_parser().parse_args(rest)
        return open_window(options.campaign, options.demo)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1


def system_language() -> str:
    names = [os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or _desktop_locale()
    return "fr" if name.lower().startswith("fr") else "en"


def _desktop_locale() -> str:
    if sys.platform == "darwin":  # an app started from the Finder has no locale variables
        import subprocess

        command = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return locale.getlocale()[0] or ""


def _window_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="gmscreen",
        description=_("A screen for game masters. With no argument it opens the last campaign."),
        epilog=_("Other commands, each with its own --help: {names}.").format(names=", ".join(_SUBCOMMANDS)),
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


def _subcommand(name: str, description: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=f"gmscreen {name}", description=description)
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("the campaign file"))
    return parser


def _new(arguments: Sequence[str]) -> None:
    parser = _subcommand("new", _("Creates a campaign. An existing file is never replaced."))
    parser.add_argument("--system", required=True, choices=list(GAMES), help=_("the game"))
    parser.add_argument("--demo", action="store_true", help=_("fill it with the demo"))
    options = parser.parse_args(arguments)
    campaign_file.create(options.campaign, GAMES[options.system], demo=options.demo)
    print(_("Created {file}").format(file=options.campaign))


def _check(arguments: Sequence[str]) -> None:
    parser = _subcommand("check", _("Checks a campaign without changing it."))
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    options = parser.parse_args(arguments)
    contents = layout.read(options.campaign)
    campaign = contents.campaign
    report = {
        "system": contents.header.system,
        "format": contents.header.format,
        "characters": len(campaign.of_kind("pc", "npc", "template")),
        "encounters": len(campaign.encounters),
        "log_entries": len(contents.log),
        "round": campaign.fight.round if campaign.fight else None,
        "active": campaign.active.name if campaign.active else None,
    }
    summary = _(
        "The campaign is sound. Characters: {characters}. Encounters: {encounters}. Log: {log_entries}."
    )
    print(json.dumps(report) if options.json else summary.format(**report))


def _import(arguments: Sequence[str]) -> None:
    from gmscreen.exchange import importing, sources

    parser = _subcommand(
        "import", _("Adds the characters of a file. If any line has a problem, none is added.")
    )
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=_("a spreadsheet, a JSON file, a Foundry VTT pack or another campaign"),
    )
    parser.add_argument(
        "--duplicates",
        choices=get_args(importing.OnDuplicate),
        default="skip",
        help=_("what to do when a name is already in the roster (default: skip)"),
    )
    options = parser.parse_args(arguments)
    with campaign_file.CampaignFile(options.campaign) as file:
        parts = sources.from_file(options.file, file.session.campaign)
        outcome = file.session.do(importing.add_all, parts, options.duplicates)
        if not file.flush():
            cause = explain(file.writer.error or OSError())
            file.session.undo()  # closing tries once more, and must not save what was reported as failed
            raise Refusal(_("“{file}” cannot be written: {cause}").format(file=options.campaign, cause=cause))
    print(outcome, *importing.abridged(importing.remarks(parts)), sep="\n")


def _export(arguments: Sequence[str]) -> None:
    from gmscreen.exchange import exporting

    parser = _subcommand("export", _("Writes the roster to a file."))
    parser.add_argument(
        "out", type=Path, metavar="OUT", help=_("its ending picks .csv, .xlsx, .json or .pdf")
    )
    parser.add_argument(
        "--template", action="store_true", help=_("write a spreadsheet to fill in, not the roster")
    )
    options = parser.parse_args(arguments)
    campaign = layout.read(options.campaign).campaign
    if options.out.exists() and options.out.samefile(options.campaign):
        raise Refusal(_("Choose another name or another folder for the copy."))
    if options.template:
        exporting.write_template(options.out, campaign)
    elif options.out.suffix.lower() == ".pdf":
        pkgutil.resolve_name(_PDF_WRITER)(options.out, campaign)
    else:
        exporting.write_roster(options.out, campaign)
    print(_("Created {file}").format(file=options.out))


def _forecast(arguments: Sequence[str]) -> None:
    from gmscreen.forecast import pool, report, setup, tally

    parser = _subcommand(
        "forecast", _("Plays a fight many times, and says how it goes. The campaign is not changed.")
    )
    parser.add_argument(
        "--encounter", metavar="NAME", help=_("a prepared encounter (default: the fight in progress)")
    )
    parser.add_argument("--fights", metavar="N", default=str(tally.USUAL_FIGHTS), help=_("how many times"))
    parser.add_argument(
        "--seed", metavar="S", type=int, default=1, help=_("the same seed gives the same answer")
    )
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    options = parser.parse_args(arguments)
    try:
        fights = whole_number(options.fights, 1, limits.FORECAST_FIGHTS)
    except Refusal as refusal:
        raise Refusal(f"--fights — {refusal}") from None
    contents = layout.read(options.campaign)
    campaign = contents.campaign
    if options.encounter is None and campaign.fight is None:
        raise Refusal(_("No fight is running. Name an encounter with --encounter."))
    encounter = None if options.encounter is None else report.find_encounter(campaign, options.encounter)
    question = setup.prepare(campaign, encounter, clock=contents.header.clock)
    result = report.as_data(question, pool.forecast(question, fights, options.seed))
    summary = _("Fights: {fights}. The party wins {party_wins:.1%}; a PC dies in {pc_dies:.1%}.")
    print(json.dumps(result) if options.json else summary.format(**result))


_SUBCOMMANDS = {
    "new": _new,
    "check": _check,
    "import": _import,
    "export": _export,
    "forecast": _forecast,
}
