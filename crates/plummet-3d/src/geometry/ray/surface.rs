//! Rays against triangles, by the watertight test of Woop, Benthin and Wald.
//!
//! Corners are projected along the ray, each to the same place whichever triangle it is taken from, and the side of
//! an edge that the ray passes is worked out alike for both its triangles. So no ray slips between them.

use super::RayHit;
use crate::geometry::Surface;
use crate::geometry::double::Double3;
use plummet_core::Vec3;

pub fn first_hit(surface: &Surface, origin: Vec3, direction: Vec3, max: f32) -> Option<RayHit> {
    let view = View::new(origin, direction);
    let mut first: Option<(f32, u32)> = None;
    surface.cast(origin, direction, max, Vec3::ZERO, |index, max| match view.distance_to(surface.corners(index)) {
        // A tie goes to the lower index, whichever is met first.
        Some(distance) if distance <= max && first.is_none_or(|first| (distance, index) < first) => {
            first = Some((distance, index));
            distance
        }
        _ => max,
    });
    let (distance, index) = first?;
    let normal = surface.triangle(index).normal;
    Some(RayHit { distance, normal: if normal.dot(direction) > 0.0 { -normal } else { normal }, triangle: Some(index) })
}

/// Space, sheared so that the ray runs from the origin along an axis.
struct View {
    origin: Double3,
    /// The last is the one along which the ray is fastest.
    axes: [usize; 3],
    /// How far the ray goes along the first two axes, and in all, for each metre along the last.
    shear: [f64; 3],
}

impl View {
    #[inline]
    fn new(origin: Vec3, direction: Vec3) -> Self {
        let speeds = direction.abs();
        let main = (1..3).fold(0, |best, axis| if speeds[axis] > speeds[best] { axis } else { best });
        let axes = [(main + 1) % 3, (main + 2) % 3, main];
        let shear = [direction[axes[0]], direction[axes[1]], 1.0].map(|x| f64::from(x) / f64::from(direction[main]));
        Self { origin: origin.into(), axes, shear }
    }

    #[inline]
    fn distance_to(&self, corners: [Vec3; 3]) -> Option<f32> {
        let [a, b, c] = corners.map(|corner| {
            let offset = Double3::from(corner) - self.origin;
            let [x, y, z] = self.axes.map(|axis| offset.0[axis]);
            [x - self.shear[0] * z, y - self.shear[1] * z, z]
        });
        let [u, v, w] = [(b, c), (c, a), (a, b)].map(|(from, to)| from[0] * to[1] - from[1] * to[0]);
        if ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0)) {
            return None;
        }
        // A triangle that is seen edge on gives a NaN, and so no hit.
        let distance = (u * a[2] + v * b[2] + w * c[2]) / (u + v + w) * self.shear[2];
        (distance >= 0.0).then_some(distance.abs() as f32)
    }
}
