//! The learner's share of wins over its whole life, in bounded space.

use serde::{Deserialize, Serialize};

/// When the curve has this many points, neighbouring pairs are merged.
pub const MAX_POINTS: usize = 40;
/// How many games one point covers before the first merge.
const FIRST_STRETCH: u32 = 5;
/// A point's percentage also counts this many stretches before it, since five games are mostly luck.
const SMOOTHING: usize = 2;

/// Games played and won in each stretch, oldest first. All but the last are equally long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(Vec<(u32, u32)>);

/// A stretch of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Point {
    /// How many games had been played in all by its end.
    pub games: u64,
    pub played: u32,
    pub won: u32,
    /// The share of its games that it has won lately.
    pub percent: u8,
}

/// Joins two stretches into one.
fn add((played, won): (u32, u32), &(more_played, more_won): &(u32, u32)) -> (u32, u32) {
    (played.saturating_add(more_played), won.saturating_add(more_won))
}

impl Curve {
    pub fn record(&mut self, won: bool) {
        let stretch = self.0.first().map_or(0, |&(played, _)| played).max(FIRST_STRETCH);
        let game = (1, u32::from(won));
        if let Some(last) = self.0.last_mut().filter(|(played, _)| *played < stretch) {
            *last = add(game, last);
            return;
        }
        if self.0.len() >= MAX_POINTS {
            self.0 = self.0.chunks(2).map(|two| two.iter().fold((0, 0), add)).collect();
        }
        self.0.push(game);
    }

    pub fn games(&self) -> u64 {
        self.0.iter().map(|&(played, _)| u64::from(played)).sum()
    }

    pub fn wins(&self) -> u64 {
        self.0.iter().map(|&(_, won)| u64::from(won)).sum()
    }

    pub fn points(&self) -> Vec<Point> {
        let mut games = 0;
        let points = self.0.iter().enumerate().map(|(at, &(played, won))| {
            games += u64::from(played);
            Point { games, played, won, percent: self.percent_at(at) }
        });
        points.collect()
    }

    fn percent_at(&self, at: usize) -> u8 {
        let lately = &self.0[at.saturating_sub(SMOOTHING)..=at];
        let played: f64 = lately.iter().map(|&(played, _)| f64::from(played)).sum();
        let won: f64 = lately.iter().map(|&(_, won)| f64::from(won)).sum();
        (100.0 * won / played).round() as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_life_is_kept_whole_in_few_points() {
        let mut curve = Curve::default();
        for game in 0..10_000 {
            curve.record(game >= 640);
            assert!(curve.0.len() <= MAX_POINTS);
        }
        assert_eq!((curve.games(), curve.wins()), (10_000, 9360));
        let points = curve.points();
        assert_eq!(points[1], Point { games: 640, played: 320, won: 0, percent: 0 });
        assert_eq!(points[2], Point { games: 960, played: 320, won: 320, percent: 33 });
        assert_eq!(
            points.last(),
            Some(&Point { games: 10_000, played: 80, won: 80, percent: 100 })
        );
    }
}
