"""Whether each system has wheels for all that we need, and whether the packaged folder runs without Python."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import httpx
from packaging.requirements import Requirement

from adrenatray.vision.markup import jpeg
from adrenatray.web.pages import PAGES
from tests.conftest import ROOT
from tests.rigs.staging import still_of, white

_GLIBCS = ("manylinux2014", "manylinux_2_17", "manylinux_2_26", "manylinux_2_27", "manylinux_2_28", "manylinux_2_34")
_SYSTEMS = {
    "Linux on x86-64": ("linux", "Linux", "x86_64", [f"{glibc}_x86_64" for glibc in _GLIBCS]),
    "64-bit Raspberry Pi": ("linux", "Linux", "aarch64", [f"{glibc}_aarch64" for glibc in _GLIBCS]),
    "32-bit Raspberry Pi": ("linux", "Linux", "armv7l", [f"{glibc}_armv7l" for glibc in (*_GLIBCS, "manylinux_2_31")]),
    "Apple silicon": ("darwin", "Darwin", "arm64", ["macosx_14_0_arm64"]),
    "Intel Mac": ("darwin", "Darwin", "x86_64", ["macosx_14_0_x86_64"]),
    "Windows": ("win32", "Windows", "AMD64", ["win_amd64"]),
}
_PYTHONS = ("3.11", "3.14")


def without_a_wheel(system: str, python: str) -> list[str]:
    """pip weighs markers for the computer that it runs on, so they are weighed here instead."""
    platform, name, machine, tags = _SYSTEMS[system]
    markers = {"sys_platform": platform, "platform_system": name, "platform_machine": machine, "python_version": python}
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    wanted = [f"{each.name}{each.specifier}" for each in listed if not each.marker or each.marker.evaluate(markers)]
    wanted += ["pydantic-core", "markupsafe", "cffi"]  # compiled, and needed by those

    def downloads(*packages: str) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", f"--dest={folder}"]
            command += [f"--python-version={python}", *(f"--platform={tag}" for tag in tags), *packages]
            return subprocess.run(command, capture_output=True).returncode == 0

    return [] if downloads(*wanted) else [each for each in wanted if not downloads(each)]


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
            lacking = without_a_wheel(system, python)
            print(f"{system}, Python {python}: {'no wheel of ' + ', '.join(lacking) if lacking else 'all wheels'}")
