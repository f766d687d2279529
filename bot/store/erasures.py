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


def undone_by(db: Connection, backup: Connection, made: int) -> list[int]:
    """The users in a backup who have erased their data since it was made."""
    since = {
        each for (each,) in db.execute("SELECT user_digest FROM erasures WHERE at >= ?", (made,))
    }
    users = backup.execute(_MENTIONED) if since else ()
    return [user_id for (user_id,) in users if user_id and _digest(user_id) in since]
