"""The real firmware on MicroPython, through real pyserial and unpatched bleak."""

import random

from playwright.sync_api import expect

from tests.rigs.bluez import PixelsDie
from tests.rigs.server import until

JUNK = b"AT+GCAP\r\n\xff\xfe\x00#show|9|9|9*0000\n>>> @input|1|0|turn|50*beef\nTraceback @half a line"


def accept(server, kind, device, **more):
    until(lambda: server.post("dials.accept", kind=kind, device=device, **more).status_code == 200)


def take(board, name):
    until(lambda: board.shown[:2] == ("Whose dial?", name))
    board.press()
    until(lambda: board.shown[0] == name)


def throw(server, *faces):
    roll = until(lambda: server.table["roll"])
    kinds = [kind for kind, count in roll["wanted"].items() for _ in range(count)]
    dice = [{"kind": kind, "face": face} for kind, face in zip(kinds, [*faces, *[2] * 12], strict=False)]
    server.do("throw", thrown={"dice": dice})


def test_six_dials_play_through_every_mishap_and_end_agreeing_with_the_host(start, boards, bluez, tmp_path):
    usb = [
        boards(number, model, tmp_path / f"port{number}") for number, model in enumerate(["m5dial", "pico", "m5dial"])
    ]
    radio = [boards(number + 3, model) for number, model in enumerate(["m5dial", "pico", "m5dial"])]
    dials, chance = usb + radio, random.Random(4)
    bluez.add(*radio)
    bluez.refusals, bluez.stop_fails = 2, True
    server = start("serve", *(f"--dial-port={board.cable.path}" for board in usb))
    party = [server.survivor(f"Player {number}") for number in range(6)]
    server.do("add_enemies", enemy="Walker", count=90)
    server.do("next_phase")
    assert until(lambda: all(board.id in server.gm.get("/devices").text for board in radio))
    until(lambda: all(board.shown[2] == "No host" for board in radio))
    assert [board.connections for board in radio] == [0] * 3
    for board in radio:
        accept(server, "dial", board.id)
    until(lambda: all(board.shown[0] == "Whose dial?" for board in dials))
    for number, board in enumerate(dials):
        take(board, f"Player {number}")

    adrenaline, stress = [0] * 6, [0] * 6

    def agreed():
        shown = [(board.shown[1], board.shown[2]) for board in dials]
        return shown == [(str(value), f"Stress {spent}/8") for value, spent in zip(adrenaline, stress, strict=True)]

    def replug(board):
        board.cable.unplug()
        until(lambda: "dial is offline" in server.gm.get("/").text)
        board.cable.plug()

    def reboot(board):
        board.power_off()
        board.boot()

    def junk(board):
        board.cable.write(JUNK)
        board.process.stdin.write(JUNK)

    def radio_junk(board):
        board.notify(JUNK[:20])
        board.on_write(JUNK[20:40])

    def fall_silent(board):  # as after a laptop's sleep: connected, and dead
        before, board.silent = board.connections, True
        until(lambda: board.connections > before)

    mishaps = [replug, reboot, junk, reboot, radio_junk, fall_silent]
    for number, (board, mishap) in enumerate(zip(dials, mishaps, strict=True)):
        mishap(board)
        adrenaline[number] += 1  # only a full update after the mishap can show this
        server.do("set_gauge", who=party[number], value=adrenaline[number])
        until(agreed)
        for _ in range(8):  # everyone spins at once, faster than acknowledgements return
            for other, each in enumerate(dials):
                each.turn(clicks := chance.choice([0, 1]) * (number == 0))
                adrenaline[other] += clicks
        until(agreed)
        board.press()
        throw(server, 6, 4, 4)
        until(lambda board=board: board.shown[1] == "Force 0")
        board.turn(2)
        board.turn(-1)
        until(lambda board=board: board.shown[1] == "Force 1")
        board.press()
        adrenaline[number], stress[number] = adrenaline[number] + 2, 1
        until(agreed)

    sheets = server.state["survivors"]
    assert [(sheets[who]["adrenaline"], sheets[who]["stress"]) for who in party] == list(
        zip(adrenaline, stress, strict=True)
    )
    assert bluez.most_connecting == 1
    assert [board.process.poll() for board in dials] == [None] * 6  # none ran out of its 100 kB


def test_a_spin_is_one_undo_and_a_long_press_backs_out(start, boards, tmp_path):
    board = boards(1, port=tmp_path / "port")
    server = start("serve", "--dial-port", board.cable.path)
    who = server.survivor("Zoë\n|*@#")
    take(board, "Zoe\N{COMBINING DIAERESIS}     ")
    for value in range(1, 8):
        board.turn(1)
        until(lambda value=value: server.state["survivors"][who]["adrenaline"] == value)
    until(lambda: board.cheered == "Swordmaster" and board.shown[1] == "7")
    yellow = (board.picture()[..., 0] > 240) & (board.picture()[..., 2] < 80)
    assert yellow[80:146, 90:150].sum() > 500
    assert (yellow[228, 100:115].any(), yellow[115:125, 225:].any()) == (True, False)  # the ring is a quarter full
    server.do("undo")
    until(lambda: board.shown[1] == "0")
    board.press()
    until(lambda: board.shown[3] == "Throw!")
    board.press(seconds=0.9)
    until(lambda: board.shown[1] == "0" and server.table["roll"] is None)


def test_alone_it_counts_and_the_gm_is_offered_its_value(start, boards, browse, tmp_path):
    board = boards(1, "pico", tmp_path / "port")
    server = start("serve", "--dial-port", board.cable.path)
    who = server.survivor("Ann")
    take(board, "Ann")
    board.turn(3)
    until(lambda: board.shown[1] == "3")
    assert sum(any(board.leds[at : at + 3]) for at in range(0, 48, 3)) == 2
    page = browse(server.url)
    board.cable.unplug()
    expect(page.get_by_text("Ann's dial is offline")).to_be_visible()
    until(lambda: board.shown[2] == "No host")
    board.turn(2)
    until(lambda: board.shown[:2] == ("Ann", "5"))
    board.cable.plug()
    until(lambda: board.shown[1] == "3")
    page.get_by_role("button", name="Take 5").click()
    until(lambda: board.shown[1] == "5" and server.state["survivors"][who]["adrenaline"] == 5)


def test_a_port_that_is_no_dial_is_never_written_to(start, boards, tmp_path):
    from tests.rigs.board import Pty

    printer = Pty(tmp_path / "printer")
    printer.plug()
    server = start("serve", "--dial-port", printer.path)
    server.survivor("Ann")

    def given_up():
        printer.write(b"ok T:210.0 /210.0 B:60.0 /60.0 @:127\n")
        assert printer.read() == b""
        return "No dial answers on" in server.gm.get("/devices").text

    assert until(given_up)


def test_a_full_adapter_is_named_with_its_cure(start, boards, bluez):
    dice = [PixelsDie(number, legacy=False) for number in range(4)]
    bluez.add(*dice)
    bluez.capacity = 3
    server = start("serve")
    for die in dice:
        accept(server, "die", die.id, die_kind="ordinary")
    page = until(lambda: "looks full" in (text := server.gm.get("/devices").text) and text)
    assert "Put some dials on USB" in page


def test_smart_dice_of_both_generations_make_one_throw(start, bluez):
    white = [PixelsDie(number, legacy=number % 2 == 0) for number in range(6)]
    black = PixelsDie(6, legacy=True)
    bluez.add(*white, black)
    server = start("serve")
    who = server.survivor("Ann")
    for die in [*white, black]:
        accept(server, "die", die.id, die_kind="mastery" if die is black else "ordinary")
    until(lambda: all(die.subscribed for die in [*white, black]))
    until(lambda: server.gm.get("/devices").text.count("Battery 85%") == 7)
    server.do("call_roll", who=who, action="shoot")
    assert server.table["roll"]["wanted"] == {"ordinary": 6, "mastery": 1}

    for die, face in zip([*white[:5], black], [6, 2, 3, 2, 3, 1], strict=True):
        die.roll(face)
    white[5].states(3)
    white[5].drop()  # lost in mid-roll, so it is typed in
    until(lambda: len(server.table["roll"]["dice"]) == 6)
    server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 2}]})
    until(lambda: black.blinks)
    black.roll(6)
    assert until(lambda: server.table["last"])["outcome"]["headline"] == "2 successes"
    assert not any(die.blinks for die in white)


def test_a_smart_d20_rolls_in_any_game_and_an_unusable_die_is_named(start, bluez):
    d20 = PixelsDie(0, legacy=False, die_type=7)
    bluez.add(d20, PixelsDie(1, legacy=False, die_type=9))
    server = start("serve", "--game", "free")
    until(lambda: "Pixel 1 is a type of die that cannot be used" in server.gm.get("/devices").text)
    accept(server, "die", d20.id, die_kind="d20")
    until(lambda: d20.subscribed)
    as_a_d6 = {"id": "d6", "name": "dials.accept", "args": {"kind": "die", "device": d20.id, "die_kind": "d6"}}
    assert "That die is a d20" in server.gm.post("/api/commands", json=as_a_d6).json()["error"]
    server.do("roll_for_the_gm", notation="d20+1")
    d20.roll(17)
    assert until(lambda: server.table["last"])["outcome"]["total"] == 18
