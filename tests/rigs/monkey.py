"""Random commands, legal and not, for any game."""

import inspect
import typing
from types import SimpleNamespace

from adrenatray.core.tray import stages
from tests.rigs.moves import NOTATIONS

WILD = [None, "", "x", -1, 0, 7, 10**12, 1.5, True, [], {}, "<b>", "all", "a\nb", ["x"], {"a": 1}]


def random_command(chance, game, table):
    """Mostly what a screen offers now, so that play gets somewhere; the rest is guessed from signatures."""
    state, roll, cast = table.state, table.roll, list(game.gauges(table.state))
    if roll and chance.random() < 0.6:
        if due := stages.due(game, state, roll):
            dice = [
                {"kind": kind, "face": chance.choice(game.kinds[kind].faces)}
                for kind in due[: chance.choice([60, 60, 60, 2])]
            ]
            return "throw", {"thrown": {"dice": dice}}
        return chance.choice(["finish", "finish", "accept", "use_loose"]), {"roll": roll.id}
    if (prompts := game.prompts(state)) and chance.random() < 0.5:
        option = chance.choice(chance.choice(prompts).options)
        return option.order
    if cast and chance.random() < 0.2:
        return "claim", {"who": chance.choice(cast), "pick": chance.choice([0, 0, 1, 2, chance.randrange(40)])}
    usual = ["roll" if game.key == "free" else "next_phase", "declare" if game.key == "outbreak" else "dial"]
    name = chance.choice([*game.commands.all, *usual * 6])
    if name.startswith("remove_") and chance.random() < 0.7 and game.key != "free":
        name = "create_survivor"
    words = [
        *_words(_library(state)),
        "hp",
        "stress",
        "dl",
        "name",
        "zone",
        "fatigue",
        "viral",
        "ready",
        "gone",
        "walk",
        "hand",
    ]
    args = {}
    for parameter in list(inspect.signature(game.commands.all[name].run).parameters.values())[1:]:
        if parameter.default is parameter.empty or chance.random() < 0.5:
            args[parameter.name] = (
                chance.choice(WILD) if chance.random() < 0.04 else _value(chance, parameter, table, cast, words)
            )
    return name, args


def _library(state):
    return getattr(state, "library", SimpleNamespace())


def _words(library):
    return [name for entries in vars(library).values() for name in entries]


def _value(chance, parameter, table, cast, words):
    state, library = table.state, _library(table.state)
    by_name = {
        "roll": [each.id for each in (table.roll, table.last) if each],
        "decision": getattr(state, "decisions", []),
        "person": getattr(state, "people", []),
        "task": getattr(state, "tasks", []),
        "group": state.fight.horde if getattr(state, "fight", None) else getattr(state, "living_groups", []),
        "archetype": getattr(library, "archetypes", []),
        "enemy": getattr(library, "enemies", []),
        "opponent": getattr(library, "opponents", []),
        "weapon": getattr(library, "weapons", []),
        "table": getattr(library, "tables", []),
        "districts": [[name] for name in getattr(library, "districts", [])],
        "through": [[zone] for zone in getattr(state, "zones", [])],
        "action": [*library.skills, *["Brawl", "Grapple", "9mm", "Machete"] * 9]
        if hasattr(library, "skills")
        else ["stunt", "heal"],
        "field": [*type(state.rulings).model_fields, *words[-12:] * 2],
        "value": [0, 1, 2, 3, 8, 20, 45, True],
        "question": [0],
        "notation": NOTATIONS,
    }
    by_name |= dict.fromkeys(("who", "other", "victim", "against"), cast) | dict.fromkeys(
        ("zone", "towards"), getattr(state, "zones", [])
    )
    by_name |= {"to": [*cast, *getattr(state, "zones", []), "ready", "gone"]} | (
        {"target": cast} if hasattr(state, "cast") else {}
    )
    if literals := _literals(parameter.annotation):
        return chance.choice(literals)
    if by_name.get(parameter.name):
        return chance.choice(list(by_name[parameter.name]))
    if "bool" in str(parameter.annotation):
        return chance.random() < 0.3
    return (
        chance.choice([0, 1, 1, 2, 3, 5])
        if "int" in str(parameter.annotation).replace("Constraints", "")
        else chance.choice(words)
    )


def _literals(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    return [value for inner in typing.get_args(annotation) for value in _literals(inner)]
