//! The choice of four points to stand for many.

use super::{Patch, PatchPoint};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// A point that would widen a patch by less than this many metres is left out.
const NEGLIGIBLE: f32 = 1e-4;

/// Points whose separations differ by less than this many metres are equally deep.
const LEVEL: f32 = 2e-4;

/// A point this many metres farther off than the deepest counts half as much.
const HALF_WEIGHT: f32 = 0.05;

/// A direction along which no ordinary shape has two corners level.
const SKEW: Vec3 = Vec3::new(0.8137, 0.3419, 0.4702);

/// A patch that keeps the deepest of `points`, which must not be empty, and about the largest area.
#[inline]
pub fn patch(normal: Vec3, points: &[PatchPoint], triangle: u32) -> Patch {
    let mut patch = Patch { normal, count: 0, points: [PatchPoint::default(); 4], triangle };
    if points.len() > 4 || has_twins(points) {
        spread(&mut patch, points);
    } else {
        points.iter().for_each(|&point| push(&mut patch, point));
    }
    patch
}

/// As [`patch`], for points from several triangles: of those in a line, only the ends are kept.
pub fn merged_patch(normal: Vec3, points: &[PatchPoint], triangle: u32) -> Patch {
    let mut patch = Patch { normal, count: 0, points: [PatchPoint::default(); 4], triangle };
    match points {
        &[point] => push(&mut patch, point),
        _ => spread(&mut patch, points),
    }
    patch
}

#[inline]
fn push(patch: &mut Patch, point: PatchPoint) {
    patch.points[patch.count] = point;
    patch.count += 1;
}

#[inline]
fn has_twins(points: &[PatchPoint]) -> bool {
    let twins =
        |i: usize, j: usize| (points[i].position - points[j].position).length_squared() < NEGLIGIBLE * NEGLIGIBLE;
    (1..points.len()).any(|i| (0..i).any(|j| twins(i, j)))
}

/// Takes a deepest point, the farthest from it, and then twice the point that adds the most area.
fn spread(patch: &mut Patch, points: &[PatchPoint]) {
    let (normal, least) = (patch.normal, points.iter().fold(f32::MAX, |least, point| least.lesser(point.separation)));
    // Among equally deep points the place decides, so that a resting shape keeps its choice as it trembles.
    let mut deep = points.iter().filter(|point| point.separation <= least + LEVEL);
    let start = deep.next().unwrap_or(&points[0]);
    let first =
        *deep.fold(start, |best, point| if (point.position - best.position).dot(SKEW) > 0.0 { point } else { best });
    push(patch, first);

    let a = first.position;
    let Some(second) = best(points, least, NEGLIGIBLE, |point| (point - a).cross(normal).length()) else { return };
    push(patch, second);

    let b = second.position;
    let left = normal.cross(b - a);
    let floor = NEGLIGIBLE * left.length();
    let Some(third) = best(points, least, floor, |point| (point - a).dot(left).abs()) else { return };
    push(patch, third);

    let c = third.position;
    let up = normal * 1f32.copysign((c - a).dot(left));
    let outward = [(b - a).cross(up), (c - b).cross(up), (a - c).cross(up)];
    let added = |point: Vec3| {
        (point - a).dot(outward[0]).greater((point - b).dot(outward[1])).greater((point - c).dot(outward[2]))
    };
    if let Some(fourth) = best(points, least, floor, added) {
        push(patch, fourth);
    }
}

/// The point with the highest score above `floor`. Deeper points weigh more, and a near tie goes to the earlier.
#[inline]
fn best(points: &[PatchPoint], least: f32, floor: f32, score: impl Fn(Vec3) -> f32) -> Option<PatchPoint> {
    let (mut best, mut to_beat) = (usize::MAX, 0.0);
    for (i, point) in points.iter().enumerate() {
        let weighted =
            (score(point.position) - floor) / (HALF_WEIGHT + (point.separation - least - LEVEL).greater(0.0));
        if weighted > to_beat {
            (best, to_beat) = (i, weighted * 1.002);
        }
    }
    points.get(best).copied()
}
