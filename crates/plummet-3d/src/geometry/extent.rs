//! How far a geometry reaches.

use super::{Convex, Core, Geometry};
use plummet_core::math::{Aabb, Real};
use plummet_core::{Quat, Vec3};

/// A plane whose normal is within this many radians of an axis is bounded along it. Quarter turns are not exact.
const LEVEL: f32 = 1e-6;
/// Such a plane's box allows for its tilt this many metres out.
const HORIZON: f32 = 1e6;

impl Geometry {
    /// Its box once it is turned about its origin: exact for a solid, and round its own box for a surface.
    #[inline]
    pub fn bounds(&self, rotation: Quat) -> Aabb {
        match self {
            Self::Convex(convex) => convex.core_bounds(rotation).padded(convex.rounding),
            Self::Plane => half_space_bounds(rotation.axes()[1]),
            Self::Surface(surface) => {
                let own = surface.bounds();
                Aabb::around(rotation * own.centre(), turned_half(own.size() * 0.5, rotation.axes()))
            }
        }
    }

    /// About half the smallest width; zero for what has no thickness or no end.
    pub fn inner_radius(&self) -> f32 {
        match self {
            Self::Convex(convex) => convex.inner_radius(),
            Self::Plane | Self::Surface(_) => 0.0,
        }
    }

    /// No point of it is further than this from the local point `from`.
    pub fn reach(&self, from: Vec3) -> f32 {
        match self {
            Self::Convex(convex) => convex.core_reach(from) + convex.rounding,
            Self::Plane => Aabb::FAR,
            Self::Surface(surface) => (surface.bounds().max - from).max(from - surface.bounds().min).length(),
        }
    }

    /// [`Geometry::reach`] without the rounding, which a turn leaves where it was.
    pub fn turning_reach(&self, from: Vec3) -> f32 {
        match self {
            Self::Convex(convex) => convex.core_reach(from),
            Self::Plane | Self::Surface(_) => self.reach(from),
        }
    }
}

impl Convex {
    #[inline]
    fn core_bounds(&self, rotation: Quat) -> Aabb {
        let [x, y, z] = rotation.axes();
        let two_ends = |half: f32, bottom, top| Aabb::around(y * -half, bottom).union(Aabb::around(y * half, top));
        match self.core {
            Core::Point => Aabb::around(Vec3::ZERO, Vec3::ZERO),
            Core::Segment { half_length } => Aabb::around(Vec3::ZERO, y.abs() * half_length),
            Core::Cuboid { half } => Aabb::around(Vec3::ZERO, turned_half(half, [x, y, z])),
            Core::Hull(ref hull) => Aabb::of_points(hull.vertices.iter().map(|v| x * v.x + y * v.y + z * v.z)),
            Core::Frustum { half_height, bottom, top } => {
                let disc = Vec3::from((x.scale(x) + z.scale(z)).to_array().map(f32::sqrt));
                two_ends(half_height, disc * bottom, disc * top)
            }
            Core::TwoSpheres { half_length, bottom, top } => {
                two_ends(half_length, Vec3::splat(bottom), Vec3::splat(top))
            }
            Core::Stretched(_) => {
                let axes = rotation.inverse().axes();
                let corner = |sign: f32| axes.map(|axis| self.support(axis * sign).dot(axis)).into();
                Aabb { min: corner(-1.0), max: corner(1.0) }
            }
        }
    }

    /// No point of the core is further than this from the local point `from`.
    pub fn core_reach(&self, from: Vec3) -> f32 {
        let off_axis = Vec3::new(from.x, 0.0, from.z).length();
        let to_rim = |height: f32, radius: f32| Vec3::new(off_axis + radius, from.y - height, 0.0).length();
        match self.core {
            Core::Point => from.length(),
            Core::Segment { half_length } => to_rim(-half_length, 0.0).greater(to_rim(half_length, 0.0)),
            Core::Cuboid { half } => (from.abs() + half).length(),
            Core::Hull(ref hull) => {
                hull.vertices.iter().map(|&v| (v - from).length_squared()).fold(0.0, f32::max).sqrt()
            }
            Core::Frustum { half_height, bottom, top } => {
                to_rim(-half_height, bottom).greater(to_rim(half_height, top))
            }
            Core::TwoSpheres { half_length, bottom, top } => {
                (to_rim(-half_length, 0.0) + bottom).greater(to_rim(half_length, 0.0) + top)
            }
            Core::Stretched(ref stretched) => {
                let own = self.core_bounds(Quat::IDENTITY);
                let base = stretched.base.core_reach(Vec3::ZERO) + stretched.base.rounding;
                let by_ball = from.length() + base * stretched.scale.max_element();
                by_ball.lesser((own.max - from).max(from - own.min).length())
            }
        }
    }
}

#[inline]
fn turned_half(half: Vec3, [x, y, z]: [Vec3; 3]) -> Vec3 {
    x.abs() * half.x + y.abs() * half.y + z.abs() * half.z
}

fn half_space_bounds(normal: Vec3) -> Aabb {
    let mut bounds = Aabb::EVERYTHING;
    for axis in 0..3 {
        let tilt = normal[(axis + 1) % 3].abs() + normal[(axis + 2) % 3].abs();
        if tilt <= LEVEL && normal[axis] > 0.0 {
            bounds.max[axis] = tilt * HORIZON;
        } else if tilt <= LEVEL {
            bounds.min[axis] = -tilt * HORIZON;
        }
    }
    bounds
}
