"""A Survivor's card."""

from collections.abc import Iterator

from adrenatray.core.board import actions, survivors, tabletop, vitals, zombies
from adrenatray.core.board.screens import zones
from adrenatray.core.board.state import CHOSEN_LEVELS, SKILLS, Board
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import Band, bands_reached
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
    Picker,
    Row,
    SheetLink,
    Text,
    TextEntry,
)
from adrenatray.core.contract.screens import Card
from adrenatray.core.text.message import Message, term

_ACTS: dict[actions.Act, Message] = {
    "search": Say.search(),
    "door": Say.open_a_door(),
    "noise": Say.make_noise(),
    "objective": Say.take_an_objective(),
    "trade": Say.trade_or_rearrange(),
    "reload": Say.reload(),
    "car": Say.enter_a_car(),
    "seat": Say.change_seats(),
    "mix": Say.mix_a_molotov(),
    "pass": Say.do_nothing(),
}


def card(state: Board, who: str) -> Card:
    survivor = state.survivor(who)
    if not state.rulings.zones:
        return _simple_card(state, who)
    return Card(
        numbers=[wounds(state, who)],
        marks=list(_marks(state, who)),
        pickers=_whereabouts(state, who) if state.is_alive(survivor) else [],
        menu=Menu(f"more-{who}", Say.act(), list(_acts(state, who)), survivor.name, "tiny"),
    )


def wounds(state: Board, who: str) -> Number:
    return Number(
        f"{who}-wounds",
        Say.wounds(),
        state.survivor(who).wounds,
        _edit(who, "wounds"),
        most=state.rulings.deadly_wounds,
        meter="wounds",
    )


def _edit(who: str, field: str) -> Order:
    return partial_order(survivors.edit, who=who, field=field)


def _simple_card(state: Board, who: str) -> Card:
    survivor = state.survivor(who)
    sheet = Row([SheetLink(Say.cards_and_skills(), who)])
    if not state.is_alive(survivor):
        return Card([wounds(state, who)], menu=Menu(f"more-{who}", Say.more(), [sheet], survivor.name, "tiny"))
    objective = Button(
        Say.objective(objective_xp=state.rulings.objective_xp), order(actions.act, who=who, act="objective"), "tiny"
    )
    kills = [
        Button(state.breed_term(kind), order(tabletop.slay, who=who, kind=kind), repeats=True) for kind in state.breeds
    ]
    parts = [Heading(Say.killed_by_molotov_or_car()), Row(kills), sheet]
    return Card(
        numbers=[wounds(state, who)],
        marks=[*_skills_to_choose(state, who), objective, *_skill_marks(state, who)],
        menu=Menu(f"more-{who}", Say.more(), parts, survivor.name, "tiny", stays_open=True),
    )


def _marks(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    if not state.is_alive(survivor):
        return
    yield from _skills_to_choose(state, who)
    yield Chip(Say.actions_count(count=state.actions_left(survivor)), id=f"left-{who}")
    if survivor.unloaded:
        yield Chip(Say.unloaded(), "bad")
    if survivor.in_car:
        yield Chip(Say.in_a_car())
    yield from _skill_marks(state, who)


def _whereabouts(state: Board, who: str) -> list[Picker]:
    survivor = state.survivor(who)
    targets = {"": Say.own_zone(), **zones.names(state)}
    return [
        Picker(Say.zone(), zones.names(state), survivor.zone, _edit(who, "zone"), caption=Say.in_label()),
        Picker(Say.target_zone(), targets, survivor.aim, _edit(who, "aim"), caption=Say.at()),
    ]


def _choices_reached(state: Board, who: str) -> list[Band]:
    return [band for band in bands_reached(state.survivor(who).xp, state.rulings.starts) if band in CHOSEN_LEVELS]


def _skills_to_choose(state: Board, who: str) -> Iterator[Menu]:
    """These come first on a card, since a phone shows only its first marks."""
    survivor = state.survivor(who)
    return (_skill_menu(state, who, band) for band in _choices_reached(state, who) if not survivor.skill_at(band))


def _skill_marks(state: Board, who: str) -> Iterator[Part]:
    """A skill that was a choice opens that choice again."""
    survivor = state.survivor(who)
    chosen = [band for band in _choices_reached(state, who) if survivor.skill_at(band)]
    active = state.active_skills(survivor)
    yield from (Chip(term(skill)) for skill in active[: len(active) - len(chosen)])
    yield from (_skill_menu(state, who, band) for band in chosen)


def _skill_menu(state: Board, who: str, band: Band) -> Menu:
    survivor = state.survivor(who)
    chosen = survivor.skill_at(band)
    pick = partial_order(survivors.pick_skill, who=who, band=band)
    listed = [name for name in survivor.skills.get(band, []) if name != chosen]
    typed = TextEntry("skill", Say.from_the_card(), SKILLS, list_id=f"skill-{who}-{band}")
    parts = [Row([Button(term(name), pick.plus(skill=name)) for name in listed]), Form(pick, Say.take_it(), [typed])]
    title = Say.skill_of(name=survivor.name, band=term(band.title()))
    return Menu(f"skill-{who}-{band}", term(chosen) or Say.choose_a_skill(), parts, title, "chip" if chosen else "main")


def _acts(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    labels = _ACTS.copy()
    if survivor.in_car:
        labels["car"] = Say.leave_the_car()
    yield Row(
        [
            Button(label, order(actions.act, who=who, act=act), refusal=actions.why_not(state, who, act))
            for act, label in labels.items()
        ]
    )
    yield Heading(Say.move_to())
    stuck = zombies.why_nobody_leaves(state, survivor.zone)
    stuck = stuck or vitals.why_too_few_actions(state, survivor, actions.moving_costs(state, survivor))
    moves = [
        Button(name, order(actions.move, who=who, to=key), refusal=stuck)
        for key, name in zones.names(state).items()
        if key != survivor.zone
    ]
    yield Row(moves) if moves else Text(Say.add_zone_first(), "faded")
    route = [
        ChoiceEntry("through[]", Say.through(), zones.names(state)),
        ChoiceEntry("through[]", Say.and_label(), {"": Say.no_further(), **zones.names(state)}),
    ]
    yield Form(partial_order(actions.drive, who=who), Say.drive(), route)
    spent = Number(f"{who}-spent", Say.actions_spent(), survivor.spent, _edit(who, "spent"))
    yield Row([spent, SheetLink(Say.cards_and_skills(), who)])
