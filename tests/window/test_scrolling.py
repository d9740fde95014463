"""What the GM scrolled to stays in view, and what the keyboard reaches comes into view."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from gmscreen_ui.docks.forecast import panel as forecast_panel


def in_view(widget):
    return widget.visibleRegion().boundingRect().height() == widget.height()


def sheet_bar(gm):
    return gm.panel("sheet").view.findChild(QScrollArea).verticalScrollBar()


def active_row_in_view(gm):
    listing = gm.listing
    rect = listing.visualRect(listing.model().index(gm.order.index(gm.active)))
    return QRect(0, 0, rect.width(), listing.viewport().height()).contains(rect)


def test_tab_scrolls_to_each_field_and_leaves_the_sheet_where_it_was(demo):
    page, bar = demo.edit_sheet().panel("sheet").view.stack, sheet_bar(demo)
    demo.control("FOR").input.setFocus()
    while page.focused:
        assert in_view(QApplication.focusWidget()), page.focused
        last = bar.value()
        demo.press("Tab")
    assert bar.value() == last > 0
    bar.setValue(0)
    assert demo.press("Shift+Tab") and page.focused and in_view(QApplication.focusWidget())


def test_the_order_of_play_stays_where_it_was_scrolled_until_the_turn_passes(demo):
    demo.settle_window((1366, 560))
    bar = demo.listing.verticalScrollBar()
    bar.setValue(end := bar.maximum())
    assert not active_row_in_view(demo)
    assert demo.press("X").listing.verticalOffset() == end
    assert active_row_in_view(demo.press("Space"))
    bar.setValue(end)
    assert active_row_in_view(demo.press("Ctrl+Z"))
    demo.press("Down")
    bar.setValue(end)
    assert active_row_in_view(demo.press("Space"))


def test_long_notes_keep_their_place_through_an_action(demo):
    demo.control("notes").input.setPlainText("\n".join(map(str, range(60))))
    demo.control("notes").flush()
    notes = demo.control("notes").input
    notes.verticalScrollBar().setValue(30)
    demo.press("X")
    assert (notes.isVisible(), notes.verticalScrollBar().value()) == (True, 30)
    assert demo.press("Space").control("notes").input.verticalScrollBar().value() == 0


def test_the_log_keeps_its_place_when_its_width_changes(demo):
    bar = demo.panel("log").text.verticalScrollBar()
    assert bar.value() == bar.maximum() > 40
    bar.setValue(bar.maximum() - 40)
    demo.settle_window((1300, 768))
    assert bar.value() == bar.maximum() - 40
    demo.press("Space")
    assert bar.value() == bar.maximum()


def test_the_logs_search_line_leaves_the_rest_to_the_log(demo):
    panel = demo.run("layout_prep").run("show_log").panel("log")
    before = panel.text.height()
    demo.click("Search the log")
    assert before - panel.text.height() < 3 * panel.filters.search.height()


def test_the_wheel_scrolls_over_a_charts_axis(demo, monkeypatch):
    monkeypatch.setattr(forecast_panel, "USUAL_FIGHTS", 20)
    dock = demo.press("F5").panel("forecast")
    demo.click_on(demo.control("subject").input).click_in_menu("The whole scenario: The Forbidden Archives")
    demo.qtbot.waitUntil(lambda: dock.tally is not None and not dock.runner.busy, timeout=60_000)
    demo.settle()
    chart, area = demo.control("wear").widget, dock.findChild(QScrollArea)
    area.ensureWidgetVisible(chart)
    bar = area.verticalScrollBar()
    end = bar.value()
    point = chart.mapTo(demo.window, QPoint(chart.width() // 2, chart.height() - 12))
    assert chart.visibleRegion().contains(chart.mapFrom(demo.window, point))
    QTest.wheelEvent(demo.window.windowHandle(), point, QPoint(0, 120))
    demo.settle()
    assert bar.value() < end


def test_a_row_grows_for_its_badges_when_the_order_of_play_narrows(demo):
    def height():
        demo.settle()
        return demo.listing.visualRect(demo.listing.model().index(demo.order.index("Pustule"))).height()

    demo.listing.setFixedWidth(900)
    wide = height()
    demo.listing.setFixedWidth(200)
    assert height() > wide
