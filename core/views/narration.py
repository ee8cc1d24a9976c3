"""A page in words, for a screen reader or a voice. A browser says each line that its last drawing did not have.

It is made from the page's own view and from the feed, so it holds nothing that the viewer may not see.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from adrenatray.core.contract.game import Game
from adrenatray.core.contract.screens import Billboard
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.dice import Die, Kind
from adrenatray.core.history.past import FeedEntry, News
from adrenatray.core.state.table import Banner, Mark, Outcome, Roll, Table
from adrenatray.core.text.message import Message, Phrase, Phrases, Words, either, joined, listed, term
from adrenatray.core.tray import stages
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views.pages import Desk, Display, Phone, PromptView, TrayPanel
from adrenatray.core.views.party import Hero
from adrenatray.core.views.rolls import ChoiceView, Question
from adrenatray.core.views.sharing import shared_by_entry

_MOST_CHOICES = 4  # the rest are heard by moving through them


class Say(Phrases, subject="narration"):
    named = Phrase("{name}: {what}")
    throw = Phrase("{roll}: throw {dice}")
    throw_in_secret = Phrase("A secret roll: throw {dice}")
    needs_no_dice = Phrase("{roll} needs no dice")
    press = Phrase("Press “{button}”")
    in_doubt = Phrase("One die is in doubt")
    may_be = Phrase("It may be {faces}")
    kind_and_face = Phrase("{kind} {face}")
    choose = Phrase("Choose: {options}")
    choose_an_ending = Phrase("Choose how it ends")
    may_reroll = Phrase("You may throw these again, or keep them: {dice}")
    more_choices = Phrase("There is {count} more choice", "There are {count} more choices")
    corrected = Phrase("Corrected: {result}")
    taken_back = Phrase("A roll was taken back")
    unclaimed = Phrase("Thrown before anyone picked a roll: {dice}")
    in_doubt_throw_again = Phrase("Those dice are in doubt: throw them again")
    total = Phrase("Total {total}")
    hand = Phrase("A hand is over a die")
    yet_to_act = Phrase("{name} has yet to act")
    number = Phrase("{name}: {label} {value}")
    meter = Phrase("{name}: {label} {value} of {most}")


@dataclass(frozen=True)
class Line:
    key: str  # the same words about something else are said again
    words: Words
    is_private: bool = False  # for the GM's screen reader, and never for a voice that the table would hear
    only_if_changed: bool = False  # and not when it first appears


def hand_over_a_die(panel: TrayPanel | None, is_so: bool) -> list[Line]:
    return [Line("hand", Say.hand())] if is_so and panel and panel.roll.due else []


def of_the_desk(game: Game[Any], table: Table[Any], desk: Desk, news: Sequence[FeedEntry]) -> list[Line]:
    lines = [*_results(game, news, in_full=Viewer("gm")), *_banners(desk.banners), *_tray(game, table, desk.tray)]
    if desk.unclaimed:
        lines.append(Line(_key_of_loose(table), Say.unclaimed(dice=_faces(game, table.loose[-1].dice))))
    if title := game.screens.billboard(table.state).title:
        lines.append(Line("title", title))
    lines += [replace(line, is_private=True) for line in _prompts(desk.prompts)]
    if not (table.roll and desk.tray) and not desk.prompts:
        lines.append(Line("next", desk.next, is_private=True))
    return lines


def of_the_display(game: Game[Any], display: Display, news: Sequence[FeedEntry]) -> list[Line]:
    return [*_results(game, news, in_full=Viewer("display")), *_banners(display.banners)]


def of_a_phone(
    game: Game[Any], table: Table[Any], viewer: Viewer, phone: Phone, news: Sequence[FeedEntry]
) -> list[Line]:
    if not phone.characters:
        return []
    heroes = [played.card.hero for played in phone.characters]
    return [
        *_results(game, news, in_full=viewer),
        *(line for hero in heroes for line in _numbers(hero)),
        *_banners(phone.banners),
        *_situation(phone.billboard, heroes),
        *(Line("notice", notice.text) for notice in phone.notices),
        *_prompts(phone.prompts),
        *_secret_throws(game, table, viewer),
        *_tray(game, table, phone.tray),
    ]


def of_the_dice_alone(game: Game[Any], table: Table[Any], desk: Desk, news: Sequence[FeedEntry]) -> list[Line]:
    lines = [*_results(game, news, in_full=Viewer("gm")), *_tray(game, table, desk.tray)]
    return [*lines, Line(_key_of_loose(table), loose_dice(game, table))] if table.loose else lines


def loose_dice(game: Game[Any], table: Table[Any]) -> Message:
    """The latest throw that no roll has taken. Nothing can be asked about it, so a doubt spoils all of it."""
    dice = table.loose[-1].dice
    if any(die.doubt for die in dice):
        return Say.in_doubt_throw_again()
    are_plain = all(game.kinds[die.kind].shape == "d6" and not game.kinds[die.kind].symbols for die in dice)
    if len(dice) > 1 and are_plain:
        return _sentences(_faces(game, dice), Say.total(total=sum(die.face for die in dice)))
    return _faces(game, dice)


def _key_of_loose(table: Table[Any]) -> str:
    return f"loose {table.tray.loose[-1].number}"


def _results(game: Game[Any], news: Sequence[FeedEntry], in_full: Viewer) -> Iterator[Line]:
    """With their dice and workings only for the rolls that `in_full` plays."""
    latest = {entry.roll_id: entry for entry in news}
    for entry in sorted(latest.values(), key=lambda entry: entry.number):
        is_own = entry.roll is not None and (in_full.is_gm or entry.roll.roller in in_full.own)
        yield from _news(game, entry, is_own)


@shared_by_entry
def _news(game: Game[Any], entry: FeedEntry, is_own: bool) -> list[Line]:
    key = f"news {entry.number}"
    roll = entry.roll
    if roll is None:
        return [Line(key, Say.taken_back())]
    dice = _dice(game, roll.id, roll.dice) if is_own else []
    result = _result(roll.name, roll.outcome, with_workings=is_own)
    return [*dice, Line(key, Say.corrected(result=result) if entry.news is News.MENDED else result)]


def _result(name: Message, outcome: Outcome, with_workings: bool) -> Message:
    return _sentences(Say.named(name=name, what=outcome.verdict), *(outcome.lines if with_workings else ()))


def _tray(game: Game[Any], table: Table[Any], panel: TrayPanel | None) -> list[Line]:
    roll = table.within_reach(panel.roll.id) if panel else None
    if panel is None or roll is None:
        return []
    if roll.outcome and not roll.secret:  # the feed has told of it
        return []
    steps = [Line(f"roll {roll.id} with {len(roll.dice)}", words) for words in _steps(game, roll, panel) if words]
    lines = [*_dice(game, roll.id, roll.dice), *steps]
    if question := panel.controls.question:
        lines.append(Line(f"die {question.die_id} of {len(roll.dice)}", _question(question)))
    for choice in panel.roll.choices:
        if choice.is_showing:
            lines.append(Line(f"showing {roll.id} {roll.faces()}", _choice(choice), only_if_changed=True))
    return [replace(line, is_private=roll.secret) for line in lines]


def _steps(game: Game[Any], roll: Roll, panel: TrayPanel) -> list[Words]:
    view, controls = panel.roll, panel.controls
    if view.stage is Stage.WAITING and not roll.dice:
        return _before_the_throw(panel)
    if view.stage is Stage.REROLLING and view.outcome:
        due = [die for die, shown in zip(roll.dice, view.dice, strict=True) if shown.mark == Mark.REROLL]
        offer = Say.may_reroll(dice=_faces(game, due))
        if view.reroll_name:
            offer = Say.named(name=view.reroll_name, what=offer)
        return [_sentences(view.outcome.verdict, offer)]
    if view.stage is Stage.CHOOSING:
        unsaid = len(view.choices) - _MOST_CHOICES
        choices = map(_choice, view.choices[:_MOST_CHOICES])
        return [_sentences(Say.choose_an_ending(), *choices, Say.more_choices(count=unsaid) if unsaid > 0 else "")]
    if view.stage is Stage.FINISHED and view.outcome:
        return [_result(view.name, view.outcome, with_workings=True)]
    return [] if controls.question else [controls.miscount]


def _before_the_throw(panel: TrayPanel) -> list[Words]:
    view, controls = panel.roll, panel.controls
    steps: list[Words] = [Say.throw(roll=view.name, dice=view.due) if view.due else Say.needs_no_dice(roll=view.name)]
    steps += view.warnings
    if controls.use_loose:
        steps.append(Say.press(button=controls.use_loose.label))
    if len(controls.tallies) > 1:  # the first count has been entered
        steps.append(controls.tallies[-1].text)
    return steps


def _question(question: Question) -> Message:
    options = Say.choose(options=either(button.label for button in question.buttons))
    if not question.faces:
        return _sentences(question.text, options)
    faces: list[Words] = [_face(key.kind, key.face) for key in question.faces]
    if len({key.kind.name for key in question.faces}) > 1:
        faces = [Say.kind_and_face(kind=term(key.kind.name), face=key.face) for key in question.faces]
    return _sentences(Say.in_doubt(), question.why, Say.may_be(faces=either(faces)), options)


def _choice(choice: ChoiceView) -> Message:
    return Say.named(name=choice.label, what=choice.note) if choice.note else choice.label


def _dice(game: Game[Any], roll_id: int, dice: Sequence[Die]) -> list[Line]:
    """The same line while the roll is open and once it is finished, so that it is said once."""
    if not dice or any(die.doubt or die.stands_for for die in dice):
        return []
    return [Line(f"dice {roll_id}", _faces(game, dice))]


def _faces(game: Game[Any], dice: Sequence[Die]) -> Message:
    """As in "3 white: 6, 2 and 1; 1 black: 4"."""
    parts = []
    for kind, count in Counter(die.kind for die in dice).items():
        faces = listed(_face(game.kinds[kind], die.face) for die in dice if die.kind == kind)
        parts.append(Say.named(name=stages.describe(game, {kind: count}), what=faces))
    return joined(parts, "; ")


def _face(kind: Kind, face: int) -> Words:
    symbols = kind.symbols.get(face)
    if symbols and symbols.names:
        return joined(map(term, symbols.names), " + ")
    return str(face)


def _secret_throws(game: Game[Any], table: Table[Any], viewer: Viewer) -> Iterator[Line]:
    """No more than their dial shows."""
    for roll in table.at_hand:
        if roll.secret and roll.who in viewer.own and not roll.throws:
            yield Line(f"secret of {roll.who}", Say.throw_in_secret(dice=stages.describe(game, roll.wanted)))


def _numbers(hero: Hero) -> Iterator[Line]:
    gauge = hero.gauge
    words = Say.number(name=gauge.name, label=gauge.label, value=gauge.value)
    yield Line(f"gauge {hero.who}", words, only_if_changed=True)
    for each in hero.pips:
        words = Say.meter(name=gauge.name, label=each.label, value=each.value, most=each.most)
        yield Line(f"{each.key} {hero.who}", words, only_if_changed=True)


def _situation(billboard: Billboard, heroes: Sequence[Hero]) -> Iterator[Line]:
    if billboard.title:
        yield Line("title", billboard.title)
    for hero in heroes:
        if threat := hero.standing.down or hero.standing.incoming:
            yield Line(f"threat {hero.who}", Say.named(name=hero.gauge.name, what=threat))
        if hero.standing.has_yet_to_act:
            yield Line(f"turn {hero.who}", Say.yet_to_act(name=hero.gauge.name))


def _banners(banners: Sequence[Banner]) -> list[Line]:
    return [Line(f"banner {each.id}", _sentences(each.title, each.text), is_private=each.secret) for each in banners]


def _prompts(prompts: Sequence[PromptView]) -> Iterator[Line]:
    for prompt in prompts:
        options = Say.choose(options=either(button.label for button in prompt.buttons))
        yield Line("prompt", _sentences(prompt.title, options))


def _sentences(*parts: Words) -> Message:
    return joined(parts, ". ")
