"""Creation points, the end of an adventure, and spending experience."""

from gmscreen.campaign.calls import registered
from gmscreen.games.kosmos import KosmosDraft, heroism
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import advancement, catalogue
from gmscreen.rules.kosmos.advancement import LAVISH_AWARD, THRIFTY_AWARD, USUAL_AWARD, Purchase
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.text import clean_name, figure
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import entries
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option, out_of


def show_creation(sheet: Sheet, rules: Rules, card: Card) -> None:
    """Only for a hero who has never had experience, and only while the count is not right."""
    count = advancement.creation(sheet, rules)
    parts = {
        _("Attributes"): count.attributes,
        _("Combat"): count.abilities,
        _("Careers"): count.careers,
        _("Boons"): count.boons,
    }
    if sheet.rank != "hero" or sheet.xp or sheet.xp_spent or all(part.is_right for part in parts.values()):
        return
    for label, part in parts.items():
        card.say(f"{label} {out_of(part.spent, part.allowed)}", "good" if part.is_right else "warn", "badge")
    if not (count.attributes.within_bounds and count.abilities.within_bounds):
        card.say(_("A new hero has 3 at most, and only one −1 in each group."))
    if not count.careers.within_bounds:
        card.say(_("A new hero has four careers, from 0 to 3."))
    if count.boons.spent > count.boons.allowed:
        card.say(_("A second and a third boon each cost a flaw or a hero point."))


@registered
def end_adventure(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, head = _("Award XP"), form.section("head")
    usual = head.number("xp", _("XP for each"), USUAL_AWARD, step=True)
    if head.toggle("ends", _("End the adventure, and give hero points back"), True):
        heroism.end_adventure(draft)
    head.say(
        _("In Barbarians of Lemuria the thrifty gain 1 XP, most heroes 2, and those who squander the loot 3.")
    )
    amounts = sorted({0, THRIFTY_AWARD, USUAL_AWARD, LAVISH_AWARD, usual})
    awards = {xp: _("{n} XP").format(n=xp) for xp in amounts}
    game = draft.game
    living = (pc for pc in draft.campaign.of_kind("pc") if not game.is_dead(pc.sheet, draft.rules))
    heroism.award(
        draft,
        {pc.id: form.card(pc.id, pc.name).choice(f"xp/{pc.id}", pc.name, awards, usual) for pc in living},
    )


@registered
def spend(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Experience"), _("Buy")
    head = form.section("head")
    default = desk.selection.likeliest([pc.id for pc in draft.campaign.of_kind("pc") if pc.sheet.xp])
    if (who := head.pick("target", _("Who"), wording.People(draft.campaign), default)) is None:
        return
    sheet = draft.sheet(who)
    head.say(_("{n} XP to spend").format(n=sheet.xp), "accent", "badge")
    price = _("{n} XP").format(n=advancement.TRAIT_COST)
    kinds = {"score": _("Attribute or ability"), "career": _("Career"), "boon": f"{_('Boon')} ({price})"}
    kinds |= {"flaw": f"{_('Drop a flaw')} ({price})"} if sheet.flaws else {}
    kind = form.section("kind").choice("kind", _("Buy"), kinds)
    card = form.card("purchase")
    if purchase := _ask(card, kind, sheet, draft.rules):
        card.verdict = _price(purchase)
        card.title = shown(purchase.subject) + (
            f" {figure(purchase.level)}" if kind in ("score", "career") else ""
        )
        heroism.buy(draft, who, purchase)


def _price(purchase: Purchase) -> str:
    return _("{n} XP").format(n=purchase.cost)


def _ask(card: Card, kind: str, sheet: Sheet, rules: Rules) -> Purchase | None:
    if kind == "score":
        offers = advancement.raisable_scores(sheet)
        scores = [
            Option(name, f"{shown(each.subject)} → {figure(each.level)}", _price(each))
            for name, each in offers.items()
        ]
        score = card.pick("score", _("Purchase"), scores, step=True, unfolds=True)
        return offers[score] if score else None
    if kind == "flaw":
        return advancement.drop_flaw(
            sheet, card.choice("flaw", _("Flaw"), {f: shown(f) for f in sheet.flaws}), rules
        )
    if kind == "career":
        options = [
            Option(each.subject, f"{shown(each.subject)} → {each.level}", _price(each))
            for each in advancement.raisable_careers(sheet, rules)
        ]
    else:
        options = [
            Option(each.name, shown(each.name), entries.effect(each))
            for each in catalogue.traits("boons", rules).entries
        ]
    chosen = card.pick(kind, _("From the list"), options, step=True, otherwise=f"other_{kind}", optional=True)
    typed = card.text(f"other_{kind}", _("Or another"))
    if not (name := clean_name(typed) if typed else chosen):
        card.form.require(kind, _("Choose from the list."))
        return None
    return (advancement.raise_career if kind == "career" else advancement.gain_boon)(sheet, name, rules)
