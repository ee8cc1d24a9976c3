"""Prepared Missions, Trouble, gear, the stash, notes and absence."""

import pytest
import tomli_w

from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput, NotAllowed
from adrenatray.core.text.languages import language_called
from adrenatray.core.views import pages
from adrenatray.core.views.notes import notes_view
from tests.rigs.playing import Evening, english, words_of

GM = Viewer("gm")


@pytest.fixture
def game():
    game = Evening()
    game.ann = game.survivor("Ann", gear=["Katana", "First aid kit", "Binoculars"])
    game.bo, game.cy = game.survivor("Bo"), game.survivor("Cy")
    return game


@pytest.fixture
def mission(game):
    game.do("add_sample_mission")
    game.do("begin_mission", mission="cold chain")
    game.key, game.scenes = game.state.progress.mission, list(game.state.missions[game.state.progress.mission].scenes)
    return game


def gear(game, who):
    return [item.name for item in game.sheet(who).gear]


def test_a_saved_fight_is_scaled_to_those_present(mission):
    mission.do("set_absent", who=mission.cy)
    mission.do("start_saved_fight", fight="Between the cars")
    assert mission.horde == {"Walker": 4, "Brute": 1}
    mission.do("set_absent", who=mission.cy, absent=False)
    mission.do("start_saved_fight", fight="Up the fire escape", scene=mission.scenes[2])
    assert (mission.horde["Runner"], mission.state.fighter(mission.cy) is not None) == (2, True)


def test_the_absent_get_no_xp_and_are_not_counted_in_a_supply_check(mission):
    mission.do("set_absent", who=mission.cy)
    mission.do("enter_scene", scene=mission.scenes[1])
    mission.do("complete_objective", objective="Pack the insulin in ice")
    with pytest.raises(NotAllowed, match="done already"):
        mission.do("complete_objective", objective="Pack the insulin in ice")
    assert [(each.xp, each.adrenaline) for each in mission.state.survivors.values()] == [(5, 5), (5, 5), (0, 0)]
    mission.do("end_mission", xp=5)
    mission.do("found_shelter", size=1)
    while mission.table.roll:
        mission.roll(6)
    assert ([each.xp for each in mission.state.survivors.values()], mission.state.decisions) == ([10, 10, 0], {})
    assert "Supply Check: 2 of 2, so nobody goes short" in mission.log
    assert [each.who for each in pages.display(mission.game, mission.table).party] == [mission.ann, mission.bo]


def test_players_see_a_scenes_line_and_nothing_else_of_the_mission(mission):
    public = words_of(
        (
            pages.display(mission.game, mission.table),
            pages.phone(mission.game, mission.table, Viewer("player", own=(mission.ann,))),
        )
    )
    assert "dips under the railway" in public
    assert [
        secret for secret in ("delivery van", "Between the cars", "Flashlight", "pharmacy") if secret in public
    ] == []


def test_loot_goes_out_once_to_a_survivor_or_the_stash(mission):
    mission.do("hand_out", item="Crowbar", to=mission.bo)
    mission.do("hand_out", item="Flashlight", to="stash")
    with pytest.raises(NotAllowed, match="handed out"):
        mission.do("hand_out", item="Crowbar", to=mission.cy)
    mission.do("take_from_stash", who=mission.cy, item=next(iter(mission.state.stash)))
    assert (gear(mission, mission.bo), gear(mission, mission.cy), mission.state.stash) == (
        ["Crowbar"],
        ["Flashlight"],
        {},
    )


def test_a_mission_is_exported_and_imported_whole(mission):
    written = mission.game.mission_file(mission.state, mission.key)
    other = Evening()
    other.do("import_mission", text="\ufeff" + tomli_w.dumps(written).replace("\n", "\r\n"))
    assert other.game.mission_file(other.state, next(iter(other.state.missions))) == written
    with pytest.raises(BadInput, match="already a Mission called Cold Chain"):
        other.do("add_sample_mission")


def test_a_mission_as_people_type_it(game):
    game.do(
        "import_mission",
        text='Name = "Raid"\n[[Scenes]]\nName = "Gate"\ndistrict = "old town"\nobjectives = "Open it"\n'
        'loot = "pistol"\nrolls = ["Sneak"]\n'
        'fights = [{ name = "Guards", enemies = [{ enemy = "tough", count = 2 }] }, "Strays"]',
    )
    game.do("begin_mission", mission="Raid")
    game.do("start_saved_fight", fight="Guards")
    assert (game.state.threat, game.horde, str(game.table.roll.title)) == (2, {"Tough": 2}, "Cool to act first")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "A"', "scenes: is needed"),
        ('format = 2\nname = "A"\nscenes = [{name = "B"}]', "format"),
        (
            'name = "A"\nscenes = [{name="B", fights = [{name="C", enemies = [{enemy = "Orc", each = 1}]}]}]',
            "Orc",
        ),
        (
            'name = "A"\nscenes = [{name = "B", fights = [{name = "C", enemies = [{enemy = "Brute"}]}]}]',
            "needs a count",
        ),
        ('name = "A"\nscenes = [{name = "B", objectives = ["C", "C"]}]', "has C twice"),
    ],
)
def test_a_faulty_mission_is_refused_with_the_cause(game, text, cause):
    with pytest.raises(BadInput, match=cause):
        game.do("import_mission", text=text)


def test_editing_a_mission_under_way_keeps_the_partys_place(mission):
    first, _, third = mission.scenes
    mission.do("hand_out", item="Crowbar", to=mission.bo)
    mission.do("edit_scene", scene=first, field="name", value="The tunnel")
    mission.do("move_scene", scene=third, by=-1)
    mission.do("save_fight", scene=first, name="between the cars", enemy="Runner", number=0.5)
    with pytest.raises(NotAllowed, match="The party is in The tunnel"):
        mission.do("remove_scene", scene=first)
    scene = mission.game.screens.situation(mission.state)
    assert (str(scene.title), scene.next_step.order.args, "Crowbar" in words_of(scene.parts)) == (
        "The tunnel",
        {"scene": third},
        False,
    )
    assert "6 Walkers, 1 Brute, 2 Runners" in words_of(scene.parts)


def trouble(game, who, title="Spot", **adjusted):
    game.claim(who, title)
    for field, value in adjusted.items():
        game.on_roll("adjust", field=field, value=value)
    game.roll(1, 1)
    return list(game.state.troubles)[-1]


def test_trouble_waits_until_the_gm_acts_on_it(game):
    waiting = [trouble(game, game.ann, item="Binoculars"), *(trouble(game, game.ann) for _ in range(5))]
    for key, mishap in zip(
        waiting, ["break tool", "drop weapon", "condition", "later", "nothing", "wave"], strict=True
    ):
        game.do("act_on_trouble", trouble=key, mishap=mishap)
    game.roll(1)
    ann = game.sheet(game.ann)
    assert ([item.name for item in ann.gear if item.useless], ann.conditions[0].name) == (["Binoculars"], "Shaken")
    assert (game.horde, game.state.fighter(game.ann).dropped, list(game.state.troubles)) == (
        {"Walker": 3},
        True,
        [waiting[3]],
    )
    game.do("act_on_trouble", trouble=waiting[3], mishap="noise")
    assert game.state.fighter(game.ann).turn.noisy


def test_noise_between_fights_may_start_one_and_a_mend_takes_it_all_back(game):
    game.do("act_on_trouble", trouble=trouble(game, game.bo), mishap="noise")
    spot = game.table.last.id
    game.roll(1)
    game.roll(2)
    assert game.horde == {"Walker": 3}
    with pytest.raises(AskFirst, match="Bo's Trouble would be dropped"):
        game.do("correct", roll=spot, index=0, face=6)
    game.do("correct", roll=spot, index=0, face=6, agree=True)
    assert (game.state.fight, game.state.troubles) == (None, {})


def test_a_tool_is_offered_where_it_suits_and_a_consumable_is_used_up(game):
    def offers():
        return [
            part.label
            for part in english(game.game.screens.offers(game.state, game.table.roll))
            if "Use " in part.label
        ]

    game.claim(game.ann, "Tinker")
    assert offers() == []
    with pytest.raises(BadInput, match="no tool for Tinker"):
        game.on_roll("adjust", field="item", value="Binoculars")
    for _ in range(3):
        game.claim(game.ann, "Heal")
        assert offers() == ["Use First aid kit +2"]
        game.on_roll("adjust", field="item", value="first aid kit")
        assert game.table.roll.wanted == {"ordinary": 6}
        game.roll(6)
    assert gear(game, game.ann) == ["Katana", "Binoculars"]
    game.fight(Walker=1)
    game.claim(game.ann, "Spot")
    assert offers() == []  # they are in the backpack


def test_a_find_goes_to_anyone_in_one_tap(game):
    game.do("start_search")
    game.claim(game.ann, "Search")
    for faces in ((6, 6, 6), (6,), (4,)):
        game.roll(*faces)
    game.answer("To Bo")
    assert gear(game, game.bo) == ["Lockpicks"]


def test_notes_and_the_stash_are_searched_and_keep_their_secrets(game):
    def found(viewer, search=""):
        return sorted(
            str(each.title)
            for shelf in notes_view(game.game, game.table, viewer, search).shelves.values()
            for each in shelf
        )

    player = Viewer("player", own=(game.ann,))
    game.do("write_note", title="The café owner", text="Owes us\r\nbatteries", kind="person", secret=False)
    assert game.do("write_note", title="The dam", text="It has batteries", kind="rumour").secret
    game.do("add_to_stash", name="Chainsaw", secret=True)
    game.do("move_item", who=game.ann, index=2, to="stash")
    assert found(player) == ["Binoculars", "The café owner"]
    assert (found(GM, "BATTER"), found(player, "batteries"), found(GM, "cafe owes")) == (
        ["The café owner", "The dam"],
        ["The café owner"],
        ["The café owner"],
    )
    with pytest.raises(NotAllowed, match="not in the stash"):
        game.do("take_from_stash", who=game.ann, item=next(iter(game.state.stash)))
    game.do("share_note", note=list(game.table.notes)[1])
    assert found(player, "rumours") == ["The dam"]
    game.do("add_to_story", line="It begins to snow.")
    assert game.story[-1] == "It begins to snow."


def test_notes_are_searched_in_the_words_that_the_page_shows(game):
    def headings(search):
        view = notes_view(game.game, game.table, GM, search, language_called("fr"))
        return [str(heading) for heading in view.shelves]

    game.do("write_note", title="Le barrage", kind="rumour")
    game.do("add_to_stash", name="Chainsaw")
    assert headings("rumeurs") == ["Rumours"]
    assert headings("tronçonneuse") == ["The stash"]
    assert headings("rumours") == []
