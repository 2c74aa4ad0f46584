-- What format 2 adds to schema.sql. A new file is made by the same steps as an old one is upgraded.

CREATE TABLE rooms (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT NOT NULL UNIQUE COLLATE NOCASE,
    teacher_token TEXT NOT NULL,
    web_port      INTEGER
);

-- The room as the server carries it on. Only the server reads this JSON.
-- room-parts.sql then gives the table rowids.
CREATE TABLE room_parts (
    room INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    id   INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (room, kind, id)
) WITHOUT ROWID;

CREATE TABLE students (
    room      INTEGER NOT NULL,
    name      TEXT NOT NULL,
    id        TEXT,          -- from the roster
    real_name TEXT,
    code      TEXT NOT NULL,
    seen_at   TEXT,          -- NULL if they never came
    skills    TEXT,          -- a JSON array of running totals, or NULL
    PRIMARY KEY (room, name)
) WITHOUT ROWID;

-- A named room's rows outlast their run, because the server reports byes as a running total.
CREATE TABLE byes (
    room     INTEGER,
    run      INTEGER NOT NULL,
    name     TEXT NOT NULL,
    bot      INTEGER NOT NULL,
    given_at TEXT NOT NULL
);
CREATE INDEX byes_by_name ON byes (name);

ALTER TABLE runs ADD COLUMN room INTEGER;
CREATE INDEX runs_by_room ON runs (room);

ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN seen_at TEXT;
ALTER TABLE players ADD COLUMN skills TEXT;

ALTER TABLE games ADD COLUMN purpose TEXT NOT NULL DEFAULT 'free';
ALTER TABLE games ADD COLUMN tournament INTEGER;
ALTER TABLE games ADD COLUMN round INTEGER;
