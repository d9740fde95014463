"""The GM's lines in the log; naming and splitting evenings; “Previously…”."""

from gmscreen import limits
from gmscreen.campaign import evenings
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.model import Evening
from gmscreen.campaign.phrases import headline
from gmscreen.games import recaps_of
from gmscreen.i18n import _
from gmscreen.play import scenes, showcase
from gmscreen.recap import page, words
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present.display import Option


def label(desk: Desk, evening: Evening) -> str:
    return f"{evenings.title(desk.campaign, evening)} · {words.long_date(evening.began)}"


def add_line(desk: Desk, text: str, secret: bool, scene_id: str | None = None) -> bool:
    """For a `RemarkLine`. That of a scene also stays under it."""
    logged = len(desk.session.log)
    if scene_id:
        desk.do(scenes.add_note, scene_id, text, secret)
    else:
        desk.do(evenings.remark, text, secret)
    if len(desk.session.log) == logged:
        return False
    if desk.campaign.fight:  # the next keys are for the turn; otherwise they are another note
        desk.release_keyboard()
    return True


@registered
def remark(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("A line for the log"), _("Add")
    card = form.section("line")
    text = card.text("text", "", "", _("Note what has just happened…"), step=True, most=limits.REMARK_LENGTH)
    is_public = form.section("secrecy").toggle("public", _("Put this line in the players’ recap too"))
    evenings.remark(draft, text, secret=not is_public)


@registered
def rename(evening_id: str, draft: Draft, form: Form) -> None:
    evening = evenings.find(draft, evening_id)
    form.title = _("Name the evening")
    evenings.rename(draft, evening.id, form.section("name").text("name", _("Name"), evening.name, step=True))


def split(desk: Desk, evening: Evening, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Split the evening"), _("Split")
    campaign, log = draft.campaign, desk.session.log
    end = evenings.end(campaign, log, evening)
    played = [
        (index, entry)
        for index, entry in enumerate(log.stretch(evening.first, end), evening.first)
        if index > evening.first and entry.at and _could_open(desk, entry)
    ]
    moments = {index: entry.at for index, entry in played if entry.at}
    read = campaign.game.phrasebook.read
    options = [Option(index, read(_landmark(entry)), f"{entry.at:%H:%M}") for index, entry in played]
    first = form.section("first").pick("first", _("The next one begins with"), options, step=True)
    if first is not None:
        evenings.split(draft, first, moments[first])


def _landmark(entry: Entry) -> Fact:
    return next((fact for fact in entry.facts if fact.kind == "round"), headline(entry))


def _could_open(desk: Desk, entry: Entry) -> bool:
    """Anything but the middle of a round."""
    kinds = {fact.kind for fact in entry.facts}
    if kinds & {"round", "fight_started", "remark", "secret_remark"}:
        return True
    return entry.fight is None and evenings.is_play(desk.campaign, entry)


def last_time(desk: Desk) -> Evening | None:
    """The evening before tonight's, if there is one; else the last."""
    played = evenings.in_order(desk.campaign)
    last = evenings.last_played(desk.campaign, desk.session.log)
    if len(played) > 1 and not played[-1].ended and last and desk.session.now() - last < evenings.BREAK:
        return played[-2]
    return played[-1] if played else None


def slides(desk: Desk, evening: Evening) -> list[str]:
    told = recaps_of(desk.campaign, desk.session.log).page(evening, for_players=True)
    return page.as_slides(told, _("Previously…"))


def previously_label(desk: Desk, texts: list[str]) -> str:
    showing = desk.campaign.overview.showcase.text
    if showing not in texts:
        return _("Previously…")
    place = texts.index(showing) + 1
    text = _("Next page ({n}/{pages})") if place < len(texts) else _("Withdraw ({n}/{pages})")
    return text.format(n=place, pages=len(texts))


def show_previously(desk: Desk, evening: Evening | None) -> None:
    """Shows the next page of the players' recap; after the last, nothing."""
    if evening is not None:
        texts, showing = [*slides(desk, evening), ""], desk.campaign.overview.showcase.text
        following = texts.index(showing) + 1 if showing and showing in texts else 0
        desk.do(showcase.show, texts[following], None)


def turn_page(desk: Desk) -> None:
    """Only while the players are reading the recap."""
    evening = last_time(desk)
    if evening and desk.campaign.overview.showcase.text in slides(desk, evening):
        show_previously(desk, evening)
