"""Creating, editing and deleting characters and encounters."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Character, Encounter, Gender, Kind, Member, R, S
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language import articles
from gmscreen.language.folding import fold
from gmscreen.play import effects, fights, scenes
from gmscreen.text import capitalised, clean_name, within_length
from gmscreen.values import Name

_FEMININE = re.compile(articles.pattern(*articles.FEMININE), re.IGNORECASE)


def search(campaign: Campaign[S, R], query: str, *kinds: Kind) -> list[Character[S]]:
    found = campaign.of_kind(*kinds)
    for word in fold(query).split():
        found = [c for c in found if word in fold(" ".join((c.name, *c.tags)))]
    return found


def create(
    draft: Draft[S, R],
    name: str,
    kind: Kind,
    sheet: S | None = None,
    tags: Iterable[str] = (),
    notes: str = "",
) -> str:
    if sheet is None:
        sheet = draft.game.new_sheet(kind, draft.rules)
    sheet = draft.game.as_kind(sheet, kind, draft.rules)
    character = Character(new_id(), clean_name(name), kind, sheet, _clean_tags(tags), _clean_notes(notes))
    draft.put(character)
    draft.tell("created", character.id)
    return character.id


def is_blank(character: Character, campaign: Campaign) -> bool:
    """Whether an NPC who was read from a file came with no figures."""
    game, rules = campaign.game, campaign.rules
    return character.kind == "npc" and game.as_kind(character.sheet, "npc", rules) == game.new_sheet(
        "npc", rules
    )


@registered
def introduce(draft: Draft, typed: str, name: str = "") -> str:
    """Returns the id of an NPC who has that name and no figures yet, or who was introduced under it before.

    The id comes from what was typed, since a form keeps their dice under it before they exist.
    That is also the name, unless another is given.
    """
    typed, name = capitalised(clean_name(typed)), capitalised(clean_name(name or typed))
    for attempt in itertools.count():
        who = sha256(f"{typed}/{attempt}".encode(errors="replace")).hexdigest()[:12]
        if who not in draft.campaign.characters:
            gender: Gender = "feminine" if _FEMININE.match(name) else "masculine"
            sheet = draft.game.new_sheet("npc", draft.rules)
            draft.put(Character(who, name, "npc", sheet, gender=gender, has_figures=False))
            draft.tell("created", who)
        if draft.character(who).name == name:
            break
    return who


@registered
def duplicate(draft: Draft, who: str) -> str:
    original = draft.character(who)
    name = _("{name} (copy)").format(name=original.name[: limits.NAME_LENGTH - 10])
    kind: Kind = "npc" if original.kind == "extra" else original.kind
    copy = create(draft, name, kind, draft.game.fresh(original.sheet), original.tags, original.notes)
    kept = replace(draft.character(copy), gender=original.gender, belongings=original.belongings)
    draft.put(
        replace(kept, portrait=original.portrait, has_figures=original.has_figures, alias=original.alias)
    )
    return copy


def describe(draft: Draft, who: str, name: str, kind: Kind, tags: Iterable[str]) -> None:
    old = draft.character(who)
    name = old.name if name == old.name else clean_name(name)
    new = replace(_as_kind(draft, old, kind), name=name, tags=_clean_tags(tags))
    if new.name != old.name:
        draft.tell("renamed", who, target=new.name)
        scenes.keep_name(draft, old)
    elif new != old:
        draft.tell("edited", who)
    draft.put(new)


def _as_kind(draft: Draft, old: Character, kind: Kind) -> Character:
    if kind == old.kind:
        return old
    if kind == "template" and draft.campaign.is_in_any_fight(old.id):
        raise Refusal(_("Someone who is in the fight cannot become a template."), "kind")
    sheet = draft.game.as_kind(old.sheet, kind, draft.rules)
    return replace(old, kind=kind, sheet=sheet, loss=None, absent=False, elsewhere=False, has_figures=True)


def edit_many(
    draft: Draft[S, R],
    chosen: Iterable[str],
    add: Iterable[str],
    remove: Sequence[str],
    kind: Kind | None,
    edit: Callable[[S], S],
) -> None:
    """Adds and removes tags, changes the kind if one is given, and passes each sheet through `edit`."""
    added, changed = _clean_tags(add), []
    for old in map(draft.character, chosen):
        new = _as_kind(draft, old, kind or old.kind)
        new = replace(new, tags=tuple(tag for tag in dict.fromkeys((*old.tags, *added)) if tag not in remove))
        if (sheet := edit(new.sheet)) != new.sheet:
            new = replace(
                new, sheet=draft.game.carried_over(new.sheet, draft.rules, sheet, draft.rules), loss=None
            )
        if new != old:
            changed.append(new)
    if changed:
        draft.put(*changed)
        draft.tell("edited_many", n=len(changed))


def write_notes(draft: Draft, who: str, notes: str) -> None:
    if notes != draft.character(who).notes:
        draft.put(replace(draft.character(who), notes=_clean_notes(notes)))
        draft.tell("edited", who)
        draft.mark_as_typing()


def edit_sheet(draft: Draft[S, R], who: str, sheet: S) -> None:
    before = draft.sheet(who)
    if sheet != before:
        health = draft.campaign.health(who)[0]
        draft.put_sheet(who, draft.game.carried_over(before, draft.rules, sheet, draft.rules))
        # What an edit does to their health is no part of the toll of the fight.
        if (shift := draft.campaign.health(who)[0] - health) and (own := draft.campaign.combatant(who)):
            draft.put_combatant(replace(own, health_on_entry=own.health_on_entry + shift))
        draft.put(replace(draft.character(who), has_figures=True))
        draft.tell("edited", who)


def overrule(draft: Draft[S, R], who: str, sheet: S, what: Name, value: int) -> None:
    """The GM's word on a number that the rules would otherwise keep."""
    if sheet != draft.sheet(who):
        draft.put_sheet(who, sheet)
        draft.tell("set", who, what=what, n=value)


@registered
def delete(draft: Draft, *chosen: str) -> None:
    if len(chosen) == 1:
        draft.tell("deleted", chosen[0])
    else:
        draft.tell("deleted_many", n=len(chosen))
    for who in chosen:
        if draft.campaign.combatant(who):
            fights.remove(draft, who)
        if who in draft.campaign.characters and draft.campaign.effects:
            effects.no_more_turns(draft, who)
    gone = set(chosen)
    for encounter in draft.campaign.encounters.values():
        for who in gone.intersection(member.character for member in encounter.members):
            draft.tell("left_encounter", who, name=encounter.name)
    for fight in draft.campaign.fights.values():
        for who in gone.intersection(member.character for member in fight.reinforcements):
            draft.tell("no_longer_awaited", who, name=fight.name)
    draft.remove(*(character for character in draft.campaign.characters.values() if character.id in gone))


def save_encounter(draft: Draft, encounter: Encounter) -> str:
    """One with an empty id is new."""
    name, notes = clean_name(encounter.name), _clean_notes(encounter.notes)
    encounter = replace(encounter, id=encounter.id or new_id(), name=name, notes=notes)
    if encounter != draft.campaign.encounters.get(encounter.id):
        draft.put(encounter)
        draft.tell("encounter_saved", name=encounter.name)
    return encounter.id


def add_member(draft: Draft, encounter_id: str, who: str, count: int = 1) -> None:
    encounter, character = draft.campaign.encounters[encounter_id], draft.character(who)
    if character.kind not in ("npc", "template"):
        raise Refusal(_("An encounter takes NPCs and templates. The party always joins."))
    if character.kind == "npc" and any(member.character == who for member in encounter.members):
        raise Refusal(_("{who} is already in this encounter.").format(who=character.name), "add")
    member = Member(who, min(count, limits.COMBATANTS) if character.kind == "template" else 1)
    save_encounter(draft, replace(encounter, members=(*encounter.members, member)))


def add_members(draft: Draft, encounter_id: str | None, chosen: Sequence[str]) -> str:
    """For a selection: a template that is there already counts one more. With no encounter, makes one."""
    encounter = draft.campaign.encounters.get(encounter_id or "") or Encounter("", _("New encounter"))
    members = list(encounter.members)
    wanted = [each for each in map(draft.character, chosen) if each.kind in ("npc", "template")]
    if not wanted:
        raise Refusal(_("An encounter takes NPCs and templates. The party always joins."))
    for character in wanted:
        index = next((n for n, member in enumerate(members) if member.character == character.id), None)
        if index is None:
            members.append(Member(character.id))
        elif character.kind == "template":
            members[index] = replace(members[index], count=members[index].count + 1)
        elif len(wanted) == 1:
            raise Refusal(_("{who} is already in this encounter.").format(who=character.name))
        if len(members) > limits.COMBATANTS:
            raise Refusal(_("A fight holds at most {most} combatants.").format(most=limits.COMBATANTS))
    return save_encounter(draft, replace(encounter, members=tuple(members)))


def delete_encounter(draft: Draft, encounter_id: str) -> None:
    encounter = draft.campaign.encounters[encounter_id]
    draft.remove(encounter)
    draft.tell("encounter_deleted", name=encounter.name)


def _clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(clean_name(tag, "tags") for tag in tags if tag.strip()))


def _clean_notes(notes: str) -> str:
    return within_length(notes, limits.NOTES_LENGTH, "notes")
