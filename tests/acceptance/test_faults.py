"""A bad evening: crashes, full disks, and people and devices that get in each other's way."""

import contextlib
import random
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor

from adrenatray.app.storage.journal import FORMAT
from adrenatray.firmware_bridge.hub import Wire
from adrenatray.hardware.firmware.link import frame
from benchmark.crashes import kill_at_random
from tests.conftest import missing
from tests.rigs.following import live
from tests.rigs.journals import journal_of
from tests.rigs.loops import eventually
from tests.rigs.server import afresh, refusal, until


def test_killed_outright_it_keeps_every_acknowledged_step_once():
    assert kill_at_random(times=2, chance=random.Random(1)) > 2  # the benchmark does it 100 times


def test_a_full_disk_is_announced_and_harms_nothing(start, own_data):
    if sys.platform != "linux":
        missing("limiting another process's file size needs Linux")
    import resource

    server = start("serve")
    who = server.survivor("Ann")
    until(lambda: list(own_data.glob("campaigns/*/backups/*.sqlite")))
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
    response = server.post("set_gauge", who=who, value=5)
    assert (response.status_code, server.state["survivors"][who]["adrenaline"]) == (507, 0)
    assert "The disk is full or read-only" in server.gm.get("/").text
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    server.do("set_gauge", who=who, value=6)
    assert "The disk is full" not in server.gm.get("/").text
    server.stop()
    assert start("serve").state["survivors"][who]["adrenaline"] == 6


def test_a_data_folder_that_cannot_be_written_is_named(own_data):
    own_data.write_text("a file where the folder should be")
    assert str(own_data) in refusal("--port", 0)


def test_a_second_server_a_used_port_and_a_newer_campaign_are_each_refused(start, own_data):
    server = start("serve")
    assert "open in another Adrenatray" in refusal("--port", 0)
    assert f"Port {server.port} is in use" in refusal("--port", server.port)
    server.stop()
    with contextlib.closing(sqlite3.connect(journal_of(own_data))) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer Adrenatray" in refusal("--port", 0)


def test_two_people_finish_one_roll_and_a_request_is_retried(start):
    server = start("serve")
    who = server.survivor("Ann")
    server.do("call_roll", who=who, action="spot")
    roll = server.table["roll"]["id"]
    server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 4}] * 4})
    with ThreadPoolExecutor(8) as pool:
        finished = list(pool.map(lambda _: server.post("finish", roll=roll, choice=2).status_code, range(8)))
        retried = list(pool.map(lambda _: server.post("boost", once="the-same").status_code, range(8)))
    sheet = server.state["survivors"][who]
    assert (sorted(finished), retried, sheet["stress"], sheet["adrenaline"]) == ([200] + [409] * 7, [200] * 8, 2, 7)


def test_a_stalled_browser_holds_up_nobody(start):
    server = start("serve")
    who, *_ = [server.survivor(f"Survivor {number}") for number in range(8)]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    with live(server, sock=narrow, max_queue=1, close_timeout=0.1), live(server) as awake:
        for value in range(1, 91):  # about 10 MB, more than the system will buffer
            server.do("set_gauge", who=who, value=value)
            while f"Adrenaline to {value}<" not in awake.recv(5):
                pass
    assert server.state["survivors"][who]["adrenaline"] == 90


def test_play_goes_on_when_the_camera_or_a_dial_throws(in_process):
    class Broken:
        name, live, tries = "Broken", True, 0

        def frames(self, busy, stop):
            self.tries += 1
            raise ZeroDivisionError

    async def play(host):
        host.camera.start(camera := Broken())
        bad = Wire("USB", "bad", lambda data: 1 / 0, lambda: None)
        host.dials.hub.receive(bad, frame(b"@", "hello", 1, "bad", "pico", "b", "-"))
        await eventually(lambda: camera.tries > 1 and host.demo.status().dials[0].title == "Yuka")
        await host.command("turn", "demo.dial", {"who": "s1", "act": "turn", "clicks": 1})
        await eventually(lambda: host.table.state.survivors["s1"].adrenaline == 6)
        return str(host.camera_status().problem), host.dials.hub.linked("bad")

    assert in_process(play) == ("The camera failed (ZeroDivisionError)", False)


def test_ctrl_c_stops_it_cleanly_and_frees_the_ports(start, boards, tmp_path):
    board = boards(1, port=tmp_path / "port")
    for args in (["serve", "--dial-port", board.cable.path], ["demo"]):
        server = start(*args, launch=afresh)
        if "--dial-port" in args:
            until(lambda: board.shown[0] == "Whose dial?")
        with live(server, close_timeout=0.1) as browser:
            browser.recv(5)
            server.stop()
        assert server.process.returncode == 0
        assert server.errors == ""
        socket.create_server(("127.0.0.1", server.port)).close()
