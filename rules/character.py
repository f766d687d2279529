"""A character's own numbers. Everything here but the name and service record is secret."""

import unicodedata
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.refusal import Refusal

Edition = Literal["classic", "tne", "megatraveller", "mongoose", "cepheus"]
EDITIONS: tuple[Edition, ...] = get_args(Edition)
EDITION_NAMES: dict[Edition, str] = {
    "classic": "Classic",
    "tne": "The New Era",
    "megatraveller": "MegaTraveller",
    "mongoose": "Mongoose",
    "cepheus": "Cepheus",
}

STR, DEX, END, INT, EDU, SOC = range(6)
CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
TNE_ATTRIBUTES = ("STR", "AGL", "CON", "INT", "EDU", "CHR")
EXTENDED_HEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
KNIGHT = 11
_TITLES = ("Knight", "Baron", "Marquis", "Count", "Duke")

MAX_NAME = 60
MAX_SKILLS = 120
MAX_TALENTS = 20
MAX_LEVEL = 30
MAX_SCORE = len(EXTENDED_HEX) - 1
MAX_CREDITS = 10**12

Label = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
SkillLevel = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
Score = Annotated[int, Meta(ge=0, le=MAX_SCORE)]
Count = Annotated[int, Meta(ge=0, le=999)]


class Character(Struct, omit_defaults=True):
    """The bounds are checked whenever one is decoded, from a guild file or an upload."""

    name: Label
    scores: Annotated[list[Score], Meta(min_length=6, max_length=6)]
    edition: Edition = "classic"
    skills: Annotated[dict[Label, SkillLevel], Meta(max_length=MAX_SKILLS)] = {}
    credits: Annotated[int, Meta(ge=-MAX_CREDITS, le=MAX_CREDITS)] = 0
    age: Count | None = None
    alive: bool = True
    service: Label | None = None  # "guardian", a Book 1 service in lower case, or as imported
    arm: Label | None = None
    rank: Label | None = None
    terms: Count | None = None
    psionic_strength: Score | None = None
    talents: Annotated[dict[Label, SkillLevel], Meta(max_length=MAX_TALENTS)] = {}
    medals: Annotated[list[Label], Meta(max_length=200)] = []
    possessions: Annotated[list[Label], Meta(max_length=200)] = []
    pension: Annotated[int, Meta(ge=0, le=MAX_CREDITS)] = 0

    @property
    def upp(self) -> str:
        return "".join([EXTENDED_HEX[score] for score in self.scores])

    @property
    def noble_title(self) -> str | None:
        """Secret, since a title gives away Social Standing."""
        if self.edition == "tne" or self.scores[SOC] < KNIGHT:
            return None
        return _TITLES[min(self.scores[SOC] - KNIGHT, len(_TITLES) - 1)]


def characteristic_names(edition: Edition) -> tuple[str, ...]:
    return TNE_ATTRIBUTES if edition == "tne" else CHARACTERISTICS


def clean_name(typed: str, what: str = "name") -> str:
    """One line of visible text, so that a name cannot pose as anything else."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    joiners = "\u200c\u200d"  # invisible, but part of the spelling in several scripts
    name = "".join(
        letter
        for letter in spaced
        if letter in joiners or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    ).strip(" " + joiners)
    if not name:
        raise Refusal(f"The {what} is empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have {MAX_NAME} characters at most; that has {len(name)}.")
    return name
