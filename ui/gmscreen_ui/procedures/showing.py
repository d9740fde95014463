"""The one way by which a text or a picture reaches the players, and the way back."""

from gmscreen import cells
from gmscreen.campaign.log import Entry
from gmscreen.campaign.phrases import headline
from gmscreen.documents.blocks import Runs
from gmscreen.i18n import _
from gmscreen.play import handouts, showcase, withholding
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import evenings


def toggle_handout(desk: Desk, handout_id: str) -> None:
    """Withdraws it if it is showing. The first time, the GM sees it as the players will."""
    handout = desk.campaign.handouts[handout_id]
    if handouts.is_showing(desk.campaign, handout):
        desk.do(handouts.withdraw)
    elif handouts.is_approved(desk.campaign, handout.text, handout.picture):
        desk.do(handouts.show, handout_id)
    else:
        desk.look_first(handout.scene, handout_id, ())


def toggle_passage(desk: Desk, scene_id: str, runs: Runs) -> None:
    """The same for words of a scene."""
    from gmscreen.notation import for_players
    from gmscreen.scenario import scene_handouts  # it brings the readers of documents

    text = for_players.of(runs, desk.campaign.scenes[scene_id].released).text
    if text and desk.campaign.overview.showcase.text == text:
        desk.do(handouts.withdraw)
    elif text and handouts.is_approved(desk.campaign, text):
        desk.do(scene_handouts.show_passage, scene_id, text)
    else:
        desk.look_first(scene_id, None, runs)


def turn_page(desk: Desk, by: int) -> None:
    if len(showcase.pages(desk.campaign.overview.showcase.text)) > 1:
        desk.do(showcase.turn_page, by)
    elif by > 0:
        evenings.turn_page(desk)


def take_back(desk: Desk, entry: Entry) -> None:
    """From the players' screen and from their recap."""
    entries = withholding.with_repeats(desk.campaign, desk.session.log, entry)
    desk.do(withholding.withhold, entries, withholding.key_in(entry))


def take_back_last(desk: Desk) -> None:
    if entry := withholding.last_shown(desk.campaign, desk.session.log):
        take_back(desk, entry)
        told = desk.campaign.game.phrasebook.read(headline(entry))
        desk.notify(_("Out of the players’ recap: {what}").format(what=cells.brief(told)))


def clear_if_left_over(desk: Desk) -> None:
    if withholding.is_left_over(desk.campaign, desk.session.log, desk.session.now()):
        desk.do(handouts.withdraw)
