"""A prepared Mission at the table. Each thing that a scene holds is one tap."""

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.missions import MissionRules
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.missions import running
from adrenatray.core.model import Count, Name, look_up, named
from adrenatray.core.outbreak import labor, locations, opponents, party, rounds
from adrenatray.core.outbreak.prepared import MissionScene, OutbreakMission
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm", activity=Activity.PLAY)
def start_saved_encounter(play: OutbreakPlay, scene: str, index: Count = 0, drop: bool = False) -> None:
    """Scaled to those present. If an encounter is going on, they join it."""
    state = play.state
    encounters = state.scene(scene).encounters
    if index >= len(encounters):
        raise BadInput(Say.not_in_the_scene())
    foes = encounters[index]
    opponent = named(foes.opponent, state.library.opponents, Say.opponent_noun())
    if state.round:
        moving_on.finish_thrown(play)
    else:
        rounds.next_phase(play, drop)
    number = foes.against(len(state.survivors))
    opponents.bring(play, opponent, number)
    state.under_way().mark_done(scene, "encounters", str(index))


@commands("gm", activity=Activity.PLAY)
def begin_saved_task(play: OutbreakPlay, scene: str, task: Name, replace: bool = False) -> None:
    found = look_up(task, {each.name: each for each in play.state.scene(scene).tasks}, Say.task_in_the_scene())
    labor.begin(play, found.name, found, replace=replace).scene = scene


@commands("gm", activity=Activity.PLAY)
def end_mission(play: OutbreakPlay, has_succeeded: bool = True, drop: bool = False) -> None:
    state = play.state
    mission = state.mission(state.under_way().mission)
    if state.round:
        raise NotAllowed(Say.end_the_encounter_first())
    moving_on.clear_the_tray(play, drop)
    running.close(state)
    play.table.drop_the_news()
    play.step(Say.ending_the_mission(mission=mission.name))
    if has_succeeded:
        party.celebrate(play, mission.name, mission.sp)
    else:
        play.tell(Say.mission_failed(mission=mission.name))


def _set_out(play: OutbreakPlay, drop: bool) -> None:
    moving_on.finish_thrown(play)


def _arrive(play: OutbreakPlay, scene: MissionScene) -> None:
    """The scenes of one Mission that name the same Location share it. Another Mission finds a new one."""
    state = play.state
    progress = state.under_way()
    if not any(each.part == "arrival" for each in progress.done):
        progress.mark_done(progress.scene, "arrival", "")
        state.add_risk(state.mission(progress.mission).risk)
    if scene.location not in state.library.locations:
        state.leave()
        return
    visited = [each.name for each in progress.done if each.part == "location" and each.name in state.sites]
    if known := next((name for name in visited if state.sites[name].kind == scene.location), None):
        locations.arrive(play, known)
    else:
        progress.mark_done(progress.scene, "location", locations.arrive(play, scene.location, another=True))


def _recognise(state: Outbreak, scene: MissionScene) -> None:
    library = state.library
    if scene.location:
        scene.location = named(scene.location, library.locations, Say.location())
    scene.hazards = [named(each, library.hazards, Say.hazard()) for each in scene.hazards]
    for check in scene.checks:
        check.skill = named(check.skill, library.skills, Say.skill())
    for task in scene.tasks:
        task.skills = [named(each, library.skills, Say.skill()) for each in task.skills]
    for foes in scene.encounters:
        foes.opponent = named(foes.opponent, library.opponents, Say.opponent_noun())


RULES = MissionRules(
    mission=OutbreakMission,
    scene=MissionScene,
    sample=__package__,
    shorthands={"checks": "skill", "encounters": "opponent"},
    recognise=_recognise,
    set_out=_set_out,
    arrive=_arrive,
)
