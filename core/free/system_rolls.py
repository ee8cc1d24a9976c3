"""One of a system's rolls, on the tray."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from adrenatray.core.contract.answers import Setting
from adrenatray.core.contract.commands import Commands, Reach, Repeat, partial_order
from adrenatray.core.contract.purpose import Choice, Secrecy
from adrenatray.core.dice import Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.free import readings
from adrenatray.core.free.purposes import DiceRoll, name_of_the_roller, workings
from adrenatray.core.free.state import Free, FreePlay, SavedRoll, Settings
from adrenatray.core.free.systems import schema
from adrenatray.core.free.systems.attempt import Attempt
from adrenatray.core.free.systems.expressions import evaluate, variable
from adrenatray.core.free.systems.schema import Option, Result, Rule, System
from adrenatray.core.free.words import Say
from adrenatray.core.model import Name, Shift, quoted, within
from adrenatray.core.state.table import Cue, Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, either, joined, term, verbatim
from adrenatray.core.tray import flow, stages
from adrenatray.core.tray.corrections import adjust

commands = Commands()
_PLAIN_ENDING = "finish"


class _Ending(NamedTuple):
    choice: Choice
    attempt: Attempt
    result: Result | None


class SystemRoll(DiceRoll):
    key = "system"
    adjustable = ("settings",)

    system: str  # so that it goes on as it began, if the campaign picks another
    rule: str
    given: Settings = {}  # by its saved roll, or by the roll before it
    called_with: Settings = {}  # by the GM, for everyone
    settings: Settings = {}  # made on the tray
    follows: bool = False  # from another roll
    is_plain: bool = False  # nothing is thrown again for it, and nothing follows from it

    def attempt(self, state: Free, roll: Roll) -> Attempt | None:
        """None if its system has since lost this roll."""
        system = state.system_called(self.system)
        rule = system.rule(self.rule) if system else None
        if system is None or rule is None:
            return None
        character = state.characters.get(roll.who or "")
        counters = {variable(name): each.value for name, each in character.counters.items()} if character else {}
        return Attempt(system, rule, self.given | self.called_with | self.settings, counters, roll)

    def title(self, attempt: Attempt) -> Message:
        title = attempt.title
        if self.name and self.name != attempt.rule.name:
            is_a_step = self.follows or attempt.rule.title
            title = Say.step_of(name=self.name, step=attempt.title) if is_a_step else verbatim(self.name)
        option = attempt.dial_option
        if option and not option.is_number and attempt.setting(option) != option.usual:
            return Say.made_with(title=title, setting=_label(option, attempt.setting(option)))
        return title

    def kinds(self, state: Free, roll: Roll) -> list[str]:
        attempt = self.attempt(state, roll)
        if attempt is None:
            return []
        return [*map(attempt.system.kind_of, attempt.rule.pool), *(pool.kind for pool in attempt.formula.pools)]

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN if self.is_plain else Secrecy.MAY_STAY

    def adjusted(self, state: Free, roll: Roll) -> None:
        self.keep_up(state, roll)

    def keep_up(self, state: Free, roll: Roll) -> None:
        saved = state.character(roll.who).rolls.get(self.name) if roll.who and not self.follows else None
        if isinstance(saved, SavedRoll) and variable(saved.roll) == variable(self.rule):
            self.given = saved.options
        if attempt := self.attempt(state, roll):
            roll.title = self.title(attempt)
            self.is_plain = attempt.is_plain

    def wanted(self, state: Free, roll: Roll) -> dict[str, int]:
        attempt = self.attempt(state, roll)
        return attempt.wanted if attempt else {}

    def prospect(self, state: Free, roll: Roll) -> Message:
        attempt = self.attempt(state, roll)
        return attempt.in_short if attempt and self.name else NOTHING

    def hints(self, state: Free, roll: Roll) -> list[Message]:
        attempt = self.attempt(state, roll)
        if attempt is None:
            return []
        hints = [*readings.in_words(attempt.formula), *readings.how_to_throw(attempt.formula)]
        return [Say.as_many_as_land(), *hints] if attempt.takes_any_dice else hints

    def any_number_of(self, state: Free, roll: Roll) -> list[str]:
        attempt = self.attempt(state, roll)
        return attempt.uncounted_kinds if attempt and attempt.takes_any_dice and not roll.dice else []

    def warnings(self, state: Free, roll: Roll) -> list[Message]:
        attempt = self.attempt(state, roll)
        if attempt is None:
            return [Say.rule_is_gone()]
        return [Say.cannot_be_thrown(problem=attempt.problem)] if attempt.problem else []

    def could_be_helped(self, state: Free, roll: Roll) -> bool:
        return bool(self.warnings(state, roll)) and not roll.accepted

    def setting(self, state: Free, roll: Roll) -> Setting | None:
        attempt = self.attempt(state, roll)
        option = attempt.dial_option if attempt else None
        if attempt is None or option is None:
            return None
        now = attempt.setting(option)
        lower, higher = (_label(option, _stepped(option, now, by)) for by in (-1, 1))
        change = partial_order(set_option, roll=roll.id, option=option.key)
        return Setting(
            name=term(option.name),
            showing=_label(option, now),
            lower=lower,
            higher=higher,
            order=change,
            goes_round=not option.is_number,
            changes_the_dice=attempt.rule.sets_its_dice(option),
            is_usual=now == option.usual,
        )

    def rerolls(self, state: Free, roll: Roll) -> list[int]:
        attempt = self.attempt(state, roll)
        return attempt.rerolls if attempt else []

    def reroll_name(self, state: Free, roll: Roll) -> Message:
        attempt = self.attempt(state, roll)
        return term(attempt.rule.reroll_name) if attempt else NOTHING

    def take_reroll(self, state: Free, roll: Roll, throw: Throw) -> list[Die] | None:
        """Dice that the reroll adds may come in the same handful."""
        attempt = self.attempt(state, roll)
        if attempt is None:
            return None
        places = Counter(roll.dice[at].kind for at in attempt.rerolls)
        room = Counter() if attempt.is_rerolled else attempt.added_by_a_reroll.copy()
        again, added = [], []
        for die in throw.dice:
            if not places[die.kind] and room[die.kind]:
                room[die.kind] -= 1
                added.append(die.model_copy())
            else:
                places -= Counter([die.kind])
                again.append(die)
        dice = super().take_reroll(state, roll, throw.model_copy(update={"dice": again}))
        return dice and [*dice, *added]

    def choices(self, state: Free, roll: Roll) -> list[Choice]:
        return [ending.choice for ending in self._endings(state, roll)] or super().choices(state, roll)

    def nearest_choice(self, key: str, choices: list[Choice]) -> Choice | None:
        """The dice now settle what the table had to."""
        return choices[0] if len(choices) == 1 else None

    def outcome(self, state: Free, roll: Roll, choice: Choice) -> Outcome:
        ending = self._ending(state, roll, choice)
        if ending is None or ending.attempt.problem:
            return Outcome(headline=Say.no_result(), lines=self.warnings(state, roll), is_verdict=False)
        _, attempt, result = ending
        notes = [attempt.say(note) for note in attempt.notes if note.say]
        return Outcome(
            headline=_headline(attempt, result),
            lines=notes if attempt.rule.pool else [*workings(attempt.reckoning), *notes],
            good=result is None or result.good,
            is_verdict=result is not None and any(not each.good for each in attempt.rule.results),
            marks=attempt.marks,
            total=attempt.total,
            score=max(attempt.total, 0) if result is None or result.good else 0,
        )

    def finish(self, play: FreePlay, roll: Roll, choice: Choice) -> None:
        ending = self._ending(play.state, roll, choice)
        if ending is None or ending.attempt.problem:
            self.record(play, roll, "", 0)
            return
        _, attempt, result = ending
        self.record(play, roll, "" if self.follows else self.name or attempt.rule.name, attempt.total)
        if roll.secret:
            return
        name = name_of_the_roller(play, roll)
        if result:
            play.tell(Say.comes_to(name=name, title=roll.title, result=_told(attempt, result)))
        else:
            play.tell(Say.rolls_told(name=name, title=roll.title, result=attempt.total))
        applying = [result, *attempt.notes] if result else attempt.notes
        for each in applying:
            _change_counters(play, attempt, each)
            if each.moment:
                text = stages.name_of(play.game, play.state, roll)
                cue: Cue = "trouble" if each.moment == "alarm" else "skill"
                play.banner(each.moment, _headline(attempt, each), text, roll.who, cue)
        play.call(*(self._follower(play.state, attempt, each) for each in applying if each.then))

    def _follower(self, state: Free, attempt: Attempt, result: Result) -> Roll:
        rule = attempt.system.rule(result.then)
        assert rule
        given = dict(attempt.given)
        for key, expression in result.passing.items():
            option = attempt.system.option(key)
            assert option
            value = evaluate(expression, attempt.scope) or 0
            given[key] = bool(value) if option.is_switch else within(value, option.least, option.most)
        who = attempt.roll.who
        if rule.by == "opponent":
            others = [other for other in state.characters if other != who]
            who = others[0] if len(others) == 1 else None
        name = self.name if who == attempt.roll.who else ""
        return _titled(state, SystemRoll(system=self.system, rule=rule.name, name=name, given=given, follows=True), who)

    def _ending(self, state: Free, roll: Roll, choice: Choice) -> _Ending | None:
        return next((ending for ending in self._endings(state, roll) if ending.choice.key == choice.key), None)

    def _endings(self, state: Free, roll: Roll) -> list[_Ending]:
        """Several, if the table must say which die is which, or whether a roll with no target has hit."""
        attempt = self.attempt(state, roll)
        if attempt is None:
            return []
        ways: dict[int, Attempt] = {}
        for front in attempt.deal.muddled:
            way = replace(attempt, front=front)
            ways.setdefault(way.total, way)
        if len(ways) <= 1:
            return _endings_of(attempt, "", Say.done())
        return [
            each for way in ways.values() for each in _endings_of(way, f"die {way.front} ", verbatim(str(way.total)))
        ]


def _endings_of(attempt: Attempt, prefix: str, label: Message) -> list[_Ending]:
    """The first claims nothing that the dice do not show, since it is taken when play moves on."""
    why = Say.which_is_which() if prefix else NOTHING
    others = either(_headline(attempt, result) for result in attempt.open_results.values())
    plain = Choice(prefix + _PLAIN_ENDING, label, verdict=why, others=others and Say.or_else(result=others))
    endings = [_Ending(plain, attempt, attempt.verdict)]
    for at, result in attempt.open_results.items():
        verdict = Say.then(roll=term(result.then)) if result.then else NOTHING
        endings.append(
            _Ending(Choice(f"{prefix}result {at}", _headline(attempt, result), verdict=verdict), attempt, result)
        )
    return endings


def _headline(attempt: Attempt, result: Result | None) -> Message:
    return attempt.say(result) if result and result.say else verbatim(str(attempt.total))


def _told(attempt: Attempt, result: Result) -> Message:
    """A roll that follows takes this one's place on the display at once, so the story has its notes too."""
    notes = [attempt.say(note) for note in attempt.notes if not note.moment] if result.then else []
    return joined([_headline(attempt, result), *notes], " · ")


def _change_counters(play: FreePlay, attempt: Attempt, result: Result) -> None:
    if attempt.roll.who is None:
        return
    character = play.state.character(attempt.roll.who)
    for name, counter in character.counters.items():
        by = evaluate(result.change.get(variable(name), "0"), attempt.scope) or 0
        over = counter.value + by - counter.most
        value = within(counter.value + by, 0, counter.most)
        if over > 0:
            play.log(Say.counter_runs_over(name=character.name, counter=term(name), most=counter.most, over=over))
        elif value != counter.value:
            play.log(Say.counter_is(name=character.name, counter=term(name), value=value))
        counter.value = value


def _label(option: Option, setting: schema.Setting) -> Message:
    if option.choices:
        return term(str(setting))
    if option.is_switch:
        return term(option.name) if setting else Say.switched_off(option=term(option.name))
    return joined([term(option.name), str(setting)], " ")


def _stepped(option: Option, setting: schema.Setting, by: int) -> schema.Setting:
    if option.choices:
        return option.choices[(option.choices.index(str(setting)) + by) % len(option.choices)]
    if option.is_switch:
        return bool(setting) != bool(by % 2)
    if option.is_dice:
        raise BadInput(Say.is_no_number(option=term(option.name)))
    number = min(int(setting) + by, option.most)
    if option.optional and number < option.least:
        return option.least if by > 0 else 0
    return max(number, option.least)


def _titled(state: Free, purpose: SystemRoll, who: str | None) -> Roll:
    roll = purpose.roll(term(purpose.rule), who)
    purpose.keep_up(state, roll)
    return roll


def system_roll(state: Free, rule: Rule, who: str | None, name: str = "", target: int | None = None) -> Roll:
    """With `name`, it is their saved roll."""
    system = state.rules
    assert system
    targets = [option for option in system.options_of(rule) if option.is_target and target is not None]
    called_with = {option.key: option.checked(target) for option in targets}
    return _titled(state, SystemRoll(system=state.system, rule=rule.name, name=name, called_with=called_with), who)


def checked_settings(system: System, rule: Rule, settings: dict[str, Any]) -> dict[str, schema.Setting]:
    """Without those that are as they would be anyway."""
    checked = {}
    for name, setting in settings.items():
        option = _option(system.options_from(rule), name)
        if (value := option.checked(setting)) != option.usual:
            checked[option.key] = value
    return checked


def _option(options: list[Option], name: str) -> Option:
    found = next((option for option in options if option.key == variable(name)), None)
    if found is None:
        raise BadInput(Say.no_such_option(name=quoted(name), options=joined(term(option.name) for option in options)))
    return found


@commands("roller", Reach.ANY_ROLL, repeat=Repeat.COUNTS)
def set_option(play: FreePlay, roll: int, option: Name, value: Any = None, by: Shift | None = None) -> None:
    """Before or after the throw."""
    found = flow.unfinished_roll(play.table, roll)
    purpose = found.detail
    attempt = purpose.attempt(play.state, found) if isinstance(purpose, SystemRoll) else None
    if attempt is None or not isinstance(purpose, SystemRoll):
        raise NotAllowed(Say.has_no_options())
    meant = _option(attempt.system.options_from(attempt.rule), option)
    was = attempt.setting(meant)
    setting = meant.checked(value) if by is None else _stepped(meant, was, by)
    if setting == was:
        return
    adjust(play, roll, "settings", purpose.settings | {meant.key: setting})
    if found.dice:
        play.log(Say.option_is(option=term(meant.name), setting=_said(setting)))


def _said(setting: schema.Setting) -> Message:
    if isinstance(setting, bool):
        return Say.yes() if setting else Say.no()
    return term(str(setting))
