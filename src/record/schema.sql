-- Format 1, to which schema-2.sql adds.
-- Times are UTC, as YYYY-MM-DD HH:MM:SS.SSS.

-- AUTOINCREMENT, so that a pruned run's number is never given out again.
CREATE TABLE runs (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at TEXT NOT NULL
);

CREATE TABLE players (
    run       INTEGER NOT NULL,
    name      TEXT NOT NULL,
    real_name TEXT,
    PRIMARY KEY (run, name)
) WITHOUT ROWID;

CREATE TABLE games (
    run                  INTEGER NOT NULL,
    number               INTEGER NOT NULL,
    started_at           TEXT NOT NULL,
    ended_at             TEXT NOT NULL,
    game                 TEXT NOT NULL,    -- the canonical spelling; first=me is `player`
    player               TEXT NOT NULL,
    player_is_bot        INTEGER NOT NULL,
    player_thrown_away   INTEGER NOT NULL, -- moves that threw away a win
    opponent             TEXT NOT NULL,    -- a name, or 'computer'
    opponent_is_bot      INTEGER NOT NULL,
    opponent_thrown_away INTEGER NOT NULL,
    moves                TEXT NOT NULL,    -- PILE:COUNT, in order, with spaces between
    winner               TEXT,             -- a name, 'computer', or NULL for nobody
    reason               TEXT NOT NULL,
    assisted             INTEGER NOT NULL,
    PRIMARY KEY (run, number)
);
