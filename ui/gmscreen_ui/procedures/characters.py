"""The parts of a character sheet that both games share."""

from functools import partial

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Kind
from gmscreen.i18n import _
from gmscreen.language.agreement import agreeing
from gmscreen.play import fights, identity, roster
from gmscreen.text import within_length
from gmscreen_ui.forms.fields import SheetLine, SheetTitle
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.sheet import SheetEntry
from gmscreen_ui.procedures import belongings, generator, power_cards, scene_forms

_ON_TOP = ("kind", "rank", "give_figures")  # they decide what the rest of the sheet holds
_LISTED_KINDS: tuple[Kind, ...] = ("template", "npc", "pc")


def create(desk: Desk, kind: Kind | None = None) -> None:
    """A blank sheet, ready for its name."""
    # A campaign starts with its party; after that, one character is usually like the last.
    has_both = desk.campaign.listing("npc", "template") and desk.campaign.listing("pc")
    kind = kind or desk.selection.last_created or ("template" if has_both else "pc")
    desk.selection.last_created = kind
    rename(desk, desk.do(roster.create, _("New character"), kind))


def rename(desk: Desk, who: str | None) -> None:
    desk.show_sheet(who)
    desk.selection.wants_name = who is not None
    desk.selection_changed()


def description(game: GameUi, character: Character) -> list[str]:
    """The words under a name: “Hero”, “played by Inès”."""
    played = agreeing(_("played by {name}"), character.gender).format(name=character.player)
    rank = game.rank(character.sheet) if character.has_figures else ""
    words = agreeing(rank, character.gender), played if character.player else ""
    return list(filter(None, words))


@registered
def sheet(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    head, who = form.section("head"), desk.selection.who
    if who is None or who not in draft.campaign.characters:
        head.say(_("Click someone in the initiative list or the roster to see their sheet."), look="body")
        return
    character, form.subject = draft.character(who), who
    portrait = draft.campaign.pictures.get(character.portrait or "")
    title = SheetTitle(
        "name",
        _("Name"),
        character.name,
        portrait=portrait,
        subtitle=" · ".join(description(game, character)),
    )
    if (name := head.sheet_field(title)) is not None:
        roster.describe(draft, who, name, character.kind, character.tags)
    head.on_press("portrait", partial(desk.run_command, "portrait"))
    copy = partial(desk.run_command, "copy_as_text")
    head.button("copy", "", copy, "flat", icon="copy", hint=_("Copy as text"))
    if draft.campaign.is_out(who) and head.button("bring_back", _("Bring back")):
        fights.bring_back(draft, who)
    standing = form.section("standing")
    if character.has_figures:
        _standing(desk, draft, standing, character)
        game.sheet(desk, who, draft, form)
        power_cards.on_sheet(desk, game, who, draft, form)
    else:
        give = partial(desk.open_dialog, partial(generator.give_figures, who))
        standing.button("give_figures", _("Give figures…"), give)
        generator.ask_gender(draft, standing, character)
    belongings.on_sheet(desk, who, draft, form)
    rare = form.section("standing/below")
    rare.fields = [field for field in standing.fields if field.key not in _ON_TOP]
    standing.fields = [field for field in standing.fields if field.key in _ON_TOP]
    _particulars(draft, form.section("particulars"), character)
    notes = form.section("notes").text("notes", _("GM’s notes"), character.notes, look="notes")
    roster.write_notes(draft, who, notes)
    scene_forms.appearances(desk, character, form)


def _standing(desk: Desk, draft: Draft, card: Card, character: Character) -> None:
    """The game's sheet goes on with this card."""
    who, gender = character.id, character.gender
    kinds = {
        each: agreeing(_(wording.KINDS[each]), gender)
        for each in dict.fromkeys((*_LISTED_KINDS, character.kind))
    }
    explanations = {
        "template": _("A model for numbered copies, such as Guard 1 to 6. It is never hurt itself."),
        "npc": _("One person, who keeps wounds and gear from one fight to the next."),
        "pc": _("A member of the party, who joins every fight and keeps their state."),
        "extra": _("A copy that goes when the fight ends. Make it a named NPC to keep it."),
    }
    kind = card.choice("kind", explanations[character.kind], kinds, character.kind, "menu")
    if kind != character.kind:
        _change_kind(draft, character, kind)
        if character.kind != "extra":
            card.form.then = partial(setattr, desk.selection, "last_created", kind)
    if character.kind == "pc":
        presence = {False: agreeing(_("Here tonight"), gender), True: agreeing(_("Absent tonight"), gender)}
        hint = _("The absent are left out of fights, group rolls and forecasts.")
        absent = card.choice("absent", hint, presence, character.absent, "menu")
        if absent != character.absent:
            identity.set_absent(draft, who, absent)
    generator.ask_gender(draft, card, character)


def _change_kind(draft: Draft, character: Character, kind: Kind) -> None:
    """A sheet that is still blank becomes the blank of its new kind."""
    game, rules = draft.game, draft.rules
    roster.describe(draft, character.id, character.name, kind, character.tags)
    if character.sheet == game.as_kind(game.new_sheet(character.kind, rules), character.kind, rules):
        draft.put_sheet(character.id, game.as_kind(game.new_sheet(kind, rules), kind, rules))


def _particulars(draft: Draft, card: Card, character: Character) -> None:
    if character.kind == "pc":
        entries = (SheetEntry(character.player),) if character.player else ()
        label = agreeing(_("Played by"), character.gender)
        line = SheetLine("player", label, character.player, entries=entries, is_list=False)
        if (player := card.sheet_field(line)) is not None:
            identity.set_player(draft, character.id, player)
    tags = tuple(map(SheetEntry, character.tags))
    line = SheetLine("tags", _("Tags"), ", ".join(character.tags), _("separated by commas"), entries=tags)
    if (typed := card.sheet_field(line)) is not None:
        typed = within_length(typed, limits.NOTES_LENGTH, "tags")
        roster.describe(draft, character.id, character.name, character.kind, typed.split(","))
