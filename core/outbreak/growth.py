"""What Survival Points and Gestalt Levels buy between encounters."""

from typing import Annotated, Literal

from pydantic import Field

from adrenatray.core.contract.commands import Commands
from adrenatray.core.errors import NotAllowed, refuse
from adrenatray.core.model import Name, Small, named
from adrenatray.core.outbreak.character import ATTRIBUTES, Character
from adrenatray.core.outbreak.state import Outbreak, OutbreakPlay
from adrenatray.core.outbreak.tallies import AttributeAdvance, SkillAdvance
from adrenatray.core.outbreak.words import Say
from adrenatray.core.text.message import NOTHING, Message, term

commands = Commands()
Purchase = Literal["morale", "sanity", "gestalt"]
GESTALT_SP = 250
_MORALE_SP = 100
_SANITY_SP = 200
_OFF_FOR_EACH_WB = 10


def price(character: Character, what: Purchase) -> int:
    if what == "gestalt":
        return GESTALT_SP
    full = _MORALE_SP if what == "morale" else _SANITY_SP
    return max(full - _OFF_FOR_EACH_WB * character.bonus("W"), 0)


def why_not_buy(character: Character, what: Purchase) -> Message:
    if character.sp < price(character, what):
        return Say.that_costs_sp_has(price=price(character, what), name=character.name, sp=character.sp)
    if what == "sanity" and not character.insanity:
        return Say.has_no_insanity(name=character.name)
    return NOTHING


@commands("own")
def buy(play: OutbreakPlay, who: str, what: Purchase) -> None:
    character = play.state.check_alive(who)
    refuse(why_not_buy(character, what))
    cost = price(character, what)
    character.sp -= cost
    match what:
        case "morale":
            character.morale += 1
        case "sanity":
            character.insanity -= 1
        case "gestalt":
            character.gestalt += 1
    play.step(
        Say.what_of(name=character.name, what=term(what)),
        Say.pays_sp_for_1(name=character.name, cost=cost, what=term(what.title())),
    )


@commands("own")
def advance(
    play: OutbreakPlay, who: str, what: Name, ability_tier: Annotated[int, Field(ge=0, le=5)] = 0, rate: Small = 0
) -> None:
    """A skill or an attribute. `ability_tier` and its `rate` a tier are for an Ability that is not on the sheet."""
    character = play.state.check_alive(who)
    skills = play.state.library.skills
    what = named(what, [*skills, *ATTRIBUTES.values()], Say.skill_or_attribute())
    play.step(Say.advance_of(name=character.name))
    if what not in skills:
        attribute = named(what, ATTRIBUTES.values(), Say.attribute())
        cost = character.score(attribute) // 10
        pay_gestalt(character, cost)
        play.call(
            AttributeAdvance(attribute=attribute, d3=True, gestalt=cost).roll(Say.advance_in(what=term(what)), who)
        )
        return
    pay_gestalt(character, 1)
    tier = skills[what].tier
    supported = ability_tier > 0 or is_supported(play.state, character, what)
    if tier == "expert" and not supported:
        raise NotAllowed(Say.expert_skill_advances_only_with_ability())
    one_die = (tier == "basic" and not supported) or (tier == "trained" and supported)
    gain = SkillAdvance(dice=1 if one_die else 2, skill=what, tier=tier, supported=supported, rate=rate * ability_tier)
    gain.rate += _rate(play.state, character, what)
    gain.gestalt = 1
    play.call(gain.roll(Say.advance_in(what=term(what)), who))


def is_supported(state: Outbreak, character: Character, skill: str) -> bool:
    names = state.occasion(character, skill).skill
    return any(
        learned.names_any(trait.supports + trait.studies, names) for _, learned, trait in state.traits(character)
    )


def _rate(state: Outbreak, character: Character, skill: str) -> int:
    occasion = state.occasion(character, skill)
    studying = [each for _, each, trait in state.traits(character) if each.names_any(trait.studies, occasion.skill)]
    return sum(learned.tier for learned in studying) + state.boost(character, "rate", occasion)


def pay_gestalt(character: Character, cost: int) -> None:
    if character.gestalt < cost:
        raise NotAllowed(Say.that_costs_gestalt_has(cost=cost, name=character.name, gestalt=character.gestalt))
    character.gestalt -= cost
