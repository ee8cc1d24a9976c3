import random
import statistics
from collections import Counter

import pytest

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.live.lookout import Lookout
from adrenatray.vision.reader import NOTHING_KNOWN, Reader
from adrenatray.vision.render.film import TUNGSTEN
from adrenatray.vision.simulated import Prop, SimulatedCamera
from tests.rigs.staging import Stage, black, shown, white


def only(reported):
    assert len(reported) == 1
    return reported[0]


@pytest.mark.parametrize("fps", [8, 15, 60])
def test_a_throw_is_reported_once_soon_after_it_stops_at_any_frame_rate(fps):
    stage, dice = Stage(fps=fps), white(2, 3, 5) + black(4)
    stage.camera.throw(dice)
    settled = only(stage.watch(more=2))
    assert shown(settled.reading.dice) == shown(dice)
    assert settled.time - stage.camera.free_at < max(0.3, 3.1 / fps)


def test_a_first_throw_is_not_held_up_by_the_tilt_being_unknown():
    def wait(seed):
        stage = Stage(seed=seed, fps=30, dice_set=DiceSet())
        stage.camera.throw(white(2, 3, 4, 5) + black(2, 3, 4, 5))
        return only(stage.watch()).time - stage.camera.stopped_at

    assert statistics.mean([wait(2), wait(5)]) < 0.125


def test_noise_flicker_and_exposure_hunting_neither_hide_nor_repeat_a_throw():
    stage, dice = Stage(), white(2, 6, 5) + black(3)
    stage.camera.film.noise, stage.camera.film.flicker, stage.camera.film.hunting = 7, 0.06, 0.22
    stage.camera.throw(dice)
    assert shown(only(stage.watch(more=4)).reading.dice) == shown(dice)


def test_the_edge_of_a_swaying_shadow_is_not_waited_for_as_a_rolling_die():
    camera = SimulatedCamera(1, 720, 480)
    camera.film.lamp = TUNGSTEN
    camera.lean_over(4, hard=True, sways=True)
    lookout = Lookout(Reader(DiceSet()), camera.die_px, [])
    glimpses = [lookout.look(camera.frame(tick / 5), tick / 5, NOTHING_KNOWN, closely=True) for tick in range(20)]
    assert [glimpse.time for glimpse in glimpses if glimpse.stirring] == []


def test_a_bumped_table_is_no_throw():
    stage = Stage()
    only(stage.throw(white(2, 3, 5, 5)))
    stage.camera.bump()
    assert stage.watch(more=1) == []


def test_nothing_is_read_while_a_hand_is_over_the_dice():
    stage, dice = Stage(), white(2, 3, 4, 5)
    stage.camera.throw(dice)
    stage.camera.free_at -= 0.4
    stage.camera.pick_up([], linger=2)
    settled = only(stage.watch())
    assert settled.time > stage.camera.free_at - 0.2
    assert shown(settled.reading.dice) == shown(dice)


def test_a_hand_that_only_hovers_repeats_nothing():
    stage = Stage()
    only(stage.throw(white(2, 3, 4)))
    stage.camera.pick_up([], linger=7)
    assert stage.watch(more=6) == []


def test_the_same_faces_thrown_again_count_again():
    stage = Stage()
    only(stage.throw(white(4, 4)))
    stage.camera.sweep()
    assert shown(only(stage.throw(white(4, 4))).reading.dice) == shown(white(4, 4))


def test_a_second_handful_is_reported_alone_with_the_first_still_lying():
    stage = Stage()
    first = only(stage.throw(white(2, 3, 4)))
    second = only(stage.throw(black(5, 6)))
    assert shown(second.reading.dice) == shown(black(5, 6))
    assert {die.name for die in second.lying} == {die.name for die in first.reading.dice}


def test_a_head_that_comes_up_a_head_again_is_a_new_throw():
    stage = Stage()
    only(stage.throw(white(1, 3) + black(1, 4)))
    stage.camera.pick_up([die for die in stage.camera.lying if (die.colour, die.face) == ("black", 1)])
    assert shown(only(stage.throw(black(1))).reading.dice) == shown(black(1))


def test_a_neighbour_that_is_knocked_over_is_not_thrown_anew():
    stage = Stage()
    first = only(stage.throw(white(2, 3) + black(1, 4)))
    stage.camera.pick_up([stage.camera.lying[2]])
    settled = only(stage.throw(black(6), knock=stage.camera.lying[2]))
    assert shown(settled.reading.dice) == shown(black(6))
    assert next(die.name for die in first.reading.dice if die.face == 4) in {die.name for die in settled.lying}


def test_scooping_the_dice_up_reports_nothing():
    stage = Stage()
    only(stage.throw(white(2, 3, 4, 5, 6)))
    stage.camera.sweep()
    assert stage.watch(more=1) == []


@pytest.mark.parametrize("mishap", ["cocked", "stacked", "glare", "edge"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_awkward_die_is_asked_about(mishap, seed):
    stage = Stage(seed)
    only(stage.throw(white(2, 3, 4, 5, 2, 3)))
    stage.camera.sweep()
    assert not only(stage.throw([*white(2, 3, 4), Prop("white", 5, mishap=mishap)])).reading.sure


def test_dice_in_view_after_an_outage_are_not_counted():
    stage = Stage()
    stage.camera.throw(white(2, 3))
    stage.now = stage.camera.free_at
    stage.watcher.overlook_what_lies()
    assert stage.watch(more=1) == []
    assert shown(only(stage.throw(white(5))).reading.dice) == shown(white(5))


def test_40_throws_with_none_lost_doubled_or_silently_wrong():
    chance, stage, tally = random.Random(7), Stage(7, fps=12, width=720, height=480), Counter()
    camera, film = stage.camera, stage.camera.film
    for number in range(40):
        film.noise, film.flicker, film.hunting = chance.choice([(2, 0, 0), (5, 0.04, 0), (2, 0, 0.15)])
        heads = [die for die in camera.lying if (die.colour, die.face) == ("black", 1)]
        how, knock = chance.choice(["swept", "swept", "handful", "bumped"]), None
        dice = white(*chance.choices(range(1, 7), k=chance.randint(1, 5))) + black(
            *chance.choices([1, 1, 2, 3, 4, 5, 6], k=2)
        )
        if heads:
            how, dice = (
                chance.choice(["reroll", "knocked", "swept reroll"]),
                black(*chance.choices(range(1, 7), k=len(heads))),
            )
            camera.pick_up(camera.lying if how == "swept reroll" else heads)
            knock = chance.choice(camera.lying) if how == "knocked" and camera.lying else None
        elif how == "bumped":
            camera.bump()
        if how in ("swept", "bumped") or len(camera.lying) > 7:
            camera.sweep()
            knock = None
        reported = stage.throw(dice, knock=knock)
        assert len(reported) == 1, f"throw {number} ({how}) was reported {len(reported)} times"
        reading = reported[0].reading
        assert shown(reading.dice) == shown(dice) or not reading.sure, f"throw {number} ({how}) was silently wrong"
        tally.update([how, "sure" if reading.sure else "asked"])
    assert min(tally[how] for how in ("reroll", "knocked", "swept reroll", "handful", "bumped")) >= 1
    assert tally["asked"] <= 5
