"""Long work in a thread of its own, with progress and a way to cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, Qt, QThread, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.progress import Progress
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.keyboard import key_name
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label, title_text
from gmscreen_ui.widgets.theme import px

T = TypeVar("T")
SHOW_PROGRESS_MS = 100
_thread = threading.local()


class _Cancelled(Exception):
    pass


class _Worker(QThread):
    """It belongs to the application, because Qt aborts if a running thread is deleted with its window."""

    asked = Signal()  # emitted by the thread, so Qt queues it

    def __init__(self, work: Callable[[Progress], object]) -> None:
        super().__init__(QCoreApplication.instance())
        self._work = work
        self.progress = (0, 0)
        self.is_over = False
        self.result: Any = None
        self.error: Exception | None = None
        self.calls: SimpleQueue[tuple[Callable[[], object], Future[Any]]] = SimpleQueue()
        self.asked.connect(self.answer, Qt.ConnectionType.QueuedConnection)
        self.finished.connect(self.deleteLater)

    def answer(self) -> None:
        if not self.calls.empty():
            call, outcome = self.calls.get()
            try:
                outcome.set_result(call())
            except Exception as error:
                outcome.set_exception(error)

    def run(self) -> None:
        _thread.worker = self
        try:
            self.result = self._work(self._report)
        except Exception as error:
            self.error = error
        del _thread.worker
        self.is_over = True

    def _report(self, done: int, total: int) -> None:
        self.progress = done, total
        if self.isInterruptionRequested():
            raise _Cancelled


def cancel_all() -> None:
    """Before the campaign that they read is closed, or the process ends."""
    qt = QCoreApplication.instance()
    for worker in qt.findChildren(_Worker) if qt else ():
        worker.requestInterruption()
        while not worker.wait(1):
            worker.answer()


def on_window_thread(function: Callable[..., T], *arguments: object) -> T:
    """Calls it there, and waits. It is for whatever makes Qt connect a signal, as a text document or an image plugin does.

    A job that did so itself would wait for a lock of Qt's while it holds the interpreter. The window's thread may hold
    that lock while it waits for the interpreter, and both would hang for good.
    """
    if (worker := getattr(_thread, "worker", None)) is None:
        return function(*arguments)
    outcome: Future[T] = Future()
    worker.calls.put((partial(function, *arguments), outcome))
    worker.asked.emit()
    return outcome.result()


class JobBar(QProgressBar):
    """Runs one job at a time, and shows while it does. The work must not touch any widget; see `on_window_thread`."""

    def __init__(self) -> None:
        super().__init__(textVisible=False)
        self._worker: _Worker | None = None
        self._ticks = QTimer(self, interval=SHOW_PROGRESS_MS)
        self._ticks.timeout.connect(self._show_progress)
        self.setAccessibleName(_("Progress"))
        self.setFixedHeight(px(6))

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def start(
        self, work: Callable[[Progress], T], done: Callable[[T], object], refused: Callable[[str], object]
    ) -> None:
        self.cancel()
        self._done: Callable[[Any], object] = done
        self._refused = refused
        self._worker = _Worker(work)
        self._worker.finished.connect(self._finish)
        self._worker.start()
        self._show_progress()
        self._ticks.start()
        self.show()

    def cancel(self) -> None:
        if self._worker:
            # It runs on until it next reports, and its end must not pass for that of the next job.
            self._worker.requestInterruption()
            self._worker = None
            self._ticks.stop()
            self.hide()

    def _show_progress(self) -> None:
        if self._worker:
            done, total = self._worker.progress
            self.setMaximum(total)
            self.setValue(done)

    def _finish(self) -> None:
        if self._worker is None or not self._worker.is_over:
            return
        worker, self._worker = self._worker, None
        self._ticks.stop()
        self.hide()
        if isinstance(worker.error, _Cancelled):
            return
        if worker.error is None:
            self._done(worker.result)
        elif isinstance(worker.error, Refusal):
            self._refused(str(worker.error))
        else:
            self._refused(_("Something went wrong in GM Screen."))
            raise worker.error


class JobDialog(QDialog):
    """For a job whose whole outcome is one sentence, which `tell` is given."""

    def __init__(
        self, window: QWidget, title: str, work: Callable[[Progress], str], tell: Callable[[str], object]
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title_text(title))
        self._tell, self.bar = tell, JobBar()
        cancel = Button(_("Cancel"), self.reject, key=key_name("Esc"))
        self.setLayout(column(Label(title, "strong"), self.bar, row(None, cancel), gap=10, margin=14))
        self.setMinimumWidth(px(380))
        self.rejected.connect(self.bar.cancel)
        self.finished.connect(window.activateWindow)
        self.bar.start(work, self._end, self._end)

    def _end(self, outcome: str) -> None:
        self.accept()
        self._tell(outcome)
