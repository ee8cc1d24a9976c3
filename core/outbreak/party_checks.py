"""One check from everyone, at the GM's word."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name, named
from adrenatray.core.outbreak import intents, locations, spending
from adrenatray.core.outbreak.library import SEARCH, Dice
from adrenatray.core.outbreak.saves import Reaction
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, listed, term

commands = Commands()


def why_not(state: Outbreak) -> Message:
    if not state.survivors:
        return Say.nobody_is_here()
    busy = [each.name for who, each in state.survivors.items() if spending.is_busy(state, who)]
    return Say.still_busy(names=listed(busy), count=len(busy)) if busy and not state.round else NOTHING


@commands("gm", timely=True, activity=Activity.PLAY)
def everyone_checks(play: OutbreakPlay, skill: Name, difficulty: Dice = 0) -> None:
    """In an encounter it is a save, so it slows their next round."""
    state = play.state
    skill = named(skill, state.library.skills, Say.skill())
    refuse(why_not(state))
    if skill == SEARCH and state.round:
        raise NotAllowed(Say.no_time_to_search())
    if skill == SEARCH:
        locations.make_time_to_search(play, list(state.survivors))
    with play.together(term(skill)):
        for who in state.survivors:
            if state.round:
                save = Reaction()
                roll = save.asked_of(state, who, skill, Say.save(skill=term(skill)))
                save.difficulty += difficulty
                play.call(roll)
            else:
                intents.declare(play, who, skill, difficulty=difficulty, automatic=True)
    play.step(Say.everyones_check(skill=term(skill)))
