"""The course of a fight's rounds."""

from adrenatray.core.chronicles.combat import allies, arrivals, horde, positions
from adrenatray.core.chronicles.combat.arrivals import NoiseRoll
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Cause
from adrenatray.core.chronicles.state.fight import Sharing, Turn
from adrenatray.core.chronicles.survivors import skills, vitals
from adrenatray.core.chronicles.survivors.moments import RoundEnd

_STRENGTH_A_NOISE_DIE = 3  # of living enemies
_MOST_NOISE_DICE = 24


def begin_round(play: ChroniclesPlay) -> None:
    state = play.state
    fight = state.current_fight()
    was_opening = fight.is_opening
    fight.round += 1
    fight.distracted = False
    fight.early_done = False
    fight.late_turn = False
    for fighter in fight.fighters.values():
        still_noisy = fighter.turn.noisy and was_opening  # Opening Shots are heard with the first round
        fighter.turn = Turn(support=0 if fighter.owed else 1, noisy=still_noisy)
        fighter.owed = False
    fight.phase = "early" if horde.attacks(state, early=True) else "survivors"
    play.log(Say.round(round=fight.round))


def advance(play: ChroniclesPlay) -> None:
    state = play.state
    fight = state.current_fight()
    if fight.phase == "opening":
        begin_round(play)
    elif fight.phase == "early":
        _land_attacks(play)
        fight.phase = "survivors"
    elif fight.phase == "enemies":
        _land_attacks(play)
        if any(fight.fighters[who].late for who in positions.present(state)):
            fight.phase = "survivors"
            fight.late_turn = True
        else:
            _end_round(play)
    elif state.enemies and not fight.late_turn:
        _end_survivor_phase(play)
    else:
        _end_round(play)


def _end_survivor_phase(play: ChroniclesPlay) -> None:
    """Allies attack last, and may leave nobody to strike back."""
    allies.attack(play)
    arrivals.check_victory(play)
    if play.state.enemies:
        play.state.current_fight().phase = "enemies"


def _land_attacks(play: ChroniclesPlay) -> None:
    state = play.state
    fight = state.current_fight()
    for who in positions.present(state):
        turn = fight.fighters[who].turn
        if turn.attacks:
            vitals.hurt(play, who, positions.incoming(state, who), Cause.ENEMY, as_stress=turn.tough_it_out)
            turn.has_ignored = skills.apply(state, who, positions.incoming(state, who)).has_ignored
        turn.evaded = max(turn.evaded - turn.attacks, 0)
        turn.attacks = 0
        turn.tough_it_out = 0
    allies.take_attacks(play)
    fight.shared = Sharing()
    fight.early_done = True


def _end_round(play: ChroniclesPlay) -> None:
    state = play.state
    for who in positions.present(state):
        survivor = state.survivor(who)
        if is_left_to_the_zombies(state, who):
            survivor.dead = True
            play.log(Say.left_unconscious_among_zombies_dies(name=survivor.name))
            play.banner("alarm", Say.is_dead(name=survivor.name), cue="fall")
            play.tell(Say.is_left_to_zombies_and_dies(name=survivor.name))
        elif (end := skills.apply(state, who, RoundEnd(survivor.stress))).applied:
            survivor.stress = end.stress
            play.log(end.credit(Say.sheds_1_stress(name=survivor.name)))
    if state.enemies and (dice := _noise_dice(state)):
        play.call(NoiseRoll(dice=dice, wave=horde.any_zombie(state)).roll(Say.noise()))
    begin_round(play)


def is_left_to_the_zombies(state: Chronicles, who: str) -> bool:
    """Whether they die at the end of this round."""
    fight = state.current_fight()
    down_in = fight.fighters[who].down_in
    return down_in is not None and down_in < fight.round and horde.any_zombie(state) and not state.away(who)


def _noise_dice(state: Chronicles) -> int:
    dice = len([fighter for fighter in state.current_fight().fighters.values() if fighter.turn.noisy])
    if not horde.any_zombie(state):
        strength = sum(group.count * horde.profile(state, group).strength for group in state.enemies.values())
        dice += strength // _STRENGTH_A_NOISE_DIE
    return min(dice, _MOST_NOISE_DICE)
