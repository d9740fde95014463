"""The campaign file, its backups, and what can go wrong with a disk."""

import json
import os
import random
import subprocess
import sys
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tinydb import TinyDB

from gmscreen.campaign import overview, roster, turns
from gmscreen.campaign.pages import PAGE
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.storage import backups, campaign_file, writer
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import Settings

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def path(tmp_path):
    campaign_file.create(tmp_path / "Éloïse.gmscreen", GAMES["goblins"], demo=True)
    return tmp_path / "Éloïse.gmscreen"


def test_stock_tinydb_reads_it_and_what_it_rewrites_still_opens(path):
    before = layout.read(path).campaign
    with TinyDB(path, encoding="utf-8") as database:
        assert database.table("gmscreen").all() == [{"format": 2, "system": "goblins", "clock": 0.0}]
        assert "Grizzk" in [character["name"] for character in database.table("characters")]
        database.table("gmscreen").update({"clock": 1.0})
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert layout.read(path).campaign == before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", [1])
def test_a_real_file_of_every_format_opens_whole_and_undoes(tmp_path, game, version):
    path = tmp_path / "old.gmscreen"
    path.write_bytes((FORMATS / f"{version}-{game}.gmscreen").read_bytes())
    stored = json.loads(path.read_bytes())
    with CampaignFile(path) as file:
        session = file.session
        assert {c.name for c in session.campaign.characters.values()} == {
            c["name"] for c in stored["characters"].values()
        }
        assert session.campaign.active
        story = session.campaign.game.phrasebook.read(
            *(fact for entry in session.log for fact in entry.facts)
        )
        assert ("cannot be read" in story, "?" in story) == (False, False)
        logged = len(session.log)
        session.undo()
        assert len(session.log) == logged - 1


BAD_FILES = {
    "is empty": lambda good: b"",
    "is damaged": lambda good: good[: len(good) // 2],
    "is damaged and": lambda good: good.replace(b'"FOR":4', b'"FOR":44'),
    "not a GM Screen campaign": lambda good: b'{"_default": {"1": {"a": 1}}}',
    "is not a GM Screen": lambda good: b"\x89PNG\r\n\xff",
    "is not a": lambda good: b"[" * 100_000,
    "newer GM Screen": lambda good: good.replace(b'"format":2', b'"format":999'),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_for_what_it_is_and_left_alone(path, cause):
    path.write_bytes(bad := BAD_FILES[cause](path.read_bytes()))
    with pytest.raises(Refusal, match=cause):
        CampaignFile(path)
    assert path.read_bytes() == bad


def test_an_oversized_file_is_refused_unread(path):
    os.truncate(path, 201_000_000)
    with pytest.raises(Refusal, match="200 MB"):
        layout.read(path)


def _places(value, trail=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*trail, key)
        yield from _places(child, (*trail, key))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(
    st.randoms(use_true_random=False),
    st.sampled_from([None, -1, 0, 10**30, "", "x", [], {}, 1.5, True, "drop"]),
)
def test_any_damage_gives_a_playable_campaign_or_a_refusal(game, chance, junk):
    tables = json.loads((FORMATS / f"1-{game}.gmscreen").read_bytes())
    *trail, last = chance.choice(
        [place for place in _places(tables) if not place[0].startswith("undo") or len(place) < 5]
    )
    parent = tables
    for key in trail:
        parent = parent[key]
    parent.pop(last) if junk == "drop" else parent.__setitem__(last, junk)
    with suppress(Refusal):
        contents = layout.decode(json.dumps(tables).encode(), "fuzzed")
        session = campaign_file.Session(contents.campaign, contents.log, undo_steps=contents.undo_steps)
        session.do(turns.next_turn)
        assert session.campaign.game.phrasebook.read(*(fact for entry in session.log for fact in entry.facts))


@pytest.mark.parametrize("on_last_page", [20, 200, 201])
def test_the_last_200_steps_are_undone_after_a_restart_across_pages_of_the_log(path, on_last_page):
    with CampaignFile(path) as file:
        days = 2 * PAGE + on_last_page - len(file.session.log)
        for _day in range(days):
            file.session.do(overview.pass_days, 1)
        story = list(file.session.log)
    with CampaignFile(path) as file:
        assert list(file.session.log) == story
        while file.session.undoable:
            file.session.undo()
        assert file.session.campaign.overview.day == days - 200
        file.session.do(overview.pass_days, 1)
    contents = layout.read(path)
    assert (len(contents.log), len(contents.undo_steps)) == (len(story) - 199, 1)


def test_a_second_opener_is_refused_until_the_first_closes(path):
    with CampaignFile(path), pytest.raises(Refusal, match="already open"):
        CampaignFile(path)
    CampaignFile(path).close()


def test_a_command_that_crashes_changes_nothing(path):
    def crash(draft):
        turns.next_turn(draft)
        raise ZeroDivisionError

    before = path.read_bytes()
    with CampaignFile(path) as file, pytest.raises(ZeroDivisionError):
        file.session.do(crash)
    assert (file.session.campaign.active.name, path.read_bytes()) == ("Grizzk", before)


def test_a_rename_blocked_for_a_moment_is_tried_again(path, monkeypatch):
    blocked, replace = threading.Event(), Path.replace

    def held_by_an_antivirus(self, target):
        if target == path and not blocked.is_set():
            blocked.set()
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held_by_an_antivirus)
    with CampaignFile(path) as file:
        file.session.do(turns.next_turn)
        assert file.flush() or file.flush()
    assert (blocked.is_set(), layout.read(path).campaign.active.name) == (True, "Captain Vorn")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_write_that_fails_midway_leaves_the_old_campaign_whole(path):
    import resource

    before, limit = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with CampaignFile(path) as file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limit[1]))
        try:
            file.session.do(turns.next_turn)
            saved, on_disk = file.flush(), path.read_bytes()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limit)
        assert (saved, on_disk) == (False, before)
    assert layout.read(path).campaign.active.name == "Captain Vorn"
    assert sorted(each.name for each in path.parent.iterdir()) == ["home", path.name]


@pytest.mark.parametrize("plays_on", [True, False])
def test_a_file_replaced_behind_our_back_is_kept_beside_ours(path, plays_on):
    theirs = path.read_bytes().replace(b"Grizzk", b"Synced")
    with CampaignFile(path) as file:
        file.session.do(turns.next_turn)
        file.flush()
        path.write_bytes(theirs)
        if plays_on:
            file.session.do(turns.next_turn)
    assert layout.read(path).campaign == file.session.campaign
    assert [other.read_bytes() for other in path.parent.glob("*other version*")] == [theirs]


def test_a_file_merely_touched_is_no_conflict(path):
    with CampaignFile(path) as file:
        os.utime(path, (1, 1))
        file.session.do(turns.next_turn)
    assert file.writer.set_aside == []


def test_backups_are_taken_at_opening_during_play_and_before_a_deletion(path, monkeypatch):
    def rosters():
        return [
            len(backup.read().campaign.of_kind("npc")) for backup in backups.listed(backups.folder_of(path))
        ]

    with CampaignFile(path) as file:
        file.session.do(roster.delete, file.session.do(roster.create, "Boss", "npc"))
    assert rosters() == [6, 5]
    monkeypatch.setattr(writer, "BACKUP_SECONDS", 0)
    with CampaignFile(path) as file:
        file.session.do(roster.create, "Another", "npc")
    assert rosters() == [6, 5, 6, 5]
    CampaignFile(path).close()
    assert len(rosters()) == 4  # nothing new to keep


def test_backups_thin_with_age(tmp_path):
    start = datetime(2025, 1, 1)
    for step in range(4 * 100):
        backups.take(tmp_path, [str(step).encode()], now := start + timedelta(hours=6 * step))
    kept = [backup.taken for backup in backups.listed(tmp_path)]
    assert kept[:10] == [now - timedelta(hours=6 * step) for step in range(10)]
    assert kept[-3:] == [datetime(2025, month, 1) for month in (3, 2, 1)]
    assert len(kept) <= 10 + 30 + 3


@pytest.mark.parametrize("junk", [b"", b"{", b'{"recent": 3}', b"\xff\xfe", b'{"hints_seen": -4}'])
def test_damaged_settings_give_the_defaults(home, junk):
    home.mkdir()
    (home / "settings.json").write_bytes(junk)
    assert Settings.load() == Settings()


KILLED_WRITER = """
import os, signal, sys, time
from pathlib import Path
from gmscreen.campaign import overview, roster
from gmscreen.storage.campaign_file import CampaignFile

def action(draft):
    overview.pass_days(draft, 1)
    for pc in draft.campaign.of_kind("pc"):
        roster.write_notes(draft, pc.id, str(draft.campaign.overview.day))

for delay in sys.stdin:  # a fork for each kill, to save starting Python 200 times
    opened, tell = os.pipe()
    if not (child := os.fork()):
        file = CampaignFile(Path(sys.argv[1]))
        file.session.do(action)
        file.flush()
        os.write(tell, str(file.session.campaign.overview.day).encode())
        while True:
            file.session.do(action)
            time.sleep(0.0005)
    os.close(tell)
    saved = os.read(opened, 20).decode()
    os.close(opened)
    time.sleep(float(delay))
    os.kill(child, signal.SIGKILL)
    os.wait()
    print(saved, flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_200_kills_never_leave_half_an_action_nor_lose_a_saved_one(path):
    chance, logged, fresh = random.Random(1), len(layout.read(path).log), path.read_bytes()
    with subprocess.Popen(
        [sys.executable, "-c", KILLED_WRITER, path], stdin=-1, stdout=-1, text=True
    ) as killer:
        for kill in range(200):
            if kill % 5 == 0:
                path.write_bytes(fresh)  # or the file would grow and slow the test
            print(chance.uniform(0, 0.02), file=killer.stdin, flush=True)
            saved = int(killer.stdout.readline())
            contents = layout.read(path)
            day = contents.campaign.overview.day
            assert {pc.notes for pc in contents.campaign.of_kind("pc")} == {str(day)}
            assert (day >= saved, len(contents.log)) == (True, logged + day)


def test_files_that_only_look_like_backups_are_neither_listed_nor_thinned(tmp_path):
    strangers = [tmp_path / f"{name}.gz" for name in ("20240101_1200", "2024-01-01_13", "2024-01-01_14Z")]
    for stranger in strangers:
        stranger.write_bytes(b"mine")
    for day in range(1, 13):
        backups.take(tmp_path, [bytes(day)], datetime(2026, 1, day))
    assert len(backups.listed(tmp_path)) == 12
    assert all(stranger.exists() for stranger in strangers)
