"""What a GM does with a scenario in the window."""

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from gmscreen.campaign import evenings
from gmscreen.games import recaps_of
from gmscreen.play import arms, roster, scenes
from gmscreen_ui.players import public
from gmscreen_ui.transfer.scenario_review.cards import PersonCard
from gmscreen_ui.transfer.scenario_review.dialog import ScenarioDialog
from mouse import right_click

PCS = ("Ada", "Bo", "Cy", "Di")


def with_party(gm, game="goblins", text=""):
    gm.new_campaign(game)
    for name in PCS:
        gm.desk.do(roster.create, name, "pc")
    if text:
        yard = gm.desk.do(scenes.add, "Yard")
        gm.desk.do(scenes.write, yard, text)
    return gm.click("Play")


def page(gm):
    return gm.panel("scene").page


def drop(gm, path, widget=None):
    mime, widget = QMimeData(), widget or gm.window
    mime.setUrls([QUrl.fromLocalFile(path)])
    details = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(widget.rect().center(), *details))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), *details))
    gm.settle()


def preview(gm):
    return next((dialog for dialog in gm.window.findChildren(ScenarioDialog) if dialog.isVisible()), None)


def review_go_to(gm, title):
    """Clicks a character or a scene in the review's outline."""
    tree = preview(gm).outline
    item = next(
        each
        for n in range(tree.topLevelItemCount())
        if (each := tree.topLevelItem(n)).text(0).strip() == title
    )
    tree.scrollToItem(item)
    return gm.click_on(tree.viewport(), tree.visualItemRect(item).center())


def person_card(gm, name):
    cards = preview(gm).page.widget().findChildren(PersonCard)
    return next(card for card in cards if card.name.text() == name)


def scene(gm, title):
    return next(each for each in gm.campaign.scenes.values() if each.title == title)


def titles(gm):
    return [each.title for each in scenes.in_order(gm.campaign)]


def open_scene(gm, title):
    tree = gm.panel("outline").tree
    (item,) = tree.findItems(title, Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchRecursive)
    tree.scrollToItem(item)
    return gm.click_on(tree.viewport(), tree.visualItemRect(item).center())


def live_words(gm):
    """The links of the scene on show, by their words."""
    found = {}
    for text in gm.panel("scene").page.texts:
        for start, end, _target in text.links:
            cursor = QTextCursor(text.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            found[cursor.selectedText()] = text, next(text.rects_of(start, end)).center().toPoint()
    return found


def click_words(gm, words):
    text, point = live_words(gm)[words]
    return gm.click_on(text.viewport(), point)


def point_at_words(gm, words):
    """The text of the scene on show that holds them, and a point on them."""
    for text in gm.panel("scene").page.texts:
        if not (cursor := text.document().find(words)).isNull():
            return text, next(
                text.rects_of(cursor.selectionStart(), cursor.selectionEnd())
            ).center().toPoint()
    raise AssertionError(f"no {words!r} in the scene")


def choose_on_words(gm, words, label):
    """In the menu of a right click."""
    text, point = point_at_words(gm, words)
    return right_click(gm, text.viewport(), point).click_in_menu(label)


def tick_box(gm, text, place=0):
    return gm.click_on(text.viewport(), list(text.boxes())[place][1].center().toPoint())


def fell(gm, *names):
    for name in names:
        out = {"fate": "knocked_out"} if gm.campaign.game.key == "goblins" else {"wounds": 99}
        gm.desk.do(roster.overrule, gm.character(name).id, replace(gm.sheet(name), **out), "", 0)
    gm.settle()
    return gm


def finish(gm):
    before = len(gm.session.log)
    return gm if len(gm.apply().session.log) > before else gm.apply()


def fighters(gm):
    return sorted(gm.campaign.characters[each.id].name for each in gm.campaign.fight.order)


def known_to_players(gm):
    told = (fact for entry in gm.session.log for fact in entry.for_players())
    recaps = recaps_of(gm.campaign, gm.session.log)
    pages = [recaps.page(evening, for_players=True) for evening in gm.campaign.evenings.values()]
    return f"{gm.campaign.game.phrasebook.read(*told)} {pages} {public.build(gm.session, gm.window.game)}"


def arms_of(gm, name):
    return [each.figures for each in arms.of(gm.campaign, gm.character(name).id)]


def with_guards(gm, text):
    with_party(gm, text=text)
    for name, kind in (("Guard", "template"), ("Odo", "npc"), ("Vlad", "npc")):
        gm.desk.do(roster.create, name, kind)
    return open_scene(gm, "Yard")


def foes(gm):
    order = gm.campaign.fight.order
    return {gm.campaign.characters[each.id].name: each for each in order if each.side != "party"}


def recap(gm):
    told = recaps_of(gm.campaign, gm.session.log).page(evenings.in_order(gm.campaign)[-1], False)
    return " ".join(each.text for each in told.paragraphs)


def offers(gm):
    return gm.panel("calculator").offers


def logged(gm):
    return [gm.campaign.game.phrasebook.read(*entry.facts) for entry in gm.session.log]
