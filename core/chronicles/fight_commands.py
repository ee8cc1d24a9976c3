"""Commands for running a fight."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.chronicles import combat_rolls, fights, gear, horde, skills, turns, vitals
from adrenatray.core.chronicles.moments import Harm, Shout, Surprise
from adrenatray.core.chronicles.rolls import request
from adrenatray.core.chronicles.state import AddOn, Chronicles, Fight, Fighter, Group, Mutation, Threat
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.game import Commands, Play
from adrenatray.core.model import Name, Shift, Small, assign, look_up, named
from adrenatray.core.table import Roll

commands = Commands()
Move = Literal["aim", "make noise", "pick up", "reload", "slip away", "flee", "sidestep", "lead", "save"]
_OFFERED_BY = {"sidestep": "Sidestep", "lead": "Born Leader", "save": "Lifesaver"}


def start(play: Play, *, surprised: bool = False, dark: bool = False, ambush: int = 0) -> Fight:
    state: Chronicles = play.state
    if not state.party:
        raise NotAllowed("There are no Survivors to fight")
    if state.fight is None:
        state.fight = Fight(dark=dark, ambush=ambush)
        for who, survivor in state.party.items():
            caught = skills.apply(state, who, Surprise(surprised))
            play.log(f"{survivor.name} is not surprised{caught.credit}" * bool(caught.applied))
            state.fight.fighters[who] = Fighter(late=caught.surprised, down_in=None if survivor.hp else 0)
    return state.fight


def call_horde(play: Play, threat: int, size: int | None = None) -> None:
    play.call(Roll(purpose="horde", title="Horde", detail={"threat": threat, "size": size}))


@commands("gm")
def set_threat(play: Play, value: Annotated[int, Field(ge=0, le=4)]) -> None:
    play.state.threat = value
    play.step(f"Threat Level {value}")


@commands("gm")
def start_fight(
    play: Play,
    against: Literal["horde", "counted", "living"] = "horde",
    threat: Threat | None = None,
    size: Annotated[int, Field(ge=0, le=20)] | None = None,
    surprised: bool = False,
    dark: bool = False,
    ambush: Annotated[int, Field(ge=0, le=2)] = 0,
) -> None:
    state: Chronicles = play.state
    if state.fight:
        raise NotAllowed("A fight is already going on")
    play.step("starting the fight", "A fight begins")
    start(play, surprised=surprised, dark=dark, ambush=ambush)
    state.threat = state.threat if threat is None else threat
    if against == "horde":
        call_horde(play, state.threat, size)
    if against == "living" and not surprised:
        play.call(*(request("nerve", who, "cool", "Cool to act first") for who in fights.present(state)))
    if against == "living" and not ambush:
        fights.begin_round(play)


@commands("gm")
def add_enemies(
    play: Play,
    enemy: Name,
    count: Annotated[int, Field(ge=1, le=999)] = 1,
    mutation: Mutation = "",
    add_ons: list[AddOn] | None = None,
    extra_hp: Small = 0,
) -> None:
    group = Group(enemy=enemy, count=count, mutation=mutation, add_ons=add_ons or [], extra_hp=extra_hp)
    horde.add(play.state, start(play), group)
    if (mutation, group.enemy) == ("skinner", "Abomination") or (mutation == "seeker" and group.enemy != "Walker"):
        raise NotAllowed("A Seeker is a Walker, and an Abomination is never a Skinner")
    play.step(f"adding {horde.label(group)}", f"{horde.label(group)} ×{count} join")
    after_arrival(play.state)


@commands("gm")
def count_enemies(
    play: Play, group: Name, by: Shift = 0, count: int | None = None, wounds: Small | None = None
) -> None:
    found = look_up(group, fights.current(play.state).horde, "enemy group")
    found.count = max(found.count + by, 0) if count is None else count
    found.wounds = min(found.wounds if wounds is None else wounds, horde.hp(play.state, found) - 1) * bool(found.count)
    play.step(f"{group} ×{found.count}")
    play.spin = f"enemies {group}"
    fights.current(play.state).won &= not found.count
    _reshare(play.state)


@commands("gm")
def next_phase(play: Play) -> None:
    fight = fights.current(play.state)
    over = {"opening": "Opening Shots", "early": "the Runners' attack", "survivors": "the Survivor Phase"}
    play.step(f"the end of {over.get(fight.phase, 'the Zombie Phase')}")
    fights.advance(play)


@commands("gm")
def end_fight(play: Play) -> None:
    fights.current(play.state)
    play.state.fight = None
    play.step("ending the fight", "The fight is over")


@commands("gm")
def share_attacks(play: Play, who: str, by: Shift) -> None:
    """Move attacks to or from a Survivor. The total stays, so they come from or go to the others."""
    state: Chronicles = play.state
    fight, others = fights.current(state), [other for other in fights.at_range_0(state) if other != who]
    turn = _fighter(state, who).turn
    for _ in range(abs(by)):
        turns_of = sorted((fight.fighters[other].turn for other in others), key=lambda each: each.attacks)
        giver, taker = (turns_of[-1:], [turn]) if by > 0 else ([turn], turns_of[:1])
        if giver and taker and giver[0].attacks:
            giver[0].attacks -= 1
            taker[0].attacks += 1
    play.step("sharing out the attacks")
    play.spin = "attacks"


@commands("own")
def edit_turn(play: Play, who: str, field: str, value: object) -> None:
    fighter = _fighter(play.state, who)
    if field in ("late", "dropped", "unloaded"):
        assign(fighter, field, value, [field])
    else:
        assign(fighter.turn, field, value, ["main", "support", "noisy", "aimed", "attacks", "evaded", "tough_it_out"])
    play.step(f"a change to {play.state.survivor(who).name}'s turn")


@commands("own")
def move(play: Play, who: str, move: Move, other: str = "") -> None:
    """The Moves that need no roll."""
    state: Chronicles = play.state
    fight, fighter, name = fights.current(state), _fighter(state, who), state.survivor(who).name
    if move not in moves(state, who):
        raise NotAllowed(f"{name} cannot {move} now")
    play.step(f"{name}'s {move.title()}", f"{name}: {_OFFERED_BY.get(move, move.title())}")
    if move in ("lead", "save"):
        if other == who:
            raise BadInput("That Action goes to another Survivor")
        _fighter(state, other).turn.given.append("support" if move == "lead" else "disengage")
        fighter.turn.extras_used.append(move)
        play.log(f"{state.survivor(other).name} gets {'a Support Action' if move == 'lead' else 'a Disengage'}")
    elif move == "sidestep":
        fighter.away_until = 1
    elif move == "slip away":
        turns.spend(play, who, "disengage", "main")
        combat_rolls.get_clear(play, who, 1)
    else:
        turns.spend(play, who, move, "support" if move == "aim" else "either")
        fighter.turn.aimed |= move == "aim"
        fighter.dropped &= move != "pick up"
        fighter.unloaded &= move != "reload"
        fighter.fled = move == "flee"
    if move == "make noise":
        shout = skills.apply(state, who, Shout())
        fight.distracted, fighter.turn.noisy = True, fighter.turn.noisy or shout.noisy
        play.log(f"It draws no wave{shout.credit}" * (not shout.noisy))
    _reshare(state)


@commands("gm")
def explosion(play: Play, damage: Annotated[int, Field(ge=1, le=20)]) -> None:
    """Its effect on the enemies; each Survivor caught in it gets an accident."""
    fights.current(play.state)
    play.step("the explosion", f"An explosion deals {damage} to every enemy")
    combat_rolls.report_blast(play, horde.blast(play.state, damage))
    fights.check_victory(play)
    _reshare(play.state)


@commands("gm")
def friendly_fire(play: Play, decision: str, victim: str) -> None:
    state: Chronicles = play.state
    state.decided(decision, "friendly fire")
    play.step("Friendly Fire")
    vitals.hurt(play, victim, Harm(state.rulings.friendly_fire_hp, friendly_fire=True), "Friendly Fire")


@commands("gm")
def skip_decision(play: Play, decision: str) -> None:
    del play.state.decisions[named(decision, play.state.decisions, "open decision")]
    play.step("skipping a decision")


def moves(state: Chronicles, who: str) -> list[Move]:
    fight, fighter = state.fight, state.fighter(who)
    if not (fight and fight.round and fighter and state.survivor(who).standing):
        return []
    offers, away = turns.allowance(state, who).offers, state.away(who)
    led = any("lead" in each.turn.extras_used for each in fight.fighters.values())
    possible: dict[Move, bool] = {
        "aim": not fighter.turn.aimed and (not gear.attack(state, who).melee or "improvised" in offers),
        "pick up": fighter.dropped,
        "reload": fighter.unloaded,
        "make noise": not fight.distracted,
        "slip away": fight.distracted and not away,
        "flee": away,
        "sidestep": "sidestep" in offers and not away,
        "lead": "lead" in offers and not led,
        "save": "save" in offers and "save" not in fighter.turn.extras_used,
    }
    return [name for name, allowed in possible.items() if allowed]


def after_arrival(state: Chronicles) -> None:
    """Runners who join before anyone has acted this round get their early attack."""
    fight = fights.current(state)
    fresh = all(fighter.turn.main and not fighter.turn.shots for fighter in fight.fighters.values())
    if fight.phase == "survivors" and fresh and not fight.early_done and horde.attacks(state, early=True):
        fight.phase = "early"
    _reshare(state)


def _fighter(state: Chronicles, who: str) -> Fighter:
    if (fighter := state.fighter(who)) is None:
        raise NotAllowed(f"{state.survivor(who).name} is not in a fight")
    return fighter


def _reshare(state: Chronicles) -> None:
    if state.fight and state.fight.phase in ("early", "enemies"):
        fights.share_out(state)
