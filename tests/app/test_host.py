"""The host's jobs and listeners, when one of them fails."""

import asyncio
import threading
from contextlib import closing

from adrenatray.app.hosting import jobs
from adrenatray.app.hosting.host import TableHost
from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.firmware_bridge import smart_dice, usb
from adrenatray.firmware_bridge.pixels import Identity, Motion
from adrenatray.firmware_bridge.smart_dice import SmartDie
from adrenatray.vision.simulated import Prop, SimulatedCamera
from tests.rigs.any_order import new_campaign
from tests.rigs.in_process import InProcess
from tests.rigs.loops import run_apart
from tests.rigs.server import until
from tests.rigs.tabletop import Tabletop


def test_a_job_that_fails_is_shown_and_restarted_and_the_camera_goes_on(own_data, monkeypatch, caplog):
    scans = []

    def vanishing():
        scans.append(None)
        if len(scans) == 1:
            raise TypeError("a device vanished")
        return []

    monkeypatch.setattr(usb.list_ports, "comports", vanishing)
    monkeypatch.setattr(jobs, "FIRST_WAIT_S", 0.01)
    with closing(Tabletop(own_data)) as top:
        until(lambda: len(scans) > 1)
        top.throw([Prop("white", 3)])
        assert len(top.table["loose"]) == 1
        assert "Looking for USB dials failed (a device vanished)" in top.page()
    assert "Looking for USB dials failed" in caplog.text


def test_each_step_is_published_once_even_if_another_listener_fails(own_data):
    with closing(Tabletop(own_data)) as top:
        heard = []
        top.current.subscribe(lambda news: news and 1 / 0)
        top.current.subscribe(heard.append)
        for _ in range(2):
            top.request("POST", "/api/commands", json={"id": "same", "name": "set_threat", "args": {"value": 3}})
        assert [news.order.name for news in heard if news] == ["set_threat"]
        assert (top.table["state"]["threat"], "The last step is saved" in top.page()) == (3, True)


def test_nothing_starts_before_run(own_data):
    async def construct():
        before = set(threading.enumerate())
        current = OpenCampaign(own_data, SettingsFile(own_data), new_campaign(own_data))
        TableHost(current, SimulatedCamera(), [], None, demo=True)
        return set(threading.enumerate()) - before, len(asyncio.all_tasks())

    assert run_apart(construct()) == (set(), 1)


def test_any_game_is_the_same_game_whatever_dice_its_system_has(own_data):
    with closing(InProcess(own_data, phones=False, game="free")) as server:
        server.do("set_system", value="year-zero")
        server.restart(game="free")
        assert server.state["system"] == "year-zero"


def test_a_smart_die_counts_only_while_a_roll_is_open(own_data, monkeypatch):
    monkeypatch.setattr(smart_dice, "_GATHER_S", -1)  # so that the next tick makes the throw

    async def play():
        current = OpenCampaign(own_data, SettingsFile(own_data), new_campaign(own_data / "inner"))
        host = TableHost(current, None, [], None, demo=False)
        current.settings.values.devices.smart_dice["die"] = "ordinary"
        dice = host.dials.smart_dice
        dice.join(SmartDie(Identity("die", 8, 6, 0), "Pixel", lambda data: None))

        def roll(face):
            for motion in (Motion.ROLLING, Motion.ON_A_FACE):
                dice.receive("die", bytes([3, motion, face - 1]))
            dice.tick()

        with closing(current.campaign):
            roll(6)
            assert host.table.loose == []
            await host.command("call", "roll_table", {"table": "D6"})
            roll(2)
            assert host.table.last.faces() == [2]

    run_apart(play())
