"""What real tables do to a tray, from pixels to the table's state."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from adrenatray.vision.render.film import TUNGSTEN
from adrenatray.vision.simulated import Prop
from tests.rigs.server import until
from tests.rigs.tabletop import Tabletop

AT_ONCE_S = 0.4


def dice(ordinary=(), mastery=()):
    return [Prop("white", face) for face in ordinary] + [Prop("black", face) for face in mastery]


def faces(thrown):
    """Of dice that nobody was asked about."""
    assert [die["doubt"] for die in thrown if die["doubt"]] == []
    return Counter((die["kind"], die["face"]) for die in thrown)


def expected(props):
    return Counter(("ordinary" if prop.colour == "white" else "mastery", prop.face) for prop in props)


POOL = dice((2, 3, 4, 5, 6, 6), (3, 5))  # a Kendoka's attack


@pytest.fixture
def top(own_data):
    """Ann has claimed the tray for an attack."""
    with closing(Tabletop(own_data)) as top:
        top.ann, top.bo = top.survivor("Ann"), top.survivor("Bo")
        top.do("add_enemies", enemy="Walker", count=30)
        top.do("next_phase")
        top.do("claim", who=top.ann)
        yield top


@pytest.fixture
def bo_waits(top):
    """Ann's dice are counted and still lie there."""
    top.throw(POOL)
    assert faces(top.roll["dice"]) == expected(POOL)
    top.do("claim", who=top.bo)
    return top


def assert_read_at_once(top, thrown):
    top.tray.throw(thrown)
    top.watch(until=top.tray.stopped_at + AT_ONCE_S)
    assert faces(top.roll["dice"]) == expected(thrown)
    top.watch(more=3)
    assert (len(top.roll["throws"]), top.table["loose"]) == (1, [])


def assert_no_throw_and_still_watching(top):
    top.watch(more=1.5)
    assert (top.roll["who"], top.roll["dice"], top.table["loose"]) == (top.bo, [], [])
    top.tray.sweep()
    top.throw(POOL)
    assert faces(top.roll["dice"]) == expected(POOL)


@pytest.mark.parametrize(
    "shadow",
    [{"seconds": 3}, {"seconds": 3, "hard": True, "sways": True}, {"seconds": 0.9}],
    ids=["arrives", "sways", "leaves"],
)
def test_a_shadow_holds_nothing_up(top, shadow):
    top.tray.lean_over(**shadow)
    assert_read_at_once(top, POOL)


def test_white_dice_stay_white_when_the_lamp_is_switched(top):
    top.tray.film.lamp = TUNGSTEN
    assert_read_at_once(top, POOL)


def test_a_hand_that_waits_in_the_tray_holds_nothing_up(top):
    top.tray.wait_with_hand(3)
    assert_read_at_once(top, POOL)


def test_sorting_counted_dice_is_not_the_next_players_throw(bo_waits):
    bo_waits.tray.sort(bo_waits.tray.lying[:3], False)
    assert_no_throw_and_still_watching(bo_waits)


def test_sorting_with_a_fingertip_over_the_pips_is_no_throw(bo_waits):
    bo_waits.tray.sort(bo_waits.tray.lying[:3], True)
    assert_no_throw_and_still_watching(bo_waits)


@pytest.mark.parametrize("tips", [False, True], ids=["slides", "tips"])
def test_only_the_new_dice_count_when_they_knock_lying_ones(bo_waits, tips):
    thrown = dice(mastery=(2, 4))
    bo_waits.throw(thrown, knock=bo_waits.tray.lying[0], tips=tips)
    assert faces(bo_waits.roll["dice"]) == expected(thrown)


def test_a_die_knocked_over_in_a_reroll_keeps_its_face(top):
    top.throw(dice((2, 3, 4, 5, 6, 6), (1, 5)))
    top.tray.pick_up([die for die in top.tray.lying if die.face == 1])
    top.throw(dice(mastery=(4,)), knock=next(die for die in top.tray.lying if die.face == 3))
    assert faces(top.roll["dice"]) == expected(dice((2, 3, 4, 5, 6, 6), (4, 5)))


def test_an_arm_over_one_die_makes_one_whole_throw_when_it_leaves(top):
    top.tray.wait_with_hand(2.5)
    top.tray.throw([replace(POOL[0], mishap="hidden"), *POOL[1:]])
    top.watch(more=1)
    assert top.roll["dice"] == []
    assert "A hand is over a die" in top.page()
    top.watch(more=2)
    assert (faces(top.roll["dice"]), len(top.roll["throws"])) == (expected(POOL), 1)


def test_refocusing_is_no_throw(bo_waits):
    bo_waits.tray.refocus()
    assert_no_throw_and_still_watching(bo_waits)


@pytest.mark.parametrize("left", [8, 1])
def test_a_nudged_tray_is_no_throw(bo_waits, left):
    if taken := bo_waits.tray.lying[left:]:
        bo_waits.tray.pick_up(taken)
    bo_waits.watch()
    bo_waits.tray.nudge()
    assert_no_throw_and_still_watching(bo_waits)


def test_a_stream_that_changes_size_is_no_throw(bo_waits):
    bo_waits.tray.film.scale = 0.75
    assert_no_throw_and_still_watching(bo_waits)


def test_a_repeated_frame_is_not_taken_for_rest(top):
    top.tray.throw(POOL)
    top.tray.freeze(1)
    top.watch()
    assert (faces(top.roll["dice"]), len(top.roll["throws"])) == (expected(POOL), 1)


def test_a_die_thrown_again_counts_on_its_old_place_and_face(top):
    top.throw(dice((2, 3, 4, 5, 6, 6), (1, 5)))
    head = next(die for die in top.tray.lying if die.face == 1)
    top.tray.pick_up([head])
    top.throw([head])
    assert len(top.roll["throws"]) == 2
    assert [(die["face"], die["doubt"]) for die in top.roll["dice"] if die["first"]] == [(1, "")]


def test_a_die_set_down_by_hand_is_asked_about_only_while_dice_are_due(top):
    top.throw(POOL[1:])
    top.tray.put_down(POOL[0])
    top.watch()
    assert "Is this 2 part of the throw?" in top.page()
    top.do("correct", roll=top.roll["id"], index=[bool(die["doubt"]) for die in top.roll["dice"]].index(True))
    top.tray.put_down(POOL[1])
    top.watch()
    assert (faces(top.roll["dice"]), top.table["loose"]) == (expected(POOL), [])


def test_the_demo_shows_hands_and_shadows(start, browse):
    server = start("demo")
    gm = browse(server.url)
    gm.get_by_role("button", name="Disturb the tray…").click()
    gm.get_by_role("button", name="Lean over it").click()
    gm.click("#dial-s1 .face")
    gm.get_by_role("button", name="Throw badly…").click()
    gm.get_by_role("button", name="Under a hand").click()
    expect(gm.locator("#hand")).to_be_visible()
    roll = until(lambda: server.table["roll"]["dice"] and server.table["roll"])
    assert (len(roll["dice"]), len(roll["throws"])) == (8, 1)
