"""The game's screens, put together."""

from collections.abc import Iterator, Sequence

from adrenatray.core.board import survivors, zombies
from adrenatray.core.board.attacks import Attack, AtZone
from adrenatray.core.board.screens import card, glance, own_forms, sheet, zones
from adrenatray.core.board.state import Board
from adrenatray.core.board.tabletop import FreeAttack
from adrenatray.core.board.words import Say
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.glance import Standing
from adrenatray.core.contract.parts import (
    Button,
    ChoiceEntry,
    Form,
    Menu,
    Options,
    Part,
    Picker,
    Row,
    Text,
    TextEntry,
)
from adrenatray.core.contract.screens import Billboard, Card, Screens, Section, Situation
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import term
from adrenatray.core.tray.corrections import adjust
from adrenatray.core.tray.table_commands import set_ruling


class BoardScreens(Screens[Board]):
    def card(self, state: Board, who: str, viewer: Viewer, key: str) -> Card:
        return card.card(state, who)

    def sheet(self, state: Board, who: str, viewer: Viewer) -> Sequence[Section]:
        return sheet.sections(state, who)

    def offers(self, state: Board, roll: Roll) -> Sequence[Part]:
        return list(_one_by_one(state, roll, roll.detail)) if isinstance(roll.detail, FreeAttack) else ()

    def adjustments(self, state: Board, roll: Roll, viewer: Viewer) -> Sequence[Part]:
        attack = roll.detail
        parts = []
        if isinstance(attack, AtZone) and attack.reaches_other_zones and len(state.zones) > 1:
            aim = partial_order(adjust, roll=roll.id, field="zone")
            parts.append(Picker(Say.zone_attacked(), zones.names(state), attack.zone, aim, caption=Say.into()))
        if not isinstance(attack, Attack):
            return parts
        prefer = partial_order(adjust, roll=roll.id, field="first")
        targets = {"": Say.the_best_target(), **zones.breeds(state)}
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
            return Situation(
                Say.the_table(), None, [Row([zones.danger(state)]), how], [zones_on], Say.pick_weapon_on_card()
            )
        label = Say.zombies_attack() if state.phase == "players" else Say.end_the_turn()
        next_step = Button(label, order(zombies.next_phase))
        new_zone = Form(partial_order(zombies.add_zone), Say.add(), [TextEntry("name", Say.name())])
        top = Row(
            [
                zones.danger(state),
                Menu("new-zone", Say.plus_zone(), [new_zone], Say.name_zone_that_matters_now(), "tiny"),
            ]
        )
        rows = [row for key, zone in state.zones.items() for row in zones.rows(state, key, zone)]
        advice = Say.on_to(label=label) if state.phase == "players" else Say.move_zombies_spawn_then_end_turn()
        title = Say.turn_players(turn=state.turn) if state.phase == "players" else Say.turn_zombies(turn=state.turn)
        return Situation(title, next_step, [top, *rows], advice=advice)

    def billboard(self, state: Board) -> Billboard:
        if not state.rulings.zones:
            return Billboard("", [zones.danger(state)])
        is_dire = state.phase == "zombies"
        title = Say.turn_zombies_phase(turn=state.turn) if is_dire else Say.turn_players_phase(turn=state.turn)
        return Billboard(title, [zones.danger(state)], glance.mobs(state), is_dire)

    def standing(self, state: Board, who: str) -> Standing:
        return glance.standing(state, who)

    def own_entry(self, state: Board, part: str, name: str) -> Sequence[Part]:
        return own_forms.entry(state, part, name)

    def own_data(self, state: Board) -> Sequence[Part]:
        return own_forms.forms(state)

    def recruiting(self, state: Board) -> Sequence[Part]:
        weapons = {name: term(name) for name in state.weapons}
        entries = [TextEntry("name", Say.name()), ChoiceEntry("weapon", Say.weapon(), weapons)]
        return [Form(partial_order(survivors.create_survivor), Say.add(), entries)]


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
