"""The stored timeline: what mends, secrets and undo leave in it, and that no wording or damage goes unnoticed."""

import sqlite3
import time
import uuid
from contextlib import closing
from types import SimpleNamespace

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.hosting.evenings import Evenings
from adrenatray.app.storage import checksums
from adrenatray.app.storage.contents import read_contents
from adrenatray.app.storage.journal import Damaged
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.free.systems.shelf import built_in_text
from adrenatray.core.history.past import News, Source
from adrenatray.core.text.catalogue import CATALOGUE, Wording
from tests.rigs.any_order import new_campaign
from tests.rigs.journals import FIXTURES, do, left_by_the_old_version, throw

_WEEK_S = 7 * 24 * 3600
_ROLLS_MENDED = 6


@pytest.fixture
def free(tmp_path):
    with closing(new_campaign(tmp_path, "free")) as campaign:
        yield campaign


@pytest.fixture
def chronicles(tmp_path):
    with closing(new_campaign(tmp_path)) as campaign:
        yield campaign


@pytest.fixture
def a_week_on(monkeypatch):
    def wait():
        later = time.time() + _WEEK_S
        monkeypatch.setattr(time, "time", lambda: later)

    return wait


def evenings(campaign):
    return Evenings(SimpleNamespace(campaign=campaign))


def roll(campaign, who, face, secret=False):
    do(campaign, "roll", who=who, notation="d20+5")
    if secret:
        do(campaign, "hide", roll=campaign.table.roll.id, secret=True)
    throw(campaign, face)
    return campaign.table.last.id


def news(campaign, after=0):
    entries = campaign.journal.feed.after(after)
    return [(entry.news, entry.roll_id, entry.roll and entry.roll.outcome.total) for entry in entries]


def recap_of(campaign):
    return evenings(campaign).recap(evenings(campaign).latest())


def test_the_recap_has_a_mended_roll_only_as_it_stands_through_undo_and_redo(free):
    def told():
        recap = recap_of(free)
        return recap.rolls, str(recap.story[-1]), str(recap.awards[0].deed)

    do(free, "correct", roll=roll(free, "c1", 17), index=0, face=7)
    assert told() == (1, "Fighter rolls d20+5: 12", "d20+5: 12")
    free.undo("undo")
    assert told() == (1, "Fighter rolls d20+5: 22", "d20+5: 22")
    free.redo("redo")
    assert told() == (1, "Fighter rolls d20+5: 12", "d20+5: 12")


def test_a_mend_tells_of_its_own_roll_alone(free):
    do(free, "roll_for_everyone", notation="d20")
    first, second, _ = (each.id for each in free.table.unfinished)
    for roll_id in (first, second):
        do(free, "throw", roll=roll_id, thrown={"dice": [{"kind": "d20", "face": 4}]})
    do(free, "adjust", roll=second, field="notation", value="d20+2")
    heard = free.journal.feed.end
    do(free, "correct", roll=first, index=0, face=9)
    assert news(free, heard) == [(News.MENDED, first, 9)]
    assert str(free.journal.timeline.of_roll(second).roll.title) == "d20+2"


def test_reveal_and_then_undo_leaves_nothing_to_catch_up_on(free):
    secret = roll(free, "c1", 13, secret=True)
    do(free, "hide", roll=secret, secret=False)
    assert news(free) == [(News.ROLL, secret, 18)]
    free.undo("undo")
    assert news(free) == [(News.UNDONE, secret, None)]


def test_previously_leaves_out_a_roll_that_was_hidden_afterwards(free, a_week_on):
    roll(free, "c1", 3)
    hidden = roll(free, "c2", 19)
    a_week_on()
    past = evenings(free)
    assert "24" in str(past.previously().recap.story[-1])
    do(free, "hide", roll=hidden, secret=True)
    recap = past.previously().recap
    assert str(recap.story[-1]) == "Fighter rolls d20+5: 8"
    assert str(recap.awards[0].names) == "Fighter"


def test_previously_is_about_the_last_evening_of_play_until_a_scene_starts(chronicles, a_week_on):
    past = evenings(chronicles)
    do(chronicles, "end_fight")
    assert past.previously() is None
    a_week_on()
    do(chronicles, "edit", who="s1", field="xp", value=20)
    do(chronicles, "level_up", who="s1", proficiency="combat", skill="Lucky")
    a_week_on()
    assert "A fight breaks out." in map(str, past.previously().recap.story)
    do(chronicles, "enter_scene", scene=list(chronicles.table.state.missions["m5"].scenes)[1])
    assert past.previously() is None


def test_previously_can_be_dismissed_which_is_no_step(chronicles, a_week_on):
    a_week_on()
    last = chronicles.journal.steps(1)
    dismiss = evenings(chronicles).previously().dismiss.order
    do(chronicles, dismiss.name, **dismiss.args)
    assert evenings(chronicles).previously() is None
    assert chronicles.journal.steps(1) == last


def test_preparing_starts_no_evening_and_is_not_logged_but_can_be_undone(chronicles, a_week_on):
    past = evenings(chronicles)
    log = past.recent(5)
    a_week_on()
    do(chronicles, "write_note", title="The dam")
    do(chronicles, "edit_mission", mission="m5", field="name", value="Warm Chain")
    assert len(past.all()) == 1
    assert past.recent(5) == log
    chronicles.undo("undo")
    assert chronicles.table.state.missions["m5"].name == "Cold Chain"


def mends_of(data, fixture):
    """What comes of changing a die in each of the last few rolls: the answer, the table and the timeline."""
    shelf = Shelf(data)
    results = []
    with closing(shelf.open(shelf.adopt(FIXTURES / f"{fixture}.adrenatray"))) as campaign:
        timeline = campaign.journal.timeline
        rolls = [entry.roll for entry in timeline.with_rolls() if entry.source is Source.DEED and entry.roll.dice]
        for each in rolls[-_ROLLS_MENDED:]:
            die = each.dice[0]
            face = next(face for face in campaign.game.kinds[die.kind].faces[::-1] if face != die.face)
            asked = None
            try:
                do(campaign, "correct", roll=each.id, index=0, face=face)
            except AskFirst as error:
                asked = error.reason
                do(campaign, "correct", roll=each.id, index=0, face=face, agree=True)
            entries = [entry.model_copy(update={"time": 0}) for entry in timeline.recent(50)]
            results.append((asked, campaign.journal.state, entries))
            campaign.undo(uuid.uuid4().hex)
    return results


@pytest.mark.parametrize("fixture", [f"{game}-{number}" for game in GAMES for number in (2, 3)])
def test_stored_campaigns_mend_the_same_with_every_message_reworded(tmp_path, monkeypatch, fixture):
    before = mends_of(tmp_path / "before", fixture)
    for key in CATALOGUE:
        monkeypatch.setitem(CATALOGUE, key, Wording("All the same"))
    assert before
    assert mends_of(tmp_path / "after", fixture) == before


@pytest.mark.parametrize("game", GAMES)
def test_hiding_and_revealing_a_roll_of_format_2_gives_the_same_table(own_data, game):
    shelf = Shelf(own_data)
    with closing(shelf.open(shelf.adopt(FIXTURES / f"{game}-2.adrenatray"))) as campaign:
        state = campaign.table.state
        last = [entry.roll for entry in campaign.journal.timeline.with_rolls() if not entry.roll.secret][-1]
        do(campaign, "hide", roll=last.id, secret=True, agree=True)
        do(campaign, "hide", roll=last.id, secret=False, agree=True)
        assert campaign.game.gauges(campaign.table.state) == campaign.game.gauges(state)


def test_a_roll_of_format_1_says_why_it_cannot_be_mended(own_data):
    left_by_the_old_version(own_data, "chronicles-1")
    with closing(Shelf(own_data).open("old")) as campaign:
        last = campaign.journal.timeline.with_rolls()[-1].roll
        with pytest.raises(BadInput, match="earlier Adrenatray"):
            do(campaign, "correct", roll=last.id, index=0, face=3)


@pytest.mark.parametrize(
    ("table", "column"), [("timeline", "told"), ("timeline", "form"), ("steps", "name"), ("feed", "news")]
)
def test_a_flipped_bit_in_any_row_is_found(free, table, column):
    roll(free, "c1", 3)
    with closing(sqlite3.connect(free.journal.path)) as db, db:
        row, text = db.execute(f"SELECT id, {column} FROM {table} ORDER BY id DESC").fetchone()
        db.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", (text[:3] + chr(ord(text[3]) ^ 1) + text[4:], row))
    with pytest.raises(Damaged, match=table):
        free.journal.read_through()


def test_every_table_has_checksums(free):
    with closing(sqlite3.connect(free.journal.path)) as db:
        assert {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")} == set(
            checksums.TABLES
        )


def test_the_party_and_the_last_step_are_read_without_opening_a_journal(free, own_data):
    do(free, "remove_survivor", who="c3")  # its name in earlier releases
    found = read_contents(free.journal.path)
    assert found.party == ["Fighter", "Wizard"]
    assert str(found.last_step) == "removing Rogue"
    old = read_contents(left_by_the_old_version(own_data, "outbreak-1-mid-roll"))
    assert old.party == ["Medic", "Brawler"]
    assert old.last_step


def test_the_list_of_evenings_follows_play_and_undo(free, a_week_on):
    past = evenings(free)
    roll(free, "c1", 3)
    a_week_on()
    do(free, "add_to_story", line="A week goes by.")
    assert len(past.all()) == 2
    free.undo("undo")
    assert past.all() == list(free.journal.timeline.evenings())
    assert len(past.all()) == 1


def test_importing_a_system_is_preparing(free, a_week_on):
    a_week_on()
    do(free, "import_library", text=built_in_text("fate").replace('name = "Fate"', 'name = "Ours"', 1))
    assert free.table.state.system == "Ours"
    assert len(evenings(free).all()) == 1
