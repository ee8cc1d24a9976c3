"""A roll that another program asks for (docs/feed.md). Every game gets it, and it changes nothing in any."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.play import Play, Rules
from adrenatray.core.contract.purpose import Choice, Purpose, Secrecy
from adrenatray.core.dice import ANY, Die
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll, State
from adrenatray.core.text.message import Message, Phrase, Phrases, joined, term, verbatim
from adrenatray.core.tray.stages import describe, name_of
from adrenatray.core.tray.words import Say as Tray
from adrenatray.web.dice_requests import ONES, TENS, DiceRequest

commands = Commands()
_HUNDRED = 100
_TEN = 10


class Say(Phrases, subject="asking"):
    asking_for = Phrase("the request for {roll}")
    asked_for = Phrase("A program asks for {dice}")
    no_such_dice = Phrase("{game} is played without a {shape}. Open a campaign of Any game to throw one")


class AskedRoll(Purpose[State]):
    """Its result is only the faces. Whoever asked does the sums."""

    key = "asked"
    can_wait = True

    dice: dict[str, int]  # by kind
    shapes: dict[str, str]  # of each kind that the game has

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN

    def wanted(self, state: State, roll: Roll) -> dict[str, int]:
        return self.dice

    def outcome(self, state: State, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(headline=joined(str(number) for number in self._numbers(roll.dice)))

    def finish(self, play: Play[State], roll: Roll, choice: Choice) -> None:
        pass

    def _numbers(self, dice: list[Die]) -> list[int]:
        """As people read them: a d10's 0 is 10, and a tens die and a d10 are one number."""
        pair = [die for die in dice if self.shapes.get(die.kind) in (TENS, ONES)]
        if sorted(self.shapes[die.kind] for die in pair) != [ONES, TENS]:
            return [self._number(die) for die in dice]
        others = [self._number(die) for die in dice if die not in pair]
        return [*others, sum(die.face for die in pair) or _HUNDRED]

    def _number(self, die: Die) -> int:
        if die.face == 0 and self.shapes.get(die.kind) == ONES:
            return _TEN
        return die.face


@commands("gm", activity=Activity.PLAY)
def ask_for_dice(play: Play[State], request: DiceRequest) -> None:
    game = play.game
    dice = {_kind_for(game, shape): count for shape, count in request.real_dice.items()}
    purpose = AskedRoll(dice=dice, shapes={key: kind.shape for key, kind in game.kinds.items()})
    who = _character_called(request.name, {who: gauge.name for who, gauge in game.gauges(play.state).items()})
    roll = purpose.roll(_title(request, is_of_a_character=who is not None), who)
    roll.ref = request.ref
    play.call(roll)
    play.step(Say.asking_for(roll=name_of(game, play.state, roll)), Say.asked_for(dice=describe(game, dice)))


def with_asking(game: Game[Any]) -> Game[Any]:
    return replace(game, purposes=[*game.purposes, AskedRoll], commands=Commands(game.commands, commands))


def _kind_for(game: Rules[State], shape: str) -> str:
    if shape in game.kinds:  # which is that die in any colour
        return shape
    fitting = [key for key, kind in game.kinds.items() if kind.shape == shape]
    if not fitting:
        raise NotAllowed(Say.no_such_dice(game=term(game.title), shape=term(shape)))
    if shape == "d6" and len(fitting) > 1:
        return ANY
    return fitting[0]


def _character_called(name: str, names: Mapping[str, str]) -> str | None:
    wanted = spelled(name, names.values())
    return next((who for who, known in names.items() if known == wanted), None)


def _title(request: DiceRequest, is_of_a_character: bool) -> Message:
    title = verbatim(request.title or request.notation)
    if request.name and not is_of_a_character:
        return Tray.roll_of(name=request.name, title=title)
    return title
