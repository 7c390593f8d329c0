//! The hash functions behind the hash of the game state and the random streams. Replays store
//! their results, so they must never change.

use super::Cell;

/// Scrambles a word with SplitMix64. The mapping is one-to-one, and each input bit affects every
/// output bit.
#[inline]
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// Hashes a list of words, starting from `start`.
pub fn fold(start: u64, words: &[u64]) -> u64 {
    words.iter().fold(mix(start), |hash, &word| mix(hash ^ word))
}

pub fn fold_text(start: u64, text: &str) -> u64 {
    text.bytes().fold(fold(start, &[text.len() as u64]), |hash, byte| mix(hash ^ u64::from(byte)))
}

#[inline]
pub fn of_cell(cell: Cell) -> u64 {
    mix(u64::from(cell.y) << 16 | u64::from(cell.x))
}
