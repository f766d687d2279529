-- A `doc` is JSON, typed by the Struct named beside it. Columns next to one repeat what is
-- searched on.

CREATE TABLE campaign (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    doc TEXT NOT NULL  -- Campaign
);
INSERT INTO campaign VALUES (1, '{}');

-- Every set of tables that the campaign or a career has used.
CREATE TABLE rule_tables (
    id INTEGER PRIMARY KEY,
    toml TEXT NOT NULL
);

CREATE TABLE characters (
    id INTEGER PRIMARY KEY,  -- random, so that a button gives nothing away
    owner_id INTEGER,
    status TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    doc TEXT NOT NULL  -- Dossier
);
CREATE INDEX characters_by_name ON characters (name_key, status, owner_id, name);
CREATE INDEX characters_by_owner ON characters (owner_id, status, name_key, name);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    active_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE
);

CREATE TABLE careers (
    owner_id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    tables_id INTEGER NOT NULL REFERENCES rule_tables,
    doc TEXT NOT NULL  -- Progress
);

CREATE TABLE chapters (
    id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    doc TEXT NOT NULL  -- list[Event]
);
CREATE INDEX chapters_by_character ON chapters (character_id);

-- Only ever added to: tests, fixes, edits and the rest of the referee's log.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    actor_id INTEGER,
    character_id INTEGER REFERENCES characters ON DELETE CASCADE,
    kind TEXT NOT NULL,
    specialty TEXT,
    doc TEXT NOT NULL  -- Entry
);
CREATE INDEX records_by_character ON records (character_id);
CREATE INDEX records_by_kind ON records (kind) WHERE kind != 'test';  -- which most records are

-- The records that wait for the referee.
CREATE TABLE matters (
    record_id INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE
);

-- Only ever added to. A character's entries add up to their credits.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX ledger_by_character ON ledger (character_id);

CREATE TABLE ships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as old buttons name it
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
);

CREATE TABLE berths (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    ship_id INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    post TEXT NOT NULL,
    accepted INTEGER NOT NULL,  -- 0 while it is only an invitation
    UNIQUE (ship_id, character_id, post)
);
CREATE INDEX berths_by_character ON berths (character_id);

-- The rest is working state, which a backup leaves out.

-- Each interaction that changed anything, with what the table is owed for it.
CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    channel_id INTEGER,  -- only where there was something to announce
    announcement TEXT,  -- PublicMessage, until it is known to have been posted
    message_id INTEGER  -- and then the message that carried it
);

-- Buttons that work once, and have.
CREATE TABLE spent (
    token INTEGER PRIMARY KEY
);

-- Uploads that wait for their confirmation.
CREATE TABLE drafts (
    token INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    payload BLOB NOT NULL,
    UNIQUE (user_id, kind)
);
