"""What a dial shows, and what turning and pressing it mean. Nothing here is particular to one game."""

import zlib
from dataclasses import dataclass, replace
from typing import Literal

from adrenatray.core import tray, tray_commands
from adrenatray.core.errors import BadInput
from adrenatray.core.game import Commands, Game, Play, Prompt
from adrenatray.core.model import Shift
from adrenatray.core.table import Roll, S, Table
from adrenatray.core.tray import Stage

AT_REST = 0
_ASKING, _ALARM = "f2c14e", "ff5a4d"
commands = Commands(tray_commands.commands)


@dataclass(frozen=True)
class Screen:
    title: str
    big: str
    lines: tuple[str, str]
    colour: str
    ring: int  # percent
    value: int  # what the dial counts on from, should it lose the host
    question: int = AT_REST  # names what a press would answer, so that a late press answers nothing newer
    cheer: tuple[int, str] = (0, "")  # a flourish, played once for each number


def screen(game: Game[S], table: Table[S], who: str) -> Screen:
    gauge, roll = game.gauges(table.state)[who], table.roll
    meters = [f"{label} {value}/{most}" for label, (value, most) in gauge.meters.items()]
    banner = next((each for each in reversed(table.banners) if each.who == who and each.tone == "cheer"), None)
    cheer = (banner.id, banner.title) if banner else (0, "")
    first, second, *_ = *meters, "", ""
    lines = first, second
    rest = Screen(gauge.name, str(gauge.value), lines, gauge.colour, round(gauge.ring * 100), gauge.value, 0, cheer)
    if roll and roll.who == who:
        return _rolling(game, table, roll, rest)
    if prompt := _prompt(game, table, who):
        index = min(table.cursors.get(who, 0), len(prompt.options) - 1)
        option, ring = prompt.options[index], round(100 * (index + 1) / len(prompt.options))
        question = _number(prompt.title, [each.label for each in prompt.options])
        return replace(rest, big=option.label, lines=(prompt.title, option.note), ring=ring, question=question)
    if (last := table.last) and last.who == who and last.outcome and last.outcome.alarm and not (roll or last.secret):
        return replace(rest, title=f"{last.outcome.alarm}!")
    return rest


@commands("own")
def dial(play: Play, who: str, question: int, act: Literal["turn", "press", "hold"], clicks: Shift = 0) -> None:
    game, table = play.game, play.table
    if who not in game.gauges(play.state):
        raise BadInput("That character is not at the table")
    roll = table.roll if table.roll and table.roll.who == who else None
    if question == AT_REST and act == "turn":  # it meant this when it was made, whatever has been asked since
        tray_commands.set_gauge(play, who, max(game.gauges(play.state)[who].value + clicks, 0))
        play.spin = who
    elif question != screen(game, table, who).question:
        return
    elif roll:
        _on_roll(play, roll, act, clicks)
    elif prompt := _prompt(game, table, who):
        last = len(prompt.options) - 1
        index = min(table.cursors.pop(who, 0), last)
        if act == "press":
            game.commands.all[prompt.options[index].command][1](play, **prompt.options[index].args)
        elif act == "turn":
            table.cursors[who] = max(min(index + clicks, last), 0)
    elif act == "press":
        tray.claim(play, who)


def _on_roll(play: Play, roll: Roll, act: str, clicks: int) -> None:
    stage = tray.stage(play.game, play.state, roll)
    if act == "hold":
        tray_commands.back_out(play, roll.id)
    elif stage is Stage.CHOOSING and act == "turn":
        last = len(play.game.purposes[roll.purpose].choices(play.state, roll)) - 1
        roll.choice = max(min(min(roll.choice, last) + clicks, last), 0)
    elif stage is Stage.CHOOSING:
        tray_commands.finish(play, roll.id)
    elif stage is Stage.REROLLING and act == "press":
        tray_commands.keep(play, roll.id)
    elif not roll.dice and act == "turn" and roll.pick is not None:
        claims = play.game.claims(play.state, roll.who or "")[0] or [roll]
        index = (roll.pick + clicks) % len(claims)
        update = {"id": roll.id, "who": roll.who, "pick": index, "picking": roll.picking}
        play.table.roll = claims[index].model_copy(update=update)
    elif not roll.dice and act == "press":
        tray_commands.use_loose(play, roll.id)


def _rolling(game: Game[S], table: Table[S], roll: Roll, rest: Screen) -> Screen:
    stage, purpose = tray.stage(game, table.state, roll), game.purposes[roll.purpose]
    asked = replace(
        rest,
        question=_number(roll.id, stage, [(die.kind, die.face) for die in roll.dice], roll.wanted if roll.dice else 0),
    )
    if not roll.dice:
        waiting = "Press to settle" if not roll.wanted else "Press: use the throw" if table.loose else "Throw!"
        return replace(asked, big=roll.title, lines=(tray.describe(game, roll.wanted), waiting))
    if stage is Stage.WAITING:
        return replace(asked, big="More", lines=(tray.describe(game, tray.difference(game, roll)[0]), "Throw!"))
    if stage is Stage.ASKING:
        return replace(asked, big="?", lines=("Check the dice", "on a screen"), colour=_ASKING)
    if stage is Stage.REROLLING:
        due = purpose.rerolls(table.state, roll)
        dice = tray.describe(game, {roll.dice[due[0]].kind: len(due)})
        return replace(asked, big="Reroll", lines=(dice, "Press: keep them"))
    choices, choice = purpose.choices(table.state, roll), tray.chosen(game, table.state, roll)
    if roll.secret:
        return replace(asked, big=choice.label, lines=("", ""))
    outcome = purpose.outcome(table.state, roll, choice)
    ring = round(100 * (choices.index(choice) + 1) / len(choices))
    cost, _, verdict = choice.note.partition(", ")
    colour = _ALARM if outcome.alarm else rest.colour
    return replace(asked, title=outcome.headline, big=choice.label, lines=(cost, verdict), colour=colour, ring=ring)


def _prompt(game: Game[S], table: Table[S], who: str) -> Prompt | None:
    if any(roll.who == who for roll in table.queue):  # at rest, a press takes the roll that waits for them
        return None
    return next((prompt for prompt in game.prompts(table.state) if prompt.who == who), None)


def _number(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode()) % 999_999 + 1
