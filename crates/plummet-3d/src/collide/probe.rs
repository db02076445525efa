//! Whether a convex shape overlaps a geometry, and how far it can slide before it does.

use super::axis::{Axis, Search};
use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{Hint, Scratch, Work, surface};
use crate::geometry::{Convex, Geometry, Surface};
use plummet_core::math::Real;
use plummet_core::rigid::{Gap, Glide, Meeting, Slide};
use plummet_core::{Transform, Vec3};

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
    let start = overlap(a, b, slide.start, 0.0, scratch);
    let glide = Glide::new(slide, start.map_or(0.0, |start| start.depth), a.inner_radius() + b.inner_radius());
    if glide.starts_inside() && !slide.escaping {
        return start.map(|start| (0.0, start));
    }
    let (run, work) = (Run { glide, b: Placed { convex: b, frame: slide.start.into() } }, &mut scratch.work);
    let mut hint = Hint::default();
    let (distance, normal, triangle) = match a {
        Geometry::Convex(a) => run.follow(slide.max, |b| between(&mut work.search, a, b, NO_LIMIT, &mut hint))?,
        Geometry::Plane => run.follow(slide.max, over_plane)?,
        Geometry::Surface(surface) => run.over_surface(surface, work)?,
    };
    Some((distance, Meeting { depth: glide.depth.only(glide.starts_inside()), normal, triangle }))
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

/// A shape on its slide.
struct Run<'a> {
    glide: Glide<'a>,
    b: Placed<'a>,
}

impl Run<'_> {
    fn at(&self, distance: f32) -> Placed<'_> {
        let origin = self.b.frame.origin + self.glide.slide.direction * distance;
        Placed { frame: Frame { origin, ..self.b.frame }, ..self.b }
    }

    fn follow(&self, max: f32, mut axis_to: impl FnMut(&Placed) -> Axis) -> Option<Stop> {
        let axis_at = |gone: f32| {
            let Axis { distance, normal, .. } = axis_to(&self.at(gone));
            Gap { distance, normal }
        };
        self.glide.follow(max, axis_at).map(|(distance, normal)| (distance, normal, None))
    }

    fn over_surface(&self, surface: &Surface, work: &mut Work) -> Option<Stop> {
        let (bounds, origin) = (surface::bounds(&self.b).padded(Glide::MARGIN), self.b.frame.origin);
        // Measuring from the shape keeps precision far out on a large surface.
        let run = Run { b: Placed { frame: Frame { origin: Vec3::ZERO, ..self.b.frame }, ..self.b }, ..*self };
        let mut first: Option<Stop> = None;
        surface.cast(
            bounds.centre(),
            self.glide.slide.direction,
            self.glide.slide.max,
            bounds.size() * 0.5,
            |index, max| {
                let (facet, mut hint) = (Facet::new(surface.triangle(index), origin), Hint::default());
                let stop = run.follow(max, |b| work.search.over_triangle(&facet, b, NO_LIMIT, &mut hint));
                // A tie goes to the lower index, whichever is met first.
                let stop = stop.filter(|stop| first.is_none_or(|first| (stop.0, Some(index)) < (first.0, first.2)));
                first = stop.map(|(distance, normal, _)| (distance, normal, Some(index))).or(first);
                first.map_or(max, |first| first.0)
            },
        );
        first
    }
}
