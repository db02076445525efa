//! Closed forms for the cores of spheres and capsules. They give `None` where cores meet, and so have no direction
//! between them.

use super::axis::Axis;
use super::feature::nearest_axis;
use super::solid::corner_towards;
use super::triangle::Facet;
use crate::geometry::{Four, Sides, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::{Real, Vector3};

/// Between points closer than this many metres, the direction is mostly rounding error.
const TOO_CLOSE: f32 = 1e-4;

#[inline]
pub fn points(on_a: Vec3, on_b: Vec3) -> Option<Axis> {
    let offset = on_b - on_a;
    let distance = offset.length();
    (distance > TOO_CLOSE).then(|| Axis::exact(offset / distance, distance, on_b))
}

#[inline]
pub fn upright_and_point(half_length: f32, point: Vec3) -> Option<Axis> {
    points(Vec3::new(0.0, point.y.within(-half_length, half_length), 0.0), point)
}

#[inline]
pub fn segments(a: [Vec3; 2], b: [Vec3; 2]) -> Option<Axis> {
    let [on_a, on_b] = nearest_on_segments(a, b);
    points(on_a, on_b)
}

#[inline]
pub fn box_and_point(half: Vec3, point: Vec3) -> Axis {
    points(point.max(-half).min(half), point).unwrap_or_else(|| {
        let heights = point.abs() - half;
        let highest = heights.max_element();
        let ties = [0, 1, 2].map(|i| 1f32.only(heights[i] >= highest));
        Axis::exact(nearest_axis(corner_towards(ties.into(), point)), highest, point)
    })
}

pub fn box_and_segment(half: Vec3, [start, end]: [Vec3; 2]) -> Option<Axis> {
    // The square of the distance is convex along the segment, and its slope is linear between the planes of the
    // box's faces. So those planes narrow down the place where the slope is zero, and interpolation finds it.
    let along = end - start;
    let slope = |t: f32| {
        let point = start + along * t;
        (point - point.max(-half).min(half)).dot(along)
    };
    let (mut low, mut high) = ((0.0, slope(0.0)), (1.0, slope(1.0)));
    let t = if low.1 >= 0.0 {
        0.0
    } else if high.1 <= 0.0 {
        1.0
    } else {
        for i in 0..3 {
            for t in [(-half[i] - start[i]) / along[i], (half[i] - start[i]) / along[i]] {
                if t > low.0 && t < high.0 {
                    let here = slope(t);
                    *(if here < 0.0 { &mut low } else { &mut high }) = (t, here);
                }
            }
        }
        low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1)
    };
    let point = start + along * t;
    points(point.max(-half).min(half), point)
}

pub fn triangle_and_point(facet: &Facet, point: Vec3) -> Option<Axis> {
    if facet.spans(point, 0.0) {
        return Some(facet.axis_to(point));
    }
    let Sides { from, to } = facet.ring();
    nearest_pair([nearest_on_segment([from, to], point.widen()), point.widen()])
}

pub fn triangle_and_segment(facet: &Facet, ends: [Vec3; 2]) -> Option<Axis> {
    let [first, second] = ends.map(|end| facet.height_of(end));
    if first * second <= 0.0 {
        if facet.spans(ends[0].lerp(ends[1], first.abs() * (first - second).abs().inverse_or_zero()), 0.0) {
            return None;
        }
    } else {
        let lower = ends[usize::from(second.abs() < first.abs())];
        if facet.spans(lower, 0.0) {
            return Some(facet.axis_to(lower));
        }
    }
    let Sides { from, to } = facet.ring();
    let to_side = nearest_pair(nearest_on_segments([from, to], [ends[0].widen(), ends[1].widen()]))?;
    let over_face = ends.into_iter().filter(|&end| facet.spans(end, 0.0)).map(|end| facet.axis_to(end));
    Some(over_face.fold(to_side, |best, axis| if axis.distance < best.distance { axis } else { best }))
}

#[inline(always)]
fn nearest_pair([on_a, on_b]: [Vec3x4; 2]) -> Option<Axis> {
    let lane = (on_b - on_a).length_squared().least_lane();
    points(on_a.lane(lane), on_b.lane(lane))
}

#[inline(always)]
pub fn nearest_on_segment<R: Real>([start, end]: [Vector3<R>; 2], point: Vector3<R>) -> Vector3<R> {
    let along = end - start;
    // A segment without length gives a NaN, which `within` makes zero.
    start + along * ((point - start).dot(along) / along.length_squared()).within(R::zero(), R::one())
}

/// The nearest points of two segments.
#[inline(always)]
pub fn nearest_on_segments<R: Real>(a: [Vector3<R>; 2], b: [Vector3<R>; 2]) -> [Vector3<R>; 2] {
    let (along_a, along_b) = (a[1] - a[0], b[1] - b[0]);
    // Cross products keep their precision for nearly parallel lines, where the usual determinant cancels.
    let across = along_a.cross(along_b);
    let share = (b[0] - a[0]).cross(along_b).dot(across) * across.length_squared().inverse_or_zero();
    let on_b = nearest_on_segment(b, a[0] + along_a * share.within(R::zero(), R::one()));
    [nearest_on_segment(a, on_b), on_b]
}
