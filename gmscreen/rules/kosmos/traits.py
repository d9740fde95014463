"""What the boons and flaws that act by themselves bring to a roll or a blow."""

from gmscreen.cells import loose, same_name
from gmscreen.rules.kosmos.sheet import Sheet, Trait, TraitEffect, Weapon
from gmscreen.values import Name, Term, spellings

FOR_ONE_WEAPON: tuple[TraitEffect, ...] = ("weapon", "strong_shot")
CALLS: tuple[TraitEffect, ...] = ("war_cry", "inspire")


def having(sheet: Sheet, *effects: TraitEffect) -> list[Trait]:
    return [trait for trait in sheet.traits if trait.effect in effects]


def terms(sheet: Sheet, effect: TraitEffect) -> tuple[Term, ...]:
    return tuple(Term(trait.name, trait.amount) for trait in having(sheet, effect))


def attack_dice(sheet: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    return tuple(
        Term(trait.name, trait.amount)
        for trait in sheet.traits
        if trait.effect == "attack"
        or (trait.effect == "unarmed" and weapon.kind == "unarmed")
        or (trait.effect == "weapon" and _is_for(trait, sheet, weapon))
    )


def full_strength(sheet: Sheet, weapon: Weapon) -> Trait | None:
    """The boon that puts all of the strength, rather than half, behind this weapon."""
    for trait in sheet.traits:
        if trait.effect == "strong_fists" and weapon.kind == "unarmed":
            return trait
        if trait.effect == "strong_shot" and weapon.kind == "ranged" and _is_for(trait, sheet, weapon):
            return trait
    return None


def on_call(sheet: Sheet, which: tuple[Name, ...], counted: tuple[Term, ...]) -> list[Name]:
    """Those of these boons or flaws that the GM may add to a roll whose dice already hold `counted`."""
    never_a_die = having(
        sheet,
        "vitality",
        "points",
        "protection",
        "strong_fists",
        "strong_shot",
        "recovery",
        "harness",
        *CALLS,
    )
    left_out = {trait.name for trait in never_a_die} | {term.source for term in counted}
    return [name for name in which if name not in left_out]


def _is_for(trait: Trait, sheet: Sheet, weapon: Weapon) -> bool:
    """“Bow” also means a “Bow of horn”, and the other way round, unless a weapon has that very name."""
    return any(
        same_name(name, weapon.name)
        or (
            (_is_a(weapon.name, name) or _is_a(name, weapon.name))
            and not any(same_name(name, own.name) for own in sheet.weapons)
        )
        for name in trait.weapons
    )


def _is_a(weapon: Name, name: Name) -> bool:
    """French names begin with their noun, and English ones begin or end with it."""
    wanted = set(map(loose, spellings(name)))
    words = (spelling.split() for spelling in spellings(weapon))
    return any(loose(word) in wanted for each in words for word in (*each[:1], *each[-1:]))
