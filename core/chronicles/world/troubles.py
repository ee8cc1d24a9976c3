"""What the GM makes of Trouble that the rules leave to them."""

from typing import Literal

from adrenatray.core.chronicles.combat.arrivals import HordeRoll, NoiseRoll
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Trouble
from adrenatray.core.chronicles.state.survivor import Condition, Item, Severity, Used
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name
from adrenatray.core.tray import moving_on

commands = Commands()
Mishap = Literal["noise", "drop weapon", "break tool", "condition", "wave", "later", "nothing"]
SHAKEN = "Shaken"


def breakable(state: Chronicles, trouble: Trouble) -> Item | None:
    """The tool that the roll used, or else the first that they carry."""
    tools = [item for item in state.survivor(trouble.who).gear if item.name in state.library.tools and not item.useless]
    return next((item for item in tools if item.name == trouble.item), tools[0] if tools else None)


def why_not(state: Chronicles, trouble: Trouble, mishap: Mishap) -> str:
    survivor = state.survivor(trouble.who)
    fighter = state.fighter(trouble.who)
    has_dropped = fighter.dropped if fighter else Used.FUMBLED in survivor.used
    match mishap:
        case "noise" if fighter and fighter.turn.noisy:
            return f"{survivor.name} is Noisy already"
        case "drop weapon" if has_dropped or not gear.ready(state, survivor):
            return f"{survivor.name} has no weapon in hand"
        case "break tool" if breakable(state, trouble) is None:
            return f"{survivor.name} carries no tool"
    return ""


@commands("gm")
def act_on_trouble(
    play: ChroniclesPlay, trouble: str, mishap: Mishap, name: Name = SHAKEN, severity: Severity = "hindering"
) -> None:
    """`name` and `severity` are for a Condition."""
    state = play.state
    if trouble not in state.troubles:
        raise NotAllowed("That Trouble has been dealt with")
    found = state.troubles[trouble]
    survivor = state.survivor(found.who)
    if mishap in ("break tool", "condition"):
        moving_on.finish_thrown(play, of=found.who)
    refuse(why_not(state, found, mishap))
    if mishap == "later":
        found.kept = True
        play.step(f"keeping {survivor.name}'s Trouble for later")
        return
    del state.troubles[trouble]
    play.step(f"{survivor.name}'s Trouble")
    match mishap:
        case "noise":
            _make_noise(play, found.who)
        case "drop weapon":
            _drop_weapon(play, found.who)
        case "break tool" if tool := breakable(state, found):
            tool.useless = True
            _announce(play, found.who, f"{survivor.name}'s {tool.name} breaks")
        case "condition":
            survivor.afflict(Condition(name=name, severity=severity))
            _announce(play, found.who, f"{survivor.name} is {name}")
        case "wave":
            play.call(HordeRoll(threat=0, size=1).roll("Wave"))
        case "nothing":
            play.log("Nothing comes of it")


def _make_noise(play: ChroniclesPlay, who: str) -> None:
    """In a fight it counts at the end of the round. Outside one, its die is thrown at once."""
    if fighter := play.state.fighter(who):
        fighter.turn.noisy = True
    else:
        play.call(NoiseRoll(dice=1, wave=True, starts_a_fight=True).roll("Noise"))
    _announce(play, who, f"{play.state.survivor(who).name} makes noise")


def _drop_weapon(play: ChroniclesPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    if fighter := play.state.fighter(who):
        fighter.dropped = True
    else:
        survivor.used.append(Used.FUMBLED)
        play.log("It must be picked up when the next fight starts")
    _announce(play, who, f"{survivor.name} drops the {gear.wielded(play.state, who).name}")


def _announce(play: ChroniclesPlay, who: str, news: str) -> None:
    play.log(news)
    play.banner("alarm", news, who=who)
