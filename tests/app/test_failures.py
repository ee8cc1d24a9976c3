"""A step that cannot be saved is refused with its real cause."""

import errno
import sqlite3
from contextlib import closing

import pytest

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.commands import Order
from adrenatray.core.errors import BadInput, CannotSave
from tests.rigs.any_order import new_campaign
from tests.rigs.in_process import InProcess
from tests.rigs.server import until

TAP = Order("set_gauge", {"who": "c1", "value": 5})


@pytest.fixture
def current(tmp_path):
    with closing(new_campaign(tmp_path, "free")) as campaign:
        yield OpenCampaign(tmp_path, SettingsFile(tmp_path), campaign)


def misplace_the_events(journal):
    """The table's first page is then one that holds no rows, which SQLite reports as damage."""
    with closing(sqlite3.connect(journal)) as db, db:
        version = db.execute("PRAGMA schema_version").fetchone()[0]
        db.execute("PRAGMA writable_schema = ON")
        db.execute("UPDATE sqlite_master SET rootpage = 999999 WHERE name = 'events'")
        db.execute(f"PRAGMA schema_version = {version + 1}")


def test_a_journal_that_another_program_has_locked_is_no_full_disk(current):
    with closing(sqlite3.connect(current.campaign.journal.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(CannotSave, match="Another program is using"):
            current.submit(TAP)
    current.submit(TAP)
    assert current.campaign.gauges["c1"].value == 5
    assert current.alerts == {}


def test_nor_is_it_damaged_when_it_is_opened(current, tmp_path):
    current.campaign.close()
    with closing(sqlite3.connect(current.campaign.journal.path)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BadInput, match="Another program is using") as refusal:
            Shelf(tmp_path).open("test")
    assert not isinstance(refusal.value, Damaged)


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "The disk is full"), (errno.EACCES, "refused that")])
def test_a_file_that_cannot_be_written_says_why(current, code, cause):
    with pytest.raises(CannotSave, match=cause), current.explaining():
        raise OSError(code, "from the system")


def test_a_fault_of_the_program_is_not_blamed_on_the_disk(current):
    with pytest.raises(sqlite3.OperationalError, match="syntax"), current.explaining():
        current.campaign.journal._db.execute("SELEKT")
    assert current.alerts == {}


def test_damage_that_a_dial_meets_is_shown_to_the_gm(current):
    misplace_the_events(current.campaign.journal.path)
    current.relay(TAP)
    [alert] = current.alerts.values()
    assert "journal is damaged" in str(alert)


def test_damage_that_a_command_meets_opens_the_recovery_page(own_data):
    with closing(InProcess(own_data, campaign="fridays")) as table:
        table.survivor("Ann")
        misplace_the_events(table.journal())
        assert "its recovery page is opening" in table.post("undo").text
        until(lambda: "fridays will not open" in table.page("/"))
