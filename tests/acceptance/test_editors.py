"""Pickers and editors, used by keyboard, abandoned and reloaded."""

import re

import pytest
from playwright.sync_api import expect

from tests.rigs.server import until


@pytest.mark.both_browsers
def test_a_picker_waits_for_enter_and_editors_keep_each_text_in_its_place(start, browse):
    server = start("serve")
    ann = server.survivor("Ann")
    server.do("add_item", who=ann, name="Compass")

    def gear():
        return [(item["name"], item["slot"]) for item in server.state["survivors"][ann]["gear"][1:]]

    page = browse(f"{server.url}/sheet?who={ann}&show=edit")
    picker = page.get_by_label("Where Compass is")
    picker.press("ArrowDown")
    server.do("set_gauge", who=ann, value=2)
    expect(page.locator(f"#{ann}-gauge")).to_have_value("2")
    expect(picker).to_have_value("gone")
    picker.press("Escape")
    expect(picker).to_have_value("backpack")
    for key in ("ArrowDown", "ArrowUp", "ArrowUp", "Enter"):
        picker.press(key)
    until(lambda: gear() == [("Compass", "worn")])

    for name, dice in (("Bow", 1), ("Sling", 2)):
        server.do("define", part="weapons", name=name, entry={"dice": dice, "accuracy": 4, "damage": 1})
    page.goto(f"{server.url}/rules")
    page.wait_for_selector("body[data-link=up]")
    page.get_by_role("button", name="Edit").first.click()
    page.locator(":popover-open").get_by_label("Dice").fill("9")
    page.keyboard.press("Escape")
    server.do("undefine", part="weapons", name="Bow")
    expect(page.locator("#library")).not_to_contain_text("Bow")
    page.get_by_role("button", name="Edit").click()
    expect(page.locator(":popover-open").get_by_label("Dice")).to_have_value("2")

    server.do("add_sample_mission")
    [sample] = server.state["missions"]
    page.goto(f"{server.url}/missions?show={sample}")
    page.wait_for_selector("body[data-link=up]")
    page.get_by_label("A new Mission").fill("The Mall")
    page.locator(f"#notes-{sample}").fill("Half a thought")
    page.reload()
    until(lambda: server.state["missions"][sample]["notes"] == "Half a thought")
    expect(page.get_by_label("A new Mission")).to_have_value("The Mall")
    page.get_by_role("button", name="Write it").click()
    expect(page.locator("[id^=mission-m] h2")).to_have_text("The Mall")


def test_notes_that_did_not_reach_the_table_stay_until_they_do(start, browse):
    server = start("serve")
    ann = server.survivor("Ann")
    page = browse(f"{server.url}/sheet?who={ann}")
    notes = page.locator("#diary").get_by_label("Notes")
    page.route("**/api/diary", lambda route: route.abort())
    notes.fill("Owe the deckhand")
    notes.blur()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    server.do("set_gauge", who=ann, value=3)
    expect(page.locator("#identity")).to_contain_text("Adrenaline 3")
    expect(notes).to_have_value("Owe the deckhand")
    page.unroute("**/api/diary")
    notes.focus()
    notes.blur()
    expect(page.locator("#diary textarea").last).to_have_js_property("defaultValue", "Owe the deckhand")


def test_two_forms_that_send_one_command_each_keep_their_own_draft(start, browse):
    server = start("serve", "--game", "outbreak")
    page = browse(f"{server.url}/rules")
    gear = page.locator("form[data-args*=gear] [name=name]")
    gear.first.fill("Harpoon")
    gear.last.fill("Tandem")
    page.reload()
    expect(gear.first).to_have_value("Harpoon")
    expect(gear.last).to_have_value("Tandem")


def test_an_opponents_forms_name_their_fields_and_clear_once_it_is_replaced(start, browse):
    server = start("serve", "--game", "outbreak")
    page = browse(f"{server.url}/rules")
    form = page.locator("form[data-do=define_opponent]")
    form.get_by_label("Name").fill("Infected")
    form.get_by_label("Attack").fill("Slam")
    for label, wrong, refusal in (
        ("Perception", "-1", "Perception: must be at least 0"),
        ("Damage Threshold", "0", "Damage Threshold: must be at least 1"),
        ("Damage dice", "13", "Damage dice: must be at most 12"),
    ):
        form.get_by_label(label).fill(wrong)
        form.get_by_label(label).press("Enter")
        expect(page.locator("#toast")).to_have_text(refusal)
        form.get_by_label(label).fill("")
        assert form.get_by_label(label).evaluate("field => field.validity.valueMissing")
        form.get_by_label(label).fill("5")
    form.get_by_role("button").click()
    page.get_by_role("button", name="Replace Infected").click()
    expect(form.get_by_label("Name")).to_have_value("")

    page.get_by_role("button", name="Edit").click()
    threshold = page.locator(":popover-open").get_by_label("Damage Threshold")
    discard = page.get_by_role("button", name="Discard unsaved changes")
    expect(threshold).to_have_value("5")
    expect(discard).to_have_count(0)
    threshold.fill("7")
    threshold.press("Escape")
    page.get_by_role("button", name="Edit").click()
    expect(threshold).to_have_value("7")
    discard.click()
    expect(threshold).to_have_value("5")
    expect(discard).to_have_count(0)
    threshold.fill("9")
    threshold.press("Enter")
    expect(page.locator("#library")).to_contain_text("1 HP, Damage Threshold 9 · Slam")


@pytest.mark.both_browsers
def test_what_is_picked_in_a_form_stays_with_its_survivor_while_others_leave(start, browse):
    server = start("serve")
    ann, bo, _, di = [server.survivor(name) for name in ("Ann", "Bo", "Cy", "Di")]
    page = browse(server.url)
    page.get_by_role("button", name="Call a roll").click()
    who, spot = page.locator("#call [name=who]"), page.locator("#call").get_by_role("button", name="Spot")
    who.select_option(bo)
    server.do("remove_survivor", who=ann)
    expect(who).not_to_contain_text("Ann")
    expect(who).to_have_value(bo)

    server.do("remove_survivor", who=bo)
    expect(who).not_to_contain_text("Bo")
    expect(who).to_have_value("")
    server.do("undo")
    expect(who).to_have_value(bo)
    server.do("redo")
    expect(who).to_have_value("")
    spot.click()  # which calls on nobody
    who.select_option(di)
    spot.click()
    until(lambda: server.table["roll"])
    assert (server.table["roll"]["who"], server.table["queue"]) == (di, [])


def test_a_form_in_use_does_not_slip_to_the_next_survivor(start, browse):
    server = start("serve")
    ann, bo, _ = [server.survivor(name) for name in ("Ann", "Bo", "Cy")]
    page = browse(server.url)
    opener, who = page.get_by_role("button", name="Call a roll"), page.locator("#call [name=who]")
    opener.click()
    server.do("remove_survivor", who=ann)
    expect(who).not_to_contain_text("Ann")
    expect(who).to_have_value("")
    page.keyboard.press("Escape")
    opener.click()
    expect(who).to_have_value(bo)

    page.locator("#call").get_by_label("Helped").check()
    page.keyboard.press("Escape")
    server.do("remove_survivor", who=bo)
    expect(who).not_to_contain_text("Bo")
    opener.click()
    expect(who).to_have_value("")
    expect(page.locator("#call").get_by_label("Helped")).to_be_checked()


@pytest.mark.both_browsers
def test_typing_goes_on_in_a_row_that_moves_and_counts_for_nothing_in_a_field_that_goes(start, browse):
    server = start("serve", "--game", "free")
    server.do("create_character", name="Ann")
    server.do("join_order", name="Orc", total=18)
    server.do("join_order", name="Elf", total=12)
    orc, elf = server.state["order"]
    page = browse(server.url)
    page.evaluate("() => { performance.now = () => 0 }")  # so that no pause between two keys is too long
    page.locator("[data-menu=turn-order]").click()
    page.locator(f"#place-{orc}").select_text()
    page.keyboard.type("2")
    server.do("set_place", place=elf, value=30)
    expect(page.locator("[id^=place-]").first).to_have_value("30")
    page.keyboard.type("1\n")
    until(lambda: server.state["order"][orc]["total"] == 21)
    page.keyboard.press("Escape")

    server.do("roll_for_the_gm", notation="d20+7")
    server.do("throw", thrown={"dice": [{"kind": "d20", "face": 16}]})
    page.get_by_text("Change it").click()
    page.get_by_label("Count it as").select_text()
    page.keyboard.type("d20+1")
    server.do("roll_for_the_gm", notation="d20")
    expect(page.locator("#toast")).to_contain_text("that was not saved")
    page.keyboard.type("2\n")  # the rest of d20+12
    page.keyboard.type("17")
    until(lambda: not server.table["roll"])
    expect(page.locator("#log .logged > p:first-child")).to_have_text(
        [re.compile(r": 17\s*$"), re.compile(r": 23\s*$")]
    )


def test_a_half_filled_form_outlasts_a_search_another_page_and_a_move_of_its_scene(start, browse):
    server = start("serve")
    server.do("add_sample_mission")
    [mission] = server.state["missions"].values()
    first, second, *_ = mission["scenes"]
    page = browse(f"{server.url}/notes")
    text = page.locator("#writing textarea").first
    text.fill("The priest did it")
    with page.expect_navigation():
        page.get_by_role("searchbox").press("Enter")
    expect(text).to_have_value("The priest did it")

    page.goto(f"{server.url}/missions")
    page.wait_for_selector("body[data-link=up]")
    objective = page.locator(f"#add-objectives-{first}").get_by_label("What")
    page.locator(f"[data-menu=add-objectives-{first}]").click()
    objective.fill("Find the key")
    page.keyboard.press("Escape")
    server.do("move_scene", scene=first, by=1)
    expect(page.locator("section[id^=scene-]").first).to_have_id(f"scene-{second}")
    expect(objective).to_have_value("Find the key")

    page.goto(f"{server.url}/notes")
    expect(text).to_have_value("The priest did it")
    page.get_by_role("button", name="Discard unsaved changes").click()
    page.go_back()
    page.go_back()
    page.wait_for_selector("body[data-link=up]")
    expect(text).to_have_value("")


def test_a_tab_follows_the_campaign_and_the_language_that_another_picks(start, browse):
    server = start("serve")
    notes = browse(f"{server.url}/notes")
    text = notes.locator("#writing textarea").first
    text.fill("The priest did it")
    server.do("campaign.create", name="Another", game="chronicles")
    expect(notes.locator("#top")).to_contain_text("Another")
    expect(text).to_have_value("")
    text.fill("Or was it the butler?")
    server.do("campaign.rename", name="Another", to="Renamed")
    expect(notes.locator("#top")).to_contain_text("Renamed")
    expect(text).to_have_value("Or was it the butler?")

    other = notes.context.new_page()
    other.goto(f"{server.url}/language")
    other.locator("#own-language").select_option("de")
    expect(notes.locator("html")).to_have_attribute("lang", "de")
