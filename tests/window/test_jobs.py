"""Long work leaves the window free, says where it stands, and can be cancelled."""

import threading

from PySide6.QtGui import QImage, QImageReader, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gm import LEFT
from gmscreen.progress import counted
from gmscreen_ui.printing import pages, texts
from gmscreen_ui.widgets import pictures
from gmscreen_ui.widgets.jobs import JobDialog, cancel_all
from manuscripts import SAMPLES
from story import drop, preview


def test_printing_the_log_shows_progress_and_a_cancelled_one_leaves_no_file(demo, tmp_path, monkeypatch):
    out, go_on, threads = tmp_path / "log.pdf", threading.Event(), []

    def slowly(progress):
        for number in counted(range(500), 500, progress):
            threads.append(threading.current_thread())
            if number == 250:
                go_on.wait(30)
            yield pages.PrintedPart("A line")

    monkeypatch.setattr(texts, "log_pages", lambda *_log: pages.Printout("Log", slowly))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_asked: (str(out), ""))
    QTest.mouseClick(demo.run("print").choose("what", "The campaign log").form.main_button, LEFT)
    demo.settle(jobs=False)
    dialog = demo.window.findChild(JobDialog)
    demo.qtbot.waitUntil(lambda: 0 < dialog.bar.value() < dialog.bar.maximum())
    demo.click("Cancel", dialog)
    go_on.set()
    cancel_all()
    assert threading.main_thread() not in threads
    assert (out.exists(), demo.window.findChild(JobDialog), demo.toast) == (False, None, "")


def test_no_job_makes_qt_connect_signals_outside_the_windows_thread(gm, tmp_path, monkeypatch):
    """Where one did, the app hung now and then, which no quick test can wait for."""
    threads = {}

    def watched(name, function):
        def call(*arguments, **named):
            threads.setdefault(name, set()).add(threading.current_thread())
            return function(*arguments, **named)

        return call

    class Reader(QImageReader):
        def format(self):
            is_first, self.has_sniffed = not hasattr(self, "has_sniffed"), True
            return watched("sniffing", super().format)() if is_first else super().format()

    class Image(QImage):
        fromData = watched("decoding", QImage.fromData)

    monkeypatch.setattr(pictures, "QImageReader", Reader)
    monkeypatch.setattr(
        pages,
        "QTextDocument",
        type("Text", (QTextDocument,), {"__init__": watched("layout", QTextDocument.__init__)}),
    )
    drop(gm.new_campaign("kosmos"), SAMPLES / "honey-of-myrtos.docx")
    gm.click("Import", preview(gm))
    monkeypatch.setattr(pictures, "QImage", Image)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_asked: (str(tmp_path / "a.pdf"), ""))
    gm.run("print").form.answer("what", "scenario")
    gm.apply()
    assert threads == {name: {threading.main_thread()} for name in ("sniffing", "decoding", "layout")}
