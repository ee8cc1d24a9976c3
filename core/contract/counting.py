"""A roll entered as a few counts, rather than face by face. Its game asks only for those that its rules need."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from adrenatray.core.text.message import Message


@dataclass(frozen=True)
class Tally:
    """One "how many?"."""

    key: str
    text: Message
    least: int
    most: int
    answer: int | None


@dataclass
class Counting:
    given: Mapping[str, int]
    asked: list[Tally] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return all(tally.answer is not None for tally in self.asked)

    def ask(self, key: str, text: Message, least: int, most: int) -> int:
        """Nothing is asked that has only one answer, or that comes after a question which is still open."""
        if least >= most or not self.is_complete:
            return least
        answer = self.given.get(key)
        if answer is not None and not least <= answer <= most:
            answer = None
        self.asked.append(Tally(key, text, least, most, answer))
        return least if answer is None else answer
