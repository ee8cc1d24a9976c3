"""The zombies and each Survivor at a glance."""

from adrenatray.core.bands import STARTS
from adrenatray.core.board import zombies
from adrenatray.core.board.state import EXTRA_ACTION, Board, ZombieName
from adrenatray.core.model import plural
from adrenatray.core.views.glance import Art, Mob, Standing, track

ART: dict[ZombieName, Art] = {"walker": "walker", "runner": "runner", "fatty": "brute", "abomination": "abomination"}


def mobs(state: Board) -> list[Mob]:
    return [
        Mob(f"{key}-{kind}", kind.title(), ART[kind], count, note=f"in {zone.name}")
        for key, zone in state.zones.items()
        for kind, count in zone.zombies.items()
        if count
    ]


def standing(state: Board, who: str) -> Standing:
    survivor = state.survivor(who)
    zone = state.zone(survivor.zone)
    is_players_phase = state.phase == "players"
    wounds = zone.wounds + zombies.attacks(zone.zombies) if is_players_phase else zone.wounds
    gives = {band: " or ".join(held) for band, held in survivor.skills.items()}
    return Standing(
        down="" if survivor.alive else "Dead",
        has_yet_to_act=is_players_phase and survivor.actions_left > 0,
        incoming=f"{plural(wounds, 'wound')} here" if wounds and survivor.alive else "",
        holds=f"{', '.join(survivor.in_hand) or 'Empty-handed'} · {zone.name}",
        troubles=["Unloaded"] if survivor.unloaded else [],
        track=track(survivor.xp, STARTS, gives | {"yellow": EXTRA_ACTION}),
    )
