"""The powers on a sheet."""

from functools import partial

from gmscreen.campaign.draft import Draft
from gmscreen.cells import same_name
from gmscreen.games import game_of
from gmscreen.i18n import _, pgettext, shown
from gmscreen.language.folding import Folded
from gmscreen.notation import power_words
from gmscreen.powers import descriptions
from gmscreen.powers.model import Power
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import power_editor, power_use, scene_forms


def on_sheet(desk: Desk, game: GameUi, who: str, draft: Draft, form: Form) -> None:
    campaign = draft.campaign
    for power in campaign.powers(who):
        key = f"power/{shown(power.name)}"
        card = form.card(key, shown(power.name))
        said = (descriptions.summary(power, campaign.game.kit), shown(power.description))
        card.note = "\n".join(filter(None, said))
        if power.is_only_words:
            _offer_links(desk, game, who, power, draft, card)
            power_editor.offer_figures(desk, who, power, draft, card)
        if campaign.characters[who].kind != "template" and (power.takes_an_action or power.weapon):
            card.button(
                f"{key}/use",
                pgettext("verb", "Use"),
                partial(power_use.open_use, desk, game.cards, who, power.name),
                "chip",
            )
        opens = partial(power_editor.open_editor, desk, who, power.name)
        card.button(f"{key}/edit", "", opens, "flat", icon="edit", hint=_("Edit the power"))
        card.say(power_use.readiness(campaign, who, power), "warn", "badge")
        weapons = draft.game.weapon_names(draft.sheet(who)) if power.weapon else ()
        if power.weapon and not any(same_name(power.weapon, name) for name in weapons):
            card.say(_("No weapon of that name"), "bad", "badge")
    add = partial(power_editor.open_editor, desk, who)
    form.section("powers").button(
        "powers/add", pgettext("special", "Power"), add, "chip", "muted", "plus", _("Add a power")
    )


def _offer_links(desk: Desk, game: GameUi, who: str, power: Power, draft: Draft, card: Card) -> None:
    """Its rolls and dice are played as those of a scene are, until the GM accepts them as its figures."""
    told = Folded(shown(power.description))
    for n, (start, end, target) in enumerate(power_words.playable(told, game_of(draft.campaign).find_rolls)):
        play = partial(scene_forms.follow, desk, game, draft.character(who).name, target)
        hint = scene_forms.hint(draft.campaign, game, target)
        card.button(f"{card.key}/link{n}", told.written(start, end), play, "chip", hint=hint)
