"""The GM's commands for running a fight."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles.combat import arrivals, hits, horde, moves, positions, rounds
from adrenatray.core.chronicles.combat.arrivals import HordeRoll
from adrenatray.core.chronicles.combat.dodges import NerveRoll
from adrenatray.core.chronicles.library import Threat, Zombie
from adrenatray.core.chronicles.state.campaign import Scene
from adrenatray.core.chronicles.state.decisions import Cause, FriendlyFire
from adrenatray.core.chronicles.state.fight import AddOn, Ambush, Group, Mutation, Phase, Turn
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Shift, Small, look_up

commands = Commands()
_PHASES: dict[Phase, str] = {
    "opening": "Opening Shots",
    "early": "the Runners' attack",
    "survivors": "the Survivor Phase",
    "enemies": "the Zombie Phase",
}


@commands("gm")
def start_fight(
    play: Scene,
    against: Literal["horde", "counted", "living"] = "horde",
    threat: Threat | None = None,
    size: Annotated[int, Field(ge=0, le=20)] | None = None,
    surprised: bool = False,
    dark: bool = False,
    ambush: Ambush = 0,
) -> None:
    state = play.state
    if state.fight:
        raise NotAllowed("A fight is already going on")
    play.step("starting the fight", "A fight begins")
    arrivals.start(play, surprised=surprised, dark=dark, ambush=ambush)
    if threat is not None:
        state.threat = threat
    if against == "horde":
        play.call(HordeRoll(threat=state.threat, size=size).roll("Horde"))
    if against == "living" and not surprised:
        play.call(*(NerveRoll(action="cool").roll_for(who, "Cool to act first") for who in positions.present(state)))
    if against == "living" and not ambush:
        rounds.begin_round(play)


@commands("gm")
def add_enemies(
    play: Scene,
    enemy: Name,
    count: Annotated[int, Field(ge=1, le=999)] = 1,
    mutation: Mutation = "",
    add_ons: list[AddOn] | None = None,
    extra_hp: Small = 0,
) -> None:
    group = Group(enemy=enemy, count=count, mutation=mutation, add_ons=add_ons or [], extra_hp=extra_hp)
    arrivals.bring(play, group)
    if mutation == "seeker" and group.enemy != Zombie.WALKER:
        raise NotAllowed("A Seeker is a Walker")
    if mutation == "skinner" and group.enemy == Zombie.ABOMINATION:
        raise NotAllowed("An Abomination is never a Skinner")
    play.step(f"adding {group.label}", f"{group.label} ×{count} join")


@commands("gm")
def count_enemies(
    play: Scene, group: Name, by: Shift = 0, count: int | None = None, wounds: Small | None = None
) -> None:
    state = play.state
    fight = state.current_fight()
    found = look_up(group, fight.horde, "enemy group")
    found.count = max(found.count + by, 0) if count is None else count
    if wounds is not None:
        found.wounds = wounds
    if found.count:
        found.wounds = min(found.wounds, horde.hp(state, found) - 1)
        fight.won = False
    else:
        found.wounds = 0
    play.step(f"{group} ×{found.count}")
    play.spin = f"enemies {group}"
    positions.share_out(state)


@commands("gm")
def next_phase(play: Scene) -> None:
    play.step(f"the end of {_PHASES[play.state.current_fight().phase]}")
    rounds.advance(play)


@commands("gm")
def end_fight(play: Scene) -> None:
    play.state.current_fight()
    play.state.fight = None
    play.step("ending the fight", "The fight is over")


@commands("gm")
def share_attacks(play: Scene, who: str, by: Shift) -> None:
    """Move attacks to or from a Survivor. The total stays, so they come from or go to the others."""
    state = play.state
    fight = state.current_fight()
    own = moves.fighter_of(state, who).turn
    others = [fight.fighters[other].turn for other in positions.at_range_0(state) if other != who]
    for _ in range(abs(by) if others else 0):
        lightest_first = sorted(others, key=lambda turn: turn.attacks)
        if by > 0:
            _pass_attack(lightest_first[-1], own)
        else:
            _pass_attack(own, lightest_first[0])
    play.step("sharing out the attacks")
    play.spin = "attacks"


@commands("gm")
def explosion(play: Scene, damage: Annotated[int, Field(ge=1, le=20)]) -> None:
    """Its effect on the enemies; each Survivor caught in it gets an accident."""
    play.state.current_fight()
    play.step("the explosion", f"An explosion deals {damage} to every enemy")
    hits.blast(play, damage)
    arrivals.check_victory(play)
    positions.share_out(play.state)


@commands("gm")
def friendly_fire(play: Scene, decision: str, victim: str) -> None:
    play.state.take_decision(decision, FriendlyFire)
    play.step("Friendly Fire")
    vitals.hurt(play, victim, Harm(play.state.rulings.friendly_fire_hp, friendly_fire=True), Cause.FRIENDLY_FIRE)


def _pass_attack(giver: Turn, taker: Turn) -> None:
    if giver.attacks:
        giver.attacks -= 1
        taker.attacks += 1
