"""Experience, wounds and actions."""

from adrenatray.core.board.state import EXTRA_ACTION, MASK, Board, BoardPlay, Survivor
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import band_index
from adrenatray.core.errors import refuse
from adrenatray.core.model import countable, small
from adrenatray.core.text.message import NOTHING, Message, term


def set_xp(play: BoardPlay, who: str, value: int) -> None:
    state = play.state
    survivor = state.survivor(who)
    rises = band_index(value, state.rulings.starts) > band_index(survivor.xp, state.rulings.starts)
    survivor.xp = countable(value)
    if rises:
        level = term(state.level_at(survivor.xp).title())
        gift = term(EXTRA_ACTION) if state.level_at(survivor.xp) == "yellow" else Say.choose_a_skill()
        play.log(Say.reaches(name=survivor.name, level=level))
        play.banner(
            "cheer",
            gift,
            Say.in_band(name=survivor.name, level=level, danger=term(play.state.danger.title())),
            who,
            cue="skill",
        )
        play.tell(Say.reaches_told(name=survivor.name, level=level))


def why_too_few_actions(state: Board, survivor: Survivor, actions: int) -> Message:
    left = state.actions_left(survivor)
    if actions <= left:
        return NOTHING
    return Say.that_takes_actions_has_left(count=actions, name=survivor.name, left=left)


def spend(state: Board, survivor: Survivor, actions: int = 1) -> None:
    refuse(why_too_few_actions(state, survivor, actions))
    survivor.spent += actions


def make_noise(play: BoardPlay, who: str) -> None:
    zone = play.state.zone(play.state.survivor(who).zone)
    zone.tokens = small(zone.tokens + 1)
    play.log(Say.put_noise_token_in(zone=zone.name))


def wound(play: BoardPlay, who: str, wounds: int) -> None:
    survivor = play.state.survivor(who)
    if survivor.has(MASK):
        survivor.discard(MASK)
        wounds -= 1
        play.log(Say.stops_wound_and_is_discarded(name=survivor.name, mask=term(MASK)))
    survivor.wounds = min(survivor.wounds + wounds, play.state.rulings.deadly_wounds)
    if not play.state.is_alive(survivor):
        kill(play, who)
    elif wounds:
        survivor.discards = min(survivor.discards + wounds, len(survivor.cards))
        play.log(Say.is_wounded(name=survivor.name))


def kill(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    survivor.wounds = play.state.rulings.deadly_wounds
    survivor.cards = []
    survivor.discards = 0
    play.log(Say.dies(name=survivor.name))
    anyone_left = any(play.state.is_alive(each) for each in play.state.survivors.values())
    play.banner(
        "alarm",
        Say.is_dead(name=survivor.name),
        NOTHING if anyone_left else Say.every_survivor_is_dead(),
        cue="fall",
    )
    play.tell(Say.dies_told(name=survivor.name))
