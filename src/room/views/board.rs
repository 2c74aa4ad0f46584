//! Everything on the projector. It is public, so it holds no hidden name or line.

use super::card::{Card, Replay};
use super::lists::LeagueView;
use super::tournament::TournamentOnBoard;
use crate::game::{Description, Spec};
use crate::room::activities::learner::{self, LearnerView};
use crate::room::activities::practice::{self, ClassProgress};
use crate::room::data::class_tree::TreeView;
use crate::room::data::live_game::{LiveGame, Seat};
use crate::room::data::player::Presence;
use crate::room::state::Room;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::time::Duration;

/// More than the wall shows, so that the page can choose those that fit.
const CARDS_SENT: usize = 24;
/// No more games than this are looked into for the wall, so a snapshot's cost stops growing.
const WALL_CANDIDATES: usize = 1000;
/// A game is moving for this long after a move, and for the shorter time after its last.
const MOVING: Duration = Duration::from_secs(20);
const JUST_ENDED: Duration = Duration::from_secs(4);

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
    pub learner: Option<LearnerView>,
}

impl Room {
    pub fn board(&self) -> Board {
        let (lesson, leagues) = (&self.lesson, &self.results.leagues);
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
            learner: learner::view(self),
        }
    }

    /// Those who have gone included. The cost of copying the board grows with it.
    pub fn player_count(&self) -> usize {
        self.players.iter().len()
    }

    fn tree_view(&self, of_bots: bool) -> Option<TreeView> {
        let tree = self.tree()?;
        // A guest whose phone has locked can still resume, so their lines stay on the tree.
        let class = self.players.iter().filter(|one| one.is_in_room() || one.student.is_some());
        let scores = class.filter_map(|player| player.score(of_bots));
        let reached: Vec<_> = scores.map(|score| score.leaves_in(tree.id)).collect();
        Some(tree.view(self.lesson.switches.reveal, of_bots, &reached))
    }

    /// People before bots, and games that are moving before the rest, which go by their last
    /// move. Among moving games names fix the choice and the order, so that tiles stay put.
    fn wall(&self) -> Vec<Card> {
        let ranked = self.games.values().map(|live| {
            let idle = self.time().since(live.moved_at);
            let is_unplayed = live.game.moves().is_empty();
            let is_moving = !is_unplayed && idle < if live.is_over() { JUST_ENDED } else { MOVING };
            let rest = (!is_moving).then_some((live.is_over() || is_unplayed, idle.as_secs()));
            Reverse((live.has_only_bots(), rest, live.host.player, live.id))
        });
        let mut ranked: BinaryHeap<_> = ranked.collect();
        let best_first =
            std::iter::from_fn(|| ranked.pop()).map(|Reverse((.., id))| &self.games[&id]);
        let mut shown: Vec<&LiveGame> = Vec::new();
        for live in best_first.take(WALL_CANDIDATES) {
            // A tile is known by its host, who may have left a match for another game.
            let is_new = shown.iter().all(|other| other.host.player != live.host.player);
            if is_new && self.is_attended(live) && !self.is_secret(live) {
                shown.push(live);
            }
            if shown.len() == CARDS_SENT {
                break;
            }
        }
        shown.sort_by_key(|live| (live.has_only_bots(), live.host.player));
        shown.into_iter().map(|live| self.card(live)).collect()
    }

    /// A match that is going on needs one player there; any other game needs its host.
    fn is_attended(&self, live: &LiveGame) -> bool {
        let needed = if live.is_over() { 1 } else { 2 };
        live.seats().take(needed).any(|(side, seat)| {
            self.players.get(seat.player).is_some_and(|player| {
                player.is_taking_part() && player.seat() == Some((live.id, side))
            })
        }) && live.seats().all(|(_, seat)| !live.is_over() || self.is_known(seat))
    }

    fn is_known(&self, seat: Seat) -> bool {
        self.players.get(seat.player).is_some_and(|player| player.presence != Presence::Removed)
    }
}
