"""A roll on the tray, as one viewer sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adrenatray.core.contract.commands import Order, order, partial_order
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.game import Game
from adrenatray.core.contract.parts import Button, Part, Switch
from adrenatray.core.contract.purpose import purpose_of
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import CAMERA, PHOTO, WHATEVER, Die, Doubt, Kind
from adrenatray.core.model import within
from adrenatray.core.state.table import Mark, Offer, Outcome, Roll, Table
from adrenatray.core.text.message import NOTHING, Message, joined, sentence, term, verbatim
from adrenatray.core.tray import corrections, in_doubt, stages, tray_commands
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.sharing import name_of
from adrenatray.core.views.words import Doubts, Say

_PILES = {
    Mark.HIT: Say.hits(),
    Mark.SUCCESS: Say.successes(),
    Mark.REROLL: Say.may_reroll(),
    Mark.CHECK: Say.unclear(),
    Mark.DROPPED: Say.dropped(),
}
_DOUBTS: dict[str, Message] = {doubt: getattr(Doubts, doubt.name.lower())() for doubt in Doubt}
_NEARBY = 3
_COLOURS_UNNAMED = 2  # so few kinds of dice need no naming


@dataclass(frozen=True)
class FaceKey:
    """A button that bears a die."""

    kind: Kind
    face: int
    order: Order


@dataclass(frozen=True)
class Mending:
    faces: Sequence[FaceKey]
    others: Sequence[Button]


@dataclass(frozen=True)
class DieView:
    id: str
    kind: Kind
    face: int  # as it counts
    thrown_face: int
    mark: str
    caption: Message
    mending: Mending | None
    stands_for: str


@dataclass(frozen=True)
class Pile:
    title: Message
    dice: Sequence[DieView]


@dataclass(frozen=True)
class Question:
    """About the first die that is doubted."""

    die_id: str
    text: Message
    why: Message
    picture: str
    faces: Sequence[FaceKey]
    buttons: Sequence[Button]


@dataclass(frozen=True)
class ChoiceView:
    label: Message
    note: Message
    order: Order
    is_showing: bool


@dataclass(frozen=True)
class Keypad:
    due: Sequence[str]  # the kind of each die to type
    kinds: dict[str, Kind]
    thrown: int
    any_number_of: Sequence[str] = ()  # the kinds that may follow those, until the dice are sent
    is_dealt: bool = False  # so what is typed stands only while the same dice are due


@dataclass(frozen=True)
class TallyView:
    text: Message
    buttons: Sequence[Button]


@dataclass(frozen=True)
class RollView:
    """What anyone who may see the roll is told."""

    id: int
    name: Message
    stage: Stage
    secret: bool
    asks: Message  # until there are dice
    warnings: Sequence[Message]
    dice: Sequence[DieView]
    piles: Sequence[Pile]  # the same dice, sorted by what they count as
    due: Message  # the dice to throw next
    reroll_name: Message  # while one is on offer that has a name
    outcome: Outcome | None
    choices: Sequence[ChoiceView]

    @property
    def nearby_choices(self) -> Sequence[ChoiceView]:
        """The one that is showing and its neighbours, for a screen with no room for all."""
        showing = next((at for at, choice in enumerate(self.choices) if choice.is_showing), 0)
        first = within(showing - 1, 0, len(self.choices) - _NEARBY)
        return self.choices[first : first + _NEARBY]


@dataclass(frozen=True)
class RollControls:
    """What the GM and the roller have besides."""

    hints: Sequence[Message]
    question: Question | None
    miscount: Message
    accept: Button | None
    keep: Button | None
    use_loose: Button | None
    tallies: Sequence[TallyView]  # the counts entered so far, and the next
    keypad: Keypad | None
    offers: Sequence[Part]
    adjustments: Sequence[Part]
    missed_dice: Sequence[Sequence[FaceKey]]


def roll_view(game: Game[Any], table: Table[Any], roll: Roll, mendable: bool) -> RollView:
    state = table.state
    purpose = purpose_of(roll)
    stage = stages.stage(game, state, roll)
    is_unthrown = not roll.dice and stage is not Stage.FINISHED
    outcome = roll.outcome
    if stage in (Stage.REROLLING, Stage.CHOOSING):
        outcome = purpose.outcome(state, roll, stages.chosen(game, state, roll))
    rerolls = purpose.rerolls(state, roll) if stage is Stage.REROLLING else []
    dice = [_die_view(game, roll, at, outcome, at in rerolls, mendable) for at in range(len(roll.dice))]
    return RollView(
        id=roll.id,
        name=name_of(game, table, roll),
        stage=stage,
        secret=roll.secret,
        asks=stages.describe(game, roll.wanted) if is_unthrown else NOTHING,
        warnings=purpose.warnings(state, roll) if is_unthrown else [],
        dice=dice,
        piles=_piles(game, dice),
        due=_due_in_words(game, table, roll, stage),
        reroll_name=purpose.reroll_name(state, roll) if rerolls else NOTHING,
        outcome=outcome,
        choices=choice_views(game, table, roll) if stage is Stage.CHOOSING else [],
    )


def roll_controls(game: Game[Any], table: Table[Any], roll: Roll, viewer: Viewer) -> RollControls:
    state = table.state
    stage = stages.stage(game, state, roll)
    is_open = stage is not Stage.FINISHED
    due = stages.due(game, state, roll) if is_open else []
    extra = stages.mismatch(game, roll.wanted, roll.dice).extra if is_open and not roll.accepted else Counter()
    miscounts = []
    if extra:
        miscounts.append(Say.too_many(dice=stages.describe(game, extra)))
    if due and (extra or (roll.dice and stage is Stage.WAITING)):
        miscounts.append(Say.still_to_throw(dice=_due_in_words(game, table, roll, stage)))
    accept = Button(Say.accept(), order(corrections.accept, roll=roll.id), "tiny")
    keep = Button(Say.keep(), order(tray_commands.keep, roll=roll.id), key="Enter")
    adjustments = () if roll.ref else game.screens.adjustments(state, roll, viewer)
    return RollControls(
        hints=purpose_of(roll).hints(state, roll) if is_open and not roll.dice else [],
        question=_question(game, roll),
        miscount=joined(miscounts, "; "),
        accept=accept if miscounts and viewer.is_gm and not roll.awaited else None,
        keep=keep if stage is Stage.REROLLING else None,
        use_loose=_use_loose(game, table, roll) if due else _settling(roll, stage),
        tallies=tallies(game, table, roll),
        keypad=_keypad(game, state, roll, due) if due and not extra else None,
        offers=game.screens.offers(state, roll) if is_open and not roll.ref else (),
        adjustments=[*adjustments, *_ways_out(roll, viewer)],
        missed_dice=[_keys(game, roll, len(roll.dice), key) for key in game.kinds] if roll.dice else [],
    )


def _keypad(game: Game[Any], state: Any, roll: Roll, due: list[str]) -> Keypad:
    purpose = purpose_of(roll)
    uncounted = purpose.any_number_of(state, roll)
    if uncounted:
        due = [key for key in stages.lacking(game, roll).elements() if key != WHATEVER]
    handfuls = purpose.handfuls(state, roll)
    if sorted(handfuls) == sorted(due):  # they differ while a doubted die is thrown again
        due = handfuls
    kinds = {key: game.kinds[key] for key in [*due, *uncounted]}
    return Keypad(due, kinds, len(roll.dice), uncounted, is_dealt=bool(handfuls))


def tallies(game: Game[Any], table: Table[Any], roll: Roll) -> list[TallyView]:
    if roll.dice or roll.outcome:
        return []
    counting = Counting(roll.counts)
    purpose_of(roll).counted(table.state, roll, counting)
    views = []
    before: dict[str, int] = {}
    for tally in counting.asked:
        buttons = [
            Button(
                str(number),
                order(tray_commands.enter_counts, roll=roll.id, counts=before | {tally.key: number}),
                "main" if number == tally.answer else "",
                title=joined([tally.text, str(number)], " "),
            )
            for number in range(tally.least, tally.most + 1)
        ]
        views.append(TallyView(tally.text, buttons))
        before = before | {tally.key: tally.answer or 0}
    return views


def loose_faces(table: Table[Any]) -> str:
    return " ".join(str(die.face) for throw in table.loose for die in throw.dice)


def _due_in_words(game: Game[Any], table: Table[Any], roll: Roll, stage: Stage) -> Message:
    due = [] if stage is Stage.FINISHED else stages.due(game, table.state, roll)
    if not due:
        return NOTHING
    if stage is Stage.REROLLING:
        return stages.describe(game, Counter(due))
    return stages.describe(game, stages.lacking(game, roll))


def choice_views(game: Game[Any], table: Table[Any], roll: Roll) -> list[ChoiceView]:
    purpose = purpose_of(roll)
    choices = purpose.choices(table.state, roll)
    showing = min(roll.choice, len(choices) - 1)
    views = []
    for at, choice in enumerate(choices):
        words = [choice.cost, choice.verdict]
        if not choice.again:
            outcome = purpose.outcome(table.state, roll, choice)
            result = outcome.gist or outcome.headline
            words = [NOTHING if result == choice.label else result, choice.verdict, choice.cost]
        ending = order(tray_commands.finish, roll=roll.id, choice=at, key=choice.key)
        views.append(ChoiceView(choice.label, joined(words), ending, at == showing))
    return views


def other_endings(roll_id: int, offered: Sequence[Offer], chosen: int) -> list[Button]:
    """For a change of mind about a finished roll."""
    return [
        Button(
            Say.instead(choice=each.label),
            order(tray_commands.choose, roll=roll_id, choice=at, key=each.key or None),
            "tiny",
        )
        for at, each in enumerate(offered)
        if at != chosen
    ]


def _piles(game: Game[Any], dice: list[DieView]) -> list[Pile]:
    by_mark: dict[str, Message] = {}
    for mark in Mark:
        by_mark[mark] = _PILES.get(mark, NOTHING)
        by_mark |= {name: own.pile or by_mark[mark] for name, own in game.marks.items() if own.beside is mark}

    def title_of(die: DieView) -> Message:
        has_own_pile = die.mark in (Mark.SUCCESS, Mark.REROLL, Mark.DROPPED, *game.marks)
        if len(game.kinds) > _COLOURS_UNNAMED and not has_own_pile:
            return term(die.kind.name)
        return by_mark.get(die.mark, NOTHING)

    titles = [*(term(kind.name) for kind in game.kinds.values()), *by_mark.values()]
    piles = [Pile(title, [die for die in dice if title_of(die) == title]) for title in dict.fromkeys(titles)]
    return [pile for pile in piles if pile.dice]


def _die_view(
    game: Game[Any], roll: Roll, at: int, outcome: Outcome | None, may_reroll: bool, mendable: bool
) -> DieView:
    die = roll.dice[at]
    kind = game.kinds[die.kind]
    mark: str = Mark.NONE
    if die.doubt:
        mark = Mark.CHECK
    elif may_reroll:
        mark = Mark.REROLL
    elif outcome and outcome.marks:
        mark = outcome.marks[at]
    caption = Say.check() if mark == Mark.CHECK else term(mark)
    is_turned = mark in game.marks and game.marks[mark].is_turned
    if is_turned:
        caption = Say.was(face=die.stands_for or die.face)
    elif mark == Mark.NONE and len(game.kinds) > _COLOURS_UNNAMED:
        caption = term(kind.name)
    face = outcome.faces[at] if outcome and outcome.faces else die.face
    stands_for = "" if is_turned else die.stands_for
    if at in roll.awaited:
        stands_for = "?"
    mending = _mending(game, roll, at) if mendable else None
    return DieView(f"{roll.id}-{at}", kind, face, die.face, mark, caption, mending, stands_for)


def _mending(game: Game[Any], roll: Roll, at: int) -> Mending:
    die = roll.dice[at]
    kinds = [
        Button(term(kind.name), order(corrections.correct, roll=roll.id, index=at, kind=key))
        for key, kind in game.kinds.items()
        if key != die.kind and die.face in kind.faces
    ]
    return Mending(_keys(game, roll, at, die.kind), [*kinds, _removal(Say.not_a_die(), roll, at)])


def _question(game: Game[Any], roll: Roll) -> Question | None:
    at = next((at for at, die in enumerate(roll.dice) if die.is_in_question), None)
    if at is None:
        return None
    die = roll.dice[at]
    die_id = f"{roll.id}-{at}"
    picture = die.seen if roll.throws and roll.throws[-1].source in (CAMERA, PHOTO) else ""
    again = []
    if in_doubt.may_be_thrown_again(game, roll, die):
        again.append(Button(Say.throw_again(), order(corrections.throw_again, roll=roll.id, index=at), key="d"))
    if die.doubt == Doubt.PART_OF_THROW:
        answers = [Button(Say.yes(), order(corrections.correct, roll=roll.id, index=at)), _removal(Say.no(), roll, at)]
        return Question(die_id, Say.part_of_the_throw(face=die.face), NOTHING, picture, [], [*answers, *again])
    why = _DOUBTS.get(die.doubt) or sentence(verbatim(die.doubt))  # another program may give its own
    keys = [_key(game, roll, at, each.kind, each.face) for each in _likeliest(game, die)]
    return Question(die_id, Say.which_is_it(), why, picture, keys, [*again, _removal(Say.not_a_die(), roll, at)])


def _likeliest(game: Game[Any], die: Die) -> list[Die]:
    """The order never depends on the guess, so the buttons keep their places."""
    if die.doubt == Doubt.NEW_SYMBOL and (faces := game.kinds[die.kind].faces_to_teach):
        return [Die(kind=die.kind, face=face) for face in faces]
    if die.second is not None:
        return [Die(kind=die.kind, face=face) for face in sorted({die.face, die.second})]
    shape = game.kinds[die.kind].shape
    return [Die(kind=key, face=die.face) for key, kind in game.expecting.kinds.items() if kind.shape == shape]


def _keys(game: Game[Any], roll: Roll, at: int, kind: str) -> list[FaceKey]:
    return [_key(game, roll, at, kind, face) for face in game.kinds[kind].faces]


def _key(game: Game[Any], roll: Roll, at: int, kind: str, face: int) -> FaceKey:
    return FaceKey(game.kinds[kind], face, order(corrections.correct, roll=roll.id, index=at, face=face, kind=kind))


def _removal(label: Message, roll: Roll, at: int) -> Button:
    return Button(label, order(corrections.remove_die, roll=roll.id, index=at))


def _use_loose(game: Game[Any], table: Table[Any], roll: Roll) -> Button | None:
    taking = order(tray_commands.use_loose, roll=roll.id)
    if table.loose and not roll.dice:
        return Button(Say.use_the_throw(faces=loose_faces(table)), taking, "main", key="Enter")
    if roll.is_shared and not stages.takes_the_trays_dice(game, table, roll):
        return Button(Say.in_the_tray(), taking)
    return None


def _settling(roll: Roll, stage: Stage) -> Button | None:
    if stage is Stage.WAITING and not (roll.dice or roll.wanted):
        return Button(Say.settle(), order(tray_commands.use_loose, roll=roll.id), "main", key="Enter")
    return None


def _ways_out(roll: Roll, viewer: Viewer) -> list[Part]:
    if roll.outcome:
        changes: list[Part] = [*other_endings(roll.id, roll.offered, roll.choice)]
        if roll.secret:
            changes.append(Button(Say.reveal(), order(corrections.hide, roll=roll.id, secret=False), "main"))
        return changes
    if viewer.is_gm:
        return [
            Switch(Say.secret(), roll.secret, partial_order(corrections.hide, roll=roll.id), sent_as="secret"),
            Button(Say.cancel(), order(tray_commands.cancel, roll=roll.id), "tiny"),
        ]
    if roll.is_claim:
        return [Button(Say.back_out(), order(tray_commands.back_out, roll=roll.id), "tiny")]
    return []
