"""Errors whose message is written for the person at the table."""


class BadInput(ValueError):
    """Something that could never be right: a face of 7, a broken file."""


class NotAllowed(BadInput):
    """Something well formed that the rules or the state of play refuse: forcing with no Stress left."""


class AskFirst(NotAllowed):
    """Something would be lost. The same command goes through with `argument` set, and `offer` labels that."""

    def __init__(self, reason: str, offer: str, argument: str) -> None:
        super().__init__(reason)
        self.offer = offer
        self.argument = argument


class CannotSave(Exception):
    """The disk refused. Nothing stored was harmed, and the step did not happen."""


def refuse(reason: str) -> None:
    """For a reason that screens show too. An empty one allows it."""
    if reason:
        raise NotAllowed(reason)
