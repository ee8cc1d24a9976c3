"""A roll's way from request to result, the same for every game and every source of dice.

    waiting -> asking -> rerolling -> choosing -> finished

Each stage is skipped when it has nothing to offer, so a plain throw finishes by itself.
"""

from collections import Counter
from enum import StrEnum
from typing import Any, cast

from adrenatray.core.changes import Change, diff, taken_back
from adrenatray.core.dice import ANY, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Choice, Game, Play
from adrenatray.core.model import plural
from adrenatray.core.table import Roll, S, Table

_MOST_LOOSE = 4


class Stage(StrEnum):
    WAITING = "waiting"  # for dice, or for more of them
    ASKING = "asking"  # a die is doubted, or they are not the dice wanted
    REROLLING = "rerolling"
    CHOOSING = "choosing"


def stage(game: Game[S], state: S, roll: Roll) -> Stage:
    if any(die.doubt for die in roll.dice):
        return Stage.ASKING
    missing, extra = difference(game, roll)
    if roll.picking or (not roll.dice and roll.pick is not None):
        return Stage.WAITING
    if (missing or extra) and not roll.accepted:
        return Stage.ASKING if extra else Stage.WAITING
    if not roll.kept and game.purposes[roll.purpose].rerolls(state, roll):
        return Stage.REROLLING
    return Stage.CHOOSING


def difference(game: Game[S], roll: Roll) -> tuple[Counter[str], Counter[str]]:
    """The dice still to come, and those that are too many."""
    have = Counter(ANY if ANY in roll.wanted and game.kinds[die.kind].shape == "d6" else die.kind for die in roll.dice)
    return Counter(roll.wanted) - have, have - Counter(roll.wanted)


def due(game: Game[S], state: S, roll: Roll) -> list[str]:
    """The kind of each die that is to be thrown next. Where any d6 will do, it is the game's first."""
    if stage(game, state, roll) is Stage.REROLLING:
        return [roll.dice[at].kind for at in game.purposes[roll.purpose].rerolls(state, roll)]
    cube = next(key for key, kind in game.kinds.items() if kind.shape == "d6")
    return [] if roll.accepted else [cube if key == ANY else key for key in difference(game, roll)[0].elements()]


def describe(game: Game[S], counts: dict[str, int]) -> str:
    """As in "6 white + 2 black"."""

    def part(key: str, count: int) -> str:
        if key == ANY:
            return plural(count, "die", "dice")
        kind = game.kinds[key]
        if kind.shares_colour:
            return f"{count} {kind.name}"
        return kind.label if kind.label and count == 1 else f"{count} {kind.label or kind.colour}"

    return " + ".join(part(key, count) for key, count in counts.items() if count) or "no dice"


def answers(game: Game[S], die: Die) -> list[Die]:
    """What a doubted die most likely is. The order never depends on the guess, so the buttons keep their places."""
    if die.second is not None:
        return [Die(kind=die.kind, face=face) for face in sorted({die.face, die.second})]
    shape = game.kinds[die.kind].shape
    return [Die(kind=key, face=die.face) for key, kind in game.kinds.items() if kind.shape == shape]


def name_of(game: Game[S], state: S, roll: Roll) -> str:
    gauge = game.gauges(state).get(roll.who or "")
    return f"{gauge.name}'s {roll.title}" if gauge else roll.title


def chosen(game: Game[S], state: S, roll: Roll) -> Choice:
    choices = game.purposes[roll.purpose].choices(state, roll)
    return choices[min(roll.choice, len(choices) - 1)]


def check(game: Game[S], die: Die) -> None:
    if die.kind not in game.kinds:
        raise BadInput(f"{game.title} has no {die.kind!r} dice; it has {', '.join(game.kinds)}")
    kind = game.kinds[die.kind]
    if die.face not in kind.faces:
        raise BadInput(f"{kind.name} dice have no face {die.face}")


def advance(play: Play[S]) -> None:
    """Run after every command: open the next roll, and finish whatever needs no decision."""
    game, table = play.game, play.table
    cast_list = game.gauges(play.state)
    table.queue = [roll for roll in table.queue if roll.who is None or roll.who in cast_list]
    if table.roll and table.roll.who and table.roll.who not in cast_list:
        table.roll = None
    while table.roll or table.queue:
        if table.roll is None:
            table.roll = table.queue.pop(0)
        roll, purpose = table.roll, game.purposes[table.roll.purpose]
        roll.wanted = {kind: count for kind, count in purpose.wanted(play.state, roll).items() if count > 0}
        if stage(game, play.state, roll) is not Stage.CHOOSING or len(purpose.choices(play.state, roll)) > 1:
            return
        finish(play)


def receive(play: Play[S], throw: Throw) -> None:
    """Give a throw to the open roll if it can use it. Otherwise it waits for a claim."""
    game, table, roll = play.game, play.table, play.table.roll
    if roll and not _take(play, roll, throw):
        roll = None
    if roll:
        roll.throws.append(throw)
        roll.picking, table.loose = False, []
        play.secret |= roll.secret
        faces = " ".join(str(die.face) for die in throw.dice)
        play.step(f"the throw for {name_of(game, play.state, roll)}", f"Thrown ({throw.source}): {faces}")
        return
    # What follows a loose throw is part of it only while some of it still lies there, or it could be a reroll.
    earlier = {die.seen for each in table.loose for die in each.dice}
    follows = earlier & set(throw.lying) or all(die.kind != next(iter(game.kinds)) for die in throw.dice)
    table.loose = [*table.loose, throw][-_MOST_LOOSE:] if follows and throw.source != "keypad" else [throw]


def take_loose(play: Play[S]) -> None:
    throws, play.table.loose = play.table.loose, []
    for throw in throws:
        receive(play, throw)


def claim(play: Play[S], who: str, pick: int | None = None) -> None:
    """A player takes the tray. That finishes someone else's thrown roll, so nobody waits for a confirmation."""
    game, table = play.game, play.table
    if who not in game.gauges(play.state):
        raise BadInput("That character is not at the table")
    if (other := table.roll) and other.who == who and other.pick is not None and not other.dice:
        table.roll = None
    called = next((roll for roll in [table.roll, *table.queue] if roll and roll.who == who and not roll.dice), None)
    if called is not table.roll or called is None or pick is not None:
        make_way(play)
    if called and pick is None:  # a roll the GM called for them comes before any of their own
        table.queue = [roll for roll in table.queue if roll.id != called.id]
        table.roll = called
    else:
        claims, obvious = game.claims(play.state, who)
        if not claims:
            raise NotAllowed(f"{game.gauges(play.state)[who].name} has nothing to roll now")
        index = (pick or 0) % len(claims)
        update = {"id": table.next_id(), "who": who, "pick": index, "picking": pick is None and not obvious}
        table.roll = claims[index].model_copy(update=update)
    table.roll.wanted = game.purposes[table.roll.purpose].wanted(play.state, table.roll)
    if not table.roll.picking:
        take_loose(play)


def make_way(play: Play[S]) -> None:
    game, table, roll = play.game, play.table, play.table.roll
    if roll is None:
        return
    if roll.dice and stage(game, play.state, roll) in (Stage.WAITING, Stage.ASKING):
        raise NotAllowed(f"Settle the dice of {name_of(game, play.state, roll)} first")
    if roll.dice:
        roll.kept = True
        roll.choice = 0 if chosen(game, play.state, roll).again else roll.choice
        finish(play)
    elif roll.pick is None:
        table.queue.insert(0, roll)
    table.roll = None


def finish(play: Play[S]) -> None:
    game, table, roll = play.game, play.table, play.table.roll
    assert roll
    purpose, choice, name = game.purposes[roll.purpose], chosen(game, play.state, roll), name_of(game, play.state, roll)
    play.secret |= roll.secret
    if choice.again:
        play.step(f"{name} again", f"{name}: {choice.label}")
        roll.detail = roll.detail | {"again": True}
        roll.dice, roll.throws, roll.choice, roll.kept, roll.accepted, roll.pick = [], [], 0, False, False, None
        return
    outcome = purpose.outcome(play.state, roll, choice)
    play.log(f"{name}: {outcome.headline}" + (f", {outcome.alarm}" if outcome.alarm else ""), *outcome.lines)
    before = play.state.model_dump(mode="json")
    table.roll, play.finishing = None, roll.id
    table.banners = [banner for banner in table.banners if banner.id > (table.last.id if table.last else 0)]
    purpose.finish(play, roll, choice)
    play.finishing = 0
    if roll.dice or not play.name:
        play.name = name
    roll.outcome, roll.effects = outcome, cast(list[dict[str, Any]], diff(before, play.state.model_dump(mode="json")))
    table.last = roll
    play.finished.append(roll)


def editable(play: Play[S], roll_id: int) -> Roll:
    """The open roll, or the last one opened again with its effects taken back."""
    table = play.table
    if table.roll and table.roll.id == roll_id:
        play.secret |= table.roll.secret
        return table.roll
    roll = table.last
    if roll is None or roll.id != roll_id:
        raise NotAllowed("That roll is no longer on the tray")
    restored = taken_back(play.state.model_dump(mode="json"), cast(list[Change], roll.effects))
    table.state = play.game.state.model_validate(restored)
    waiting = [table.roll, *table.queue]
    table.queue = [each for each in waiting if each and each.parent != roll.id]
    table.banners = [banner for banner in table.banners if banner.roll != roll.id]
    roll.outcome, roll.effects, table.last, table.roll = None, [], None, roll
    play.secret |= roll.secret
    return roll


def open_roll(table: Table[S], roll_id: int) -> Roll:
    if table.roll is None or table.roll.id != roll_id:
        raise NotAllowed("That roll is no longer open")
    return table.roll


def _take(play: Play[S], roll: Roll, throw: Throw) -> bool:
    game, dice = play.game, [die.model_copy() for die in throw.dice]
    if not roll.dice:
        roll.dice = dice
    elif difference(game, roll)[0] and not roll.accepted:
        if any(difference(game, roll.model_copy(update={"dice": dice}))):
            roll.dice = [*roll.dice, *dice][:MOST_DICE]
        else:
            play.log("The whole pool was thrown again; the short throw before it is dropped")
            roll.dice, roll.throws = dice, []
    else:
        return _reroll(play, roll, dice, throw.lying)
    order = list(game.kinds)
    roll.dice.sort(key=lambda die: order.index(die.kind))
    return True


def _reroll(play: Play[S], roll: Roll, dice: list[Die], lying: list[str]) -> bool:
    open_to = [] if roll.kept else play.game.purposes[roll.purpose].rerolls(play.state, roll)
    places = Counter(roll.dice[index].kind for index in open_to)
    if Counter(die.kind for die in dice if not die.doubt) - places:
        return False
    dice, surplus = _fitting(dice, places)
    if not dice:
        return False
    open_to.sort(key=lambda index: roll.dice[index].seen in lying)
    lifted = {die.kind for index, die in enumerate(roll.dice) if index not in open_to and die.seen not in lying}
    for die in dice:
        index = next(index for index in open_to if roll.dice[index].kind == die.kind)
        open_to.remove(index)
        if roll.dice[index].seen in lying and die.kind in lifted:
            die.doubt = die.doubt or "another die was picked up, not the one due a reroll"
        if surplus:
            die.doubt = die.doubt or "more dice moved than were due a reroll"
        roll.dice[index] = die.model_copy(update={"first": roll.dice[index].face})
    return True


def _fitting(dice: list[Die], places: Counter[str]) -> tuple[list[Die], list[Die]]:
    """The dice that there are places for, sure ones first, and the doubted ones left over."""
    left = places.copy()
    fitting, surplus = [], []
    for die in sorted(dice, key=lambda die: bool(die.doubt)):
        if left[die.kind] > 0:
            left[die.kind] -= 1
            fitting.append(die)
        elif die.kind in places:
            surplus.append(die)
    return fitting, surplus
