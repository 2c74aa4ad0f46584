//! A game at one move, as the board and the console draw it.

use crate::game::{Game, Layout, Piles, Setup, Side};
use crate::room::data::live_game::{GameId, LiveGame, Reason};
use crate::room::data::player::Who;
use crate::room::state::Room;
use serde::Serialize;

/// Sides are numbered as in `players`, where null is the computer.
#[derive(Serialize)]
pub struct Card {
    pub id: GameId,
    pub game: Setup,
    pub title: String,
    pub players: [Option<Who>; 2],
    pub start: Piles,
    pub piles: Piles,
    pub layout: Layout,
    /// For a line: `players[0]` is X.
    pub board: Option<String>,
    pub moves: usize,
    pub turn: Option<usize>,
    pub winner: Option<usize>,
    pub reason: Option<Reason>,
    pub assisted: bool,
    /// Since the last move.
    pub idle_seconds: u64,
}

#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    pub card: Card,
    pub steps: usize,
    pub last: Option<ReplayedMove>,
}

#[derive(Serialize)]
pub struct ReplayedMove {
    pub by: usize,
    pub pile: u8,
    pub count: u16,
    pub text: String,
    /// The move threw away a win.
    pub slip: bool,
    /// For a slip: a move that would have kept the win, unless the hidden tree is the answer.
    pub better: Option<String>,
}

impl Room {
    pub(super) fn card(&self, live: &LiveGame) -> Card {
        self.card_at(live, &live.game)
    }

    fn card_at(&self, live: &LiveGame, game: &Game) -> Card {
        let setup = *live.setup();
        let ending = live.ending.filter(|_| game.moves().len() == live.game.moves().len());
        Card {
            id: live.id,
            game: setup,
            title: setup.title_for(live.is_match()),
            players: self.players_of(live),
            start: setup.start(),
            piles: *game.piles(),
            layout: setup.kind.layout(),
            board: game.marks(Side::Host),
            moves: game.moves().len(),
            turn: ending.is_none().then(|| game.to_move() as usize),
            winner: ending.and_then(|ending| ending.winner).map(|side| side as usize),
            reason: ending.map(|ending| ending.reason),
            assisted: live.assisted,
            idle_seconds: self.time().since(live.moved_at).as_secs(),
        }
    }

    pub(super) fn replay(&self, is_public: bool) -> Option<Replay> {
        let (id, step) = self.lesson.replay?;
        let live = &self.games[&id];
        let (setup, mut game) = (live.setup(), live.game.clone());
        game.rewind_to(step);
        let is_hidden = is_public
            && self.hidden_tree().is_some_and(|tree| tree.setup().rules() == setup.rules());
        let last = game.steps().last().map(|step| {
            let name = |played| setup.name_move(played, step.side == Side::Host);
            let better = game.solver().winning_moves(&step.before).first().copied();
            ReplayedMove {
                by: step.side as usize,
                pile: step.played.pile,
                count: step.played.count,
                text: name(step.played),
                slip: step.threw_away_win,
                better: better.filter(|_| step.threw_away_win && !is_hidden).map(name),
            }
        });
        Some(Replay { card: self.card_at(live, &game), steps: live.game.moves().len(), last })
    }
}
