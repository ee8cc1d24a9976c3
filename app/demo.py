"""The demo's props: a simulated tray to throw into, and dials on the screen."""

import asyncio
import random
from collections import Counter
from dataclasses import replace
from typing import Any, Literal

from adrenatray.app.camera import TrayCamera
from adrenatray.app.dials import Dials
from adrenatray.app.room import Room
from adrenatray.core import tray
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Shift, look_up
from adrenatray.core.tray import Stage
from adrenatray.firmware_bridge.simulated import SimulatedDial
from adrenatray.vision.render.film import DAYLIGHT, TUNGSTEN
from adrenatray.vision.simulated import Prop, SimulatedCamera

Mishap = Literal["", "cocked", "stacked", "glare", "edge", "hidden"]
Disturbance = Literal["shadow", "lamp", "hand", "sort", "nudge", "refocus"]

_LEANING_S = 8
_HAND_WAITS_S = 6
_HAND_HIDES_S = 2.5


class Demo:
    def __init__(self, room: Room, camera: TrayCamera, dials: Dials) -> None:
        self._room, self._camera, self._dials, self.tray = room, camera, dials, SimulatedCamera(seed=1)
        self._staged = list(room.campaign.game.demo_throws)
        self._props: dict[str, SimulatedDial] = {}
        room.offer("demo", self.throw, self.dial, self.bump, self.disturb)
        room.listeners.append(self._hand_out_dials)
        self._show_symbols()
        self._hand_out_dials()
        camera.start(self.tray)

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(0.1)
            for prop in self._props.values():
                prop.tick(100)

    def throw(self, faces: dict[str, list[int]] | None = None, mishap: Mishap = "") -> None:
        """Throw what the open roll needs. `faces` says how the dice land, which the reader is not told."""
        game, table = self._room.campaign.game, self._room.campaign.table
        if (roll := table.roll) is None and faces is None:
            raise NotAllowed("Press a dial first, so that the tray knows who rolls")
        wanted = Counter(tray.due(game, table.state, roll) if roll else [])
        if not (wanted or faces):
            raise NotAllowed("This roll has its dice")
        if roll and tray.stage(game, table.state, roll) is Stage.REROLLING:
            due = [roll.dice[at] for at in game.purposes[roll.purpose].rerolls(table.state, roll)]
            shown = {(game.kinds[die.kind].colour, die.face) for die in due}
            self.tray.pick_up([prop for prop in self.tray.lying if (prop.colour, prop.face) in shown])
        elif not (roll and roll.dice and wanted):  # a second handful joins the first
            self.tray.sweep()
        if faces is None and self._staged and {key: len(each) for key, each in self._staged[0].items()} == wanted:
            faces = self._staged.pop(0)
        faces = faces or {key: random.choices(game.kinds[key].faces, k=count) for key, count in wanted.items()}
        props = [self._prop(key, face) for key, each in faces.items() for face in each][:24]
        if mishap and props:
            props[-1] = replace(props[-1], mishap=mishap)
        if mishap == "hidden":
            self.tray.wait_with_hand(_HAND_HIDES_S)
        self.tray.throw(props)

    def dial(self, who: str, act: Literal["turn", "press", "hold"], clicks: Shift = 0) -> None:
        look_up(who, self._props, "dial").act(act, clicks)

    def bump(self) -> None:
        self.tray.bump()

    def disturb(self, how: Disturbance) -> None:
        """What people and cameras do to a tray. None of it is a throw."""
        match how:
            case "shadow":
                self.tray.lean_over(_LEANING_S, sways=True)
            case "lamp":
                self.tray.film.lamp = TUNGSTEN if self.tray.film.lamp == DAYLIGHT else DAYLIGHT
            case "hand":
                self.tray.wait_with_hand(_HAND_WAITS_S)
            case "sort":
                self.tray.sort(self.tray.lying[:3])
            case "nudge":
                self.tray.nudge()
            case "refocus":
                self.tray.refocus()

    def status(self) -> dict[str, Any]:
        cast = self._room.campaign.gauges
        return {"dials": {who: prop.link.view for who, prop in self._props.items() if who in cast}}

    def _prop(self, key: str, face: int) -> Prop:
        kind = look_up(key, self._room.campaign.game.kinds, "kind of die")
        if face not in kind.faces:
            raise NotAllowed(f"{kind.name} dice have no face {face}")
        return Prop(kind.colour, face, kind.shape, icons=kind.icons.get(1) == "head")

    def _show_symbols(self) -> None:
        """As a table would have by its second throw: the reader has been told once what each symbol means."""
        for key, kind in self._room.campaign.game.kinds.items():
            for face in kind.icons:
                sample = SimulatedCamera(face, 480, 540)
                sample.throw([self._prop(key, face)] * 2)
                for die in self._camera.reader.read(sample.frame(sample.free_at), sample.die_px).dice:
                    if die.symbol:
                        self._camera.dice_set.teach(die.crop, face, die.shape, symbol=True)

    def _hand_out_dials(self) -> None:
        for who in self._room.campaign.gauges:
            if who not in self._props:
                self._props[who] = SimulatedDial(f"demo_{who}", self._dials.hub, self._room.changed)
                self._dials.give(f"demo_{who}", [who])
