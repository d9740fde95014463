"""Scenarios in the benchmark. Run by itself, it plays inside the real app: python -m bench.scenario CAMPAIGN."""

import json
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from bench.launch import run_app
from bench.probe import Probe
from gmscreen.play import scenes
from gmscreen.scenario import applying, proposals, report
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import data_folder
from gmscreen_resources import FOLDER

SCENES = 600
IMPORTED_WORDS = 50_000
SAMPLES = 14
PAUSE_SECONDS = 0.05


def story(count: int) -> str:
    """Each scene is the whole of the demo's, with its number in every sentence so that no cache helps."""
    demo = (FOLDER / "goblins" / "scenario.en.md").read_text(encoding="utf-8")
    body = "\n".join(line for line in demo.splitlines() if not line.startswith(("#", "![")))
    return "# Benchmark\n\n" + "\n\n".join(
        f"## Scene {n}\n{body.replace('.', f' ({n}).')}" for n in range(count)
    )


def _import(campaign: Path, text: str) -> float:
    """Seconds to read, add, look through and save it, as the review and its button do."""
    source = campaign.with_name("story.md")
    source.write_text(text, encoding="utf-8")
    with CampaignFile(campaign) as file:
        start = time.perf_counter()
        read = proposals.read_file(source, file.session.campaign, lambda picture, _crop=None: picture)
        added = file.session.do(applying.apply, proposals.as_new(read, file.session.campaign))
        report.findings(file.session.campaign, added)
        assert file.flush()
        return time.perf_counter() - start


def measure(campaign: Path) -> dict[str, float]:
    copy = campaign.with_name("with-scenes.gmscreen")
    copy.write_bytes(campaign.read_bytes())
    seconds = _import(copy, story(IMPORTED_WORDS // len(story(1).split()) + 1))
    letters = {}
    for count in (150, 1_500):
        copy.write_bytes(campaign.read_bytes())
        text = "".join(
            f"## Room {n}\n\nHandout {n % 999}: Letter {n}\n\n> Come at {n}.\n\n" for n in range(count)
        )
        letters[f"Importing {count:,} handouts, s"] = _import(copy, f"# Letters\n\n{text}")
    copy = campaign.with_name("played.gmscreen")
    copy.write_bytes(campaign.read_bytes())
    _import(copy, story(SCENES))
    (data_folder() / "settings.json").unlink(missing_ok=True)
    figures = json.loads(subprocess.check_output([sys.executable, "-m", __name__, copy]).splitlines()[-1])
    return {"Importing 50,000 words, s": seconds, **letters, **figures}


def _review(probe: Probe, window: Any, times: dict[str, list[float]]) -> dict[str, float]:
    """Of the same scenes again: as an update, then as a copy."""
    from gmscreen_ui.transfer.scenario_review.dialog import ScenarioDialog  # after the launch
    from gmscreen_ui.transfer.scenario_review.loading import Request

    figures, path = (
        {},
        window.desk.campaign.source_of(scenes.in_order(window.desk.campaign)[-SCENES - 1].id).path,
    )
    for as_new in (False, True):
        start, dialog = time.perf_counter(), ScenarioDialog(window, window.desk, Request(path, as_new=as_new))
        dialog.open()
        while dialog.bar.busy:
            probe.wait(PAUSE_SECONDS)
        figures[f"Reviewing {SCENES} scenes as {'new' if as_new else 'an update'}, s"] = (
            time.perf_counter() - start
        )
    assert dialog.review, dialog.summary.text()
    for section in dialog.review.listed()[-SAMPLES:]:
        start = time.perf_counter()
        dialog.outline.chosen.emit(section.head.key, -1)
        probe.settle()
        times.setdefault("Opening a scene of the review", []).append(1000 * (time.perf_counter() - start))
        dialog.page.select(1)
        times.setdefault("An answer in the review", []).append(probe.press("Delete"))
    return figures


def _play(qt: Any, window: Any) -> None:
    probe, desk = Probe(qt, window), window.desk
    probe.focus()
    probe.press("F8")
    times: dict[str, list[float]] = {
        "Opening a scene": [],
        "Typing in a scene": [],
        "Searching every word": [],
    }
    for scene in scenes.in_order(desk.campaign)[-SAMPLES:]:
        probe.wait(PAUSE_SECONDS)
        start = time.perf_counter()
        desk.show_scene(scene.id)
        probe.settle()
        times["Opening a scene"].append(1000 * (time.perf_counter() - start))
    desk.run_command("edit_scene")
    for name, first in (("Typing in a scene", "End"), ("Searching every word", "Ctrl+K")):
        probe.wait(1)
        probe.press(first)
        probe.wait(1)
        for key in islice(cycle([*"LANTERN", *["Backspace"] * 7]), 2 * SAMPLES):
            probe.wait(PAUSE_SECONDS)
            times[name].append(probe.press(key))
    probe.press("Escape")
    figures = _review(probe, window, times)
    for name, samples in times.items():
        figures[f"{name}, median ms"] = statistics.median(samples)
        figures[f"{name}, worst ms"] = max(samples)
    print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    run_app(sys.argv[1], _play)
