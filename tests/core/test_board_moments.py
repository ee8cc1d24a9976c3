"""The board game: wounds and deaths, choosing a skill, and leaving things out of the box."""

import pytest

from adrenatray.core.contract.parts import Button, Menu, Row
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import AskFirst, BadInput
from adrenatray.core.views import pages
from adrenatray.core.views.rulings import rulings_view
from tests.rigs.playing import Playing, english, parts_of, words_of


def board(zones):
    game = Playing("board")
    game.do("set_ruling", field="zones", value=zones)
    game.ann = game.add(name="Ann", weapon="Pistol")
    return game


@pytest.fixture(params=[False, True], ids=["no zones", "zones"])
def game(request):
    return board(request.param)


def card(game):
    return english(game.game.screens.card(game.state, game.ann, Viewer("gm"), ""))


def banners(game):
    return [str(banner.title) for banner in game.table.banners]


def listed(game):
    view = english(rulings_view(game.game, game.state))
    return {row.parts[0].name: row for row in (*view.own_data, *view.forms) if isinstance(row, Row)}


def test_a_wound_and_a_death_are_moments_and_a_slip_loses_nothing(game):
    game.do("edit", who=game.ann, field="wounds", by=1)
    assert banners(game) == ["Ann is wounded"]
    game.do("claim", who=game.ann, pick=0)
    game.do("edit", who=game.ann, field="wounds", by=1)
    assert banners(game) == ["Ann is dead"]
    assert game.table.unfinished == []
    game.do("edit", who=game.ann, field="wounds", by=-1)
    assert banners(game) == []
    assert game.story[1:] == ["Ann is wounded.", "Ann dies.", "Ann is alive after all."]
    assert game.state.survivor(game.ann).in_hand == ["Pistol"]


def test_a_zombies_wound_is_a_moment_too():
    game = board(zones=True)
    game.do("spawn", zone="z0", kind="walker")
    game.do("next_phase")
    assert banners(game) == ["Ann is wounded"]
    assert game.story[-1] == "Ann is wounded."


def test_the_dead_take_no_objective_and_kill_nothing(game):
    game.do("add_card", who=game.ann, name="Molotov")
    game.do("edit", who=game.ann, field="wounds", value=2)
    for command, args in (("act", {"act": "objective"}), ("slay", {"kind": "walker"})):
        with pytest.raises(BadInput, match="Ann is dead"):
            game.do(command, who=game.ann, **args)
    assert game.claims(game.ann) == []
    assert [button for button in parts_of(card(game), Button) if not button.refusal] == []


def test_a_skill_is_typed_when_it_is_due_and_changed_later(game):
    game.do("set_gauge", who=game.ann, value=19)
    [menu] = parts_of(card(game).marks, Menu)
    assert menu.label == "Choose a skill"
    assert card(game).marks[0] == menu  # where a phone shows it
    pick = menu.parts[-1].order
    game.do(pick.name, **pick.args, skill="+1 DIE: ranged")
    assert game.claim(game.ann, "Pistol").wanted == {"any": 2}
    game.do(pick.name, **pick.args, skill="McGyver")
    assert game.table.roll.wanted == {"any": 1}
    assert [each.label for each in parts_of(card(game).marks, Menu)] == ["McGyver"]


def test_a_listed_skill_is_changed_with_one_tap(game):
    game.do("set_skills", who=game.ann, band="orange", names=["Slippery", "Lucky"])
    game.do("set_gauge", who=game.ann, value=19)
    game.answer("Slippery")
    game.tap(card(game).marks, "Lucky")
    assert game.state.active_skills(game.state.survivor(game.ann)) == ["+1 Action", "Lucky"]


def test_any_built_in_one_is_left_out_and_put_back(game):
    assert "Range 1-3, 1 die, 3+, Damage 1, Noisy" in words_of(listed(game)["Rifle"])
    for name in ("Walker", "Rifle"):
        game.tap(listed(game)[name], "Leave out")
    assert "Rifle" not in words_of([game.claims(game.ann), game.game.screens.recruiting(game.state)])
    with pytest.raises(BadInput, match="The Walker is left out"):
        game.do("spawn", zone="z0", kind="walker")
    game.do("spawn", zone="z0", kind="fatty")
    assert game.state.zones["z0"].zombies == {"fatty": 1, "abomination": 0, "runner": 0}
    game.tap(listed(game)["Walker"], "Put back")
    assert "walker" in game.state.breeds


def test_what_cannot_be_left_out_gives_the_true_reason():
    game = board(zones=True)
    game.do("spawn", zone="z0", kind="runner")
    game.do("import_library", text="zombies.Walker.figures = 0")
    reasons = {name: parts_of(row.parts[-1], Button)[0].refusal for name, row in listed(game).items()}
    assert {name: reason for name, reason in reasons.items() if reason} == {
        "Pistol": "The Pistol is among the cards of Ann: discard it first",
        "Runner": "There is still a Runner in Start",
    }
    game.do("set_ruling", field="zones", value=False)
    game.do("leave_out", part="weapons", name="pistol")
    for name in ("Runner", "Fatty"):
        game.do("leave_out", part="zombies", name=name)
    with pytest.raises(BadInput, match="The Abomination is the last zombie"):
        game.do("leave_out", part="zombies", name="Abomination")


def test_names_keep_their_capitals(game):
    game.do("define", part="zombies", name="McRib XL", entry={})
    game.do("import_library", text='zombies."Dog of War" = {}\nzombies.fatty = {xp = 2}')
    assert {"McRib XL", "Dog of War", "Fatty"} <= listed(game).keys()
    game.do("spawn", zone="z0", kind="mcrib xl")
    assert game.log[-1] == "Place McRib XL ×1 in Start"
    game.claim(game.ann, "Pistol")
    game.throw(plain=[6])
    shown = words_of([pages.desk(game.game, game.table, Viewer("gm")), game.log])
    assert "McRib XL ×1" in shown
    assert "Mcrib" not in shown
    with pytest.raises(AskFirst, match="Dog of War is taken"):
        game.do("define", part="zombies", name="dog of war", entry={}, replace=False)
