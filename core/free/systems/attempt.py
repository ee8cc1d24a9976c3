"""The engine: one of a system's rolls, with its options, its roller's counters and the dice so far."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from adrenatray.core.dice import WHATEVER, Die
from adrenatray.core.free import dealing, notation, reckoning
from adrenatray.core.free.formula import Formula, Pool, Sum
from adrenatray.core.free.kinds import ADDED_UP, TENS, shape_of
from adrenatray.core.free.systems import texts
from adrenatray.core.free.systems.expressions import DICE, FACE, Scope, Value, evaluate, filled, names_in, variable
from adrenatray.core.free.systems.schema import NEVER, Option, Result, Rule, Setting, System
from adrenatray.core.state.table import Mark, Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term, verbatim
from adrenatray.core.text.problems import reason_of
from adrenatray.core.tray.words import Say

REROLLED = "rerolled"
ANY = "any"
TOTAL = "total"
OF_THE_DICE = (TOTAL, "natural", "highest", "lowest", DICE)
CRITICAL = "critical"
BANE = "bane"
_MARKS = (CRITICAL, Mark.SUCCESS, BANE)  # a die that has a symbol or a value of this name is marked with the first
_NOTHING_ADDED = re.compile(r" [+-] 0\b")
_NO_DICE = Formula(Sum(()))


@dataclass(frozen=True)
class Attempt:
    system: System
    rule: Rule
    given: Mapping[str, Setting]
    counters: Mapping[str, int]
    roll: Roll
    front: int = 0  # of dice that landed together, the one that has a part of its own

    def setting(self, option: Option) -> Setting:
        """One that no longer fits, since the system was changed, counts as not given."""
        with suppress(KeyError, ValueError):
            return option.checked(self.given[option.key])
        return option.usual

    @property
    def dial_option(self) -> Option | None:
        return self.system.option(self.rule.dial) if self.rule.dial else None

    @property
    def is_plain(self) -> bool:
        """Whatever the dice show, none is thrown again, and nothing follows."""
        rule = self.rule
        goes_on = rule.reroll != NEVER or any(pool.reroll or pool.explosion for pool in self.formula.pools)
        return not (goes_on or any(result.has_consequences for result in (*rule.results, *rule.notes)))

    @property
    def is_rerolled(self) -> bool:
        return any(die.first is not None for die in self.roll.dice)

    @property
    def in_short(self) -> Message:
        """Its dice, if they are known."""
        if self.problem or self.takes_any_dice:
            return NOTHING
        if self.rule.pool:
            return pools_in_short(self.formula.pools)
        return verbatim(_NOTHING_ADDED.sub("", self._notation("0")).replace("+ -", "- "))

    @property
    def formula(self) -> Formula:
        return self._read[0]

    @property
    def problem(self) -> Message:
        """Why real dice cannot play it with these options."""
        return self._read[1]

    @cached_property
    def takes_any_dice(self) -> bool:
        """Nobody has said how many."""
        if self.rule.pool:
            return self._evaluate_early(next(iter(self.rule.pool.values()))) is None
        if not any(option.is_dice and not self.setting(option) for option in self.system.options_of(self.rule)):
            return False
        try:
            notation.formula(self._notation("0"))
        except ValueError:
            return True
        return False

    @property
    def uncounted_kinds(self) -> list[str]:
        if not self.rule.pool:
            return list(ADDED_UP)
        return [kind for kind, count in self._counts(self._early).items() if count is None]

    @property
    def wanted(self) -> dict[str, int]:
        if self.takes_any_dice and not (self.roll.dice and self.formula.pools):
            return {**self.deal.wanted, WHATEVER: 1}
        return self.deal.wanted

    @cached_property
    def deal(self) -> dealing.Deal:
        return dealing.deal(self.formula, self.roll)

    @cached_property
    def reckoning(self) -> reckoning.Reckoning:
        return reckoning.reckon(self.formula, self.roll.dice, self.deal.with_in_front(self.front))

    @property
    def total(self) -> int:
        return self.scope.values[TOTAL] or 0

    @property
    def rerolls(self) -> list[int]:
        """Each die once at most, and none that the reroll itself added."""
        if due := dealing.rerolls(self.formula, self.roll):
            return due
        if self.rule.reroll == NEVER:
            return []
        dice = self.roll.dice
        added = self.added_by_a_reroll if self.is_rerolled else Counter()
        late = {at for kind, count in added.items() for at in self._places_of(kind)[self._thrown_first(kind, count) :]}
        return [
            at
            for at, own in self._dice.items()
            if dice[at].first is None
            and at not in late
            and evaluate(self.rule.reroll, Scope({**self.scope.values, **own}, self.scope.dice))
        ]

    @cached_property
    def added_by_a_reroll(self) -> Counter[str]:
        """By kind, as a push adds a stress die."""
        before, after = (self._counts(self._early_values(rerolled)) for rerolled in (False, True))
        return Counter({kind: (after[kind] or 0) - (before[kind] or 0) for kind in after}) + Counter()

    @property
    def marks(self) -> list[str]:
        marks = list(self.reckoning.marks)
        for at, own in self._dice.items():
            marks[at] = next((mark for mark in _MARKS if own.get(mark)), marks[at])
        return marks

    @cached_property
    def verdict(self) -> Result | None:
        """None if no result applies, or a blank option leaves it open."""
        for result in self.rule.results:
            applies = evaluate(result.when, self.scope)
            if applies is None or applies:
                return result if applies else None
        return None

    @property
    def open_results(self) -> dict[int, Result]:
        """Those that the table must settle because something follows from them, by their place in the file."""
        if self.verdict:
            return {}
        results = enumerate(self.rule.results)
        return {at: each for at, each in results if each.has_consequences and evaluate(each.when, self.scope) is None}

    @property
    def notes(self) -> list[Result]:
        return [note for note in self.rule.notes if evaluate(note.when, self.scope)]

    @property
    def title(self) -> Message:
        return texts.said(self.rule.title, Scope(self._early), self._words) or term(self.rule.name)

    def say(self, result: Result) -> Message:
        return texts.said(result.say, self.scope, self._words)

    @cached_property
    def scope(self) -> Scope:
        numbers = [self.reckoning.numbers[at] for at in self._dice]
        values = dict(self._early)
        for name in (*self._names_of_a_die, *self.rule.each):
            values[name] = sum(own[name] or 0 for own in self._dice.values())
        values[TOTAL] = self.reckoning.total
        values["natural"] = next((number for _, number in self.reckoning.kept), 0)
        values["highest"] = max(numbers, default=0)
        values["lowest"] = min(numbers, default=0)
        values[DICE] = len(numbers)
        scope = Scope(values, list(self._dice.values()))
        for name, expression in self.rule.let.items():
            if name not in values:
                values[name] = evaluate(expression, scope)
        if self.rule.total:
            values[TOTAL] = evaluate(self.rule.total, scope)
        return scope

    @cached_property
    def _early(self) -> dict[str, Value]:
        return self._early_values(self.is_rerolled)

    def _early_values(self, rerolled: bool) -> dict[str, Value]:
        """All that does not depend on the faces."""
        values: dict[str, Value] = {REROLLED: int(rerolled), ANY: None}
        values |= {counter.key: self.counters.get(counter.key, 0) for counter in self.system.counters}
        for option in self.system.options_of(self.rule):
            values |= _values_of(option, self.setting(option))
        for name, expression in self.rule.let.items():
            if names_in(expression) <= values.keys():
                values[name] = evaluate(expression, Scope(values))
        return values

    def _evaluate_early(self, expression: str) -> Value:
        return evaluate(expression, Scope(self._early))

    @property
    def _words(self) -> dict[str, Message]:
        """The options that are words rather than numbers, as they are said."""
        options = self.system.options_of(self.rule)
        choices = {option.key: term(str(self.setting(option))) for option in options if option.choices}
        return choices | {option.key: verbatim(str(self.setting(option))) for option in options if option.is_dice}

    @cached_property
    def _read(self) -> tuple[Formula, Message]:
        try:
            formula = self._from_the_pool() if self.rule.pool else self._from_notation()
            notation.check(formula)
        except ValueError as error:
            return _NO_DICE, reason_of(error)
        return formula, NOTHING

    def _from_the_pool(self) -> Formula:
        """A count that is not known is as many as have landed."""
        pools = []
        for kind, count in self._counts(self._early).items():
            count = len(self._places_of(kind)) if count is None else count
            if count > 0:
                pools.append(Pool.of_kind(kind, count))
        return Formula(Sum(tuple(pools)))

    def _counts(self, values: Mapping[str, Value]) -> dict[str, Value]:
        return {self.system.kind_of(name): evaluate(count, Scope(values)) for name, count in self.rule.pool.items()}

    def _places_of(self, kind: str) -> list[int]:
        return [at for at, die in enumerate(self.roll.dice) if kind in (die.kind, shape_of(die.kind))]

    def _thrown_first(self, kind: str, added: int) -> int:
        return (self._counts(self._early)[kind] or 0) - added

    def _from_notation(self) -> Formula:
        if self.takes_any_dice:
            shapes = Counter(shape_of(die.kind) for die in self.roll.dice if shape_of(die.kind) != TENS)
            landed = "+".join(f"{count}{shape}" for shape, count in shapes.items())
            return notation.formula(self._notation(landed)) if landed else _NO_DICE
        times = max(self._evaluate_early(self.rule.multiply_dice) or 1, 1)
        return notation.formula(self._notation("0")).with_pools(lambda pool: _multiplied(pool, times))

    def _notation(self, for_blanks: str) -> str:
        written = {}
        for option in self.system.options_of(self.rule):
            setting = self.setting(option)
            if option.is_dice:
                written[option.key] = notation.without_comment(str(setting)) if setting else for_blanks
            elif option.values:
                written[option.key] = str(option.values[option.choices.index(str(setting))])
        values = {name: value or 0 for name, value in self._early.items()}
        return filled(self.rule.dice, Scope(values), written)

    @cached_property
    def _names_of_a_die(self) -> list[str]:
        return [*(die.key for die in self.system.dice), *self.system.symbol_names]

    @cached_property
    def _dice(self) -> dict[int, dict[str, Value]]:
        """What is known of each die that belongs to the roll, by its place."""
        known: dict[tuple[str, int], dict[str, Value]] = {}
        dice = {}
        for at, number in sorted(self.reckoning.numbers.items()):
            die = self.roll.dice[at]
            if (die.kind, number) not in known:
                known[die.kind, number] = self._values_on(die, number)
            dice[at] = known[die.kind, number]
        return dice

    def _values_on(self, die: Die, number: int) -> dict[str, Value]:
        own: dict[str, Value] = {FACE: number, **dict.fromkeys(self._names_of_a_die, 0)}
        described = {each.kind: each for each in self.system.dice}
        if found := described.get(die.kind) or described.get(shape_of(die.kind)):
            own[found.key] = 1
            own |= Counter(found.faces.get(die.face or 10, []))
        for name, expression in self.rule.each.items():
            own[name] = evaluate(expression, Scope({**self._early, **own}))
        return own


def _values_of(option: Option, setting: Setting) -> dict[str, Value]:
    """Each choice is also a condition, as in `rerolls.ones`. Text counts as whether there is any."""
    if option.choices:
        at = option.choices.index(str(setting))
        value = option.values[at] if option.values else at
        chosen = {f"{option.key}.{variable(choice)}": int(choice == setting) for choice in option.choices}
        return {option.key: value if isinstance(value, int) else int(bool(value)), **chosen}
    if isinstance(setting, str):
        return {option.key: int(bool(setting))}
    return {option.key: None if option.optional and not setting else int(setting)}


def pools_in_short(pools: list[Pool]) -> Message:
    return joined(map(_in_short, pools), " + ")


def _in_short(pool: Pool) -> Message:
    if pool.colour:
        return Say.dice_of_kind(count=pool.count, kind=term(pool.colour))
    return verbatim(f"{pool.count}{pool.shape}")


def _multiplied(pool: Pool, times: int) -> Pool:
    selection = pool.selection and replace(pool.selection, count=pool.selection.count * times)
    return replace(pool, count=pool.count * times, selection=selection)
