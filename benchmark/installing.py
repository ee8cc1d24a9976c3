"""Whether each system has wheels for all that we need, and whether the packaged folder runs without Python."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from adrenatray.vision.markup import jpeg
from adrenatray.web.pages import PAGES
from tests.conftest import ROOT
from tests.rigs.staging import still_of, white

_SYSTEMS = {
    "Linux on x86-64": "x86_64-manylinux_2_28",
    "64-bit Raspberry Pi": "aarch64-manylinux_2_36",
    "Apple silicon": "aarch64-apple-darwin",
    "Intel Mac": "x86_64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
}
_PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
_OPTIONAL = ("av", "onnxruntime", "pi-heif")


def wheels(system: str, python: str) -> str:
    """uv, unlike pip, can weigh every dependency's markers for another computer."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    command += ["--only-binary=:all:", f"--python-platform={_SYSTEMS[system]}", f"--python-version={python}"]
    oldest_mac = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(
        [*command, ROOT / "pyproject.toml"], capture_output=True, text=True, env=os.environ | oldest_mac
    )
    if done.returncode:
        return " ".join(done.stderr.split())
    chosen = [line.partition("==")[0] for line in done.stdout.split()]
    return f"all wheels; of the optional ones, {', '.join(name for name in _OPTIONAL if name in chosen) or 'none'}"


def try_the_package() -> None:
    subprocess.run([sys.executable, ROOT / "run.py", "package"], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        program = shutil.copytree(ROOT / "dist" / "Adrenatray", Path(folder, "Adrenatray"), symlinks=True)
        size = sum(path.lstat().st_size for path in program.rglob("*")) / 1e6
        bare = {"env": {"PATH": "", "ADRENATRAY_DATA": os.environ["ADRENATRAY_DATA"]}, "cwd": folder, "text": True}
        photo = [program / "Adrenatray", "read", ROOT / "tests/fixtures/phone.heic"]
        print(subprocess.run(photo, check=True, capture_output=True, **bare).stdout.rpartition("/")[2], end="")
        with subprocess.Popen([program / "Adrenatray"], stdout=subprocess.PIPE, **bare) as process:
            try:
                link = next(word for word in process.stdout.readline().split() if word.startswith("http://"))
                _play(httpx.Client(base_url=link, trust_env=False, timeout=30))
            finally:
                process.terminate()
    print(f"The packaged folder, {size:.0f} MB, served every page and read a throw with nothing on the PATH")


def _play(gm: httpx.Client) -> None:
    for number, (name, args) in enumerate([("roll_table", {"table": "D6"}), ("camera.use_phone", {})]):
        gm.post("/api/commands", json={"id": str(number), "name": name, "args": args}).raise_for_status()
    gm.post("/api/photo", content=jpeg(still_of(white(4)), 95)).raise_for_status()
    assert gm.get("/api/state").json()["table"]["last"]["dice"][0]["face"] == 4
    pages = ["/", *(f"/{page}" for page in PAGES if page not in ("gm", "sheet"))]
    for path in (*pages, "/manual/dials.md", "/hardware/stl/tray.stl", "/hardware/firmware/main.py", "/static/page.js"):
        gm.get(path).raise_for_status()
    assert "https://" in gm.get("/camera").text


def report() -> None:
    try_the_package()
    for system in _SYSTEMS:
        for python in _PYTHONS:
            print(f"{system}, Python {python}: {wheels(system, python)}")
