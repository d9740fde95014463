"""What must have happened before the rarer kinds of action can be played. Random play seldom gets there."""

from msgspec.structs import replace

from gmscreen.campaign import model
from gmscreen.campaign.calls import registered
from gmscreen.play import counters, cues, effects, fights, handouts, roster, scenes, turns
from gmscreen.powers.model import Power
from gmscreen.rules.goblins.sheet import LedgerLine, Mind


def for_the_party(**fields):
    def occasion(draft):
        for each in draft.campaign.of_kind("pc"):
            roster.overrule(draft, each.id, replace(each.sheet, **fields), "sheet", 0)

    return occasion


def no_fight(draft):
    if draft.campaign.fight:
        fights.end(draft)


def between_fights(**fields):
    def occasion(draft):
        no_fight(draft)
        for_the_party(**fields)(draft)

    return occasion


def paused_fight(draft):
    new_fight(draft)
    fights.pause(draft)


def new_fight(draft):
    no_fight(draft)
    fights.start(
        draft, max(draft.campaign.encounters.values(), key=lambda each: (len(each.members), each.id)).id
    )


def foes_about_to_break(draft):
    new_fight(draft)
    turns.next_turn(draft)
    for foe in [each.id for each in draft.fight.order if each.side == "foe"][:-1]:
        roster.overrule(draft, foe, replace(draft.sheet(foe), wounds=99), "sheet", 0)


def timer_run_out(draft):
    who = draft.campaign.of_kind("pc")[0].id
    effects.begin(draft, who, "Torch", model.Running(draft.clock))


def horrors(draft):
    for _id, each in sorted(draft.campaign.characters.items()):
        dread = (*each.sheet.powers, Power("Dread", composure=0))
        roster.overrule(draft, each.id, replace(each.sheet, powers=dread), "sheet", 0)


def powers_in_words(draft):
    told = Power("Dread", "Whoever hears it takes 1d6 damage.")
    for _id, each in sorted(draft.campaign.characters.items()):
        roster.overrule(draft, each.id, replace(each.sheet, powers=(told,)), "sheet", 0)


def first_is_dying(draft):
    hero = draft.campaign.of_kind("pc")[0]
    roster.overrule(draft, hero.id, replace(hero.sheet, vitality=10, wounds=11, stable=False), "sheet", 0)


CUE = model.Cue(1, "The vat tips over.")


def for_each_scene(draft, command, *arguments):
    scenes.add(draft, "The yard")
    for scene in sorted(draft.campaign.scenes):
        command(draft, scene, *arguments)


def cue_due(draft):
    for_each_scene(draft, cues.pin, CUE.words, CUE.round)
    scenes.play(draft, min(draft.campaign.scenes))
    new_fight(draft)
    turns.next_turn(draft)


# By the end of the action's name.
OCCASIONS = {
    "fights.start": no_fight,
    "power_editor.accept_figures": powers_in_words,
    "profiles.start_fight": no_fight,
    "alias_form.before_an_encounter": no_fight,
    "cues.dismiss": cue_due,
    "cues.unpin": lambda draft: for_each_scene(draft, cues.pin, CUE.words, CUE.round),
    "scenes.remove_note": lambda draft: for_each_scene(draft, scenes.add_note, CUE.words, True),
    "fight.resume": paused_fight,
    "downtime_forms.rest": between_fights(wounds=2),
    "contests.surprise": new_fight,
    "morale.rout": foes_about_to_break,
    "morale.end_in_a_rout": new_fight,
    "morale.fight_on": foes_about_to_break,
    "effects.end_run_out": timer_run_out,
    "handouts.show": lambda draft: handouts.add(draft, "Letter", "Come alone."),
    "handouts.withdraw": lambda draft: handouts.show_text(draft, "The door creaks."),
    "showcase.turn_page": lambda draft: handouts.show_text(draft, "It rains. " * 200),
    "counters.panel": lambda draft: counters.save(draft, model.Counter("", "Alarm", None, maximum=6)),
    "downtime_forms.buy": for_the_party(ledger=(LedgerLine(0, "award", "", 500),)),
    "downtime_forms.scar_rolls": between_fights(mind=Mind(1, (3,)), scar_tries=1),
    "sanity._face_horror": horrors,
    "experience.spend": for_the_party(xp=50),
    "rolls.mesure": for_the_party(mesure_due=1),
    "magic.spell": for_the_party(arcane=30, faith=3, wounds=0),
    "wounds.rest": between_fights(wounds=2),
    "wounds.stabilise": first_is_dying,
}


@registered
def bring_about(draft, name: str):
    OCCASIONS[name](draft)
