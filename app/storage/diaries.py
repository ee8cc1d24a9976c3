"""What players write on their own sheets. It is no step of play, so that no Undo or mend can take it away."""

from collections.abc import Callable

from adrenatray.app.storage.journal import Journal
from adrenatray.core.notebook import Diary


class Diaries:
    def __init__(self, journal: Callable[[], Journal]) -> None:
        self._journal = journal

    def get(self, who: str) -> Diary:
        return Diary.model_validate(self._journal().fact(_fact(who), {}))

    def set(self, who: str, diary: Diary) -> None:
        self._journal().set_facts(**{_fact(who): diary.model_dump()})


def _fact(who: str) -> str:
    return f"diary of {who}"
