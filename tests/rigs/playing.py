"""A game played straight against the core."""

import dataclasses

from pydantic import BaseModel

from adrenatray.app.games import GAMES
from adrenatray.core import dial
from adrenatray.core.contract.parts import Button
from adrenatray.core.history import engine
from adrenatray.core.state.changes import applied
from adrenatray.core.text.message import Message
from adrenatray.core.tray import stages


def english(value):
    """A copy of a view, a model or a collection, with every message in it put into words."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, BaseModel):
        return value.model_copy(update=english(vars(value)))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.replace(value, **english(vars(value)))
    if isinstance(value, dict):
        return {english(key): english(each) for key, each in value.items()}
    if hasattr(value, "_make"):
        return value._make(map(english, value))
    return type(value)(map(english, value)) if isinstance(value, list | tuple) else value


def words_of(view):
    return repr(english(view))


def parts_of(view, kind):
    """Those of that kind, wherever they are in the view."""
    if isinstance(view, kind):
        return [view]
    if dataclasses.is_dataclass(view) and not isinstance(view, Message):
        view = list(vars(view).values())
    return [part for each in view for part in parts_of(each, kind)] if isinstance(view, list | tuple) else []


def finished_by(event):
    return [english(link.entry.roll) for link in event.links if link.entry.roll]


class Playing:
    def __init__(self, game="chronicles"):
        self._game = GAMES[game] if isinstance(game, str) else game
        self.stored = engine.new_table(self._game)
        self._game_is_for = None
        self.timeline = []
        self._steps = 0

    @property
    def game(self):
        if self._game.kinds_at and self._game_is_for is not self.stored:
            self._game, self._game_is_for = self._game.at(self.table), self.stored
        return self._game

    @property
    def entries(self):
        return [link.entry for link in self.timeline]

    @property
    def log(self):
        lines = []
        for entry in self.entries:
            if roll := entry.roll:
                lines += [f"{roll.name}: {roll.outcome.verdict}", *roll.outcome.lines]
            lines += entry.lines
        return english(lines)

    @property
    def story(self):
        return english([line for entry in self.entries for line in entry.story])

    @property
    def rolls(self):
        """Those that stand."""
        return [entry.roll for entry in self.entries if entry.roll]

    @property
    def finished(self):
        return [roll.id for roll in self.rolls]

    @property
    def outcome(self):
        """Of the last roll, in words."""
        return self.table.last and english(self.table.last.outcome)

    @property
    def table(self):
        return self._game.load(self.stored)

    @property
    def state(self):
        return self.table.state

    @property
    def stage(self):
        return stages.stage(self.game, self.state, self.table.roll) if self.table.roll else None

    def do(self, command, /, **args):
        event = engine.execute(self._game, self.stored, command, args, reversed(self.timeline))
        self._steps += 1
        for link in event.links:
            link.entry.step = link.entry.step or self._steps
        self.timeline = [*self.timeline[: len(self.timeline) - event.replaces], *event.links]
        self.stored = applied(self.stored, event.changes)
        return dataclasses.replace(event, name=str(event.name))

    def add(self, command="create_survivor", **args):
        self.do(command, **args)
        return list(self.game.gauges(self.state))[-1]

    def on_roll(self, command, /, **args):
        return self.do(command, roll=(self.table.roll or self.table.last).id, **args)

    def claims(self, who):
        return [str(roll.title) for roll in self.game.claims(self.state, who).rolls]

    def claim(self, who, title):
        self.do("claim", who=who, pick=self.claims(who).index(title))
        return self.table.roll

    def throw(self, *faces, stray=False, **by_kind):
        """Bare faces fill the dice that are due, in order. Unless they are `stray`, the roll first takes the tray."""
        due = stages.due(self.game, self.state, self.table.roll) if faces else []
        dice = [{"kind": kind, "face": face} for kind, face in zip(due, faces, strict=True)]
        dice += [{"kind": kind, "face": face} for kind, each in by_kind.items() for face in each]
        if self.table.roll and not stray and not stages.takes_the_trays_dice(self.game, self.table, self.table.roll):
            self.on_roll("take_tray")
        return self.do("throw", thrown={"dice": dice, "source": "camera"})

    def roll(self, *faces, choice=0):
        """These faces, then 2s for the rest of the pool, finished with one choice."""
        roll = self.table.roll
        self.throw(*faces, *[2] * (sum(roll.wanted.values()) - len(faces)))
        if self.table.roll and self.table.roll.id == roll.id:
            self.on_roll("finish", choice=choice)
        return self.outcome

    def answer(self, label):
        option = next(
            each for prompt in self.game.prompts(self.state) for each in prompt.options if str(each.label) == label
        )
        self.do(option.order.name, **option.order.args)

    def tap(self, view, label):
        button = next(each for each in parts_of(view, Button) if str(each.label) == label)
        return self.do(button.order.name, **button.order.args)

    def screen(self, who):
        return dial.screen(self.game, self.table, who)

    def dial(self, who, act, clicks=0, question=None):
        question = self.screen(who).question if question is None else question
        return self.do("dial", who=who, act=act, clicks=clicks, question=question)


class Evening(Playing):
    """Chronicles, with Survivors whose every Attribute and Proficiency is 2 unless said."""

    def survivor(self, name="Ann", skills=(), gear=(), scores=2, **more):
        bands = ", ".join(
            f'{band} = "{skill}"' for band, skill in zip(("blue", "yellow", "orange", "red"), skills, strict=False)
        )
        rows = ", ".join(
            f"{row} = {scores}" for row in ("athletics", "attitude", "background", "combat", "perception", "survival")
        )
        text = f'name = "{name}"\nattributes = {{muscle = 2, brains = 2, grit = 2}}\nproficiencies = {{{rows}}}\n'
        who = self.add("import_character", text=f"{text}skills = {{{bands}}}\ngear = {list(gear)}\n")
        for field, value in more.items():
            if field == "adrenaline":
                self.do("set_gauge", who=who, value=value)
            else:
                self.do("edit", who=who, field=field.replace("__", "."), value=value)
        return who

    def fight(self, opening=False, **enemies):
        for enemy, count in enemies.items():
            self.do("add_enemies", enemy=enemy, count=count)
        if not opening:
            self.do("next_phase")

    def attack(self, who, *faces, choice=0):
        self.do("claim", who=who, pick=0)
        return self.roll(*faces, choice=choice)

    def sheet(self, who):
        return self.state.survivors[who]

    @property
    def horde(self):
        return {key: group.count for key, group in self.state.fight.horde.items() if group.count}
