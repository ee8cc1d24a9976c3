"""How a fight starts, how more enemies join it, and how it is won."""

from adrenatray.core.chronicles.actions import tables
from adrenatray.core.chronicles.combat import allies, horde, positions
from adrenatray.core.chronicles.combat.words import Say
from adrenatray.core.chronicles.library import Threat, Zombie
from adrenatray.core.chronicles.lookups import Lookup, any_head
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.fight import Fight, Fighter, Group
from adrenatray.core.chronicles.state.survivor import Used
from adrenatray.core.chronicles.survivors import skills
from adrenatray.core.chronicles.survivors.moments import Surprise, Victory
from adrenatray.core.dice import ANY
from adrenatray.core.errors import NotAllowed
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import joined


def start(play: ChroniclesPlay, *, surprised: bool = False, dark: bool = False, ambush: int = 0) -> None:
    """Unless a fight is going on already."""
    state = play.state
    if not state.party:
        raise NotAllowed(Say.there_are_no_survivors_to_fight())
    if state.fight:
        return
    state.fight = Fight(dark=dark, ambush=ambush)
    if state.shelter:  # the last fight may have been ended in the middle of an assault
        state.shelter.assault = False
        state.shelter.inside = 0
    play.tell(Say.fight_breaks_out())
    for who, survivor in state.party.items():
        surprise = skills.apply(state, who, Surprise(surprised))
        if surprise.applied:
            play.log(surprise.credit(Say.is_not_surprised(name=survivor.name)))
        state.fight.fighters[who] = Fighter(late=surprise.surprised, down_in=None if survivor.hp else 0)
        if Used.FUMBLED in survivor.used:
            survivor.used.remove(Used.FUMBLED)
            state.fight.fighters[who].dropped = True
    for person, is_ally in state.people.peek("is_ally").items():
        if is_ally:
            allies.join(state, person)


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
    if fight is None:
        return
    _tell_who_is_out(play, fight)
    if fight.won or state.enemies or not fight.horde:
        return
    fight.won = True
    play.log(Say.last_enemy_falls())
    play.banner("cheer", Say.last_one_falls(), cue="victory")
    play.tell(Say.last_enemy_falls_in_round(round=max(fight.round, 1)))
    if all(horde.profile(state, group).living for group in fight.horde.values()):
        return
    for who in positions.present(state):
        survivor = state.survivor(who)
        victory = skills.apply(state, who, Victory())
        if victory.find and Used.FIND not in survivor.used:
            survivor.used.append(Used.FIND)
            play.log(victory.credit(Say.searches_the_bodies(name=survivor.name)))
            tables.search(play, who)


def _tell_who_is_out(play: ChroniclesPlay, fight: Fight) -> None:
    for group in fight.horde.values():
        if group.person and not (group.count or group.is_out):
            play.banner("cheer", Say.is_out(name=group.called))
            play.tell(Say.is_out_told(name=group.called))
            group.is_out = True


class HordeRoll(Lookup):
    key = "horde"

    threat: Threat
    size: int | None = None  # Walkers for each Survivor, if not by the Threat Level

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        return Outcome(headline=joined(group.counted for group in self._groups(state, roll)) or Say.nothing())

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if not play.state.party:
            return
        coming = self.read(play.state, roll).headline
        is_wave = bool(play.state.enemies)
        bring(play, *self._groups(play.state, roll))
        play.banner("alarm", Say.a_wave() if is_wave else Say.the_horde(), coming, cue="wave")
        play.tell(Say.wave_closes_in(coming=coming) if is_wave else Say.horde_closes_in(coming=coming))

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
            return Outcome(headline=Say.nothing_comes())
        if self.wave:
            return Outcome(headline=Say.wave_is_coming())
        return Outcome(headline=Say.walkers_heard_it(count=len(state.party)))

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        if not (any_head(roll) and play.state.party and (play.state.fight or self.starts_a_fight)):
            return
        if self.wave:
            play.call(HordeRoll(threat=0, size=1).roll(Say.wave()))
        else:
            bring(play, Group(enemy=Zombie.WALKER, count=len(play.state.party)))
            play.banner("alarm", Say.noise_draws_walkers(), cue="wave")
