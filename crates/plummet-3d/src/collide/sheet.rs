//! One loose triangle, as of a cloth, against other shapes. All is in the frame of its corners.

use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{Hint, Scratch, Work, probe, round};
use crate::geometry::{Convex, Surface, Triangle};
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::{Meeting, Slide};
use plummet_core::{Transform, Vec3};

/// Neighbours whose normals have a larger dot product make no ridge.
const FLUSH: f32 = 0.9999;

/// Where a triangle is near something.
#[derive(Clone, Copy)]
pub struct Nearness {
    /// On the triangle.
    pub point: Vec3,
    /// Towards the triangle.
    pub normal: Vec3,
    pub distance: f32,
}

fn facet(corners @ [a, b, c]: [Vec3; 3]) -> Option<Facet> {
    let area = (b - a).cross(c - a);
    let normal = area.try_normalize().filter(|_| area.length() > 1e-5 * (b - a).length_squared())?;
    Some(Facet(Triangle { corners, normal, neighbours: [Vec3::ZERO; 3], index: 0 }))
}

/// Gives `report` up to four points, the nearest among them, at which a convex shape is within `margin`.
pub fn near_convex(
    corners: [Vec3; 3],
    (b, pose): (&Convex, Transform),
    margin: f32,
    scratch: &mut Scratch,
    mut report: impl FnMut(Nearness),
) {
    let (Some(facet), b) = (facet(corners), Placed { convex: b, frame: Frame::from(pose) }) else { return };
    let Work { patches: [patch, ..], search, clipper, reducer, .. } = &mut scratch.work;
    let mut axis = search.over_triangle(&facet, &b, margin, &mut Hint::default());
    let Some(nearest) = axis.contact(b.rounding()).filter(|_| axis.distance <= margin) else { return };
    (patch.points[0], patch.count) = (nearest, 1);
    if b.convex.is_polyhedral() && b.rounding() == 0.0 && clipper.convex_pair(&facet, &b, &mut axis, margin) {
        patch.normal = axis.normal;
        reducer.fill(patch, clipper.points.all(), b.frame.origin);
    }
    for point in &patch.points[..patch.count] {
        report(Nearness {
            point: point.position - axis.normal * point.separation,
            normal: -axis.normal,
            distance: point.separation,
        });
    }
}

/// The nearest ridge or border of a surface, if one is within `margin`.
pub fn near_ridge(corners: [Vec3; 3], surface: &Surface, margin: f32) -> Option<Nearness> {
    let (facet, mut nearest) = (facet(corners)?, None::<(u32, Nearness)>);
    surface.near(Aabb::of_points(corners).padded(margin), |index| {
        let other = Facet(surface.triangle(index));
        let ridges =
            other.sides().into_iter().zip(other.0.neighbours).filter(|(_, next)| next.dot(other.0.normal) < FLUSH);
        for axis in ridges.filter_map(|(ends, _)| round::triangle_and_segment(&facet, ends)) {
            if axis.distance < margin && nearest.is_none_or(|(first, it)| (axis.distance, index) < (it.distance, first))
            {
                let found = |on_ridge| Nearness {
                    point: on_ridge - axis.normal * axis.distance,
                    normal: -axis.normal,
                    distance: axis.distance,
                };
                nearest = axis.point.map(|point| (index, found(point))).or(nearest);
            }
        }
    });
    nearest.map(|(_, nearness)| nearness)
}

/// How far a convex shape goes before it hits a triangle that reaches `thickness` from its plane.
pub fn slide(
    corners: [Vec3; 3],
    thickness: f32,
    b: &Convex,
    slide: &Slide,
    scratch: &mut Scratch,
) -> Option<(f32, Meeting)> {
    probe::slide_to_facet(&facet(corners)?, thickness, b, slide, &mut scratch.work)
}

/// The share of each corner in the triangle's point that is nearest to `point`.
pub fn shares([a, b, c]: [Vec3; 3], point: Vec3) -> [f32; 3] {
    let normal = (b - a).cross(c - a);
    let areas = [[b, c], [c, a], [a, b]].map(|[from, to]| (to - from).cross(point - from).dot(normal));
    let whole = areas[0] + areas[1] + areas[2];
    if whole > 0.0 && areas.iter().all(|&area| area >= 0.0) {
        return areas.map(|area| area / whole);
    }
    let along = |from: Vec3, to: Vec3| {
        let share = ((point - from).dot(to - from) * (to - from).length_squared().inverse_or_zero()).within(0.0, 1.0);
        (share, (from.lerp(to, share) - point).length_squared())
    };
    let [(u, first), (v, second), (w, third)] = [along(a, b), along(b, c), along(c, a)];
    match first <= second && first <= third {
        true => [1.0 - u, u, 0.0],
        false if second <= third => [0.0, 1.0 - v, v],
        false => [w, 0.0, 1.0 - w],
    }
}
