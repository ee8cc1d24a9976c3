"""The free game, put together."""

from adrenatray.core import dial
from adrenatray.core.contract.answers import Gauge
from adrenatray.core.contract.commands import Commands, order
from adrenatray.core.contract.game import Game, Roster
from adrenatray.core.dice import Kind
from adrenatray.core.free import characters, rolls
from adrenatray.core.free.screens import FreeScreens
from adrenatray.core.free.state import Free
from adrenatray.core.text.message import NOTHING, term
from adrenatray.core.tray.tray_commands import set_gauge, set_ruling

_COLOURS = ("4aa3ff", "f2c14e", "7fd66b", "ff8a4d", "c9a7ff", "ee8fbf")  # of the players' dials, in turn
_DICE = {"d20": "red", "d4": "green", "d6": "white", "d8": "blue", "d100": "yellow", "d10": "yellow", "d12": "black"}


def _gauges(state: Free) -> dict[str, Gauge]:
    rulings = state.rulings
    return {
        who: Gauge(
            name=character.name,
            label=term(rulings.counter),
            value=character.counter,
            colour=_COLOURS[seat % len(_COLOURS)],
            band=NOTHING,
            ring=min(character.counter / rulings.full, 1),
            meters={},
        )
        for seat, (who, character) in enumerate(state.characters.items())
    }


def _kind(shape: str, colour: str) -> Kind:
    name = "tens" if shape == "d100" else shape
    return Kind(name, colour, shape, label=name)


GAME = Game(
    key="free",
    title="Any game",
    state=Free,
    kinds={shape: _kind(shape, colour) for shape, colour in _DICE.items()},
    purposes=[rolls.FreeRoll],
    commands=Commands(dial.commands, characters.commands, rolls.commands),
    gauges=_gauges,
    set_gauge=characters.set_counter,
    sheet=characters.sheet,
    roster=Roster(characters.import_character, characters.edit, characters.remove_character),
    claims=rolls.claims,
    unclaimed=rolls.unclaimed,
    screens=FreeScreens(),
    reads="polyhedral",
    demo=[
        order(characters.create_character, name="Fighter"),
        order(characters.create_character, name="Wizard"),
        order(characters.create_character, name="Rogue"),
        order(set_ruling, field="counter", value="Hit points"),
        order(characters.save_roll, who="c1", name="Attack", notation="d20+5"),
        order(characters.save_roll, who="c1", name="Damage", notation="d8+3"),
        order(characters.save_roll, who="c2", name="Fireball", notation="8d6"),
        order(characters.save_roll, who="c3", name="Sneak", notation="2d20kh1+7"),
        order(set_gauge, who="c1", value=18),
        order(set_gauge, who="c2", value=9),
        order(set_gauge, who="c3", value=12),
    ],
)
