"""What a dial shows, and what turning and pressing it mean. Nothing here is particular to one game."""

import zlib
from dataclasses import dataclass, replace
from typing import Literal

from adrenatray.core import notebook
from adrenatray.core.contract.answers import Prompt
from adrenatray.core.contract.commands import Commands, Reach
from adrenatray.core.contract.play import Rules
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.model import Shift, countable, within
from adrenatray.core.state.deeds import Deed
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.tray import claiming, flow, stages, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.tray.tray_commands import AnyPlay

Act = Literal["turn", "press", "hold"]
AT_REST = 0
LAST_QUESTION = 999_999
_ASKING = "f2c14e"
_ALARM = "ff5a4d"
commands = Commands(tray_commands.commands, notebook.commands)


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


def screen(game: Rules[S], table: Table[S], who: str) -> Screen:
    rest = _at_rest(game, table, who)
    if roll := table.roll_of(who):
        return _in_secret(game, roll, rest) if roll.secret else _rolling(game, table, roll, rest)
    if prompt := _prompt(game, table, who):
        return _prompting(prompt, table.cursors.get(who, 0), rest)
    last = table.last
    if last and last.who == who and last.outcome and last.outcome.alarm and not (table.roll or last.secret):
        return replace(rest, title=f"{last.outcome.alarm}!")
    return rest


@commands("own", Reach.TRAY)
def dial(play: AnyPlay, who: str, question: int, act: Act, clicks: Shift = 0) -> None:
    game = play.game
    table = play.table
    flow.check_present(play, who)
    if question == AT_REST and act == "turn":  # it meant this when it was made, whatever has been asked since
        _turn_at_rest(play, who, clicks)
    elif question != screen(game, table, who).question:
        return
    elif roll := table.roll_of(who):
        if not roll.secret:
            _on_roll(play, roll, act, clicks)
    elif prompt := _prompt(game, table, who):
        _on_prompt(play, who, prompt, act, clicks)
    elif act == "press":
        claiming.claim(play, who)


def _turn_at_rest(play: AnyPlay, who: str, clicks: int) -> None:
    turn = {"who": who, "question": AT_REST, "act": "turn", "clicks": clicks}
    with play.doing(Deed(command=dial.__name__, args=turn)):
        tray_commands.set_gauge(play, who, countable(play.game.gauges(play.state)[who].value + clicks))
        play.game.tidy(play)
        play.spin = who


def _on_prompt(play: AnyPlay, who: str, prompt: Prompt, act: Act, clicks: int) -> None:
    last = len(prompt.options) - 1
    index = min(play.table.cursors.pop(who, 0), last)
    if act == "press":
        flow.perform(play, *prompt.options[index].order)
    elif act == "turn":
        play.table.cursors[who] = within(index + clicks, 0, last)


def _on_roll(play: AnyPlay, roll: Roll, act: Act, clicks: int) -> None:
    stage = stages.stage(play.game, play.state, roll)
    if act == "hold":
        tray_commands.back_out(play, roll.id)
    elif stage is Stage.CHOOSING and act == "turn":
        last = len(purpose_of(roll).choices(play.state, roll)) - 1
        tray_commands.choose(play, roll.id, within(min(roll.choice, last) + clicks, 0, last))
    elif stage is Stage.CHOOSING:
        tray_commands.finish(play, roll.id)
    elif stage is Stage.REROLLING and act == "press":
        tray_commands.keep(play, roll.id)
    elif not roll.dice and act == "turn":
        _pick_another(play, roll, clicks)
    elif roll.is_shared and act == "press":
        tray_commands.take_tray(play, roll.id)
    elif not roll.dice and act == "press":
        tray_commands.use_loose(play, roll.id)


def _pick_another(play: AnyPlay, roll: Roll, clicks: int) -> None:
    if roll.pick is None:
        return
    rolls = play.game.claims(play.state, roll.roller).rolls or [roll]
    index = (roll.pick + clicks) % len(rolls)
    play.table.roll = rolls[index].model_copy(
        update={"id": roll.id, "who": roll.who, "claimed": True, "pick": index, "picking": roll.picking}, deep=True
    )
    play.nudge(f"the switch to {stages.name_of(play.game, play.state, play.table.roll)}", roll)


def _at_rest(game: Rules[S], table: Table[S], who: str) -> Screen:
    gauge = game.gauges(table.state)[who]
    meters = [f"{label} {meter.value}/{meter.most}" for label, meter in gauge.meters.items()]
    first, second, *_ = *meters, "", ""
    rest = Screen(gauge.name, str(gauge.value), (first, second), gauge.colour, round(gauge.ring * 100), gauge.value)
    own = [banner for banner in table.banners if banner.who == who and not banner.secret]
    cheers = [banner for banner in own if banner.tone == "cheer"]
    return replace(rest, cheer=(cheers[-1].id, cheers[-1].title)) if cheers else rest


def _prompting(prompt: Prompt, cursor: int, rest: Screen) -> Screen:
    index = min(cursor, len(prompt.options) - 1)
    option = prompt.options[index]
    return replace(
        rest,
        big=option.label,
        lines=(prompt.title, option.note),
        ring=_ring(index, len(prompt.options)),
        question=_question(prompt.title, [each.label for each in prompt.options]),
    )


def _in_secret(game: Rules[S], roll: Roll, rest: Screen) -> Screen:
    """The same whatever the dice show."""
    lines = ("", "") if roll.throws else (stages.describe(game, roll.wanted), "Throw!")
    return replace(rest, big="Secret", lines=lines, question=_question(roll.id))


def _rolling(game: Rules[S], table: Table[S], roll: Roll, rest: Screen) -> Screen:
    stage = stages.stage(game, table.state, roll)
    faces = [(die.kind, die.face) for die in roll.dice]
    asked = replace(rest, question=_question(roll.id, stage, faces, roll.wanted if roll.dice else 0))
    if not roll.dice:
        return replace(
            asked, big=roll.title, lines=(stages.describe(game, roll.wanted), _next_touch(game, table, roll))
        )
    if stage is Stage.WAITING:
        missing = stages.mismatch(game, roll.wanted, roll.dice).missing
        return replace(asked, big="More", lines=(stages.describe(game, missing), "Throw!"))
    if stage is Stage.ASKING:
        return replace(asked, big="?", lines=("Check the dice", "on a screen"), colour=_ASKING)
    if stage is Stage.REROLLING:
        due = stages.due(game, table.state, roll)
        return replace(asked, big="Reroll", lines=(stages.describe(game, {due[0]: len(due)}), "Press: keep them"))
    return _choosing(game, table.state, roll, asked)


def _next_touch(game: Rules[S], table: Table[S], roll: Roll) -> str:
    if not roll.wanted:
        return "Press to settle"
    if table.loose:
        return "Press: use the throw"
    return "Throw!" if stages.takes_the_trays_dice(game, table, roll) else "Press, then throw"


def _choosing(game: Rules[S], state: S, roll: Roll, asked: Screen) -> Screen:
    purpose = purpose_of(roll)
    choices = purpose.choices(state, roll)
    choice = stages.chosen(game, state, roll)
    outcome = purpose.outcome(state, roll, choice)
    return replace(
        asked,
        title=outcome.headline,
        big=choice.label,
        lines=(choice.cost, choice.verdict),
        colour=_ALARM if outcome.alarm else asked.colour,
        ring=_ring(choices.index(choice), len(choices)),
    )


def _prompt(game: Rules[S], table: Table[S], who: str) -> Prompt | None:
    if any(roll.who == who for roll in table.queue):  # at rest, a press takes the roll that waits for them
        return None
    return next((prompt for prompt in game.prompts(table.state) if prompt.who == who), None)


def _ring(index: int, count: int) -> int:
    return round(100 * (index + 1) / count)


def _question(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode()) % LAST_QUESTION + 1
