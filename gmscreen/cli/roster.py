"""The commands `import` and `export`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from gmscreen.campaign.state import Campaign
from gmscreen.cli.parsing import subcommand
from gmscreen.cli.saving import opened, save_or_undo
from gmscreen.errors import Refusal
from gmscreen.exchange import exporting, importing, sources
from gmscreen.i18n import _
from gmscreen.library import blank_spreadsheet
from gmscreen.storage import format as layout
from gmscreen.storage import paths


def import_file(arguments: Sequence[str]) -> None:
    parser = subcommand(
        "import", _("Adds the characters of a file. If any line has a problem, none is added.")
    )
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=_("stat blocks, a spreadsheet, a JSON file, a Foundry VTT pack or another campaign"),
    )
    parser.add_argument(
        "--duplicates",
        choices=get_args(importing.OnDuplicate),
        default="skip",
        help=_("what to do when a name is already in the roster (default: skip)"),
    )
    parser.add_argument(
        "--damage-includes-strength",
        choices=("yes", "no"),
        help=_(
            "whether Kosmos damage is printed with Strength added (default: yes for stat blocks; a spreadsheet in doubt is refused)"
        ),
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help=_("that of a text file, such as cp1252 (default: detected)")
    )
    options = parser.parse_args(arguments)
    said = options.damage_includes_strength
    reading = sources.ImportOptions(options.encoding, None if said is None else said == "yes")
    with opened(options.campaign) as file:
        parts = sources.from_file(options.file, file.session.campaign, options=reading)
        outcome = file.session.do(importing.add_all, parts, options.duplicates)
        save_or_undo(file, options.campaign)
    print(outcome, *importing.abridged(importing.remarks(parts)), sep="\n")


def export(write_pdf: Callable[[Path, Campaign], None], arguments: Sequence[str]) -> None:
    parser = subcommand("export", _("Writes the roster to a file."))
    parser.add_argument(
        "out", type=Path, metavar="OUT", help=_("its ending picks .csv, .xlsx, .md, .json or .pdf")
    )
    parser.add_argument(
        "--template", action="store_true", help=_("write a spreadsheet to fill in, not the roster")
    )
    options = parser.parse_args(arguments)
    campaign = layout.read(options.campaign).campaign
    if paths.exists(options.out) and options.out.samefile(options.campaign):
        raise Refusal(_("Choose another name or another folder for the copy."))
    if options.template:
        blank_spreadsheet.write(options.out, campaign)
    elif options.out.suffix.lower() == ".pdf":
        write_pdf(options.out, campaign)
    else:
        exporting.write_roster(options.out, campaign)
    print(_("Created {file}").format(file=options.out))
