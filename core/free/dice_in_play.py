"""Which kinds of dice the table has now, and which of them the camera should look for."""

from dataclasses import replace
from functools import lru_cache

from adrenatray.core.dice import Kind, Symbols
from adrenatray.core.free.kinds import COLOURS, PLAIN, SHAPES, Kinds, kind_of, shape_of
from adrenatray.core.free.purposes import DiceRoll, is_coloured
from adrenatray.core.free.state import Free
from adrenatray.core.free.systems import shelf
from adrenatray.core.free.systems.schema import System, SystemDie
from adrenatray.core.state.table import Roll, Table


def kinds_at(table: Table[Free]) -> Kinds:
    state = table.state
    named = [_named_by(state, roll) for roll in table.unfinished]
    handfuls = [*(throw.dice for throw in table.loose), *(roll.dice for roll in table.unfinished)]
    lying = [die.kind for dice in handfuls for die in dice]
    others = filter(is_coloured, [*state.coloured, *(kind for kinds in named for kind in kinds), *lying])
    looked_for = tuple(named[0]) if named else None
    return _kinds(state.system_text(state.system), tuple(sorted(set(others))), looked_for)


def _named_by(state: Free, roll: Roll) -> list[str]:
    return roll.detail.kinds(state, roll) if isinstance(roll.detail, DiceRoll) else list(roll.wanted)


@lru_cache(maxsize=64)
def _kinds(system_text: str, others: tuple[str, ...], looked_for: tuple[str, ...] | None) -> Kinds:
    """The first is what a keypad offers for a roll of any dice. With no roll open, the system's are looked for."""
    system = shelf.read(system_text) if system_text else None
    if system is None and not others:
        return PLAIN
    own = {die.kind: _of_the_system(system, die) for die in system.dice} if system else {}
    pooled = [system.kind_of(name) for name in system.rolls[0].pool] if system else []
    looked_for = tuple(own) if looked_for is None else looked_for
    kinds = Kinds()
    for key in dict.fromkeys([*pooled[:1], *own, *SHAPES, *others]):
        kind = own.get(key) or kind_of(key)
        rivals = [other for other in looked_for if other != key and shape_of(other) == kind.shape]
        is_expected = key in looked_for or not (rivals or is_coloured(key))
        if is_expected and not is_coloured(key):
            kind = replace(kind, colour=_unlike(kind.colour, rivals))
        kinds[key] = replace(kind, is_expected=is_expected)
    return kinds


def _of_the_system(system: System, die: SystemDie) -> Kind:
    symbols = {}
    for number, names in die.faces.items():
        face = 0 if (die.shape, number) == ("d10", 10) else number
        signs = "".join(system.symbols.get(name, name[:1].upper()) for name in names)
        symbols[face] = Symbols(tuple(name.replace("_", " ") for name in names), signs)
    kind = replace(kind_of(die.kind), symbols=symbols)
    if not die.colour:
        return kind
    return replace(kind, name=die.name.lower(), label="" if die.shape == "d6" else kind.label)


def _unlike(colour: str, rivals: list[str]) -> str:
    taken = {kind_of(rival).colour for rival in rivals}
    return next((each for each in (colour, *COLOURS) if each not in taken), colour)
