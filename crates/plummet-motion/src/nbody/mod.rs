//! Bodies that all pull on each other.

mod bodies;
mod swarms;

pub use bodies::PointMass;
pub use swarms::{Cluster, Disk};

use crate::check::{self, MAX_COORDINATE, MIN_LENGTH};
use crate::digest::{digest, pack};
use crate::field::{Field, Law};
use plummet_core::lanes::Simd;
use plummet_core::math::Real;
use plummet_core::rigid::Clock;
use plummet_core::workers::Workers;
use plummet_core::{Result, Vec2};
use std::fmt;

/// Point masses in a plane, under their own gravity.
///
/// A body of mass `m` at the offset `r` accelerates another by `gravity × m × r / (r² + softening²)^1.5`.
#[derive(Clone)]
pub struct NBody {
    bodies: Vec<PointMass>,
    gravity: f32,
    softening: f32,
    clock: Clock,
    field: Field,
    /// Kept from the end of one step for the start of the next. Any edit that would change them empties the list.
    accelerations: Vec<Vec2>,
}

/// Plummer's softened inverse square.
#[derive(Clone, Copy)]
struct Gravitation {
    softening_squared: f32,
}

impl Law for Gravitation {
    const POWER: f32 = 1.5;

    #[inline(always)]
    fn core_squared(self) -> f32 {
        self.softening_squared
    }

    #[inline(always)]
    fn raise<R: Real>(value: R) -> R {
        value * value.sqrt()
    }
}

impl Default for NBody {
    fn default() -> Self {
        let (clock, field) = (Clock::default(), Field::default());
        Self { bodies: Vec::new(), gravity: 1.0, softening: 4.0, clock, field, accelerations: Vec::new() }
    }
}

impl NBody {
    /// A system with no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes one kick-drift-kick step of `dt` seconds, from 10⁻⁶ to 1. Each component of a position or a velocity is
    /// held within ±10⁹.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let half = 0.5 * Clock::check_step(dt)?;
        self.kick(half);
        for body in &mut self.bodies {
            body.position = in_range(body.position + body.velocity * dt);
        }
        self.accelerations.clear();
        self.kick(half);
        Ok(())
    }

    /// Takes as many fixed steps as fit in `elapsed` seconds, up to 8, and counts them. A part of a step is carried over.
    pub fn advance(&mut self, elapsed: f32) -> Result<u32> {
        let steps = self.clock.take(elapsed)?;
        (0..steps).try_for_each(|_| self.step(self.clock.fixed_step)).map(|()| steps)
    }

    fn kick(&mut self, dt: f32) {
        self.accelerations();
        for (body, &acceleration) in self.bodies.iter_mut().zip(&self.accelerations) {
            body.velocity = in_range(body.velocity + acceleration * dt);
        }
    }

    /// Each body's acceleration where it is now. After a step this costs nothing.
    pub fn accelerations(&mut self) -> &[Vec2] {
        if self.accelerations.is_empty() {
            let softening = self.softening.greater(MIN_LENGTH);
            let law = Gravitation { softening_squared: softening * softening };
            let masses = self.bodies.iter().map(|body| (body.position, body.mass));
            self.field.sum(masses, law, self.gravity, &mut self.accelerations);
        }
        &self.accelerations
    }

    /// The gravitational constant.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// 1 by default, and within ±10⁶. Below zero, bodies repel.
    pub fn set_gravity(&mut self, gravity: f32) -> Result<()> {
        let old = self.gravity;
        self.gravity = check::within("gravity", gravity, -1e6, 1e6)?;
        self.note_change(old, gravity);
        Ok(())
    }

    /// The distance within which the pull fades, so that a near miss does not fling bodies apart.
    pub fn softening(&self) -> f32 {
        self.softening
    }

    /// 4 by default. Anything under 10⁻⁶ acts as that.
    pub fn set_softening(&mut self, softening: f32) -> Result<()> {
        let old = self.softening;
        self.softening = check::within("the softening", softening, 0.0, MAX_COORDINATE)?;
        self.note_change(old, softening);
        Ok(())
    }

    /// A clump of bodies may pull as one if its side is under this share of its distance.
    pub fn theta(&self) -> f32 {
        self.field.theta()
    }

    /// From 0, which sums every pair, to 2. The default is 0.7.
    pub fn set_theta(&mut self, theta: f32) -> Result<()> {
        let old = self.theta();
        self.field.set_theta(theta)?;
        self.note_change(old, theta);
        Ok(())
    }

    /// A setting that is given its old value on every frame must not double the cost of each step.
    fn note_change(&mut self, old: f32, new: f32) {
        if old.to_bits() != new.to_bits() {
            self.accelerations.clear();
        }
    }

    /// The length of the steps that [`advance`](Self::advance) takes, in seconds.
    pub fn fixed_step(&self) -> f32 {
        self.clock.fixed_step
    }

    /// 1/60 by default.
    pub fn set_fixed_step(&mut self, dt: f32) -> Result<()> {
        self.clock.fixed_step = Clock::check_step(dt)?;
        Ok(())
    }

    /// The most threads that a step uses. Small systems use fewer.
    pub fn threads(&self) -> usize {
        self.field.workers.count()
    }

    /// Up to 64. Zero, the default, uses the caller's `rayon` pool, or one thread for each core. Results do not
    /// depend on it.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        self.field.workers = Workers::new(threads)?;
        Ok(())
    }

    /// The vector instructions in use.
    pub fn simd(&self) -> Simd {
        self.field.simd
    }

    /// The fastest by default. Results do not depend on it.
    pub fn set_simd(&mut self, simd: Simd) {
        self.field.simd = simd;
    }

    /// A digest of all positions, velocities and masses. The same calls give the same hash on any machine.
    pub fn hash(&self) -> u64 {
        digest(
            self.bodies.iter().flat_map(|body| [pack(body.position), pack(body.velocity), body.mass.to_bits().into()]),
        )
    }
}

fn in_range(vector: Vec2) -> Vec2 {
    vector.max(Vec2::splat(-MAX_COORDINATE)).min(Vec2::splat(MAX_COORDINATE))
}

impl fmt::Debug for NBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NBody").field("bodies", &self.bodies.len()).finish_non_exhaustive()
    }
}
