"""The Mission that comes with Adrenatray, played as the manual's tutorial has it."""

import tomllib
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.acceptance.test_dials import accept
from tests.rigs.bluez import PixelsDie
from tests.rigs.server import until


def tap(page, name, within="main"):
    page.locator(within).get_by_role("button", name=name, exact=True).first.click()


def count(page, molotovs, heads=None, forceable=None, within="#tray"):
    answers = {"How many Molotovs?": molotovs, "How many Heads?": heads, "or more?": forceable}
    for question, answer in answers.items():
        if answer is not None:
            page.locator(within).get_by_role("button", name=f"{question} {answer}").first.click()


@contextmanager
def touches(page, most):
    page.evaluate("() => { window.taps = 0; document.onclick = () => { taps++ } }")
    yield
    assert page.evaluate("taps") <= most


def test_from_its_first_scene_through_the_shelter_phase(start, browse):
    server = start("serve", "--lan")
    ann, bo, cy, di = (server.survivor(name, "Kendoka", "Fire Axe") for name in ("Ann", "Bo", "Cy", "Di"))
    server.do("found_shelter", size=1)
    server.do("virtual_throw", roll=server.table["roll"]["id"])
    server.do("edit_shelter", part="asset", index=0)
    gm = browse(server.link, 1366, 768)
    link = server.gm.get("/phones").text.partition("<code>")[2].partition("</code>")[0]
    phones = {who: browse(f"{server.url}/join/{link.rpartition('/')[2]}", 360, 740) for who in (cy, di)}
    tap(phones[cy], "Cy")
    tap(phones[di], "Di")
    display = browse(f"{server.url}/join/{link.rpartition('/')[2]}")
    display.goto(f"{server.url}/table")

    def row(who):
        [call] = server.table["groups"].values()
        return next(f"#called-{roll['id']}" for roll in call["rolls"] if roll["who"] == who)

    def sheets(field):
        return [each[field] for each in server.state["survivors"].values()]

    def everyone(title):
        expect(gm.locator(".call h2")).to_have_text(f"Everyone: {title}")
        expect(gm.locator(".call .summary")).to_have_text("Still to roll: Ann, Bo, Cy and Di.")

    gm.get_by_role("link", name="Prepare a Mission").click()
    gm.wait_for_selector("body[data-link=up] #shelf")
    tap(gm, "Add the sample")
    tap(gm, "Begin it")
    expect(display.locator("#line")).to_contain_text("dips under the railway")
    gm.get_by_role("link", name="Play", exact=True).click()
    gm.wait_for_selector("body[data-link=up] #desk")

    # The underpass.
    expect(gm.locator("#situation")).to_contain_text("delivery van")
    assert "delivery van" not in display.content() + phones[cy].content()
    with touches(gm, 1):
        gm.get_by_role("button", name="Fight: Between the cars").click()
        expect(display.locator("#horde .figure")).to_have_count(9)
    tap(gm, "Round 1")
    with touches(gm, 4):
        tap(gm, "Fire Axe attack", f"#card-{ann}")
        count(gm, 5, 0, 0)
        expect(gm.locator(f"#{ann}-gauge")).to_have_value("5")
    phones[cy].locator(".moves button").first.click()
    count(phones[cy], 3, 1, 2)
    phones[cy].get_by_role("button", name="Force 2").click()
    expect(gm.locator(".banner.cheer")).to_contain_text("The last one falls")
    tap(gm, "End the fight")
    with touches(gm, 2):
        tap(gm, "Di", "#loot-0")
        expect(gm.locator("#loot-1")).to_have_count(0)
        tap(gm, "Stash", "#loot-0")
    tap(gm, "Next scene")

    # The pharmacy: all four roll at once, last first.
    expect(display.locator("#line")).to_contain_text("one green light")
    assert "The pharmacy" not in display.content() + phones[cy].content()
    tap(gm, "Everyone: Spot")
    everyone("Spot")
    tap(phones[di], "Use Flashlight +1")
    expect(phones[di].locator("#asks")).to_have_text("5 white")
    count(phones[cy], 0, 0)
    count(phones[di], 2, 0, 0)
    count(gm, 0, 2, 0, within=row(bo))
    count(phones[cy], None, None, 1)
    expect(gm.locator(".call .summary")).to_have_text("Passed: Di. Trouble: Bo. Still to roll: Ann and Cy.")
    expect(display.locator("#call")).to_contain_text("2 successes")
    count(gm, 4)  # Ann is the last with dice to throw, and so has the tray
    phones[cy].get_by_role("button", name="Force 1").click()
    with touches(gm, 3):
        tap(gm, "Shaken", "#waiting")
        tap(gm, "Objective: Pack the insulin in ice")
        tap(gm, "Cy", "#loot-0")
        expect(gm.locator("#waiting")).to_have_count(0)
    assert (sheets("adrenaline"), sheets("xp")) == ([14, 5, 11, 7], [5] * 4)
    expect(gm.locator(f"#card-{bo}")).to_contain_text("Shaken")
    tap(gm, "Next scene")

    # Over the roofs.
    gm.get_by_role("link", name="Notes", exact=True).click()
    gm.wait_for_selector("body[data-link=up] #writing")
    gm.get_by_label("About").fill("The pharmacist")
    gm.get_by_label("Secret").first.uncheck()
    tap(gm, "Save", "#writing")
    gm.get_by_label("Line").fill("The pharmacist brings her cat.")
    tap(gm, "Tell it")
    expect(display.locator("#story")).to_contain_text("brings her cat")
    phones[di].get_by_role("link", name="What we know").click()
    expect(phones[di].locator("article b")).to_have_text(["The pharmacist", "The Shelter", "Crowbar"])
    phones[di].get_by_role("link", name="Back to play").click()
    gm.get_by_role("link", name="Play", exact=True).click()
    gm.wait_for_selector("body[data-link=up] #desk")
    tap(gm, "Objective: Bring the insulin home")
    tap(gm, "End the Mission")

    # The Shelter Phase: one tap each, since only Molotovs count.
    expect(gm.locator("#roller")).to_have_text("Supply Check")
    gm.keyboard.press("5")
    everyone("Supply Check, Heal")
    tap(phones[cy], "Use First aid kit +2")
    expect(phones[cy].locator("#asks")).to_have_text("4 white")
    for page, within, molotovs in (
        (phones[di], "#tray", 1),
        (gm, row(bo), 0),
        (gm, row(ann), 0),
        (phones[cy], "#tray", 2),
    ):
        count(page, molotovs, within=within)
    tap(gm, "Bo", ".prompt")
    expect(gm.locator(f"#card-{bo}")).to_contain_text("Medication Shortage")
    phones[di].get_by_role("button", name="Study").first.click()
    count(phones[di], 2)
    until(lambda: sheets("xp") == [15, 15, 15, 17])
    gm.goto(f"{server.url}/recap")
    expect(gm.locator("main")).to_contain_text("The pharmacist brings her cat.")
    expect(gm.locator("#fairness")).to_contain_text("Too few rolls to tell: 1 of the 120")


def test_a_mission_is_written_on_its_page_and_exported(start, browse):
    server = start("serve")
    page = browse(f"{server.url}/missions")
    page.get_by_label("A new Mission").fill("The Mall")
    tap(page, "Write it")
    scene = page.locator("[id^=scene-p]")
    scene.get_by_label("Your notes").fill("Two ways in.\n<b>Neither</b> is safe.")
    scene.get_by_label("District", exact=True).select_option("Fun Zone")
    for opener, fields in (("+ Fight", {"Fight": "Food court"}), ("+ Objective", {"What": "Lower the gate"})):
        tap(page, opener)
        for label, text in fields.items():
            page.locator(":popover-open").get_by_label(label, exact=True).fill(text)
        tap(page, "Add", ":popover-open")
    expect(scene).to_contain_text("Objective: Lower the gate")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert tomllib.loads(download.value.path().read_text("utf-8"))["scenes"] == [
        {
            "name": "First scene",
            "notes": "Two ways in.\n<b>Neither</b> is safe.",
            "district": "Fun Zone",
            "objectives": [{"name": "Lower the gate"}],
            "fights": [{"name": "Food court", "enemies": [{"enemy": "Walker", "each": 1}]}],
        }
    ]


def test_two_players_throw_their_own_smart_dice_at_once(start, bluez):
    dice = [PixelsDie(number, legacy=False) for number in range(3)]
    bluez.add(*dice)
    server = start("serve")
    party = [server.survivor(name) for name in ("Ann", "Bo", "Cy")]
    for die, who in zip(dice, party, strict=True):
        accept(server, "die", die.id, die_kind="ordinary")
        server.do("dials.lend_die", die=die.id, who=who)
    until(lambda: all(die.subscribed for die in dice))
    server.do("call_roll", who="all", action="spot", dl=3)  # one die each
    dice[2].roll(6)
    dice[1].roll(2)
    until(lambda: not server.table["queue"])
    assert (server.table["roll"]["dice"], [each["adrenaline"] for each in server.state["survivors"].values()]) == (
        [],
        [0, 0, 1],
    )


def test_the_pages_start_the_board_game_without_zones_and_the_command_with_them(start, browse):
    server = start("serve")
    page = browse(server.url)
    tap(page, "Zombicide board game")
    expect(page.locator("#phase")).to_have_text("The table")
    server.do("create_survivor", name="Ann", weapon="Katana")
    [who] = server.characters
    with touches(page, 3):
        tap(page, "Katana", f"#card-{who}")
        count(page, None, None, 2)
        page.get_by_role("button", name="Runner ×2").click()
        expect(page.locator(f"#{who}-gauge")).to_have_value("2")
    server.do("campaign.create", name="As before", game="board")
    assert server.state["rulings"]["zones"]
