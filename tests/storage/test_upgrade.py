"""What past releases stored opens whole. Each played its own files, which are never rewritten."""

import gzip
import json
import shutil

import msgspec
import pytest
from msgspec.structs import replace

from gmscreen import i18n
from gmscreen.campaign import evenings
from gmscreen.campaign.log import revised
from gmscreen.exchange import exporting, importing, sources
from gmscreen.forecast import pool, report, setup
from gmscreen.games import GAMES, game_of, recaps_of
from gmscreen.play import handouts, overview, scenes, turns
from gmscreen.recap import page
from gmscreen.rules.kosmos import vitality
from gmscreen.storage import backups, migrations, paths
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import Settings
from manuscripts import bring
from saved_files import FORMATS, RELEASED, everything, released
from tables import table

NOT_DOCUMENTS = ("gmscreen", "log_", "undo_", "picture_")
BEGUN_IN_0_1 = "kosmos-begun-in-0.1"  # release 0.2 played on it, and left its first page in format 1
every_file = pytest.mark.parametrize(
    ("name", "version"), [*((game, version) for version in RELEASED for game in GAMES), (BEGUN_IN_0_1, 2)]
)
first_release = pytest.mark.parametrize("version", [1])
later_releases = pytest.mark.parametrize("version", RELEASED[1:])


@pytest.fixture(params=GAMES)
def name(request):
    return request.param


@pytest.fixture(params=RELEASED)
def version(request):
    return request.param


@pytest.fixture
def folder(version):
    return FORMATS / str(version)


@pytest.fixture
def original(name, version):
    return released(name, version)


@pytest.fixture
def old(tmp_path, original):
    (tmp_path / "old.gmscreen").write_bytes(original)
    return tmp_path / "old.gmscreen"


@pytest.fixture
def copy(old):
    """The same campaign, saved in the present format."""
    with CampaignFile(old) as file:
        file.save_copy(old.with_stem("copy"))
    return old.with_stem("copy")


@pytest.fixture
def upgraded(copy):
    return layout.read(copy, whole_log=True)


def cut_to(new, old):
    """`new` as JSON, without the fields that `old` did not have yet."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(new.get("showcase" if name == "stage" else name), v) for name, v in old.items()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, new, old))
    return new


def with_attacks_counted(old):
    """Format 3 counts the attacks due after a Carnage, which took two flags."""
    if isinstance(old, list):
        return list(map(with_attacks_counted, old))
    if not isinstance(old, dict):
        return old
    kept = {name: with_attacks_counted(each) for name, each in old.items() if not name.startswith("carnage")}
    return kept | {"attacks_due": old["carnage"] + old.get("carnage_twice", 0)} if "carnage" in old else kept


def assert_same(new, old):
    old = with_attacks_counted(old)
    if isinstance(old, dict) and "stage" in old:  # the last roll shown is now read from the log
        old = {**old, "stage": {name: value for name, value in old["stage"].items() if name != "roll"}}
    assert cut_to(json.loads(msgspec.json.encode(new)), old) == old


def numbered(stored, prefix):
    rows = {
        int(n): row for name, page in stored.items() if name.startswith(prefix) for n, row in page.items()
    }
    return [rows[number] for number in sorted(rows)]


def add_a_format(monkeypatch, step):
    monkeypatch.setitem(migrations.STEPS, migrations.current_format() + 1, step)


def documents_of(stored):
    tables = (table for table in stored if not table.startswith(NOT_DOCUMENTS))
    return {(table, row["id"]): row for table in tables for row in stored[table].values()}


def assert_holds(campaign, documents, stored):
    assert dict(campaign.documents()).keys() == documents.keys()
    for key, row in documents.items():
        if "digest" in row:
            row = {"id": row["id"], **stored[f"picture_{row['digest']}"]["1"]}
        assert_same(campaign.get(key), row)


@every_file
def test_every_document_is_as_it_was_now_and_after_each_undo(original, copy):
    stored = json.loads(original)
    documents, steps = documents_of(stored), numbered(stored, "undo_")
    with CampaignFile(copy) as file:
        session = file.session
        assert (len(steps), session.clock) == (200, stored["gmscreen"]["1"]["clock"])
        assert_holds(session.campaign, documents, stored)
        for step in reversed(steps):
            session.undo()
            documents |= {(table, key): row for table, key, row in step["before"]}
            documents |= {
                (table, key): documents[table, key] | row for table, key, row in step.get("changed", ())
            }
            documents = {key: row for key, row in documents.items() if row}
            assert_holds(session.campaign, documents, stored)
        assert (session.undoable, len(session.log)) == (None, len(numbered(stored, "log_")) - 200)


@every_file
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_log_tells_the_same(original, upgraded, language):
    i18n.set_language(language)
    assert_same(list(upgraded.log), numbered(json.loads(original), "log_"))
    facts = [fact for entry in upgraded.log for fact in entry.facts]
    phrasebook = upgraded.campaign.game.phrasebook
    assert {fact.kind for fact in facts} <= phrasebook.sentences.keys()
    assert "?" not in phrasebook.read(*facts)
    assert len({entry.id for entry in upgraded.log}) == len(upgraded.log) > 1200


@every_file
def test_the_players_know_what_they_knew_and_nothing_of_format_1(original, upgraded, version):
    def known(fact):
        details = fact["details"] | fact.get("masked", {})
        return {"kind": fact["kind"], "details": {k: v for k, v in details.items() if v is not None}}

    stored = numbered(json.loads(original), "log_")
    public = [[known(fact) for fact in entry["facts"] if fact.get("public")] for entry in stored]
    told = json.loads(msgspec.json.encode([entry.for_players() for entry in upgraded.log]))
    assert [[{key: fact[key] for key in ("kind", "details")} for fact in facts] for facts in told] == public
    assert any(told) == (version > 1)


@later_releases
def test_corrections_still_stand(original, upgraded):
    stored = numbered(json.loads(original), "log_")
    revisions = {key: now for entry in stored for key, now in entry.get("revisions", {}).items()}
    standing = {entry.id: entry for entry in revised(upgraded.log)}
    assert 0 < list(revisions.values()).count(None) < len(revisions)
    for key, now in revisions.items():
        assert_same(standing.get(key), now)


@later_releases
def test_recaps_keep_the_gms_words_and_the_gms_secrets(upgraded):
    campaign, recaps = upgraded.campaign, recaps_of(upgraded.campaign, upgraded.log)
    first, *_others, last = played = evenings.in_order(campaign)

    def recap(evening, for_players):
        return page.as_markdown(recaps.page(evening, for_players))

    def last_said(kind):
        return [fact.details["text"] for entry in upgraded.log for fact in entry.facts if fact.kind == kind][
            -1
        ]

    assert first.name in recap(first, False) and first.name not in recap(first, True)
    assert first.recap.text.splitlines()[-1] in recap(first, False)
    assert first.players_recap.text in recap(first, True)
    assert all(words in recap(last, True) for words in (last.players_recap.text, last_said("remark")))
    assert last_said("secret_remark") in recap(last, False)
    hidden = next(campaign.characters[each.id].name for each in campaign.fight.order if each.hidden)
    for evening in played:
        assert "Nothing to tell" not in recap(evening, False) + recap(evening, True)
        assert not any(secret in recap(evening, True) for secret in (last_said("secret_remark"), hidden))


def test_no_figure_and_no_forecast_changes(name, folder, upgraded):
    figures, campaign = json.loads((folder / f"{name}-figures.json").read_bytes()), upgraded.campaign
    vitals = {who: campaign.game.vitals(c.sheet, campaign.rules) for who, c in campaign.characters.items()}
    assert_same(vitals, figures["vitals"])
    fight, wins = min(figures["party_wins"].items(), key=lambda item: abs(item[1] - 0.5))
    question = setup.prepare(game_of(campaign).simulator, campaign, report.find_encounter(campaign, fight))
    assert report.as_data(question, pool.forecast(question, 1000, 1))["party_wins"] == pytest.approx(
        wins, abs=0.05
    )


@every_file
def test_the_file_changes_at_the_first_action_and_the_original_is_kept_for_good(original, old, monkeypatch):
    monkeypatch.setattr(backups, "NEWEST_KEPT", 1)
    add_a_format(monkeypatch, {})  # the last release may have written the present one
    with CampaignFile(old) as file:
        assert (file.flush(), old.read_bytes()) == (True, original)
        for _day in range(4):
            file.session.do(overview.pass_days, 1)
            file.secure()
    saved = layout.read(old.rename(renamed := old.with_stem("renamed")))
    assert (saved.header.format, everything(saved)) == (migrations.current_format(), everything(file.session))
    assert backups.of(renamed, saved.header.id)[-1].data() == original


@first_release
def test_backups_kept_by_path_stay_in_sight(original, old):
    folder = backups.folder_for(f"old-{paths.fingerprint(bytes(old))}")
    folder.mkdir(parents=True)
    (folder / "2025-03-01_20-00-00-000000.gmscreen.gz").write_bytes(gzip.compress(original))
    assert [backup.taken.year for backup in backups.of(old)] == [2025]
    with CampaignFile(old) as file:
        file.session.do(turns.next_turn)
    oldest = backups.of(old.rename(old.with_stem("renamed")), file.header.id)[-1]
    assert (oldest.taken.year, len(layout.read(backups.restore(oldest)).undo_steps)) == (2025, 200)


@later_releases
def test_its_backups_are_listed_and_come_back_with_their_pictures(name, folder, old, upgraded):
    shutil.copytree(folder / f"{name}-backups", backups.folder_for(upgraded.header.id), dirs_exist_ok=True)
    kept = {path.name for path in (folder / f"{name}-backups").glob("*.gz")}
    found = [backup for backup in backups.of(old, upgraded.header.id) if backup.path.name in kept]
    restored = [layout.read(backups.restore(backup), whole_log=True) for backup in found]
    assert len(restored) == len(kept) > 1
    assert everything(restored[0]) == everything(upgraded)
    assert all(picture.data for each in restored for picture in each.campaign.pictures.values())


@every_file
def test_an_old_page_is_written_back_as_it_is_and_its_damage_costs_one_entry(original, old):
    stored = json.loads(original)
    stored["log_00000"]["5"] = {"facts": 7}
    old.write_text(json.dumps(stored))
    with CampaignFile(old) as file:
        file.session.do(turns.next_turn)
    assert json.loads(old.read_bytes())["log_00000"] == stored["log_00000"]
    assert [n for n, entry in enumerate(layout.read(old).log, 1) if entry.facts[0].kind == "unreadable"] == [
        5
    ]


@first_release
def test_copies_of_a_picture_become_one(upgraded, copy):
    """The campaign showed the same two handouts in turn, and gave two characters one portrait."""
    steps = (document for step in upgraded.undo_steps for document in step.before.values())
    pictures = [d.data for d in (*upgraded.campaign.pictures.values(), *steps) if d and d.table == "pictures"]
    names = json.loads(copy.read_bytes())
    assert len([name for name in names if name.startswith("picture_")]) == len(set(pictures)) < len(pictures)


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
def test_its_exports_give_the_same_characters(name, folder, upgraded, suffix):
    (session,) = table(name)
    session.do(overview.change_rules, upgraded.campaign.rules)
    session.do(importing.add_all, sources.from_file(folder / f"{name}.{suffix}", session.campaign), "skip")

    def figures(sheet):
        """A spreadsheet gives a listed weapon by its name alone, which stands for what is listed today."""
        if name != "kosmos" or suffix == "json":
            return sheet
        weapons = tuple(replace(each, two_hands=False, printed=False) for each in sheet.weapons)
        full = vitality.full(sheet, upgraded.campaign.rules)
        return replace(sheet, vitality=full, weapons=weapons, old_figures=False)

    def roster(campaign):
        return [
            (c.name, c.kind, c.tags, c.notes, figures(c.sheet), c.player, c.absent, c.gender, c.belongings)
            for c in campaign.of_kind("pc", "npc", "template")
        ]

    assert roster(session.campaign) == roster(upgraded.campaign)


@later_releases
def test_its_exported_scenario_gives_the_same_scenes_cast_and_picture(name, folder, upgraded):
    campaign = bring(folder / f"{name}-scenario.md", name)[0].campaign

    def outline(campaign):
        return [(scene.title, scene.depth) for scene in scenes.in_order(campaign)]

    assert outline(campaign) == outline(upgraded.campaign)
    names = {each.name for each in campaign.characters.values()}
    assert len(names & {each.name for each in upgraded.campaign.characters.values()}) == 2
    (picture,) = campaign.pictures.values()
    assert picture.data == upgraded.campaign.pictures[picture.id].data


@pytest.fixture
def settings(home, folder):
    home.mkdir(exist_ok=True)
    return json.loads(shutil.copyfile(folder / "settings.json", home / "settings.json").read_bytes())


def test_its_settings_are_kept(settings):
    assert_same(Settings.load(), settings)


@every_file
def test_it_opens_in_the_window_with_its_keys_and_every_panel_and_plays_on(gm, settings, original, old):
    assert handouts.showing(gm.launch(lambda app: app.open(old)).campaign) == ""  # it is a new evening
    opened = gm.run("undo").campaign
    assert_holds(opened, documents_of(stored := json.loads(original)), stored)
    assert sorted(row.id for row in gm.rows) == sorted(each.id for each in opened.fight.order)
    for panel in gm.window.docks:
        gm.run(f"show_{panel}")
    gm.run("player_view").run("layout_combat").settle_window().press("Esc", "N")
    assert gm.campaign.fight.active != opened.fight.active
    assert gm.restart().press("Ctrl+Z").campaign == opened


@later_releases
def test_the_gms_own_layout_comes_back_and_so_does_the_handout_on_show_by_an_undo(gm, settings, old):
    def arrangement():
        docks = gm.window.docks
        return docks["log"].isFloating(), docks["rules"].on_screen, docks["timers"].isHidden()

    gm.launch(lambda app: app.open(old))
    assert arrangement() == (True, True, True)
    assert not gm.run("layout_play").window.docks["log"].isFloating()
    gm.run(f"layout_{settings['layout']}")
    assert arrangement() == (True, True, True)
    assert handouts.showing(gm.run("undo").campaign) in ("L’enseigne", "The figurehead")


def test_a_step_reaches_every_place_where_a_sheet_an_effect_or_an_entry_lives(old, monkeypatch):
    with CampaignFile(old) as file:  # so that the file holds pages of its own format and of the present one
        file.session.do(overview.rename, "Renamed")
    step = {
        migrations.SHEET: lambda sheet, _origin: {**sheet, "wounds": sheet["wounds"] + 100},
        migrations.ENTRY: lambda entry, _origin: {**entry, "day": entry.get("day", 0) + 1000},
        "effects": lambda effect, _origin: {**effect, "modifier": 7},
    }
    add_a_format(monkeypatch, step)
    with CampaignFile(old) as file:
        file.save_copy(old.with_stem("next"))
    saved = layout.read(old.with_stem("next"))
    documents = [
        *dict(saved.campaign.documents()).values(),
        *(d for s in saved.undo_steps for d in s.before.values() if d),
    ]
    characters = [document for document in documents if document.table == "characters"]
    losses = [character.loss.before for character in characters if character.loss]
    assert losses
    assert {sheet.wounds // 100 for sheet in (*(character.sheet for character in characters), *losses)} == {1}
    assert {entry.day // 1000 for entry in saved.log} == {1}
    assert {e.modifier for e in (*saved.campaign.effects.values(), *saved.campaign.fight.cover.effects)} == {
        7
    }


@later_releases
def test_a_step_reaches_the_entries_that_a_correction_holds(old, monkeypatch):
    add_a_format(monkeypatch, {migrations.ENTRY: lambda entry, _origin: {**entry, "day": 1000}})
    log = layout.read(old).log
    assert {now.day for entry in log for now in (entry.revisions or {}).values() if now} == {1000}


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
    add_a_format(monkeypatch, {migrations.SHEET: double})
    assert wounds(FORMATS / "1" / f"goblins.{suffix}") == wounds(tmp_path / f"new.{suffix}") == {"Grizzk": 6}


@first_release
def test_an_original_that_could_not_be_backed_up_is_kept_as_soon_as_it_can_be(original, old):
    (in_the_way := backups.folder_for("")).parent.mkdir(parents=True, exist_ok=True)
    in_the_way.write_text("a file where the folder should be")
    with CampaignFile(old) as file:
        file.session.do(overview.pass_days, 1)
        assert file.flush() and file.writer.backup_error and old.read_bytes() != original
        in_the_way.unlink()
        assert file.flush() and not file.writer.backup_error
    assert original in [backup.data() for backup in backups.of(old, file.header.id)]
