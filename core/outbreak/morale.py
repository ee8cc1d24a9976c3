"""Stress, the Morale that it costs, and coping with it."""

from dataclasses import replace

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import countable, look_up, named, small
from adrenatray.core.outbreak import describing
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.checks import Save
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Tally
from adrenatray.core.outbreak.traits import TRAIT_KINDS, Had, Occasion
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Roll
from adrenatray.core.text.message import Message, term

commands = Commands()
EVERYONE = "all"
_COMPOSURE = "Composure"


@commands("gm", activity=Activity.PLAY)
def stress(play: OutbreakPlay, who: str, may_save: bool = True, stressor: str = "") -> None:
    """`who` may be "all". `stressor` names a Disadvantage, such as a Phobia, whose object this is."""
    state = play.state
    if who == EVERYONE:
        play.step(Say.the_stress_on_everyone())
    else:
        play.step(Say.the_stress_on(name=state.check_alive(who).name))
    if stressor:
        stressor = named(
            stressor, [name for kind in TRAIT_KINDS for name in state.library.traits(kind)], Say.own_trait()
        )
    shake(play, list(state.survivors) if who == EVERYONE else [who], may_save, stressor)


def shake(play: OutbreakPlay, characters: list[str], may_save: bool = True, stressor: str = "") -> None:
    if not may_save:
        describing.remind(play, "morale", characters)
    with play.together(term(_COMPOSURE)):
        for who in characters:
            if may_save:
                play.call(MoraleSave(stressor=stressor).asked_of(play.state, who, _COMPOSURE, term(_COMPOSURE)))
            else:
                _give_way(play, who)


class MoraleSave(Save):
    key = "morale save"

    stressor: str = ""

    def circumstances(self, occasion: Occasion) -> Occasion:
        return replace(occasion, stressor=self.stressor)

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        return super().hints(state, roll) + state.reminders(state.character(roll.who), "morale")

    def follow(self, play: OutbreakPlay, roll: Roll, degrees: int) -> None:
        if degrees < 0:
            _give_way(play, roll.roller)


@commands("own", activity=Activity.PLAY)
def cope(play: OutbreakPlay, who: str, disadvantage: str = "") -> None:
    """With none, the Morale is lost."""
    state = play.state
    character = state.character(who)
    if who not in state.shaken:
        raise NotAllowed(Say.is_not_shaken(name=character.name))
    state.shaken.remove(who)
    play.step(Say.coping_of(name=character.name))
    if not (disadvantage and character.morale):  # nothing prevents Insanity
        _lose_morale(play, character)
        return
    theirs = {had.learned.name: had for had in state.traits(character) if had.kind == "disadvantages"}
    _pay_for_coping(play, who, look_up(disadvantage, theirs, Say.disadvantage()))


class CopingCost(Tally):
    key = "coping"
    can_wait = True

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        character = play.state.character(roll.who)
        play.log(Say.loses_sp(name=character.name, sp=min(amount, character.sp)))
        character.sp = countable(character.sp - amount)


def _pay_for_coping(play: OutbreakPlay, who: str, had: Had) -> None:
    state = play.state
    character = state.character(who)
    _, learned, trait = had
    cost = describing.coping(trait, learned.tier)
    play.log(Say.copes(name=character.name, trait=term(learned.name), cost=cost))
    character.carried.dof = countable(character.carried.dof + trait.coping.dof * learned.tier)
    if trait.coping.time:
        learned.coping_until = max(learned.coping_until, state.time) + trait.coping.time * learned.tier
    if trait.coping.sp_dice:
        play.call(CopingCost(dice=trait.coping.sp_dice * learned.tier).roll(Say.cost_of_coping(), who))


def _give_way(play: OutbreakPlay, who: str) -> None:
    character = play.state.character(who)
    if character.morale and character.disadvantages and who in play.state.survivors:
        play.state.shaken.append(who)
    else:
        _lose_morale(play, character)


def _lose_morale(play: OutbreakPlay, character: Character) -> None:
    if character.morale:
        character.morale -= 1
        play.log(Say.loses_1_morale(name=character.name))
        return
    character.insanity = small(character.insanity + 1)
    if character.insanity > character.bonus("W"):
        play.log(Say.loses_control(name=character.name))
    else:
        play.log(Say.gains_1_insanity(name=character.name))
    if not character.opponent:
        play.banner("note", Say.gains_1_insanity(name=character.name), Say.gains_a_psychosis(name=character.name))
