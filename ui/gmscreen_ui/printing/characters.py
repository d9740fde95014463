"""Character cards and the encounter sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import asides, secrecy
from gmscreen.campaign.model import Character, Encounter
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, shown
from gmscreen.language.agreement import agreeing
from gmscreen.play import headcounts
from gmscreen.powers import descriptions
from gmscreen.progress import Progress, counted
from gmscreen_ui.campaign_widgets import portraits
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.paper import Boxes, Paper, Track
from gmscreen_ui.present.sheet import SheetEntry
from gmscreen_ui.printing.pages import INKS, PORTRAIT, PrintedPart, Printout, ready
from gmscreen_ui.procedures import belongings
from gmscreen_ui.procedures.characters import description
from gmscreen_ui.procedures.encounters import marks

MOST_BOXES = 120  # beyond it, a blank to write the figure in
LONGEST_RUN = 6  # more boxes than this are set in fives
_JOINER = "\u2060"  # a line does not break here
PORTRAIT_SIDE = 56
OWN_LINES = 2  # weapons and armour
COPIES_IN_A_FRAME = 8  # a frame is never cut across two pages
NARROW_LABEL, WIDE_LABEL = 74, 110
_NO_FIGURES = Paper((), "", (), ())


def lines(text: str) -> str:
    return escape(text.strip()).replace("\n", "<br>")


def muted(text: str) -> str:
    return f'<span style="color:{INKS["muted"]}">{escape(text)}</span>'


def heading(text: str, size: int = 15) -> str:
    return f'<span style="font-size:{size}px;font-weight:700">{escape(text)}</span>'


def _paragraphs(*parts: str) -> str:
    return "".join(f'<p style="margin:3px 0 0">{part}</p>' for part in parts if part)


def _scores(paper: Paper) -> str:
    if not paper.scores:
        return ""
    cells = "".join(
        f'<td align="center" width="{100 // len(paper.scores)}%" bgcolor="{INKS["card"]}">'
        f'<span style="font-size:8px">{escape(label)}</span><br>{heading(value, 14)}</td>'
        for label, value in paper.scores
    )
    return (
        f'<table width="100%" cellspacing="2" cellpadding="1" style="margin-top:3px"><tr>{cells}</tr></table>'
    )


def _boxes(group: Boxes) -> str:
    marks = [
        "⊠" if box in group.scarred else "■" if box < group.ticked else "□" for box in range(group.count)
    ]
    step = 5 if group.count > LONGEST_RUN else LONGEST_RUN
    fives = " ".join(_JOINER.join(marks[start : start + step]) for start in range(0, len(marks), step))
    caption = f'<span style="font-size:8px">{_JOINER}{escape(group.caption)}</span>' if group.caption else ""
    return f'<span style="font-size:14px">{fives}</span>{caption}'


def _tracks(tracks: Iterable[Track], label_width: int, owner: str = "", legends: bool = False) -> str:
    rows = []
    for index, track in enumerate(tracks):
        full = sum(group.count for group in track.groups)
        boxes = "&nbsp; ".join(map(_boxes, track.groups)) if full <= MOST_BOXES else f"________ / {full}"
        if legends and track.legend:
            boxes += f'<br><span style="font-size:9px">{muted(track.legend)}</span>'
        name = (
            f'<td width="130" valign="middle"><b>{"" if index else escape(owner)}</b></td>' if owner else ""
        )
        rows.append(
            f'<tr>{name}<td width="{label_width}" valign="middle">{muted(track.label)}</td><td>{boxes}</td></tr>'
        )
    return (
        f'<table width="100%" cellspacing="0" cellpadding="1" style="margin-top:4px">{"".join(rows)}</table>'
    )


def _card(
    campaign: Campaign,
    character: Character,
    paper: Paper,
    remark: str,
    tracks: str,
    named: Callable[[str], str] = str,
) -> PrintedPart:
    """`named` gives what the reader may know of the name of a weapon, an armour, a belonging or a power."""

    def renamed(things: Iterable[SheetEntry]) -> list[SheetEntry]:
        return [replace(each, name=name) for each in things if (name := named(each.name))]

    gear = [(label, renamed(things)) for label, things in paper.lists[:OWN_LINES]]
    carried = (_("Belongings"), renamed(belongings.entries(character.belongings)))
    portrait = campaign.pictures.get(character.portrait or "")
    picture = portraits.square_image(portrait, limits.PORTRAIT_SIDE) if portrait else None
    summary = escape(agreeing(paper.summary, character.gender))
    head = f"{heading(character.name)}&nbsp; {muted(remark)}&nbsp; {summary}" + _scores(paper)
    if picture:
        size = f'width="{PORTRAIT_SIDE}"'
        image = f'<td {size}><img src="{PORTRAIT}" {size} height="{PORTRAIT_SIDE}"></td>'
        head = f'<table width="100%" cellspacing="0"><tr><td>{head}</td>{image}</tr></table>'
    lists = [
        f"<b>{escape(label)}</b>&nbsp;{escape(' · '.join(map(str, things)))}"
        for label, things in (*gear, *paper.lists[OWN_LINES:], carried)
        if things
    ]
    powers = (
        f"<b>{escape(named(shown(power.name)))}</b> "
        + escape(f"{descriptions.summary(power, campaign.game.kit)} {shown(power.description)}".strip())
        for power in campaign.game.powers(character.sheet)
    )
    # The short lists run on, so that four heroes fit on a page.
    body = _paragraphs(*lists[:OWN_LINES], "&nbsp;&nbsp; ".join(lists[OWN_LINES:]), *powers)
    notes = _paragraphs(f"<i>{lines(character.notes)}</i>") if character.notes.strip() else ""
    return PrintedPart(head + body + tracks + notes, True, picture)


def cards(campaign: Campaign, game: GameUi, characters: Sequence[Character], title: str) -> Printout:
    def blocks(progress: Progress) -> Iterator[PrintedPart]:
        for character in counted(characters, len(characters), progress):
            paper = (
                game.paper(character.sheet, campaign.rules, character.kind)
                if character.has_figures
                else _NO_FIGURES
            )
            remark = " · ".join(
                (_(wording.KINDS[character.kind]), *description(game, character), *character.tags)
            )
            yield _card(campaign, character, paper, remark, _tracks(paper.tracks, NARROW_LABEL))

    return Printout(f"{campaign.overview.name} — {title}", blocks, columns=2)


def hand_outs(campaign: Campaign, game: GameUi, party: Iterable[Character]) -> Printout:
    """For the players themselves, so without the GM's notes, tags and asides."""
    blocks, public = [], partial(secrecy.public_words, campaign)
    for pc in party:
        paper = game.paper(pc.sheet, campaign.rules, pc.kind)
        agreed = (
            replace(track, label=public(track.label), legend=agreeing(track.legend, pc.gender))
            for track in paper.tracks
        )
        tracks = _tracks(agreed, WIDE_LABEL, legends=True)
        theirs = replace(pc, name=asides.public_name(pc.name), notes="")
        blocks.append(_card(campaign, theirs, paper, " · ".join(description(game, pc)), tracks, public))
    return Printout(f"{campaign.overview.name} — {_('Party')}", ready(blocks))


def encounter_sheet(campaign: Campaign, game: GameUi, encounter: Encounter) -> Printout:
    blocks = [PrintedPart(heading(encounter.name, 20) + _paragraphs(lines(encounter.notes)))]
    for member in (headcounts.expected(campaign, each) for each in encounter.members):
        character = campaign.characters[member.character]
        is_template = character.kind == "template"
        sheet = campaign.game.fresh(character.sheet) if is_template else character.sheet
        group = campaign.game.as_group(sheet, member.count) if is_template else None
        paper = game.paper(group or sheet, campaign.rules, character.kind)
        tracks = [track for track in paper.tracks if track.in_fights]
        remark = " · ".join(
            [f"× {headcounts.shown(member)}"] * is_template + description(game, character) + marks(member)
        )
        numbered = is_template and group is None and member.count > 1
        owners = [f"{character.name} {n + 1}" for n in range(member.count)] if numbered else [""]
        first, *others = (
            "".join(_tracks(tracks, WIDE_LABEL, owner) for owner in owners[start : start + COPIES_IN_A_FRAME])
            for start in range(0, len(owners), COPIES_IN_A_FRAME)
        )
        blocks += [
            _card(campaign, character, paper, remark, first),
            *(PrintedPart(more, True) for more in others),
        ]
    return Printout(f"{campaign.overview.name} — {encounter.name}", ready(blocks))
