"""The party's Survival Points. Each character holds their own, so a sum for all is shared out."""

from adrenatray.core.model import countable
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.traits import Loss
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import NOTHING, Words


def celebrate(play: OutbreakPlay, achievement: Words, sp: int) -> None:
    """A task or a Mission is done, and pays its reward."""
    _reward(play.state, sp)
    shared = Say.party_shares(sp=sp) if sp else NOTHING
    if shared:
        play.log(shared)
    play.tell(Say.task_done_told(task=achievement))
    play.banner("cheer", Say.task_done(task=achievement), shared, cue="victory")


def mourn(play: OutbreakPlay, character: Character, loss: Loss) -> None:
    """What their Paradigms cost the party."""
    sp = sum(had.loss(loss) for had in play.state.traits(character))
    if not sp:
        return
    _charge(play.state, sp)
    if loss == "injury":
        play.log(Say.mourns_injury(name=character.name, sp=sp))
    else:
        play.log(Say.mourns_death(name=character.name, sp=sp))


def _reward(state: Outbreak, sp: int) -> None:
    """Evenly. What does not divide goes to the poorest."""
    poorest_first = sorted(state.survivors.values(), key=lambda each: each.sp)
    for at, character in enumerate(poorest_first):
        share, odd = divmod(sp, len(poorest_first))
        character.sp = countable(character.sp + (share + 1 if at < odd else share))


def _charge(state: Outbreak, sp: int) -> None:
    """Evenly, and the others make up for anyone who cannot pay."""
    poorest_first = sorted(state.survivors.values(), key=lambda each: each.sp)
    for at, character in enumerate(poorest_first):
        share = min(sp // (len(poorest_first) - at), character.sp)
        character.sp -= share
        sp -= share
