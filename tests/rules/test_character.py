import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.character import Character, clean_name, clean_text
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


@given(st.text("ae \n\x00\u0301\u200b\u200c\u200d\u202e\xa0", max_size=12))
def test_any_run_of_a_clean_names_words_is_clean(typed):
    words = clean_name(f"The {typed}x").split(" ")
    for start in range(len(words)):
        assert clean_name(" ".join(words[start:])) == " ".join(words[start:])


def test_a_joiner_stays_only_inside_a_word():
    assert clean_name("The \u200dBeo\u200cwulf") == "The Beo\u200cwulf"


def test_free_text_loses_control_and_direction_characters():
    assert clean_text(" For \u202ethe\u2066\n cause\x07 ") == "For the cause"
    assert clean_text("\u200b") == ""


def test_the_current_score_counts_damage_and_enhancement():
    hurt = Character("Test", [7] * 6, damage=(2, 9, 0), enhancement=(3, 0, 0))
    assert ([hurt.current(index) for index in range(6)], hurt.upp) == ([8, 0, 7, 7, 7, 7], "777777")
