//! The words that both boards show. Each board only lays them out.

use super::scene::{Scene, waiting_for_class};
use crate::room::{Board, ClassProgress, Field, LearnerView, NodeView, Summary, TreeView};
use crate::text::counted;
use serde::Serialize;

/// A part is `None` when the snapshot has nothing of that kind.
#[derive(Serialize)]
pub struct Captions {
    /// What the computer's opponents are called in the tally.
    pub class: &'static str,
    pub leaders: &'static str,
    /// The title over the rules, which are shown while there is no game.
    pub invitation: &'static str,
    pub practice: Option<&'static str>,
    pub tree: Option<TreeCaptions>,
    pub tournament: Option<TournamentCaptions>,
    pub learner: Option<LearnerCaptions>,
}

#[derive(Serialize)]
pub struct TreeCaptions {
    pub title: &'static str,
    /// For a screen that has no room for the title.
    pub short_title: &'static str,
    pub wins: String,
    /// Shown in place of a tree that has no line to show yet.
    pub secret: Option<&'static str>,
}

#[derive(Serialize)]
pub struct TournamentCaptions {
    /// How many have entered.
    pub field: String,
    /// Shown while there is no game to show. The `countdown`, in seconds, completes it.
    pub interval: String,
    pub countdown: Option<u64>,
    /// What the figures in the table mean.
    pub key: &'static str,
    pub no_podium: &'static str,
}

#[derive(Serialize)]
pub struct LearnerCaptions {
    pub lesson: String,
    pub thrown: String,
    pub curve: &'static str,
}

impl Captions {
    pub fn of(scene: Scene<'_>, board: &Board) -> Self {
        Self {
            class: if board.rehearsal { "Bots" } else { "Class" },
            leaders: if board.rehearsal { "Leading bots" } else { "Leaders" },
            invitation: match scene {
                Scene::Round(_) => "Can you beat your opponent?",
                _ => "Can you beat the computer?",
            },
            practice: board.practice.as_ref().map(practice_title),
            tree: board.tree.as_ref().map(TreeCaptions::of),
            tournament: board.tournament.as_ref().map(|one| TournamentCaptions::of(&one.summary)),
            learner: match scene {
                Scene::Learner(learner) => Some(LearnerCaptions::of(learner)),
                _ => None,
            },
        }
    }
}

pub fn practice_title(practice: &ClassProgress) -> &'static str {
    if practice.of_bots { "What the bots have mastered" } else { "What we have mastered" }
}

impl TreeCaptions {
    pub fn of(tree: &TreeView) -> Self {
        let is_bare = tree.nodes.len() == 1;
        let (title, short_title) = if is_bare {
            ("Nobody has lost yet", "Nobody has lost yet")
        } else if tree.of_bots {
            ("How many bots went each way", "Where bots went")
        } else {
            ("How many of us went each way", "Where we went")
        };
        let wins = match (tree.revealed, tree.wins) {
            (true, _) if !tree.nodes.iter().any(NodeView::is_win) => {
                "There is no way to win".to_owned()
            }
            (true, 0) => "Nobody found a winning line".to_owned(),
            (true, wins) => format!("{wins} found a winning line"),
            (false, 0) => "Nobody has won yet".to_owned(),
            (false, wins) => format!("{wins} found a win. How?"),
        };
        let secret = is_bare.then_some("The winning line is still a secret.");
        Self { title, short_title, wins, secret }
    }
}

impl TournamentCaptions {
    pub fn of(summary: &Summary) -> Self {
        let next = summary.round + 1;
        let (interval, countdown) = match summary.break_seconds {
            _ if summary.awaited > 0 => (waiting_for_class(summary), None),
            _ if summary.ends_in.is_some() => {
                ("Without a second player, it ends in".to_owned(), summary.ends_in)
            }
            None => ("The round is not over yet".to_owned(), None),
            Some(0) => (format!("Round {next} is about to begin"), None),
            Some(seconds) => (format!("Round {next} begins in"), Some(seconds)),
        };
        let noun = if summary.who == Field::Bots { "bot" } else { "player" };
        Self {
            field: counted(summary.entrants as u64, noun),
            interval,
            countdown,
            key: "A win or a bye is a point. In brackets: opponents' points, which break ties.",
            no_podium: "No game was won, so there is no podium.",
        }
    }
}

impl LearnerCaptions {
    pub fn of(LearnerView { view, .. }: &LearnerView) -> Self {
        Self {
            lesson: match &view.lesson {
                Some(lesson) => format!("\"{lesson}\""),
                None => "It moves at random. Beat it, and it learns.".to_owned(),
            },
            thrown: format!("{} of {} moves thrown away", view.thrown, view.moves),
            curve: "How often it wins",
        }
    }
}
