//! Open offers, and challenges by name.

use super::hall::Desk;
use super::{Aside, ChallengeEnd, Name, Notice, Player, Refusal};
use crate::game::{Setup, Side, Spec};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

const CHALLENGE_LASTS: Duration = Duration::from_mins(1);
/// A challenge that was not accepted counts against its target's allowance for this long.
const COOLDOWN: Duration = Duration::from_secs(30);
const CHALLENGES_PER_TARGET: usize = 3;

/// The default for a match: short, with no mirror to copy, and hard to see through at first.
pub fn fair_game() -> Setup {
    Setup::named("chips 3 4 5")
}

#[derive(Default)]
pub struct Lobby {
    tickets: u64,
    /// By ticket, so the oldest is first.
    offers: BTreeMap<u64, (Arc<Player>, Setup)>,
    /// Each game has at most one offer, since a second would have been paired with it.
    ticket_by_game: HashMap<Spec, u64>,
    /// By target, then challenger.
    challenges: BTreeMap<(Name, Name), Challenge>,
}

struct Challenge {
    made_at: Duration,
    /// `None` once it can no longer be accepted.
    open: Option<(Arc<Player>, Setup)>,
}

impl Lobby {
    pub fn offerers(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.offers.values().map(|(player, _)| player)
    }

    pub fn withdraw_offer(&mut self, ticket: u64) {
        if let Some((_, game)) = self.offers.remove(&ticket) {
            self.ticket_by_game.remove(&game.between_equals());
        }
    }

    /// Returns whether it was open.
    pub fn close_challenge(&mut self, target: Name, challenger: Name) -> bool {
        self.challenges
            .get_mut(&(target, challenger))
            .and_then(|challenge| challenge.open.take())
            .is_some()
    }

    fn against(&self, target: Name) -> impl Iterator<Item = &Challenge> {
        let range = (target, Name::FIRST)..=(target, Name::LAST);
        self.challenges.range(range).map(|(_, challenge)| challenge)
    }

    /// The open challenge from the player named, or else the newest.
    fn open_against(&self, target: Name, from: Option<Name>) -> Option<(Arc<Player>, Setup)> {
        let open = self
            .against(target)
            .filter_map(|challenge| Some((challenge.made_at, challenge.open.as_ref()?)));
        let wanted =
            open.filter(|(_, (challenger, _))| from.is_none_or(|from| from == challenger.name));
        wanted.max_by_key(|&(made_at, _)| made_at).map(|(_, open)| open.clone())
    }
}

impl Desk<'_> {
    /// The game of a match, when the teacher's lock allows it. Who starts is free even then.
    pub fn match_game(&self, named: Option<Spec>) -> Result<Spec, Refusal> {
        let lesson = &self.hall.lesson;
        match named {
            Some(game)
                if lesson.locked
                    && !lesson.game.between_equals().covers(&game.between_equals()) =>
            {
                Err(Refusal::GameLocked(lesson.game))
            }
            Some(game) => Ok(game),
            None if lesson.locked => Ok(lesson.game),
            None => Ok(*fair_game()),
        }
    }

    pub fn seek_match(&mut self, player: &Arc<Player>, named: Option<Spec>) -> Result<(), Refusal> {
        let game = self.match_game(named)?;
        self.set_aside(player, None);
        let lobby = &self.hall.lobby;
        let offer = match named {
            Some(_) => lobby
                .ticket_by_game
                .get(&game.between_equals())
                .and_then(|ticket| lobby.offers.get(ticket)),
            None => lobby.offers.values().next(),
        };
        match (offer.cloned(), game.setup()) {
            (Some((host, offered)), _) => self.start_match(offered, &host, player),
            (None, Err(_)) => self.set_aside(player, Some(Aside::Sizing { game, rival: None })),
            (None, Ok(game)) => {
                let lobby = &mut self.hall.lobby;
                lobby.tickets += 1;
                let ticket = lobby.tickets;
                lobby.offers.insert(ticket, (player.clone(), game));
                lobby.ticket_by_game.insert(game.between_equals(), ticket);
                self.set_aside(player, Some(Aside::Offering { game, ticket }));
            }
        }
        Ok(())
    }

    /// Two players who challenge each other to the same game are paired.
    pub fn challenge(
        &mut self,
        player: &Arc<Player>,
        rival: Arc<Player>,
        named: Option<Spec>,
        rematch: bool,
    ) -> Result<(), Refusal> {
        let game = self.match_game(named)?;
        match () {
            () if rival.name == player.name => return Err(Refusal::Yourself),
            () if !rival.is_connected() => return Err(Refusal::PlayerAway(rival.name)),
            () if rival.live_match().is_some() => return Err(Refusal::PlayerBusy(rival.name)),
            () => {}
        }
        let theirs = self.hall.lobby.open_against(player.name, Some(rival.name));
        if theirs.is_some_and(|(_, theirs)| {
            named.is_none() || game.between_equals().covers(&theirs.between_equals())
        }) {
            return self.accept(player, Some(rival.name));
        }
        let lobby = &self.hall.lobby;
        let is_full = !rematch && lobby.against(rival.name).count() >= CHALLENGES_PER_TARGET;
        if is_full || lobby.challenges.contains_key(&(rival.name, player.name)) {
            return Err(Refusal::TooManyChallenges(rival.name));
        }
        let Ok(game) = game.setup() else {
            self.set_aside(player, Some(Aside::Sizing { game, rival: Some(rival.name) }));
            return Ok(());
        };
        self.set_aside(player, Some(Aside::Challenging { game, rival: rival.clone() }));
        let challenge =
            Challenge { made_at: self.room.clock.now(), open: Some((player.clone(), game)) };
        self.hall.lobby.challenges.insert((rival.name, player.name), challenge);
        let game = game.with_perfect_play().as_seen_by(Side::Rival);
        rival.tell(Notice::Challenged { by: self.room.who(player), game, rematch });
        Ok(())
    }

    pub fn accept(&mut self, player: &Arc<Player>, from: Option<Name>) -> Result<(), Refusal> {
        let (host, game) =
            self.hall.lobby.open_against(player.name, from).ok_or(Refusal::NoChallenge)?;
        // A welcome challenge leaves no cooldown, so friends can play again at once.
        self.hall.lobby.challenges.remove(&(player.name, host.name));
        self.hall.lobby.challenges.remove(&(host.name, player.name));
        self.start_match(game, &host, player);
        Ok(())
    }

    pub fn decline(&mut self, player: &Player, from: Option<Name>) -> Result<Name, Refusal> {
        let (challenger, _) =
            self.hall.lobby.open_against(player.name, from).ok_or(Refusal::NoChallenge)?;
        self.end_challenge(&challenger, player, ChallengeEnd::Declined);
        Ok(challenger.name)
    }

    /// Releases everyone who waits for a player who can no longer accept.
    pub fn turn_challengers_away(&mut self, player: &Player) {
        while let Some((challenger, _)) = self.hall.lobby.open_against(player.name, None) {
            self.end_challenge(&challenger, player, ChallengeEnd::Unavailable);
        }
    }

    fn end_challenge(&mut self, challenger: &Player, target: &Player, end: ChallengeEnd) {
        self.hall.lobby.close_challenge(target.name, challenger.name);
        challenger.tell(Notice::ChallengeOver { rival: target.name, end });
        self.set_aside(challenger, None);
    }

    pub fn expire_challenges(&mut self) {
        let now = self.room.clock.now();
        let mut expired = Vec::new();
        self.hall.lobby.challenges.retain(|&(target, _), Challenge { made_at, open }| {
            let is_kept = now < *made_at + if open.is_some() { CHALLENGE_LASTS } else { COOLDOWN };
            expired.extend(open.take_if(|_| !is_kept).map(|(challenger, _)| (challenger, target)));
            is_kept
        });
        for (challenger, target) in expired {
            if let Some(target) = self.hall.register.present.get(&target).cloned() {
                self.end_challenge(&challenger, &target, ChallengeEnd::Expired);
            }
        }
    }
}
