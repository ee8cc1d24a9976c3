"""The Actions a Survivor has in a round. Running out is noted in the log, never refused."""

from typing import Literal

from adrenatray.core.chronicles import gear, skills
from adrenatray.core.chronicles.moments import Allowance
from adrenatray.core.chronicles.state import Chronicles
from adrenatray.core.chronicles.vitals import Scene

Cost = Literal["main", "support", "either"]


def allowance(state: Chronicles, who: str) -> Allowance:
    fighter, attack = state.fighter(who), gear.attack(state, who)
    assert state.fight
    assert fighter
    moment = Allowance(state.fight.round == 1, attack.both_hands, attack.melee, fighter.turn.hits > 0)
    return skills.apply(state, who, moment)


def extras_left(state: Chronicles, who: str) -> dict[str, tuple[str, ...]]:
    """By Skill: what its unspent extra Action may pay for."""
    left: dict[str, tuple[str, ...]] = {}
    fighter = state.fighter(who)
    assert fighter
    for skill in skills.active(state, who):
        probe = allowance(state, who)
        probe.extras = ()
        skill.hooks.get(Allowance, lambda _: None)(probe)
        if probe.extras and skill.name not in fighter.turn.extras_used:
            left[skill.name] = probe.extras[0]
    return left


def payment(state: Chronicles, who: str, move: str, cost: Cost) -> str:
    """What would pay for a move: a Skill's name, "given", "support", "main", or nothing."""
    fighter = state.fighter(who)
    if not (state.fight and state.fight.round and fighter):
        return "free"
    turn = fighter.turn
    kinds = {move, "close attack"} if move in ("melee", "ranged") and not state.away(who) else {move}
    if skill := next((name for name, moves in extras_left(state, who).items() if kinds & set(moves)), None):
        return skill
    if move in turn.given or ("support" in turn.given and cost != "main" and move != "evade"):
        return "given"
    may_support = cost != "main" or move in allowance(state, who).as_support
    if turn.support and may_support and (cost != "main" or not turn.main):
        return "support"
    return "main" if turn.main and cost != "support" else ""


def spend(play: Scene, who: str, move: str, cost: Cost) -> None:
    paid, fighter, name = payment(play.state, who, move, cost), play.state.fighter(who), play.state.survivor(who).name
    if paid == "free" or fighter is None:
        return
    turn = fighter.turn
    if paid == "main":
        turn.main = False
    elif paid == "support":
        turn.support -= 1
        if cost == "main":
            play.log(f"{name} uses the Support Action for it ({'Hit & Run' if move == 'disengage' else 'Dual Expert'})")
    elif paid == "given":
        turn.given.remove(move if move in turn.given else "support")
    elif paid:
        turn.extras_used.append(paid)
        play.log(f"{name} uses an extra Action ({paid})")
    elif move == "evade" and not fighter.owed:
        fighter.owed = True
        play.log(f"{name} spends an Action from the next round")
    else:
        play.log(f"{name} had no Action left for that")
