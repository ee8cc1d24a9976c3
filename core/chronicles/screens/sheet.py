"""A Survivor's sheet."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items
from adrenatray.core.chronicles.library import ACTIONS, ATTRIBUTES, GRID, Action, Weapon
from adrenatray.core.chronicles.screens import belongings
from adrenatray.core.chronicles.screens.card import edit, meters
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter.supplies import SUPPLIES
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.survivor import Survivor
from adrenatray.core.chronicles.survivors import gear, levels, sheets, skills
from adrenatray.core.contract.bands import BANDS, COLOURS
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    FixedEntry,
    Form,
    Grid,
    Heading,
    Label,
    Member,
    Number,
    NumberEntry,
    Part,
    Row,
    Submit,
    Switch,
    Text,
    TextEntry,
    options,
)
from adrenatray.core.contract.screens import Section
from adrenatray.core.text.message import Message, term


def sections(state: Chronicles, who: str) -> list[Section]:
    return [
        Section("vitals", term(state.survivor(who).archetype), list(_vitals(state, who))),
        Section("skills", Say.skills(), list(_skills(state, who))),
        Section("gear", Say.gear(), list(_gear(state, who))),
    ]


def describe_weapon(weapon: Weapon) -> Message:
    reach = (
        Say.melee() if weapon.is_melee else Say.range_max_range(min_range=weapon.min_range, max_range=weapon.max_range)
    )
    return Say.weapon_stats(reach=reach, count=weapon.dice, accuracy=weapon.accuracy, damage=weapon.damage)


def _vitals(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Row(
        [
            *meters(state, who),
            Number(f"{who}-xp", Say.xp(), survivor.xp, edit(who, "xp")),
            Number(f"{who}-level", Say.level(), survivor.level, edit(who, "level")),
            Switch(Say.dead(), survivor.dead, edit(who, "dead")),
        ]
    )
    yield from (Text(warning, "notice") for warning in sheets.warnings(state, who))
    for at, injury in enumerate(survivor.injuries):
        if injury.attribute:
            text = Text(
                Say.major_injury_1_for_more_days(attribute=term(injury.attribute.title()), count=injury.days_left)
            )
            healed = Button(Say.healed(), order(sheets.place_injury, who=who), "tiny")
            yield Row([text, healed] if at == 0 else [text])
    short = edit(who, "short_of")
    shortages = [
        Member("short", each, Say.short_of(name=term(each)), each in survivor.short_of, short) for each in SUPPLIES
    ]
    yield Row(shortages)
    if level := levels.level_due(survivor):
        yield Heading(Say.level_is_due(level=level))
        form = Form(partial_order(levels.level_up, who=who), Say.level_up(), _level_entries(state, survivor, level))
        yield Row([form], "level-up", is_play=True)
    yield _grid(who, survivor)
    yield Text(Say.number_is_each_actions_pool(), "faded")


def _level_entries(state: Chronicles, survivor: Survivor, level: int) -> list[Part]:
    if level in levels.ATTRIBUTE_LEVELS:
        return [ChoiceEntry("attribute", "+1", options(ATTRIBUTES))]
    proficiency = ChoiceEntry("proficiency", "+1", options(GRID))
    if slot := levels.SKILL_LEVELS.get(level):
        open_skills = sorted(
            name for name, skill in skills.every(state).items() if slot.takes(skill) and not survivor.has_skill(name)
        )
        return [proficiency, ChoiceEntry("skill", Say.skill(band=term(slot.band.title())), options(open_skills))]
    unfavored = [action for action in ACTIONS if action not in survivor.favored]
    return [proficiency, ChoiceEntry("favored", Say.favored(), options(unfavored))]


def _grid(who: str, survivor: Survivor) -> Grid:
    def cell(action: Action) -> list[Part]:
        pool = str(survivor.dice_for(action))
        is_favored = action in survivor.favored
        tick = Member(
            "favored", action, pool, is_favored, edit(who, "favored"), Say.is_favored(action=term(action.title()))
        )
        return [Text(term(action.title())), tick]

    header = [
        [Number(name, term(name.title()), survivor.attributes[name], edit(who, f"attributes.{name}"))]
        for name in ATTRIBUTES
    ]
    rows: list[list[list[Part]]] = [
        [
            [Number(name, term(name.title()), survivor.proficiencies[name], edit(who, f"proficiencies.{name}"))],
            *map(cell, actions),
        ]
        for name, actions in GRID.items()
    ]
    return Grid([[], *header], rows, "actions")


def _skills(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    active = skills.own(state, survivor)
    known = skills.every(state)
    for band, start in zip(BANDS, state.rulings.starts, strict=True):
        held = survivor.skills.get(band, [])
        entries = [
            *(FixedEntry("names[]", name) for name in held),
            ChoiceEntry("names[]", "", options(["", *sorted(set(known) - set(held))])),
            Submit(Say.add(), look="tiny"),
        ]
        form = Form(partial_order(sheets.set_skills, who=who, band=band), "", entries)
        yield Row(
            [Chip(Say.band_and_start(band=term(band.title()), start=start), colour=COLOURS[band]), form], f"band-{band}"
        )
        for name in held:
            without = order(sheets.set_skills, who=who, band=band, names=[other for other in held if other != name])
            label = Label(Say.active(name=term(name)) if name in active else term(name), known[name].effect)
            yield Row([label, Button("×", without, "tiny", title=Say.remove_name(name=term(name)))])


def _gear(state: Chronicles, who: str) -> Iterator[Part]:
    for at, item in enumerate(state.survivor(who).gear):
        weapon = state.library.weapons.get(item.name)
        note = describe_weapon(weapon) if weapon else belongings.describe_tool(state, item)
        if item.max_hp and not item.in_reach:
            note = Say.backpack_note()
        parts: list[Part] = [Label(term(item.name), note)]
        if item.max_hp:
            mend = partial_order(items.edit_item, who=who, item=item.id, field="hp")
            parts.append(Number(f"item-{at + 1}", term(item.name), item.hp, mend, most=item.max_hp, caption=Say.hp()))
        parts.append(
            Switch(Say.useless(), item.useless, partial_order(items.edit_item, who=who, item=item.id, field="useless"))
        )
        parts.append(belongings.where(state, who, item))
        yield Row(parts)
    entries = [TextEntry("name", Say.item(), gear.known_items(state)), NumberEntry("protection", Say.soaks())]
    yield Row([Form(partial_order(items.add_item, who=who), Say.add(), entries)], "add-item")
