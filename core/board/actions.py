"""The actions of the players' phase, other than attacks."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.board import attacks, survivors, vitals, zombies
from adrenatray.core.board.state import MOLOTOV, MOLOTOV_PARTS, Board, BoardPlay, Survivor
from adrenatray.core.board.words import Say
from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import refuse
from adrenatray.core.state.deeds import Activity
from adrenatray.core.text.message import Message, term
from adrenatray.core.tray import moving_on

commands = Commands()
Act = Literal["search", "door", "noise", "objective", "trade", "car", "seat", "reload", "pass", "mix"]
_SEATS = 4


def moving_costs(state: Board, survivor: Survivor) -> int:
    return 1 + sum(state.zone(survivor.zone).zombies.values())


@commands("own", timely=True, activity=Activity.PLAY)
def move(play: BoardPlay, who: str, to: str) -> None:
    survivor = play.state.survivor(who)
    moving_on.finish_thrown(play)
    refuse(zombies.why_nobody_leaves(play.state, survivor.zone))
    play.step(Say.move_of(name=survivor.name), Say.moves_to(name=survivor.name, zone=play.state.zone(to).name))
    vitals.spend(play.state, survivor, moving_costs(play.state, survivor))
    survivor.zone = to
    survivor.aim = ""
    survivor.in_car = False
    attacks.retarget(play, who)


@commands("own", timely=True, activity=Activity.PLAY)
def drive(play: BoardPlay, who: str, through: Annotated[list[str], Field(min_length=1, max_length=2)]) -> None:
    """One roll for the starting zone and each zone entered, wherever there are figures outside the car."""
    state = play.state
    driver = state.survivor(who)
    moving_on.finish_thrown(play)
    refuse(zombies.why_nobody_leaves(state, driver.zone))
    play.step(Say.drive_of(name=driver.name), Say.drives_to(name=driver.name, zone=state.zone(through[-1]).name))
    vitals.spend(state, driver)
    driver.in_car = True
    route = [driver.zone, *through]
    passengers = [each for each in state.standing_in(driver.zone) if each != who and state.survivors[each].in_car]
    for rider in [who, *passengers][:_SEATS]:
        state.survivors[rider].zone = through[-1]
        attacks.retarget(play, rider)
    for zone in route:
        attack = attacks.Attack(weapon=attacks.CAR, melee=False, zone=zone)
        roll = attack.roll_for(state, who)
        if attack.dice(state, who):
            play.call(roll)


def why_not(state: Board, who: str, act: Act) -> Message:
    survivor = state.survivor(who)
    if reason := vitals.why_out_of_play(state, survivor):
        return reason
    among_zombies = any(state.zone(survivor.zone).zombies.values())
    match act:
        case "search" if among_zombies or survivor.searched:
            return Say.search_needs_zone_without_zombies()
        case "door" if not _ways_to_open(state, survivor):
            return Say.holds_nothing_that_opens_doors(name=survivor.name)
        case "car" if among_zombies and not survivor.in_car:
            return Say.car_cannot_be_entered_among_zombies()
        case "mix" if not all(survivor.has(part) for part in MOLOTOV_PARTS):
            return Say.that_takes_glass_bottle_and_gasoline()
    return vitals.why_too_few_actions(state, survivor, _cost(state, survivor, act))


@commands("own", timely=True, activity=Activity.PLAY)
def act(play: BoardPlay, who: str, act: Act) -> None:
    state = play.state
    survivor = state.survivor(who)
    moving_on.finish_thrown(play)
    refuse(why_not(state, who, act))
    play.step(Say.act_of(name=survivor.name, act=term(act)), Say.name_and_act(name=survivor.name, act=term(act)))
    vitals.spend(state, survivor, _cost(state, survivor, act))
    match act:
        case "search":
            survivor.searched = True
        case "noise":
            vitals.make_noise(play, who)
        case "door" if "silent" not in _ways_to_open(state, survivor):
            vitals.make_noise(play, who)
        case "reload":
            survivor.unloaded = False
        case "car":
            survivor.in_car = not survivor.in_car
        case "objective":
            play.tell(Say.takes_an_objective(name=survivor.name))
            vitals.set_xp(play, who, survivor.xp + state.rulings.objective_xp)
        case "mix":
            for part in MOLOTOV_PARTS:
                survivor.discard(part)
            survivors.add_card(play, who, MOLOTOV)


def _cost(state: Board, survivor: Survivor, act: Act) -> int:
    if not state.rulings.zones:
        return 0
    if act == "pass":
        return state.actions_left(survivor)
    return 0 if act == "mix" else 1


def _ways_to_open(state: Board, survivor: Survivor) -> list[Literal["silent", "noisy"]]:
    weapons = [state.library.weapons[name] for name in survivor.in_hand if name in state.library.weapons]
    return [weapon.doors for weapon in weapons if weapon.doors]
