// The JSON of the teacher's API, field for field. Only the type checker reads this file.

/** @import { Card, Description, Entry, Pairing, Replay, Standing, TournamentSummary } from '../common/shapes.js' */

/**
 * `GET lesson`, and the answer to most changes.
 * @typedef {'paused' | 'locked' | 'closed' | 'hints' | 'show_names' | 'reveal'} Switch
 * @typedef {{not_saved: number, waiting: number, why: string | null, can_dismiss: boolean}} Health
 * @typedef {{heading: string, state: string}} TournamentCaptions
 * @typedef {{summary: string, tournament: TournamentCaptions | null,
 *   standings: {standing: SkillStanding, word: string}[]}} LessonCaptions
 * @typedef {Record<Switch, boolean> & {game: string, title: string, think_delay: number,
 *   announcement: string | null, replay: Replay | null, has_tree: boolean, classic: boolean,
 *   at_door: number, silent: number, guests: number, room: string | null, has_records: boolean,
 *   records: Health | null, practice: {skill: string | null} | null, skills: string[],
 *   round: string | null, tournament: TournamentSummary | null, has_standings: boolean,
 *   suggested_rounds: Record<Field, number>, learners: number, captions: LessonCaptions}} Lesson
 */

/**
 * A row of `GET players`.
 * @typedef {{why: 'no_move' | 'not_started' | 'no_opponent', seconds: number}
 *   | {why: 'slips', slips: number} | {why: 'practice', skill: string}} Stuck
 * @typedef {'not_begun' | 'trying' | 'stuck' | 'mastered'} SkillStanding
 * @typedef {Entry & {games: number, wins: number, assisted_games: number, thrown_away: number,
 *   points: number, turn_seconds: number | null, stuck: Stuck | null, student: boolean, id: string | null,
 *   skills: SkillStanding[] | null, activity: string, trouble: string | null}} Player
 */

/**
 * `GET tournament`, and the answer to a change of it.
 * @typedef {'people' | 'bots'} Field
 * @typedef {TournamentSummary & {pairings: Pairing[], bye: string | null, standings: Standing[],
 *   captions: TournamentCaptions}} Tournament
 */

/** @typedef {Card & {secret: boolean}} RecentGame A row of `GET games`. */
/** @typedef {{game: string, about: Description, match_game: string}} CheckedGame `GET game`. */
/** @typedef {{matches: number, against_computer: string | null, game: string}} Paired `POST pair`. */
/** @typedef {{removed: number}} Removed `POST remove-silent` and `POST clear-guests`. */
/**
 * @typedef {{loses: boolean, sentence: string | null, students: number, guests: number}} Losses
 *   The part of `POST preview` that the console reads.
 */
/** @typedef {{name: string, code: string}} NewCode `POST players/NAME/code`. */
/** @typedef {{token: string}} SignedIn `POST /api/sign-in`. */

/**
 * `GET roster`.
 * @typedef {{nc: string, url: string}} Join
 * @typedef {{id: string | null, real_name: string | null, name: string, code: string, link: string,
 *   qr?: string[]}} Slip
 * @typedef {{join: Join, students: Slip[], total: number}} Roster
 */

/**
 * `POST roster`.
 * @typedef {{encoding: string, is_guess: boolean, sheets: string[], sheet: string | null, headings: string[],
 *   has_headings: boolean, name_columns: number[], id_columns: number[], passed_over: number[]}} Reading
 * @typedef {{listed: number, added: number, removed: number, summary: string[],
 *   students: {id: string | null, name: string}[], read: Reading}} Enrolled
 * @typedef {{cause: string, question: string | null, headings: string[], sheets: string[],
 *   encoding: string | null}} RefusedList
 */

/**
 * `GET runs`.
 * @typedef {{run: number, started_utc: string, games: number, players: number}} Run
 * @typedef {{room: string | null, run: number, runs: Run[], health: Health}} Runs
 */

export {};
