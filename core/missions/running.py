"""Beginning a prepared Mission, going from scene to scene, and closing it."""

from typing import Any

from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.play import Play
from adrenatray.core.errors import NotAllowed
from adrenatray.core.missions.words import Say
from adrenatray.core.missions.writing import rules_of
from adrenatray.core.model import Name, look_up
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.prepared import Prepared, Progress, Scene
from adrenatray.core.text.message import verbatim
from adrenatray.core.tray import moving_on

commands = Commands()


@commands("gm", activity=Activity.PLAY)
def begin_mission(play: Play[Any], mission: Name, drop: bool = False) -> None:
    """By its id or its name."""
    state: Prepared = play.state
    key = mission if mission in state.missions else look_up(mission, state.mission_keys, Say.mission())
    if state.progress:
        raise NotAllowed(Say.is_under_way(mission=state.mission(state.progress.mission).name))
    rules_of(play).set_out(play, drop)
    found = state.mission(key)
    play.step(Say.the_start_of(name=found.name))
    play.tell(Say.the_mission(name=found.name))
    state.progress = Progress(mission=key, scene=next(iter(found.scenes)))
    _arrive(play, found.scenes[state.progress.scene])


@commands("gm", activity=Activity.PLAY)
def enter_scene(play: Play[Any], scene: str) -> None:
    state: Prepared = play.state
    found = state.scene(scene)
    progress = state.under_way()
    if scene == progress.scene:
        return
    moving_on.finish_thrown(play)
    progress.scene = scene
    play.table.lapsed = {}
    play.table.drop_the_news()
    play.step(Say.going_on_to(name=found.name))
    _arrive(play, found)


def close(state: Prepared) -> None:
    """For the command with which a game ends a Mission, prepared or not."""
    if state.progress:
        state.mission(state.progress.mission).played = True
        state.progress = None
        state.album = state.album.put_away()


def _arrive(play: Play[Any], scene: Scene) -> None:
    play.state.album = play.state.album.put_away()
    play.table.clear_the_display()
    rules_of(play).arrive(play, scene)
    if scene.display:
        play.tell(verbatim(scene.display))
