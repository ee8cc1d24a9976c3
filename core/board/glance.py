"""The zombies and each Survivor at a glance."""

from dataclasses import replace

from adrenatray.core.board import zombies
from adrenatray.core.board.state import EXTRA_ACTION, Board, Breed
from adrenatray.core.contract.glance import Art, Mob, Standing, track
from adrenatray.core.model import plural

_BRUTE_TOUGHNESS = 2


def mobs(state: Board) -> list[Mob]:
    if not state.rulings.zones:
        return []
    return [
        Mob(f"{key}-{kind}", kind.title(), _art(state.breeds[kind]), count, note=f"in {zone.name}")
        for key, zone in state.zones.items()
        for kind, count in zone.zombies.items()
        if count
    ]


def standing(state: Board, who: str) -> Standing:
    survivor = state.survivor(who)
    is_alive = state.is_alive(survivor)
    gives = {band: " or ".join(held) for band, held in survivor.skills.items()}
    plain = Standing(
        down="" if is_alive else "Dead",
        holds=survivor.last_attack or ", ".join(survivor.in_hand),
        track=track(survivor.xp, state.rulings.starts, gives | {"yellow": EXTRA_ACTION}),
    )
    if not state.rulings.zones:
        return plain
    zone = state.zone(survivor.zone)
    is_players_phase = state.phase == "players"
    wounds = zone.wounds + zombies.attacks(state, zone.zombies) if is_players_phase else zone.wounds
    return replace(
        plain,
        has_yet_to_act=is_players_phase and state.actions_left(survivor) > 0,
        incoming=f"{plural(wounds, 'wound')} here" if wounds and is_alive else "",
        holds=f"{', '.join(survivor.in_hand) or 'Empty-handed'} · {zone.name}",
        troubles=["Unloaded"] if survivor.unloaded else [],
    )


def _art(breed: Breed) -> Art:
    if breed.toughness > _BRUTE_TOUGHNESS:
        return "abomination"
    if breed.toughness == _BRUTE_TOUGHNESS:
        return "brute"
    return "runner" if breed.runs else "walker"
