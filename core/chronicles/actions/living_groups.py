"""Groups of the living: their five ratings, and winning them over."""

from collections.abc import Mapping
from typing import Any

from adrenatray.core.chronicles.action import Result
from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.actions.words import Say
from adrenatray.core.chronicles.library import Action, Dl
from adrenatray.core.chronicles.lookups import Oracle, d6_row
from adrenatray.core.chronicles.state.campaign import Chronicles, ChroniclesPlay
from adrenatray.core.chronicles.state.people import BEST_RATING, MOST_LIVING_GROUPS, TRAITS, LivingGroup, Rating, Trait
from adrenatray.core.contract.commands import Commands, Repeat
from adrenatray.core.dice import ANY
from adrenatray.core.errors import BadInput, NotAllowed
from adrenatray.core.model import OptionalName, free_name, spelled
from adrenatray.core.state.deeds import Activity
from adrenatray.core.state.table import Outcome, Roll
from adrenatray.core.text.message import Message, joined, term, verbatim

commands = Commands()
_UNNAMED = "Living group"
_RATINGS: dict[Trait, tuple[str, ...]] = {
    "size": ("Tiny", "Small", "Typical", "Substantial", "Large", "Vast"),
    "disposition": ("Hostile", "Unfriendly", "Suspicious", "Cautious", "Friendly", "Peace-loving"),
    "morale": ("Failing", "Low", "Uninspired", "Optimistic", "High", "Unshakable"),
    "leadership": ("Abysmal", "Weak", "Limited", "Adequate", "Strong", "Superb"),
    "resources": ("Dirt-poor", "Scarce", "Frugal", "Acceptable", "Prosperous", "Lavish"),
}
_MANNERS = (Say.hostile(), Say.unfriendly(), Say.suspicious(), Say.cautious(), Say.friendly(), Say.peace_loving())


def name_of_rating(trait: Trait, rating: int) -> Message:
    return term(_RATINGS[trait][rating - 1])


def manner(ratings: Mapping[Trait, int]) -> Message:
    """How their Disposition has them treat the Survivors."""
    return _MANNERS[ratings["disposition"] - 1]


def describe(ratings: Mapping[Trait, int]) -> list[Message]:
    return [
        Say.rated(trait=term(trait.title()), rating=ratings[trait], name=name_of_rating(trait, ratings[trait]))
        for trait in TRAITS
    ]


@commands("gm", activity=Activity.PREPARING)
def add_living_group(
    play: ChroniclesPlay,
    name: OptionalName = "",
    ratings: dict[Trait, Rating] | None = None,
    secret: bool = True,
) -> None:
    """A die is called for each rating that is not given."""
    state = play.state
    if len(state.living_groups) >= MOST_LIVING_GROUPS:
        raise NotAllowed(Say.too_many_groups(most=MOST_LIVING_GROUPS))
    _check_name(name, _names(state))
    play.secret = secret
    play.step(Say.the_group(name=name or term(_UNNAMED)))
    chosen = ratings or {}
    if len(chosen) == len(TRAITS):
        _keep(play, name, chosen, secret)
    else:
        play.call(RatingsRoll(name=name, chosen=chosen).roll(verbatim(name) or term(_UNNAMED), secret=secret))


class RatingsRoll(Oracle):
    key = "living group"

    name: str = ""
    chosen: dict[Trait, Rating] = {}

    def wanted(self, state: Chronicles, roll: Roll) -> dict[str, int]:
        return {ANY: len(self._open_traits)}

    def hints(self, state: Chronicles, roll: Roll) -> list[Message]:
        return [Say.a_die_each_for(traits=joined(term(trait.title()) for trait in self._open_traits))]

    def read(self, state: Chronicles, roll: Roll) -> Outcome:
        ratings = self._ratings(state, roll)
        if len(ratings) < len(TRAITS):
            return Outcome(headline=Say.too_few_dice_for_group(), good=False)
        headline = joined(name_of_rating(trait, ratings[trait]) for trait in ("size", "disposition"))
        return Outcome(headline=headline, lines=[joined(describe(ratings), ". "), manner(ratings)])

    def follow(self, play: ChroniclesPlay, roll: Roll) -> None:
        ratings = self._ratings(play.state, roll)
        if len(play.state.living_groups) >= MOST_LIVING_GROUPS:
            play.log(Say.too_many_groups(most=MOST_LIVING_GROUPS))
        elif len(ratings) == len(TRAITS):
            _keep(play, self.name, ratings, roll.secret)

    @property
    def _open_traits(self) -> list[Trait]:
        return [trait for trait in TRAITS if trait not in self.chosen]

    def _ratings(self, state: Chronicles, roll: Roll) -> dict[Trait, int]:
        rolled = [d6_row(state, face) for face in roll.faces()]
        return self.chosen | dict(zip(self._open_traits, rolled, strict=False))


@commands("gm", repeat=Repeat.COUNTS, activity=Activity.PREPARING)
def edit_living_group(play: ChroniclesPlay, group: str, field: str, value: Any) -> None:
    """`field` is "name", "notes", "secret", or a rating such as "ratings.morale"."""
    state = play.state
    found = state.living_group(group)
    others = [name for key, name in state.living_groups.peek("name").items() if key != group]
    play.edit(found, field, value, None, ("name", "notes", "secret", "ratings"))
    if len(found.ratings) < len(TRAITS):
        raise BadInput(Say.group_needs_every_rating())
    _check_name(found.name, others)
    play.secret = found.secret
    play.step(Say.change_to_group(name=found.name))


@commands("gm", activity=Activity.PREPARING)
def remove_living_group(play: ChroniclesPlay, group: str) -> None:
    found = play.state.living_group(group)
    play.secret = found.secret
    play.step(Say.removing_group(name=found.name))
    del play.state.living_groups[group]


@commands("gm", activity=Activity.PLAY)
def win_over(play: ChroniclesPlay, group: str, who: str, action: Action = "convince", dl: Dl = 0) -> None:
    """One effort. The roll does not name a group that is secret."""
    found = play.state.living_group(group)
    name = term(action.title())
    play.step(Say.calling(name=play.state.survivor(who).name, action=name))
    title = Say.to_win_them_over(action=name) if found.secret else Say.to_win_over(action=name, group=found.name)
    play.call(EffortRoll(action=action, dl=dl, group=group).roll_for(who, title))


class EffortRoll(ActionRoll):
    """However many its successes, it raises a group's Disposition by 1."""

    key = "effort"

    group: str

    def tell(self, state: Chronicles, who: str, result: Result) -> list[Message]:
        group = state.living_groups.get(self.group)
        if group is None:
            return []
        if not result.successes:
            return [Say.they_are_unmoved()]
        if group.secret:
            return [Say.they_warm_to_survivors()]
        rating = _warmer(group)
        return [Say.disposition_is_now(group=group.name, rating=rating, name=name_of_rating("disposition", rating))]

    def carry_out(self, play: ChroniclesPlay, who: str, result: Result) -> None:
        super().carry_out(play, who, result)
        if result.successes and (group := play.state.living_groups.get(self.group)):
            group.ratings["disposition"] = _warmer(group)


def _warmer(group: LivingGroup) -> int:
    return min(group.ratings["disposition"] + 1, BEST_RATING)


def _names(state: Chronicles) -> list[str]:
    return list(state.living_groups.peek("name").values())


def _check_name(name: str, taken: list[str]) -> None:
    if spelled(name, taken) in taken:
        raise BadInput(Say.group_name_taken(name=spelled(name, taken)))


def _keep(play: ChroniclesPlay, name: str, ratings: Mapping[Trait, int], secret: bool) -> None:
    """With no name, or one that was taken while its dice were awaited, it gets a number."""
    taken = _names(play.state)
    if not name or spelled(name, taken) in taken:
        name = free_name(_UNNAMED, taken)
    in_order = {trait: ratings[trait] for trait in TRAITS}
    play.state.living_groups[play.new_id("group")] = LivingGroup(name=name, ratings=in_order, secret=secret)
    play.log(Say.kept_in_notes(name=name))
