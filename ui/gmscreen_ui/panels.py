"""Every panel, with its title. One is loaded and built when it is first shown, which shortens the launch."""

from collections.abc import Callable
from pkgutil import resolve_name

from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel


def listed(desk: Desk) -> dict[str, tuple[str, Callable[[], Panel]]]:
    def maker(name: str) -> Callable[[], Panel]:
        return lambda: resolve_name(f"gmscreen_ui.docks.{name}")(desk)

    return {
        "initiative": (_("Initiative"), maker("initiative.panel:InitiativePanel")),
        "calculator": (_("Calculator"), maker("calculator:CalculatorPanel")),
        "sheet": (_("Sheet"), maker("live:SheetPanel")),
        "roster": (_("Roster"), maker("roster.panel:RosterPanel")),
        "encounters": (_("Encounters"), maker("live:EncountersPanel")),
        "rules": (_("Rules"), maker("rules:RulesPanel")),
        "timers": (desk.game.timers_title, maker("live:TimersPanel")),
        "log": (_("Log"), maker("log:LogPanel")),
        "history": (_("History"), maker("history:HistoryPanel")),
        "forecast": (_("Forecast"), maker("forecast.panel:ForecastPanel")),
    }
