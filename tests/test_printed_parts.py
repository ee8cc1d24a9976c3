"""The OpenSCAD parts, as meshes."""

import math
import subprocess

import pytest
import trimesh

from tests.conftest import ROOT, tool

PARTS = [("tray", part) for part in ("tray", "mast", "arm", "lamp", "diffuser")] + [("dial", "base"), ("dial", "lid")]


def openscad(model, target, **values):
    defines = [word for name, value in values.items() for word in ("-D", f"{name}={value}")]
    command = [tool("openscad"), *defines, "-o", target, ROOT / "hardware" / f"{model}.scad"]
    return subprocess.run(command, capture_output=True, text=True)


def mesh(model, part, folder, **values):
    done = openscad(model, folder / f"{part}.stl", part=f'"{part}"', **values)
    assert done.returncode == 0, done.stderr
    return trimesh.load_mesh(folder / f"{part}.stl")


@pytest.mark.parametrize(("model", "part"), PARTS)
def test_it_is_watertight_and_lies_on_a_220_mm_bed(model, part, tmp_path):
    solid = mesh(model, part, tmp_path)
    assert solid.is_volume
    assert solid.bounds[0][2] == pytest.approx(0, abs=0.01)
    assert max(solid.extents) <= 220
    ready = trimesh.load_mesh(ROOT / "hardware" / "stl" / f"{part}.stl")
    assert (ready.volume, *ready.extents) == pytest.approx((solid.volume, *solid.extents), rel=1e-4)


@pytest.mark.parametrize(("fov", "pieces"), [(45, 3), (70, 2), (110, 1)])
def test_the_mast_puts_the_whole_tray_in_view_at_48_px_a_die(fov, pieces, tmp_path):
    piece = mesh("tray", "mast", tmp_path, fov=fov).extents[1]
    lens = (32 - 3) + pieces * (piece - 21) + 22 + 5  # the wall above the floor, pieces less spigots, and the arm
    mm_per_px = 2 * lens * math.tan(math.radians(fov / 2)) / math.hypot(1280, 720)
    assert piece <= 220
    assert 720 * mm_per_px == pytest.approx(160 + 2 * 15, abs=0.5)
    assert 16 / mm_per_px >= 48


def test_a_view_too_wide_for_the_dice_is_refused(tmp_path):
    assert "under 48 px" in openscad("tray", tmp_path / "out.stl", part='"mast"', margin=60).stderr
