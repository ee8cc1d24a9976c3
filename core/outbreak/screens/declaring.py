"""The forms that declare an action. Each kind has its own, so that it starts with a target that suits it."""

from collections.abc import Iterator

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, ChoiceEntry, Form, Heading, NumberEntry, Options, Part, Row, options
from adrenatray.core.outbreak import checks, intents
from adrenatray.core.outbreak.library import FIRST_AID, PILOT, SPOT, UNARMED
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import term

_RANGES = {"0": Say.close(), "1": Say.medium(), "2": Say.long()}
_VOLLEYS = {"0": Say.single(), "1": Say.burst_or_auto_d3_1(), "2": Say.auto_d3_2(), "3": Say.auto_d3_3()}


def living(state: Outbreak) -> Options:
    return {who: each.name for who, each in state.cast.items() if each.is_in_play}


def other_side(state: Outbreak, who: str) -> Options:
    others = state.survivors if state.cast[who].opponent else state.foes
    return {other: state.cast[other].name for other in others}


def declarations(state: Outbreak, who: str) -> Iterator[Part]:
    character = state.character(who)
    skills = state.library.skills
    declare = partial_order(intents.declare, who=who, automatic=True)
    submit = Say.declare() if state.round else Say.roll()
    foes = other_side(state, who)
    anyone = {"": Say.nobody(), **living(state)}
    item = ChoiceEntry("item", Say.with_label(), {"": Say.nothing(), **options(each.name for each in character.gear)})
    difficulty = NumberEntry("difficulty", Say.difficulty(), 0)

    weapons = [each.name for each in checks.weapons(state, character)]
    makeshift = {each.name: Say.improvised(item=term(each.name)) for each in checks.improvised(state, character)}
    attack: list[Part] = [
        ChoiceEntry("action", "", {**options([*weapons, *UNARMED]), **makeshift}),
        ChoiceEntry("target", Say.at(), {**foes, **anyone}),
        difficulty,
    ]
    if weapons:
        attack += [ChoiceEntry("range", Say.range(), _RANGES), ChoiceEntry("volley", Say.fire(), _VOLLEYS)]
    attacking = [Heading(Say.attack()), Form(declare, submit, attack)]
    if foes:
        yield from attacking

    vehicles = [each.name for each in character.gear if (gear := state.gear_of(each)) and gear.range]
    drive = order(intents.declare, who=who, action=PILOT, automatic=True)
    yield Row([Button(Say.drive(vehicle=term(name)), drive.plus(item=name)) for name in dict.fromkeys(vehicles)])

    yield Heading(Say.another_skill() if foes else Say.skill())
    skill = ChoiceEntry("action", "", options(sorted(skills)), SPOT)
    yield Form(declare, submit, [skill, ChoiceEntry("target", Say.at(), anyone), item, difficulty])

    yield Heading(Say.treat_someone())
    friends = {other: name for other, name in living(state).items() if other not in foes}
    worst_off = max(friends, key=lambda other: (state.cast[other].untreated(), state.cast[other].damage))
    treatment = ChoiceEntry("action", "", options(name for name in skills if skills[name].is_a_treatment), FIRST_AID)
    yield Form(declare, submit, [treatment, ChoiceEntry("target", Say.on(), friends, worst_off), item])

    if not foes:
        yield from attacking
    moves = list(intents.MOVES) if state.round else [intents.RELOAD]
    if state.round:
        yield Heading(Say.move())
    yield Row(
        [Button(term(move.title()), order(intents.declare, who=who, action=move, automatic=True)) for move in moves]
    )
