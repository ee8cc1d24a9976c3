"""An evening of Chronicles in a browser, through the simulated camera and dials.

Expected totals are worked out in the comments from the rules, not read back from the program.
"""

import pytest
from playwright.sync_api import expect

from tests.rigs.seat import Seat


@pytest.mark.both_browsers
def test_an_evening(start, browse):
    table = Seat(start("demo"), browse)
    page, server = table.page, table.server
    server.do("end_fight")
    server.do("remove_mission", mission=server.state["progress"]["mission"])  # this evening is not a prepared one
    for who in list(server.state["survivors"]):
        server.do("remove_survivor", who=who)

    # Each has 3, 2, 1 with the archetype's column first, then Muscle, Brains, Grit in that order.
    party = {
        "Yuka": ("Kendoka", "Baseball Bat"),  # M2 B3 G1: 3 HP, Stress 8
        "Reno": ("Veteran", "Pistol"),  # M3 B2 G1: 4 HP, Stress 6
        "Hellen": ("Butcher", "Fire Axe"),  # M3 B2 G1
        "Amado": ("BMX rider", "Pistol"),  # M2 B3 G1
        "Kiki": ("Postwoman", "Crowbar"),  # M2 B1 G3: 5 HP, Stress 8
    }
    for name, (archetype, weapon) in party.items():
        table.menu("+ Character", "Add", name=name, archetype=archetype, weapon=weapon)
        expect(page.locator("#cast")).to_contain_text(name)
    yuka, reno, hellen, amado, kiki = server.state["survivors"]

    def totals(who):
        return table.numbers(who, "hp", "stress", "gauge")

    # Travel: Old Town's 2 less one success is 1 event. A 3 is Athletics, at DL1 for five Survivors.
    table.menu("Travel", "Set out", who="Kiki", ticks=["Old Town (2)"])
    table.throw("6 white + 1 black", ordinary=[6, 2, 2, 3, 3, 3], mastery=[2])  # Grit 3 + Perception 3 + Favored
    table.throw("1 die", ordinary=[3])
    table.answer("Hellen")
    table.throw("4 white", ordinary=[2, 2, 3, 3])  # Muscle 3 + Athletics 2 - 1
    expect(page.locator(f"#card-{hellen}")).to_contain_text("Tired")

    # Search: one area, and a second find from Kiki's Scavenger. Health 1-6, then an item.
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("button", name="1 find").click()
    table.press(reno, "Search")
    table.throw("4 white", ordinary=[6, 6, 6, 2])  # Muscle 3 + Survival 1
    table.throw("1 die", ordinary=[5])
    table.throw("1 die", ordinary=[5])
    table.answer("Take it")
    expect(page.locator(f"#card-{reno}")).to_contain_text("Flak jacket 2/2")
    totals(reno).are(4, 0, 3)

    for count, enemy in ((10, "Walker"), (2, "Brute")):
        table.menu("+ Enemies" if enemy == "Brute" else "Fight", "Add", count=count, enemy=enemy)
    page.get_by_role("button", name="Round 1").click()

    # Yuka: 2 + 3 + Favored + Bat 2 = 8. A Mastery reroll, and both 3s forced at the Bat's 3+.
    table.count_touches()
    table.press(yuka, "Baseball Bat attack")
    table.throw("6 white + 2 black", ordinary=[6, 6, 3, 3, 2, 2], mastery=[1, 2])
    table.reroll(mastery=[6])
    table.turn(yuka, 2, "Force 2")
    table.press(yuka)
    totals(yuka).are(3, 2, 5)
    assert table.touches() == {"dial press": 2, "gm": 0}
    expect(page.locator("#count-Walker")).to_have_value("5")

    # Hellen: 3 + 3 + Favored + Axe 1 = 8. Tired turns her 5 to a Head. With nothing to force, one touch.
    table.count_touches()
    table.press(hellen, "Fire Axe attack")
    table.throw("6 white + 2 black", ordinary=[6, 6, 5, 2, 2, 3], mastery=[2, 3])
    totals(hellen).are(4, 0, 2)
    assert table.touches() == {"dial press": 1, "gm": 0}
    expect(page.locator("#tray")).to_contain_text("was 5")
    page.locator("#tray").get_by_text("Change it").click()
    page.get_by_role("button", name="Targets…").click()
    page.locator(":popover-open").get_by_label("Brute").click()
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#count-Brute")).to_have_value("1")
    expect(page.locator("#count-Walker")).to_have_value("5")

    # Amado: 3 + 3 + Favored + Pistol 1 = 8. Three Heads beat two successes: Friendly Fire, then the Brute soaks.
    table.press(amado, "Pistol attack")
    expect(page.locator("#tray")).to_contain_text("Brute will soak up every hit")
    table.throw("6 white + 2 black", ordinary=[6, 6, 1, 1, 1, 2], mastery=[2, 2])
    table.answer("Yuka")
    totals(yuka).are(2, 2, 5)
    totals(amado).are(3, 0, 2)

    # Reno aims: 2 + 3 + Favored + 1 = 7. Four successes take him from 3 to Yellow.
    page.locator(f"#card-{reno}").get_by_role("button", name="Aim").click()
    table.press(reno, "Pistol attack")
    table.throw("6 white + 1 black", ordinary=[6, 6, 6, 6, 2, 2], mastery=[2])
    expect(page.locator(".banner.cheer")).to_contain_text("Point-Blank")
    totals(reno).are(4, 0, 7)

    # A Walker and a Brute make 3 attacks; the players put them all on Yuka, who has 2 HP.
    page.get_by_role("button", name="Zombie Phase").click()
    expect(page.locator("#attacks")).to_contain_text("3 attacks")
    for _ in range(3):
        page.get_by_role("button", name="One attack more on Yuka").click()
    page.get_by_role("button", name="Take the damage").click()
    expect(page.locator(f"#card-{yuka}")).to_contain_text("Unconscious")
    table.throw("1 die", ordinary=[6])  # only a scar
    table.throw("2 dice", ordinary=[1, 4])  # two were Noisy: a wave
    table.throw("1 die", ordinary=[2])  # five Walkers, and no extras
    expect(page.locator("#count-Walker")).to_have_value("6")

    table.press(hellen, "Fire Axe attack")
    table.throw("6 white + 2 black", ordinary=[6] * 6, mastery=[6, 6])  # 6 for the Walkers, 2 for the Brute
    totals(hellen).are(4, 0, 10)
    page.get_by_role("button", name="End the fight").click()

    # Rest: HP up by Muscle, Stress down by Brains, Tired ends.
    table.open_the_menu()
    page.get_by_role("button", name="Rest").click()
    totals(yuka).are(2, 0, 5)
    expect(page.locator(f"#card-{hellen}")).not_to_contain_text("Tired")

    # Three Objectives and 5 for the Mission are the 20 XP of level 1.
    for _ in range(3):
        table.open_the_menu()
        table.menu("More rolls", "+5 Adrenaline", within="#scene")
    totals(kiki).are(5, 0, 16)
    table.open_the_menu()
    table.menu("End Mission", "To the Shelter", xp="5", ticks=["It was a Supply Run"])
    for who, hp in zip((yuka, reno, hellen, amado, kiki), (3, 4, 4, 3, 5), strict=True):
        totals(who).are(hp, 0, 0)
    page.locator(f"#card-{yuka}").get_by_role("link", name="Level up").click()
    page.wait_for_selector("body[data-link=up] #sheet")
    page.select_option("[name=proficiency]", "combat")
    page.select_option("[name=skill]", "Lucky")
    page.get_by_role("button", name="Level up").click()
    expect(page.locator("#combat")).to_have_value("4")
    table.numbers(yuka, "xp", "level").are(20, 1)

    page.goto(f"{server.url}/recap")
    expect(page.locator("h1")).to_contain_text("14 rolls")
    assert len(server.gm.get("/api/rolls.csv").text.splitlines()) == 1 + 14


def test_a_fight_with_six_fits_a_small_laptop_without_scrolling(start, browse):
    server = start("serve")
    party = [server.survivor(f"Survivor number {number}", "Veteran", "Shotgun") for number in range(6)]
    for enemy in ("Walker", "Runner", "Brute", "Abomination"):
        server.do("add_enemies", enemy=enemy, count=3)
    for who in party:
        server.do("add_condition", who=who, name="Tired")
    server.do("next_phase")
    server.do("claim", who=party[0], pick=1)
    server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": 4}] * 6 + [{"kind": "mastery", "face": 5}] * 2})
    page = browse(server.url, 1366, 768 - 110)  # less a browser's own bars
    expect(page.locator("#choices")).to_be_visible()
    parts = "html, #cast, #middle, #situation, #side"
    overflow = (
        "all => all.filter(it => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).map(it => it.id)"
    )
    assert page.locator(parts).evaluate_all(overflow) == []


@pytest.mark.both_browsers
@pytest.mark.stops_its_server
def test_a_phone_joins_plays_and_catches_up_after_sleep(start, browse):
    server = start("serve", "--lan")
    ann, bo = server.survivor("Ann"), server.survivor("Bo")
    gm = browse(server.link)
    gm.get_by_role("link", name="Phones").click()
    link = gm.locator("#link-player code").inner_text()
    phone = browse(f"{server.url}/join/{link.rpartition('/')[2]}", 390, 800)
    phone.get_by_role("button", name="Ann").click()
    phone.locator(".dial .up").click()
    expect(phone.locator(".dial .stencil")).to_have_text("1")
    phone.get_by_role("button", name="Roll…").click()
    phone.locator(":popover-open").get_by_role("button", name="Spot").click()
    expect(phone.locator("#tray")).to_contain_text("Success 52%")  # four dice: 1 - (5/6)^4
    for face in (6, 6, 2, 2):
        phone.locator(f"[data-face='{face}']").click()
    expect(phone.locator(f"#{ann}-gauge")).to_have_value("3")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert phone.locator(f"[id*={bo}]").count() == 0

    server.stop()
    expect(phone.locator("#offline")).to_be_visible()
    start("serve", "--lan", port=server.port).do("set_gauge", who=ann, value=9)
    expect(phone.locator(f"#{ann}-gauge")).to_have_value("9")
    expect(phone.locator("#offline")).to_be_hidden()


def test_the_display_speaks_only_when_asked_and_keeps_secrets(start, browse):
    server = start("serve")
    display = browse(f"{server.url}/table")
    display.evaluate("() => { window.spoken = []; speechSynthesis.speak = (it) => spoken.push(it.text) }")
    for face, secret in ((2, False), (3, False), (4, True)):
        server.do("roll_table", table="Search" if secret else "D6", secret=secret)
        server.do("throw", thrown={"dice": [{"kind": "ordinary", "face": face}]})
        expect(display.locator("#stage")).to_contain_text("A secret roll" if secret else str(face))
        display.check("#speak")
    assert display.evaluate("spoken") == ["", "D6: 3"]
    assert "Outdoors" not in display.content()
