//! Shares out the 100 points of a score.

use super::check::Check;
use crate::text::{cut_short, printable};
use std::collections::BTreeMap;
use std::str::FromStr;
use strum::VariantNames;

const RULES: &str = "rules";
const WORDING: &str = "wording";
const USUAL_RULES: f64 = 15.0;
const USUAL_WORDING: f64 = 5.0;

/// The points that `--weights` gives to the parts that it names.
#[derive(Clone, Debug, Default)]
pub struct Weights(BTreeMap<String, u32>);

/// The points of each part of one program's score. They add up to 100.
#[derive(Debug, PartialEq, Eq)]
pub struct Allotted {
    pub checks: Vec<u32>,
    pub rules: u32,
    pub wording: u32,
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut weights = BTreeMap::new();
        for item in text.split(',') {
            let shown = cut_short(&printable(item), 40);
            let malformed = || format!("\"{shown}\" is not a name and points, such as rules=30");
            let (name, points) = item.split_once('=').ok_or_else(malformed)?;
            let name = name.trim().to_lowercase();
            let points: u8 = points.trim().parse().map_err(|_| malformed())?;
            let names = [&[RULES, WORDING], Check::VARIANTS].concat();
            if !names.contains(&name.as_str()) {
                return Err(format!("\"{shown}\" names no part; choose from {}", names.join(", ")));
            }
            if weights.insert(name.clone(), u32::from(points)).is_some() {
                return Err(format!("{name} is given twice"));
            }
        }
        match weights.values().sum::<u32>() {
            total @ 101.. => Err(format!("these add up to {total}, and a score has 100 points")),
            _ => Ok(Self(weights)),
        }
    }
}

impl Weights {
    /// The named parts get their points, and then the handout's rules and wording get theirs. The
    /// other checks share the rest. `rules_checked` is the fraction of the rules that could be
    /// checked, since a rule that could not be must cost nothing.
    pub fn allot(&self, checks: &[Check], rules_checked: f64, has_wording: bool) -> Allotted {
        let of_checks: Vec<_> = checks.iter().map(|check| self.named(&check.to_string())).collect();
        let wording_checked = if has_wording { 1.0 } else { 0.0 };
        let named_rules = self.named(RULES).map(|points| points * rules_checked);
        let named_wording = self.named(WORDING).map(|points| points * wording_checked);

        let mut left = 100.0 - of_checks.iter().flatten().sum::<f64>();
        left -= named_rules.unwrap_or(0.0) + named_wording.unwrap_or(0.0);
        let mut take_usual = |usual: f64| {
            let points = usual.min(left);
            left -= points;
            points
        };
        let rules = named_rules.unwrap_or_else(|| take_usual(USUAL_RULES * rules_checked));
        let wording = named_wording.unwrap_or_else(|| take_usual(USUAL_WORDING * wording_checked));

        let unnamed = checks.iter().zip(&of_checks).filter(|(_, named)| named.is_none());
        let usual_total: u32 = unnamed.map(|(check, _)| check.usual_weight()).sum();
        let mut exact = Vec::new();
        for (check, named) in checks.iter().zip(of_checks) {
            let usual_share = left * f64::from(check.usual_weight()) / f64::from(usual_total);
            exact.push(named.unwrap_or(usual_share));
        }
        exact.extend([rules, wording]);

        let whole = round_to_100(&exact);
        let (checks, handouts) = whole.split_at(checks.len());
        Allotted { checks: checks.into(), rules: handouts[0], wording: handouts[1] }
    }

    fn named(&self, part: &str) -> Option<f64> {
        self.0.get(part).copied().map(f64::from)
    }
}

/// Whole numbers in these proportions. The parts that lose most by rounding down are rounded up.
fn round_to_100(parts: &[f64]) -> Vec<u32> {
    let total: f64 = parts.iter().sum();
    let fraction = |part: &f64| if total > 0.0 { part / total } else { 1.0 / parts.len() as f64 };
    let exact: Vec<_> = parts.iter().map(|part| 100.0 * fraction(part)).collect();
    let mut whole: Vec<_> = exact.iter().map(|&points| points as u32).collect();
    let mut by_loss: Vec<_> = (0..parts.len()).collect();
    by_loss.sort_by(|&a, &b| exact[b].fract().total_cmp(&exact[a].fract()));
    let missing = 100 - whole.iter().sum::<u32>();
    for index in by_loss.into_iter().take(missing as usize) {
        whole[index] += 1;
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::*;
    use Check::{Ends, Moves, Position, Reply, Starts, Winner};

    const SQUARES: [Check; 6] = [Starts, Position, Moves, Reply, Winner, Ends];

    #[test]
    fn named_parts_get_their_points_and_the_checks_share_the_rest() {
        for (weights, rules_checked, checks, rules, wording) in [
            ("rules=15", 1.0, [10, 20, 15, 20, 10, 5], 15, 5),
            ("rules=20, wording=0", 1.0, [10, 20, 15, 20, 10, 5], 20, 0),
            ("winner=45", 1.0, [5, 10, 8, 10, 45, 2], 15, 5),
            ("winner=100", 1.0, [0, 0, 0, 0, 100, 0], 0, 0),
            ("wording=20", 0.0, [10, 20, 15, 20, 10, 5], 0, 20),
        ] {
            let allotted = weights.parse::<Weights>().unwrap().allot(&SQUARES, rules_checked, true);
            assert_eq!(allotted, Allotted { checks: checks.into(), rules, wording }, "{weights}");
        }
    }

    #[test]
    fn a_slip_in_the_weights_is_named() {
        for (weights, told) in [
            ("rules", "such as rules=30"),
            ("rules=-1", "such as rules=30"),
            ("style=5", "choose from rules, wording, starts,"),
            ("rules=5,rules=6", "given twice"),
            ("rules=60,winner=50", "add up to 110"),
        ] {
            assert!(weights.parse::<Weights>().unwrap_err().contains(told), "{weights}");
        }
    }
}
