from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from gmscreen import limits
from gmscreen.campaign import fights, roster
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Kind
from gmscreen.i18n import _, shown
from gmscreen.text import clean_name
from gmscreen.values import Name, Value
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option, Tone
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi

T = TypeVar("T")
_LISTED_KINDS: tuple[Kind, ...] = ("template", "npc", "pc")


def _identity(card: Card, name: str, kind: Kind, tags: Sequence[str]) -> tuple[str, Kind, list[str]]:
    name = card.text("name", _("Name"), name, step=True)
    card = card.form.section("kind")
    kinds = {each: _(wording.KINDS[each]) for each in dict.fromkeys((*_LISTED_KINDS, kind))}
    kind = card.choice("kind", _("Kind"), kinds, kind)
    explanations = {
        "template": _("A model for numbered copies, such as Guard 1 to 6. It is never hurt itself."),
        "npc": _("One person, who keeps wounds and gear from one fight to the next."),
        "pc": _("A member of the party, who joins every fight and keeps their state."),
        "extra": _("A copy that goes when the fight ends. Make it a named NPC to keep it."),
    }
    card.say(explanations[kind])
    typed = card.text("tags", _("Tags"), ", ".join(tags), _("separated by commas"), most=limits.NOTES_LENGTH)
    return name, kind, typed.split(",")


def new_character(desk: Desk, draft: Draft, form: Form) -> None:
    def created(who: str) -> None:
        desk.selection.last_created = kind
        desk.show_sheet(who)

    form.title, form.apply_label = _("New character"), _("Create")
    # A campaign starts with its party; after that, one character is usually like the last.
    usual = desk.selection.last_created or (
        "template" if draft.campaign.listing("npc", "template") and draft.campaign.listing("pc") else "pc"
    )
    name, kind, tags = _identity(form.section("name"), "", usual, ())
    form.then = partial(created, roster.create(draft, name, kind, tags=tags))


def edit_identity(who: str, draft: Draft, form: Form) -> None:
    character = draft.character(who)
    form.title = character.name
    roster.describe(
        draft, who, *_identity(form.section("name"), character.name, character.kind, character.tags)
    )


def sheet(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    head, who = form.section("head"), desk.selection.who
    if who is None or who not in draft.campaign.characters:
        head.say(_("Click someone in the initiative list or the roster to see their sheet."), look="body")
        return
    character, form.subject = draft.character(who), who
    head.say(character.name, "plain", "title")
    head.say(_(wording.KINDS[character.kind]), "muted", "badge")
    edit = partial(desk.open_dialog, partial(edit_identity, who))
    head.button("identity", "", edit, "flat", icon="edit", hint=_("Name, kind and tags"))
    portrait = partial(desk.run_command, "portrait")
    head.button(
        "portrait", "", portrait, "flat", icon="portrait", hint=_("Portrait: choose, drop or paste a picture")
    )
    if draft.campaign.is_out(who) and head.button("bring_back", _("Bring back")):
        fights.bring_back(draft, who)
    game.sheet(desk, who, draft, form)
    notes = form.section("notes").text("notes", _("GM’s notes"), character.notes, look="notes")
    roster.write_notes(draft, who, notes)


class Chip(Value, frozen=True):
    label: str
    tone: Tone = "plain"
    icon: str = ""
    hint: str = ""


def chips(
    desk: Desk,
    form: Form,
    what: str,
    edit: Callable[[int | None, Draft, Form], None],
    items: Sequence[Chip],
    card: Card | None = None,
) -> None:
    """A chip for each item, which opens it, and one to add another."""
    card = card or form.section(what)
    for index, chip in enumerate(items):
        opens = partial(desk.open_dialog, partial(edit, index))
        card.button(f"{what}/{index}", chip.label, opens, "chip", chip.tone, chip.icon, chip.hint)
    add = partial(desk.open_dialog, partial(edit, None))
    card.button(f"{what}/add", what, add, "chip", "muted", "plus", _("Add: {what}").format(what=what))


def from_catalogue(form: Form, listed: Sequence[tuple[T, str, str]], blank: T, worn: bool = False) -> T:
    """An item, its name and its figures for each entry. The GM starts from one, or from a blank.

    With `worn`, the blank is the item in use, which the list must not cover up.
    """
    options = [Option(index, name, detail) for index, (_item, name, detail) in enumerate(listed)]
    own = Option(len(listed), _("Something else"))
    index = form.section("catalogue").pick(
        "listed",
        _("From the list"),
        [*options, own],
        own.value,
        step=True,
        unfolds=not worn,
        otherwise="name",
    )
    return blank if index is None or index == own.value else listed[index][0]


def item_name(card: Card, current: Name, key: str = "name", label: str = "") -> Name:
    """Left as it was, one of the game's names goes on following the language."""
    typed = card.text(key, label or _("Name"), shown(current), step=key == "name")
    if typed and typed == shown(current):
        return current
    if not typed:
        card.form.require(key, _("Type a name."))
        return ""
    return clean_name(typed, key)


def edit_list(
    form: Form, items: tuple[T, ...], index: int | None, ask: Callable[[T | None], T]
) -> tuple[T, ...]:
    """The list with one item edited or removed, or with a new one if there is no index."""
    if index is None:
        form.apply_label = _("Add")
        return (*items, ask(None))
    edited = ask(items[index])
    if form.section("remove").button("remove", _("Remove"), tone="bad"):
        form.forgive()
        return items[:index] + items[index + 1 :]
    return (*items[:index], edited, *items[index + 1 :])
