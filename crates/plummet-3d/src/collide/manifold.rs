//! From an axis to points of contact, by clipping the two features that face each other along it.

use super::axis::Axis;
use super::feature::Feature;
use super::round::nearest_on_segment;
use super::solid::{Placed, Solid};
use super::{FACE_PREFERENCE, PatchPoint};
use crate::geometry::{Convex, Core};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// The cosine of the steepest angle from the normal at which a face still bounds the contact. Separations measured
/// to a steeper one would magnify every error.
const FACING: f32 = 0.2;

/// Two lines lie along each other where they are less than this many metres apart sideways, plus a tenth of their
/// rounding.
const ALONGSIDE: f32 = 0.005;

/// Makes points of contact, not yet cut down to four.
#[derive(Default)]
pub struct Clipper {
    pub points: Vec<PatchPoint>,
    a: Feature,
    b: Feature,
    spare: Vec<Vec3>,
}

/// Collects points of B's core as points of contact.
struct Sink<'a> {
    points: &'a mut Vec<PatchPoint>,
    axis: &'a Axis,
    margin: f32,
    rounding_b: f32,
    /// Of both shapes together.
    rounding: f32,
    least: f32,
}

impl Sink<'_> {
    #[inline]
    fn add(&mut self, on_b: Vec3, between_cores: f32) {
        let separation = (between_cores - self.rounding).greater(self.axis.distance);
        if separation <= self.margin {
            self.least = self.least.lesser(separation);
            self.points.push(PatchPoint { position: on_b - self.axis.normal * self.rounding_b, separation });
        }
    }
}

impl Clipper {
    /// [`Clipper::clip`], starting from no points.
    #[inline]
    pub fn convex_pair(&mut self, a: &Convex, b: &Placed, axis: &Axis, margin: f32) -> bool {
        self.points.clear();
        self.clip(a, b, axis, margin)
    }

    /// Adds the points within `margin`. Returns whether one of them is as near as the axis says, which is so whenever
    /// the axis has a point.
    #[inline]
    pub fn clip(&mut self, a: &impl Solid, b: &Placed, axis: &Axis, margin: f32) -> bool {
        let (rounding_b, rounding) = (b.rounding(), a.rounding() + b.rounding());
        let mut sink = Sink { points: &mut self.points, axis, margin, rounding_b, rounding, least: f32::MAX };
        if axis.point.is_none() || !matches!(b.convex.core, Core::Point) {
            a.feature(axis.normal, &mut self.a);
            b.feature(-axis.normal, &mut self.b);
            meet(&mut self.a, &mut self.b, &mut self.spare, &mut sink);
        }
        let found = sink.least <= axis.distance + 2.0 * FACE_PREFERENCE;
        if let (false, Some(point)) = (found, axis.point) {
            sink.points.push(PatchPoint { position: point - axis.normal * rounding_b, separation: axis.distance });
        }
        found || axis.point.is_some()
    }

    /// Becomes the points of `b` that are within `margin` of y = 0, of which `lowest` is known to be one.
    pub fn over_plane(&mut self, b: &Placed, lowest: Vec3, margin: f32) {
        let over_plane = |position: Vec3| PatchPoint { position, separation: position.y };
        self.points.clear();
        self.corners(b, Vec3::Y, |position| (position.y <= margin).then(|| over_plane(position)));
        if self.points.iter().all(|point| point.separation > lowest.y + FACE_PREFERENCE) {
            self.points.push(over_plane(lowest));
        }
    }

    /// Adds what `admit` makes of each corner of the feature that `b` turns against `normal`, rounding included.
    pub fn corners(&mut self, b: &Placed, normal: Vec3, admit: impl Fn(Vec3) -> Option<PatchPoint>) {
        b.feature(-normal, &mut self.b);
        self.points.extend(self.b.points.iter().filter_map(|&corner| admit(corner - normal * b.rounding())));
    }
}

/// Finds where two features overlap as seen along the normal.
fn meet(a: &mut Feature, b: &mut Feature, spare: &mut Vec<Vec3>, sink: &mut Sink) {
    let normal = sink.axis.normal;
    let (facing_a, facing_b) = (a.normal.dot(normal), -b.normal.dot(normal));
    if a.points.len().min(b.points.len()) == 2 && facing_a.greater(facing_b) < 0.9999 && side_by_side(a, b, sink) {
        return;
    }
    if facing_a >= FACING.greater(facing_b - 1e-6) {
        cut_to(a, normal, &mut b.points, spare);
        let (base, slope) = (a.points[0], a.normal / facing_a);
        b.points.iter().for_each(|&point| sink.add(point, (point - base).dot(slope)));
    } else if facing_b >= FACING {
        cut_to(b, -normal, &mut a.points, spare);
        let (base, slope) = (b.points[0], b.normal / facing_b);
        for &point in &a.points {
            let gap = (point - base).dot(slope);
            sink.add(point + normal * gap, gap);
        }
    }
}

/// Adds both ends of the stretch along which a line lies beside another line or a polygon's side, if it does.
/// Clipping would leave it to chance how much of the line is inside.
fn side_by_side(a: &Feature, b: &Feature, sink: &mut Sink) -> bool {
    let (normal, Some(nearest)) = (sink.axis.normal, sink.axis.point) else { return false };
    let line_a = side_nearest(a, nearest - normal * (sink.axis.distance + sink.rounding));
    let line_b = side_nearest(b, nearest);
    let along = line_a[1] - line_a[0];
    let [start, end] = line_b.map(|point| (point - line_a[0]).dot(along));
    let [from, to] = [start, end].map(|place| place.within(0.0, along.length_squared()));
    if (to - from).abs() <= 1e-4 * along.length_squared() {
        return false;
    }
    let ends = [from, to].map(|place| {
        let on_b = line_b[0].lerp(line_b[1], (place - start) / (end - start));
        (on_b, on_b - (line_a[0] + along * (place / along.length_squared())))
    });
    let slack = ALONGSIDE + 0.1 * sink.rounding;
    let across = along.cross(normal).normalize();
    let beside = ends.iter().all(|(_, offset)| offset.dot(across).abs() <= slack);
    if beside {
        ends.into_iter().for_each(|(on_b, offset)| sink.add(on_b, offset.dot(normal)));
    }
    beside
}

/// The line itself, or the polygon's side that passes nearest to `point`.
fn side_nearest(feature: &Feature, point: Vec3) -> [Vec3; 2] {
    if let [start, end] = feature.points[..] {
        return [start, end];
    }
    let (mut best, mut least) = ([point; 2], f32::MAX);
    for side in feature.sides() {
        let square = (nearest_on_segment(side, point) - point).length_squared();
        if square < least {
            (best, least) = (side, square);
        }
    }
    best
}

/// Cuts a point, a line or a polygon down to what is over `face` as seen along `outward`.
fn cut_to(face: &Feature, outward: Vec3, points: &mut Vec<Vec3>, spare: &mut Vec<Vec3>) {
    for [start, end] in face.sides() {
        let inward = outward.cross(end - start);
        let inset = |point: Vec3| (point - start).dot(inward);
        if points.iter().fold(true, |inside, &point| inside & (inset(point) >= 0.0)) {
            continue;
        }
        // Sutherland and Hodgman's step. A line has no side that closes it.
        spare.clear();
        let mut previous = points[if points.len() > 2 { points.len() - 1 } else { 0 }];
        let mut before = inset(previous);
        for &point in points.iter() {
            let now = inset(point);
            if before * now < 0.0 {
                spare.push(previous.lerp(point, before / (before - now)));
            }
            if now >= 0.0 {
                spare.push(point);
            }
            (previous, before) = (point, now);
        }
        std::mem::swap(points, spare);
    }
}
