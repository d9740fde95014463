"""The Kosmos rules in our own words. Tables come from the same data as the engine's."""

from gmscreen.dice.notation import shown_dice
from gmscreen.games.kosmos.phrases import OPTIONS, USES
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import catalogue, ranges
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Weapon
from gmscreen.rules.kosmos.tables import TABLES, Step
from gmscreen.text import figure, signed
from gmscreen_ui.games.kosmos import entries, status
from gmscreen_ui.games.kosmos.gear import weapon_kinds
from gmscreen_ui.present.reference import Topic


def topics(rules: Rules) -> list[Topic]:
    return [*_from_the_summary(rules), *_from_the_parent_game(rules), *_magic(rules), *_characters(rules)]


def _source(rules: Rules) -> str:
    if rules.setting == "kosmos":
        return _("All of this comes from Barbarians of Lemuria. Kosmos may differ.")
    return ""


def _steps(title: str, table: tuple[Step, ...]) -> Topic:
    return Topic(
        title, table=((title, _("Modifier")), *((shown(step.name), signed(step.modifier)) for step in table))
    )


def _mesure(rules: Rules) -> Topic:
    attribute = [shown(TABLES.terms[rules.mesure_attribute])] if rules.mesure_attribute else []
    formula = " + ".join(["2d6", *attribute]) + (
        f" {signed(rules.mesure_modifier)}" if rules.mesure_modifier else ""
    )
    return Topic(
        _("Mesure roll"),
        (_("In this campaign: {formula}. Only the result is logged.").format(formula=formula),),
        assumption=_(
            "The Kosmos summary gives neither a formula nor effects for this roll. If you own the book, enter it once in the house rules."
        ),
    )


def _from_the_summary(rules: Rules) -> list[Topic]:
    mesure = _("Mesure roll due") if rules.mesure else ""
    defiance = _("Unconscious at 0 vitality, instead of dead.")
    if rules.defiance_only_stabilises:
        defiance = _("The dying come back to 0. One who would be dead is only stabilised.")
    carnage = (
        _("A second attack, on any foe.")
        if rules.carnage_on_any_foe
        else _("A second attack on the same foe.")
    )
    scratch = _("Regain 1d6 of the damage just taken.")
    if rules.scratch_costs_action:
        scratch += " " + _("It costs the next action") + "."
    rise = (_(USES["rise"]), _("A point raises from 0, at half vitality") + ".", "")
    knockdown = (
        _(OPTIONS["knockdown"]),
        _("A foe at most one size larger falls, and has a penalty die on their next action."),
    )
    twelve = (
        _("House rule: a natural 12 is a plain success when nothing less would have passed.")
        if rules.plain_twelve
        else ""
    )
    return [
        Topic(
            _("Action roll"),
            (
                _(
                    "Roll 2d6 and add an attribute, plus a combat ability in a fight or a fitting career outside one, plus the difficulty. {n} or more succeeds."
                ).format(n=TABLES.target),
                _(
                    "A natural 12 always succeeds, and is a heroic success. A natural 2 always fails. A boon gives a bonus die and a flaw a penalty die."
                ),
            ),
            assumption=f"{_('Each extra die adds a d6: keep the best two, or the worst two. They cancel one for one, and naturals are read on the pair that is kept.')} {twelve}",
        ),
        _steps(_("Difficulty"), TABLES.difficulties),
        _steps(_("Range"), TABLES.ranges),
        Topic(
            _("Attributes"),
            table=(
                (_("Value"), _("Meaning")),
                *((figure(s.modifier), shown(s.name)) for s in TABLES.attribute_labels),
            ),
        ),
        Topic(
            _("Hero points"),
            table=(
                (_("Use"), _("Effect"), ""),
                (_(USES["luck"]), _("The player adds a plausible detail to the scene."), ""),
                (_(USES["favour"]), _("Throw all the dice again. The second result stands."), ""),
                (_(USES["defy_death"]), defiance, mesure),
                (_(USES["heroic_success"]), _("A plain success becomes heroic: one combat option."), mesure),
                (_(USES["legendary_success"]), _("From a natural 12 only: two combat options."), mesure),
                (_(USES["scratch"]), scratch, ""),
                (_(USES["parry"]), _("No damage from an attack, at the cost of a weapon or a shield."), ""),
                *[rise] * rules.second_wind,
            ),
            assumption=_(
                "Heroes have {hero} points and rivals {rival} villainy points, back when the adventure ends."
            ).format(hero=rules.hero_points, rival=rules.villainy_points),
        ),
        *[_mesure(rules)] * rules.mesure,
        Topic(
            _("Combat options"),
            table=(
                (_("Combat option"), _("Effect")),
                (_(OPTIONS["carnage"]), carnage),
                (_(OPTIONS["devastating"]), _("{n} damage.").format(n=signed(TABLES.devastating_bonus))),
                (
                    _(OPTIONS["precise"]),
                    _("A lasting penalty die on one kind of action, or less protection for a monster."),
                ),
                (_(OPTIONS["disarm"]), _("The foe drops a weapon, and takes no damage.")),
                (_(OPTIONS["massacre"]), _("The damage is the number of opponents put out.")),
                *[knockdown] * rules.knockdown,
            ),
            assumption=_("Only rabble can be slain in numbers. A monster loses a category of armour."),
        ),
    ]


def _handling(weapon: Weapon) -> str:
    return ", ".join(filter(None, (_("two hands") * weapon.two_hands, entries.reloading(weapon))))


def _from_the_parent_game(rules: Rules) -> list[Topic]:
    source = _source(rules)
    stances = (
        (shown(s.name), "—" if key == "total" else signed(s.attack), signed(s.defence))
        for key, s in TABLES.stances.items()
    )
    weapons = (
        (
            shown(w.name),
            shown_dice(w.damage),
            weapon_kinds()[w.kind],
            ranges.shown_metres(w.range_step) if w.range_step else "",
            _handling(w),
        )
        for w in catalogue.weapons(rules).entries
    )
    armour = (
        (shown(a.name), status.protection(a, rules), figure(-a.agility_penalty))
        for a in catalogue.armour(rules).entries
    )
    return [
        Topic(
            _("Order of play"),
            (
                _(
                    "Once a fight, each hero rolls mind + initiative, less the best initiative among enemy toughs and rivals: −1 if surprised, +2 if ambushing. Ties go by agility, and everyone has one action a round."
                ),
                " → ".join(status.bands().values()),
                _(
                    "A heroic or legendary reaction denies toughs and rabble round 1; a legendary one also gives +1 to attack for the fight. A player may take a natural 2 as a critical failure, and lose round 1."
                ),
                _(
                    "That hero’s shield is also down for round 1. A foe’s negative initiative gives the heroes nothing, and a creature’s takes nothing, whatever rank it acts as."
                ),
                _("To delay is to act last, in this round only. To interrupt after that costs a point."),
                _("The GM may allow a career on the reaction roll, or once on an attack or its damage."),
            ),
            assumption=f"{source} {_('That creatures act with the rivals, unless their sheet says otherwise, is our assumption.')}".strip(),
        ),
        Topic(
            _("Attack and stances"),
            (
                _(
                    "Agility + melee or ranged, less the target’s defence. A creature has a single attack bonus. The reckless stance gives up the shield and the parrying weapon."
                ),
                _(
                    "Two weapons cost −1 to attack, for +1 defence against one attack or one class of damage above the better weapon. Aiming for a chink turns the fixed protection into a penalty to hit, and ignores armour."
                ),
                _("A horde of rabble attacks once, at +1 for each member engaged, for d6L."),
                _(
                    "Alone, one of the rabble deals d3 with any weapon and 1 with none, unless a damage is written for them."
                ),
                _("Rabble against rabble make no attack roll: the larger side puts out d6L, and loses d3."),
            ),
            ((_("Stance"), _("Attack roll"), _("Defence")), *stances),
            source,
        ),
        Topic(
            _("Weapons and damage"),
            (
                _(
                    "Add strength in melee, and half of it, rounded down, at range or unarmed. Creatures add none. d6L is the lower of two dice and d6H the higher."
                ),
                _("One range step is point blank, two are short range, and so on up to seven."),
            ),
            ((_("Weapon"), _("Damage"), _("Kind"), _("Range step (m)"), ""), *weapons),
            source,
        ),
        Topic(
            _("Armour and shields"),
            (
                _(
                    "Protection is never below 0. A helmet adds 1 to armour and costs 1 initiative. A small shield gives −1 to one attack a round; a large one gives −1 to all, and costs 1 agility."
                ),
                _("The helmet counts before the floor at 0. No shield counts beside a two-handed weapon."),
            ),
            ((_("Armour"), _("Protection of armour"), shown(TABLES.terms["agility"])), *armour),
            source,
        ),
        Topic(
            _("Vitality, dying and rest"),
            (
                _(
                    "Heroes and rivals have {n} + strength, and toughs {tough} + strength. At 0 a character is out of the fight. Below 0 they lose 1 more each round until stabilised, and at −6 they are dead."
                ).format(n=rules.base_vitality, tough=rules.tough_vitality),
                _("A hero at exactly 0 wakes when the fight ends, at half vitality rounded up."),
                _(
                    "Stabilising takes mind + a healing career, one step of difficulty harder for each point below 0. A short rest gives back half the loss, rounded up, to those at 0 or more; then 1 comes back each day."
                ),
                _("A healer gives back their rank, once for the wounds of a fight."),
                _("Each day, a healer’s roll of average difficulty doubles that day’s recovery."),
                _("A person’s bare hands only knock out, and a short rest mends all that they did."),
            ),
            assumption=source,
        ),
    ]


def _magic(rules: Rules) -> list[Topic]:
    circles = (
        (
            shown(each.name),
            str(each.cost),
            str(each.minimum),
            ", ".join(map(signed, each.difficulties)) or _("No roll"),
            status.power_returns(each),
        )
        for each in TABLES.sorcery.circles.values()
    )
    ours = _(
        "That a spell which fails is paid for, and that a lunar month has {n} days, are our assumptions."
    )
    return [
        Topic(
            shown(TABLES.terms["faith"]),
            (
                _(
                    "A priest holds up to their rank in points, and regains one for each hour of devotion. A point gives anyone in sight a bonus or a penalty die for one task, with no roll."
                ),
            ),
            assumption=_source(rules),
        ),
        Topic(
            _("Sorcery"),
            (
                _(
                    "Arcane power is {n} + the rank of sorcerer. To cast a spell, roll mind + that rank + a difficulty, less the target’s mind if the spell bears on it. There is no list of spells; one of the first circle wounds for d6."
                ).format(n=TABLES.sorcery.base_power),
                _(
                    "Light, medium and heavy armour add 1, 2 and 3 to the cost. Each condition met beyond the first takes 1 off, down to the minimum."
                ),
            ),
            ((_("Spell"), _("Cost"), _("Minimum"), _("Difficulty"), ""), *circles),
            f"{_source(rules)} {ours.format(n=TABLES.sorcery.lunar_month)}".strip(),
        ),
        Topic(
            _("Powers and effects"),
            assumption=_(
                "Powers, effects that act and opposed rolls are tools of GM Screen, not rules of the game."
            ),
        ),
    ]


def _characters(rules: Rules) -> list[Topic]:
    source = _source(rules)
    listed = (*catalogue.traits("boons", rules).entries, *catalogue.traits("flaws", rules).entries)
    sizes = (
        (shown(b.name), _(status.RANKS[b.acts_as]), shown_dice(b.damage), str(b.vitality), figure(b.strength))
        for b in TABLES.sizes.values()
    )
    return [
        Topic(
            _("Other uses of a point"),
            (
                _(
                    "The dying may defy death too. A legendary success may take one option twice, and no point can be spent on the second attack of a Carnage."
                ),
                _(
                    "A player who accepts a natural 2 as a critical failure may be given a point, even above the maximum."
                ),
                _("A rival may spend a point to have one of the rabble take a blow, or to get away."),
            ),
            assumption=source,
        ),
        Topic(
            _("Boons and flaws"),
            (_("A war cry or an inspiring word is free once a day, and then costs a point."),),
            ((_("Name"), _("Effect")), *((shown(each.name), entries.effect(each)) for each in listed)),
            source,
        ),
        Topic(
            _("Careers"),
            (", ".join(shown(each.name) for each in catalogue.careers(rules).entries),),
            assumption=source,
        ),
        Topic(
            _("Creatures by size"),
            table=(
                (_("Size"), _("Order of play"), _("Damage"), _("Vitality"), shown(TABLES.terms["strength"])),
                *sizes,
            ),
            assumption=source,
        ),
        Topic(
            _("Creation and experience"),
            (
                _(
                    "A new hero has four points in attributes, four in combat abilities, four in careers, and a boon."
                ),
                _("A new hero has 3 at most, and only one −1 in each group."),
                _("A second and a third boon each cost a flaw or a hero point."),
                _("Attributes, combat abilities and careers stop at 5."),
                _(
                    "In XP, an attribute costs its old and new values added (2 to reach 0), a combat ability its new value + 1, and a career its new rank (1 to begin one). A boon, or dropping a flaw, costs 2."
                ),
            ),
            assumption=source,
        ),
    ]
