"""A scene of each roleplaying game, with the parts of its book that go beyond a plain fight."""

from playwright.sync_api import expect

from tests.rigs.seat import Seat
from tests.rigs.server import until


def throw_percent(server, who, *rolled):
    """For that character's roll, or with None the GM's. Every d5! shows 1."""
    table = server.table
    roll = next(each for each in (table["roll"], *table["queue"]) if each["who"] == who)
    dice = [{"kind": "tens", "face": each // 10 * 10} for each in rolled]
    dice += [{"kind": "ones", "face": each % 10} for each in rolled]
    for kind, count in roll["wanted"].items():
        if kind not in ("tens", "ones"):
            dice += [{"kind": "damage" if kind == "any" else kind, "face": 1}] * count
    server.do("throw", roll=roll["id"], thrown={"dice": dice})


def test_outbreaks_demo_mission(start, browse):
    server = start("demo", "--game", "outbreak")
    table = Seat(server, browse)
    page, (medic, brawler, _) = table.page, server.characters

    def tap(name, exact=False):
        page.get_by_role("button", name=name, exact=exact).click()

    tap("End", exact=True)
    tap("Next scene")

    # A Hazard, and a search in which an Ability counts: 42 + 3, and (4 + 1) x 1 for the gear.
    tap("Darkness 5 Risk")
    expect(page.locator("#world-risk")).to_have_value("5")
    tap("Everyone: Search")
    page.get_by_role("button", name="With Reconnaissance gear").first.click()
    until(lambda: server.table["roll"]["detail"]["target"] == 50)
    throw_percent(server, medic, 19)
    throw_percent(server, brawler, 33)
    expect(page.locator("#log")).to_contain_text("19 + 1 Difficulty = 20 against 50")
    table.answer("Resource level 3")
    page.get_by_role("button", name="Buy…").first.click()
    page.locator(":popover-open").get_by_role("button", name="1 CU").click()
    table.numbers(medic, "gauge").are(10)
    assert server.state["cast"][medic]["gear"][-1]["name"] == "Medical supplies"
    assert server.state["time"] == 2

    tap("Next scene")
    tap("Encounter: Infected ×8")
    expect(page.locator("#phase")).to_have_text("Round 1: intent")
    display = browse(f"{server.url}/table", 1920, 1080)
    table.count_touches()
    tap("Opponents: all attack")
    until(lambda: len(server.state["plans"]) == 8)
    server.do("declare", who=brawler, action="Machete", target=server.characters[2], automatic=True)
    server.do("declare", who=medic, action="Walk", automatic=True)
    tap("Roll the checks")
    until(lambda: server.table["roll"])
    throw_percent(server, brawler, 70)
    throw_percent(server, medic)
    throw_percent(server, None, 5, 25, 50, 8, 60, 70, 12, 80)
    expect(display.locator("#order")).to_contain_text("Now: Infected 1 (Speed 2)")
    table.answer("Their worst, for all")
    until(lambda: server.table["roll"])
    while roll := server.table["roll"]:
        throw_percent(server, roll["who"])
    tap("Next round")
    expect(page.locator("#phase")).to_have_text("Round 2: intent")
    assert table.touches()["gm"] == 4  # and a fifth, for a GM who taps Roll for me
    assert [server.state["cast"][who]["damage"] for who in (medic, brawler)] == [3, 3]

    tap("Flee")
    tap("End the Mission")
    expect(page.locator(".banner").last).to_contain_text("The party shares 100 SP")
