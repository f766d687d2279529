"""The services of Books 4 to 7. rules/data/expanded/common.toml explains how they are written."""

from functools import cache, reduce
from typing import Any

from rules import packaged
from rules.tables.yearly import EmployerTables, read_tables

_FILES = ("mercenary", "navy", "scouts", "merchants")
_Written = dict[str, Any]


def _overlay(under: _Written, over: _Written) -> _Written:
    return under | {
        key: _overlay(under.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }


def _entry(entries: _Written, name: str, *shared: _Written) -> _Written:
    own = dict(entries[name])
    return reduce(_overlay, (*shared, entries.get(own.pop("like", None), {}), own))


def _employer(written: _Written) -> EmployerTables:
    lacks, instead = written.pop("lacks", ()), written.pop("instead", {})
    every_arm, arms = written.pop("every_arm", {}), written["arms"]

    def renamed(names: list[str]) -> list[str]:
        return [instead.get(name, name) for name in names]

    written["arms"] = {name: _entry(arms, name, every_arm) for name in arms if name not in lacks}
    for arm in written["arms"].values():
        arm["assignments"] = arm["assignments"] | {"rows": renamed(arm["assignments"]["rows"])}
    written["officers"] = renamed(written.get("officers", []))
    written["skill_tables"] = {
        name: table for name, table in written["skill_tables"].items() if name not in lacks
    }
    return read_tables(written, EmployerTables)


@cache
def employers() -> dict[str, EmployerTables]:
    common = packaged.table("expanded/common")
    found: dict[str, EmployerTables] = {}
    for file in _FILES:
        shared = packaged.table(f"expanded/{file}")
        entries = shared.pop("employers")
        found |= {name: _employer(_entry(entries, name, common, shared)) for name in entries}
    return found


@cache
def employers_in(service: str) -> dict[str, EmployerTables]:
    return {name: each for name, each in employers().items() if each.service == service}
