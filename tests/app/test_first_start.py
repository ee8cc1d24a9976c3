"""Installing and starting on computers unlike this one."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest
from packaging.requirements import Requirement

import run
from adrenatray.app import cli
from adrenatray.app.hosting import server
from adrenatray.app.hosting.options import USUAL_PORT, Options
from tests.conftest import ROOT
from tests.rigs.server import until

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The command's words are joined, and split again at every space.
SPLITTING_TERMINAL = '#!/bin/sh\necho in a window\nshift\nexec sh -c "$*"\n'


def installed_by_pip(name, machine, python):
    system = {"sys_platform": name, "platform_machine": machine, "python_version": python}
    listed = map(Requirement, PROJECT["dependencies"])
    return {each.name for each in listed if not each.marker or each.marker.evaluate(system)}


@pytest.mark.parametrize(
    ("system", "optional"),
    [
        (("linux", "x86_64", "3.11"), {"onnxruntime", "pi-heif"}),
        (("linux", "x86_64", "3.15"), set()),
        (("linux", "aarch64", "3.13"), {"pi-heif"}),
        (("linux", "armv7l", "3.11"), set()),
        (("win32", "AMD64", "3.14"), {"onnxruntime", "pi-heif"}),
        (("win32", "ARM64", "3.14"), {"av"}),
        (("darwin", "x86_64", "3.15"), {"av"}),
        (("darwin", "arm64", "3.15"), set()),
    ],
)
def test_pip_asks_each_system_only_for_the_optional_libraries_that_have_wheels_there(system, optional):
    assert installed_by_pip(*system) & {"av", "onnxruntime", "pi-heif"} == optional


def test_no_optional_library_can_stop_the_launchers_install(tmp_path, monkeypatch):
    optional = ("av", "esptool", "onnxruntime", "pi-heif")
    asked = []

    def pip(*args, may_fail=False):
        asked.extend(map(str, args))
        return not any(str(each).startswith(optional) for each in args)

    monkeypatch.setattr(run, "BIN", tmp_path / "bin")
    monkeypatch.setattr(run, "pip", pip)
    monkeypatch.setattr(run.venv, "create", lambda *args, **more: None)
    run.install("")
    assert (tmp_path / "installed").exists()
    assert all(any(each.startswith(name) for each in asked) for name in (*optional, "numpy"))


def test_what_was_installed_for_the_tests_is_not_installed_again_to_play(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "BIN", tmp_path / "bin")
    monkeypatch.setattr(run, "pip", lambda *args, **more: True)
    monkeypatch.setattr(run.venv, "create", lambda *args, **more: None)
    run.install("[dev]")
    assert [run.is_installed(extra) for extra in ("", "[dev]", "[package]")] == [True, True, False]


@pytest.mark.parametrize("args", [["--help"], ["-h"], ["test", "--help"], ["demo", "--help"]])
def test_asking_for_help_installs_nothing(args, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(run, "BIN", tmp_path / "bin")
    monkeypatch.setattr(run, "install", lambda extra: pytest.fail("it installs"))
    assert run.main(args) == 0
    assert "python run.py demo" in capsys.readouterr().out


def test_without_pi_heif_a_heic_photo_is_named_and_others_are_read():
    script = "import sys; sys.modules['pi_heif'] = None; from adrenatray.app.cli import main; main()"
    photos = [ROOT / "tests/fixtures/phone.heic", ROOT / "docs/pictures/dial-screens.png"]
    done = subprocess.run([sys.executable, "-c", script, "read", *photos], capture_output=True, text=True)
    assert done.returncode == 2
    assert "is a HEIC photo, which cannot be read here" in done.stderr
    assert "dial-screens.png: " in done.stdout


def test_with_no_arguments_it_starts_the_table(monkeypatch):
    started = []
    monkeypatch.setattr(server, "serve", started.append)
    monkeypatch.setattr(sys, "argv", ["adrenatray"])
    with pytest.raises(SystemExit):
        cli.main()
    assert started == [Options(USUAL_PORT, browser=True)]


def test_the_linux_launcher_starts_in_a_terminal_that_splits_names_at_spaces(tmp_path):
    project = tmp_path / "My Games" / "adrenatray (1)"
    shutil.copytree(ROOT / "scripts", project / "scripts")
    shutil.copy(ROOT / "Start on Linux.sh", project)
    (project / "run.py").write_text("import sys; print('started with', *sys.argv[1:])")
    terminal = tmp_path / "x-terminal-emulator"
    terminal.write_text(SPLITTING_TERMINAL)
    terminal.chmod(0o755)
    desktop = {"PATH": os.pathsep.join([str(tmp_path), os.environ["PATH"]]), "DISPLAY": ":0"}
    done = subprocess.run([project / "Start on Linux.sh"], env=desktop, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["in a window", "started with serve"]


@pytest.mark.parametrize("own", ["/opt/mine", None])
def test_the_packaged_program_starts_the_browser_with_the_users_own_library_path(tmp_path, own):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH" > {tmp_path}/seen\n')
    browser.chmod(0o755)
    as_pyinstaller_leaves_it = {"LD_LIBRARY_PATH": f"{tmp_path}/_internal", "BROWSER": str(browser)}
    if own:
        as_pyinstaller_leaves_it["LD_LIBRARY_PATH_ORIG"] = own
    command = [sys.executable, "-m", "adrenatray.app.packaged", "serve", "--port", "0", "--no-bluetooth"]
    with subprocess.Popen(command, env=os.environ | as_pyinstaller_leaves_it, stdout=subprocess.DEVNULL) as program:
        try:
            seen = until(lambda: (tmp_path / "seen").exists() and (tmp_path / "seen").read_text(), 60)
        finally:
            program.terminate()
    assert "_internal" not in seen
    folders = [folder for folder in seen.strip().split(":") if folder and "cv2" not in folder]  # OpenCV adds its own
    assert folders == ([own] if own else [])


@pytest.mark.parametrize(
    ("version", "is_gone", "is_kept"),
    [(platform.python_version(), False, True), (platform.python_version(), True, False), ("3.9.2", False, False)],
)
def test_a_venv_whose_python_is_another_or_gone_is_made_afresh(tmp_path, monkeypatch, version, is_gone, is_kept):
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    python.symlink_to(tmp_path / "gone" if is_gone else sys.executable)
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = {version}\n")
    (tmp_path / "installed[dev]").write_text("earlier")
    monkeypatch.setattr(run, "BIN", python.parent)
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(run, "pip", lambda *args, **more: True)
    monkeypatch.setattr(run.venv, "create", lambda folder, with_pip, **more: venv.EnvBuilder(**more).create(folder))
    run.install("")
    assert python.exists()
    assert (tmp_path / "installed[dev]").exists() == is_kept
