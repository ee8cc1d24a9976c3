"""For every table: its own language, and players who cannot see the dice."""

import pytest

from tests.rigs.ears import Ears, land


@pytest.mark.both_browsers
def test_a_roll_with_forcing_is_played_by_keyboard_and_announcements_alone(start, browse):
    server = start("serve", "--lan")
    server.survivor("Ann")
    link = server.gm.get("/phones").text.partition("<code>")[2].partition("</code>")[0]
    ann = Ears(browse(f"{server.url}/join/{link.rpartition('/')[2]}", 390, 844))
    ann.presses('button "Ann')
    ann.hears("Mission, day 1")
    ann.is_on('heading "Mission, day 1"')

    ann.presses('button "Roll…"', "Enter")
    ann.presses('button "Spot')
    ann.hears("Ann's Spot: throw 4 white")
    ann.is_on('heading "Ann\'s Spot"')

    land(server, 1, 1, 4, {"face": 3, "second": 5, "doubt": "cocked"})
    ann.hears("One die is in doubt. Cocked. It may be 3 or 5. Choose: Throw it again or Not a die")
    ann.is_on('button "Throw it again"')
    ann.page.keyboard.press("Enter")
    ann.hears("1 white still to throw")
    ann.is_on('heading "Ann\'s Spot"')

    land(server, 6)
    dice = "4 white: 1, 1, 4 and 6"
    choices = "Choose how it ends. Force 0: 1 success, Trouble, +0 Stress. Force 1: 2 successes, no Trouble, +1 Stress"
    ann.hears(dice, choices)
    ann.is_on('button "Force 0')
    ann.page.keyboard.press("s")
    ann.hears(dice, choices)

    ann.presses('button "Force 1')
    ann.hears("Ann's Spot: 2 successes. Superior, +1 Stress, +2 Adrenaline", "Ann: Adrenaline 2", "Ann: Stress 1 of 8")
    ann.is_on('button "Roll…"')

    server.do("call_roll", who=server.characters[0], action="spot")
    ann.hears("Ann's Spot: throw 4 white")
    ann.is_on('button "Roll…"')
    ann.page.keyboard.press("g")
    ann.is_on('heading "Ann\'s Spot"')
    ann.presses('button "Back"', "Enter")
    ann.hears("Only the GM can cancel a roll that was called for")
