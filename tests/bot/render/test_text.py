import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.text import escaped, length, percent, refusal, split


@given(
    st.lists(
        st.sampled_from(["word ", "\n", "\n\n", "😀" * 30, "\\*" * 40, "x" * 700]), max_size=60
    )
)
def test_long_text_is_split_with_nothing_lost(pieces):
    text = "".join(pieces)
    parts = split(text)
    assert all(length(part) <= 2000 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("||a||", r"\|\|a\|\|"),
        ("-# small", r"\-\# small"),
        ("<t:1>", r"\<t:1\>"),
        ("back\\", "back\\\\"),
        ("Ship's Boat-1", "Ship's Boat-1"),
    ],
)
def test_markup_is_shown_as_typed(typed, shown):
    assert escaped(typed) == shown


def test_a_refusal_sets_commands_as_code():
    assert refusal("*A* needs /rces apply.") == r"\*A\* needs `/rces apply`."


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
