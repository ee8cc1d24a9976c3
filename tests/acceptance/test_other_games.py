"""A combat round of each other game, in a browser, through the simulated camera and dials."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.rigs.in_process import InProcess
from tests.rigs.seat import Seat


@pytest.mark.both_browsers
def test_a_round_of_outbreak(start, browse):
    table = Seat(start("demo", "--game", "outbreak"), browse)
    page, (medic, brawler, infected) = table.page, table.server.state["cast"]
    table.press(medic, "60")  # declares the 9mm at the Infected
    table.press(brawler, "30")  # and the Machete
    page.get_by_role("button", name="Roll the checks").click()

    # Medic: 42 + 3 + 10 advances + 4 x 1 = 59. 34 is 2 DoS; Speed 3.
    expect(page.locator("#next")).to_contain_text("Everyone rolls, in any order")
    table.take_the_tray(medic)
    expect(page.locator("#tray")).to_contain_text("Target 59%")
    table.throw("tens + ones + 2 blue + 1 red + 1 white", tens=[30], ones=[4], speed=[1, 2], damage=[3], depletion=[2])
    # Brawler: 45 + 3 + 4 x 2 = 56. 27 is 2 DoS; Speed 4 + a star's 5.
    table.take_the_tray(brawler)
    table.throw("tens + ones + 2 blue + 1 red", tens=[20], ones=[7], speed=[4, 6], damage=[2])
    # Infected: Brawl 30. 23 is 1 DoS; Speed 5.
    table.throw("tens + ones + 2 blue", tens=[20], ones=[3], speed=[2, 3])
    expect(page.locator("#log")).to_contain_text("Order: Medic (Speed 3), Infected 1 (Speed 5), Brawler (Speed 9)")

    table.turn(medic, 1, "+1 Damage")
    table.press(medic, "Hit")
    table.turn(medic, 9, "Done")
    table.press(medic)
    expect(page.locator("#count")).to_contain_text("1 red still to throw")
    table.reroll(damage=[1])  # with the Deadly 3
    table.numbers(infected, "hp", "damage").are(1, 4)

    table.throw("1 red", damage=[4])  # its one DoS can buy only Pound, so nobody is asked
    table.numbers(brawler, "hp", "damage").are(5, 4)

    table.press(brawler)  # Slash: two dice, and the Deadly 2
    expect(page.locator("#log")).to_contain_text("Brawler spends 1 DoS: Slash")
    table.turn(brawler, 9, "Done")
    table.press(brawler)
    expect(page.locator("#count")).to_contain_text("2 red still to throw")
    table.reroll(damage=[3, 1])  # 4 + 6 reaches DT 10
    expect(page.locator(".banner")).to_contain_text("Infected 1 is destroyed")
    page.get_by_role("button", name="Next round").click()
    expect(page.locator("#phase")).to_have_text("Round 2: intent")
    table.numbers(brawler, "gauge").are(35)  # 5 SP for the leftover DoS; a firearm's gives none
    table.numbers(medic, "gauge").are(60)
    expect(page.locator("#world-risk")).to_have_value("11")  # the Mission's 10, and the gun


@pytest.mark.both_browsers
def test_a_turn_of_the_board_game(start, browse):
    table = Seat(start("demo", "--game", "board"), browse)
    page, (axe, gunner, blades) = table.page, table.server.state["survivors"]
    table.press(gunner, "Sub MG into Street")
    table.throw("6 dice", plain=[5, 6, 5, 2, 1, 4])
    table.numbers(gunner, "gauge").are(8)
    expect(page.locator(f"#left-{gunner}")).to_have_text("3 actions")  # Yellow's fourth, at once
    expect(page.locator("#danger")).to_have_text("Spawn at Yellow")
    expect(page.locator("#zone-z0")).to_contain_text("noise 4")

    table.press(axe, "Fire Axe")
    table.throw("1 die", plain=[4])
    expect(page.locator("#fatty-z0")).to_have_value("0")
    table.press(blades, "Katana")
    table.throw("2 dice", plain=[4, 3])
    expect(page.locator("#walker-z0")).to_have_value("1")

    page.get_by_role("button", name="Zombies attack").click()
    table.answer("Blades")
    expect(page.locator(f"#dial-{blades}")).to_contain_text("Wounded: discard")
    table.press(blades, "1")
    table.numbers(blades, "wounds").are(1)
    page.get_by_role("button", name="End the turn").click()
    expect(page.locator("#zone-z0")).to_contain_text("noise 3")
    expect(page.locator(f"#left-{gunner}")).to_have_text("4 actions")


def test_a_new_board_game_has_nothing_to_undo(own_data):
    with closing(InProcess(own_data)) as server:
        server.do("campaign.create", name="Board", game="board", simple=True)
        assert "nothing to undo" in server.post("undo").json()["error"]
        assert server.state["rulings"]["zones"] is False
