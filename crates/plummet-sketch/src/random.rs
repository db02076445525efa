//! Random numbers and noise that are the same on every platform.

use plummet_core::random::{self, scramble};
use plummet_core::{Quat, Vec3};

/// A seeded stream of random numbers, and a field of noise with the same seed.
#[derive(Clone, Debug)]
pub struct Random {
    stream: random::Random,
    field: u64,
}

impl Random {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self { stream: random::Random::new(seed), field: scramble(!seed) }
    }

    /// A number from `low` up to `high`.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        self.stream.range(low, high)
    }

    /// An index below `count`; 0 if `count` is.
    pub fn index(&mut self, count: usize) -> usize {
        self.stream.index(count)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0, 1.0) < probability
    }

    /// A place in the cube that reaches `half` along each axis.
    pub fn vector(&mut self, half: f32) -> Vec3 {
        self.stream.vector(half)
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec3 {
        self.stream.direction()
    }

    /// Any angle about any axis.
    pub fn rotation(&mut self) -> Quat {
        self.stream.rotation()
    }

    /// Perlin's gradient noise, from -1 to 1, with hills about 1 apart. It takes nothing from the stream.
    pub fn noise(&self, at: impl Into<Vec3>) -> f32 {
        // Gradient noise is zero on its lattice, so the lattice is moved away from the whole numbers that callers like.
        let at = (at.into() + Vec3::new(0.37, 0.59, 0.23)).to_array();
        let (cell, within) = (at.map(|part| part.floor() as i64), at.map(|part| part - part.floor()));
        let ease = within.map(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0));
        let corner = |corner: i64| {
            let side = [corner & 1, corner >> 1 & 1, corner >> 2];
            let seed = (0..3).fold(self.field, |seed, i| scramble(seed ^ cell[i].wrapping_add(side[i]) as u64));
            let offset = Vec3::from([0, 1, 2].map(|i| within[i] - side[i] as f32));
            let weight: f32 = (0..3).map(|i| if side[i] == 1 { ease[i] } else { 1.0 - ease[i] }).product();
            weight * random::Random::new(seed).direction().dot(offset)
        };
        // Unit gradients reach at most half the cell's diagonal.
        (0..8).map(corner).sum::<f32>() * (2.0 / 3f32.sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_smooth_bounded_and_follows_its_seed() {
        let (mut random, other) = (Random::new(5), Random::new(6));
        let (mut largest, mut apart) = (0.0f32, 0.0f32);
        for _ in 0..2000 {
            let at = random.vector(20.0);
            let value = random.noise(at);
            assert_eq!(value, Random::new(5).noise(at));
            let nudge = random.direction() * 1e-3;
            assert!((random.noise(at + nudge) - value).abs() < 4e-3);
            (largest, apart) = (largest.max(value.abs()), apart.max((value - other.noise(at)).abs()));
        }
        assert!((0.5..=1.0).contains(&largest) && apart > 0.5, "{largest} {apart}");
    }
}
