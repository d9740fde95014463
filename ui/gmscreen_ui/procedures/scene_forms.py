"""What a click on the words of a scene or of notes does, and the forms about scenes and handouts."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Member
from gmscreen.campaign.state import Campaign
from gmscreen.games import recogniser_of
from gmscreen.i18n import _
from gmscreen.notation import links, rounds
from gmscreen.notation.links import (
    Aside,
    Award,
    Loot,
    Mention,
    Place,
    Target,
    WrittenDamage,
    WrittenDice,
    WrittenRoll,
)
from gmscreen.play import belongings, cues, handouts, headcounts, scenes
from gmscreen.scenario import search
from gmscreen.text import signed
from gmscreen_ui.forms.answers import AT_THE_DICE
from gmscreen_ui.forms.model import Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option
from gmscreen_ui.procedures import fight, showing
from gmscreen_ui.procedures.belongings import hand_over

MOST_APPEARANCES = 12
LAST_ROUND = 99


def follow(desk: Desk, game: GameUi, subject: str, target: Target) -> None:
    """`subject` names the scene, the character or the encounter whose words they are."""
    match target:
        case WrittenRoll():
            game.open_check(desk, target, subject[: limits.NAME_LENGTH])
        case WrittenDamage():
            game.open_damage(desk, target)
        case WrittenDice(dice):
            desk.open_form(fight.free_roll, {"formula": dice, AT_THE_DICE: True})
        case Mention(who):
            desk.show_sheet(who)
        case Loot(things):
            _hand_out(desk, things)
        case Award(points):
            game.open_award(desk, points, ends=False)
        case Place("scene", scene_id):
            desk.show_scene(scene_id)
        case Place("handout", handout_id):
            showing.toggle_handout(desk, handout_id)
        case Place("web", address):
            desk.open_web_page(address)


def _hand_out(desk: Desk, things: str) -> None:
    """From whoever still carries them, so that nothing is found twice."""
    campaign, wanted = desk.campaign, {each.name: each.count for each in belongings.in_lot(things)}

    def has_some(who: str) -> bool:
        """An NPC's 300 coins are not the 40 that are found here."""
        counts = (
            (each.count, wanted[each.name])
            for each in belongings.owned_by(campaign, who)
            if each.name in wanted
        )
        return any(
            had != 0 and (who == belongings.SPOILS or (had or 1) <= (found or 1)) for had, found in counts
        )

    owner = next(filter(has_some, (belongings.SPOILS, *(npc.id for npc in campaign.of_kind("npc")))), None)
    desk.open_form(
        partial(hand_over, desk), {"owner": owner} if owner else {"owner": belongings.SPOILS, "found": things}
    )


@registered
def pin_cue(scene_id: str, words: str, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Pin to a round"), _("Pin")
    form.section("words").say(words, "plain", "body")
    fight = draft.campaign.fight
    usual = rounds.named_in(words) or min(fight.round + 1 if fight else 1, LAST_ROUND)
    number = form.section("round").number("round", _("Comes up in round"), usual, 1, LAST_ROUND, step=True)
    cues.pin(draft, scene_id, words, number)


def hint(campaign: Campaign, game: GameUi, target: Target) -> str:
    """How the words were understood."""
    match target:
        case WrittenRoll():
            return f"{game.check_name(target)} {signed(target.modifier) if target.modifier else ''}".strip()
        case WrittenDamage(dice, armour):
            return (_("{dice} damage") if armour else _("{dice} damage, ignoring armour")).format(dice=dice)
        case WrittenDice(dice):
            return _("Roll {dice}").format(dice=dice)
        case Mention(who):
            return _("The sheet of {who}").format(who=campaign.characters[who].name)
        case Loot(things):
            return _("Hand out: {things}").format(things=things)
        case Award():
            return _("Award XP")
        case Aside(_words, is_released):
            return (
                _("The players will read this. Click to hold it back.")
                if is_released
                else _("Held back from the players. Click to put it back.")
            )
        case Place("scene", scene_id):
            return campaign.scenes[scene_id].title
        case Place("handout", handout_id):
            return _("Show “{name}” to the players").format(name=campaign.handouts[handout_id].title)
    return target.address


def cast_line(campaign: Campaign, cast: Iterable[Member]) -> str:
    def named(each: Member) -> str:
        name = campaign.characters[each.character].name
        name += f"\xa0×\xa0{headcounts.shown(each)}" if each.dice or each.count > 1 else ""
        return wording.with_entrance(name, each)

    return ", ".join(map(named, cast))


def appearances(desk: Desk, character: Character, form: Form) -> None:
    """The part of a sheet that lists its scenes."""
    scenes_of = search.appearances(recogniser_of(form.campaign), character.id) if form.campaign.scenes else ()
    if found := list(islice(scenes_of, MOST_APPEARANCES + 1)):
        card = form.section("scenes")
        card.say(_("Appears in"))
        for scene in found[:MOST_APPEARANCES]:
            card.button(f"scene/{scene.id}", scene.title, partial(desk.show_scene, scene.id), "chip")
        if len(found) > MOST_APPEARANCES:
            card.button(
                "more_scenes", _("Search"), partial(desk.run_command, "palette"), "chip", icon="search"
            )


@registered
def new_scene(desk: Desk, after: str | None, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("New scene") if after else _("New scenario"), _("Create")
    title = form.section("title").text("title", _("Title"), step=True, most=limits.TITLE_LENGTH)
    scene_id = scenes.add(draft, title, after)
    form.then = lambda: desk.show_scene(scene_id, editing=True)


@registered
def rename_scene(scene_id: str, draft: Draft, form: Form) -> None:
    form.title = _("Rename the scene")
    old = draft.campaign.scenes[scene_id].title
    title = form.section("title").text("title", _("Title"), old, step=True, most=limits.TITLE_LENGTH)
    scenes.rename(draft, scene_id, title)


@registered
def tick_item(scene_id: str, draft: Draft, form: Form) -> None:
    """The keyboard's way to the boxes of a scene, and to those still open under it."""
    from gmscreen.scenario import marks, passages  # they bring the readers of documents

    form.title, campaign = _("Found or done"), draft.campaign
    shown = campaign.scenes[scene_id]
    own = marks.items(passages.of(shown, recogniser_of(campaign)))
    items = [(shown, words, marks.without_its_box(item).paragraph) for words, item in own]
    items += marks.still_open(campaign, scene_id)
    options = [
        Option(str(n), item.text, _("Ticked") if words in scene.ticked else scene.title)
        for n, (scene, words, item) in enumerate(items)
    ]
    card = form.section("item")
    if not options:
        card.say(_("This scene has no list to tick."), look="body")
    if chosen := card.pick("item", _("Item"), options, step=True, unfolds=True):
        scene, words, _item = items[int(chosen)]
        form.apply_label = _("Open again") if words in scene.ticked else _("Tick")
        scenes.tick(draft, scene.id, words, words not in scene.ticked)


@registered
def edit_handout(desk: Desk, handout_id: str | None, draft: Draft, form: Form) -> None:
    """With no id, a new text."""
    old = draft.campaign.handouts.get(handout_id or "")
    form.title, form.apply_label = _("Handout"), _("Keep")
    card = form.section("handout")
    title = card.text("title", _("Title"), old.title if old else "", _("for you alone"), step=True)
    text = card.text("text", _("The text that the players will read"), old.text if old else "", look="notes")
    card.say(_("Nothing reaches the players until you click the handout."))
    if old:
        handouts.edit(draft, old.id, title, text)
    else:
        form.then = partial(desk.show_handout, handouts.add(draft, title, text))


def link_words(game: GameUi, words: str, link: Callable[[str], None], draft: Draft, form: Form) -> None:
    """`link` is given the address that the GM chooses."""
    campaign = draft.campaign
    form.title, form.apply_label = _("Link “{words}”").format(words=words[:40]), _("Link")
    kinds: dict[links.AddressKind, str] = {
        "character": _("A character"),
        "phrase": _("A roll or damage"),
        "scene": _("A scene"),
        "handout": _("A handout"),
    }
    kind = form.section("kind").choice("kind", _("Link to"), kinds)
    card = form.section("what")
    what: str | None
    if kind == "phrase":
        what = card.text(
            "phrase", _("Meaning"), "", _("as you would write it, such as 1D6 damage"), step=True
        )
        if meaning := recogniser_of(campaign).meaning(what):
            card.say(hint(campaign, game, meaning), "accent", "body")
        else:
            form.refuse("phrase", _("Type a roll, damage or dice."))
    else:
        options = {
            "character": lambda: wording.roster_options(campaign),
            "scene": lambda: [Option(scene.id, scene.title) for scene in scenes.in_order(campaign)],
            "handout": lambda: [Option(each.id, each.title) for each in handouts.in_order(campaign)],
        }
        what = card.pick(kind, kinds[kind], options[kind](), step=True)
    form.then = lambda: link(links.address(kind, what or ""))
