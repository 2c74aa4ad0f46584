//! Pairs a sentence such as "There is 1 left" with its plural, so that they share their roles.

use super::recording::{Recording, all_clauses};
use std::collections::BTreeMap;

/// How alike, from 0 to 1, the shapes of a singular and its plural are at the least.
const MIN_LIKENESS: f64 = 0.7;
// Comparing shapes is slow, so these bound how many are compared and how long each may be.
const MAX_SHAPES: usize = 100;
const MAX_SHAPE_LENGTH: usize = 100;

/// What the slots of one shape have held.
struct Usage {
    times: usize,
    /// For each slot, how many times it has held a 1.
    ones: Vec<usize>,
}

impl Usage {
    /// Whether some slot is always 1 here, and never 1 in `plural`.
    fn may_be_singular_of(&self, plural: &Self) -> bool {
        // A plural that is much rarer than its singular is another sentence.
        let is_comparable = self.ones.len() == plural.ones.len() && plural.times > self.times / 2;
        let mut slots = self.ones.iter().zip(&plural.ones);
        is_comparable && slots.any(|(&own, &theirs)| own == self.times && theirs == 0)
    }
}

/// For each shape that comes only with a 1, the likest shape that never does.
pub fn find_plurals(recordings: &[Recording]) -> BTreeMap<String, String> {
    let shapes: Vec<_> = usage_of_shapes(recordings).into_iter().take(MAX_SHAPES).collect();
    let mut plurals = BTreeMap::new();
    for (singular, usage) in &shapes {
        let likeness = |shape: &str| strsim::normalized_levenshtein(singular, shape);
        let candidates = shapes.iter().filter(|(_, other)| usage.may_be_singular_of(other));
        let likest = candidates.max_by(|(a, _), (b, _)| likeness(a).total_cmp(&likeness(b)));
        if let Some((plural, _)) = likest
            && likeness(plural) >= MIN_LIKENESS
        {
            plurals.insert(singular.to_string(), plural.to_string());
        }
    }
    plurals
}

fn usage_of_shapes(recordings: &[Recording]) -> BTreeMap<&str, Usage> {
    let mut shapes = BTreeMap::new();
    for clause in all_clauses(recordings) {
        if clause.shape.len() > MAX_SHAPE_LENGTH || clause.values.is_empty() {
            continue;
        }
        let unused = || Usage { times: 0, ones: vec![0; clause.values.len()] };
        let usage = shapes.entry(clause.shape.as_str()).or_insert_with(unused);
        usage.times += 1;
        for (ones, value) in usage.ones.iter_mut().zip(&clause.values) {
            if value.number == 1 {
                *ones += 1;
            }
        }
    }
    shapes
}
