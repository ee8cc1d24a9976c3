"""What the display, the GM screen, phones, the recap and the list of campaigns show."""

import contextlib
import io
import mimetypes
import shutil
import sqlite3
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from adrenatray.web.pages import PAGES
from tests.acceptance.test_any_order import attack
from tests.conftest import ROOT, browser_tool, tool
from tests.rigs.clock import turn_the_clock_back
from tests.rigs.journals import journal_of
from tests.rigs.server import until
from tests.rigs.tabletop import Tabletop

_COUNT_FALLS = """() => {
  window.fell = 0;
  const count = (changes) => (fell += changes.filter((change) => change.addedNodes.length).length);
  new MutationObserver(count).observe(document.body, { childList: true });
}"""
_COUNT_NOTES = """() => {
  window.notes = 0;
  Object.assign(OscillatorNode.prototype, { start: () => notes++, stop: () => {} });
}"""
_CUT_OFF = """boxes => boxes.flatMap(box => {
  const room = box.getBoundingClientRect();
  const isOut = ({ top, bottom, right }) => top < room.top - 2 || bottom > room.bottom + 2 || right > room.right + 2;
  const shown = [...box.children].filter(part => part.getClientRects().length);
  return shown.filter(part => isOut(part.getBoundingClientRect())).map(part => part.id || part.textContent);
})"""


def fight(server, walkers=5):
    server.ann, server.bo = server.survivor("Ann"), server.survivor("Bo", "Butcher", "Fire Axe")
    server.do("add_enemies", enemy="Walker", count=walkers)
    server.do("add_enemies", enemy="Brute", count=1)
    server.do("next_phase")
    return server


@pytest.mark.both_browsers
def test_the_display_shows_the_fight_and_its_enemies_fall(start, browse):
    server = fight(start("serve"))
    display = browse(f"{server.url}/table", 1920, 1080)
    expect(display.locator("#horde .figure")).to_have_count(6)
    expect(display.locator("#yet-to-act")).to_have_text("Yet to act: Ann and Bo")
    expect(display.locator(f"#party-{server.bo}")).to_contain_text("4 attacks next")
    expect(display.locator(f"#party-{server.ann}")).to_contain_text("Swordmaster in 7")

    attack(server, server.ann, 6, 1, 1, 4)
    expect(display.locator(".piles figcaption")).to_have_text(["Successes", "Can force", "", "Heads"])
    expect(display.locator(".offers li").last).to_have_text("Force 1: 2 kills, no Trouble, +1 Stress")
    display.evaluate(_COUNT_FALLS)
    server.do("finish", roll=server.table["roll"]["id"], choice=1)
    expect(display.locator("#horde .figure")).to_have_count(4)
    assert display.evaluate("fell") == 2
    expect(display.locator("#yet-to-act")).to_have_text("Yet to act: Bo")

    server.do("count_enemies", group="Brute", wounds=1)
    expect(display.get_by_role("img", name="1 wound of 2")).to_be_visible()
    server.do("edit", who=server.bo, field="hp", value=0)
    expect(display.locator(f"#party-{server.bo}")).to_contain_text("Unconscious")
    server.do("end_fight")
    expect(display.locator("#story")).to_contain_text("Bo goes down")


def test_no_moment_hides_that_runners_come_first_or_that_a_survivor_is_dying(start, browse):
    server = fight(start("serve"))
    display = browse(f"{server.url}/table", 1280, 720)
    server.do("add_enemies", enemy="Runner", count=2)
    server.do("next_phase")
    server.do("edit", who=server.bo, field="hp", value=0)
    expect(display.locator("#news")).to_contain_text("Bo is down")
    expect(display.locator(f"#party-{server.bo}")).to_contain_text("Dies after next round")
    display.get_by_text("Runners attack first next round").hover(trial=True)  # which fails if anything lies over it


def test_sound_starts_from_its_switch_and_motion_can_be_reduced(start, browse):
    server = fight(start("serve"))
    display = browse(f"{server.url}/table")
    display.evaluate(_COUNT_NOTES)
    attack(server, server.ann, 1, 1)
    expect(display.locator(".banner")).to_contain_text("Trouble")
    assert display.evaluate("notes") == 0
    display.check("#sound")
    woken = display.evaluate("notes")
    attack(server, server.bo, 1, 1)
    until(lambda: display.evaluate("notes") > woken > 0)
    moving = "getComputedStyle(document.querySelector('#horde .figure')).animationName"
    assert display.evaluate(moving) == "shamble"
    display.emulate_media(reduced_motion="reduce")
    assert display.evaluate(moving) == "none"


def test_six_long_names_and_a_horde_of_sixty_fit_every_screen(start, browse):
    server = start("serve")
    party = [
        server.survivor(f"Survivor number {number} of the long names", "Veteran", "Shotgun") for number in range(6)
    ]
    for enemy, count in (("Walker", 40), ("Runner", 12), ("Brute", 7), ("Abomination", 1)):
        server.do("add_enemies", enemy=enemy, count=count)
    server.do("next_phase")
    attack(server, party[0], 4, 4)
    page = browse(f"{server.url}/table")
    for width, height in ((1920, 1080), (1280, 720), (820, 1180), (360, 740)):
        page.set_viewport_size({"width": width, "height": height})
        until(lambda: page.locator("#horde, #stage, #party").evaluate_all(_CUT_OFF) == [])
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(server.url)
    assert page.locator("#cast, #middle, #situation, #side").evaluate_all(_CUT_OFF) == []
    page.set_viewport_size({"width": 360, "height": 740})
    for name in PAGES:
        page.goto(f"{server.url}/{name.replace('gm', '')}?who={party[0]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name


def test_the_gm_is_told_the_next_step_and_taps_rather_than_types(start, browse):
    server = fight(start("serve"))
    gm = browse(server.url, 1280, 720)
    expect(gm.locator("#next")).to_have_text("Yet to act: Ann and Bo")
    gm.get_by_role("button", name="Raise Stress Ann").dblclick(delay=40)
    gm.get_by_title("Hit one Brute").dblclick(delay=200)
    until(lambda: server.state["fight"]["horde"]["Brute"]["count"] == 0)
    assert server.state["survivors"][server.ann]["stress"] == 2

    gm.locator(f"#card-{server.ann}").get_by_role("button", name="Roll…").click()
    expect(gm.locator(":popover-open td button")).to_have_count(18)
    gm.get_by_role("button", name="Spot 4 dice · 52%").click()
    expect(gm.locator("#next")).to_have_text("Throw 4 white")
    assert gm.locator(".keypad .die").count() == 0
    gm.keyboard.type("6422")
    expect(gm.locator("#choices")).to_be_visible()
    gm.keyboard.press("1")
    expect(gm.locator("#log > li").first).to_contain_text("Ann's Spot: 2 successes")
    assert gm.locator("#log").inner_text().count("Spot") == 1


@pytest.mark.both_browsers
def test_a_player_makes_a_survivor_is_buzzed_and_keeps_their_last_result(start, browse):
    server = start("serve", "--lan")
    link = server.gm.get("/phones").text.partition("<code>")[2].partition("</code>")[0]
    phone = browse(f"{server.url}/join/{link.rpartition('/')[2]}", 360, 740)
    phone.get_by_label("Name").fill("Cy")
    phone.get_by_label("Veteran").check()
    phone.get_by_label("Pistol").check()
    phone.get_by_role("button", name="Join the party").click()
    dial = phone.locator(".dial .face")
    place = dial.bounding_box()
    [(cy, sheet)] = server.state["survivors"].items()
    assert (sheet["archetype"], sheet["gear"][0]["name"]) == ("Veteran", "Pistol")

    phone.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++ }")
    fight(server, walkers=7)
    until(lambda: phone.evaluate("buzzes"))
    expect(phone.locator(".incoming")).to_have_text("4 attacks next")
    phone.get_by_role("button", name="Pistol attack 7 dice").first.click()
    expect(phone.locator("#asks")).to_be_visible()
    assert dial.bounding_box() == place
    phone.keyboard.type("6222222")
    until(lambda: server.table["last"])
    server.do("claim", who=server.ann)
    expect(phone.locator(f"#last-{cy}")).to_contain_text("1 success")
    assert dial.bounding_box() == place


def test_a_sheet_is_read_until_edit_is_tapped_and_takes_a_portrait(start, browse):
    server = start("serve")
    who = server.survivor("Ann")
    page = browse(f"{server.url}/sheet?who={who}", 360, 740)
    assert page.locator("#sheet input:not([readonly]), #sheet select, #sheet button").count() == 0
    page.get_by_role("link", name="Edit").click()
    page.wait_for_selector("body[data-link=up] [type=file]", state="attached")
    Image.new("RGB", (300, 500), "teal").save(picture := io.BytesIO(), "PNG")
    page.set_input_files(
        "#identity [type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(page.locator("img.portrait")).to_be_visible()
    assert Image.open(io.BytesIO(server.gm.get(f"/api/portraits/{who}").content)).size == (256, 256)
    assert server.gm.post(f"/api/portrait?who={who}", content=b"not a picture").status_code == 400
    page.get_by_role("button", name="Use a token").click()
    expect(page.locator("svg.portrait")).to_be_visible()


def test_the_recap_follows_a_rename_is_saved_and_opens_the_next_evening(start, browse, own_data):
    server = fight(start("serve"))
    attack(server, server.ann, 6, 6)
    server.do("edit", who=server.ann, field="name", value="Annie")
    attack(server, server.ann, 6)
    attack(server, server.bo, 6, 6, 1, 1, 1)
    server.do("edit", who=server.bo, field="hp", value=1)
    server.do("end_fight")
    server.stop()
    with contextlib.closing(sqlite3.connect(journal_of(own_data))) as db, db:
        turn_the_clock_back(db, days=7)

    server = start("serve")
    server.do("set_threat", value=2)
    page = browse(f"{server.url}/table")
    expect(page.locator("#previously")).to_contain_text("Most kills Annie 3 kills")
    page.goto(f"{server.url}/recap")
    page.locator("#evenings a").last.click()
    awards = ["Best roll Annie", "Most kills Annie", "Most Trouble Bo", "Closest call Bo 1 hit from falling"]
    expect(page.locator("#awards li")).to_contain_text(awards)
    expect(page.locator(".charted").first.locator("polyline")).to_have_count(2)
    expect(page.locator("#fairness")).to_contain_text("Too few rolls to tell")
    assert page.locator(".bars").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a picture").click()
    saved = Image.open(download.value.path())
    assert (saved.size, len(saved.getcolors(100_000)) > 50) == ((1200, 675), True)


def test_campaigns_are_listed_renamed_deleted_and_brought_back(start, browse):
    server = start("serve", "--campaign", "Fridays")
    server.survivor("Ann")
    exported = server.gm.get("/api/campaign").content
    page = browse(f"{server.url}/campaigns")
    page.set_input_files(
        "#new [type=file]", {"name": "f.adrenatray", "mimeType": "application/zip", "buffer": exported}
    )
    expect(page.locator("#toast")).to_have_text("Added Fridays 2: Zombicide: Chronicles, with Ann")
    copy = page.locator("#campaign-fridays-2")
    expect(copy).to_contain_text("Zombicide: Chronicles · Ann Last played")
    copy.get_by_role("button", name="Rename").click()
    copy.get_by_label("New name").fill("The Mall")
    copy.get_by_role("button", name="Save").click()
    copy.get_by_role("button", name="Delete").click()
    expect(page.locator("#deleted")).to_contain_text("The Mall")
    page.get_by_role("button", name="Bring back").click()
    copy.get_by_role("button", name="Open").click()
    until(lambda: server.gm.get("/api/state").json()["campaign"] == "The Mall")
    assert server.post("campaign.rename", name="the mall", to="fridays").status_code == 400
    server.stop()
    assert start("serve").gm.get("/api/state").json()["campaign"] == "The Mall"


def test_the_displays_link_leaves_the_gm_signed_in_and_a_rename_leaves_phones_seated(own_data):
    with contextlib.closing(Tabletop(own_data)) as top:
        response = top.request("GET", f"/join/{top.access.keys.display}")
        assert (response.headers["location"], response.cookies["adrenatray"]) == ("/table", top.access.keys.gm)
        token = top.seat(who := top.survivor("Ann"))
        top.do("campaign.rename", name="Evening", to="Night")
        assert top.post("set_gauge", token, who=who, value=1).status_code == 200


def test_the_live_tray_is_shown_for_an_open_roll_but_never_near_a_secret_one(own_data):
    with contextlib.closing(Tabletop(own_data)) as top:
        seen = []
        for secret in (False, True, False):
            top.do("roll_table", table="D6", secret=secret)
            seen.append(top.request("GET", "/api/live-tray", top.access.keys.display).status_code)
            top.do("virtual_throw", roll=top.roll["id"])
        assert seen == [200, 204, 204]


def test_scripts_keep_their_type_whatever_the_system_calls_them(own_data):
    mimetypes.add_type("text/plain", ".js")
    with contextlib.closing(Tabletop(own_data)) as top:
        assert top.request("GET", "/static/page.js").headers["content-type"].startswith("text/javascript")


def test_the_pages_keep_to_their_oldest_browsers_and_the_check_can_fail(tmp_path):
    def faults(folder):
        script = shutil.copy(ROOT / ".ci/browsers/floor.mjs", browser_tool(".."))
        return subprocess.run([tool("node"), script, folder], capture_output=True, text=True)

    done = faults(ROOT / "web" / "static")
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, "", "")
    (tmp_path / "display.js").write_text("const a = window?.b;")
    (tmp_path / "page.js").write_text("structuredClone({});")
    (tmp_path / "display.css").write_text("a { width: min(1px, 2em); }")
    (tmp_path / "phone.css").write_text("a:has(b) { color: red; }")
    assert len(faults(tmp_path).stdout.splitlines()) == 4


def test_an_old_browser_is_told_so_and_one_without_popovers_still_has_menus(start, browse):
    server = fight(start("serve"))
    page = browse(server.url)
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script(
        "for (const name of ['popover', 'showPopover', 'hidePopover']) delete HTMLElement.prototype[name]"
    )
    page.reload()
    page.locator(f"#card-{server.ann}").get_by_role("button", name="Roll…").click()
    page.get_by_role("button", name="Evade").click()
    expect(page.locator("#roller")).to_have_text("Ann's Evade")
    expect(page.locator(".menu:visible")).to_have_count(0)
    page.add_init_script("delete Promise.allSettled")
    page.goto(f"{server.url}/table")
    expect(page.locator("#too-old")).to_contain_text("Chromium 76")


@pytest.mark.parametrize("game", ["chronicles", "outbreak", "board", "free"])
def test_axe_finds_nothing_serious(start, browse, game):
    server = start("demo", "--game", game)
    who = server.characters[0]
    server.do("next_phase") if game == "outbreak" else server.do("claim", who=who)
    if game != "free":  # where whatever is thrown counts, there is nothing to throw for the player
        server.do("virtual_throw", roll=server.table["roll"]["id"])
    page = browse(server.url)
    paths = ["", "table", "phone", "sheet", "sheet&show=edit"] if game == "chronicles" else ["", "sheet&show=edit"]
    paths += [name for name in PAGES if name not in (*paths, "gm")] if game == "chronicles" else []
    found = []
    for path in paths:
        name, _, more = path.partition("&")
        page.goto(f"{server.url}/{name}?who={who}&{more}")
        page.evaluate(browser_tool("axe-core/axe.min.js").read_text("utf-8"))
        for fault in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
            if fault["impact"] in ("serious", "critical"):
                found.append((path, fault["id"], [node["html"][:100] for node in fault["nodes"][:3]]))
    assert found == []


def test_the_display_does_not_tell_one_rolls_trouble_again_after_the_next(start, browse):
    server = fight(start("serve"))
    display = browse(f"{server.url}/table", 1920, 1080)
    attack(server, server.ann, 1, 1, 1)
    expect(display.locator(".banner")).to_be_visible()
    attack(server, server.bo, 6, 4)
    expect(display.locator(".offers")).to_be_visible()
    expect(display.locator(".banner")).to_have_count(0)
    server.do("finish", roll=server.table["roll"]["id"], choice=0)
    expect(display.locator(".offers")).to_have_count(0)
    expect(display.locator(".banner[hidden]")).to_contain_text("Trouble")


def test_the_displays_news_does_not_come_and_go_with_a_secret_rolls_dice(start, browse):
    server = fight(start("serve"))
    attack(server, server.ann, 1, 1, 1)
    server.do("call_roll", who=server.bo, action="spot", secret=True)
    server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 4}]})
    assert server.table["roll"]["dice"]
    expect(browse(f"{server.url}/table").locator(".banner")).to_contain_text("Trouble")
