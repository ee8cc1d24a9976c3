"""The GM's orders to all the opponents at once."""

from collections import Counter

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name, spelled
from adrenatray.core.outbreak import checks, intents
from adrenatray.core.outbreak.library import BRAWL, GRAPPLE
from adrenatray.core.outbreak.plans import Declaration
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message

commands = Commands()


def undeclared(state: Outbreak) -> list[str]:
    return [who for who in state.foes if state.must_declare(who)]


def why_not_declare(state: Outbreak) -> Message:
    if not undeclared(state):
        return Say.no_opponent_has_yet_to_declare()
    return NOTHING if state.survivors else Say.nobody_is_left_to_attack()


@commands("gm", timely=True, activity=Activity.PLAY)
def declare_for_all(play: OutbreakPlay, action: Name | None = None, target: str = "") -> None:
    """For each opponent that has not. With no `action`, it does as last round, or else makes its usual attack."""
    state = play.state
    refuse(why_not_declare(state))
    for who in undeclared(state):
        for wish in [Declaration(action=action, target=target)] if action else _habits(state, who):
            again = wish.model_copy(update={"target": target or _victim(state, wish)})
            intents.declare(play, who, **again.model_dump(), automatic=True)
    play.step(Say.the_opponents_intents())


@commands("gm", timely=True, activity=Activity.PLAY)
def spend_for_all(play: OutbreakPlay) -> None:
    """For the rest of the round, each opponent buys its worst attacks when its turn comes."""
    if not play.state.round or play.state.phase != "resolution":
        raise NotAllowed(Say.that_is_for_resolution())
    play.state.worst_for_all = True
    for who in play.state.foes:
        if who in play.state.plans:
            play.state.plans[who].is_automatic = True
    play.step(Say.the_opponents_attacks())


def _habits(state: Outbreak, who: str) -> list[Declaration]:
    character = state.character(who)
    weapons = [item.name for item in checks.weapons(state, character) if item.is_usable]
    usable = ["", *(item.name for item in character.gear if item.is_usable)]
    possible = [*weapons, *state.library.skills, *intents.MOVES]
    last = state.last_declared.get(who, [])
    if again := [each for each in last if each.action in possible and each.item in usable]:
        return again
    if weapons:
        return [Declaration(action=weapons[0])]
    breed = state.breed(character)
    only_grapples = breed and BRAWL not in breed.targets and GRAPPLE in breed.targets
    return [Declaration(action=GRAPPLE if only_grapples else BRAWL)]


def _victim(state: Outbreak, wish: Declaration) -> str:
    """The same one while they stand. Otherwise, for an attack, the survivor with the fewest attackers."""
    if wish.target in state.cast and state.cast[wish.target].is_in_play:
        return wish.target
    skill = state.library.skills.get(spelled(wish.action, state.library.skills))
    if skill and not skill.is_an_attack:
        return ""
    attackers = Counter(intent.target for plan in state.plans.values() for intent in plan.intents)
    return min(state.survivors, key=lambda who: attackers[who])
