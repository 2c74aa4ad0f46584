//! The words that both boards show. Each board only lays them out.

use super::phrases::{Interval, NO_PODIUM, PAUSED};
use super::podium::{self, Step};
use super::scene::Scene;
use crate::game::Kind;
use crate::game::learner::View;
use crate::room::{Board, COMPUTER, ClassProgress, Field, NodeView, TournamentOnBoard, TreeView};
use crate::text::counted;
use serde::Serialize;

/// A part is `None` when the snapshot has nothing of that kind.
#[derive(Serialize)]
pub struct Captions {
    /// The word after the number of players.
    pub here: &'static str,
    pub closed: Option<&'static str>,
    pub paused: Option<&'static str>,
    /// What the two sides are called in the tally.
    pub computer: &'static str,
    pub class: &'static str,
    pub leaders: &'static str,
    /// The title over the rules, which are shown while there is no game.
    pub invitation: &'static str,
    /// The word between the two names of a replay.
    pub against: &'static str,
    pub practice: Option<PracticeCaptions>,
    pub tree: Option<TreeCaptions>,
    pub tournament: Option<TournamentCaptions>,
    pub learner: Option<LearnerCaptions>,
}

#[derive(Serialize)]
pub struct PracticeCaptions {
    pub title: &'static str,
    /// The key to the two parts of a skill's bar.
    pub mastered: &'static str,
    pub trying: &'static str,
    /// The words after the number who have mastered a skill.
    pub of_class: String,
}

#[derive(Serialize)]
pub struct TreeCaptions {
    pub title: &'static str,
    /// The title for a screen that has no room for the whole one.
    pub short_title: &'static str,
    pub wins: String,
    /// Shown in place of a tree that has no line to show yet.
    pub secret: Option<&'static str>,
    /// The labels of the root and of the two kinds of ending.
    pub start: &'static str,
    pub won: &'static str,
    pub lost: &'static str,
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
    pub podium: Vec<Step>,
    /// Shown in place of a podium that has no steps.
    pub no_podium: &'static str,
}

#[derive(Serialize)]
pub struct LearnerCaptions {
    pub title: String,
    /// The title for a screen that has no room for the whole one.
    pub short_title: &'static str,
    /// A screen that shows only some cups has their number and then these words as its title.
    pub of_all_cups: String,
    /// The key to a cup from which no move wins.
    pub hopeless: &'static str,
    pub lesson: String,
    pub thrown: String,
    pub curve: &'static str,
}

impl Captions {
    pub fn of(scene: Scene<'_>, board: &Board) -> Self {
        Self {
            here: "here",
            closed: board.closed.then_some("Closed to newcomers"),
            paused: board.paused.then_some(PAUSED),
            computer: COMPUTER,
            class: if board.rehearsal { "Bots" } else { "Class" },
            leaders: if board.rehearsal { "Leading bots" } else { "Leaders" },
            invitation: match scene {
                Scene::Round(_) => "Can you beat your opponent?",
                _ => "Can you beat the computer?",
            },
            against: "against",
            practice: board.practice.as_ref().map(PracticeCaptions::of),
            tree: board.tree.as_ref().map(TreeCaptions::of),
            tournament: board.tournament.as_ref().map(TournamentCaptions::of),
            learner: match scene {
                Scene::Learner(learner) => Some(LearnerCaptions::of(&learner.view)),
                _ => None,
            },
        }
    }
}

impl PracticeCaptions {
    pub fn of(practice: &ClassProgress) -> Self {
        let title =
            if practice.of_bots { "What the bots have mastered" } else { "What we have mastered" };
        Self {
            title,
            mastered: "mastered",
            trying: "working on it",
            of_class: format!("of {}", practice.class),
        }
    }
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
        Self {
            title,
            short_title,
            wins: wins_in(tree),
            secret: is_bare.then_some("The winning line is still a secret."),
            start: "Start",
            won: "WIN",
            lost: "lost",
        }
    }
}

fn wins_in(tree: &TreeView) -> String {
    if !tree.revealed {
        return match tree.wins {
            0 => "Nobody has won yet".to_owned(),
            wins => format!("{wins} found a win. How?"),
        };
    }
    if !tree.nodes.iter().any(NodeView::is_win) {
        return "There is no way to win".to_owned();
    }
    match tree.wins {
        0 => "Nobody found a winning line".to_owned(),
        wins => format!("{wins} found a winning line"),
    }
}

impl TournamentCaptions {
    pub fn of(tournament: &TournamentOnBoard) -> Self {
        let summary = &tournament.summary;
        let interval = Interval::of(summary);
        let noun = if summary.who == Field::Bots { "bot" } else { "player" };
        Self {
            field: counted(summary.entrants as u64, noun),
            interval: interval.words,
            countdown: interval.countdown,
            key: "A win or a bye is a point. In brackets: opponents' points, which break ties.",
            podium: podium::steps(tournament),
            no_podium: NO_PODIUM,
        }
    }
}

impl LearnerCaptions {
    pub fn of(learner: &View) -> Self {
        Self {
            title: cups_title(learner.game.kind),
            short_title: "Its cups of moves",
            of_all_cups: format!("of its {} cups", learner.positions),
            hopeless: "every move lost",
            lesson: match &learner.lesson {
                Some(lesson) => format!("\"{lesson}\""),
                None => "It moves at random. Beat it, and it learns.".to_owned(),
            },
            thrown: format!("{} of {} moves thrown away", learner.thrown, learner.moves),
            curve: "How often it wins",
        }
    }
}

fn cups_title(kind: Kind) -> String {
    if kind.has_one_pile() {
        format!("A cup for each number of {}s left", kind.noun())
    } else {
        "A cup for each position".to_owned()
    }
}
