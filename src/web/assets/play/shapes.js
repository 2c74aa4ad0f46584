// The messages of the WebSocket, with every field. Only the type checker reads this file.

/** @import { Description, Entry, League, Pairing, Standing, TournamentSummary, Who } from '../common/shapes.js' */

/**
 * @typedef {'you' | 'opponent'} By
 * @typedef {{pile: number, count: number}} Move
 * @typedef {Move & {by: By}} Played
 * @typedef {{piles: number[], max_take: number | null, misere: boolean, takes?: number[][]}} Terms
 * @typedef {'point' | 'assisted' | 'other_game' | 'won_before' | 'beat_a_bot' | 'too_fast'} Award
 * @typedef {'last_move' | 'resigned' | 'quit' | 'timeout' | 'dropped' | 'abandoned' | 'teacher' | 'shutdown'
 *   | 'illegal_moves'} Reason
 * @typedef {{winner: By | null, reason: Reason, assisted: boolean, award: Award | null, summary: string,
 *   captions: ResultCaptions}} Result
 * @typedef {Played & {number: number, piles: number[], slip: boolean, better: [number, number] | null}} Reviewed
 */

/**
 * The words that the server has chosen for this page, which a message carries as `captions`.
 * @typedef {{headline: string, detail: string}} StatusCaptions
 * @typedef {{notice: string}} NoticeCaptions
 * @typedef {{matchup: string, your_turn: string, their_turn: string, rules: string,
 *   last_move: string | null}} StartCaptions
 * @typedef {{headline: string, recap: string}} ResultCaptions
 * @typedef {{streak: string, note: string}} SkillCaptions
 * @typedef {{skills: SkillCaptions[], mastery: StatusCaptions & {next: string} | null}} ProgressCaptions
 * @typedef {{round: string, place: string, situation: string}} Strip
 * @typedef {{place: number, who: string, points: string, tie_break: string | null}} Rank
 * @typedef {{title: string, activities: string[], next: {number: number, label: string} | null}} RollCaptions
 */

/**
 * @typedef {{id: number, game: string, players: [string, string], bots: [boolean, boolean], watching: boolean} & (
 *   | {type: 'start', first: By, about: Description, last: Played | null, skill?: Skill,
 *       captions: StartCaptions} & Terms
 *   | {type: 'position', piles: number[], board?: string}
 *   | {type: 'turn', by: By}
 *   | {type: 'thinking'}
 *   | {type: 'prompt', kind: 'move', pile?: number} & Terms
 *   | {type: 'move', piles: number[], captions: {last_move: string}} & Played
 *   | {type: 'undo'}
 *   | {type: 'skipped'}
 *   | {type: 'result'} & Result
 *   | {type: 'hint', pile: number | null, count: number | null, advice: string, captions: NoticeCaptions}
 *   | {type: 'review', moves: Reviewed[], lost_from_start: boolean, suggestion: string | null}
 * )} GameEvent
 */

/**
 * @typedef {'mirror' | 'multiples' | 'nimsum' | 'misere'} Skill
 * @typedef {{skill: Skill, title: string, attempts: number, solved: number, streak: number, goal: number,
 *   mastered: boolean, standing: 'not_begun' | 'trying' | 'stuck' | 'mastered'}} SkillReport
 * @typedef {{skill: Skill, outcome: 'solved' | 'missed' | 'assisted' | 'left', newly_mastered: boolean,
 *   explanation: string | null}} PuzzleReport
 */

/**
 * @typedef {{round: number, rounds: number, place: number | null, shared: boolean, entrants: number,
 *   points: number} & (
 *   | {state: 'playing', opponent: string, leg: number, score: [number, number]}
 *   | {state: 'waiting', opponent: string, score: [number, number]}
 *   | {state: 'bye' | 'joining'}
 *   | {state: 'sitting_out', timed_out: boolean}
 *   | {state: 'break', seconds: number, ends_in: number | null}
 *   | {state: 'finished', champion: string | null, champions: string[]}
 * )} TournamentStatus
 * @typedef {TournamentSummary & {you: TournamentStatus | null, standings: Standing[],
 *   still_playing: Pairing[], captions: {table: Rank[], strip: Strip | null}}} Standings
 */

/**
 * @typedef {{number: number | null, command: string, meaning: string}} MenuItem
 * @typedef {{type: 'prompt'} & (
 *   | {kind: 'size', captions: StatusCaptions}
 *   | {kind: 'menu', choices: MenuItem[]}
 *   | {kind: 'order', skill: Skill, about: Description, captions: StatusCaptions & {matchup: string}} & Terms
 *   | {kind: 'resume', captions: StatusCaptions}
 * )} Question
 */

/**
 * @typedef {{type: 'info'} & (
 *   | {topic: 'welcome', game: string, captions: StatusCaptions}
 *   | {topic: 'rules', game: string}
 *   | {topic: 'help', commands: {usage: string, meaning: string}[]}
 *   | {topic: 'puzzle', skill: Skill, skills: SkillReport[], captions: ProgressCaptions}
 *   | {topic: 'order', go_first: boolean, advice: string, captions: NoticeCaptions}
 *   | {topic: 'word', word: string}
 *   | {topic: 'name', public: boolean} & Who
 *   | {topic: 'declined', name: string}
 *   | {topic: 'award', award: Award}
 *   | {topic: 'empty_board', squares: number}
 *   | {topic: 'echo', echo: string}
 *   | {topic: 'discarded', lines: number}
 *   | {topic: 'not_counted' | 'cancelled' | 'kept' | 'half_typed' | 'still_here' | 'room_closed'}
 * )} Info
 */

/**
 * @typedef {{type: 'news'} & (
 *   | {event: 'announcement', announcement: string}
 *   | {event: 'paused', captions: StatusCaptions}
 *   | {event: 'announcement_cleared' | 'unpaused' | 'paired' | 'round_begins' | 'practice_locked'}
 *   | {event: 'practice_set', skill: Skill | null}
 *   | {event: 'tournament', captions: Strip} & TournamentStatus
 *   | {event: 'learned', piles: number[], captions: NoticeCaptions} & Move
 *   | {event: 'game_set', game: string, now: boolean}
 *   | {event: 'game_locked' | 'offer_lost' | 'game_expired', game: string}
 *   | {event: 'signed_in', guest: string, name: string}
 *   | {event: 'games_brought', name: string, games: number}
 *   | {event: 'progress_not_kept'}
 *   | {event: 'renamed', real_name: string | null}
 *   | {event: 'challenge_over', name: string, why: 'declined' | 'expired' | 'unavailable' | 'withdrawn' | 'lapsed'}
 *   | {event: 'turn_warning', seconds: number, captions: NoticeCaptions}
 *   | {event: 'dropped', name: string, seconds: number | null, captions: NoticeCaptions}
 *   | {event: 'returned' | 'left' | 'played_as_guest', name: string}
 * )} News
 */

/**
 * @typedef {{protocol: number, name: string, resume: string, resumed: boolean, real_name: string | null,
 *   student: boolean, has_roster: boolean}} Hello
 * @typedef {Who & {game: string, title: string, rematch: boolean, you_start: boolean, seconds: number,
 *   gives_up_game: boolean, captions: {invitation: string, cost: string}}} Challenge
 * @typedef {{here: number, page: number, pages: number, players: Entry[], captions: RollCaptions}} Roll
 * @typedef {{people: League, bots: League, for_a_point: string, captions: {tables: Rank[][]},
 *   you: {games: number, wins: number, assisted_games: number, thrown_away: number, points: number}}} Scores
 * @typedef {'quit' | 'idle' | 'shutdown' | 'removed' | 'taken_over' | 'code_replaced' | 'room_closed' | 'server_full'
 *   | 'address_full' | 'wrong_protocol' | 'long_negotiation' | 'bad_message'} Farewell
 * @typedef {{reason: Farewell, resume?: string, captions: {notice: string, door: StatusCaptions | null}}} Goodbye
 */

/**
 * @typedef {'hint' | 'name' | 'games' | 'match' | 'practice' | 'skills'} Control
 * @typedef {{until: 'move' | 'return', seconds: number}} Countdown
 * @typedef {{refused: Control[], clock: Countdown | null}} Controls
 */

/**
 * @typedef {{text: string} & (GameEvent | Question | Info | News
 *   | {type: 'hello'} & Hello
 *   | {type: 'error', code: string, suggestion?: string}
 *   | {type: 'waiting', game: string, title: string, opponent: string | null, captions: StatusCaptions}
 *   | {type: 'watching', name: string, captions: StatusCaptions}
 *   | {type: 'challenge'} & Challenge
 *   | {type: 'who'} & Roll
 *   | {type: 'scores'} & Scores
 *   | {type: 'standings'} & Standings
 *   | {type: 'progress', skills: SkillReport[], captions: ProgressCaptions}
 *   | {type: 'progress', skills: SkillReport[], captions: ProgressCaptions} & PuzzleReport
 *   | {type: 'goodbye'} & Goodbye
 *   | {type: 'controls'} & Controls
 *   | {type: 'class'}
 *   | {type: 'pong'}
 * )} Message
 */

export {};
