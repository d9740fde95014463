import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.layouts import column


@pytest.mark.parametrize("name", theme.THEMES)
def test_a_tick_stands_out_from_its_box_and_an_empty_box_from_the_page(qapp, qtbot, name):
    theme.apply(qapp, name, 100)
    dialog, listing = QDialog(), QListWidget()
    qtbot.addWidget(dialog)
    dialog.setLayout(column(listing, margin=0))
    item = QListWidgetItem("", listing)

    def lightnesses(state):
        item.setCheckState(state)
        image = dialog.grab().toImage()
        return [image.pixelColor(x, y).lightness() for x in range(30) for y in range(30)]

    empty, ticked = lightnesses(Qt.CheckState.Unchecked), lightnesses(Qt.CheckState.Checked)
    page = theme.colour("panel").lightness()
    standing_out = sum(abs(lightness - page) > 80 for lightness in empty)
    assert 30 < standing_out < 80, "an outline, and not a filled square"
    assert sum(abs(lightness - page) > 80 for lightness in ticked) in range(5, 80)
