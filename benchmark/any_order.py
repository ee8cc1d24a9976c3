"""Long random play of each game, in every role, against the properties that must hold in any order."""

from adrenatray.app.games import GAMES
from tests.rigs.any_order import play_in_any_order

GAMES_EACH = 10  # the tests play one or two; each takes about 20 seconds


def report() -> None:
    for key in GAMES:
        checked = play_in_any_order(key, GAMES_EACH)
        print(
            f"{key}: no fault in", ", ".join(f"{count} {name}" for name, count in sorted(checked.items())), flush=True
        )
