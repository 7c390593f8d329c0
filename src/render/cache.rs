//! A cache of small images that are slow to make.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

/// The size limit of one cache. Mods choose colours, sizes and characters, so the number of keys
/// has no bound.
const MAX_BYTES: usize = 8 << 20;
/// Roughly how many bytes an entry takes in addition to its pixels.
const ENTRY_BYTES: usize = 256;

/// A value that can say how much memory it takes.
pub trait ByteSize {
    fn bytes(&self) -> usize;
}

/// A map that computes missing values on demand. When it is full it drops everything, which makes
/// one redraw slow but needs no bookkeeping.
pub struct Cache<K, V> {
    made: HashMap<K, Arc<V>>,
    bytes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { made: HashMap::new(), bytes: 0 }
    }
}

impl<K: Hash + Eq, V: ByteSize> Cache<K, V> {
    /// Returns the value for `key`, and calls `make` to create it if it is not cached.
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &Arc<V> {
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
        self.made.entry(key).or_insert_with(|| {
            let value = make();
            self.bytes += value.bytes() + ENTRY_BYTES;
            Arc::new(value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::mask::Mask;

    #[test]
    fn it_remembers_until_it_is_full() {
        let mut cache = Cache::default();
        for key in 0..100 {
            cache.get(key, || Mask { coverage: vec![0; MAX_BYTES / 10], ..Mask::default() });
            assert!(cache.made.len() <= 10);
        }
        cache.get(100, Mask::default);
        cache.get(100, || panic!("it is made again"));
    }
}
