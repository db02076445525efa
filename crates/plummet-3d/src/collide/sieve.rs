//! A first look at a surface's triangles, four at a time, that rules out most of those out of reach.

use super::round::nearest_on_segment;
use super::solid::Placed;
use crate::geometry::{Four, Quad, Surface, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// Visits those of the triangles that may be within `margin` of a shape in one of its `poses` or on a straight way
/// between them, each with a guess at the axis. Poses are measured from `origin`.
///
/// Two axes are tried: the triangle's normal, and the direction from its outline to `centre`. If `solid`, triangles
/// that have the centre behind them always pass.
#[inline(never)]
pub fn sift(
    (surface, indices): (&Surface, &[u32]),
    (poses, origin, centre): (&[Placed], Vec3, Vec3),
    margin: f32,
    solid: bool,
    mut visit: impl FnMut(u32, Vec3),
) {
    for chunk in indices.chunks(4) {
        let corners = |i: usize| surface.corners(chunk[i.min(chunk.len() - 1)]);
        let four = [corners(0), corners(1), corners(2), corners(3)];
        let corner = |i: usize| Vec3x4::of([four[0][i], four[1][i], four[2][i], four[3][i]]) - origin.widen();
        let (a, b, c, centre) = (corner(0), corner(1), corner(2), centre.widen());
        let gaps = |axes: Vec3x4| {
            let lowest = poses.iter().fold(Quad::splat(f32::MAX), |lowest, pose| pose.lowest(axes).lesser(lowest));
            lowest - a.dot(axes).greater(b.dot(axes)).greater(c.dot(axes))
        };
        let front = (b - a).cross(c - a).normalize();
        let behind = (centre - a).dot(front).below(Quad::zero());
        let face = Vec3x4::select(behind, -front, front);

        let from = |side| centre - nearest_on_segment(side, centre);
        let shorter = |u: Vec3x4, v: Vec3x4| Vec3x4::select(u.length_squared().below(v.length_squared()), u, v);
        let slant = shorter(shorter(from([a, b]), from([b, c])), from([c, a])).normalize();

        let (over_face, over_side) = (gaps(face), gaps(slant));
        let guesses = Vec3x4::select(over_side.above(over_face), slant, face);
        let near = Quad::bits(over_face.greater(over_side).at_most(Quad::splat(margin)));
        let mut passed = (near | if solid { Quad::bits(behind) } else { 0 }) & ((1 << chunk.len()) - 1);
        while passed != 0 {
            let lane = passed.trailing_zeros() as usize;
            visit(chunk[lane], guesses.lane(lane));
            passed &= passed - 1;
        }
    }
}
