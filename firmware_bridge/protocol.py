"""The host's end of the dial protocol (docs/dial-protocol.md). Bytes in, messages out, and no I/O."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from adrenatray.core.dial import Screen
from adrenatray.hardware.firmware.link import ACCENTS, LONGEST_LINE, VERSION, Frames, frame

_LONGEST_TEXT = 24
_AN_ACCENT = 3  # bytes
_ACCENT_SIGNS = {combining: sign for sign, combining in ACCENTS.items()}
_STAND_INS = str.maketrans(
    {"ß": "ss", "ẞ": "SS", "œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "×": "x"}
    | dict.fromkeys("−–—·", "-")
    | dict.fromkeys("’‘«»„“”", "'")
    | dict.fromkeys("¡¿", "")
)


@dataclass(frozen=True)
class Hello:
    version: int
    id: str
    board: str
    boot: str  # new at each start, so that numbers from before it are not mistaken
    count: int | None  # what it was turned to while alone


@dataclass(frozen=True)
class Input:
    number: int
    question: int
    act: Literal["turn", "press", "hold"]
    clicks: int


@dataclass(frozen=True)
class Pong:
    revision: int


Message = Hello | Input | Pong


class Decoder:
    def __init__(self) -> None:
        self._frames = Frames(b"@")

    def feed(self, data: bytes) -> list[Message]:
        """Unknown words and extra fields are skipped, which leaves later versions room."""
        return [message for fields in self._frames.feed(data) if (message := _message(fields))]


def welcome(hello: Hello) -> bytes:
    return frame(b"#", "welcome", VERSION, hello.boot)


def ack(number: int) -> bytes:
    return frame(b"#", "ack", number)


def ping() -> bytes:
    return frame(b"#", "ping")


def show(revision: int, screen: Screen) -> bytes:
    numbers = revision, screen.question, screen.ring, screen.value, screen.cheer[0], screen.colour
    return _with_texts(("show", *numbers), (screen.title, screen.big, *screen.lines, screen.cheer[1]))


def words(own_words: Sequence[str]) -> bytes:
    return _with_texts(("words",), own_words)


def _with_texts(fields: Sequence[object], texts: Sequence[str]) -> bytes:
    """Their accents follow in one more field, which older firmware skips, and as far as the frame has room."""
    spelled = [_letters(text) for text in texts]
    plain = ["".join(letter for letter, _ in letters) for letters in spelled]
    accents = [
        f"{number}{chr(ord('a') + place)}{accent}"
        for number, letters in enumerate(spelled)
        for place, (_, accent) in enumerate(letters)
        if accent
    ]
    bare = frame(b"#", *fields, *plain)
    accents = accents[: (LONGEST_LINE - len(bare) - 1) // _AN_ACCENT]
    return frame(b"#", *fields, *plain, "".join(accents)) if accents else bare


def _letters(text: str) -> list[tuple[str, str]]:
    """Printable ASCII without the protocol's own marks, each with its accent if any. Other letters become "?"."""
    letters: list[tuple[str, str]] = []
    for letter in unicodedata.normalize("NFKD", text.translate(_STAND_INS)):
        if not unicodedata.combining(letter):
            letters.append((re.sub(r"[^ -~]", "?", re.sub(r"[|*#@\s]", " ", letter)), ""))
        elif letters and letter in _ACCENT_SIGNS:
            letters[-1] = letters[-1][0], _ACCENT_SIGNS[letter]
    return letters[:_LONGEST_TEXT]


def _message(fields: list[str]) -> Message | None:
    try:
        match fields:
            case ["hello", version, dial_id, board, boot, count, *_] if re.fullmatch(
                r"(\w{1,24} ){3}", f"{dial_id} {board} {boot} "
            ):
                return Hello(int(version), dial_id, board, boot, None if count == "-" else min(max(int(count), 0), 999))
            case ["input", number, question, "turn" | "press" | "hold" as act, clicks, *_] if abs(int(clicks)) < 100:
                return Input(int(number), int(question), act, int(clicks))
            case ["pong", revision, *_]:
                return Pong(int(revision))
    except ValueError:
        pass
    return None
