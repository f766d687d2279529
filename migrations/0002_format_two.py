"""Reshapes format 1's documents. It reads plain JSON, since the types move on and this must not."""

import json
import re
from sqlite3 import Connection
from typing import Any

from rules.names import name_key

# Format 1 left out whatever had these values.
_SETTINGS = {
    "role": None, "channel": None, "edition": "classic",
    "editions": ["classic", "tne", "megatraveller", "mongoose", "cepheus"],
    "policy": "current", "recommendations": "off", "rolls": "10", "outstanding": "off",
    "catastrophes": "flag", "editing": "players", "enlistment": "book", "knights": "off",
    "ranks": "throws", "survival": "choice",
}  # fmt: skip
_CAMPAIGN = {"starport": "A", "minimums": {"Lift-off": {"Pilot": "B", "Ship's Engineering": "B"}}}
_NEW_SETTINGS = {"person": None, "secondment": "expanded"}


def _as_doc(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def reshape(db: Connection) -> None:
    _spell_out_settings(db)
    for character_id, doc in db.execute("SELECT id, doc FROM characters").fetchall():
        _reshape_character(db, character_id, json.loads(doc))
    _unname_sponsors(db)
    db.execute(
        "UPDATE interactions"
        " SET announcement = json_object('text', json_extract(announcement, '$[0]'))"
        " WHERE announcement IS NOT NULL"
    )


def _spell_out_settings(db: Connection) -> None:
    for (doc,) in db.execute("SELECT doc FROM campaign").fetchall():
        campaign = _CAMPAIGN | json.loads(doc)
        campaign["settings"] = _SETTINGS | _NEW_SETTINGS | campaign.get("settings", {})
        db.execute("UPDATE campaign SET doc = ?", (_as_doc(campaign),))


def _reshape_character(db: Connection, character_id: int, dossier: dict[str, Any]) -> None:
    for moved in ("employer_id", "wage"):
        dossier.pop(moved, None)
    if dossier.get("undercover") and _has_acted_in_public(db, character_id):
        dossier["appeared"] = True
    for specialty, fixes in dossier.get("waiting_fixes", {}).items():
        for level, verdict in fixes.items():
            if verdict == "pass" and _was_bought(db, character_id, specialty, level):
                fixes[level] = "bought"
    listed = dossier.get("appeared") or not (dossier.get("undercover") and dossier.get("owner_id"))
    db.execute(
        "UPDATE characters SET name_key = ?, listed = ?, doc = ? WHERE id = ?",
        (name_key(dossier["character"]["name"]), listed, _as_doc(dossier), character_id),
    )


def _has_acted_in_public(db: Connection, character_id: int) -> bool:
    query = "SELECT 1 FROM records WHERE character_id = ? AND kind IN ('test', 'check', 'ship')"
    return db.execute(query, (character_id,)).fetchone() is not None


def _was_bought(db: Connection, character_id: int, specialty: str, level: str) -> bool:
    """A bribe that worked was logged just before the note of its fix."""
    (fixed_at,) = db.execute(
        "SELECT max(id) FROM records WHERE character_id = ? AND json_extract(doc, '$.text') = ?",
        (character_id, f"the next {specialty} {level} test is fixed to pass"),
    ).fetchone()
    bribe = db.execute(
        "SELECT 1 FROM records WHERE id = ? - 1 AND character_id = ? AND specialty = ?"
        " AND json_extract(doc, '$.result') IN ('taken', 'rolled')",
        (fixed_at, character_id, specialty),
    )
    return bribe.fetchone() is not None


def _unname_sponsors(db: Connection) -> None:
    """A record with no actor is an erased player's. Of namesakes, the actor's own is meant."""
    notes = db.execute(
        "SELECT id, actor_id, json_extract(doc, '$.text') FROM records"
        " WHERE kind = 'rating' AND json_extract(doc, '$.record') = 'note'"
    )
    for record_id, actor_id, text in notes.fetchall():
        if found := re.fullmatch("recommended by (.+)", text):
            entry = {"record": "recommendation", "by_referee": found[1] == "the referee"}
            db.execute(
                "UPDATE records SET doc = ?1, other_id = (SELECT id FROM characters"
                " WHERE name = ?2 AND ?3 NOTNULL ORDER BY owner_id IS ?3 DESC) WHERE id = ?4",
                (_as_doc(entry), found[1], actor_id, record_id),
            )
    db.execute(
        "UPDATE records SET other_name = (SELECT name FROM characters WHERE id = other_id)"
        " WHERE other_id NOTNULL"
    )
