"""The firmware against the real boards' compiler and API stubs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from adrenatray.firmware_bridge.install import files_for
from tests.conftest import ROOT, missing, tool

BOARDS = {"m5dial": "xtensawin", "pico": "armv6m"}


@pytest.mark.parametrize("board", BOARDS)
def test_it_compiles(board, tmp_path):
    for path in files_for(board):
        subprocess.run(
            [sys.executable, "-m", "mpy_cross", f"-march={BOARDS[board]}", "-o", tmp_path / path.stem, path], check=True
        )
    assert len(list(tmp_path.iterdir())) == len(files_for(board))


@pytest.mark.parametrize("board", BOARDS)
def test_it_uses_only_what_the_board_has(board, tmp_path):
    tool("node")
    stubs = Path(sys.prefix, "stubs", board)
    if not stubs.exists():
        missing("the boards' stubs are installed by `python run.py test`")
    for path in [*files_for(board), ROOT / "hardware/firmware/settings.py"]:
        shutil.copy(path, tmp_path)
    (tmp_path / "planted.py").write_text("from machine import Pin\n\nPin(1).valeu()\n")  # shows that the check can fail
    config = {
        "stubPath": str(stubs),
        "typeshedPath": str(stubs),
        "extraPaths": [str(stubs)],
        "reportMissingModuleSource": False,
    }
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(config))
    done = subprocess.run(
        [sys.executable, "-m", "pyright", "--outputjson"], cwd=tmp_path, capture_output=True, text=True
    )
    found = [(Path(each["file"]).name, each["message"]) for each in json.loads(done.stdout)["generalDiagnostics"]]
    assert [name for name, _ in found] == ["planted.py"], found
