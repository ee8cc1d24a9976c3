"""What a command and a mend cost, in a campaign that is full and after an evening that is long."""

import asyncio
import statistics
import time
import timeit
import uuid
from contextlib import closing
from functools import partial

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.campaign import Campaign
from adrenatray.app.storage.folders import data_folder
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.core.contract.commands import Order
from adrenatray.core.tray import stages
from tests.rigs.any_order import new_campaign

NOTES = 500
MISSIONS = 30
WEAPONS = 200
PEOPLE = 100
PICTURES = 200
ROLLS = 300
_TIMED_COMMANDS = 200
_TICK_S = 0.001


def report() -> None:
    with closing(new_campaign(data_folder() / "new")) as new, closing(new_campaign(data_folder() / "full")) as full:
        fill(full)
        pairs = [(_time_a_command(new), _time_a_command(full)) for _ in range(_TIMED_COMMANDS)]
        empty, filled = (statistics.median(each) * 1000 for each in zip(*pairs, strict=True))
        contents = f"{NOTES} notes, {MISSIONS} Missions, {WEAPONS} own weapons, {PEOPLE} people and {PICTURES} pictures"
        print(f"a command: {empty:.2f} ms; with {contents}: {filled:.2f} ms", flush=True)
        asyncio.run(_mends(OpenCampaign(data_folder(), SettingsFile(data_folder()), full)))


def do(campaign: Campaign, command: str, /, **args: object) -> None:
    campaign.submit(uuid.uuid4().hex, command, args)


def _time_a_command(campaign: Campaign) -> float:
    by = -1 if campaign.gauges["s2"].value else 1
    return timeit.timeit(partial(do, campaign, "set_gauge", who="s2", by=by), number=1)


def fill(campaign: Campaign, share: float = 1) -> None:
    """A Chronicles campaign, with that share of all that a very full one holds."""

    def some_of(most: int) -> range:
        return range(round(most * share))

    clubs = (f'[weapons."Club {number}"]\ndice = 3\naccuracy = 4\ndamage = 1' for number in some_of(WEAPONS))
    do(campaign, "import_library", text="\n".join(clubs))
    for number in some_of(NOTES):
        do(campaign, "write_note", title=f"Note {number}", text="What is known of it. " * 20)
    for number in some_of(PEOPLE):
        do(campaign, "write_person", name=f"Person {number}")
    for number in some_of(PICTURES):
        do(campaign, "set_picture", subject=f"person:Person {number}", picture=f"{number:020x}")
        do(campaign, "show_picture", picture=f"{number:020x}")
    do(campaign, "put_picture_away")
    for number in some_of(MISSIONS)[len(campaign.table.state.missions) :]:
        for newest in list(campaign.table.state.missions)[-1:]:
            do(campaign, "edit_mission", mission=newest, field="name", value=f"Mission {number}")
        do(campaign, "add_sample_mission")


def make_a_roll(campaign: Campaign) -> int:
    do(campaign, "call_roll", who="s3", action="spot")
    roll = campaign.table.roll
    assert roll
    due = stages.due(campaign.game, campaign.table.state, roll)
    do(campaign, "throw", thrown={"dice": [{"kind": kind, "face": 2} for kind in due]})
    return roll.id


async def _mends(current: OpenCampaign) -> None:
    rolls = [make_a_roll(current.campaign) for _ in range(ROLLS)]
    for what, roll in ((f"the first of {ROLLS} rolls", rolls[0]), ("then the last", rolls[-1])):
        mend = Order("correct", {"roll": roll, "index": 0, "face": 3})
        began = time.perf_counter()
        mending = asyncio.create_task(current.submit_slow(mend, uuid.uuid4().hex))
        longest = 0.0
        while not mending.done():
            before = time.perf_counter()
            await asyncio.sleep(_TICK_S)
            longest = max(longest, time.perf_counter() - before)
        await mending
        took = time.perf_counter() - began
        print(f"mending {what}: {took * 1000:.0f} ms, and pages wait at most {longest * 1000:.0f} ms", flush=True)
