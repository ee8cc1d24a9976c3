"""What a Survivor does in a fight without a roll."""

from typing import Literal, get_args

from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.combat import dodges
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Act, Fighter, Gift
from adrenatray.core.chronicles.survivors import gear, skills
from adrenatray.core.chronicles.survivors.moments import Offer, Shout
from adrenatray.core.chronicles.survivors.skill_list import BORN_LEADER, LIFESAVER
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.errors import BadInput, NotAllowed, refuse
from adrenatray.core.model import assign
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
Move = Literal["aim", "pick up", "reload", "make noise", "slip away", "flee", "sidestep", "lead", "save"]
_NEEDS_SKILL: dict[Move, Offer] = {"sidestep": Offer.SIDESTEP, "lead": Offer.LEAD, "save": Offer.SAVE}
_SKILL_NAMES: dict[Move, str] = {"lead": BORN_LEADER.name, "save": LIFESAVER.name}


def known_moves(state: Chronicles, who: str) -> dict[Move, Message]:
    """The Moves that they have at all, each with the reason why it is not open now, if there is one."""
    fighter = state.fighter(who)
    if fighter is None or state.current_fight().is_opening or not state.survivor(who).standing:
        return {}
    offers = turns.allowance(state, who).offers
    moves = [move for move in get_args(Move) if move not in _NEEDS_SKILL or _NEEDS_SKILL[move] in offers]
    return {move: _why_not(state, who, fighter, move, offers) for move in moves}


@commands("own", timely=True, activity=Activity.PLAY)
def move(play: ChroniclesPlay, who: str, move: Move, other: str = "") -> None:
    state = play.state
    if move != "aim":  # which may follow the throw that it is for
        moving_on.finish_thrown(play, of=who)
    fighter = fighter_of(state, who)
    name = state.survivor(who).name
    refuse(known_moves(state, who).get(move, Say.cannot_now(name=name, move=term(move))))
    what = term(_SKILL_NAMES[move]) if move in _SKILL_NAMES else term(move.title())
    play.step(Say.move_of(name=name, move=term(move.title())), Say.name_and_what(name=name, what=what))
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


@commands("own", timely=True, repeat=Repeat.COUNTS)
def edit_turn(play: ChroniclesPlay, who: str, field: str, value: object) -> None:
    fighter = fighter_of(play.state, who)
    if field in ("late", "dropped", "unloaded"):
        assign(fighter, field, value, [field])
    else:
        play.edit(
            fighter.turn, field, value, None, ["main", "support", "noisy", "aimed", "attacks", "evaded", "tough_it_out"]
        )
    play.step(Say.change_to_turn(name=play.state.survivor(who).name))


def fighter_of(state: Chronicles, who: str) -> Fighter:
    fighter = state.fighter(who)
    if fighter is None:
        raise NotAllowed(Say.is_not_in_fight(name=state.survivor(who).name))
    return fighter


def _why_not(state: Chronicles, who: str, fighter: Fighter, move: Move, offers: tuple[Offer, ...]) -> Message:
    fight = state.current_fight()
    match move:
        case "aim" if fighter.turn.aimed:
            return Say.already_aiming()
        case "aim" if gear.attack(state, who).melee and Offer.IMPROVISED not in offers:
            return Say.aim_needs_ranged_weapon()
        case "pick up" if not fighter.dropped:
            return Say.no_weapon_has_been_dropped()
        case "reload" if not fighter.unloaded:
            return Say.weapon_is_loaded()
        case "make noise" if fight.distracted:
            return Say.someone_has_made_noise_this_round()
        case "slip away" if not fight.distracted:
            return Say.disengaging_without_roll_needs_someone()
        case "slip away" | "sidestep" if state.away(who):
            return Say.already_at_range_1()
        case "flee" if not state.away(who):
            return Say.disengage_first()
        case "lead" if any(move in each.turn.extras_used for each in fight.fighters.values()):
            return Say.there_is_one_leader_round()
        case "save" if move in fighter.turn.extras_used:
            return Say.lifesaver_works_once_round()
    return NOTHING


def _make_noise(play: ChroniclesPlay, who: str, fighter: Fighter) -> None:
    turns.spend(play, who, Act.MAKE_NOISE, "either")
    play.state.current_fight().distracted = True
    shout = skills.apply(play.state, who, Shout())
    if shout.noisy:
        fighter.turn.noisy = True
    else:
        play.log(shout.credit(Say.it_draws_no_wave()))


def _give(play: ChroniclesPlay, who: str, other: str, gift: Gift) -> None:
    if other == who:
        raise BadInput(Say.that_action_goes_to_another_survivor())
    fighter_of(play.state, other).turn.given.append(gift)
    name = play.state.survivor(other).name
    play.log(Say.gets_support_action(name=name) if gift == "support" else Say.gets_a_disengage(name=name))
