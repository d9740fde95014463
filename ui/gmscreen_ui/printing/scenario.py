"""A scenario on paper."""

from collections.abc import Iterator
from html import escape

from PySide6.QtGui import QImage

from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Block, Grid, Illustration, Paragraph, Run, Runs
from gmscreen.notation import links
from gmscreen.play import scenes
from gmscreen.progress import Progress, counted
from gmscreen.scenario import parts
from gmscreen_ui.printing.pages import INKS, PORTRAIT, TEXT, PrintedPart, Printout
from gmscreen_ui.widgets import pictures

_PICTURE_WIDTH, _PICTURE_HEIGHT = 420, 320


def printout(campaign: Campaign, scene_id: str) -> Printout:
    """That scene and all that it holds."""

    def blocks(progress: Progress) -> Iterator[PrintedPart]:
        whole = parts.joined(scenes.branch(campaign, scene_id))
        headings = ""  # they stay with what follows them
        for block in counted(whole, len(whole), progress):
            html, picture = _html(campaign, block)
            if isinstance(block, Paragraph) and block.heading:
                headings += html
            else:
                yield PrintedPart(headings + html, picture=picture)
                headings = ""
        yield PrintedPart(headings)

    return Printout(campaign.scenes[scene_id].title, blocks)


def _html(campaign: Campaign, block: Block) -> tuple[str, QImage | None]:
    if isinstance(block, Illustration):
        handout = links.handout_of(campaign, block.address)
        if not (handout and handout.picture):
            return f"<p>[{escape(block.caption)}]</p>", None
        image = pictures.decoded(campaign.pictures[handout.picture].data)
        width = min(_PICTURE_WIDTH, image.width(), _PICTURE_HEIGHT * image.width() // max(1, image.height()))
        return f'<p><img src="{PORTRAIT}" width="{width}"><br>{escape(handout.title)}</p>', image
    if isinstance(block, Grid):
        rows = ("".join(f"<td>{_words(cell)}</td>" for cell in row) for row in block.rows)
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table border="1" cellpadding="3" style="border-collapse:collapse">{body}</table>', None
    words = _words(block.runs)
    if block.heading:
        size = max(TEXT + 1, 26 - 5 * block.heading)
        return (
            f'<p style="font-size:{size}px;margin:4px 0"><br style="font-size:4px"><b>{words}</b></p>',
            None,
        )
    if block.indent:
        words = ("• " if block.number is None else f"{block.number}. ") + words
    if block.quoted:
        return (
            f'<table width="100%" cellpadding="6" bgcolor="{INKS["card"]}"><tr><td><i>{words}</i></td></tr></table>',
            None,
        )
    return f'<p style="margin:0 0 0 {14 * block.indent}px">{words}</p>', None


def _words(runs: Runs) -> str:
    def styled(run: Run) -> str:
        text = escape(run.text).replace("\n", "<br>")
        text = f"<b>{text}</b>" if run.bold else text
        return f"<i>{text}</i>" if run.italic else text

    return "".join(map(styled, runs))
