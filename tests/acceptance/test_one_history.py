"""One history, in a real browser: whatever is mended, undone or secret, every page tells the same evening."""

import contextlib
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.acceptance.test_any_order import attack, rolls_in_the_csv, walkers
from tests.rigs.clock import turn_the_clock_back
from tests.rigs.following import gist, listening
from tests.rigs.journals import journal_of
from tests.rigs.server import until


@pytest.fixture
def fight(start):
    server = start("serve")
    server.ann = server.survivor("Ann")
    server.bo = server.survivor("Bo", "Butcher", "Fire Axe")
    server.do("add_enemies", enemy="Walker", count=5)
    server.do("next_phase")
    return server


def throw(server, kind, *faces, roll=None):
    roll = roll or server.table["roll"]["id"]
    server.do("throw", roll=roll, thrown={"dice": [{"kind": kind, "face": face} for face in faces]})
    return roll


def mend(page, roll, die, to):
    page.locator(f"#roll-{roll}").get_by_role("button", name=die, exact=True).first.click()
    page.locator(":popover-open").get_by_role("button", name=to, exact=True).click()


def test_any_game_tells_a_mended_roll_once_and_leaves_the_others_alone(start, browse):
    server = start("serve", "--game", "free")
    for name in ("Ann", "Bo"):
        server.do("create_character", name=name)
    server.do("roll_for_everyone", notation="d20+5")
    anns = throw(server, "d20", 17)
    bos = throw(server, "d20", 2)
    gm = browse(server.url)
    gm.get_by_label("Count it as").fill("d20+1")
    gm.keyboard.press("Tab")
    expect(gm.locator(f"#roll-{bos}")).to_contain_text("Bo's d20+1: 3")

    with listening(server.gm) as events:
        mend(gm, anns, "d20 17", "d20 7")
        expect(gm.locator(f"#roll-{anns}")).to_contain_text("Ann's d20+5: 12")
        server.do("roll_for_the_gm")
        marker = throw(server, "d20", 1)
        assert [gist(next(events)[1]) for _ in range(2)] == [("mended", anns, 12), ("roll", marker, 1)]
    expect(gm.locator(f"#roll-{bos}")).to_contain_text("Bo's d20+1: 3")
    assert [row["result"] for row in rolls_in_the_csv(server)] == ["12", "3", "1"]
    gm.goto(f"{server.url}/recap")
    expect(gm.locator("#told li")).to_contain_text(["Ann rolls d20+5: 12", "Bo rolls d20+1: 3"])
    expect(gm.locator("#awards")).to_contain_text("d20+5: 12")
    expect(gm.locator("#told")).not_to_contain_text("22")


def test_a_fall_that_is_mended_away_leaves_every_page(start, browse):
    server = start("serve")
    ann = server.survivor("Ann")
    server.do("add_enemies", enemy="Walker", count=3)
    server.do("next_phase")
    server.do("next_phase")
    evade = attack(server, ann)
    server.do("next_phase")
    gm = browse(server.url)
    display = browse(f"{server.url}/table")
    expect(gm.locator("#log")).to_contain_text("Ann is unconscious")
    expect(display.locator("#news")).to_contain_text("Ann is down")

    mend(gm, evade, "Ordinary 2", "Ordinary 6")
    expect(gm.locator("#log")).to_contain_text("Ann loses 2 HP")
    expect(gm.locator("#log")).not_to_contain_text("unconscious")
    expect(display.locator("main")).not_to_contain_text("is down")
    server.do("end_fight")
    expect(display.locator("#story")).to_contain_text("A fight breaks out")
    expect(display.locator("#story")).not_to_contain_text("goes down")


def test_taps_count_with_a_mend_and_a_typed_number_is_asked_about(fight, browse):
    roll = attack(fight, fight.ann, 6)
    gm = browse(fight.url)
    adrenaline = gm.locator(f"#{fight.ann}-gauge")
    gm.get_by_role("button", name="Raise Adrenaline Ann").click()
    gm.get_by_role("button", name="Lower HP Ann").click()
    gm.get_by_title("Hit one Walker").click()
    expect(gm.locator("#count-Walker")).to_have_value("3")
    mend(gm, roll, "Ordinary 2", "Ordinary 6")
    expect(adrenaline).to_have_value("3")
    expect(gm.locator(f"#{fight.ann}-hp")).to_have_value("2")
    expect(gm.locator("#count-Walker")).to_have_value("2")

    adrenaline.fill("6")
    gm.keyboard.press("Tab")
    expect(gm.get_by_role("button", name="Undo Ann's Adrenaline to 6")).to_be_visible()
    mend(gm, roll, "Ordinary 2", "Ordinary 6")
    expect(gm.locator("#ask")).to_contain_text("that number was typed in")
    gm.get_by_role("button", name="Change it all the same").click()
    expect(gm.locator("#count-Walker")).to_have_value("1")
    expect(adrenaline).to_have_value("6")


def test_mending_away_the_last_kill_after_the_fight_asks_first(fight, browse):
    roll = attack(fight, fight.ann, 6, 6, 6, 6, 6)
    gm = browse(fight.url)
    gm.get_by_role("button", name="End the fight").click()
    until(lambda: fight.state["fight"] is None)
    mend(gm, roll, "Ordinary 6", "Ordinary 2")
    expect(gm.locator("#ask")).to_contain_text("1 enemy would still be standing")
    expect(gm.locator(f"#roll-{roll}")).to_contain_text("5 successes")


def test_the_board_game_keeps_the_zombie_that_was_chosen(start, browse):
    server = start("serve", "--game", "board")
    server.do("set_ruling", field="zones", value=False)
    server.do("create_survivor", name="Ann", weapon="Pistol")
    server.do("claim", who="s1", pick=1)
    roll = throw(server, "plain", 4, 5)
    gm = browse(server.url)
    gm.get_by_role("button", name="Runner ×2").click()
    mend(gm, roll, "Plain 4", "Plain 3")
    expect(gm.locator(f"#roll-{roll}")).to_contain_text("Remove Runner ×1")


def test_an_open_roll_follows_the_gear(fight, browse):
    ann = fight.ann
    fight.do("define", part="tools", name="Flare", entry={"actions": ["shoot"], "uses": 1})
    for name, slot in (("Flare", "holster"), ("Rope", "backpack"), ("Pistol", "holster")):
        fight.do("add_item", who=ann, name=name, slot=slot)
    fight.do("claim", who=ann)
    gm = browse(fight.url)
    expect(gm.locator("#roller")).to_have_text("Ann's Katana attack")
    more = gm.locator(f"#card-{ann}").get_by_role("button", name="More…")
    more.click()
    gm.get_by_role("button", name="Draw Pistol").click()
    expect(gm.locator("#roller")).to_have_text("Ann's Pistol attack")

    gm.get_by_role("button", name="Use Flare").click()
    until(lambda: fight.table["roll"]["detail"]["item"])
    wanted = fight.table["roll"]["wanted"]
    throw(fight, "ordinary", 4, *[2] * (wanted["ordinary"] - 1))
    throw(fight, "mastery", *[2] * wanted["mastery"])
    expect(gm.locator("#choices")).to_be_visible()
    more.click()
    gm.get_by_label("Where Rope is").select_option(label="Give to Bo")
    until(lambda: fight.table["roll"] is None)
    gear = {who: [item["name"] for item in sheet["gear"]] for who, sheet in fight.state["survivors"].items()}
    assert gear == {ann: ["Katana", "Pistol"], fight.bo: ["Fire Axe", "Rope"]}


def test_a_player_is_told_of_their_roll_and_keeps_their_own_dice(fight, browse):
    phone = browse(f"{fight.url}/phone?who={fight.bo}", 360, 740)
    fight.do("claim", who=fight.ann)
    fight.do("reserve", roll=fight.table["roll"]["id"])
    fight.do("claim", who=fight.bo)
    expect(phone.locator("#turn-1")).to_contain_text("queued behind Ann's Katana attack")

    throw(fight, "ordinary", 4, *[2] * (fight.table["roll"]["wanted"]["ordinary"] - 1))
    fight.do("back_out", roll=fight.table["roll"]["id"])
    fight.do("back_out", roll=fight.table["roll"]["id"])
    expect(phone.locator("#asks")).to_be_visible()
    assert fight.table["roll"]["dice"] == []  # what Ann typed is not Bo's
    fight.do("claim", who=fight.ann)
    expect(phone.locator("#turn-1")).to_contain_text("lapsed")

    own = attack(fight, fight.bo, 6)
    attack(fight, fight.ann, 6)
    mend(phone, own, "Ordinary 2", "Ordinary 6")
    expect(phone.locator(f"#last-{fight.bo}")).to_contain_text("2 successes")
    assert walkers(fight) == 2


def test_pressing_n_twice_stops_at_the_zombie_phase(fight, browse):
    gm = browse(fight.url)
    gm.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      const again = new KeyboardEvent("keydown", { key: "n", bubbles: true });
      Object.defineProperty(again, "timeStamp", { value: firstPress + 200 });
      setTimeout(() => (window.hasPressedAgain = document.body.dispatchEvent(again) || true));
    }).observe(document.getElementById("phase"), { childList: true, characterData: true, subtree: true })""")
    gm.evaluate("addEventListener('keydown', (event) => (window.firstPress = event.timeStamp), { once: true })")
    gm.keyboard.press("n")
    until(lambda: gm.evaluate("window.hasPressedAgain"))
    gm.get_by_role("button", name="Raise Stress Ann").click()  # commands go in order, so any second N has gone
    expect(gm.locator(f"#{fight.ann}-stress")).to_have_value("1")
    assert (fight.state["fight"]["round"], fight.state["fight"]["phase"]) == (1, "enemies")


def test_a_week_on_the_display_looks_back_until_a_scene_starts(start, browse, own_data):
    def a_week_passes(server):
        server.stop()
        with contextlib.closing(sqlite3.connect(journal_of(own_data))) as db, db:
            turn_the_clock_back(db, days=7)
        return start("serve")

    server = start("serve")
    ann = server.survivor("Ann")
    server.survivor("Bo")
    server.do("add_to_story", line="The bridge is out.")
    server.do("call_roll", who="all", action="spot")
    while roll := server.table["roll"]:
        throw(server, "ordinary", 6, *[2] * (roll["wanted"]["ordinary"] - 1))
    server = a_week_passes(server)
    server.do("edit", who=ann, field="xp", value=20)
    server.do("level_up", who=ann, proficiency="combat", skill="Lucky")
    server.do("add_sample_mission")

    display = browse(f"{server.url}/table", 1920, 1080)
    gm = browse(server.url)
    expect(display.locator("#previously")).to_contain_text("The bridge is out.")
    expect(display.locator("#previously")).not_to_contain_text("Closest call")
    expect(display.locator("#call, #stage")).to_have_count(0)
    expect(gm.locator("#log")).not_to_contain_text("Cold Chain")
    gm.locator("#previously").get_by_role("button", name="Dismiss").click()
    expect(display.locator("#previously")).to_have_count(0)
    gm.get_by_role("button", name="Begin Cold Chain").click()
    expect(display.locator("#line")).to_contain_text("dips under the railway")
