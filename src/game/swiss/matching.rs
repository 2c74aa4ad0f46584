//! Maximum matching in a graph: Edmonds' blossom algorithm, after a greedy start.

use std::collections::VecDeque;

/// Adds pairs to `mates` until no matching has more. Whoever had a mate still has one, and
/// the earlier vertices are served first. `may_meet` must be symmetric.
pub fn maximise(mates: &mut [Option<usize>], may_meet: impl Fn(usize, usize) -> bool) {
    let mut single = Vec::new();
    for a in 0..mates.len() {
        if mates[a].is_some() {
            continue;
        }
        match (a + 1..mates.len()).find(|&b| mates[b].is_none() && may_meet(a, b)) {
            Some(b) => {
                mates[a] = Some(b);
                mates[b] = Some(a);
            }
            None => single.push(a),
        }
    }
    // A vertex with no augmenting path now never gains one, so each is tried once.
    while single.len() > 1 {
        let root = single.remove(0);
        let mut search = Search::new(mates, root);
        if let Some(end) = search.find_path(&single, &may_meet) {
            search.flip_path(end);
            single.retain(|&vertex| vertex != end);
        }
    }
}

/// An alternating tree, grown from an unpaired root in search of an augmenting path.
struct Search<'a> {
    mates: &'a mut [Option<usize>],
    root: usize,
    /// The way back to the root by an edge outside the matching.
    parent: Vec<Option<usize>>,
    /// For each vertex, the base of the blossom (an odd cycle) that it has been shrunk into.
    base: Vec<usize>,
    /// For each vertex, whether an alternating path of even length leads to it from the root.
    outer: Vec<bool>,
    queue: VecDeque<usize>,
}

impl<'a> Search<'a> {
    fn new(mates: &'a mut [Option<usize>], root: usize) -> Self {
        let len = mates.len();
        let parent = vec![None; len];
        let base = (0..len).collect();
        let outer = (0..len).map(|vertex| vertex == root).collect();
        Self { mates, root, parent, base, outer, queue: VecDeque::from([root]) }
    }

    /// The unpaired end of a path from the root, if there is one.
    fn find_path(
        &mut self,
        single: &[usize],
        may_meet: impl Fn(usize, usize) -> bool,
    ) -> Option<usize> {
        while let Some(from) = self.queue.pop_front() {
            for to in 0..self.mates.len() {
                if self.base[from] == self.base[to] || !may_meet(from, to) {
                    continue;
                }
                if self.outer[to] {
                    self.shrink_cycle(from, to);
                } else if self.parent[to].is_none() {
                    self.parent[to] = Some(from);
                    let Some(mate) = self.mates[to] else { return Some(to) };
                    // In a large field the shortest path nearly always exists, so try it first.
                    if let Some(&end) = single.iter().find(|&&end| may_meet(mate, end)) {
                        self.parent[end] = Some(mate);
                        return Some(end);
                    }
                    self.outer[mate] = true;
                    self.queue.push_back(mate);
                }
            }
        }
        None
    }

    /// The bases on the way from an outer vertex to the root.
    fn bases_above(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let up = |&base: &usize| Some(self.base[self.parent[self.mates[base]?]?]);
        std::iter::successors(Some(self.base[vertex]), up)
    }

    fn shrink_cycle(&mut self, a: usize, b: usize) {
        let above_a: Vec<_> = self.bases_above(a).collect();
        let top = self.bases_above(b).find(|base| above_a.contains(base)).unwrap_or(self.root);
        let mut in_cycle = vec![false; self.mates.len()];
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            while self.base[vertex] != top
                && let Some(mate) = self.mates[vertex]
                && let Some(next) = self.parent[mate]
            {
                in_cycle[self.base[vertex]] = true;
                in_cycle[self.base[mate]] = true;
                self.parent[vertex] = Some(across);
                vertex = next;
                across = mate;
            }
        }
        for vertex in 0..self.mates.len() {
            if in_cycle[self.base[vertex]] {
                self.base[vertex] = top;
                if !std::mem::replace(&mut self.outer[vertex], true) {
                    self.queue.push_back(vertex);
                }
            }
        }
    }

    /// Swaps the edges of the path in and out of the matching, which gains a pair.
    fn flip_path(&mut self, end: usize) {
        let mut next = Some(end);
        while let Some(vertex) = next
            && let Some(parent) = self.parent[vertex]
        {
            next = self.mates[parent].replace(vertex);
            self.mates[vertex] = Some(parent);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An exhaustive search. `left` has a bit for each vertex still to be paired.
    fn most_pairs(left: u16, edges: &[[bool; 12]; 12]) -> usize {
        let Some(a) = (0..12).find(|a| left >> a & 1 == 1) else { return 0 };
        let rest = left ^ 1 << a;
        let partners = (0..12).filter(|&b| rest >> b & 1 == 1 && edges[a][b]);
        let paired = partners.map(|b| 1 + most_pairs(rest ^ 1 << b, edges));
        paired.fold(most_pairs(rest, edges), usize::max)
    }

    #[test]
    fn finds_as_many_pairs_as_exhaustive_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let len = rng.usize(1..=12);
            let mut edges = [[false; 12]; 12];
            for _ in 0..rng.usize(len..=2 * len) {
                let a = rng.usize(..len);
                let b = rng.usize(..len);
                edges[a][b] = a != b;
                edges[b][a] = a != b;
            }
            let mut mates = vec![None; len];
            maximise(&mut mates, |a, b| edges[a][b]);
            let is_sound = |a: usize| mates[a].is_none_or(|b| edges[a][b] && mates[b] == Some(a));
            assert!((0..len).all(is_sound));
            assert_eq!(mates.iter().flatten().count(), 2 * most_pairs((1 << len) - 1, &edges));
        }
    }
}
