"""Learns how flat dice lean as the camera sees them, to notice one that is cocked."""

from collections import deque

import numpy as np

from adrenatray.vision.reading import SeenDie

COCKED = "cocked"
_COCKED_LEAN = 0.36  # the sine of the angle by which a die may differ from the floor
_FEWEST_DICE = 4


class Leaning:
    def __init__(self) -> None:
        self._flat: deque[tuple[complex, complex]] = deque(maxlen=80)  # where flat dice lay, and how they leaned

    def doubt_cocked(self, dice: list[SeenDie], span: int) -> None:
        """Flat dice lean by an amount that varies evenly across a picture `span` pixels long."""
        known = [*self._flat, *((die.at / span, die.lean) for die in dice)]
        if len(known) >= _FEWEST_DICE:
            places, leans = np.array(known).T
            middle = places.mean()
            usual = complex(np.median(leans.real), np.median(leans.imag))
            spread = np.vdot(places - middle, places - middle).real + 0.1
            slope = np.vdot(places - middle, leans - usual).real / spread
            for die in dice:
                if abs(die.lean - usual - slope * (die.at / span - middle)) > _COCKED_LEAN:
                    die.doubt = die.doubt or COCKED
        self._flat.extend((die.at / span, die.lean) for die in dice if not die.doubt)
