"""Turns what the reader saw into throws, and remembers those dice for when the table is asked about them."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.app.tray.sorting import sort_dice
from adrenatray.core.dice import MOST_DICE, MOST_LYING, WHATEVER, Die, Throw
from adrenatray.core.state.table import Roll
from adrenatray.core.tray import stages
from adrenatray.vision import markup
from adrenatray.vision.pixels import Bgr
from adrenatray.vision.reading import SeenDie
from adrenatray.vision.watcher import SettledThrow

_REMEMBERED = 200


@dataclass(frozen=True)
class Witnessed:
    seen: SeenDie
    reported: Die
    player: str | None  # the character whose player sent the photo; None for the table's camera and the GM


class Witness:
    def __init__(self, current: OpenCampaign) -> None:
        self._current = current
        self._dice: OrderedDict[str, Witnessed] = OrderedDict()

    def recall(self, name: str) -> Witnessed | None:
        return self._dice.get(name)

    def shapes_due(self, roll: Roll | None) -> list[str]:
        """Of each die that it waits for. None are known of a roll that takes any dice at all."""
        if roll is None or WHATEVER in roll.wanted:
            return []
        game = self._current.campaign.game
        due = stages.due(game, self._current.campaign.table.state, roll)
        return [game.kinds[kind].shape for kind in due if kind in game.kinds]

    def report(
        self, settled: SettledThrow, picture: str, source: str, colours: Mapping[str, Bgr], player: str | None = None
    ) -> Throw | None:
        """None if the game has no use for any of the dice."""
        game = self._current.campaign.game
        table = self._current.campaign.table
        seen = {die.name: die for die in (settled.reading.dice + settled.reading.maybe)[:MOST_DICE]}
        due = stages.due(game, table.state, table.roll) if table.roll else []
        dice = sort_dice(game.expecting, colours, list(seen.values()), due)
        if not dice:
            return None
        for die in dice:
            self._dice[die.seen] = Witnessed(seen[die.seen], die, player)
        while len(self._dice) > _REMEMBERED:
            self._dice.popitem(last=False)
        lying = [die.name for die in settled.lying][:MOST_LYING]
        return Throw(dice=dice, source=source, lying=lying, picture=picture)

    def keep_picture(self, settled: SettledThrow) -> str:
        """Returns its name. May run on any thread."""
        jpeg = markup.evidence(settled.picture, settled.reading.dice + settled.reading.maybe, settled.lying)
        try:
            return self._current.campaign.pictures.keep(jpeg, self._current.settings.values.picture_megabytes)
        except OSError:  # the throw matters more than its picture, and the journal will report the disk
            return ""
