"""A character's card."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Heading,
    Menu,
    Number,
    NumberEntry,
    Options,
    Part,
    Row,
    Text,
    options,
)
from adrenatray.core.contract.screens import Card
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.outbreak import cast, checks, rounds, saves, sheets, spending, world
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.library import UNARMED
from adrenatray.core.outbreak.screens import glance
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Character, Item, Outbreak, Plan
from adrenatray.core.text.message import term

_RANGES = {"0": Say.close(), "1": Say.medium(), "2": Say.long()}
_VOLLEYS = {"0": Say.single(), "1": Say.burst_or_auto_d3_1(), "2": Say.auto_d3_2(), "3": Say.auto_d3_3()}


def card(state: Outbreak, who: str, viewer: Viewer, key: str) -> Card:
    character = state.character(who)
    menu = None
    if character.hp:
        label = Say.declare_menu() if state.round else Say.check()
        menu = Menu(f"declare-{who}", label, list(_moves(state, who, viewer)), character.name, "tiny", key)
    plan = state.plans.get(who)
    return Card(
        numbers=[
            Number(f"{who}-hp", Say.hp(), character.hp, edit(who, "hp"), most=character.max_hp, meter="hp"),
            Number(
                f"{who}-damage",
                Say.damage(),
                character.damage,
                edit(who, "damage"),
                most=state.threshold(character),
                meter="damage",
            ),
        ],
        marks=[*(_intents(state, who, plan) if plan else ()), *_troubles(character)],
        menu=menu,
        shows_gauge=not character.opponent,
    )


def edit(who: str, field: str) -> Order:
    return partial_order(sheets.edit, who=who, field=field)


def living(state: Outbreak) -> Options:
    return {who: each.name for who, each in state.cast.items() if each.hp}


def _moves(state: Outbreak, who: str, viewer: Viewer) -> Iterator[Part]:
    character = state.character(who)
    other_side = {
        other: name
        for other, name in living(state).items()
        if bool(state.cast[other].opponent) != bool(character.opponent)
    }
    if reason := rounds.why_not_declare(state, who):
        yield Text(Say.as_a_sentence(reason=reason), "faded")
    else:
        yield _declaration(state, who, other_side)
    yield Heading(Say.save())
    entries = [
        ChoiceEntry("skill", "", options(sorted(state.library.skills)), "Dodge"),
        ChoiceEntry("against", Say.against(), {"": Say.nobody(), **other_side}),
    ]
    yield Form(partial_order(saves.save, who=who), Say.save(), entries)
    plan = state.plans.get(who)
    if plan and not plan.done and not character.opponent:
        yield Heading(Say.tactic())
        yield Form(
            partial_order(spending.buy_degree, who=who),
            Say.plus_1_dos(),
            [NumberEntry("sp", Say.sp(), spending.EXPLOIT_SP)],
        )
    if character.opponent and viewer.is_gm:
        yield Heading(Say.upgrade_with_risk())
        yield Row([_upgrade(state, who, upgrade) for upgrade in get_args(cast.Upgrade)])


def _declaration(state: Outbreak, who: str, other_side: Options) -> Form:
    character = state.character(who)
    attacks = [item.name for item in checks.weapons(state, character)] or UNARMED
    moves = list(rounds.MOVES) if state.round else [rounds.RELOAD]
    entries = [
        ChoiceEntry("action", "", options([*attacks, *moves, *sorted(state.library.skills)])),
        ChoiceEntry("target", Say.at(), {**other_side, "": Say.nobody(), **living(state)}),
        ChoiceEntry("item", Say.with_label(), options(["", *(item.name for item in character.gear)])),
        ChoiceEntry("range", Say.range(), _RANGES),
        NumberEntry("difficulty", Say.difficulty(), 0),
        ChoiceEntry("volley", Say.fire(), _VOLLEYS),
    ]
    return Form(partial_order(rounds.declare, who=who), Say.declare() if state.round else Say.roll(), entries)


def _upgrade(state: Outbreak, who: str, upgrade: cast.Upgrade) -> Button:
    refusal = world.why_too_little_risk(state, cast.upgrade_price(state, upgrade))
    return Button(term(upgrade.title()), order(cast.upgrade, who=who, upgrade=upgrade), refusal=refusal)


def _intents(state: Outbreak, who: str, plan: Plan) -> Iterator[Part]:
    for at, intent in enumerate(plan.intents):
        if state.is_declaring:
            yield Button(
                Say.action_chip(action=intent.label),
                order(rounds.withdraw, who=who, index=at),
                "chip",
                title=Say.withdraw(),
            )
        else:
            text = (
                intent.label
                if intent.degrees is None
                else Say.action_and_degrees(action=intent.label, degrees=say(intent.degrees))
            )
            yield Chip(text, "spent" if plan.done else "")
    if plan.speed:
        yield Chip(Say.speed(total_speed=plan.total_speed))


def _troubles(character: Character) -> Iterator[Chip]:
    if character.carried.lost_round:
        yield Chip(Say.loses_this_intent(), "bad")
    yield from (Chip(trouble, "bad") for trouble in glance.troubles(character))
    yield from (_wear(item) for item in character.gear if item.dp or item.durability == 0)


def _wear(item: Item) -> Chip:
    if item.durability == 0:
        return Chip(Say.broken(item=term(item.name)), "bad")
    return (
        Chip(Say.empty_item(item=term(item.name)), "bad")
        if item.exhausted
        else Chip(Say.dp_dp(item=term(item.name), dp=item.dp))
    )
