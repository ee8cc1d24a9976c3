"""The games on offer."""

from typing import Any

from adrenatray.app.asking import with_asking
from adrenatray.core.board.game import GAME as BOARD
from adrenatray.core.chronicles.game import GAME as CHRONICLES
from adrenatray.core.contract.game import Game
from adrenatray.core.free.game import GAME as FREE
from adrenatray.core.outbreak.game import GAME as OUTBREAK

GAMES: dict[str, Game[Any]] = {game.key: with_asking(game) for game in (CHRONICLES, OUTBREAK, BOARD, FREE)}
