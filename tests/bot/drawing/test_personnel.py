from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from bot.drawing.personnel import private_record, public_record
from bot.render.cards import Card
from bot.render.careers.story import Chapter, Line
from rules.character import MAX_SKILLS, MAX_TALENTS, Character
from rules.specialties import SPECIALTIES

CARD = Card(
    "Zoë Ωμέγα Жукова", 1, "classic", {"Pilot": "B"},
    age=46, service="Navy", rank="Commander", medals=("Purple Heart",) * 2,
)  # fmt: skip
CHARACTER = Character(
    CARD.name, [7, 9, 8, 10, 8, 12], skills={"Pilot": 3}, credits=12_345, pension=8000,
    psionic_strength=9, talents={"Telepathy": 4}, possessions=["Blade"],
)  # fmt: skip
PUBLIC = [CARD.name, "Commander · Navy · Age 46", "Purple Heart ×2", "B Pilot", *SPECIALTIES]
SECRET = [
    "798A8C", "Baron", "Pilot-3", "Cr12,345", "Cr8,000 a year", "Psionic strength 9",
    "Telepathy-4", "Blade",
]  # fmt: skip


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def found(phrases, pdf):
    words = " ".join(pages(pdf))
    return [phrase for phrase in phrases if phrase in words]


def test_the_private_record_holds_everything():
    record = private_record(CARD, CHARACTER, [])
    assert found([*PUBLIC, *SECRET, "SERVICE HISTORY"], record) == PUBLIC + SECRET


def test_the_public_record_is_untouched_by_a_private_one():
    first = public_record(CARD)
    private_record(CARD, CHARACTER, [])
    assert public_record(replace(CARD, owner_id=2)) == first
    assert found(PUBLIC + SECRET, first) == PUBLIC
    assert PdfReader(BytesIO(first)).metadata.title == f"{CARD.name} · Personnel record"


def test_an_undercover_record_has_no_career_and_a_dead_one_says_so():
    record = public_record(Card("Tam", None, "tne", {}, alive=False))
    assert found(["Age", "None", "MEDALS", "Deceased"], record) == ["Deceased"]


def test_a_long_history_flows_in_order_over_numbered_pages():
    story = [Chapter("Term 1", [], True), Chapter("A quiet year", [], False)]
    story += [Chapter(f"Year {n}.", [Line("Survived.", f"{n} vs 5+")], False) for n in range(60)]
    story += [Chapter("Mustering out", [Line(f"Gift {n}.") for n in range(80)], True)]
    told = []
    for chapter in story:
        told += [chapter.heading, *(f"{line.text} {line.dice}".strip() for line in chapter.lines)]
    printed = pages(private_record(CARD, CHARACTER, story))
    assert len(printed) > 2
    assert all(f"Private copy · Page {n}" in page for n, page in enumerate(printed, 1))
    rest = " ".join(printed)
    for words in told:
        assert words in rest
        rest = rest.partition(words)[2]


def test_the_fullest_character_loses_nothing():
    def labels(kind, count):
        return [f"{kind}{n}x {'W' * 48}" for n in range(count)]

    card = replace(CARD, name="W" * 60, medals=tuple(labels("medal", 200)))
    character = replace(
        CHARACTER,
        arm="W" * 60,
        skills=dict.fromkeys(labels("skill", MAX_SKILLS), 30),
        talents=dict.fromkeys(labels("talent", MAX_TALENTS), 30),
        possessions=labels("thing", 200),
    )
    everything = [*card.medals, *character.skills, *character.talents, *character.possessions]
    starts = [label.split()[0] for label in everything]
    assert found(starts, private_record(card, character, [])) == starts


@pytest.mark.parametrize("typed", ["<b>Bold</b> &amp; co", "<unclosed", "a) \\ (b"])
def test_typed_words_are_never_markup(typed):
    card = replace(CARD, name=typed, rank=typed, medals=(typed,))
    character = replace(CHARACTER, arm=typed, skills={typed: 1}, possessions=[typed])
    record = private_record(card, character, [Chapter(typed, [Line(typed, typed)], False)])
    assert " ".join(pages(record)).replace(" ", "").count(typed.replace(" ", "")) >= 10


def test_letters_that_the_font_lacks_do_not_stop_it():
    assert found(["Li �"], public_record(replace(CARD, name="Li 李 🚀")))
