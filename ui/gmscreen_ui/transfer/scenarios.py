"""Bringing in a scenario or pictures, and taking a scenario out."""

from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QApplication,
    QWidget,
)

from gmscreen.campaign.draft import Draft
from gmscreen.documents import contents
from gmscreen.i18n import _
from gmscreen.play import handouts, scenes
from gmscreen.progress import Progress
from gmscreen.scenario import markdown_export, proposals
from gmscreen.scenario.pdf import pages
from gmscreen.storage import paths
from gmscreen_ui.forms.kept import REVIEW
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.transfer import files
from gmscreen_ui.transfer.pdf_page import PdfPageDialog
from gmscreen_ui.transfer.scenario_review.dialog import ScenarioDialog
from gmscreen_ui.transfer.scenario_review.loading import Request
from gmscreen_ui.widgets import pictures


class Scenarios:
    def __init__(self, window: QWidget, desk: Desk) -> None:
        self._window, self._desk = window, desk

    def import_file(self, path: Path | None = None) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (pages.SUFFIX, *contents.SUFFIXES))
        kinds = f"{_('Scenario')} ({patterns});;{_('All files')} (*)"
        if path := path or files.choose(self._window, _("Import a scenario"), kinds):
            self._review(Request(str(path), pages=pages.last_chosen(path, self._desk.campaign)))

    def import_folder(self) -> None:
        if path := files.choose_folder(self._window, _("Import a folder of notes")):
            self._review(Request(str(path)))

    def update(self, scene_id: str) -> None:
        campaign = self._desk.campaign
        if source := campaign.source_of(scenes.scenario_of(campaign, scene_id).id):
            self._review(Request(source.path, encoding=source.encoding, pages=source.pages))

    def show_original(self, scene_id: str) -> None:
        """The page of its PDF on which a scene begins."""
        campaign = self._desk.campaign
        if source := campaign.source_of(scenes.scenario_of(campaign, scene_id).id):
            number = pages.of_scene(campaign.scenes[scene_id], source.page_index)
            PdfPageDialog(self._window, self._desk, Path(source.path), number).show()

    def reopen_review(self) -> None:
        if request := self._desk.session.unfinished.get(REVIEW, Request):
            self._review(request)

    def paste(self) -> None:
        mime = QApplication.clipboard().mimeData()
        self.import_text(*((mime.text(), mime.html()) if mime else ("", "")))

    def import_text(self, text: str, html: str) -> None:
        if text.strip() or html:
            self._review(Request(text=text, html=html))
        else:
            self._desk.notify(_("Copy the text of your scenario, then paste again."))

    def claim(self, given: list[Path] | str, html: str) -> bool:
        """Takes what was dropped or pasted on the window, if it is a scenario."""
        is_story = proposals.is_story(given if isinstance(given, str) else given[0], self._desk.campaign)
        if is_story:
            self.take(given, html)
        return is_story

    def take(self, given: list[Path] | QImage | str, html: str) -> None:
        """What is dropped on a panel of the scenario."""
        if isinstance(given, str):
            self.import_text(given, html)
        elif isinstance(given, QImage) or given[0].suffix.lower() in pictures.SUFFIXES:
            self.add_pictures(given)
        else:
            self.import_file(given[0])

    def _review(self, request: Request) -> None:
        self._desk.finish_typing()
        ScenarioDialog(self._window, self._desk, request).open()

    def export(self, scene_id: str) -> None:
        self._desk.finish_typing()
        campaign = self._desk.campaign
        scenario = scenes.scenario_of(campaign, scene_id)

        def write(path: Path, _progress: Progress) -> None:
            markdown_export.write(path, campaign, scenario.id)

        files.save(
            self._window,
            self._desk.notify,
            _("Export the scenario"),
            scenario.title,
            {".md": "Markdown"},
            write,
        )

    def choose_picture(self) -> None:
        if path := files.choose(self._window, _("Handout"), pictures.file_filter()):
            self.add_pictures([path])

    def add_pictures(self, given: list[Path] | QImage) -> None:
        """To the library. The players see none of them yet."""

        def add(draft: Draft) -> list[str]:
            if isinstance(given, QImage):
                return [handouts.add(draft, "", picture=pictures.for_handout(given))]
            return [
                handouts.add(draft, paths.title_of(path), picture=pictures.for_handout(path))
                for path in given
            ]

        if added := self._desk.do(add):
            self._desk.show_handout(added[-1])
