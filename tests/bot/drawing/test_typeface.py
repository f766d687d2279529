import pytest

from bot.drawing.picture import Text
from bot.drawing.typeface import outlines, printable

ALPHABETS = "ÅéñøßŁőřșğİệ ΑΒΓΔΘΛΞΠΣΦΨΩάέήίόύώςϊ АБВГДЖЗИЙЛПФЦЧШЩЪЫЬЭЮЯёїґђљқә −–×·…’�"


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_accents_greek_and_cyrillic_have_glyphs(weight):
    glyphs = outlines(weight).face.charToGlyph
    assert [letter for letter in ALPHABETS if not glyphs.get(ord(letter))] == []
    assert printable(ALPHABETS) == ALPHABETS


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Zoe\u0308", "Zoë"),
        ("𝓚𝓲𝓻𝓪", "Kira"),
        ("Kira 🚀 Vale", "Kira Vale"),
        ("Li 李", "Li �"),
        ("🚀", "�"),
        ("two\nlines\x00", "two lines"),
        ("x" + "\u0301" * 40, "x\u0301\u0301"),
        ("", ""),
    ],
)
def test_what_the_font_cannot_print_has_a_stand_in(typed, printed):
    assert printable(typed) == printed


def test_text_shrinks_before_it_is_cut_short():
    text = Text("Wilhelmina Montgomery", 60)
    shrunk, cut = text.fitted(400, smallest=20), text.fitted(120, smallest=20)
    assert shrunk.words == text.words
    assert 360 < shrunk.width <= 400
    assert (cut.size, cut.words[:5], cut.words[-1]) == (20, "Wilhe", "…")
    assert cut.width <= 120
