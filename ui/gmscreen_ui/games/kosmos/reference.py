"""The Kosmos rules in our own words. Tables come from the same data as the engine's."""

from gmscreen.dice.notation import shown_dice
from gmscreen.games.kosmos.phrases import OPTIONS, USES
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import catalogue
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.tables import TABLES, Step
from gmscreen.text import figure, signed
from gmscreen_ui.games.kosmos import entries, status
from gmscreen_ui.games.kosmos.gear import weapon_kinds
from gmscreen_ui.present.reference import Topic


def topics(rules: Rules) -> list[Topic]:
    return [*_from_the_summary(rules), *_from_the_parent_game(rules), *_characters(rules)]


def _steps(title: str, table: tuple[Step, ...]) -> Topic:
    return Topic(
        title, table=((title, _("Modifier")), *((shown(step.name), signed(step.modifier)) for step in table))
    )


def _from_the_summary(rules: Rules) -> list[Topic]:
    mesure = _("Mesure roll due")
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
                (_(USES["defy_death"]), _("Unconscious at 0 vitality, instead of dead."), mesure),
                (_(USES["heroic_success"]), _("A plain success becomes heroic: one combat option."), mesure),
                (_(USES["legendary_success"]), _("From a natural 12 only: two combat options."), mesure),
                (_(USES["scratch"]), _("Regain 1d6 of the damage just taken."), ""),
                (_(USES["parry"]), _("No damage from an attack, at the cost of a weapon or a shield."), ""),
            ),
            assumption=_(
                "Heroes have {hero} points and rivals {rival} villainy points, back when the adventure ends. No source that we have describes the Mesure roll."
            ).format(hero=rules.hero_points, rival=rules.villainy_points),
        ),
        Topic(
            _("Combat options"),
            table=(
                (_("Combat option"), _("Effect")),
                (_(OPTIONS["carnage"]), _("A second attack on the same foe.")),
                (_(OPTIONS["devastating"]), _("{n} damage.").format(n=signed(TABLES.devastating_bonus))),
                (
                    _(OPTIONS["precise"]),
                    _("A lasting penalty die on one kind of action, or less protection for a monster."),
                ),
                (_(OPTIONS["disarm"]), _("The foe drops a weapon, and takes no damage.")),
                (_(OPTIONS["massacre"]), _("The damage is the number of opponents put out.")),
            ),
            assumption=_("Only rabble can be slain in numbers. A monster loses 1 protection."),
        ),
    ]


def _from_the_parent_game(rules: Rules) -> list[Topic]:
    source = _("All of this comes from Barbarians of Lemuria, through public summaries. Kosmos may differ.")
    stances = (
        (shown(s.name), "—" if key == "total" else signed(s.attack), signed(s.defence))
        for key, s in TABLES.stances.items()
    )
    weapons = (
        (shown(w.name), shown_dice(w.damage), weapon_kinds()[w.kind], str(w.range_step or ""))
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
            ),
            assumption=f"{source} {_('That creatures act with the rivals, unless their sheet says otherwise, is our assumption.')}",
        ),
        Topic(
            _("Attack and stances"),
            (
                _(
                    "Agility + melee or ranged, less the target’s defence. A creature has a single attack bonus. The reckless stance gives up the shield."
                ),
                _(
                    "Two weapons cost −1 to attack, for +1 defence against one attack or one class of damage more. Aiming for a chink turns the fixed protection into a penalty to hit, and ignores armour."
                ),
                _("A horde of rabble attacks once, at +1 for each member engaged, for d6L."),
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
            ((_("Weapon"), _("Damage"), _("Kind"), _("Range step (m)")), *weapons),
            source,
        ),
        Topic(
            _("Armour and shields"),
            (
                _(
                    "Protection is never below 0. A helmet adds 1 to armour and costs 1 initiative. A small shield gives −1 to one attack a round; a large one gives −1 to all, and costs 1 agility."
                ),
            ),
            ((_("Armour"), _("Protection of armour"), shown(TABLES.terms["agility"])), *armour),
            source,
        ),
        Topic(
            _("Vitality, dying and rest"),
            (
                _(
                    "Heroes have {n} + strength. At 0 a character is out of the fight. Below 0 they lose 1 more each round until stabilised, and at −6 they are dead."
                ).format(n=rules.base_vitality),
                _(
                    "Stabilising takes mind + a healing career, one step of difficulty harder for each point below 0. A short rest gives back half the loss, rounded up, to those at 0 or more; then 1 comes back each day."
                ),
                _("A healer gives back their rank, once for the wounds of a fight."),
                _("A person’s bare hands only knock out, and a short rest mends all that they did."),
            ),
            assumption=source,
        ),
    ]


def _characters(rules: Rules) -> list[Topic]:
    source = _("All of this comes from Barbarians of Lemuria, through public summaries. Kosmos may differ.")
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
                _(
                    "In XP, an attribute costs its old and new values added (2 to reach 0), a combat ability its new value + 1, and a career its new rank (1 to begin one). A boon, or dropping a flaw, costs 2."
                ),
            ),
            assumption=source,
        ),
    ]
