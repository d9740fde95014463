"""The window in which a scenario is read, reviewed and brought in, or brought up to date."""

from functools import partial
from pathlib import Path, PurePath

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from gmscreen.documents import encoding
from gmscreen.errors import Refusal
from gmscreen.i18n import _, ngettext
from gmscreen.play import handouts, scenes
from gmscreen.scenario import answers, applying, proposals
from gmscreen.scenario.answers import Answer, GiveRole
from gmscreen.scenario.pdf import pages
from gmscreen.scenario.proposals import Proposal
from gmscreen.scenario.reviewing import Review
from gmscreen.text import labelled
from gmscreen_ui.forms.kept import REVIEW
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.transfer.pdf_page import PdfPageDialog
from gmscreen_ui.transfer.scenario_review import focus
from gmscreen_ui.transfer.scenario_review.cards import QuestionCard, choices
from gmscreen_ui.transfer.scenario_review.loading import Loaded, Request, extent, is_asking, load
from gmscreen_ui.transfer.scenario_review.page import ReviewPage
from gmscreen_ui.transfer.scenario_review.pdf_tools import PdfTools
from gmscreen_ui.transfer.scenario_review.sides import Outline, Questions, first_words
from gmscreen_ui.widgets import keyboard, monitors
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.jobs import JobBar
from gmscreen_ui.widgets.layouts import Surface, column, row, tab_through
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text import Label, title_text
from gmscreen_ui.widgets.theme import px


def _column(*widgets: QWidget) -> Surface:
    surface = Surface("column")
    surface.setLayout(layout := column(*widgets, gap=4, margin=4))
    layout.setStretch(0, 1)
    return surface


class ScenarioDialog(QDialog):
    def __init__(self, window: QWidget, desk: Desk, request: Request) -> None:
        super().__init__(window)
        name = PurePath(request.path).name or _("Pasted text")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("docked")
        self.setWindowTitle(title_text(labelled(_("Import a scenario"), name)))
        self._desk, self._request, self._name = desk, request, name
        self._loaded: Loaded | None = None
        self.review: Review | None = None
        self._current = 0  # the key of a part in the scene on show
        self._repeat: GiveRole | None = None
        self.heading, self.summary, self.bar = (
            Label(handouts.title_for("", name), "title", wrap=False),
            Label(ink="muted"),
            JobBar(),
        )
        self.outline, self.page, self.questions = Outline(), ReviewPage(self._say), Questions(self._say)
        self.outline.setFixedWidth(px(262))
        self.questions.setFixedWidth(px(300))
        self.outline.chosen.connect(self._go_to)
        self.questions.sought.connect(self._go_to)
        self.page.left_by.connect(self._step)
        self.page.mending.connect(lambda mend: self._keep(mend))
        self.page.could_repeat.connect(self._offer_repeat)
        self.message = Label(role="small", ink="muted")
        self.repeat_button = Button("", self._say_again)
        self.undo_button = Button(_("Undo"), self._undo, icon="undo")
        self.give_up_button = Button(_("Give it up"), self.reject)
        self.main_button = Button(_("Import"), self._apply, "primary")
        self._buttons = (self.repeat_button, self.undo_button, self.give_up_button, self.main_button)
        foot = row(self.message, *self._buttons)
        self.page.question.setContentsMargins(px(6), 0, px(6), px(6))
        middle = row(
            _column(self.outline), _column(self.page, self.page.question), _column(self.questions), gap=8
        )
        middle.setStretch(1, 1)
        self.pdf_tools = PdfTools(self._read_pages, self._show_original)
        head = row(self.heading, self.summary, self.pdf_tools, gap=14)
        head.setStretchFactor(self.summary, 1)
        whole = column(head, self.bar, middle, foot, gap=8, margin=10)
        whole.setStretchFactor(middle, 1)
        self.setLayout(whole)
        room = monitors.of(self).availableGeometry()
        self.resize(min(px(1340), room.width() - px(16)), min(px(860), room.height() - px(50)))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):  # a button that has the keyboard would take them as Enter
            QShortcut(QKeySequence(keys), self).activated.connect(self._finish)
        self.rejected.connect(self.bar.cancel)
        self.finished.connect(window.activateWindow)
        self.finished.connect(lambda: desk.session.unfinished.put(REVIEW, None))
        self.pdf_tools.setVisible(pages.is_pdf(request.path))
        self.pdf_tools.pages.show_text(request.pages)
        self._read(request)

    # Reading

    def _read(self, request: Request) -> None:
        self._request, self._loaded, self.review = request, None, None
        self.summary.setText(_("Reading…"))
        self.summary.set_ink("muted")
        for widget in (self.main_button, self.undo_button, self.outline, self.page, self.questions):
            widget.setEnabled(False)
        self.repeat_button.hide()
        self.bar.start(partial(load, request, self._desk.campaign), self._take, self._refuse)

    def _refuse(self, message: str) -> None:
        self.summary.setText(message)
        self.summary.set_ink("bad")

    def _take(self, loaded: Loaded | encoding.UnclearEncoding) -> None:
        self.questions.setEnabled(True)
        if isinstance(loaded, encoding.UnclearEncoding):
            self.summary.setText("")
            self.questions.present(
                None, [QuestionCard(loaded.question, "", choices(loaded.readings, None, self._read_in))]
            )
            focus.stops_in(self.questions)[0].setFocus()
            return
        self._loaded, given = loaded, self._request.answers[: len(loaded.steps) - 1]
        self._request = replace(self._request, answers=given, digest=loaded.steps[0].read.digest)
        for widget in (self.main_button, self.outline, self.page):
            widget.setEnabled(True)
        self.review = Review(loaded.steps[-1], self._desk.campaign)
        self._current = next((each.head.key for each in self.review.listed() if each.body), 0)
        self._refresh()
        if self.pdf_tools.pages.text().strip() == self._request.pages:  # else the GM is typing there
            self.outline.setFocus()

    def _read_in(self, name: str) -> None:
        self._read(replace(self._request, encoding=name, answers=()))

    def _read_as(self, as_new: bool) -> None:
        if as_new != self._request.as_new:
            self._read(replace(self._request, as_new=as_new, answers=()))

    def _read_pages(self, chosen: str) -> None:
        if chosen != self._request.pages and self.isVisible():
            self._read(replace(self._request, pages=chosen, answers=()))
            self._keep()

    # Showing

    def _show_original(self) -> None:
        index = self.review.proposal.read.page_index if self.review else {}
        number = pages.page_of(self.page.blocks_in_view, index)
        PdfPageDialog(self, self._desk, Path(self._request.path), number).show()

    def _refresh(self) -> None:
        assert self._loaded
        review = self.review = Review(self._loaded.steps[-1], self._desk.campaign)
        proposal, section = review.proposal, review.section_with(self._current)
        self._loaded.asking[extent(section)] = is_asking(review, section)
        self.heading.setText(handouts.title_for("", proposal.sections[0].title))
        self.summary.setText(self._summary(review))
        self.summary.set_ink("muted")
        self.outline.present(review, section, self._asking(review))
        self.page.present(review, section)
        with focus.kept_in(self.questions, self.page):
            self.questions.present(review, self._about_the_file(proposal))
        self.main_button.relabel(
            _("Update") if proposal.scenario else _("Import"), keyboard.key_name("Ctrl+Return")
        )
        with focus.kept_in(self.undo_button, self.page):
            self.undo_button.setEnabled(len(self._loaded.steps) > 1)
        self._tell(_("Nothing is shown to the players. One undo takes the whole import back."), "muted")
        if self._repeat and self.repeat_button.isVisible():
            alike = first_words([part for part in proposal.parts if part.key in self._repeat.keys])
            self._tell(labelled(_("In the same style"), alike.replace("\n", " · ")), "muted")

    def _asking(self, review: Review) -> dict[int, bool]:
        assert self._loaded
        known, listed = self._loaded.asking, review.listed()
        known |= {extent(each): is_asking(review, each) for each in listed if extent(each) not in known}
        return {each.head.key: known[extent(each)] for each in listed}

    def _summary(self, review: Review) -> str:
        proposal = review.proposal
        if not proposals.changes_anything(proposal, review.before):
            return labelled(self._name, _("nothing differs"))
        scene_count = len(review.counted())
        characters = len(review.listed_people()) if proposal.scenario else len(review.placed.ids)
        counts = (
            ngettext("{n} scene", "{n} scenes", scene_count).format(n=scene_count),
            ngettext("{n} character", "{n} characters", characters).format(n=characters),
        )
        told = labelled(_("What differs"), ", ".join(counts)) if proposal.scenario else ", ".join(counts)
        return f"{self._name} · {told}"

    def _about_the_file(self, proposal: Proposal) -> list[QuestionCard]:
        assert self._loaded
        found = []
        if title := self._loaded.namesake:
            options = {False: _("Update it"), True: _("Add a copy")}
            question = _("“{name}” is already in the campaign.").format(name=title)
            found.append(
                QuestionCard(
                    question,
                    _(
                        "Your edits, notes and played marks are kept. The rest follows the file, even the foes of a played scene."
                    ),
                    choices(options, self._request.as_new, self._read_as),
                )
            )
        if used := proposal.read.guessed_encoding:
            options_ = {name: label for name, label in encoding.NAMES.items() if encoding.is_a_guess(name)}
            found.append(
                QuestionCard(
                    _("If the accents are wrong, choose another encoding."),
                    "",
                    choices(options_, used, self._read_in),
                )
            )
        return found

    def _tell(self, text: str, ink: str) -> None:
        self.message.setText(text)
        self.message.set_ink(ink)

    def _go_to(self, key: int, person: int = -1) -> None:
        self.page.finish_mending()
        if self.review and key >= 0:
            self._current = key
            self.page.present(self.review, self.review.section_with(key))
            self.page.reveal(key, person)

    def _step(self, by: int) -> None:
        """To the scene before or after."""
        assert self.review and self._loaded
        keys, now = (
            [each.head.key for each in self.review.listed()],
            self.review.section_with(self._current).head.key,
        )
        if now in keys and 0 <= keys.index(now) + by < len(keys):
            self._go_to(keys[keys.index(now) + by])
            self.outline.present(
                self.review, self.review.section_with(self._current), self._asking(self.review)
            )

    # Answering

    def _say(self, answer: Answer) -> None:
        if not self._loaded or not self.isVisible():
            return
        try:
            self._loaded.steps.append(answers.give(self._loaded.steps[-1], answer, self._desk.campaign))
        except Refusal as refusal:
            self._tell(str(refusal), "bad")
            return
        self._request = replace(self._request, answers=(*self._request.answers, answer))
        self._changed()

    def _undo(self) -> None:
        self.page.finish_mending()
        if self._loaded and len(self._loaded.steps) > 1:
            self._loaded.steps.pop()
            self._request = replace(self._request, answers=self._request.answers[:-1])
            self._changed()

    def _changed(self) -> None:
        self._keep()
        with focus.kept_in(self.repeat_button, self.page):
            self.repeat_button.hide()
        self.page.finish_mending()
        later(self, self._refresh)

    def _keep(self, *pending: Answer) -> None:
        kept = replace(self._request, answers=(*self._request.answers, *pending))
        self._desk.session.unfinished.put(REVIEW, kept if kept.answers else None)

    def _offer_repeat(self, answer: GiveRole) -> None:
        self._repeat, n = answer, len(answer.keys)
        self.repeat_button.relabel(
            ngettext("The same for {n} other like it", "The same for {n} others like it", n).format(n=n)
        )
        self.repeat_button.setVisible(n > 0)

    def _say_again(self) -> None:
        if self._repeat:
            self._say(self._repeat)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from left to right. The order is set here, since each answer makes the cards anew."""
        tab_through(
            self.outline, self.page, self.page.question, self.questions, *self._buttons, self.pdf_tools
        )
        if forward and self.page.hasFocus() and (control := self.page.card_ahead()):
            control.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().focusNextPrevChild(forward)
        for area in (self.page, self.questions):
            if (focused := self.focusWidget()) is not area and area.isAncestorOf(focused):
                area.ensureWidgetVisible(focused)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_answered = bool(self._request.answers)
        if event.matches(QKeySequence.StandardKey.Undo):
            self._undo()
        elif event.key() in keyboard.ENTER and not self.pdf_tools.pages.hasFocus():
            if not is_answered:
                self._apply()
        elif not (event.key() == Qt.Key.Key_Escape and is_answered):  # only the button throws answers away
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self.page.editor:
            self.page.finish_mending()
        else:
            self._apply()

    def _apply(self) -> None:
        self.page.setFocus()  # a name or a text that is still being typed counts
        self.page.finish_mending()
        if self._loaded is None or not self.isVisible():  # a double click comes here twice
            return
        desk, proposal = self._desk, self._loaded.steps[-1]
        source = desk.campaign.source_of(proposal.scenario or "")
        read = proposal.read
        is_same = source and (source.path, source.digest, source.pages) == (
            read.path,
            read.digest,
            read.pages,
        )
        if (
            is_same
            and len(self._loaded.steps) == 1
            and not proposals.changes_anything(proposal, desk.campaign)
        ):
            self.accept()
            return
        desk.session.unfinished.put(REVIEW, None)  # first, so that one save holds both changes
        try:
            scenario_id = desk.session.do(applying.apply, proposal)
        except Refusal as refusal:
            self._keep()
            self._tell(str(refusal), "bad")
            return
        self.accept()
        desk.run_command("layout_play")
        if not proposal.scenario:
            held = scenes.branch(desk.campaign, scenario_id)
            desk.show_scene(next((scene.id for scene in held if scene.text), scenario_id))
