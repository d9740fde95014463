"""What release 0.1.0 stored opens whole. Its files were played with that release, and are never rewritten."""

import gzip
import json

import msgspec
import pytest

from gmscreen.campaign import overview, turns
from gmscreen.exchange import exporting, importing, sources
from gmscreen.forecast import pool, report, setup
from gmscreen.games import GAMES, game_of
from gmscreen.storage import backups, migrations, paths
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import Settings
from saved_files import FORMATS, everything, released
from tables import table

DOCUMENTS = ("overview", "characters", "encounters", "fights", "effects", "pictures")


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def old(tmp_path, game):
    (tmp_path / "old.gmscreen").write_bytes(released(game))
    return tmp_path / "old.gmscreen"


@pytest.fixture
def upgraded(old):
    """The same campaign, saved in the present format."""
    with CampaignFile(old) as file:
        file.save_copy(old.with_stem("copy"))
    return layout.read(old.with_stem("copy"), whole_log=True)


def cut_to(new, old):
    """`new` as JSON, without the fields that `old` did not have yet."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(new.get("showcase" if name == "stage" else name), v) for name, v in old.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, new, old))
    return new


def assert_same(new, old):
    if isinstance(old, dict) and "stage" in old:  # the last roll shown is now read from the log
        old = {**old, "stage": {name: value for name, value in old["stage"].items() if name != "roll"}}
    assert cut_to(json.loads(msgspec.json.encode(new)), old) == old


def numbered(stored, prefix):
    rows = {
        int(n): row for name, page in stored.items() if name.startswith(prefix) for n, row in page.items()
    }
    return [rows[number] for number in sorted(rows)]


def test_every_document_and_every_undo_step_is_as_it_was(game, upgraded):
    stored = json.loads(released(game))
    documents = {(name, row["id"]): row for name in DOCUMENTS for row in stored[name].values()}
    assert dict(upgraded.campaign.documents()).keys() == documents.keys()
    for key, document in documents.items():
        assert_same(upgraded.campaign.get(key), document)
    assert (len(upgraded.undo_steps), upgraded.header.clock) == (200, 125.5)
    for step, before in zip(upgraded.undo_steps, numbered(stored, "undo_"), strict=True):
        assert step.keys() == {(name, key) for name, key, _row in before["before"]}
        for name, key, row in before["before"]:
            assert_same(step[name, key], row)


def test_the_log_tells_the_same_and_is_the_gms_alone(game, upgraded):
    assert_same(list(upgraded.log), numbered(json.loads(released(game)), "log_"))
    story = upgraded.campaign.game.phrasebook.read(*(fact for entry in upgraded.log for fact in entry.facts))
    assert ("cannot be read" in story, "?" in story) == (False, False)
    assert len({entry.id for entry in upgraded.log}) == len(upgraded.log) > 1200
    assert not any(entry.for_players() for entry in upgraded.log)


def test_no_figure_and_no_forecast_changes(game, upgraded):
    figures, campaign = json.loads((FORMATS / "1" / f"{game}-figures.json").read_bytes()), upgraded.campaign
    vitals = {who: campaign.game.vitals(c.sheet, campaign.rules) for who, c in campaign.characters.items()}
    assert_same(vitals, figures["vitals"])
    name, wins = min(figures["party_wins"].items(), key=lambda item: abs(item[1] - 0.5))
    question = setup.prepare(game_of(campaign).simulator, campaign, report.find_encounter(campaign, name))
    assert report.as_data(question, pool.forecast(question, 1000, 1))["party_wins"] == pytest.approx(
        wins, abs=0.05
    )


def test_the_file_changes_at_the_first_action_and_the_original_is_kept_for_good(game, old, monkeypatch):
    monkeypatch.setattr(backups, "NEWEST_KEPT", 1)
    with CampaignFile(old) as file:
        assert (file.flush(), old.read_bytes()) == (True, released(game))
        for _day in range(4):
            file.session.do(overview.pass_days, 1)
            file.secure()
    saved = layout.read(old.rename(renamed := old.with_stem("renamed")))
    assert (saved.header.format, everything(saved)) == (2, everything(file.session))
    assert backups.of(renamed, saved.header.id)[-1].data() == released(game)


def test_its_backups_stay_in_sight(game, old):
    folder = backups.folder_for(f"old-{paths.fingerprint(bytes(old))}")
    folder.mkdir(parents=True)
    (folder / "2025-03-01_20-00-00-000000.gmscreen.gz").write_bytes(gzip.compress(released(game)))
    assert [backup.taken.year for backup in backups.of(old)] == [2025]
    with CampaignFile(old) as file:
        file.session.do(turns.next_turn)
    oldest = backups.of(old.rename(old.with_stem("renamed")), file.header.id)[-1]
    assert (oldest.taken.year, len(layout.read(backups.restore(oldest)).undo_steps)) == (2025, 200)


def test_an_old_page_is_written_back_as_it_is_and_its_damage_costs_one_entry(game, old):
    stored = json.loads(released(game))
    stored["log_00000"]["5"] = {"facts": 7}
    old.write_text(json.dumps(stored))
    with CampaignFile(old) as file:
        file.session.do(turns.next_turn)
    assert json.loads(old.read_bytes())["log_00000"] == stored["log_00000"]
    assert [entry.id for entry in layout.read(old).log if entry.facts[0].kind == "unreadable"] == ["5"]


def test_copies_of_a_picture_become_one(game, upgraded, old):
    """The campaign showed the same two handouts in turn, and gave two characters one portrait."""
    steps = (document for step in upgraded.undo_steps for document in step.values())
    pictures = [d.data for d in (*upgraded.campaign.pictures.values(), *steps) if d and d.table == "pictures"]
    names = json.loads(old.with_stem("copy").read_bytes())
    assert len([name for name in names if name.startswith("picture_")]) == len(set(pictures)) < len(pictures)


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
def test_its_exports_give_the_same_characters(game, upgraded, suffix):
    (session,) = table(game)
    session.do(overview.change_rules, upgraded.campaign.rules)
    session.do(
        importing.add_all, sources.from_file(FORMATS / "1" / f"{game}.{suffix}", session.campaign), "skip"
    )

    def roster(campaign):
        return [(c.name, c.kind, c.tags, c.notes, c.sheet) for c in campaign.of_kind("pc", "npc", "template")]

    assert roster(session.campaign) == roster(upgraded.campaign)


def test_its_settings_are_kept(home):
    home.mkdir()
    (home / "settings.json").write_bytes(stored := (FORMATS / "1" / "settings.json").read_bytes())
    kept = ("language", "recent", "theme", "text_percent", "keys", "desktops")
    assert_same(Settings.load(), {name: json.loads(stored)[name] for name in kept})


def test_a_step_reaches_every_place_where_a_sheet_an_effect_or_an_entry_lives(old, monkeypatch):
    with CampaignFile(old) as file:  # so that the file holds pages of formats 1 and 2
        file.session.do(overview.rename, "Two")
    step = {
        migrations.SHEET: lambda sheet, _origin: {**sheet, "wounds": sheet["wounds"] + 100},
        migrations.ENTRY: lambda entry, _origin: {**entry, "day": entry.get("day", 0) + 1000},
        "effects": lambda effect, _origin: {**effect, "modifier": 7},
    }
    monkeypatch.setitem(migrations.STEPS, 3, step)
    with CampaignFile(old) as file:
        file.save_copy(old.with_stem("three"))
    saved = layout.read(old.with_stem("three"))
    documents = [
        *dict(saved.campaign.documents()).values(),
        *(d for s in saved.undo_steps for d in s.values() if d),
    ]
    characters = [document for document in documents if document.table == "characters"]
    losses = [character.loss.before for character in characters if character.loss]
    assert losses
    assert {sheet.wounds // 100 for sheet in (*(character.sheet for character in characters), *losses)} == {1}
    assert {entry.day // 1000 for entry in saved.log} == {1}
    assert {e.modifier for e in (*saved.campaign.effects.values(), *saved.campaign.fight.cover.effects)} == {
        7
    }


@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_a_step_reaches_an_old_export_and_leaves_a_new_one_alone(tmp_path, monkeypatch, suffix):
    def wounds(path):
        (session,) = table("goblins")
        session.do(importing.add_all, sources.from_file(path, session.campaign), "skip")
        exporting.write_roster(tmp_path / f"new.{suffix}", session.campaign)
        return {c.name: c.sheet.wounds for c in session.campaign.characters.values() if c.sheet.wounds}

    def double(sheet, _origin):
        return {name: 2 * value if name == "wounds" else value for name, value in sheet.items()}

    assert wounds(FORMATS / "1" / f"goblins.{suffix}") == {"Grizzk": 3}
    monkeypatch.setitem(migrations.STEPS, 3, {migrations.SHEET: double})
    assert wounds(FORMATS / "1" / f"goblins.{suffix}") == wounds(tmp_path / f"new.{suffix}") == {"Grizzk": 6}
