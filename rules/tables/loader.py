"""Reading a tables file. Pydantic is imported on first use, to keep start-up short."""

import tomllib
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from rules import packaged
from rules.refusal import Refusal
from rules.specialties import fold

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

    from rules.tables.schema import Tables

MAX_TABLES_BYTES = 100_000
_PLAINER = {
    "missing": "is missing",
    "extra_forbidden": "is not a key that belongs here, or is given twice",
    "model_type": "should be a list in [ ] or a table in { }",
    "too_short": "needs at least {min_length} entries, and has {actual_length}",
    "too_long": "can have at most {max_length} entries",
    "value_error": "{error}",
}


class TablesError(Refusal):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(["Those tables cannot be used:", *self.problems])


@cache
def default_text() -> str:
    return f"{packaged.text('guardians')}\n\n{packaged.text('play')}"


def check_size(size: int) -> None:
    if size > MAX_TABLES_BYTES:
        raise TablesError([f"A tables file can have {MAX_TABLES_BYTES:,} bytes at most."])


def default_tables() -> "Tables":
    return load_tables(default_text())


@lru_cache(maxsize=64)
def load_tables(text: str) -> "Tables":
    from pydantic import ValidationError

    from rules.tables.schema import Tables

    check_size(len(text))  # a backup holds tables that no upload has measured
    try:
        return Tables.model_validate(document := tomllib.loads(text))
    except ValidationError as error:
        raise TablesError(_problems(error.errors(), document)) from None
    except (ValueError, RecursionError) as error:
        raise TablesError([f"The file is not valid TOML: {error}"]) from None


def _problems(errors: "list[ErrorDetails]", document: dict[str, object]) -> list[str]:
    """In the order of the file's own sections, and then those that it lacks."""
    sections = {fold(key): index for index, key in enumerate(document)}

    def position(error: "ErrorDetails") -> int:
        return sections.get(fold(str(error["loc"][0])) if error["loc"] else "", len(document))

    # A list that is short only because one of its rows is wrong is one fault, not two.
    holders = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    return [
        f"{_place(error['loc'])}: {_fault(error)}"
        for error in sorted(errors, key=position)
        if not (error["type"] == "too_short" and error["loc"] in holders)
    ]


def _place(path: tuple[int | str, ...]) -> str:
    steps = (step for step in path if step not in ("rows", "[key]"))
    return " › ".join(f"row {s + 1}" if isinstance(s, int) else s[:60] for s in steps) or "The file"


def _fault(error: "ErrorDetails") -> str:
    if error["type"] in _PLAINER:
        return _PLAINER[error["type"]].format(**error.get("ctx", {}))
    return error["msg"].removeprefix("Input ")
