"""The Horde and each Survivor at a glance."""

from adrenatray.core.chronicles.combat import horde, positions, rounds
from adrenatray.core.chronicles.library import Zombie
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter.supplies import hardships
from adrenatray.core.chronicles.state.campaign import Chronicles
from adrenatray.core.chronicles.state.fight import Group
from adrenatray.core.chronicles.state.survivor import Used
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.glance import Art, Mob, Standing, Track, track
from adrenatray.core.contract.parts import Chip
from adrenatray.core.text.message import NOTHING, Message, either, term

_ART: dict[str, Art] = {
    Zombie.WALKER: "walker",
    Zombie.RUNNER: "runner",
    Zombie.BRUTE: "brute",
    Zombie.ABOMINATION: "abomination",
    Zombie.CRAWLER: "crawler",
    "Dogz": "beast",
    "Crowz": "swarm",
    "Ratz": "swarm",
}
_BRUTE_STRENGTH = 2


def mob(state: Chronicles, key: str, group: Group) -> Mob:
    note = Say.blast_damage(scorched=group.scorched) if group.scorched else ""
    return Mob(
        key,
        group.name if group.person else state.current_fight().name_of(key),
        _art(state, group),
        group.count,
        horde.hp(state, group),
        group.wounds,
        note,
    )


def ally_chips(state: Chronicles) -> list[Chip]:
    if state.fight is None:
        going_along = [key for key, is_ally in state.people.peek("is_ally").items() if is_ally]
        return [Chip(Say.ally_named(name=state.people[key].name), "main") for key in going_along]
    return [
        Chip(Say.ally_and_hp(name=ally.called, hp=horde.hp_left(state, ally), most=horde.full_hp(state, ally)), "main")
        for ally in state.allies.values()
    ]


def standing(state: Chronicles, who: str) -> Standing:
    survivor = state.survivor(who)
    down = NOTHING
    if survivor.absent:
        down = Say.absent()
    elif not survivor.standing:
        down = Say.dead() if survivor.dead else Say.unconscious()
    weapon = term(gear.wielded(state, who).name)
    fighter = state.fighter(who)
    has_dropped = fighter.dropped if fighter else Used.FUMBLED in survivor.used
    troubles = [Say.has_dropped(weapon=weapon)] if has_dropped else []
    troubles += [term(condition.name) for condition in survivor.conditions]
    troubles += map(term, hardships(state, survivor))
    if survivor.injuries:
        troubles.append(Say.major_injury())
    return Standing(
        down=down,
        is_absent=survivor.absent,
        has_yet_to_act=survivor.standing and _has_yet_to_act(state, who),
        incoming=_incoming(state, who),
        holds=NOTHING if has_dropped else weapon,
        troubles=troubles,
        track=adrenaline_track(state, who),
    )


def adrenaline_track(state: Chronicles, who: str) -> Track:
    survivor = state.survivor(who)
    gives = {band: either(map(term, held)) for band, held in survivor.skills.items()}
    return track(survivor.adrenaline, state.rulings.starts, gives)


def _art(state: Chronicles, group: Group) -> Art:
    """A campaign's own enemy borrows the figure that is most like it."""
    enemy = horde.profile(state, group)
    if enemy.living:
        return "living"
    if group.enemy in _ART:
        return _ART[group.enemy]
    if enemy.strength > _BRUTE_STRENGTH:
        return "abomination"
    if enemy.strength == _BRUTE_STRENGTH:
        return "brute"
    return "runner" if enemy.early else "walker"


def _has_yet_to_act(state: Chronicles, who: str) -> bool:
    fighter = state.fighter(who)
    if fighter is None or not state.enemies:
        return False
    fight = state.current_fight()
    if fight.is_opening:
        return fighter.turn.shots < positions.opening_shots(state, who)
    return fight.phase == "survivors" and fighter.turn.main and fighter.late == fight.late_turn


def _incoming(state: Chronicles, who: str) -> Message:
    fighter = state.fighter(who)
    if fighter is None or not state.enemies:
        return NOTHING
    fight = state.current_fight()
    if fighter.down_in is not None and horde.any_zombie(state) and not state.survivor(who).dead:
        return Say.dies_after_this_round() if rounds.is_left_to_the_zombies(state, who) else Say.dies_after_next_round()
    if fight.is_opening and (attacks := positions.forecast(state, who, early=True)):
        return Say.attacks_first(count=attacks)
    if fight.enemies_attack:
        attacks = positions.incoming(state, who).amount
        return Say.attacks(count=attacks) if attacks else NOTHING
    attacks = 0 if fight.late_turn else max(positions.forecast(state, who) - fighter.turn.evaded, 0)
    return Say.attacks_next(count=attacks) if attacks else NOTHING
