"""Powers and effects in a line of words, for spreadsheets and stat blocks. `reading` reads them back.

Breath (several targets, resisted by Agility −1, damage 2d6, effect Burning [damage d3]): A sheet of flame.
"""

from collections.abc import Iterable

from gmscreen.i18n import shown
from gmscreen.powers.kit import Kit
from gmscreen.powers.model import Condition, Damage, Power, Resistance, RollKind
from gmscreen.text import signed
from gmscreen.values import Bilingual

# These are a file format, read in both languages at once, so they are not in the catalogue.
CLAUSES = {
    "weapon": Bilingual("weapon {}", "arme {}"),
    "innate": Bilingual("always active", "toujours actif"),
    "self": Bilingual("on oneself", "sur soi"),
    "several": Bilingual("several targets", "plusieurs cibles"),
    "all": Bilingual("every target", "toutes les cibles"),
    "resistance": Bilingual("resisted by {}", "résistance {}"),
    "halved": Bilingual("half damage if resisted", "demi-dégâts en cas de réussite"),
    "piercing": Bilingual("damage {} ignoring armour", "dégâts {} sans armure"),
    "damage": Bilingual("damage {}", "dégâts {}"),
    "condition": Bilingual("effect {}", "effet {}"),
    "uses": Bilingual("{} per fight", "{} par combat"),
    "recharge": Bilingual("recharge {}", "recharge {}"),
    "composure": Bilingual("composure {}", "sang-froid {}"),
    "one_round": Bilingual("1 round", "1 tour"),
    "rounds": Bilingual("{} rounds", "{} tours"),
    "open": Bilingual("until removed", "sans durée"),
    "modifier": Bilingual("modifier {}", "modificateur {}"),
    "dice": Bilingual("dice {}", "dés {}"),
    "bears_on": Bilingual("on {}", "sur {}"),
    "healing": Bilingual("healing {}", "soins {}"),
    "costs_turn": Bilingual("loses the turn", "perd son tour"),
    "ends_on": Bilingual("ended by {}", "fin sur {}"),
}
ROLL_NAMES: dict[RollKind, Bilingual] = {
    "attack": Bilingual("attack", "attaque"),
    "defence": Bilingual("defence", "défense"),
    "initiative": Bilingual("initiative", "initiative"),
    "action": Bilingual("action", "action"),
    "resistance": Bilingual("resistance", "résistance"),
}


def _clause(key: str, value: object = "") -> str:
    return shown(CLAUSES[key]).format(value)


def _joined(clauses: Iterable[object]) -> str:
    return ", ".join(str(clause) for clause in clauses if clause)


def resistance(roll: Resistance, kit: Kit) -> str:
    scores = kit.first_scores | kit.second_scores
    names = [shown(scores.get(score, score)) for score in roll.scores]
    text = f"{names[0]} × 2" if names[1:] == names[:1] else " + ".join(names)
    return f"{text} {signed(roll.modifier)}" if roll.modifier else text


def _damage(damage: Damage | None) -> str:
    return _clause("damage" if damage.armour_counts else "piercing", damage.formula) if damage else ""


def _condition(effect: Condition, kit: Kit) -> str:
    """Without its name."""
    does = effect.behaviour
    kinds = " + ".join(shown(ROLL_NAMES[kind]) for kind in does.bears_on)
    return _joined(
        (
            _clause({0: "open", 1: "one_round"}.get(effect.rounds, "rounds"), effect.rounds),
            effect.modifier and _clause("modifier", signed(effect.modifier)),
            does.dice and _clause("dice", signed(does.dice)),
            kinds and _clause("bears_on", kinds),
            _damage(does.damage),
            does.healing and _clause("healing", does.healing),
            does.costs_turn and _clause("costs_turn"),
            does.ends_on and _clause("ends_on", resistance(does.ends_on, kit)),
        )
    )


def _figures(power: Power, kit: Kit) -> str:
    """All but the name and the description."""
    effect = power.condition
    return _joined(
        (
            power.composure is not None and _clause("composure", signed(power.composure)),
            power.innate and _clause("innate"),
            power.weapon and _clause("weapon", shown(power.weapon)),
            power.reach != "one" and _clause(power.reach),
            power.resistance and _clause("resistance", resistance(power.resistance, kit)),
            _damage(power.damage),
            power.halved and _clause("halved"),
            effect and _clause("condition", f"{shown(effect.name)} [{_condition(effect, kit)}]"),
            power.uses and _clause("uses", power.uses),
            power.recharge and _clause("recharge", power.recharge),
        )
    )


def _particulars(power: Power, kit: Kit) -> str:
    """What follows the name."""
    clauses, description = _figures(power, kit), " ".join(shown(power.description).split())
    colon = shown(Bilingual(": ", " : "))
    return (f" ({clauses})" if clauses else "") + (colon + description if description else "")


def cell(powers: Iterable[Power], kit: Kit) -> str:
    """A semicolon parts two powers, so none can be left inside one."""
    return "; ".join((shown(power.name) + _particulars(power, kit)).replace(";", ",") for power in powers)
