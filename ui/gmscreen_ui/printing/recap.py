"""Saving a recap as PDF or Markdown."""

from html import escape
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen.exchange.files import write_bytes
from gmscreen.i18n import _
from gmscreen.progress import Progress
from gmscreen.recap.page import Page, RecapParagraph, as_markdown
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.printing import pages
from gmscreen_ui.printing.characters import heading, muted
from gmscreen_ui.transfer import files


def save(window: QWidget, desk: Desk, page: Page, for_players: bool) -> None:
    if not for_players:  # in its name and at its head, so that it is not sent for theirs
        page = replace(page, title=_("{title} (GM only)").format(title=page.title))
    title = f"{desk.campaign.overview.name} - {page.title}"

    def write(path: Path, progress: Progress) -> None:
        if path.suffix.lower() == ".md":
            write_bytes(path, as_markdown(page).encode())
        else:
            blocks = [heading(page.title, 22), muted(page.date), *map(_html, page.paragraphs)]
            pages.write_pdf(
                path, pages.Printout(title, pages.ready(list(map(pages.PrintedPart, blocks)))), progress
            )

    files.save(window, desk.notify, _("Save the recap"), title, {".pdf": "PDF", ".md": "Markdown"}, write)


def _html(paragraph: RecapParagraph) -> str:
    if paragraph.is_heading:
        return f"<br>{heading(paragraph.text, 16)}"
    return f'<p style="font-size:13px;line-height:125%">{escape(paragraph.bulleted)}</p>'
