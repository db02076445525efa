//! Separating axes of boxes.

use super::FACE_PREFERENCE;
use super::axis::Axis;
use super::round::{self, nearest_on_segments};
use super::solid::{Frame, Placed, Solid, corner_towards};
use plummet_core::Vec3;
use plummet_core::math::Real;

const AXES: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

/// Edges with a smaller square of the sine between them count as parallel: their cross product is mostly rounding
/// error, and a face's normal does as well.
pub const PARALLEL: f32 = 1e-5;

/// The best of the fifteen axes between a centred box and one in `frame`.
#[inline]
pub fn separate(half_a: Vec3, half_b: Vec3, frame: &Frame, limit: f32) -> Axis {
    let (origin, sizes) = (frame.origin, frame.axes.map(Vec3::abs));
    let gaps_a = origin.abs() - half_a - (sizes[0] * half_b.x + sizes[1] * half_b.y + sizes[2] * half_b.z);
    let origin_in_b = frame.vector_in(origin);
    let gaps_b = origin_in_b.abs() - half_b - Vec3::from(sizes.map(|size| size.dot(half_a)));
    let (i, j) = (largest(gaps_a), largest(gaps_b));
    let face = if gaps_b[j] > gaps_a[i] + 0.25 * FACE_PREFERENCE {
        Axis::bound(frame.axes[j] * 1f32.copysign(origin_in_b[j]), gaps_b[j])
    } else {
        Axis::bound(AXES[i] * 1f32.copysign(origin[i]), gaps_a[i])
    };
    if face.distance > limit {
        return face;
    }
    // Each vector holds the gaps between one edge of B and all three of A.
    let gaps = [(0, 1, 2), (1, 2, 0), (2, 0, 1)].map(|(j, k, l)| {
        let (edge, size) = (frame.axes[j], sizes[j]);
        let reach_a = next(half_a).scale(last(size)) + last(half_a).scale(next(size));
        let gaps = edge.cross(origin).abs() - reach_a - (sizes[l] * half_b[k] + sizes[k] * half_b[l]);
        let squares = next(edge).scale(next(edge)) + last(edge).scale(last(edge));
        Vec3::from([0, 1, 2].map(|i| f32::select(squares[i] > PARALLEL, gaps[i] / squares[i].sqrt(), f32::MIN)))
    });
    let best = Vec3::from(gaps.map(Vec3::max_element));
    if best.max_element() <= face.distance + FACE_PREFERENCE {
        return face;
    }
    let j = largest(best);
    let i = largest(gaps[j]);
    let normal = AXES[i].cross(frame.axes[j]).normalize();
    let normal = normal * 1f32.copysign(normal.dot(origin));
    let edge_a = edge_towards(half_a, i, normal);
    let edge_b = edge_towards(half_b, j, frame.vector_in(-normal)).map(|end| frame.point_out(end));
    between_edges(edge_a, edge_b, normal, best[j])
}

/// The axis across two edges, with a point if they do cross.
#[inline]
pub fn between_edges(a: [Vec3; 2], b: [Vec3; 2], normal: Vec3, distance: f32) -> Axis {
    let [on_a, on_b] = nearest_on_segments(a, b);
    let aside = (on_b - on_a).cross(normal).length_squared();
    Axis { normal, distance, point: (aside < FACE_PREFERENCE * FACE_PREFERENCE).then_some(on_b) }
}

/// The normal of the box's face that `b` is over, if no other axis can be better. That holds when the deepest point
/// of `b` is nearer to this face than to any other.
#[inline]
pub fn over_face(half: Vec3, b: &Placed, limit: f32) -> Option<Axis> {
    let centre = b.centre();
    let i = largest(centre.abs() - half);
    let normal = AXES[i] * 1f32.copysign(centre[i]);
    let deepest = b.support(-normal);
    let distance = deepest.dot(normal) - half[i];
    if distance > limit {
        return Some(Axis::bound(normal, distance));
    }
    let nearest = round::box_and_point(half, deepest);
    (nearest.normal == normal).then_some(nearest)
}

fn edge_towards(half: Vec3, axis: usize, direction: Vec3) -> [Vec3; 2] {
    let corner = corner_towards(half, direction);
    [corner, corner - corner.scale(AXES[axis]) * 2.0]
}

/// The index of the largest component.
#[inline]
fn largest(values: Vec3) -> usize {
    if values.y >= values.x.greater(values.z) { 1 } else { 2 * usize::from(values.z > values.x) }
}

/// In each place, the component that comes next in the cycle x, y, z.
#[inline]
fn next(vector: Vec3) -> Vec3 {
    Vec3::new(vector.y, vector.z, vector.x)
}

#[inline]
fn last(vector: Vec3) -> Vec3 {
    next(next(vector))
}
