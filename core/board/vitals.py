"""Experience, wounds and actions."""

from adrenatray.core.board.state import EXTRA_ACTION, MASK, Board, BoardPlay, Survivor
from adrenatray.core.board.words import Say
from adrenatray.core.contract.bands import Band, band_index
from adrenatray.core.errors import refuse
from adrenatray.core.model import countable, small
from adrenatray.core.text.message import NOTHING, Message, term
from adrenatray.core.tray import flow


def set_xp(play: BoardPlay, who: str, value: int) -> None:
    state = play.state
    survivor = state.survivor(who)
    rises = band_index(value, state.rulings.starts) > band_index(survivor.xp, state.rulings.starts)
    survivor.xp = countable(value)
    if rises:
        level = term(state.level_at(survivor.xp).title())
        gift = _gift(survivor, state.level_at(survivor.xp))
        play.log(Say.reaches(name=survivor.name, level=level))
        play.banner(
            "cheer",
            gift,
            Say.in_band(name=survivor.name, level=level, danger=term(play.state.danger.title())),
            who,
            cue="skill",
        )
        play.tell(Say.reaches_told(name=survivor.name, level=level))


def _gift(survivor: Survivor, level: Band) -> Message:
    if level == "yellow":
        return term(EXTRA_ACTION)
    return term(survivor.skill_at(level)) or Say.choose_a_skill()


def why_out_of_play(state: Board, survivor: Survivor) -> Message:
    return NOTHING if state.is_alive(survivor) else Say.is_dead(name=survivor.name)


def why_too_few_actions(state: Board, survivor: Survivor, actions: int) -> Message:
    if reason := why_out_of_play(state, survivor):
        return reason
    left = state.actions_left(survivor)
    if actions <= left:
        return NOTHING
    return Say.that_takes_actions_has_left(count=actions, name=survivor.name, left=left)


def spend(state: Board, survivor: Survivor, actions: int = 1) -> None:
    refuse(why_too_few_actions(state, survivor, actions))
    survivor.spent += actions


def make_noise(play: BoardPlay, who: str) -> None:
    zone = play.state.zone(play.state.survivor(who).zone)
    zone.tokens = small(zone.tokens + 1)
    play.log(Say.put_noise_token_in(zone=zone.name))


def wound(play: BoardPlay, who: str, wounds: int) -> None:
    survivor = play.state.survivor(who)
    if survivor.has(MASK):
        survivor.discard(MASK)
        wounds -= 1
        play.log(Say.stops_wound_and_is_discarded(name=survivor.name, mask=term(MASK)))
    survivor.wounds = min(survivor.wounds + wounds, play.state.rulings.deadly_wounds)
    if not play.state.is_alive(survivor):
        kill(play, who)
    elif wounds:
        survivor.discards = min(survivor.discards + wounds, len(survivor.cards))
        _announce_wound(play, who)


def kill(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    survivor.wounds = play.state.rulings.deadly_wounds
    survivor.cards = []
    survivor.discards = 0
    _announce_death(play, who)


def follow_wounds(play: BoardPlay, who: str, before: int) -> None:
    """Of wounds that were set by hand. No card is taken, so that a slip of the finger loses nothing."""
    state = play.state
    survivor = state.survivor(who)
    if survivor.wounds > before and state.is_alive(survivor):
        _announce_wound(play, who)
    elif survivor.wounds > before:
        _announce_death(play, who)
        for roll in play.table.unfinished:
            if roll.who == who and not roll.dice:
                flow.lapse(play, roll)
    elif survivor.wounds < before:
        _take_down_banners(play, who)
        if before >= state.rulings.deadly_wounds:
            play.log(Say.is_alive(name=survivor.name))
            play.tell(Say.is_alive_told(name=survivor.name))
        else:
            play.log(Say.is_healed(name=survivor.name))
            play.tell(Say.is_healed_told(name=survivor.name))


def _take_down_banners(play: BoardPlay, who: str) -> None:
    """Those that tell of their earlier wounds."""
    play.table.banners = [each for each in play.table.banners if (each.who, each.tone) != (who, "alarm")]


def _announce_wound(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    left = play.state.rulings.deadly_wounds - survivor.wounds
    _take_down_banners(play, who)
    play.log(Say.is_wounded(name=survivor.name))
    play.banner("alarm", Say.is_wounded(name=survivor.name), Say.more_wounds_kill(count=left), who, cue="trouble")
    play.tell(Say.is_wounded_told(name=survivor.name))


def _announce_death(play: BoardPlay, who: str) -> None:
    survivor = play.state.survivor(who)
    _take_down_banners(play, who)
    play.log(Say.dies(name=survivor.name))
    anyone_left = any(play.state.is_alive(each) for each in play.state.survivors.values())
    play.banner(
        "alarm",
        Say.is_dead(name=survivor.name),
        NOTHING if anyone_left else Say.every_survivor_is_dead(),
        who,
        cue="fall",
    )
    play.tell(Say.dies_told(name=survivor.name))
