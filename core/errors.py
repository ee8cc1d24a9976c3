"""Errors whose message is written for the person at the table."""

from collections.abc import Mapping
from typing import Any

from adrenatray.core.text.message import Message, Words, as_message
from adrenatray.core.text.problems import problem_message


class BadInput(ValueError):
    """Something that could never be right: a face of 7, a broken file."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = as_message(reason)


class BadValue(BadInput):
    """One of a `ValidationError`'s errors. A form can say it again, with its own label for the field."""

    def __init__(self, problem: Mapping[str, Any]) -> None:
        super().__init__(problem_message(problem))
        self.problem = problem


class NotAllowed(BadInput):
    """Something well formed that the rules or the state of play refuse: forcing with no Stress left."""


class AskFirst(NotAllowed):
    """Something would be lost. The same command goes through with `argument` set, and `label` is for that button."""

    def __init__(self, reason: Words, label: Words, argument: str) -> None:
        super().__init__(reason)
        self.label = as_message(label)
        self.argument = argument


class CannotSave(Exception):
    """The disk refused. Nothing stored was harmed, and the step did not happen."""


class FoundDamage(CannotSave):
    """The step did not happen, because the journal turned out to be damaged."""


def refuse(reason: Message) -> None:
    """For a reason that screens show too. An empty one allows it."""
    if reason:
        raise NotAllowed(reason)
