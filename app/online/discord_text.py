"""Rolls and recaps in Discord's Markdown. Every message is escaped whole, so what people typed stays text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from adrenatray.app.online.words import Say
from adrenatray.core.contract.game import Game
from adrenatray.core.dice import CAMERA, COUNTS, KEYPAD, PHOTO, VIRTUAL
from adrenatray.core.history.past import FeedEntry
from adrenatray.core.state.table import Mark
from adrenatray.core.text.language import Language, speaking
from adrenatray.core.text.message import Message, Words, joined, sentence, term, verbatim
from adrenatray.core.views import feed
from adrenatray.core.views.recap import Recap

MOST_RECAP_MESSAGES = 5
_LONGEST_MESSAGE = 2000  # Discord's limit
_LONGEST_LINE = 400  # before it is escaped, which can double it
_ROOM_FOR_THE_LAST_LINE = 200
_BLANK_FACE = "□"
_SOURCES = {CAMERA: Say.by_camera, PHOTO: Say.by_photo, KEYPAD: Say.typed, COUNTS: Say.typed, VIRTUAL: Say.virtual}
# Signs of Markdown and of mentions anywhere, of a link or an emoji's name, and of a list at the start.
_MEANS_SOMETHING = re.compile(r"[\\*_~|`<>#@\[\]]|:(?=//|[\w+-]+:)|^-")
_NUMBERED = re.compile(r"^([0-9]+)\.(?= )")


def plain(words: Words) -> str:
    """One line, which Discord shows as it is."""
    text = " ".join(str(words).split())
    if len(text) > _LONGEST_LINE:
        text = f"{text[:_LONGEST_LINE]}…"
    escaped = _MEANS_SOMETHING.sub(r"\\\g<0>", text)
    return _NUMBERED.sub(r"\1\\.", escaped)


def roll_text(language: Language, game: Game[Any], entry: FeedEntry) -> str:
    with speaking(language):
        return "\n".join(_roll_lines(game, entry))


def recap_texts(language: Language, campaign: str, recap: Recap) -> list[str]:
    """As many messages as it takes, up to a few."""
    with speaking(language):
        return ["\n".join(page) for page in _recap_pages(campaign, recap)]


def _roll_lines(game: Game[Any], entry: FeedEntry) -> list[str]:
    shown = feed.overlay(game, entry)
    assert shown and entry.roll
    lines = [f"**{plain(shown.name)}**", f"## {plain(shown.outcome.verdict)}"]
    lines += _dice_lines(game, shown.dice)
    lines += [plain(line) for line in shown.outcome.lines]
    notes = list(dict.fromkeys(_source(source) for source in entry.roll.sources))
    if shown.is_mended:
        notes.append(Say.corrected())
    lines = _pages(lines)[0]
    if notes:
        lines.append(f"-# {plain(joined(notes, ' · '))[: _ROOM_FOR_THE_LAST_LINE // 2]}")
    return lines


def _recap_pages(campaign: str, recap: Recap) -> list[list[str]]:
    lines = [f"## {plain(Say.recap(campaign=campaign, count=recap.rolls))}"]
    lines += [plain(Say.award(title=each.title, names=each.names, deed=each.deed)) for each in recap.awards]
    if recap.story:
        lines.append(f"### {plain(Say.what_happened())}")
    lines += [f"- {plain(line)}" for line in recap.story]
    pages = _pages(lines)
    left_out = sum(len(page) for page in pages[MOST_RECAP_MESSAGES:])
    pages = pages[:MOST_RECAP_MESSAGES]
    if left_out:
        pages[-1].append(plain(Say.more_lines(count=left_out)))
    return pages


def _pages(lines: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    for line in lines:
        if _length("\n".join([*pages[-1], line])) > _LONGEST_MESSAGE - _ROOM_FOR_THE_LAST_LINE:
            pages.append([])
        pages[-1].append(line)
    return pages


def _length(text: str) -> int:
    """By the stricter way to count, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _dice_lines(game: Game[Any], dice: Sequence[feed.ToldDie]) -> Iterator[str]:
    for name, same in groupby(dice, key=lambda die: die.kind.name):
        faces = ", ".join(_marked(game, die) for die in same)
        yield str(Say.dice_of_kind(kind=plain(term(name)), faces=faces))


def _marked(game: Game[Any], die: feed.ToldDie) -> str:
    shown = _face(die, die.face)
    if die.counts_as != die.face and not die.stands_for:
        shown = Say.turned(face=shown, counts_as=_face(die, die.counts_as))
    mark = game.marks[die.mark].beside if die.mark in game.marks else die.mark
    if mark in (Mark.HIT, Mark.SUCCESS):
        return f"**{plain(shown)}**"
    if mark == Mark.DROPPED:
        return f"~~{plain(shown)}~~"
    return plain(shown)


def _face(die: feed.ToldDie, face: int) -> Message:
    if die.stands_for:
        return verbatim(die.stands_for)
    if face in die.kind.symbols:
        return verbatim(die.kind.symbols[face].signs or _BLANK_FACE)
    if face in die.kind.icons:
        return term(die.kind.icons[face])
    return verbatim(f"{face:02}" if die.kind.shape == "d100" else str(face))


def _source(source: str) -> Message:
    return _SOURCES[source]() if source in _SOURCES else sentence(term(source))
