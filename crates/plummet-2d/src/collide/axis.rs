//! The axis that best parts two convex solids.
//!
//! While their cores overlap it is the normal of an edge. Otherwise the edge that parts them best, and the edge of the other
//! that faces it, hold the nearest points.

use super::Frame;
use crate::geometry::Convex;
use plummet_core::Vec2;
use plummet_core::math::Real;
use plummet_core::rigid::Gap;

/// In metres. An edge of B has to be better than A's best by this much, so that a resting pair keeps its choice.
const LOYALTY: f32 = 5e-5;
/// Cores that are closer than this, in metres, have no direction between them that rounding would not upset.
const TOUCHING: f32 = 1e-5;
/// Against a polygon of more corners than this, the lowest is found by walking on from the last.
const FEW_CORNERS: usize = 8;

#[derive(Clone, Copy)]
pub struct Axis {
    /// Negative in overlap.
    pub distance: f32,
    /// From A to B.
    pub normal: Vec2,
    /// Whether the edge that parts them best is B's, that edge, and the other's corner that is deepest behind it.
    pub on_b: bool,
    pub edge: usize,
    pub corner: usize,
    /// The nearest point of B's core, if it faces a corner of A instead of an edge.
    pub tip: Option<Vec2>,
}

impl Axis {
    pub fn gap(&self) -> Gap {
        Gap { distance: self.distance, normal: self.normal.lifted() }
    }
}

/// For B in this frame. A distance over `limit` may fall short of the true one.
#[inline]
pub fn between(a: Convex, b: Convex, frame: Frame, limit: f32) -> Axis {
    let radii = a.radius + b.radius;
    if a.corners.len() == 1 && b.corners.len() == 1 {
        let length = frame.origin.length();
        let normal = if length > 1e-12 { frame.origin / length } else { Vec2::Y };
        return Axis { distance: length - radii, normal, on_b: false, edge: 0, corner: 0, tip: Some(frame.origin) };
    }
    let mut axis = best_edge(a, b, frame);
    if axis.distance - radii <= limit && b.corners.len() > 1 {
        let other = best_edge(b, a, frame.inverse());
        if other.distance > axis.distance + LOYALTY {
            axis = Axis { normal: -(frame.turn * other.normal), on_b: true, ..other };
        }
    }
    if axis.distance - radii <= limit && axis.distance > -TOUCHING {
        axis = round_corners(a, b, frame, axis);
    }
    Axis { distance: axis.distance - radii, ..axis }
}

#[inline]
pub fn over_plane(b: Convex, frame: Frame) -> Axis {
    let (corner, height) = b.lowest(frame.turn.inverse() * Vec2::Y);
    Axis { distance: frame.origin.y + height - b.radius, normal: Vec2::Y, on_b: false, edge: 0, corner, tip: None }
}

/// Of the edges of `own`, against the core of `other` in this frame.
#[inline(always)]
fn best_edge(own: Convex, other: Convex, frame: Frame) -> Axis {
    let (mut best, mut lowest) = ((f32::MIN, 0, 0), (0, 0.0));
    for (edge, corner) in own.corners.iter().enumerate().filter(|_| own.corners.len() > 1) {
        let direction = frame.turn.inverse() * corner.normal;
        let is_walked = edge > 0 && other.corners.len() > FEW_CORNERS && own.corners.len() > FEW_CORNERS;
        lowest = if is_walked { walk(other, lowest.0, direction) } else { other.lowest(direction) };
        let distance = corner.normal.dot(frame.origin - corner.at) + lowest.1;
        best = if distance > best.0 { (distance, edge, lowest.0) } else { best };
    }
    let (distance, edge, corner) = best;
    Axis { distance, normal: own.corners[edge].normal, on_b: false, edge, corner, tip: None }
}

/// The lowest corner along a direction that has turned by less than half a turn since `corner` was.
fn walk(convex: Convex, mut corner: usize, direction: Vec2) -> (usize, f32) {
    for _ in convex.corners {
        if convex.corners[corner].normal.cross(direction) >= 0.0 {
            break;
        }
        corner = convex.after(corner);
    }
    (corner, convex.corners[corner].at.dot(direction))
}

/// The edge at `corner` that most nearly faces against `normal`.
#[inline(always)]
pub fn facing(convex: Convex, corner: usize, normal: Vec2) -> usize {
    let before = convex.before(corner);
    if convex.corners[before].normal.dot(normal) < convex.corners[corner].normal.dot(normal) { before } else { corner }
}

/// The edges of A and of B that the axis lies between, in A's frame. A circle's has no length.
#[inline(always)]
pub fn facing_edges(a: Convex, b: Convex, frame: Frame, axis: &Axis) -> [[Vec2; 2]; 2] {
    let (on_a, on_b) = match axis.on_b {
        true => (facing(a, axis.corner, frame.turn * b.corners[axis.edge].normal), axis.edge),
        false => (axis.edge, facing(b, axis.corner, frame.turn.inverse() * a.corners[axis.edge].normal)),
    };
    [a.edge(on_a), b.edge(on_b).map(|end| frame.place(end))]
}

/// Makes the distance between cores exact where two corners are nearest.
#[inline(always)]
fn round_corners(a: Convex, b: Convex, frame: Frame, axis: Axis) -> Axis {
    let ([from, to], deepest) = match axis.on_b {
        true => (b.edge(axis.edge).map(|end| frame.place(end)), a.corners[axis.corner].at),
        false => (a.edge(axis.edge), frame.place(b.corners[axis.corner].at)),
    };
    if (0.0..=(to - from).length_squared()).contains(&(deepest - from).dot(to - from)) {
        return axis;
    }
    let [on_a, on_b] = facing_edges(a, b, frame, &axis);
    let ([a0, a1], [b0, b1]) = (on_a.map(|end| (end, foot(end, on_b))), on_b.map(|end| (foot(end, on_a), end)));
    let apart = |(from, to): (Vec2, Vec2)| (to - from).length_squared();
    let (from, to) =
        [a1, b0, b1].into_iter().fold(a0, |best, next| if apart(next) < apart(best) { next } else { best });
    match from.distance(to) {
        distance if distance > axis.distance.greater(0.0) + TOUCHING => {
            Axis { distance, normal: (to - from) / distance, tip: Some(to), ..axis }
        }
        _ => axis,
    }
}

/// The nearest point of a segment.
#[inline(always)]
fn foot(point: Vec2, [from, to]: [Vec2; 2]) -> Vec2 {
    let side = to - from;
    from + side * ((point - from).dot(side) * side.length_squared().inverse_or_zero()).within(0.0, 1.0)
}
