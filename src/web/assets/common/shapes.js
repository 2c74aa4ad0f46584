// The board's JSON, and what the other pages share of it, field for field.
// Only the type checker reads this file.

/**
 * @typedef {{name: string, real_name?: string, bot: boolean}} Who
 * @typedef {'starting' | 'playing' | 'menu' | 'waiting' | 'watching' | 'dropped' | 'left' | 'absent'
 *   | 'removed'} Doing
 * @typedef {Who & {state: Doing, game?: string, title?: string, opponent?: string | null,
 *   watching?: string, practising?: string}} Entry
 */

/** @typedef {'piles' | 'line' | 'heap'} Layout Numbered piles, a line to fill, or one pile to count down. */

/**
 * A game's rules, as the server reads them.
 * @typedef {object} Description
 * @property {string} title
 * @property {string} noun What one piece is called.
 * @property {string} verb What a move does to the pieces.
 * @property {Layout} layout
 * @property {number[] | null} piles Null when each player chooses a size.
 * @property {number | null} max_take Only an upper bound.
 * @property {boolean} misere
 * @property {[string, string]} rules How to move, and how it ends.
 */

/**
 * A game at one move. Sides are numbered as in `players`, where null is the computer.
 * @typedef {object} Card
 * @property {number} id
 * @property {string} game
 * @property {string} title
 * @property {[Who, Who | null]} players
 * @property {string} computer The name to show for a null in `players`.
 * @property {Layout} layout
 * @property {number[]} start
 * @property {number[]} piles
 * @property {string | null} board
 * @property {number} moves
 * @property {number | null} turn
 * @property {number | null} winner
 * @property {string | null} reason
 * @property {boolean} assisted
 * @property {number} idle_seconds Since the last move.
 * @property {[string | null, string | null]} notes For each side, the word that follows the name on a tile.
 * @property {Sentence | null} outcome
 */

/** @typedef {{subject: number | null, text: string}} Sentence The name of the side `subject` comes first. */

/**
 * @typedef {{by: number, pile: number, count: number, text: string, slip: boolean,
 *   better: string | null}} Replayed
 * @typedef {Card & {steps: number, last: Replayed | null, caption: string, console_caption: string,
 *   story: Sentence, verdict: Sentence | null}} Replay
 * @typedef {{computer: number, class: number, matches: number,
 *   leaders: (Who & {points: number})[]}} League
 * @typedef {{parent: number | null, move: string | null, answer: string | null, board: string,
 *   winner: 'player' | 'computer' | null, count: number}} TreeNode
 * @typedef {{revealed: boolean, of_bots: boolean, wins: number, nodes: TreeNode[]}} Tree
 */

/**
 * @typedef {{skill: string, title: string, mastered: number, trying: number}} SkillCount
 * @typedef {{assigned: boolean, skill: string | null, of_bots: boolean, class: number,
 *   skills: SkillCount[]}} Practice
 */

/**
 * @typedef {{game: string, who: 'people' | 'bots', fresh: boolean, round: number, rounds: number,
 *   finished: boolean, has_podium: boolean, break_seconds: number | null, ends_in: number | null,
 *   awaited: number, entrants: number, pairs: number, playing: number}} TournamentSummary
 * @typedef {{players: [string, string], wins: [number, number], finished: boolean, away: string[]}} Pairing
 * @typedef {Who & {place: number, points: number, opponents_points: number}} Standing
 * @typedef {TournamentSummary & {standings: Standing[], last_games: Card[]}} TournamentOnBoard
 */

/**
 * A move in a cup is a pile and a count.
 * @typedef {{piles: number[], kept: [number, number][], thrown: [number, number][], hopeless: boolean}} Cup
 * @typedef {{game: string, of_bots: boolean, games: number, wins: number, positions: number,
 *   moves: number, thrown: number, lesson: string | null, period: number | null, cups: Cup[],
 *   curve: {games: number, played: number, won: number, percent: number}[]}} Learner
 */

/**
 * @typedef {object} Scene What the server has chosen for the middle of the board.
 * @property {'replay' | 'podium' | 'tournament' | 'round' | 'practice' | 'learner' | 'tree' | 'games'} name
 * @property {string | null} headline In place of the tally.
 * @property {string} game
 * @property {string | null} remark
 * @property {number[]} games The ids of the live games that belong in it. A screen shows the first that fit.
 */

/**
 * The words that the server has chosen for both boards.
 * @typedef {{title: string, mastered: string, trying: string, of_class: string}} PracticeCaptions
 * @typedef {{title: string, short_title: string, wins: string, secret: string | null, start: string,
 *   won: string, lost: string}} TreeCaptions
 * @typedef {{place: number, named: Who[], more: string | null, points: string, tie_break: string}} Step
 * @typedef {{field: string, interval: string, countdown: number | null, key: string, podium: Step[],
 *   no_podium: string}} TournamentCaptions
 * @typedef {{title: string, short_title: string, of_all_cups: string, hopeless: string, lesson: string,
 *   thrown: string, curve: string}} LearnerCaptions
 * @typedef {{here: string, closed: string | null, paused: string | null, computer: string, class: string,
 *   leaders: string, invitation: string, against: string, practice: PracticeCaptions | null,
 *   tree: TreeCaptions | null, tournament: TournamentCaptions | null,
 *   learner: LearnerCaptions | null}} Captions
 */

/**
 * @typedef {object} Board
 * @property {{nc: string, url: string}} join
 * @property {Scene} scene
 * @property {Captions} captions
 * @property {number} here
 * @property {string} game
 * @property {Description} about
 * @property {Description | null} round The game of a Pair up that is going on.
 * @property {boolean} rehearsal Bots stand in for the class.
 * @property {string} for_a_point
 * @property {boolean} paused
 * @property {boolean} closed
 * @property {string | null} announcement
 * @property {League} people
 * @property {League} bots
 * @property {Card[]} wall
 * @property {Tree | null} tree
 * @property {Replay | null} replay
 * @property {Practice | null} practice
 * @property {TournamentOnBoard | null} tournament
 * @property {Learner | null} learner
 */

export {};
