"""The Action roll on the tray. Each kind of Action adds only what is its own: more dice, and what follows."""

from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, NamedTuple

from adrenatray.core.chronicles import action
from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions import turns
from adrenatray.core.chronicles.actions.counts import Stakes, counted_dice
from adrenatray.core.chronicles.actions.marks import mark_of
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.library import ACTIONS, Action
from adrenatray.core.chronicles.lookups import MASTERY, ORDINARY, fresh_mastery_heads
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay, Circumstances, Trouble
from adrenatray.core.chronicles.state.fight import Act
from adrenatray.core.chronicles.state.survivor import Item
from adrenatray.core.chronicles.survivors import gear, skills, vitals
from adrenatray.core.chronicles.survivors.moments import Attempt, SecondChance
from adrenatray.core.contract.counting import Counting
from adrenatray.core.contract.purpose import Choice, Purpose, Secrecy
from adrenatray.core.dice import Die
from adrenatray.core.model import named
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, joined, term

KILLS = "kills"  # a feat
TROUBLE = Say.trouble()
LUCKY = Choice("lucky", Say.lucky(), Say.throw_them_all(), Say.new_roll_stands(), again=True)
_ACTS: dict[Action, Act] = {"security": Act.SECURITY, "scavenge": Act.SCAVENGE}  # which Skills give extra Actions for
_MOST_TROUBLES = 30  # that wait for the GM; the oldest make way, unless they are kept


class Share(NamedTuple):
    source: Message
    dice: int


@dataclass
class Pool:
    shares: list[Share]
    threshold: int = action.THRESHOLD
    skills: tuple[str, ...] = ()
    notes: list[Message] = field(default_factory=list)

    @property
    def dice(self) -> int:
        return sum(share.dice for share in self.shares)

    def add(self, source: Message, dice: int) -> None:
        if dice:
            self.shares.append(Share(source, dice))

    def credit(self, names: tuple[str, ...]) -> None:
        self.skills += tuple(name for name in names if name not in self.skills)

    @property
    def in_words(self) -> Message:
        first, *others = self.shares
        terms = [
            Say.added_share(source=source, dice=dice) if dice >= 0 else Say.subtracted_share(source=source, dice=-dice)
            for source, dice in others
        ]
        pool = joined([Say.first_share(source=first.source, dice=first.dice), *terms], " ")
        return Say.capped_at(pool=pool, most=action.MOST_DICE) if self.dice > action.MOST_DICE else pool


def both_sets(dice: int) -> dict[str, int]:
    ordinary, mastery = action.split_pool(dice)
    return {ORDINARY: ordinary, MASTERY: mastery}


class ActionRoll(Purpose[Chronicles], Circumstances):
    key = "action"
    adjustable: ClassVar[tuple[str, ...]] = ("dl", "helped", "tool", "item", "more_dice", "conditions", "trivial")

    # What a kind of Action overrides.

    def pool(self, state: Chronicles, who: str) -> Pool:
        survivor = state.survivor(who)
        proficiency, attribute = ACTIONS[self.action]
        pool = Pool(
            [
                Share(term(attribute.title()), survivor.attribute(attribute)),
                Share(term(proficiency.title()), survivor.proficiencies[proficiency]),
            ]
        )
        if self.action in survivor.favored:
            pool.add(Say.favored(), 1)
        if self.helped:
            pool.add(Say.help(), 1)
        carried = state.library.tools[self.item].dice if self._carried_tool(state, who) else 0
        pool.add(term(self.item), carried)
        pool.add(Say.tool(), max(self.tool - carried, 0))
        if state.custom.skills:  # no built-in Skill has this moment, and every page asks for many pools
            attempt = skills.apply(state, who, Attempt(self.action))
            pool.add(Say.skills_share(), attempt.dice)
            pool.credit(attempt.applied)
            pool.notes += attempt.reminders
        pool.add(Say.gm(), self.more_dice)
        pool.add(Say.dl(), -self.dl)
        return pool

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        """What the result would mean, beyond its successes."""
        return []

    def gist(self, state: Chronicles, who: str, result: Result) -> Message:
        return NOTHING

    def kills(self, state: Chronicles, who: str, result: Result) -> int:
        return 0

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        turns.spend(play, who, _ACTS.get(self.action, Act.OTHER), "either")

    def is_trouble(self, state: Chronicles, who: str, result: Result) -> bool:
        return result.trouble

    def suffer_trouble(self, play: ChroniclesPlay, who: str) -> list[Message]:
        """Carry out what Trouble does to this Action, and say so. With nothing to say, it is the GM's choice."""
        return []

    # What they all share.

    def roll_for(self, who: str, title: Message = NOTHING) -> Roll:
        return self.roll(title or term(self.action.title()), who)

    def secrecy(self) -> Secrecy:
        return Secrecy.MAY_STAY if type(self) is ActionRoll else Secrecy.HOLDS_UP_PLAY

    def adjusted(self, state: Chronicles, roll: Roll) -> None:
        if self.item:
            usable = gear.tools_for(state, roll.roller, self.action)
            self.item = named(self.item, usable, Say.tool_for_at_hand(action=term(self.action.title())))

    def counted(self, state: Chronicles, roll: Roll, counting: Counting) -> list[Die]:
        who = roll.roller
        wanted = self.wanted(state, roll)
        stakes = Stakes(
            ordinary=wanted[ORDINARY],
            mastery=wanted[MASTERY],
            threshold=self.pool(state, who).threshold,
            flips=_flips_of(state, who),
            heads_count=state.on_mission,
            may_force=state.on_mission and state.stress_left(state.survivor(who)) > 0,
        )
        return counted_dice(counting, stakes)

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        least = 1 if state.rulings.always_roll_one else 0
        return both_sets(max(self.pool(state, roll.roller).dice, least))

    def prospect(self, state: Chronicles, roll: Roll) -> Message:
        return _prospect(sum(self.wanted(state, roll).values()))

    def hints(self, state: Chronicles, roll: Roll) -> list[Message]:
        pool = self.pool(state, roll.roller)
        success, trouble = self.odds(state, roll)
        if not state.on_mission:
            return [pool.in_words, Say.success(success=success), *pool.notes]
        forced_success, forced_trouble = self.odds(state, roll, state.stress_left(state.survivor(roll.who)))
        unforced = Say.success_trouble(success=success, trouble=trouble)
        forced = Say.forcing(threshold=pool.threshold, forced_success=forced_success, forced_trouble=forced_trouble)
        return [pool.in_words, joined([unforced, forced], ". "), *pool.notes]

    def odds(self, state: Chronicles, roll: Roll, force: int = 0) -> tuple[float, float]:
        """Of success and of Trouble."""
        wanted = self.wanted(state, roll)
        threshold = self.pool(state, roll.roller).threshold
        flips = self._flips(state, roll.roller)
        success, trouble = action.odds(wanted[ORDINARY], wanted[MASTERY], threshold, flips, force)
        return float(success), float(trouble)

    def rerolls(self, state: Chronicles, roll: Roll) -> list[int]:
        if roll.again and not state.rulings.lucky_fresh_rerolls:
            return []
        return fresh_mastery_heads(roll)

    def result(self, state: Chronicles, roll: Roll, force: int = 0) -> Result:
        return action.resolve(
            roll.faces(ORDINARY),
            roll.faces(MASTERY),
            force=force,
            threshold=self.pool(state, roll.roller).threshold,
            flips=self._flips(state, roll.roller),
            stress_left=state.stress_left(state.survivor(roll.who)),
            mission=state.on_mission,
        )

    def could_be_helped(self, state: Chronicles, roll: Roll) -> bool:
        if roll.wanted or roll.dice or roll.accepted or roll.claimed:
            return False
        tools = gear.tools_for(state, roll.roller, self.action)
        return any(self.model_copy(update={"item": name}).pool(state, roll.roller).dice > 0 for name in tools)

    def choices(self, state: Chronicles, roll: Roll) -> list[Choice]:
        if self.could_be_helped(state, roll):
            return [Choice("force 0", Say.go_without(), verdict=Say.failure())]
        choices = []
        for force in range(self.result(state, roll).forceable + 1):
            troubled = self.is_trouble(state, roll.roller, self.result(state, roll, force))
            verdict = TROUBLE if troubled else Say.no_trouble()
            choices.append(
                Choice(f"force {force}", Say.force(force=force), Say.stress_gained(stress=force), verdict, force)
            )
        return choices + self.second_chances(state, roll)

    def second_chances(self, state: Chronicles, roll: Roll) -> list[Choice]:
        if roll.dice and not roll.again and skills.apply(state, roll.roller, SecondChance()).offered:
            return [LUCKY]
        return []

    def outcome(self, state: Chronicles, roll: Roll, choice: Choice) -> Outcome:
        who = roll.roller
        result = self.result(state, roll, choice.value)
        lines = self._gains(result) + self.tell(state, who, result)
        if result.flipped:
            lines.append(Say.conditions_turned_dice_to_heads(count=len(result.flipped)))
        if applied := self.pool(state, who).skills:
            lines.append(Say.skills(applied=joined(map(term, applied))))
        # The result lists ordinary dice first; a corrected colour may have left the tray in another order.
        in_result = sorted(range(len(roll.dice)), key=lambda at: roll.dice[at].kind != ORDINARY)
        places = [in_result.index(at) for at in range(len(roll.dice))]
        return Outcome(
            headline=Say.successes(count=result.successes) if result.successes else Say.failure(),
            lines=lines,
            alarm=TROUBLE if self.is_trouble(state, who, result) else NOTHING,
            good=result.successes > 0,
            gist=self.gist(state, who, result),
            score=result.successes,
            feats={KILLS: self.kills(state, who, result)},
            faces=[result.faces[at] for at in places],
            marks=[mark_of(result, at) for at in places],
        )

    def finish(self, play: ChroniclesPlay, roll: Roll, choice: Choice) -> None:
        who = roll.roller
        result = self.result(play.state, roll, choice.value)
        troubled = self.is_trouble(play.state, who, result)
        adrenaline = self._adrenaline(result)
        at_once = adrenaline if play.state.rulings.skill_at_once else 0
        vitals.gain(play, who, stress=len(result.forced), adrenaline=at_once)
        tool = self._carried_tool(play.state, who)
        self.carry_out(play, who, result)
        if troubled:
            self._announce_trouble(play, roll, tool)
        if tool:
            gear.wear_out(play, who, tool)
        vitals.gain(play, who, adrenaline=adrenaline - at_once)

    def _adrenaline(self, result: Result) -> int:
        return 0 if self.trivial else result.adrenaline

    def _gains(self, result: Result) -> list[Message]:
        if not result.successes:
            return []
        gains = [term(result.quality.title())]
        if result.forced:
            stress = len(result.forced)
            gains.append(Say.stress_gained(stress=stress))
        if adrenaline := self._adrenaline(result):
            gains.append(Say.plus_adrenaline(adrenaline=adrenaline))
        return [joined(gains)]

    def _flips(self, state: Chronicles, who: str) -> int:
        return _flips_of(state, who) if self.conditions else 0

    def _carried_tool(self, state: Chronicles, who: str) -> Item | None:
        return gear.tools_for(state, who, self.action).get(self.item) if self.item else None

    def _announce_trouble(self, play: ChroniclesPlay, roll: Roll, tool: Item | None) -> None:
        state = play.state
        who = roll.roller
        survivor = state.survivor(who)
        effects = self.suffer_trouble(play, who)
        if (tool or self.tool) and "parts" in survivor.short_of:
            item = term(self.item) or Say.tool()
            effects.append(Say.unreliable_gear(item=item))
            if tool:
                tool.useless = True
        text = joined(effects, " ")
        if text:
            play.log(text)
        else:
            state.troubles[play.new_id("x")] = Trouble(who=who, title=roll.title, item=self.item)
            waiting = [key for key, trouble in state.troubles.items() if not trouble.kept]
            for key in waiting[:-_MOST_TROUBLES]:
                del state.troubles[key]
        play.banner("alarm", Say.trouble_for(name=survivor.name), text, who, cue="trouble")


def _flips_of(state: Chronicles, who: str) -> int:
    each = [action.FLIPS[condition.severity] for condition in state.survivor(who).conditions]
    return sum(each) if state.rulings.conditions_add_up else max(each, default=0)


@cache
def _prospect(dice: int) -> Message:
    success, _ = action.odds(*action.split_pool(dice))
    return Say.dice_and_chance(count=dice, chance=float(success))
