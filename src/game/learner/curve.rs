//! The learner's share of wins over its whole life, in bounded space.

use serde::{Deserialize, Serialize};

/// When the curve has this many points, neighbouring pairs are merged.
pub const MAX_POINTS: usize = 40;
/// How many games one point covers before the first merge.
const FIRST_STRETCH: u32 = 5;
/// A point's percentage also counts this many stretches before it, since five games are mostly luck.
const SMOOTHING: usize = 2;

/// The stretches of its life, oldest first. All but the last are equally long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve(Vec<Stretch>);

/// Some games in a row. It is saved as a pair of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
struct Stretch {
    played: u32,
    won: u32,
}

/// A stretch as the board draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Point {
    /// How many games had been played in all by its end.
    pub games: u64,
    pub played: u32,
    pub won: u32,
    /// The share of its games that it has won lately.
    pub percent: u8,
}

impl From<(u32, u32)> for Stretch {
    fn from((played, won): (u32, u32)) -> Self {
        Self { played, won }
    }
}

impl From<Stretch> for (u32, u32) {
    fn from(stretch: Stretch) -> Self {
        (stretch.played, stretch.won)
    }
}

impl Stretch {
    fn joined(stretches: &[Self]) -> Self {
        let mut whole = Self::default();
        for stretch in stretches {
            whole.played = whole.played.saturating_add(stretch.played);
            whole.won = whole.won.saturating_add(stretch.won);
        }
        whole
    }
}

impl Curve {
    pub fn record(&mut self, won: bool) {
        let full_length = self.0.first().map_or(0, |first| first.played).max(FIRST_STRETCH);
        let game = Stretch { played: 1, won: won.into() };
        if let Some(last) = self.0.last_mut()
            && last.played < full_length
        {
            *last = Stretch::joined(&[*last, game]);
            return;
        }
        if self.0.len() >= MAX_POINTS {
            self.0 = self.0.chunks(2).map(Stretch::joined).collect();
        }
        self.0.push(game);
    }

    pub fn games(&self) -> u64 {
        self.0.iter().map(|stretch| u64::from(stretch.played)).sum()
    }

    pub fn wins(&self) -> u64 {
        self.0.iter().map(|stretch| u64::from(stretch.won)).sum()
    }

    pub fn points(&self) -> Vec<Point> {
        let mut points = Vec::new();
        let mut games = 0;
        for (at, &Stretch { played, won }) in self.0.iter().enumerate() {
            games += u64::from(played);
            points.push(Point { games, played, won, percent: self.percent_at(at) });
        }
        points
    }

    fn percent_at(&self, at: usize) -> u8 {
        let lately = Stretch::joined(&self.0[at.saturating_sub(SMOOTHING)..=at]);
        (100.0 * f64::from(lately.won) / f64::from(lately.played)).round() as u8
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
