//! From an axis to points of contact, by clipping the two features that face each other along it.

use super::FACE_PREFERENCE;
use super::axis::Axis;
use super::clip::{Cut, corners_within};
use super::feature::Feature;
use super::points::Points;
use super::round::nearest_on_segment;
use super::solid::{Placed, Solid};
use crate::geometry::{Core, Four, Quad, Sides, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::PatchPoint;

/// The cosine of the steepest angle from the normal at which a face still bounds the contact. Separations measured
/// to a steeper one would magnify every error.
const FACING: f32 = 0.2;

/// Two lines lie along each other where they are less than this many metres apart sideways, plus a tenth of their
/// rounding.
const ALONGSIDE: f32 = 0.005;

/// Makes points of contact, not yet cut down to four.
#[derive(Default)]
pub struct Clipper {
    pub points: Points,
    a: Feature,
    b: Feature,
}

/// Collects points of B's core as points of contact.
struct Sink<'a> {
    points: &'a mut Points,
    axis: &'a Axis,
    margin: f32,
    /// From B's surface.
    to_core: Vec3x4,
    /// Of both shapes together.
    rounding: f32,
    /// Whether some point is as near as the axis says.
    found: bool,
}

impl Sink<'_> {
    /// Adds the lanes that have a bit in `wanted`.
    #[inline(always)]
    fn add(&mut self, on_b: Vec3x4, between_cores: Quad, wanted: u32) {
        let separations = Quad::splat(self.axis.distance).greater(between_cores - Quad::splat(self.rounding));
        let within = |limit: f32| Quad::bits(separations.at_most(Quad::splat(limit)));
        let wanted = wanted & within(self.margin);
        self.found |= wanted & within(self.axis.distance + 2.0 * FACE_PREFERENCE) != 0;
        self.points.push_four(on_b - self.to_core, separations, wanted);
    }

    /// Adds the places on the face `b` that are over points of A.
    #[inline(always)]
    fn add_from_a(&mut self, on_a: Vec3x4, b: &Feature, facing_b: f32, wanted: u32) {
        if wanted != 0 {
            let gaps = Slope::of(b, facing_b).heights(on_a);
            self.add(on_a + self.axis.normal.widen() * gaps, gaps, wanted);
        }
    }

    /// Adds the corners of the part of `b` that is over the face `a`.
    #[inline(always)]
    fn cut_b_to_a(&mut self, a: &Feature, b: &Feature, [facing_a, facing_b]: [f32; 2]) {
        let plane = Slope::of(a, facing_a);
        let mut whole = true;
        for (sides, used) in b.fours() {
            let cut = Cut::of(sides, a, self.axis.normal);
            whole &= cut.is_whole();
            let (entries, wanted) = cut.entries();
            self.add(entries, plane.heights(entries), wanted & used);
            if let Some((exits, wanted)) = cut.exits().filter(|_| b.count > 2) {
                self.add(exits, plane.heights(exits), wanted & used);
            }
        }
        if !whole && b.count > 2 {
            for (sides, used) in a.fours() {
                self.add_from_a(sides.from, b, facing_b, used & corners_within(sides.from, b, -self.axis.normal));
            }
        }
    }

    /// For when `a` is a line, or too steep to measure from: adds where its outline is under the face `b`.
    #[inline(never)]
    fn cut_a_to_b(&mut self, a: &Feature, b: &Feature, facing_b: f32) {
        for (sides, used) in a.fours() {
            let cut = Cut::of(sides, b, -self.axis.normal);
            for (points, wanted) in [cut.entries()].into_iter().chain(cut.exits().filter(|_| a.count > 2)) {
                self.add_from_a(points, b, facing_b, wanted & used);
            }
        }
    }
}

/// A face's plane, from which heights are measured along the axis.
struct Slope {
    base: Vec3x4,
    gradient: Vec3x4,
}

impl Slope {
    /// `facing` is the cosine between the face's normal and the axis.
    #[inline(always)]
    fn of(face: &Feature, facing: f32) -> Self {
        Self { base: face.sides[0].from.pick([0; 4]), gradient: face.normal.widen() / Quad::splat(facing) }
    }

    #[inline(always)]
    fn heights(&self, points: Vec3x4) -> Quad {
        (points - self.base).dot(self.gradient)
    }
}

impl Clipper {
    /// [`Clipper::clip`], starting from no points. The axis becomes a face's normal if that does about as well.
    #[inline]
    pub fn convex_pair(&mut self, a: &impl Solid, b: &Placed, axis: &mut Axis, margin: f32) -> bool {
        self.points.clear();
        a.feature(axis.normal, &mut self.a);
        let on_a = axis.prefer(self.a.normal, a, b);
        b.feature(-axis.normal, &mut self.b);
        if !on_a && axis.prefer(-self.b.normal, a, b) && !a.is_polyhedral() {
            a.feature(axis.normal, &mut self.a);
        }
        self.meet(axis, margin, a.rounding(), b.rounding())
    }

    /// Adds the points within `margin`. Returns whether one of them is as near as the axis says, which is so whenever
    /// the axis has a point.
    #[inline]
    pub fn clip(&mut self, a: &impl Solid, b: &Placed, axis: &Axis, margin: f32) -> bool {
        if let (Core::Point, Some(point)) = (&b.convex.core, axis.contact(b.rounding())) {
            self.points.push(point);
            return true;
        }
        a.feature(axis.normal, &mut self.a);
        b.feature(-axis.normal, &mut self.b);
        self.meet(axis, margin, a.rounding(), b.rounding())
    }

    /// Becomes the points of `b` that are within `margin` of y = 0, of which `lowest` is known to be one.
    pub fn over_plane(&mut self, b: &Placed, lowest: Vec3, margin: f32) {
        self.points.clear();
        self.corners(b, Vec3::Y, |corners| (corners.y, Quad::bits(corners.y.at_most(Quad::splat(margin)))));
        if self.points.all().iter().all(|point| point.separation() > lowest.y + FACE_PREFERENCE) {
            self.points.push(PatchPoint { position: lowest, separation: lowest.y });
        }
    }

    /// Adds corners of the feature that `b` turns against `normal`, rounding included. `admit` gives their
    /// separations, and a bit for each that is wanted.
    pub fn corners(&mut self, b: &Placed, normal: Vec3, admit: impl Fn(Vec3x4) -> (Quad, u32)) {
        b.feature(-normal, &mut self.b);
        for (sides, used) in self.b.fours() {
            let corners = sides.from - (normal * b.rounding()).widen();
            let (separations, wanted) = admit(corners);
            self.points.push_four(corners, separations, wanted & used);
        }
    }

    /// Adds the corners of where the two features overlap as seen along the normal.
    fn meet(&mut self, axis: &Axis, margin: f32, rounding_a: f32, rounding_b: f32) -> bool {
        let Self { points, a, b } = self;
        let to_core = (axis.normal * rounding_b).widen();
        let mut sink = Sink { points, axis, margin, to_core, rounding: rounding_a + rounding_b, found: false };
        let normal = axis.normal;
        let (facing_a, facing_b) = (a.normal.dot(normal), -b.normal.dot(normal));
        let in_line = a.count.min(b.count) == 2 && facing_a.greater(facing_b) < 0.9999 && side_by_side(a, b, &mut sink);
        if !in_line && facing_a >= FACING {
            sink.cut_b_to_a(a, b, [facing_a, facing_b]);
        } else if !in_line && facing_b >= FACING {
            sink.cut_a_to_b(a, b, facing_b);
        }
        if let (false, Some(point)) = (sink.found, axis.contact(rounding_b)) {
            sink.points.push(point);
        }
        sink.found || axis.point.is_some()
    }
}

/// Adds both ends of the stretch along which a line lies beside another line or a polygon's side, if it does.
/// Clipping would leave it to chance how much of the line is inside.
#[inline(never)]
fn side_by_side(a: &Feature, b: &Feature, sink: &mut Sink) -> bool {
    let (normal, Some(nearest)) = (sink.axis.normal, sink.axis.point) else { return false };
    let line_a = side_nearest(a, nearest - normal * (sink.axis.distance + sink.rounding));
    let line_b = side_nearest(b, nearest);
    let along = line_a[1] - line_a[0];
    let across = along.cross(normal);
    let (level, square) = (normal.cross(across), across.length_squared());
    let [start, end] = [(line_b[0] - line_a[0]).dot(level), (line_b[1] - line_a[0]).dot(level)];
    let [from, to] = [start.within(0.0, square), end.within(0.0, square)];
    // Most lines cross, and drift too far sideways in the stretch that they share.
    let (slack, shared) = ((ALONGSIDE + 0.1 * sink.rounding) * square.sqrt(), (to - from).abs());
    let drift = (line_b[1] - line_b[0]).dot(across).abs() * shared;
    if (drift > 2.0 * slack * (end - start).abs())
        | (shared <= 1e-4 * square)
        | (square < FACING * FACING * along.length_squared())
    {
        return false;
    }
    let places = Quad::new([from, to, from, to]);
    let on_b = line_b[0].widen().lerp(line_b[1].widen(), (places - Quad::splat(start)) / Quad::splat(end - start));
    let offsets = on_b - (line_a[0].widen() + along.widen() * (places / Quad::splat(square)));
    let beside = !Quad::any(offsets.dot(across.widen()).abs().above(Quad::splat(slack)));
    if beside {
        // A rounding falls away to the side.
        let aside = offsets.dot(across.widen());
        let fall = aside * aside * Quad::splat((2.0 * sink.rounding * square).inverse_or_zero());
        sink.add(on_b, offsets.dot(normal.widen()) + fall, 0b11);
    }
    beside
}

/// The line itself, or the polygon's side that passes nearest to `point`.
#[inline(always)]
fn side_nearest(feature: &Feature, point: Vec3) -> [Vec3; 2] {
    let squares =
        |&Sides { from, to }| (nearest_on_segment([from, to], point.widen()) - point.widen()).length_squared();
    let side = if feature.count == 2 { 0 } else { Quad::find_least(feature.sides.iter().map(squares)).0 };
    let Sides { from, to } = &feature.sides[side / 4];
    [from.lane(side), to.lane(side)]
}
