"""A Survivor's card."""

from collections.abc import Iterator
from dataclasses import replace

from adrenatray.core.chronicles.actions import items, recovery, turns
from adrenatray.core.chronicles.combat import moves, positions
from adrenatray.core.chronicles.combat.moves import Move
from adrenatray.core.chronicles.screens import belongings
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter.supplies import hardships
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
from adrenatray.core.contract.remembering import remembered
from adrenatray.core.contract.screens import Card
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.missions import absence
from adrenatray.core.text.message import Message, joined, term


def card(state: Chronicles, who: str, viewer: Viewer) -> Card:
    survivor = state.survivor(who)
    presence = absence.button(party.set_absent, who, survivor)
    if survivor.absent:
        return Card(marks=[presence] if viewer.is_gm else [], shows_gauge=False)
    common, more = _for_any_viewer(state, who)
    if viewer.is_gm:
        more = [*more, Row([presence])]
    return replace(common, menu=Menu(f"more-{who}", Say.more(), more, survivor.name, "tiny"))


@remembered(lambda state: (state,))
def _for_any_viewer(state: Chronicles, who: str) -> tuple[Card, list[Part]]:
    """The card without its menu, and what is in that."""
    known_moves = moves.known_moves(state, who)
    common = Card(numbers=meters(state, who), marks=list(_marks(state, who, known_moves)))
    return common, list(_more(state, who, known_moves))


def edit(who: str, field: str) -> Order:
    return partial_order(sheets.edit, who=who, field=field)


def meters(state: Chronicles, who: str) -> list[Number]:
    survivor = state.survivor(who)
    return [
        Number(f"{who}-hp", Say.hp(), survivor.hp, edit(who, "hp"), most=vitals.max_hp(state, who), meter="hp"),
        Number(
            f"{who}-stress",
            Say.stress(),
            survivor.stress,
            edit(who, "stress"),
            most=state.max_stress(survivor),
            meter="stress",
        ),
    ]


def _marks(state: Chronicles, who: str, known_moves: dict[Move, Message]) -> Iterator[Part]:
    survivor = state.survivor(who)
    fighter = state.fighter(who)
    if fighter and survivor.standing:
        yield from _actions_left(state, who, fighter, known_moves)
        yield from _troubles(fighter)
    else:
        in_force = joined(map(term, skills.own(state, survivor)))
        yield Text(joined([term(gear.wielded(state, who).name), in_force], " · "), "faded")
    for skill, reminder in skills.reminders(state, who).items():
        yield Text(Say.skill_reminder(skill=term(skill), text=reminder), "faded")
    for item in survivor.gear:
        if item.max_hp and item.useless:
            yield Chip(Say.is_useless(item=term(item.name)), "bad")
        elif item.max_hp and item.in_reach:
            yield Chip(Say.protection_left(item=term(item.name), hp=item.hp, max_hp=item.max_hp))
        elif item.max_hp:
            wear = order(items.move_item, who=who, item=item.id, to="worn")
            yield Button(Say.protects_nothing_in_backpack(item=term(item.name)), wear, "chip bad", title=Say.wear_it())
    if Used.FUMBLED in survivor.used:
        yield Chip(Say.dropped_weapon(), "bad")
    for injury in survivor.injuries:
        if injury.attribute:
            yield Chip(
                Say.major_injury_1_weeks(attribute=term(injury.attribute.title()), count=injury.weeks_left), "bad"
            )
        else:
            yield Chip(Say.major_injury_weeks(count=injury.weeks_left), "bad")
    for condition in survivor.conditions:
        label = joined([term(condition.name), "▼▼" if condition.severity == "impairing" else "▼"], " ")
        ending = order(sheets.remove_condition, who=who, name=condition.name)
        yield Button(label, ending, "chip bad", title=Say.click_to_end_it(severity=term(condition.severity.title())))
    yield from (Chip(term(hardship), "bad") for hardship in hardships(state, survivor))
    if levels.level_due(survivor) and not fighter:
        yield SheetLink(Say.level_up(), who, "chip")


def _actions_left(state: Chronicles, who: str, fighter: Fighter, known_moves: dict[Move, Message]) -> Iterator[Part]:
    turn = fighter.turn
    if state.current_fight().is_opening:
        if shots := positions.opening_shots(state, who):
            yield Chip(
                Say.shots_range(shots=turn.shots, other_shots=shots, max_range=gear.attack(state, who).max_range)
            )
        return
    yield Chip(Say.main(), "" if turn.main else "spent")
    yield Chip(Say.support(), "" if turn.support else "spent")
    for name in (*turns.extras_left(state, who), *(gift.title() for gift in turn.given)):
        yield Chip(Say.plus_name(name=term(name)))
    if not known_moves["aim"]:
        yield Button(Say.aim(), order(moves.move, who=who, move="aim"), "chip")
    if state.away(who):
        yield Chip(Say.range_1())


def _troubles(fighter: Fighter) -> Iterator[Chip]:
    if fighter.turn.aimed:
        yield Chip(Say.aiming())
    troubles = {
        Say.noisy(): fighter.turn.noisy,
        Say.late(): fighter.late,
        Say.dropped_weapon(): fighter.dropped,
        Say.unloaded(): fighter.unloaded,
    }
    yield from (Chip(label, "bad") for label, applies in troubles.items() if applies)


def _more(state: Chronicles, who: str, known_moves: dict[Move, Message]) -> Iterator[Part]:
    if known_moves:
        yield Heading(Say.moves())
        yield Row(list(_move_buttons(state, who, known_moves)))
    yield Row(list(_errands(state, who)))
    if state.survivor(who).gear:
        yield Heading(Say.gear())
        yield from belongings.carried(state, who)
    yield Heading(Say.condition())
    entries = [
        TextEntry("name", Say.name()),
        ChoiceEntry("severity", "", options(["hindering", "impairing"])),
        TickEntry("lasting", Say.outlasts_a_rest()),
    ]
    yield Form(partial_order(sheets.add_condition, who=who), Say.add(), entries)
    if fighter := state.fighter(who):
        yield Heading(Say.this_round())
        yield _turn_row(who, fighter)


def _move_buttons(state: Chronicles, who: str, known_moves: dict[Move, Message]) -> Iterator[Button]:
    others = [other for other in positions.present(state) if other != who]
    for move, refusal in known_moves.items():
        if move in ("lead", "save"):
            for other in others:
                name = state.survivor(other).name
                label = Say.lead(name=name) if move == "lead" else Say.save_name(name=name)
                yield Button(label, order(moves.move, who=who, move=move, other=other), refusal=refusal)
        else:
            label = Say.disengage_no_roll() if move == "slip away" else term(move.title())
            yield Button(label, order(moves.move, who=who, move=move), refusal=refusal)


def _errands(state: Chronicles, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    for item in survivor.gear:
        if item.slot != "ready" and item.name in state.library.weapons:
            yield Button(Say.draw(item=term(item.name)), order(items.move_item, who=who, item=item.id, to="ready"))
    if most := recovery.sheddable_stress(state, survivor):
        amount = ChoiceEntry("spend", Say.shed_stress(), options(range(most, 0, -1)))
        yield Form(partial_order(recovery.catch_a_break, who=who), Say.catch_a_break(), [amount])
    yield Button(Say.open_a_door(), order(items.open_door, who=who), refusal=items.why_door_stays_shut(state, who))
    yield SheetLink(Say.sheet_and_gear(), who)


def _turn_row(who: str, fighter: Fighter) -> Row:
    def change(field: str) -> Order:
        return partial_order(moves.edit_turn, who=who, field=field)

    return Row(
        [
            Switch(Say.main_action_left(), fighter.turn.main, change("main")),
            Switch(Say.noisy(), fighter.turn.noisy, change("noisy")),
            Switch(Say.acts_after_enemy(), fighter.late, change("late")),
            Switch(Say.weapon_dropped(), fighter.dropped, change("dropped")),
            Number(f"{who}-support", Say.support_actions_left(), fighter.turn.support, change("support")),
        ]
    )
