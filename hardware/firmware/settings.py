"""`adrenatray dial install` writes its own copy of this file to the board."""

BOARD = "m5dial"
EDGES_PER_CLICK = 4
REVERSED = False
FLIPPED = False
LEDS = 16
