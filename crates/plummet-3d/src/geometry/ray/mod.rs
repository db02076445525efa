//! Rays against one geometry, in its own frame.

mod solid;
mod span;
mod surface;

use super::Geometry;
use super::double::Double3;
use plummet_core::Vec3;
use span::{Line, Span};

/// A ray that starts further out than this many metres is restarted abreast of the shape, so that the squares of its
/// distance do not drown the squares of the shape's size.
const DISTANT: f32 = 16.0;

/// Where a ray meets a geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub distance: f32,
    /// Of unit length, and facing the ray.
    pub normal: Vec3,
    /// Of a surface.
    pub triangle: Option<u32>,
}

impl Geometry {
    /// The first hit within `max` of `origin`, along the unit vector `direction`.
    ///
    /// A ray that starts inside hits at once if `solid`, and otherwise where it leaves. One that starts on the
    /// boundary hits at once if it heads in. Surfaces have no inside, and are hit from both sides.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, max: f32, solid: bool) -> Option<RayHit> {
        let mut line = Line { origin: origin.into(), direction: direction.into() };
        let mut skipped = 0.0;
        let span = match self {
            Self::Convex(convex) => {
                if origin.length_squared() > DISTANT * DISTANT {
                    skipped = -line.origin.dot(line.direction);
                    line.origin = line.at(skipped);
                }
                solid::span(convex, line)?
            }
            Self::Plane => Span::ALL.behind(line, Double3::AXES[1], 0.0)?,
            Self::Surface(surface) => return surface::first_hit(surface, origin, direction, max),
        };
        let (entry, exit) = (span.entry.time + skipped, span.exit.time + skipped);
        let (distance, normal) = match (entry >= 0.0, solid) {
            (true, _) => (entry.abs(), span.entry.normal),
            _ if exit <= 0.0 => return None,
            (false, true) => {
                return (max >= 0.0).then_some(RayHit { distance: 0.0, normal: -direction, triangle: None });
            }
            (false, false) => (exit, span.exit.normal * -1.0),
        };
        // The tip of a cone has no normal of its own.
        let normal = || Some(normal.normalize().rounded()).filter(|&normal| normal != Vec3::ZERO).unwrap_or(-direction);
        let distance = distance as f32;
        (distance <= max && distance.is_finite()).then(|| RayHit { distance, normal: normal(), triangle: None })
    }
}
