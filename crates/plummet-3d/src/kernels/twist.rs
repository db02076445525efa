//! What the kernels keep for each body where constraints can reach it.

use super::Ends;
use plummet_core::lanes::Lanes;
use plummet_core::math::{Quaternion, Real, Symmetric3, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, Equation};
use std::ops::{Add, Mul, Sub};

record! {
    /// A velocity, or a change in one, or a small move.
    pub struct Twist<R> {
        pub linear: Vector3<R>,
        pub angular: Vector3<R>,
        /// In the kick column, and in the velocity column during a push: how many joints the body has.
        pub joints: R,
        /// In the kick column: the sum of its joints' impulses, each times the length of its arm.
        pub tension: R,
    }
}

record! {
    /// How a body answers to an impulse, in world axes.
    pub struct Response<R> {
        /// For each axis, because any may be locked.
        pub inverse_mass: Vector3<R>,
        pub inverse_inertia: Symmetric3<R>,
    }
}

record! {
    /// A body's response, and how far it has come in this step.
    pub struct Stance<R> {
        pub response: Response<R>,
        pub travel: Vector3<R>,
        pub turn: Quaternion<R>,
    }
}

impl<R: Real> Twist<R> {
    #[inline(always)]
    pub fn new(linear: Vector3<R>, angular: Vector3<R>) -> Self {
        Self { linear, angular, joints: R::zero(), tension: R::zero() }
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::new(Vector3::zero(), Vector3::zero())
    }

    /// The velocity of the point at `lever`.
    #[inline(always)]
    pub fn at(&self, lever: Vector3<R>) -> Vector3<R> {
        self.linear + self.angular.cross(lever)
    }

    /// Each component within `limit`, and finite.
    #[inline(always)]
    pub fn limited(self, limit: f32) -> Self {
        let limit = Vector3::splat(R::splat(limit));
        Self::new(self.linear.max(-limit).min(limit), self.angular.max(-limit).min(limit))
    }
}

impl<R: Real> Add for Twist<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular, ..self }
    }
}

impl<R: Real> Sub for Twist<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular, ..self }
    }
}

impl<R: Real> Mul<R> for Twist<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self::new(self.linear * factor, self.angular * factor)
    }
}

record! {
    /// Two bodies, as a constraint between a point of each sees them.
    pub struct Coupling<R> {
        /// From each centre of mass to its point.
        pub levers: [Vector3<R>; 2],
        pub responses: [Response<R>; 2],
    }
}

impl<R: Real> Coupling<R> {
    /// B's motion relative to A's, at the points.
    #[inline(always)]
    pub fn relative(&self, [a, b]: &[Twist<R>; 2]) -> Twist<R> {
        Twist::new(b.at(self.levers[1]) - a.at(self.levers[0]), b.angular - a.angular)
    }

    /// Gives B an impulse at its point and an angular impulse, and A their opposites.
    #[inline(always)]
    pub fn apply(&self, twists: &mut [Twist<R>; 2], impulse: Vector3<R>, moment: Vector3<R>) {
        self.apply_moments(
            twists,
            impulse,
            [self.levers[0].cross(impulse) + moment, self.levers[1].cross(impulse) + moment],
        );
    }

    /// [`Coupling::apply`] without an angular impulse.
    #[inline(always)]
    pub fn apply_at_points(&self, twists: &mut [Twist<R>; 2], impulse: Vector3<R>) {
        self.apply_moments(twists, impulse, [self.levers[0].cross(impulse), self.levers[1].cross(impulse)]);
    }

    #[inline(always)]
    fn apply_moments(&self, [a, b]: &mut [Twist<R>; 2], impulse: Vector3<R>, moments: [Vector3<R>; 2]) {
        a.linear -= impulse.scale(self.responses[0].inverse_mass);
        a.angular -= self.responses[0].inverse_inertia * moments[0];
        b.linear += impulse.scale(self.responses[1].inverse_mass);
        b.angular += self.responses[1].inverse_inertia * moments[1];
    }

    /// The relative motion that a unit impulse along `axis` gives.
    #[inline(always)]
    pub fn answer_to_push(&self, axis: Vector3<R>) -> Twist<R> {
        let [a, b] = &self.responses;
        let spin_a = a.inverse_inertia * self.levers[0].cross(axis);
        let spin_b = b.inverse_inertia * self.levers[1].cross(axis);
        let linear = axis.scale(a.inverse_mass + b.inverse_mass);
        Twist::new(linear + spin_a.cross(self.levers[0]) + spin_b.cross(self.levers[1]), spin_a + spin_b)
    }

    /// The equation of a rigid constraint without bounds, whose unit impulse is `wrench`.
    #[inline(always)]
    pub fn equation(&self, wrench: Twist<R>, slack: R, impulse: R) -> Equation<R> {
        let Twist { linear, angular, .. } = wrench;
        let moments = [self.levers[0].cross(linear) + angular, self.levers[1].cross(linear) + angular];
        Equation::rigid(linear, moments, slack, impulse)
    }

    /// The relative spin for each unit of angular impulse.
    #[inline(always)]
    pub fn inverse_inertia(&self) -> Symmetric3<R> {
        self.responses[0].inverse_inertia + self.responses[1].inverse_inertia
    }
}

#[inline(always)]
pub fn read<L: Lanes>(ends: &Ends, column: Column) -> [Twist<L>; 2] {
    [ends[0].get::<L>(column), ends[1].get::<L>(column)]
}

#[inline(always)]
pub fn write<L: Lanes>(ends: &mut Ends, column: Column, twists: &[Twist<L>; 2]) {
    ends[0].set::<L>(column, &twists[0]);
    ends[1].set::<L>(column, &twists[1]);
}
