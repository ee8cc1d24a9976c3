"""Keys do what they were meant for, however slow the link and whatever is open."""

import re

import pytest
from playwright.sync_api import expect

from tests.rigs.server import until
from tests.rigs.slow_link import LEGS, SlowLink


@pytest.fixture
def server(start):
    return start("serve", "--game", "free")


@pytest.fixture
def fight(start, browse):
    """Ann attacks with Q and Bo with W, each with eight dice."""
    server = start("serve")
    ann = server.survivor("Ann")
    server.survivor("Bo")
    server.do("add_enemies", enemy="Walker", count=9)
    server.do("next_phase")
    page = browse(server.url)
    return server, ann, page, SlowLink(page)


def expect_totals(page, *totals):
    """Of the rolls in the log, newest first."""
    expect(page.locator("#log .logged > p:first-child")).to_have_text(
        [re.compile(rf": {total}\s*(mended\s*)?$") for total in totals]
    )


def count_it_as(page, keys):
    page.get_by_label("Count it as").select_text()
    page.keyboard.type(keys)


def press(page, keys):
    named = {"\t": "Tab", "\n": "Enter", "\x1b": "Escape", "\b": "Backspace"}
    for key in keys:
        page.keyboard.press(named.get(key, key))


def finish(server, notation, *faces):
    server.do("roll_for_the_gm", notation=notation)
    kind = notation.lstrip("0123456789")
    server.do("throw", thrown={"dice": [{"kind": kind, "face": face} for face in faces]})


@pytest.mark.both_browsers
def test_dice_that_are_typed_ahead_go_to_the_roll_as_it_will_be(server, browse):
    page = browse(server.url)
    link = SlowLink(page)
    totals = []
    for leg in LEGS:
        server.do("roll_for_the_gm", notation="3d6")
        expect(page.locator("#typed")).to_have_text("· · ·")
        link.hold(leg)
        count_it_as(page, "d20+3\n1")
        link.let_go()
        page.keyboard.type("7")
        totals.append(20)
        expect_totals(page, *totals)

        page.locator("#calls [data-menu]").first.click()
        page.locator(":popover-open").get_by_label("Dice").fill("2d20")
        link.hold(leg)
        page.keyboard.type("\n1\n19")
        link.let_go()
        totals.append(20)
        expect_totals(page, *totals)
    expect(page.locator("#toast")).to_be_hidden()


def test_keys_that_are_typed_ahead_wait_for_each_other_and_a_second_press_is_still_one(fight):
    server, ann, page, link = fight
    link.hold("drawing")
    page.keyboard.type("qq642222331")
    link.let_go()
    expect(page.locator(f"#{ann}-stress")).to_have_value("1")
    assert [die["face"] for die in server.table["last"]["dice"]] == [6, 4, 2, 2, 2, 2, 3, 3]
    assert (server.table["roll"], server.table["queue"]) == (None, [])

    link.hold("drawing")
    page.locator(f"#{ann}-stress").select_text()
    page.keyboard.type("5\n")
    page.keyboard.press("Control+z")
    until(lambda: server.state["survivors"][ann]["stress"] == 5)
    link.let_go()
    until(lambda: server.state["survivors"][ann]["stress"] == 1)
    expect(page.locator(f"#{ann}-stress")).to_have_value("1")
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator(f"#{ann}-stress")).to_have_value("5")
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.parametrize(
    ("notation", "seconds", "reason"),
    [("d20k0", 0, "cannot keep 0"), ("d20+0", 4, "slow to answer")],
    ids=["refused", "slow"],
)
def test_keys_that_were_typed_ahead_in_vain_go_with_the_rest_of_their_die(server, browse, notation, seconds, reason):
    server.do("roll_for_the_gm", notation="d20")
    page = browse(server.url)
    link = SlowLink(page)
    link.hold("command")
    count_it_as(page, f"{notation}\n1")
    link.pause(seconds)
    link.let_go()
    expect(page.locator("#toast")).to_contain_text(reason)
    expect(page.locator("#toast")).to_contain_text("Your last keys were ignored")
    page.keyboard.type("7")
    link.pause(1)
    page.keyboard.type("14")
    expect_totals(page, 14)


@pytest.mark.parametrize("before", ["no roll", "another roll", "other dice"])
def test_the_rest_of_a_die_does_not_go_to_a_keypad_that_someone_else_brings(server, browse, before):
    if before != "no roll":
        server.do("roll_for_the_gm", notation="d20" if before == "another roll" else "3d6")
    page = browse(server.url)
    link = SlowLink(page)
    page.keyboard.type("1")
    if before == "other dice":
        count_it_as(browse(server.url), "d20\n")
    else:
        if before == "another roll":
            server.do("cancel", roll=server.table["roll"]["id"])
        server.do("roll_for_the_gm", notation="d20")
    expect(page.locator("#toast")).to_contain_text("The roll changed while you were typing")
    expect(page.locator("#typed")).to_have_text("·")
    page.keyboard.type("7")
    link.pause(1)
    page.keyboard.type("17")
    expect_totals(page, 17)


@pytest.mark.both_browsers
def test_keys_stay_in_an_open_menu_where_they_pick_a_face(server, browse):
    server.do("create_character", name="Bo")
    finish(server, "d20", 12)
    finish(server, "2d6", 3, 5)
    server.do("roll_for_the_gm", notation="d6")
    page = browse(server.url)
    link = SlowLink(page)
    menu, logged = page.locator(".menu:popover-open"), page.get_by_title("Change this die")
    page.locator("[data-menu=turn-order]").click()
    menu.get_by_role("heading").first.click()
    page.keyboard.type("4v")
    expect(page.locator("#toast")).to_contain_text("Close this menu first")
    page.keyboard.press("Escape")

    logged.nth(1).click()
    expect(menu).to_contain_text("2d6")
    expect(menu.locator("[aria-current]")).to_have_accessible_name("d6 5")
    expect(menu.locator("[aria-current]")).to_be_focused()
    page.keyboard.type("2\n")
    expect_totals(page, 5, 12)

    logged.nth(2).click()
    page.keyboard.type("25")
    expect(page.locator("#toast")).to_have_text("That 25 was not taken.")
    expect(menu.locator("[aria-current]")).to_be_focused()
    link.pause(1)
    for key in ("2", "Backspace", "1"):
        page.keyboard.press(key)
    server.do("create_character", name="Ann")
    expect(page.locator("main")).to_contain_text("Ann")
    expect(menu).to_contain_text("d20")
    expect(menu.locator("[aria-current]")).to_have_accessible_name("d20 12")
    page.keyboard.type("7\n\n")
    expect_totals(page, 5, 17)
    assert server.table["roll"]["dice"] == []


def test_a_groups_dice_are_typed_a_handful_each_and_do_not_pass_to_the_next_of_it(start, browse):
    server = start("serve", "--game", "outbreak")
    server.do("create_survivor", name="Ann")
    server.do("deploy", opponent="Infected", number=3)
    for command in ("next_phase", "declare_for_all", "next_phase"):
        server.do(command)
    page = browse(server.url)
    link = SlowLink(page)
    page.keyboard.type("1")
    expect(page.locator("#typed")).to_contain_text("10")
    server.do("remove_survivor", who=server.table["roll"]["detail"]["members"][0]["who"])
    expect(page.locator("#roller")).to_contain_text("2 opponents")
    expect(page.locator("#typed")).to_have_text(re.compile("^[· ]+$"))
    link.pause(1)
    page.keyboard.type("90117022")
    expect(page.locator("#tray")).to_contain_text("Infected 2: 6 DoF, Speed 2 · Infected 3: 4 DoF, Speed 4")


def test_a_choice_may_be_the_same_digit_as_the_last_die(fight):
    _, ann, page, _ = fight
    page.keyboard.type("q645222322")
    expect(page.locator(f"#{ann}-stress")).to_have_value("2")


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("w66554431", "only half typed"),
        ("\n1\n", "only half typed"),
        ("v\t\n4", "only half typed"),
        ("v\x1b4", "only half typed"),
        ("731", "That 7 was not taken"),
    ],
)
def test_a_roll_that_is_a_die_short_does_not_take_the_keys_that_follow(fight, keys, reason):
    server, ann, page, link = fight
    page.keyboard.type("q6422223")
    expect(page.locator("#typed")).to_have_text("6 4 2 2 2 2 3 ·")
    press(page, keys)
    expect(page.locator("#toast")).to_contain_text(reason)
    expect(page.locator("#toast")).to_contain_text("Your last keys were ignored")
    expect(page.locator("#typed")).to_have_text("6 4 2 2 2 2 3 ·")
    link.pause(1)
    page.keyboard.type("52")
    expect(page.locator(f"#{ann}-stress")).to_have_value("2")
    assert (server.table["last"]["dice"][-1]["face"], server.table["roll"]) == (5, None)


def test_a_pool_that_shrinks_under_the_typist_says_so_and_enter_sends_it(server, browse):
    server.do("roll_for_the_gm", notation="4d6")
    page = browse(server.url)
    link = SlowLink(page)
    page.keyboard.type("62")
    count_it_as(browse(server.url), "2d6\n")
    expect(page.locator("#toast")).to_contain_text("The roll changed while you were typing")
    page.keyboard.type("34")
    link.pause(1)
    page.keyboard.press("Enter")
    expect_totals(page, 8)


def test_two_digits_that_make_no_face_are_two_dice_or_are_refused(server, browse):
    server.do("roll_for_the_gm", notation="3d20+d6+d12")
    page = browse(server.url)
    link = SlowLink(page)
    page.keyboard.type("2152" + "4" + "13")
    expect(page.locator("#toast")).to_contain_text("That 13 was not taken")
    expect(page.locator("#typed")).to_have_text("2 15 2 4 ·")
    link.pause(1)
    page.keyboard.type("12")
    expect_totals(page, 35)


def test_enter_after_a_shortcut_does_not_press_what_the_focus_has_come_to(fight):
    server, ann, page, link = fight
    page.keyboard.press("Tab")
    page.keyboard.type("q645222")
    expect(page.locator("#tray [data-face]:focus")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("only half typed")
    link.pause(1)
    page.keyboard.type("332")
    expect(page.locator(f"#{ann}-stress")).to_have_value("2")
    assert [die["face"] for die in server.table["last"]["dice"]] == [6, 4, 5, 2, 2, 2, 3, 3]


@pytest.mark.both_browsers
def test_tab_among_ignored_keys_leaves_the_focus_where_it_is(fight):
    _, _, page, link = fight
    page.keyboard.type("q64222233")
    expect(page.locator("#tray [data-also-key=Enter]")).to_be_focused()
    page.keyboard.press("Backspace")
    page.keyboard.press("Tab")
    expect(page.locator("#toast")).to_contain_text("Your last keys were ignored")
    expect(page.locator("#tray [data-also-key=Enter]")).to_be_focused()
    link.pause(1)
    page.keyboard.press("Tab")
    expect(page.locator("#tray [data-also-key=Enter]")).not_to_be_focused()


def test_the_wait_is_for_one_step_and_not_for_all_that_are_typed_ahead(fight):
    _, ann, page, link = fight
    link.hold("command")
    page.keyboard.type("q642222331")
    link.pause(2)
    link.let_go(then_hold="command")
    expect(page.locator("#asks")).to_be_visible()
    link.until_held()
    link.pause(2)
    link.let_go()
    expect(page.locator(f"#{ann}-stress")).to_have_value("1")


def test_backspace_takes_back_only_what_it_was_meant_for(fight):
    server, ann, page, link = fight
    page.keyboard.type("q647")
    expect(page.locator("#toast")).to_contain_text("That 7 was not taken")
    link.pause(1)
    page.keyboard.press("Backspace")
    expect(page.locator("#toast")).to_be_hidden()
    page.keyboard.type("522233")
    page.keyboard.press("Backspace")
    page.keyboard.type("2")
    expect(page.locator("#toast")).to_contain_text("no typed die to take back")
    assert [die["face"] for die in server.table["roll"]["dice"]] == [6, 4, 5, 2, 2, 2, 3, 3]
    link.pause(1)
    page.keyboard.type("1")
    expect(page.locator(f"#{ann}-stress")).to_have_value("1")


def test_backspace_goes_back_over_the_keys_after_a_slip_before_it_takes_a_good_die(fight):
    _, _, page, link = fight
    typed = page.locator("#typed")
    link.hold("drawing")
    page.keyboard.type("q672")
    link.let_go()
    expect(page.locator("#toast")).to_contain_text("That 7 was not taken")
    press(page, "\b5")
    expect(typed).to_have_text("6 · · · · · · ·")
    press(page, "\b\b4")
    expect(typed).to_have_text("6 4 · · · · · ·")

    page.keyboard.type("722")
    link.pause(2)
    press(page, "\b5")
    expect(typed).to_have_text("6 4 5 · · · · ·")
    press(page, "\b")
    expect(typed).to_have_text("6 4 · · · · · ·")


def test_typed_faces_are_corrected_as_in_a_field(server, browse):
    page = browse(server.url)
    SlowLink(page)
    totals = []
    for notation, keys, total in [
        ("d12", "13\b2", 12),
        ("d20", "27\b\b17", 17),
        ("d20", "1\x1b5", 5),
        ("d20+d6", "7\n4\n", 11),
        ("2d20", "15\b69", 25),
        ("3d12", "13\b256", 23),
        ("d12+2d6", "13\b\b19\b234", 19),
        ("3d20", "21\b0u\b34", 27),
        ("3d6", "62\x1b345", 12),
    ]:
        server.do("roll_for_the_gm", notation=notation)
        expect(page.locator("#typed")).to_have_text(re.compile("^[· ]+$"))
        press(page, keys)
        totals.insert(0, total)
        expect_totals(page, *totals)

    page.get_by_title("Change this die").last.click()
    press(page, "13\b1\n")
    expect_totals(page, *totals[:-1], 11)


def test_escape_that_closes_a_menu_leaves_the_typed_dice(server, browse):
    finish(server, "d6", 3)
    server.do("roll_for_the_gm", notation="3d6")
    page = browse(server.url)
    page.keyboard.type("62")
    page.get_by_title("Change this die").click()
    press(page, "\x1b4")
    expect_totals(page, 12, 3)


def test_dice_that_were_typed_for_a_roll_that_is_undone_do_not_wait_for_the_next(server, browse):
    server.do("roll_for_the_gm", notation="3d6")
    page = browse(server.url)
    with page.expect_response("**/api/commands"):  # which reserves the tray
        page.keyboard.type("4")
    expect(page.locator("#typed")).to_have_text("4 · ·")
    server.do("undo")
    expect(page.locator("#typed")).to_have_count(0)
    server.do("roll_for_the_gm", notation="3d6")
    expect(page.locator("#typed")).to_have_text("· · ·")
