"""The command `recap`."""

from collections.abc import Sequence

from gmscreen.campaign import evenings
from gmscreen.cli.parsing import subcommand
from gmscreen.errors import Refusal
from gmscreen.games import recaps_of
from gmscreen.i18n import _
from gmscreen.recap import page
from gmscreen.storage import format as layout


def show(arguments: Sequence[str]) -> None:
    parser = subcommand("recap", _("Prints the recap of an evening as Markdown."))
    parser.add_argument("--evening", type=int, metavar="N", help=_("its number; the last one by default"))
    parser.add_argument("--players", action="store_true", help=_("keep to what the players may know"))
    options = parser.parse_args(arguments)
    saved = layout.read(options.campaign)
    played = evenings.in_order(saved.campaign)
    if not played:
        raise Refusal(_("This campaign has no evening yet. One begins when you play."))
    number = len(played) if options.evening is None else options.evening
    if not 1 <= number <= len(played):
        raise Refusal(
            _("There is no evening {n}: the last one is {last}.").format(n=number, last=len(played))
        )
    print(
        page.as_markdown(recaps_of(saved.campaign, saved.log).page(played[number - 1], options.players)),
        end="",
    )
