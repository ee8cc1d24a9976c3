"""A scene of each roleplaying game, with the parts of its book that go beyond a plain fight."""

from playwright.sync_api import expect

from tests.rigs.pictures import picture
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
    tap("More…")
    expect(page.locator(":popover-open").get_by_label("Medical supplies: DP")).to_have_value("1")
    page.keyboard.press("Escape")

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
    expect(page.locator("#lineup .main")).to_have_text("Infected 1")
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


FERRY = """
name = "The Ferry"

[[scenes]]
name = "Betrayal at the dock"
display = "One lamp burns on the jetty."
notes = "The Harbour Master has **sold** the last places."
people = [{ name = "The deckhand" }, { name = "The Harbour Master", motivation = "Leave alone" }]

[[scenes.fights]]
name = "On the jetty"
people = ["The Harbour Master"]
enemies = [{ enemy = "Walker", count = 1 }]

[[scenes]]
name = "The crossing"
"""


def test_a_chronicles_scene_with_a_picture_an_ally_and_a_named_villain(start, browse):
    server = start("serve", "--lan")
    ann = server.survivor("Ann")
    gm = browse(server.link)
    link = server.gm.get("/phones").text.partition("<code>")[2].partition("</code>")[0]
    phone = browse(f"{server.url}/join/{link.rpartition('/')[2]}", 390, 844)
    phone.get_by_role("button", name="Ann").click()
    display = browse(server.link, 1920, 1080)
    display.goto(f"{server.url}/table")

    def tap(name, within="main", exact=True):
        gm.locator(within).get_by_role("button", name=name, exact=exact).first.click()

    def go(name, to):
        gm.get_by_role("link", name=name, exact=True).click()
        gm.wait_for_selector(f"body[data-link=up] {to}")

    def upload(within, name, kind, content):
        gm.locator(f"{within} [type=file]").first.set_input_files({"name": name, "mimeType": kind, "buffer": content})

    def column_of(selector):
        return gm.locator(selector).bounding_box()["x"]

    go("Missions", "#shelf")
    upload("#shelf", "ferry.toml", "application/toml", FERRY.encode())
    upload("[id^=picture-]", "dock.png", "image/png", picture())
    expect(gm.locator(".picture")).to_have_count(1)
    tap("Begin it")
    go("Play", "#desk")

    # The scene has the middle, and the players know only its line.
    expect(gm.locator("#situation strong")).to_have_text("sold")
    assert column_of("#situation") == column_of("#middle")
    expect(display.locator("#line")).to_have_text("One lamp burns on the jetty.")
    known = display.content() + phone.content()
    assert [secret for secret in ("Betrayal", "Harbour Master", "/api/album") if secret in known] == []
    tap("Show")
    for page in (display, phone):
        assert page.locator("#handout img").evaluate("it => it.decode().then(() => it.naturalWidth)") == 600
    tap("Put away")
    expect(display.locator("#handout")).to_have_count(0)

    tap("Ally", "#scene-person-0")
    expect(display.locator("#story")).to_contain_text("The deckhand sides with the Survivors")
    tap("Fight: On the jetty", exact=False)
    expect(display.locator("#horde")).to_contain_text("The Harbour Master")
    assert "Leave alone" not in display.content()
    tap("Round 1")
    expect(gm.locator("#phase")).to_contain_text("Round 1")

    # A roll has the middle only while it is open.
    tap("Katana attack", f"#card-{ann}")
    expect(gm.locator("#middle #asks")).to_be_visible()
    assert column_of("#situation") == column_of("#side")
    roll = server.table["roll"]
    dice = [{"kind": kind, "face": 2} for kind, count in roll["wanted"].items() for _ in range(count)]
    dice[0]["face"] = dice[1]["face"] = 6
    server.do("throw", roll=roll["id"], thrown={"dice": dice})
    expect(gm.locator("#side #result")).to_have_text("2 successes")
    assert column_of("#situation") == column_of("#middle")
    expect(gm.locator("#log")).to_contain_text("2 hits: The Harbour Master down")
    tap("Zombie Phase")
    expect(gm.locator("#log")).to_contain_text("The deckhand attacks: Walker ×1 down")
    tap("End the fight")

    # What is seldom needed is in the menu, and may be a menu itself.
    tap("Menu")
    tap("More rolls", "#rare")
    tap("+5 Adrenaline", "#rare")
    expect(gm.locator(f"#{ann}-gauge")).to_have_value("7")
    expect(gm.locator(":popover-open")).to_have_count(0)

    # The player writes a note, and leaves the page at once.
    phone.get_by_role("link", name="Ann's sheet").click()
    phone.wait_for_selector("body[data-link=up] #diary")
    phone.locator("#diary").get_by_label("Notes").fill("Owe the deckhand")
    phone.get_by_role("link", name="Log", exact=True).click()
    expect(phone.locator("#log")).to_contain_text("Ann's Katana attack: 2 successes")
    assert "Betrayal" not in phone.content()
    until(lambda: "Owe the deckhand" in server.gm.get(f"/sheet?who={ann}").text)
