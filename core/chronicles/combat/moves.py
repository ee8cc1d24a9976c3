"""What a Survivor does in a fight without a roll."""

from typing import Literal, get_args

from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.combat import dodges
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Act, Fighter, Gift
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Offer, Shout
from adrenatray.core.chronicles.survivors.skill_list import BORN_LEADER, LIFESAVER
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import assign
from adrenatray.core.tray import moving_on

commands = Commands()
Move = Literal["aim", "pick up", "reload", "make noise", "slip away", "flee", "sidestep", "lead", "save"]
_NEEDS_SKILL: dict[Move, Offer] = {"sidestep": Offer.SIDESTEP, "lead": Offer.LEAD, "save": Offer.SAVE}
_SKILL_NAMES: dict[Move, str] = {"lead": BORN_LEADER.name, "save": LIFESAVER.name}


def known_moves(state: Chronicles, who: str) -> dict[Move, str]:
    """The Moves that they have at all, each with the reason why it is not open now, if there is one."""
    fighter = state.fighter(who)
    if fighter is None or state.current_fight().is_opening or not state.survivor(who).standing:
        return {}
    offers = turns.allowance(state, who).offers
    moves = [move for move in get_args(Move) if move not in _NEEDS_SKILL or _NEEDS_SKILL[move] in offers]
    return {move: _why_not(state, who, fighter, move, offers) for move in moves}


@commands("own", timely=True)
def move(play: ChroniclesPlay, who: str, move: Move, other: str = "") -> None:
    state = play.state
    if move != "aim":  # which may follow the throw that it is for
        moving_on.finish_thrown(play, of=who)
    fighter = fighter_of(state, who)
    name = state.survivor(who).name
    refuse(known_moves(state, who).get(move, f"{name} cannot {move} now"))
    play.step(f"{name}'s {move.title()}", f"{name}: {_SKILL_NAMES.get(move, move.title())}")
    match move:
        case "aim":
            turns.spend(play, who, Act.AIM, "support")
            fighter.turn.aimed = True
        case "pick up":
            turns.spend(play, who, Act.PICK_UP, "either")
            fighter.dropped = False
        case "reload":
            turns.spend(play, who, Act.RELOAD, "either")
            fighter.unloaded = False
        case "make noise":
            _make_noise(play, who, fighter)
        case "slip away":
            turns.spend(play, who, Act.DISENGAGE, "main")
            dodges.get_clear(play, who, rounds=1)
        case "flee":
            turns.spend(play, who, Act.OTHER, "either")
            fighter.fled = True
        case "sidestep":
            fighter.away_until = 1
        case "lead" | "save":
            _give(play, who, other, "support" if move == "lead" else "disengage")
            fighter.turn.extras_used.append(move)


@commands("own", timely=True)
def edit_turn(play: ChroniclesPlay, who: str, field: str, value: object) -> None:
    fighter = fighter_of(play.state, who)
    if field in ("late", "dropped", "unloaded"):
        assign(fighter, field, value, [field])
    else:
        assign(fighter.turn, field, value, ["main", "support", "noisy", "aimed", "attacks", "evaded", "tough_it_out"])
    play.step(f"a change to {play.state.survivor(who).name}'s turn")


def fighter_of(state: Chronicles, who: str) -> Fighter:
    fighter = state.fighter(who)
    if fighter is None:
        raise NotAllowed(f"{state.survivor(who).name} is not in a fight")
    return fighter


def _why_not(state: Chronicles, who: str, fighter: Fighter, move: Move, offers: tuple[Offer, ...]) -> str:
    fight = state.current_fight()
    match move:
        case "aim" if fighter.turn.aimed:
            return "Already aiming"
        case "aim" if gear.attack(state, who).melee and Offer.IMPROVISED not in offers:
            return "Aim needs a ranged weapon"
        case "pick up" if not fighter.dropped:
            return "No weapon has been dropped"
        case "reload" if not fighter.unloaded:
            return "The weapon is loaded"
        case "make noise" if fight.distracted:
            return "Someone has Made Noise this round already"
        case "slip away" if not fight.distracted:
            return "Disengaging without a roll needs someone to Make Noise"
        case "slip away" | "sidestep" if state.away(who):
            return "Already at Range 1"
        case "flee" if not state.away(who):
            return "Disengage first"
        case "lead" if any(move in each.turn.extras_used for each in fight.fighters.values()):
            return "There is one leader a round"
        case "save" if move in fighter.turn.extras_used:
            return "Lifesaver works once a round"
    return ""


def _make_noise(play: ChroniclesPlay, who: str, fighter: Fighter) -> None:
    turns.spend(play, who, Act.MAKE_NOISE, "either")
    play.state.current_fight().distracted = True
    shout = skills.apply(play.state, who, Shout())
    if shout.noisy:
        fighter.turn.noisy = True
    else:
        play.log(f"It draws no wave{shout.credit}")


def _give(play: ChroniclesPlay, who: str, other: str, gift: Gift) -> None:
    if other == who:
        raise BadInput("That Action goes to another Survivor")
    fighter_of(play.state, other).turn.given.append(gift)
    play.log(f"{play.state.survivor(other).name} gets {'a Support Action' if gift == 'support' else 'a Disengage'}")
