"""The book's Missions: work that is done once enough Labor has gone into it."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.model import Count, Name, countable, named, spelled
from adrenatray.core.outbreak import arithmetic, checks, party
from adrenatray.core.outbreak.library import Effect, Facilities, Task
from adrenatray.core.outbreak.plans import Intent
from adrenatray.core.outbreak.sites import Work
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import Labor
from adrenatray.core.outbreak.traits import Names
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import term
from adrenatray.core.tray import moving_on

commands = Commands()
_DICE_A_DOS: dict[Facilities, int] = {"field": 1, "poor": 1, "proper": 2, "dedicated": 3}  # in the field, a d3
_NEEDS_FACILITIES = ("Advanced Medicine", "Construction")


@commands("gm", activity=Activity.PLAY)
def begin_task(
    play: OutbreakPlay,
    task: Name,
    labor: Count | None = None,
    sp: Count | None = None,
    skills: Names | None = None,
    carry: bool = False,
    replace: bool = False,
) -> None:
    """One of the library's, or any name with its `labor`. With `carry`, the Labor that is in hand counts for it."""
    library = play.state.library
    name = spelled(task, library.tasks)
    known = library.tasks.get(name)
    if not (labor or known):
        raise BadInput(Say.needs_labor(task=name))
    given = {"labor": labor or None, "sp": sp, "skills": skills or None}
    changes = {field: value for field, value in given.items() if value is not None}
    wished = (known or Task(labor=1)).model_copy(update=changes)
    wished.skills = [named(skill, library.skills, Say.skill()) for skill in wished.skills]
    begin(play, name, wished, carry, replace)


def begin(play: OutbreakPlay, name: str, task: Task, carry: bool = False, replace: bool = False) -> Work:
    state = play.state
    moving_on.finish_thrown(play)
    if state.work and not replace:
        raise AskFirst(Say.is_unfinished(task=term(state.work.name)), Say.give_it_up(), "replace")
    state.work = Work(name=name, site=state.place, sp=task.sp, skills=task.skills)
    state.labor_needed = countable(task.labor + (state.site.labor if state.site else 0))
    if not carry:
        state.labor = 0
    state.add_risk(task.risk)
    play.step(Say.beginning(task=term(name)), Say.task_needs(task=term(name), labor=state.labor_needed))
    if task.text:
        play.log(term(task.text))
    return state.work


@commands("gm", activity=Activity.PLAY)
def give_up_task(play: OutbreakPlay) -> None:
    state = play.state
    if state.work is None:
        raise NotAllowed(Say.no_task())
    play.step(Say.giving_up(task=term(state.work.name)))
    play.tell(Say.task_given_up(task=term(state.work.name)))
    state.work = None
    state.labor_needed = 0


def work(play: OutbreakPlay, who: str, intent: Intent, effect: Effect) -> None:
    """Tools and traits add to the first Labor that a check buys."""
    state = play.state
    character = state.character(who)
    occasion = state.occasion(character, intent.skill, intent.item)
    facilities = state.site.facilities if state.site and intent.skill in _NEEDS_FACILITIES else "poor"
    tally = Labor(dice=effect.labor * _DICE_A_DOS[facilities], d3=facilities == "field")
    tally.dice += effect.cost * state.boost(character, "labor dice per dos", occasion)
    if not intent.has_worked:
        intent.has_worked = True
        held = checks.held_item(state, character, intent)
        times = state.boost(character, "labor training", occasion)
        if held and held.gear.is_a_kit:
            times += 1
        tally.dice += state.boost(character, "labor dice", occasion)
        tally.plus = state.boost(character, "labor", occasion)
        tally.plus += times * arithmetic.training_value(state, character, intent.skill, occasion)
    play.call(tally.roll(Say.labor(), who if state.plans[who].is_automatic else None))


def tidy(play: OutbreakPlay) -> None:
    """However the last of its Labor came. What is over stays in hand, for a task that follows on."""
    state = play.state
    done = state.work
    if done is None or state.labor < state.labor_needed:
        return
    site = state.sites.get(done.site)
    state.labor -= state.labor_needed
    state.labor_needed = 0
    state.work = None
    party.celebrate(play, term(done.name), max(done.sp + (site.sp if site else 0), 0))
    if done.scene and state.progress:
        state.progress.mark_done(done.scene, "tasks", done.name)
    if done.founds_a_stronghold and site:
        site.is_a_stronghold = True


def left(state: Outbreak) -> int:
    return max(state.labor_needed - state.labor, 0)
