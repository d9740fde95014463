"""The window in which an import is read, checked and applied."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gmscreen import cells
from gmscreen.documents import encoding
from gmscreen.exchange import importing
from gmscreen.exchange.candidate import ImportPart
from gmscreen.exchange.games import format_of
from gmscreen.exchange.sources import ImportOptions
from gmscreen.exchange.stat_blocks.text_import import TextImport
from gmscreen.i18n import _, ngettext
from gmscreen.progress import Progress
from gmscreen.text import labelled
from gmscreen_ui.forms.kept import IMPORT
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.transfer.question import Question
from gmscreen_ui.transfer.review import Review, chip
from gmscreen_ui.widgets import keyboard, monitors
from gmscreen_ui.widgets.button import Button, ButtonFace
from gmscreen_ui.widgets.jobs import JobBar
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import MenuItem, drop_down
from gmscreen_ui.widgets.text import Label, title_text
from gmscreen_ui.widgets.theme import px

T = TypeVar("T")
Read = Callable[[Progress, ImportOptions], list[ImportPart]]


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, title: str, read: Read, ticked: bool = True) -> None:
        super().__init__(parent)
        self.setWindowTitle(title_text(f"{_('Import')} — {title}"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.desk, self._title, self._read, self._ticked = desk, title, read, ticked
        self._options = ImportOptions()
        self.progress, self.message = JobBar(), Label()
        self.rejected.connect(self.progress.cancel)
        self._first_is_header = chip(_("The first row is a header"), self._toggle_header)
        hint = _("The rules add Strength to damage, so it is taken out of a figure that has it already.")
        self._includes_strength = chip(_("Damage includes Strength"), self._toggle_strength, hint)
        self._encoding = Button(on_click=self._open_encodings)
        self._are_pcs = chip(_("These are PCs"), self._toggle_pcs)
        self.review = Review(
            desk.campaign, self._first_is_header, self._are_pcs, self._includes_strength, self._encoding
        )
        self.main_button = Button("", self._apply, "primary")
        self.review.changed.connect(self._refresh)
        self.review.mapping.chosen.connect(self._map)
        self.review.text.typed.connect(lambda: self.main_button.setEnabled(False))
        self.review.text.typed.connect(lambda: self._keep(self.review.text.toPlainText()))
        self.review.text.paused.connect(self._read_typed_text)
        self.finished.connect(lambda: desk.session.unfinished.put(IMPORT, None))
        self._skip_faulty = Button(_("Skip the faulty rows"), self.review.skip_faulty)
        self._cancel = Button(_("Cancel"), self.reject, key=keyboard.key_name("Esc"))
        foot = row(self.message, self._skip_faulty, self._cancel, self.main_button)
        self.question = Question()
        whole = column(
            Label(title, "title"), self.progress, self.question, self.review, foot, gap=8, margin=14
        )
        whole.setStretchFactor(self.review, 1)
        self.setLayout(whole)
        for widget in (self.question, self.review, self._skip_faulty, self.main_button):
            widget.hide()
        self.resize(px(520), px(150))

    # Reading

    def load(self) -> None:
        def read(progress: Progress) -> list[ImportPart] | encoding.UnclearEncoding:
            try:
                return self._read(progress, self._options)
            except encoding.UnclearEncoding as unclear:
                return unclear

        self.open()
        self.question.hide()
        self._work(read, self._loaded)

    def _ask_encoding(self, unclear: encoding.UnclearEncoding) -> None:
        def choose(name: str) -> None:
            self._options = self._options._replace(if_unclear=name)
            self.load()

        self._say("", "muted")
        readings = unclear.readings.items()
        self.question.ask(
            unclear.question,
            {f"{word} ({encoding.NAMES[name]})": partial(choose, name) for name, word in readings},
        )
        self.question.take_keyboard()

    def _loaded(self, parts: list[ImportPart] | encoding.UnclearEncoding) -> None:
        if isinstance(parts, encoding.UnclearEncoding):
            self._ask_encoding(parts)
            return
        if self.review.isHidden():
            is_one = isinstance(parts[0], TextImport) and sum(len(part.candidates) for part in parts) == 1
            room = monitors.of(self).availableGeometry()
            width, height = (1040, 560) if is_one else (1240, 660)
            self.resize(min(px(width), room.width() - px(40)), min(px(height), room.height() - px(70)))
            self.move(room.center() - self.rect().center())
            self.review.show()
            self.main_button.show()
        self.review.take(parts, self._ticked)
        for preview in self.review.previews:
            preview.mended.connect(self._keep)
        self._go_to_problem()

    def _go_to_problem(self) -> None:
        self.review.go_to_problem()
        if not self.question.isHidden():
            self.question.take_keyboard()

    def _keep(self, text: str) -> None:
        self.desk.session.unfinished.put(IMPORT, (self._title, text))

    def _work(self, job: Callable[[Progress], T], done: Callable[[T], None], typing: bool = False) -> None:
        def finish(result: T) -> None:
            self.review.setEnabled(True)
            done(result)

        self.review.view.setModel(None)  # the job is about to change its rows
        self.review.setEnabled(typing)
        self.main_button.setEnabled(False)
        self._say(_("Reading…"), "muted")
        self.progress.start(job, finish, self._refused)

    def _refused(self, message: str) -> None:
        if self.review.isHidden():
            self._cancel.relabel(_("Close"), keyboard.key_name("Esc"))
        else:  # what was read before still stands
            self.review.setEnabled(True)
            self._show_again()
        self._say(message, "bad")

    def _show_again(self, _result: object = None) -> None:
        self.review.show_preview(self.review.preview)

    def _map(self, column: int, key: str) -> None:
        def done(_result: object) -> None:
            self._show_again()
            self.review.mapping.buttons[column].setFocus()

        if table := self.review.preview.table:
            table.map(column, key)
            self._work(table.read, done)

    def _toggle_header(self) -> None:
        preview = self.review.preview
        if table := preview.table:
            self.review.view.setModel(None)  # its rows are about to be others
            table.use_header(None if table.has_header else 0)
            preview.unticked, preview.choices = set(), {}
            self._work(table.read, self._show_again)

    def _toggle_pcs(self) -> None:
        if (blocks := self.review.preview.blocks) and not self.progress.busy:
            blocks.are_pcs = not blocks.are_pcs
            self._work(blocks.read, self._show_again)

    def _toggle_strength(self) -> None:
        self._settle_strength(not self._includes_strength.isChecked())

    def _settle_strength(self, included: bool) -> None:
        self._options = self._options._replace(includes_strength=included)
        readable = [part for each in self.review.previews if (part := each.table or each.blocks)]

        def read(progress: Progress) -> None:
            for part in readable:
                part.columns.includes_strength = included
                part.read(progress)

        def done(_result: object) -> None:
            self._show_again()
            self.review.take_keyboard()

        if not self.progress.busy:
            self._work(read, done)

    def _read_typed_text(self) -> None:
        preview = self.review.preview
        if self.progress.busy:
            self.review.text.wait_longer()
        elif blocks := preview.blocks:
            before = len(blocks.candidates)

            def done(_result: object) -> None:
                if len(blocks.candidates) != before:
                    preview.unticked, preview.choices = set(), {}
                self._show_again()

            blocks.text = cells.without_invisible(self.review.text.toPlainText())
            self._work(blocks.read, done, typing=True)

    def _open_encodings(self) -> None:
        def choose(name: str) -> None:
            self._options = self._options._replace(encoding=name)
            self.load()

        used = self.review.preview.part.encoding
        items = (
            MenuItem(label, partial(choose, name), name == used) for name, label in encoding.NAMES.items()
        )
        if not self.progress.busy:
            drop_down(self._encoding, items)

    # Showing and applying

    def _refresh(self) -> None:
        self._show_switches()
        previews = self.review.previews
        ticked = [(each, *pair) for each in previews for pair in each.ticked()]
        faulty = [(each.part, candidate) for each, candidate, _choice in ticked if candidate.problems]
        skipped = sum(choice == "skip" for each, candidate, choice in ticked if each.is_duplicate(candidate))
        count = len(ticked) - len(faulty) - skipped
        fault = next((each.part.fault for each in previews if each.part.fault and each.ticked()), "")
        is_asking = any(each.part.may_count_strength_twice and each.ticked() for each in previews)
        if is_asking and self.question.isHidden():
            answers = {_("Yes, take Strength out"): True, _("No, add Strength to it"): False}
            self.question.ask(
                importing.strength_question(),
                {label: partial(self._settle_strength, said) for label, said in answers.items()},
            )
        self.question.setVisible(is_asking)
        if fault:
            self._say(fault, "bad")
        elif faulty:
            part, first = faulty[0]
            advice = ngettext(
                "{n} character has a problem: mend it or skip it.",
                "{n} characters have problems: mend them or skip them.",
                len(faulty),
            )
            self._say(
                f"{advice.format(n=len(faulty))}\n{part.place(first)} — {first.problems[0].message}", "bad"
            )
        elif not any(each.part.candidates for each in previews):
            self._say(_("There are no characters in it."), "bad")
        else:
            self._say(
                _("One undo takes the whole import back.")
                if ticked
                else _("Tick the characters that you want."),
                "muted",
            )
        self._skip_faulty.setVisible(0 < len(faulty) < len(ticked) and not fault)
        label = ngettext("Import {n} character", "Import {n} characters", count).format(n=count)
        self.main_button.relabel(label, _("Enter"))
        self.main_button.setEnabled(count > 0 and not (faulty or is_asking or self.review.text.is_pending))

    def _show_switches(self) -> None:
        preview, chosen = self.review.preview, self._options.includes_strength
        table, used = preview.table, preview.part.encoding
        self._first_is_header.setVisible(bool(table and not table.merit))
        self._first_is_header.turn(bool(table and table.has_header))
        self._are_pcs.setVisible(bool(preview.blocks))
        self._are_pcs.turn(bool(preview.blocks and preview.blocks.are_pcs))
        prints_strength = format_of(self.desk.campaign.game.key).prints_strength
        self._includes_strength.setVisible(prints_strength and bool(table or preview.blocks))
        self._includes_strength.turn(bool(preview.blocks) if chosen is None else chosen)
        self._encoding.setVisible(bool(used) and (encoding.is_a_guess(used) or bool(self._options.encoding)))
        label = labelled(_("Encoding"), encoding.NAMES.get(used, used))
        self._encoding.show_face(ButtonFace(label, "chip", opens_menu=True))

    def _say(self, text: str, ink: str) -> None:
        self.message.setText(text)
        self.message.set_ink(ink)

    def _apply(self) -> None:
        self.review.take_keyboard()  # a cell that is still being typed in counts
        if not self.main_button.isEnabled():
            self._go_to_problem()
            return
        outcome = self.desk.do(
            importing.add, [pair for each in self.review.previews for pair in each.ticked()]
        )
        self.accept()
        if outcome:
            if len(outcome.ids) == 1:
                self.desk.show_sheet(outcome.ids[0])
            else:
                self.desk.show_dock("roster")
            self.desk.notify(str(outcome))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() not in keyboard.ENTER:
            super().keyPressEvent(event)
        elif isinstance(focused, Button):
            focused.click()
        elif focused in (self.review.view, self.review.card) and not self.progress.busy:
            self._apply()
