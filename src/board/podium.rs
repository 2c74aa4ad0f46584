//! Chooses who stands on the podium, and words its steps.

use super::phrases;
use crate::room::{Row, TournamentOnBoard, Who};
use crate::text::counted;
use serde::Serialize;

const LOWEST_PLACE: u32 = 3;
/// On a step with more players than this, the last line counts those who are not named.
const LINES_ON_STEP: usize = 4;

/// One step, which all who have its place share.
#[derive(Serialize)]
pub struct Step {
    pub place: u32,
    pub named: Vec<Who>,
    /// Counts those for whose names the step has no room.
    pub more: Option<String>,
    pub points: String,
    pub tie_break: String,
    #[serde(skip)]
    pub opponents_points: u64,
}

/// The steps, from the highest down. Nobody stands on one without a point.
pub fn steps(tournament: &TournamentOnBoard) -> Vec<Step> {
    if !tournament.summary.has_podium {
        return Vec::new();
    }
    let rows = &tournament.standings;
    let winners = rows.partition_point(|row| row.place <= LOWEST_PLACE && row.points > 0);
    rows[..winners].chunk_by(|row, next| row.place == next.place).map(Step::shared_by).collect()
}

impl Step {
    fn shared_by(rows: &[Row]) -> Self {
        let is_crowded = rows.len() > LINES_ON_STEP;
        let named = if is_crowded { &rows[..LINES_ON_STEP - 1] } else { rows };
        let first = &rows[0];
        Self {
            place: first.place,
            named: named.iter().map(|row| row.who.clone()).collect(),
            more: is_crowded.then(|| format!("and {} more", rows.len() - named.len())),
            points: counted(first.points, "point"),
            tie_break: phrases::tie_break(first),
            opponents_points: first.opponents_points,
        }
    }
}
