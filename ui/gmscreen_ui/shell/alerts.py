"""Messages that never block: banners that stay, and a toast that fades."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, shown
from gmscreen.play import cues, effects, morale
from gmscreen.text import capitalised
from gmscreen_ui.present.display import Tone
from gmscreen_ui.procedures import counters
from gmscreen_ui.shell.saving import Saving
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

TOAST_WIDTH = 1000
TOAST_MS = 6000
ANNOUNCED_FOR = 30  # actions after a PC's death


class Banner(Surface):
    def __init__(
        self, action: str, on_click: Callable[[], object], key: str = "", tone: Tone = "bad"
    ) -> None:
        super().__init__(f"{tone}_banner")
        self.label = Label(role="strong" if tone == "bad" else "body", ink=tone)
        self.label.setIndent(px(8))
        self.button = Button(action, on_click, key=key)
        self._row = row(self.label, self.button, margin=1)
        self.setLayout(self._row)
        self.setContentsMargins(0, 0, 0, 4)
        self.hide()

    def offer(self, action: str, on_click: Callable[[], object], key: str = "") -> Button:
        """One more button, before the last."""
        button = Button(action, on_click, key=key)
        self._row.insertWidget(self._row.count() - 1, button)
        return button

    def say(self, text: str) -> None:
        if text != self.label.text():
            self.label.setText(text)
            self.setVisible(bool(text))


class RoutBanner(Banner):
    def __init__(self, commands: CommandSet) -> None:
        super().__init__(
            _("They fight on"), commands.actions["fight_on"].trigger, commands.key_cap("fight_on"), "accent"
        )
        for label, name in ((_("They flee"), "rout"), (_("They surrender"), "all_surrender")):
            self.offer(label, commands.actions[name].trigger, commands.key_cap(name))

    def refresh(self, campaign: Campaign) -> None:
        cause = morale.breaking(campaign)
        leader = morale.leader_in(campaign, campaign.fight) if cause and campaign.fight else None
        if cause is None:
            words = ""
        elif leader is None:
            words = _("The foes have lost too many: they break.")
        elif cause == "leader":
            words = _("{who} is out of the fight: the other foes break.")
        else:
            words = _("The foes have lost too many: all but {who} break.")
        self.say(words.format(who=campaign.characters[leader].name if leader else ""))


class Alerts(QWidget):
    def __init__(self, session: Session, commands: CommandSet, saving: Saving) -> None:
        super().__init__()
        self._session, self._commands, self._saving = session, commands, saving
        self.unsaved = Banner(_("Save a copy…"), saving.save_copy)
        self.conflict = Banner(_("Choose a version…"), saving.choose_version)
        self.ran_out = Banner(
            _("End"), commands.actions["end_run_out"].trigger, commands.key_cap("end_run_out")
        )
        self.problem = Banner(_("Dismiss"), lambda: self.complain(""))
        self.deaths = Banner(_("Dismiss"), self._dismiss_deaths)
        self._announced = len(session.log)  # deaths in the entries before this are old news
        self.counters = Banner(_("Dismiss"), commands.actions["silence_counters"].trigger)
        self.cues = Banner(_("Dismiss"), partial(session.do, cues.dismiss), tone="accent")
        self.rout = RoutBanner(commands)
        banners = (
            self.unsaved,
            self.conflict,
            self.problem,
            self.deaths,
            self.ran_out,
            self.counters,
            self.cues,
            self.rout,
        )
        self.setLayout(column(*banners, gap=0))
        saving.progressed.connect(self._show_saving)
        self._show_saving()

    def complain(self, message: str) -> None:
        self.problem.say(message)

    def _show_saving(self) -> None:
        self.unsaved.say(self._saving.failure)
        self.conflict.say(self._saving.conflict)
        if news := self._saving.news():
            self.complain(news)

    def _dismiss_deaths(self) -> None:
        self._announced = len(self._session.log)
        self._show_deaths()

    def _show_deaths(self) -> None:
        log, campaign = self._session.log, self._session.campaign
        self._announced = min(self._announced, len(log))
        recent = islice(reversed(log), min(len(log) - self._announced, ANNOUNCED_FOR))
        deaths = {fact.who: fact for entry in recent for fact in entry.facts if fact.kind == "died"}
        dead = (pc for pc in campaign.of_kind("pc") if campaign.game.is_dead(pc.sheet, campaign.rules))
        self.deaths.say(campaign.game.phrasebook.read(*(deaths[pc.id] for pc in dead if pc.id in deaths)))

    def refresh(self) -> None:
        self._show_deaths()
        campaign = self._session.campaign
        self.counters.say(counters.alert(campaign))
        self.cues.say(" · ".join(map(capitalised, cues.unseen(campaign))))
        self.rout.refresh(campaign)
        over = effects.run_out(campaign, self._session.clock)
        names = ", ".join(
            f"{campaign.characters[effect.bearer].name} ({shown(effect.name)})" for effect in over
        )
        if over and self.ran_out.isHidden():
            self._commands.refresh()
            if self.isVisible():
                QApplication.alert(self.window())
        self.ran_out.say(_("Time is up: {names}").format(names=names) if over else "")


class Toast(Label):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._fade = QTimer(self, singleShot=True, interval=TOAST_MS)
        self._fade.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        window = self.window()
        self.setText(text)
        width = min(self.fontMetrics().horizontalAdvance(text) + px(48), px(TOAST_WIDTH), window.width())
        self.resize(width, self.heightForWidth(width))  # the notice bar places it
        self.show()
        self.raise_()
        self._fade.start()
