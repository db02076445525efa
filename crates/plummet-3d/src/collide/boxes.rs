//! Separating axes of boxes.

use super::FACE_PREFERENCE;
use super::axis::Axis;
use super::feature::largest;
use super::round;
use super::solid::{Frame, Placed, Solid};
use crate::geometry::Quad;
use plummet_core::Vec3;
use plummet_core::math::Real;

const AXES: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

/// Edges with a smaller square of the sine between them count as parallel: their cross product is mostly rounding
/// error, and a face's normal does as well.
const PARALLEL: f32 = 1e-5;

/// The best of the fifteen axes between a centred box and one in `frame`. Here a [`Quad`] holds one vector.
#[inline]
pub fn separate(half_a: Vec3, half_b: Vec3, frame: &Frame, limit: f32) -> Axis {
    let quad = |vector: Vec3| Quad::new([vector.x, vector.y, vector.z, vector.x]);
    let (next, last) = (|vector: Quad| vector.pick([1, 2, 0, 1]), |vector: Quad| vector.pick([2, 0, 1, 2]));
    let blend = |[x, y, z]: [Quad; 3], by: Vec3| x * Quad::splat(by.x) + y * Quad::splat(by.y) + z * Quad::splat(by.z);
    let absolute = |[x, y, z]: [Quad; 3]| [x.abs(), y.abs(), z.abs()];
    let (origin, reach) = (quad(frame.origin), quad(half_a));
    let edges = [quad(frame.axes[0]), quad(frame.axes[1]), quad(frame.axes[2])];
    let [x, y, z, _] = Quad::transpose([edges[0], edges[1], edges[2], edges[0]]);
    let sizes = absolute(edges);
    // Overlaps are gaps negated. Near ties go to A's faces first, and then to B's.
    let over_a = reach + blend(sizes, half_b) - origin.abs();
    let over_b = quad(half_b) + blend(absolute([x, y, z]), half_a) - blend([x, y, z], frame.origin).abs();
    let (mut place, mut overlap) = Quad::find_least([over_a, over_b + Quad::splat(FACE_PREFERENCE)]);
    if -overlap <= limit {
        // Between one edge of B and all three of A.
        let across = |j: usize, k: usize, l: usize| {
            let (edge, size) = (edges[j], sizes[j]);
            let reach_b = sizes[l] * Quad::splat(half_b[k]) + sizes[k] * Quad::splat(half_b[l]);
            let apart = (next(edge) * last(origin) - last(edge) * next(origin)).abs();
            let squares = next(edge) * next(edge) + last(edge) * last(edge);
            let overlaps = (next(reach) * last(size) + last(reach) * next(size) + reach_b - apart) / squares.sqrt();
            Quad::select(squares.above(Quad::splat(PARALLEL)), overlaps, Quad::splat(f32::MAX))
        };
        let (edge_place, edge_overlap) = Quad::find_least([across(0, 1, 2), across(1, 2, 0), across(2, 0, 1)]);
        if edge_overlap + FACE_PREFERENCE < overlap - FACE_PREFERENCE * f32::from(place >= 4) {
            (place, overlap) = (8 + edge_place, edge_overlap);
        }
    }
    let (normal, overlap) = match place {
        0..8 => ([&AXES, &frame.axes][place / 4][place % 4], [over_a, over_b][place / 4].lane(place)),
        _ => (AXES[place % 4].cross(frame.axes[place / 4 - 2]).normalize(), overlap),
    };
    Axis::bound(normal * 1f32.copysign(normal.dot(frame.origin)), -overlap)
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
