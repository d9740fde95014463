"""The goblin rules in our own words. Tables come from the same data as the engine's."""

from gmscreen.games.goblins.phrases import USES
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import experience
from gmscreen.rules.goblins.heroism import POINT_OF
from gmscreen.rules.goblins.house import Rules, StageSize
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.text import capitalised, signed
from gmscreen_ui.games.goblins.attack import locations
from gmscreen_ui.games.goblins.rolls import pair_text
from gmscreen_ui.present.reference import Topic


def topics(rules: Rules) -> list[Topic]:
    return [*_rolls(rules), *_fighting(rules), *_health(rules), *_sanity(rules), *_heroism()]


def _size(size: StageSize, score: str) -> str:
    parts = ({0: "", 1: score}.get(size.per_point, f"{size.per_point} × {score}"), str(size.flat or ""))
    return " + ".join(filter(None, parts)) or "1"


def _rolls(rules: Rules) -> list[Topic]:
    actions = ((shown(action.name), pair_text(action.pair)) for action in (*TABLES.actions, *rules.actions))
    return [
        Topic(
            _("Action roll"),
            (
                _(
                    "Add two characteristics, and roll that much or less on 2d6. The margin is the gap between the dice and the target."
                ),
                _(
                    "Double 1 is a critical success (RC) and double 6 a critical failure (EC). Short of a Risk roll, a pair of 6s never fumbles and a pair of 1s never makes a critical success."
                ),
            ),
            assumption=_(
                "Characteristics run from 1 to 6; FOR, AGL and CON are physical, the others mental. A talent adds its level and a weakness takes its value off. Criticals hold whatever the target, and the two exceptions look at the bare pair."
            ),
        ),
        Topic(_("Actions and their characteristics"), table=((_("Action"), _("Pair")), *actions)),
        Topic(
            _("Risk roll"),
            (
                _(
                    "A player may declare one before any roll, as often as they like, if you agree that failing would be serious. They must be able to say what they stand to lose."
                ),
                _(
                    "Roll until a 1 or a 6 shows. A 1 counts as double 1 and a 6 as double 6, even for the best or the worst pair. A 1 with a 6 is no critical."
                ),
                _("Rerolling one of its dice with heroism also costs 1 XP from the next award."),
            ),
            assumption=_(
                "A 1 with a 6 is read as an ordinary 7. After a reroll, the Risk rule applies again."
            ),
        ),
    ]


def _fighting(rules: Rules) -> list[Topic]:
    initiative = {
        "once": _("Initiative is rolled once a fight."),
        "each_round": _("Initiative is rolled each round."),
        "no_roll": _("Initiative is not rolled: the higher AGL + PER goes first."),
    }[rules.initiative]
    defence = _("Defending is free.") if rules.free_defence else _("A parry or a dodge takes one action.")
    margin = _("The margin adds at most {n}.").format(n=TABLES.last_damage_margin)
    wear = _(
        "Each piece absorbs up to its quality from a blow, until it has absorbed its cumul and is ruined."
    )
    places = _("Body pieces add up. A helm counts only when you aim at the head, and then alone.")
    weapons = ((shown(weapon.name), weapon.damage) for weapon in (*TABLES.weapons, *rules.weapons))
    armour = (
        (shown(p.name), str(p.quality), str(p.cumul), locations()[p.covers])
        for p in (*TABLES.armour, *rules.armour)
    )
    return [
        Topic(
            _("Initiative and actions"),
            (_("Acting first is a matter of AGL + PER. Agility gives the number of actions in a round."),),
            (
                ("AGL", _("Actions")),
                *((str(score + 1), str(n)) for score, n in enumerate(TABLES.actions_by_agility)),
            ),
            " ".join(
                (
                    initiative,
                    _(
                        "Critical successes lead and critical failures trail; the rest go by target minus dice. Actions come back when a round begins."
                    ),
                    defence,
                )
            ),
        ),
        Topic(
            _("Attack, parry and dodge"),
            (
                _(
                    "Attack with FOR + AGL, and dodge with AGL + PER. A hit does the weapon’s dice plus the margin of success."
                ),
            ),
            assumption=" ".join(
                (
                    _(
                        "A parry uses FOR + AGL and a thrown attack AGL + PER. Any successful defence stops an ordinary hit."
                    ),
                    margin
                    if rules.capped_margin
                    else _("The margin has no ceiling, though the game’s table stops at +5."),
                )
            ),
        ),
        Topic(
            _("Criticals in a fight"),
            (_("These are examples: you may put another effect in their place."),),
            (
                (_("Critical"), _("Effect")),
                (
                    _("Attack, RC"),
                    _(
                        "Kills or knocks out, as the player likes. A PC or an important NPC takes double damage instead. Only an RC stops it."
                    ),
                ),
                (_("Attack, EC"), _("The attacker is hurt by their own weapon or the opponent’s.")),
                (
                    _("Defence, RC"),
                    _(
                        "The defender ripostes within the same action, or breaks the attacker’s weapon. Only an RC stops a riposte."
                    ),
                ),
                (_("Defence, EC"), _("The blow lands, and the defender’s weapon is destroyed.")),
            ),
            _(
                "Damage is doubled before armour. A fumble has margin 0 and goes through armour; a riposte adds the defender’s margin. Natural weapons do not break."
            ),
        ),
        Topic(_("Weapons"), table=((_("Weapon"), _("Damage")), *weapons)),
        Topic(
            _("Armour: quality and cumul"),
            table=((_("Armour"), _("Quality"), _("Cumul"), _("Covers")), *armour),
            assumption=" ".join(
                (
                    wear
                    if rules.armour_wears
                    else _("Each piece absorbs up to its quality from a blow, and never wears."),
                    places if rules.hit_locations else _("Every piece counts against every blow."),
                )
            ),
        ),
    ]


def _health(rules: Rules) -> list[Topic]:
    stages = (
        (shown(stage.name), signed(stage.penalty) if stage.penalty else "", shown(effect))
        for stage, effect in zip(rules.health_stages, TABLES.stage_effects, strict=True)
    )
    reach = (
        _("The penalty lowers every roll.")
        if rules.penalty_on_every_roll
        else _("The penalty lowers rolls with a physical characteristic.")
    )
    return [
        Topic(
            _("Health stages and dying"),
            (_("At 0 health, a character who is not back at 1 before their next turn dies."),),
            ((_("Stage"), _("Penalty"), _("Effect")), *stages),
            f"{_('A stage holds {size} points.').format(size=_size(rules.health_stage, 'CON'))} {reach}",
        ),
        Topic(
            _("Healing and balms"),
            (
                _(
                    "Rest gives back a stage a week, until the character is healthy. Those schooled at the Grande Bibliothèque can restore a few points quickly with a balm."
                ),
            ),
            assumption=_(
                "That week has {n} days. A balm heals what you say (we suggest 1D3) and takes an action."
            ).format(n=rules.healing_days),
        ),
    ]


def _sanity(rules: Rules) -> list[Topic]:
    stages = (
        (shown(stage.name), signed(stage.penalty) if stage.penalty else "") for stage in rules.sanity_stages
    )
    return [
        Topic(
            _("Composure and sanity"),
            (
                _(
                    "Something shocking calls for ESP × 2. A failure loses its margin in sanity. Whoever loses more than they have left is mad for good."
                ),
                _(
                    "A critical success gives back ESP points. A critical failure brings a crisis, and a new weakness worth ESP that you tie to the horror."
                ),
                _("Whoever passes is not shaken by the same kind of horror soon after."),
            ),
            ((_("Stage"), _("Penalty")), *stages),
            _(
                "There are six stages of {size} points, and the four middle names are not the game’s. “Soon” means the same day."
            ).format(size=_size(rules.sanity_stage, "ESP")),
        ),
        Topic(
            _("Crises"),
            (
                _(
                    "Losing a whole stage at once is a minor crisis; several make a major one, which lasts longer. You play the character meanwhile (catatonia, flight, fainting) and decide how long."
                ),
            ),
            assumption=_(
                "What counts is the amount lost, not a boundary crossed. We suggest {dice} rounds for each stage, counted as the character’s turns end."
            ).format(dice=rules.crisis_rounds),
        ),
        Topic(
            _("Rest and scars"),
            (
                _(
                    "A goblin week of {n} days’ rest gives back a stage of sanity, but the first point of each stage reached stays as a scar. A character back in the first stage is sane, scars or not."
                ).format(n=TABLES.week_days),
                _("Once a week, a successful ESP × 2 removes a scar and allows another roll at once."),
            ),
            assumption=_(
                "The deepest scar goes first. New losses step over scars. A critical success or Will leaves no scar and removes none."
            ),
        ),
    ]


def _heroism() -> list[Topic]:
    uses = sorted((shown(POINT_NAMES[point]), capitalised(_(USES[use]))) for use, point in POINT_OF.items())
    rerolls = (
        (shown(POINT_NAMES["will"]), _("Reroll one die of a mental roll")),
        (shown(POINT_NAMES["courage"]), _("Reroll one die of a physical roll")),
    )
    level = _("new level + {n}").format
    return [
        Topic(
            _("Heroism: Luck, Will and Courage"),
            (
                _(
                    "Each use takes one point and your approval. Points never come back. A loss that goes below 0 cannot be ignored, and Luck never provides a unique object."
                ),
            ),
            ((_("Point"), _("Use")), *sorted((*uses, *rerolls))),
            _(
                "A mixed pair takes either point. Ignoring a sanity loss ends its crisis, unless it came from a critical failure. Ignoring a wound does not mend armour."
            ),
        ),
        Topic(
            _("Experience"),
            table=(
                (_("Purchase"), _("XP")),
                (_("+1 to a characteristic"), level(n=TABLES.prices.characteristic_over_level)),
                (_("+1 to a talent"), level(n=TABLES.prices.talent_over_level)),
                (_("A new talent at 1"), str(experience.cost("new_talent"))),
                (_("−1 to a weakness"), str(experience.cost("weakness"))),
                (_("A point of heroism"), str(experience.cost("heroism"))),
            ),
            assumption=_("A debt larger than the award waits for the next one."),
        ),
    ]
