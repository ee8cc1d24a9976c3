"""A character's sheet."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Grid,
    Heading,
    Label,
    Member,
    Number,
    NumberEntry,
    Part,
    Row,
    Text,
    TextEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.model import MOST_SMALL
from adrenatray.core.outbreak import arithmetic, growth, sheets, world
from adrenatray.core.outbreak.library import SYMPTOMS
from adrenatray.core.outbreak.screens.card import edit
from adrenatray.core.outbreak.state import ATTRIBUTES, INJURY_KINDS, Character, Outbreak


def sections(state: Outbreak, who: str) -> list[Section]:
    character = state.character(who)
    return [
        Section("vitals", "", [*_vitals(state, who), *_injuries(who, character)]),
        Section("skills", "Skills", [_skills(state, who)]),
        Section("gear", "Gear", list(_gear(state, who))),
    ]


def _vitals(state: Outbreak, who: str) -> Iterator[Part]:
    character = state.character(who)

    def number(field: str, label: str) -> Number:
        least = -MOST_SMALL if field == "more_threshold" else 0
        return Number(f"{who}-{field}", label, getattr(character, field), edit(who, field), least=least)

    yield Row([number(name, name.title()) for name in ATTRIBUTES.values()])
    yield Row([number(field, label) for field, label in sheets.NUMBERS.items()])
    facts = f"Damage Threshold {state.threshold(character)}. Time since a meal: {character.hunger}."
    yield Row([Text(facts), Button("Eat", order(world.eat, who=who), "tiny")], is_play=True)
    yield Row([_purchase(who, character, what) for what in get_args(growth.Purchase)], is_play=True)
    entries = [
        ChoiceEntry("what", "", options([*sorted(state.library.skills), *ATTRIBUTES.values()])),
        NumberEntry("ability_tier", "Ability tier", 0),
        NumberEntry("rate", "Rate per tier", 0),
    ]
    yield Row([Form(partial_order(growth.advance, who=who), "Advance", entries)], is_play=character.gestalt > 0)


def _purchase(who: str, character: Character, what: growth.Purchase) -> Button:
    label = f"+1 {what.title()}: {growth.price(character, what)} SP"
    return Button(label, order(growth.buy, who=who, what=what), refusal=growth.why_not_buy(character, what))


def _injuries(who: str, character: Character) -> Iterator[Part]:
    yield Heading("Injuries" if character.injuries else "No Injuries")
    for at, injury in enumerate(character.injuries):
        label = Label(f"{injury.kind.title()}, {injury.hp} HP", "treated" if injury.treated else "")
        treat = Button("Treat", order(sheets.edit_injury, who=who, how="treat", index=at), "tiny")
        healed = Button("Healed", order(sheets.edit_injury, who=who, how="heal", index=at), "tiny")
        yield Row([label, healed] if injury.treated else [label, treat, healed])
    form = Form(
        partial_order(sheets.edit_injury, who=who, how="add"), "Add", [ChoiceEntry("kind", "", options(INJURY_KINDS))]
    )
    yield Row([form], "add-injury")
    change = edit(who, "symptoms")
    yield Row([Member("symptoms", each, each.title(), each in character.symptoms, change) for each in SYMPTOMS])


def _gear(state: Outbreak, who: str) -> Iterator[Part]:
    for at, item in enumerate(state.character(who).gear):
        numbers = {"dp": ("DP", item.dp), "capacity": ("Capacity", item.capacity)} if item.capacity else {}
        if item.durability is not None:
            numbers["durability"] = ("Durability", item.durability)
        parts: list[Part] = [Label(item.name, "empty" if item.exhausted else "")]
        for field, (label, value) in numbers.items():
            parts.append(
                Number(
                    f"{field}-{at + 1}", label, value, partial_order(sheets.edit_item, who=who, index=at, field=field)
                )
            )
        parts.append(Button("×", order(sheets.edit_item, who=who, index=at, field="gone"), "tiny", title="Drop it"))
        yield Row(parts)
    form = Form(partial_order(sheets.add_item, who=who), "Add", [TextEntry("name", "Item", list(state.library.gear))])
    yield Row([form], "add-item")


def _skills(state: Outbreak, who: str) -> Grid:
    character = state.character(who)

    def number(skill: str, field: str, values: dict[str, int]) -> Number:
        change = partial_order(sheets.set_skill, who=who, skill=skill)
        return Number(f"{field}-{skill}", f"{skill} {field}", values.get(skill, 0), change, sent_as=field, caption="")

    rows: list[list[list[Part]]] = [
        [
            [Label(name, skill.tier)],
            [Text(str(arithmetic.target(state, character, name)))],
            [number(name, "advances", character.advances)],
            [number(name, "training", character.training)],
        ]
        for name, skill in state.library.skills.items()
    ]
    return Grid([[Text(title)] for title in ("Skill", "Target", "Advances", "Training")], rows)
