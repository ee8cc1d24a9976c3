"""A real photo of mixed dice goes through the free game to the feed and the overlay."""

import io
import json
import re
import subprocess
import sys
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.rigs.following import gist, listening
from tests.rigs.seat import Seat
from tests.rigs.server import until

PHOTO = "banachowicz", "20211121_173855.jpg"


def roll(server, *faces, secret=False):
    server.do("roll_for_the_gm", secret=secret)
    server.do("throw", thrown={"dice": [{"kind": "d20", "face": face} for face in faces]})
    return server.table["last"]["id"]


def feed_key(server):
    return re.search(r"/api/events\?key=([\w-]+)", server.gm.get("/phones").text)[1]


def test_a_real_photo_reaches_the_feed_and_the_overlay(start, browse, real_dice):
    folder = real_dice / "mixed" / PHOTO[0]
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    label = next(label for label in labels if label["image"] == PHOTO[1])
    thrown = sorted(zip(label["kinds"], label["faces"], strict=True))
    assert len({kind for kind, _ in thrown}) == 3
    total = sum(face or 10 for _, face in thrown)

    server = start("serve", "--game", "free", "--lan")
    server.do("create_character", name="Ann <b>")
    key = feed_key(server)
    overlay = browse(f"{server.url}/join/{key}", 1280, 720)
    with listening(server.client(), key=key) as events:
        server.do("claim", who="c1")
        roll_id = server.table["roll"]["id"]
        server.gm.post(f"/api/photo?roll={roll_id}", content=(folder / PHOTO[1]).read_bytes()).raise_for_status()
        dice = server.table["roll"]["dice"]
        sure = Counter((die["kind"], die["face"]) for die in dice if not die["doubt"])
        assert (len(dice), sure <= Counter(thrown), sure.total() >= 5) == (len(thrown), True, True)
        asked = [index for index, die in enumerate(dice) if die["doubt"]]
        for index, (kind, face) in zip(asked, (Counter(thrown) - sure).elements(), strict=True):
            server.do("correct", roll=roll_id, index=index, kind=kind, face=face)
        _, event = next(events)
    told = event["roll"]
    assert (event["version"], event["type"], told["name"], told["total"]) == (1, "roll", "Ann <b>", total)
    assert sorted((die["shape"], die["face"]) for die in told["dice"]) == thrown
    assert Image.open(io.BytesIO(server.client().get(told["picture"], params={"key": key}).content)).format == "JPEG"
    documented = (ROOT / "docs" / "feed.md").read_text("utf-8")
    assert [field for field in (*event, *told, *told["dice"][0]) if f"`{field}`" not in documented] == []

    expect(overlay.locator("#roller")).to_have_text("Ann <b>'s Throw")
    expect(overlay.locator("#result")).to_have_text(str(total))
    expect(overlay.locator("#dice .die")).to_have_count(len(thrown))
    until(lambda: overlay.evaluate("document.getElementById('throw').naturalWidth"))
    assert Image.open(io.BytesIO(overlay.screenshot(omit_background=True))).getpixel((640, 100))[3] == 0
    server.do("undo")
    expect(overlay.locator("#result")).to_have_count(0)


def test_a_listener_catches_up_across_a_restart_and_never_learns_a_secret(start):
    server = start("serve", "--game", "free")
    with listening(server.gm) as events:
        first = roll(server, 6)
        had, event = next(events)
        assert gist(event) == ("roll", first, 6)
        server.stop()
        assert list(events) == []

    server = start("serve")
    server.do("correct", roll=first, index=0, face=9)
    server.do("undo")
    regretted = roll(server, 19)
    server.do("hide", roll=regretted, secret=True)
    roll(server, 13, secret=True)
    revealed = roll(server, 2, 3, secret=True)
    assert "13" not in server.gm.get("/overlay").text.partition("<main")[2]
    server.do("hide", roll=revealed, secret=False)
    with listening(server.gm, had) as events:
        assert [gist(next(events)[1]) for _ in range(4)] == [
            ("mended", first, 6),  # a catch-up has each roll as it now stands
            ("mended", first, 6),
            ("undone", regretted, None),
            ("roll", revealed, 5),
        ]
    with listening(server.gm, "0") as events:
        assert next(events)[0] == had
    assert server.gm.get("/api/events", headers={"Last-Event-ID": "soon"}).status_code == 400


def test_the_manuals_listener_hears_rolls_until_its_link_is_renewed(start):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "feed.md").read_text("utf-8"), re.DOTALL)
    assert len(code.splitlines()) <= 10
    server = start("serve", "--game", "free", "--lan")
    address = f"{server.url}/api/events?key={feed_key(server)}"
    with subprocess.Popen([sys.executable, "-c", code, address], stdout=subprocess.PIPE, text=True) as listener:
        try:
            until(lambda: server.is_connected_to(listener.pid))
            roll_id = roll(server, 20, 1)
            server.do("undo")
            assert [listener.stdout.readline() for _ in range(2)] == ["roll GM Throw 21\n", f"undone {roll_id}\n"]
            server.gm.post("/api/revoke", json={"what": "feed"}).raise_for_status()
            assert listener.wait(20) == 0
        finally:
            listener.kill()
    assert server.client().get(address).status_code == 403


@pytest.mark.both_browsers
def test_an_evening_of_any_game(start, browse):
    table = Seat(start("demo", "--game", "free"), browse)
    page = table.page
    table.press("c3", "Throw")
    table.turn("c3", 1, "Sneak")
    table.throw("2d20", d20=[4, 17])
    expect(page.locator("#result")).to_have_text("24")

    table.menu("Type…", "Roll", within="#card-c1", notation="d20 + D12")
    expect(page.locator("#asks")).to_have_text("d20 + d12")
    page.locator("#next").click()
    for key in ("1", "Enter", "1", "2"):
        page.keyboard.press(key)
    expect(page.locator("#result")).to_have_text("13")

    page.get_by_label("Count it as").select_text()
    page.keyboard.type("d20+d12+2>=15")  # in Firefox, a field that `fill` has set sends no change when it is left
    page.keyboard.press("Tab")
    expect(page.locator("#result")).to_have_text("15: success")


def test_a_hit_is_typed_from_the_dice_to_the_hit_points(start, browse):
    server = start("serve", "--game", "free")
    server.do("create_character", name="Ann")
    server.do("set_system", value="dnd5e")
    server.do("set_maximum", who="c1", name="Hit points", value=30)
    server.do("roll_for_the_gm", name="Damage")
    gm = browse(server.url)
    expect(gm.locator("#typed")).to_have_text("·")
    gm.keyboard.type("35")
    gm.locator(".keypad").get_by_role("button", name="d8").click()
    gm.keyboard.type("8")
    expect(gm.locator("#typed")).to_have_text("3 5 8")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("list", name="Log")).to_contain_text("16 damage")
    assert [die["kind"] for die in server.table["last"]["dice"]] == ["d6", "d6", "d8"]

    for typed, comes_to in (("-16", "14"), ("+5", "19"), ("7", "7")):
        gm.locator("#c1-gauge").focus()
        gm.keyboard.type(typed)
        gm.keyboard.press("Tab")
        expect(gm.locator("#c1-gauge")).to_have_attribute("value", comes_to)


_OUTSIDE_THE_RING = """face => {
  const ring = face.getBoundingClientRect();
  const radius = ring.width / 2;
  const isOutside = (x, y) => Math.hypot(x - ring.left - radius, y - ring.top - radius) > radius;
  return [...face.querySelectorAll("span")].filter((line) => {
    const text = document.createRange();
    text.selectNodeContents(line);
    return [...text.getClientRects()].some(({ left, top, height }) => isOutside(left, top + height / 2));
  }).map((line) => line.textContent);
}"""


def test_long_words_stay_inside_a_dial(start, browse):
    server = start("serve", "--game", "free")
    server.do("create_character", name="Ann")
    server.do("set_system", value="dnd5e")
    server.do("roll", who="c1", name="Attack")
    server.do("throw", thrown={"dice": [{"kind": "d20", "face": 20}]})
    phone = browse(f"{server.url}/phone?who=c1", 390, 844)
    face = phone.locator(".dial .face > span")
    expect(face).to_contain_text("Damage (Critical hit)")
    assert face.evaluate(_OUTSIDE_THE_RING) == []
