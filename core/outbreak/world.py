"""Between encounters: time, fatigue and the encounter check."""

from typing import Any, Literal, NamedTuple

from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.contract.purpose import Choice, Secrecy
from adrenatray.core.errors import refuse
from adrenatray.core.model import Name, Shift, countable, look_up, small, spelled_field, within
from adrenatray.core.outbreak import describing, harm
from adrenatray.core.outbreak.arithmetic import ENDURANCE, say
from adrenatray.core.outbreak.character import Character
from adrenatray.core.outbreak.checks import Check
from adrenatray.core.outbreak.library import STANDARD_OPPONENT, SUSTENANCE
from adrenatray.core.outbreak.saves import FatigueSave
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import MoreRisk, Rest, Tally, recover
from adrenatray.core.outbreak.words import Say
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.text.problems import label_of
from adrenatray.core.tray import moving_on

commands = Commands()
Pace = Literal["wait", "crawl", "walk", "double time", "sprint", "rest", "sleep"]
TIME_A_DAY = 20
ENCOUNTER_DOS_RISK = 10
_EDITABLE = ["risk", "level", "time", "labor", "labor_needed", "hidden", "encounter", "crowd"]
_TIME_A_MEAL = 10
_SLEEP_BEFORE_D3 = 6
_PAID_CHECK_RISK = 5  # less the Outbreak Level


class _March(NamedTuple):
    miles: float  # for each point of Sb + Wb
    haste: int  # Fatigue, and d3 of Risk a mile


_MARCHES: dict[Pace, _March] = {
    "crawl": _March(0.5, 0),
    "walk": _March(1, 0),
    "double time": _March(2, 1),
    "sprint": _March(3, 2),
}


@commands("gm", repeat=Repeat.COUNTS)
def edit_world(play: OutbreakPlay, field: str, value: Any = None, by: Shift | None = None) -> None:
    field = spelled_field(field, _EDITABLE)
    was = play.edit(play.state, field, value, by, _EDITABLE)
    now = getattr(play.state, field)
    play.step(Say.a_change_to_field(field=label_of(field)), Say.world_changed(field=label_of(field), was=was, now=now))


@commands("gm", timely=True, activity=Activity.PLAY)
def pass_time(play: OutbreakPlay, pace: Pace, drop: bool = False) -> None:
    """One Time, or a night."""
    state = play.state
    moving_on.clear_the_tray(play, drop)
    play.step(Say.the_time(pace=term(pace)))
    describing.remind(play, "sleep" if pace == "sleep" else "time", state.survivors)
    if pace == "sleep":
        longest = max((state.boost(each, "sleep") for each in state.survivors.values()), default=0)
        play.call(Sleep(d3=True, plus=max(_SLEEP_BEFORE_D3 + longest, 0)).roll(Say.time_asleep()))
        return
    if pace in _MARCHES and state.survivors:
        state.leave()
        _march(play, _MARCHES[pace])
    let_pass(play, 1, pace)


class Sleep(Tally):
    key = "sleep"

    def add(self, play: OutbreakPlay, roll: Roll, amount: int) -> None:
        let_pass(play, amount, "sleep")


@commands("own")
def eat(play: OutbreakPlay, who: str) -> None:
    character = play.state.check_alive(who)
    character.hunger = 0
    play.step(Say.meal_of(name=character.name))
    if food := character.item(SUSTENANCE):
        character.drop(food)
        play.log(Say.eats_sustenance(name=character.name))


def check_price(state: Outbreak) -> int:
    return _PAID_CHECK_RISK - state.level


@commands("gm", activity=Activity.PLAY)
def encounter_check(
    play: OutbreakPlay, opponent: Name = STANDARD_OPPONENT, free: bool = True, secret: bool = False
) -> None:
    state = play.state
    if not free:
        pay_risk(state, check_price(state))
    play.secret = secret
    play.step(Say.the_encounter_check())
    call_encounter_check(play, opponent, secret)


def call_encounter_check(play: OutbreakPlay, opponent: str = STANDARD_OPPONENT, secret: bool = False) -> None:
    perception = look_up(opponent, play.state.library.opponents, Say.opponent_noun()).perception
    play.call(EncounterCheck(target=perception // 10 * 10).roll(Say.encounter_check(), secret=secret))


@commands("gm")
def buy_encounter(play: OutbreakPlay) -> None:
    pay_risk(play.state, ENCOUNTER_DOS_RISK)
    play.state.encounter += 1
    play.step(Say.buying_encounter_dos())


class EncounterCheck(Check):
    key = "encounter"

    def secrecy(self) -> Secrecy:
        return Secrecy.GMS_OWN

    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        net = self._net(state, roll)
        thrown = self.thrown(state, roll)
        headline = Say.encounter_dos(net=net) if net else Say.no_encounter()
        return Outcome(
            headline=headline,
            lines=[Say.working_and_degrees(working=thrown.working, degrees=say(thrown.degrees))],
            good=not net,
        )

    def finish(self, play: OutbreakPlay, roll: Roll, choice: Choice) -> None:
        play.state.encounter = self._net(play.state, roll)
        play.state.hidden = 0

    def _net(self, state: Outbreak, roll: Roll) -> int:
        degrees = self.thrown(state, roll).degrees
        if degrees > 0 or state.rulings.ol_bonus == "always":
            degrees += state.level
        return max(degrees - state.hidden, 0)


def why_too_little_risk(state: Outbreak, cost: int) -> Message:
    return Say.too_little_risk(cost=cost, risk=state.risk) if state.risk < cost else NOTHING


def pay_risk(state: Outbreak, cost: int) -> None:
    refuse(why_too_little_risk(state, cost))
    state.risk -= cost


def _march(play: OutbreakPlay, march: _March) -> None:
    state = play.state
    party = state.survivors.values()
    miles = march.miles * min(each.bonus("S") + each.bonus("W") for each in party)
    risk = state.level * len(party)
    state.add_risk(risk)
    play.log(Say.party_covers_miles_risk(miles=miles, risk=risk))
    if march.haste and miles >= 1:
        play.call(MoreRisk(dice=round(miles) * march.haste, d3=True).roll(Say.risk_for_haste()))
    for character in party:
        character.fatigue = small(character.fatigue + march.haste)


def let_pass(play: OutbreakPlay, time: int, pace: Pace) -> None:
    play.state.time += time
    with play.together(Say.time_passes()):
        for who in play.state.survivors:
            _endure(play, who, time, pace)


def _endure(play: OutbreakPlay, who: str, time: int, pace: Pace) -> None:
    state = play.state
    character = state.character(who)
    _hunger(play, character, time)
    if pace == "sleep":
        _sleep(play, character)
    elif pace == "rest":
        _rest(play, who)
    elif character.fatigue:
        play.call(FatigueSave().asked_of(state, who, ENDURANCE, Say.endurance_against_fatigue()))
    if pace in ("sleep", "rest") and (infections := character.untreated("infection")):
        play.call(harm.Festering(d3=True, dice=infections).roll(Say.damage_from_infection(), who))
    harm.drain(play, who, time * character.untreated("open wound"), "slashing")
    harm.drain(play, who, time * character.suffers("septic"), "infection")
    if poison := time * character.untreated("poisoned"):
        play.call(harm.PoisonSave(points=poison).asked_of(state, who, ENDURANCE, Say.endurance_against_poison()))


def _starvation(character: Character) -> int:
    """Fatigue that rest cannot remove."""
    return character.hunger // TIME_A_DAY


def _hunger(play: OutbreakPlay, character: Character, time: int) -> None:
    meals_missed = character.hunger // _TIME_A_MEAL
    starved = _starvation(character)
    character.hunger = countable(character.hunger + time)
    character.fatigue = small(character.fatigue + _starvation(character) - starved)
    if character.hunger // _TIME_A_MEAL > meals_missed:
        play.log(Say.needs_sustenance(name=character.name))


def _sleep(play: OutbreakPlay, character: Character) -> None:
    fatigue = max(character.fatigue - _starvation(character), 0)
    damage = max(character.damage - character.suffers("hemorrhagic"), 0)
    hp = 0 if character.injuries else min(character.hp_lost, 1)
    recover(play, character, fatigue, damage, hp)


def _rest(play: OutbreakPlay, who: str) -> None:
    character = play.state.character(who)
    if character.fatigue > _starvation(character):
        relief = 1 + play.state.boost(character, "rest")
        recover(play, character, fatigue=within(relief, 0, character.fatigue - _starvation(character)))
    elif character.damage and not character.untreated():
        play.call(Rest(d3=True, plus=character.bonus("S")).roll(Say.rest(), who))
