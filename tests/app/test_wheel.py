import os
import shutil
import subprocess
import sys
import zipfile

import cv2

from adrenatray.core import VERSION
from tests.conftest import ROOT
from tests.rigs.staging import still_of, white

PARTS = ["app", "core", "docs", "firmware_bridge", "hardware", "integrations", "vision", "web"]


def test_a_wheel_holds_everything_and_works_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for part in PARTS:
        shutil.copytree(ROOT / part, source / part, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    needed = {
        f"adrenatray/{path.relative_to(source).as_posix()}" for part in PARTS for path in (source / part).rglob("*.*")
    }
    build = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "-w",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob(f"adrenatray-{VERSION}-*.whl"))) as wheel:
        assert needed - set(wheel.namelist()) == set()
        assert sum(each.file_size for each in wheel.infolist() if each.filename.endswith(".onnx")) < 30 * 10**6
        wheel.extractall(tmp_path / "site")

    cv2.imwrite(str(tmp_path / "dice.png"), still_of(white(4)))
    script = "from adrenatray.app import cli; print(cli.__file__); cli.main()"
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    said = subprocess.run(
        [sys.executable, "-c", script, "read", "dice.png"], capture_output=True, text=True, **elsewhere
    ).stdout
    assert said.splitlines() == [str(tmp_path / "site/adrenatray/app/cli.py"), "dice.png: white 4"]
