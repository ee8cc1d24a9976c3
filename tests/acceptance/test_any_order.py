"""A hasty table in a real browser: double clicks, changes of mind, and everyone tapping at once."""

import csv
import io

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from adrenatray.vision.markup import jpeg
from adrenatray.vision.simulated import Prop
from tests.rigs.server import until
from tests.rigs.staging import still_of


@pytest.fixture
def fight(start):
    server = start("serve")
    server.ann, server.bo = server.survivor("Ann"), server.survivor("Bo", "Butcher", "Crowbar")
    server.do("add_enemies", enemy="Walker", count=5)
    server.do("next_phase")
    return server


def attack(server, who, *faces):
    server.do("claim", who=who)
    roll = server.table["roll"]
    kinds = [kind for kind, count in roll["wanted"].items() for _ in range(count)]
    dice = [{"kind": kind, "face": face} for kind, face in zip(kinds, [*faces, *[2] * 12], strict=False)]
    server.do("throw", roll=roll["id"], thrown={"dice": dice})
    return roll["id"]


def walkers(server):
    return server.state["fight"]["horde"]["Walker"]["count"]


def hp_lost(server):
    return 3 + 4 - sum(each["hp"] for each in server.state["survivors"].values())


def rolls_in_the_csv(server):
    return list(csv.DictReader(io.StringIO(server.gm.get("/api/rolls.csv").content.decode("utf-8-sig"))))


# Not in Firefox: its driver sends a double click as two single ones, each with a click count of 1.
def test_a_double_click_on_zombie_phase_finishes_the_attack_and_goes_no_further(fight, browse):
    attack(fight, fight.ann, 6, 6, 6, 4)
    page = browse(fight.url)
    page.get_by_role("button", name="Zombie Phase").dblclick(delay=60)
    expect(page.locator("#phase")).to_contain_text("Zombie Phase")
    assert (walkers(fight), hp_lost(fight)) == (2, 0)
    page.get_by_role("button", name="Take the damage").click()
    until(lambda: hp_lost(fight) == 2)


def test_a_tap_on_a_page_that_was_drawn_before_is_refused(fight, browse):
    seen = browse(fight.url).get_attribute("#drawing", "data-number")
    fight.do("set_gauge", who=fight.bo, value=2)
    taps = [{"id": once, "name": "next_phase", "args": {}, "seen": seen} for once in "aab"]
    assert [fight.gm.post("/api/commands", json=tap).status_code for tap in taps] == [200, 200, 409]
    assert (fight.state["fight"]["phase"], hp_lost(fight)) == ("enemies", 0)


def test_a_double_click_buys_one_degree(start, browse):
    server = start("serve", "--game", "outbreak")
    server.do("create_survivor", name="Ann")
    server.do("set_gauge", who="c1", value=60)
    server.do("declare", who="c1", action="Climb")
    server.do("throw", thrown={"dice": [{"kind": "tens", "face": 20}, {"kind": "ones", "face": 0}]})
    page = browse(server.url)
    page.get_by_role("button", name="Exploit Advantage").dblclick(delay=60)
    page.get_by_role("button", name="Done").click()
    until(lambda: not server.state["plans"])
    assert server.state["cast"]["c1"]["sp"] == 60 - 25 + 2 * 5


def test_unsettled_dice_are_offered_to_be_dropped_by_name(fight, browse):
    fight.do("claim", who=fight.ann)
    fight.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 6}]})
    page = browse(fight.url)
    assert fight.post("next_phase").status_code == 409
    page.get_by_role("button", name="Zombie Phase").click()
    page.get_by_role("button", name="Drop Ann's Katana attack").click()
    expect(page.locator("#phase")).to_contain_text("Zombie Phase")
    assert fight.table["roll"] is None


def test_enter_after_a_click_finishes_the_roll(fight, browse):
    page = browse(fight.url)
    page.get_by_role("button", name="One more: Walker").click()
    attack(fight, fight.ann, 6, 4)
    expect(page.locator("#choices")).to_be_visible()
    page.keyboard.press("Enter")
    until(lambda: fight.table["roll"] is None)
    assert walkers(fight) == 5


@pytest.mark.both_browsers
def test_a_die_is_mended_from_the_log_in_one_step(fight, browse):
    roll = attack(fight, fight.ann, 6)
    attack(fight, fight.bo, 2)
    fight.do("next_phase")
    fight.do("next_phase")
    page = browse(fight.url)
    page.locator(f"#roll-{roll}").get_by_role("button", name="Ordinary 2").first.click()
    page.locator(":popover-open").get_by_role("button", name="Ordinary 6").click()
    expect(page.locator(f"#roll-{roll}")).to_contain_text("2 successes")
    assert (walkers(fight), hp_lost(fight)) == (3, 3)
    assert [row["result"] for row in rolls_in_the_csv(fight)] == ["2 successes", "Failure"]
    page.get_by_role("button", name="Undo a correction to Ann's Katana attack").click()
    until(lambda: (walkers(fight), hp_lost(fight)) == (4, 4))


def test_a_roll_that_is_opened_again_and_cancelled_leaves_the_csv(fight):
    roll = attack(fight, fight.ann, 6)
    fight.do("correct", roll=roll, index=1, face=5)
    fight.do("cancel", roll=roll)
    assert (rolls_in_the_csv(fight), walkers(fight)) == ([], 5)


def test_undo_takes_back_what_it_names_and_asides_keep_redo(fight, browse):
    first = attack(fight, fight.ann, 1, 1)
    fight.do("set_gauge", who=fight.bo, value=3)
    fight.do("claim", who=fight.bo)
    page = browse(fight.url)
    page.get_by_role("button", name="Undo Bo's Crowbar attack taking the tray").click()
    expect(page.get_by_role("button", name="Undo Bo's Adrenaline to 3")).to_be_visible()
    page.get_by_role("button", name="Dismiss").click()
    fight.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 6}]})
    page.get_by_role("button", name="Redo").click()
    until(lambda: fight.table["roll"])
    assert fight.table["banners"] == []
    undone = fight.table["roll"]["id"]
    fight.do("undo")
    fight.do("drop_loose")
    assert first < undone < attack(fight, fight.ann, 6)


def test_a_retry_of_a_command_that_changed_nothing_changes_nothing(fight):
    fight.do("set_gauge", once="same", who=fight.ann, value=0)
    fight.do("set_gauge", who=fight.ann, value=4)
    fight.do("set_gauge", once="same", who=fight.ann, value=0)
    assert fight.state["survivors"][fight.ann]["adrenaline"] == 4


def test_another_players_claim_wipes_no_half_typed_roll(fight, browse):
    fight.do("claim", who=fight.bo)
    phone = browse(f"{fight.url}/phone?who={fight.bo}", 360, 740)
    phone.keyboard.type("66")
    until(lambda: fight.table["tray"]["reserved_for"])
    fight.do("claim", who=fight.ann)
    fight.do("count_enemies", group="Walker", by=1)
    phone.keyboard.type("2" * (sum(fight.table["roll"]["wanted"].values()) - 2))
    until(lambda: fight.table["roll"]["who"] == fight.ann)
    assert walkers(fight) == 4


def test_a_photo_shows_that_it_is_on_its_way_and_counts_once(fight, browse):
    fight.do("claim", who=fight.ann)
    photo = jpeg(still_of([Prop("white", 6), Prop("white", 3)], 1), 95)
    page = browse(fight.url)
    held = []
    page.route("**/api/photo*", lambda route: held.append(route))
    page.set_input_files("#tray input[type=file]", {"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": photo})
    expect(page.locator("#sending")).to_have_text("Sending the photo…")
    until(lambda: page.title() and held and fight.table["tray"]["reserved_for"])  # a call lets the route be handled
    fight.do("claim", who=fight.bo)
    roll = fight.table["roll"]["id"]
    assert fight.gm.post(f"/api/photo?roll={roll}", content=photo).status_code == 200
    held[0].continue_(post_data=photo)
    expect(page.locator("#sending")).to_be_hidden()
    assert (fight.table["roll"]["who"], len(fight.table["roll"]["dice"])) == (fight.ann, 2)


def test_menus_close_when_the_page_is_redrawn_before_their_form_is_answered(start, browse):
    server = start("serve")
    server.survivor("Ann")
    page = browse(server.url)
    held = []
    page.route("**/api/commands", lambda route: held.append((route, route.fetch())))
    page.locator("#scene").get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("button", name="End Mission", exact=True).click()
    page.get_by_role("button", name="To the Shelter").click()
    expect(page.get_by_role("button", name="End Mission", exact=True)).to_have_count(0)
    until(lambda: page.title() and held)  # a call lets the route be handled
    route, answer = held[0]
    route.fulfill(response=answer)
    expect(page.locator(".menu:popover-open")).to_have_count(0)


def test_players_are_sent_the_same_bytes_whatever_secret_dice_show(start, own_data, monkeypatch):
    def sent(faces):
        monkeypatch.setenv("ADRENATRAY_DATA", str(own_data / str(faces[0])))
        server = start("serve")
        who = server.survivor("Ann")
        server.do("call_roll", who="all", action="spot", secret=True)
        roll = server.table["roll"]["id"]
        throw = {"thrown": {"dice": [{"kind": "ordinary", "face": face} for face in faces]}}
        pages = []
        for name, args in (("throw", throw), ("finish", {}), ("hide", {"secret": False})):
            server.do(name, roll=roll, **args)
            for page in ("table", "phone", "sheet"):
                with connect(f"ws://127.0.0.1:{server.port}/api/live?page={page}&who={who}") as socket:
                    pages.append(socket.recv(5))
        return pages

    lucky, unlucky = sent([6, 6, 6, 5]), sent([1, 1, 2, 2])
    assert [one == other for one, other in zip(lucky, unlucky, strict=True)] == [True] * 6 + [False] * 3


def test_an_own_weapon_is_seen_edited_and_removed_on_the_page(fight, browse):
    fight.do("define", part="weapons", name="Nail Gun", entry={"dice": 3, "accuracy": 4, "damage": 1})
    page = browse(f"{fight.url}/rules")
    page.get_by_role("button", name="Edit").click()
    page.locator(":popover-open").get_by_label("Dice").fill("5")
    page.locator(":popover-open").get_by_role("button", name="Save").click()
    expect(page.locator("#library")).to_contain_text("Melee, 5 dice, 4+")
    page.get_by_role("button", name="Remove").click()
    until(lambda: not fight.state["custom"]["weapons"])
