"""How fast and how cheap reading is, against OpenCV's blob detector."""

import statistics
import time
import timeit
from contextlib import closing

import cv2
import psutil
from websockets.sync.client import connect

from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from tests.rigs.phone_app import PhoneApp
from tests.rigs.server import Server, adrenatray, until
from tests.rigs.staging import still_of

DICE = [Prop(colour, face) for colour in ("white", "black") for face in range(1, 7)]
EVERY_SHAPE = [Prop("red", face, shape) for shape in ("d4", "d6", "d8", "d10", "d12", "d20") for face in (2, 3)]
THROWN = 'id="unclaimed"'


def report() -> None:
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

    with (
        closing(PhoneApp(width=1280, height=720, fps=30)) as phone,
        closing(Server("serve", "--camera", phone.url, "--no-bluetooth")) as server,
    ):
        until(lambda: server.gm.get("/api/pictures/whole").status_code == 200)
        time.sleep(2)
        delays = []
        with connect(f"ws://127.0.0.1:{server.port}/api/live", proxy=None) as screen:
            for _ in range(21):
                phone.camera.sweep()
                phone.camera.throw(DICE[2:10])
                while THROWN not in screen.recv(20):
                    pass
                delays.append(time.monotonic() - phone.began - phone.camera.stopped_at)
                server.do("drop_loose")
                while THROWN in (screen.recv(20) or THROWN):
                    pass
        print(f"dice stop to screen, 720p stream: first {delays[0] * 1000:.0f} ms, then", end=" ")
        print(f"median {statistics.median(delays[1:]) * 1000:.0f} ms, worst {max(delays[1:]) * 1000:.0f} ms")
        time.sleep(1)  # until the tray is still
        process = psutil.Process(server.process.pid)
        load = process.cpu_percent(10)
        megabytes = process.memory_info().rss / 1e6
        print(f"watching a still 720p stream: {load:.1f}% of a core, {megabytes:.0f} MB")
