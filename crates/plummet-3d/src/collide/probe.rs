//! Whether a convex shape overlaps a geometry, and how far it can slide before it does.

use super::axis::{Axis, Search};
use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{Hint, Scratch, Work, surface};
use crate::geometry::{Convex, Core, Geometry, Surface};
use plummet_core::math::Real;
use plummet_core::rigid::{Gap, Glide, Meeting, Slide};
use plummet_core::{Transform, Vec3};

/// A limit that has every search for an axis go on to the best.
const NO_LIMIT: f32 = 1e30;
/// A triangle that rises fewer metres than this over a plane is in it.
const COPLANAR: f32 = 1e-5;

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

/// How far `b` goes before it hits one loose triangle, which reaches `thickness` from its plane.
pub(super) fn slide_to_facet(
    facet: &Facet,
    thickness: f32,
    b: &Convex,
    slide: &Slide,
    work: &mut Work,
) -> Option<(f32, Meeting)> {
    let (placed, mut hint) = (Placed { convex: b, frame: slide.start.into() }, Hint::default());
    let mut axis_to = |b: &Placed| work.search.over_triangle(facet, b, NO_LIMIT, &mut hint).less(thickness);
    let start = axis_to(&placed);
    let glide = Glide::new(slide, (-start.distance).greater(0.0), thickness + b.inner_radius());
    let meeting = |normal: Vec3| Meeting { depth: glide.depth.only(glide.starts_inside()), normal, triangle: None };
    if glide.starts_inside() && !slide.escaping {
        return Some((0.0, meeting(start.normal)));
    }
    Run { glide, b: placed }.follow(slide.max, axis_to).map(|(distance, normal, _)| (distance, meeting(normal)))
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
        // Measuring from the shape keeps precision far out on a large surface.
        let run = Run { b: Placed { frame: Frame { origin: Vec3::ZERO, ..self.b.frame }, ..self.b }, ..*self };
        // Most landings are within one face, which is quick to tell and rules out all that is behind its plane.
        let has_closed_form = matches!(self.b.convex.core, Core::Point | Core::Segment { .. });
        let landing = (!has_closed_form).then(|| self.first_on(surface, None, |facet, _| run.landing(facet))).flatten();
        let floor = landing.and_then(|(_, normal, index)| {
            Some((normal, Facet::new(surface.triangle(index?), self.b.frame.origin).extent(normal) + COPLANAR))
        });
        self.first_on(surface, landing, |facet, max| {
            if floor.is_some_and(|(normal, height)| facet.extent(normal) <= height) || run.stays_off(facet, max) {
                return None;
            }
            let mut hint = Hint::default();
            run.follow(max, |b| work.search.over_triangle(facet, b, NO_LIMIT, &mut hint))
        })
    }

    /// The earliest of `first` and of what `meet` finds on the triangles along the way, within the distance it is given.
    fn first_on(
        &self,
        surface: &Surface,
        mut first: Option<Stop>,
        mut meet: impl FnMut(&Facet, f32) -> Option<Stop>,
    ) -> Option<Stop> {
        let (bounds, slide) = (surface::bounds(&self.b).padded(Glide::MARGIN), self.glide.slide);
        let reach = first.map_or(slide.max, |first| first.0);
        surface.cast(bounds.centre(), slide.direction, reach, bounds.size() * 0.5, |index, max| {
            let stop = meet(&Facet::new(surface.triangle(index), self.b.frame.origin), max);
            // A tie goes to the lower index, whichever is met first.
            let stop = stop.filter(|stop| first.is_none_or(|first| (stop.0, Some(index)) < (first.0, first.2)));
            first = stop.map(|(distance, normal, _)| (distance, normal, Some(index))).or(first);
            first.map_or(max, |first| first.0)
        });
        first
    }

    /// The normal of a triangle's plane on the shape's side, the shape's nearest point to it, and that point's height.
    fn over_face(&self, facet: &Facet) -> (Vec3, Vec3, f32) {
        let normal = facet.axis_to(self.b.centre()).normal;
        let nearest = self.b.support(-normal) - normal * self.b.rounding();
        (normal, nearest, (nearest - facet.0.corners[0]).dot(normal))
    }

    /// Whether it is still clear of a triangle's plane after this distance.
    fn stays_off(&self, facet: &Facet, distance: f32) -> bool {
        let (normal, _, height) = self.over_face(facet);
        height + (distance * self.glide.slide.direction.dot(normal)).lesser(0.0) > Glide::MARGIN
    }

    /// The stop, if its nearest point comes down well within the triangle.
    fn landing(&self, facet: &Facet) -> Option<Stop> {
        let ((normal, nearest, height), Glide { slide, depth, skin }) = (self.over_face(facet), self.glide);
        let closing = -slide.direction.dot(normal);
        let [touch, sunk] = [height, height + skin].map(|drop| drop / closing);
        let is_within = |distance: f32| facet.spans(nearest + slide.direction * distance, skin);
        let arrives = depth == 0.0 && height > 0.0 && closing > 0.0 && touch <= slide.max && sunk <= slide.length;
        (arrives && is_within(touch) && is_within(sunk)).then_some((touch, normal, None))
    }
}
