import random
import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adrenatray.core.dial import Screen
from adrenatray.firmware_bridge import protocol
from adrenatray.firmware_bridge.hub import Hub, Wire
from adrenatray.firmware_bridge.protocol import Decoder, Hello, Input
from adrenatray.hardware.firmware.link import LONGEST_LINE, Frames, Link, checksum, frame
from tests.conftest import ROOT

SCREEN = Screen("Ann", "0", ("", ""), "4da3ff", 0, 0)


class Pair:
    """The firmware's end and the hub, joined by a wire that can lose and spoil lines."""

    def __init__(self, loss=0.0):
        self.now, self.chance, self.loss, self.inputs, self.counts, self.closed = 0, random.Random(1), loss, [], [], 0
        self.link, self.hub = Link("d1", "pico", "b1", ("usb", "ble")), Hub(self, lambda: self.now)
        self.wires = {"usb": Wire("USB", "port", lambda data: self.link.receive("usb", self.spoiled(data)), self.close)}

    def screen(self, dial_id):
        total = sum(each.clicks for each in self.inputs)
        return replace(SCREEN, big=str(total), value=max(total, 0))

    def acted(self, dial_id, once, action):
        self.inputs.append(action)

    def counted(self, dial_id, count):
        self.counts.append(count)

    def changed(self):
        pass

    def close(self):
        self.closed += 1

    def spoiled(self, data):
        if self.chance.random() >= self.loss:
            return data
        at = self.chance.randrange(len(data))
        return self.chance.choice([b"", data[:at], data[:at] + b"7" + data[at:], data * 2])

    def run(self, seconds):
        for _ in range(int(seconds * 50)):
            self.now += 0.02
            self.hub.tick()
            for wire, data in self.link.tick(20):
                if wire in self.wires:
                    self.hub.receive(self.wires[wire], self.spoiled(data))


def test_the_checksum_is_fletcher_16():
    assert (checksum(b"abcde"), checksum(b"abcdefgh")) == (b"c8f0", b"0627")


def test_the_documented_examples_are_real_frames():
    examples = [
        line
        for line in (ROOT / "docs/dial-protocol.md").read_text("utf-8").splitlines()
        if line[:1] in "@#" and "*" in line
    ]
    assert len(examples) >= 7
    assert [frame(line[0].encode(), line[1:-5]).decode().strip() for line in examples] == examples


@pytest.mark.parametrize("size", [1, 20, 1000])
def test_frames_are_found_among_junk_however_they_arrive(size):
    hello, turn = (
        frame(b"@", "hello", 1, "d1", "pico", "b1", "-", "a later field"),
        frame(b"@", "input", 4, 0, "turn", -2),
    )
    stream = b"MicroPython\r\n>>> " + hello.replace(b"\n", b"\r\n") + protocol.ping() + b"@" + b"x" * 10**4 + turn
    decoder = Decoder()
    found = [message for at in range(0, len(stream), size) for message in decoder.feed(stream[at : at + size])]
    assert found == [Hello(1, "d1", "pico", "b1", None), Input(4, 0, "turn", -2)]


@given(st.lists(st.text(max_size=80), min_size=5, max_size=5))
def test_any_text_stays_one_short_printable_line(texts):
    line = protocol.show(
        999_999, Screen(texts[0], texts[1], (texts[2], texts[3]), "ffffff", 100, 9999, 999_999, (10**6, texts[4]))
    )
    assert len(line) < LONGEST_LINE
    assert line.count(b"#") == 1
    assert all(32 <= byte < 127 for byte in line[:-1])
    [fields] = Frames(b"#").feed(line)
    assert re.fullmatch(r"([0-4][a-x][`'^~:,])*", "|".join(fields[12:]))
    assert len(fields) >= 12


def _showing(*frames):
    link = Link("d1", "m5dial", "b1", ("usb",))
    link.receive("usb", frame(b"#", "welcome", 1, "b1") + b"".join(frames))
    return link


def _whole(*texts):
    return [unicodedata.normalize("NFC", text) for text in texts]


def test_accents_reach_a_dial_and_older_firmware_has_legible_words_without_them():
    line = protocol.show(1, Screen("Zoë", "Größe", ("¡Daño!", "Manœuvre déçue"), "ffffff", 0, 0))
    view = _showing(line).view
    assert _whole(view.title, view.big, *view.lines) == ["Zoë", "Grösse", "Daño!", "Manoeuvre déçue"]
    [fields] = Frames(b"#").feed(line)
    assert fields[7:11] == ["Zoe", "Grosse", "Dano!", "Manoeuvre decue"]


def test_accents_never_make_a_frame_too_long():
    text = "é" * 24
    view = _showing(protocol.show(999_999, Screen(text, text, (text, text), "ffffff", 100, 9999, 999_999))).view
    assert _whole(view.title)[0].startswith("ééé")
    assert view.lines[1] == "e" * 24


def test_a_dial_that_loses_the_host_says_so_in_the_tables_language():
    link = _showing(protocol.words(("Nouvelle Compétence", "Déconnecté", "Compte seul")))
    link.drop("usb")
    assert _whole(*link.view.lines) == ["Déconnecté", "Compte seul"]


WORDS = st.sampled_from(
    ["hello", "input", "pong", "welcome", "show", "ack", "ping", "turn", "b1", "1", "-7", "", "9" * 30, "x"]
)


@given(st.lists(st.lists(WORDS, max_size=13), max_size=8), st.binary(max_size=300))
def test_nonsense_harms_neither_end(frames, noise):
    pair = Pair()
    pair.run(0.1)
    for fields in frames:
        assert isinstance(Decoder().feed(frame(b"@", *fields) + noise), list)
        pair.link.receive("usb", frame(b"#", *fields) + noise)
    pair.run(3)
    pair.link.act("turn", 2)
    pair.run(0.1)
    assert pair.link.view.big == "2"


def test_no_input_is_lost_or_doubled_on_a_bad_wire():
    pair = Pair()
    pair.run(0.1)
    pair.loss = 0.25
    for step in range(300):
        pair.link.act(*("press",) if step % 10 == 9 else ("turn", 1))
        pair.run(0.1)
    pair.run(8)
    assert (sum(each.clicks for each in pair.inputs), sum(each.act == "press" for each in pair.inputs)) == (270, 30)
    assert (pair.link.view.big, pair.closed) == ("270", 0)


def test_a_silent_link_is_closed_and_unsent_turns_are_offered_after_it():
    pair = Pair()
    pair.run(0.1)
    cut, pair.wires = pair.wires, {}
    cut["usb"].write, write = (lambda data: None), cut["usb"].write
    pair.link.act("turn", 3)
    pair.link.act("press")
    pair.run(5)
    assert (pair.closed, pair.link.view.lines[0]) == (1, "No host")
    pair.wires, cut["usb"].write = cut, write
    pair.run(1.1)
    assert (pair.counts, pair.inputs, pair.link.view.big) == ([3], [], "0")


def test_usb_takes_over_from_bluetooth():
    pair = Pair()
    usb, pair.wires = (
        pair.wires,
        {"ble": Wire("Bluetooth", "radio", lambda data: pair.link.receive("ble", data), pair.close)},
    )
    pair.run(2)
    assert pair.link.wire == "ble"
    pair.wires |= usb
    pair.run(2)
    assert (pair.link.wire, pair.hub.dials["d1"].wire.kind, pair.closed) == ("usb", "USB", 1)


def test_another_protocol_version_or_another_dial_than_was_accepted_gets_no_answer():
    written = []
    hub = Hub(Pair(), lambda: 0)
    hub.receive(Wire("USB", "port", written.append, print), frame(b"@", "hello", 0, "old", "pico", "b", "-"))
    hub.receive(
        Wire("Bluetooth", "radio", written.append, print, only="d1"), frame(b"@", "hello", 1, "d2", "pico", "b", "-")
    )
    assert (written, [(dial.id, dial.version) for dial in hub.dials.values()]) == ([], [("old", 0)])


def second_dial(pair, boot):
    link = Link("d1", "pico", boot, ("usb",))
    wire = Wire("USB", "other port", lambda data: link.receive("usb", data), pair.close)
    for _ in range(150):
        pair.run(0.02)
        for _, data in link.tick(20):
            pair.hub.receive(wire, data)
    return link, wire


def test_two_dials_with_one_id_are_told_apart_and_the_first_keeps_it():
    pair = Pair()
    pair.run(0.1)
    twin, wire = second_dial(pair, "b2")
    assert {dial.id: dial.wire for dial in pair.hub.dials.values()} == {"d1": pair.wires["usb"], "d1_2": wire}
    assert (pair.hub.twins, pair.link.wire, twin.wire, pair.closed) == ({"d1_2": "d1"}, "usb", "usb", 0)


def test_a_dial_that_restarts_on_another_wire_is_no_twin():
    pair = Pair()
    pair.run(0.1)
    pair.wires = {}
    _, wire = second_dial(pair, "b2")
    assert ({dial.id: dial.wire for dial in pair.hub.dials.values()}, pair.hub.twins) == ({"d1": wire}, {})
