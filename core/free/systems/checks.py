"""Whether the parts of a system's file fit together, so that no roll can fail at the table."""

from collections import Counter
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

from adrenatray.core.errors import BadInput
from adrenatray.core.free.kinds import SHAPES
from adrenatray.core.free.systems.attempt import ANY, OF_THE_DICE, REROLLED, Attempt
from adrenatray.core.free.systems.expressions import FACE, names_in, variable
from adrenatray.core.free.systems.schema import Option, Result, Rule, Setting, System, SystemDie
from adrenatray.core.free.systems.words import Problem
from adrenatray.core.state.table import Detail, Roll
from adrenatray.core.text.message import NOTHING, Message, listed

_OURS = (*OF_THE_DICE, FACE, ANY, REROLLED, "and", "or", "not")


def check(system: System) -> None:
    _once_each(rule.key for rule in system.rolls)
    _once_each(_shared_names(system))
    for one, other in permutations(system.dice, 2):
        _tell_apart(one, other)
    if unused := system.symbols.keys() - system.symbol_names:
        raise BadInput(Problem.symbol_on_no_die(name=min(unused)))
    for rule in system.rolls:
        try:
            _check_rule(system, rule)
        except BadInput as error:
            raise BadInput(Problem.in_the_roll(roll=rule.name, problem=error.reason)) from error
    try:
        TopologicalSorter({rule.key: map(variable, rule.followers) for rule in system.rolls}).prepare()
    except CycleError as error:
        raise BadInput(Problem.circle(names=listed(error.args[1][1:]))) from error


def _shared_names(system: System) -> list[str]:
    return [*_OURS, *system.symbol_names, *(each.key for each in (*system.dice, *system.counters, *system.options))]


def _once_each(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadInput(Problem.reserved(name=name) if name in _OURS else Problem.named_twice(name=name))


def _tell_apart(one: SystemDie, other: SystemDie) -> None:
    """The camera learns a picture as a number, which must then mean the same on every die of that shape."""
    if one.shape != other.shape:
        return
    if one.colour == other.colour or not one.colour:
        raise BadInput(Problem.same_look(one=one.name, other=other.name, shape=one.shape))
    for symbols in one.faces.values():
        taught = max(number for number, each in one.faces.items() if each == symbols)
        if symbols in other.faces.values() and other.faces.get(taught) != symbols:
            raise BadInput(Problem.other_number(one=one.name, other=other.name, number=taught))


def _check_rule(system: System, rule: Rule) -> None:
    if bool(rule.dice) == bool(rule.pool):
        raise BadInput(Problem.dice_or_pool())
    _among(rule.pool, [*(die.key for die in system.dice), *SHAPES], Problem.a_die())
    _once_each([*_shared_names(system), *rule.let, *rule.each])
    _check_names(system, rule)
    if rule.dial:
        turnable = [option.key for option in system.options_of(rule) if not option.is_dice]
        _among([variable(rule.dial)], turnable, Problem.an_option_of_it())
    for result in (*rule.results, *rule.notes):
        _check_result(system, result)
    for given in [{}, *(each for option in system.options_of(rule) for each in _trials(option))]:
        unthrown = Roll(purpose="", title=NOTHING, detail=Detail())
        if problem := Attempt(system, rule, given, {}, unthrown).problem:
            raise BadInput(Problem.its_dice(problem=problem))


def _trials(option: Option) -> list[dict[str, Setting]]:
    return [{option.key: setting} for setting in (["d6"] if option.is_dice else option.choices)]


def _check_names(system: System, rule: Rule) -> None:
    early = {ANY, REROLLED, *(each.key for each in (*system.counters, *system.options))}
    early |= {f"{option.key}.{variable(choice)}" for option in system.options for choice in option.choices}
    of_a_die = {*system.symbol_names, *(die.key for die in system.dice)}
    late = {*early, *of_a_die, *rule.each, *OF_THE_DICE}
    for name, expression in rule.let.items():
        _known(expression, late, late)
        late.add(name)
        if names_in(expression) <= early:
            early.add(name)
    for expression in rule.early_expressions():
        _known(expression, early, late)
    for name, expression in rule.each.items():
        _known(expression, {*early, *of_a_die, FACE}, late)
        of_a_die.add(name)
    _known(rule.reroll, {*late, FACE}, late)
    for expression in rule.late_expressions():
        _known(expression, late, late)


def _known(expression: str, here: set[str], anywhere: set[str]) -> None:
    for name in sorted(names_in(expression) - here):
        if name == FACE or name in anywhere:
            raise BadInput(Problem.not_known_yet(name=name, text=repr(expression)))
        raise BadInput(Problem.unknown_name(name=name, text=repr(expression)))


def _check_result(system: System, result: Result) -> None:
    _among(result.change, [counter.key for counter in system.counters], Problem.a_counter())
    follower = system.rule(result.then) if result.then else None
    if result.then and follower is None:
        raise BadInput(Problem.is_not(name=result.then, what=Problem.a_roll()))
    settable = (
        [each.key for each in system.options_of(follower) if each.is_number or each.is_switch] if follower else []
    )
    _among(result.passing, settable, Problem.an_option_of_the_next())


def _among(names: Iterable[str], known: list[str], what: Message) -> None:
    for name in names:
        if name not in known:
            raise BadInput(Problem.is_not(name=name, what=what))
