"""A character's sheet."""

from collections.abc import Iterator
from typing import get_args

from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Grid,
    Heading,
    Label,
    Member,
    Number,
    Part,
    Picker,
    Row,
    Text,
    TextEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.missions import absence
from adrenatray.core.model import MOST_SMALL
from adrenatray.core.outbreak import arithmetic, growth, resources, sheets, world
from adrenatray.core.outbreak.character import ATTRIBUTES, INJURY_KINDS, Character, Item
from adrenatray.core.outbreak.library import KITS_BY_SIZE, SYMPTOMS, Tier
from adrenatray.core.outbreak.screens import trait_sections
from adrenatray.core.outbreak.screens.card import edit
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import Message, term

_TIERS: dict[Tier, Message] = {
    "basic": Say.basic_skills(),
    "trained": Say.trained_skills(),
    "expert": Say.expert_skills(),
}


def sections(state: Outbreak, who: str) -> list[Section]:
    character = state.character(who)
    return [
        Section("vitals", "", [*_vitals(state, who), *_injuries(who, character)]),
        trait_sections.section(state, who),
        Section("gear", Say.gear(), list(_gear(state, who))),
        *(Section(f"{tier}-skills", title, [_skills(state, who, tier)]) for tier, title in _TIERS.items()),
    ]


def _vitals(state: Outbreak, who: str) -> Iterator[Part]:
    character = state.character(who)

    def number(field: str, label: Message) -> Number:
        least = -MOST_SMALL if field == "more_threshold" else 0
        return Number(f"{who}-{field}", label, getattr(character, field), edit(who, field), least=least)

    yield Row([number(name, term(name.title())) for name in ATTRIBUTES.values()])
    yield Row([number(field, label) for field, label in sheets.NUMBERS.items()])
    facts = Say.damage_threshold_time_since_meal(threshold=state.threshold(character), hunger=character.hunger)
    yield Row([Text(facts), Button(Say.eat(), order(world.eat, who=who), "tiny")], is_play=True)
    yield Row([absence.button(sheets.set_absent, who, character)], is_play=True)
    yield Row([_purchase(who, character, what) for what in get_args(growth.Purchase)], is_play=True)
    entries = [ChoiceEntry("what", "", options([*sorted(state.library.skills), *ATTRIBUTES.values()]))]
    yield Row([Form(partial_order(growth.advance, who=who), Say.advance(), entries)], is_play=character.gestalt > 0)


def _purchase(who: str, character: Character, what: growth.Purchase) -> Button:
    label = Say.plus_1_sp(what=term(what.title()), price=growth.price(character, what))
    return Button(label, order(growth.buy, who=who, what=what), refusal=growth.why_not_buy(character, what))


def _injuries(who: str, character: Character) -> Iterator[Part]:
    yield Heading(Say.injuries() if character.injuries else Say.no_injuries())
    for injury in character.injuries:
        label = Label(Say.hp_hp(kind=term(injury.kind.title()), hp=injury.hp), Say.treated() if injury.treated else "")
        treat = Button(Say.treat(), order(sheets.edit_injury, who=who, how="treat", injury=injury.id), "tiny")
        healed = Button(Say.healed(), order(sheets.edit_injury, who=who, how="heal", injury=injury.id), "tiny")
        yield Row([label, healed] if injury.treated else [label, treat, healed])
    form = Form(
        partial_order(sheets.edit_injury, who=who, how="add"),
        Say.add(),
        [ChoiceEntry("kind", "", options(INJURY_KINDS))],
    )
    yield Row([form], "add-injury")
    change = edit(who, "symptoms")
    yield Row([Member("symptoms", each, term(each.title()), each in character.symptoms, change) for each in SYMPTOMS])


def _gear(state: Outbreak, who: str) -> Iterator[Part]:
    for at, item in enumerate(state.character(who).gear):
        numbers = {"dp": (Say.dp(), item.dp), "capacity": (Say.capacity(), item.capacity)} if item.capacity else {}
        if item.durability is not None:
            numbers["durability"] = (Say.durability(), item.durability)
        parts: list[Part] = [Label(term(item.name), Say.empty_inline() if item.exhausted else "")]
        for field, (label, value) in numbers.items():
            parts.append(
                Number(
                    f"{field}-{at + 1}",
                    label,
                    value,
                    partial_order(sheets.edit_item, who=who, item=item.id, field=field),
                )
            )
        if resources.can_be_scrapped(state, item):
            parts.append(Button(Say.scrap(), order(resources.scrap, who=who, item=item.id), "tiny"))
        parts.append(
            Button("×", order(sheets.edit_item, who=who, item=item.id, field="gone"), "tiny", title=Say.drop_it())
        )
        yield Row(parts)
        yield from _counting_as(state, who, item)
    form = Form(
        partial_order(sheets.add_item, who=who), Say.add(), [TextEntry("name", Say.item(), list(state.library.gear))]
    )
    yield Row([form], "add-item")


def _counting_as(state: Outbreak, who: str, item: Item) -> Iterator[Row]:
    """For something that the library does not know, or a kit that could be larger."""
    known = state.library.gear
    own = known.get(item.name)
    if own and (not own.is_a_kit or item.name in KITS_BY_SIZE) and not item.counts_as:
        return
    choices = {"": Say.itself(), **options(KITS_BY_SIZE if own and item.entry in (item.name, *KITS_BY_SIZE) else known)}
    change = partial_order(sheets.count_item_as, who=who, item=item.id)
    picker = Picker(Say.what_counts_as(item=term(item.name)), choices, item.counts_as, change, caption=Say.counts_as())
    yield Row([picker], is_editing=not item.counts_as)


def _skills(state: Outbreak, who: str, tier: Tier) -> Grid:
    character = state.character(who)

    def number(skill: str, field: str, values: dict[str, int]) -> Number:
        change = partial_order(sheets.set_skill, who=who, skill=skill)
        return Number(
            f"{field}-{skill}",
            Say.skill_and_field(skill=term(skill), field=term(field)),
            values.get(skill, 0),
            change,
            sent_as=field,
            caption="",
        )

    rows: list[list[list[Part]]] = [
        [
            [Label(term(name), Say.supported() if growth.is_supported(state, character, name) else "")],
            [Chip(str(arithmetic.target(state, character, name)), "main")],
            [number(name, "advances", character.advances)],
            [number(name, "training", character.training)],
        ]
        for name, skill in state.library.skills.items()
        if skill.tier == tier
    ]
    return Grid([[Text(title)] for title in (Say.skill(), Say.target(), Say.advances(), Say.training())], rows)
