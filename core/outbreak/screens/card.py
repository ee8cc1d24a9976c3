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
from adrenatray.core.outbreak.state import Character, Item, Outbreak, Plan

_RANGES = {"0": "Close", "1": "Medium", "2": "Long"}
_VOLLEYS = {"0": "Single", "1": "Burst, or auto (d3 = 1)", "2": "Auto (d3 = 2)", "3": "Auto (d3 = 3)"}


def card(state: Outbreak, who: str, viewer: Viewer, key: str) -> Card:
    character = state.character(who)
    menu = None
    if character.hp:
        label = "Declare…" if state.round else "Check…"
        menu = Menu(f"declare-{who}", label, list(_moves(state, who, viewer)), character.name, "tiny", key)
    plan = state.plans.get(who)
    return Card(
        numbers=[
            Number(f"{who}-hp", "HP", character.hp, edit(who, "hp"), most=character.max_hp),
            Number(f"{who}-damage", "Damage", character.damage, edit(who, "damage"), most=state.threshold(character)),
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
        yield Text(f"{reason}.", "faded")
    else:
        yield _declaration(state, who, other_side)
    yield Heading("Save")
    entries = [
        ChoiceEntry("skill", "", options(sorted(state.library.skills)), "Dodge"),
        ChoiceEntry("against", "against", {"": "nobody", **other_side}),
    ]
    yield Form(partial_order(saves.save, who=who), "Save", entries)
    plan = state.plans.get(who)
    if plan and not plan.done and not character.opponent:
        yield Heading("Tactic")
        yield Form(
            partial_order(spending.buy_degree, who=who), "+1 DoS", [NumberEntry("sp", "SP", spending.EXPLOIT_SP)]
        )
    if character.opponent and viewer.is_gm:
        yield Heading("Upgrade with Risk")
        yield Row([_upgrade(state, who, upgrade) for upgrade in get_args(cast.Upgrade)])


def _declaration(state: Outbreak, who: str, other_side: Options) -> Form:
    character = state.character(who)
    attacks = [item.name for item in checks.weapons(state, character)] or UNARMED
    moves = list(rounds.MOVES) if state.round else [rounds.RELOAD]
    entries = [
        ChoiceEntry("action", "", options([*attacks, *moves, *sorted(state.library.skills)])),
        ChoiceEntry("target", "at", {**other_side, "": "nobody", **living(state)}),
        ChoiceEntry("item", "with", options(["", *(item.name for item in character.gear)])),
        ChoiceEntry("range", "Range", _RANGES),
        NumberEntry("difficulty", "Difficulty", 0),
        ChoiceEntry("volley", "Fire", _VOLLEYS),
    ]
    return Form(partial_order(rounds.declare, who=who), "Declare" if state.round else "Roll", entries)


def _upgrade(state: Outbreak, who: str, upgrade: cast.Upgrade) -> Button:
    refusal = world.why_too_little_risk(state, cast.upgrade_price(state, upgrade))
    return Button(upgrade.title(), order(cast.upgrade, who=who, upgrade=upgrade), refusal=refusal)


def _intents(state: Outbreak, who: str, plan: Plan) -> Iterator[Part]:
    for at, intent in enumerate(plan.intents):
        if state.is_declaring:
            yield Button(f"{intent.label} ×", order(rounds.withdraw, who=who, index=at), "chip", title="Withdraw")
        else:
            text = intent.label if intent.degrees is None else f"{intent.label}: {say(intent.degrees)}"
            yield Chip(text, "spent" if plan.done else "")
    if plan.speed:
        yield Chip(f"Speed {plan.total_speed}")


def _troubles(character: Character) -> Iterator[Chip]:
    if character.carried.lost_round:
        yield Chip("Loses this Intent", "bad")
    yield from (Chip(injury.kind.title(), "bad") for injury in character.injuries if not injury.treated)
    points = {"Viral": character.viral, "Fatigue": character.fatigue, "Insanity": character.insanity}
    yield from (Chip(f"{label} {value}", "bad") for label, value in points.items() if value)
    yield from (_wear(item) for item in character.gear if item.dp or item.durability == 0)


def _wear(item: Item) -> Chip:
    if item.durability == 0:
        return Chip(f"{item.name} broken", "bad")
    return Chip(f"{item.name} empty", "bad") if item.exhausted else Chip(f"{item.name} {item.dp} DP")
