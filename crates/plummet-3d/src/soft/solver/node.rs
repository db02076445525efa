//! A point during a step.

use crate::soft::state::Spot;
use plummet_core::Vec3;
use plummet_core::math::Real;

/// From its member's origin. It fills one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Node {
    /// Its place, and one over its mass, which is zero if it is pinned.
    pub at: [f32; 4],
    /// Where this beat would take it if nothing held it. A velocity that was taken from the whole move would be mostly
    /// rounding.
    pub aim: Vec3,
    pub velocity: Vec3,
    /// Its acceleration by outside forces.
    pub pull: Vec3,
}

impl Node {
    pub fn new(spot: &Spot, lightness: f32, pull: Vec3) -> Self {
        Self { at: [spot.at.x, spot.at.y, spot.at.z, lightness], aim: spot.at, velocity: spot.velocity, pull }
    }

    #[inline(always)]
    pub fn place(&self) -> Vec3 {
        Vec3::new(self.at[0], self.at[1], self.at[2])
    }

    #[inline(always)]
    pub fn lightness(&self) -> f32 {
        self.at[3]
    }

    #[inline(always)]
    pub fn put(&mut self, Vec3 { x, y, z }: Vec3) {
        self.at = [x, y, z, self.at[3]];
    }

    #[inline(always)]
    pub fn shift(&mut self, by: Vec3) {
        self.put(self.place() + by);
    }

    /// How far it has gone in this beat of `h` seconds.
    #[inline(always)]
    pub fn travel(&self, h: f32) -> Vec3 {
        self.velocity * h + (self.place() - self.aim)
    }

    /// A free one keeps this share of its velocity.
    #[inline(always)]
    pub fn open_beat(&mut self, kept: f32, h: f32) {
        self.velocity = self.velocity * f32::select(self.lightness() > 0.0, kept, 1.0) + self.pull * h;
        self.aim = self.place() + self.velocity * h;
        self.put(self.aim);
    }

    #[inline(always)]
    pub fn close_beat(&mut self, inverse_h: f32) {
        self.velocity += (self.place() - self.aim) * inverse_h;
    }
}
