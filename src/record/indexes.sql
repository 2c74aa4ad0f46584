-- A merge, a change of name and a deletion each find one player's rows, in whichever runs they are.
-- Indexes are no part of the format: they are added to any file that lacks them.

CREATE INDEX IF NOT EXISTS players_by_name ON players (name, run);
CREATE INDEX IF NOT EXISTS games_by_player ON games (player);
CREATE INDEX IF NOT EXISTS games_by_opponent ON games (opponent) WHERE opponent != 'computer';
