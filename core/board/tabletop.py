"""Play with no zones. The miniatures are the only record of the board, so the players say what died."""

from collections import Counter
from functools import reduce
from typing import Annotated

from pydantic import Field

from adrenatray.core.board import vitals
from adrenatray.core.board.shots import KILLS, Shot, name_the_dead
from adrenatray.core.board.state import Board, BoardPlay, Grip, Zombie
from adrenatray.core.board.words import Say
from adrenatray.core.contract.answers import Claims
from adrenatray.core.contract.commands import Commands
from adrenatray.core.contract.purpose import Choice
from adrenatray.core.dice import MOST_DICE
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Mark, Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, either, term

commands = Commands()
Dead = Counter[str]


def claims(state: Board, who: str) -> Claims:
    """Any weapon, since the cards stay on the table too. The one last used comes first."""
    survivor = state.survivor(who)
    if not state.is_alive(survivor):
        return Claims([])
    attacks = []
    for name, weapon in state.weapons.items():
        if weapon.is_ranged and weapon.also_melee:
            attacks.append(FreeAttack(weapon=name, melee=True))
        attacks.append(FreeAttack(weapon=name, melee=not weapon.is_ranged))
        if weapon.dual:
            attacks.append(FreeAttack(weapon=name, melee=not weapon.is_ranged, pair=True))
    attacks.sort(key=lambda attack: (attack.grip(state) != survivor.last_attack, attack.weapon not in survivor.in_hand))
    is_obvious = any(each.grip(state) == survivor.last_attack or each.weapon in survivor.in_hand for each in attacks)
    return Claims([attack.roll(attack.grip(state).title, who) for attack in attacks], is_obvious)


class FreeAttack(Shot):
    key = "free attack"
    adjustable = ("dead",)

    pair: bool = False
    dead: Annotated[list[Zombie], Field(max_length=MOST_DICE)] = []  # tapped one by one, before the choice that ends it

    def grip(self, state: Board) -> Grip:
        if self.pair:
            return Grip(weapon=self.weapon, how="pair")
        return Grip(weapon=self.weapon, how="melee" if self.melee and self.stats(state).is_ranged else "")

    def is_paired(self, state: Board, who: str) -> bool:
        return self.pair

    def hints(self, state: Board, roll: Roll) -> list[Message]:
        hints = super().hints(state, roll)
        if not self.melee:
            ranks = [either(state.breed_term(kind) for kind in rank) for rank in state.ranks]
            if state.rulings.survivors_first:
                ranks.insert(0, Say.survivors())
            order = reduce(lambda first, next: Say.first_then_next(first=first, next=next), ranks) if ranks else NOTHING
            hints.append(Say.hits_go_to(order=order))
        return hints

    def killable(self, state: Board) -> list[str]:
        damage = self.stats(state).damage
        return [kind for kind, breed in state.breeds.items() if breed.toughness <= damage]

    def hits_left(self, state: Board, roll: Roll) -> int:
        return self.marks(state, roll).count(Mark.HIT) - self._tapped(state, roll).total()

    def adjusted(self, state: Board, roll: Roll) -> None:
        if unhurt := [kind for kind in self.dead if kind not in self.killable(state)]:
            raise NotAllowed(Say.cannot_kill(weapon=term(self.weapon), unhurt=state.breed_term(unhurt[0])))
        if len(self.dead) > self.marks(state, roll).count(Mark.HIT):
            raise NotAllowed(Say.too_few_hits())
        roll.choice = 0

    def choices(self, state: Board, roll: Roll) -> list[Choice]:
        choices = []
        for number, rest in enumerate(self._endings(state, roll)):
            label = name_the_dead(state, rest) or (Say.no_more() if self.dead else Say.nothing_died())
            xp = state.xp_for(self._tapped(state, roll) + rest)
            choices.append(Choice(_key(rest), label, Say.plus_xp(xp=xp), value=number))
        return choices + self.second_chances(state, roll)

    def nearest_choice(self, key: str, choices: list[Choice]) -> Choice | None:
        """With fewer hits, as many of the same zombie as they still kill."""
        kind, _, count = key.rpartition(" ")
        fewer = [_key(Counter({kind: each})) for each in range(int(count) - 1, 0, -1)] if kind else []
        by_key = {choice.key: choice for choice in choices}
        return next((by_key[each] for each in fewer if each in by_key), None)

    def outcome(self, state: Board, roll: Roll, choice: Choice) -> Outcome:
        marks = self.marks(state, roll)
        hits = marks.count(Mark.HIT)
        dead = self._all_dead(state, roll, choice)
        zombies = name_the_dead(state, dead)
        return Outcome(
            headline=Say.hits(count=hits) if hits else Say.miss(),
            lines=[Say.remove_the_dead(zombies=zombies, xp=state.xp_for(dead))] if dead else [],
            good=bool(dead),
            marks=list(marks),
            gist=Say.kills(count=dead.total()),
            score=hits,
            feats={KILLS: dead.total()},
        )

    def finish(self, play: BoardPlay, roll: Roll, choice: Choice) -> None:
        state = play.state
        survivor = state.survivor(roll.who)
        survivor.last_attack = self.grip(state)
        if self.is_noisy(state):
            play.log(Say.put_down_noise_token())
        vitals.set_xp(play, roll.roller, survivor.xp + state.xp_for(self._all_dead(state, roll, choice)))

    def _tapped(self, state: Board, roll: Roll) -> Dead:
        """A mend may have left fewer hits than were tapped."""
        possible = [kind for kind in self.dead if kind in self.killable(state)]
        return Counter(possible[: self.marks(state, roll).count(Mark.HIT)])

    def _endings(self, state: Board, roll: Roll) -> list[Dead]:
        """For the hits that are left: any number of the first zombie in the target order, or all on another."""
        tapped = self._tapped(state, roll)
        endings: list[Dead] = []
        for place, kind in enumerate(self.killable(state)):
            most = min(self.hits_left(state, roll), state.breeds[kind].figures - tapped[kind])
            counts = range(most, 0, -1) if place == 0 else [most]
            endings += [Counter({kind: count}) for count in counts if count > 0]
        return [*endings, Counter()]

    def _all_dead(self, state: Board, roll: Roll, choice: Choice) -> Dead:
        return self._tapped(state, roll) + self._endings(state, roll)[choice.value]


@commands("own", activity=Activity.PLAY)
def slay(play: BoardPlay, who: str, kind: Zombie) -> None:
    """With no roll of ours, as by a Molotov or a car."""
    state = play.state
    survivor = state.survivor(who)
    refuse(vitals.why_out_of_play(state, survivor))
    kind = state.known_breed(kind)
    play.step(Say.kind_of(name=survivor.name, kind=state.breed_term(kind)), Say.plus_xp(xp=state.breeds[kind].xp))
    vitals.set_xp(play, who, survivor.xp + state.breeds[kind].xp)


def _key(ending: Dead) -> str:
    """An ending is of one kind of zombie, or of none."""
    return next((f"{kind} {count}" for kind, count in ending.items()), "none")
