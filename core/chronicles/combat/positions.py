"""Who is in a fight and where, and how the enemies' attacks are shared among them."""

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.model import countable


def present(state: Chronicles) -> list[str]:
    return [who for who in state.party if state.fighter(who)]


def at_range_0(state: Chronicles) -> list[str]:
    return [who for who in present(state) if not state.away(who) and state.survivor(who).standing]


def in_the_line_of_fire(state: Chronicles, shooter: str) -> list[str]:
    others = [who for who in present(state) if who != shooter and state.survivor(who).standing]
    return [who for who in others if skills.apply(state, who, Harm(1, friendly_fire=True)).amount]


def opening_shots(state: Chronicles, who: str) -> int:
    fight = state.current_fight()
    reach = gear.attack(state, who).max_range
    if not reach:
        return 0
    is_sudden = fight.dark or any(enemy.early for enemy in horde.profiles(state))
    return (1 if is_sudden else reach) + fight.ambush


def attacks_now(state: Chronicles) -> int:
    return horde.attacks(state, early=state.current_fight().phase == "early")


def share_out(state: Chronicles) -> None:
    """While the enemies attack, a first suggestion: each attack goes to whoever would have the most HP left."""
    fight = state.fight
    if fight is None or not fight.enemies_attack:
        return
    for fighter in fight.fighters.values():
        fighter.turn.attacks = 0
        fighter.turn.tough_it_out = 0
    slack = {who: _slack(state, who) for who in at_range_0(state)}
    for _ in range(countable(attacks_now(state)) if slack else 0):
        who = max(slack, key=slack.__getitem__)
        fight.fighters[who].turn.attacks += 1
        slack[who] -= 1


def incoming(state: Chronicles, who: str) -> Harm:
    turn = state.current_fight().fighters[who].turn
    return Harm(max(turn.attacks - turn.evaded, 0), from_zombies=horde.any_zombie(state))


def _slack(state: Chronicles, who: str) -> int:
    """How many attacks would bring them down."""
    survivor = state.survivor(who)
    armour = sum(item.hp for item in survivor.gear if item.in_reach)
    ignored = 1 - skills.apply(state, who, Harm(1, from_zombies=horde.any_zombie(state))).amount
    return survivor.hp + armour + ignored + state.current_fight().fighters[who].turn.evaded
