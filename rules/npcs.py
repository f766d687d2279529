"""NPCs who have really served a career and really sat their tests."""

from collections.abc import Iterator
from itertools import cycle
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.career.autopilot import autopilot
from rules.career.engine import live
from rules.career.events import Event
from rules.career.state import GUARDIAN, SERVICE_NAMES, Options, ServiceName, new_career
from rules.centre import Candidate, Centre, Starport
from rules.dice import Dice
from rules.skills import specialty_levels
from rules.specialties import LEVELS, MINIMUM_SKILL, SPECIALTIES, Level, Specialty, height
from rules.standing import Sitting
from rules.tables.book1 import SERVICES

if TYPE_CHECKING:
    from rules.tables.schema import Tables

HALL_SIZES: dict[Starport, int] = {"A": 20, "B": 15, "C": 10, "D": 6, "E": 3, "X": 1}
# The search for an NPC is counted in Book 1 careers, so that it ends at the same point anywhere.
_ORDER_EFFORT = 3500
_APPLICANT_EFFORT = 2000
_GUARDIAN_EFFORT = 14
_RESITS = 12


class Commission(Struct, frozen=True):
    """An NPC to order. A specialty with no level is any rating from D up."""

    ratings: dict[Specialty, Level | None] = {}
    service: ServiceName | None = None
    arm: str | None = None


class Npc(Struct):
    candidate: Candidate
    history: list[Event]
    sittings: list[Sitting]


def certify(
    candidate: Candidate, centre: Centre, dice: Dice, ordered: Commission | None = None
) -> list[Sitting]:
    """Tries each specialty from the highest level allowed, downward to the first pass."""
    character, sittings = candidate.character, []
    held = centre.ratings(candidate)
    for specialty, skill in specialty_levels(character.edition, character.skills).items():
        wanted = ordered.ratings.get(specialty) if ordered else None
        allowed = [
            level
            for level in reversed(LEVELS)
            if skill >= MINIMUM_SKILL[level] and (wanted is None or level == wanted)
        ]
        for level in allowed * (_RESITS if wanted else 1):
            if height(level) <= height(held.get(specialty)):
                break
            offer = centre.offer(candidate, specialty, level)
            sittings.append(centre.sit(candidate, offer, dice, offstage=True))
            if sittings[-1].verdict == "pass":
                break
    return sittings


def _taught(tables: "Tables", service: ServiceName) -> set[str]:
    if service != GUARDIAN:
        book = SERVICES[service]
        return {*book.service, *book.education, *book.advanced, *book.automatic.values()}
    special = tables.special
    rows = {*special.specialist_school.rows, *special.ship_training.skills}
    for table in (*(arm.skills for arm in tables.arms.values()), *tables.skill_tables.values()):
        rows.update(table.rows)
    return rows


def _routes(tables: "Tables", ordered: Commission) -> dict[ServiceName, set[str]]:
    """The services that teach all that is ordered, each with the skills to seek there."""
    routes = {}
    for service in (ordered.service,) if ordered.service else SERVICE_NAMES:
        gives = {
            row: specialty_levels("classic", {row: 1}).keys() & ordered.ratings.keys()
            for row in _taught(tables, service)
        }
        if set().union(*gives.values()) == ordered.ratings.keys():
            routes[service] = {row for row, specialties in gives.items() if specialties}
    return routes


def can_be_trained(tables: "Tables", ordered: Commission) -> bool:
    return bool(_routes(tables, ordered))


def _survivors(
    ordered: Commission, centre: Centre, options: Options, dice: Dice, effort: int
) -> Iterator[Npc]:
    routes = _routes(centre.tables, ordered)
    if not routes:
        return
    demanding = any(level in ("B", "A") for level in ordered.ratings.values())
    pilots = {
        service: autopilot(
            dice, 7 if demanding else dice.pick((2, 3, 4, 5)), skills=skills, arm=ordered.arm
        )
        for service, skills in routes.items()
    }
    services = list(routes)
    first = services.index(dice.pick(services))
    for service in cycle(services[first:] + services[:first]):
        effort -= _GUARDIAN_EFFORT if service == GUARDIAN else 1
        if effort < 0:
            return
        career = new_career("NPC", service, options)
        life = live(career, centre.tables, dice, pilots[service])
        character = career.character
        if (
            character.alive
            and career.terms
            and ordered.service in (None, character.service)
            and ordered.arm in (None, character.arm)
        ):
            yield Npc(Candidate(character), life.history, [])


def make_npc(
    ordered: Commission, centre: Centre, options: Options, dice: Dice, effort: int = _ORDER_EFFORT
) -> Npc | None:
    """Rolls careers until one fits, or the effort is spent. `options` should enlist for sure."""
    for npc in _survivors(ordered, centre, options, dice, effort):
        skills = specialty_levels("classic", npc.candidate.character.skills)
        if any(skills.get(s, -1) < MINIMUM_SKILL[lv or "D"] for s, lv in ordered.ratings.items()):
            continue
        npc.sittings = certify(npc.candidate, centre, dice, ordered)
        held = centre.ratings(npc.candidate)
        if held and all(
            held.get(specialty) == level if level else height(held.get(specialty)) > 1
            for specialty, level in ordered.ratings.items()
        ):
            return npc
    return None


def fill_hall(centre: Centre, options: Options, dice: Dice, week: int) -> list[Npc]:
    """Seeks each uncovered specialty in turn, from a new one each week, so all can be found."""
    size, applicants = HALL_SIZES[centre.starport], list[Npc]()
    start = week * 7 % len(SPECIALTIES)  # 7 is coprime with 18
    covered: set[Specialty] = set()
    orders = [Commission({s: None}) for s in SPECIALTIES[start:] + SPECIALTIES[:start]]
    for ordered in orders + [Commission()] * size:
        if len(applicants) == size:
            break
        if covered & ordered.ratings.keys():
            continue
        if npc := make_npc(ordered, centre, options, dice, _APPLICANT_EFFORT):
            applicants.append(npc)
            covered.update(s for s, level in centre.ratings(npc.candidate).items() if level != "E")
    return applicants
