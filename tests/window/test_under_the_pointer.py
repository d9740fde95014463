"""What the GM is about to click neither moves nor is covered."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QListWidget

from gmscreen.campaign.rolling import Rolling
from gmscreen.play import overview
from story import (
    with_party,
)


def test_a_list_that_unfolds_by_itself_leaves_the_dice_in_reach(gm):
    with_party(gm, "kosmos").desk.do(overview.set_rolling, Rolling(True, True, True))
    gm.run("action_roll").keys("Ada", "<Tab>").control("difficulty").input.setFocus()
    gm.settle()
    listing, pad = gm.window.findChild(QListWidget, "choices"), gm.form.pad
    assert listing.isVisible() and pad.isVisible()
    assert listing.geometry().bottom() < pad.mapTo(gm.window, QPoint()).y()


def test_hiding_an_effect_stays_in_its_place_while_the_form_is_filled(gm):
    def place():
        return gm.control("secret").input.mapTo(gm.window, QPoint())

    with_party(gm).run("add_effect")
    before = place()
    gm.keys("Ada", "<Tab>")
    assert gm.control("unit/") and place() == before
