"""When backups are taken, which are kept, and how they are found again."""

import gzip
import json
import random
import shutil
import threading
from datetime import datetime, timedelta

import pytest

from gmscreen.games import GAMES
from gmscreen.play import overview, roster, showcase
from gmscreen.scenario import applying, proposals
from gmscreen.storage import backups, campaign_file, writer
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.tables import Header
from manuscripts import read
from saved_files import everything

HEADER = Header(2, "goblins", "abc")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    campaign_file.create(tmp_path / "stick" / "c.gmscreen", GAMES["goblins"])
    return tmp_path / "stick" / "c.gmscreen"


def days(path):
    """The day of the campaign in each backup, newest first."""
    return [backup.read().campaign.overview.day for backup in backups.of(path, layout.read(path).header.id)]


def play_a_day(path):
    with CampaignFile(path) as file:
        file.session.do(overview.pass_days, 1)
    return file


def test_they_are_taken_at_opening_before_a_deletion_during_play_and_at_closing(path, monkeypatch):
    with CampaignFile(path) as file:
        file.session.do(roster.delete, file.session.do(roster.create, "Boss", "npc"))
    assert [len(backup.read().campaign.characters) for backup in backups.of(path)] == [0, 1, 0]
    monkeypatch.setattr(writer, "BACKUP_SECONDS", 0)
    with CampaignFile(path) as file:
        file.session.do(overview.pass_days, 1)
        file.flush()
        file.session.do(overview.pass_days, 1)
    CampaignFile(path).close()  # nothing new to keep
    assert days(path) == [2, 1, 0, 0, 0]


def test_they_follow_a_campaign_renamed_or_moved_while_closed(path):
    play_a_day(path)
    moved = path.rename(path.parent.with_name("Reliques.gmscreen"))
    assert play_a_day(moved).newer_backup is None
    assert (days(moved)[0], days(moved)[-1]) == (2, 0)


def test_a_copy_played_by_another_group_has_its_own(path):
    copy = shutil.copy(path, path.with_stem("Tuesday"))
    play_a_day(path)
    play_a_day(path)
    assert play_a_day(copy).newer_backup is None
    assert (days(path), days(copy)) == ([2, 1, 0], [1, 0])


def test_while_saving_fails_every_action_reaches_a_backup_which_the_next_opening_offers(path, monkeypatch):
    monkeypatch.setattr(writer, "RESCUE_SECONDS", 0.05)
    monkeypatch.setattr(writer, "WATCH_SECONDS", 0.02)
    rescued, take = threading.Event(), backups.take

    def watched(campaign, header, encoded):
        take(campaign, header, encoded)
        if header.revision.changes and header.revision.changes[-1][1] == 20:
            rescued.set()

    monkeypatch.setattr(backups, "take", watched)
    with CampaignFile(path) as file:
        file.flush()
        path.parent.rename(pocket := path.parent.with_name("pocket"))
        for _day in range(20):
            file.session.do(overview.pass_days, 1)
        assert rescued.wait(30)
    pocket.rename(path.parent)
    with CampaignFile(path) as reopened:
        assert everything(reopened.newer_backup.read()) == everything(file.session)


def test_one_that_holds_an_evening_which_the_file_lost_is_never_thinned(path):
    older = path.read_bytes()
    with CampaignFile(path) as file:
        file.session.do(overview.pass_days, 100)
    path.write_bytes(older)  # as a sync client may
    for _evening in range(backups.NEWEST_KEPT + 2):
        play_a_day(path)
    assert 100 in days(path)
    assert len(days(path)) < backups.NEWEST_KEPT + 4


def test_a_scenario_is_backed_up_before_its_file_replaces_it(path):
    with CampaignFile(path) as file:
        scene_id = None
        for text in ("The river is high.", "The river is dry."):
            (source := path.with_name("ford.md")).write_text(f"# The ford\n\n{text}\n")
            found, campaign = read(source, file.session.campaign), file.session.campaign
            proposal = (
                proposals.as_update(found, scene_id, campaign)
                if scene_id
                else proposals.as_new(found, campaign)
            )
            scene_id = file.session.do(applying.apply, proposal)
    kept = [scene.text for backup in backups.of(path) for scene in backup.read().campaign.scenes.values()]
    assert kept == ["The river is dry.", "The river is high."]


def test_logging_off_backs_up_before_it_returns(path):
    with CampaignFile(path) as file:
        file.session.do(overview.pass_days, 1)
        assert (file.secure(), days(path)) == (True, [1, 0])


def test_they_share_their_pictures_and_still_open_without_them(path, home):
    portrait = random.Random(1).randbytes(500_000)
    with CampaignFile(path) as file:
        file.session.do(showcase.set_portrait, file.session.do(roster.create, "Boss", "npc"), portrait)
        for _day in range(6):
            file.session.do(overview.pass_days, 1)
            file.secure()
    assert sum(each.stat().st_size for each in home.rglob("*") if each.is_file()) < 1.3 * len(portrait)
    latest = backups.of(path)[0]
    assert everything(layout.read(backups.restore(latest))) == everything(file.session)
    assert layout.decode(gzip.decompress(latest.path.read_bytes()), "by hand").campaign.overview.day == 6


def test_they_thin_with_age_and_take_their_pictures_along(path):
    start = datetime(2025, 1, 1)
    for step in range(2 * 100):
        picture = {f"picture_{step}": b'{"1":{"data":"cGljdHVyZQ=="}}'}
        backups.take(path, HEADER, picture, now := start + timedelta(hours=12 * step))
    kept = [backup.taken for backup in backups.of(path)]
    assert kept[:10] == [now - timedelta(hours=12 * step) for step in range(10)]
    assert kept[-3:] == [datetime(2025, month, 1) for month in (3, 2, 1)]
    assert len(list(backups.folder_for(HEADER.id).iterdir())) == 3 * len(kept) <= 3 * (10 + 30 + 3)


def test_files_that_only_look_like_backups_are_neither_listed_nor_thinned(path):
    (folder := backups.folder_for(HEADER.id)).mkdir(parents=True)
    strangers = [folder / f"{name}.gz" for name in ("20240101_1200", "2024-01-01_13", "2024-01-01_14Z")]
    for stranger in strangers:
        stranger.write_bytes(b"mine")
    for day in range(1, 13):
        backups.take(path, HEADER, {"day": bytes(day)}, datetime(2026, 1, day))
    assert len(backups.of(path)) == 12
    assert all(stranger.exists() for stranger in strangers)


def test_two_taken_within_one_step_of_the_clock_are_both_kept_in_order(path):
    for day in (b"1", b"2", b"3"):
        backups.take(path, HEADER, {"day": day}, datetime(2026, 1, 1))
    assert [json.loads(backup.data())["day"] for backup in backups.of(path)] == [3, 2, 1]
