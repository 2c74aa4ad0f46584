//! What `who` and `scores` list. Each is a screenful, however full the room is.

use super::hall::Desk;
use super::player::Presence;
use super::standings::{ScoreLine, Tally};
use super::{Aside, Name, Place, Player, Room, Seat, Who};
use crate::game::{Setup, Spec};
use serde::Serialize;

/// With a heading, a footer and a prompt, a page fits a terminal of 24 lines.
const PAGE: usize = 15;
const OFFERS_SHOWN: usize = 3;

#[derive(Debug, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Activity {
    Starting { game: Spec },
    Playing { game: Setup, opponent: Option<Name> },
    Menu,
    Waiting { game: Setup, opponent: Option<Name> },
    Watching { watching: Name },
    Dropped,
    Left,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub who: Who,
    #[serde(flatten)]
    pub activity: Activity,
}

#[derive(Debug, Serialize)]
pub struct Roll {
    pub here: usize,
    pub page: usize,
    pub pages: usize,
    pub players: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Leader {
    #[serde(flatten)]
    pub who: Who,
    pub points: u32,
}

#[derive(Debug, Serialize)]
pub struct LeagueView {
    #[serde(flatten)]
    pub tally: Tally,
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Serialize)]
pub struct Scores {
    pub people: LeagueView,
    pub bots: LeagueView,
    pub you: ScoreLine,
}

impl Player {
    pub(super) fn activity(&self) -> Activity {
        match self.state().presence {
            Presence::Connected(_) => {}
            Presence::Dropped(_) => return Activity::Dropped,
            Presence::Left => return Activity::Left,
        }
        let situation = self.situation();
        match (situation.aside.as_deref(), situation.place) {
            (Some(&Aside::Sizing { game, .. }), _) | (None, Place::Sizing(game)) => {
                Activity::Starting { game }
            }
            (Some(&Aside::Offering { game, .. }), _) => Activity::Waiting { game, opponent: None },
            (Some(Aside::Challenging { game, rival }), _) => {
                Activity::Waiting { game: *game, opponent: Some(rival.name) }
            }
            (Some(Aside::Watching(watched)), _) => Activity::Watching { watching: watched.name },
            (None, Place::Seated(Seat { table, side })) if table.ending().is_none() => {
                let opponent = table.players[side.other()].as_ref().map(|player| player.name);
                Activity::Playing { game: table.setup, opponent }
            }
            (None, _) => Activity::Menu,
        }
    }
}

impl Room {
    /// One page of the players, counted from 1. The first also has the oldest offers.
    pub fn roll(&self, page: usize) -> Roll {
        let desk = self.desk();
        let (register, lobby) = (&desk.hall.register, &desk.hall.lobby);
        let here = register.present.len();
        let pages = here.div_ceil(PAGE).max(1);
        let page = page.clamp(1, pages);
        let mut listed: Vec<_> =
            register.present.values().skip((page - 1) * PAGE).take(PAGE).collect();
        for offerer in lobby.offerers().take(if page == 1 { OFFERS_SHOWN } else { 0 }) {
            listed.retain(|player| player.name != offerer.name);
            listed.insert(0, offerer);
        }
        let entry = |player: &Player| Entry { who: self.who(player), activity: player.activity() };
        Roll {
            here,
            page,
            pages,
            players: listed.into_iter().map(|player| entry(player)).collect(),
        }
    }

    pub fn scores(&self, player: &Player) -> Scores {
        let ([people, bots], as_bot) = (self.desk().leagues(), player.state().bot);
        Scores { people, bots, you: player.score_line(as_bot) }
    }
}

impl Desk<'_> {
    pub fn leagues(&self) -> [LeagueView; 2] {
        self.hall.standings.0.each_ref().map(|league| {
            let leaders = league.leaders.iter();
            let leaders = leaders
                .map(|(player, points)| Leader { who: self.room.who(player), points: *points });
            LeagueView { tally: league.tally, leaders: leaders.collect() }
        })
    }
}
