import numpy as np

from adrenatray.app.games import GAMES
from adrenatray.app.storage import dice_sets


def test_a_table_can_play_with_another_built_in_set_and_keeps_what_it_learns(own_data):
    numerals = dice_sets.for_table(own_data, GAMES["chronicles"], "Numerals")
    numerals.teach(np.zeros((80, 80, 3), np.uint8), 6, "d6", symbol=False)
    numerals.save()
    opened = [
        dice_sets.for_table(own_data, GAMES[game], name)
        for game, name in (("chronicles", "numerals"), ("chronicles", None), ("outbreak", None))
    ]
    assert [(each.base, len(each.examples)) for each in opened] == [("numerals", 1), ("pips", 0), ("mixed", 0)]
