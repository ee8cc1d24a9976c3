"""The demo's props: a simulated tray to throw into, and dials on the screen."""

import asyncio
import random
import unicodedata
from collections import Counter
from dataclasses import replace
from typing import Literal

from adrenatray.app.hosting.dials import Dials
from adrenatray.app.open_campaign import Committed, OpenCampaign
from adrenatray.app.tray.camera import TrayCamera
from adrenatray.core.contract.commands import order
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Shift, look_up
from adrenatray.core.text.message import NOTHING, term, worded
from adrenatray.core.tray import stages, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.rolls import roll_view
from adrenatray.firmware_bridge.simulated import SimulatedDial
from adrenatray.vision.render.film import DAYLIGHT, TUNGSTEN
from adrenatray.vision.simulated import Prop, SimulatedCamera
from adrenatray.web.statuses import DemoDial, DemoStatus

Mishap = Literal["", "cocked", "stacked", "glare", "edge", "hidden"]
Disturbance = Literal["shadow", "lamp", "hand", "sort", "nudge", "refocus"]

_LEANING_S = 8
_HAND_WAITS_S = 6
_HAND_HIDES_S = 2.5
_TICK_MS = 100
_MOST_PROPS = 24  # that fit the simulated tray
_GUIDE = {
    Stage.WAITING: (worded("Now throw."), worded("The real reader will read the pixels.")),
    Stage.ASKING: (worded("The reader is not sure."), worded("One tap above settles it.")),
    Stage.REROLLING: (worded("A marked die may be thrown again."), worded("The others stay where they lie.")),
    Stage.CHOOSING: (
        worded("Turn the dial with − and + to see what each choice costs."),
        worded("Then click its face to finish."),
    ),
}


class Demo:
    def __init__(self, current: OpenCampaign, camera: TrayCamera, dials: Dials) -> None:
        self.tray = SimulatedCamera(seed=1)
        self._current = current
        self._camera = camera
        self._dials = dials
        self._staged = list(current.campaign.game.demo_throws)
        self._props: dict[str, SimulatedDial] = {}

    async def set_up(self) -> None:
        await asyncio.to_thread(self._show_symbols)
        self._current.subscribe(self._hand_out_dials)
        self._current.changed()

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_MS / 1000)
            for prop in self._props.values():
                prop.tick(_TICK_MS)

    def throw(self, faces: dict[str, list[int]] | None = None, mishap: Mishap = "") -> None:
        """Throw what the open roll needs. `faces` says how the dice land, which the reader is not told."""
        game = self._current.campaign.game
        table = self._current.campaign.table
        roll = table.roll
        if roll is None and faces is None:
            raise NotAllowed(worded("Press a dial first, so that the tray knows who rolls"))
        wanted = Counter(stages.due(game, table.state, roll) if roll else [])
        if not (wanted or faces):
            raise NotAllowed(worded("This roll has its dice"))
        if roll and not stages.takes_the_trays_dice(game, table, roll):  # as if its player had pressed first
            self._current.submit(order(tray_commands.take_tray, roll=roll.id))
        faces = faces or self._next_faces(wanted)
        props = [self._prop(key, face) for key, each in faces.items() for face in each][:_MOST_PROPS]
        if roll and stages.stage(game, table.state, roll) is Stage.REROLLING:
            due = [roll.dice[at] for at in purpose_of(roll).rerolls(table.state, roll)]
            shown = {(game.kinds[die.kind].colour, die.face) for die in due}
            self.tray.pick_up([prop for prop in self.tray.lying if (prop.colour, prop.face) in shown])
        elif not (roll and roll.dice and wanted):  # a second handful joins the first
            self.tray.sweep()
        if mishap and props:
            props[-1] = replace(props[-1], mishap=mishap)
        if mishap == "hidden":
            self.tray.wait_with_hand(_HAND_HIDES_S)
        self.tray.throw(props)

    def dial(self, who: str, act: Literal["turn", "press", "hold"], clicks: Shift = 0) -> None:
        look_up(who, self._props, worded("dial")).act(act, clicks)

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

    def status(self) -> DemoStatus:
        game = self._current.game
        table = self._current.campaign.table
        if table.roll is None:
            return self._between_rolls()
        stage = stages.stage(game, table.state, table.roll)
        due = "" if stage is Stage.ASKING else roll_view(game, table, table.roll, mendable=False).due
        return DemoStatus(*_GUIDE[stage], due, self._dial_views(table.roll.who if stage is Stage.CHOOSING else None))

    def _between_rolls(self) -> DemoStatus:
        campaign = self._current.campaign
        state = campaign.table.state
        cast = campaign.gauges
        asked = next((prompt.who for prompt in campaign.game.prompts(state) if prompt.who in cast), None)
        first = next(iter(cast), None)
        if asked:
            words = (
                worded("{name}'s dial has a question.", name=cast[asked].name),
                worded("Turn it with − and +, then click its face."),
            )
        elif first and not campaign.game.claims(state, first).rolls:
            words = worded("Go on to the next phase."), worded("Its button is in the middle panel.")
        elif first and not campaign.table.last:
            words = worded("Start here: click {name}'s dial to attack.", name=cast[first].name), NOTHING
            asked = first
        else:
            words = (
                NOTHING,
                worded(
                    "Click a dial for the next roll, or turn one to change its number. Click any die to correct it."
                ),
            )
        return DemoStatus(*words, "", self._dial_views(asked))

    def _dial_views(self, next_to_act: str | None) -> list[DemoDial]:
        views = {who: prop.link.view for who, prop in self._props.items() if who in self._current.campaign.gauges}
        return [
            DemoDial(
                who,
                _whole(view.title),
                _whole(view.big),
                [*map(_whole, view.lines)],
                f"{view.colour:06x}",
                view.ring,
                who == next_to_act,
            )
            for who, view in views.items()
        ]

    def _next_faces(self, wanted: Counter[str]) -> dict[str, list[int]]:
        if self._staged and {key: len(each) for key, each in self._staged[0].items()} == wanted:
            return self._staged.pop(0)
        kinds = self._current.campaign.game.kinds
        return {key: random.choices(kinds[key].faces, k=count) for key, count in wanted.items()}

    def _prop(self, key: str, face: int) -> Prop:
        kind = look_up(key, self._current.campaign.game.kinds, worded("kind of die"))
        if face not in kind.faces:
            raise NotAllowed(worded("{kind} dice have no face {face}", kind=term(kind.name), face=face))
        return Prop(kind.colour, face, kind.shape, icons=kind.icons.get(1) == "head")

    def _show_symbols(self) -> None:
        """As a table would have by its second throw: the reader has been told once what each symbol means."""
        for key, kind in self._current.campaign.game.kinds.items():
            for face in kind.icons:
                sample = SimulatedCamera(face, 480, 540)
                sample.throw([self._prop(key, face)] * 2)
                for die in self._camera.reader.read(sample.frame(sample.free_at), sample.die_px).dice:
                    if die.symbol:
                        self._camera.dice_set.teach(die.crop, face, die.shape, symbol=True, lean=die.lean)

    def _hand_out_dials(self, news: Committed | None) -> None:
        for who in self._current.campaign.gauges:
            if who not in self._props:
                self._props[who] = SimulatedDial(f"demo_{who}", self._dials.hub, self._current.changed)
                self._dials.give(f"demo_{who}", [who])


def _whole(text: str) -> str:
    """A dial keeps each accent apart from its letter."""
    return unicodedata.normalize("NFC", text)
