"""Moves rolls across the one tray: who has it, which dice answer them, and what finishing does."""

from typing import Any, cast

from adrenatray.core.changes import Change, diff, taken_back
from adrenatray.core.dice import KEYPAD, MOST_DICE, Die, Throw
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Game
from adrenatray.core.play import Play
from adrenatray.core.stages import Stage, chosen, mismatch, name_of, stage
from adrenatray.core.table import Roll, S, Table

_MOST_LOOSE = 4


def check_die(game: Game[S], die: Die) -> None:
    if die.kind not in game.kinds:
        raise BadInput(f"{game.title} has no {die.kind!r} dice; it has {', '.join(game.kinds)}")
    kind = game.kinds[die.kind]
    if die.face not in kind.faces:
        raise BadInput(f"{kind.name} dice have no face {die.face}")


def check_present(play: Play[S], who: str) -> None:
    if who not in play.game.gauges(play.state):
        raise BadInput("That character is not at the table")


def open_roll(table: Table[S], roll_id: int) -> Roll:
    if table.roll is None or table.roll.id != roll_id:
        raise NotAllowed("That roll is no longer open")
    return table.roll


def advance(play: Play[S]) -> None:
    """Run after every command: open the next roll, and finish whatever needs no decision."""
    table = play.table
    present = play.game.gauges(play.state)
    for roll in table.unfinished:
        if roll.who is not None and roll.who not in present:
            cancel(play, roll)
    while table.roll or table.queue:
        if table.roll is None:
            table.roll = table.queue.pop(0)
        roll = table.roll
        purpose = play.game.purpose(roll)
        roll.wanted = {kind: count for kind, count in purpose.wanted(play.state, roll).items() if count > 0}
        if stage(play.game, play.state, roll) is not Stage.CHOOSING or len(purpose.choices(play.state, roll)) > 1:
            return
        finish(play)


def receive(play: Play[S], throw: Throw) -> bool:
    """Whether the open roll could use the throw. Otherwise it waits for a claim."""
    roll = play.table.roll
    if roll is None or not _take(play, roll, throw):
        _keep_loose(play, throw)
        return False
    roll.throws.append(throw)
    roll.picking = False
    play.table.loose = []
    play.touch(roll)
    faces = " ".join(str(die.face) for die in throw.dice)
    play.step(f"the throw for {name_of(play.game, play.state, roll)}", f"Thrown ({throw.source}): {faces}")
    return True


def take_loose(play: Play[S]) -> None:
    throws = play.table.loose
    play.table.loose = []
    for throw in throws:
        receive(play, throw)


def claim(play: Play[S], who: str, pick: int | None = None) -> None:
    """A player takes the tray. That finishes someone else's thrown roll, so nobody waits for a confirmation."""
    table = play.table
    check_present(play, who)
    if table.roll and table.roll.who == who and table.roll.is_claim and not table.roll.dice:
        table.roll = None
    # A roll that was called for them comes before any of their own.
    called = next((roll for roll in table.unfinished if roll.who == who and not roll.dice), None)
    if called and pick is None:
        if called is not table.roll:
            make_way(play)
        table.queue = [roll for roll in table.queue if roll.id != called.id]
        table.roll = called
    else:
        make_way(play)
        table.roll = _own_roll(play, who, pick)
    table.roll.wanted = play.game.purpose(table.roll).wanted(play.state, table.roll)
    if not table.roll.picking:
        take_loose(play)


def make_way(play: Play[S]) -> None:
    table = play.table
    roll = table.roll
    if roll is None:
        return
    if roll.dice:
        if not stage(play.game, play.state, roll).has_its_dice:
            raise NotAllowed(f"Settle the dice of {name_of(play.game, play.state, roll)} first")
        roll.kept = True
        if chosen(play.game, play.state, roll).again:
            roll.choice = 0
        finish(play)
    elif not roll.is_claim:
        table.queue.insert(0, roll)
    table.roll = None


def finish(play: Play[S]) -> None:
    table = play.table
    roll = table.roll
    assert roll
    purpose = play.game.purpose(roll)
    choice = chosen(play.game, play.state, roll)
    name = name_of(play.game, play.state, roll)
    play.touch(roll)
    if choice.again:
        play.step(f"{name} again", f"{name}: {choice.label}")
        roll.start_over()
        return
    outcome = purpose.outcome(play.state, roll, choice)
    play.log(f"{name}: {outcome.verdict}", *outcome.lines)
    before = play.state.model_dump(mode="json")
    table.roll = None
    _retire_banners(table)
    play.finishing = roll.id
    purpose.finish(play, roll, choice)
    play.finishing = 0
    if roll.dice or not play.name:
        play.name = name
    roll.outcome = outcome
    roll.effects = cast(list[dict[str, Any]], diff(before, play.state.model_dump(mode="json")))
    table.last = roll
    play.finished.append(roll)


def cancel(play: Play[S], roll: Roll) -> None:
    table = play.table
    table.queue = [each for each in table.queue if each.id != roll.id]
    if table.roll and table.roll.id == roll.id:
        table.roll = None
    play.game.purpose(roll).cancelled(play, roll)


def editable(play: Play[S], roll_id: int) -> Roll:
    """The open roll, or the last one opened again with its effects taken back."""
    table = play.table
    roll = table.on_tray(roll_id)
    if roll is None:
        raise NotAllowed("That roll is no longer on the tray")
    play.touch(roll)
    if roll is table.roll:
        return roll
    restored = taken_back(play.state.model_dump(mode="json"), cast(list[Change], roll.effects))
    table.state = play.game.state.model_validate(restored)
    table.queue = [each for each in table.unfinished if each.parent != roll.id]
    table.banners = [banner for banner in table.banners if banner.roll != roll.id]
    roll.outcome = None
    roll.effects = []
    table.last = None
    table.roll = roll
    return roll


def _own_roll(play: Play[S], who: str, pick: int | None) -> Roll:
    claims = play.game.claims(play.state, who)
    if not claims.rolls:
        raise NotAllowed(f"{play.game.gauges(play.state)[who].name} has nothing to roll now")
    index = (pick or 0) % len(claims.rolls)
    picking = pick is None and not claims.obvious
    return claims.rolls[index].model_copy(
        update={"id": play.table.next_id(), "who": who, "pick": index, "picking": picking}
    )


def _retire_banners(table: Table[S]) -> None:
    """A banner outlasts one roll, and no more."""
    if table.last:
        table.banners = [banner for banner in table.banners if banner.id > table.last.id]


def _keep_loose(play: Play[S], throw: Throw) -> None:
    table = play.table
    earlier = {die.seen for each in table.loose for die in each.dice}
    follows = not earlier.isdisjoint(throw.lying) or play.game.is_follow_up(throw)
    if follows and throw.source != KEYPAD:
        table.loose = [*table.loose, throw][-_MOST_LOOSE:]
    else:
        table.loose = [throw]


def _take(play: Play[S], roll: Roll, throw: Throw) -> bool:
    game = play.game
    dice = [die.model_copy() for die in throw.dice]
    if roll.dice and (roll.accepted or not mismatch(game, roll.wanted, roll.dice).missing):
        rerolled = None if roll.kept else game.purpose(roll).take_reroll(play.state, roll, throw)
        if rerolled is None:
            return False
        roll.dice = rerolled
        return True
    if roll.dice and not any(mismatch(game, roll.wanted, dice)):
        play.log("The whole pool was thrown again; the short throw before it is dropped")
        roll.dice = []
        roll.throws = []
    kinds = list(game.kinds)
    roll.dice = sorted([*roll.dice, *dice][:MOST_DICE], key=lambda die: kinds.index(die.kind))
    return True
