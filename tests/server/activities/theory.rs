//! Perfect play from a prompt alone. It searches, so it shares no formula with the server.

use serde_json::Value;
use std::collections::HashMap;

pub struct Position {
    piles: Vec<u64>,
    most: u64,
    misere: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl Position {
    pub fn of(prompt: &Value) -> Self {
        Self {
            piles: serde_json::from_value(prompt["piles"].clone()).unwrap(),
            most: prompt["max_take"].as_u64().unwrap_or(u64::MAX),
            misere: prompt["misere"].as_bool().unwrap(),
            known: HashMap::new(),
        }
    }

    pub fn best_order(mut self) -> &'static str {
        if self.mover_wins(self.piles.clone()) { "first" } else { "second" }
    }

    pub fn best_move(mut self) -> String {
        match self.winning_move(&self.piles.clone()) {
            Some((index, count)) => format!("{} {count}", index + 1),
            None => self.smallest_move(),
        }
    }

    pub fn smallest_move(self) -> String {
        format!("{} 1", self.piles.iter().position(|&held| held > 0).unwrap() + 1)
    }

    fn winning_move(&mut self, piles: &[u64]) -> Option<(usize, u64)> {
        let most = self.most;
        let counts = |index: usize| (1..=piles[index].min(most)).map(move |count| (index, count));
        (0..piles.len()).flat_map(counts).find(|&(index, count)| {
            let mut after = piles.to_vec();
            after[index] -= count;
            !self.mover_wins(after)
        })
    }

    fn mover_wins(&mut self, mut piles: Vec<u64>) -> bool {
        piles.retain(|&held| held > 0);
        piles.sort_unstable();
        if piles.is_empty() {
            return self.misere;
        }
        if let Some(&wins) = self.known.get(&piles) {
            return wins;
        }
        let wins = self.winning_move(&piles).is_some();
        self.known.insert(piles, wins);
        wins
    }
}
