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
from adrenatray.core.text.message import worded
from adrenatray.firmware_bridge.install import Progress

_UF2 = b"UF2\nWQ]\x9e"
_UF2_BLOCK = struct.Struct("<20x3I480x")  # its number, how many there are, and the family of chips
_RP2040 = 0xE48BFF56
_RP2350 = range(0xE48BFF57, 0xE48BFF5C)
_RP2040_DRIVE = "RPI-RP2"  # these stand in the drive's INFO_UF2.TXT
_RP2350_DRIVE = "RP2350"
_PIECE = 64 * 1024

_ESP_IMAGE = b"\xe9"
_ESP_CHIP = slice(12, 14)
_ESP32_S3 = b"\x09\x00"
_ESP_PARTITIONS = slice(0x8000, 0x8002)
_ESP_PARTITION = b"\xaa\x50"
_ESP_PROGRAM_AT = 0x10000
_ESP_HEADER = struct.Struct("<xB22x")  # how many segments follow
_ESP_SEGMENT = struct.Struct("<4xI")  # its length
_ESP_BOOT_LOADER = (0x303A, 0x1001)

_CUT_SHORT = worded("That image is cut short: download it again")


def write_image(image: bytes, progress: Progress) -> None:
    """Neither board says so if an image will not start, so it is checked first."""
    if image.startswith(_UF2):
        _copy_to_pico(image, _pico_family(image), progress)
    elif image.startswith(_ESP_IMAGE) and image[_ESP_CHIP] == _ESP32_S3:
        _check_for_m5dial(image)
        _flash_m5dial(image, progress)
    else:
        raise BadInput(
            worded("That is no image for a dial: use the Pico's .uf2 file, or the .bin for ESP32_GENERIC_S3")
        )


def _pico_family(image: bytes) -> int:
    if len(image) % _UF2_BLOCK.size:
        raise BadInput(_CUT_SHORT)
    number, count, family = _UF2_BLOCK.unpack(image[-_UF2_BLOCK.size :])
    if family != _RP2040 and family not in _RP2350:
        raise BadInput(worded("That .uf2 file is not for a Pico. An M5Stack Dial needs the .bin for ESP32_GENERIC_S3"))
    if number + 1 != count:
        raise BadInput(_CUT_SHORT)
    return int(family)


def _copy_to_pico(image: bytes, family: int, progress: Progress) -> None:
    drives = _pico_drives()
    if len(drives) != 1:
        raise BadInput(worded("Hold BOOTSEL while you plug in one Pico, wait for its drive to appear, and try again"))
    [(drive, is_first_pico)] = drives.items()
    if is_first_pico != (family == _RP2040):
        raise BadInput(
            worded("This Pico needs the image called {name}", name="RPI_PICO_W" if is_first_pico else "RPI_PICO2_W")
        )
    with (drive / "micropython.uf2").open("wb", buffering=0) as file:
        for at in range(0, len(image), _PIECE):
            progress(worded("Copying MicroPython"), at / len(image))
            os.fsync(file.fileno())  # not after the last piece, at which the drive vanishes
            file.write(image[at : at + _PIECE])


def _pico_drives() -> dict[Path, bool]:
    """Whether each has the first Pico's chip."""
    drives = {}
    # macOS can mount a FAT drive with no device file, and psutil then takes it for no disk.
    for partition in psutil.disk_partitions(all=psutil.MACOS):
        try:
            about = Path(partition.mountpoint, "INFO_UF2.TXT").read_text("utf-8", errors="replace")
        except OSError:
            continue
        if _RP2040_DRIVE in about or _RP2350_DRIVE in about:
            drives[Path(partition.mountpoint)] = _RP2040_DRIVE in about
    return drives


def _check_for_m5dial(image: bytes) -> None:
    """A whole image is a boot loader, a table of partitions and a program. An .app-bin is the program alone."""
    if image[_ESP_PARTITIONS] != _ESP_PARTITION:
        raise BadInput(worded("That is only part of an image, such as an .app-bin: use the .bin for ESP32_GENERIC_S3"))
    try:
        (segments,) = _ESP_HEADER.unpack_from(image, _ESP_PROGRAM_AT)
        end = _ESP_PROGRAM_AT + _ESP_HEADER.size
        for _ in range(segments):
            (length,) = _ESP_SEGMENT.unpack_from(image, end)
            end += _ESP_SEGMENT.size + length
    except struct.error as error:
        raise BadInput(_CUT_SHORT) from error
    if end >= len(image):  # a checksum follows
        raise BadInput(_CUT_SHORT)


def _flash_m5dial(image: bytes, progress: Progress) -> None:
    """esptool is under the GPL, so it runs as a program of its own and is not in a packaged folder."""
    esptool = shutil.which("esptool", path=Path(sys.executable).parent) or shutil.which("esptool")
    if esptool is None:
        raise BadInput(
            worded(
                "This needs Espressif's esptool: put it in {folder} and try again",
                folder=str(Path(sys.executable).parent),
            )
        )
    waiting = [port.device for port in list_ports.comports() if (port.vid, port.pid) == _ESP_BOOT_LOADER]
    if len(waiting) != 1:
        raise BadInput(worded("Hold G0, on the Dial's back, while you plug in one Dial, and try again"))
    progress(worded("Erasing the Dial"), 0)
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
                    progress(worded("Writing MicroPython"), float(percent[1]) / 100)
    if process.returncode:
        why = next((line for line in said if "error" in line.lower()), None) or worded("no reason given")
        raise BadInput(worded("esptool failed: {why}", why=why))
