"""Who resolves when."""

from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import Message, joined


def by_speed(state: Outbreak, characters: list[str]) -> list[str]:
    """Lowest Speed first, then survivors, then higher Perception."""

    def place(who: str) -> tuple[int, bool, int]:
        return state.plans[who].total_speed, bool(state.cast[who].opponent), -state.cast[who].perception

    return sorted(characters, key=place)


def order(state: Outbreak) -> list[str]:
    """Those still to resolve."""
    ready = [who for who, plan in state.plans.items() if plan.is_checked and not plan.done]
    return by_speed(state, [who for who in ready if state.cast[who].hp])


def places(state: Outbreak) -> list[Message]:
    return [
        Say.name_and_total_speed(name=state.cast[who].name, total_speed=state.plans[who].total_speed)
        for who in order(state)
    ]


def acting(state: Outbreak) -> list[str]:
    """Outside an encounter there are no turns."""
    if not state.round:
        return order(state)
    return order(state)[:1] if state.phase == "resolution" else []


def start_resolution(play: OutbreakPlay) -> None:
    """If every check is in."""
    state = play.state
    if state.round and state.phase == "check" and all(plan.is_checked for plan in state.plans.values()):
        state.phase = "resolution"
        if in_order := places(state):
            play.log(Say.order(places=joined(in_order)))
