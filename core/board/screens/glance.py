"""The zombies and each Survivor at a glance."""

from dataclasses import replace

from adrenatray.core.board import zombies
from adrenatray.core.board.state import EXTRA_ACTION, Board, Breed
from adrenatray.core.board.words import Say
from adrenatray.core.contract.glance import Art, Mob, Standing, track
from adrenatray.core.text.message import either, joined, term

_BRUTE_TOUGHNESS = 2


def mobs(state: Board) -> list[Mob]:
    if not state.rulings.zones:
        return []
    return [
        Mob(f"{key}-{kind}", state.breed_term(kind), _art(state.breeds[kind]), count, note=Say.in_zone(zone=zone.name))
        for key, zone in state.zones.items()
        for kind, count in zone.zombies.items()
        if count
    ]


def standing(state: Board, who: str) -> Standing:
    survivor = state.survivor(who)
    is_alive = state.is_alive(survivor)
    gives = {band: either(map(term, held)) for band, held in survivor.skills.items()}
    in_hand = joined(map(term, survivor.in_hand))
    plain = Standing(
        down="" if is_alive else Say.dead(),
        holds=survivor.last_attack.title if survivor.last_attack else in_hand,
        track=track(survivor.xp, state.rulings.starts, gives | {"yellow": term(EXTRA_ACTION)}),
    )
    if not state.rulings.zones:
        return plain
    zone = state.zone(survivor.zone)
    is_players_phase = state.phase == "players"
    wounds = zone.wounds + zombies.attacks(state, zone.zombies) if is_players_phase else zone.wounds
    return replace(
        plain,
        has_yet_to_act=is_players_phase and state.actions_left(survivor) > 0,
        incoming=Say.wounds_here(count=wounds) if wounds and is_alive else "",
        holds=joined([in_hand or Say.empty_handed(), zone.name], " · "),
        troubles=[Say.unloaded()] if survivor.unloaded else [],
    )


def _art(breed: Breed) -> Art:
    if breed.toughness > _BRUTE_TOUGHNESS:
        return "abomination"
    if breed.toughness == _BRUTE_TOUGHNESS:
        return "brute"
    return "runner" if breed.runs else "walker"
