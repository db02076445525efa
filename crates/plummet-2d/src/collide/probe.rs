//! Whether a convex solid overlaps a geometry, and how far it can slide before it does.

use super::axis::over_plane;
use super::{Frame, Scratch, between, chain};
use crate::geometry::{Chain, Convex, Geometry};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::{Glide, Meeting, Slide};

/// How `b` overlaps `a`, if they are no more than `margin` apart.
pub fn overlap(a: &Geometry, b: Convex, frame: Frame, margin: f32, scratch: &mut Scratch) -> Option<Meeting> {
    let (distance, normal, triangle) = match (a, a.convex()) {
        (Geometry::Chain(chain), _) => {
            chain::touches(chain, b, frame, margin, &mut scratch.touches);
            scratch.touches.first().map(|touch| (touch.spots.0.1, touch.normal, Some(touch.segment)))?
        }
        (_, a) => {
            let axis = a.map_or_else(|| over_plane(b, frame), |a| between(a, b, frame, margin));
            (axis.distance, axis.normal, None)
        }
    };
    (distance <= margin).then_some(Meeting { depth: -distance, normal: normal.lifted(), triangle })
}

/// How far `b`, of this inner radius, goes before it hits `a`.
pub fn slide(a: &Geometry, (b, inner): (Convex, f32), slide: &Slide, scratch: &mut Scratch) -> Option<(f32, Meeting)> {
    let start = overlap(a, b, slide.start.into(), 0.0, scratch);
    let glide = Glide::new(slide, start.map_or(0.0, |start| start.depth), a.inner_radius() + inner);
    if glide.starts_inside() && !slide.escaping {
        return start.map(|start| (0.0, start));
    }
    let (distance, normal, triangle) = match a {
        Geometry::Chain(chain) => along_chain(chain, b, &glide)?,
        _ => towards(a.convex(), b, &glide, slide.max).map(|(distance, normal)| (distance, normal, None))?,
    };
    Some((distance, Meeting { depth: glide.depth.only(glide.starts_inside()), normal, triangle }))
}

/// Towards a solid, or else the plane.
fn towards(a: Option<Convex>, b: Convex, glide: &Glide, max: f32) -> Option<(f32, Vec3)> {
    let start = Frame::from(glide.slide.start);
    glide.follow(max, |gone| {
        let frame = Frame { origin: start.origin + glide.slide.direction.flat() * gone, ..start };
        a.map_or_else(|| over_plane(b, frame), |a| between(a, b, frame, f32::MAX)).gap()
    })
}

fn along_chain(chain: &Chain, b: Convex, glide: &Glide) -> Option<(f32, Vec3, Option<u32>)> {
    let (Slide { start, direction, max, .. }, mut first) = (*glide.slide, None::<(f32, Vec3, Option<u32>)>);
    let (low, high) = Frame::from(start).bounds(b, Glide::MARGIN);
    chain.tree.cast(((low + high) * 0.5).lifted(), direction, max, ((high - low) * 0.5).lifted(), |index, max| {
        let stop = towards(Some(Convex::sharp(&chain.segment(index))), b, glide, max);
        // A tie goes to the lower index, whichever is met first.
        let stop = stop.filter(|stop| first.is_none_or(|first| (stop.0, Some(index)) < (first.0, first.2)));
        first = stop.map(|(distance, normal)| (distance, normal, Some(index))).or(first);
        first.map_or(max, |first| first.0)
    });
    first
}
