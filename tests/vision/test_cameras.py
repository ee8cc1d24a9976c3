import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import pytest
from playwright.sync_api import expect

from adrenatray.vision import cameras
from adrenatray.vision.simulated import Prop
from tests.rigs.phone_app import PhoneApp
from tests.rigs.server import until
from tests.rigs.staging import still_of, white


@pytest.fixture
def phone():
    with closing(PhoneApp()) as app:
        yield app


def test_set_up_with_a_stream_any_two_colours_and_an_outage(start, browse, phone):
    server = start("serve")
    page = browse(f"{server.url}/camera")

    def showing():
        until(lambda: "data-ready" in server.gm.get("/camera").text)

    page.get_by_label("Stream URL").fill(phone.url)
    page.get_by_role("button", name="Use", exact=True).click()
    page.wait_for_function("() => document.getElementById('whole')?.naturalWidth")
    box = page.locator("#marker").bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 9)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 12, box["y"] + box["height"] - 9)
    page.mouse.up()
    expect(page.locator("#note")).to_have_text("Tray marked.")
    showing()
    page.get_by_role("button", name="The tray is empty").click()
    expect(page.locator("#note")).to_contain_text("0 spots")
    showing()
    for name, colour in (("Ordinary", "red"), ("Mastery", "yellow")):
        page.get_by_role("button", name=f"{name} dice").click()
        expect(page.get_by_text("dice now")).to_be_visible()
        phone.camera.sweep()
        phone.camera.throw([Prop(colour, 3)] * 3)
        expect(page.locator("#note")).to_contain_text(f"{name} dice learned")

    phone.up = False
    expect(page.locator("#problem")).to_be_visible()
    phone.up = True
    expect(page.locator("#problem")).to_be_hidden()
    showing()
    assert server.table["loose"] == []
    phone.camera.throw([Prop("red", 2), Prop("yellow", 5)])
    (throw,) = until(lambda: server.table["loose"])
    assert sorted((die["kind"], die["face"], die["doubt"]) for die in throw["dice"]) == [
        ("mastery", 5, ""),
        ("ordinary", 2, ""),
    ]
    told = (
        server.errors
        + page.content()
        + server.gm.get("/").text
        + server.gm.get("/api/campaign").content.decode("latin-1")
    )
    assert "hunter2" not in told


def test_a_photo_from_a_browser_asks_once_about_a_new_symbol(start, browse, tmp_path):
    server = start("serve")
    server.do("call_roll", who=server.survivor("Ann"), action="spot")
    cv2.imwrite(str(tmp_path / "throw.jpg"), still_of(white(1, 1, 1, 3)))
    page = browse(server.url)
    page.locator("#tray input[type=file]").set_input_files(tmp_path / "throw.jpg")
    expect(page.locator("#doubt img[alt='The die in question']")).to_be_visible()
    page.locator("#doubt").get_by_role("img", name="Ordinary 1").click()
    expect(page.locator("#result")).to_have_text("Failure ⚠ Trouble")
    page.goto(f"{server.url}/camera")
    page.get_by_role("button", name="Forget", exact=False).last.click()
    expect(page.locator("#taught img")).to_have_count(0)


def test_a_usb_camera_is_found_again_by_name_and_gives_only_fresh_frames(monkeypatch):
    plugged, opened = {"Laptop": 0, "Tray cam": 1}, []

    class Capture:
        def __init__(self, index, backend):
            self.index, self.settings, self.count = index, {}, 0
            opened.append(self)

        def set(self, key, value):
            self.settings[key] = value

        def isOpened(self):
            return True

        def grab(self):
            self.count += 1
            return plugged.get("Tray cam") == self.index

        def retrieve(self):
            return True, self.count

        def release(self):
            self.released = True

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(
        cameras.finding, "enumerate_cameras", lambda _: [SimpleNamespace(name=n, index=i) for n, i in plugged.items()]
    )
    camera, busy = cameras.open_camera("tray"), threading.Event()
    busy.set()
    frames = camera.frames(busy, threading.Event())
    first = next(frames)[1]
    until(lambda: opened[0].count > first + 20)
    assert next(frames)[1] > first + 15
    assert opened[0].settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")

    del plugged["Tray cam"]
    for _ in range(2):
        with pytest.raises(cameras.CameraLost, match="Tray cam"):
            list(frames)
        frames = camera.frames(busy, threading.Event())
    plugged |= {"Laptop": 1, "Tray cam": 0}
    next(frames)
    frames.close()
    assert ([capture.index for capture in opened], opened[1].released) == ([1, 0], True)


def test_a_usb_camera_keeps_its_name_whatever_else_is_plugged_in(monkeypatch):
    plugged = [SimpleNamespace(name=name, index=at) for at, name in enumerate(["Cam HD", "Cam", "Cam"])]
    monkeypatch.setattr(cameras.finding, "enumerate_cameras", lambda _: plugged)
    assert cameras.usb_cameras() == {"Cam HD": 0, "Cam": 1, "Cam (2)": 2}


def test_a_glared_die_is_offered_as_the_kind_that_is_due_and_teaches_nothing(start):
    server = start("demo")
    examples = server.gm.get("/camera").text.count("An example of")
    server.do("claim", who="s1")
    server.do("demo.throw", faces={"ordinary": [2, 2, 2, 3, 3, 3], "mastery": [2, 3]}, mishap="glare")
    roll = until(lambda: server.table["roll"]["dice"] and server.table["roll"])
    ((index, die),) = [(index, die) for index, die in enumerate(roll["dice"]) if die["doubt"]]
    assert (die["kind"], die["doubt"]) == ("mastery", "glare, or on another die")
    server.do("correct", roll=roll["id"], index=index, face=5)
    assert server.gm.get("/camera").text.count("An example of") == examples > 0
