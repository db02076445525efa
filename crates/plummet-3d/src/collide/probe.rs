//! Whether a convex shape overlaps a geometry, and how far it can slide before it does.
//!
//! A slide follows the axis that best parts the two, for as long as that does, and then finds the next. It goes on
//! until they overlap by a thin skin, so that what is only brushed, such as the next tile of a floor, is not hit. The
//! distance given is the one at which they first touched.

use super::axis::{Axis, Search};
use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{Hint, Scratch, Work, surface};
use crate::geometry::{Convex, Geometry, Surface};
use plummet_core::math::Real;
use plummet_core::rigid::{Meeting, Slide};
use plummet_core::{Transform, Vec3};

/// In metres. Shapes that are thinner still have a skin to match.
const SKIN: f32 = 1e-4;
const LEAST_SKIN: f32 = 4e-6;
/// How many metres past a hit it is checked.
const LOOK_AHEAD: f32 = 0.01;
/// Polyhedra need a few, and a graze between curved shapes about fifteen.
const MAX_AXES: usize = 48;
/// A limit that has every search for an axis go on to the best.
const NO_LIMIT: f32 = 1e30;

/// How `b` overlaps `a`, if they are no more than `margin` apart.
pub fn overlap(a: &Geometry, b: &Convex, b_in_a: Transform, margin: f32, scratch: &mut Scratch) -> Option<Meeting> {
    let (b, work) = (Placed { convex: b, frame: Frame::from(b_in_a) }, &mut scratch.work);
    let axis = match a {
        Geometry::Convex(a) => between(&mut work.search, a, &b, margin, &mut Hint::default()),
        Geometry::Plane => over_plane(&b),
        // Contacts reach further under a heightfield than its box does.
        Geometry::Surface(surface) if !surface::bounds(&b).padded(margin).overlaps(surface.bounds()) => return None,
        Geometry::Surface(surface) => {
            let (gap, count) = surface::contacts(surface, &b, margin, work);
            let deepest = work.patches[..count].first().filter(|_| gap.distance <= margin)?;
            return Some(Meeting { depth: -gap.distance, normal: deepest.normal, triangle: Some(deepest.triangle) });
        }
    };
    (axis.distance <= margin).then_some(Meeting { depth: -axis.distance, normal: axis.normal, triangle: None })
}

/// How far `b` goes before it hits `a`.
pub fn slide(a: &Geometry, b: &Convex, slide: &Slide, scratch: &mut Scratch) -> Option<(f32, Meeting)> {
    let skin = (0.25 * (a.inner_radius() + b.inner_radius())).within(LEAST_SKIN, SKIN);
    let start = overlap(a, b, slide.start, 0.0, scratch);
    let depth = start.map_or(0.0, |start| start.depth);
    if depth > skin && !slide.escaping {
        return start.map(|start| (0.0, start));
    }
    let (run, work) =
        (Run { slide, b: Placed { convex: b, frame: slide.start.into() }, depth, skin }, &mut scratch.work);
    let mut hint = Hint::default();
    let (distance, normal, triangle) = match a {
        Geometry::Convex(a) => run.follow(slide.max, |b| between(&mut work.search, a, b, NO_LIMIT, &mut hint))?,
        Geometry::Plane => run.follow(slide.max, over_plane)?,
        Geometry::Surface(surface) => run.over_surface(surface, work)?,
    };
    Some((distance, Meeting { depth: depth.only(depth > skin), normal, triangle }))
}

fn between(search: &mut Search, a: &Convex, b: &Placed, limit: f32, hint: &mut Hint) -> Axis {
    match search.between(a, b, limit, hint) {
        // A bound on the cores' distance would make rounded corners square.
        Axis { point: None, distance, .. } if distance <= limit && a.rounding + b.rounding() > 0.0 => {
            search.general(a, b, limit, hint)
        }
        axis => axis,
    }
}

fn over_plane(b: &Placed) -> Axis {
    Axis::bound(Vec3::Y, b.support(-Vec3::Y).y - b.rounding())
}

/// The distance, the normal and the triangle.
type Stop = (f32, Vec3, Option<u32>);

/// A slide that starts `depth` inside the geometry, and is stopped by going a `skin` deeper.
struct Run<'a> {
    slide: &'a Slide,
    b: Placed<'a>,
    depth: f32,
    skin: f32,
}

impl Run<'_> {
    fn at(&self, distance: f32) -> Placed<'_> {
        let origin = self.b.frame.origin + self.slide.direction * distance;
        Placed { frame: Frame { origin, ..self.b.frame }, ..self.b }
    }
    fn follow(&self, max: f32, mut axis_to: impl FnMut(&Placed) -> Axis) -> Option<Stop> {
        let (Slide { direction, length, .. }, mut axis) = (*self.slide, axis_to(&self.b));
        let level = axis.distance.lesser(-self.depth);
        let (mut gone, mut touch) = (0.0, (0.0, axis.normal, None));
        for _ in 0..MAX_AXES {
            let (gap, closing) = (axis.distance - level, -direction.dot(axis.normal));
            // The gap is convex along the way, so no axis puts the touch later than it is.
            if closing > 0.0 && gone + gap / closing >= touch.0 {
                touch = (gone + gap / closing, axis.normal, None);
            }
            if touch.0 > max {
                return None;
            }
            if gap <= -0.75 * self.skin {
                // A search may settle for an axis that is within a skin of the best. Further on, the best stands out.
                let ahead = axis_to(&self.at(gone + LOOK_AHEAD));
                axis = Axis::bound(ahead.normal, ahead.distance - LOOK_AHEAD * direction.dot(ahead.normal));
                if axis.distance - level <= -0.5 * self.skin {
                    break;
                }
                continue;
            }
            let next = gone + (gap + self.skin) / closing;
            if !(closing > 0.0 && next <= length + 2.0 * self.skin) {
                return None;
            }
            if std::mem::replace(&mut gone, next) == next {
                break;
            }
            axis = axis_to(&self.at(gone));
        }
        Some(touch)
    }

    fn over_surface(&self, surface: &Surface, work: &mut Work) -> Option<Stop> {
        let (bounds, origin) = (surface::bounds(&self.b).padded(2.0 * SKIN), self.b.frame.origin);
        // Measuring from the shape keeps precision far out on a large surface.
        let run = Run { b: Placed { frame: Frame { origin: Vec3::ZERO, ..self.b.frame }, ..self.b }, ..*self };
        let mut first: Option<Stop> = None;
        surface.cast(bounds.centre(), self.slide.direction, self.slide.max, bounds.size() * 0.5, |index, max| {
            let (facet, mut hint) = (Facet::new(surface.triangle(index), origin), Hint::default());
            let stop = run.follow(max, |b| work.search.over_triangle(&facet, b, NO_LIMIT, &mut hint));
            // A tie goes to the lower index, whichever is met first.
            let stop = stop.filter(|stop| first.is_none_or(|first| (stop.0, Some(index)) < (first.0, first.2)));
            first = stop.map(|(distance, normal, _)| (distance, normal, Some(index))).or(first);
            first.map_or(max, |first| first.0)
        });
        first
    }
}
