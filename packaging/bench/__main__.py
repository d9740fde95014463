"""Measures GM Screen through its real window, and prints the figures of docs/performance.md."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tinydb import TinyDB

from bench import scenario, storage
from bench.campaigns import SIZES, write_campaign
from gmscreen.forecast import pool, setup
from gmscreen.games import GAMES, game_of
from gmscreen.storage import campaign_file
from gmscreen.storage import format as layout
from gmscreen.storage.home import data_folder
from tools.virtual_display import display

PROBE = Path(__file__).with_name("probe.py")
LAUNCH = Path(__file__).with_name("launch.py")
LAUNCHES = 15
BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.resize(1366, 768); window.show()
while not window.windowHandle().isExposed(): app.processEvents()
app.processEvents(); print("ready", flush=True)
"""


def seconds_until_ready(*arguments: str | Path) -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline().strip() == b"ready"
        return time.perf_counter() - start


def probe(task: str, path: Path) -> dict[str, float]:
    # Each starts from the Combat layout, whatever the last one left on screen.
    (data_folder() / "settings.json").unlink(missing_ok=True)
    figures: dict[str, float] = json.loads(
        subprocess.check_output([sys.executable, PROBE, task, path]).splitlines()[-1]
    )
    return figures


def stock_tinydb_ms(path: Path) -> float:
    """One write to the same file. An action takes several."""
    copy = path.with_name("stock.json")
    copy.write_bytes(path.read_bytes())
    with TinyDB(copy, encoding="utf-8") as database:
        times = []
        for day in range(3):
            start = time.perf_counter()
            database.table("overview").update({"day": day})
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure_launch(path: Path) -> dict[str, float]:
    pairs = [
        (seconds_until_ready("-c", BARE_WINDOW), seconds_until_ready(LAUNCH, path))
        for _launch in range(LAUNCHES)
    ]
    bare, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    return {
        "File, MB": path.stat().st_size / 1e6,
        "Launch, ms": 1000 * ours,
        "Launch, against a bare PySide6 window": ours / bare,
    }


def measure_size(path: Path) -> dict[str, float]:
    return {
        **measure_launch(path),
        **probe("play", path),
        "One write by stock TinyDB, ms": stock_tinydb_ms(path),
    }


def measure_forecasts(folder: Path) -> dict[str, float]:
    figures = {}
    for key, game in GAMES.items():
        campaign_file.create(path := folder / f"{key}.gmscreen", game, demo=True)
        campaign = layout.read(path).campaign
        assert campaign.fight and campaign.fight.encounter
        question = setup.prepare(
            game_of(campaign).simulator, campaign, campaign.encounters[campaign.fight.encounter]
        )
        start = time.perf_counter()
        pool.forecast(question, 10_000, seed=1)
        figures[f"10,000 fights of the {game.title} demo, workers’ start included, s"] = (
            time.perf_counter() - start
        )
    return figures | probe("forecast", folder / "goblins.gmscreen")


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print("\n| | " + " | ".join(columns) + " |\n|---|" + "---|" * len(columns))
    for name in next(iter(columns.values())):
        print(
            f"| {name} | " + " | ".join(f"{figures[name]:.1f}" for figures in columns.values()) + " |",
            flush=True,
        )


def main(*parts: str) -> None:
    """The parts are sizes, pictures, scenario, forecast and endurance; all of them by default."""
    with tempfile.TemporaryDirectory() as name, display():
        folder = Path(name)
        os.environ["GMSCREEN_HOME"] = name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
        paths = {
            size: write_campaign(folder / f"{index}.gmscreen", *counts)
            for index, (size, counts) in enumerate(SIZES.items())
        }
        if not parts or "sizes" in parts:
            print_table({size: measure_size(path) for size, path in paths.items()})
        if not parts or "pictures" in parts:
            illustrated = storage.write_illustrated(folder / "illustrated.gmscreen")
            print_table({"Illustrated": measure_launch(illustrated) | storage.measure(illustrated)})
        if not parts or "scenario" in parts:
            print_table({size: scenario.measure(path, size) for size, path in paths.items()})
        if not parts or "forecast" in parts:
            print_table({"Forecast": measure_forecasts(folder)})
        if not parts or "endurance" in parts:
            print_table({"5,000 actions in a row": probe("endurance", next(iter(paths.values())))})


if __name__ == "__main__":
    main(*sys.argv[1:])
