"""The GM's commands for running a fight."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles.combat import arrivals, horde, positions, rounds
from adrenatray.core.chronicles.combat.arrivals import HordeRoll, NoiseRoll
from adrenatray.core.chronicles.combat.dodges import CombatRoll, NerveRoll
from adrenatray.core.chronicles.combat.hits import blast, effect, leave_crawlers, leaves_crawlers
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.library import Threat
from adrenatray.core.chronicles.state.campaign import ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Cause, FriendlyFire
from adrenatray.core.chronicles.state.fight import AddOn, Ambush, Group, Mutation, Phase
from adrenatray.core.chronicles.survivors import vitals
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import Name, Shift, Small, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message
from adrenatray.core.tray import moving_on

commands = Commands()
Against = Literal["horde", "counted", "living"]
_ENDINGS: dict[Phase, Message] = {
    "opening": Say.end_of_opening_shots(),
    "early": Say.end_of_runners_attack(),
    "survivors": Say.end_of_survivor_phase(),
    "enemies": Say.end_of_zombie_phase(),
}


@commands("gm", activity=Activity.PLAY)
def start_fight(
    play: ChroniclesPlay,
    against: Against = "horde",
    threat: Threat | None = None,
    size: Annotated[int, Field(ge=0, le=20)] | None = None,
    surprised: bool = False,
    dark: bool = False,
    ambush: Ambush = 0,
    drop: bool = False,
) -> None:
    state = play.state
    if state.fight:
        raise NotAllowed(Say.fight_is_already_going_on())
    moving_on.clear_the_tray(play, drop)
    if state.fight:  # the roll that was finished brought it
        play.stand_down()
        return
    play.step(Say.starting_the_fight(), Say.a_fight_begins())
    arrivals.start(play, surprised=surprised, dark=dark, ambush=ambush)
    if threat is not None:
        state.threat = threat
    if against == "horde":
        play.call(HordeRoll(threat=state.threat, size=size).roll(Say.horde()))
    if against == "living" and not surprised:
        with play.together(Say.cool_to_act_first()):
            play.call(
                *(NerveRoll(action="cool").roll_for(who, Say.cool_to_act_first()) for who in positions.present(state))
            )
    if against == "living" and not ambush:
        rounds.begin_round(play)


@commands("gm", activity=Activity.PLAY)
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
    horde.check_mutation(group)
    play.step(Say.adding(enemy=group.name), Say.join(enemy=group.name, count=count))


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PLAY)
def count_enemies(
    play: ChroniclesPlay,
    group: Name,
    by: Shift = 0,
    count: int | None = None,
    wounds: Small | None = None,
    hits: Small = 0,
) -> None:
    """`hits` fall on the one in front, whatever its Strength. Only they kill: `by` and `count` correct the count."""
    state = play.state
    fight = state.current_fight()
    group = named(group, fight.horde, Say.enemy_group())
    found = fight.horde[group]
    enemy = fight.name_of(group)
    if hits and not found.count:
        raise NotAllowed(Say.no_is_left_to_hit(enemy=enemy))
    dead, found.wounds = divmod(found.wounds + hits, horde.hp(state, found)) if hits else (0, found.wounds)
    dead = min(dead, found.count)
    found.count = play.new_number(found.count, count, by - dead)
    leave_crawlers(state, found, dead)
    if dead and leaves_crawlers(found):
        play.log(effect(state, group, dead))
    if found.person and found.count > 1:
        raise NotAllowed(Say.there_is_only_one(name=enemy))
    if wounds is not None:
        found.wounds = wounds
    if found.count:
        most_wounds = horde.hp(state, found) - 1
        if found.wounds > most_wounds:
            found.wounds = most_wounds
            play.log(Say.wounds_stop_at(enemy=enemy, most=most_wounds))
        found.is_out = False
        fight.won = False
    else:
        found.wounds = 0
    play.step(Say.enemy_and_count(enemy=enemy, count=found.count), spin=f"enemies {group}")
    if by < 0 or dead or count == 0:
        arrivals.check_victory(play)


@commands("gm", timely=True, activity=Activity.PLAY)
def next_phase(play: ChroniclesPlay, drop: bool = False) -> None:
    play.state.current_fight()
    moving_on.clear_the_tray(play, drop)
    play.step(_ENDINGS[play.state.current_fight().phase])
    rounds.advance(play)


@commands("gm", activity=Activity.PLAY)
def end_fight(play: ChroniclesPlay, drop: bool = False) -> None:
    play.state.current_fight()
    moving_on.clear_the_tray(play, drop, matters=is_of_the_fight)
    leave_the_fight(play)
    play.step(Say.ending_the_fight(), Say.fight_is_over())


def leave_the_fight(play: ChroniclesPlay) -> None:
    """Enemies that still stand are forgotten, so a mend that leaves more of them asks first."""
    left = sum(group.count for group in play.state.enemies.values())
    play.assume("enemies left", left, Say.enemies_would_still_be_standing(count=left), or_fewer=True)
    play.state.fight = None
    play.table.drop_the_news()


def is_of_the_fight(roll: Roll) -> bool:
    """A Major Injury, for one, is rolled for all the same."""
    return roll.is_claim or isinstance(roll.detail, CombatRoll | HordeRoll | NoiseRoll)


@commands("gm", timely=True, repeat=Repeat.COUNTS, activity=Activity.PLAY)
def share_attacks(play: ChroniclesPlay, who: str, by: Shift) -> None:
    """Move attacks to or from a Survivor or an ally. The total stays, so they come from or go to the others."""
    state = play.state
    name = state.people[who].name if who in state.people else state.survivor(who).name
    if not state.current_fight().enemies_attack or who not in positions.under_attack(state):
        raise NotAllowed(Say.no_attacks_can_be_on_now(name=name))
    for _ in range(abs(by)):
        positions.pass_attack(state, who, takes_one=by > 0)
    play.step(Say.sharing_out_attacks(), spin="attacks")


@commands("gm", activity=Activity.PLAY)
def explosion(play: ChroniclesPlay, damage: Annotated[int, Field(ge=1, le=20)]) -> None:
    """Its effect on the enemies; each Survivor caught in it gets an accident."""
    play.state.current_fight()
    moving_on.finish_thrown(play)
    play.step(Say.the_explosion(), Say.explosion_deals_to_every_enemy(damage=damage))
    blast(play, damage)
    arrivals.check_victory(play)


@commands("gm", activity=Activity.PLAY)
def friendly_fire(play: ChroniclesPlay, decision: str, victim: str) -> None:
    play.state.take_decision(decision, FriendlyFire)
    play.step(Say.friendly_fire())
    vitals.hurt(play, victim, Harm(play.state.rulings.friendly_fire_hp, friendly_fire=True), Cause.FRIENDLY_FIRE)
