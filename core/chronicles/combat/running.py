"""The GM's commands for running a fight."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles.combat import arrivals, hits, horde, positions, rounds
from adrenatray.core.chronicles.combat.arrivals import HordeRoll, NoiseRoll
from adrenatray.core.chronicles.combat.dodges import CombatRoll, NerveRoll
from adrenatray.core.chronicles.library import Threat, Zombie
from adrenatray.core.chronicles.state.campaign import ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Cause, FriendlyFire
from adrenatray.core.chronicles.state.fight import AddOn, Ambush, Group, Mutation, Phase
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Shift, Small, look_up
from adrenatray.core.state.table import Roll
from adrenatray.core.tray import moving_on

commands = Commands()
_PHASES: dict[Phase, str] = {
    "opening": "Opening Shots",
    "early": "the Runners' attack",
    "survivors": "the Survivor Phase",
    "enemies": "the Zombie Phase",
}


@commands("gm")
def start_fight(
    play: ChroniclesPlay,
    against: Literal["horde", "counted", "living"] = "horde",
    threat: Threat | None = None,
    size: Annotated[int, Field(ge=0, le=20)] | None = None,
    surprised: bool = False,
    dark: bool = False,
    ambush: Ambush = 0,
    drop: bool = False,
) -> None:
    state = play.state
    if state.fight:
        raise NotAllowed("A fight is already going on")
    moving_on.clear_the_tray(play, drop)
    if state.fight:  # the roll that was finished brought it
        play.stand_down()
        return
    play.step("starting the fight", "A fight begins")
    arrivals.start(play, surprised=surprised, dark=dark, ambush=ambush)
    if threat is not None:
        state.threat = threat
    if against == "horde":
        play.call(HordeRoll(threat=state.threat, size=size).roll("Horde"))
    if against == "living" and not surprised:
        with play.together("Cool to act first"):
            play.call(
                *(NerveRoll(action="cool").roll_for(who, "Cool to act first") for who in positions.present(state))
            )
    if against == "living" and not ambush:
        rounds.begin_round(play)


@commands("gm")
def add_enemies(
    play: ChroniclesPlay,
    enemy: Name,
    count: Annotated[int, Field(ge=1, le=999)] = 1,
    mutation: Mutation = "",
    add_ons: list[AddOn] | None = None,
    extra_hp: Small = 0,
) -> None:
    group = Group(enemy=enemy, count=count, mutation=mutation, add_ons=add_ons or [], extra_hp=extra_hp)
    moving_on.finish_thrown(play)
    arrivals.bring(play, group)
    if mutation == "seeker" and group.enemy != Zombie.WALKER:
        raise NotAllowed("A Seeker is a Walker")
    if mutation == "skinner" and group.enemy == Zombie.ABOMINATION:
        raise NotAllowed("An Abomination is never a Skinner")
    play.step(f"adding {group.label}", f"{group.label} ×{count} join")


@commands("gm")
def count_enemies(
    play: ChroniclesPlay, group: Name, by: Shift = 0, count: int | None = None, wounds: Small | None = None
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
    if by < 0 or count == 0:
        arrivals.check_victory(play)
    play.spin = f"enemies {group}"


@commands("gm", timely=True)
def next_phase(play: ChroniclesPlay, drop: bool = False) -> None:
    play.state.current_fight()
    moving_on.clear_the_tray(play, drop)
    play.step(f"the end of {_PHASES[play.state.current_fight().phase]}")
    rounds.advance(play)


@commands("gm")
def end_fight(play: ChroniclesPlay, drop: bool = False) -> None:
    play.state.current_fight()
    moving_on.clear_the_tray(play, drop, matters=is_of_the_fight)
    play.state.fight = None
    play.step("ending the fight", "The fight is over")


def is_of_the_fight(roll: Roll) -> bool:
    """A Major Injury, for one, is rolled for all the same."""
    return roll.is_claim or isinstance(roll.detail, CombatRoll | HordeRoll | NoiseRoll)


@commands("gm", timely=True)
def share_attacks(play: ChroniclesPlay, who: str, by: Shift) -> None:
    """Move attacks to or from a Survivor. The total stays, so they come from or go to the others."""
    state = play.state
    name = state.survivor(who).name
    if not state.current_fight().enemies_attack or who not in positions.at_range_0(state):
        raise NotAllowed(f"No attacks can be on {name} now")
    for _ in range(abs(by)):
        positions.pass_attack(state, who, takes_one=by > 0)
    play.step("sharing out the attacks")
    play.spin = "attacks"


@commands("gm")
def explosion(play: ChroniclesPlay, damage: Annotated[int, Field(ge=1, le=20)]) -> None:
    """Its effect on the enemies; each Survivor caught in it gets an accident."""
    play.state.current_fight()
    moving_on.finish_thrown(play)
    play.step("the explosion", f"An explosion deals {damage} to every enemy")
    hits.blast(play, damage)
    arrivals.check_victory(play)


@commands("gm")
def friendly_fire(play: ChroniclesPlay, decision: str, victim: str) -> None:
    play.state.take_decision(decision, FriendlyFire)
    play.step("Friendly Fire")
    vitals.hurt(play, victim, Harm(play.state.rulings.friendly_fire_hp, friendly_fire=True), Cause.FRIENDLY_FIRE)
