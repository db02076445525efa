//! A first look at a surface's triangles, four at a time, that rules out most of those out of reach.

use super::round::nearest_on_segment;
use super::solid::{Placed, Solid};
use crate::geometry::{Four, Quad, Surface, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// A triangle's nine coordinates in order, and its index.
#[derive(Clone, Copy)]
struct Entry([Quad; 2], f32, u32);

/// The triangles that a search has named. They are copied as they come, so that their cache misses overlap.
pub struct Sieve(Vec<Entry>);

impl Default for Sieve {
    fn default() -> Self {
        Self(Vec::with_capacity(512))
    }
}

impl Sieve {
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, surface: &Surface, index: u32) {
        let [a, b, c] = surface.corners(index);
        self.0.push(Entry([Quad::new([a.x, a.y, a.z, b.x]), Quad::new([b.y, b.z, c.x, c.y])], c.z, index));
    }

    /// Visits the triangles that may be within `margin` of a shape in one of its `poses` or on a straight way between
    /// them, each with a guess at the axis. Poses are measured from `origin`.
    ///
    /// Two axes are tried: the triangle's normal, and the direction from its outline to the shape's centre. If
    /// `solid`, triangles that have the centre behind them always pass.
    #[inline]
    pub fn sift<const N: usize>(
        &self,
        poses: [&Placed; N],
        origin: Vec3,
        margin: f32,
        solid: bool,
        mut visit: impl FnMut(u32, Vec3),
    ) {
        for chunk in self.0.chunks(4) {
            let (passed, guesses) = sift_four(chunk, poses, origin, margin, solid);
            let mut passed = passed & ((1 << chunk.len()) - 1);
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize;
                visit(chunk[lane].2, guesses.lane(lane));
                passed &= passed - 1;
            }
        }
    }
}

#[inline(always)]
fn sift_four<const N: usize>(
    chunk: &[Entry],
    poses: [&Placed; N],
    origin: Vec3,
    margin: f32,
    solid: bool,
) -> (u32, Vec3x4) {
    let [a, b, c] = corners(chunk);
    let (a, b, c, centre) = (a - origin.widen(), b - origin.widen(), c - origin.widen(), poses[0].centre().widen());
    let margin = Quad::splat(margin);

    let front = (b - a).cross(c - a);
    let behind = (centre - a).dot(front).below(Quad::zero());
    let face = front * (Quad::select(behind, -Quad::one(), Quad::one()) * front.length().inverse_or_zero());
    let over_face = gaps(poses, [a, b, c], face);
    let sunk = if solid { Quad::bits(behind) } else { 0 };
    if !Quad::any(over_face.at_most(margin)) {
        return (sunk, face);
    }

    let from = |side| centre - nearest_on_segment(side, centre);
    let shorter = |u: Vec3x4, v: Vec3x4| Vec3x4::select(u.length_squared().below(v.length_squared()), u, v);
    let slant = shorter(shorter(from([a, b]), from([b, c])), from([c, a])).normalize();
    let over_side = gaps(poses, [a, b, c], slant);
    let near = Quad::bits(over_face.greater(over_side).at_most(margin));
    (near | sunk, Vec3x4::select(over_side.above(over_face), slant, face))
}

/// The last triangle is repeated if there are fewer than four.
#[inline(always)]
fn corners(chunk: &[Entry]) -> [Vec3x4; 3] {
    let last = chunk.len() - 1;
    let (p, q, r, s) = (&chunk[0], &chunk[last.min(1)], &chunk[last.min(2)], &chunk[last]);
    let [ax, ay, az, bx] = Quad::transpose([p.0[0], q.0[0], r.0[0], s.0[0]]);
    let [by, bz, cx, cy] = Quad::transpose([p.0[1], q.0[1], r.0[1], s.0[1]]);
    [Vec3x4::new(ax, ay, az), Vec3x4::new(bx, by, bz), Vec3x4::new(cx, cy, Quad::new([p.1, q.1, r.1, s.1]))]
}

#[inline(always)]
fn gaps<const N: usize>(poses: [&Placed; N], [a, b, c]: [Vec3x4; 3], axes: Vec3x4) -> Quad {
    let mut lowest = Quad::splat(f32::MAX);
    for pose in poses {
        lowest = pose.lowest(axes).lesser(lowest);
    }
    lowest - a.dot(axes).greater(b.dot(axes)).greater(c.dot(axes))
}
