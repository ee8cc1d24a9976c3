"""How fast and how cheap reading is, against OpenCV's blob detector."""

import statistics
import time
import timeit
from contextlib import closing

import cv2
import psutil

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from benchmark.stream import DICE, Stream, delays, pack, results, throws, until_watching
from tests.rigs.server import Server, adrenatray
from tests.rigs.staging import still_of

EVERY_SHAPE = [Prop("red", face, shape) for shape in ("d4", "d6", "d8", "d10", "d12", "d20") for face in (2, 3)]
THROWS = 21
_UNTIL_STILL_S = 3  # the last throw is swept away first
_WATCHED_S = 10


def report() -> None:
    _one_frame()
    _from_a_stream()


def _one_frame() -> None:
    frame = still_of(DICE, width=1280, height=720)
    reader = Reader(DiceSet())
    polyhedral = Reader(DiceSet("polyhedral"))
    shapes = still_of(EVERY_SHAPE, width=1280, height=720)
    blobs = cv2.SimpleBlobDetector_create()
    size = statistics.median(die.size for die in reader.read(frame).dice)
    assert len(reader.read(frame, size).dice) == 12
    for name, job in {
        "reader, scale locked": lambda: reader.read(frame, size),
        "polyhedral, the same d6": lambda: polyhedral.read(frame, size),
        "polyhedral, of six shapes": lambda: polyhedral.read(shapes, size),
        "SimpleBlobDetector": lambda: blobs.detect(frame),
    }.items():
        print(f"720p frame, 12 dice: {name} {statistics.median(timeit.repeat(job, number=1, repeat=60)) * 1000:.1f} ms")
    runs = timeit.repeat(lambda: adrenatray("resolve", "--ordinary", 6), number=1, repeat=5)
    print(f"resolve, start to end: {statistics.median(runs):.2f} s")


def _from_a_stream() -> None:
    film = pack(throws(THROWS))
    with closing(Stream()) as stream, closing(Server("serve", "--camera", stream.url, "--no-bluetooth")) as server:
        until_watching(server)
        stream.play(film)
        first, *later = delays(stream.stops, results(server, THROWS))
        print(f"dice stop to screen, 720p stream: first {first * 1000:.0f} ms, then", end=" ")
        print(f"median {statistics.median(later) * 1000:.0f} ms, worst {max(later) * 1000:.0f} ms", flush=True)
        time.sleep(_UNTIL_STILL_S)
        process = psutil.Process(server.process.pid)
        load = process.cpu_percent(_WATCHED_S)
        megabytes = process.memory_info().rss / 1e6
        print(f"watching a still 720p stream: {load:.1f}% of a core, {megabytes:.0f} MB")
