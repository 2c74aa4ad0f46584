//! Everything on the projector. It is public, so it holds no hidden name or line.

use super::card::{Card, Replay};
use super::lists::LeagueView;
use super::tournament::TournamentOnBoard;
use crate::game::{Description, Spec};
use crate::room::activities::learner::{self, LearnerCopy};
use crate::room::activities::practice::{self, ClassProgress};
use crate::room::data::class_tree::TreeView;
use crate::room::state::Room;
use serde::Serialize;
use std::sync::Arc;

#[derive(Serialize)]
pub struct Board {
    pub here: usize,
    pub game: Spec,
    pub about: Description,
    /// The game of a Pair up, while its matches go on and the teacher has not turned to the tree.
    pub round: Option<Description>,
    pub paused: bool,
    pub closed: bool,
    pub announcement: Option<Arc<str>>,
    /// Bots stand in for the class, in the tally and the tree alike, until a person has a result.
    pub rehearsal: bool,
    pub for_a_point: String,
    pub people: LeagueView,
    pub bots: LeagueView,
    pub wall: Vec<Card>,
    pub tree: Option<TreeView>,
    pub replay: Option<Replay>,
    pub practice: Option<ClassProgress>,
    pub tournament: Option<TournamentOnBoard>,
    #[serde(skip)]
    pub learner: Option<LearnerCopy>,
}

impl Room {
    pub fn board(&self) -> Board {
        let lesson = &self.lesson;
        let leagues = &self.results.leagues;
        let rehearsal = leagues.people.tally.is_empty() && !leagues.bots.tally.is_empty();
        Board {
            here: self.players.here.len(),
            game: lesson.game,
            about: lesson.game.describe(false),
            round: self.round_going_on().map(|game| game.describe(true)),
            paused: lesson.switches.paused,
            closed: lesson.switches.closed,
            announcement: lesson.announcement.clone(),
            rehearsal,
            for_a_point: self.how_to_score(),
            people: self.league(false),
            bots: self.league(true),
            wall: self.wall(),
            tree: self.tree_view(rehearsal),
            replay: self.replay(true),
            practice: practice::class_progress(self),
            tournament: self.tournament_on_board(),
            learner: learner::on_board(self),
        }
    }

    /// How many players the room knows of, here or gone. The cost of copying the board grows with it.
    pub fn player_count(&self) -> usize {
        self.players.iter().len()
    }

    fn tree_view(&self, of_bots: bool) -> Option<TreeView> {
        let tree = self.tree()?;
        let scores = self.players.iter().filter_map(|player| player.score(of_bots));
        let leaves = scores.map(|score| score.leaves_in(tree.id));
        Some(tree.view(self.lesson.switches.reveal, of_bots, leaves))
    }
}
