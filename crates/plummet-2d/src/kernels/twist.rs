//! What the kernels keep for each body where constraints can reach it.

use super::Ends;
use plummet_core::lanes::Lanes;
use plummet_core::math::{Real, Rotation2, Vector2, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, Equation};
use std::ops::{Add, Mul, Sub};

record! {
    /// A velocity, or a change in one, or a small move.
    pub struct Twist<R> {
        pub linear: Vector2<R>,
        pub angular: R,
        /// What joints have noted of the body. In the kick column, and in the velocity column during a push: how many
        /// it has. In the shift column: the sum of their impulses, each times the length of its arm.
        pub note: R,
    }
}

record! {
    /// How a body answers to an impulse.
    pub struct Response<R> {
        /// For each axis, because either may be locked.
        pub inverse_mass: Vector2<R>,
        pub inverse_inertia: R,
    }
}

record! {
    /// A body's response, and how far it has come in this step.
    pub struct Stance<R> {
        pub response: Response<R>,
        /// The turn in radians, however large.
        pub spun: R,
        pub travel: Vector2<R>,
        pub turn: Rotation2<R>,
    }
}

impl<R: Real> Twist<R> {
    #[inline(always)]
    pub fn new(linear: Vector2<R>, angular: R) -> Self {
        Self { linear, angular, note: R::zero() }
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::new(Vector2::zero(), R::zero())
    }

    /// The velocity of the point at `lever`.
    #[inline(always)]
    pub fn at(&self, lever: Vector2<R>) -> Vector2<R> {
        self.linear + lever.perpendicular() * self.angular
    }

    /// Each component within `limit`, and finite.
    #[inline(always)]
    pub fn limited(self, limit: f32) -> Self {
        let (limit, both) = (R::splat(limit), Vector2::splat(R::splat(limit)));
        Self::new(self.linear.max(-both).min(both), self.angular.within(-limit, limit))
    }
}

impl<R: Real> Add for Twist<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular, note: self.note }
    }
}

impl<R: Real> Sub for Twist<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + other * -R::one()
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
    /// An impulse on the second of two bodies, whose opposite goes to the first.
    pub struct Wrench<R> {
        pub linear: Vector2<R>,
        /// About each centre of mass.
        pub moments: [R; 2],
    }
}

impl<R: Real> Wrench<R> {
    /// An impulse at the ends of these levers, and an angular impulse.
    #[inline(always)]
    pub fn at(levers: &[Vector2<R>; 2], linear: Vector2<R>, moment: R) -> Self {
        Self { linear, moments: [levers[0].cross(linear) + moment, levers[1].cross(linear) + moment] }
    }

    #[inline(always)]
    pub fn scaled(&self, factor: R) -> Self {
        Self { linear: self.linear * factor, moments: [self.moments[0] * factor, self.moments[1] * factor] }
    }

    #[inline(always)]
    pub fn apply(&self, [a, b]: &mut [Twist<R>; 2], responses: &[Response<R>; 2]) {
        a.linear -= self.linear.scale(responses[0].inverse_mass);
        a.angular -= self.moments[0] * responses[0].inverse_inertia;
        b.linear += self.linear.scale(responses[1].inverse_mass);
        b.angular += self.moments[1] * responses[1].inverse_inertia;
    }

    /// The second body's speed along it, relative to the first's.
    #[inline(always)]
    pub fn speed(&self, [a, b]: &[Twist<R>; 2]) -> R {
        self.linear.dot(b.linear - a.linear) + (self.moments[1] * b.angular - self.moments[0] * a.angular)
    }

    /// The speed along it that `other` gives.
    #[inline(always)]
    pub fn answer(&self, other: &Self, [a, b]: &[Response<R>; 2]) -> R {
        self.linear.dot(other.linear.scale(a.inverse_mass + b.inverse_mass))
            + self.moments[0] * other.moments[0] * a.inverse_inertia
            + self.moments[1] * other.moments[1] * b.inverse_inertia
    }

    /// The equation of a rigid constraint without bounds, whose unit impulse this is.
    #[inline(always)]
    pub fn equation(&self, slack: R, impulse: R) -> Equation<R> {
        let none = R::zero();
        let moments = [Vector3::new(none, none, self.moments[0]), Vector3::new(none, none, self.moments[1])];
        Equation::rigid(self.linear.lifted(), moments, slack, impulse)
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
