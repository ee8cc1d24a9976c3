"""The GM's calls for an Action: at once, or Prolonged over several rolls."""

from typing import Annotated

from pydantic import Field

from adrenatray.core.chronicles.action import Result, quality
from adrenatray.core.chronicles.actions import tables
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.library import Action, Dl
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, ChroniclesPlay, Task
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Search
from adrenatray.core.contract.commands import Commands
from adrenatray.core.model import Name, named, plural

commands = Commands()
SUCCESSES_A_FIND = 3


class TaskRoll(ActionRoll):
    key = "task"

    task: str

    def tell(self, state: Chronicles, who: str, result: Result) -> list[str]:
        task = state.tasks.get(self.task)
        if task is None:
            return []
        total = task.successes + result.successes
        progress = f"{task.title} {total} of {task.target}"
        return [f"{progress}: done, {quality(total - task.target + 1)}" if total >= task.target else progress]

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


@commands("gm")
def call_roll(
    play: ChroniclesPlay,
    who: str,
    action: Action,
    dl: Dl = 0,
    helped: bool = False,
    tool: int = 0,
    secret: bool = False,
) -> None:
    state = play.state
    name = "everyone" if who == EVERYONE else state.survivor(who).name
    play.secret = secret
    play.step(f"calling {name}'s {action.title()}")
    with play.together(action.title()):
        for each in state.on_their_feet if who == EVERYONE else [who]:
            play.call(ActionRoll(action=action, dl=dl, helped=helped, tool=tool).roll(action.title(), each, secret))


@commands("gm")
def start_task(play: ChroniclesPlay, title: Name, action: Action, target: int = 3) -> None:
    _add(play, Task(title=title, action=action, target=target))
    play.step(f"starting {title}", f"Prolonged Action: {title}, {action.title()} to {target}")


@commands("gm")
def start_search(play: ChroniclesPlay, finds: Annotated[int, Field(ge=1, le=3)] = 1) -> None:
    play.step("starting the Search")
    for who, survivor in play.state.party.items():
        if extra := skills.apply(play.state, who, Search()).extra:
            finds += extra
            play.log(f"{survivor.name} knows where else to look (Scavenger)")
    _add(play, Task(title="Search", action="scavenge", target=SUCCESSES_A_FIND, search=True, repeats=finds))
    play.log(f"This area allows {plural(finds, 'Search', 'Searches')}")


@commands("gm")
def edit_task(play: ChroniclesPlay, task: str, successes: int | None = None) -> None:
    """Without `successes`, the task is given up."""
    tasks = play.state.tasks
    task = named(task, tasks, "task")
    play.step(f"a change to {tasks[task].title}")
    if successes is None:
        del tasks[task]
    else:
        tasks[task].successes = successes


def _add(play: ChroniclesPlay, task: Task) -> None:
    play.state.tasks = play.state.tasks | {play.new_id("t"): task}
