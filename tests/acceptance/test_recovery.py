"""Damaged, missing and copied campaigns, wrong clocks and abrupt ends."""

import os
import shutil
import signal
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from adrenatray.app.storage.backups import back_up, backups
from adrenatray.app.storage.journal import Damaged, Journal
from adrenatray.app.storage.shelf import Shelf
from tests.rigs.journals import spoil
from tests.rigs.server import afresh, refusal

NAME = "Zombicide: Chronicles"


@pytest.fixture
def journal(own_data):
    """Of the campaign last played, backed up after each of its three Survivors joined."""
    Shelf(own_data).create(NAME, "chronicles")
    with closing(Shelf(own_data).open(NAME)) as campaign:
        for name in ("Ann", "Bo", "Cy"):
            campaign.submit(name, "create_survivor", {"name": name, "archetype": "Clerk"})
            back_up(campaign.journal.path)
    return campaign.journal.path


def test_a_deleted_journal_gives_a_page_with_its_backups(journal, start, browse, launch):
    journal.unlink()
    server = start("serve")
    with launch("chromium").new_page() as page:
        page.goto(server.url)
        expect(page.locator("h1")).to_have_text(f"{NAME} will not open")
        dated = page.locator("#backups li", has_text=time.strftime("%Y-%m-%d"))
        expect(dated).to_contain_text(["Ann, Bo, Cy · last step: adding Cy", "Ann, Bo · last", "Ann · last"])
        dated.last.get_by_role("button", name="Restore").click()
        expect(page.locator("#cast h2 a")).to_have_text(["Ann"])


def test_with_the_newest_backup_damaged_too_the_next_good_one_is_used(journal, start):
    damaged = spoil(journal, 8192)
    newest = backups(journal.parent)[0].path
    spoil(newest)
    server = start("serve", "--lan")
    assert server.client().post("/rescue").status_code == 403
    assert "damaged too" in server.gm.post("/rescue", params={"backup": newest.name}).text
    server.recover()
    assert len(server.state["survivors"]) == 2
    assert next(journal.parent.glob("replaced-*/journal.sqlite")).read_bytes() == damaged


def test_a_named_campaign_keeps_its_one_line_refusal_and_its_flag(journal, start):
    damaged = spoil(journal)
    assert "--restore-backup" in refusal("--port", 0, "--campaign", NAME)
    assert journal.read_bytes() == damaged
    assert len(start("serve", "--campaign", NAME, "--restore-backup").state["survivors"]) == 3


def test_with_no_backup_a_new_campaign_leaves_the_damaged_one_alone(journal, start):
    shutil.rmtree(journal.parent / "backups")
    damaged = spoil(journal)
    server = start("serve")
    assert "It has none" in server.gm.get("/").text
    server.recover(anew=True)
    assert (server.state["survivors"], journal.read_bytes()) == ({}, damaged)


def test_a_flipped_byte_is_found_on_opening_and_replaces_no_backup(journal, own_data):
    whole, kept = journal.read_bytes(), backups(journal.parent)
    packed = whole.rindex(b"\x78\x9c") + 12  # inside an event
    for at in (packed, whole.rindex(b'"survivors"') + 3):
        journal.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        with pytest.raises(Damaged):
            Shelf(own_data).open(NAME)
        with pytest.raises(Damaged):
            back_up(journal)
        assert backups(journal.parent) == kept


def test_backups_are_kept_across_days_and_when_the_clock_is_set_back(journal, monkeypatch):
    shutil.rmtree(journal.parent / "backups")
    write_time = time.strftime
    for day, hour in [(20, 19), (20, 20), (20, 21), (27, 19), (27, 20), (1, 1), (1, 2), (1, 3), (1, 4)]:
        then = (2026, 3, day, hour, 0, 0, 0, 1, 0)
        monkeypatch.setattr(time, "strftime", lambda form, then=then: write_time(form, then))
        with closing(Journal(journal)) as played:
            played.set_facts(changed=then)
        back_up(journal)
    kept = [each.when.removeprefix("2026-03-") for each in backups(journal.parent)]
    assert kept == ["01 04:00", "01 03:00", "01 02:00", "27 20:00", "20 21:00"]


def test_a_folder_copied_in_the_file_manager_opens(journal, own_data):
    shutil.copytree(journal.parent, journal.parent.with_name("zombicide-chronicles - Copy (2)"))
    with closing(Shelf(own_data).open("zombicide-chronicles - Copy (2)")) as copy:
        assert (copy.name, len(copy.gauges)) == (f"{NAME} 2", 3)
    with closing(Shelf(own_data).open(NAME)) as original:
        assert original.folder == journal.parent


@pytest.mark.parametrize("names", [("किला", "काला"), ("ดี", "ดู")])
def test_names_that_differ_only_in_vowel_signs_are_two_campaigns(own_data, names):
    for name in names:
        Shelf(own_data).create(name, "board")
    assert {each.name for each in Shelf(own_data).campaigns()} == set(names)


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_any_request_to_end_leaves_the_journal_in_one_file(start, own_data, hangups, ending):
    server = start("serve", launch=afresh)
    server.survivor("Ann")
    server.process.send_signal(getattr(signal, ending))
    assert (server.process.wait(10), server.errors) == (0, "")
    assert [path.name for path in own_data.glob("campaigns/*/journal*")] == ["journal.sqlite"]


def test_what_a_crash_left_behind_is_cleared(journal, own_data):
    (own_data / ".new-abc").mkdir()
    (own_data / "settings.draft").touch()
    for path in (own_data / ".new-abc", own_data / "settings.draft"):
        os.utime(path, (0, 0))
    (journal.parent / "backups" / "draft-wal").touch()
    Shelf(own_data).clear_leftovers()
    back_up(journal)
    assert [*own_data.glob(".new-*"), *own_data.rglob("*draft*")] == []
