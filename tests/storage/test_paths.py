"""What Windows and macOS do to paths, played on any system."""

import os
import sys
from pathlib import Path
from unicodedata import normalize

import pytest
from PySide6.QtWidgets import QFileDialog

import frozen
from gmscreen import system
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.library.demo import write as write_demo
from gmscreen.play import overview, turns
from gmscreen.scenario import proposals
from gmscreen.storage import backups, campaign_file, disk, lock
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import Settings, free_campaign_path
from gmscreen_ui.app.welcome import Welcome
from gmscreen_ui.transfer import files

APART = normalize("NFD", "Été")


@pytest.fixture
def path(tmp_path):
    campaign_file.create(tmp_path / "Été.gmscreen", GAMES["goblins"], fill=write_demo)
    return tmp_path / "Été.gmscreen"


@pytest.fixture(params=[APART, "éTÉ"], ids=["accents apart", "other case"])
def respelt(path, request, monkeypatch):
    """The same file, to a Mac."""
    monkeypatch.setattr(system, "SYSTEM", "darwin")
    return path.with_stem(request.param)


def test_on_a_mac_a_campaign_is_locked_under_every_spelling(path, respelt):
    with CampaignFile(path) as file:
        with pytest.raises(Refusal, match="already open"):
            lock.acquire(respelt)
        with pytest.raises(Refusal, match="another name"):
            file.save_copy(respelt)


def test_on_a_mac_a_respelt_campaign_keeps_its_backups_and_is_listed_once(path, respelt):
    CampaignFile(path).close()
    assert backups.of(respelt) == backups.of(path) != []
    settings = Settings()
    settings.remember(path)
    settings.remember(respelt)
    assert settings.recent == [str(respelt)]


def test_a_name_taken_from_a_file_has_whole_letters(gm, tmp_path, monkeypatch):
    campaign_file.create(path := tmp_path / f"{APART}.gmscreen", GAMES["goblins"])
    (picture := path.with_suffix(".png")).write_bytes((frozen.FOLDER / "goblins.png").read_bytes())
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_asked: (str(picture), ""))
    gm.launch(lambda app: app.open(path)).run("add_picture")
    assert [gm.campaign.overview.name, *(each.title for each in gm.campaign.handouts.values())] == ["Été"] * 2


def test_a_scenario_that_comes_from_a_mac_has_its_title_and_finds_its_picture(path):
    path.with_name(f"{APART}.png").write_bytes(b"picture")
    (story := path.with_name(f"{APART}.md")).write_text("It rains.\n\n![Map](Été.png)", encoding="utf-8")
    manuscript = proposals.read_file(story, layout.read(path).campaign, bytes)
    assert (manuscript.parts[0].text, list(manuscript.pictures.values())) == ("Été", [b"picture"])


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ('Acte 1/2 : "qui" <ou> quoi|que\\*?', "Acte 1 2 qui ou quoi que"),
        ("L’île (suite)...", "L’île (suite)"),
        (APART, "Été"),
        ("Aux", "Aux_"),
        ("COM¹ ?", "COM¹_"),
        ("nul.txt", "nul txt"),
        ("é" * 80, "é" * 60),
    ],
    ids=["forbidden", "final dots", "accents apart", "reserved", "superscript", "reserved start", "long"],
)
def test_any_name_makes_a_file_name_that_windows_accepts(name, stem):
    campaign_file.create(made := free_campaign_path(name), GAMES["goblins"])
    assert [each.stem for each in made.parent.iterdir()] == [stem]


def test_the_name_offered_for_an_export_is_one_that_windows_accepts(demo, monkeypatch):
    offered = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: (offered.append(asked[2]), ""))
    for name in ("Aux", f"{APART} 1/2 ?"):
        demo.session.do(overview.rename, name)
        demo.run("export")
    assert [Path(each).name for each in offered] == ["Aux_.xlsx", "Été 1 2.xlsx"]


def test_a_campaign_whose_path_is_as_long_as_windows_allows_is_saved(path, monkeypatch):
    open_file = Path.open

    def open_if_short(self, *arguments, **options):
        if self.parent == path.parent and len(self.name) > len(longest.name):
            raise FileNotFoundError(2, "The system cannot find the path specified")
        return open_file(self, *arguments, **options)

    longest = path.rename(path.with_stem("Reliques"))
    monkeypatch.setattr(Path, "open", open_if_short)
    with CampaignFile(longest) as file:
        file.session.do(turns.next_turn)
    assert layout.read(longest).campaign.active.name == "Captain Vorn"


def test_a_share_that_wants_a_password_stops_neither_the_start_nor_a_file_dialog(gm, tmp_path, monkeypatch):
    share = tmp_path / "share"

    def refusing(call):
        def refuse(path, *arguments, **options):
            if str(path).startswith(str(share)):
                raise OSError(22, "The user name or password is incorrect")
            return call(path, *arguments, **options)

        return refuse

    monkeypatch.setattr(Path, "resolve", refusing(Path.resolve))
    monkeypatch.setattr(os, "stat", refusing(os.stat))
    Settings().remember(share / "c.gmscreen")
    assert isinstance(gm.launch().window, Welcome)
    assert "password is incorrect" in gm.text(gm.window)

    folders = []
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *asked: (folders.append(asked[2]) or str(share / "a.csv"), "")
    )
    files.choose(gm.window, "", "")
    files.choose(gm.window, "", "")
    assert folders == [str(Path.home())] * 2


def test_a_file_that_another_program_holds_open_is_never_half_written(path):
    before = path.read_bytes()
    with path.open("rb") as held:
        if sys.platform == "win32":
            with pytest.raises(disk.FileInUse):
                disk.write_atomically(path, b"new")
        else:
            disk.write_atomically(path, b"new")
        assert held.read() == before
    disk.write_atomically(path, b"newer")
    assert [(each.name, each.read_bytes()) for each in path.parent.iterdir()] == [(path.name, b"newer")]
