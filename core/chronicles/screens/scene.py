"""What is going on: the fight or the calm, and Prolonged Actions."""

from collections.abc import Iterator

from adrenatray.core.chronicles.actions import tasks
from adrenatray.core.chronicles.combat import horde, moves, positions, running
from adrenatray.core.chronicles.screens import glance, script, tools, troubles
from adrenatray.core.chronicles.state.campaign import Chronicles, Shelter
from adrenatray.core.chronicles.state.fight import Fight, Group, Phase
from adrenatray.core.chronicles.state.prepared import MissionScene
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.world.travel import set_threat
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, Chip, Counter, Figures, Grid, Label, Number, Part, Row, Text
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.model import plural

_PHASES: dict[Phase, str] = {
    "opening": "Opening Shots",
    "early": "Runners attack",
    "survivors": "Survivor Phase",
    "enemies": "Zombie Phase",
}


def situation(state: Chronicles) -> Situation:
    menus = list(tools.tools(state))
    waiting = list(troubles.waiting(state))
    progress = state.progress
    if state.fight:
        parts = [*_fight(state, state.fight), *_tasks(state)]
        step = _next_step(state.fight)
        if progress:
            menus.insert(0, script.in_a_menu(state, progress))
        return Situation(_title(state.fight), step, parts, menus, _advice(state, state.fight, step), waiting)
    threat = Row([Number("threat", "Threat Level", state.threat, partial_order(set_threat), steps=True)], "calm")
    if progress:
        parts = [*script.script(state, progress), threat, *_tasks(state)]
        return Situation(_calm_title(state), script.next_step(state, progress), parts, menus, "Play the scene", waiting)
    advice = "Call a roll, travel, search, or start a fight"
    if not state.on_mission:
        advice = "Take the Shelter Actions, then start a Mission"
    return Situation(
        _calm_title(state), None, [threat, script.beginnings(state), *_tasks(state)], menus, advice, waiting
    )


def billboard(state: Chronicles) -> Billboard:
    chips = [Chip(f"{task.title} {task.successes}/{task.target}") for task in state.tasks.values()]
    if state.fight:
        mobs = [glance.mob(state, key, group) for key, group in state.enemies.items()]
        return Billboard(_title(state.fight), chips, mobs, is_dire=state.fight.enemies_attack)
    here = _present_scene(state)
    if here and here.district:
        chips.append(Chip(here.district))
    if state.on_mission:
        chips.append(Chip(f"Threat Level {state.threat}"))
    return Billboard(_calm_title(state), chips, line=here.display if here else "")


def _present_scene(state: Chronicles) -> MissionScene | None:
    return state.find_scene(state.progress.scene)[1] if state.progress else None


def _calm_title(state: Chronicles) -> str:
    if here := _present_scene(state):
        return here.name
    return f"Mission, day {state.day}" if state.on_mission else "Shelter Phase"


def _advice(state: Chronicles, fight: Fight, step: Button) -> str:
    if not fight.horde:
        return "Count the enemies in"
    if fight.enemies_attack and state.enemies:
        return "Share out the attacks, let players Evade, then take the damage"
    return f"On to: {step.label}"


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
    mob = glance.mob(state, key, group)
    note = f"Speed {enemy.speed or '–'}, Strength {enemy.strength}"
    if mob.note:
        note += f". {mob.note}"
    hit = order(running.count_enemies, group=key, by=-1, wounds=0)
    if group.wounds + 1 < mob.hp:
        hit = order(running.count_enemies, group=key, wounds=group.wounds + 1)
    count = Counter(f"count-{key}", key, group.count, partial_order(running.count_enemies, group=key), "count")
    return Row([Label(key, note), Figures(mob, hit), count], f"group-{key}", one_line=True)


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
