"""Who is in a fight and where, and how the enemies' attacks are shared among them."""

from collections import Counter

from adrenatray.core.chronicles.combat import allies, horde
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Ally, Turn
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Harm
from adrenatray.core.model import countable


def present(state: Chronicles) -> list[str]:
    return [who for who in state.party if state.fighter(who)]


def at_range_0(state: Chronicles) -> list[str]:
    return [who for who in present(state) if not state.away(who) and state.survivor(who).standing]


def under_attack(state: Chronicles) -> dict[str, Turn | Ally]:
    """The Survivors and allies who share the enemies' attacks, each with what holds their share."""
    fight = state.current_fight()
    survivors: dict[str, Turn | Ally] = {who: fight.fighters[who].turn for who in at_range_0(state)}
    return survivors | {person: fight.allies[person] for person in allies.exposed(state)}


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
    """While the enemies attack, every attack is on someone at Range 0. What the table has shared out stays so.

    Each attack that is new, or has lost its target, goes to whoever would have the most HP left.
    """
    fight = state.fight
    if fight is None or not fight.enemies_attack:
        return
    turns = under_attack(state)
    exposed = list(turns)
    attacks = countable(attacks_now(state))
    if (attacks, exposed) == (fight.shared.attacks, fight.shared.among):
        return
    fight.shared.attacks = attacks
    fight.shared.among = exposed
    for who, fighter in fight.fighters.items():
        if who not in exposed:
            fighter.turn.attacks = 0
    for person, ally in fight.allies.items():
        if person not in exposed:
            ally.attacks = 0
    slack = {who: _slack(state, who) - turn.attacks for who, turn in turns.items()}
    unshared = attacks - sum(turn.attacks for turn in turns.values()) if exposed else 0
    for who, more in _spread(unshared, slack).items():
        turns[who].attacks += more
    for _ in range(-unshared):
        who = min((who for who in slack if turns[who].attacks), key=slack.__getitem__)
        turns[who].attacks -= 1
        slack[who] += 1


def forecast(state: Chronicles, who: str, *, early: bool = False) -> int:
    """The attacks that would be on them if the Zombie Phase, or the Runners' `early` attack, came now."""
    fight = state.current_fight()
    exposed = [each for each in present(state) if state.survivor(each).standing]
    exposed = [each for each in exposed if fight.fighters[each].away_until < max(fight.round, 1)]
    if who not in exposed:
        return 0
    slack = {each: _slack(state, each) for each in (*exposed, *allies.exposed(state))}
    by_then = state if early else allies.after_their_attacks(state)
    return _spread(countable(horde.attacks(by_then, early=early)), slack)[who]


def _spread(attacks: int, slack: dict[str, int]) -> Counter[str]:
    shares: Counter[str] = Counter()
    for _ in range(attacks):
        shares[max(slack, key=lambda who: slack[who] - shares[who])] += 1
    return shares


def pass_attack(state: Chronicles, who: str, takes_one: bool) -> None:
    """From or to someone else. Shares that the table has set are drawn on last, so any split can be reached."""
    fight = state.current_fight()
    settled = fight.shared.settled
    others = under_attack(state)
    own = others.pop(who)

    def place(other: str) -> tuple[int, int]:
        load = others[other].attacks
        return settled.index(other) if other in settled else -1, -load if takes_one else load

    able = [other for other, turn in others.items() if (turn if takes_one else own).attacks]
    if able:
        moved = 1 if takes_one else -1
        others[min(able, key=place)].attacks -= moved
        own.attacks += moved
    fight.shared.settled = [*(other for other in settled if other != who), who]


def incoming(state: Chronicles, who: str) -> Harm:
    turn = state.current_fight().fighters[who].turn
    return Harm(max(turn.attacks - turn.evaded, 0), from_zombies=horde.any_zombie(state), has_ignored=turn.has_ignored)


def _slack(state: Chronicles, who: str) -> int:
    """How many attacks would bring them down."""
    if ally := state.allies.get(who):
        return horde.hp_left(state, ally)
    survivor = state.survivor(who)
    turn = state.current_fight().fighters[who].turn
    armour = sum(item.soaks for item in survivor.gear)
    harm = skills.apply(state, who, Harm(1, from_zombies=True, has_ignored=turn.has_ignored))
    ignored = 1 if not harm.amount and horde.any_zombie(state) else 0
    return survivor.hp + armour + ignored + turn.evaded
