"""A character's card."""

from collections.abc import Iterator

from adrenatray.core import pictures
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
from adrenatray.core.missions import absence
from adrenatray.core.outbreak import intents, opponents, saves, sheets, tactics
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.character import Character, Item
from adrenatray.core.outbreak.screens import declaring, glance, lineup, places, trait_sections
from adrenatray.core.outbreak.screens.words import Say
from adrenatray.core.outbreak.state import Outbreak
from adrenatray.core.text.message import term


def card(state: Outbreak, who: str, viewer: Viewer, key: str) -> Card:
    character = state.character(who)
    menu: Part | None = None
    if character.is_in_play:
        label = Say.declare_menu() if state.round else Say.check()
        menu = Menu(f"declare-{who}", label, list(_moves(state, who, viewer)), character.name, "tiny", key)
    marks = [*places.shop(state, who), *_intents(state, who)]
    marks += [*_troubles(character), *_circumstances(state, character), *_boons(character)]
    if character.absent:
        menu = absence.button(sheets.set_absent, who, character)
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
        marks=marks,
        menu=menu,
        shows_gauge=not character.opponent,
    )


def edit(who: str, field: str) -> Order:
    return partial_order(sheets.edit, who=who, field=field)


def _moves(state: Outbreak, who: str, viewer: Viewer) -> Iterator[Part]:
    character = state.character(who)
    if reason := intents.why_not_declare(state, who):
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
    is_acting = plan and not plan.done and not character.opponent
    offers = [*tactics.for_the_purse(state, who), *tactics.for_the_table(state, who)]
    if is_acting or offers:
        yield Heading(Say.tactic())
        yield Row([trait_sections.button(offer.option(who)) for offer in offers])
    if is_acting:
        price = NumberEntry("sp", Say.sp(), tactics.EXPLOIT_SP)
        yield Form(partial_order(tactics.buy_degree, who=who), Say.plus_1_dos(), [price])
    if character.opponent and viewer.is_gm:
        yield Heading(Say.upgrade_with_risk())
        yield Row([_upgrade(state, who, name) for name in opponents.upgrades_for(state, character)])
        yield Row(pictures.chooser(state, pictures.subject("enemy", character.opponent), term(character.opponent)))


def _upgrade(state: Outbreak, who: str, name: str) -> Button:
    character = state.character(who)
    upgrade = state.library.upgrades[name]
    return Button(
        term(name),
        order(opponents.upgrade, who=who, upgrade=name),
        title=term(upgrade.text),
        note=Say.risk_price(risk=opponents.upgrade_price(state, character, upgrade)),
        refusal=opponents.why_not_upgrade(state, character, name),
    )


def _intents(state: Outbreak, who: str) -> Iterator[Part]:
    """In an encounter, an opponent's are in the GM's line-up instead."""
    plan = state.plans.get(who)
    if plan is None or (state.round and state.cast[who].opponent):
        return
    if state.is_declaring:
        yield from lineup.withdrawals(who, plan)
        return
    for intent in plan.intents:
        text = intent.label
        if intent.degrees is not None:
            text = Say.action_and_degrees(action=intent.label, degrees=say(intent.degrees))
        yield Chip(text, "spent" if plan.done else "")
    if plan.speed:
        yield Chip(Say.speed(total_speed=plan.total_speed))


def _troubles(character: Character) -> Iterator[Chip]:
    if character.carried.lost_round:
        yield Chip(Say.loses_this_intent(), "bad")
    yield from (Chip(trouble, "bad") for trouble in glance.troubles(character))
    yield from (_wear(item) for item in character.gear if item.dp or item.durability == 0)


def _circumstances(state: Outbreak, character: Character) -> Iterator[Chip]:
    """So that no switch is left on unseen."""
    for kind, learned, trait in state.traits(character):
        if learned.is_switched_on:
            yield Chip(term(trait.switch or learned.name), "bad" if kind == "disadvantages" else "")
        if kind == "disadvantages" and state.is_coping(character, learned):
            yield Chip(Say.coping_with(trait=term(learned.name)), "bad")
    if character.carried.dof:
        yield Chip(Say.next_check_dof(dof=character.carried.dof), "bad")


def _boons(character: Character) -> Iterator[Chip]:
    if character.morale and not character.opponent:
        yield Chip(Say.label_and_value(label=Say.morale(), value=character.morale))
    yield from (Chip(term(name)) for name in dict.fromkeys(character.upgrades))
    if character.carried.dos:
        yield Chip(Say.next_check(dos=character.carried.dos))
    if character.carried.save_dos:
        yield Chip(Say.next_save(dos=character.carried.save_dos))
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
