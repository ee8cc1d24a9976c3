"""A Survivor's card."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import items, recovery, turns
from adrenatray.core.chronicles.combat import moves, positions
from adrenatray.core.chronicles.combat.moves import Move
from adrenatray.core.chronicles.screens import belongings
from adrenatray.core.chronicles.shelter.supplies import SUPPLIES
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Fighter
from adrenatray.core.chronicles.state.survivor import Used
from adrenatray.core.chronicles.survivors import gear, levels, party, sheets, skills, vitals
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Form,
    Heading,
    Menu,
    Number,
    Part,
    Row,
    SheetLink,
    Switch,
    Text,
    TextEntry,
    TickEntry,
    options,
)
from adrenatray.core.contract.screens import Card
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.model import plural


def card(state: Chronicles, who: str, viewer: Viewer) -> Card:
    survivor = state.survivor(who)
    presence = order(party.set_absent, who=who, absent=not survivor.absent)
    if survivor.absent:
        return Card(marks=[Button("Is back", presence, "tiny")] if viewer.is_gm else [], shows_gauge=False)
    known_moves = moves.known_moves(state, who)
    more = list(_more(state, who, known_moves))
    if viewer.is_gm:
        more.append(Row([Button("Absent this evening", presence)]))
    return Card(
        numbers=meters(state, who),
        marks=list(_marks(state, who, known_moves)),
        menu=Menu(f"more-{who}", "More…", more, survivor.name, "tiny"),
    )


def edit(who: str, field: str) -> Order:
    return partial_order(sheets.edit, who=who, field=field)


def meters(state: Chronicles, who: str) -> list[Number]:
    survivor = state.survivor(who)
    return [
        Number(f"{who}-hp", "HP", survivor.hp, edit(who, "hp"), most=vitals.max_hp(state, who)),
        Number(f"{who}-stress", "Stress", survivor.stress, edit(who, "stress"), most=state.max_stress(survivor)),
    ]


def _marks(state: Chronicles, who: str, known_moves: dict[Move, str]) -> Iterator[Part]:
    survivor = state.survivor(who)
    fighter = state.fighter(who)
    if fighter and survivor.standing:
        yield from _actions_left(state, who, fighter, known_moves)
        yield from _troubles(fighter)
    else:
        yield Text(f"{gear.wielded(state, who).name} · {', '.join(skills.own(state, survivor))}", "faded")
    for at, item in enumerate(survivor.gear):
        if item.max_hp and item.in_reach:
            yield Chip(f"{item.name} {item.hp}/{item.max_hp}")
        elif item.max_hp:
            wear = order(items.move_item, who=who, index=at, to="worn")
            yield Button(f"{item.name} protects nothing in the backpack", wear, "chip bad", title="Wear it")
    if Used.FUMBLED in survivor.used:
        yield Chip("Dropped weapon", "bad")
    for injury in survivor.injuries:
        cost = f" −1 {injury.attribute.title()}" if injury.attribute else ""
        yield Chip(f"Major Injury{cost}, {plural(injury.weeks_left, 'week')}", "bad")
    for condition in survivor.conditions:
        label = f"{condition.name} {'▼▼' if condition.severity == 'impairing' else '▼'}"
        ending = order(sheets.remove_condition, who=who, name=condition.name)
        yield Button(label, ending, "chip bad", title=f"{condition.severity.title()}. Click to end it")
    for supply in survivor.short_of:
        if supply != "food":  # which shows as a Condition
            yield Chip(SUPPLIES[supply].hardship, "bad")
    if levels.level_due(survivor) and not fighter:
        yield SheetLink("Level up", who, "chip")


def _actions_left(state: Chronicles, who: str, fighter: Fighter, known_moves: dict[Move, str]) -> Iterator[Part]:
    turn = fighter.turn
    if state.current_fight().is_opening:
        if shots := positions.opening_shots(state, who):
            yield Chip(f"Shots {turn.shots}/{shots}, Range {gear.attack(state, who).max_range}")
        return
    yield Chip("Main", "" if turn.main else "spent")
    yield Chip("Support", "" if turn.support else "spent")
    for name in (*turns.extras_left(state, who), *turn.given):
        yield Chip(f"+ {name.title()}")
    if not known_moves["aim"]:
        yield Button("Aim", order(moves.move, who=who, move="aim"), "chip")
    if state.away(who):
        yield Chip("Range 1")


def _troubles(fighter: Fighter) -> Iterator[Chip]:
    if fighter.turn.aimed:
        yield Chip("Aiming")
    troubles = {
        "Noisy": fighter.turn.noisy,
        "Late": fighter.late,
        "Dropped weapon": fighter.dropped,
        "Unloaded": fighter.unloaded,
    }
    yield from (Chip(label, "bad") for label, applies in troubles.items() if applies)


def _more(state: Chronicles, who: str, known_moves: dict[Move, str]) -> Iterator[Part]:
    if known_moves:
        yield Heading("Moves")
        yield Row(list(_move_buttons(state, who, known_moves)))
    yield Row(list(_errands(state, who)))
    if state.survivor(who).gear:
        yield Heading("Gear")
        yield from belongings.carried(state, who)
    yield Heading("Condition")
    entries = [
        TextEntry("name", "Name"),
        ChoiceEntry("severity", "", options(["hindering", "impairing"])),
        TickEntry("lasting", "Outlasts a rest"),
    ]
    yield Form(partial_order(sheets.add_condition, who=who), "Add", entries)
    if fighter := state.fighter(who):
        yield Heading("This round")
        yield _turn_row(who, fighter)


def _move_buttons(state: Chronicles, who: str, known_moves: dict[Move, str]) -> Iterator[Button]:
    others = [other for other in positions.present(state) if other != who]
    for move, refusal in known_moves.items():
        if move in ("lead", "save"):
            for other in others:
                label = f"{move.title()} {state.survivor(other).name}"
                yield Button(label, order(moves.move, who=who, move=move, other=other), refusal=refusal)
        else:
            label = "Disengage (no roll)" if move == "slip away" else move.title()
            yield Button(label, order(moves.move, who=who, move=move), refusal=refusal)


def _errands(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    for at, item in enumerate(survivor.gear):
        if item.slot != "ready" and item.name in state.library.weapons:
            yield Button(f"Draw {item.name}", order(items.move_item, who=who, index=at, to="ready"))
    if most := recovery.sheddable_stress(state, survivor):
        amount = ChoiceEntry("spend", "Shed Stress", options(range(most, 0, -1)))
        yield Form(partial_order(recovery.catch_a_break, who=who), "Catch a Break", [amount])
    yield Button("Open a door", order(items.open_door, who=who), refusal=items.why_door_stays_shut(state, who))
    yield SheetLink("Sheet and gear", who)


def _turn_row(who: str, fighter: Fighter) -> Row:
    def change(field: str) -> Order:
        return partial_order(moves.edit_turn, who=who, field=field)

    return Row(
        [
            Switch("Main Action left", fighter.turn.main, change("main")),
            Switch("Noisy", fighter.turn.noisy, change("noisy")),
            Switch("Acts after the enemy", fighter.late, change("late")),
            Switch("Weapon dropped", fighter.dropped, change("dropped")),
            Number(f"{who}-support", "Support Actions left", fighter.turn.support, change("support")),
        ]
    )
