"""The dial's end of the protocol in docs/dial-protocol.md. No I/O or imports: it runs on boards and the host."""

VERSION = 1
LONGEST_LINE = 200
SERVICE = "5ad7e100-7c3b-4f6e-9a41-d1ce0d1a1000"
TO_DIAL = "5ad7e101-7c3b-4f6e-9a41-d1ce0d1a1000"
FROM_DIAL = "5ad7e102-7c3b-4f6e-9a41-d1ce0d1a1000"
NAME_PREFIX = "Dial "
ACCENTS = {"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", ":": "\u0308", ",": "\u0327"}  # by their signs

_HELLO_MS = 1000
_RESEND_MS = 300
_SILENCE_MS = 3500
_MOST_WAITING = 32


def checksum(body: bytes) -> bytes:
    """Fletcher-16."""
    low = high = 0
    for byte in body:
        low = (low + byte) % 255
        high = (high + low) % 255
    return f"{high:02x}{low:02x}".encode()


def frame(mark: bytes, *fields: object) -> bytes:
    body = "|".join([str(field) for field in fields]).encode()
    return mark + body + b"*" + checksum(body) + b"\n"


class Frames:
    """Finds the whole frames with one mark in a stream that may also hold banners, echoes and line noise."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark[0]
        self._line = bytearray()
        self._open = False

    def feed(self, data: bytes) -> list[list[str]]:
        found = []
        for byte in data:
            if byte == self._mark:
                self._line, self._open = bytearray(), True
            elif self._open and 32 <= byte < 127 and len(self._line) < LONGEST_LINE:
                self._line.append(byte)
            elif self._open:
                self._open, line = False, bytes(self._line)
                if byte in (10, 13) and line[-5:] == b"*" + checksum(line[:-5]):
                    found.append(line[:-5].decode().split("|"))
        return found


def _accented(texts: list[str], accents: str) -> list[str]:
    """Each accent follows its letter, as a character of its own."""
    letters = [list(text) for text in texts]
    for at in range(0, len(accents), 3):
        letters[int(accents[at])][ord(accents[at + 1]) - ord("a")] += ACCENTS.get(accents[at + 2], "")
    return ["".join(each) for each in letters]


class View:
    """What to draw."""

    cheer_title = "New Skill"

    def __init__(self, colour: int, ring: int, title: str, big: str, first: str, second: str) -> None:
        self.colour, self.ring, self.title, self.big, self.lines = colour, ring, title, big, (first, second)


class Link:
    """Wires are named by the caller, best first. The last to bring a welcome is the one in use."""

    def __init__(self, dial_id: str, board: str, boot: str, wires: tuple[str, ...]) -> None:
        self._hello, self._boot, self._wires = (VERSION, dial_id, board, boot), boot, wires
        self._frames = {wire: Frames(b"#") for wire in wires}
        self._out: list[tuple[str, bytes]] = []
        self._waiting: list[tuple[int, int, str, int]] = []  # number, question, act, clicks; the first is in flight
        self._number = self._question = self._revision = self._count = 0
        self._cheered = -1
        self._counted = False  # turned while alone
        self._since_hello, self._since_sent, self._since_heard = _HELLO_MS, 0, 0
        self._name = ""
        self._words = [View.cheer_title, "No host", "Counting alone"]
        self.wire = ""
        self.cheer = ""  # set when a flourish is due; whoever plays it clears it
        self.view = self._alone()

    def receive(self, wire: str, data: bytes) -> None:
        for fields in self._frames[wire].feed(data):
            try:
                self._handle(wire, fields)
            except (ValueError, IndexError):
                continue

    def act(self, act: str, clicks: int = 0) -> None:
        """`act` is turn, press or hold."""
        if not self.wire:
            self._count_alone(clicks)
            return
        last = self._waiting[-1] if len(self._waiting) > 1 else None
        if last and last[1:3] == (self._question, "turn") and act == "turn" and abs(last[3] + clicks) < 100:
            self._waiting[-1] = (last[0], last[1], act, last[3] + clicks)
        elif len(self._waiting) < _MOST_WAITING:
            self._number += 1
            self._waiting.append((self._number, self._question, act, clicks))
            if len(self._waiting) == 1:
                self._send_first()

    def tick(self, elapsed_ms: int) -> list[tuple[str, bytes]]:
        """What to write now, and on which wire."""
        self._since_hello += elapsed_ms
        self._since_sent += elapsed_ms
        self._since_heard += elapsed_ms
        if self.wire and self._since_heard > _SILENCE_MS:
            self.drop(self.wire)
        if self._waiting and self._since_sent > _RESEND_MS:
            self._send_first()
        if self._since_hello >= _HELLO_MS:
            self._since_hello = 0
            hello = frame(b"@", "hello", *(self._hello + (self._count if self._counted else "-",)))
            better = self._wires[: self._wires.index(self.wire)] if self.wire else self._wires
            self._out += [(wire, hello) for wire in better]
        out, self._out = self._out, []
        return out

    def drop(self, wire: str) -> None:
        """Turns the host may have missed go into the count that it will be offered."""
        if wire == self.wire:
            self.wire, self._since_hello = "", _HELLO_MS
            self._count_alone(sum(clicks for _, question, _, clicks in self._waiting if not question))
            self._waiting = []

    def _handle(self, wire: str, fields: list[str]) -> None:
        word = fields[0]
        if word == "welcome" and fields[2] == self._boot:
            self.wire, self._counted, self._revision, self._cheered = wire, False, 0, -1
        if wire != self.wire:
            return
        self._since_heard = 0
        if word == "ping":
            self._out.append((wire, frame(b"@", "pong", self._revision)))
        elif word == "ack" and self._waiting and int(fields[1]) == self._waiting[0][0]:
            self._waiting.pop(0)
            if self._waiting:
                self._send_first()
        elif word == "words" and len(fields) > len(self._words):
            self._words = _accented(fields[1:4], "".join(fields[4:5]))
        elif word == "show":
            revision, question, ring, count, cheer = (int(field) for field in fields[1:6])
            title, big, first, second, cheer_text = _accented(fields[7:12], "".join(fields[12:13]))
            self.view = View(int(fields[6], 16), ring, title, big, first, second)
            self.view.cheer_title = self._words[0]
            self._revision, self._question, self._count = revision, question, count
            self._name = self._name if question else title
            if cheer > self._cheered >= 0:
                self.cheer = cheer_text
            self._cheered = cheer

    def _send_first(self) -> None:
        self._since_sent = 0
        self._out.append((self.wire, frame(b"@", "input", *self._waiting[0])))

    def _count_alone(self, clicks: int) -> None:
        self._count, self._counted = max(min(self._count + clicks, 999), 0), self._counted or clicks != 0
        self.view = self._alone()

    def _alone(self) -> View:
        return View(
            0x9AA3AD,
            min(self._count * 2, 100),
            self._name or "Adrenatray",
            str(self._count),
            self._words[1],
            self._words[2],
        )
