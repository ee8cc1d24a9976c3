"""Campaigns on disk: those of earlier releases, damaged ones, and play on an open one."""

import sqlite3
import uuid
import zipfile
from contextlib import closing

from adrenatray.core.tray import stages
from tests.conftest import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def left_by_the_old_version(data, fixture):
    folder = data / "campaigns" / "old"
    with zipfile.ZipFile(FIXTURES / f"{fixture}.adrenatray") as export:
        export.extractall(folder)
    return folder / "journal.sqlite"


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def journal_of(data):
    return next(data.glob("campaigns/*/journal.sqlite"))


def spoil(path, at=0):
    data = bytearray(path.read_bytes())
    data[at : at + 6000] = b"\x07" * 6000
    path.write_bytes(data)
    return data


def do(campaign, command, **args):
    campaign.submit(uuid.uuid4().hex, command, args)


def throw(campaign, *faces):
    table = campaign.table
    due = stages.due(campaign.game, table.state, table.roll)
    do(campaign, "throw", thrown={"dice": [{"kind": k, "face": f} for k, f in zip(due, faces, strict=True)]})
