"""What is going on: the fight or the calm, and Prolonged Actions."""

from collections.abc import Iterator
from dataclasses import replace

from adrenatray.core import pictures
from adrenatray.core.chronicles.actions import tasks
from adrenatray.core.chronicles.combat import allies, horde, moves, positions, running
from adrenatray.core.chronicles.screens import glance, people, script, shelter, tools, troubles
from adrenatray.core.chronicles.screens.words import Say
from adrenatray.core.chronicles.shelter import assault
from adrenatray.core.chronicles.state.campaign import Chronicles, Shelter
from adrenatray.core.chronicles.state.fight import Ally, Fight, Group, Phase
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.world.travel import set_threat
from adrenatray.core.contract.commands import order, partial_order
from adrenatray.core.contract.parts import Button, Chip, Counter, Figures, Grid, Heading, Label, Number, Part, Row, Text
from adrenatray.core.contract.screens import Billboard, Situation
from adrenatray.core.missions import script as scenes
from adrenatray.core.text.message import Message, joined, term

_PHASES: dict[Phase, Message] = {
    "opening": Say.opening_shots(),
    "early": Say.runners_attack(),
    "survivors": Say.survivor_phase(),
    "enemies": Say.zombie_phase(),
}


def situation(state: Chronicles) -> Situation:
    menus = list(tools.tools(state))
    if state.fight and state.progress:
        menus.insert(0, scenes.in_a_menu(state, script.buttons(state)))
    shown = _in_a_fight(state, state.fight) if state.fight else _in_the_calm(state)
    return replace(shown, tools=menus, rare=list(tools.rare(state)), waiting=list(troubles.waiting(state)))


def _in_a_fight(state: Chronicles, fight: Fight) -> Situation:
    step = _next_step(state, fight)
    parts = [*_fight(state, fight), *_tasks(state)]
    return Situation(_title(state, fight), step, parts, advice=_advice(state, fight, step))


def _in_the_calm(state: Chronicles) -> Situation:
    threat = Number("threat", Say.threat_level(), state.threat, partial_order(set_threat), steps=True)
    calm = Row([threat, *glance.ally_chips(state)], "calm")
    if state.progress:
        parts = [*scenes.page(state, script.buttons(state)), *_tasks(state), calm]
        title = scenes.title(state, _calm_title(state))
        return Situation(title, script.next_step(state), parts, advice=Say.play_the_scene())
    parts = [calm, scenes.beginnings(state), *_tasks(state)]
    if state.on_mission:
        return Situation(_calm_title(state), None, parts, advice=Say.roll_to_call())
    if state.shelter:
        parts.insert(0, Row([Label(shelter.name_of(state.shelter), shelter.whereabouts(state.shelter))], "home-base"))
    return Situation(_calm_title(state), None, parts, advice=Say.take_shelter_actions_then_start_mission())


def billboard(state: Chronicles) -> Billboard:
    chips = [
        Chip(Say.task_progress(task=task.name, successes=task.successes, target=task.target))
        for task in state.tasks.values()
    ]
    chips += glance.ally_chips(state)
    if state.fight:
        if horde.attacks(state, early=True) and state.fight.phase != "early":
            warning = Say.runners_attack_first() if state.fight.is_opening else Say.runners_attack_first_next_round()
            chips.append(Chip(warning, "bad"))
        mobs = [glance.mob(state, key, group) for key, group in state.enemies.items()]
        return Billboard(_title(state, state.fight), chips, mobs, is_dire=state.fight.enemies_attack)
    here = state.present_scene
    if here and here.district:
        chips.append(Chip(term(here.district)))
    if state.on_mission:
        chips.append(Chip(Say.threat_level_threat(threat=state.threat)))
    elif state.shelter:
        chips += [Chip(name) for name in (state.shelter.name, term(state.shelter.district)) if name]
    return scenes.set_in_scene(state, Billboard(_calm_title(state), chips))


def _calm_title(state: Chronicles) -> Message:
    return Say.mission_day(day=state.day) if state.on_mission else Say.shelter_phase()


def _advice(state: Chronicles, fight: Fight, step: Button) -> Message:
    if not (fight.horde or fight.won):
        return Say.count_enemies_in()
    if fight.enemies_attack and state.enemies:
        return Say.share_out_attacks()
    return Say.on_to(label=step.label)


def _name_of(state: Chronicles, phase: Phase) -> Message:
    are_all_living = bool(state.enemies) and not horde.any_zombie(state)
    return Say.enemy_phase() if phase == "enemies" and are_all_living else _PHASES[phase]


def _title(state: Chronicles, fight: Fight) -> Message:
    phase = Say.late_survivors() if fight.late_turn else _name_of(state, fight.phase)
    return phase if fight.is_opening else Say.round(round=fight.round, phase=phase)


def _next_step(state: Chronicles, fight: Fight) -> Button:
    if fight.won and state.shelter and state.shelter.assault:
        return Button(Say.end_assault(), order(assault.end_assault))
    if fight.won:
        return Button(Say.end_the_fight(), order(running.end_fight))
    if fight.enemies_attack:
        label = Say.take_the_damage()
    elif fight.is_opening:
        label = Say.round_1()
    else:
        label = Say.end_round() if fight.late_turn else _name_of(state, "enemies")
    return Button(label, order(running.next_phase))


def _fight(state: Chronicles, fight: Fight) -> Iterator[Part]:
    for key, group in fight.horde.items():
        if group.person:
            yield from people.fighting(state, group)
        elif group.count or not fight.enemies_attack:
            yield _group(state, key, group)
    if horde.living_are_halved(state):
        yield Row([Text(Say.living_are_halved(), "notice")], "halved")
    if fight.allies:
        yield Row([Heading(Say.allies())], "allies")
    for ally in fight.allies.values():
        yield from people.fighting(state, ally)
    if fight.enemies_attack:
        header = [
            [Text(title)]
            for title in (Say.attacks(count=positions.attacks_now(state)), Say.takes(), Say.evaded(), Say.damage())
        ]
        shares = [_share(state, fight, who) for who in positions.at_range_0(state)]
        shares += [_allys_share(fight.allies[person]) for person in allies.exposed(state)]
        yield Grid(header, shares, "attacks")
    if state.shelter and state.shelter.assault:
        yield _assault(state.shelter)


def _group(state: Chronicles, key: str, group: Group) -> Row:
    enemy = horde.profile(state, group)
    mob = glance.mob(state, key, group)
    speed = enemy.speed or "–"
    note = joined([Say.speed_strength(speed=speed, strength=enemy.strength), mob.note], ". ")
    hit = order(running.count_enemies, group=key, hits=1)
    count = Counter(f"count-{key}", mob.label, group.count, partial_order(running.count_enemies, group=key), "count")
    picture = pictures.shower(state, pictures.subject("enemy", group.enemy), term(group.enemy))
    return Row([Label(mob.label, note), *picture, Figures(mob, hit), count], f"group-{key}", one_line=True)


def _share(state: Chronicles, fight: Fight, who: str) -> list[list[Part]]:
    name = state.survivor(who).name
    turn = fight.fighters[who].turn
    harm = skills.apply(state, who, positions.incoming(state, who))
    damage: list[Part] = [Text(str(harm.amount))]
    if harm.may_cancel and harm.amount:
        change = partial_order(moves.edit_turn, who=who, field="tough_it_out")
        damage.append(
            Number(f"tough-{who}", Say.damage_taken_as_stress(), turn.tough_it_out, change, caption=Say.as_stress())
        )
    return [[Text(name)], [_takes(who, name, turn.attacks)], [Text(str(turn.evaded))], damage]


def _allys_share(ally: Ally) -> list[list[Part]]:
    return [[Text(ally.called)], [_takes(ally.person, ally.called, ally.attacks)], [], [Text(str(ally.attacks))]]


def _takes(who: str, name: str, attacks: int) -> Row:
    def button(label: str, by: int, title: Message) -> Button:
        return Button(label, order(running.share_attacks, who=who, by=by), "tiny", title=title, repeats=True)

    fewer = button("−", -1, Say.one_attack_fewer_on(name=name))
    more = button("+", 1, Say.one_attack_more_on(name=name))
    return Row([fewer, Text(str(attacks)), more], one_line=True)


def _assault(home: Shelter) -> Row:
    return Row(
        [
            Text(Say.inside_strength(inside=home.inside)),
            *(Chip(Say.kind_and_hp(kind=term(opening.kind), hp=opening.hp)) for opening in home.openings),
            Text(Say.attacking_from_inside(), "faded"),
        ]
    )


def _tasks(state: Chronicles) -> Iterator[Row]:
    for key, task in state.tasks.items():
        note = (
            Say.finds_left(action=term(task.action.title()), count=task.repeats)
            if task.repeats > 1
            else term(task.action.title())
        )
        change = partial_order(tasks.edit_task, task=key)
        progress = Number(f"progress-{key}", task.name, task.successes, change, "successes", task.target, caption="")
        give_up = Button("×", order(tasks.edit_task, task=key), "tiny", title=Say.give_it_up())
        yield Row([Label(task.name, note), progress, give_up], f"task-{key}", one_line=True)
