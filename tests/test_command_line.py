import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from gmscreen import __version__
from gmscreen.campaign import evenings
from gmscreen.forecast import pool
from gmscreen.games import SYSTEMS
from gmscreen.storage import campaign_file
from gmscreen.storage import format as layout
from gmscreen.storage.migrations import current_format
from played import demo_on_saturday, finish_the_evening, wait


def gmscreen(*arguments, **variables):
    env = {k: v for k, v in os.environ.items() if k not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-m", "gmscreen_ui", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env | variables, check=False)


@pytest.mark.parametrize("game", SYSTEMS)
def test_new_and_check(tmp_path, game):
    assert gmscreen("new", tmp_path / "empty.gmscreen", "--system", game).returncode == 0
    assert json.loads(gmscreen("check", tmp_path / "empty.gmscreen", "--json").stdout) == {
        "system": game,
        "format": current_format(),
        "characters": 0,
        "encounters": 0,
        "scenes": 0,
        "log_entries": 0,
        "evenings": 0,
        "round": None,
        "active": None,
    }
    gmscreen("new", tmp_path / "demo.gmscreen", "--system", game, "--demo")
    report = json.loads(gmscreen("check", tmp_path / "demo.gmscreen", "--json").stdout)
    assert (report["encounters"], report["round"], report["active"]) == (
        3,
        2,
        {"goblins": "Grizzk", "kosmos": "Thaleia", "bol": "Thaleia"}[game],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["new", "FILE", "--system", "goblins"], "already exists"),
        (["new", "FILE/x.gmscreen", "--system", "goblins"], "cannot be written"),
        (["new", "FILE", "--system", "chess"], "chess"),
        (["check", "FILE"], "not a GM Screen campaign"),
        (["check", "FILE.missing"], "does not exist"),
        (["--lang", "fr", "check", "FILE"], "n’est pas une campagne"),
    ],
)
def test_a_refusal_is_plain_and_changes_nothing(tmp_path, arguments, cause):
    (tmp_path / "notes").write_text("mine")
    result = gmscreen(*(argument.replace("FILE", str(tmp_path / "notes")) for argument in arguments))
    assert (result.returncode != 0, cause in result.stderr, "Traceback" in result.stderr) == (
        True,
        True,
        False,
    )
    assert (tmp_path / "notes").read_text() == "mine"


def test_version_help_and_the_systems_language():
    assert gmscreen("--version").stdout.strip() == f"gmscreen {__version__}"
    assert "meneurs de jeu" in gmscreen("--help", LANGUAGE="fr_BE").stdout


@pytest.mark.parametrize(("game", "encounter"), [("goblins", "shelf 13"), ("kosmos", "The false oracle")])
def test_forecast(tmp_path, game, encounter):
    gmscreen("new", path := tmp_path / "demo.gmscreen", "--system", game, "--demo")
    before = path.read_bytes()
    live, again, prepared = (
        json.loads(gmscreen("forecast", path, "--fights", fights, "--seed", 3, "--json", *more).stdout)
        for fights, more in ((150, ()), (150, ()), (1200, ("--encounter", encounter)))
    )
    assert (live, live["fights"], prepared["fights"], len(live["pcs"])) == (again, 150, 1200, 4)
    assert prepared["party_wins_interval"][0] <= prepared["party_wins"] <= prepared["party_wins_interval"][1]
    assert "No single encounter" in gmscreen("forecast", path, "--encounter", "tea party").stderr
    assert "from 1 to 1000000" in gmscreen("forecast", path, "--fights", 0).stderr
    assert path.read_bytes() == before


def test_scenario_says_what_it_found(tmp_path):
    path, samples = tmp_path / "c.gmscreen", Path(__file__).parent / "scenario" / "samples"
    gmscreen("new", path, "--system", "kosmos")
    found = json.loads(gmscreen("scenario", path, samples / "the-ferry.md", "--json").stdout)
    assert (found["title"], found["characters"]) == ("The night ferry", ["Phorbas", "Rower"])
    assert "Phorbas" in found["scenes"][2].pop("text")
    assert found["scenes"][2] == {
        "title": "Midstream",
        "rolls": [
            {"scores": ["agility"], "modifier": -1},
            {"scores": ["strength"], "modifier": -4},
            {"scores": ["mind", "initiative"], "modifier": -1},
        ],
        "damage": [{"dice": "d6M", "armour": False}],
        "cast": [{"name": "Phorbas", "count": None}, {"name": "Rower", "count": 3}],
        "tables": 0,
        "read_aloud": 0,
        "for_players": [],
    }
    assert "with 1 scene" in gmscreen("scenario", path, samples / "with-a-picture.docx").stdout
    assert len(layout.read(path).campaign.handouts) == 1
    refused = gmscreen("scenario", path, tmp_path / "story.rtf")
    assert (refused.returncode, "copy its text" in refused.stderr) == (1, True)
    assert json.loads(gmscreen("check", path, "--json").stdout)["scenes"] == 5


def test_part_of_a_pdf_is_read_and_updated_with_the_same_pages(tmp_path):
    pdf = Path(__file__).parent / "scenario" / "samples" / "documents" / "bride.pdf"
    gmscreen("new", path := tmp_path / "a.gmscreen", "--system", "kosmos")
    assert json.loads(gmscreen("scenario", path, pdf, "--pages", "4", "--json").stdout)["characters"] == [
        "Garde du palais"
    ]
    assert "is up to date" in gmscreen("scenario", path, pdf, "--update").stdout


def started(*arguments, **how):
    command = [sys.executable, "-m", "gmscreen_ui", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **how)


@pytest.mark.parametrize("arguments", [["check", "FILE", "--json"], ["--help"]])
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, arguments):
    gmscreen("new", path := tmp_path / "a.gmscreen", "--system", "goblins")
    reading, writing = os.pipe()
    os.close(reading)
    process = started(*(path if each == "FILE" else each for each in arguments), stdout=writing)
    os.close(writing)
    assert process.communicate()[1] == ""


@pytest.mark.skipif(
    sys.platform != "linux" or pool.usual_workers() < 2, reason="watches for workers in /proc"
)
def test_ctrl_c_ends_a_forecast_and_its_workers_without_a_traceback(tmp_path):
    gmscreen("new", path := tmp_path / "a.gmscreen", "--system", "goblins", "--demo")
    # A shell starts a background job with Ctrl+C ignored, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = started("forecast", path, "--fights", 200_000, start_new_session=True, preexec_fn=listen)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while process.poll() is None and len(children.read_text().split()) < 2:
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("Interrupted.\n", 130)


def test_recap(tmp_path):
    path = tmp_path / "played.gmscreen"
    session = finish_the_evening(demo_on_saturday("kosmos"))
    wait(session, days=7)
    session.do(evenings.remark, "A week later.")
    campaign_file.write_new(path, session)
    before = path.read_bytes()
    assert gmscreen("recap", path).stdout == "# Evening 2\n\n*Saturday 14 March 2026*\n\nA week later.\n"
    mine, theirs = (gmscreen("recap", path, "--evening", 1, *more).stdout for more in ((), ("--players",)))
    assert ("a spy" in mine, "a spy" in theirs, "before dawn" in theirs) == (True, False, True)
    refused = gmscreen("recap", path, "--evening", 0)
    assert (refused.returncode, refused.stderr) == (1, "There is no evening 0: the last one is 2.\n")
    assert path.read_bytes() == before


def test_an_import_into_a_file_that_has_been_put_back_says_that_a_backup_is_newer(tmp_path):
    path, roster = tmp_path / "mill.gmscreen", tmp_path / "roster.csv"
    gmscreen("new", path, "--system", "goblins")
    earlier = path.read_bytes()
    roster.write_text("name\nAnne\n")
    assert "backup" not in gmscreen("import", path, roster).stderr
    path.write_bytes(earlier)
    assert "holds changes that this file lacks" in gmscreen("import", path, roster).stderr
