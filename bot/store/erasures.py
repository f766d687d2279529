"""Who has erased their data, kept only as a digest, so that a restore can erase it again."""

from hashlib import sha256
from sqlite3 import Connection

_MENTIONED = (
    "SELECT owner_id FROM characters UNION SELECT actor_id FROM records"
    " UNION SELECT json_extract(doc, '$.referee_id') FROM campaign"
)


def _digest(user_id: int) -> str:
    return sha256(b"erased %d" % user_id).hexdigest()


def add(db: Connection, user_id: int, now: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO erasures (user_digest, at) VALUES (?, ?)", (_digest(user_id), now)
    )


def copy(source: Connection, target: Connection) -> None:
    rows = source.execute("SELECT user_digest, at FROM erasures")
    target.executemany("INSERT INTO erasures (user_digest, at) VALUES (?, ?)", rows)


def mentioned(db: Connection) -> list[int]:
    return [user_id for (user_id,) in db.execute(_MENTIONED) if user_id]


def undone_by(db: Connection, user_ids: list[int], made: int) -> list[int]:
    """The users in a backup who have erased their data since it was made."""
    since = {
        each for (each,) in db.execute("SELECT user_digest FROM erasures WHERE at >= ?", (made,))
    }
    return [user_id for user_id in user_ids if _digest(user_id) in since]
