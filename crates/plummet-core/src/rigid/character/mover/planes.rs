//! The planes that a move has run into, and the motion that they still allow.

use crate::math::Vec3;

/// The most times that one move is turned aside.
pub const MAX_SLIDES: usize = 8;
/// A share of a motion that is only rounding.
const NEGLIGIBLE: f32 = 1e-5;

/// By their unit normals.
#[derive(Default)]
pub struct Planes {
    normals: [Vec3; MAX_SLIDES],
    count: usize,
}

impl Planes {
    pub fn all(&self) -> &[Vec3] {
        &self.normals[..self.count]
    }

    /// With no room, it takes the last one's place.
    pub fn add(&mut self, normal: Vec3) {
        self.count = (self.count + 1).min(MAX_SLIDES);
        self.normals[self.count - 1] = normal;
    }

    /// The motion nearest to `wish` that goes into none of them: free, along one, or along the crease of two.
    pub fn allow(&self, wish: Vec3) -> Vec3 {
        let (normals, slack) = (self.all(), NEGLIGIBLE * wish.length());
        let is_clear = |motion: Vec3| normals.iter().all(|normal| normal.dot(motion) >= -slack);
        if is_clear(wish) {
            return wish;
        }
        let along_one = normals.iter().map(|&normal| wish - normal * normal.dot(wish));
        let along_two = (0..normals.len()).flat_map(|i| (0..i).map(move |j| normals[i].cross(normals[j]).normalize()));
        // Each is a projection of the wish, so the longest is the nearest.
        let allowed = along_one.chain(along_two.map(|crease| crease * crease.dot(wish))).filter(|&way| is_clear(way));
        let best = allowed.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        best.filter(|motion| motion.length() > 10.0 * slack).unwrap_or(Vec3::ZERO)
    }

    /// The direction in which they push back together on a weight.
    pub fn reaction(&self, up: Vec3) -> Vec3 {
        (self.allow(-up) + up).normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn no_motion_that_is_clear_is_nearer_to_the_wish() {
        let mut random = Random::new(8);
        let mut vector = || Vec3::from([0; 3].map(|_| random.index(2001) as f32 / 1000.0 - 1.0));
        for case in 0..300 {
            let (mut planes, wish) = (Planes::default(), vector());
            (0..=case % 4).for_each(|_| planes.add(vector().normalize()));
            let allowed = planes.allow(wish);
            assert!(planes.all().iter().all(|normal| normal.dot(allowed) > -1e-4));
            for rival in (0..300).map(|_| allowed + vector() * 0.2) {
                let clear = planes.all().iter().all(|normal| normal.dot(rival) >= 0.0);
                assert!(!clear || (rival - wish).length() > (allowed - wish).length() - 1e-4);
            }
        }
    }
}
