"""Joins dials and smart dice to the table: whose each dial is, and what its input does."""

import asyncio
import time
from dataclasses import replace
from typing import Any, Literal

from adrenatray.app.room import Room
from adrenatray.core import dial, tray
from adrenatray.core.dial import AT_REST, Screen
from adrenatray.core.dice import Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.model import named
from adrenatray.firmware_bridge.hub import Hub
from adrenatray.firmware_bridge.protocol import Input
from adrenatray.firmware_bridge.radio import Radio
from adrenatray.firmware_bridge.smart_dice import SmartDice
from adrenatray.firmware_bridge.trust import Problem
from adrenatray.firmware_bridge.usb import Usb
from adrenatray.hardware.firmware.link import VERSION

_WHOSE = 1_000_000  # beyond the numbers that the core gives its questions
_GREY = "9aa3ad"


class Dials:
    def __init__(self, room: Room, ports: list[str]) -> None:
        self._room, self._trust = room, room.settings.values.devices
        self.hub = Hub(self, time.monotonic)
        self.smart_dice = SmartDice(self._trust, self._smart_throw, time.monotonic)
        self.usb = Usb(self.hub, self._trust, ports, room.changed)
        self.radio = Radio(self.hub, self.smart_dice, self._trust, room.changed)
        self._cursors: dict[str, int] = {}
        self._counts: dict[str, int] = {}  # by character: what their dial was turned to while alone
        room.listeners.append(self.hub.refresh)
        room.offer("dials", self.give, self.accept, self.forget, self.look_around, self.settle_count)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            self.hub.tick()
            self.smart_dice.tick()
            game, table = self._room.campaign.game, self._room.campaign.table
            if self.smart_dice.dice and (roll := table.roll) and tray.stage(game, table.state, roll) == "rerolling":
                self.smart_dice.blink(
                    {roll.dice[at].seen for at in game.purposes[roll.purpose].rerolls(table.state, roll)}
                )

    def owners(self, dial_id: str) -> list[str]:
        """A player may run several characters. The first is the one showing."""
        cast = self._cast()
        return [who for who in self._room.campaign.journal.fact("dials", {}).get(dial_id, []) if who in cast]

    def give(self, dial_id: str, owners: list[str]) -> None:
        campaign = self._room.campaign
        owners = [named(who, self._cast(), "character") for who in dict.fromkeys(owners)]
        given = campaign.journal.fact("dials", {}) | {dial_id[:24]: owners}
        campaign.save(lambda: campaign.journal.set_facts(dials=given))

    def accept(self, kind: Literal["port", "dial", "die"], device: str, die_kind: str = "") -> None:
        in_reach = {(each.kind, each.id) for each in (*self.usb.strangers, *self.radio.strangers)}
        if (kind, device) not in in_reach and device not in self._trust.smart_dice:
            raise BadInput("That device is no longer in reach")
        if kind == "die":
            self._trust.smart_dice[device] = named(die_kind, self._room.campaign.game.kinds, "kind of die")
        else:
            (self._trust.ports if kind == "port" else self._trust.radio_dials).append(device)
        self._room.settings.save()

    def forget(self, device: str) -> None:
        self._trust.ports = [each for each in self._trust.ports if each != device]
        self._trust.radio_dials = [each for each in self._trust.radio_dials if each != device]
        self._trust.smart_dice.pop(device, None)
        self._room.settings.save()

    def look_around(self) -> None:
        self.usb.try_again()
        self.radio.look_around()

    def settle_count(self, who: str, take: bool) -> None:
        if (count := self._counts.pop(who, None)) is not None and take:
            self._room.relay("set_gauge", {"who": who, "value": count})

    def status(self) -> dict[str, Any]:
        outdated = [
            Problem(
                f"Dial {each.id} has {'old' if each.version < VERSION else 'newer'} firmware",
                "Run `adrenatray dial install`",
            )
            for each in self.hub.dials.values()
            if each.version != VERSION
        ]
        cast = self._cast()
        return {
            "dials": [(each, self.owners(each.id)) for each in self.hub.dials.values()],
            "smart_dice": self.smart_dice.dice,
            "trust": self._trust,
            "strangers": [*self.usb.strangers, *self.radio.strangers],
            "problems": [*outdated, *self.usb.problems.values(), *self.radio.problems.values()],
            "counts": {who: count for who, count in self._counts.items() if who in cast and count != cast[who].value},
        }

    # What the hub asks of its host.

    def screen(self, dial_id: str) -> Screen:
        campaign = self._room.campaign
        if who := self._showing(dial_id):
            return dial.screen(self._room.game, campaign.table, who)
        gauge = self._cast().get(self._offered(dial_id))
        lines = ("Turn to choose", "Press to take") if gauge else ("Add characters", "on the screen")
        blank = Screen("Whose dial?", "-", lines, _GREY, 0, 0, _WHOSE)
        return replace(blank, big=gauge.name, colour=gauge.colour, ring=100) if gauge else blank

    def acted(self, dial_id: str, once: str, action: Input) -> None:
        who, owners = self._showing(dial_id), self.owners(dial_id)
        if who and (action.question, action.act) == (AT_REST, "hold") and len(owners) > 1:
            self._room.relay("dials.give", {"dial_id": dial_id, "owners": [*owners[1:], owners[0]]})
        elif who:
            args = {"who": who, "question": action.question, "act": action.act, "clicks": action.clicks}
            self._room.relay("dial", args, once)
        elif action.act == "turn":
            self._cursors[dial_id] = self._cursors.get(dial_id, 0) + action.clicks
        elif (action.act, action.question) == ("press", _WHOSE) and (offered := self._offered(dial_id)):
            self._room.relay("dials.give", {"dial_id": dial_id, "owners": [offered]})

    def counted(self, dial_id: str, count: int) -> None:
        if (who := self._showing(dial_id)) and count != self._cast()[who].value:
            self._counts[who] = count

    def changed(self) -> None:
        self._room.changed()

    def _showing(self, dial_id: str) -> str:
        owners, roll = self.owners(dial_id), self._room.campaign.table.roll
        return roll.who if roll and roll.who and roll.who in owners else next(iter(owners), "")

    def _offered(self, dial_id: str) -> str:
        """Characters without a dial come first."""
        taken = {who for other in self.hub.dials for who in self.owners(other)}
        cast = sorted(self._cast(), key=lambda who: who in taken)
        return cast[self._cursors.get(dial_id, 0) % len(cast)] if cast else ""

    def _cast(self) -> dict[str, Any]:
        return self._room.campaign.gauges

    def _smart_throw(self, throw: Throw) -> None:
        if self._room.campaign.table.roll:  # a die fiddled with in the hand reports rolls too
            self._room.relay("throw", {"thrown": throw})
