"""Choosing what to print, and where it goes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from gmscreen.campaign.draft import Draft
from gmscreen.errors import Refusal
from gmscreen.exchange import exporting
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.forms.model import Form
from gmscreen_ui.printing import characters, pages, texts
from gmscreen_ui.procedures.encounters import chosen_encounter
from gmscreen_ui.transfer import files

Maker = Callable[[], pages.Document]


def ask(desk: Desk, first: str = "") -> None:
    desk.open_dialog(partial(_choose, desk, first))


def _printable(desk: Desk) -> dict[str, tuple[str, Maker]]:
    campaign, game = desk.campaign, desk.game
    found: dict[str, tuple[str, Maker]] = {}
    for key, label, title, chosen in (
        ("npcs", _("Cards for all the NPCs ({n})"), _("NPCs"), campaign.of_kind("npc", "template")),
        (
            "selection",
            _("Cards for the selection ({n})"),
            _("Characters"),
            [campaign.characters[who] for who in desk.selection],
        ),
    ):
        if chosen:
            found[key] = label.format(n=len(chosen)), partial(characters.cards, campaign, game, chosen, title)
    if party := campaign.of_kind("pc"):
        label = _("The party ({n}), without your notes").format(n=len(party))
        found["party"] = label, partial(characters.hand_outs, campaign, game, party)
    if encounter := chosen_encounter(desk):
        label = _("The encounter “{name}”").format(name=encounter.name)
        found["encounter"] = label, partial(characters.encounter_sheet, campaign, game, encounter)
    found["rules"] = _("The rules reference"), partial(texts.rules, campaign, game)
    found["log"] = _("The campaign log"), partial(texts.log_pages, campaign, game, desk.session.log)
    return found


def _choose(desk: Desk, first: str, draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Print or save as PDF"), _("Save as PDF…")
    printable = _printable(desk)
    labels = {key: label for key, (label, _make) in printable.items()}
    what = form.section("what").choice("what", _("What to print"), labels, first, "list")
    others = form.card("others", _("Instead of a PDF"))
    job = partial(_save_pdf, desk, printable[what][1])
    if others.button("printer", _("To a printer…")):
        job = partial(_print, desk, printable[what][1])
    if what == "log" and others.button("markdown", _("Save as Markdown…")):
        job = partial(_save_markdown, desk)
    # Once this dialog has gone, so that the next one can have the keyboard.
    form.then = partial(QTimer.singleShot, 0, desk, job)


def _save_pdf(desk: Desk, make: Maker) -> None:
    document = make()
    name = document.title.replace("—", "-")
    files.save(
        desk, _("Print or save as PDF"), name, {".pdf": "PDF"}, partial(pages.write_pdf, document=document)
    )


def _save_markdown(desk: Desk) -> None:
    data = texts.log_markdown(desk.campaign, desk.game, desk.session.log).encode()
    name = f"{desk.campaign.overview.name} - {_('Log')}"
    files.save(desk, _("The campaign log"), name, {".md": "Markdown"}, partial(exporting.save, data=data))


def _print(desk: Desk, make: Maker) -> None:
    from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter

    document, printer = make(), QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.title)
    dialog = QPrintDialog(printer, files.window_of(desk))
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintPageRange, False)
    try:
        if dialog.exec():
            pages.draw(printer, document)
    except Refusal as refusal:
        desk.noticed.emit(str(refusal))
    finally:
        dialog.deleteLater()
