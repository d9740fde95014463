"""NPCs made on the spot: at random, or from a name."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Gender, Member
from gmscreen.i18n import _, language
from gmscreen.library import bestiary, generator, profiles
from gmscreen.play import fights, identity, roster
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import COUNTED, NEW, TIMES, Option, several_of, someone_new
from gmscreen_ui.present.wording import roster_options

SEEDS = 10**9
BLANK = "blank"  # stands for a profile


def pick_anyone(
    draft: Draft,
    card: Card,
    key: str,
    label: str,
    options: Iterable[Option[str]],
    default: str | None = None,
    step: bool = False,
    unfolds: bool = False,
    optional: bool = False,
    name_in: Callable[[str], str] = str,
) -> str | None:
    """A pick of characters that also takes a new name. Whoever has no figures is given some, on a card below.

    `name_in` returns the name in what was typed.
    """
    options = with_the_new(card.form, key, options)
    who = card.pick(key, label, options, default, step, unfolds, optional=optional, invents=True)
    if who and who.startswith(NEW):
        typed = who.removeprefix(NEW)
        who = roster.introduce(draft, typed, name_in(typed))
    elif who:
        who = who.rpartition(TIMES)[2]
    if who and who in draft.campaign.characters and not draft.character(who).has_figures:
        is_counted = COUNTED.fullmatch((card.form.given(key) or "").removeprefix(NEW)) is not None
        _ask_profile(draft, card.form.card(f"profile/{key}"), who, is_counted)
        # The rest of the form looks them up in the campaign as it was before.
        card.form.campaign = card.form.campaign.with_documents(
            [((Character.table, who), draft.character(who))]
        )
    return who


def pick_foe(draft: Draft, card: Card, key: str) -> str | None:
    """Someone to add to an encounter, if any: from the roster, from the bestiary, or new."""
    known = (each for each in roster_options(draft.campaign) if draft.character(each.value).kind != "pc")
    unused = (
        Option(each.id, each.name, _("Bestiary"), is_countable=True)
        for each in bestiary.unused(draft.campaign)
    )
    who = pick_anyone(draft, card, key, _("Add"), chain(known, unused), optional=True)
    return bestiary.to_roster(draft, [who])[0] if who else None


def with_the_new(form: Form, key: str, options: Iterable[Option[str]]) -> Iterable[Option[str]]:
    """With whoever has just been named, or counted, in that field."""
    given = form.given(key) or ""
    if (count := count_typed(form, key)) is not None:
        options, who = list(options), given.partition(TIMES)[2]
        return [*(several_of(each, count) for each in options if each.value == who), *options]
    return [someone_new(given.removeprefix(NEW)), *options] if given.startswith(NEW) else options


def count_typed(form: Form, key: str) -> int | None:
    """The number before a known name in that field, as in “3 pirates”."""
    count, times, _who = (form.given(key) or "").partition(TIMES)
    return int(count) if times and count.isdecimal() else None


def got_figures(form: Form, key: str) -> bool:
    """Whether the one picked in that field had none before this form."""
    return any(card.key == f"profile/{key}" for card in form.cards)


@registered
def give_figures(who: str, draft: Draft, form: Form) -> None:
    form.title = draft.character(who).name
    _ask_profile(draft, form.section("profile"), who)


def ask_gender(draft: Draft, card: Card, character: Character, key: str = "gender") -> None:
    if language() == "fr":  # English has nothing to agree
        genders: dict[Gender, str] = {"masculine": _("He"), "feminine": _("She")}
        identity.set_gender(
            draft,
            character.id,
            card.choice(key, _("Grammatical gender"), genders, character.gender, "menu"),
        )


def _ask_profile(draft: Draft, card: Card, who: str, is_counted: bool = False) -> None:
    """An unknown name is taken for a person's. “2 cockroaches” may be anything, so the GM must choose."""
    campaign, name, roles = draft.campaign, draft.character(who).name, generator.roles(draft.campaign)
    options = [
        Option(
            key, label, "" if key in roles else _("Template") if key in campaign.characters else _("Bestiary")
        )
        for key, label in profiles.listed(campaign).items()
    ]
    options.insert(len(roles), Option(BLANK, _("A blank sheet")))
    usual = profiles.named_like(campaign, name) if is_counted else profiles.likely(campaign, name)
    profile = card.pick(card.key, _("Profile"), options, usual, step=usual is None) or BLANK
    level = profiles.ORDINARY
    if profile in roles:
        level = card.choice(f"level/{card.key}", _("Power"), generator.levels(campaign), level, "menu")
    sheet = draft.sheet(who) if profile == BLANK else profiles.sheet(campaign, name, profile, level)
    ask_gender(draft, card, draft.character(who), f"gender/{card.key}")
    card.say(profiles.in_short(campaign, sheet))
    profiles.give(draft, who, sheet)


@registered
def generate(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    """Opens on a whole NPC, so that Enter keeps them."""
    campaign = draft.campaign
    form.title, form.apply_label = _("Generate an NPC"), _("Keep")

    def draw(part: str, sides: int) -> int:
        return form.suggested.throw(f"{part}/{form.given(f'rerolls/{part}', 0)}", 1, sides)[0]

    def reroll_button(card: Card, part: str, hint: str) -> None:
        card.button(
            f"reroll/{part}",
            "",
            partial(_reroll, desk, game, form.all_given(), part),
            "flat",
            icon="dice",
            hint=hint,
            repeats=True,
        )

    roles = generator.roles(campaign)
    role = form.section("role").choice(
        "role", _("Role"), roles, list(roles)[draw("role", len(roles)) - 1], hotkey="R"
    )
    level = form.section("level").choice("level", _("Power"), generator.levels(campaign), 1, hotkey="P")
    npc = generator.generate(campaign, role, level, {part: draw(part, SEEDS) for part in generator.PARTS})
    paper = game.paper(npc.sheet, draft.rules, "npc")

    card = form.card("name")
    reroll_button(card, "name", _("Another name"))
    name = card.text("name", _("Name"), npc.name)
    card = form.card("scores")
    reroll_button(card, "scores", _("Other scores"))
    for label, value in paper.scores:
        card.say(f"{label} {value}", "plain", "badge")
    card.say(paper.summary)
    card = form.card("gear")
    reroll_button(card, "gear", _("Other gear"))
    for _label, things in paper.lists:
        for thing in things:
            card.say(str(thing), "plain", "body")
    card = form.card("quirk")
    reroll_button(card, "quirk", _("Another quirk"))
    quirk = card.text("quirk", _("Quirk"), npc.quirk, most=limits.NOTES_LENGTH)

    foot = form.section("foot")
    foot.button(
        "reroll/all",
        _("Someone else"),
        partial(_reroll, desk, game, form.all_given(), *generator.PARTS),
        icon="dice",
        repeats=True,
    )
    is_template = foot.toggle(
        "template",
        _("Template"),
        hint=_("A model for numbered copies, such as Guard 1 to 6. It is never hurt itself."),
    )
    joins = bool(campaign.fight) and foot.toggle("joins", _("Joins the fight"), hotkey="J")
    side = foot.choice("side", _("Side"), wording.sides()) if joins else "foe"
    who = roster.create(draft, name, "template" if is_template else "npc", npc.sheet, (npc.tag,), quirk)
    if joins:
        who = fights.add(draft, Member(who, side=side))[0]
    form.then = partial(desk.show_sheet, who)


def _reroll(desk: Desk, game: GameUi, answers: Answers, *parts: str) -> None:
    kept = {key: value for key, value in answers.items() if key not in parts}
    kept |= {f"rerolls/{part}": answers.get(f"rerolls/{part}", 0) + 1 for part in parts}
    desk.continue_form(partial(generate, desk, game), kept)
