"""Joins dials and smart dice to the table: whose each dial is, and what its input does."""

import asyncio
import contextlib
import time
from dataclasses import replace
from typing import Literal

from adrenatray.app.open_campaign import OpenCampaign
from adrenatray.core import dial
from adrenatray.core.contract.answers import Gauge
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.dial import AT_REST, Screen
from adrenatray.core.dice import Throw
from adrenatray.core.errors import BadInput
from adrenatray.core.model import named
from adrenatray.core.text.message import term, worded
from adrenatray.core.tray import stages, table_commands, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.sharing import dial_of
from adrenatray.firmware_bridge.hub import Dial, Hub
from adrenatray.firmware_bridge.protocol import Input
from adrenatray.firmware_bridge.radio import Radio
from adrenatray.firmware_bridge.smart_dice import SmartDice
from adrenatray.firmware_bridge.trust import Problem
from adrenatray.firmware_bridge.usb import Usb
from adrenatray.hardware.firmware.link import VERSION
from adrenatray.web.statuses import DevicesStatus, DialStatus, Recount, SmartDieStatus

_WHOSE = dial.LAST_QUESTION + 1
_GREY = "9aa3ad"
_TICK_S = 0.5
_SMART_DICE_TICK_S = 0.1  # their throws end at a tick
_USB_WRITE_S = 0.001  # for a port's thread to wake
_LONGEST_RADIO_WRITE_S = 0.015  # that pages wait for
_FACT = "dials"
_DICE_FACT = "smart dice"  # whose each is
_LONGEST_ID = 24


class Dials:
    def __init__(self, current: OpenCampaign, ports: list[str]) -> None:
        self._current = current
        self._trust = current.settings.values.devices
        self.hub = Hub(self, time.monotonic)
        self.smart_dice = SmartDice(self._trust, self._smart_throw, time.monotonic)
        self.usb = Usb(self.hub, self._trust, ports, current.changed)
        self.radio = Radio(self.hub, self.smart_dice, self._trust, current.changed)
        self._fiddled: set[str] = set()
        self._cursors: dict[str, int] = {}
        self._counts: dict[str, int] = {}  # by character: what their dial was turned to while alone
        current.subscribe(lambda news: self.hub.refresh())

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(_SMART_DICE_TICK_S if self.smart_dice.dice else _TICK_S)
            self.hub.tick()
            self.smart_dice.tick()
            self._mention_fiddling()
            if self.smart_dice.dice:
                self.smart_dice.blink(self._due_a_reroll())

    async def have_their_screens(self) -> None:
        """Drawing pages keeps the loop and the interpreter busy, and would delay each of a dial's writes."""
        await asyncio.sleep(_USB_WRITE_S)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_RADIO_WRITE_S):
                await self.radio.has_written()

    def owners(self, dial_id: str) -> list[str]:
        """A player may run several characters. The first is the one showing."""
        cast = self._cast()
        return [who for who in self._current.campaign.journal.fact(_FACT, {}).get(dial_id, []) if who in cast]

    def give(self, dial_id: str, owners: list[str]) -> None:
        journal = self._current.campaign.journal
        owners = [named(who, self._cast(), "character") for who in dict.fromkeys(owners)]
        journal.set_facts(**{_FACT: journal.fact(_FACT, {}) | {dial_id[:_LONGEST_ID]: owners}})

    def accept(self, kind: Literal["port", "dial", "die"], device: str, die_kind: str = "") -> None:
        in_reach = {(each.kind, each.id) for each in (*self.usb.strangers, *self.radio.strangers)}
        if (kind, device) not in in_reach and device not in self._trust.smart_dice:
            raise BadInput(worded("That device is no longer in reach"))
        if kind == "die":
            self._trust.smart_dice[device] = self._kind_for(device, die_kind)
        else:
            (self._trust.ports if kind == "port" else self._trust.radio_dials).append(device)
        self._current.settings.save()

    def forget(self, device: str) -> None:
        self._trust.ports = [each for each in self._trust.ports if each != device]
        self._trust.radio_dials = [each for each in self._trust.radio_dials if each != device]
        self._trust.smart_dice.pop(device, None)
        self._current.settings.save()

    def lend_die(self, die: str, who: str) -> None:
        """With no `who`, it is anyone's."""
        if die not in self._trust.smart_dice:
            raise BadInput(worded("That die is not at the table"))
        owner = named(who, self._cast(), "character") if who else ""
        journal = self._current.campaign.journal
        journal.set_facts(**{_DICE_FACT: journal.fact(_DICE_FACT, {}) | {die: owner}})

    def reverse(self, dial_id: str, value: bool) -> None:
        if dial_id not in self.hub.dials:
            raise BadInput(worded("That dial is not at the table"))
        self._trust.reversed = [each for each in self._trust.reversed if each != dial_id]
        if value:
            self._trust.reversed.append(dial_id)
        self._current.settings.save()

    def look_around(self) -> None:
        self.usb.try_again()
        self.radio.look_around()

    def settle_count(self, who: str, take: bool) -> None:
        if (count := self._counts.pop(who, None)) is not None and take:
            self._current.submit(order(table_commands.set_gauge, who=who, value=count))

    def status(self) -> DevicesStatus:
        cast = self._cast()
        dials = [
            DialStatus(
                each.id,
                each.board,
                each.wire.kind if each.wire else "",
                self.owners(each.id),
                each.id in self._trust.reversed,
            )
            for each in self.hub.dials.values()
        ]
        outdated = [_outdated(each) for each in self.hub.dials.values() if each.version != VERSION]
        twins = [_twin(alias, given) for alias, given in self.hub.twins.items() if self.hub.linked(alias)]
        return DevicesStatus(
            dials=dials,
            offline=[cast[each.owners[0]].name for each in dials if each.owners and not each.wire],
            recounts=[
                Recount(who, cast[who].name, count, cast[who].value)
                for who, count in self._counts.items()
                if who in cast and count != cast[who].value
            ],
            smart_dice=[self._smart_die_status(die_id, kind) for die_id, kind in self._trust.smart_dice.items()],
            accepted=self._trust.radio_dials + self._trust.ports,
            strangers=[*self.usb.strangers, *self.radio.strangers],
            problems=[*outdated, *twins, *self.usb.problems.values(), *self.radio.problems.values()],
        )

    # What the hub asks of its host.

    def screen(self, dial_id: str) -> Screen:
        return replace(self._screen(dial_id), own_words=dial.own_words(self._current.language))

    def _screen(self, dial_id: str) -> Screen:
        campaign = self._current.campaign
        if who := self._showing(dial_id):
            return dial_of(self._current.game, campaign.table, who, self._current.language)
        gauge = self._cast().get(self._offered(dial_id))
        say = self._current.language.say
        if gauge:
            lines = say(worded("Turn to choose")), say(worded("Press to take"))
        else:
            lines = say(worded("Add characters")), say(worded("on the screen"))
        blank = Screen(say(worded("Whose dial?")), "-", lines, _GREY, 0, 0, _WHOSE)
        return replace(blank, big=gauge.name, colour=gauge.colour, ring=100) if gauge else blank

    def acted(self, dial_id: str, once: str, action: Input) -> None:
        if dial_id in self._trust.reversed:
            action = replace(action, clicks=-action.clicks)
        who = self._showing(dial_id)
        owners = self.owners(dial_id)
        if who and action.question == AT_REST and action.act == "hold" and len(owners) > 1:
            self._hand_over(dial_id, [*owners[1:], owners[0]])
        elif who:
            act = order(dial.dial, who=who, question=action.question, act=action.act, clicks=action.clicks)
            self._current.relay(act, once)
        elif action.act == "turn":
            self._cursors[dial_id] = self._cursors.get(dial_id, 0) + action.clicks
        elif action.act == "press" and action.question == _WHOSE and (offered := self._offered(dial_id)):
            self._hand_over(dial_id, [offered])

    def counted(self, dial_id: str, count: int) -> None:
        if (who := self._showing(dial_id)) and count != self._cast()[who].value:
            self._counts[who] = count

    def changed(self) -> None:
        self._current.changed()

    def _kind_for(self, die_id: str, wished: str) -> str:
        """A d4 that stood in for a d6 would never be noticed, and never show a 6."""
        kinds = self._current.campaign.game.kinds
        key = named(wished, kinds, worded("kind of die"))
        shape = self.radio.shape_of(die_id)
        if shape and shape != kinds[key].shape:
            raise BadInput(
                worded(
                    "That die is a {shape}, and {kind} dice are {wanted}",
                    shape=shape,
                    kind=term(kinds[key].name),
                    wanted=kinds[key].shape,
                )
            )
        return key

    def _showing(self, dial_id: str) -> str:
        owners = self.owners(dial_id)
        rolling = [roll.roller for roll in self._current.campaign.table.at_hand if roll.who in owners]
        return next(iter(rolling or owners), "")

    def _offered(self, dial_id: str) -> str:
        """Characters without a dial come first."""
        taken = {who for other in self.hub.dials for who in self.owners(other)}
        cast = sorted(self._cast(), key=lambda who: who in taken)
        return cast[self._cursors.get(dial_id, 0) % len(cast)] if cast else ""

    def _cast(self) -> dict[str, Gauge]:
        return self._current.campaign.gauges

    def _hand_over(self, dial_id: str, owners: list[str]) -> None:
        with self._current.for_a_device():
            self.give(dial_id, owners)
        self._current.changed()

    def _mention_fiddling(self) -> None:
        fiddled = {die_id for die_id, die in self.smart_dice.dice.items() if die.is_fiddled_with}
        if fiddled != self._fiddled:
            self._fiddled = fiddled
            self._current.changed()

    def _due_a_reroll(self) -> set[str]:
        game = self._current.campaign.game
        table = self._current.campaign.table
        rolls = [roll for roll in table.at_hand if stages.stage(game, table.state, roll) is Stage.REROLLING]
        return {roll.dice[at].seen for roll in rolls for at in purpose_of(roll).rerolls(table.state, roll)}

    def _die_owner(self, die_id: str) -> str:
        who = self._current.campaign.journal.fact(_DICE_FACT, {}).get(die_id, "")
        return str(who) if who in self._cast() else ""

    def _smart_die_status(self, die_id: str, kind: str) -> SmartDieStatus:
        die = self.smart_dice.dice.get(die_id)
        owner = self._die_owner(die_id)
        if die is None:
            return SmartDieStatus(
                die_id, worded("Die {id}", id=die_id), kind, owner, worded("Offline"), is_linked=False
            )
        if die.is_fiddled_with:
            return SmartDieStatus(
                die_id, die.name, kind, owner, worded("In a hand"), is_linked=True, is_fiddled_with=True
            )
        link = worded("Linked") if die.battery is None else worded("Battery {percent}%", percent=die.battery)
        return SmartDieStatus(die_id, die.name, kind, owner, link, is_linked=True)

    def _smart_throw(self, throw: Throw) -> None:
        """Dice that nobody has asked for are dropped, and a player's own answer no roll but theirs."""
        for owner in dict.fromkeys(self._die_owner(die.seen) for die in throw.dice):
            table = self._current.campaign.table
            part = throw.model_copy(update={"dice": [die for die in throw.dice if self._die_owner(die.seen) == owner]})
            if owner and (roll := table.roll_of(owner)):
                self._current.relay(order(tray_commands.throw, thrown=part, roll=roll.id))
            elif table.roll and not owner:
                self._current.relay(order(tray_commands.throw, thrown=part))


def _outdated(each: Dial) -> Problem:
    cure = worded("Install the firmware again, below")
    if each.version < VERSION:
        return Problem(worded("Dial {id} has old firmware", id=each.id), cure)
    return Problem(worded("Dial {id} has newer firmware", id=each.id), cure)


def _twin(alias: str, given: str) -> Problem:
    cure = worded(
        "The second goes by {alias}. They can change places when Adrenatray starts, so check the name on each",
        alias=alias,
    )
    return Problem(worded("Two dials have the id {given}", given=given), cure)
