import pytest
from msgspec.structs import replace
from PIL import ImageChops

from bot.drawing.certificate import HOLDER_BOTTOM, HOLDER_TOP, MARGIN, draw_certificate
from bot.drawing.picture import WIDTH
from bot.render.cards import Card
from rules.specialties import LEVELS, SPECIALTIES

UNDERCOVER = Card("Zoë Vale", 1, "tne", {"Pilot": "B"})
VETERAN = replace(
    UNDERCOVER, age=46, service="Navy", rank="Commander", medals=("Purple Heart", "Purple Heart")
)


def test_it_names_the_holder_their_career_and_every_specialty(written):
    draw_certificate(VETERAN)
    career = {"Zoë Vale", "Commander · Navy · Age 46", "Purple Heart ×2", "The New Era rules"}
    assert {*career, *SPECIALTIES} <= set(written)


def test_an_undercover_holder_has_no_career_line(written):
    draw_certificate(UNDERCOVER)
    assert not [words for words in written if "Age" in words or "None" in words]


def test_many_medals_go_by_initials_and_the_rest_are_counted(written):
    medals = ("Medal for Conspicuous Gallantry",) * 3 + tuple(f"Star {n}" for n in range(30))
    draw_certificate(replace(VETERAN, medals=medals))
    assert {"MCG ×3", "Star 5", "+24 more"} <= set(written)


def test_the_same_card_gives_the_same_bytes_whatever_was_drawn_between():
    first = draw_certificate(VETERAN)
    draw_certificate(replace(UNDERCOVER, ratings=dict.fromkeys(SPECIALTIES, "A")))
    assert draw_certificate(replace(VETERAN, owner_id=2)) == first


def test_each_letter_specialty_and_name_looks_different():
    cards = [
        *(replace(UNDERCOVER, ratings={"Pilot": level}) for level in LEVELS),
        *(replace(UNDERCOVER, name=name) for name in "ΩΨЖЯ李"),
        replace(UNDERCOVER, ratings={"Medical": "B"}),
        replace(UNDERCOVER, ratings={}),
        replace(UNDERCOVER, alive=False),
    ]
    assert len({draw_certificate(card) for card in cards}) == len(cards)


@pytest.mark.parametrize("name", ["W" * 60, "Щ" * 60, "Wilhelmina " * 5 + "Ågård", "M" * 18])
def test_the_longest_details_stay_in_their_box_and_the_name_is_whole(name, pixels, written):
    medals = tuple(f"{n}{'W' * 57}" for n in range(200))
    crowded = replace(VETERAN, name=name, service="W" * 60, rank="W" * 60, medals=medals)
    drawn = [pixels(draw_certificate(card)) for card in (crowded, UNDERCOVER)]
    left, top, right, bottom = ImageChops.difference(*drawn).getbbox()
    assert MARGIN - 2 <= left < right <= WIDTH - MARGIN + 2
    assert HOLDER_TOP - 6 <= top < bottom <= HOLDER_BOTTOM + 6
    assert name.replace(" ", "") in "".join(written).replace(" ", "")


@pytest.mark.parametrize("name", ["Zoë Vale", "Wilhelmina Ågård-Featherstonehaugh of Aubaine"])
def test_the_fullest_certificate_is_at_most_60_kb_at_full_width(name, pixels):
    ratings = {specialty: LEVELS[n % 5] for n, specialty in enumerate(SPECIALTIES)}
    medals = tuple(f"Star {n}" for n in range(30))
    drawn = draw_certificate(replace(VETERAN, name=name, ratings=ratings, medals=medals))
    assert len(drawn) <= 60_000
    assert pixels(drawn).width == WIDTH
