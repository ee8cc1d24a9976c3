"""Speech, the page with nothing but the dice, and aiming a camera by ear."""

from contextlib import closing

import numpy as np
from playwright.sync_api import expect

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from tests.rigs.ears import Ears, land
from tests.rigs.phone_camera import FPS, camera_link, phone_with, write_clip
from tests.rigs.server import until
from tests.rigs.staging import still_of
from tests.rigs.tabletop import Tabletop


def test_dice_are_heard_with_no_game_set_up(start, browse):
    server = start("serve")
    page = browse(server.url)
    with page.expect_navigation():
        Ears(page).presses('link "Just the dice"', "Enter")
    page.wait_for_selector("body[data-link=up]")
    me = Ears(page)
    land(server, 6, 2, 3)
    me.is_told_aloud("3 white: 6, 2 and 3. Total 11")
    land(server, 6, {"face": 2, "doubt": "cocked"})
    me.is_told_aloud("Those dice are in doubt: throw them again")

    me.presses('button "Switch to Any game"')
    expect(page.locator("#other-game")).to_have_count(0)
    me.is_on('heading "Just the dice"')
    for _ in range(2):  # the same throw is news each time
        land(server, 17, kind="d20")
        me.is_told_aloud("d20: 17", "Throw: 17")
    server.do("undo")
    me.is_told_aloud("A roll was taken back")
    me.hears()

    me.presses('checkbox "Speak results"')
    page.reload()
    page.wait_for_selector("body[data-link=up]")
    me = Ears(page)
    land(server, 4, kind="d8")
    me.hears("d8: 4", "Throw: 4")
    me.is_told_aloud()


def test_the_gms_secrets_reach_the_screen_reader_but_never_the_voice(start, browse):
    server = start("serve", "--game", "free")
    gm = Ears(browse(server.url))
    gm.page.check("#speak")
    server.do("roll_for_the_gm", notation="d20", secret=True)
    gm.hears("d20: throw d20")
    land(server, 17, kind="d20")
    gm.hears("d20: 17", "d20: 17", "Add the first character")
    gm.is_told_aloud()
    server.do("hide", roll=server.table["last"]["id"], secret=False)
    gm.is_told_aloud("d20: 17")


def test_a_phone_is_aimed_by_ear(start, driver, tmp_path):
    upright = np.rot90(still_of([Prop("white", face) for face in (2, 3, 5)], width=720, height=480))
    first = min(Reader(DiceSet()).read(np.ascontiguousarray(upright)).dice, key=lambda die: die.y)
    nearly_out = np.roll(upright, round(first.size * 0.75 - first.y), axis=0)
    server = start("serve")
    server.do("camera.use_phone")
    browser, phone = phone_with(driver, write_clip(tmp_path / "tray.mjpeg", [np.ascontiguousarray(nearly_out)] * FPS))
    with closing(browser):
        phone.goto(camera_link(server))
        phone.wait_for_selector("body[data-lens=up]")
        me = Ears(phone)
        me.presses('checkbox "Aim by ear"')
        me.is_told_aloud("3 dice in view", "Move the phone towards its top edge")
        me.hears()


def test_any_camera_is_aimed_from_the_dice_page(own_data):
    with closing(Tabletop(own_data)) as top:
        assert "in view" not in top.page("/dice")
        until(lambda: 'data-words="No dice in view"' in top.page("/dice?show=aim"))
        top.throw([Prop("white", 2), Prop("white", 5)])
        until(lambda: 'data-words="2 dice in view"' in top.page("/dice?show=aim"))
        top.host.camera.frame = top.host.camera.frame // 8
        until(lambda: "Too dark" in top.page("/dice?show=aim"))
