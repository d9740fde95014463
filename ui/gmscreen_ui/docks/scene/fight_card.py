"""A scene's cast, its chances against the party, and the way into its fight."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer, Signal

from gmscreen.campaign.log import Fact
from gmscreen.campaign.model import Member, Scene
from gmscreen.errors import Refusal
from gmscreen.forecast import setup as setups
from gmscreen.forecast.battle import Setup
from gmscreen.forecast.tally import batches
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.library import profiles
from gmscreen.play import fights, identity, scenes
from gmscreen.scenario import cast
from gmscreen.scenario.cast import Listed
from gmscreen_ui.campaign_widgets.cast_picker import CastPicker, PartyPicker
from gmscreen_ui.campaign_widgets.forecast_runner import Runner
from gmscreen_ui.docks.scene.cards import OfferCard
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present.display import percent
from gmscreen_ui.procedures import alias_form, scene_forms
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label

FIGHTS = 1_000
PAUSE_MS = 300  # a GM who leafs through the scenes starts no forecast


class FightCard(Surface):
    """It asks who fights until the scene has an encounter. Where nobody is proposed, it waits to be opened."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__("card")
        self._desk = desk
        self._scene = Scene("", "")
        self._listed: list[Listed] = []
        self._names: list[str] = []
        self._frights: tuple[int, ...] = ()
        self._setup: Setup | None = None
        self._is_opened = False
        self.title, self.detail = Label(role="strong"), Label(role="small", ink="muted")
        self.picker = CastPicker()
        self.picker.changed.connect(self._refresh)
        self.picker.typing.connect(self._refresh)
        self.start_button = Button(_("Start this fight"), self._start, icon="sword")
        hint = _("Keep it as this scene’s encounter")
        self.agree_button = Button(_("This is the fight"), self._agree, hint=hint)
        hint = _("Leave this scene out of the forecast")
        self.dismiss_button = Button(_("No fight"), self._dismiss, "flat", hint=hint)
        self.opener = Button(_("Make it a fight"), self._open, "flat", icon="sword")  # the page lays it out
        self.foes_button = Button(_("Add, hide or rename…"), self._ask_foes, "flat")
        buttons = Flow(self.start_button, self.agree_button, self.foes_button, self.dismiss_button)
        self.bar = OfferCard(  # the page places it
            Button(_("Hide…"), self._ask_foes, "flat", hint=_("Add, hide or rename…")),
            Button(_("Start this fight"), self._start, icon="sword"),
        )
        self.bar.setObjectName("aloud")  # a ground of its own, since it lies over the cards
        self.bar.detail.hide()
        self.remarks, self.party = (
            Label(role="small", ink="warn"),
            PartyPicker(lambda party: desk.do(identity.set_party, party)),
        )
        self.revive_button = Button(_("Bring back"), self._bring_back, "chip")
        remarks = row(self.remarks, self.revive_button)
        self.names = Label(role="small", ink="muted")
        self.setLayout(
            column(
                self.title,
                self.picker,
                remarks,
                self.names,
                self.party,
                self.detail,
                buttons,
                gap=4,
                margin=10,
            )
        )
        self.runner = Runner(self)
        self.runner.progressed.connect(self._show_forecast)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._forecast)

    def present(self, scene: Scene, listed: list[Listed], frights: tuple[int, ...]) -> None:
        campaign = self._desk.campaign
        names = [campaign.characters[each.character].name for each in listed]
        if (scene.id, listed, names) != (self._scene.id, self._listed, self._names):
            self._is_opened = self._is_opened and scene.id == self._scene.id
            self.picker.present(campaign, listed)
            self._stop(_("Forecasting…"))
        self._scene, self._listed, self._names, self._frights = scene, listed, names, frights
        self._refresh()

    @property
    def members(self) -> tuple[Member, ...]:
        return cast.encounter(self._desk.campaign, self._scene, self.picker.members).members

    @property
    def named(self) -> list[str]:
        return [each.character for each in self._listed]

    @property
    def is_ready(self) -> bool:
        return bool(self.members) and not (self.isHidden() or self._scene.fought or self._desk.campaign.fight)

    @property
    def _staying_out(self) -> list[str]:
        return [each.character for each in self.members if fights.stays_out(self._desk.campaign, each)]

    def _ask_foes(self, starts: bool = False) -> None:
        form = partial(alias_form.before_a_fight, self._desk, self._scene.id, self.members, starts)
        self._desk.open_dialog(form)

    def _remarks(self) -> Iterator[str]:
        campaign = self._desk.campaign
        for who in self._staying_out:
            yield campaign.game.phrasebook.read(Fact("stays_out", {"who": campaign.characters[who].name}))
        for each in (campaign.characters[member.character] for member in self.members):
            if not each.has_figures:
                profile = profiles.listed(campaign)[profiles.likely(campaign, each.name)]
                yield _("{who} has no figures, and will get those of: {profile}.").format(
                    who=each.name, profile=profile
                )

    def _bring_back(self) -> None:
        for who in self._staying_out:
            self._desk.do(fights.bring_back, who)

    def _refresh(self) -> None:
        campaign, scene = self._desk.campaign, self._scene
        is_asking = not scene.encounter and bool(
            self._is_opened or cast.proposed(campaign, scene, self._listed)
        )
        self.setVisible(is_asking or bool(scene.encounter))
        self.opener.setVisible(
            self.isHidden() and bool(self._listed) and not scenes.is_an_appendix(scene.title)
        )
        self.title.setText(
            _("Who fights here?") if is_asking else scene_forms.cast_line(campaign, self.members)
        )
        self.bar.title.setText(scene_forms.cast_line(campaign, self.members))
        self.remarks.say("\n".join(self._remarks()) if self.is_ready else "")
        self.revive_button.setVisible(self.is_ready and bool(self._staying_out))
        names = ", ".join(cast.names_in_sight(campaign, self.members)) if self.is_ready else ""
        self.names.say(names and _("The players will read: {names}").format(names=names))
        self.party.present(campaign)
        self.party.setVisible(self.is_ready and len(campaign.at_the_table()) > 1)
        self.picker.setVisible(is_asking)
        self.agree_button.setVisible(is_asking)
        self.foes_button.setVisible(not scene.fought)
        self.dismiss_button.setVisible(not scene.fought and not campaign.fight)
        for button in (self.start_button, self.agree_button):
            button.setEnabled(bool(self.members))
        offer = _("Fight it again") if scene.fought else _("Start this fight")
        self.start_button.relabel(_("Back to the fight") if self._is_fought() else offer)
        if campaign.fight:
            self._stop(_("“{name}” is running.").format(name=campaign.fight.name))
        elif scene.fought:
            self._stop(_("This fight has been played."))
        elif self.members and not self.isHidden():
            self._pause.start()
        else:
            self._stop(_("Tick those who fight."))
        self.changed.emit()

    def _stop(self, words: str) -> None:
        self._setup = None
        self.runner.cancel()
        self.detail.setText(words)

    def _is_fought(self) -> bool:
        fight = self._desk.campaign.fight
        return fight is not None and (
            fight.scene == self._scene.id or fight.encounter == (self._scene.encounter or "")
        )

    def _forecast(self) -> None:
        campaign = self._desk.campaign
        is_gone = any(each.character not in campaign.characters for each in self.members)
        if campaign.fight or self._scene.fought or not self.isVisible() or is_gone or not self.members:
            return
        encounter = cast.encounter(campaign, self._scene, self.members)
        ready = profiles.as_they_would_fight(campaign, self.members)
        try:
            setup = setups.prepare(game_of(campaign).simulator, ready, encounter, frights=self._frights)
        except Refusal as refusal:
            self._setup = None
            beaten = all(campaign.is_out(each.character) for each in self.members)
            self.detail.setText(_("No foe is left standing.") if beaten else str(refusal))
            return
        if setup != self._setup:
            self._setup = setup
            self.runner.ask((None, setup, number, size) for number, size in batches(FIGHTS, setup))

    def _show_forecast(self) -> None:
        if not self.runner.busy and (tally := self.runner.tallies.get(None)):
            wins, deadly = percent(tally.party_wins), percent(tally.share(tally.deadly))
            self.detail.setText(
                _("The party wins: {wins} · a PC dies: {deadly}").format(wins=wins, deadly=deadly)
            )
            self._desk.selection.scene_outlooks[self._scene.id] = (self._desk.campaign.party(), wins)
            self._desk.selection_changed()

    def _start(self) -> None:
        if alias_form.must_ask(self._desk, cast.encounter(self._desk.campaign, self._scene, self.members)):
            self._ask_foes(starts=True)
        elif not self._is_fought():
            self._desk.do(profiles.start_fight, self._scene.id, self.members)
        if self._is_fought():
            self._desk.go_to_the_fight()

    def _open(self) -> None:
        self._is_opened = True
        if len(self._listed) == 1:
            campaign = self._desk.campaign
            self.picker.present(campaign, self._listed, [cast.member(campaign, self._listed[0])])
        self._refresh()

    def _agree(self) -> None:
        self._desk.do(profiles.agree, self._scene.id, self.members)

    def _dismiss(self) -> None:
        self._is_opened = False
        self._desk.do(scenes.dismiss_fight, self._scene.id)
        self._refresh()
