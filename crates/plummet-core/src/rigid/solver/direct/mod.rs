//! The direct solver, for the few bodies where relaxing one constraint at a time fails.
//!
//! Relaxation passes a load across a light body only as fast as that body's share of the mass, and down a chain one
//! link at a time. So heavy bodies sink into light ones, and chains stretch. Where that threatens, [`clusters`] picks
//! a bounded set of bodies. Before each pass, [`system`] solves all the constraints among them at once, and the usual
//! relaxation that follows has only their neighbours left to deal with.

mod clusters;
mod factor;
mod line;
mod pattern;
mod root;
mod system;

pub use clusters::Clusters;
pub use line::FRICTIONS;
pub use system::System;

use crate::math::{Real, Vector3};

/// The most equations of one constraint: a joint's six axes, their motors and a cone.
pub const MAX_EQUATIONS: usize = 13;

crate::record! {
    /// One direction in which a constraint acts. An impulse goes to the second body, and its opposite to the first.
    ///
    /// A manifold's equations are its two tangents, its twist, and then its points.
    pub struct Equation<R> {
        /// What a unit impulse is as a linear impulse, and as an angular impulse on each body.
        pub linear: Vector3<R>,
        pub moments: [Vector3<R>; 2],
        /// The speed in this direction beyond what is wanted.
        pub slack: R,
        /// How much each unit of further impulse adds to the slack by itself: zero but for a motor.
        pub compliance: R,
        /// So far. The solver replaces it with the change.
        pub impulse: R,
        /// The bounds of the impulse. The equation is not in use if they are equal.
        pub low: R,
        pub high: R,
        /// 1 if it corrects a position. It then gives a little under load, so that contradictions stay finite.
        pub gives: R,
        /// Of friction: the bound for each unit of the manifold's normal impulse.
        pub grip: R,
        /// Of a point that has bounced: the speed at which it is to part, which the slack allows for.
        pub rebound: R,
        pub spare: [R; 3],
    }
}

impl<R: Real> Equation<R> {
    /// Without bounds, give or grip.
    #[inline(always)]
    pub fn rigid(linear: Vector3<R>, moments: [Vector3<R>; 2], slack: R, impulse: R) -> Self {
        let (high, none) = (R::splat(f32::MAX), R::zero());
        let (compliance, gives, grip, rebound) = (none, none, none, none);
        Self { linear, moments, slack, impulse, low: -high, high, compliance, gives, grip, rebound, spare: [none; 3] }
    }
}

/// The equations of one constraint.
#[derive(Clone, Copy)]
pub struct Equations {
    pub count: usize,
    /// Of a manifold: the change in its normal impulses that has acted, but is not to last.
    pub passing: f32,
    /// What the solver has given beyond the lasting changes, as a multiple of them.
    pub fleeting: f32,
    pub all: [Equation<f32>; MAX_EQUATIONS],
}

/// Three numbers for moving and three for turning.
type Six = [f64; 6];

#[inline(always)]
fn dot(a: &Six, b: &Six) -> f64 {
    (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5])
}

#[inline(always)]
fn add_scaled(sum: &mut Six, row: &Six, factor: f64) {
    for (sum, entry) in sum.iter_mut().zip(row) {
        *sum += entry * factor;
    }
}
