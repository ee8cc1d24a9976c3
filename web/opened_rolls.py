"""Which rolls a command opened, so that the program which gave it can follow them."""

from collections import OrderedDict
from typing import Any

from adrenatray.core.history import engine
from adrenatray.core.state.table import Roll
from adrenatray.web.host import Host

_REMEMBERED = 100  # a retry comes within seconds


class OpenedRolls:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._by_command: OrderedDict[str, list[Roll]] = OrderedDict()

    async def by_giving(self, once: str, name: str, args: dict[str, Any], seen: str | None) -> list[Roll]:
        """Gives the command. A retry is told the same."""
        host = self._host
        before = host.table
        # Other play can come between the start and the end of a mend or a control, and those ask for no dice.
        is_immediate = name in host.game.commands.all and not engine.mended_roll(host.game, before, name, args)
        await host.command(once, name, args, seen)
        if is_immediate and once not in self._by_command:
            table = host.table
            new = [roll for roll in (*table.unfinished, table.last) if roll and roll.id > before.serial]
            self._by_command[once] = sorted(new, key=lambda roll: roll.id)
            if len(self._by_command) > _REMEMBERED:
                self._by_command.popitem(last=False)
        return self._by_command.get(once, [])
