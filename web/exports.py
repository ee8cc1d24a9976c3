"""The table as JSON and every roll as CSV, for other programs."""

import csv
import io
import time
from collections.abc import Iterable
from typing import Any

from adrenatray.core.history.past import Step, latest_forms
from adrenatray.core.state.changes import Json
from adrenatray.core.state.table import Table

_FORMULA_SIGNS = ("=", "+", "-", "@")


def table_json(table: Table[Any]) -> Json:
    return table.model_dump(mode="json")


def rolls_csv(oldest_first: Iterable[Step]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["time", "who", "roll", "dice", "result", "trouble", "source", "secret"])
    for step, roll in latest_forms(oldest_first).values():
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(step.time))
        dice = " ".join(f"{die.kind}:{die.stands_for or die.face}" for die in roll.dice)
        cells = roll.who, roll.title, dice, roll.outcome.headline, roll.outcome.alarm, ", ".join(roll.sources)
        writer.writerow([when, *map(_as_text, cells), roll.secret])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_SIGNS) else cell
