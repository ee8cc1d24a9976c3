"""People who fight beside the Survivors. The book has no rule for them, so all of this is a ruling."""

from collections import Counter

from adrenatray.core.chronicles.combat import hits, horde
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.decisions import Cause
from adrenatray.core.chronicles.state.fight import Ally
from adrenatray.core.model import small
from adrenatray.core.text.message import joined, term

_WEAKEST_FIGHTER = 2  # Strength: the Harmless only try to stay alive


def join(state: Chronicles, person: str) -> Ally:
    ally = Ally(**horde.group_of(state, person).model_dump())
    state.current_fight().allies[person] = ally
    return ally


def at_range_0(state: Chronicles) -> list[Ally]:
    return [] if state.fight is None or state.fight.is_opening else list(state.allies.values())


def exposed(state: Chronicles) -> list[str]:
    """Those whom the enemies' attacks are shared with."""
    return list(state.allies) if state.rulings.allies_are_attacked else []


def hits_a_round(state: Chronicles, ally: Ally) -> int:
    return state.rulings.ally_hits if horde.profile(state, ally).strength >= _WEAKEST_FIGHTER else 0


def attack(play: ChroniclesPlay) -> None:
    """Each of them, in melee and without a roll."""
    state = play.state
    for ally in state.allies.values():
        landed = _landed(state, ally)
        if not landed:
            continue
        effects = joined(hits.effect(state, key, hits.kills(state, key, count)) for key, count in landed.items())
        play.log(Say.ally_attacks(name=ally.called, effects=effects))
        play.banner("note", Say.ally_strikes(name=ally.called), effects)
        toxic_kills = hits.toxic_kills(state, landed)
        hits.strike(state, landed)
        hurt(play, ally, toxic_kills, Cause.TOXIC_BLOOD)


def after_their_attacks(state: Chronicles) -> Chronicles:
    """The fight as they would leave it, for a forecast."""
    if not state.allies:
        return state
    ahead = state.model_copy(update={"fight": state.current_fight().model_copy(deep=True)})
    for ally in ahead.allies.values():
        hits.strike(ahead, _landed(ahead, ally))
    return ahead


def take_attacks(play: ChroniclesPlay) -> None:
    for ally in play.state.allies.values():
        hurt(play, ally, ally.attacks, Cause.ENEMY)
        ally.attacks = 0


def hurt(play: ChroniclesPlay, ally: Ally, damage: int, cause: Cause) -> None:
    if lost := min(damage, horde.hp_left(play.state, ally)):
        ally.wounds = small(ally.wounds + lost)
        play.log(Say.ally_loses_hp(name=ally.called, lost=lost, cause=term(cause)))
        fell_the_spent(play)


def fell_the_spent(play: ChroniclesPlay) -> None:
    """What becomes of one who falls is for the GM to say, so they join no later fight unasked."""
    state = play.state
    for person, ally in state.allies.items():
        if not horde.hp_left(state, ally):
            ally.count = 0
            ally.attacks = 0
            state.people[person].is_ally = False
            play.log(Say.is_out(name=ally.called))
            play.banner("alarm", Say.is_out(name=ally.called), cue="fall")
            play.tell(Say.is_out_told(name=ally.called))


def _landed(state: Chronicles, ally: Ally) -> Counter[str]:
    damage = horde.profile(state, ally).strength
    return hits.assign(state, hits_a_round(state, ally), damage, melee=True, free=True, first={}).on
