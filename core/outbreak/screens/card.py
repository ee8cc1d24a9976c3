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
    Part,
    Row,
    Text,
    options,
)
from adrenatray.core.contract.screens import Card
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.outbreak import cast, rounds, saves, sheets, spending, world
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.screens import declaring, glance
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Character, Item, Outbreak, Plan
from adrenatray.core.text.message import term


def card(state: Outbreak, who: str, viewer: Viewer, key: str) -> Card:
    character = state.character(who)
    menu = None
    if character.is_in_play:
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
        marks=[*(_intents(state, who, plan) if plan else ()), *_troubles(character), *_boons(character)],
        menu=menu,
        shows_gauge=not character.opponent,
    )


def edit(who: str, field: str) -> Order:
    return partial_order(sheets.edit, who=who, field=field)


def _moves(state: Outbreak, who: str, viewer: Viewer) -> Iterator[Part]:
    character = state.character(who)
    if reason := rounds.why_not_declare(state, who):
        yield Text(Say.as_a_sentence(reason=reason), "faded")
    else:
        yield from declaring.declarations(state, who)
    yield Heading(Say.save())
    entries = [
        ChoiceEntry("skill", "", options(sorted(state.library.skills)), "Dodge"),
        ChoiceEntry("against", Say.against(), {"": Say.nobody(), **declaring.other_side(state, who)}),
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


def _boons(character: Character) -> Iterator[Chip]:
    if character.morale and not character.opponent:
        yield Chip(Say.label_and_value(label=Say.morale(), value=character.morale))
    if character.carried.dos:
        yield Chip(Say.next_check(dos=character.carried.dos))
    for skill, dos in character.carried.aim.items():
        yield Chip(Say.aiming(skill=term(skill), dos=dos))


def _wear(item: Item) -> Chip:
    if item.durability == 0:
        return Chip(Say.broken(item=term(item.name)), "bad")
    return (
        Chip(Say.empty_item(item=term(item.name)), "bad")
        if item.exhausted
        else Chip(Say.dp_dp(item=term(item.name), dp=item.dp))
    )
