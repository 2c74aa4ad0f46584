//! Chooses what takes the middle of the board, and words its heading.

use super::phrases::{TOURNAMENT_OVER, pairs_playing, round_of, waiting_for_class};
use crate::game::Description;
use crate::room::{
    Board, Card, ClassProgress, Field, LeagueView, LearnerView, Replay, Summary, TournamentOnBoard,
    TreeView,
};
use crate::text::counted;
use serde::Serialize;

const REHEARSAL: &str = "A rehearsal with bots";

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Scene<'a> {
    Replay(&'a Replay),
    Podium(&'a TournamentOnBoard),
    Tournament(&'a TournamentOnBoard),
    /// The matches of a Pair up.
    Round(&'a Description),
    Practice(&'a ClassProgress),
    Learner(&'a LearnerView),
    Tree(&'a TreeView),
    /// Live games, or the rules while there are none.
    Games,
}

#[derive(Serialize)]
pub struct Heading {
    /// Shown in place of the tally.
    pub headline: Option<String>,
    pub game: String,
    pub remark: Option<String>,
}

/// The league whose tally and leaders are on show.
pub fn league(board: &Board) -> &LeagueView {
    if board.rehearsal { &board.bots } else { &board.people }
}

impl<'a> Scene<'a> {
    /// Chooses the first scene that applies. What the teacher has started comes before what arises
    /// by itself.
    pub fn of(board: &'a Board, learner: Option<&'a LearnerView>) -> Self {
        let has_results = |tree: &TreeView| tree.nodes.len() > 1 || tree.wins > 0;
        match board {
            Board { replay: Some(replay), .. } => Self::Replay(replay),
            Board { tournament: Some(over), .. } if over.summary.finished => Self::Podium(over),
            Board { tournament: Some(tournament), .. } => Self::Tournament(tournament),
            Board { round: Some(game), .. } => Self::Round(game),
            Board { practice: Some(practice), .. } if practice.assigned => Self::Practice(practice),
            Board { tree: Some(tree), .. } if has_results(tree) => Self::Tree(tree),
            _ => learner.map_or(Self::Games, Self::Learner),
        }
    }

    /// The live games that belong in this scene. A screen draws the first of them that fit.
    pub fn games(self, board: &'a Board) -> Vec<&'a Card> {
        match self {
            // In a pause the class is looking at the tree, and no game moves.
            Self::Tree(_) if board.paused => Vec::new(),
            Self::Round(_) | Self::Tree(_) | Self::Games => board.wall.iter().collect(),
            Self::Tournament(TournamentOnBoard { summary, last_games, .. }) => {
                if summary.playing == 0 || !last_games.is_empty() {
                    return last_games.iter().collect();
                }
                let of_bots = summary.who == Field::Bots;
                let is_of_field =
                    |card: &&Card| card.players[1].as_ref().is_some_and(|who| who.bot == of_bots);
                board.wall.iter().filter(is_of_field).collect()
            }
            Self::Replay(_) | Self::Podium(_) | Self::Practice(_) | Self::Learner(_) => Vec::new(),
        }
    }

    pub fn heading(self, board: &Board) -> Heading {
        Heading { headline: self.headline(), game: self.game(board), remark: self.remark(board) }
    }

    fn headline(self) -> Option<String> {
        Some(match self {
            Self::Podium(over) if over.summary.has_podium => "The winners".to_owned(),
            Self::Podium(_) => TOURNAMENT_OVER.to_owned(),
            Self::Tournament(TournamentOnBoard { summary, .. }) => {
                round_of(summary.round, summary.rounds)
            }
            Self::Practice(_) => "Practice".to_owned(),
            Self::Learner(_) => "Teach the machine".to_owned(),
            Self::Replay(_) | Self::Round(_) | Self::Tree(_) | Self::Games => return None,
        })
    }

    fn game(self, board: &Board) -> String {
        match self {
            Self::Replay(replay) => replay.card.title.clone(),
            Self::Podium(tournament) | Self::Tournament(tournament) => {
                tournament.summary.game.to_string()
            }
            Self::Round(game) => game.title.clone(),
            Self::Practice(practice) => {
                practice.skill.map(|skill| skill.to_string()).unwrap_or_default()
            }
            Self::Learner(_) | Self::Tree(_) | Self::Games => board.about.title.clone(),
        }
    }

    fn remark(self, board: &Board) -> Option<String> {
        match self {
            Self::Podium(TournamentOnBoard { summary, .. }) => {
                let entrants = counted(summary.entrants as u64, "entrant");
                Some(format!("{entrants}, {}", counted(summary.round, "round")))
            }
            Self::Tournament(tournament) => Some(remark_on_round(&tournament.summary)),
            Self::Round(_) => Some("A round of matches".to_owned()),
            Self::Practice(practice) => practice.of_bots.then(|| REHEARSAL.to_owned()),
            Self::Learner(learner) => remark_on_learner(learner),
            Self::Replay(_) | Self::Tree(_) | Self::Games => remark_on_tally(board),
        }
    }
}

fn remark_on_round(summary: &Summary) -> String {
    if summary.playing == 0 {
        "The round is over".to_owned()
    } else if summary.awaited > 0 {
        waiting_for_class(summary)
    } else {
        pairs_playing(summary)
    }
}

fn remark_on_learner(learner: &LearnerView) -> Option<String> {
    if learner.of_bots {
        return Some(REHEARSAL.to_owned());
    }
    match learner.view.games {
        0 => None,
        games => Some(format!("It has won {} of {}", learner.view.wins, counted(games, "game"))),
    }
}

fn remark_on_tally(board: &Board) -> Option<String> {
    if board.rehearsal {
        return Some(REHEARSAL.to_owned());
    }
    match league(board).tally.matches {
        0 => None,
        1 => Some("1 match played".to_owned()),
        matches => Some(format!("{matches} matches played")),
    }
}
