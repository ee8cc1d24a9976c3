"""What the reader learns from the table's answers. A lesson holds only for as long as the step that taught it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from adrenatray.app.dice_colours import colour_key
from adrenatray.app.open_campaign import REDO, UNDO, Committed, OpenCampaign
from adrenatray.app.storage import dice_sets, tray_memory
from adrenatray.app.tray.witness import Witness, Witnessed
from adrenatray.core.dice import Die, Doubt
from adrenatray.core.model import Count
from adrenatray.core.state.table import Table
from adrenatray.core.tray.corrections import correct, remove_die
from adrenatray.vision.answers import PLAINLY_SEEN, taught_by
from adrenatray.vision.dice_set import DiceSet, Example
from adrenatray.vision.memory import TrayMemory
from adrenatray.vision.pixels import Bgr
from adrenatray.vision.reader import Reader

_FACT = "lessons"
_KEPT = 200  # Undo reaches no farther back at one go


class Answer(BaseModel):
    """The arguments of `correct` or `remove_die`."""

    roll: int
    index: Count
    face: int | None = None
    kind: str | None = None
    also: list[Count] | None = None

    def dice_in(self, table: Table[Any]) -> list[Die]:
        """The dice of its roll, if that holds the die it is about."""
        roll = table.within_reach(self.roll)
        return roll.dice if roll and self.index < len(roll.dice) else []


class Lesson(BaseModel):
    """All that the latest answer about one die taught. Kept in the journal, so that Undo finds it after a restart."""

    step: int
    die: str
    player: str | None = None
    followers: list[str] = []  # other dice that the answer settled
    example: str | None = None
    top: int | None = None  # which of its sides was up
    colour: tuple[str, Bgr] | None = None


@dataclass
class Knowledge:
    dice_set: DiceSet = field(default_factory=DiceSet)
    colours: dict[str, Bgr] = field(default_factory=dict)


class Lessons:
    """A player's photo is of other dice in other light, so it teaches only that player's own photos, and in memory."""

    def __init__(self, current: OpenCampaign, witness: Witness, set_name: str | None) -> None:
        self._current = current
        self._witness = witness
        self._set_name = set_name
        self.memory = tray_memory.load(current.data)
        self.open()
        current.subscribe(self._follow)

    def open(self) -> None:
        """Take up the open campaign's dice."""
        campaign = self._current.campaign
        self.dice_set = dice_sets.for_table(self._current.data, campaign.game, self._set_name)
        if self.dice_set.problem:
            self._current.alert("dice set", self.dice_set.problem)
        self._players: defaultdict[str, Knowledge] = defaultdict(Knowledge)
        self._lessons = [Lesson.model_validate(each) for each in campaign.journal.fact(_FACT, [])]
        self._in_force = self._standing()
        self._examples: dict[str, Example] = {}  # of the lessons that are not in force

    def save_memory(self) -> None:
        tray_memory.save(self._current.data, self.memory)

    def forget_the_view(self) -> None:
        """The camera is another, or shows another part of the table."""
        self.memory = TrayMemory()
        self.save_memory()

    def known_to(self, player: str | None) -> Knowledge:
        table = self._taught_by(None)
        if player is None:
            return table
        own = self._taught_by(player)
        return Knowledge(table.dice_set.plus(own.dice_set.examples), table.colours | own.colours)

    def widened(self, args: dict[str, Any]) -> dict[str, Any]:
        """The arguments of `correct`, so that one answer settles every die that bears the same new symbol."""
        try:
            answer = Answer.model_validate(args)
        except ValidationError:  # the command will say what is wrong
            return args
        dice = answer.dice_in(self._current.campaign.table)
        alike = self._settled_by(answer, dice) if dice and answer.also is None else []
        return args | {"also": alike} if alike else args

    def _settled_by(self, answer: Answer, dice: list[Die]) -> list[int]:
        die = dice[answer.index]
        earlier = self._in_force.get(die.seen)
        if earlier:  # a change of mind
            return [at for at, other in enumerate(dice) if other.seen in earlier.followers and other.face == die.face]
        witnessed = self._witness.recall(die.seen)
        if witnessed is None or die.doubt != Doubt.NEW_SYMBOL:
            return []
        trial = DiceSet(self.dice_set.base)
        trial.teach(witnessed.seen.crop, die.face, witnessed.seen.shape, symbol=True, lean=witnessed.seen.lean)
        return [at for at, other in enumerate(dice) if other is not die and self._is_settled_by(trial, other)]

    def _is_settled_by(self, trial: DiceSet, die: Die) -> bool:
        witnessed = self._witness.recall(die.seen)
        if witnessed is None or die.doubt != Doubt.NEW_SYMBOL:
            return False
        again = Reader(trial).reread(witnessed.seen)
        return again.symbol and not again.doubt

    def _follow(self, news: Committed | None) -> None:
        if news and news.order.name in (correct.__name__, remove_die.__name__):
            self._learn(news)
        elif news and news.order.name in (UNDO, REDO):
            self._enforce()

    def _learn(self, committed: Committed) -> None:
        answer = Answer.model_validate(committed.order.args)
        dice = answer.dice_in(committed.before)
        witnessed = self._witness.recall(dice[answer.index].seen) if dice else None
        if witnessed is None:
            return
        die = dice[answer.index]
        journal = self._current.campaign.journal
        lesson = Lesson(step=journal.steps(1)[0].id, die=die.seen, player=witnessed.player)
        if committed.order.name == correct.__name__:
            kind = answer.kind or die.kind
            if self._current.campaign.game.kinds[kind].shape == witnessed.seen.shape:
                self._learn_face(lesson, witnessed, die.face if answer.face is None else answer.face)
            if witnessed.seen.doubt in PLAINLY_SEEN:
                lesson.followers = [dice[at].seen for at in answer.also or []]
                lesson.colour = self._colour(witnessed, kind)
        self._lessons = [*self._lessons, lesson][-_KEPT:]
        journal.set_facts(**{_FACT: [each.model_dump() for each in self._lessons]})
        self._enforce()

    def _learn_face(self, lesson: Lesson, witnessed: Witnessed, face: int) -> None:
        lesson.top, example = taught_by(witnessed.seen, face)
        if example:
            self._examples[example.id] = example
            lesson.example = example.id

    def _colour(self, witnessed: Witnessed, kind: str) -> tuple[str, Bgr] | None:
        if kind == witnessed.reported.kind and witnessed.reported.doubt != Doubt.COLOUR:
            return None
        return colour_key(self._current.campaign.game, kind), witnessed.seen.body

    def _standing(self) -> dict[str, Lesson]:
        journal = self._current.campaign.journal
        return {lesson.die: lesson for lesson in self._lessons if journal.is_done(lesson.step)}

    def _enforce(self) -> None:
        standing = self._standing()
        kept = [lesson for lesson in self._in_force.values() if lesson in self._lessons]
        fallen = [lesson for lesson in kept if standing.get(lesson.die) is not lesson]
        risen = [lesson for lesson in standing.values() if self._in_force.get(lesson.die) is not lesson]
        self._in_force = standing
        for lesson in fallen:
            self._withdraw(lesson)
        for lesson in risen:
            self._apply(lesson)
        if any(lesson.player is None for lesson in fallen + risen):
            self.dice_set.save()
            self._current.settings.save()
            self.save_memory()

    def _apply(self, lesson: Lesson) -> None:
        known = self._taught_by(lesson.player)
        if lesson.example in self._examples:
            known.dice_set.add(self._examples.pop(lesson.example))
        if lesson.top is not None:
            self.memory.answer(lesson.die, lesson.top)
        if lesson.colour:
            known.colours.setdefault(*lesson.colour)

    def _withdraw(self, lesson: Lesson) -> None:
        known = self._taught_by(lesson.player)
        if lesson.example and (example := known.dice_set.forget(lesson.example)):
            self._examples[example.id] = example
        if lesson.top is not None:
            self.memory.answer(lesson.die, None)
        if lesson.colour:
            key, body = lesson.colour
            if known.colours.get(key) == body:
                del known.colours[key]

    def _taught_by(self, player: str | None) -> Knowledge:
        if player is None:
            return Knowledge(self.dice_set, self._current.settings.values.tray.colours)
        return self._players[player]
