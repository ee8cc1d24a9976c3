"""What is plugged in and in reach, and the cure for each problem. It opens no port and connects to nothing."""

import asyncio
import errno
import os
import sys

from bleak import BleakScanner

from adrenatray.app.storage.folders import data_folder
from adrenatray.core.text.message import Message, Words, joined, verbatim, worded
from adrenatray.firmware_bridge import pixels, radio, usb
from adrenatray.firmware_bridge.trust import Problem
from adrenatray.hardware.firmware import link
from adrenatray.vision.cameras import usb_cameras
from adrenatray.vision.stills import networks
from adrenatray.web.statuses import Findings

_SCAN_S = 3
_SURELY_HELD = 5  # links at once, by any adapter
Finding = Words | Problem
CAMERAS = worded("Cameras")
BLUETOOTH = verbatim("Bluetooth")


def examine() -> None:
    sections = examine_wires() | {BLUETOOTH: asyncio.run(_bluetooth())}
    for title, findings in sections.items():
        print(title)
        for finding in findings:
            print(f"  !!  {finding.what}\n      {finding.cure}" if isinstance(finding, Problem) else f"  ok  {finding}")


def examine_wires() -> dict[Message, list[Finding]]:
    """All but the radio."""
    return {
        worded("Data"): _data(),
        worded("Reader"): [worded("Runs on {engine}", engine=networks.ENGINE)],
        CAMERAS: _cameras(),
        verbatim("USB"): _ports(),
    }


def as_findings(title: Message, found: list[Finding]) -> Findings:
    good = [each for each in found if not isinstance(each, Problem)]
    return Findings(title, good, [each for each in found if isinstance(each, Problem)])


def _data() -> list[Finding]:
    folder = data_folder()
    if os.access(next(each for each in (folder, *folder.resolve().parents) if each.exists()), os.W_OK):
        return [str(folder)]
    return [
        Problem(
            worded("{folder} cannot be written to", folder=str(folder)),
            worded("Set ADRENATRAY_DATA to a folder that can"),
        )
    ]


def _cameras() -> list[Finding]:
    found: list[Finding] = [*usb_cameras()]
    cure = worded("Plug in a webcam, or use a phone from the Camera page. The keypad works without one")
    if sys.platform == "linux":
        cure = joined([cure, worded("If one is plugged in, run `sudo usermod -aG video $USER` and log in again")], ". ")
    return found or [Problem(worded("No camera found"), cure)]


def _ports() -> list[Finding]:
    findings: list[Finding] = []
    for port in usb.ports():
        if not port.board:
            findings.append(worded("{port}: not a dial's board, so it is left alone", port=port.label))
        elif sys.platform != "win32" and not os.access(port.device, os.R_OK | os.W_OK):
            findings.append(usb.open_problem(port.device, PermissionError(errno.EACCES, "")))
        else:
            findings.append(
                worded(
                    "{port}: MicroPython. If it is no dial yet, install the firmware on the Dials page", port=port.label
                )
            )
    return findings or [
        Problem(
            worded("No dial on USB"),
            worded("Use a cable that carries data. A new board needs MicroPython: see the Dials page"),
        )
    ]


async def _bluetooth() -> list[Finding]:
    try:
        heard = await BleakScanner.discover(_SCAN_S, return_adv=True)
    except Exception as error:  # each system's Bluetooth stack has errors of its own
        return [radio.radio_problem(error)]
    ours = [
        advert.local_name or device.address
        for device, advert in heard.values()
        if link.SERVICE in advert.service_uuids
        or pixels.advertised(advert.service_uuids, advert.manufacturer_data, advert.service_data)
    ]
    return in_reach(ours)


def in_reach(ours: list[str]) -> list[Finding]:
    working = worded(
        "Working, with {count} dial or smart die in reach",
        "Working, with {count} dials and smart dice in reach",
        count=len(ours),
    )
    findings: list[Finding] = [working, *ours]
    if len(ours) > _SURELY_HELD:
        findings.append(
            Problem(
                worded("{devices} devices may be more than the adapter can hold", devices=len(ours)),
                worded("Put some dials on USB"),
            )
        )
    return findings
