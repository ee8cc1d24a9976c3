"""Writes a MicroPython image, which the user has downloaded, to a board that waits in its boot loader."""

import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
from serial.tools import list_ports

from adrenatray.core.errors import BadInput
from adrenatray.firmware_bridge.install import Progress

_UF2 = b"UF2\nWQ]\x9e"
_UF2_FAMILY_AT = 28
_RP2040 = 0xE48BFF56
_RP2040_DRIVE = "RPI-RP2"  # these stand in the drive's INFO_UF2.TXT
_RP2350_DRIVE = "RP2350"
_PIECE = 64 * 1024

_ESP_IMAGE = b"\xe9"
_ESP_CHIP = slice(12, 14)
_ESP32_S3 = b"\x09\x00"
_ESP_BOOT_LOADER = (0x303A, 0x1001)


def write_image(image: bytes, progress: Progress) -> None:
    if image.startswith(_UF2) and len(image) > _UF2_FAMILY_AT + 4:
        _copy_to_pico(image, progress)
    elif image.startswith(_ESP_IMAGE) and image[_ESP_CHIP] == _ESP32_S3:
        _flash_m5dial(image, progress)
    else:
        raise BadInput("That is no image for a dial: use the Pico's .uf2 file, or the .bin for ESP32_GENERIC_S3")


def _copy_to_pico(image: bytes, progress: Progress) -> None:
    drives = _pico_drives()
    if len(drives) != 1:
        raise BadInput("Hold BOOTSEL while you plug in one Pico, wait for its drive to appear, and try again")
    [(drive, is_first_pico)] = drives.items()
    (family,) = struct.unpack_from("<I", image, _UF2_FAMILY_AT)
    if is_first_pico != (family == _RP2040):
        raise BadInput(f"This Pico needs the image called {'RPI_PICO_W' if is_first_pico else 'RPI_PICO2_W'}")
    with (drive / "micropython.uf2").open("wb", buffering=0) as file:
        for at in range(0, len(image), _PIECE):
            progress("Copying MicroPython", at / len(image))
            os.fsync(file.fileno())  # not after the last piece, at which the drive vanishes
            file.write(image[at : at + _PIECE])


def _pico_drives() -> dict[Path, bool]:
    """Whether each has the first Pico's chip."""
    drives = {}
    for partition in psutil.disk_partitions():
        try:
            about = Path(partition.mountpoint, "INFO_UF2.TXT").read_text("utf-8", errors="replace")
        except OSError:
            continue
        if _RP2040_DRIVE in about or _RP2350_DRIVE in about:
            drives[Path(partition.mountpoint)] = _RP2040_DRIVE in about
    return drives


def _flash_m5dial(image: bytes, progress: Progress) -> None:
    """esptool is under the GPL, so it runs as a program of its own and is not in a packaged folder."""
    esptool = shutil.which("esptool", path=Path(sys.executable).parent) or shutil.which("esptool")
    if esptool is None:
        raise BadInput(f"This needs Espressif's esptool: put it in {Path(sys.executable).parent} and try again")
    waiting = [port.device for port in list_ports.comports() if (port.vid, port.pid) == _ESP_BOOT_LOADER]
    if len(waiting) != 1:
        raise BadInput("Hold G0, on the Dial's back, while you plug in one Dial, and try again")
    progress("Erasing the Dial", 0)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "image.bin").write_bytes(image)
        command = [esptool, "--chip", "esp32s3", "--port", waiting[0], "write-flash", "--erase-all", "0", "image.bin"]
        said = []
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as process:
            for line in process.stdout or ():
                said.append(line.strip())
                if percent := re.search(r"([\d.]+) ?%", line):
                    progress("Writing MicroPython", float(percent[1]) / 100)
    if process.returncode:
        why = next((line for line in said if "error" in line.lower()), "no reason given")
        raise BadInput(f"esptool failed: {why}")
