"""Long work leaves the window free, says where it stands, and can be cancelled."""

import threading

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gm import LEFT
from gmscreen_ui.printing import pages
from gmscreen_ui.widgets.jobs import JobDialog, cancel_all


def test_printing_the_log_shows_progress_and_a_cancelled_one_leaves_no_file(demo, tmp_path, monkeypatch):
    out, go_on, threads, add = tmp_path / "log.pdf", threading.Event(), [], pages._Typesetter.add

    def slowly(typesetter, block):
        threads.append(threading.current_thread())
        if len(threads) == 3:
            go_on.wait(30)
        add(typesetter, block)

    monkeypatch.setattr(pages._Typesetter, "add", slowly)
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
