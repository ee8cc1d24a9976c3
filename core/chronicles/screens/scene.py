"""What is going on: the fight or the calm, and Prolonged Actions."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import tasks
from adrenatray.core.chronicles.combat import horde, moves, positions, running
from adrenatray.core.chronicles.screens import tools
from adrenatray.core.chronicles.state.campaign import Chronicles, Shelter
from adrenatray.core.chronicles.state.fight import Fight, Group, Phase
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.world.travel import set_threat
from adrenatray.core.commands import order, partial_order
from adrenatray.core.model import plural
from adrenatray.core.views.parts import Button, Chip, Counter, Grid, Label, Number, Part, Row, Text
from adrenatray.core.views.screens import Billboard, Scene

_PHASES: dict[Phase, str] = {
    "opening": "Opening Shots",
    "early": "Runners attack",
    "survivors": "Survivor Phase",
    "enemies": "Zombie Phase",
}


def scene(state: Chronicles) -> Scene:
    if state.fight:
        parts = [*_fight(state, state.fight), *_tasks(state)]
        return Scene(_title(state.fight), _next_step(state.fight), parts, list(tools.tools(state)))
    threat = Row([Number("threat", "Threat Level", state.threat, partial_order(set_threat))], "calm")
    title = f"Mission, day {state.day}" if state.on_mission else "Shelter Phase"
    return Scene(title, None, [threat, *_tasks(state)], list(tools.tools(state)))


def billboard(state: Chronicles) -> Billboard:
    chips = [Chip(f"{key} ×{group.count}", "bad") for key, group in state.enemies.items()]
    chips += [Chip(f"{task.title} {task.successes}/{task.target}") for task in state.tasks.values()]
    if state.fight:
        return Billboard(_title(state.fight), chips)
    return Billboard("" if state.on_mission else "Shelter Phase", chips)


def _title(fight: Fight) -> str:
    phase = "Late Survivors" if fight.late_turn else _PHASES[fight.phase]
    return phase if fight.is_opening else f"Round {fight.round}: {phase}"


def _next_step(fight: Fight) -> Button:
    if fight.won:
        return Button("End the fight", order(running.end_fight))
    if fight.enemies_attack:
        label = "Take the damage"
    elif fight.is_opening:
        label = "Round 1"
    else:
        label = "End round" if fight.late_turn else "Zombie Phase"
    return Button(label, order(running.next_phase))


def _fight(state: Chronicles, fight: Fight) -> Iterator[Part]:
    for key, group in fight.horde.items():
        if group.count or not fight.enemies_attack:
            yield _group(state, key, group)
    if fight.enemies_attack:
        header = [
            [Text(title)] for title in (plural(positions.attacks_now(state), "attack"), "Takes", "Evaded", "Damage")
        ]
        yield Grid(header, [_share(state, fight, who) for who in positions.at_range_0(state)], "attacks")
    if state.shelter and state.shelter.assault:
        yield _assault(state.shelter)


def _group(state: Chronicles, key: str, group: Group) -> Row:
    enemy = horde.profile(state, group)
    hp = horde.hp(state, group)
    change = partial_order(running.count_enemies, group=key)
    note = f"Speed {enemy.speed or '–'}, Strength {enemy.strength}"
    if group.scorched:
        note += f". Blast damage {group.scorched}: {hp} HP left each"
    parts: list[Part] = [Label(key, note)]
    if hp > 1:
        parts.append(Number(f"wounds-{key}", f"Wounds on {key}", group.wounds, change, "wounds", hp, caption="Hit"))
    parts.append(Counter(f"count-{key}", key, group.count, change, "count"))
    return Row(parts, f"group-{key}", one_line=True)


def _share(state: Chronicles, fight: Fight, who: str) -> list[list[Part]]:
    name = state.survivor(who).name
    turn = fight.fighters[who].turn
    harm = skills.apply(state, who, positions.incoming(state, who))
    fewer = Button(
        "−", order(running.share_attacks, who=who, by=-1), "tiny", title=f"One attack fewer on {name}", repeats=True
    )
    more = Button(
        "+", order(running.share_attacks, who=who, by=1), "tiny", title=f"One attack more on {name}", repeats=True
    )
    damage: list[Part] = [Text(str(harm.amount))]
    if harm.may_cancel and harm.amount:
        change = partial_order(moves.edit_turn, who=who, field="tough_it_out")
        damage.append(Number(f"tough-{who}", "Damage taken as Stress", turn.tough_it_out, change, caption="as Stress"))
    takes = Row([fewer, Text(str(turn.attacks)), more], one_line=True)
    return [[Text(name)], [takes], [Text(str(turn.evaded))], damage]


def _assault(shelter: Shelter) -> Row:
    return Row(
        [
            Text(f"Inside: Strength {shelter.inside}."),
            *(Chip(f"{opening.kind} {opening.hp}") for opening in shelter.openings),
            Text("Two Survivors may attack at each window, none through a door.", "faded"),
        ]
    )


def _tasks(state: Chronicles) -> Iterator[Row]:
    for key, task in state.tasks.items():
        note = f"{task.action.title()}, {task.repeats} finds left" if task.repeats > 1 else task.action.title()
        change = partial_order(tasks.edit_task, task=key)
        progress = Number(f"progress-{key}", task.title, task.successes, change, "successes", task.target, caption="")
        give_up = Button("×", order(tasks.edit_task, task=key), "tiny", title="Give it up")
        yield Row([Label(task.title, note), progress, give_up], f"task-{key}", one_line=True)
