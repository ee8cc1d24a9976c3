"""How earlier releases behaved, put back one fault at a time, to show that each property of random play can fail."""

from unittest.mock import patch

from adrenatray.core.chronicles.actions.rolls import ActionRoll
from adrenatray.core.chronicles.combat import positions
from adrenatray.core.contract.play import Play
from adrenatray.core.contract.purpose import Secrecy
from adrenatray.core.history import asides, mending
from adrenatray.core.outbreak.actions import ActionCheck
from adrenatray.core.tray import moving_on

_share_out = positions.share_out
_new_number = Play.new_number
_in_place_of = mending._in_place_of


def _taps_as_typed_numbers(play, was, value, by, **limits):
    """The number that a tap led to is kept with its deed, and a mend comes to that number again."""
    earlier = dict(play.replaying.ids) if play.replaying else {}
    number = earlier.get("tapped to", _new_number(play, was, value, by, **limits))
    play.record.deed.ids.append(("tapped to", number))
    return number


def _told_as_before(stored, first_played, link):
    link.entry.story = stored.story
    return _in_place_of(stored, first_played, link)


def _nothing(*args, **more):
    pass


def _shared_out_once(state):
    if state.fight and not state.fight.shared.among:
        _share_out(state)


# By fault: the property that catches it, the game, and what is put back.
OLD_WAYS = {
    "moving on past a roll": (
        "a_hasty_table_ends_as_a_careful_one",
        "chronicles",
        moving_on,
        "clear_the_tray",
        _nothing,
    ),
    "taps as typed numbers": (
        "a_mended_roll_ends_as_a_right_one",
        "chronicles",
        Play,
        "new_number",
        _taps_as_typed_numbers,
    ),
    "a story that no mend retells": (
        "a_mended_roll_ends_as_a_right_one",
        "free",
        mending,
        "_in_place_of",
        _told_as_before,
    ),
    "asides as steps": ("undo_then_redo_is_the_identity", "board", asides, "are_aside", lambda changes: not changes),
    "attacks shared once": ("attacks_dealt_equal_attacks_made", "chronicles", positions, "share_out", _shared_out_once),
    "secrets that count at once": (
        "no_secret_leaks",
        "chronicles",
        ActionRoll,
        "secrecy",
        lambda self: Secrecy.GMS_OWN,
    ),
    "a check that stays due": (
        "the_offered_moves_reach_the_next_round",
        "outbreak",
        ActionCheck,
        "cancelled",
        _nothing,
    ),
}


def old_way(name):
    return patch.object(*OLD_WAYS[name][2:])
