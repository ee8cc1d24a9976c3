"""Prolonged Actions, whose successes add up over several rolls."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result, quality
from adrenatray.core.chronicles.actions import tables
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.library import SEARCH_TABLE, Action, Dl
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Task
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Search
from adrenatray.core.contract.commands import Commands
from adrenatray.core.model import Name, named
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message, term

commands = Commands()
SUCCESSES_A_FIND = 3


class TaskRoll(ActionRoll):
    key = "task"

    task: str

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        task = state.tasks.get(self.task)
        if task is None:
            return []
        total = task.successes + result.successes
        if total < task.target:
            return [Say.task_progress(task=task.name, total=total, target=task.target)]
        how_well = term(quality(total - task.target + 1))
        return [Say.task_done(task=task.name, total=total, target=task.target, how_well=how_well)]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        super().carry_out(play, who, result)
        task = play.state.tasks.get(self.task)
        if task is None:
            return
        task.successes += result.successes
        if task.successes < task.target:
            return
        if task.search:
            tables.search(play, who)
        task.successes = 0
        task.repeats -= 1
        if not task.repeats:
            del play.state.tasks[self.task]


@commands("gm", activity=Activity.PLAY)
def start_task(play: ChroniclesPlay, title: Name, action: Action, target: int = 3, dl: Dl = 0) -> None:
    _add(play, Task(title=title, action=action, target=target, dl=dl))
    play.step(
        Say.starting(title=title), Say.prolonged_action_to(title=title, action=term(action.title()), target=target)
    )


@commands("gm", activity=Activity.PLAY)
def start_search(play: ChroniclesPlay, finds: Annotated[int, Field(ge=1, le=3)] = 1) -> None:
    play.step(Say.starting_the_search())
    for who, survivor in play.state.party.items():
        if extra := skills.apply(play.state, who, Search()).extra:
            finds += extra
            play.log(Say.knows_where_else_to_look_scavenger(name=survivor.name))
    _add(play, Task(title=SEARCH_TABLE, action="scavenge", target=SUCCESSES_A_FIND, search=True, repeats=finds))
    play.log(Say.this_area_allows_searches(count=finds))


@commands("gm")
def edit_task(play: ChroniclesPlay, task: str, successes: int | None = None) -> None:
    """Without `successes`, the task is given up."""
    tasks = play.state.tasks
    task = named(task, tasks, Say.task())
    play.step(Say.a_change_to(task=tasks[task].name))
    if successes is None:
        del tasks[task]
    else:
        tasks[task].successes = play.new_number(tasks[task].successes, successes, None)


def _add(play: ChroniclesPlay, task: Task) -> None:
    play.state.tasks = play.state.tasks | {play.new_id("t"): task}
