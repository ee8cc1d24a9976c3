"""Actions outside the single roll: Prolonged and Opposed Actions, Search, and the GM's calls for dice."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles import action, gear, skills, turns
from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.library import Action
from adrenatray.core.chronicles.moments import Lock, Search
from adrenatray.core.chronicles.rolls import ActionRoll, Ask, request
from adrenatray.core.chronicles.state import Chronicles, Task
from adrenatray.core.chronicles.vitals import Scene
from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, named
from adrenatray.core.table import Roll

commands = Commands()
Dl = Annotated[int, Field(ge=0, le=6)]


class TaskRoll(ActionRoll):
    def tell(self, state: Chronicles, who: str, ask: Ask, result: Result) -> list[str]:
        if (task := state.tasks.get(ask.about)) is None:
            return []
        total = task.successes + result.successes
        done = f": done, {action.quality(total - task.target + 1)}" if total >= task.target else ""
        return [f"{task.title} {total} of {task.target}{done}"]

    def after(self, play: Scene, who: str, ask: Ask, result: Result) -> None:
        super().after(play, who, ask, result)
        if (task := play.state.tasks.get(ask.about)) is None:
            return
        task.successes += result.successes
        if task.successes < task.target:
            return
        if task.search:
            play.call(Roll(purpose="table", title="Search", detail={"table": "Search", "finder": who}))
        task.successes, task.repeats = 0, task.repeats - 1
        if not task.repeats:
            del play.state.tasks[ask.about]


@commands("gm")
def call_roll(
    play: Play,
    who: str,
    action: Action,
    dl: Dl = 0,
    helped: bool = False,
    tool: int = 0,
    secret: bool = False,
) -> None:
    """`who` may be "all"."""
    state: Chronicles = play.state
    everyone = [each for each, survivor in state.party.items() if survivor.standing] if who == "all" else [who]
    name = "everyone" if who == "all" else state.survivor(who).name
    rolls = [request("action", each, action, dl=dl, helped=helped, tool=tool) for each in everyone]
    play.secret = secret
    play.step(f"calling {name}'s {action.title()}")
    play.call(*(roll.model_copy(update={"secret": secret}) for roll in rolls))


@commands("gm")
def roll_table(play: Play, table: Name, secret: bool = False) -> None:
    """A table by name, or one of "D6", "D66" and "Living group"."""
    fixed = {
        "D6": {"dice": 1},
        "D66": {"d66": True},
        "Living group": {"dice": 5, "labels": ["Size", "Disposition", "Morale", "Leadership", "Resources"]},
    }
    table = named(table, [*fixed, *play.state.library.tables], "table")
    play.secret = secret
    play.step(f"calling for {table}")
    purpose, detail = ("dice", fixed[table]) if table in fixed else ("table", {"table": table})
    play.call(Roll.model_validate({"purpose": purpose, "title": table, "detail": detail, "secret": secret}))


@commands("gm")
def start_task(play: Play, title: Name, action: Action, target: int = 3) -> None:
    _add(play, Task(title=title, action=action, target=target))
    play.step(f"starting {title}", f"Prolonged Action: {title}, {action.title()} to {target}")


@commands("gm")
def start_search(play: Play, finds: Annotated[int, Field(ge=1, le=3)] = 1) -> None:
    state: Chronicles = play.state
    play.step("starting the Search")
    for who, survivor in state.party.items():
        if (search := skills.apply(state, who, Search())).extra:
            finds += search.extra
            play.log(f"{survivor.name} knows where else to look (Scavenger)")
    _add(play, Task(title="Search", action="scavenge", target=3, search=True, repeats=finds))
    play.log(f"This area allows {finds} Search{'es' * (finds > 1)}")


@commands("gm")
def edit_task(play: Play, task: str, successes: int | None = None) -> None:
    """Without `successes`, the task is given up."""
    tasks = play.state.tasks
    found = tasks[named(task, tasks, "task")]
    play.step(f"a change to {found.title}")
    if successes is None:
        del tasks[task]
    else:
        found.successes = successes


@commands("own")
def open_door(play: Play, who: str) -> None:
    """By Skill or by weapon. Any other way is a Security roll."""
    state: Chronicles = play.state
    name, lock = state.survivor(who).name, skills.apply(state, who, Lock())
    tool, weapon = gear.weapon(state, who)
    if not (lock.opens or weapon.doors):
        raise NotAllowed(f"{name} has nothing ready that opens doors: call for Security")
    noisy = not lock.opens and weapon.doors == "noisy"
    play.step(
        f"{name}'s door", f"{name} opens the door {'noisily' if noisy else 'silently'}{lock.credit or f' ({tool})'}"
    )
    turns.spend(play, who, "security", "either")
    if fighter := state.fighter(who):
        fighter.turn.noisy |= noisy


@commands("own")
def settle_find(play: Play, who: str, decision: str, how: Literal["take", "leave", "reroll"]) -> None:
    state: Chronicles = play.state
    found, survivor = state.decided(decision, "find", who), state.survivor(who)
    play.step(f"{survivor.name}'s find")
    if how == "take":
        survivor.gear = [*survivor.gear, gear.new_item(state, found.who, found.what)]
        play.log(f"{survivor.name} takes: {found.what}")
    elif how == "reroll" and found.amount:
        play.log(f"{survivor.name} looks again (Destiny)")
        play.call(
            Roll(purpose="table", title="Search", detail={"table": "Search", "finder": found.who, "rerolled": True})
        )
    elif how == "reroll":
        raise NotAllowed("Only Destiny rerolls a find, and only once")


def _add(play: Play, task: Task) -> None:
    play.state.tasks = play.state.tasks | {f"t{play.table.next_id()}": task}
