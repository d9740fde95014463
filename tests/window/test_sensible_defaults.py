"""What is chosen, ended or named by itself fits the situation."""

from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.play import cues, fights, handouts, roster, turns
from tables import demo_session, table

ENTER = "<Return>"


def test_someone_in_a_crisis_does_not_parry_unless_told_to(demo):
    demo.load_dice(1, 2).keys("<Space>", "a", "8")
    assert demo.control("defence/").field.value == "none"


def test_a_hidden_or_dying_foe_is_never_the_default_target(demo):
    assert demo.control("target").field.text == "Guard 2"
    demo.select("Guard 2").press("V").select("Captain Vorn").press("V", "Esc")
    demo.keys("d", "4", "24", ENTER)
    assert "Dying" in demo.row("Guard 1").summary.state
    assert demo.control("target").field.text == "Guard 4"


def test_dice_that_have_no_target_are_not_dropped_in_silence(demo):
    for each in demo.campaign.fight.order:
        if each.side == "foe":
            demo.desk.do(fights.hide_or_reveal, each.id)
    demo.settle()
    assert "Only hidden foes are left" in demo.text()
    assert demo.keys("7").toast == "Choose a target first."
    demo.select("Captain Vorn").click("Reveal to the players").keys("66", "2", ENTER)
    assert not demo.campaign.combatant(demo.character("Captain Vorn").id).hidden


def test_a_turn_that_kills_is_named_after_the_death(demo):
    demo.keys("d", "5", "14", ENTER).pass_turns_to("Guard 2")
    assert demo.window.toolbar.undo.text() == "Undo: Morve dies"


def test_an_attack_that_changes_stance_is_named_after_the_attack(gm):
    gm.open_demo("kosmos").keys("a", ENTER, "p", ENTER, ENTER)
    assert gm.session.log[-1].facts[0].kind != "attack"
    assert "attacks" in gm.window.toolbar.undo.text()


def test_an_npc_left_dying_does_not_rest_with_the_party(demo):
    demo.keys("d", "3", "35", ENTER, "<Ctrl+E>")
    wounds = demo.sheet("Captain Vorn").wounds
    assert demo.character("Captain Vorn").id in [c.id for c in demo.campaign.of_kind("npc")] and wounds > 24
    assert demo.run("rest").apply().sheet("Captain Vorn").wounds == wounds


def test_the_scar_rolls_earned_by_rest_wait_until_they_are_made(demo):
    demo.press("Ctrl+E").run("rest").keys("3", ENTER, "<Esc>").restart()
    assert demo.run("scar_roll").control("tries/").field.text == "3"
    demo.keys("65", "65", "65", ENTER)
    assert demo.run("scar_roll").control("tries/").field.text == "0"


def test_an_effect_ends_with_its_fight_or_its_day_and_a_crisis_waits(demo):
    demo.keys("f", "2", "Prone").fill("length/", "3", "Return").press("Ctrl+E")
    assert [effect.crisis for effect in demo.campaign.effects.values()] == ["minor"]
    demo.keys("f", "griz", ENTER, "Wet", ENTER)
    assert len(demo.campaign.effects) == 2
    assert [effect.crisis for effect in demo.run("pass_days").apply().campaign.effects.values()] == ["minor"]


def test_editing_an_effect_keeps_the_turn_that_it_waits_for(demo):
    demo.keys("f", "2", "Pinned").choose("unit/", "until someone’s turn").fill(
        "until", "morve", "Return"
    ).apply()
    (effect,) = (effect for effect in demo.campaign.effects.values() if not effect.crisis)
    demo.click_on(demo.control(f"edit/{effect.id}").widget).choose("edge", "As it ends").apply()
    assert demo.campaign.effects[effect.id].timer.who == demo.character("Morve").id


def with_a_wave(gm):
    encounter = gm.campaign.encounters[gm.campaign.fight.encounter]
    wave = Member(gm.character("Mastiff").id, 2, arrives=2)
    gm.press("Ctrl+E").desk.do(roster.save_encounter, replace(encounter, members=(*encounter.members, wave)))
    gm.desk.do(fights.start, encounter.id)
    return gm


def test_going_back_to_before_round_1_sends_the_reinforcements_back(demo):
    before = with_a_wave(demo).order
    for _twice in range(2):
        while demo.campaign.fight.round < 2:
            demo.press("Space")
        assert {"Mastiff 1", "Mastiff 2"} == set(demo.order) - set(before)
        assert demo.run("reset_fight").order == before


def test_deleting_a_template_says_what_loses_it(demo):
    with_a_wave(demo).desk.select(demo.character("Mastiff").id)
    demo.run("delete_character")
    assert "The encounter “Ambush in the archives” loses Mastiff." in demo.toast
    assert "Mastiff will no longer arrive" in demo.toast


def test_timers_are_listed_by_number(demo):
    demo.keys("n", "gua", ENTER, "4", ENTER)
    for name in ("Guard 10", "Guard 2"):
        demo.keys("f", name, ENTER, "Prone", ENTER)
    listed = demo.text(demo.panel("timers"))
    assert listed.index("Guard 2") < listed.index("Guard 10")


def test_a_free_roll_needs_a_die(demo):
    before = demo.campaign
    assert "There is no die in “3”" in demo.keys("<Ctrl+D>", "3", ENTER).text()
    assert demo.campaign is before


def test_a_cue_comes_up_again_once_the_fight_has_gone_back_to_before_round_1():
    session = demo_session("goblins")
    session.do(fights.reset)
    session.do(cues.pin, cues.scene_of_fight(session.campaign).id, "The roof falls in.", 1)
    for _twice in range(2):
        session.do(turns.next_turn)
        assert cues.unseen(session.campaign) == ["The roof falls in."]
        session.do(cues.dismiss)
        session.do(fights.reset)


def test_a_text_leaves_the_players_screen_when_a_newcomer_starts_a_fight():
    session, foe = table("goblins", None)
    session.do(handouts.show_text, "The door creaks.")
    session.do(fights.add, Member(foe))
    assert not handouts.showing(session.campaign)
