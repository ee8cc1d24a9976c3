"""How a fight starts, how more enemies join it, and how it is won."""

from adrenatray.core.chronicles.actions import tables
from adrenatray.core.chronicles.combat import horde, positions
from adrenatray.core.chronicles.library import Threat, Zombie
from adrenatray.core.chronicles.lookups import Lookup, any_head
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Fight, Fighter, Group
from adrenatray.core.chronicles.state.survivor import Used
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Surprise, Victory
from adrenatray.core.dice import ANY
from adrenatray.core.errors import NotAllowed
from adrenatray.core.model import plural
from adrenatray.core.state.table import Outcome, Roll


def start(play: ChroniclesPlay, *, surprised: bool = False, dark: bool = False, ambush: int = 0) -> None:
    """Unless a fight is going on already."""
    state = play.state
    if not state.party:
        raise NotAllowed("There are no Survivors to fight")
    if state.fight:
        return
    state.fight = Fight(dark=dark, ambush=ambush)
    play.tell("A fight breaks out.")
    for who, survivor in state.party.items():
        surprise = skills.apply(state, who, Surprise(surprised))
        if surprise.applied:
            play.log(f"{survivor.name} is not surprised{surprise.credit}")
        state.fight.fighters[who] = Fighter(late=surprise.surprised, down_in=None if survivor.hp else 0)
        if Used.FUMBLED in survivor.used:
            survivor.used.remove(Used.FUMBLED)
            state.fight.fighters[who].dropped = True


def bring(play: ChroniclesPlay, *groups: Group) -> None:
    """Runners who join before anyone has acted this round get their early attack."""
    state = play.state
    start(play)
    for group in groups:
        horde.add(state, group)
    fight = state.current_fight()
    nobody_acted = all(fighter.turn.main and not fighter.turn.shots for fighter in fight.fighters.values())
    if fight.phase == "survivors" and nobody_acted and not fight.early_done and horde.attacks(state, early=True):
        fight.phase = "early"


def check_victory(play: ChroniclesPlay) -> None:
    state = play.state
    fight = state.fight
    if fight is None or fight.won or state.enemies or not fight.horde:
        return
    fight.won = True
    play.log("The last enemy falls")
    play.banner("cheer", "The last one falls", cue="victory")
    play.tell(f"The last enemy falls in round {max(fight.round, 1)}.")
    if all(horde.profile(state, group).living for group in fight.horde.values()):
        return
    for who in positions.present(state):
        survivor = state.survivor(who)
        victory = skills.apply(state, who, Victory())
        if victory.find and Used.FIND not in survivor.used:
            survivor.used.append(Used.FIND)
            play.log(f"{survivor.name} searches the bodies{victory.credit}")
            tables.search(play, who)


class HordeRoll(Lookup):
    key = "horde"

    threat: Threat
    size: int | None = None  # Walkers for each Survivor, if not by the Threat Level

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        counts = [plural(group.count, group.enemy) for group in self._groups(state, roll)]
        return Outcome(headline=", ".join(counts) or "Nothing")

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if not play.state.party:
            return
        coming = self.read(play.state, roll).headline
        title = "A wave" if play.state.enemies else "The Horde"
        bring(play, *self._groups(play.state, roll))
        play.banner("alarm", title, coming, cue="wave")
        play.tell(f"{title} closes in: {coming}.")

    def _groups(self, state: Chronicles, roll: Roll) -> list[Group]:
        counts = horde.composition(len(state.party), self.threat, roll.dice[0].face, self.size)
        return [Group(enemy=enemy, count=count) for enemy, count in counts.items()]


class NoiseRoll(Lookup):
    key = "noise"

    dice: int
    wave: bool  # among Zombies noise brings a wave; among the living, a Walker for each Survivor
    starts_a_fight: bool = False  # it was made between fights

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: self.dice}

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        if not any_head(roll):
            return Outcome(headline="Nothing comes")
        if self.wave:
            return Outcome(headline="A wave is coming")
        return Outcome(headline=f"{plural(len(state.party), Zombie.WALKER)} heard it")

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if not (any_head(roll) and play.state.party and (play.state.fight or self.starts_a_fight)):
            return
        if self.wave:
            play.call(HordeRoll(threat=0, size=1).roll("Wave"))
        else:
            bring(play, Group(enemy=Zombie.WALKER, count=len(play.state.party)))
            play.banner("alarm", "The noise draws Walkers", cue="wave")
