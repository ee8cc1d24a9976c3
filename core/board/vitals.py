"""Experience, wounds and actions."""

from adrenatray.core.board.state import EXTRA_ACTION, MASK, Board, BoardPlay, Survivor
from adrenatray.core.contract.bands import band_index
from adrenatray.core.errors import refuse
from adrenatray.core.model import countable, plural, small


def set_xp(play: BoardPlay, who: str, value: int) -> None:
    state = play.state
    survivor = state.survivor(who)
    rises = band_index(value, state.rulings.starts) > band_index(survivor.xp, state.rulings.starts)
    survivor.xp = countable(value)
    if rises:
        level = state.level_at(survivor.xp).title()
        gift = EXTRA_ACTION if state.level_at(survivor.xp) == "yellow" else "Choose a skill"
        play.log(f"{survivor.name} reaches {level}")
        play.banner(
            "cheer", gift, f"{survivor.name} is in {level}. Spawn at {play.state.danger.title()}.", who, cue="skill"
        )
        play.tell(f"{survivor.name} reaches {level}.")


def why_too_few_actions(state: Board, survivor: Survivor, actions: int) -> str:
    left = state.actions_left(survivor)
    if actions <= left:
        return ""
    return f"That takes {plural(actions, 'action')}; {survivor.name} has {left} left"


def spend(state: Board, survivor: Survivor, actions: int = 1) -> None:
    refuse(why_too_few_actions(state, survivor, actions))
    survivor.spent += actions


def make_noise(play: BoardPlay, who: str) -> None:
    zone = play.state.zone(play.state.survivor(who).zone)
    zone.tokens = small(zone.tokens + 1)
    play.log(f"Put a noise token in {zone.name}")


def wound(play: BoardPlay, who: str, wounds: int) -> None:
    survivor = play.state.survivor(who)
    if survivor.has(MASK):
        survivor.discard(MASK)
        wounds -= 1
        play.log(f"{survivor.name}'s {MASK} stops a wound, and is discarded")
    survivor.wounds = min(survivor.wounds + wounds, play.state.rulings.deadly_wounds)
    if not play.state.is_alive(survivor):
        kill(play, who)
    elif wounds:
        survivor.discards = min(survivor.discards + wounds, len(survivor.cards))
        play.log(f"{survivor.name} is wounded")


def kill(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    survivor.wounds = play.state.rulings.deadly_wounds
    survivor.cards = []
    survivor.discards = 0
    play.log(f"{survivor.name} dies")
    anyone_left = any(play.state.is_alive(each) for each in play.state.survivors.values())
    play.banner(
        "alarm",
        f"{survivor.name} is dead",
        "" if anyone_left else "Every Survivor is dead: the game is lost.",
        cue="fall",
    )
    play.tell(f"{survivor.name} dies.")
