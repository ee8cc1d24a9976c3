"""What a dial shows, and what turning and pressing it mean. Nothing here is particular to one game."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from adrenatray.core import notebook, pictures
from adrenatray.core.contract.answers import Prompt, Setting
from adrenatray.core.contract.commands import Commands, Reach, Repeat
from adrenatray.core.contract.play import AnyPlay, Rules
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.model import Shift, within
from adrenatray.core.state.deeds import Activity, Deed
from adrenatray.core.state.table import Roll, S, Table
from adrenatray.core.text.language import ENGLISH, Language
from adrenatray.core.text.message import NOTHING, Message, Phrase, Phrases, Words, joined
from adrenatray.core.tray import claiming, corrections, flow, stages, table_commands, tray_commands
from adrenatray.core.tray.stages import Stage

Act = Literal["turn", "press", "hold"]
AT_REST = 0
LAST_QUESTION = 999_999
_ASKING = "f2c14e"
_ALARM = "ff5a4d"
commands = Commands(*(part.commands for part in (tray_commands, corrections, table_commands, notebook, pictures)))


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
    own_words: tuple[str, ...] = ()  # what the dial says by itself: see `own_words`


class Say(Phrases, subject="dial"):
    meter = Phrase("{label} {value}/{most}")
    alarm = Phrase("{alarm}!")
    secret = Phrase("Secret")
    throw = Phrase("Throw!")
    more = Phrase("More")
    check_the_dice = Phrase("Check the dice")
    on_a_screen = Phrase("on a screen")
    reroll = Phrase("Reroll")
    press_to_keep = Phrase("Press: keep them")
    press_to_settle = Phrase("Press to settle")
    press_to_use = Phrase("Press: use the throw")
    press_then_throw = Phrase("Press, then throw")
    queued = Phrase("Queued: wait")
    lapsed = Phrase("Roll lapsed")
    cancelled = Phrase("Roll cancelled")
    press_for = Phrase("Press: {setting}")
    press_to_set = Phrase("Press: set {setting}")
    turn_from = Phrase("Turn: {setting}")
    left_for = Phrase("Left: {setting}")
    right_for = Phrase("Right: {setting}")
    other_dice = Phrase("Other dice")
    new_skill = Phrase("New Skill")
    no_host = Phrase("No host")
    counting_alone = Phrase("Counting alone")
    switching = Phrase("the switch to {roll}")


@dataclass(frozen=True)
class _Asking:
    """What a dial shows in place of its character's numbers, before it is put into words."""

    big: Words
    lines: tuple[Words, Words]
    question: int
    title: Words | None = None
    colour: str | None = None
    ring: int | None = None


def screen(game: Rules[S], table: Table[S], who: str, language: Language = ENGLISH) -> Screen:
    rest = _at_rest(game, table, who, language)
    asking = _asking(game, table, who)
    if asking is None:
        return rest
    return replace(
        rest,
        title=language.say(asking.title or rest.title),
        big=language.say(asking.big),
        lines=(language.say(asking.lines[0]), language.say(asking.lines[1])),
        colour=asking.colour or rest.colour,
        ring=rest.ring if asking.ring is None else asking.ring,
        question=asking.question,
    )


def own_words(language: Language) -> tuple[str, ...]:
    """The title of its flourish, and its two lines for when it has lost the host."""
    return tuple(map(language.say, (Say.new_skill(), Say.no_host(), Say.counting_alone())))


def _asking(game: Rules[S], table: Table[S], who: str) -> _Asking | None:
    if roll := table.roll_of(who):
        return _in_secret(game, roll) if roll.secret else _rolling(game, table, roll)
    if prompt := _prompt(game, table, who):
        return _prompting(prompt, table.cursors.get(who, 0))
    return None


@commands("own", Reach.TRAY, repeat=Repeat.COUNTS)  # its question guards it instead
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
    with play.doing(Deed(command=dial.__name__, args=turn), Activity.UPKEEP):
        table_commands.set_gauge(play, who, by=clicks)
        play.game.tidy(play)
        play.record.spin = who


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
    elif setting := _setting(play.game, play.table, roll, act):
        flow.perform(play, *setting.order.plus(by=clicks if act == "turn" else 1))
    elif act == "press" and _number_to_dial(play.table, roll):
        play.table.dialling = 0 if play.table.dialling == roll.id else roll.id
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


def _setting(game: Rules[S], table: Table[S], roll: Roll, act: Act) -> Setting | None:
    """The roll's, if that is what `act` changes now. An unthrown claim's turns pick another roll, at first."""
    setting = purpose_of(roll).setting(table.state, roll)
    if setting is None:
        return None
    if roll.dice:
        is_miscounted = stages.stage(game, table.state, roll) is Stage.ASKING and not any(
            die.doubt for die in roll.dice
        )
        applies = act == "turn" and is_miscounted and setting.changes_the_dice
    elif roll.is_claim and setting.goes_round:
        applies = act == "press" and _has_a_press_to_spare(table, roll)
    elif roll.is_claim:
        applies = act == "turn" and table.dialling == roll.id
    else:
        applies = act == "turn"
    return setting if applies else None


def _has_a_press_to_spare(table: Table[S], roll: Roll) -> bool:
    """A claim that waits for its throw, so that a press has nothing to confirm."""
    return roll.is_claim and bool(roll.wanted) and not (roll.dice or table.loose)


def _number_to_dial(table: Table[S], roll: Roll) -> Setting | None:
    """Presses could not reach every value of it, so a press hands it the turns, and another takes them back."""
    setting = purpose_of(roll).setting(table.state, roll)
    return setting if setting and not setting.goes_round and _has_a_press_to_spare(table, roll) else None


def _pick_another(play: AnyPlay, roll: Roll, clicks: int) -> None:
    if roll.pick is None:
        return
    rolls = play.game.claims(play.state, roll.roller).rolls or [roll]
    play.table.roll = claiming.claimed(rolls, roll.pick + clicks, roll.roller, roll.id)
    play.nudge(Say.switching(roll=stages.name_of(play.game, play.state, play.table.roll)), roll)


def _at_rest(game: Rules[S], table: Table[S], who: str, language: Language) -> Screen:
    gauge = game.gauges(table.state)[who]
    meters = [Say.meter(label=meter.label, value=meter.value, most=meter.most) for meter in gauge.meters.values()]
    first, second, *_ = *map(language.say, meters), "", ""
    title = language.say(_news(table, who) or gauge.name)
    rest = Screen(title, str(gauge.value), (first, second), gauge.colour, round(gauge.ring * 100), gauge.value)
    own = [banner for banner in table.banners if banner.who == who and not banner.secret]
    cheers = [banner for banner in own if banner.tone == "cheer"]
    return replace(rest, cheer=(cheers[-1].id, language.say(cheers[-1].title))) if cheers else rest


def _news(table: Table[S], who: str) -> Message:
    """What stands in for their name, about a roll of theirs that is not at hand."""
    if table.roll_of(who):
        return NOTHING
    if any(roll.who == who and (roll.claimed or roll.throws) and not roll.secret for roll in table.queue):
        return Say.queued()
    if who in table.lapsed and not table.lapsed[who].is_old:
        return Say.cancelled() if table.lapsed[who].is_cancelled else Say.lapsed()
    last = table.last
    if last and last.who == who and last.outcome and last.outcome.alarm and not (table.roll or last.secret):
        return Say.alarm(alarm=last.outcome.alarm)
    return NOTHING


def _prompting(prompt: Prompt, cursor: int) -> _Asking:
    index = min(cursor, len(prompt.options) - 1)
    option = prompt.options[index]
    question = _question(prompt.title, [each.label for each in prompt.options])
    return _Asking(option.label, (prompt.title, option.note), question, ring=_ring(index, len(prompt.options)))


def _in_secret(game: Rules[S], roll: Roll) -> _Asking:
    """The same whatever the dice show."""
    lines = (NOTHING, NOTHING) if roll.throws else (stages.describe(game, roll.wanted), Say.throw())
    return _Asking(Say.secret(), lines, _question(roll.id))


def _rolling(game: Rules[S], table: Table[S], roll: Roll) -> _Asking:
    stage = stages.stage(game, table.state, roll)
    faces = [(die.kind, die.face) for die in roll.dice]
    question = _question(roll.id, stage, faces, roll.wanted if roll.dice else 0)
    if not roll.dice:
        return _Asking(roll.title, (_to_throw(game, table, roll), _next_touch(game, table, roll)), question)
    if stage is Stage.WAITING:
        missing = stages.lacking(game, roll)
        return _Asking(Say.more(), (stages.describe(game, missing), Say.throw()), question)
    if setting := _setting(game, table, roll, "turn"):
        lines = Say.left_for(setting=setting.lower), Say.right_for(setting=setting.higher)
        return _Asking("?", lines, _question(roll.id, stage, faces), title=Say.other_dice(), colour=_ASKING)
    if stage is Stage.ASKING:
        return _Asking("?", (Say.check_the_dice(), Say.on_a_screen()), question, colour=_ASKING)
    if stage is Stage.REROLLING:
        return _rerolling(game, table.state, roll, question)
    return _choosing(game, table.state, roll, question)


def _rerolling(game: Rules[S], state: S, roll: Roll, question: int) -> _Asking:
    """Where it is a gamble, the dial says what is at stake."""
    purpose = purpose_of(roll)
    lines = stages.describe(game, Counter(stages.due(game, state, roll))), Say.press_to_keep()
    if name := purpose.reroll_name(state, roll):
        return _Asking(name, lines, question, purpose.outcome(state, roll, stages.chosen(game, state, roll)).headline)
    return _Asking(Say.reroll(), lines, question)


def _to_throw(game: Rules[S], table: Table[S], roll: Roll) -> Message:
    """With the number that has been set, once the line under it no longer says so."""
    dice = stages.describe(game, roll.wanted)
    setting = _number_to_dial(table, roll)
    if setting and not setting.is_usual and table.dialling != roll.id:
        return joined([dice, setting.showing])
    return dice


def _next_touch(game: Rules[S], table: Table[S], roll: Roll) -> Message:
    if not roll.wanted:
        return Say.press_to_settle()
    if table.loose:
        return Say.press_to_use()
    if not stages.takes_the_trays_dice(game, table, roll):
        return Say.press_then_throw()
    if setting := _setting(game, table, roll, "press"):
        return Say.press_for(setting=setting.higher)
    if setting := _setting(game, table, roll, "turn"):
        return Say.turn_from(setting=setting.showing)
    if setting := _number_to_dial(table, roll):
        return Say.press_to_set(setting=setting.name)
    return Say.throw()


def _choosing(game: Rules[S], state: S, roll: Roll, question: int) -> _Asking:
    purpose = purpose_of(roll)
    choices = purpose.choices(state, roll)
    choice = stages.chosen(game, state, roll)
    outcome = purpose.outcome(state, roll, choice)
    return _Asking(
        title=outcome.headline,
        big=choice.label,
        lines=(choice.cost, choice.verdict or choice.others),
        question=question,
        colour=_ALARM if outcome.alarm else None,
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
