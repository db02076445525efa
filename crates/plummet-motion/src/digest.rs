//! State hashes.

use plummet_core::Vec2;
use plummet_core::random::scramble;

/// A hash that depends on the order of the words.
pub fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| scramble(hash ^ word).wrapping_add(1))
}

/// Both components in one word.
pub fn pack(vector: Vec2) -> u64 {
    u64::from(vector.x.to_bits()) | u64::from(vector.y.to_bits()) << 32
}

/// The reverse of [`pack`].
pub fn unpack(word: u64) -> Vec2 {
    Vec2::new(f32::from_bits(word as u32), f32::from_bits((word >> 32) as u32))
}
