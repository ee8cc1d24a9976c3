"""The controls of a roll that is on the tray, or has just been finished."""

from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import Button, Form, Menu, Number, Part, Picker, Switch, Text, TextEntry, TextField
from adrenatray.core.free import building, calls, characters, readings
from adrenatray.core.free.building import Twist
from adrenatray.core.free.formula import Pool
from adrenatray.core.free.rolls import FreeRoll
from adrenatray.core.free.screens.words import Say
from adrenatray.core.free.state import Free
from adrenatray.core.free.system_rolls import SystemRoll, set_option
from adrenatray.core.free.systems.attempt import Attempt, pools_in_short
from adrenatray.core.free.systems.schema import Option
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message, joined, term
from adrenatray.core.tray.corrections import adjust

_TWISTS = {
    Twist.HIGHEST: Say.keep_highest(),
    Twist.LOWEST: Say.keep_lowest(),
    Twist.DROP_LOWEST: Say.drop_lowest(),
    Twist.EXPLODE: Say.explode(),
    Twist.REROLL_ONES: Say.reroll_ones(),
    Twist.COUNT: Say.count_dice(),
}


def offers(state: Free, roll: Roll) -> list[Part]:
    purpose = roll.detail
    if isinstance(purpose, FreeRoll):
        return [*_readings(purpose, roll), *_builder(purpose, roll)]
    attempt = purpose.attempt(state, roll) if isinstance(purpose, SystemRoll) else None
    if attempt is None:
        return []
    parts: list[Part] = []
    if attempt.rule.reroll_name and attempt.rerolls and not roll.kept:
        parts.append(Text(_how_to_reroll(attempt)))
    for option in attempt.system.options_of(attempt.rule):
        if _is_foremost(attempt, option):
            parts += _foremost(attempt, option)
        if option.is_dice and not roll.dice:
            parts += _readings_of_an_option(attempt, option)
    return parts


def adjustments(state: Free, roll: Roll) -> list[Part]:
    purpose = roll.detail
    if isinstance(purpose, FreeRoll):
        change = partial_order(adjust, roll=roll.id, field="notation")
        field = TextField(f"notation-{roll.id}", Say.count_it_as(), purpose.notation, change)
        saving = _saving(roll, purpose.name, notation=purpose.notation) if purpose.notation else []
        return [field, *(_readings(purpose, roll) if roll.outcome else []), *saving]
    attempt = purpose.attempt(state, roll) if isinstance(purpose, SystemRoll) else None
    if attempt is None or not isinstance(purpose, SystemRoll):
        return []
    options = attempt.system.options_of(attempt.rule)
    controls = [_control(attempt, each) for each in options if roll.outcome or not _is_foremost(attempt, each)]
    if purpose.follows or purpose.system != state.system:
        return controls
    own = [each for each in attempt.system.options_from(attempt.rule) if not each.is_target]
    settings = {each.key: attempt.setting(each) for each in own}
    return [*controls, *_saving(roll, purpose.name, system_roll=purpose.rule, options=settings)]


def _how_to_reroll(attempt: Attempt) -> Message:
    name = term(attempt.rule.reroll_name)
    if attempt.is_rerolled or not attempt.added_by_a_reroll:
        return Say.reroll_by_throwing(name=name)
    added = [Pool.of_kind(kind, count) for kind, count in attempt.added_by_a_reroll.items()]
    return Say.reroll_with_more(name=name, dice=pools_in_short(added))


def _readings(purpose: FreeRoll, roll: Roll) -> list[Part]:
    """Each button says what it would mean instead."""
    buttons: list[Part] = []
    for each in readings.other_readings(purpose.notation):
        taking = order(calls.take_reading, roll=roll.id, notation=each.notation)
        if roll.outcome:
            taking = order(adjust, roll=roll.id, field="notation", value=each.notation)
        buttons.append(Button(Say.instead(reading=each.differs), taking, "tiny"))
    if buttons and roll.is_shared and not roll.outcome:  # the list of everyone's rolls shows no hints
        buttons.insert(0, Text(joined(readings.in_words(purpose.formula(roll)), ". "), "faded"))
    return buttons


def _builder(purpose: FreeRoll, roll: Roll) -> list[Part]:
    recipe = building.recipe_of(purpose.notation)
    if recipe is None or roll.dice or (purpose.notation and (purpose.name or roll.group)):
        return []
    if recipe.notation != purpose.notation and readings.other_readings(purpose.notation):
        return []  # it was typed, and which reading is meant comes first

    def adding(**what: object) -> Order:
        return partial_order(building.build_roll, roll=roll.id, **what)

    parts: list[Part] = [Button(f"+{die}", adding(die=die), "tiny", repeats=True) for die in building.DIE_NAMES]
    if not recipe.dice:
        return parts
    parts += [Button(label, adding(bonus=by), "tiny", repeats=True) for label, by in (("−1", -1), ("+1", 1))]
    twists = [
        Switch(label, twist in recipe.twists, adding(twist=twist.value), sent_as="on")
        for twist, label in _TWISTS.items()
    ]
    target = Number(f"target-{roll.id}", Say.target(), recipe.target, partial_order(building.set_target, roll=roll.id))
    clear = Button(Say.clear(), order(adjust, roll=roll.id, field="notation", value=""), "tiny")
    return [*parts, Menu(f"twists-{roll.id}", Say.twists(), [*twists, target], look="tiny", stays_open=True), clear]


def _saving(roll: Roll, name: str, **what: object) -> list[Part]:
    if roll.who is None or roll.secret:
        return []
    form = Form(
        partial_order(characters.save_roll, who=roll.who, **what),
        Say.save(),
        [TextEntry("name", Say.name(), text=name)],
    )
    return [Menu(f"save-as-{roll.id}", Say.save_as(), [form], Say.save_this_roll(), "tiny")]


def _is_foremost(attempt: Attempt, option: Option) -> bool:
    """The dial's, and until the throw those that say how many dice."""
    if option == attempt.dial_option:
        return True
    return bool(attempt.rule.pool) and attempt.rule.sets_its_dice(option) and not attempt.roll.dice


def _foremost(attempt: Attempt, option: Option) -> list[Part]:
    if not option.choices:
        return [_control(attempt, option, steps=True)]
    chosen = attempt.setting(option)
    return [
        Button(term(choice), _setting(attempt, option).plus(value=choice), "main" if choice == chosen else "tiny")
        for choice in option.choices
    ]


def _readings_of_an_option(attempt: Attempt, option: Option) -> list[Part]:
    return [
        Button(Say.instead(reading=each.differs), _setting(attempt, option).plus(value=each.notation), "tiny")
        for each in readings.other_readings(str(attempt.setting(option)))
    ]


def _control(attempt: Attempt, option: Option, steps: bool = False) -> Part:
    label = term(option.name)
    setting = attempt.setting(option)
    change = _setting(attempt, option)
    control_id = f"option-{attempt.roll.id}-{option.key}"
    if option.choices:
        return Picker(label, {each: term(each) for each in option.choices}, str(setting), change, caption=label)
    if isinstance(setting, bool):
        return Switch(label, setting, change)
    if isinstance(setting, str):
        return TextField(control_id, label, setting, change)
    least = min(option.least, 0) if option.optional else option.least
    return Number(control_id, label, setting, change, least=least, steps=steps)


def _setting(attempt: Attempt, option: Option) -> Order:
    return partial_order(set_option, roll=attempt.roll.id, option=option.key)
