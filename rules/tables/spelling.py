"""Skills in a tables file that look misspelt. A referee may mean them, so they only warn."""

from typing import TYPE_CHECKING

from rules.refusal import quoted
from rules.tables.book1 import CASCADES, CHANGES
from rules.vocabulary import spelling

if TYPE_CHECKING:
    from rules.tables.schema import Tables


def skill_warnings(tables: "Tables") -> list[str]:
    """One line for each skill that no edition has, with the first table that gives it."""
    places: dict[str, str] = {}
    for place, rows in tables.order.skills_taught().items():
        for row in rows:
            places.setdefault(row, place)
    warnings = []
    for row, place in places.items():
        proper = spelling(row)
        if row in CHANGES or row in CASCADES or (proper.known and not proper.corrected):
            continue
        advice = f"Did you mean {proper.name}?" if proper.known else "It will be learnt as typed."
        warnings.append(f"{place}: {quoted(row)} is not a known skill. {advice}")
    return warnings
