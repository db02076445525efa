//! How one body of a pair is placed and moves as the other sees it.

use crate::math::{Real, Transform, Vec3, Vector3};

/// B's place and its motion over the coming step, as seen from A's centred frame.
pub struct Relative {
    pub pose: Transform,
    pub travel: Vec3,
    pub turn: Vec3,
    /// How much closer B may come than `travel` says, because either turns.
    pub swing: f32,
}

impl Relative {
    /// The most that a gap along `axis` can close; any gap, if the axis is zero.
    #[inline(always)]
    pub fn closing(&self, axis: Vec3) -> f32 {
        approach(self.travel, axis).greater(0.0) + self.swing
    }
}

#[inline(always)]
pub fn approach<R: Real>(travel: Vector3<R>, axis: Vector3<R>) -> R {
    R::select(axis.abs().max_element().at_most(R::zero()), travel.length(), -travel.dot(axis))
}
