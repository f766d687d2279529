from rules.tables.book1 import CHANGES
from rules.tables.expanded import employers
from rules.tables.loader import default_tables
from rules.tables.spelling import skill_warnings
from rules.vocabulary import spelling
from tests.rules.scripts import LAW, house


def test_a_misspelt_or_unknown_skill_warns_once_with_its_table():
    rows = ["Pilto", "Pilto", "Lightsabre", "gun cbt", "+1 Edu", "vacc suit"]
    tables = house({f"arms/{LAW}/skills": rows, "special/recruiting/skills": ["Stewrad"]})
    assert skill_warnings(tables) == [
        "Law Enforcement: “Pilto” is not a known skill. Did you mean Pilot?",
        "Law Enforcement: “Lightsabre” is not a known skill. It will be learnt as typed.",
        "Recruiting: “Stewrad” is not a known skill. Did you mean Steward?",
    ]


def test_every_skill_that_ships_is_spelt_as_the_vocabulary_has_it():
    assert skill_warnings(default_tables()) == []
    for tables in employers().values():
        rows = {row for rows in tables.skills_taught().values() for row in rows}
        for skill in {
            name for row in rows for name in tables.fields.get(row, [row])
        } - CHANGES.keys():
            assert spelling(skill) == (skill, True, False)
