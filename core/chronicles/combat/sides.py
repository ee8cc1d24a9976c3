"""Named people in a fight, on either side."""

from typing import Literal

from adrenatray.core.chronicles.combat import allies, arrivals, horde, running
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Ambush, Group
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import MOST_SMALL, Name, Shift, Small
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import verbatim
from adrenatray.core.tray import moving_on

commands = Commands()
Side = Literal["ally", "enemy", "neither"]


def side_of(state: Chronicles, person: str) -> Side:
    if person in state.enemies:
        return "enemy"
    return "ally" if state.people[person].is_ally else "neither"


@commands("gm", activity=Activity.PLAY)
def set_side(
    play: ChroniclesPlay, person: Name, side: Side, surprised: bool = False, ambush: Ambush = 0, drop: bool = False
) -> None:
    """By their id or their name. An enemy starts a fight if there is none, which `surprised` and `ambush` are for."""
    state = play.state
    key = state.person_key(person)
    name = state.people[key].name
    settle_the_tray(play, side, drop)
    if side == side_of(state, key):
        play.stand_down()
        return
    if side == "enemy":
        if state.fight is None:
            against: running.Against = (
                "living" if horde.profile(state, horde.group_of(state, key)).living else "counted"
            )
            running.start_fight(play, against, surprised=surprised, ambush=ambush)
        turn_against(play, key)
        play.step(Say.turning_enemy(name=name))
        play.banner("alarm", verbatim(name), Say.is_an_enemy(name=name), cue="wave")
    elif side == "ally":
        _make_ally(play, key)
        play.step(Say.turning_ally(name=name), Say.is_an_ally(name=name))
        play.tell(Say.is_an_ally_told(name=name))
    else:
        leaves = Say.leaves_the_fight(name=name) if state.fight else Say.parts_ways(name=name)
        play.step(Say.standing_aside(name=name), leaves)
        play.tell(Say.leaves_the_fight_told(name=name) if state.fight else Say.parts_ways_told(name=name))
        withdraw(state, key)


def settle_the_tray(play: ChroniclesPlay, side: Side, drop: bool) -> None:
    if play.state.fight:
        moving_on.finish_thrown(play)
    elif side == "enemy":
        moving_on.clear_the_tray(play, drop)


def turn_against(play: ChroniclesPlay, person: str) -> None:
    """They join the fight's enemies."""
    state = play.state
    group = horde.group_of(state, person)
    _keep_wounds(withdraw(state, person), group)
    arrivals.bring(play, group)
    play.log(Say.is_an_enemy(name=group.called))
    play.tell(Say.is_an_enemy_told(name=group.called))


def withdraw(state: Chronicles, person: str) -> Group | None:
    """From whichever side they are on. Returns them as they stood in the fight."""
    state.people[person].is_ally = False
    fight = state.fight
    if fight is None:
        return None
    if person in fight.allies:
        return fight.allies.pop(person)
    group = fight.horde.pop(person, None)
    if group and not state.enemies:
        fight.won = True
    return group


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PLAY)
def set_person_hp(play: ChroniclesPlay, person: Name, value: Small | None = None, by: Shift | None = None) -> None:
    state = play.state
    fight = state.current_fight()
    key = state.person_key(person)
    group = fight.find_person(key)
    if group is None:
        raise NotAllowed(Say.is_not_in_fight(name=state.people[key].name))
    most = horde.full_hp(state, group)
    hp = play.new_number(horde.hp_left(state, group), value, by, most=most)
    if hp > most:
        raise NotAllowed(Say.hp_stops_at(name=group.called, most=most))
    play.step(Say.person_at_hp(name=group.called, hp=hp), spin=f"hp {key}")
    group.scorched = 0
    group.wounds = min(most - hp, MOST_SMALL)
    if not hp:
        return  # whoever has no HP left falls after every command
    group.count = 1
    group.is_out = False
    if key in fight.allies:
        state.people[key].is_ally = True
    else:
        fight.won = False


def _make_ally(play: ChroniclesPlay, person: str) -> None:
    state = play.state
    before = withdraw(state, person)
    state.people[person].is_ally = True
    if state.fight:
        _keep_wounds(before, allies.join(state, person))


def _keep_wounds(before: Group | None, now: Group) -> None:
    """One who was out of the fight comes back unhurt."""
    if before and before.count:
        now.wounds = before.wounds
        now.scorched = before.scorched
