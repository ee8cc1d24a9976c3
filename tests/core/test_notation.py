"""Dice notation, from the text to the result."""

import re

import pytest

from adrenatray.core.contract.parts import Button
from adrenatray.core.contract.viewer import Viewer
from adrenatray.core.errors import BadInput
from adrenatray.core.free import building, notation
from adrenatray.core.tray import stages
from adrenatray.core.tray.stages import Stage
from adrenatray.core.views import pages
from tests.conftest import ROOT
from tests.rigs.playing import Playing, english, parts_of

MANUAL = (ROOT / "docs" / "notation.md").read_text("utf-8")
EXAMPLES = re.findall(r"^\| `([^`]+)` \|.*\| ([0-9 ]+) \| (.*) \|$", MANUAL, re.MULTILINE)


@pytest.fixture
def game():
    game = Playing("free")
    game.ann = game.add("create_character", name="Ann")
    return game


def throw_in_turn(game, faces):
    """One die after another, each of the kind that the tray asks for."""
    for face in faces.split():
        kind = stages.due(game.game, game.state, game.table.roll)[0]
        game.throw(**{kind: [int(face)]})


def from_the_camera(game, *dice):
    number = len(game.table.roll.throws)
    seen = [{"kind": kind, "face": face, "seen": f"{number}-{at}"} for at, (kind, face) in enumerate(dice)]
    game.do("throw", thrown={"dice": seen, "source": "camera"})


def controls(game):
    return pages.desk(game.game, game.table, Viewer("gm")).tray.controls


def test_the_manual_has_its_examples():
    assert len(EXAMPLES) == 31


@pytest.mark.parametrize(
    ("text", "faces", "comes_to"),
    [
        *EXAMPLES,
        (" 2 D 20 KL + 1 ", "4 17", "5"),
        ("d%", "0 0", "100"),
        ("d100<=45", "40 6", "46: failure"),
        ("2d10", "0 9", "19"),
        ("2d6>=7", "3 4", "7: success"),
        ("2d6>6", "3 4", "7: success"),
        ("2d6>=6", "3 4", "0 successes"),
        ("2d6+0>=5", "2 3", "5: success"),
        ("d6+d6>=5", "5 3", "1 success"),
        ("d20−d4", "1 4", "-3"),
        ("3d6!>=5", "6 1 2 6 5", "3 successes"),
        ("3d6kh2", "4 4 4", "8"),
        ("1d20+-5", "12", "7"),
        ("4d6d1+5", "1 3 4 6", "18"),
        ("4d6k3", "1 3 4 6", "13"),
        ("4d6pl1", "1 3 4 6", "13"),
        ("4d6 dl1", "1 3 4 6", "13"),
        ("/r 1d20 + 4", "9", "13"),
        ("!roll d20 // Stealth", "9", "9"),
        ("d20+5 stealth adv", "4 17", "22"),
        ("d20 adv dis", "4", "4"),
        ("d20+5 to hit vs AC 15", "10", "15: success"),
        ("3d6>4", "4 5 6", "2 successes"),
        ("3d6cs>4", "4 5 6", "2 successes"),
        ("6d6>=5f1", "1 1 2 5 6 6", "1 success"),
        ("3d6cs>=5df=1", "1 2 3", "-1 successes"),
        ("1d6r1", "1 1 4", "4"),
        ("1d6rr1", "1 1 4", "4"),
        ("1d6ro=1", "1 1", "1"),
        ("1d6r<2", "2", "2"),
        ("1d6ro<=2", "2 5", "5"),
        ("1d6!=5", "5", "5: success"),
        ("d6e6", "6 6 1", "13"),
        ("d6x", "6 2", "8"),
        ("2d6xcs>=5", "6 1 5", "2 successes"),
        ("d6 x ro1", "1 6 2", "8"),
        ("d6xo", "6 6", "12"),
        ("2d6kh1!", "6 5 3", "6"),
        ("3d6x10", "1 2 3", "60"),
        ("(2d6+6)x5", "1 2", "45"),
        ("2d6mi2ma5", "1 6", "7"),
        ("d6/2+d8/2", "3 3", "2"),
        ("ceil(d6/2)", "3", "2"),
        ("round(d6/4)", "2", "1"),
        ("1d6//2", "5", "2"),
        ("10-(d6+1)", "3", "6"),
        ("(1d8,1d6)kh1", "3 5", "5"),
        ("4dF>=1", "5 5 1 3", "1: success"),
        ("d%+d10", "30 4 7", "41"),
        ("2d%", "10 20 1 2", "33"),
        ("d6!-d6", "6 2 5", "3"),
        ("d6r1-d6", "1 2 5", "3"),
        ("1W20+5 mit Vorteil", "4 17", "22"),
        ("W20+5 Nachteil gegen SG 15", "4 17", "9: failure"),
        ("1d20+5 avantage DD 15", "4 17", "22: success"),
        ("1d20+5 avec désavantage contre 9", "4 17", "9: success"),
        ("1d20+5 con ventaja CD 15", "4 17", "22: success"),
        ("d20+5 desventaja contra veneno", "4 17", "9"),
        ("adv d20+5", "4 17", "22"),
        ("1d20+5 (dis)", "4 17", "9"),
        ("Stealth with advantage: d20+5", "4 17", "22"),
        ("[[1d20+5]]", "4", "9"),
        ("4d6 4+", "1 4 5 3", "2 successes"),
        ("2d6 7+", "3 4", "7: success"),
        ("4d6dl1x10", "1 2 3 4", "90"),
    ],
)
def test_notation(game, text, faces, comes_to):
    game.do("roll", who=game.ann, notation=text)
    throw_in_turn(game, faces)
    assert game.table.roll is None
    assert game.outcome.headline == comes_to
    assert notation.formula(notation.tidied(text)) == notation.formula(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("d7", "has a d7"),
        ("5", "has no dice"),
        ("d20+", "cannot be read from '\\+' on"),
        ("d20 5", "cannot be read"),
        ("61d6", "more than 60 dice"),
        ("2d6kh3", "cannot keep 3 of 2d6"),
        ("d6+99999", "above 9999"),
        ("d6+1" * 40, "at most 60"),
        ("Stealth " * 6 + "quietly d20", "too long to keep: shorten it by 1 character"),
        ("4d6zz1", "from 'zz1' on: it is no modifier"),
        ("2d6red", "from 'red' on"),
        ("4d6 zz", "put # before it"),
        ("4d6 sort", "from 'sort' on"),
        ("4d6 drop lowest", "4d6dl1 to drop"),
        ("2d6 reroll 1s", "2d6ro1"),
        ("d8 slashing 3", "cannot be read from '3'"),
        ("2d20 attack kh", "cannot be read from 'kh'"),
        ("d20 without advantage", "cannot be read"),
        ("d20+@str", "write the number itself"),
        ("2d6 adv", "2d6kh1"),
        ("d6r<7", "never end"),
        ("d6x>0", "never end"),
        ("4d6kh3kl1", "does the same"),
        ("d6/0", "divided by a whole number"),
        ("d6/d4", "divided by a whole number"),
        ("3d6f1", "6d6cs>=5f1"),
        ("d%!", "d%b1"),
        ("d6r1!-d6", "give them colours"),
        ("3x d20+5", "once for each"),
        ("6x4d6dl1", "once for each"),
        ("1d4+1 x3", "once for each"),
        ("W20 ohne Vorteil", "from 'ohne Vorteil' on"),
        ("2W6 halb", "from 'halb' on"),
        ("2d6 critique", "from 'critique' on"),
        ("half 8d6", "from 'half 8d6' on"),
    ],
)
def test_bad_notation_says_why(game, text, why):
    with pytest.raises(BadInput, match=why):
        game.do("roll", who=game.ann, notation=text)


@pytest.mark.parametrize(
    ("text", "taken", "other", "faces", "comes_to"),
    [
        ("2d6>=6", "Each die that shows 6 or more is a success", "The total must be 6 or more", "3 4", "7: success"),
        ("d100 vs 45", "The total must be 45 or more", "The total must be 45 or less", "20 3", "23: success"),
        ("2d6>6", "The total must be over 6", "Each die that shows 6 or more is a success", "6 1", "1 success"),
        (
            "3d6>4",
            "Each die that shows over 4 is a success",
            "Each die that shows 4 or more is a success",
            "4 5 6",
            "3 successes",
        ),
        (
            "d6r1",
            "Each die that shows exactly 1 is rerolled until none does",
            "Each die that shows exactly 1 is rerolled once",
            "1 1",
            "1",
        ),
        (
            "d6ro<2",
            "Each die that shows under 2 is rerolled once",
            "Each die that shows 2 or less is rerolled once",
            "2 5",
            "5",
        ),
        ("d6!>5", "The total must be over 5", "Each die that shows 5 or more explodes", "5 2", "7"),
        ("3d6x5", "The dice are multiplied by 5", "Each die that shows exactly 5 explodes", "5 1 1 2", "9"),
    ],
)
def test_text_with_two_meanings_is_read_out_and_one_tap_takes_the_other(game, text, taken, other, faces, comes_to):
    game.do("roll", who=game.ann, notation=text)
    assert taken in english(controls(game).hints)
    game.tap(controls(game), f"Instead: {other}")
    assert other in english(controls(game).hints)
    throw_in_turn(game, faces)
    assert game.outcome.headline == comes_to


@pytest.mark.parametrize("text", ["2d6>=7", "6d6cs>5", "d20+3>=15", "2d6ro1", "3d6x10", "3d6!"])
def test_plain_text_offers_no_other_reading(game, text):
    game.do("roll", who=game.ann, notation=text)
    assert [each for each in parts_of(controls(game), Button) if str(each.label).startswith("Instead")] == []


def test_the_other_reading_can_be_taken_after_the_throw(game):
    game.do("roll", who=game.ann, notation="2d6>=6")
    game.throw(3, 4)
    game.tap(controls(game), "Instead: The total must be 6 or more")
    assert game.story[-1] == "Ann succeeds with 7, needing 6 or more"


def test_one_tap_gives_everyone_the_other_reading(game):
    game.add("create_character", name="Bo")
    game.do("roll_for_everyone", notation="2d6>=6")
    game.tap(pages.desk(game.game, game.table, Viewer("gm")).groups, "Instead: The total must be 6 or more")
    assert [str(roll.title) for roll in game.table.unfinished] == ["(2d6)>=6", "(2d6)>=6"]


def test_dice_of_one_shape_are_told_apart_by_colour(game):
    game.do("roll", who=game.ann, notation="d6[red] - d6[blue]")
    assert [key for key, kind in game.game.expecting.kinds.items() if kind.shape == "d6"] == ["blue d6", "red d6"]
    from_the_camera(game, ("blue d6", 5), ("red d6", 2))
    assert game.outcome.headline == "-3"


def test_a_percentile_can_be_two_plain_d10_in_turn(game):
    game.do("roll", who=game.ann, notation="d100")
    from_the_camera(game, ("d10", 7))
    from_the_camera(game, ("d10", 3))
    assert game.outcome.headline == "73"


@pytest.mark.parametrize(("text", "kind", "high"), [("d%", "d10", 7), ("d66", "d6", 5)])
def test_two_dice_that_land_together_are_asked_about(game, text, kind, high):
    game.do("roll", who=game.ann, notation=text)
    from_the_camera(game, (kind, 3), (kind, high))
    assert game.screen(game.ann).big == f"3{high}"
    game.dial(game.ann, "turn", 1)
    game.dial(game.ann, "press")
    assert game.outcome.headline == f"{high}3"


def test_larger_pools_that_land_together_are_not_guessed_at(game):
    game.do("roll", who=game.ann, notation="2d6-2d6")
    from_the_camera(game, *(("d6", face) for face in (1, 2, 3, 4)))
    assert game.stage is Stage.ASKING


@pytest.mark.parametrize("text", ["Sleight of Hand d20+5", "Sleight of Hand: d20+5", "roll Sleight of Hand d20+5"])
def test_words_in_front_name_the_roll(game, text):
    game.do("roll", who=game.ann, notation=text)
    game.throw(d20=[9])
    assert game.story[-1] == "Ann rolls Sleight of Hand: 14"


def test_a_name_in_front_is_refused_if_it_could_not_be_stored(game):
    with pytest.raises(BadInput):
        game.do("roll", who=game.ann, notation=f"{'a' * (notation.LONGEST - 4)} d20")


def test_labels_and_comments_are_kept(game):
    game.do("roll", who=game.ann, notation="/r 1d8+3 slashing + 2d6[fire] + d4[cold] # Flame Tongue")
    game.throw(d8=[5], d6=[1, 2], d4=[4])
    assert game.story[-1] == "Ann rolls Flame Tongue: 15"
    assert game.outcome.lines[1:] == ["5 + 3 + 1 + 2 + 4", "3 on the fire dice", "4 on the cold dice"]


def test_a_roll_is_built_with_buttons(game):
    game.do("roll", who=game.ann)
    for label in ("+d20", "+1", "+1", "+d4"):
        game.tap(controls(game).offers, label)
    game.on_roll("build_roll", twist="highest")
    game.on_roll("set_target", value=15)
    assert str(game.table.roll.title) == "2d20kh1+d4+2>=15"
    game.on_roll("build_roll", twist="highest", on=False)
    game.throw(d20=[11], d4=[2])
    assert game.outcome.headline == "15: success"


@pytest.mark.parametrize("twist", building.Twist)
@pytest.mark.parametrize("target", [0, 5])
@pytest.mark.parametrize("dice", [{"d6": 3}, {"d8": 1, "d6": 2}])
def test_whatever_the_buttons_build_they_can_go_on_with(twist, target, dice):
    recipe = building.Recipe(dice, target=target).twisted(twist)
    assert building.recipe_of(recipe.notation) == recipe
    assert notation.formula(recipe.notation).counts_successes == (twist is building.Twist.COUNT)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("d20+5", "d20+5"),
        ("d20+14>=15", "d20+14 (needing 15 or more)"),
        ("(2d6)>=6", "2d6 (needing 6 or more)"),
        ("8d6>=5", "8d6 (counting 5 or more)"),
        ("d%<=45", "d% (needing 45 or less)"),
        ("d20-d4-1 adv", "2d20-d4-1 (keeping the highest d20)"),
        ("5d6ro<=2!dl2", "5d6 (rerolling 2 or less, exploding, dropping the 2 lowest d6)"),
        ("d6!+d8", "d6!+d8"),
        ("ceil(3d6kh2/2)", "ceil(3d6kh2/2)"),
    ],
)
def test_the_display_names_a_roll_in_words_and_programs_get_its_notation(game, text, name):
    game.do("roll", who=game.ann, notation=text)
    assert str(pages.display(game.game, game.table).roll.name) == f"Ann's {name}"
    assert str(game.table.roll.title) == text
