import pytest

from rules.character import Character, clean_name
from rules.refusal import Refusal


def test_titles_follow_social_standing():
    titles = [Character("Test", [7] * 5 + [soc]).noble_title for soc in range(10, 17)]
    assert titles == [None, "Knight", "Baron", "Marquis", "Count", "Duke", "Duke"]


def test_a_name_is_one_line_of_visible_text():
    assert clean_name("  Ana\u202e\n Re\u0301y\x00 ") == "Ana Réy"


@pytest.mark.parametrize(("typed", "cause"), [("\u200d \u200b", "empty"), ("x" * 61, "60")])
def test_an_empty_or_overlong_name_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(typed)
