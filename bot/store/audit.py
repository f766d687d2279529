"""Whether a campaign hangs together. Each check raises ValueError with what is wrong."""

from sqlite3 import Connection

from bot.store import campaign, careers, characters, inbox, ledger, records
from bot.store.records import KINDS, Adjustment, Approach, Bribe, Check, Flag, Note
from rules.career.engine import Replay
from rules.character import clean_name
from rules.crews import CAPTAIN, POSTS
from rules.refusal import Refusal
from rules.standing import Grant, Override, Sitting

_ENTRIES: dict[str, tuple[type, ...]] = dict.fromkeys(KINDS, (Note,)) | {
    "test": (Sitting,),
    "hall": (Sitting,),
    "fix": (Note, Override),
    "bribe": (Approach, Bribe),
    "flag": (Note, Flag),
    "setting": (Note, Adjustment),
    "check": (Check,),
    "rating": (Note, Grant),
}


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def audit(db: Connection) -> None:
    _require(not db.execute("PRAGMA foreign_key_check").fetchone(), "it refers to missing rows")
    try:
        _audit_campaign(db)
        _audit_characters(db)
        _audit_records(db)
        _audit_careers(db)
    except Refusal as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None


def _audit_campaign(db: Connection) -> None:
    _require(db.execute("SELECT 1 FROM campaign").fetchone(), "it has no settings")
    state = campaign.load(db)
    _require(campaign.LIFT_OFF in state.minimums, "it has no minimum for lift-off")
    kept = [tables_id for (tables_id,) in db.execute("SELECT id FROM rule_tables")]
    _require(state.tables_id in (None, *kept), "its tables are missing")
    campaign.tables(db, state.tables_id)
    for name, key in db.execute("SELECT name, name_key FROM ships"):
        _require(key == characters.name_key(clean_name(name)), "a ship is misfiled")
    for (post,) in db.execute("SELECT DISTINCT post FROM berths"):
        _require(post in (CAPTAIN, *POSTS), "a ship has an unknown post")


def _audit_characters(db: Connection) -> None:
    balances = ledger.balances(db)
    for character_id, *columns, doc in db.execute("SELECT * FROM characters"):
        dossier = characters.decode(doc)
        filed = dossier.id == character_id and characters.columns(dossier) == tuple(columns)
        _require(filed, f"{dossier.name} is misfiled")
        adds_up = balances.get(character_id, 0) == dossier.character.credits
        _require(adds_up, f"the ledger of {dossier.name} does not add up")
    strays = db.execute(
        "SELECT 1 FROM players JOIN characters ON characters.id = active_id"
        " WHERE owner_id IS NOT players.id"
    )
    _require(not strays.fetchone(), "a player's active character is not theirs")
    for (doc,) in db.execute("SELECT doc FROM chapters"):
        careers.decode_events(doc)


def _audit_records(db: Connection) -> None:
    cursor = db.execute("SELECT kind, doc FROM records")
    while rows := cursor.fetchmany(500):
        for kind, doc in rows:
            _require(
                isinstance(records.decode(doc), _ENTRIES.get(kind, ())), "a record is misfiled"
            )
    for matter in inbox.newest(db):
        waits = isinstance(matter.entry, Approach | Flag) and matter.character_id
        _require(waits, "a waiting matter is neither an approach nor a flag")


def _audit_careers(db: Connection) -> None:
    for (owner_id,) in db.execute("SELECT owner_id FROM careers").fetchall():
        underway = careers.of(db, owner_id)
        assert underway is not None
        progress, tables = underway.progress, campaign.tables(db, underway.tables_id)
        try:
            Replay(progress.answers).play(progress.career, tables, progress.seed)
        except (LookupError, AssertionError):
            raise ValueError("an unfinished career cannot be played on") from None
