"""JSON: Crewbook's own exports, hand-written objects and Foundry actors."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from bot.sheets import foundry, scores
from bot.sheets.draft import NO_NAME, UNNAMED, Draft, bounded
from bot.sheets.labels import edition_named, field_named
from bot.sheets.reading import FORMAT, Reading
from bot.sheets.text import at, cell_text, check_count, check_length, plain
from rules.career.events import MAX_EVENTS, Event
from rules.character import Character, Edition, clean_name
from rules.refusal import Refusal, quoted
from rules.specialties import Level, Specialty

_History = Annotated[list[Event], msgspec.Meta(max_length=MAX_EVENTS)]
_SPACE = re.compile(r"\s*")


class _Record(msgspec.Struct):
    """The parts of an export that are not the Character's own."""

    upp: str | int
    history: _History = []
    ratings: dict[Specialty, Level] = {}
    undercover: bool = False
    rank_is_secret: bool = False


_EXPORTED = {*Character.__struct_fields__, *_Record.__struct_fields__, "format", "specialties"}


def read_json(text: str, edition: Edition) -> list[Reading]:
    readings = []
    try:
        found = _objects(text)
        for number, data in enumerate(found, 1):
            with at(f"Character {number}" if len(found) > 1 else "In the JSON"):
                readings.append(_read_object(data, edition, len(text)))
    except RecursionError:
        raise Refusal("That JSON is nested too deeply to be a character.") from None
    return readings


def _objects(text: str) -> list[Any]:
    found: list[Any] = []
    try:
        for document in _documents(text):
            msgspec.json.encode(document)  # fails on half of a surrogate pair
            if isinstance(document, dict) and isinstance(document.get("characters"), list):
                document = document["characters"]
            found += document if isinstance(document, list) else [document]
            check_count(len(found))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That is not valid JSON at {place}: {error.msg}.") from None
    except (ValueError, OverflowError):
        raise Refusal("That JSON holds a broken letter or a number that is too long.") from None
    if not found:
        raise Refusal("That JSON holds no characters.")
    return found


def _documents(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder()
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        document, end = decoder.raw_decode(text, space.end())
        yield document


def _read_object(data: Any, edition: Edition, letters: int) -> Reading:
    if not isinstance(data, dict):
        raise Refusal("A character is an object with a name, a upp and skills.")
    try:
        if foundry.is_actor(data):
            return foundry.read_actor(data)
        if "format" in data:
            return _read_export(data, edition)
        check_length(letters)
        return _read_handwritten(data, edition)
    except msgspec.ValidationError as error:
        raise Refusal(f"A value does not fit: {quoted(str(error), 200)}.") from None


def _read_export(data: dict[str, Any], edition: Edition) -> Reading:
    """An export is taken to the letter, so that it comes back as it left."""
    version = cell_text(data["format"])
    if version != str(FORMAT):
        newer = version.isdecimal() and version != "0"
        raise Refusal(
            f"It is in format {quoted(version)}, and this Crewbook reads format {FORMAT}."
            + (" A newer Crewbook wrote it; ask the bot's operator to update." if newer else "")
        )
    data = {key: value for key, value in data.items() if value not in (None, "")}
    if stated := edition_named(cell_text(data.get("edition"))):
        data["edition"] = stated
    record = msgspec.convert(data, _Record, strict=False)
    own, _ = scores.settled(scores.read_upp(plain(str(record.upp))), tne=False)
    defaults = {"name": UNNAMED, "edition": edition, "psionic_strength": own.get("Psi")}
    held = msgspec.convert(
        defaults | data | {"scores": scores.all_six(own)}, Character, strict=False
    )
    for field in ("name", "service", "arm", "rank"):
        if text := getattr(held, field):
            setattr(held, field, clean_name(text, field))
    held.medals = [clean_name(medal, "medal") for medal in held.medals]
    held.possessions = [clean_name(item, "possession") for item in held.possessions]
    held.skills = {clean_name(name, "skill"): level for name, level in held.skills.items()}
    held.talents = {clean_name(name, "talent"): level for name, level in held.talents.items()}
    unread = [] if "name" in data else [NO_NAME]
    unread += [f"The key {quoted(key)}" for key in data if key not in _EXPORTED]
    notes, cover = bounded(unread), (record.undercover, record.rank_is_secret)
    return Reading(held, record.history, record.ratings, [], notes, "edition" in data, *cover)


def _read_handwritten(data: dict[str, Any], edition: Edition) -> Reading:
    draft = Draft()
    for key, value in data.items():
        field = field_named(key)
        if field and field != "other":
            _take(draft, field, value)
        elif key != "history" and not (key == "specialties" and "skills" in data):
            draft.unread.append(f"The key {quoted(key)}")
    history = data.get("history") or []
    if not isinstance(history, list) or not all(isinstance(event, dict) for event in history):
        draft.unread.append("The key “history”")
        history = []
    reading = draft.finish(edition)
    reading.history = msgspec.convert(history, _History, strict=False)
    return reading


def _take(draft: Draft, field: str, value: Any) -> None:
    if field == "upp" and isinstance(value, list):
        draft.take(field, ", ".join(map(cell_text, value)))
    elif not isinstance(value, dict | list):
        draft.take(field, cell_text(value))
    elif isinstance(value, list) and (field in draft.levels | draft.lists or field == "ratings"):
        for each in value:
            _take(draft, field, each)
    elif isinstance(value, dict) and field in draft.levels:
        if value.keys() == {"name", "level"}:
            value = {cell_text(value["name"]): value["level"]}
        for name, level in value.items():
            draft.take_level(name, cell_text(level), field)
    elif isinstance(value, dict) and field in ("upp", "ratings"):
        for name, level in value.items():
            draft.take(field, f"{name} {cell_text(level)}")
    else:
        draft.unread.append(f"{field.capitalize()}: {value}")
