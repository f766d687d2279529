"""The headings of a sheet's lines, a table's columns and a JSON object's keys."""

import re

from rules.character import Edition
from rules.specialties import fold
from rules.vocabulary import SCORE_NAMES

_LABELS = {
    "name": "character name, character, full name, npc, npc name, pc, crew member, traveller",
    "upp": "characteristics, stats, attributes, scores, upp code",
    "edition": "rules, ruleset, system, game",
    "age": "",
    "terms": "terms served, total terms",
    "status": "alive",
    "service": "career, careers, prior service",
    "arm": "",
    "rank": "final rank",
    "credits": "cash, money, funds, cr, savings, cash on hand",
    "pension": "retirement pay, annual pension",
    "skills": "skill, skill list, skill levels",
    "talents": "psionics, psionic talents, psi talents, psionic skills",
    "ratings": "rces ratings, rces, rating",
    "medals": "decorations, awards",
    "possessions": "benefits, equipment, gear, inventory, weapons, armour, armor, items",
    # Named so that their numbers are not taken for a UPP, cash or a skill.
    "other": """homeworld, home world, birthworld, world, uwp, species, race, sex, gender, height,
        weight, born, birthdate, date, player, notes, note, description, background, biography,
        bio, history, career history, service history, events, contacts, allies, enemies, rivals,
        debt, debts, medical debt, mortgage, salary, wage, pay, income, living costs, title,
        noble title, ship, ship shares, role, position, berth, cabin, id, serial, no, number, hits,
        hp, initiative, speed, move, morale, luck, sanity, stamina, lifeblood, term, tl, xp,
        specialties""",
}
LABELS = {
    label.strip(): field
    for field, labels in _LABELS.items()
    for label in (field, *labels.split(","))
    if label and label != "other"
}
_FIELDS = {fold(label): field for label, field in LABELS.items()} | SCORE_NAMES
_UNIT = re.compile(r"\((?:years|yrs|cr|credits|hex|s)\)", re.IGNORECASE)

_EDITIONS: dict[Edition, str] = {
    "classic": "classic|ct|lbb|book1",
    "tne": "tne|(?:the)?newera",
    "megatraveller": "mega|mt",
    "mongoose": "(?:mongoose|mgt)(?:(?:1|2|1st|2nd)(?:e|ed|edition)?)?",
    "cepheus": "ce|cepheus(?:engine|light|deluxe)?",
}
_EDITION = re.compile("|".join(f"(?P<{name}>{forms})" for name, forms in _EDITIONS.items()))


def field_named(label: str) -> str | None:
    """A key of `_LABELS`, or a characteristic's short name."""
    return _FIELDS.get(fold(_UNIT.sub("", label)))


def edition_named(text: str) -> Edition | None:
    found = _EDITION.fullmatch(fold(text).replace("traveller", ""))
    return next((edition for edition in _EDITIONS if found and found[edition]), None)
