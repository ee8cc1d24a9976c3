"""A command pays only for what it touches, and a mend holds nothing up. `benchmark/history.py` has the times."""

import asyncio
import cProfile
import pstats
import threading
from contextlib import closing

import pytest

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.core.contract.commands import Order
from adrenatray.core.history import engine
from benchmark import history
from tests.rigs.any_order import new_campaign
from tests.rigs.journals import do
from tests.rigs.loops import run_apart

_LEEWAY = 1.1


@pytest.fixture
def campaign(tmp_path):
    with closing(new_campaign(tmp_path)) as campaign:
        yield campaign


def calls_in(work, *args, **more):
    """A measure of work that a busy machine does not disturb."""
    profile = cProfile.Profile()
    profile.runcall(work, *args, **more)
    return pstats.Stats(profile).total_calls


def calls_made_by(campaign, command, **args):
    return calls_in(do, campaign, command, **args)


def test_notes_missions_people_pictures_and_own_data_cost_other_commands_nothing(campaign):
    def cost():
        do(campaign, "set_gauge", who="s2", by=1)
        return calls_made_by(campaign, "set_gauge", who="s2", by=-1)

    empty = cost()
    history.fill(campaign, share=0.2)
    assert cost() < empty * _LEEWAY


def test_a_mend_costs_only_the_play_after_its_roll(campaign):
    def cost(roll):
        return calls_made_by(campaign, "correct", roll=roll, index=0, face=3)

    history.make_a_roll(campaign)
    first = history.make_a_roll(campaign)
    at_first = cost(first)
    rolls = [history.make_a_roll(campaign) for _ in range(20)]
    assert cost(rolls[0]) > 5 * at_first
    assert cost(rolls[-1]) < 2 * at_first


def test_an_open_log_or_recap_parses_only_what_is_new(campaign):
    def read():
        timeline = campaign.journal.timeline
        return timeline.within(next(timeline.evenings()), 1000)

    for _ in range(20):
        history.make_a_roll(campaign)
    at_first = calls_in(read)
    roll = history.make_a_roll(campaign)
    assert calls_in(read) < at_first / 4
    do(campaign, "correct", roll=roll, index=0, face=3)
    assert next(entry.roll for entry in read() if entry.roll).dice[0].face == 3


def test_play_goes_on_during_a_mend_and_both_count(campaign, tmp_path, monkeypatch):
    roll = history.make_a_roll(campaign)
    current = OpenCampaign(tmp_path, SettingsFile(tmp_path), campaign)
    execute = engine.execute
    has_begun = threading.Event()
    may_end = threading.Event()

    def slowly(game, table, command, *more):
        if command == "correct":
            has_begun.set()
            assert may_end.wait(30)
        return execute(game, table, command, *more)

    async def both():
        mend = asyncio.create_task(current.submit_slow(Order("correct", {"roll": roll, "index": 0, "face": 3}), "mend"))
        assert await asyncio.to_thread(has_begun.wait, 30)
        current.submit(Order("set_gauge", {"who": "s2", "value": 5}), "tap")
        may_end.set()
        await mend

    monkeypatch.setattr(engine, "execute", slowly)
    run_apart(both())
    assert (campaign.table.last.dice[0].face, campaign.gauges["s2"].value) == (3, 5)
