"""A fight's course: who is in it, its phases, and the enemies' attacks."""

from adrenatray.core.chronicles import gear, horde, skills, vitals
from adrenatray.core.chronicles.moments import Harm, RoundEnd, Victory
from adrenatray.core.chronicles.state import Chronicles, Fight, Turn
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.errors import NotAllowed
from adrenatray.core.table import Roll


def current(state: Chronicles) -> Fight:
    if state.fight is None:
        raise NotAllowed("There is no fight")
    return state.fight


def present(state: Chronicles) -> list[str]:
    return [who for who in state.party if state.fighter(who)]


def at_range_0(state: Chronicles) -> list[str]:
    return [who for who in present(state) if not state.away(who) and state.survivor(who).standing]


def in_the_line_of_fire(state: Chronicles, shooter: str) -> list[str]:
    others = (who for who in present(state) if who != shooter and state.survivor(who).standing)
    return [who for who in others if skills.apply(state, who, Harm(1, friendly_fire=True)).amount]


def opening_shots(state: Chronicles, who: str) -> int:
    fight, reach = current(state), gear.attack(state, who).max_range
    sudden = fight.dark or any(horde.profile(state, group).early for group in horde.standing(state).values())
    return (min(reach, 1) if sudden else reach) + fight.ambush * bool(reach)


def check_victory(play: Scene) -> None:
    state, fight = play.state, play.state.fight
    if fight is None or fight.won or horde.standing(state) or not fight.horde:
        return
    fight.won = True
    play.log("The last enemy falls")
    if all(horde.profile(state, group).living for group in fight.horde.values()):
        return
    for who in present(state):
        survivor = state.survivor(who)
        if "find" not in survivor.used and (found := skills.apply(state, who, Victory())).find:
            survivor.used.append("find")
            play.log(f"{survivor.name} searches the bodies{found.credit}")
            play.call(Roll(purpose="table", title="Search", detail={"table": "Search", "finder": who}))


def share_out(state: Chronicles) -> None:
    """A first suggestion: each attack goes to whoever would have the most HP left."""
    fight, targets = current(state), at_range_0(state)
    for fighter in fight.fighters.values():
        fighter.turn.attacks = fighter.turn.tough_it_out = 0
    for _ in range(min(horde.attacks(state, early=fight.phase == "early"), 9999) if targets else 0):
        fight.fighters[max(targets, key=lambda who: _slack(state, who))].turn.attacks += 1


def incoming(state: Chronicles, who: str) -> Harm:
    turn = current(state).fighters[who].turn
    return Harm(max(turn.attacks - turn.evaded, 0), from_zombies=horde.any_zombie(state))


def begin_round(play: Scene) -> None:
    state, fight = play.state, current(play.state)
    fight.round += 1
    fight.distracted = fight.early_done = fight.late_turn = False
    for fighter in fight.fighters.values():
        noisy = fighter.turn.noisy and fight.round == 1  # Opening Shots are heard with the first round
        fighter.turn, fighter.owed = Turn(support=int(not fighter.owed), noisy=noisy), False
    fight.phase = "early" if horde.attacks(state, early=True) else "survivors"
    play.log(f"Round {fight.round}")
    if fight.phase == "early":
        share_out(state)


def advance(play: Scene) -> None:
    state, fight = play.state, current(play.state)
    if fight.phase == "opening":
        begin_round(play)
    elif fight.phase == "survivors" and not fight.late_turn and horde.standing(state):
        fight.phase = "enemies"
        share_out(state)
    elif fight.phase == "survivors":
        _end_round(play)
    else:
        _land_attacks(play)
        fight.early_done = True
        late = any(fight.fighters[who].late for who in present(state))
        if fight.phase == "early" or late:
            fight.late_turn, fight.phase = fight.phase == "enemies", "survivors"
        else:
            _end_round(play)


def _land_attacks(play: Scene) -> None:
    for who in present(play.state):
        turn = current(play.state).fighters[who].turn
        if turn.attacks:
            vitals.hurt(play, who, incoming(play.state, who), "the enemy", cancel=turn.tough_it_out)
        turn.evaded, turn.attacks, turn.tough_it_out = max(turn.evaded - turn.attacks, 0), 0, 0


def _end_round(play: Scene) -> None:
    state, fight = play.state, current(play.state)
    zombies = horde.any_zombie(state)
    for who in present(state):
        survivor, down_in = state.survivor(who), fight.fighters[who].down_in
        if zombies and down_in is not None and down_in < fight.round and not state.away(who):
            survivor.dead = True
            play.log(f"{survivor.name}, left unconscious among Zombies, dies")
            play.banner("alarm", f"{survivor.name} is dead")
        elif (end := skills.apply(state, who, RoundEnd(survivor.stress))).applied:
            survivor.stress = end.stress
            play.log(f"{survivor.name} sheds 1 Stress{end.credit}")
    dice = sum(fighter.turn.noisy for fighter in fight.fighters.values())
    if horde.any_living(state) and not zombies:
        dice += sum(group.count * horde.profile(state, group).strength for group in horde.standing(state).values()) // 3
    if dice and horde.standing(state):
        play.call(Roll(purpose="noise", title="Noise", detail={"dice": min(dice, 24), "wave": zombies}))
    begin_round(play)


def _slack(state: Chronicles, who: str) -> int:
    survivor, turn = state.survivor(who), current(state).fighters[who].turn
    armour = sum(item.hp for item in survivor.gear if item.slot != "backpack")
    ignored = 1 - skills.apply(state, who, Harm(1, from_zombies=horde.any_zombie(state))).amount
    return survivor.hp + armour + ignored + turn.evaded - turn.attacks
