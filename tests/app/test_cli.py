import io
import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from adrenatray.core import VERSION
from adrenatray.vision.simulated import Prop, SimulatedCamera
from tests.conftest import ROOT
from tests.rigs.server import adrenatray
from tests.rigs.staging import black, still_of, white
from tests.rigs.tabletop import Tabletop
from tests.rigs.too_much import huge_png

DICE = [Prop("white", 2), Prop("white", 5), Prop("black", 3)]


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(done):
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr
    return done.stderr


def faces(reading):
    return sorted(die["face"] for die in reading["dice"])


def test_resolve():
    args = ["--ordinary", "2, 2,3,3,6,1", "--mastery", "5", "--condition", "hindering", "--force", "1", "--json"]
    expected = {
        "successes": 2,
        "heads": 2,
        "forceable": 1,
        "trouble": False,
        "stress_gained": 1,
        "adrenaline_gained": 2,
    }
    assert lines(adrenatray("resolve", *args)) == [expected | {"quality": "superior"}]


def test_the_version_is_the_same_on_the_command_line_and_on_help(own_data):
    assert adrenatray("--version").stdout == f"Adrenatray {VERSION}\n"
    with closing(Tabletop(own_data)) as top:
        assert f"Adrenatray {VERSION}" in top.page("/help")


def test_resolve_loads_nothing_heavy():
    script = """
import sys
from adrenatray.app.cli import app
app(["resolve", "--ordinary", "6"], standalone_mode=False)
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"adrenatray.core.model", "numpy", "cv2", "fastapi", "rich"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("resolve --ordinary 6,7", "'7' is not a face"),
        ("resolve --ordinary 4,4 --stress 7 --max-stress 8 --force 2", "only 1 more Stress"),
        ("resolve --ordinary 4 --condition tired", "--condition"),
        ("resolve --ordinary 1,1,1,1,1,1,1", "at most 6"),
        ("resolve", "--ordinary"),
        ("read nowhere.jpg", "nowhere.jpg"),
        ("read a.jpg --dice mine", "no dice set called 'mine'"),
        ("watch nowhere.mp4", "nowhere.mp4"),
        ("teach pips labels.jsonl", "built-in"),
        ("serve --port 0 --game chess", "chess"),
        ("serve --port 0 --no-browser --dice mine", "no dice set called 'mine'"),
        ("dial install --port nowhere", "--board"),
    ],
)
def test_bad_input_is_one_line_and_status_2(args, cause):
    assert cause in refusal(adrenatray(*args.split()))


def test_photos_as_people_have_them_read_like_clean_ones(tmp_path):
    clean = Image.fromarray(still_of(DICE)[..., ::-1])
    exif = Image.Exif()
    exif[0x0112] = 6
    folder = tmp_path / "Würfel 骰子"
    folder.mkdir()
    clean.save(folder / "clean.png")
    clean.rotate(90, expand=True).save(folder / "turned.JPG", exif=exif, quality=95)
    shutil.copy(ROOT / "tests/fixtures/phone.heic", folder)  # of the same picture; only GPL code writes HEIC
    clean.convert("RGBA").save(folder / "alpha.png")
    clean.save(folder / "small.webp", quality=90)
    clean.convert("L").save(folder / "grey.jpg")
    Image.fromarray(np.asarray(clean.convert("L")).astype(np.uint16) * 257).save(folder / "deep.png")
    clean.convert("CMYK").save(folder / "print.jpg")
    clean.resize((9600, 5400)).save(folder / "z-52-megapixels.jpg")
    paths = sorted(folder.iterdir())
    readings = lines(adrenatray("read", *paths, "--json", "--marked", tmp_path / "marked"))
    assert [reading["image"] for reading in readings] == list(map(str, paths))
    assert [(faces(reading), reading["sure"]) for reading in readings] == [([2, 3, 5], True)] * len(paths)
    boxes = np.array([[die["box"] for die in reading["dice"]] for reading in readings], float)
    boxes[-1] /= 10
    assert np.abs(boxes - boxes[1]).max() < 8
    assert sorted(die["color"] for die in readings[1]["dice"]) == ["black", "white", "white"]
    assert len(list((tmp_path / "marked").glob("*.marked.jpg"))) == len(paths)


def cut_short():
    Image.effect_noise((600, 600), 60).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()[:9000]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes, "is empty"),
        (lambda: b"dice!", "is not a photo"),
        (cut_short, "is damaged"),
        (huge_png, "120 megapixels"),
    ],
)
def test_a_bad_photo_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "bad.png").write_bytes(content())
    said = refusal(adrenatray("read", tmp_path / "bad.png"))
    assert "bad.png" in said
    assert cause in said


def test_teach_from_labels_as_people_save_them(tmp_path):
    rows = []
    for seed, dice in enumerate([white(1, 1, 3), black(6, 2), white(6) + black(1)]):
        cv2.imwrite(str(tmp_path / f"{seed}.png"), still_of(dice, seed))
        rows.append(json.dumps({"image": f"{seed}.png", "faces": [str(die.face) for die in dice]}))
    (tmp_path / "labels.jsonl").write_bytes(("\r\n".join(rows) + "\r\n\r\n").encode("utf-8-sig"))
    (before,) = lines(adrenatray("read", tmp_path / "2.png", "--json"))
    done = adrenatray("teach", "My Dice", tmp_path / "labels.jsonl")
    (after,) = lines(adrenatray("read", tmp_path / "2.png", "--dice", "my dice", "--json"))
    assert (before["sure"], after["sure"], faces(after)) == (False, True, [1, 6])
    assert "add boxes to: 2.png" in done.stderr  # two unknown symbols, and nothing to tell which is which
    (tmp_path / "labels.jsonl").write_text(rows[0] + '\n{"image": "1.png", "faces": ["six"]}')
    assert "line 2" in refusal(adrenatray("teach", "My Dice", tmp_path / "labels.jsonl"))


def test_watch_reads_a_file_by_its_own_clock(tmp_path):
    camera, writer = (
        SimulatedCamera(3),
        cv2.VideoWriter(str(tmp_path / "two.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (960, 540)),
    )
    camera.throw(DICE)
    first, camera.free_at = camera.free_at, 2
    camera.sweep()
    camera.throw(DICE)
    for frame in range(90):
        writer.write(camera.frame(frame / 20))
    writer.release()
    throws = lines(adrenatray("watch", tmp_path / "two.avi", "--json"))
    assert [faces(throw) for throw in throws] == [[2, 3, 5]] * 2
    assert [throw["time"] for throw in throws] == pytest.approx([first, camera.free_at], abs=0.3)


def test_doctor_names_the_cure_when_there_is_no_bluetooth_service():
    assert ("systemctl start bluetooth" in adrenatray("doctor").stdout) == (sys.platform == "linux")


def test_doctor_tells_no_adapter_from_one_switched_off(bluez):
    from dbus_fast import Variant

    from tests.rigs.bluez import ADAPTER, PixelsDie

    bluez.add(PixelsDie(1, legacy=True))
    assert "Pixel 1" in adrenatray("doctor").stdout
    bluez.objects[ADAPTER]["org.bluez.Adapter1"]["Powered"] = Variant("b", False)
    assert "Bluetooth is switched off" in adrenatray("doctor").stdout
    bluez.objects.clear()
    assert "No Bluetooth LE adapter" in adrenatray("doctor").stdout


def test_read_takes_folders_and_wildcards_and_goes_on_past_a_bad_photo(tmp_path):
    (folder := tmp_path / "throws [1]").mkdir()
    (tmp_path / "empty").mkdir()
    for path in (folder / "a.png", folder / "c.PNG", tmp_path / "d.png"):
        Image.fromarray(still_of(DICE)).save(path, "PNG")
    for junk in ("b.jpg", "._a.png", "notes.txt"):
        (folder / junk).write_text("no photo")
    done = adrenatray("read", "throws [1]", "*.png", "*.gif", "empty", "--json", cwd=tmp_path)
    read = [Path(json.loads(line)["image"]).name for line in done.stdout.splitlines()]
    assert (done.returncode, read) == (2, ["a.png", "c.PNG", "d.png"])
    causes = ["b.jpg is not a photo", "Cannot open *.gif", "empty holds no photos"]
    assert [cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True)] == [True] * 3


def test_photos_from_the_same_tilted_camera_teach_the_later_ones(tmp_path):
    throws = [[Prop("blue", face) for face in (2, 3, 5)], *([Prop("blue", face, "d20")] for face in (7, 15, 18))]
    for at, dice in enumerate(throws):
        cv2.imwrite(str(tmp_path / f"{at}.png"), still_of(dice, at, width=720, height=720, tilt=40))
    alone, together = (
        lines(adrenatray("read", tmp_path, "--dice", "polyhedral", "--json", *flag)) for flag in ([], ["--same-camera"])
    )
    assert [(faces(each), each["sure"]) for each in together[1:]] == [([7], True), ([15], True), ([18], True)]
    assert not all(each["sure"] for each in alone[1:])


def test_without_onnxruntime_the_same_dice_are_read(tmp_path):
    Image.fromarray(still_of(DICE)).save(tmp_path / "a.png")
    script = "import sys; sys.modules['onnxruntime'] = None; from adrenatray.app.cli import main; main()"
    args = ["read", str(tmp_path / "a.png"), "--json"]
    [without] = lines(subprocess.run([sys.executable, "-c", script, *args], capture_output=True, text=True))
    assert (faces(without), without["sure"]) == ([2, 3, 5], True)
