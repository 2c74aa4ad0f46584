//! A game at one move, as the board and the console draw it.

use crate::game::{Game, Layout, Piles, Setup, Side};
use crate::room::data::live_game::{Ending, GameId, LiveGame, Reason};
use crate::room::data::player::Who;
use crate::room::state::Room;
use serde::Serialize;
use std::borrow::Cow;

/// What the computer is called where a player would have a name.
pub const COMPUTER: &str = "Computer";
pub const NO_WINNER: &str = "No winner";

/// Sides are numbered as in `players`, where null is the computer.
#[derive(Serialize)]
pub struct Card {
    pub id: GameId,
    pub game: Setup,
    pub title: String,
    pub players: [Option<Who>; 2],
    /// The name to show for a null in `players`.
    pub computer: &'static str,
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
    /// How long ago the last move was made.
    pub idle_seconds: u64,
    /// For each side, the word that a tile puts after the player's name.
    pub notes: [Option<&'static str>; 2],
    /// How the game ended, if it has.
    pub outcome: Option<Sentence>,
}

/// A sentence whose subject may be a player. A screen puts in the name, at a length that suits it.
#[derive(Clone, Serialize)]
pub struct Sentence {
    /// The side whose name comes before `text`.
    pub subject: Option<usize>,
    pub text: Cow<'static, str>,
}

#[derive(Serialize)]
pub struct Replay {
    #[serde(flatten)]
    pub card: Card,
    pub steps: usize,
    pub last: Option<ReplayedMove>,
    /// Which move is on show, as the board and as the console head it.
    pub caption: String,
    pub console_caption: String,
    /// What that move was.
    pub story: Sentence,
    /// That it gave the win away, or else how the game ended.
    pub verdict: Option<Sentence>,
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

impl Sentence {
    fn about(side: usize, text: impl Into<Cow<'static, str>>) -> Self {
        Self { subject: Some(side), text: text.into() }
    }

    fn plain(text: impl Into<Cow<'static, str>>) -> Self {
        Self { subject: None, text: text.into() }
    }
}

fn outcome_of(ending: Ending) -> Sentence {
    let Some(winner) = ending.winner else { return Sentence::plain(NO_WINNER) };
    let how = match ending.reason {
        Reason::LastMove => "wins",
        Reason::Resigned => "wins by resignation",
        Reason::Timeout => "wins on time",
        _ => "wins by forfeit",
    };
    Sentence::about(winner as usize, how)
}

fn note_on(live: &LiveGame, side: Side, ending: Option<Ending>) -> Option<&'static str> {
    let seat = live.seat(side)?;
    match ending.map(|ending| ending.winner) {
        Some(Some(winner)) if winner == side => Some("won"),
        Some(Some(_)) if !live.is_match() => Some("lost"),
        Some(None) => Some("over"),
        _ => seat.bot.then_some("bot"),
    }
}

/// With `is_hidden`, a slip is marked but the better move is kept back.
fn last_move_of(game: &Game, is_hidden: bool) -> Option<ReplayedMove> {
    let step = game.steps().last()?;
    let name = |played| game.setup().name_move(played, step.side == Side::Host);
    let mut better = None;
    if step.threw_away_win && !is_hidden {
        better = game.solver().winning_moves(&step.before).first().copied().map(name);
    }
    Some(ReplayedMove {
        by: step.side as usize,
        pile: step.played.pile,
        count: step.played.count,
        text: name(step.played),
        slip: step.threw_away_win,
        better,
    })
}

fn story_of(card: &Card, last: Option<&ReplayedMove>) -> Sentence {
    let verb = card.game.kind.move_verb().third_person;
    match (last, card.turn) {
        (Some(last), _) => Sentence::about(last.by, format!("{verb} {}", last.text)),
        (None, Some(turn)) => Sentence::about(turn, "moves first"),
        (None, None) => Sentence::plain("No move was made"),
    }
}

fn verdict_of(card: &Card, last: Option<&ReplayedMove>) -> Option<Sentence> {
    let Some(slip) = last.filter(|last| last.slip) else { return card.outcome.clone() };
    let verb = if card.layout == Layout::Line { "Playing" } else { "Taking" };
    let cure = match &slip.better {
        Some(better) => format!("{verb} {better} keeps it."),
        None => "What would keep it?".to_owned(),
    };
    Some(Sentence::plain(format!("That gives the win away. {cure}")))
}

impl Room {
    pub(super) fn card(&self, live: &LiveGame) -> Card {
        self.card_at(live, &live.game)
    }

    fn card_at(&self, live: &LiveGame, game: &Game) -> Card {
        let setup = *live.setup();
        let is_at_last_move = game.moves().len() == live.game.moves().len();
        let ending = if is_at_last_move { live.ending } else { None };
        Card {
            id: live.id,
            game: setup,
            title: setup.title_for(live.is_match()),
            players: self.players_of(live),
            computer: COMPUTER,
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
            notes: Side::BOTH.map(|side| note_on(live, side, ending)),
            outcome: ending.map(outcome_of),
        }
    }

    pub(super) fn replay(&self, is_public: bool) -> Option<Replay> {
        let (id, step) = self.lesson.replay?;
        let live = &self.games[&id];
        let setup = live.setup();
        let mut game = live.game.clone();
        game.rewind_to(step);
        let is_hidden = is_public
            && self.hidden_tree().is_some_and(|tree| tree.setup().rules() == setup.rules());
        let last = last_move_of(&game, is_hidden);
        let card = self.card_at(live, &game);
        let steps = live.game.moves().len();
        let position = format!("move {} of {steps}", card.moves);
        Some(Replay {
            caption: match card.moves {
                0 => "Replay: the start".to_owned(),
                _ => format!("Replay: {position}"),
            },
            console_caption: format!("On the board: {position}"),
            story: story_of(&card, last.as_ref()),
            verdict: verdict_of(&card, last.as_ref()),
            card,
            steps,
            last,
        })
    }
}
