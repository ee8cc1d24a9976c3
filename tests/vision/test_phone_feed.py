import threading

import numpy as np
import pytest

from adrenatray.core.errors import NotAllowed
from adrenatray.vision.cameras import CameraLost
from adrenatray.vision.cameras.phone import PhoneFeed
from adrenatray.vision.markup import jpeg


def test_frames_keep_the_phones_timing_and_stale_ones_are_dropped():
    now = [100.0]
    feed = PhoneFeed(lambda: now[0])
    frames = feed.frames(threading.Event(), threading.Event())

    def arrives(at, stamp, shade):
        now[0] = at
        feed.receive("a", stamp, jpeg(np.full((32, 32, 3), shade, np.uint8)))

    def taken():
        second, picture = next(frames)
        return round(second, 3), int(picture[0, 0, 0])

    arrives(100.0, 5.0, 10)
    assert taken() == (100.0, 10)
    arrives(100.3, 5.1, 20)  # held up on the way
    arrives(100.31, 5.05, 30)  # overtaken
    arrives(101.0, 5.2, 40)  # too late
    assert taken() == (100.1, 20)
    for step in range(9):  # its clock stood still for a while
        arrives(102 + step / 10, 5.3 + step / 10, 50)
    assert taken() == (102.8, 50)
    now[0] = 110
    with pytest.raises(CameraLost, match="not sending"):
        next(frames)


def test_frames_are_as_far_apart_as_they_were_taken_however_long_each_is_on_its_way():
    now = [100.0]
    feed = PhoneFeed(lambda: now[0])
    frames = feed.frames(threading.Event(), threading.Event())
    picture = jpeg(np.zeros((32, 32, 3), np.uint8))
    seconds = []
    for step, lag in enumerate([0.06, 0.04, 0.02, *[0.06] * 10]):
        now[0] = 100 + step / 15 + lag
        feed.receive("a", 5 + step / 15, picture)
        seconds.append(next(frames)[0])
    assert np.diff(seconds) == pytest.approx(1 / 15)


@pytest.mark.parametrize("jump", [-3600, -1, 3600])
def test_a_phone_whose_stamps_jump_is_heard_again_in_order(jump):
    now = [100.0]
    feed = PhoneFeed(lambda: now[0])
    frames = feed.frames(threading.Event(), threading.Event())
    picture = jpeg(np.zeros((32, 32, 3), np.uint8))
    feed.receive("a", 5000, picture)
    for step in range(1, 11):
        now[0] = 100 + step / 20
        feed.receive("a", 5000 + jump + step / 20, picture)
    assert next(frames)[0] == pytest.approx(100.5)


def test_a_second_phone_is_refused_and_changes_nothing():
    feed = PhoneFeed(lambda: 100)
    feed.receive("a", 1, jpeg(np.zeros((32, 48, 3), np.uint8)))
    with pytest.raises(NotAllowed, match="Another phone"):
        feed.receive("b", 1, jpeg(np.zeros((16, 16, 3), np.uint8)))
    assert feed.obtained == "48×32"
