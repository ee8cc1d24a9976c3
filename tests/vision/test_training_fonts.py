from PIL import ImageFont

from adrenatray.vision.training.symbols import numeral_fonts

# Like a colour emoji font, it is a set of pictures in one size.
FONT_OF_ONE_SIZE = """STARTFONT 2.1
FONT pictures
SIZE 8 72 72
FONTBOUNDINGBOX 8 1 0 0
CHARS 1
STARTCHAR zero
ENCODING 48
SWIDTH 500 0
DWIDTH 8 0
BBX 8 1 0 0
BITMAP
FF
ENDCHAR
ENDFONT
"""


def test_a_font_that_cannot_be_scaled_is_passed_over(tmp_path):
    (tmp_path / "Emoji.ttf").write_text(FONT_OF_ONE_SIZE)
    (tmp_path / "Plain.ttf").write_bytes(ImageFont.load_default(20).font_bytes)
    assert [font.path.name for font in numeral_fonts(tmp_path)] == ["Plain.ttf"]
