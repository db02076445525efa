//! How two geometries meet: contacts, overlaps, slides and impacts. B is always convex, and results are in A's frame.

mod axis;
mod chain;
mod impact;
mod patch;
mod probe;

pub use axis::between;
pub use impact::impact;
pub use probe::{overlap, slide};

use crate::geometry::{Convex, Geometry};
use patch::Touch;
use plummet_core::math::Rot2;
use plummet_core::rigid::{Gap, MAX_PATCHES, Patch};
use plummet_core::{Transform, Vec2};

/// One frame within another.
#[derive(Clone, Copy)]
pub struct Frame {
    pub origin: Vec2,
    pub turn: Rot2,
}

impl Frame {
    #[inline(always)]
    pub fn at(origin: Vec2) -> Self {
        Self { origin, turn: Rot2::IDENTITY }
    }

    #[inline(always)]
    pub fn place(self, inner: Vec2) -> Vec2 {
        self.origin + self.turn * inner
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { origin: -(self.turn.inverse() * self.origin), turn: self.turn.inverse() }
    }

    /// This frame as seen from `base`.
    #[inline]
    fn within(self, base: Self) -> Self {
        Self { origin: base.turn.inverse() * (self.origin - base.origin), turn: base.turn.inverse() * self.turn }
    }

    /// The box round a solid in this frame, grown by `margin`.
    #[inline]
    fn bounds(self, convex: Convex, margin: f32) -> (Vec2, Vec2) {
        let (low, high) = Convex { radius: convex.radius + margin, ..convex }.bounds(self.turn);
        (self.origin + low, self.origin + high)
    }
}

impl From<Transform> for Frame {
    #[inline(always)]
    fn from(transform: Transform) -> Self {
        Self { origin: transform.translation.flat(), turn: transform.rotation.flat() }
    }
}

/// One worker's buffers.
#[derive(Default)]
pub struct Scratch {
    patches: [Patch; MAX_PATCHES],
    touches: Vec<Touch>,
}

/// Where two geometries are closer than `margin`.
#[inline]
pub fn contacts<'s>(
    a: &Geometry,
    b: Convex,
    frame: Frame,
    margin: f32,
    scratch: &'s mut Scratch,
) -> (Gap, &'s [Patch]) {
    let (distance, normal, touch) = match (a, a.convex()) {
        (_, Some(a)) => {
            let axis = between(a, b, frame, margin);
            (
                axis.distance,
                axis.normal,
                (axis.distance <= margin).then(|| patch::of_solids(a, b, frame, &axis, margin)),
            )
        }
        (Geometry::Chain(chain), _) => {
            let distance = chain::touches(chain, b, frame, margin, &mut scratch.touches);
            scratch.patches.iter_mut().zip(&scratch.touches).for_each(|(patch, touch)| touch.write(patch));
            return (Gap { distance, ..Gap::default() }, &scratch.patches[..scratch.touches.len().min(MAX_PATCHES)]);
        }
        _ => {
            let axis = axis::over_plane(b, frame);
            (axis.distance, Vec2::Y, (axis.distance <= margin).then(|| patch::on_plane(b, frame, &axis, margin)))
        }
    };
    touch.iter().for_each(|touch| touch.write(&mut scratch.patches[0]));
    (Gap { distance, normal: normal.lifted() }, &scratch.patches[..usize::from(touch.is_some())])
}
