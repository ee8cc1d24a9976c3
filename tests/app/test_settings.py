"""This computer's settings, from one start to the next."""

from adrenatray.app.dice_colours import colour_key
from adrenatray.app.games import GAMES
from adrenatray.app.storage.settings import SettingsFile
from adrenatray.core.free.kinds import COLOURS, SHAPES, kind_key

KEYS = [
    *(colour_key(game, kind) for game in GAMES.values() for kind in game.kinds),
    *(colour_key(GAMES["free"], kind_key(shape, colour)) for shape in SHAPES for colour in COLOURS),
]


def test_the_taught_colour_of_every_kind_of_die_outlasts_a_restart(tmp_path):
    taught = dict.fromkeys(KEYS, (0.1, 0.8, 0.9))
    settings = SettingsFile(tmp_path)
    settings.values.tray.colours.update(taught)
    settings.save()
    assert SettingsFile(tmp_path).values.tray.colours == taught


def test_a_colour_that_is_taught_again_after_a_restart_replaces_the_first(tmp_path):
    for body in ((0.1, 0.8, 0.9), (0.2, 0.7, 0.8)):
        settings = SettingsFile(tmp_path)
        settings.values.tray.colours["free/yellow d6"] = body
        settings.save()
    assert SettingsFile(tmp_path).values.tray.colours == {"free/yellow d6": (0.2, 0.7, 0.8)}


def test_keys_that_were_edited_by_hand_are_read_in_any_letter_case(tmp_path):
    text = '"Picture Megabytes" = 7\n[Tray.Colours]\n"Free/Yellow D6" = [0, 1, 1]\n'
    (tmp_path / "settings.toml").write_text(text)
    values = SettingsFile(tmp_path).values
    assert values.picture_megabytes == 7
    assert values.tray.colours == {"free/yellow d6": (0, 1, 1)}
