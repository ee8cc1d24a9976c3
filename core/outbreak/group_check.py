"""One roll that holds the checks of many opponents. Each still has dice of its own, as the book has it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from adrenatray.core.contract.purpose import Choice, Purpose
from adrenatray.core.dice import MOST_DICE, Die
from adrenatray.core.model import Model
from adrenatray.core.outbreak import actions, arithmetic, checks
from adrenatray.core.outbreak.actions import ActionCheck
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, joined

_MOST_DICE = MOST_DICE - 12  # which leaves room for those that a ★ or an Injury adds


class Member(Model):
    who: str
    name: str
    check: ActionCheck

    def roll(self) -> Roll:
        """As it would be if they rolled alone."""
        return self.check.roll(NOTHING, self.who)


class GroupCheck(Purpose[Outbreak]):
    """The dice of each kind are dealt out in the order they came, so they can be thrown at once or a handful each."""

    key = "group check"

    members: list[Member]

    def keep_up(self, state: Outbreak, roll: Roll) -> None:
        """Only until the first die. After that, a change to one pool would hand its neighbours other dice."""
        present = [member.model_copy(deep=True) for member in self.members if member.who in state.plans]
        for member in present:
            member.check.keep_up(state, member.roll())
        if present == self.members:
            return
        if roll.dice:
            roll.adjusted = ["members"]  # so that a mend, too, deals the dice as they were dealt
        else:
            self.members = present
            roll.title = Say.checks_of_opponents(count=len(present))

    def wanted(self, state: Outbreak, roll: Roll) -> dict[str, int]:
        wanted: Counter[str] = Counter()
        for member, own in self._dealt(state, roll):
            wanted.update(member.check.wanted(state, own))
        return dict(wanted)

    def handfuls(self, state: Outbreak, roll: Roll) -> list[str]:
        due: list[str] = []
        for member, own in self._dealt(state, roll):
            due += _lacking(state, member.check, own).elements()
        return due

    def hints(self, state: Outbreak, roll: Roll) -> list[Message]:
        for member, own in self._dealt(state, roll):
            if _lacking(state, member.check, own):
                return [Say.next_handful(name=member.name), *member.check.hints(state, own)]
        return []

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        lines = []
        successes = 0
        for member, own in self._dealt(state, roll):
            if member.who not in state.plans:  # it fell between two handfuls
                continue
            check = member.check
            speed = Say.speed_total(total=check.total_of(state, own, checks.SPEED))
            degrees = check.thrown(state, own).net if check.percentile else 0
            if degrees > 0:
                successes += 1
            result = joined([arithmetic.say(degrees) if degrees else NOTHING, speed, *check.left_out()])
            lines.append(Say.name_and_result(name=member.name, result=result))
        headline = Say.some_succeed(count=successes, all=len(lines))
        return Outcome(headline=headline, lines=lines, good=not successes)

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        for member, own in self._dealt(play.state, roll):
            member.check.finish(play, own, choice)

    def cancelled(self, play: OutbreakPlay, roll: Roll) -> None:
        for member in self.members:
            member.check.cancelled(play, member.roll())

    def _dealt(self, state: Outbreak, roll: Roll) -> list[tuple[Member, Roll]]:
        piles = {kind: iter([die for die in roll.dice if die.kind == kind]) for kind in checks.KINDS}
        hands = [(member, member.roll()) for member in self.members]
        # Where ★ explodes, the dice that it calls for are dealt in later passes.
        while True:
            drawn = [_draw(state, member.check, own, piles) for member, own in hands]
            if not any(drawn):
                return hands
            for (_, own), dice in zip(hands, drawn, strict=True):
                own.dice += dice


def _lacking(state: Outbreak, check: ActionCheck, own: Roll) -> Counter[str]:
    return Counter(check.wanted(state, own)) - Counter(die.kind for die in own.dice)


def _draw(state: Outbreak, check: ActionCheck, own: Roll, piles: dict[str, Iterator[Die]]) -> list[Die]:
    """The dice that it still lacks, as far as there are any."""
    drawn: list[Die] = []
    for kind, count in _lacking(state, check, own).items():
        drawn += islice(piles[kind], count)
    return drawn


def grouped(state: Outbreak) -> list[str]:
    """Those who roll as one. An opponent with gear or several actions rolls alone."""
    plans = {who: state.plans[who] for who in state.foes if who in state.plans}
    simple = [who for who, plan in plans.items() if len(plan.intents) == 1 and not plan.intents[0].item]
    automatic = [who for who in simple if plans[who].is_automatic]
    return automatic if len(automatic) > 1 else []


def call(play: OutbreakPlay, opponents: list[str]) -> None:
    """In as many rolls as it takes for each to fit one throw."""
    state = play.state
    groups: list[list[Member]] = []
    room = 0
    for who in opponents:
        [check] = actions.make_checks(state, who)
        member = Member(who=who, name=state.cast[who].name, check=check)
        dice = sum(check.wanted(state, member.roll()).values())
        if dice > room or not groups:
            groups.append([])
            room = _MOST_DICE
        groups[-1].append(member)
        room -= dice
    for members in groups:
        play.call(GroupCheck(members=members).roll(Say.checks_of_opponents(count=len(members))))
