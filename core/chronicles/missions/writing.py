"""What Chronicles adds to the writing of a Mission."""

from typing import Annotated

from pydantic import Field, FiniteFloat

from adrenatray.core.chronicles.combat import horde
from adrenatray.core.chronicles.missions import running
from adrenatray.core.chronicles.missions.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Mutation
from adrenatray.core.chronicles.state.prepared import Foes, Mission, MissionScene, SavedFight
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.missions import MissionRules
from adrenatray.core.missions import writing
from adrenatray.core.model import Name, named, spelled
from adrenatray.core.state.deeds import Activity

commands = Commands()


@commands("gm", activity=Activity.PREPARING)
def save_fight(
    play: ChroniclesPlay,
    scene: str,
    name: Name,
    enemy: Name | None = None,
    number: Annotated[FiniteFloat, Field(gt=0, le=99)] = 1,
    each: bool = True,
    mutation: Mutation = "",
    surprised: bool = False,
    dark: bool = False,
) -> None:
    """With the name of a fight that the scene has, the enemies join that one. With no `enemy`, a Horde does."""
    mission, found = play.state.find_scene(scene)
    name = spelled(name, [fight.name for fight in found.fights])
    is_new = all(fight.name != name for fight in found.fights)
    if is_new:
        found.fights = [*found.fights, SavedFight(name=name)]
    fight = next(fight for fight in found.fights if fight.name == name)
    fight.surprised = fight.surprised or surprised
    fight.dark = fight.dark or dark
    if enemy:
        foes = Foes.model_validate({"enemy": enemy, "each" if each else "count": number, "mutation": mutation})
        foes.enemy = named(foes.enemy, play.state.library.enemies, Say.enemy())
        horde.check_mutation(foes.against(1))
        fight.horde = fight.has_horde and not is_new
        fight.enemies = [*fight.enemies, foes]
    elif fight.enemies:
        fight.horde = True
    writing.changed(play, mission, found)


def _recognise(state: Chronicles, scene: MissionScene) -> None:
    library = state.library
    scene.district = spelled(scene.district, library.districts)
    scene.loot = [spelled(item, gear.known_items(state)) for item in scene.loot]
    for fight in scene.fights:
        for foes in fight.enemies:
            foes.enemy = named(foes.enemy, library.enemies, Say.enemy())


RULES = MissionRules(
    mission=Mission,
    scene=MissionScene,
    sample=__package__,
    shorthands={"objectives": "name", "fights": "name", "rolls": "action"},
    recognise=_recognise,
    set_out=running.set_out,
    arrive=running.arrive,
)
