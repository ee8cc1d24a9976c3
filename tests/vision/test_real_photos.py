"""Real photos and clips. Each one that the reader fails on is listed by name, so that any new failure shows."""

import tomllib
from pathlib import Path

import pytest

from adrenatray.vision.cameras import Recording
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from benchmark.accuracy import clips, foreign, read_photos
from benchmark.colours import WHITE_DICE, white_dice_under_tungsten
from benchmark.scoring import READ_WITH, figures_of, rows_of, sources

KNOWN = tomllib.loads(Path(__file__).with_name("known_failures.toml").read_text("utf-8"))
OUTCOMES = ["right", "asked", "wrong", "silent"]  # from the best to the worst; "wrong" was asked about too
EVERY = {"d6-test": 3, "d6-more": 2, "d6-hard": 12, "numeral-d6": 10, "d10": 4, "d20": 3, "mixed": 2, "rpg": 5}


def outcome(throw):
    figures = figures_of([throw])
    if figures.silent:
        return "silent"
    if not figures.right:
        return "wrong"
    return "asked" if figures.asked else "right"


def outcomes(group):
    part = slice(None, None, EVERY[group])
    found = {}
    for source in sources(group):
        labels = rows_of(source / "labels.jsonl")[part]
        throws = read_photos(source, DiceSet(READ_WITH[group]), part)
        found |= {
            f"{source.name}/{label['image']}": outcome(throw) for label, throw in zip(labels, throws, strict=True)
        }
    return found


@pytest.mark.parametrize("group", EVERY)
def test_no_photo_from_a_source_never_trained_on_is_read_worse_than_is_known(real_dice, group):
    found = outcomes(group)
    known = KNOWN.get(group, {})
    assert found
    assert known.keys() <= found.keys()
    worse = {
        photo: got for photo, got in found.items() if OUTCOMES.index(got) > OUTCOMES.index(known.get(photo, "right"))
    }
    assert worse == {}


def test_a_printed_tray_that_was_kept_out_of_training_holds_no_dice(real_dice):
    assert [reading.dice for _, reading in read_photos(real_dice / "negative" / "bloodbowl-tray")] == [[], []]


def test_coins_and_empty_trays_hold_no_dice_though_most_were_trained_on(real_dice):
    throws = [throw for source in sources("negative") for throw in read_photos(source, part=slice(None, None, 5))]
    assert throws
    assert [reading.dice for _, reading in throws] == [[]] * len(throws)


def test_real_dice_of_another_shape_are_asked_about(real_dice):
    taken, dice = foreign("mixed", "mixed", slice(None, None, 3))
    assert taken == 0
    assert dice > 30


def test_real_clips(real_dice):
    for folder in sources("video"):
        figures = clips(folder)
        assert (figures.right, figures.asked) == (1, 0), folder.name


@pytest.mark.parametrize("kind", ["calm", "camera", "hands", "knocks", "light"])
def test_staged_clips(real_dice, kind):
    assert clips(real_dice / "staged" / kind, slice(None, None, 3)).right == 1


def test_white_dice_are_white_under_a_warm_lamp(real_dice):
    naming = white_dice_under_tungsten(real_dice / WHITE_DICE, slice(None, None, 3))
    assert naming.right >= 0.97 * naming.dice > 100


@pytest.mark.parametrize(
    ("clip", "colours"),
    [
        ("unr-tiradas/tirada_1.mp4", ["red"] * 5),
        ("unr-tiradas/tirada_2.mp4", ["red"] * 5),
        ("unr-shadow/shadow_leaves.mp4", ["red"] * 5),
        ("wetzler/dice_video_1.mp4", ["white"] * 2),
    ],
)
def test_neither_a_green_table_nor_a_shadow_colours_the_dice(real_dice, clip, colours):
    path = real_dice / "video" / clip
    (roll, *_) = next(row["rolls"] for row in rows_of(path.parent / "rolls.jsonl") if row["video"] == path.name)
    still = (roll["settled_from_s"] + roll["settled_to_s"]) / 2
    frame = next(frame for at, frame in Recording(path).as_fast_as_possible() if at > still)
    assert [colour.name for colour in Reader(DiceSet()).read(frame).colours] == colours
