//! Chooses what takes the middle of the board, and words its heading.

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

/// What a tournament waits for after a restart.
pub fn waiting_for_class(summary: &Summary) -> String {
    format!("Waiting for {} to come back", counted(summary.awaited as u64, "player"))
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
            Self::Podium(_) => "The tournament is over".to_owned(),
            Self::Tournament(TournamentOnBoard { summary, .. }) => {
                format!("Round {} of {}", summary.round, summary.rounds)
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
        Some(match self {
            Self::Podium(TournamentOnBoard { summary, .. }) => {
                let entrants = counted(summary.entrants as u64, "entrant");
                format!("{entrants}, {}", counted(summary.round, "round"))
            }
            Self::Tournament(TournamentOnBoard { summary, .. }) => match summary.playing {
                0 => "The round is over".to_owned(),
                _ if summary.awaited > 0 => waiting_for_class(summary),
                playing => {
                    format!("{playing} of {} still playing", counted(summary.pairs as u64, "pair"))
                }
            },
            Self::Round(_) => "A round of matches".to_owned(),
            Self::Practice(practice) if practice.of_bots => REHEARSAL.to_owned(),
            Self::Practice(_) => return None,
            Self::Learner(learner) if learner.of_bots => REHEARSAL.to_owned(),
            Self::Learner(LearnerView { view, .. }) if view.games == 0 => return None,
            Self::Learner(LearnerView { view, .. }) => {
                format!("It has won {} of {}", view.wins, counted(view.games, "game"))
            }
            Self::Replay(_) | Self::Tree(_) | Self::Games => match league(board).tally.matches {
                _ if board.rehearsal => REHEARSAL.to_owned(),
                0 => return None,
                1 => "1 match played".to_owned(),
                matches => format!("{matches} matches played"),
            },
        })
    }
}
