"""The page on which a GM replaces what we took from Barbarians of Lemuria."""

from gmscreen.campaign import overview
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _
from gmscreen.rules.kosmos.house import Rules
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.kosmos import gear
from gmscreen_ui.procedures import house

LARGEST = 99


def page(draft: KosmosDraft, form: Form) -> None:
    old = house.begin(draft, form)
    life = house.assumption(
        form,
        _("Vitality"),
        _(
            "Not in the Kosmos summary. Barbarians of Lemuria gives heroes 10 + strength, toughs 5 to 8 and rabble 1 to 3; the two middle figures are our pick. Any sheet can have its own."
        ),
    )
    points = house.assumption(
        form,
        _("Points"),
        _(
            "Not in the Kosmos summary. Barbarians of Lemuria gives heroes 5, back after each adventure. The rivals’ 3 is our assumption."
        ),
    )
    twelve = house.assumption(
        form,
        _("Natural 12"),
        _(
            "In the Kosmos summary it always succeeds and is heroic. Barbarians of Lemuria has an option for rolls that nothing less would have passed."
        ),
    )
    armour = house.assumption(
        form, _("Protection of armour"), _("Not in the Kosmos summary. Barbarians of Lemuria offers both.")
    )
    rules = Rules(
        base_vitality=life.number(
            "base_vitality", _("Heroes and rivals: strength +"), old.base_vitality, 1, LARGEST
        ),
        tough_vitality=life.number("tough_vitality", _("Tough"), old.tough_vitality, 1, LARGEST),
        rabble_vitality=life.number("rabble_vitality", _("Rabble"), old.rabble_vitality, 1, LARGEST),
        hero_points=points.number("hero_points", _("Hero points"), old.hero_points, 0, LARGEST),
        villainy_points=points.number(
            "villainy_points", _("Villainy points"), old.villainy_points, 0, LARGEST
        ),
        plain_twelve=twelve.choice(
            "twelve",
            twelve.title,
            {False: _("Always heroic"), True: _("Plain if only a 12 succeeds")},
            old.plain_twelve,
        ),
        fixed_protection=armour.choice(
            "protection", armour.title, {False: _("Rolled"), True: _("Fixed")}, old.fixed_protection
        ),
        weapons=house.own_list(
            form, "weapons", _("Your own weapons"), old.weapons, gear.BLANK_WEAPON, gear.weapon_fields
        ),
        armour=house.own_list(
            form, "armour", _("Your own armour"), old.armour, gear.BLANK_ARMOUR, gear.armour_fields
        ),
    )
    overview.change_rules(draft, rules)
