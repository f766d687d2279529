"""The headings of a sheet's lines, a table's columns and a JSON object's keys."""

import re

from rules.specialties import fold
from rules.vocabulary import SCORE_NAMES

SHARED_LEVELS = {f"level {level}": level for level in range(5)}  # as in "Level 0: Medic, Steward"
_LABELS = {
    "name": """character name, character, full name, npc, npc name, pc, crew member, traveller,
        character sheet""",
    "first name": "given name, forename",
    "last name": "surname, family name",
    "upp": "characteristics, stats, attributes, scores, upp code",
    "damage": "",
    "edition": "rules, ruleset, system, game",
    "age": "",
    "terms": "terms served, total terms",
    "status": "alive, fate",
    "dead": "deceased, died, killed, cause of death",
    "service": "career, careers, prior service, career path",
    "arm": "",
    "rank": "final rank",
    "credits": "cash, money, funds, cr, savings, cash on hand, purse, wallet, wealth, bank",
    "pension": "retirement pay, annual pension",
    "skills": "skill, skill list, skill levels",
    **{
        field: f"level-{n}, level {n} skills, level-{n} skills, {n}-level skills, skills ({n}),"
        f" skills (level {n}), skills at {n}, skills at level {n}"
        for field, n in SHARED_LEVELS.items()
    },
    "talents": "psionics, psionic talents, psi talents, psionic skills",
    "ratings": "rces ratings, rces, rating",
    "medals": "decorations, awards",
    "possessions": "benefits, equipment, gear, inventory, weapons, armour, armor, items, stuff",
    # Named so that their numbers are not taken for a UPP, cash or a skill.
    "other": """homeworld, home world, birthworld, world, uwp, species, race, sex, gender, height,
        weight, born, birthdate, date, player, debt, medical debt, mortgage, salary, wage, pay,
        income, living costs, starting cash, title, noble title, ship shares, role, position, berth,
        cabin, id, serial, seed, no, number, hits, hp, initiative, speed, move, morale, luck,
        sanity, stamina, lifeblood, fame, tl, xp, specialties""",
    # The same, and what stands under one as a heading tells of the past or of someone else.
    "aside": """notes, note, description, background, backstory, biography, bio, personality,
        history, career history, service history, service record, events, life events, lifepath,
        log, transcript, term, contacts, allies, enemies, rivals, connections, debts, ship""",
}
LABELS = {
    label.strip(): field
    for field, labels in _LABELS.items()
    for label in (field, *labels.split(","))
    if label and label not in ("other", "aside")
}
LABELS |= dict.fromkeys(("level zero", "zero-level", "zero level", "at 0"), "level 0")
UNUSED = ("other", "aside")
NAME_PARTS = ("first name", "last name")
_FIELDS = {fold(label): field for label, field in LABELS.items()} | SCORE_NAMES
_FIELDS |= dict.fromkeys(("spacecraft", "starship"), "aside")  # also in skills
_UNIT = re.compile(r"\((?:years|yrs|cr|credits|hex|s)\)", re.IGNORECASE)
_ASIDE = re.compile(r" (?:history|log|notes|transcript|events|rolls)$", re.IGNORECASE)
_JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z])")  # in a JSON key
# Words that arrange a sheet, and say nothing about its character.
_FILLER = re.compile(
    r"\b(?:char(?:acter(?:istic)?)?|traveller|n?pc|sheet|card|data|details|info(?:rmation)?|overview"
    r"|profile|summary|personal|identity|basics?|general info|finances?|financial|stat|attribute"
    r"|score|value|level|dm|mod(?:ifier)?|speciali[tz](?:y|ation)|current|final|total|build"
    r"|muster(?:ing|ed)[ -]out|unnamed|in (?:cash|(?:the )?bank|savings)"
    r"|cash|on hand|and(?: an?)?|plus)\b",
    re.IGNORECASE,
)


def field_named(label: str) -> str | None:
    """A key of `_LABELS`, or a characteristic's short name."""
    return _FIELDS.get(fold(_UNIT.sub("", label)))


def heading_named(heading: str) -> str | None:
    """Looser, for such as "Mustering Out Benefits" and "Weapons & Armour"."""
    words = _JOINT.sub(" ", heading)
    named = [field_named(_FILLER.sub("", part)) for part in re.split(" & | and |/", words)]
    aside = "aside" if _ASIDE.search(words) else None
    return field_named(heading) or (named[0] if all(named) else aside)


def is_filler(text: str) -> bool:
    return not fold(_FILLER.sub("", _JOINT.sub(" ", text)))
