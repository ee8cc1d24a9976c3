import asyncio
import errno
from types import SimpleNamespace

import serial

from adrenatray.firmware_bridge import usb
from adrenatray.firmware_bridge.hub import Hub
from adrenatray.firmware_bridge.trust import Trust
from tests.bridge.test_protocol import Pair
from tests.rigs.loops import eventually, run_apart


def listed(device, vid, pid):
    return SimpleNamespace(device=str(device), vid=vid, pid=pid, serial_number="42", description="USB serial")


def test_boards_are_found_by_themselves_and_other_ports_wait_for_the_gm(boards, tmp_path, monkeypatch):
    dial, unknown = boards(1, "pico", tmp_path / "a"), boards(2, "pico", tmp_path / "b")
    ports, calls = [listed(dial.cable.path, 0x2E8A, 5), listed(unknown.cable.path, 0x1A86, 0x7523)], []

    class Watched(serial.Serial):
        def __setattr__(self, name, value):
            if name in ("port", "rts", "dtr"):
                calls.append((name, value))
            if name not in ("rts", "dtr"):  # a pty has neither
                super().__setattr__(name, value)

    monkeypatch.setattr(usb.list_ports, "comports", lambda: ports)
    monkeypatch.setattr(serial, "Serial", Watched)

    async def play():
        hub, trust = Hub(Pair(), lambda: 0), Trust()
        link = usb.Usb(hub, trust, [], lambda: None)
        task = asyncio.create_task(link.run())
        await eventually(lambda: hub.linked(dial.id))
        assert calls == [("port", str(dial.cable.path))]

        dial.cable.unplug()  # it comes back under another name
        await eventually(lambda: not hub.linked(dial.id))
        assert calls[1:3] == [("rts", False), ("dtr", False)]
        dial.cable.path = tmp_path / "c"
        dial.cable.plug()
        ports[0] = listed(dial.cable.path, 0x2E8A, 5)
        trust.ports.append(link.strangers[0].id)
        await eventually(lambda: hub.linked(dial.id) and hub.linked(unknown.id))
        task.cancel()

    run_apart(play())


def test_a_refused_port_names_its_real_group(tmp_path):
    (port := tmp_path / "ttyACM0").touch()
    problem = usb.open_problem(str(port), serial.SerialException(errno.EACCES, ""))
    assert f"usermod -aG {port.group()} " in str(problem.cure)


def test_a_refused_port_whose_group_has_no_name_says_how_to_give_it_one(tmp_path, monkeypatch):
    (port := tmp_path / "ttyACM0").touch()
    monkeypatch.setattr("grp.getgrgid", {}.__getitem__)
    problem = usb.open_problem(str(port), serial.SerialException(errno.EACCES, ""))
    assert f"groupadd -g {port.stat().st_gid} " in str(problem.cure)
