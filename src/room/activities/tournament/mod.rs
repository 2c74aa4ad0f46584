//! A Swiss tournament, of people or of bots. In a round each pair plays twice, each starting once.
//!
//! `table` keeps the points, `games` runs one pair's two games, and `rounds` runs the rounds.
//! `entrants` deals with those who leave or change their name, and `restart` with a loaded room.

mod entrants;
mod games;
mod restart;
mod rounds;
mod table;

pub use entrants::{
    keep_one_seat, merge, reseat, sit_out, strike_out, vacate, withdraw, withdraw_unless_scored,
};
pub use games::{count_illegal_move, forfeit, tell_status};
pub use restart::{mend, restart};
pub use rounds::{
    MAX_ROUNDS, carry_on, clear_podium, eligible, end, game_over, next_round, put_away,
    show_podium, start, tick,
};
