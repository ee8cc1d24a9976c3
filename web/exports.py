"""The table as JSON and every roll as CSV, for other programs."""

import csv
import io
import time
from collections.abc import Iterable
from typing import Any

from adrenatray.core.history.past import Entry
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Table
from adrenatray.core.text.language import ENGLISH

_FORMULA_SIGNS = ("=", "+", "-", "@")


def table_json(table: Table[Any]) -> Json:
    """In English. An outcome's feats are fields of their own, and `kills` is always one."""
    dumped = table.model_dump(mode="json", context=ENGLISH)
    for roll in (dumped["roll"], dumped["last"]):
        if roll and roll["outcome"]:
            roll["outcome"] = {"kills": 0} | roll["outcome"].pop("feats") | roll["outcome"]
    return dumped | {"loose": dumped["tray"]["loose"]}


def rolls_csv(oldest_first: Iterable[Entry]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["time", "who", "roll", "dice", "result", "trouble", "source", "secret"])
    for entry in oldest_first:
        roll = entry.roll
        assert roll
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(entry.time))
        dice = " ".join(f"{die.kind}:{die.stands_for or die.face}" for die in roll.dice)
        cells = roll.who, roll.title, dice, roll.outcome.headline, roll.outcome.alarm, ", ".join(roll.sources)
        writer.writerow([when, *(_as_text(str(cell)) for cell in cells), roll.secret])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell
