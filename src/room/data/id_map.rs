//! A map for the ids that the room gives out itself, so that no client can make them collide.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug)]
pub struct IdMap<K, V> {
    /// A plain hash map would keep empty entries, and make an idle player larger.
    entries: IndexMap<K, V, FxBuildHasher>,
    /// Where the last change was made. A move goes on to look for its game four more times.
    guess: usize,
}

impl<K: Copy + Eq + Hash, V> IdMap<K, V> {
    #[inline]
    fn find(&self, id: K) -> Option<usize> {
        let is_guessed = self.entries.get_index(self.guess).is_some_and(|(&key, _)| key == id);
        if is_guessed { Some(self.guess) } else { self.entries.get_index_of(&id) }
    }

    #[inline]
    pub fn get(&self, id: K) -> Option<&V> {
        Some(&self.entries[self.find(id)?])
    }

    pub fn insert(&mut self, id: K, value: V) {
        self.entries.insert(id, value);
    }

    pub fn remove(&mut self, id: K) -> Option<V> {
        self.entries.swap_remove(&id)
    }

    /// In no order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.entries.values()
    }
}

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self { entries: IndexMap::default(), guess: 0 }
    }
}

impl<K: Eq + Hash, V: PartialEq> PartialEq for IdMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K: Copy + Eq + Hash, V> Index<K> for IdMap<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, id: K) -> &V {
        self.get(id).expect("the id is in use")
    }
}

impl<K: Copy + Eq + Hash, V> IndexMut<K> for IdMap<K, V> {
    #[inline]
    fn index_mut(&mut self, id: K) -> &mut V {
        self.guess = self.find(id).expect("the id is in use");
        &mut self.entries[self.guess]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_that_has_moved_or_gone_is_not_mistaken_for_the_last_one_changed() {
        let mut map = IdMap::default();
        (1..=3).for_each(|id| map.insert(id, id * 10));
        map[1] += 1;
        assert_eq!(map.remove(1), Some(11));
        assert_eq!([1, 3, 2].map(|id| map.get(id).copied()), [None, Some(30), Some(20)]);
        map[2] += 1;
        assert_eq!(map.remove(2), Some(21));
        assert_eq!([2, 3].map(|id| map.get(id).copied()), [None, Some(30)]);
    }
}
