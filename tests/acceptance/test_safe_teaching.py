"""Wrong taps, doubled taps, players' photos and set-up steps left halfway."""

import re
from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from adrenatray.app.storage.settings import SettingsFile
from adrenatray.app.tray import colour_step
from adrenatray.vision.dice_set import DiceSet
from adrenatray.vision.simulated import Prop
from tests.rigs.server import until
from tests.rigs.staging import still_of, white
from tests.rigs.tabletop import Tabletop


@pytest.fixture
def top(own_data):
    with closing(Tabletop(own_data)) as top:
        top.ann = top.survivor("Ann")
        yield top


def spot(top):
    """A roll of four ordinary dice."""
    if top.table["roll"]:
        top.do("cancel", roll=top.roll["id"])
    top.do("call_roll", who=top.ann, action="spot")


def doubted(top):
    return [at for at, die in enumerate(top.roll["dice"]) if die["doubt"]]


def faces(top):
    return sorted(die["face"] for die in top.roll["dice"])


def taught(data):
    return [example.face for example in DiceSet(path=data / "dice" / "chronicles-pips.json").examples]


def test_undo_takes_back_a_wrong_tap_whole_and_redo_gives_it_again(top, own_data):
    spot(top)
    top.throw(white(1, 1, 3, 4))
    top.do("correct", roll=top.roll["id"], index=doubted(top)[0], face=6)
    assert (faces(top), doubted(top), taught(own_data)) == ([3, 4, 6, 6], [], [6])
    top.do("undo")
    assert (len(doubted(top)), taught(own_data)) == (2, [])
    top.do("redo")
    assert taught(own_data) == [6]


def test_undo_takes_an_example_back_after_a_restart(top, own_data):
    spot(top)
    top.photo(white(1, 2, 3, 4))
    top.do("correct", roll=top.roll["id"], index=doubted(top)[0], face=6)
    top.close()
    with closing(Tabletop(own_data)) as again:
        assert taught(own_data) == [6]
        again.do("undo")
        assert taught(own_data) == []


def test_a_change_of_mind_replaces_the_example_and_mends_the_dice_it_settled(top, own_data):
    spot(top)
    top.photo(white(1, 1, 3, 4))
    index = doubted(top)[0]
    top.do("correct", roll=top.roll["id"], index=index, face=6)
    top.do("correct", roll=top.roll["id"], index=index, face="1.0")
    assert (faces(top), taught(own_data)) == ([1, 1, 3, 4], [1])
    top.do("undo")
    assert (faces(top), taught(own_data)) == ([3, 4, 6, 6], [6])


def test_the_same_answer_twice_is_one_step_and_one_example(top, own_data):
    spot(top)
    top.photo(white(1, 2, 3, 4))
    index = doubted(top)[0]
    for _ in range(2):
        top.do("correct", roll=top.roll["id"], index=index, face=1)
    assert taught(own_data) == [1]
    top.do("undo")
    assert (doubted(top), taught(own_data)) == ([index], [])


def test_undo_takes_back_a_colour(top, own_data):
    spot(top)
    top.photo([Prop("white", face) for face in (2, 3, 4, 5)])
    top.do("correct", roll=top.roll["id"], index=0, kind="mastery")
    assert list(SettingsFile(own_data).values.tray.colours) == ["chronicles/mastery"]
    top.do("undo")
    assert SettingsFile(own_data).values.tray.colours == {}


def test_a_players_photo_teaches_only_their_own_photos(top, own_data):
    phone = top.seat(top.ann)
    spot(top)
    top.photo(white(1, 1, 3, 4), phone)
    top.do("correct", token=phone, roll=top.roll["id"], index=doubted(top)[0], face=1)
    assert faces(top) == [1, 1, 3, 4]
    spot(top)
    top.photo(white(1, 2, 3, 4), phone, seed=2)
    assert (faces(top), doubted(top)) == ([1, 2, 3, 4], [])
    top.do("correct", token=phone, roll=top.roll["id"], index=0, kind="mastery")
    assert (taught(own_data), SettingsFile(own_data).values.tray.colours) == ([], {})
    spot(top)
    top.throw(white(1, 2, 3, 4))
    assert len(doubted(top)) == 1


def test_a_double_click_answers_one_question_and_the_buttons_keep_their_places(start, browse, tmp_path):
    server = start("serve")
    server.do("call_roll", who=server.survivor("Ann"), action="spot")
    cv2.imwrite(str(tmp_path / "throw.jpg"), still_of(white(1, 6, 3, 4)))
    page = browse(server.url)
    page.locator("#tray input[type=file]").set_input_files(tmp_path / "throw.jpg")
    keys = page.locator("#doubt .key svg")
    expect(keys).to_have_count(2)
    before = [key.get_attribute("aria-label") for key in keys.all()]
    keys.first.dblclick(delay=60)
    expect(page.locator("li[data-mark=check]")).to_have_count(1)
    assert [key.get_attribute("aria-label") for key in keys.all()] == before == ["Ordinary 1", "Ordinary 6"]
    server.do("set_threat", value=2)  # behind anything that the page still had to send
    assert sum(bool(die["doubt"]) for die in server.table["roll"]["dice"]) == 1


@pytest.mark.parametrize("die", [Prop("white", 3), Prop("black", 6, icons=True)], ids=["pips", "symbol"])
def test_a_tray_with_one_die_in_it_is_not_empty(top, die):
    top.throw([die])
    assert "sees 1 die" in top.post("camera.empty").json()["error"]


def test_prompts_name_the_tables_own_colours(top):
    for kind, colour in (("ordinary", "red"), ("mastery", "green")):
        top.do("camera.learn_colour", kind=kind)
        top.throw([Prop(colour, 3)] * 2)
    top.do("add_enemies", enemy="Walker")
    top.do("next_phase")
    top.do("claim", who=top.ann)
    for path in ("/", "/table", f"/phone?who={top.ann}"):
        assert "6 red + 2 green" in top.page(path)
        assert not re.search(r"\d (white|black)", top.page(path))


def test_a_colour_step_ends_when_a_roll_opens(top):
    top.do("camera.learn_colour", kind="mastery")
    assert "does not count" in top.page()
    spot(top)
    top.throw(white(2, 3, 4, 5))
    assert (faces(top), "does not count" in top.page()) == ([2, 3, 4, 5], False)


def test_a_colour_step_ends_by_itself(top, monkeypatch):
    monkeypatch.setattr(colour_step, "LASTS_S", 0.05)
    top.do("camera.learn_colour", kind="mastery")
    until(lambda: "No colour was learned in time" in top.page("/camera"))
    top.throw(white(2, 3))
    assert len(top.table["loose"]) == 1


def test_a_colour_step_survives_a_change_of_game(top, own_data):
    top.do("camera.learn_colour", kind="mastery")
    top.do("campaign.create", name="Other", game="board")
    top.watch()
    top.throw(white(2, 3))
    assert (len(top.table["loose"]), SettingsFile(own_data).values.tray.colours) == (1, {})
