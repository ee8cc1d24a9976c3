"""Zones, the zombies' phase and the end of the turn."""

from typing import Annotated, Any

from pydantic import Field

from adrenatray.core.board import vitals
from adrenatray.core.board.state import MASK, ZOMBIES, Board, Zombie, Zone
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, Shift, Small, plural

commands = Commands()


@commands("gm")
def add_zone(play: Play, name: Name) -> None:
    play.state.zones = play.state.zones | {f"z{play.table.next_id()}": Zone(name=name)}
    play.step(f"adding the zone {name}")


@commands("gm")
def remove_zone(play: Play, zone: str) -> None:
    state: Board = play.state
    play.step(f"removing the zone {state.zone(zone).name}")
    if state.standing_in(zone) or len(state.zones) == 1:
        raise NotAllowed("A zone with Survivors in it stays, and so does the last one")
    del state.zones[zone]
    for survivor in state.survivors.values():
        survivor.zone = survivor.zone if survivor.zone in state.zones else next(iter(state.zones))


@commands("gm")
def count(play: Play, zone: str, kind: Zombie | None = None, by: Shift = 0, value: Small | None = None) -> None:
    """With no kind, the noise tokens."""
    found = play.state.zone(zone)
    now = min(max((found.zombies[kind] if kind else found.tokens) + by if value is None else value, 0), 99)
    if kind:
        found.zombies[kind] = now
    else:
        found.tokens = now
    play.step(f"{(kind or 'noise').title()} ×{now} in {found.name}")
    play.spin = f"{zone} {kind}"


@commands("gm")
def spawn(play: Play, zone: str, kind: Zombie, number: Annotated[int, Field(ge=1, le=40)] = 1) -> None:
    """What the card's line for the present danger level shows."""
    state: Board = play.state
    found, wanted = state.zone(zone), {kind: number}
    if kind == "abomination":
        wanted = {"fatty": 1} if _out(state, kind) else {kind: 1}
    wanted["walker"] = wanted.get("walker", 0) + 2 * wanted.get("fatty", 0)
    play.step(f"the spawn in {found.name}")
    for each, count in wanted.items():
        placed = max(min(count, ZOMBIES[each][2] - _out(state, each)), 0)
        found.zombies[each] += placed
        play.log(f"Place {each.title()} ×{placed} in {found.name}" * bool(placed))
        if placed < count:
            play.log(f"Out of figures: every {each.title()} activates again")
            play.banner("alarm", f"Every {each.title()} activates again", "The figures have run out.")


@commands("gm")
def activate(play: Play, zone: str, towards: str = "", only: Zombie | None = None) -> None:
    """Zombies with Survivors attack. Others move to `towards`, where Runners then attack."""
    state: Board = play.state
    found = state.zone(zone)
    acting = {kind: count for kind, count in found.zombies.items() if only in (None, kind)}
    play.step(f"the zombies of {found.name}")
    if state.standing_in(zone):
        _strike(play, zone, sum(acting.values()) + acting.get("runner", 0))
        return
    reached = state.zone(towards)
    for kind, count in acting.items():
        found.zombies[kind] -= count
        reached.zombies[kind] += count
    play.log(f"The zombies of {found.name} move to {reached.name}")
    if state.standing_in(towards):
        _strike(play, towards, acting.get("runner", 0))
    elif acting.get("runner"):
        play.log("Runners move a second zone")


@commands("gm")
def take_wound(play: Play, who: str) -> None:
    survivor = play.state.survivor(who)
    zone = play.state.zone(survivor.zone)
    if not (zone.wounds and survivor.alive):
        raise NotAllowed("There is no wound to take there")
    play.step(f"{survivor.name}'s wound")
    zone.wounds -= 1
    vitals.wound(play, who, 1)
    _strike(play, survivor.zone, 0)


@commands("gm")
def next_phase(play: Play) -> None:
    state: Board = play.state
    if state.phase == "players":
        state.phase = "zombies"
        play.step("the zombies' attacks", f"Zombies' phase. Spawn at {state.danger.title()}")
        for key, zone in state.zones.items():
            _strike(play, key, sum(zone.zombies.values()) + zone.zombies["runner"])
        return
    if any(zone.wounds for zone in state.zones.values()):
        raise NotAllowed("Share out the wounds first")
    state.phase, state.turn = "players", state.turn + 1
    play.step("the end of the turn", f"Turn {state.turn}: remove the noise tokens, and pass the first player's token")
    for zone in state.zones.values():
        zone.tokens = 0
    for survivor in state.survivors.values():
        survivor.spent, survivor.searched, survivor.unloaded = 0, False, False


def _strike(play: Play, zone: str, wounds: int) -> None:
    """Wounds land at once where the players have no choice to make."""
    state: Board = play.state
    found, victims = state.zone(zone), state.standing_in(zone)
    play.log(f"{plural(wounds, 'wound')} in {found.name}" * bool(wounds and victims))
    found.wounds = min(found.wounds + wounds, 9999) * bool(victims)
    lives = sum(2 - state.survivors[who].wounds + state.survivors[who].has(MASK) for who in victims)
    if found.wounds and (len(victims) == 1 or found.wounds >= lives):
        for who in victims:
            vitals.wound(play, who, found.wounds)
        found.wounds = 0


def _out(state: Board, kind: Any) -> int:
    return sum(zone.zombies[kind] for zone in state.zones.values())
