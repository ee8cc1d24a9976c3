"""The host's end of the dial protocol (docs/dial-protocol.md). Bytes in, messages out, and no I/O."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from adrenatray.core.dial import Screen
from adrenatray.hardware.firmware.link import VERSION, Frames, frame

_LONGEST_TEXT = 24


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
    texts = map(_text, (screen.title, screen.big, *screen.lines, screen.cheer[1]))
    return frame(
        b"#", "show", revision, screen.question, screen.ring, screen.value, screen.cheer[0], screen.colour, *texts
    )


def _text(text: str) -> str:
    """Printable ASCII without the protocol's own marks. Accents are dropped, and other letters become "?"."""
    plain = unicodedata.normalize("NFKD", text.replace("−", "-").replace("×", "x").replace("’", "'"))
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return re.sub(r"[^ -~]", "?", re.sub(r"[|*#@\s]", " ", plain))[:_LONGEST_TEXT]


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
