"""Between encounters: time, fatigue, morale, advancement and the encounter check."""

from typing import Annotated, Any, Literal

from pydantic import Field

from adrenatray.core.errors import NotAllowed
from adrenatray.core.game import Choice, Commands, Play
from adrenatray.core.model import Name, Small, assign, look_up, named
from adrenatray.core.outbreak import checks, harm
from adrenatray.core.outbreak.arithmetic import say
from adrenatray.core.outbreak.checks import Check, Pool, Scene
from adrenatray.core.outbreak.state import ATTRIBUTES, Character, Outbreak
from adrenatray.core.outbreak.tallies import tally
from adrenatray.core.table import Outcome, Roll

commands = Commands()
PACES = {"wait": 0, "crawl": 0.5, "walk": 1, "double time": 2, "sprint": 3}  # miles for each point of Sb + Wb
Purchase = Literal["morale", "sanity", "gestalt"]


def survivors(state: Outbreak) -> dict[str, Character]:
    return {who: each for who, each in state.cast.items() if not each.opponent and each.hp}


@commands("gm")
def edit_world(play: Play, field: str, value: Any) -> None:
    was = assign(play.state, field, value, ["risk", "level", "time", "labor", "labor_needed", "hidden", "encounter"])
    play.step(f"a change to {field}", f"{field.replace('_', ' ').title()}: {was} to {value}")


@commands("gm")
def pass_time(play: Play, pace: Literal["wait", "crawl", "walk", "double time", "sprint", "rest", "sleep"]) -> None:
    """One Time, or a night."""
    state: Outbreak = play.state
    party = survivors(state)
    play.step(f"the Time ({pace})")
    if pace == "sleep":
        play.call(tally("Time asleep", "sleep", 1, d3=True, plus=6))
    else:
        state.time += 1
    if PACES.get(pace) and party:
        miles = PACES[pace] * min(each.bonus("S") + each.bonus("W") for each in party.values())
        haste = {"double time": 1, "sprint": 2}.get(pace, 0)
        state.add_risk(state.level * len(party))
        play.log(f"The party covers {miles:g} miles: +{state.level * len(party)} Risk")
        play.call(*[tally("Risk for haste", "risk", round(miles) * haste, d3=True)] * bool(haste and miles >= 1))
        for character in party.values():
            character.fatigue = min(character.fatigue + haste, 99)
    for who in party:
        _endure(play, who, pace)


@commands("own")
def eat(play: Play, who: str) -> None:
    play.state.character(who).hunger = 0
    play.step(f"{play.state.character(who).name}'s meal")


@commands("gm")
def stress(play: Play, who: str, may_save: bool = True) -> None:
    character = play.state.character(who)
    play.step(f"the stress on {character.name}")
    if may_save:
        play.call(checks.save_request(play.state, who, "Composure", "Composure", about="morale"))
    else:
        harm.lose_morale(play, character)


def price(character: Character, what: Purchase) -> int:
    return max({"morale": 100, "sanity": 200}[what] - 10 * character.bonus("W"), 0) if what != "gestalt" else 250


@commands("own")
def buy(play: Play, who: str, what: Purchase) -> None:
    character = play.state.character(who)
    if character.sp < (cost := price(character, what)) or (what == "sanity" and not character.insanity):
        raise NotAllowed(
            f"That costs {cost} SP; {character.name} has {character.sp}" if character.sp < cost else "No Insanity"
        )
    character.sp -= cost
    character.morale += what == "morale"
    character.insanity -= what == "sanity"
    character.gestalt += what == "gestalt"
    play.step(f"{character.name}'s {what}", f"{character.name} pays {cost} SP for 1 {what.title()}")


@commands("own")
def advance(
    play: Play, who: str, what: Name, ability_tier: Annotated[int, Field(ge=0, le=5)] = 0, rate: Small = 0
) -> None:
    """A skill or an attribute. `rate` is what a supporting Ability adds for each of its tiers."""
    character, skills = play.state.character(who), play.state.library.skills
    what = named(what, [*skills, *ATTRIBUTES.values()], "skill or attribute")
    cost = 1 if what in skills else getattr(character, what) // 10
    if character.gestalt < cost:
        raise NotAllowed(f"That costs {cost} Gestalt; {character.name} has {character.gestalt}")
    if what in skills and skills[what].tier == "expert" and not ability_tier:
        raise NotAllowed("An Expert skill advances only with an Ability that supports it")
    character.gestalt -= cost
    play.step(f"{character.name}'s advance")
    if what not in skills:
        play.call(tally(f"advance in {what}", what, 1, d3=True, who=who))
        return
    tier, supported = skills[what].tier, bool(ability_tier)
    dice = 1 if (tier, supported) in (("basic", False), ("trained", True)) else 2
    more = {"skill": what, "tier": tier, "supported": supported, "rate": rate * ability_tier}
    play.call(tally(f"advance in {what}", "advance", dice, who=who, **more))


@commands("gm")
def encounter_check(play: Play, opponent: Name = "Infected", free: bool = True, secret: bool = False) -> None:
    state: Outbreak = play.state
    pay_risk(state, 0 if free else 5 - state.level)
    play.secret = secret
    play.step("the encounter check")
    pool = Pool(target=look_up(opponent, state.library.opponents, "opponent").attributes[1] // 10 * 10)
    play.call(Roll(purpose="encounter", title="Encounter check", detail=pool.model_dump(), secret=secret))


@commands("gm")
def buy_encounter(play: Play) -> None:
    pay_risk(play.state, 10)
    play.state.encounter += 1
    play.step("buying an encounter DoS")


class EncounterCheck(Check):
    def outcome(self, state: Outbreak, roll: Roll, choice: Choice) -> Outcome:
        net, thrown = self._net(state, roll), self.thrown(state, roll)
        headline = f"Encounter, {net} DoS" if net else "No encounter"
        return Outcome(headline=headline, lines=[f"{thrown.parts}: {say(thrown.degrees)}"], good=not net)

    def finish(self, play: Scene, roll: Roll, choice: Choice) -> None:
        play.state.encounter, play.state.hidden = self._net(play.state, roll), 0

    def _net(self, state: Outbreak, roll: Roll) -> int:
        rolled = self.thrown(state, roll).degrees
        return max(rolled + state.level * (rolled > 0 or state.rulings.ol_bonus == "always") - state.hidden, 0)


def pay_risk(state: Outbreak, cost: int) -> None:
    if state.risk < cost:
        raise NotAllowed(f"That costs {cost} Risk, and the GM has {state.risk}")
    state.risk -= cost


def _endure(play: Scene, who: str, pace: str) -> None:
    state, character = play.state, play.state.character(who)
    before, character.hunger = character.hunger, min(character.hunger + (8 if pace == "sleep" else 1), 9999)
    starved = character.hunger // 20
    character.fatigue = min(character.fatigue + starved - before // 20, 99)
    play.log(f"{character.name} needs Sustenance" * (character.hunger // 10 > before // 10))
    if pace == "sleep":
        character.fatigue, character.damage = min(starved, 99), 0
        character.hp = min(character.hp + (not character.injuries), character.max_hp)
    elif pace == "rest" and character.fatigue > starved:
        character.fatigue -= 1
    elif pace == "rest" and character.damage and not character.untreated():
        play.call(tally("rest", "rest", 1, d3=True, who=who, plus=character.bonus("S")))
    elif pace != "rest" and character.fatigue:
        play.call(checks.save_request(state, who, "Endurance", "Endurance against Fatigue", about="fatigue"))
    septic = character.viral * ("septic" in character.symptoms)
    if drain := character.untreated("open wound", "poisoned") + septic:
        harm.hurt(play, who, drain, "infection" if septic else "slashing")
