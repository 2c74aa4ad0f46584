//! The SQL of each export. Each gives the columns that have its name in `columns.rs`.

/// The tables that the other queries select from. `seats` has a row for each side of a game, and for each bye.
pub const SELECTED: &str = "
    own AS (SELECT id FROM runs WHERE room IS :room),
    played AS NOT MATERIALIZED (
        SELECT *, purpose = 'tournament' AND opponent != 'computer' AS has_point FROM games
        WHERE run BETWEEN :first_run AND :last_run AND (:any_room OR run IN own)
          AND ended_at BETWEEN :since AND :until),
    seats (run, name, bot, games, wins, assisted, thrown_away, points, at) AS NOT MATERIALIZED (
        SELECT run, player, player_is_bot, 1, winner IS player, assisted, player_thrown_away,
               has_point AND winner IS player, ended_at
        FROM played
        UNION ALL
        SELECT run, opponent, opponent_is_bot, 1, winner IS opponent, assisted,
               opponent_thrown_away, has_point AND winner IS opponent, ended_at
        FROM played WHERE opponent != 'computer'
        UNION ALL
        SELECT run, name, bot, 0, 0, 0, 0, 1, given_at FROM byes
        WHERE run BETWEEN :first_run AND :last_run AND (:any_room OR run IN own)
          AND run IN (SELECT id FROM runs) AND given_at BETWEEN :since AND :until)";

/// Practice is a running total, so a run with no practice shows the total from an earlier run.
pub const BY_PLAYER: &str = "
    , totals AS (
        SELECT run, name, bot, sum(games) AS games, sum(wins) AS wins, sum(assisted) AS assisted,
               sum(thrown_away) AS thrown_away, sum(points) AS points
        FROM (SELECT * FROM seats
              UNION ALL
              SELECT run, name, bot, 0, 0, 0, 0, 0, seen_at FROM players
              WHERE run BETWEEN :first_run AND :last_run AND (:any_room OR run IN own)
                AND seen_at BETWEEN :since AND :until)
        WHERE :bots OR NOT bot GROUP BY run, name, bot)
    SELECT run, name, real_name, totals.games, wins, assisted AS assisted_games, thrown_away,
           totals.bot, points AS tournament_points,
           coalesce(skills, (
               SELECT earlier.skills FROM runs CROSS JOIN players earlier
               WHERE runs.room = (SELECT room FROM runs WHERE id = totals.run)
                 AND runs.id < totals.run AND earlier.run = runs.id AND earlier.name = totals.name
                 AND earlier.skills IS NOT NULL
               ORDER BY runs.id DESC LIMIT 1)) AS skills
    FROM totals LEFT JOIN players USING (run, name)
    ORDER BY run, name, totals.bot";

/// The students of a room, each with their place in `:class_list`, which is a JSON array of names.
pub const CLASS: &str = "
    class AS MATERIALIZED (
        SELECT list.key AS place, students.* FROM json_each(:class_list) list
        CROSS JOIN students ON students.room = :room AND students.name = list.value)";

/// The `+` keeps SQLite from reading each student's every game by name, when few runs are selected.
pub const BY_STUDENT: &str = "
    , totals AS (
        SELECT name, bot, sum(games) AS games, sum(wins) AS wins, sum(assisted) AS assisted,
               sum(thrown_away) AS thrown_away, sum(points) AS points, max(at) AS last_game
        FROM (SELECT * FROM seats WHERE +name IN (SELECT name FROM class)
              UNION ALL
              SELECT 0, name, 0, 0, 0, 0, 0, 0, NULL FROM class)
        WHERE :bots OR NOT bot GROUP BY name, bot)
    SELECT id, real_name, name, totals.games, wins, assisted AS assisted_games, thrown_away,
           substr(coalesce(seen_at, last_game), 1, 19) AS last_seen_utc,
           bot, points AS tournament_points, skills
    FROM totals JOIN class USING (name)
    ORDER BY place, bot";

/// A deleted student, or a merged guest, may still have a match, but has no row among the players.
pub const GUESTS_WITH_RESULTS: &str = "
    SELECT count(*) FROM (SELECT name, max(run) AS run FROM seats WHERE :bots OR NOT bot GROUP BY name)
    JOIN players USING (run, name) WHERE name NOT IN (SELECT name FROM class)";

pub const BY_GAME: &str = "
    SELECT played.run, number, substr(started_at, 1, 19) AS started_utc,
           substr(ended_at, 1, 19) AS ended_utc, game,
           player, one.real_name AS player_real_name,
           opponent, other.real_name AS opponent_real_name,
           winner, reason, assisted, player_thrown_away, opponent_thrown_away,
           player_is_bot, opponent_is_bot, moves, purpose, tournament, round
    FROM played
    LEFT JOIN players one ON one.run = played.run AND one.name = player
    LEFT JOIN players other ON other.run = played.run AND other.name = opponent
    WHERE :bots OR NOT player_is_bot OR (opponent != 'computer' AND NOT opponent_is_bot)
    ORDER BY played.run, number";

/// A student whom the teacher has removed has no code.
pub const CODES: &str = "
    SELECT id, real_name, name, code FROM class WHERE code != '' ORDER BY place";
