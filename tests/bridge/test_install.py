"""Installing, on MicroPython's own prompt behind a pty."""

import struct
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from adrenatray.core.errors import BadInput
from adrenatray.firmware_bridge import images, install
from tests.acceptance.test_dials import take
from tests.conftest import ROOT
from tests.rigs.server import adrenatray, until

M5 = ("m5dial", "esp32", "Generic ESP32S3 module with ESP32S3")
PICO = ("pico", "rp2", "Raspberry Pi Pico 2 W with RP2350")
ESP32_S3_IMAGE = b"\xe9" + bytes(11) + b"\x09\x00" + bytes(100)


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


def uf2(family):
    return struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 0, 256, 0, 1, family).ljust(200_000, b"\0")


def test_a_picos_image_goes_to_its_drive_if_it_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(images.psutil, "disk_partitions", lambda: [SimpleNamespace(mountpoint=tmp_path)])
    with pytest.raises(BadInput, match="Hold BOOTSEL"):
        images.write_image(uf2(0xE48BFF56), print)
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RPI-RP2\n")
    for image, cause in ((uf2(0xE48BFF59), "RPI_PICO_W"), (b"<html>", "no image for a dial"), (b"", "no image")):
        with pytest.raises(BadInput, match=cause):
            images.write_image(image, print)
    images.write_image(uf2(0xE48BFF56), print)
    assert (tmp_path / "micropython.uf2").read_bytes() == uf2(0xE48BFF56)


def test_the_real_esptool_takes_our_arguments_and_its_failure_is_passed_on(tmp_path, monkeypatch):
    gone = SimpleNamespace(device=str(tmp_path / "unplugged"), vid=0x303A, pid=0x1001)
    monkeypatch.setattr(images.list_ports, "comports", lambda: [gone])
    with pytest.raises(BadInput, match=r"esptool failed: .*Could not open"):
        images.write_image(ESP32_S3_IMAGE, print)
