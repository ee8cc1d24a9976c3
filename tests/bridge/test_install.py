"""Installing, on MicroPython's own prompt behind a pty."""

import struct
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from esptool.bin_image import ELFSection, ESP32S3FirmwareImage
from esptool.targets import ESP32S3ROM
from playwright.sync_api import expect

from adrenatray.core.errors import BadInput
from adrenatray.firmware_bridge import images, install
from tests.acceptance.test_dials import take
from tests.conftest import ROOT
from tests.rigs.server import adrenatray, until

M5 = ("m5dial", "esp32", "Generic ESP32S3 module with ESP32S3")
PICO = ("pico", "rp2", "Raspberry Pi Pico 2 W with RP2350")
RP2040, RP2350, RP2350_ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF57


@pytest.fixture
def new_board(boards, tmp_path):
    from tests.rigs.board import NewBoard

    with ExitStack() as stack:
        yield lambda *about: stack.enter_context(closing(NewBoard(tmp_path, *about)))


def test_the_command_copies_the_firmware_and_hears_the_dial(new_board):
    board = new_board(*PICO, (1, 26, 0))
    done = adrenatray("dial", "install", "--port", board.path, "--board", "pico", "--reverse", "--leds", 24)
    assert (done.returncode, done.stdout) == (0, f"The pico on {board.path} is now a dial\n"), done.stderr
    for name in ("main.py", "link.py", "board_pico.py"):
        assert (board.flash / name).read_bytes() == (ROOT / "hardware/firmware" / name).read_bytes()
    settings = set((board.flash / "settings.py").read_text().splitlines())
    assert {"BOARD = 'pico'", "REVERSED = True", "LEDS = 24"} <= settings


def test_the_dials_page_installs_it_and_reverses_it(new_board, start, browse):
    board = new_board(*M5, (1, 26, 1))
    server = start("serve", "--dial-port", board.path)
    who = server.survivor("Ann")
    page = browse(f"{server.url}/devices")
    page.get_by_role("button", name="Install", exact=True).click()
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator("#installing")).to_contain_text("is now a dial")
    take(board.dial, "Ann")
    board.dial.turn(3)
    until(lambda: server.state["survivors"][who]["adrenaline"] == 3)
    with page.expect_response("**/api/commands"):
        page.get_by_label("Reverse").check()
    board.dial.turn(1)
    until(lambda: server.state["survivors"][who]["adrenaline"] == 2)


@pytest.mark.parametrize(
    ("about", "named", "cause"),
    [
        ((*M5, (1, 26, 0)), None, "has MicroPython 1.26.0, and needs 1.26.1"),
        ((*M5, (1, 29, 0)), "pico", "so it is no Pico W"),
        (("pico", "rp2", "Raspberry Pi Pico with RP2040", (1, 29, 0)), "pico", "so it is no Pico W"),
        (("pico", "esp8266", "ESP module with ESP8266", (1, 29, 0)), None, "calls itself ESP module"),
    ],
)
def test_the_wrong_board_or_version_is_refused_before_anything_is_copied(new_board, about, named, cause):
    board = new_board(*about)
    with pytest.raises(BadInput, match=cause):
        install.install(str(board.path), named, install.Build())
    assert list(board.flash.iterdir()) == []


def uf2(family, blocks=400):
    headers = (struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 0, 256, at, blocks, family) for at in range(blocks))
    return b"".join(header.ljust(512, b"\0") for header in headers)


def esp_program(size):
    """As Espressif's own tool writes one."""
    image = ESP32S3FirmwareImage()
    image.segments = [ELFSection(b"data", address, bytes(size), 0) for address in (0x3FC90000, 0x40378000)]
    return image.save(None)


def esp_image():
    """Laid out as MicroPython's makeimg.py does."""
    start = esp_program(4000).ljust(0x8000, b"\xff") + b"\xaa\x50"
    return start.ljust(0x10000, b"\xff") + esp_program(60_000)


@pytest.fixture
def pico_drive(tmp_path, monkeypatch):
    """On a Mac, where psutil lists it only when asked for all."""
    monkeypatch.setattr(images.psutil, "MACOS", True)
    drive = SimpleNamespace(mountpoint=tmp_path)
    monkeypatch.setattr(images.psutil, "disk_partitions", lambda all=False: [drive] if all else [])
    return tmp_path


def test_a_picos_image_goes_to_its_drive_if_it_fits(pico_drive):
    with pytest.raises(BadInput, match="Hold BOOTSEL"):
        images.write_image(uf2(RP2040), print)
    (pico_drive / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    for image, cause in ((uf2(RP2350), "RPI_PICO_W"), (b"<html>", "no image for a dial"), (b"", "no image")):
        with pytest.raises(BadInput, match=cause):
            images.write_image(image, print)
    images.write_image(uf2(RP2040), print)
    assert (pico_drive / "micropython.uf2").read_bytes() == uf2(RP2040)


def test_a_pico_2_takes_an_image_that_starts_with_an_absolute_block(pico_drive):
    (pico_drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    image = uf2(RP2350_ABSOLUTE, 2)[:512] + uf2(RP2350)
    images.write_image(image, print)
    assert (pico_drive / "micropython.uf2").read_bytes() == image


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (esp_program(60_000), "only part of an image"),
        (uf2(ESP32S3ROM.UF2_FAMILY_ID), "not for a Pico"),
        (uf2(RP2350)[:51_200], "cut short"),
        (uf2(RP2350)[:-7], "cut short"),
        (esp_image()[:0x9000], "cut short"),
        (esp_image()[:-1000], "cut short"),
    ],
    ids=["app-bin", "ESP32 uf2", "whole blocks", "part of a block", "no program", "part of the program"],
)
def test_an_image_that_would_not_start_is_refused_before_anything_is_written(pico_drive, image, cause):
    (pico_drive / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    with pytest.raises(BadInput, match=cause):
        images.write_image(image, print)
    assert not (pico_drive / "micropython.uf2").exists()


def test_the_real_esptool_takes_our_arguments_and_its_failure_is_passed_on(tmp_path, monkeypatch):
    gone = SimpleNamespace(device=str(tmp_path / "unplugged"), vid=0x303A, pid=0x1001)
    monkeypatch.setattr(images.list_ports, "comports", lambda: [gone])
    with pytest.raises(BadInput, match=r"esptool failed: .*Could not open"):
        images.write_image(esp_image(), print)
