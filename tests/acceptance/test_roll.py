"""One throw, from pixels to rules to dial and dashboard."""

import pytest
from playwright.sync_api import expect

from tests.rigs.server import until


def numbers(page, who):
    return [page.locator(f"#{who}-{field}").input_value() for field in ("stress", "gauge")]


def test_a_real_clip_and_a_dial_on_a_pty(real_dice, start, boards, browse, tmp_path):
    board = boards(1, port=tmp_path / "port")
    server = start("serve")
    who = server.survivor("Ann")
    server.do("dials.give", dial_id=board.id, owners=[who])
    server.do("call_roll", who=who, action="spot")  # Muscle 2 + Perception 2, and a tool
    server.do("adjust", roll=server.table["roll"]["id"], field="tool", value=1)
    server.stop()

    clip = real_dice / "video/unr-tiradas/tirada_1.mp4"  # 1 1 2 3 4
    server = start("serve", "--dial-port", board.cable.path, "--camera", clip)
    gm, display = browse(server.url), browse(f"{server.url}/table", 1920, 1080)
    expect(gm.locator("#tray")).to_have_attribute("data-stage", "choosing", timeout=60_000)
    assert sorted(die["face"] for die in server.table["roll"]["dice"]) == [1, 1, 2, 3, 4]
    assert gm.locator("#evidence").evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 100
    until(lambda: board.shown[1:] == ("Force 0", "+0 Stress", "Trouble"))
    board.turn(1)
    until(lambda: board.shown[1:] == ("Force 1", "+1 Stress", "Trouble"))
    expect(display.locator("#stage")).to_contain_text("Force 1?")
    board.press()

    def check():
        until(lambda: board.shown[:3] == ("Trouble!", "1", "Stress 1/8"))
        for page in (gm, display):
            expect(page.locator("#result")).to_have_text("1 success ⚠ Trouble")
            expect(page.locator("main")).to_contain_text("Trouble for Ann")
        expect(gm.locator("main").get_by_text("Trouble for Ann")).to_be_visible()
        assert numbers(gm, who) == ["1", "1"]
        expect(display.locator(f"#party-{who}")).to_contain_text("Stress 1/8 1 Blue")
        assert "Noise" in gm.inner_text("main")
        assert "Noise" not in display.content()

    expect(display.locator("main").get_by_text("Trouble for Ann")).to_be_visible()  # it fades by itself
    check()
    server.stop()
    expect(gm.locator("#offline")).to_be_visible()
    board.power_off()
    board.boot()
    server = start("serve", "--dial-port", board.cable.path, port=server.port)
    for page in (gm, display):
        expect(page.locator("#offline")).to_be_hidden()
    check()
    display.reload()  # which shows the banner afresh
    expect(display.locator("main").get_by_text("Trouble for Ann")).to_be_visible()


def test_a_newcomer_follows_the_demos_guide(start, browse, own_data):
    server = start("demo")
    gm, display = browse(server.url), browse(f"{server.url}/table", 1920, 1080)
    expect(gm.locator("#guide")).to_contain_text("Start here: click Yuka's dial")
    gm.click("#dial-s1 .face")
    expect(display.locator("#asks")).to_have_text("6 white + 2 black")
    gm.get_by_role("button", name="Throw 6 white + 2 black").click()
    gm.get_by_role("button", name="Throw 1 black").click()
    expect(gm.locator("#dial-s1")).to_contain_text("Force 0")
    gm.click("#dial-s1 .up")
    expect(gm.locator("#dial-s1")).to_contain_text("Force 1")
    gm.click("#dial-s1 .face")
    expect(display.locator("#result")).to_have_text("2 successes ⚠ Trouble")
    expect(display.locator(".banner.cheer")).to_contain_text("Swordmaster")
    expect(gm.locator("#dial-s1")).to_contain_text("7Stress 1/8")
    assert numbers(gm, "s1") == ["1", "7"]

    gm.get_by_role("button", name="Undo Yuka's Katana attack").click()
    expect(gm.locator("#tray")).to_have_attribute("data-stage", "choosing")
    assert numbers(gm, "s1") == ["0", "5"]
    assert not own_data.exists()


@pytest.mark.both_browsers
def test_the_keypad_corrections_and_typing_by_keyboard_alone(start, browse):
    server = start("serve")
    ann, bo = server.survivor("Ann"), server.survivor("Bo")
    server.do("add_enemies", enemy="Walker", count=9)
    server.do("next_phase")
    gm = browse(server.url)
    gm.keyboard.press("q")
    expect(gm.locator("#asks")).to_have_text("6 white + 2 black")
    gm.keyboard.type("6425")
    server.do("set_gauge", who=bo, value=3)
    expect(gm.locator(f"#{bo}-gauge")).to_have_value("3")
    gm.keyboard.press("Backspace")
    gm.keyboard.type("22233")
    expect(gm.locator("#choices")).to_be_visible()
    gm.keyboard.press("1")
    expect(gm.locator(f"#{ann}-stress")).to_have_value("1")

    gm.get_by_title("Correct this die").nth(2).click()
    gm.locator(":popover-open").get_by_role("img", name="Ordinary 6").click()
    expect(gm.locator("#count-Walker")).to_have_value("6")

    gm.locator(f"#{bo}-gauge").focus()
    gm.keyboard.type("1")
    server.do("set_gauge", who=bo, value=4)
    server.do("add_enemies", enemy="Brute")
    expect(gm.locator("#count-Brute")).to_be_visible()
    gm.keyboard.type("2\n")
    until(lambda: server.state["survivors"][bo]["adrenaline"] == 12)


def test_the_keys_still_work_after_a_tick_on_the_tray(start, browse):
    server = start("serve")
    server.do("call_roll", who=server.survivor("Ann"), action="spot")
    gm = browse(server.url)
    secret = gm.locator("#tray").get_by_label("Secret")
    secret.check()
    until(lambda: server.table["roll"]["secret"])
    gm.keyboard.type("62")
    expect(gm.locator("[data-keypad] output")).to_contain_text("6 2")
    expect(secret).to_be_focused()
    gm.keyboard.press("Space")
    until(lambda: not server.table["roll"]["secret"])


def test_a_log_that_was_scrolled_shows_the_next_step_unless_it_is_being_read(start, browse):
    server = start("serve")
    for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"):
        server.survivor(name)
    gm = browse(server.url, 1280, 400)
    log = gm.locator("#log")
    newest = log.locator("li").first
    log.get_by_role("link").hover()
    server.survivor("Ida")
    expect(newest).to_contain_text("Ida")
    expect(newest).not_to_be_in_viewport()
    gm.mouse.move(0, 0)
    server.survivor("Jo")
    expect(newest).to_contain_text("Jo")
    expect(newest).to_be_in_viewport()
