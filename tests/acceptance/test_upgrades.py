"""Campaigns of every released format open whole. The "mid-roll" fixtures were left in the middle of play."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.storage import migrations
from adrenatray.app.storage.journal import FORMAT, Damaged
from adrenatray.app.storage.shelf import Shelf
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from tests.rigs.journals import FIXTURES, contents, do, left_by_the_old_version, throw
from tests.rigs.staging import shown, still_of, white

EXPORTS = sorted(path.stem for path in FIXTURES.glob("*.adrenatray"))
FIRST_GAMES = ("chronicles", "outbreak", "board")
_DIES_HALFWAY = """
import os, sys
from pathlib import Path
from adrenatray.app.storage import migrations
from adrenatray.app.storage.shelf import Shelf

upgrade, calls = migrations.UPGRADES[2], iter(range(20))
migrations.UPGRADES[2] = lambda *args: upgrade(*args) if next(calls, None) is not None else os._exit(9)
Shelf(Path(sys.argv[1])).open("old")
"""


def holds(new, old):
    """All that was there, and perhaps more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_each_format_has_a_migration_and_fixtures():
    assert list(migrations.UPGRADES) == list(range(2, FORMAT + 1))
    formats = {game: range(1 if game in FIRST_GAMES else 2, FORMAT + 1) for game in GAMES}
    assert {f"{game}-{number}" for game in GAMES for number in formats[game]} <= set(EXPORTS)


@pytest.mark.parametrize("fixture", EXPORTS)
def test_every_old_step_can_be_undone_and_redone(own_data, fixture):
    shelf = Shelf(own_data)
    with closing(shelf.open(shelf.adopt(FIXTURES / f"{fixture}.adrenatray"))) as campaign:
        opened, steps = campaign.table, len(campaign.journal.steps(-1))
        assert (campaign.journal.format, campaign.journal.replay()) == (FORMAT, campaign.journal.state)
        for number in range(steps):
            campaign.undo(f"undo {number}")
        assert campaign.table.state == campaign.game.state()
        for number in range(steps):
            campaign.redo(f"redo {number}")
        assert campaign.table == opened


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_format_1_keeps_its_characters_and_dice(own_data, game):
    left_by_the_old_version(own_data, f"{game}-1")
    old = json.loads((FIXTURES / f"{game}-1.json").read_text("utf-8"))["table"]
    with closing(Shelf(own_data).open("old")) as campaign:
        new = campaign.table.model_dump(mode="json")
    reshaped = {"decisions", "opposed", "fired"}
    assert [key for key in old["state"].keys() - reshaped if not holds(new["state"][key], old["state"][key])] == []
    for old_roll, new_roll in zip((old["roll"], old["last"]), (new["roll"], new["last"]), strict=True):
        assert holds(new_roll and [new_roll["id"], new_roll["dice"]], old_roll and [old_roll["id"], old_roll["dice"]])


def test_chronicles_goes_on_with_its_decisions_and_waiting_rolls(own_data):
    left_by_the_old_version(own_data, "chronicles-1-mid-roll")
    with closing(Shelf(own_data).open("old")) as campaign:
        assert [str(prompt.title) for prompt in campaign.game.prompts(campaign.table.state)] == [
            "Athletics event (failure: Tired). Who rolls?",
            "Reno's Friendly Fire hits",
            "Amado's Friendly Fire hits",
        ]
        throw(campaign, 2, 2)  # the GM's side, against Hellen's 6 and 4
        do(campaign, "finish", roll=campaign.table.roll.id, choice=1)
        assert campaign.table.state.survivors["s3"].adrenaline == 2
        throw(campaign, 6, 2, 2, 2, 2)  # Yuka's fall of four yards
        assert [condition.name for condition in campaign.table.state.survivors["s1"].conditions] == ["Bruised"]


def test_outbreak_goes_on_with_its_opposed_check_and_knows_what_was_fired(own_data):
    left_by_the_old_version(own_data, "outbreak-1-mid-roll")
    with closing(Shelf(own_data).open("old")) as campaign:
        throw(campaign, 90, 0)
        throw(campaign, 90, 0, 1, 1)
        state = campaign.table.state
    assert (state.phase, state.plans["c2"].purse) == ("resolution", 3 + 5)
    assert [(each.who, each.item) for each in state.fired] == [("c1", "9mm")]


def test_the_old_journal_is_backed_up_first(own_data):
    journal = left_by_the_old_version(own_data, "chronicles-1")
    before = contents(journal)
    Shelf(own_data).open("old").close()
    assert contents(journal.parent / "upgrades" / "format-1.sqlite") == before


def test_a_kill_in_the_middle_leaves_the_old_format_whole(own_data):
    journal = left_by_the_old_version(own_data, "chronicles-1")
    before = contents(journal)
    assert subprocess.run([sys.executable, "-c", _DIES_HALFWAY, own_data]).returncode == 9
    assert contents(journal) == before
    with closing(Shelf(own_data).open("old")) as campaign:
        assert campaign.game.load(campaign.journal.replay()) == campaign.table


def test_a_history_that_cannot_be_upgraded_is_left_as_it_is(own_data):
    journal = left_by_the_old_version(own_data, "chronicles-1")
    with closing(sqlite3.connect(journal)) as db, db:
        db.execute("UPDATE events SET changes = x'0102' WHERE id = 20")
    before = contents(journal)
    with pytest.raises(Damaged, match="left as it is"):
        Shelf(own_data).open("old")
    assert contents(journal) == before


def test_a_backup_of_the_old_format_can_be_restored(own_data, start):
    journal = left_by_the_old_version(own_data, "chronicles-1-mid-roll")
    (journal.parent / "backups").mkdir()
    journal.rename(journal.parent / "backups" / "2026-01-01-200000.sqlite")
    journal.write_bytes(b"damaged")
    assert start("serve", "--campaign", "old", "--restore-backup").table["roll"]["title"] == "Opposing roll"


@pytest.mark.parametrize("key", FIRST_GAMES)
def test_a_campaign_of_format_1_opens_whole(own_data, key):
    shelf = Shelf(own_data)
    campaign = shelf.open(shelf.adopt(FIXTURES / f"{key}-1.adrenatray"))
    expected = json.loads((FIXTURES / f"{key}-1.json").read_text("utf-8"))
    expected["table"] = migrations.upgraded(key, 1, expected["table"])
    assert campaign.journal.replay() == expected["table"]
    assert campaign.table == campaign.game.load(expected["table"])
    assert [str(step.name) for step in reversed(campaign.journal.steps(-1))] == expected["steps"]
    for number in range(len(expected["steps"])):
        campaign.undo(f"undo {number}")
    assert campaign.gauges == {}


def test_a_dice_set_of_format_1_opens_whole():
    dice_set, dice = DiceSet(path=FIXTURES / "dice-set-1.json"), white(1, 6, 6)
    reading = Reader(dice_set).read(still_of(dice))
    assert (len(dice_set.examples), shown(reading.dice), reading.sure) == (4, shown(dice), True)
