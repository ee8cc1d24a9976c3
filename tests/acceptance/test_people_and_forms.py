"""People, groups, the Shelter, own Skills and the board game's box, all by their forms."""

from contextlib import closing

from playwright.sync_api import expect

from tests.rigs.in_process import InProcess
from tests.rigs.legibility import LAPTOPS, PHONES, TV, Proofreader
from tests.rigs.pictures import attach
from tests.rigs.server import until

VILLAIN = "Bartholomew Kray-Okonkwo"


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def form_of(page, command, part=""):
    return page.locator(f"form[data-do={command}][data-args*='{part}']" if part else f"form[data-do={command}]").last


def go(page, server, path):
    page.goto(f"{server.url}/{path}")
    page.wait_for_selector("body[data-link=up]")


def faults(page):
    return Proofreader(page).faults_at([PHONES[1], LAPTOPS[0]])


def throw(server, *faces):
    roll = server.table["roll"]
    kinds = [kind.replace("any", "ordinary") for kind, count in roll["wanted"].items() for _ in range(count)]
    dice = [{"kind": kind, "face": face} for kind, face in zip(kinds, [*faces, *[2] * len(kinds)], strict=False)]
    server.do("throw", roll=roll["id"], thrown={"dice": dice})


def test_chronicles_from_the_notes_to_a_fight_and_home(own_data, browse):
    with closing(InProcess(own_data)) as server:
        server.do("campaign.create", name="The Toll", game="chronicles")
        for name in ("Ann", "Bo"):
            server.do("create_survivor", name=name, archetype="Veteran", weapon="Fire Axe")
        page = browse(f"{server.url}/join/{server.keys.gm}")
        page.emulate_media(reduced_motion="reduce")
        menu = page.locator(":popover-open").last

        go(page, server, "rules")
        skill = form_of(page, "define", "skills")
        skill.get_by_label("Name").fill("Locksmith")
        skill.get_by_label("+ Dice").fill("2")
        skill.get_by_label("Security").check()
        tap(skill, "Save")
        expect(page.locator("#library")).to_contain_text("+2 dice to Security")
        found = faults(page)

        go(page, server, "notes")
        person = form_of(page, "write_person")
        person.get_by_label("Name").fill(VILLAIN)
        person.get_by_label("Enemy Level").select_option("Formidable")
        person.get_by_label("Motivation").fill("A tenth of everyone's fuel")
        person.get_by_label("Special rules").fill("Sounds a horn when first wounded")
        tap(person, "Save")
        group = form_of(page, "add_living_group")
        group.get_by_label("Name").fill("The Ferry")
        group.get_by_label("Disposition").select_option("2")
        tap(group, "Add")
        until(lambda: server.table["roll"])
        throw(server, 3, 4, 5, 6)
        attach(server, f"person:{VILLAIN}", "maroon", (300, 400))
        expect(page.locator("#kept")).to_contain_text("Disposition 2: Unfriendly Morale 4: Optimistic")
        found += faults(page)

        server.do("new_mission", name="The Toll")
        go(page, server, "missions")
        tap(page, "+ Person")
        menu.get_by_label("Name").fill(VILLAIN)
        tap(menu, "Add")
        tap(page, "+ Roll")
        menu.get_by_label("For one Survivor").check()
        tap(menu, "Add")
        tap(page, "+ Prolonged Action")
        menu.get_by_label("What").fill("Shift the bus")
        tap(menu, "Add")
        expect(page.locator("main")).to_contain_text("Prolonged Action: Shift the bus")
        found += faults(page)

        server.do("begin_mission", mission="The Toll")
        go(page, server, "")
        tap(page, "People")
        menu.get_by_label("Someone new").fill("Ida")
        tap(form_of(page, "meet_person"), "Ally")
        expect(page.locator("#situation")).to_contain_text("Ally: Ida")
        found += faults(page)
        tap(page.locator("#situation"), "Enemy")
        until(lambda: server.table["roll"])
        while server.table["roll"]:
            throw(server, 6)
        server.do("add_enemies", enemy="Tough", count=1)
        tap(page, "Enemy Phase")
        expect(page.locator("#attacks")).to_contain_text("Ida")
        found += faults(page)
        go(page, server, "table")
        found += Proofreader(page).faults_at([TV, PHONES[1], LAPTOPS[0]])

        server.do("end_mission", supply_run=True, drop=True)
        go(page, server, "")
        tap(page, "Shelter")
        menu.get_by_label("Name").fill("The 42")
        menu.get_by_label("District").select_option("Hospital")
        menu.locator("[name=site]").select_option("Bus, caravan or subway car")
        tap(menu, "Found one")
        until(lambda: server.table["roll"])
        throw(server, 1, 1)
        expect(page.locator("#situation")).to_contain_text("Size 1 · Hospital")
        found += faults(page)
    assert found == []


def test_the_board_games_box_and_a_typed_skill(own_data, browse):
    with closing(InProcess(own_data)) as server:
        server.do("campaign.create", name="Saturday", game="board")
        server.do("create_survivor", name="Ann")
        [ann] = server.characters
        page = browse(f"{server.url}/join/{server.keys.gm}")
        page.emulate_media(reduced_motion="reduce")
        go(page, server, "rules")
        page.get_by_title("Leave out the Walker").click()
        expect(page.get_by_title("Put back the Walker")).to_be_visible()
        found = faults(page)

        server.do("set_gauge", who=ann, value=19)
        server.do("edit", who=ann, field="wounds", by=1)
        go(page, server, "")
        card = page.locator(f"#card-{ann}")
        found += faults(page)
        tap(card, "Choose a skill")
        page.locator(":popover-open").get_by_label("From the card").fill("Slippery")
        page.keyboard.press("Enter")
        expect(card.get_by_role("button", name="Slippery")).to_be_visible()
    assert found == []
