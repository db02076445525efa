//! Where two features overlap as seen along a direction, four sides at a time and without branches.
//!
//! The corners of the overlap are the ends of what is left of one feature's sides within the other, and those of the
//! other's corners that are within the first. Points come with a bit for each lane that holds one.

use super::feature::Feature;
use crate::geometry::{Four, Quad, Sides, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// Sides are cut to a face that is this many metres wider than it is, and corners must be half as far within one. So
/// rounding can neither lose nor double a corner that two faces share.
const OVERHANG: f32 = 1e-4;

/// The planes that stand on four sides of a face.
struct Walls {
    inward: Vec3x4,
    offsets: Quad,
}

impl Walls {
    #[inline(always)]
    fn on(sides: &Sides, outward: Vec3, overhang: f32) -> Self {
        let inward = outward.widen().cross(sides.to - sides.from);
        Self { inward, offsets: inward.dot(sides.from) - inward.length() * Quad::splat(overhang) }
    }

    /// Positive for the points that are inside the wall in `lane`.
    #[inline(always)]
    fn insets(&self, lane: usize, points: Vec3x4) -> Quad {
        points.dot(self.inward.pick([lane; 4])) - self.offsets.pick([lane; 4])
    }
}

/// What is left of four sides in the space over a face, found by the method of Liang and Barsky.
pub struct Cut<'a> {
    sides: &'a Sides,
    /// How far along each side it starts and ends.
    entry: Quad,
    exit: Quad,
}

impl<'a> Cut<'a> {
    #[inline(always)]
    pub fn of(sides: &'a Sides, face: &Feature, outward: Vec3) -> Self {
        let (zero, one) = (Quad::zero(), Quad::one());
        let (mut entry, mut exit) = (zero, one);
        for bounds in &face.sides {
            let walls = Walls::on(bounds, outward, OVERHANG);
            for lane in 0..4 {
                let (start, end) = (walls.insets(lane, sides.from), walls.insets(lane, sides.to));
                let crossing = start / (start - end);
                entry = crossing.only(start.below(zero)).greater(entry);
                // `lesser` passes over a NaN.
                exit = crossing.nan_where(zero.at_most(end)).lesser(exit);
            }
        }
        Self { sides, entry, exit }
    }

    /// Whether nothing was cut off.
    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        !Quad::any(self.entry.above(Quad::zero()) | self.exit.below(Quad::one()))
    }

    #[inline(always)]
    pub fn entries(&self) -> (Vec3x4, u32) {
        (self.sides.from.lerp(self.sides.to, self.entry), Quad::bits(self.entry.at_most(self.exit)))
    }

    /// Only of the sides that are cut short: the others end where the next begins.
    #[inline(always)]
    pub fn exits(&self) -> Option<(Vec3x4, u32)> {
        let short = Quad::bits(self.entry.at_most(self.exit) & self.exit.below(Quad::one()));
        (short != 0).then(|| (self.sides.from.lerp(self.sides.to, self.exit), short))
    }
}

/// Which of the corners are over `face`.
#[inline(always)]
pub fn corners_within(corners: Vec3x4, face: &Feature, outward: Vec3) -> u32 {
    let mut inset = Quad::one();
    for bounds in &face.sides {
        let walls = Walls::on(bounds, outward, -0.5 * OVERHANG);
        inset = (0..4).fold(inset, |inset, lane| walls.insets(lane, corners).lesser(inset));
    }
    Quad::bits(inset.above(Quad::zero()))
}
