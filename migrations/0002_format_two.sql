-- 0002_format_two.py runs after this, and reshapes the documents.

-- 0 for an undercover character who has yet to act in public.
ALTER TABLE characters ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
DROP INDEX characters_by_name;
CREATE INDEX characters_by_name ON characters (name_key, status, listed, owner_id, name);
CREATE INDEX characters_asking_lessons ON characters (name_key) WHERE instr(doc, 'lesson_request');

-- `game_time` is NULL where format 1 did not keep it. A second character is named only in
-- `other_name`, which an erasure clears. It is their name at the time, as a later one may be secret.
ALTER TABLE records ADD COLUMN game_time INTEGER;
ALTER TABLE records ADD COLUMN other_id INTEGER REFERENCES characters ON DELETE SET NULL;
ALTER TABLE records ADD COLUMN other_name TEXT;
CREATE INDEX records_by_other ON records (other_id) WHERE other_id IS NOT NULL;
UPDATE records SET game_time = json_extract(doc, '$.at') WHERE kind IN ('test', 'hall');

ALTER TABLE ledger ADD COLUMN game_time INTEGER;
ALTER TABLE ledger ADD COLUMN other_id INTEGER REFERENCES characters ON DELETE SET NULL;
ALTER TABLE ledger ADD COLUMN other_name TEXT;
CREATE INDEX ledger_by_other ON ledger (other_id) WHERE other_id IS NOT NULL;

-- There are few enough ships to match their names in Python.
CREATE TABLE new_ships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as old buttons name it
    name TEXT NOT NULL
);
INSERT INTO new_ships (id, name) SELECT id, name FROM ships;
DROP TABLE ships;
ALTER TABLE new_ships RENAME TO ships;

-- Who is aboard, in order of joining. `berths` has the posts that they hold, if any.
CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    ship_id INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    wage INTEGER NOT NULL,  -- a month
    counted_to INTEGER NOT NULL DEFAULT 0,  -- the clock's driven time, when the wage last fell due
    UNIQUE (ship_id, character_id)
);
CREATE INDEX hands_by_character ON hands (character_id);
INSERT INTO hands (ship_id, character_id, wage)
    SELECT ship_id, character_id, coalesce(json_extract(doc, '$.wage'), 0)
    FROM berths JOIN characters ON characters.id = character_id
    WHERE accepted GROUP BY ship_id, character_id ORDER BY min(berths.id);

-- Wages that have fallen due and are not yet paid, even to someone who has since gone ashore.
CREATE TABLE arrears (
    ship_id INTEGER NOT NULL REFERENCES ships ON DELETE CASCADE,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    name TEXT NOT NULL,  -- as the ship knew them
    credits INTEGER NOT NULL CHECK (credits > 0),
    PRIMARY KEY (ship_id, character_id)
);
CREATE INDEX arrears_by_character ON arrears (character_id);

-- The rest belongs to this file and not to the campaign in it, so a backup leaves it out.

-- Their buttons are from format 1, and can no longer confirm them.
DELETE FROM drafts;

-- A restore draws a new one, which puts every control out of date.
CREATE TABLE epoch (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
);
INSERT INTO epoch (id, secret) VALUES (1, hex(randomblob(16)));

-- Users who erased their data, so that a restore does not bring it back.
CREATE TABLE erasures (
    user_digest TEXT PRIMARY KEY,
    at INTEGER NOT NULL
);

-- In a guild's first file only: its other campaigns, and the channels and categories of each.
CREATE TABLE campaigns (
    number INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as old buttons name it
    name TEXT NOT NULL,
    ended_at INTEGER
);
INSERT INTO campaigns (number, name) VALUES (1, 'Main');

CREATE TABLE bindings (
    channel_id INTEGER PRIMARY KEY,
    number INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
