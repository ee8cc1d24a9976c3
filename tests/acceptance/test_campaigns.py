"""Ordinary housekeeping loses no campaign, and takes none for another."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import islice

import pytest
from playwright.sync_api import expect

from adrenatray.app.hosting import campaigns
from adrenatray.app.storage.backups import back_up, backups
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.errors import BadInput
from tests.rigs.in_process import InProcess
from tests.rigs.journals import contents, left_by_the_old_version, spoil
from tests.rigs.server import refusal, until


@pytest.fixture
def table(own_data):
    with closing(InProcess(own_data, campaign="fridays")) as table:
        until(lambda: table.listed().backups)
        yield table


def joins_and_is_backed_up(table, *names):
    for name in names:
        table.survivor(name)
        back_up(table.journal())


def restore(table, backup, **more):
    table.do("campaign.restore", name=table.listed().id, backup=backup.id, **more)


def roll(table):
    table.do("roll_table", table="D6")
    table.do("virtual_throw", roll=table.table["roll"]["id"])
    return table.table["last"]["id"]


def heard(table, after, count):
    """The id of the last event, and each one's news and roll."""
    with table.gm.stream("GET", "/api/events", headers={"last-event-id": after}, timeout=10) as stream:
        lines = (line for line in stream.iter_lines() if line.startswith(("id: ", "data: ")))
        _, *told = islice(lines, 1 + 2 * count)
    events = [json.loads(line.removeprefix("data: ")) for line in told[1::2]]
    return told[-2].removeprefix("id: "), [(event["type"], event["id"]) for event in events]


def test_a_name_that_is_used_again_means_the_new_campaign(table):
    table.survivor("Old")
    table.do("campaign.rename", name="fridays", to="last year")
    table.do("campaign.create", name="fridays", game="chronicles")
    table.survivor("New")
    table.restart()
    assert table.party == ["New"]
    table.restart(campaign="fridays", restore=True)
    assert table.party == ["New"]
    table.do("campaign.open", name="last year")
    table.do("campaign.delete", name="fridays")
    assert table.party == ["Old"]
    assert [each.party for each in Shelf(table.data).deleted()] == [["New"]]


def test_settings_that_name_the_campaign_as_earlier_releases_did_still_find_it(table):
    table.do("campaign.rename", name="fridays", to="last year")
    table.stop()
    (table.data / "settings.toml").write_text('campaign = "last year"')
    table.start()
    assert table.name == "last year"


@pytest.mark.parametrize("leaving", ["stop", "switch"])
def test_all_play_is_backed_up_on_leaving_a_campaign(table, leaving):
    table.survivor("Ann")
    journal = table.journal()
    if leaving == "switch":
        table.do("campaign.create", name="other", game="board")
    table.stop()
    journal.unlink()
    table.start(campaign="fridays", restore=True)
    assert table.party == ["Ann"]


def test_starting_again_and_again_pushes_no_backup_out(table):
    joins_and_is_backed_up(table, "Ann", "Bo", "Cy")
    kept = table.listed().backups
    table.restart()
    table.restart()
    table.stop()
    assert table.listed("fridays").backups == kept


def test_a_renamed_campaign_whose_journal_is_lost_gives_the_recovery_page(table):
    table.survivor("Ann")
    table.do("campaign.rename", name="fridays", to="last year")
    journal = table.journal()
    table.stop()
    journal.unlink()
    table.start()
    assert "last year will not open" in table.gm.get("/").text
    table.recover()
    assert table.name == "last year"
    assert table.party == ["Ann"]


def test_damage_to_its_very_identity_is_mended_by_a_restore(table):
    listed, journal = table.listed(), table.journal()
    table.stop()
    key = listed.id.removeprefix("id:").encode()
    journal.write_bytes(journal.read_bytes().replace(key, b"x" + key[1:]))
    table.start()
    assert "fridays will not open" in table.gm.get("/").text
    table.recover()
    assert table.listed().id == listed.id


def test_a_campaign_whose_folder_is_gone_is_missed_and_can_be_put_back(table, tmp_path):
    table.survivor("Ann")
    folder = table.journal().parent
    table.stop()
    folder.rename(tmp_path / "elsewhere")
    assert "gone, and its backups with it" in refusal("--port", 0, "--no-lan", "--restore-backup")
    table.start()
    assert "The campaign last played is gone" in table.gm.get("/").text
    assert "still not there" in table.gm.post("/rescue", params={"again": True}).text
    (tmp_path / "elsewhere").rename(folder.with_name("under another name"))
    table.recover(again=True)
    assert table.party == ["Ann"]


def test_trying_one_backup_after_another_pushes_none_out(table):
    joins_and_is_backed_up(table, "Ann", "Bo", "Cy")
    kept = table.listed().backups
    for backup in [*reversed(kept), *kept]:
        restore(table, backup)
        assert table.party == backup.holds.party
    table.restart()
    table.stop()
    assert table.listed("fridays").backups == kept


def test_a_restore_says_what_it_sets_aside_and_is_taken_back_from_the_page(table, browse):
    joins_and_is_backed_up(table, "Ann", "Bo")
    table.survivor("Cy")
    page = browse(f"{table.url}/join/{table.keys.gm}")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("link", name="Campaigns").click()
    page.wait_for_selector("body[data-link=up] #shelf")
    page.get_by_role("button", name="Backups").click()
    page.locator(".backups li", has_text="Ann · last step: adding Ann").get_by_role("button").click()
    expect(page.locator(".restored")).to_contain_text("That set aside: Ann, Bo, Cy · last step: adding Cy")
    assert "sets aside the campaign as it is now (Ann, Bo, Cy · last step: adding Cy)" in asked[0]
    assert table.party == ["Ann"]
    page.get_by_role("button", name="Take the restore back").click()
    expect(page.locator(".about")).to_contain_text("Ann, Bo, Cy")
    assert table.party == ["Ann", "Bo", "Cy"]


def test_a_damaged_backup_over_a_damaged_journal_offers_the_next_good_one(table):
    joins_and_is_backed_up(table, "Ann", "Bo")
    listed, journal = table.listed(), table.journal()
    table.restart()
    spoil(backups(journal.parent)[0].path)
    spoil(journal, 8192)
    refused = table.post("campaign.restore", name=listed.id, backup=listed.backups[0].id).json()
    assert f"The next good one is from {listed.backups[1].when}" in refused["error"]
    table.do("campaign.restore", name=listed.id, backup=listed.backups[0].id, **refused["offer"]["args"])
    assert table.party == ["Ann"]
    assert table.gm.get("/").status_code == 200


def test_a_journal_that_breaks_during_play_leads_to_the_recovery_page(table):
    joins_and_is_backed_up(table, "Ann")
    with closing(sqlite3.connect(table.journal())) as db:
        db.execute("DROP TABLE steps")
    failed = table.gm.get("/history")
    assert "its recovery page is opening" in failed.text
    assert failed.headers["refresh"].endswith("url=/")
    until(lambda: "fridays will not open" in table.page("/"))
    table.recover()
    assert table.party == ["Ann"]


@pytest.mark.parametrize("journal_is_lost", [False, True])
def test_after_a_restore_a_new_character_is_its_makers_and_the_feed_goes_on(table, journal_is_lost):
    first, second = table.phone(), table.phone()
    kept_roll = roll(table)
    joins_and_is_backed_up(table, "Ann")
    backup = table.listed().backups[0]
    first.post("/api/characters", json={"name": "Bo", "archetype": "Clerk"}).raise_for_status()
    lost_roll = roll(table)
    place, news = heard(table, "0", 2)
    assert news == [("roll", kept_roll), ("roll", lost_roll)]
    if journal_is_lost:
        journal = table.journal()
        table.stop()
        journal.unlink()
        table.start()
        table.recover(backup=backup.id)
    else:
        restore(table, backup)
    second.post("/api/characters", json={"name": "Cy", "archetype": "Clerk"}).raise_for_status()
    assert table.party_of(first) == []
    assert table.party_of(second) == ["Cy"]
    new_roll = roll(table)
    assert new_roll > lost_roll
    assert heard(table, place, 2)[1] == [("undone", lost_roll), ("roll", new_roll)]


def test_restoring_a_backup_from_before_an_upgrade_leaves_the_upgrades_copy_alone(own_data):
    journal = left_by_the_old_version(own_data, "chronicles-1")
    (journal.parent / "backups").mkdir()
    shutil.copy(journal, journal.parent / "backups" / "2026-01-01-200000.sqlite")
    left_by_the_old_version(own_data, "chronicles-1-mid-roll")
    before = contents(journal)
    shelf = Shelf(own_data)
    shelf.open("old").close()
    shelf.restore("old", "2026-01-01-200000.sqlite")
    shelf.open("old").close()
    assert [contents(path) for path in (journal.parent / "upgrades").glob("*.sqlite")] == [before]


@pytest.mark.parametrize("deleted", ["journal.sqlite", "journal.sqlite-wal", "journal.sqlite*", "../fridays"])
def test_a_journal_deleted_during_play_is_noticed_and_written_again(table, deleted):
    table.survivor("Ann")
    for path in table.journal().parent.glob(deleted):
        shutil.rmtree(path.resolve()) if path.is_dir() else path.unlink()
    table.survivor("Bo")
    exported = table.gm.get("/api/campaign").content
    assert "has been written again" in table.gm.get("/").text
    assert table.gm.post("/api/campaign", content=exported).json()["notice"].endswith("with Ann, Bo")
    table.do("table.dismiss_alert", topic="rewritten")
    table.survivor("Cy")
    table.gm.get("/api/campaign")
    assert "has been written again" not in table.gm.get("/").text
    table.restart()
    assert table.party == ["Ann", "Bo", "Cy"]


def test_a_journal_deleted_while_nobody_plays_is_written_again_too(own_data, monkeypatch):
    monkeypatch.setattr(campaigns, "_LOOK_EVERY_S", 0.05)
    with closing(InProcess(own_data)) as table:
        table.survivor("Ann")
        journal = table.journal()
        journal.unlink()
        until(journal.exists)
        assert table.listed().holds.party == ["Ann"]


def test_no_flipped_bit_changes_a_journal_silently(table):
    def rows():
        with closing(sqlite3.connect(journal)) as db:
            names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return [db.execute(f"SELECT * FROM {name}").fetchall() for name in names]

    table.survivor("Ann")
    for _ in range(3):
        roll(table)
    journal = table.journal()
    table.stop()
    whole, before, chance = journal.read_bytes(), rows(), random.Random(1)
    found, silent = [], []
    for at in chance.sample([at for at, byte in enumerate(whole) if byte], 300):
        journal.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
        try:
            Campaign(journal.parent).close()
        except BadInput:
            found.append(at)
        else:
            if rows() != before:
                silent.append(at)
    assert silent == []
    assert len(found) > 150
