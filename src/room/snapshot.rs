//! Copies of the room's state, for the board, the teacher's console and the metrics.

use super::class_tree::TreeView;
use super::listing::LeagueView;
use super::standings::ScoreLine;
use super::{Activity, Player, Reason, Room, Table, Who};
use crate::game::{Game, Kind, Piles, Setup, Side, Spec};
use serde::Serialize;
use std::sync::Arc;

const WALL: usize = 24;
/// In a larger room the wall is chosen from this many, so a snapshot's cost stops growing.
const WALL_CANDIDATES: usize = 1000;

/// Everything on the projector. It is public, so it holds no hidden name.
#[derive(Serialize)]
pub struct Board {
    here: usize,
    game: Spec,
    paused: bool,
    closed: bool,
    announcement: Option<Arc<str>>,
    people: LeagueView,
    bots: LeagueView,
    wall: Vec<Card>,
    tree: Option<TreeView>,
    replay: Option<Replay>,
}

/// A game at one move. Sides are numbered as in `players`, where null is the computer.
#[derive(Serialize)]
pub struct Card {
    id: u64,
    game: Setup,
    players: [Option<Who>; 2],
    start: Piles,
    piles: Piles,
    /// For squares: the first player is X.
    board: Option<String>,
    moves: usize,
    turn: Option<usize>,
    winner: Option<usize>,
    reason: Option<Reason>,
    assisted: bool,
}

#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    card: Card,
    steps: usize,
    last: Option<ReplayedMove>,
}

#[derive(Serialize)]
struct ReplayedMove {
    by: usize,
    pile: u8,
    count: u16,
    text: String,
    /// Set if the move threw away a win: a move that would have kept it.
    better: Option<String>,
}

/// A row of the teacher's console.
#[derive(Serialize)]
pub struct Student {
    #[serde(flatten)]
    who: Who,
    #[serde(flatten)]
    activity: Activity,
    #[serde(flatten)]
    score: ScoreLine,
    /// How long their move has been due.
    turn_seconds: Option<u64>,
}

pub struct Census {
    pub dropped: usize,
    pub matches: usize,
    pub games_ended: u64,
}

impl Room {
    pub fn board(&self) -> Board {
        let desk = self.desk();
        let (hall, lesson) = (&*desk.hall, &desk.hall.lesson);
        let [people, bots] = desk.leagues();
        let mut board = Board {
            here: hall.register.present.len(),
            game: lesson.game,
            paused: self.clock.is_paused(),
            closed: lesson.closed,
            announcement: lesson.announcement.clone(),
            people,
            bots,
            wall: Vec::new(),
            tree: hall.tree.as_ref().map(|tree| tree.view(lesson.reveal)),
            replay: lesson.replay.as_ref().map(|(table, step)| self.replay_at(table, *step)),
        };
        let players: Vec<_> =
            hall.register.present.values().take(WALL_CANDIDATES).cloned().collect();
        let keep_secret = hall.tree.is_some() && !lesson.reveal;
        drop(desk);
        board.wall = self.wall(&players, keep_secret);
        board
    }

    /// People before bots, and then games going on. Names fix the order, so tiles stay put.
    fn wall(&self, players: &[Arc<Player>], keep_secret: bool) -> Vec<Card> {
        let mut tables: Vec<_> = players
            .iter()
            .filter_map(|player| {
                let table = player.seat().filter(|seat| seat.side == Side::Host)?.table;
                let play = table.play();
                let only_bots = table.seated().all(|(side, _)| play.bots[side]);
                let rank = (only_bots, play.ending.is_some() || play.game.moves().is_empty());
                // A finished win would show the line that the tree is hiding.
                let is_secret = keep_secret
                    && table.ranked
                    && !table.is_match()
                    && play.game.winner() == Some(Side::Host);
                drop(play);
                (!is_secret).then_some((rank, player.name, table))
            })
            .collect();
        if tables.len() > WALL {
            tables.select_nth_unstable_by_key(WALL, |&(rank, name, _)| (rank, name));
            tables.truncate(WALL);
        }
        tables.sort_by_key(|&((only_bots, _), name, _)| (only_bots, name));
        tables.iter().map(|(.., table)| self.card(table, &table.game(), true)).collect()
    }

    fn card(&self, table: &Table, game: &Game, is_latest: bool) -> Card {
        let ending = table.ending().filter(|_| is_latest);
        Card {
            id: table.id,
            game: table.setup,
            players: table
                .players
                .each_ref()
                .map(|player| player.as_ref().map(|player| self.who(player))),
            start: table.setup.start(),
            piles: *game.piles(),
            board: (table.setup.kind == Kind::Squares).then(|| game.board(Side::Host)),
            moves: game.moves().len(),
            turn: ending.is_none().then(|| game.to_move() as usize),
            winner: ending.and_then(|ending| ending.winner).map(|side| side as usize),
            reason: ending.map(|ending| ending.reason),
            assisted: table.is_assisted(),
        }
    }

    pub(super) fn replay_at(&self, table: &Table, step: usize) -> Replay {
        let mut game = table.game();
        let steps = game.moves().len();
        game.rewind_to(step);
        let last = game.steps().last().map(|step| {
            let name = |played| table.setup.name_move(played, step.side == Side::Host);
            let better = table.setup.rules().winning_moves(&step.before).next();
            ReplayedMove {
                by: step.side as usize,
                pile: step.played.pile,
                count: step.played.count,
                text: name(step.played),
                better: better.filter(|_| step.threw_away_win).map(name),
            }
        });
        Replay { card: self.card(table, &game, step >= steps), steps, last }
    }

    /// For the teacher alone: people's games and then bots', the newest first.
    pub fn recent_games(&self) -> Vec<Card> {
        let tables: Vec<_> = self.desk().hall.recent.iter().flatten().cloned().collect();
        let card = |table: &Arc<Table>| Card {
            players: table
                .players
                .each_ref()
                .map(|player| player.as_ref().map(|player| player.in_full())),
            ..self.card(table, &table.game(), true)
        };
        tables.iter().map(card).collect()
    }

    /// For the teacher alone. Connections that dropped before a move or a name are left out.
    pub fn students(&self) -> Vec<Student> {
        let players: Vec<_> = self.desk().hall.register.with_departed().cloned().collect();
        let now = self.clock.now();
        let student = |player: &Arc<Player>| {
            let (who, activity) = (player.in_full(), player.activity());
            let due_since = player
                .seat()
                .filter(|_| matches!(activity, Activity::Playing { .. }))
                .and_then(|seat| {
                    let play = seat.table.play();
                    play.awaits(seat.side).then_some(play.moved_at)
                });
            let turn_seconds = due_since.map(|since| now.saturating_sub(since).as_secs());
            Student { score: player.score_line(who.bot), who, activity, turn_seconds }
        };
        players.iter().filter(|player| !player.was_passing_by()).map(student).collect()
    }

    pub fn census(&self) -> Census {
        let hall = &*self.desk().hall;
        Census {
            dropped: hall.register.dropped(),
            matches: hall.matches.len(),
            games_ended: hall.games_ended,
        }
    }
}
