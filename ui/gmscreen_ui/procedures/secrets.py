"""The forms that decide what the players see."""

from collections.abc import Callable

from gmscreen import limits
from gmscreen.campaign import fights, showcase
from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen_ui.forms.model import Form
from gmscreen_ui.procedures import fight
from gmscreen_ui.procedures.desk import Desk


def alias(desk: Desk, draft: Draft, form: Form) -> None:
    form.title = _("Alias")
    if who := fight.combatant(desk, draft, form):
        card = form.section("alias")
        fights.set_alias(
            draft,
            who,
            card.text(
                "alias", _("Alias"), draft.combatant(who).alias, _("the name that the players see"), step=True
            ),
        )
        card.say(_("Under an alias, the portrait is hidden too. Leave it empty to show the true name."))


def show_to_players(choose_picture: Callable[[], object], draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Show to the players"), _("Show")
    shown, card = draft.campaign.overview.showcase, form.section("text")
    text = card.text("text", _("Text"), shown.text, step=True, most=limits.SHOWN_TEXT_LENGTH)
    pictures = form.section("picture")
    pictures.button("choose", _("Choose a picture…"), choose_picture)
    keep = shown.picture is not None and pictures.toggle("keep", _("Show the picture"), True)
    if (shown.text or shown.picture) and pictures.button("clear", _("Show nothing")):
        text, keep = "", False
    showcase.show(draft, text, shown.picture if keep else None)
