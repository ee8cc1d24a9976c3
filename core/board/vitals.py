"""Experience, wounds and actions."""

from adrenatray.core.bands import band_index
from adrenatray.core.board.state import DEADLY_WOUNDS, EXTRA_ACTION, MASK, Scene, Survivor
from adrenatray.core.errors import refuse
from adrenatray.core.model import countable, plural, small


def set_xp(play: Scene, who: str, value: int) -> None:
    survivor = play.state.survivor(who)
    rises = band_index(value) > band_index(survivor.xp)
    survivor.xp = countable(value)
    if rises:
        level = survivor.level.title()
        gift = EXTRA_ACTION if survivor.level == "yellow" else "Choose a skill"
        play.log(f"{survivor.name} reaches {level}")
        play.banner(
            "cheer", gift, f"{survivor.name} is in {level}. Spawn at {play.state.danger.title()}.", who, cue="skill"
        )
        play.tell(f"{survivor.name} reaches {level}.")


def why_too_few_actions(survivor: Survivor, actions: int) -> str:
    if actions <= survivor.actions_left:
        return ""
    return f"That takes {plural(actions, 'action')}; {survivor.name} has {survivor.actions_left} left"


def spend(survivor: Survivor, actions: int = 1) -> None:
    refuse(why_too_few_actions(survivor, actions))
    survivor.spent += actions


def make_noise(play: Scene, who: str) -> None:
    zone = play.state.zone(play.state.survivor(who).zone)
    zone.tokens = small(zone.tokens + 1)
    play.log(f"Put a noise token in {zone.name}")


def wound(play: Scene, who: str, wounds: int) -> None:
    survivor = play.state.survivor(who)
    if survivor.has(MASK):
        survivor.discard(MASK)
        wounds -= 1
        play.log(f"{survivor.name}'s {MASK} stops a wound, and is discarded")
    survivor.wounds = min(survivor.wounds + wounds, DEADLY_WOUNDS)
    if not survivor.alive:
        kill(play, who)
    elif wounds:
        survivor.discards = min(survivor.discards + wounds, len(survivor.cards))
        play.log(f"{survivor.name} is wounded")


def kill(play: Scene, who: str) -> None:
    survivor = play.state.survivor(who)
    survivor.wounds = DEADLY_WOUNDS
    survivor.cards = []
    survivor.discards = 0
    play.log(f"{survivor.name} dies")
    anyone_left = any(each.alive for each in play.state.survivors.values())
    play.banner(
        "alarm",
        f"{survivor.name} is dead",
        "" if anyone_left else "Every Survivor is dead: the game is lost.",
        cue="fall",
    )
    play.tell(f"{survivor.name} dies.")
