//! What `who` and `scores` list. Each is a screenful, however full the room is.

use crate::game::practice::Skill;
use crate::game::{Setup, Spec};
use crate::room::data::name::Name;
use crate::room::data::player::{Location, Player, Presence, Question, SideActivity, Who};
use crate::room::data::scores::{ScoreLine, Tally};
use crate::room::state::Room;
use serde::Serialize;

/// With a heading, a footer and a prompt, a page fits a terminal of 24 lines.
const PAGE: usize = 15;
const OFFERS_SHOWN: usize = 3;

#[derive(Debug, Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Doing {
    Starting {
        game: Spec,
    },
    Playing {
        game: Setup,
        opponent: Option<Name>,
    },
    Menu,
    Waiting {
        game: Setup,
        opponent: Option<Name>,
    },
    Watching {
        watching: Name,
    },
    Dropped,
    Left,
    /// A student who has never come.
    Absent,
    Removed,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub who: Who,
    #[serde(flatten)]
    pub doing: Doing,
    /// The game, as people read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
    /// The skill of the puzzle that they are at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub practising: Option<Skill>,
}

/// A game that is spelled out only when it is shown, which is outside the lock.
#[derive(Debug)]
pub struct Title(Spec);

#[derive(Debug, Serialize)]
pub struct PlayerList {
    pub here: usize,
    pub page: usize,
    pub pages: usize,
    pub players: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct LeaderView {
    #[serde(flatten)]
    pub who: Who,
    pub points: u32,
}

#[derive(Debug, Serialize)]
pub struct LeagueView {
    #[serde(flatten)]
    pub tally: Tally,
    pub leaders: Vec<LeaderView>,
}

#[derive(Debug, Serialize)]
pub struct Scores {
    pub people: LeagueView,
    pub bots: LeagueView,
    pub you: ScoreLine,
    pub for_a_point: String,
}

impl std::fmt::Display for Title {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.title())
    }
}

impl Serialize for Title {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<SideActivity> for Doing {
    fn from(activity: SideActivity) -> Self {
        match activity {
            SideActivity::Sizing { game, .. } => Self::Starting { game },
            SideActivity::Offering { game, .. } => Self::Waiting { game, opponent: None },
            SideActivity::Challenging { game, rival } => {
                Self::Waiting { game, opponent: Some(rival) }
            }
            SideActivity::Watching(watching) => Self::Watching { watching },
        }
    }
}

impl Room {
    fn doing(&self, player: &Player) -> Doing {
        match player.presence {
            Presence::Dropped => Doing::Dropped,
            Presence::Removed => Doing::Removed,
            Presence::Left if player.seen().is_some() => Doing::Left,
            Presence::Left | Presence::AtDoor => Doing::Absent,
            Presence::Here => match player.side_activity() {
                Some(activity) => activity.into(),
                None => self.doing_at(player.location),
            },
        }
    }

    fn doing_at(&self, location: Location) -> Doing {
        match location {
            Location::Nowhere => Doing::Menu,
            Location::Asked(Question::Size(game)) => Doing::Starting { game },
            Location::Asked(Question::Order(puzzle)) => Doing::Starting { game: *puzzle.setup },
            Location::Seated(id, side) => {
                let live = &self.games[&id];
                if live.is_over() {
                    return Doing::Menu;
                }
                let opponent = live.seat(side.other()).map(|seat| seat.player);
                Doing::Playing { game: *live.setup(), opponent }
            }
        }
    }

    pub(super) fn entry(&self, player: &Player, who: Who) -> Entry {
        let doing = self.doing(player);
        let title = match doing {
            Doing::Starting { game } => Some(game),
            Doing::Playing { game, opponent: None } => Some(*game),
            Doing::Playing { game, .. } | Doing::Waiting { game, .. } => {
                Some(game.between_equals())
            }
            _ => None,
        };
        let is_at_own_game = player.side_activity.is_none() && player.presence == Presence::Here;
        let practising = if is_at_own_game { self.skill_in_hand(player.name) } else { None };
        Entry { who, doing, title: title.map(Title), practising }
    }

    /// One page of the players, counted from 1. The first also has the oldest offers.
    pub fn player_list(&self, page: usize) -> PlayerList {
        let here = self.players.here.len();
        let pages = here.div_ceil(PAGE).max(1);
        let page = page.clamp(1, pages);
        let mut listed: Vec<_> =
            self.players.here.iter().copied().skip((page - 1) * PAGE).take(PAGE).collect();
        if page == 1 {
            for offerer in self.players.offerers().take(OFFERS_SHOWN) {
                listed.retain(|&name| name != offerer);
                listed.insert(0, offerer);
            }
        }
        let entry = |name| self.entry(&self.players[name], self.who(name, false));
        PlayerList { here, page, pages, players: listed.into_iter().map(entry).collect() }
    }

    pub fn scores_for(&self, name: Name) -> Scores {
        let own = self.players.get(name).and_then(|player| player.score(player.bot));
        Scores {
            people: self.league(false),
            bots: self.league(true),
            you: own.map(|score| score.line).unwrap_or_default(),
            for_a_point: self.how_to_score(),
        }
    }

    pub(super) fn league(&self, bots: bool) -> LeagueView {
        let league = self.results.leagues.of(bots);
        let leaders = league.leaders.iter();
        let leaders =
            leaders.map(|one| LeaderView { who: self.who(one.name, bots), points: one.points });
        LeagueView { tally: league.tally, leaders: leaders.collect() }
    }

    /// Which wins count, in a sentence. A game that cannot be won, as classic chips, is left out.
    pub fn how_to_score(&self) -> String {
        if self.lesson.practice.is_some() || !self.lesson.game.can_be_won() {
            return "For a point, master a skill in practice, or win a match.".to_owned();
        }
        let game = self.lesson.game.title();
        format!(
            "For a point, beat the computer at {game} without help, win a match, or master a skill in practice."
        )
    }
}
