"""The command `scenario`."""

import argparse
import dataclasses
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.state import Campaign
from gmscreen.cli.parsing import subcommand
from gmscreen.cli.saving import opened, save_or_undo
from gmscreen.documents import encoding
from gmscreen.documents.crops import ScalePicture
from gmscreen.errors import Refusal
from gmscreen.exchange import importing
from gmscreen.exchange.stat_blocks import open_figures
from gmscreen.i18n import _, ngettext
from gmscreen.play import handouts
from gmscreen.scenario import applying, namesakes, parts, proposals, report, roles
from gmscreen.scenario.pdf import pages
from gmscreen.scenario.proposals import Proposal
from gmscreen.text import labelled

_JSON_KEYS = ("title", "rolls", "damage", "cast", "tables", "read_aloud", "text", "for_players")


def add(scale_picture: ScalePicture, arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    with opened(options.campaign) as file:
        before = file.session.campaign
        proposal = _proposal(options, before, scale_picture)
        scenario_id = proposal.scenario or ""
        if proposal.aloud or proposals.changes_anything(proposal, before):
            scenario_id = file.session.do(applying.apply, proposal)
            save_or_undo(file, options.campaign)
        after = file.session.campaign
    found = report.findings(after, scenario_id)
    names = [each.name for each in after.characters.values() if each.id not in before.characters]
    if options.json:
        made = (each for each in handouts.in_order(after) if each != before.handouts.get(each.id))
        result = {
            "title": found[0]["title"],
            "characters": names,
            "scenes": [{key: scene[key] for key in _JSON_KEYS} for scene in found],
            "handouts": [{"title": each.title, "text": each.text} for each in made],
        }
        print(json.dumps(result))
    else:
        print(_outcome(proposal, is_changed=after is not before))
        for scene in found:
            print("  " + labelled(scene["title"], report.summary([scene]) or "–"))
        if names:
            print(labelled(_("Added to the roster"), ", ".join(names)))
    for remark in importing.abridged(_remarks(proposal, before)):
        print(remark, file=sys.stderr if options.json else sys.stdout)


def _parser() -> argparse.ArgumentParser:
    parser = subcommand("scenario", _("Adds a scenario, with the characters whose stat blocks it holds."))
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=_("PDF, Word (.docx), LibreOffice (.odt), Markdown, plain text or a folder of notes"),
    )
    parser.add_argument("--json", action="store_true", help=_("print the result as JSON"))
    parser.add_argument(
        "--encoding", metavar="NAME", help=_("that of a text file, such as cp1252 (default: detected)")
    )
    parser.add_argument(
        "--pages", metavar="3-12", help=_("part of a PDF (default: all; in an update, the same as last time)")
    )
    parser.add_argument(
        "--read-aloud",
        choices=(*roles.STYLES, "both"),
        help=_("what this author writes for the players (default: only what is labelled so)"),
    )
    parser.add_argument(
        "--duplicates",
        choices=("skip", "replace", "keep"),
        help=_(
            "for a known name with other figures (default: keep both; an update replaces what you have not edited)"
        ),
    )
    again = parser.add_mutually_exclusive_group()
    again.add_argument("--update", action="store_true", help=_("update the scenario that has this title"))
    again.add_argument(
        "--as-new", action="store_true", help=_("add it beside the scenario that has this title")
    )
    return parser


def _proposal(options: argparse.Namespace, campaign: Campaign, scale_picture: ScalePicture) -> Proposal:
    if options.pages and not pages.is_pdf(options.file):
        raise Refusal(_("--pages is only for a PDF."))
    part = options.pages or (pages.last_chosen(options.file, campaign) if options.update else "")
    read = proposals.read_file(options.file, campaign, scale_picture, options.encoding, part)
    same = None if options.as_new else proposals.same_scenario(read, campaign)
    if same and not options.update:
        message = _(
            "“{name}” is already in the campaign. Use --update to bring it up to date, or --as-new to add a copy."
        )
        raise Refusal(message.format(name=same.title))
    if options.update and not same:
        raise Refusal(_("There is no scenario called “{name}” to update.").format(name=read.parts[0].text))
    proposal = proposals.as_update(read, same.id, campaign) if same else proposals.as_new(read, campaign)
    aloud = {style: options.read_aloud in (style, "both") for style in roles.STYLES if options.read_aloud}
    chosen = [replace(each, choice=options.duplicates or each.choice) for each in proposal.people]
    return dataclasses.replace(proposal, aloud=aloud, people=chosen)


def _outcome(proposal: Proposal, is_changed: bool) -> str:
    name, count = proposal.sections[0].title, parts.scene_count(proposal.sections)
    if proposal.scenario is None:
        told = ngettext(
            "“{name}” is imported, with {n} scene.", "“{name}” is imported, with {n} scenes.", count
        )
    else:
        told = (
            _("“{name}” is brought up to date with its file.") if is_changed else _("“{name}” is up to date.")
        )
    return told.format(name=name, n=count)


def _remarks(proposal: Proposal, campaign: Campaign) -> list[str]:
    remarks: list[str] = []
    for person in proposal.people:
        own = [*person.remarks, *open_figures.remarks(person.open_figures)] if person.earlier is None else []
        if not person.character:
            own = [" ".join((*person.remarks, _("This character is left out.")))]
        remarks += (
            labelled(person.name, remark) for remark in (*own, *namesakes.differences(person, campaign))
        )
    guessed = proposal.read.guessed_encoding
    return [*remarks, *proposal.read.remarks, *([encoding.remark_on_guess(guessed)] if guessed else [])]
