//! The extremes of convex solids.

use super::{Convex, Core};
use plummet_core::Vec3;
use plummet_core::math::Real;

impl Convex {
    /// A point of the core, without its rounding, that is furthest along `direction`, which may have any length.
    #[inline]
    pub fn support(&self, direction: Vec3) -> Vec3 {
        let towards = |along: f32, half: f32| if along < 0.0 { -half } else { half };
        match self.core {
            Core::Point => Vec3::ZERO,
            Core::Segment { half_length } => Vec3::new(0.0, towards(direction.y, half_length), 0.0),
            Core::Cuboid { half } => {
                Vec3::new(towards(direction.x, half.x), towards(direction.y, half.y), towards(direction.z, half.z))
            }
            Core::Hull(ref hull) => hull.support(direction),
            Core::Frustum { half_height, bottom, top } => {
                // Shorter than this, the squares that make up the length have lost their precision.
                let outwards = Vec3::new(direction.x, 0.0, direction.z).try_normalize().unwrap_or(Vec3::ZERO);
                further_end(direction, outwards, half_height, bottom, top)
            }
            Core::TwoSpheres { half_length, bottom, top } => {
                further_end(direction, direction.normalize(), half_length, bottom, top)
            }
            Core::Stretched(ref stretched) => {
                stretched.base.outer_support(direction.scale(stretched.scale)).scale(stretched.scale)
            }
        }
    }

    /// [`Convex::support`] of the whole solid, rounding included.
    pub fn outer_support(&self, direction: Vec3) -> Vec3 {
        self.support(direction) + direction.normalize() * self.rounding
    }

    /// The radius of a ball that fits inside, rounding included: about half the smallest width.
    pub fn inner_radius(&self) -> f32 {
        let core = match self.core {
            Core::Point | Core::Segment { .. } => 0.0,
            Core::Cuboid { half } => half.min_element(),
            Core::Hull(ref hull) => hull.inner_radius,
            Core::Frustum { half_height, bottom, top } => {
                // The ball that rests on the wide end and touches the side, unless the other end is in its way.
                let (height, taper) = (2.0 * half_height, (bottom - top).abs());
                half_height.lesser(bottom.greater(top) * height / (taper + (taper * taper + height * height).sqrt()))
            }
            Core::TwoSpheres { bottom, top, .. } => bottom.greater(top),
            Core::Stretched(ref stretched) => stretched.base.inner_radius() * stretched.scale.min_element(),
        };
        core + self.rounding
    }
}

/// Of the points that are `bottom` and `top` out from the two ends of an axis, the one further along `direction`.
#[inline]
fn further_end(direction: Vec3, outwards: Vec3, half_length: f32, bottom: f32, top: f32) -> Vec3 {
    let lead_of_top = 2.0 * half_length * direction.y + (top - bottom) * outwards.dot(direction);
    let (height, radius) = if lead_of_top < 0.0 { (-half_length, bottom) } else { (half_length, top) };
    Vec3::new(0.0, height, 0.0) + outwards * radius
}
