"""A game played straight against the core."""

from adrenatray.app.games import GAMES
from adrenatray.core import dial
from adrenatray.core.history import engine
from adrenatray.core.state.changes import applied
from adrenatray.core.state.deeds import PastEvent
from adrenatray.core.tray import stages


class Playing:
    def __init__(self, game="chronicles"):
        self.game, self.log = GAMES[game] if isinstance(game, str) else game, []
        self.stored = engine.new_table(self.game)
        self.past = []

    @property
    def table(self):
        return self.game.load(self.stored)

    @property
    def state(self):
        return self.table.state

    @property
    def stage(self):
        return stages.stage(self.game, self.state, self.table.roll) if self.table.roll else None

    def do(self, command, /, **args):
        event = engine.execute(self.game, self.stored, command, args, reversed(self.past))
        if event.name:
            self.past.append(PastEvent(event.changes, event.story))
        self.stored = applied(self.stored, event.changes)
        self.log += event.lines
        return event

    def add(self, command="create_survivor", **args):
        self.do(command, **args)
        return list(self.game.gauges(self.state))[-1]

    def on_roll(self, command, /, **args):
        return self.do(command, roll=(self.table.roll or self.table.last).id, **args)

    def claim(self, who, title):
        titles = [roll.title for roll in self.game.claims(self.state, who)[0]]
        self.do("claim", who=who, pick=titles.index(title))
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
        return self.table.last.outcome

    def answer(self, label):
        option = next(
            each for prompt in self.game.prompts(self.state) for each in prompt.options if each.label == label
        )
        self.do(option.order.name, **option.order.args)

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
