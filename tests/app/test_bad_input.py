"""Whatever is sent, the answer is in the table's words and never a 500."""

import inspect
import json
import re
from contextlib import closing

import pytest

from adrenatray.app.games import GAMES
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.core.errors import BadInput
from adrenatray.vision.dice_set import DiceSet, Example
from adrenatray.vision.reader import Reader
from adrenatray.vision.simulated import Prop
from tests.rigs.staging import still_of
from tests.rigs.tabletop import Tabletop

WILD = [None, "6.0", "x", -1, 10**30, 1.5, [{}], {"a": 1}]
NOT_OUR_WORDS = re.compile(r"Input should|a valid |Value error|Field required|argument|[a-z]_[a-z]|\[")


@pytest.mark.parametrize("key", GAMES)
def test_no_argument_of_any_command_gives_a_500_or_pydantics_words(own_data, key):
    with closing(Tabletop(own_data, game=key)) as top:
        for name, args in GAMES[key].demo:
            top.do(name, **args)
        who = next(iter(top.current.campaign.gauges))
        top.post("claim", who=who)
        signatures = {
            name: list(inspect.signature(each.run).parameters)[1:] for name, each in GAMES[key].commands.all.items()
        }
        signatures |= {"undo": ["back_to", "step"], "virtual_throw": ["roll"], "camera.mark": ["left", "top"]}
        for name, arguments in signatures.items():
            fitting = {"who": who, "roll": (top.roll or {"id": 1})["id"], "index": 0}
            for argument in arguments:
                for value in WILD[::3] if argument in ("drop", "who") else WILD:
                    args = {each: fitting[each] for each in arguments if each in fitting} | {argument: value}
                    response = top.post(name, **args)
                    assert response.status_code in (200, 400, 409), (name, args)
                    assert not NOT_OUR_WORDS.search(response.json().get("error", "")), (name, args, response.text)


def test_a_face_of_six_point_nought_is_a_six(own_data):
    with closing(Tabletop(own_data)) as top:
        top.do("roll_table", table="D6")
        top.photo([Prop("white", 3)])
        top.do("correct", roll=str(top.roll["id"]), index="0", face="6.0")
        assert top.roll["outcome"]["headline"] == "6"


def test_a_tray_region_that_is_inside_out_is_named(tmp_path):
    (tmp_path / "settings.toml").write_text("[tray]\nregion = [0.9, 0.1, 0.2, 0.8]")
    with pytest.raises(BadInput, match="tray region: must be left, top, right and bottom"):
        SettingsFile(tmp_path)


@pytest.mark.parametrize("png", ["not base64!", "AAAA", ""])
def test_a_broken_picture_is_left_out_of_a_taught_set_and_named(tmp_path, png):
    example = Example(face=6, shape="d6", symbol=True, png=png).model_dump()
    (path := tmp_path / "own.json").write_text(json.dumps({"base": "pips", "examples": [example]}))
    dice_set = DiceSet(path=path)
    assert [die.face for die in Reader(dice_set).read(still_of([Prop("white", 3)], 1)).dice] == [3]
    assert "broken picture" in str(dice_set.problem)
