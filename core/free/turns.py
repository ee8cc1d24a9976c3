"""The turn order."""

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import AskFirst, NotAllowed
from adrenatray.core.free.state import THE_TABLE, Free, FreePlay, Place, Total
from adrenatray.core.free.systems.expressions import variable
from adrenatray.core.free.words import Say
from adrenatray.core.model import MOST_COUNT, Name, Shift, within
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Words, listed, term
from adrenatray.core.tray import moving_on

commands = Commands()
INITIATIVE = "Initiative"  # the roll that gives the order, unless the GM names another


def in_order(state: Free) -> list[str]:
    """Highest first. Of those who tie, whoever rolled first."""
    return sorted(state.order, key=lambda key: -state.order[key].total)


def acting(state: Free) -> str:
    return state.turn or next(iter(in_order(state)), "")


def name_of(state: Free, key: str) -> Words:
    if key == THE_TABLE:
        return term(state.order[key].name)
    return state.characters[key].name if key in state.characters else state.order[key].name


def begin(state: Free, roll_name: str) -> None:
    """Monsters that were put in beforehand stay, if no turn has been taken."""
    is_fresh = state.round == 1 and not state.turn
    state.order = {key: place for key, place in state.order.items() if is_fresh and key not in state.characters}
    state.order_roll = roll_name
    state.turn = ""
    state.round = 1


def rolled(play: FreePlay, who: str | None, roll_name: str, total: int) -> None:
    state = play.state
    if state.order_roll and variable(roll_name) == variable(state.order_roll):
        place = Place(total=within(total, -MOST_COUNT, MOST_COUNT), name="" if who else play.game.keeper)
        state.order = state.order | {who or THE_TABLE: place}


def take_out(state: Free, key: str) -> None:
    if key == state.turn:
        _pass_the_turn(state)
    state.order.pop(key, None)
    if state.turn not in state.order:
        state.turn = ""


@commands("gm", timely=True, activity=Activity.PLAY)
def next_turn(play: FreePlay, anyway: bool = False) -> None:
    moving_on.finish_thrown(play)
    if not play.state.order:
        raise NotAllowed(Say.no_turn_order())
    late = _yet_to_be_placed(play)
    if late and not (anyway or play.replaying):
        question = Say.order_is_not_whole(roll=term(play.state.order_roll), names=listed(late))
        raise AskFirst(question, Say.pass_the_turn_anyway(), "anyway")
    _pass_the_turn(play.state)
    play.step(Say.the_next_turn(), Say.turn_of(name=name_of(play.state, play.state.turn), round=play.state.round))


@commands("gm", activity=Activity.PLAY)
def join_order(play: FreePlay, name: Name, total: Total) -> None:
    """A character by their name, or anyone else."""
    state = play.state
    who = next((who for who, each in state.characters.items() if each.name.casefold() == name.casefold()), None)
    state.order = state.order | {who or play.new_id("place"): Place(total=total, name="" if who else name)}
    play.step(Say.placing(name=name))


@commands("gm", repeat=Repeat.COUNTS)
def set_place(play: FreePlay, place: str, value: Total | None = None, by: Shift | None = None) -> None:
    found = _place(play.state, place)
    found.total = play.new_number(found.total, value, by, least=-MOST_COUNT)
    play.step(Say.placing(name=name_of(play.state, place)))


@commands("gm")
def leave_order(play: FreePlay, place: str) -> None:
    _place(play.state, place)
    play.step(Say.taking_out(name=name_of(play.state, place)))
    take_out(play.state, place)


@commands("gm", activity=Activity.PLAY)
def end_order(play: FreePlay) -> None:
    moving_on.finish_thrown(play)
    play.state.order = {}
    begin(play.state, "")
    play.step(Say.ending_the_order())


def _yet_to_be_placed(play: FreePlay) -> list[str]:
    """Before the first turn has passed, any of them might still come first."""
    state = play.state
    if state.turn or not state.order_roll:
        return []
    rolling = {roll.who for roll in play.table.unfinished if roll.is_shared}
    return [each.name for who, each in state.characters.items() if who in rolling and who not in state.order]


def _pass_the_turn(state: Free) -> None:
    keys = in_order(state)
    at = keys.index(acting(state)) + 1
    if at == len(keys):
        state.round += 1
    state.turn = keys[at % len(keys)]


def _place(state: Free, key: str) -> Place:
    if key not in state.order:
        raise NotAllowed(Say.not_in_the_order())
    return state.order[key]
