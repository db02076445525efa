//! The narrow phase: where two shapes touch, and when two moving shapes first will.
//!
//! A convex pair takes two steps. [`axis`] finds the direction that best parts the cores, by a closed form, by
//! separating axes, by a [`walk`] from the last answer, or by GJK and EPA. [`manifold`] then clips the features that
//! face each other along it. A [`surface`] does the same for each triangle nearby, and leaves out the contacts that its
//! seams would invent.

mod axis;
mod boxes;
mod clip;
mod epa;
mod feature;
mod gjk;
mod impact;
mod manifold;
mod path;
mod points;
mod probe;
mod reduce;
mod round;
pub mod sheet;
mod sieve;
mod simplex;
mod solid;
mod surface;
#[cfg(test)]
mod tests;
mod triangle;
mod walk;

pub use impact::impact;
pub use probe::{overlap, slide};
pub use round::nearest_on_segments;

use crate::geometry::{Convex, Core, Geometry};
use plummet_core::rigid::{Gap, MAX_PATCHES, Patch};
use plummet_core::{Transform, Vec3};
use solid::{Frame, Placed, Solid};

/// The triangle of a patch that is on no surface.
pub const NO_TRIANGLE: u32 = u32::MAX;

/// How much better than a face's normal, in metres, another axis must part two shapes to be taken instead. Without
/// it, rounding would tip the normal of a resting contact this way and that.
const FACE_PREFERENCE: f32 = 2e-4;

/// What a pair remembers between calls. It can sway which of several nearly equal answers is found, so it is part of
/// a world's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hint {
    /// The last axis, in A's frame; zero at first.
    normal: Vec3,
    /// The corners of A and of B that the last [`walk`] ended on.
    corners: Option<[[u16; 2]; 3]>,
}

impl Hint {
    fn along(normal: Vec3) -> Self {
        Self { normal, corners: None }
    }
}

/// One worker's buffers. Nothing in them carries over from call to call.
#[derive(Default)]
pub struct Scratch {
    work: Work,
    /// Apart from the rest, because a sweep over a surface finds contacts while it sifts.
    swept: sieve::Sieve,
}

/// The buffers for finding contacts.
#[derive(Default)]
struct Work {
    patches: [Patch; MAX_PATCHES],
    search: axis::Search,
    clipper: manifold::Clipper,
    reducer: reduce::Reducer,
    surface: surface::Buffers,
}

/// Which of two shapes should be A: the one of higher rank. Larger boxes rank higher, because a pair is most precise
/// in the frame of its larger shape.
pub fn rank(geometry: &Geometry) -> u8 {
    let Geometry::Convex(convex) = geometry else { return u8::MAX };
    match convex.core {
        Core::Point => 0,
        Core::Segment { .. } => 1,
        Core::TwoSpheres { .. } => 2,
        Core::Stretched(_) => 3,
        Core::Frustum { .. } => 4,
        Core::Hull(_) => 5,
        Core::Cuboid { half } => {
            6 + [2.0, 8.0, 32.0, 128.0].iter().filter(|&&size| half.max_element() > size).count() as u8
        }
    }
}

/// Patches for everything of `b` that is closer to `a` than `margin`.
pub fn contacts<'s>(
    a: &Geometry,
    b: &Convex,
    b_in_a: Transform,
    margin: f32,
    hint: &mut Hint,
    scratch: &'s mut Scratch,
) -> (Gap, &'s [Patch]) {
    let b = Placed { convex: b, frame: Frame::from(b_in_a) };
    let work = &mut scratch.work;
    let (gap, count) = match a {
        Geometry::Convex(a) => convex_contacts(a, &b, margin, hint, work),
        Geometry::Plane => plane_contacts(&b, margin, work),
        Geometry::Surface(surface) => surface::contacts(surface, &b, margin, work),
    };
    (gap, &work.patches[..count])
}

fn convex_contacts(a: &Convex, b: &Placed, margin: f32, hint: &mut Hint, work: &mut Work) -> (Gap, usize) {
    let Work { patches: [patch, ..], search, clipper, reducer, .. } = work;
    let mut axis = search.between(a, b, margin, hint);
    let mut touching = axis.distance <= margin;
    if let (Core::Point, Some(point)) = (&b.convex.core, axis.contact(b.rounding())) {
        (patch.points[0], patch.count, patch.normal) = (point, 1, axis.normal);
    } else if touching {
        if !clipper.convex_pair(a, b, &mut axis, margin) {
            // The axis only bounds the distance: the nearest points lie beside the features that it came from.
            hint.normal = axis.normal;
            axis = search.general(a, b, margin, hint);
            touching = axis.distance <= margin && clipper.convex_pair(a, b, &mut axis, margin);
        }
        if touching {
            patch.normal = axis.normal;
            reducer.fill(patch, clipper.points.all(), b.frame.origin);
        }
    }
    (hint.normal, patch.triangle) = (axis.normal, NO_TRIANGLE);
    (Gap { distance: axis.distance, normal: axis.normal }, usize::from(touching))
}

fn plane_contacts(b: &Placed, margin: f32, work: &mut Work) -> (Gap, usize) {
    let lowest = b.support(-Vec3::Y) - Vec3::Y * b.rounding();
    let gap = Gap { distance: lowest.y, normal: Vec3::Y };
    if gap.distance > margin {
        return (gap, 0);
    }
    let Work { patches: [patch, ..], clipper, reducer, .. } = work;
    clipper.over_plane(b, lowest, margin);
    (patch.normal, patch.triangle) = (Vec3::Y, NO_TRIANGLE);
    reducer.fill(patch, clipper.points.all(), b.frame.origin);
    (gap, 1)
}
