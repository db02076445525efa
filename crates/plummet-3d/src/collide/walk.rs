//! The quick way to the best axis between two polyhedral cores that are apart or overlap a little.
//!
//! This is GJK in single precision, started from the last call's simplex, with one change: it heads not for the origin
//! but for a target just outside B − A, under the best plane so far. So it also follows the boundary when the cores
//! overlap. An answer is given only once it is proved; the rest is left to [`super::gjk`] and [`super::epa`].

use super::axis::Axis;
use super::solid::{Placed, Solid};
use super::{FACE_PREFERENCE, Hint};
use crate::geometry::{Four, Quad, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// A warm start takes one or two, and a cold one about five.
const MAX_STEPS: usize = 14;

/// How many metres the target is kept from B − A, so that the direction between them is precise.
const STANDOFF: f32 = 2e-3;

/// A plane bounds B − A if no point is more than this many metres under it.
const TOLERANCE: f32 = 2e-5;

/// How many metres beside the axis the nearest point may be.
const ASIDE: f32 = 1e-4;

/// Four points of B − A, not all distinct.
struct Simplex {
    at: Vec3x4,
    /// The corners of A and of B that each comes from.
    corners: [[u16; 2]; 4],
}

/// The point of a simplex's boundary that is nearest to a target.
struct Nearest {
    /// It is on the triangle of this lane and the next two.
    lane: usize,
    /// The weights of those two.
    weights: [f32; 2],
    point: Vec3,
    /// From the target; of length 1, or else zero.
    normal: Vec3,
}

/// The best axis between the cores, or any that parts them by more than `limit`. The hint's normal must have length 1.
#[inline]
pub fn separate(a: &impl Solid, b: &Placed, limit: f32, hint: &mut Hint) -> Option<Axis> {
    let point = |[on_a, on_b]: [u16; 2]| b.corner(on_b) - a.corner(on_a);
    let lowest = |normal: Vec3| [a.corner_towards(normal), b.corner_towards(-normal)];
    let first = lowest(hint.normal);
    let mut best = point(first).dot(hint.normal);
    if best > limit {
        return Some(Axis::bound(hint.normal, best));
    }
    let [p, q, r] = hint.corners.unwrap_or([first; 3]);
    let mut simplex =
        Simplex { at: Vec3x4::of([point(p), point(q), point(r), point(first)]), corners: [p, q, r, first] };
    let mut target = hint.normal * (best - STANDOFF).lesser(0.0);
    for _ in 0..MAX_STEPS {
        let nearest = simplex.nearest(target);
        let (normal, spare) = (nearest.normal, (nearest.lane + 3) % 4);
        let corners = lowest(normal);
        let at = point(corners);
        let height = at.dot(normal);
        if normal == Vec3::ZERO {
            return None;
        }
        let kept = [0, 1, 2].map(|i| simplex.corners[(nearest.lane + i) % 4]);
        hint.corners = Some(kept);
        if height > limit {
            return Some(Axis::bound(normal, height));
        }
        let bounds = nearest.point.dot(normal) - height <= TOLERANCE;
        if bounds && nearest.point.cross(normal).length_squared() <= ASIDE * ASIDE {
            simplex.set(spare, b.centre() - a.centre(), corners);
            let proved = height >= -FACE_PREFERENCE || simplex.holds_ball(-height - FACE_PREFERENCE);
            let [p, q, r] = kept.map(|[_, on_b]| Solid::corner(b.convex, on_b));
            let on_b = b.frame.point_out(p + (q - p) * nearest.weights[0] + (r - p) * nearest.weights[1]);
            return proved.then_some(Axis::exact(normal, height, on_b));
        }
        if bounds || height > best {
            (best, hint.normal, target) = (height, normal, normal * (height - STANDOFF).lesser(0.0));
        }
        simplex.set(spare, at, corners);
    }
    None
}

impl Simplex {
    #[inline(always)]
    fn set(&mut self, lane: usize, at: Vec3, corners: [u16; 2]) {
        let chosen = (Quad::new([0.0, 1.0, 2.0, 3.0]) - Quad::splat(lane as u8 as f32)).abs().below(Quad::splat(0.5));
        self.at = Vec3x4::select(chosen, at.widen(), self.at);
        self.corners[lane] = corners;
    }

    /// Each lane searches one triangle and two of its sides, which between them are all six edges.
    #[inline(always)]
    fn nearest(&self, target: Vec3) -> Nearest {
        let (zero, one) = (Quad::zero(), Quad::one());
        let (start, u, v) = (self.at - target.widen(), self.at.next() - self.at, self.at.next().next() - self.at);
        let along = |side: Vec3x4| {
            let share = (-start.dot(side) / side.length_squared()).within(zero, one);
            (share, (start + side * share).length_squared())
        };
        let ((along_u, to_u), (along_v, to_v)) = (along(u), along(v));
        let across = u.cross(v);
        let (square, lever) = (across.length_squared(), across.cross(start));
        let (s, t) = (-lever.dot(v) / square, lever.dot(u) / square);
        let sound = square.above(u.length_squared() * v.length_squared() * Quad::splat(1e-9));
        let inside = sound & zero.at_most(s.lesser(t)) & (s + t).at_most(one);
        let on_u = to_u.at_most(to_v);
        let (s, t) = (Quad::select(inside, s, along_u.only(on_u)), Quad::select(inside, t, along_v.only(!on_u)));
        let offset = start + u * s + v * t;
        let direction = Vec3x4::select(inside, across * across.dot(start), offset);
        let lane = offset.length_squared().least_lane();
        let (point, normal) = (offset.lane(lane) + target, direction.normalize().lane(lane));
        Nearest { lane, weights: [s.lane(lane), t.lane(lane)], point, normal }
    }

    /// Whether the ball of `radius` about the origin is inside. If so, no axis has less overlap than that.
    #[inline(always)]
    fn holds_ball(&self, radius: f32) -> bool {
        let across = (self.at.next() - self.at).cross(self.at.next().next() - self.at);
        let heights = across.dot(self.at) * Quad::new([1.0, -1.0, 1.0, -1.0]);
        let needed = across.length() * Quad::splat(radius);
        (Quad::bits(heights.above(needed)) == 15) | (Quad::bits(heights.below(-needed)) == 15)
    }
}
