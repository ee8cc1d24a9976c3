"""Attacks by weapon, Molotov and car."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from adrenatray.core.board import vitals
from adrenatray.core.board.state import BULLETS, MASK, MOLOTOV, SCOPE, SHELLS, ZOMBIES, Board, Survivor, Weapon
from adrenatray.core.board.vitals import Scene
from adrenatray.core.dice import ANY, MOST_DICE
from adrenatray.core.game import Choice, Purpose
from adrenatray.core.model import Model, look_up, plural
from adrenatray.core.table import Outcome, Roll

CAR = "Car"
_CAR = Weapon(dice=1, accuracy=4, damage=1, max_range=1)
_RANKS = (("walker",), ("fatty", "abomination"), ("runner",))  # after other Survivors
_BEST_FIRST = ("abomination", "fatty", "runner", "walker")


class Aim(Model):
    weapon: str = Field(frozen=True)
    melee: bool = Field(frozen=True)
    zone: str = Field(frozen=True)
    first: Literal["", "walker", "runner", "fatty", "abomination"] = ""  # where the rules leave a choice
    victim: str = ""  # which Survivor in the way is hit first
    again: bool = Field(default=False, frozen=True)


@dataclass
class _Toll:
    dead: Counter[str] = field(default_factory=Counter)
    struck: list[str] = field(default_factory=list)  # a Survivor's id for each hit on them
    wasted: int = 0

    @property
    def xp(self) -> int:
        return sum(ZOMBIES[kind][1] * count for kind, count in self.dead.items())


def request(state: Board, who: str, weapon: str, melee: bool, zone: str) -> Roll:
    into = "" if zone == state.survivor(who).zone else f" into {state.zone(zone).name}"
    aim = Aim(weapon=weapon, melee=melee, zone=zone)
    return Roll(
        purpose="molotov" if weapon == MOLOTOV else "attack", who=who, title=f"{weapon}{into}", detail=aim.model_dump()
    )


def claims(state: Board, who: str) -> tuple[list[Roll], bool]:
    """The best attack comes first; a Molotov is never thrown by default."""
    survivor, weapons, found = state.survivor(who), state.library.weapons, []
    target = survivor.aim if survivor.aim in state.zones else survivor.zone
    for name in dict.fromkeys(card.name for card in survivor.cards if card.in_hand and survivor.alive):
        if name in weapons:
            found += [request(state, who, name, False, target)] * (weapons[name].max_range > 0)
            found += [request(state, who, name, True, survivor.zone)] * (
                not weapons[name].max_range or weapons[name].also_melee
            )
    found.sort(key=lambda roll: -ATTACK.worth(state, roll))
    if any(card.name == MOLOTOV and card.in_hand for card in survivor.cards):
        found.append(request(state, who, MOLOTOV, False, target))
    return found, bool(found) and found[0].purpose == "attack"


class Attack(Purpose[Board]):
    settings = Aim

    def wanted(self, state: Board, roll: Roll) -> dict[str, int]:
        aim, survivor = Aim(**roll.detail), state.survivor(roll.who)
        if aim.weapon == CAR:
            return {ANY: min(sum(_zombies(state, aim).values()) + len(_in_the_way(state, roll, aim)), MOST_DICE)}
        weapon = _weapon(state, aim)
        hands = 2 if weapon.dual and sum(card.in_hand and card.name == aim.weapon for card in survivor.cards) > 1 else 1
        return {ANY: hands * (weapon.dice + _bonus(survivor, aim, "+1 die"))}

    def worth(self, state: Board, roll: Roll) -> float:
        dice, chance = self.wanted(state, roll)[ANY], (7 - self._needs(state, roll)) / 6
        toll = self._toll(state, roll, dice)
        return chance * (toll.xp - 9 * len(toll.struck) + dice / 100)

    def hints(self, state: Board, roll: Roll) -> list[str]:
        needs, dice = self._needs(state, roll), self.wanted(state, roll)[ANY]
        damage = _weapon(state, Aim(**roll.detail)).damage
        return [f"Hits on {needs}+, Damage {damage}", f"At least one hit: {1 - ((needs - 1) / 6) ** dice:.0%}"]

    def warnings(self, state: Board, roll: Roll) -> list[str]:
        aim, survivor, toll = Aim(**roll.detail), state.survivor(roll.who), self._toll(state, roll, 1)
        notes = [f"{state.survivor(who).name} is hit first." for who in toll.struck]
        notes += ["Nothing there can be hurt by the first hit."] * bool(toll.wasted)
        notes += ["This weapon cannot fire into its own zone."] * bool(
            _weapon(state, aim).min_range and aim.zone == survivor.zone
        )
        return notes + ["No action left."] * (aim.weapon != CAR and survivor.actions_left < _cost(state, survivor, aim))

    def choices(self, state: Board, roll: Roll) -> list[Choice]:
        aim = Aim(**roll.detail)
        ammo = SHELLS if _weapon(state, aim).shells else BULLETS
        spare = not (aim.melee or aim.again or aim.weapon == CAR) and state.survivor(roll.who).has(ammo)
        return [Choice("Keep")] + [Choice("Reroll", f"{ammo}, the new roll stands", again=True)] * spare

    def outcome(self, state: Board, roll: Roll, choice: Choice) -> Outcome:
        marks = ["hit" * (die.face >= self._needs(state, roll)) for die in roll.dice]
        toll = self._toll(state, roll, marks.count("hit"))
        lines = [_tell(toll), *(f"{state.survivor(who).name} is hit" for who in toll.struck)]
        headline = plural(marks.count("hit"), "hit") if "hit" in marks else "Miss"
        alarm = "Survivor hit" * bool(toll.struck)
        return Outcome(
            headline=headline, lines=[line for line in lines if line], alarm=alarm, good=bool(toll.dead), marks=marks
        )

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        state, aim, who = play.state, Aim(**roll.detail), roll.who or ""
        survivor, weapon = state.survivor(who), _weapon(state, aim)
        toll = self._toll(state, roll, sum(die.face >= self._needs(state, roll) for die in roll.dice))
        if aim.weapon != CAR:  # driving paid for that already
            play.log("First: reload" * (_cost(state, survivor, aim) > 1))
            survivor.spent = min(survivor.spent + _cost(state, survivor, aim), 99)
            survivor.unloaded |= weapon.reload and not aim.melee
            if weapon.noisy and not (aim.melee and weapon.also_melee):
                vitals.make_noise(play, who)
        for victim in toll.struck:
            vitals.wound(play, victim, weapon.damage)
        _collect(play, who, aim, toll)

    def _needs(self, state: Board, roll: Roll) -> int:
        aim = Aim(**roll.detail)
        return max(_weapon(state, aim).accuracy - _bonus(state.survivor(roll.who), aim, "+1 to dice roll"), 2)

    def _toll(self, state: Board, roll: Roll, hits: int) -> _Toll:
        aim, toll = Aim(**roll.detail), _Toll()
        damage, left = _weapon(state, aim).damage, _zombies(state, aim)
        free = aim.melee or (aim.weapon == "Rifle" and state.survivor(roll.who).has(SCOPE))
        others = [] if free else _in_the_way(state, roll, aim)
        lives = {who: 2 - state.survivors[who].wounds + state.survivors[who].has(MASK) for who in others}
        for _ in range(hits):
            if alive := [who for who in others if lives[who] > 0]:
                toll.struck.append(aim.victim if aim.victim in alive else max(alive, key=lambda who: lives[who]))
                lives[toll.struck[-1]] -= damage
                continue
            rank = ZOMBIES if free else next((rank for rank in _RANKS if any(left[kind] for kind in rank)), ())
            mortal = [
                kind for kind in (aim.first, *_BEST_FIRST) if kind in rank and left[kind] and damage >= ZOMBIES[kind][0]
            ]
            toll.dead.update(mortal[:1])
            left.subtract(mortal[:1])
            toll.wasted += not mortal
        return toll


class MolotovThrow(Purpose[Board]):
    def wanted(self, state: Board, roll: Roll) -> dict[str, int]:
        return {}

    def warnings(self, state: Board, roll: Roll) -> list[str]:
        return [f"It kills {state.survivor(who).name} too." for who in state.standing_in(roll.detail["zone"])]

    def outcome(self, state: Board, roll: Roll, choice: Choice) -> Outcome:
        return Outcome(
            headline="The zone burns", lines=[_tell(_Toll(+_zombies(state, Aim(**roll.detail)))) or "It was empty"]
        )

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        aim, who, survivor = Aim(**roll.detail), roll.who or "", play.state.survivor(roll.who)
        survivor.spent = min(survivor.spent + 1, 99)
        if bottle := next((card for card in survivor.cards if card.name == MOLOTOV), None):
            survivor.cards.remove(bottle)
        if play.state.rulings.molotov_noise:
            vitals.make_noise(play, who)
        _collect(play, who, aim, _Toll(+_zombies(play.state, aim)))
        for victim in play.state.standing_in(aim.zone):
            vitals.kill(play, victim)


ATTACK = Attack()


def _weapon(state: Board, aim: Aim) -> Weapon:
    return _CAR if aim.weapon == CAR else look_up(aim.weapon, state.library.weapons, "weapon")


def _zombies(state: Board, aim: Aim) -> Counter[str]:
    return Counter(state.zones[aim.zone].zombies if aim.zone in state.zones else {})


def _in_the_way(state: Board, roll: Roll, aim: Aim) -> list[str]:
    others = [who for who in state.standing_in(aim.zone) if who != roll.who]
    return [who for who in others if not (aim.weapon == CAR and state.survivors[who].in_car)]


def _bonus(survivor: Survivor, aim: Aim, skill: str) -> int:
    uses = (f"{skill}: Combat", f"{skill}: {'Melee' if aim.melee else 'Ranged'}")
    return sum(name in uses for name in survivor.active_skills) * (aim.weapon != CAR)


def _cost(state: Board, survivor: Survivor, aim: Aim) -> int:
    return 1 + (survivor.unloaded and _weapon(state, aim).reload and not aim.melee)


def _tell(toll: _Toll) -> str:
    dead = ", ".join(f"{kind.title()} ×{count}" for kind, count in toll.dead.items())
    return ", ".join([f"Remove {dead}: +{toll.xp} XP"] * bool(dead) + [f"{toll.wasted} wasted"] * bool(toll.wasted))


def _collect(play: Scene, who: str, aim: Aim, toll: _Toll) -> None:
    for kind, count in toll.dead.items():
        play.state.zones[aim.zone].zombies[kind] -= count  # type: ignore[index]
    vitals.set_xp(play, who, play.state.survivor(who).xp + toll.xp)
