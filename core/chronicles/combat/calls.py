"""The GM calls for an Action. In a fight, the Combat Actions mean what they mean there."""

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.combat.attacks import AttackRoll
from adrenatray.core.chronicles.combat.dodges import EvadeRoll
from adrenatray.core.chronicles.library import Action, Dl
from adrenatray.core.chronicles.state.campaign import EVERYONE, Chronicles, ChroniclesPlay
from adrenatray.core.contract.commands import Commands
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import term

commands = Commands()


@commands("gm", activity=Activity.PLAY)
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
    play.secret = secret
    name = term(action.title())
    if who == EVERYONE:
        play.step(Say.calling_everyones(action=name))
    else:
        play.step(Say.calling(name=state.survivor(who).name, action=name))
    with play.together(name):
        for each in state.on_their_feet if who == EVERYONE else [who]:
            purpose = _meaning(state, each, action)(action=action, dl=dl, helped=helped, tool=tool)
            roll = purpose.roll(Say.evade() if isinstance(purpose, EvadeRoll) else name, each, secret)
            purpose.keep_up(state, roll)
            play.call(roll)


def _meaning(state: Chronicles, who: str, action: Action) -> type[ActionRoll]:
    if not (state.enemies and state.fighter(who) and state.survivor(who).standing):
        return ActionRoll
    if action in ("fight", "shoot"):
        return AttackRoll
    if action == "cool" and state.current_fight().enemies_attack:
        return EvadeRoll
    return ActionRoll
