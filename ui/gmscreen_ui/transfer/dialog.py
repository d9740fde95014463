"""The window in which an import is read, checked and applied."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QTableView, QWidget

from gmscreen import cells
from gmscreen.exchange import importing
from gmscreen.exchange.candidate import Part
from gmscreen.exchange.importing import OnDuplicate
from gmscreen.exchange.table import INTO_NOTES, LEFT_OUT
from gmscreen.i18n import _, ngettext
from gmscreen.progress import Progress
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.transfer.preview import FIRST_CELL, LINE, STATE, Preview
from gmscreen_ui.widgets import keyboard, paint, theme
from gmscreen_ui.widgets.button import Button, ButtonFace
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.jobs import JobBar
from gmscreen_ui.widgets.layouts import Surface, arrange, column, discard, row
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import Label, title_text
from gmscreen_ui.widgets.theme import px

T = TypeVar("T")
MEASURED_ROWS = 30
LONGEST_DETAIL = 600


def _chip(label: str, run: Callable[[], object], hint: str = "") -> Button:
    button = Button(label, run, "chip", hint=hint)
    button.setCheckable(True)
    return button


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title_text(f"{_('Import')} — {title}"))
        self.desk = desk
        self.previews: list[Preview] = []
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.progress = JobBar()
        self.rejected.connect(self.progress.cancel)
        self.remarks, self.message = Label(role="small", ink="muted"), Label()
        self.detail = Label(role="small")
        self.view = self._build_view()
        self.flagged = _chip(_("Only rows to check"), self._toggle_flagged)
        self.first_is_header = _chip(_("The first row is a header"), self._toggle_header)
        labels: dict[OnDuplicate, str] = {"skip": _("Skip"), "replace": _("Replace"), "keep": _("Keep both")}
        hint = _("For all duplicates. Right-click a row to choose for it alone.")
        self._choices = {key: _chip(label, partial(self._choose, key), hint) for key, label in labels.items()}
        self._duplicates = Label(role="small", ink="warn", wrap=False)
        self._sheets, self._mapping = Flow(), Flow()
        self._sheet_chips: list[Button] = []
        self.mapping_buttons: list[Button] = []
        self._mapping_area = QScrollArea(widgetResizable=True)
        self._mapping_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        holder = Surface("clear")
        holder.setLayout(self._mapping)
        self._mapping_area.setWidget(holder)
        self._tick_all = Button(_("Tick all"), partial(self._tick, True), "chip")
        self._tick_none = Button(_("Tick none"), partial(self._tick, False), "chip")
        self.skip_faulty = Button(_("Skip the faulty rows"), self._skip_faulty)
        self.main_button = Button("", self._apply, "primary")
        self._cancel = Button(_("Cancel"), self.reject, key=keyboard.key_name("Esc"))
        self._body = QWidget()
        tools = Flow(
            self._tick_all,
            self._tick_none,
            self.flagged,
            self.first_is_header,
            self._duplicates,
            *self._choices.values(),
        )
        self._body.setLayout(
            column(self._sheets, self._mapping_area, self.remarks, self.view, self.detail, tools, gap=8)
        )
        foot = row(self.message, self.skip_faulty, self._cancel, self.main_button)
        self.setLayout(column(Label(title, "title"), self.progress, self._body, foot, gap=8, margin=14))
        for widget in (self._body, self.skip_faulty, self.main_button):
            widget.hide()
        self.resize(px(520), px(150))

    def _build_view(self) -> QTableView:
        view = QTableView(showGrid=False, wordWrap=False)
        view.setAccessibleName(_("Rows to import"))
        view.setStyleSheet(f"QTableView::indicator:unchecked {{ border: 1px solid {theme.css('muted')}; }}")
        view.setTabKeyNavigation(False)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(px(26))
        view.horizontalHeader().setHighlightSections(False)
        view.horizontalHeader().setStretchLastSection(True)
        view.horizontalHeader().sectionClicked.connect(self._header_clicked)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._open_row_menu)
        return view

    def load(self, read: Callable[[Progress], list[Part]], ticked: bool = True) -> None:
        self.open()
        self._work(read, partial(self._loaded, ticked))

    def _loaded(self, ticked: bool, parts: list[Part]) -> None:
        self.previews = [Preview(part, self.desk.campaign, self) for part in parts]
        for preview in self.previews:
            preview.unticked = set() if ticked else set(preview.shown)
            preview.dataChanged.connect(self._refresh)
        if len(parts) > 1:
            self._sheet_chips = [_chip(each.part.title, partial(self._show, each)) for each in self.previews]
            arrange(self._sheets, self._sheet_chips)
        room = self.screen().availableGeometry()
        self.resize(min(px(1240), room.width() - px(40)), min(px(660), room.height() - px(70)))
        self.move(room.center() - self.rect().center())
        self._body.show()
        self.main_button.show()
        self._show(self.previews[0])
        self._go_to_problem()

    def _work(self, job: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        def finish(result: T) -> None:
            self._body.setEnabled(True)
            done(result)

        self.view.setModel(None)  # the job is about to change its rows
        self._body.setEnabled(False)
        self.main_button.setEnabled(False)
        self._say(_("Reading…"), "muted")
        self.progress.start(job, finish, self._refused)

    def _refused(self, message: str) -> None:
        self._say(message, "bad")
        self._cancel.relabel(_("Close"), keyboard.key_name("Esc"))

    def _show(self, preview: Preview) -> None:
        self.preview = preview
        preview.show_rows(self.flagged.isChecked())
        if self.view.model() is not preview:
            self.view.setModel(preview)
            self.view.selectionModel().currentRowChanged.connect(self._explain_row)
        for chip, each in zip(self._sheet_chips, self.previews, strict=False):
            chip.turn(each is preview)
        self._show_mapping()
        font = theme.font("small")
        for section in range(preview.columnCount()):
            texts = [preview.headerData(section, Qt.Orientation.Horizontal)]
            texts += [preview.index(n, section).data() for n in range(min(MEASURED_ROWS, preview.rowCount()))]
            widest = max(paint.width_of(str(text), font) for text in texts)
            self.view.setColumnWidth(section, min(widest, px(300 if section == STATE else 150)) + px(16))
        self.view.setColumnWidth(LINE, px(70))
        self.view.setColumnWidth(STATE, max(px(150), self.view.columnWidth(STATE)))
        self._refresh()

    def _show_mapping(self) -> None:
        table, targets = self.preview.table, self.preview.targets()
        old, self.mapping_buttons = self.mapping_buttons, []
        for index, key in enumerate(table.mapping if table else ()):
            assert table
            label = f"{cells.brief(table.header(index))} → {targets[key]}"
            button = Button(on_click=partial(self._open_mapping, index))
            hint, unused = _("Choose what this column holds"), key in (INTO_NOTES, LEFT_OUT)
            button.show_face(
                ButtonFace(label, "chip", hint=hint, tone="warn" if unused else "plain", opens_menu=True)
            )
            self.mapping_buttons.append(button)
        arrange(self._mapping, self.mapping_buttons)
        for button in old:
            discard(button)
        self._mapping_area.setVisible(bool(table))
        self._mapping_area.setFixedHeight(
            min(px(90), self._mapping.heightForWidth(self.width() - px(44)) + px(2))
        )
        self.first_is_header.setVisible(bool(table and not table.merit))
        self.first_is_header.turn(bool(table and table.has_header))

    def _refresh(self) -> None:
        ticked = [(each, *pair) for each in self.previews for pair in each.ticked()]
        faulty = [(each, candidate) for each, candidate, _choice in ticked if candidate.problems]
        doubles = [choice for each, candidate, choice in ticked if each.is_duplicate(candidate)]
        count = len(ticked) - len(faulty) - doubles.count("skip")
        fault = next((each.part.fault for each in self.previews if each.part.fault and each.ticked()), "")
        remarks = list(importing.general_remarks([each.part for each in self.previews]))
        if self.preview.table and not self.preview.table.has_header:
            remarks.insert(0, _("No header was recognised. Choose above what each column holds."))
        self.remarks.say("\n".join(remarks))
        self._duplicates.say(_("Already in the roster ({n}):").format(n=len(doubles)) if doubles else "")
        for key, chip in self._choices.items():
            chip.setVisible(bool(doubles))
            chip.turn(key == self.preview.usual_choice)
        if fault:
            self._say(fault, "bad")
        elif faulty:
            each, first = faulty[0]
            text = ngettext(
                "{n} row has a problem: mend its cell or skip it.",
                "{n} rows have problems: mend their cells or skip them.",
                len(faulty),
            )
            self._say(
                f"{text.format(n=len(faulty))}\n{each.part.place(first)} — {first.problems[0].message}", "bad"
            )
        else:
            self._say(
                _("One undo takes the whole import back.")
                if ticked
                else _("Tick the characters that you want."),
                "muted",
            )
        self._explain_row()
        self.skip_faulty.setVisible(bool(faulty) and not fault)
        self.main_button.relabel(
            ngettext("Import {n} character", "Import {n} characters", count).format(n=count), _("Enter")
        )
        self.main_button.setEnabled(count > 0 and not faulty)

    def _explain_row(self) -> None:
        """In full, as its cell cuts a long message short."""
        current = self.view.currentIndex()
        text, ink = (
            self.preview.state(self.preview.shown[current.row()]) if current.isValid() else ("", "muted")
        )
        self.detail.set_ink(ink)
        self.detail.setText(text[:LONGEST_DETAIL] if ink in ("warn", "bad") else "")

    def _say(self, text: str, ink: str) -> None:
        self.message.setText(text)
        self.message.set_ink(ink)

    def _go_to_problem(self) -> None:
        self.view.setFocus()
        for preview in self.previews:
            for index, candidate in enumerate(preview.part.candidates):
                if candidate.problems and index not in preview.unticked:
                    if preview is not self.preview:
                        self._show(preview)
                    section = FIRST_CELL + (candidate.problems[0].column or 0)
                    self.view.setCurrentIndex(preview.index(preview.shown.index(index), section))
                    return
        self.view.setCurrentIndex(self.preview.index(0, LINE))

    def _menu(self, entries: list[tuple[str, bool, Callable[[], None]]], point: QPoint) -> None:
        pop_up(self, point, (MenuItem(label, run, checked) for label, checked, run in entries))

    def _header_clicked(self, section: int) -> None:
        if self.preview.table and section >= FIRST_CELL:
            self._open_mapping(section - FIRST_CELL)

    def _open_mapping(self, index: int) -> None:
        table, button = self.preview.table, self.mapping_buttons[index]
        assert table
        targets = self.preview.targets().items()
        self._menu(
            [(label, key == table.mapping[index], partial(self._map, index, key)) for key, label in targets],
            button.mapToGlobal(button.rect().bottomLeft()),
        )

    def _map(self, index: int, key: str) -> None:
        assert self.preview.table
        self.preview.table.map(index, key)

        def done(_result: object) -> None:
            self._show(self.preview)
            self.mapping_buttons[index].setFocus()

        self._work(self.preview.table.read, done)

    def _toggle_header(self) -> None:
        preview, table = self.preview, self.preview.table
        assert table
        self.view.setModel(None)  # its rows are about to be others
        table.use_header(None if table.has_header else 0)
        preview.unticked, preview.choices = set(), {}
        self._work(table.read, lambda _result: self._show(preview))

    def _open_row_menu(self, point: QPoint) -> None:
        preview = self.preview
        rows = {preview.shown[index.row()] for index in self.view.selectedIndexes()}

        def choose(choice: OnDuplicate) -> None:
            preview.choices |= dict.fromkeys(rows, choice)
            preview.repaint()

        if any(preview.is_duplicate(preview.part.candidates[index]) for index in rows):
            self._menu(
                [
                    (chip.face.label, key == preview.choice(min(rows)), partial(choose, key))
                    for key, chip in self._choices.items()
                ],
                self.view.viewport().mapToGlobal(point),
            )

    def _choose(self, choice: OnDuplicate) -> None:
        for preview in self.previews:
            preview.usual_choice, preview.choices = choice, {}
        self.preview.repaint()

    def _toggle_flagged(self) -> None:
        self.flagged.turn(not self.flagged.isChecked())
        self._show(self.preview)

    def _tick(self, on: bool) -> None:
        (self.preview.unticked.difference_update if on else self.preview.unticked.update)(self.preview.shown)
        self.preview.repaint()

    def _skip_faulty(self) -> None:
        for preview in self.previews:
            preview.unticked |= {
                n for n, candidate in enumerate(preview.part.candidates) if candidate.problems
            }
        self.preview.repaint()
        self._refresh()

    def _apply(self) -> None:
        self.view.setFocus()  # a cell that is still being typed in counts
        if not self.main_button.isEnabled():
            self._go_to_problem()
            return
        outcome = self.desk.do(
            importing.add, [pair for preview in self.previews for pair in preview.ticked()]
        )
        self.accept()
        if outcome:
            self.desk.show_dock("roster")
            self.desk.notify(str(outcome))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() not in keyboard.ENTER:
            super().keyPressEvent(event)
        elif isinstance(focused, Button):
            focused.click()
        elif focused is self.view and not self.progress.busy:
            self._apply()
