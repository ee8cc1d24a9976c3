"""What is plugged in and in reach, and the cure for each problem. It opens no port and connects to nothing."""

import asyncio
import errno
import os
import sys

from bleak import BleakScanner

from adrenatray.app.storage.folders import data_folder
from adrenatray.firmware_bridge import pixels, radio, usb
from adrenatray.firmware_bridge.trust import Problem
from adrenatray.hardware.firmware import link
from adrenatray.vision.cameras import usb_cameras
from adrenatray.vision.stills import networks
from adrenatray.web.statuses import Findings

_SCAN_S = 3
_SURELY_HELD = 5  # links at once, by any adapter
Finding = str | Problem


def examine() -> None:
    sections = examine_wires() | {"Bluetooth": asyncio.run(_bluetooth())}
    for title, findings in sections.items():
        print(title)
        for finding in findings:
            print(f"  ok  {finding}" if isinstance(finding, str) else f"  !!  {finding.what}\n      {finding.cure}")


def examine_wires() -> dict[str, list[Finding]]:
    """All but the radio."""
    return {"Data": _data(), "Reader": [f"Runs on {networks.ENGINE}"], "Cameras": _cameras(), "USB": _ports()}


def as_findings(title: str, found: list[Finding]) -> Findings:
    good = [each for each in found if isinstance(each, str)]
    return Findings(title, good, [each for each in found if isinstance(each, Problem)])


def _data() -> list[Finding]:
    folder = data_folder()
    if os.access(next(each for each in (folder, *folder.resolve().parents) if each.exists()), os.W_OK):
        return [str(folder)]
    return [Problem(f"{folder} cannot be written to", "Set ADRENATRAY_DATA to a folder that can")]


def _cameras() -> list[Finding]:
    found: list[Finding] = [*usb_cameras()]
    cure = "Plug in a webcam, or use a phone from the Camera page. The keypad works without one"
    if sys.platform == "linux":
        cure += ". If one is plugged in, run `sudo usermod -aG video $USER` and log in again"
    return found or [Problem("No camera found", cure)]


def _ports() -> list[Finding]:
    findings: list[Finding] = []
    for port in usb.ports():
        if not port.board:
            findings.append(f"{port.label}: not a dial's board, so it is left alone")
        elif sys.platform != "win32" and not os.access(port.device, os.R_OK | os.W_OK):
            findings.append(usb.open_problem(port.device, PermissionError(errno.EACCES, "")))
        else:
            findings.append(f"{port.label}: MicroPython. If it is no dial yet, install the firmware on the Dials page")
    return findings or [
        Problem("No dial on USB", "Use a cable that carries data. A new board needs MicroPython: see the Dials page")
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
    findings: list[Finding] = [f"Working, with {len(ours)} dials and smart dice in reach", *ours]
    if len(ours) > _SURELY_HELD:
        findings.append(Problem(f"{len(ours)} devices may be more than the adapter can hold", "Put some dials on USB"))
    return findings
