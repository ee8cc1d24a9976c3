"""Experience, wounds and actions."""

from adrenatray.core.bands import band_index
from adrenatray.core.board.state import MASK, Board
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Play
from adrenatray.core.model import plural

Scene = Play[Board]


def set_xp(play: Scene, who: str, value: int) -> None:
    survivor = play.state.survivor(who)
    rose, survivor.xp = band_index(value) > band_index(survivor.xp), min(value, 9999)
    if rose:
        gift = "+1 Action" if survivor.level == "yellow" else "Choose a skill"
        play.log(f"{survivor.name} reaches {survivor.level.title()}")
        play.banner(
            "cheer", gift, f"{survivor.name} is in {survivor.level.title()}. Spawn at {play.state.danger.title()}.", who
        )


def spend(play: Scene, who: str, actions: int = 1, noisy: bool = False) -> None:
    survivor = play.state.survivor(who)
    if actions > survivor.actions_left:
        raise NotAllowed(f"That takes {plural(actions, 'action')}; {survivor.name} has {survivor.actions_left} left")
    survivor.spent += actions
    if noisy:
        make_noise(play, who)


def make_noise(play: Scene, who: str) -> None:
    zone = play.state.zone(play.state.survivor(who).zone)
    zone.tokens = min(zone.tokens + 1, 99)
    play.log(f"Put a noise token in {zone.name}")


def wound(play: Scene, who: str, wounds: int) -> None:
    survivor = play.state.survivor(who)
    if mask := next((card for card in survivor.cards if card.name == MASK), None):
        survivor.cards.remove(mask)
        wounds -= 1
        play.log(f"{survivor.name}'s {MASK} stops a wound, and is discarded")
    survivor.wounds = min(survivor.wounds + wounds, 2)
    if not survivor.alive:
        kill(play, who)
    elif wounds:
        survivor.discards = min(survivor.discards + wounds, len(survivor.cards))
        play.log(f"{survivor.name} is wounded")


def kill(play: Scene, who: str) -> None:
    survivor = play.state.survivor(who)
    survivor.wounds, survivor.cards, survivor.discards = 2, [], 0
    play.log(f"{survivor.name} dies")
    lost = not any(each.alive for each in play.state.survivors.values())
    play.banner("alarm", f"{survivor.name} is dead", "Every Survivor is dead: the game is lost." * lost)
