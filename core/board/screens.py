"""What the board game shows of itself."""

from collections.abc import Iterator, Sequence

from adrenatray.core.board import actions, data_screens, glance, survivors, tabletop, vitals, zombies
from adrenatray.core.board.attacks import Attack, AtZone
from adrenatray.core.board.state import CARD_SLOTS, CHOSEN_LEVELS, SKILLS, Board, Zone
from adrenatray.core.board.tabletop import FreeAttack
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import COLOURS, Band, bands_reached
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
    WordList,
)
from adrenatray.core.contract.screens import Billboard, Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message, joined, term
from adrenatray.core.tray.tray_commands import adjust, set_ruling

_SKILL_BANDS: tuple[Band, ...] = ("blue", "orange", "red")  # Yellow is always the fourth action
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


class BoardScreens(Screens[Board]):
    def card(self, state: Board, who: str, viewer: Viewer, key: str) -> Card:
        survivor = state.survivor(who)
        if not state.rulings.zones:
            return _simple_card(state, who)
        return Card(
            numbers=[_wounds(state, who)],
            marks=list(_marks(state, who)),
            menu=Menu(f"more-{who}", Say.act(), list(_acts(state, who)), survivor.name, "tiny"),
        )

    def sheet(self, state: Board, who: str, viewer: Viewer) -> Sequence[Section]:
        survivor = state.survivor(who)
        slots = Say.cards_of(number=len(survivor.cards) + survivor.wounds, card_slots=CARD_SLOTS)
        return [Section("vitals", "", list(_skills(state, who))), Section("cards", slots, list(_cards(state, who)))]

    def offers(self, state: Board, roll: Roll) -> Sequence[Part]:
        return list(_one_by_one(state, roll, roll.detail)) if isinstance(roll.detail, FreeAttack) else ()

    def adjustments(self, state: Board, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        attack = roll.detail
        parts = []
        if isinstance(attack, AtZone) and attack.reaches_other_zones and len(state.zones) > 1:
            aim = partial_order(adjust, roll=roll.id, field="zone")
            parts.append(Picker(Say.zone_attacked(), _zones(state), attack.zone, aim, caption=Say.into()))
        if not isinstance(attack, Attack):
            return parts
        prefer = partial_order(adjust, roll=roll.id, field="first")
        targets = {"": Say.the_best_target(), **_breeds(state)}
        parts.append(Picker(Say.preferred_target(), targets, attack.first, prefer, caption=Say.prefer()))
        others = {who: state.survivors[who].name for who in state.standing_in(attack.zone) if who != roll.who}
        if len(others) > 1 and not attack.melee:
            victims: Options = {"": Say.whoever_can_take_it(), **others}
            change = partial_order(adjust, roll=roll.id, field="victim")
            parts.append(Picker(Say.survivor_hit_first(), victims, attack.victim, change, caption=Say.hit_first()))
        return parts

    def situation(self, state: Board) -> Situation:
        if not state.rulings.zones:
            how = Text(Say.board_stays_on_table(), "faded")
            zones_on = Button(Say.keep_track_of_zones_too(), order(set_ruling, field="zones", value=True), "tiny")
            return Situation(Say.the_table(), None, [Row([_danger(state)]), how], [zones_on], Say.pick_weapon_on_card())
        label = Say.zombies_attack() if state.phase == "players" else Say.end_the_turn()
        next_step = Button(label, order(zombies.next_phase))
        new_zone = Form(partial_order(zombies.add_zone), Say.add(), [TextEntry("name", Say.name())])
        top = Row(
            [_danger(state), Menu("new-zone", Say.plus_zone(), [new_zone], Say.name_zone_that_matters_now(), "tiny")]
        )
        zones = [row for key, zone in state.zones.items() for row in _zone(state, key, zone)]
        advice = Say.on_to(label=label) if state.phase == "players" else Say.move_zombies_spawn_then_end_turn()
        title = Say.turn_players(turn=state.turn) if state.phase == "players" else Say.turn_zombies(turn=state.turn)
        return Situation(title, next_step, [top, *zones], advice=advice)

    def billboard(self, state: Board) -> Billboard:
        if not state.rulings.zones:
            return Billboard("", [_danger(state)])
        is_dire = state.phase == "zombies"
        title = Say.turn_zombies_phase(turn=state.turn) if is_dire else Say.turn_players_phase(turn=state.turn)
        return Billboard(title, [_danger(state)], glance.mobs(state), is_dire)

    def standing(self, state: Board, who: str) -> Standing:
        return glance.standing(state, who)

    def own_entry(self, state: Board, part: str, name: str) -> Sequence[Part]:
        return data_screens.entry(state, part, name)

    def own_data(self, state: Board) -> Sequence[Part]:
        return data_screens.forms(state)

    def recruiting(self, state: Board) -> Sequence[Part]:
        weapons = {name: term(name) for name in state.weapons}
        entries = [TextEntry("name", Say.name()), ChoiceEntry("weapon", Say.weapon(), weapons)]
        return [Form(partial_order(survivors.create_survivor), Say.add(), entries)]


def _edit(who: str, field: str) -> Order:
    return partial_order(survivors.edit, who=who, field=field)


def _zones(state: Board) -> Options:
    return {key: zone.name for key, zone in state.zones.items()}


def _breeds(state: Board) -> Options:
    return {kind: state.breed_term(kind) for kind in state.breeds}


def _wounds(state: Board, who: str) -> Number:
    return Number(
        f"{who}-wounds",
        Say.wounds(),
        state.survivor(who).wounds,
        _edit(who, "wounds"),
        most=state.rulings.deadly_wounds,
        meter="wounds",
    )


def _danger(state: Board) -> Chip:
    return Chip(Say.spawn_at(danger=term(state.danger.title())), colour=COLOURS[state.danger], id="danger")


def _simple_card(state: Board, who: str) -> Card:
    survivor = state.survivor(who)
    sheet = Row([SheetLink(Say.cards_and_skills(), who)])
    if not state.is_alive(survivor):
        return Card([_wounds(state, who)], menu=Menu(f"more-{who}", Say.more(), [sheet], survivor.name, "tiny"))
    objective = Button(
        Say.objective(objective_xp=state.rulings.objective_xp), order(actions.act, who=who, act="objective"), "tiny"
    )
    kills = [
        Button(state.breed_term(kind), order(tabletop.slay, who=who, kind=kind), repeats=True) for kind in state.breeds
    ]
    parts = [Heading(Say.killed_by_molotov_or_car()), Row(kills), sheet]
    return Card(
        numbers=[_wounds(state, who)],
        marks=[*_skills_to_choose(state, who), objective, *_skill_marks(state, who)],
        menu=Menu(f"more-{who}", Say.more(), parts, survivor.name, "tiny", stays_open=True),
    )


def _one_by_one(state: Board, roll: Roll, attack: FreeAttack) -> Iterator[Part]:
    """For hits that fell on several kinds of zombie."""
    if not roll.dice:
        return
    if attack.hits_left(state, roll) > 1:
        yield Text(Say.or_one_by_one(), "faded")
        for kind in attack.killable(state):
            one_more = order(adjust, roll=roll.id, field="dead", value=[*attack.dead, kind])
            yield Button(Say.plus_kind(kind=state.breed_term(kind)), one_more, repeats=True)
    if attack.dead:
        yield Button(Say.start_again(), order(adjust, roll=roll.id, field="dead", value=[]), "tiny")


def _marks(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    if not state.is_alive(survivor):
        return
    yield from _skills_to_choose(state, who)
    yield Chip(Say.actions_count(count=state.actions_left(survivor)), id=f"left-{who}")
    yield Picker(Say.zone(), _zones(state), survivor.zone, _edit(who, "zone"), caption=Say.in_label())
    yield Picker(
        Say.target_zone(), {"": Say.own_zone(), **_zones(state)}, survivor.aim, _edit(who, "aim"), caption=Say.at()
    )
    if survivor.unloaded:
        yield Chip(Say.unloaded(), "bad")
    if survivor.in_car:
        yield Chip(Say.in_a_car())
    yield from _skill_marks(state, who)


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
        for key, name in _zones(state).items()
        if key != survivor.zone
    ]
    yield Row(moves) if moves else Text(Say.add_zone_first(), "faded")
    route = [
        ChoiceEntry("through[]", Say.through(), _zones(state)),
        ChoiceEntry("through[]", Say.and_label(), {"": Say.no_further(), **_zones(state)}),
    ]
    yield Form(partial_order(actions.drive, who=who), Say.drive(), route)
    spent = Number(f"{who}-spent", Say.actions_spent(), survivor.spent, _edit(who, "spent"))
    yield Row([spent, SheetLink(Say.cards_and_skills(), who)])


def _skills(state: Board, who: str) -> Iterator[Part]:
    survivor = state.survivor(who)
    yield Row([_wounds(state, who)])
    yield Heading(Say.skills())
    skills = joined(map(term, SKILLS))
    how = Say.type_them_from_card(skills=skills)
    yield Row([Text(how, "faded")], is_editing=True)
    for band in _SKILL_BANDS:
        change = partial_order(survivors.set_skills, who=who, band=band)
        typed = WordList(
            f"skills-{band}", Say.skills_band(band=term(band.title())), survivor.skills.get(band, []), change, "names"
        )
        yield Row([Chip(term(band.title()), colour=COLOURS[band]), typed], one_line=True)
    skills = joined(map(term, state.active_skills(survivor)))
    yield Text(Say.active(skills=skills) if skills else Say.active_none())


def _cards(state: Board, who: str) -> Iterator[Part]:
    places = {survivors.HAND: Say.in_hand(), survivors.RESERVE: Say.in_reserve(), survivors.GONE: Say.discard()}
    places |= {
        other: Say.give_to(name=each.name)
        for other, each in state.survivors.items()
        if other != who and state.is_alive(each)
    }
    for card in state.survivor(who).cards:
        place = survivors.HAND if card.in_hand else survivors.RESERVE
        move = partial_order(survivors.move_card, who=who, card=card.id)
        yield Row(
            [Label(term(card.name)), Picker(Say.where_is(card=term(card.name)), places, place, move, sent_as="to")]
        )
    entry = TextEntry("name", Say.card(), survivors.known_cards(state))
    yield Row([Form(partial_order(survivors.add_card, who=who), Say.add(), [entry])], "add-card")


def _zone(state: Board, key: str, zone: Zone) -> Iterator[Row]:
    card = [NumberEntry("number", Say.the_card_shows(), 1), ChoiceEntry("kind", "", _breeds(state))]
    activation = [
        ChoiceEntry("only", Say.activate(), {"": Say.all(), **_breeds(state)}),
        ChoiceEntry("towards", Say.if_nobody_is_here_move_to(), _zones(state)),
    ]
    tokens = Counter(f"tokens-{key}", Say.noise_tokens(), zone.tokens, partial_order(zombies.count, zone=key))
    removal = Button(
        Say.remove_the_zone(), order(zombies.remove_zone, zone=key), refusal=zombies.why_zone_stays(state, key)
    )
    parts = [
        Form(partial_order(zombies.spawn, zone=key), Say.spawn(), card),
        Form(partial_order(zombies.activate, zone=key), Say.activate(), activation),
        Row([Text(Say.noise_tokens()), tokens, removal]),
    ]
    menu = Menu(f"zone-menu-{key}", Say.spawn_move(), parts, zone.name, "tiny")
    here = joined(state.survivors[who].name for who in state.standing_in(key))
    note = joined([Say.noise_noise(noise=state.noise(key)), here], " · ")
    yield Row([Label(zone.name, note), menu], f"zone-{key}", one_line=True)
    counts = [
        Number(
            f"{kind}-{key}",
            Say.kind_in_zone(kind=state.breed_term(kind), zone=zone.name),
            count,
            partial_order(zombies.count, zone=key, kind=kind),
            steps=True,
            caption=state.breed_term(kind),
        )
        for kind, count in zone.zombies.items()
        if count or state.breeds[kind].figures > 1
    ]
    yield Row(counts, f"zombies-{key}")
