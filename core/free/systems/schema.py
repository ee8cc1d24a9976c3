"""The parts of a system's file (docs/systems.md)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, TypeAdapter, model_validator

from adrenatray.core.dice import FACES
from adrenatray.core.errors import BadInput
from adrenatray.core.free.kinds import kind_key
from adrenatray.core.free.notation import OptionalNotation
from adrenatray.core.free.systems.expressions import holes_in, names_in, variable
from adrenatray.core.free.systems.words import Problem, Say
from adrenatray.core.model import MOST_COUNT, AnyCase, Line, Model, Name, OptionalLine, named, spelled
from adrenatray.core.text.message import term

Setting = bool | int | str  # of an option
NEVER = "0"
_MOST_ENTRIES = 40
_FEW = Field(max_length=_MOST_ENTRIES)
_NOTATION: TypeAdapter[str] = TypeAdapter(OptionalNotation)
_SWITCH = TypeAdapter(bool)
_NUMBER = TypeAdapter(int)


def _readable(expression: str) -> str:
    names_in(expression)
    return expression


def _fillable(text: str) -> str:
    for hole in holes_in(text):
        names_in(hole)
    return text


def _as_text(value: Any) -> Any:
    """A plain number needs no quotes."""
    return str(int(value)) if isinstance(value, int) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Key = Annotated[Name, AfterValidator(variable)]
Expression = Annotated[Line, BeforeValidator(_as_text), AfterValidator(_readable)]
Template = Annotated[OptionalLine, AfterValidator(_fillable)]
Expressions = Annotated[dict[Key, Expression], _FEW]
Limit = Annotated[int, Field(ge=-MOST_COUNT, le=MOST_COUNT)]


class Named(Model):
    name: Name

    @property
    def key(self) -> str:
        return variable(self.name)


class SystemDie(Named):
    shape: Annotated[Literal["d4", "d6", "d8", "d10", "d12", "d20"], AnyCase] = "d6"
    colour: Annotated[Literal["", "white", "black", "red", "blue", "green", "yellow"], AnyCase] = ""
    faces: dict[int, Annotated[list[Key], BeforeValidator(_as_list), _FEW]] = {}  # the symbols on each number

    @model_validator(mode="after")
    def _has_those_faces(self) -> Self:
        for number in self.faces:
            if not 1 <= number <= len(FACES[self.shape]):
                raise ValueError(Problem.no_such_face(shape=self.shape, number=number))
        return self

    @property
    def kind(self) -> str:
        return kind_key(self.shape, self.colour)


class SystemCounter(Named):
    most: int = Field(ge=1, le=MOST_COUNT)
    starts_empty: bool = False


class Option(Named):
    """A number; or by its `default` a switch or some dice; or one of its `choices`."""

    default: bool | Limit | OptionalLine = 0
    least: Limit = -99
    most: Limit = 99
    optional: bool = False  # 0 stands for "not known"
    is_target: bool = Field(default=False, alias="target")  # the GM can set it for everyone at once
    choices: Annotated[list[Name], _FEW] = []
    values: Annotated[list[Limit | OptionalLine], _FEW] = []

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.values and len(self.values) != len(self.choices):
            raise ValueError(Problem.values_for_choices(name=self.name))
        self.checked(self.usual)
        return self

    @property
    def usual(self) -> Setting:
        if self.choices:
            return spelled(str(self.default or self.choices[0]), self.choices)
        return self.default

    @property
    def is_switch(self) -> bool:
        return isinstance(self.usual, bool)

    @property
    def is_dice(self) -> bool:
        return isinstance(self.usual, str) and not self.choices

    @property
    def is_number(self) -> bool:
        return not (self.choices or self.is_switch or self.is_dice)

    def checked(self, setting: object) -> Setting:
        """As it is stored, from whatever a page or a file sent."""
        if self.choices:
            return named(str(setting), self.choices, Say.choice_of(option=term(self.name)))
        if self.is_switch:
            return _SWITCH.validate_python(setting)
        if self.is_dice:
            return _NOTATION.validate_python(setting)
        number = _NUMBER.validate_python(setting or 0)
        if not (self.least <= number <= self.most or (self.optional and number == 0)):
            raise BadInput(Say.out_of_range(option=term(self.name), least=self.least, most=self.most))
        return number


class Result(Model):
    when: Expression = "1"
    say: Template = ""
    good: bool = True
    moment: Annotated[Literal["", "cheer", "alarm"], AnyCase] = ""
    change: Expressions = {}  # by how much, for each counter
    then: OptionalLine = ""  # the roll that follows
    passing: Expressions = Field(default={}, alias="with")  # options that are set for it

    @property
    def has_consequences(self) -> bool:
        return bool(self.change or self.then)

    def expressions(self) -> Iterator[str]:
        yield from (self.when, *holes_in(self.say), *self.change.values(), *self.passing.values())


class Rule(Named):
    """One of the system's rolls."""

    title: Template = ""
    dice: Template = ""  # in notation
    multiply_dice: Expression = "1"
    pool: Expressions = {}  # or how many of each die
    dial: OptionalLine = ""  # the option that a dial changes
    by: Annotated[Literal["roller", "opponent"], AnyCase] = "roller"  # when it follows another
    let: Expressions = {}
    each: Expressions = {}  # worked out for every die, and added up
    reroll: Expression = NEVER
    reroll_name: OptionalLine = ""
    total: Expression | None = None
    results: Annotated[list[Result], _FEW] = []  # the first that applies
    notes: Annotated[list[Result], _FEW] = []  # all that apply

    def early_expressions(self) -> Iterator[str]:
        """Those that are worked out before there are dice."""
        yield from (*holes_in(self.title), *holes_in(self.dice), self.multiply_dice, *self.pool.values())

    def late_expressions(self) -> Iterator[str]:
        if self.total:
            yield self.total
        for result in (*self.results, *self.notes):
            yield from result.expressions()

    @cached_property
    def mentions(self) -> set[str]:
        others = (*self.let.values(), *self.each.values(), self.reroll)
        expressions = (*self.early_expressions(), *others, *self.late_expressions())
        return {name.partition(".")[0] for expression in expressions for name in names_in(expression)}

    def sets_its_dice(self, option: Option) -> bool:
        expressions = (*holes_in(self.dice), self.multiply_dice, *self.pool.values())
        return any(option.key in names_in(expression) for expression in expressions)

    @property
    def followers(self) -> list[str]:
        return [result.then for result in (*self.results, *self.notes) if result.then]


class System(Named):
    format: Literal[1] = 1
    conditions: Annotated[list[Name], _FEW] = []
    symbols: Annotated[dict[Key, Annotated[str, StringConstraints(min_length=1, max_length=2)]], _FEW] = {}  # as drawn
    dice: Annotated[list[SystemDie], _FEW] = []
    counters: Annotated[list[SystemCounter], _FEW] = []
    options: Annotated[list[Option], _FEW] = []
    rolls: Annotated[list[Rule], Field(min_length=1, max_length=_MOST_ENTRIES)]

    @cached_property
    def symbol_names(self) -> set[str]:
        return {symbol for die in self.dice for symbols in die.faces.values() for symbol in symbols}

    def rule(self, name: str) -> Rule | None:
        return next((rule for rule in self.rolls if rule.key == variable(name)), None)

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if option.key == variable(name)), None)

    def kind_of(self, die_name: str) -> str:
        """A pool may also name a plain shape."""
        return next((die.kind for die in self.dice if die.key == die_name), die_name)

    def options_of(self, rule: Rule) -> list[Option]:
        return [option for option in self.options if option.key in rule.mentions]

    def options_from(self, rule: Rule) -> list[Option]:
        """Its own and those of the rolls that may follow, but for any that are worked out on the way."""
        rules = [rule]
        for each in rules:
            rules += [
                later for later in self.rolls if later not in rules and later.key in map(variable, each.followers)
            ]
        passed = {key for each in rules for result in (*each.results, *each.notes) for key in result.passing}
        wanted = rule.mentions.union(*(each.mentions - passed for each in rules))
        return [option for option in self.options if option.key in wanted]
