//! Seeded random numbers. Only raw 64-bit words are taken from the library's generator, and ranges
//! are computed here, so that a library update cannot change a replay.

use super::hash::{fold, fold_text, mix};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// An independent sequence of random numbers. Food, each mod and each bot have their own, so they
/// cannot disturb each other.
#[derive(Clone, Debug)]
pub struct RandomStream(Xoshiro256PlusPlus);

impl RandomStream {
    /// Returns the stream that places one piece of food. `placement` is how many were placed before
    /// it.
    pub fn for_food(seed: u64, placement: u64) -> Self {
        Self::keyed(fold(1, &[seed, placement]))
    }

    pub fn for_mod(seed: u64, name: &str) -> Self {
        Self::keyed(fold_text(fold(2, &[seed]), name))
    }

    /// Returns a bot's stream. `later_seats`, the number of seats after the bot's own, gives two
    /// copies of one bot different numbers.
    pub fn for_bot(seed: u64, name: &str, later_seats: usize) -> Self {
        Self::keyed(fold_text(fold(3 + later_seats as u64, &[seed]), name))
    }

    fn keyed(key: u64) -> Self {
        let mut state = [0; 32];
        for (word, bytes) in (1..).zip(state.chunks_exact_mut(8)) {
            bytes.copy_from_slice(&mix(key ^ mix(word)).to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a uniformly distributed number from 0 to `count - 1`. A count of 0 means 2^64.
    pub fn below(&mut self, count: u64) -> u64 {
        if count == 0 {
            return self.word();
        }
        loop {
            let wide = u128::from(self.word()) * u128::from(count);
            let low = wide as u64;
            if low >= count || low >= count.wrapping_neg() % count {
                return (wide >> 64) as u64;
            }
        }
    }
}
