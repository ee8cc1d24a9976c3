"""What the GM makes of Trouble that the rules leave to them."""

from typing import Literal

from adrenatray.core.chronicles.combat.arrivals import HordeRoll, NoiseRoll
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Trouble
from adrenatray.core.chronicles.state.survivor import Condition, Item, Severity, Used
from adrenatray.core.chronicles.survivors import gear
from adrenatray.core.chronicles.world.words import Say
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
Mishap = Literal["noise", "drop weapon", "break tool", "condition", "wave", "later", "nothing"]
SHAKEN = "Shaken"


def breakable(state: Chronicles, trouble: Trouble) -> Item | None:
    """The tool that the roll used, or else the first that they carry."""
    tools = [item for item in state.survivor(trouble.who).gear if item.name in state.library.tools and not item.useless]
    return next((item for item in tools if item.name == trouble.item), tools[0] if tools else None)


def why_not(state: Chronicles, trouble: Trouble, mishap: Mishap) -> Message:
    survivor = state.survivor(trouble.who)
    fighter = state.fighter(trouble.who)
    has_dropped = fighter.dropped if fighter else Used.FUMBLED in survivor.used
    match mishap:
        case "noise" if fighter and fighter.turn.noisy:
            return Say.is_noisy_already(name=survivor.name)
        case "drop weapon" if has_dropped or not gear.ready(state, survivor):
            return Say.has_no_weapon_in_hand(name=survivor.name)
        case "break tool" if breakable(state, trouble) is None:
            return Say.carries_no_tool(name=survivor.name)
    return NOTHING


@commands("gm", activity=Activity.PLAY)
def act_on_trouble(
    play: ChroniclesPlay, trouble: str, mishap: Mishap, name: Name = SHAKEN, severity: Severity = "hindering"
) -> None:
    """`name` and `severity` are for a Condition."""
    state = play.state
    if trouble not in state.troubles:
        raise NotAllowed(Say.that_trouble_has_been_dealt_with())
    found = state.troubles[trouble]
    survivor = state.survivor(found.who)
    if mishap in ("break tool", "condition"):
        moving_on.finish_thrown(play, of=found.who)
    refuse(why_not(state, found, mishap))
    if mishap == "later":
        found.kept = True
        play.step(Say.keeping_trouble_for_later(name=survivor.name))
        return
    del state.troubles[trouble]
    play.step(Say.trouble_of(name=survivor.name))
    match mishap:
        case "noise":
            _make_noise(play, found.who)
        case "drop weapon":
            _drop_weapon(play, found.who)
        case "break tool" if tool := breakable(state, found):
            tool.useless = True
            _announce(play, found.who, Say.breaks(name=survivor.name, tool=term(tool.name)))
        case "condition":
            survivor.afflict(Condition(name=name, severity=severity))
            _announce(play, found.who, Say.is_afflicted(name=survivor.name, other=term(name)))
        case "wave":
            play.call(HordeRoll(threat=0, size=1).roll(Say.wave()))
        case "nothing":
            play.log(Say.nothing_comes_of_it())


def _make_noise(play: ChroniclesPlay, who: str) -> None:
    """In a fight it counts at the end of the round. Outside one, its die is thrown at once."""
    if fighter := play.state.fighter(who):
        fighter.turn.noisy = True
    else:
        play.call(NoiseRoll(dice=1, wave=True, starts_a_fight=True).roll(Say.noise()))
    _announce(play, who, Say.makes_noise(name=play.state.survivor(who).name))


def _drop_weapon(play: ChroniclesPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    if fighter := play.state.fighter(who):
        fighter.dropped = True
    else:
        survivor.used.append(Used.FUMBLED)
        play.log(Say.pick_it_up_later())
    _announce(play, who, Say.drops_the(name=survivor.name, wielded=term(gear.wielded(play.state, who).name)))


def _announce(play: ChroniclesPlay, who: str, news: Message) -> None:
    play.log(news)
    play.banner("alarm", news, who=who)
