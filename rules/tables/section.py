"""The base of every part of a tables file."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from rules.specialties import fold
from rules.tables.cells import spellings


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _any_spelling(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = spellings(field.alias or name for name, field in cls.model_fields.items())
        respelt: dict[str, Any] = {}
        for key, value in given.items():
            proper: str = known.get(fold(key)) or key
            # A second spelling of one key stays as typed, and so is reported.
            respelt[key if proper in given or proper in respelt else proper] = value
        return respelt
