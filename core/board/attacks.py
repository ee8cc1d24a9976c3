"""Attacks by weapon, Molotov and car."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.board import vitals
from adrenatray.core.board.shots import KILLS, Shot, name_the_dead
from adrenatray.core.board.state import (
    MOLOTOV,
    RIFLE,
    SCOPE,
    Board,
    BoardPlay,
    Survivor,
    Weapon,
)
from adrenatray.core.board.words import Say
from adrenatray.core.contract.answers import Claims
from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import MOST_DICE
from adrenatray.core.model import small
from adrenatray.core.state.table import Mark, Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term
from adrenatray.core.tray import flow

CAR = "Car"
_CAR = Weapon(dice=1, accuracy=4, damage=1, max_range=1)
_FRIEND_IN_XP = 9  # how much hitting a Survivor counts against an attack
_DIE_IN_XP = 0.01  # of two attacks that kill as much, the one with more dice is better


@dataclass
class _Toll:
    dead: Counter[str] = field(default_factory=Counter)
    struck: list[str] = field(default_factory=list)  # a Survivor's id for each hit on them
    wasted: int = 0

    def in_words(self, state: Board) -> Message:
        parts = []
        if self.dead:
            zombies = name_the_dead(state, self.dead)
            parts.append(Say.remove_the_dead(zombies=zombies, xp=state.xp_for(self.dead)))
        if self.wasted:
            parts.append(Say.wasted(wasted=self.wasted))
        return joined(parts)


def claims(state: Board, who: str) -> Claims:
    """The best attack comes first; a Molotov is never thrown by default."""
    survivor = state.survivor(who)
    target = survivor.aim if survivor.aim in state.zones else survivor.zone
    attacks = []
    for name in dict.fromkeys(survivor.in_hand if state.is_alive(survivor) else []):
        weapon = state.weapons.get(name)
        if weapon and weapon.is_ranged:
            attacks.append(Attack(weapon=name, melee=False, zone=target))
        if weapon and (weapon.also_melee or not weapon.is_ranged):
            attacks.append(Attack(weapon=name, melee=True, zone=survivor.zone))
    attacks.sort(key=lambda attack: -attack.worth(state, who))
    rolls = [attack.roll_for(state, who) for attack in attacks]
    if MOLOTOV in survivor.in_hand and state.is_alive(survivor):
        rolls.append(MolotovThrow(zone=target).roll_for(state, who))
    return Claims(rolls, obvious=bool(attacks))


def retarget(play: BoardPlay, who: str) -> None:
    """A roll that they have claimed follows where they stand and aim."""
    survivor = play.state.survivor(who)
    for roll in play.table.unfinished:
        if roll.who == who and roll.claimed and isinstance(roll.detail, AtZone):
            aim = survivor.aim if roll.detail.reaches_other_zones else ""
            roll.detail.zone = aim if aim in play.state.zones else survivor.zone
            roll.detail.adjusted(play.state, roll)


def follow_the_hands(play: BoardPlay) -> None:
    """An unthrown attack that could not be claimed now is made with what is in hand, or else it lapses."""
    for roll in play.table.unfinished:
        is_unthrown_attack = roll.is_claim and not roll.dice and isinstance(roll.detail, Shot | AtZone)
        if not is_unthrown_attack or flow.is_on_offer(play.game, play.state, roll):
            continue
        offered = play.game.claims(play.state, roll.roller)
        if offered.obvious and offered.rolls[0].purpose == roll.purpose:
            roll.detail = offered.rolls[0].detail
            roll.title = offered.rolls[0].title
            roll.pick = 0
            roll.adjusted = []
        else:
            flow.lapse(play, roll)


class AtZone(Purpose[Board]):
    zone: str

    def roll_for(self, state: Board, who: str) -> Roll:
        return self.roll(self._title(state, who), who)

    @property
    def reaches_other_zones(self) -> bool:
        return True

    @property
    def means(self) -> str:
        return MOLOTOV

    def adjusted(self, state: Board, roll: Roll) -> None:
        roll.title = self._title(state, roll.roller)

    def _title(self, state: Board, who: str) -> Message:
        is_own_zone = self.zone == state.survivor(who).zone
        weapon = term(self.means)
        return weapon if is_own_zone else Say.weapon_into_zone(weapon=weapon, zone=state.zone(self.zone).name)

    def zombies(self, state: Board) -> Counter[str]:
        return +Counter(state.zones[self.zone].zombies) if self.zone in state.zones else Counter()

    def collect(self, play: BoardPlay, who: str, toll: _Toll) -> None:
        for kind, count in toll.dead.items():
            play.state.zones[self.zone].zombies[kind] -= count
        if toll.dead and not any(count for zone in play.state.zones.values() for count in zone.zombies.values()):
            play.banner("cheer", Say.last_one_falls(), cue="victory")
        vitals.set_xp(play, who, play.state.survivor(who).xp + play.state.xp_for(toll.dead))


class Attack(Shot, AtZone):
    key = "attack"
    adjustable = ("zone", "first", "victim")

    first: Annotated[str, Field(max_length=60)] = ""  # where the rules leave a choice
    victim: str = ""  # which Survivor in the way is hit first

    @property
    def by_car(self) -> bool:
        return self.weapon == CAR

    @property
    def reaches_other_zones(self) -> bool:
        return not (self.melee or self.by_car)

    @property
    def means(self) -> str:
        return self.weapon

    def dice(self, state: Board, who: str) -> int:
        if self.by_car:
            return min(self.zombies(state).total() + len(self.in_the_way(state, who)), MOST_DICE)
        return super().dice(state, who)

    def in_the_way(self, state: Board, who: str) -> list[str]:
        others = [other for other in state.standing_in(self.zone) if other != who]
        return [other for other in others if not (self.by_car and state.survivors[other].in_car)]

    def worth(self, state: Board, who: str) -> float:
        dice = self.dice(state, who)
        toll = self._toll(state, who, dice)
        at_best = state.xp_for(toll.dead) - _FRIEND_IN_XP * len(toll.struck) + _DIE_IN_XP * dice
        return self.chance(state, who) * at_best

    def warnings(self, state: Board, roll: Roll) -> list[Message]:
        survivor = state.survivor(roll.who)
        first_hit = self._toll(state, roll.roller, 1)
        notes = [Say.is_hit_first(name=state.survivor(who).name) for who in first_hit.struck]
        if first_hit.wasted:
            notes.append(Say.nothing_there_can_be_hurt())
        if self.stats(state).min_range and self.zone == survivor.zone:
            notes.append(Say.this_weapon_cannot_fire_into())
        if not self.by_car and state.actions_left(survivor) < self._actions(state, survivor):
            notes.append(Say.no_action_left())
        return notes

    def choices(self, state: Board, roll: Roll) -> list[Choice]:
        return [Choice("keep", Say.keep()), *([] if self.by_car else self.second_chances(state, roll))]

    def outcome(self, state: Board, roll: Roll, choice: Choice) -> Outcome:
        marks = self.marks(state, roll)
        hits = marks.count(Mark.HIT)
        toll = self._toll(state, roll.roller, hits)
        lines = [toll.in_words(state)] if toll.dead or toll.wasted else []
        return Outcome(
            headline=Say.hits(count=hits) if hits else Say.miss(),
            lines=lines + [Say.is_hit(name=state.survivor(who).name) for who in toll.struck],
            alarm=Say.survivor_hit() if toll.struck else NOTHING,
            good=bool(toll.dead),
            marks=list(marks),
            gist=Say.kills(count=toll.dead.total()),
            score=hits,
            feats={KILLS: toll.dead.total()},
        )

    def finish(self, play: BoardPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        toll = self._toll(state, roll.roller, self.marks(state, roll).count(Mark.HIT))
        if not self.by_car:  # driving paid for that already
            self._pay(play, roll.roller)
        for victim in toll.struck:
            vitals.wound(play, victim, self.stats(state).damage)
        self.collect(play, roll.roller, toll)

    def stats(self, state: Board) -> Weapon:
        return _CAR if self.by_car else super().stats(state)

    def bonus(self, state: Board, survivor: Survivor, bonus: Literal["die", "roll"]) -> int:
        return 0 if self.by_car else super().bonus(state, survivor, bonus)

    def _empties_it(self, state: Board) -> bool:
        return self.stats(state).reload and not self.melee

    def _actions(self, state: Board, survivor: Survivor) -> int:
        return 2 if survivor.unloaded and self._empties_it(state) else 1

    def _pay(self, play: BoardPlay, who: str) -> None:
        state = play.state
        survivor = state.survivor(who)
        actions = self._actions(state, survivor)
        if actions > 1:
            play.log(Say.first_reload())
        survivor.spent = small(survivor.spent + actions)
        if self._empties_it(state):
            survivor.unloaded = True
        if self.is_noisy(state):
            vitals.make_noise(play, who)

    def _toll(self, state: Board, who: str, hits: int) -> _Toll:
        damage = self.stats(state).damage
        picks_freely = self.melee or (self.weapon == RIFLE and state.survivor(who).has(SCOPE))
        lives = (
            {}
            if picks_freely or not state.rulings.survivors_first
            else {other: state.lives(state.survivors[other]) for other in self.in_the_way(state, who)}
        )
        zombies = self.zombies(state)
        toll = _Toll()
        for _ in range(hits):
            if alive := [other for other in lives if lives[other] > 0]:
                victim = self.victim if self.victim in alive else max(alive, key=lives.__getitem__)
                toll.struck.append(victim)
                lives[victim] -= damage
            elif kind := self._next_to_fall(state, zombies - toll.dead, damage, picks_freely):
                toll.dead[kind] += 1
            else:
                toll.wasted += 1
        return toll

    def _next_to_fall(self, state: Board, zombies: Counter[str], damage: int, picks_freely: bool) -> str | None:
        breeds = state.breeds
        exposed = list(zombies)
        if not picks_freely:
            first_rank = min((breeds[kind].rank for kind in exposed), default=0)
            exposed = [kind for kind in exposed if breeds[kind].rank == first_rank]

        def worth(kind: str) -> tuple[bool, int, int, bool]:
            return kind == self.first, breeds[kind].xp, breeds[kind].toughness, breeds[kind].runs

        return max((kind for kind in exposed if damage >= breeds[kind].toughness), key=worth, default=None)


class MolotovThrow(AtZone):
    key = "molotov"
    adjustable = ("zone",)

    def wanted(self, state: Board, roll: Roll) -> dict[str, int]:
        return {}

    def warnings(self, state: Board, roll: Roll) -> list[Message]:
        return [Say.it_kills_too(name=state.survivor(who).name) for who in state.standing_in(self.zone)]

    def outcome(self, state: Board, roll: Roll, choice: Choice) -> Outcome:
        toll = _Toll(self.zombies(state))
        return Outcome(
            headline=Say.the_zone_burns(),
            lines=[toll.in_words(state) or Say.it_was_empty()],
            feats={KILLS: toll.dead.total()},
        )

    def finish(self, play: BoardPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        survivor = state.survivor(roll.who)
        survivor.spent = small(survivor.spent + 1)
        survivor.discard(MOLOTOV)
        if state.rulings.molotov_noise:
            vitals.make_noise(play, roll.roller)
        self.collect(play, roll.roller, _Toll(self.zombies(state)))
        for victim in state.standing_in(self.zone):
            vitals.kill(play, victim)
