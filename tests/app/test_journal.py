import contextlib
import random
import sqlite3
import time

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.storage import checksums
from adrenatray.app.storage.pictures import Pictures
from adrenatray.app.storage.shelf import Shelf
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.web.pages.visit import Address
from tests.rigs.any_order import new_campaign
from tests.rigs.drawing import views_of
from tests.rigs.moves import any_move


@pytest.mark.parametrize("key", GAMES)
def test_every_page_can_be_drawn_throughout_random_play_and_the_campaign_opens_again(tmp_path, key):
    chance, campaign = random.Random(1), new_campaign(tmp_path, key)
    views = views_of(campaign, tmp_path)
    for number in range(500):
        with contextlib.suppress(BadInput):
            campaign.submit(str(number), *any_move(chance, campaign.game, campaign.table)[1])
        if number % 8 == 0:
            for page in ("gm", "table", "phone", "sheet", "recap", "missions", "notes"):
                assert views.live(Viewer("gm"), Address(page, chance.choice([*campaign.gauges, ""])))
    assert campaign.journal.replay() == campaign.journal.state
    campaign.close()
    assert Shelf(tmp_path).open("test").table.stored() == campaign.table.stored()


def test_a_retried_command_acts_once(tmp_path):
    campaign = new_campaign(tmp_path)
    for _ in range(2):
        campaign.submit("same", "add_enemies", {"enemy": "Walker"})
    assert campaign.table.state.fight.horde["Walker"].count == 9
    for _ in range(2):
        campaign.undo("also the same")
    assert (campaign.table.state.fight.round, str(campaign.journal.redo_name())) == (1, "adding Walker")


def test_two_spins_at_once_are_one_step_each_until_a_pause(tmp_path, monkeypatch):
    campaign = new_campaign(tmp_path)

    def spin(who, once):
        campaign.submit(once, "dial", {"who": who, "question": 0, "act": "turn", "clicks": 1})

    for number, who in enumerate(["s2", "s3"] * 3):
        spin(who, str(number))
    later = time.time() + 5
    monkeypatch.setattr(time, "time", lambda: later)
    spin("s2", "later")
    assert [str(step.name) for step in campaign.journal.steps(3)] == [
        "Reno's Adrenaline to 4",
        "Hellen's Adrenaline to 3",
        "Reno's Adrenaline to 3",
    ]
    campaign.undo("u", back_to=campaign.journal.steps(2)[1].id)
    assert [campaign.gauges[who].value for who in ("s2", "s3")] == [3, 0]


def test_a_new_step_ends_redo(tmp_path):
    campaign = new_campaign(tmp_path)
    campaign.undo("u")
    campaign.submit("n", "set_threat", {"value": 3})
    with pytest.raises(NotAllowed, match="nothing to redo"):
        campaign.redo("r")


@pytest.mark.parametrize("is_thrown_after_the_undo", [False, True])
def test_redo_leaves_a_stray_throw_that_shows_the_same_as_one_that_its_step_took(tmp_path, is_thrown_after_the_undo):
    campaign = new_campaign(tmp_path)
    stray = {"thrown": {"dice": [{"kind": "ordinary", "face": 2}]}}
    campaign.submit("stray", "throw", stray)
    campaign.submit("call", "call_roll", {"who": "s1", "action": "spot"})
    campaign.submit("take", "use_loose", {"roll": campaign.table.roll.id})
    campaign.submit("cancel", "cancel", {"roll": campaign.table.roll.id})
    assert campaign.table.loose == []
    if not is_thrown_after_the_undo:
        campaign.submit("twin", "throw", stray)
    campaign.undo("undo", back_to=campaign.journal.steps(3)[-1].id)
    if is_thrown_after_the_undo:
        campaign.submit("twin", "throw", stray)
    for step in range(3):
        campaign.redo(f"redo {step}")
    assert [die.face for throw in campaign.table.loose for die in throw.dice] == [2]


def test_events_hold_outcomes_so_replay_needs_no_rules(tmp_path):
    campaign = new_campaign(tmp_path)
    campaign.close()
    with contextlib.closing(sqlite3.connect(campaign.journal.path)) as db, db:
        checksums.update(db, "events", {"command": "a command that no longer exists"}, "TRUE")
    assert Shelf(tmp_path).open("test").journal.replay() == campaign.journal.state


def test_pictures_keep_within_their_budget_across_restarts(tmp_path):
    names = [Pictures(tmp_path).keep(bytes(400_000), megabytes=1) for _ in range(4)]
    assert [bool(Pictures(tmp_path).get(name)) for name in names] == [False, False, True, True]
    assert Pictures(tmp_path / "inner").get(f"../{names[-1]}") is None
