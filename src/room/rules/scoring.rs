//! What a finished game adds to the scores, the leaders and the class's tree.

use crate::game::{Side, Spec};
use crate::room::change::Change;
use crate::room::data::class_tree::ClassTree;
use crate::room::data::live_game::{Award, LiveGame, Seat};
use crate::room::data::name::Name;
use crate::room::data::player::Presence;
use crate::room::data::scores::{ByLeague, Credit, Score, Tally};
use std::collections::BTreeSet;

const TREES_KEPT: usize = 8;

/// Adds a finished game to the scores. Returns what the winner got, if a player won.
pub fn count(change: &mut Change<'_>, live: &LiveGame, winner: Option<Side>) -> Option<Award> {
    change.counters_mut().games_ended += 1;
    for (side, seat) in live.seats() {
        let won = winner == Some(side);
        let slips = live.game.thrown_away()[side];
        edit_score(change, seat.player, seat.bot, |score| {
            let line = &mut score.line;
            line.games = line.games.saturating_add(1);
            line.wins = line.wins.saturating_add(won.into());
            line.assisted_games = line.assisted_games.saturating_add(live.assisted.into());
            line.thrown_away = line.thrown_away.saturating_add(slips);
            score.slips_since_win =
                if won { 0 } else { score.slips_since_win.saturating_add(slips) };
        });
    }
    if live.beyond_pace {
        return live.seat(winner?).map(|_| Award::TooFast);
    }
    count_leaf(change, live);
    let winner = winner?;
    count_in_tally(change, live, winner);
    if live.purpose.skill().is_some() {
        // A puzzle earns its point by mastering a skill, and not by one win.
        return None;
    }
    Some(award(change, live, live.seat(winner)?, live.seat(winner.other())))
}

/// Edits a player's score. Someone whom the room has forgotten, or the teacher has removed, has no
/// score to keep, so for them a blank one is edited and thrown away.
fn edit_score<T>(
    change: &mut Change<'_>,
    name: Name,
    as_bot: bool,
    edit: impl FnOnce(&mut Score) -> T,
) -> T {
    if change.players.get(name).is_none_or(|player| player.presence == Presence::Removed) {
        return edit(&mut Score::default());
    }
    change.edit_player(name, |player| edit(player.history_mut().scores.of_mut(as_bot)))
}

fn count_in_tally(change: &mut Change<'_>, live: &LiveGame, winner: Side) {
    let bots = live.has_only_bots();
    let result = match winner {
        _ if live.is_match() => Tally { matches: 1, ..Tally::default() },
        Side::Host => Tally { class: 1, ..Tally::default() },
        Side::Rival => Tally { computer: 1, ..Tally::default() },
    };
    // One player holds each game in their share, so that it leaves the tally if they are removed.
    let Some((_, seat)) = live.seats().find(|(_, seat)| seat.bot == bots) else { return };
    edit_score(change, seat.player, bots, |score| score.share.add(result));
    change.results_mut().leagues.of_mut(bots).tally.add(result);
}

fn award(change: &mut Change<'_>, live: &LiveGame, winner: Seat, loser: Option<Seat>) -> Award {
    let credit = match loser {
        // Anyone can start a bot that loses on purpose. Becoming one later is no escape.
        Some(loser) if loser.began_as_bot && !winner.bot => return Award::BeatABot,
        Some(loser) => Credit::Opponent(loser.player),
        None if !live.is_ranked => return Award::OtherGame,
        None if live.assisted => return Award::Assisted,
        None => Credit::Position(*live.setup()),
    };
    if give_point(change, winner.player, winner.bot, credit) {
        Award::Point
    } else {
        Award::WonBefore
    }
}

/// Gives a point for `credit`. Returns false if that has earned the player its point already.
pub fn give_point(change: &mut Change<'_>, name: Name, as_bot: bool, credit: Credit) -> bool {
    let number = change.results.leagues.of(as_bot).points_given + 1;
    let earned = edit_score(change, name, as_bot, |score| {
        score.credit(credit).then(|| {
            score.last_point = number;
            score.as_leader(name)
        })
    });
    let Some(entry) = earned else { return false };
    let league = change.results_mut().leagues.of_mut(as_bot);
    league.points_given = number;
    league.rank(entry);
    true
}

fn count_leaf(change: &mut Change<'_>, live: &LiveGame) {
    let reached = change.tree().and_then(|tree| Some((tree.id, tree.leaf_of(live)?)));
    let Some((tree, leaf)) = reached else { return };
    let kept: Vec<_> = change.results.trees.iter().map(|tree| tree.id).collect();
    edit_score(change, live.host.player, live.host.bot, |score| {
        score.leaves.retain(|(id, _)| kept.contains(id));
        score.reach(tree, leaf);
    });
}

/// Deletes a player whose games stay in the tally, and leaves their lines on the trees to match.
pub fn delete_player_but_keep_results(change: &mut Change<'_>, name: Name) {
    for as_bot in [false, true] {
        let score = change.players[name].score(as_bot);
        for (id, leaves) in score.map(|score| score.leaves.clone()).unwrap_or_default() {
            let trees = &mut change.results_mut().trees;
            if let Some(tree) = trees.iter_mut().find(|tree| tree.id == id) {
                let mut visits = tree.forgotten.of(as_bot).clone();
                tree.count(&mut visits, [leaves]);
                *tree.forgotten.of_mut(as_bot) = visits;
            }
        }
    }
    change.delete_player(name);
}

/// Makes a game's tree the latest. A tree that the game already has is kept, so that coming back to
/// the game loses nothing.
pub fn plant_tree(change: &mut Change<'_>, game: Spec) {
    let id = change.ticket();
    let trees = &mut change.results_mut().trees;
    let kept = trees.iter().position(|tree| *tree.setup() == game).map(|at| trees.remove(at));
    trees.extend(kept.or_else(|| ClassTree::plant(id, game)));
    trees.drain(..trees.len().saturating_sub(TREES_KEPT));
}

pub fn reset(change: &mut Change<'_>) {
    let results = change.results_mut();
    results.leagues = ByLeague::default();
    results.trees = Vec::new();
    plant_tree(change, change.lesson.game);
    change.edit_histories(|history| {
        history.scores = ByLeague::default();
        history.hinted.clear();
    });
}

/// Takes all that a player has added off the board, and gives it to the `heir` if there is one.
pub fn withdraw(change: &mut Change<'_>, name: Name, heir: Option<Name>) {
    for as_bot in [false, true] {
        let score = change.players.get(name).and_then(|player| player.score(as_bot)).cloned();
        if let Some(score) = score {
            edit_score(change, name, as_bot, std::mem::take);
            match heir {
                Some(heir) => edit_score(change, heir, as_bot, |own| own.absorb(&score)),
                None => change.results_mut().leagues.of_mut(as_bot).tally.subtract(score.share),
            }
        }
        change.results_mut().leagues.of_mut(as_bot).leaders.retain(|leader| leader.name != name);
    }
    refresh_leaders(change);
}

/// Works out the tallies, the trees and the leaders afresh, from the players whom the room still
/// has. Points for beating those who are `gone` are taken back.
pub fn recount_without(change: &mut Change<'_>, gone: &BTreeSet<Name>) {
    change.edit_histories(|history| {
        history.scores.people.forget_opponents(gone);
        history.scores.bots.forget_opponents(gone);
    });
    for bots in [false, true] {
        let mut tally = Tally::default();
        for score in change.players.iter().filter_map(|player| player.score(bots)) {
            tally.add(score.share);
        }
        let league = change.results_mut().leagues.of_mut(bots);
        league.tally = tally;
        league.leaders.clear();
    }
    for tree in &mut change.results_mut().trees {
        tree.forgotten = ByLeague::default();
    }
    refresh_leaders(change);
}

/// Makes the leaders agree with the players' own points. Leaders whom the room has forgotten stay.
pub fn refresh_leaders(change: &mut Change<'_>) {
    for bots in [false, true] {
        let mut league = change.results.leagues.of(bots).clone();
        league.leaders.retain(|leader| change.players.get(leader.name).is_none());
        for player in change.players.iter() {
            if let Some(score) = player.score(bots).filter(|score| score.line.points > 0) {
                league.rank(score.as_leader(player.name));
            }
        }
        *change.results_mut().leagues.of_mut(bots) = league;
    }
}
