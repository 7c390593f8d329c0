//! The 128-bit FNV-1a hash. Its results are stored in files, so it must never change.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Digest(u128);

impl Digest {
    const OFFSET: u128 = 0x6c62272e_07bb0142_62b82175_6295c58d;
    const PRIME: u128 = 0x00000000_01000000_00000000_0000013b;

    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = Self(Self::OFFSET);
        digest.add(bytes);
        digest
    }

    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u128::from(byte)).wrapping_mul(Self::PRIME);
        }
    }

    pub fn add_numbers(&mut self, numbers: &[u64]) {
        numbers.iter().for_each(|number| self.add(&number.to_le_bytes()));
    }

    /// Adds the text with its length, so that `"ab", "c"` and `"a", "bc"` hash differently.
    pub fn add_text(&mut self, text: &str) {
        self.add_numbers(&[text.len() as u64]);
        self.add(text.as_bytes());
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_standard_function() {
        assert_eq!(Digest::of(b"a").to_string(), "d228cb696f1a8caf78912b704e4a8964");
    }
}
