//! The one or two points at which convex solids touch.

use super::Frame;
use super::axis::{Axis, facing, facing_edges};
use crate::geometry::Convex;
use plummet_core::Vec2;
use plummet_core::math::Real;
use plummet_core::rigid::{Patch, PatchPoint};

/// Two points that are closer than this, in metres, are one.
const SAME_POINT: f32 = 1e-5;
/// Rounded corners that meet at a smaller cosine than this to the nearest edge do not lie on it.
const ON_EDGE: f32 = 0.999;

/// A point of B's surface, and its separation.
pub type Spot = (Vec2, f32);

#[derive(Clone, Copy)]
pub struct Touch {
    pub normal: Vec2,
    /// The deeper one first.
    pub spots: (Spot, Option<Spot>),
    pub segment: u32,
}

impl Touch {
    /// Without a second point that is beyond the margin.
    #[inline(always)]
    pub fn new(normal: Vec2, [a, b]: [Spot; 2], margin: f32) -> Self {
        let (deeper, other) = if b.1 < a.1 { (b, a) } else { (a, b) };
        let is_wanted = other.1 <= margin && normal.cross(other.0 - deeper.0).abs() > SAME_POINT;
        Self { normal, spots: (deeper, is_wanted.then_some(other)), segment: u32::MAX }
    }

    #[inline(always)]
    pub fn write(&self, patch: &mut Patch) {
        let (first, second) = self.spots;
        (patch.normal, patch.count, patch.triangle) =
            (self.normal.lifted(), 1 + usize::from(second.is_some()), self.segment);
        for (point, (position, separation)) in patch.points.iter_mut().zip([first, second.unwrap_or(first)]) {
            *point = PatchPoint { position: position.lifted(), separation };
        }
    }
}

#[inline(always)]
pub fn of_solids(a: Convex, b: Convex, frame: Frame, axis: &Axis, margin: f32) -> Touch {
    let lone = |core: Vec2| Touch {
        normal: axis.normal,
        spots: ((core - axis.normal * b.radius, axis.distance), None),
        segment: u32::MAX,
    };
    if b.corners.len() == 1 {
        return lone(frame.origin);
    }
    let ([on_a, on_b], radii) = (facing_edges(a, b, frame, axis), a.radius + b.radius);
    let normal = if axis.on_b { -(frame.turn * b.corners[axis.edge].normal) } else { a.corners[axis.edge].normal };
    let spots = match axis.on_b {
        true => clip(on_a, on_b)
            .map(|ends| ends.map(|end| (end, normal.dot(on_b[0] - end))).map(|(end, gap)| (end + normal * gap, gap))),
        false => clip(on_b, on_a).map(|ends| ends.map(|end| (end, normal.dot(end - on_a[0])))),
    };
    match spots.filter(|_| radii == 0.0 || axis.normal.dot(normal) > ON_EDGE) {
        Some(spots) => Touch::new(normal, spots.map(|(core, gap)| (core - normal * b.radius, gap - radii)), margin),
        None if axis.on_b => lone(axis.tip.unwrap_or(a.corners[axis.corner].at + normal * (axis.distance + radii))),
        None => lone(axis.tip.unwrap_or(frame.place(b.corners[axis.corner].at))),
    }
}

#[inline]
pub fn on_plane(b: Convex, frame: Frame, axis: &Axis, margin: f32) -> Touch {
    let edge = b.edge(facing(b, axis.corner, frame.turn.inverse() * Vec2::Y));
    Touch::new(Vec2::Y, edge.map(|end| frame.place(end) - Vec2::Y * b.radius).map(|point| (point, point.y)), margin)
}

/// B against the side of a segment that has this normal, as far as it is over the segment.
pub fn over_segment(ends: [Vec2; 2], normal: Vec2, b: Convex, frame: Frame, margin: f32) -> Option<Touch> {
    let direction = frame.turn.inverse() * normal;
    let edge = b.edge(facing(b, b.lowest(direction).0, direction)).map(|end| frame.place(end));
    let points = clip(edge, ends)?.map(|core| core - normal * b.radius);
    Some(Touch::new(normal, points.map(|point| (point, normal.dot(point - ends[0]))), margin))
}

/// The part of an edge that is beside a `base`.
#[inline(always)]
fn clip(edge: [Vec2; 2], base: [Vec2; 2]) -> Option<[Vec2; 2]> {
    let side = base[1] - base[0];
    let (length, [from, to]) = (side.length_squared(), edge.map(|end| side.dot(end - base[0])));
    let kept = |end: Vec2, along: f32| match along.within(0.0, length) {
        within if within == along => end,
        within => edge[0].lerp(edge[1], (within - from) / (to - from)),
    };
    (from.lesser(to) <= length && from.greater(to) >= 0.0).then(|| [kept(edge[0], from), kept(edge[1], to)])
}
