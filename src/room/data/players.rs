//! Every player, and the indexes that find them without a search.
//!
//! The indexes follow from the players alone, and are kept in step here, so they are never saved.

use super::name::Name;
use super::player::{Participation, Player, Presence, SideActivity};
use super::resume_code::ResumeCode;
use super::time::Time;
use crate::game::Spec;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::{BTreeSet, HashMap};
use std::ops::Index;

/// A bare `match` takes no offer of more chips than this, unless it is of the room's game.
const MOST_CHIPS_UNASKED: u16 = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Players {
    /// An `IndexMap`, here and for games, because a `HashMap` keeps room for a whole value in
    /// each empty bucket.
    all: IndexMap<Name, Player, FxBuildHasher>,
    by_code: FxHashMap<ResumeCode, Name>,
    /// Those who are connected and take part.
    pub here: BTreeSet<Name>,
    /// Those who are connected and watch the class instead.
    pub onlookers: BTreeSet<Name>,
    /// Those outside a closed room, the longest waiting first.
    pub at_door: BTreeSet<(Time, Name)>,
    pub dropped: BTreeSet<Absentee>,
    /// Guests who have left or were removed, and whom the teacher can still look up.
    pub departed: BTreeSet<Absentee>,
    pub challenged: BTreeSet<Name>,
    pub students: BTreeSet<Name>,
    /// Each entry is a player who is watched, and then one of their watchers.
    watches: BTreeSet<(Name, Name)>,
    /// Offers of a match, sorted by whether the game is long and then by age.
    offers: BTreeSet<(bool, u64, Name)>,
    /// Each game has at most one offer, since a second would have been paired with it.
    offer_by_game: HashMap<Spec, Name>,
}

/// A player who is away. Absentees sort by these fields in order: guests before
/// students, and those who did least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Absentee {
    pub is_student: bool,
    pub participation: Participation,
    pub since: Time,
    pub name: Name,
}

/// Those of a player's fields that the indexes use.
#[derive(PartialEq)]
struct Listing {
    code: ResumeCode,
    presence: Presence,
    absentee: Absentee,
    side_activity: Option<SideActivity>,
    is_challenged: bool,
    is_watching_class: bool,
}

impl Absentee {
    pub fn of(player: &Player) -> Self {
        let Player { participation, since, name, .. } = *player;
        Self { is_student: player.student.is_some(), participation, since, name }
    }

    /// The range of absentees who are in the same group as this one, oldest first.
    pub fn peers(self) -> std::ops::RangeInclusive<Self> {
        let first = Self { since: Time::FIRST, name: Name::FIRST, ..self };
        let last = Self { since: Time::LAST, name: Name::LAST, ..self };
        first..=last
    }
}

impl Listing {
    fn of(player: &Player) -> Self {
        Self {
            code: player.code,
            presence: player.presence,
            absentee: Absentee::of(player),
            side_activity: player.side_activity(),
            is_watching_class: player.is_watching_class,
            is_challenged: !player.challenges().is_empty(),
        }
    }
}

impl Index<Name> for Players {
    type Output = Player;

    fn index(&self, name: Name) -> &Player {
        &self.all[&name]
    }
}

impl Players {
    pub fn get(&self, name: Name) -> Option<&Player> {
        self.all.get(&name)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.all.values()
    }

    /// Everyone who is connected and inside.
    pub fn connected(&self) -> impl Iterator<Item = Name> {
        self.here.iter().chain(&self.onlookers).copied()
    }

    /// Everyone who is connected or can resume where they were.
    pub fn in_room(&self) -> Vec<Name> {
        self.connected().chain(self.dropped.iter().map(|away| away.name)).collect()
    }

    pub fn by_code(&self, code: ResumeCode) -> Option<Name> {
        self.by_code.get(&code).copied()
    }

    pub fn watchers_of(&self, watched: Name) -> impl Iterator<Item = Name> {
        let watches = self.watches.range((watched, Name::FIRST)..=(watched, Name::LAST));
        watches.map(|&(_, watcher)| watcher)
    }

    pub fn offerers(&self) -> impl Iterator<Item = Name> {
        self.offers.iter().map(|&(.., name)| name)
    }

    pub fn oldest_short_offer(&self) -> Option<Name> {
        self.offers.first().filter(|(is_long, ..)| !is_long).map(|&(.., name)| name)
    }

    pub fn offerer_of(&self, game: Spec) -> Option<Name> {
        self.offer_by_game.get(&game.between_equals()).copied()
    }

    pub fn insert(&mut self, player: Player) {
        self.set_listed(&Listing::of(&player), true);
        self.all.insert(player.name, player);
    }

    pub fn remove(&mut self, name: Name) {
        if let Some(player) = self.all.swap_remove(&name) {
            self.set_listed(&Listing::of(&player), false);
        }
    }

    pub fn edit<T>(&mut self, name: Name, change: impl FnOnce(&mut Player) -> T) -> T {
        let player = self.all.get_mut(&name).expect("the player exists");
        let before = Listing::of(player);
        let outcome = change(player);
        let after = Listing::of(player);
        if after != before {
            self.set_listed(&before, false);
            self.set_listed(&after, true);
        }
        outcome
    }

    /// Adds a player to each index that they belong in, or takes them out of it.
    fn set_listed(&mut self, listing: &Listing, is_listed: bool) {
        fn set<T: Ord>(index: &mut BTreeSet<T>, entry: T, is_listed: bool) {
            if is_listed {
                index.insert(entry);
            } else {
                index.remove(&entry);
            }
        }
        let absentee @ Absentee { name, since, is_student, .. } = listing.absentee;
        match listing.presence {
            Presence::AtDoor => set(&mut self.at_door, (since, name), is_listed),
            Presence::Here if listing.is_watching_class => {
                set(&mut self.onlookers, name, is_listed)
            }
            Presence::Here => set(&mut self.here, name, is_listed),
            Presence::Dropped => set(&mut self.dropped, absentee, is_listed),
            Presence::Left | Presence::Removed if is_student => {}
            Presence::Left | Presence::Removed => set(&mut self.departed, absentee, is_listed),
        }
        let code_works = matches!(listing.presence, Presence::Here | Presence::Dropped)
            || is_student && listing.presence == Presence::Left;
        if code_works && is_listed {
            self.by_code.insert(listing.code, name);
        } else if code_works {
            self.by_code.remove(&listing.code);
        }
        if is_student {
            set(&mut self.students, name, is_listed);
        }
        if listing.is_challenged {
            set(&mut self.challenged, name, is_listed);
        }
        match listing.side_activity {
            Some(SideActivity::Watching(watched)) => {
                set(&mut self.watches, (watched, name), is_listed);
            }
            Some(SideActivity::Offering { game, ticket }) => {
                let is_long = game.start().total() > MOST_CHIPS_UNASKED;
                set(&mut self.offers, (is_long, ticket, name), is_listed);
                if is_listed {
                    self.offer_by_game.insert(game.between_equals(), name);
                } else {
                    self.offer_by_game.remove(&game.between_equals());
                }
            }
            _ => {}
        }
    }
}
