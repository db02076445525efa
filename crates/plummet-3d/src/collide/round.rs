//! Closed forms for the cores of spheres and capsules. They give `None` where cores meet, and so have no direction
//! between them.

use super::axis::Axis;
use super::feature::nearest_axis;
use super::solid::corner_towards;
use super::triangle::Facet;
use plummet_core::Vec3;
use plummet_core::math::Real;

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
    let [on_a, on_b] = nearest_pair(facet.sides().map(|side| [nearest_on_segment(side, point), point]));
    points(on_a, on_b)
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
    let [on_a, on_b] = nearest_pair(facet.sides().map(|side| nearest_on_segments(side, ends)));
    let over_face = ends.into_iter().filter(|&end| facet.spans(end, 0.0)).map(|end| facet.axis_to(end));
    Some(over_face.fold(points(on_a, on_b)?, |best, axis| if axis.distance < best.distance { axis } else { best }))
}

#[inline]
fn nearest_pair(pairs: [[Vec3; 2]; 3]) -> [Vec3; 2] {
    let [first, second, third] = pairs.map(|[on_a, on_b]| (on_b - on_a).length_squared());
    pairs[if first <= second.lesser(third) { 0 } else { 1 + usize::from(third < second) }]
}

#[inline]
pub fn nearest_on_segment([start, end]: [Vec3; 2], point: Vec3) -> Vec3 {
    let along = end - start;
    start + along * ((point - start).dot(along) * along.length_squared().inverse_or_zero()).within(0.0, 1.0)
}

/// The nearest points of two segments.
#[inline]
pub fn nearest_on_segments(a: [Vec3; 2], b: [Vec3; 2]) -> [Vec3; 2] {
    let (along_a, along_b) = (a[1] - a[0], b[1] - b[0]);
    // Cross products keep their precision for nearly parallel lines, where the usual determinant cancels.
    let across = along_a.cross(along_b);
    let share = (b[0] - a[0]).cross(along_b).dot(across) * across.length_squared().inverse_or_zero();
    let on_b = nearest_on_segment(b, a[0] + along_a * share.within(0.0, 1.0));
    [nearest_on_segment(a, on_b), on_b]
}
