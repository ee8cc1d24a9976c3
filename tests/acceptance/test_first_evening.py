"""From an empty data folder to a throw read, with no terminal."""

import os
import re
import signal
import subprocess
import sys

import cv2
import httpx
import psutil
import pytest
from playwright.sync_api import expect

from adrenatray.vision.cameras import Recording
from adrenatray.vision.markup import jpeg
from tests.conftest import ROOT
from tests.rigs.phone_camera import FPS, camera_link, phone_with, write_clip
from tests.rigs.server import adrenatray, until
from tests.rigs.staging import still_of

AS_SAFARI_GRANTS_A_WAKE_LOCK = """() => {
  navigator.wakeLock.request = async () => {
    if (!window.event || window.event.type !== "click") throw new DOMException("", "NotAllowedError");
    window.isKeptAwake = true;
  };
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def listens_on(server, port=None):
    sockets = psutil.Process(server.process.pid).net_connections("tcp")
    return {each.laddr.ip for each in sockets if each.status == "LISTEN" and each.laddr.port == (port or server.port)}


def test_by_clicks_alone_to_a_throw_read_from_a_phones_camera(start, browse, driver, real_dice, tmp_path):
    filmed = Recording(real_dice / "video/unr-tiradas/tirada_1.mp4").as_fast_as_possible()
    frames = [cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for at, frame in filmed if at < 2.9]
    clip = write_clip(tmp_path / "clip.mjpeg", [frames[0]] * 3 * FPS + frames + [frames[-1]] * 4 * FPS)
    server = start("serve")
    gm = browse(server.url, 1280, 720)
    ticks = gm.locator("#checklist .done")
    expect(ticks).to_have_count(0)
    gm.get_by_role("button", name="Zombicide: Chronicles").click()
    gm.get_by_role("button", name="Add one").click()
    gm.get_by_label("Name").fill("Ann")
    gm.get_by_label("Archetype").select_option("Kendoka")
    gm.locator(":popover-open button[type=submit]").click()
    gm.locator("#chore-dials").get_by_role("button", name="Skip").click()
    expect(ticks).to_have_count(2)
    gm.locator("#card-s1").get_by_role("button", name="Roll…").click()
    gm.get_by_role("button", name="Stunt 5 dice").click()

    gm.get_by_role("link", name="Camera", exact=True).click()
    gm.wait_for_selector("body[data-link=up] #steps")
    gm.get_by_role("button", name="A phone").click()
    expect(gm.locator("#pairing .warning")).to_be_visible()
    expect(gm.locator("#phone-link")).to_contain_text("https://")
    browser, phone = phone_with(driver, clip)
    try:
        phone.goto(camera_link(server))
        expect(phone.locator("#state")).to_have_text("Watching the tray.")
        expect(gm.locator("#whole")).to_be_visible()
        roll = until(lambda: (table := server.table)["last"] or (table["roll"]["dice"] and table["roll"]), 40)
        assert sorted(die["face"] for die in roll["dice"]) == [1, 1, 2, 3, 4]

        phone.context.set_offline(True)
        expect(phone.locator("#state")).to_contain_text("cannot be reached")
        expect(gm.locator("#pairing")).to_be_visible()
        expect(phone.locator("#forgotten")).to_be_visible()  # a certificate that Chrome has forgotten looks the same
        phone.context.set_offline(False)
        phone.evaluate("view.srcObject.getTracks()[0].stop()")  # as a lock does
        expect(gm.locator("#whole")).to_be_visible()
        expect(phone.locator("#forgotten")).to_be_hidden()
        phone.evaluate(AS_SAFARI_GRANTS_A_WAKE_LOCK)
        phone.get_by_role("button", name="Keep the screen awake").click()
        phone.wait_for_function("() => window.isKeptAwake")
        expect(phone.locator("#stay-awake")).to_be_hidden()
        gm.on("dialog", lambda dialog: dialog.accept())
        gm.get_by_role("button", name="Renew the phone's link").click()
        expect(phone.locator("#state")).to_contain_text("no longer valid")
    finally:
        browser.close()


def test_the_cameras_link_can_only_send_frames_and_outlasts_a_restart(start, own_data):
    server = start("serve", "--lan")
    server.do("camera.use_phone")
    link = camera_link(server)
    base, _, key = link.partition("/camera/")
    certificate = (own_data / "camera.pem").read_bytes()
    frame, sent = jpeg(still_of([])), {"phone": "a", "taken": 1}
    with httpx.Client(verify=False, trust_env=False, base_url=base) as phone:
        assert phone.post(link, params=sent, content=frame).status_code == 200
        assert phone.post(link, params=sent | {"phone": "b"}, content=frame).status_code == 409
        assert phone.post(link, params=sent, content=b"no picture").status_code == 400
        assert phone.post(link + "x", params=sent, content=frame).status_code == 403
        assert phone.get("/api/state").status_code == phone.get("/").status_code == 404
    assert server.client().get(f"/join/{key}").status_code == 403
    server.stop()
    server = start("serve")
    assert (camera_link(server).endswith(key), (own_data / "camera.pem").read_bytes()) == (True, certificate)
    link = camera_link(server)
    server.do("camera.choose", source="")
    until(lambda: not listens_on(server, httpx.URL(link).port))
    with pytest.raises(httpx.ConnectError):
        httpx.get(link, verify=False, trust_env=False)


def test_phones_are_switched_on_by_a_button_and_that_is_remembered(start, browse):
    server = start("serve")
    gm = browse(f"{server.url}/phones")
    assert listens_on(server) == {"127.0.0.1"}
    gm.get_by_role("button", name="Switch phones on").click()
    expect(gm.locator("#link-player .qr")).to_be_visible()
    assert (listens_on(server), server.client().get("/").status_code) == ({"0.0.0.0"}, 403)
    gm.goto(server.url)
    expect(gm.locator("#chore-phones")).to_have_class("done")
    server.stop()

    server = start("serve")
    assert listens_on(server) == {"0.0.0.0"}
    server.gm.post("/api/phones", json={"on": False}).raise_for_status()
    assert (listens_on(server), server.client().get("/").status_code) == ({"127.0.0.1"}, 200)


def test_the_demo_the_manual_and_the_check_up_are_a_click_away(start, browse):
    server = start("serve")
    page = browse(server.url)
    page.get_by_role("button", name="Try the demo").click()
    expect(page.locator("#guide")).to_contain_text("Start here")
    page.get_by_role("link", name="Back to your table").click()
    expect(page.locator("#checklist")).to_be_visible()
    assert server.state["survivors"] == {}
    page.get_by_role("link", name="Help").click()
    expect(page.locator("#check-up h3")).to_have_text(["Data", "Reader", "Cameras", "USB", "Bluetooth"])
    expect(page.locator("#check-up")).to_contain_text("No Bluetooth service is running")
    page.get_by_role("link", name="Read the manual").click()
    expect(page.locator("h1")).to_have_text("Getting started")
    for path in (ROOT / "docs").glob("*.md"):
        html = server.gm.get(f"/manual/{path.name}").text.partition("<main")[2]
        for target, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', html):
            found = server.gm.get(httpx.URL(server.url).join(f"/manual/{path.name}").join(target))
            assert found.status_code == 200, (path.name, target)
            assert not anchor or f'id="{anchor}"' in found.text, (path.name, anchor)
    server.gm.post("/api/stop").raise_for_status()
    assert server.process.wait(10) == 0


def test_a_second_start_opens_the_running_table(start, tmp_path, monkeypatch):
    (opener := tmp_path / "opener.py").write_text("import sys; print('opened', sys.argv[1])")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {opener} %s")
    server = start("serve", "--lan")
    done = adrenatray("serve")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"opened {server.link}")


def test_the_launchers_start_the_table_from_any_folder(tmp_path, hangups):
    for launcher in ("Start on Linux.sh", "Start on macOS.command"):
        command = [ROOT / launcher, "--no-browser", "--port", "0"]
        window = {"env": os.environ | {"ADRENATRAY_IN_WINDOW": "1"}, "start_new_session": True}
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, **window) as process:
            try:
                assert "Zombicide: Chronicles is at http://127.0.0.1" in process.stdout.readline()
            finally:
                os.killpg(process.pid, signal.SIGHUP)
            process.stdout.read()
