"""The usual way for dice that are thrown again to take the place of others."""

from collections import Counter

from adrenatray.core.dice import Die, Doubt, Throw


def kind_for_kind(dice: list[Die], due: list[int], throw: Throw) -> list[Die] | None:
    """Each new die replaces one of its kind among those at `due`. None if the throw holds others."""
    places = Counter(dice[at].kind for at in due)
    if Counter(die.kind for die in throw.dice if not die.doubt) - places:
        return None
    fitting, surplus = _fitting(throw.dice, places)
    if not fitting:
        return None
    lifted_first = sorted(due, key=lambda at: dice[at].seen in throw.lying)
    wrongly_lifted = {die.kind for at, die in enumerate(dice) if at not in due and die.seen not in throw.lying}
    result = list(dice)
    for die in fitting:
        at = next(at for at in lifted_first if dice[at].kind == die.kind)
        lifted_first.remove(at)
        new = die.model_copy(update={"first": dice[at].face})
        if not new.doubt and dice[at].seen in throw.lying and die.kind in wrongly_lifted:
            new.doubt = Doubt.WRONG_DIE
        if not new.doubt and surplus:
            new.doubt = Doubt.TOO_MANY
        result[at] = new
    return result


def _fitting(dice: list[Die], places: Counter[str]) -> tuple[list[Die], list[Die]]:
    """The dice that there are places for, sure ones first, and the doubted ones left over."""
    left = places.copy()
    fitting = []
    surplus = []
    for die in sorted(dice, key=lambda die: bool(die.doubt)):
        if left[die.kind] > 0:
            left[die.kind] -= 1
            fitting.append(die)
        elif die.kind in places:
            surplus.append(die)
    return fitting, surplus
