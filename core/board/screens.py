"""What the board game shows of itself."""

from collections.abc import Iterator, Sequence

from adrenatray.core.board import actions, glance, own_data, survivors, tabletop, vitals, zombies
from adrenatray.core.board.attacks import Attack, AtZone
from adrenatray.core.board.state import CARD_SLOTS, SKILLS, Board, Zone
from adrenatray.core.board.tabletop import FreeAttack
from adrenatray.core.contract.bands import COLOURS, Band
from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.glance import Standing
from adrenatray.core.contract.parts import (
    Button,
    Chip,
    ChoiceEntry,
    Counter,
    Form,
    Heading,
    Label,
    Menu,
    Number,
    NumberEntry,
    Options,
    Part,
    Picker,
    Row,
    SheetLink,
    Text,
    TextEntry,
    Words,
    options,
)
from adrenatray.core.contract.screens import Billboard, Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.model import plural
from adrenatray.core.state.table import Roll
from adrenatray.core.tray.tray_commands import adjust, set_ruling

_SKILL_BANDS: tuple[Band, ...] = ("blue", "orange", "red")  # Yellow is always the fourth action
_ACTS: dict[actions.Act, str] = {
    "search": "Search",
    "door": "Open a door",
    "noise": "Make noise",
    "objective": "Take an objective",
    "trade": "Trade or rearrange",
    "reload": "Reload",
    "car": "Enter a car",
    "seat": "Change seats",
    "mix": "Mix a Molotov",
    "pass": "Do nothing",
}


class BoardScreens(Screens[Board]):
    def card(self, state: Board, who: str, viewer: Viewer, key: str) -> Card:
        survivor = state.survivor(who)
        if not state.rulings.zones:
            return _simple_card(state, who)
        return Card(
            numbers=[_wounds(state, who)],
            marks=list(_marks(state, who)),
            menu=Menu(f"more-{who}", "Act…", list(_acts(state, who)), survivor.name, "tiny"),
        )

    def sheet(self, state: Board, who: str, viewer: Viewer) -> Sequence[Section]:
        survivor = state.survivor(who)
        slots = f"Cards, {len(survivor.cards) + survivor.wounds} of {CARD_SLOTS}"
        return [Section("vitals", "", list(_skills(state, who))), Section("cards", slots, list(_cards(state, who)))]

    def offers(self, state: Board, roll: Roll) -> Sequence[Part]:
        return list(_one_by_one(state, roll, roll.detail)) if isinstance(roll.detail, FreeAttack) else ()

    def adjustments(self, state: Board, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        attack = roll.detail
        parts = []
        if isinstance(attack, AtZone) and attack.reaches_other_zones and len(state.zones) > 1:
            aim = partial_order(adjust, roll=roll.id, field="zone")
            parts.append(Picker("Zone attacked", _zones(state), attack.zone, aim, caption="Into"))
        if not isinstance(attack, Attack):
            return parts
        prefer = partial_order(adjust, roll=roll.id, field="first")
        targets = {"": "the best target", **options(state.breeds)}
        parts.append(Picker("Preferred target", targets, attack.first, prefer, caption="Prefer"))
        others = {who: state.survivors[who].name for who in state.standing_in(attack.zone) if who != roll.who}
        if len(others) > 1 and not attack.melee:
            victims = {"": "whoever can take it", **others}
            change = partial_order(adjust, roll=roll.id, field="victim")
            parts.append(Picker("Survivor hit first", victims, attack.victim, change, caption="Hit first"))
        return parts

    def situation(self, state: Board) -> Situation:
        if not state.rulings.zones:
            how = Text("The board stays on the table. Pick a weapon, throw, and tap what died.", "faded")
            zones_on = Button("Keep track of zones too", order(set_ruling, field="zones", value=True), "tiny")
            return Situation(
                "The table", None, [Row([_danger(state)]), how], [zones_on], "Pick a weapon on a card, or press a dial"
            )
        label = "Zombies attack" if state.phase == "players" else "End the turn"
        next_step = Button(label, order(zombies.next_phase))
        new_zone = Form(partial_order(zombies.add_zone), "Add", [TextEntry("name", "Name")])
        top = Row([_danger(state), Menu("new-zone", "+ Zone", [new_zone], "Name a zone that matters now", "tiny")])
        zones = [row for key, zone in state.zones.items() for row in _zone(state, key, zone)]
        advice = f"On to: {label}" if state.phase == "players" else "Move the zombies, spawn, then end the turn"
        return Situation(f"Turn {state.turn}: {state.phase}", next_step, [top, *zones], advice=advice)

    def billboard(self, state: Board) -> Billboard:
        if not state.rulings.zones:
            return Billboard("", [_danger(state)])
        return Billboard(
            f"Turn {state.turn}: {state.phase}' phase", [_danger(state)], glance.mobs(state), state.phase == "zombies"
        )

    def standing(self, state: Board, who: str) -> Standing:
        return glance.standing(state, who)

    def own_entry(self, state: Board, part: str, name: str) -> Sequence[Part]:
        return own_data.entry(state, part, name)

    def own_data(self, state: Board) -> Sequence[Part]:
        return own_data.forms()

    def recruiting(self, state: Board) -> Sequence[Part]:
        entries = [TextEntry("name", "Name"), ChoiceEntry("weapon", "Weapon", options(state.library.weapons))]
        return [Form(partial_order(survivors.create_survivor), "Add", entries)]


def _edit(who: str, field: str) -> Order:
    return partial_order(survivors.edit, who=who, field=field)


def _zones(state: Board) -> Options:
    return {key: zone.name for key, zone in state.zones.items()}


def _wounds(state: Board, who: str) -> Number:
    return Number(
        f"{who}-wounds", "Wounds", state.survivor(who).wounds, _edit(who, "wounds"), most=state.rulings.deadly_wounds
    )


def _danger(state: Board) -> Chip:
    return Chip(f"Spawn at {state.danger.title()}", colour=COLOURS[state.danger], id="danger")


def _simple_card(state: Board, who: str) -> Card:
    survivor = state.survivor(who)
    objective = Button(f"Objective +{state.rulings.objective_xp}", order(actions.act, who=who, act="objective"), "tiny")
    kills = [Button(kind.title(), order(tabletop.slay, who=who, kind=kind), repeats=True) for kind in state.breeds]
    parts = [Heading("Killed by a Molotov or a car"), Row(kills), Row([SheetLink("Cards and skills", who)])]
    return Card(
        numbers=[_wounds(state, who)],
        marks=[objective, *(Chip(skill) for skill in state.active_skills(survivor))],
        menu=Menu(f"more-{who}", "More…", parts, survivor.name, "tiny", stays_open=True),
    )


def _one_by_one(state: Board, roll: Roll, attack: FreeAttack) -> Iterator[Part]:
    """For hits that fell on several kinds of zombie."""
    if not roll.dice:
        return
    if attack.hits_left(state, roll) > 1:
        yield Text("Or one by one:", "faded")
        for kind in attack.killable(state):
            one_more = order(adjust, roll=roll.id, field="dead", value=[*attack.dead, kind])
            yield Button(f"+ {kind.title()}", one_more, repeats=True)
    if attack.dead:
        yield Button("Start again", order(adjust, roll=roll.id, field="dead", value=[]), "tiny")


def _marks(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Chip(plural(state.actions_left(survivor), "action"), id=f"left-{who}")
    yield Picker("Zone", _zones(state), survivor.zone, _edit(who, "zone"), caption="In")
    yield Picker("Target zone", {"": "own zone", **_zones(state)}, survivor.aim, _edit(who, "aim"), caption="at")
    if survivor.unloaded:
        yield Chip("Unloaded", "bad")
    if survivor.in_car:
        yield Chip("In a car")
    yield from (Chip(skill) for skill in state.active_skills(survivor))


def _acts(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    labels = _ACTS.copy()
    if survivor.in_car:
        labels["car"] = "Leave the car"
    yield Row(
        [
            Button(label, order(actions.act, who=who, act=act), refusal=actions.why_not(state, who, act))
            for act, label in labels.items()
        ]
    )
    yield Heading("Move to")
    stuck = zombies.why_nobody_leaves(state, survivor.zone)
    stuck = stuck or vitals.why_too_few_actions(state, survivor, actions.moving_costs(state, survivor))
    moves = [
        Button(name, order(actions.move, who=who, to=key), refusal=stuck)
        for key, name in _zones(state).items()
        if key != survivor.zone
    ]
    yield Row(moves) if moves else Text("Add a zone first.", "faded")
    route = [
        ChoiceEntry("through[]", "Through", _zones(state)),
        ChoiceEntry("through[]", "and", {"": "no further", **_zones(state)}),
    ]
    yield Form(partial_order(actions.drive, who=who), "Drive", route)
    spent = Number(f"{who}-spent", "Actions spent", survivor.spent, _edit(who, "spent"))
    yield Row([spent, SheetLink("Cards and skills", who)])


def _skills(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Row([_wounds(state, who)])
    yield Heading("Skills")
    how = f"Type them from the card, with commas between. These act by themselves: {', '.join(SKILLS)}."
    yield Row([Text(how, "faded")], is_editing=True)
    for band in _SKILL_BANDS:
        change = partial_order(survivors.set_skills, who=who, band=band)
        typed = Words(f"skills-{band}", f"{band.title()} skills", survivor.skills.get(band, []), change, "names")
        yield Row([Chip(band.title(), colour=COLOURS[band]), typed], one_line=True)
    yield Text(f"Active: {', '.join(state.active_skills(survivor)) or 'none'}")


def _cards(state: Board, who: str) -> Iterator[Part]:
    places = {survivors.HAND: "In hand", survivors.RESERVE: "In reserve", survivors.GONE: "Discard"}
    places |= {
        other: f"Give to {each.name}"
        for other, each in state.survivors.items()
        if other != who and state.is_alive(each)
    }
    for at, card in enumerate(state.survivor(who).cards):
        place = survivors.HAND if card.in_hand else survivors.RESERVE
        move = partial_order(survivors.move_card, who=who, index=at)
        yield Row([Label(card.name), Picker(f"Where {card.name} is", places, place, move, sent_as="to")])
    entry = TextEntry("name", "Card", survivors.known_cards(state))
    yield Row([Form(partial_order(survivors.add_card, who=who), "Add", [entry])], "add-card")


def _zone(state: Board, key: str, zone: Zone) -> Iterator[Row]:
    card = [NumberEntry("number", "The card shows", 1), ChoiceEntry("kind", "", options(state.breeds))]
    activation = [
        ChoiceEntry("only", "Activate", {"": "all", **options(state.breeds)}),
        ChoiceEntry("towards", "If nobody is here, move to", _zones(state)),
    ]
    tokens = Counter(f"tokens-{key}", "Noise tokens", zone.tokens, partial_order(zombies.count, zone=key))
    removal = Button(
        "Remove the zone", order(zombies.remove_zone, zone=key), refusal=zombies.why_zone_stays(state, key)
    )
    parts = [
        Form(partial_order(zombies.spawn, zone=key), "Spawn", card),
        Form(partial_order(zombies.activate, zone=key), "Activate", activation),
        Row([Text("Noise tokens"), tokens, removal]),
    ]
    menu = Menu(f"zone-menu-{key}", "Spawn, move…", parts, zone.name, "tiny")
    yield Row([Label(zone.name, f"noise {state.noise(key)}"), menu], f"zone-{key}", one_line=True)
    counts = [
        Number(
            f"{kind}-{key}",
            f"{kind.title()} in {zone.name}",
            count,
            partial_order(zombies.count, zone=key, kind=kind),
            steps=True,
            caption=kind.title(),
        )
        for kind, count in zone.zombies.items()
        if count or state.breeds[kind].figures > 1
    ]
    yield Row(counts, f"zombies-{key}")
