"""Zones, the zombies' phase and the end of the turn."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from adrenatray.core.board import vitals
from adrenatray.core.board.state import Board, BoardPlay, Zombie, Zone
from adrenatray.core.board.words import Say
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import MOST_SMALL, Name, Shift, Small, countable, within
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
_ABOMINATION = "abomination"
_FATTY = "fatty"


@commands("gm")
def add_zone(play: BoardPlay, name: Name) -> None:
    play.state.zones = play.state.zones | {play.new_id("z"): Zone(name=name)}
    play.step(Say.adding_the_zone(name=name))


def why_zone_stays(state: Board, zone: str) -> Message:
    if state.standing_in(zone) or len(state.zones) == 1:
        return Say.zone_with_survivors_in_it_stays()
    return NOTHING


@commands("gm")
def remove_zone(play: BoardPlay, zone: str) -> None:
    state = play.state
    name = state.zone(zone).name
    refuse(why_zone_stays(state, zone))
    moving_on.finish_thrown(play)
    play.step(Say.removing_the_zone(name=name))
    left = sum(state.zone(zone).zombies.values())
    play.assume("zombies left", left, Say.zombies_would_still_be_there(count=left), or_fewer=True)
    del state.zones[zone]
    for survivor in state.survivors.values():
        if survivor.zone == zone:  # the dead
            survivor.zone = next(iter(state.zones))


@commands("gm", repeat=Repeat.COUNTS)
def count(play: BoardPlay, zone: str, kind: Zombie | None = None, by: Shift = 0, value: Small | None = None) -> None:
    """With no kind, the noise tokens."""
    found = play.state.zone(zone)
    kind = kind and play.state.known_breed(kind)
    value = play.new_number(found.zombies[kind] if kind else found.tokens, value, by, most=MOST_SMALL)
    if kind:
        found.zombies[kind] = value
    else:
        found.tokens = value
    what = play.state.breed_term(kind) if kind else Say.noise()
    play.step(Say.what_value_in_name(what=what, value=value, name=found.name), spin=f"{zone} {kind}")


@commands("gm", activity=Activity.PLAY)
def spawn(play: BoardPlay, zone: str, kind: Zombie, number: Annotated[int, Field(ge=1, le=40)] = 1) -> None:
    """What the card's line for the present danger level shows."""
    state = play.state
    found = state.zone(zone)
    moving_on.finish_thrown(play)
    play.step(Say.the_spawn_in(name=found.name))
    for each, wanted in _with_escort(state, state.known_breed(kind), number).items():
        placed = within(state.breeds[each].figures - _on_the_board(state, each), 0, wanted)
        found.zombies[each] += placed
        breed = state.breed_term(each)
        if placed:
            play.log(Say.place_in(breed=breed, placed=placed, name=found.name))
        if placed < wanted:
            play.log(Say.out_of_figures_every_activates_again(breed=breed))
            play.banner("alarm", Say.every_activates_again(breed=breed), Say.figures_have_run_out(), cue="wave")


@commands("gm", activity=Activity.PLAY)
def activate(play: BoardPlay, zone: str, towards: str = "", only: Zombie | None = None) -> None:
    """Zombies with Survivors attack. Others move to `towards`, where Runners then attack."""
    state = play.state
    found = state.zone(zone)
    moving_on.finish_thrown(play)
    only = only and state.known_breed(only)
    acting = {kind: count for kind, count in found.zombies.items() if only in (None, kind)}
    play.step(Say.the_zombies_of(name=found.name))
    if state.standing_in(zone):
        _strike(play, zone, attacks(state, acting))
        return
    reached = state.zone(towards)
    for kind, count in acting.items():
        found.zombies[kind] -= count
        reached.zombies[kind] += count
    play.log(Say.zombies_of_move_to(name=found.name, other=reached.name))
    running = {kind: count for kind, count in acting.items() if count and state.breeds[kind].runs}
    if state.standing_in(towards):
        _strike(play, towards, sum(state.breeds[kind].wounds * count for kind, count in running.items()))
    elif running:
        play.log(Say.runners_move_second_zone())


@commands("gm", activity=Activity.PLAY)
def take_wound(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    zone = play.state.zone(survivor.zone)
    if not (zone.wounds and play.state.is_alive(survivor)):
        raise NotAllowed(Say.there_is_no_wound_to_take())
    play.step(Say.wound_of(name=survivor.name))
    zone.wounds -= 1
    vitals.wound(play, who, 1)


def _unassigned_wounds(state: Board) -> list[Message]:
    return [Say.who_takes_wounds_in(count=zone.wounds, zone=zone.name) for zone in state.zones.values() if zone.wounds]


def why_nobody_leaves(state: Board, zone: str) -> Message:
    found = state.zone(zone)
    return Say.first_choose_who_takes_wounds_in(count=found.wounds, name=found.name) if found.wounds else NOTHING


def land_wounds(play: BoardPlay) -> None:
    """Whoever comes, goes or dies, wounds wait only where the players have a choice to make."""
    state = play.state
    for key, zone in state.zones.items():
        victims = state.standing_in(key)
        kills_all = zone.wounds >= sum(state.lives(state.survivors[who]) for who in victims)
        if zone.wounds and not victims:
            play.log(Say.nobody_left(zone=zone.name, count=zone.wounds))
        if zone.wounds and (len(victims) == 1 or kills_all):
            for who in victims:
                vitals.wound(play, who, zone.wounds)
            zone.wounds = 0


@commands("gm", timely=True, activity=Activity.PLAY)
def next_phase(play: BoardPlay, drop: bool = False) -> None:
    state = play.state
    moving_on.clear_the_tray(play, drop, unresolved=lambda: _unassigned_wounds(state))
    for zone in state.zones.values():
        zone.wounds = 0
    if state.phase == "zombies":
        _end_turn(play)
        return
    state.phase = "zombies"
    play.step(Say.the_zombies_attacks(), Say.zombies_phase_spawn_at(danger=term(state.danger.title())))
    for key, zone in state.zones.items():
        _strike(play, key, attacks(state, zone.zombies))


def _end_turn(play: BoardPlay) -> None:
    state = play.state
    state.phase = "players"
    state.turn += 1
    play.step(Say.end_of_turn(), Say.new_turn(turn=state.turn))
    for zone in state.zones.values():
        zone.tokens = 0
    for survivor in state.survivors.values():
        survivor.spent = 0
        survivor.searched = False
        survivor.unloaded = False


def attacks(state: Board, zombies: Mapping[str, int]) -> int:
    """The wounds that they deal in a turn."""
    wounds = 0
    for kind, breed in state.breeds.items():
        actions = 2 if breed.runs else 1
        wounds += zombies.get(kind, 0) * actions * breed.wounds
    return wounds


def list_every_breed(state: Board) -> None:
    """In every zone, even where there is none of it."""
    kinds = state.breeds
    for zone in state.zones.values():
        if zone.zombies.keys() != kinds.keys():
            zone.zombies = {kind: zone.zombies.get(kind, 0) for kind in kinds}


def _strike(play: BoardPlay, key: str, wounds: int) -> None:
    zone = play.state.zone(key)
    if wounds and play.state.standing_in(key):
        play.log(Say.wounds_in(count=wounds, zone=zone.name))
        zone.wounds = countable(zone.wounds + wounds)


def _with_escort(state: Board, kind: str, number: int) -> Counter[str]:
    """If the box's one Abomination is out, a Fatty comes instead."""
    breeds = state.breeds
    if kind == _ABOMINATION and breeds[kind].figures == 1:
        if _on_the_board(state, kind) and _FATTY in breeds:
            return _with_escort(state, _FATTY, 1)
        number = 1
    return Counter({kind: number}) + Counter([each for each in breeds[kind].escort if each in breeds] * number)


def _on_the_board(state: Board, kind: str) -> int:
    return sum(zone.zombies[kind] for zone in state.zones.values())
