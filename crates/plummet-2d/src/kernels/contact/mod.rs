//! Contacts. A manifold's two points lie on one tangent, so they share one impulse of friction, and each differs from
//! the deepest only in how fast the bodies' relative spin parts it.

mod bounce;
mod equations;

use super::Ends;
use super::twist::{Response, Twist, Wrench, read, write};
use plummet_core::lanes::{Lanes, Record};
use plummet_core::math::{Vector2, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, ContactPoint, Give, Pass, Points, Substep, gentle_share, may_linger};
use plummet_core::rigid::tolerance::SLIP_SPEED;
use plummet_core::rigid::{Drift, Forces, Manifold};

record! {
    /// What a push reads comes first, and what only a second point needs comes last.
    pub struct ContactWork<R> {
        /// A unit impulse at the deepest point.
        normal: Wrench<R>,
        responses: [Response<R>; 2],
        give: Give<R>,
        first: ContactPoint<R>,
        /// The moments of a unit impulse along the tangent, and the impulse that changes the slip by 1 m/s.
        tangent_moments: [R; 2],
        tangent_mass: R,
        /// Over a substep.
        friction: R,
        static_friction: R,
        dynamic_friction: R,
        surface_speed: R,
        rolling_arm: R,
        rolling: R,
        /// The normal impulse over the step so far.
        spent: R,
        influences: [R; 3],
        second: ContactPoint<R>,
        /// How much faster than the deepest each point parts for each rad/s of relative spin.
        tilts: [R; 2],
    }
}

impl ContactWork<f32> {
    #[inline(always)]
    pub fn numbers(points: usize) -> usize {
        if points == 1 { std::mem::offset_of!(Self, influences) / size_of::<f32>() } else { Self::LEN }
    }
}

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub fn prepare(&mut self, manifold: &Manifold<L>, drift: &Drift<L>, points: usize, mut ends: Ends, step: &Substep) {
        let (turn, normal, moved) = (drift.rotation.flat(), manifold.normal.flat(), drift.moved.flat());
        let levers = [manifold.levers[0].flat() + moved, manifold.levers[1].flat()];
        self.responses = [ends[0].stance::<L>().response, ends[1].stance::<L>().response];
        self.normal = Wrench { linear: turn * normal, moments: [levers[0].cross(normal), levers[1].cross(normal)] };
        self.tangent_moments = [levers[0].dot(normal), levers[1].dot(normal)];
        self.tangent_mass = self.tangent().answer(&self.tangent(), &self.responses).inverse_or_zero();
        self.take_material(manifold, step);

        if points > 1 {
            // For a normal in the plane, this is what the manifold's two axes come to along the tangent.
            for (i, tilt) in self.tilts.iter_mut().enumerate() {
                *tilt = manifold.along[i] * normal.y - manifold.across[i] * normal.x;
            }
        }
        let parted = self.shares(moved.dot(normal) + drift.turned.z * self.normal.moments[1], drift.turned.z, points);
        for (i, point) in self.points_mut().into_iter().enumerate().take(points) {
            point.start(manifold.separations[i] + parted[i], manifold.forces.normal[i], step);
        }
        self.weigh(points);

        let (h, forces) = (L::splat(step.h), &manifold.forces);
        (self.friction, self.rolling) = (forces.friction.flat().dot(self.tangent().linear) * h, forces.rolling.z * h);
        self.spent = L::zero();
        let mut kicks = read::<L>(&ends, Column::Kick);
        self.apply_normal(&mut kicks, [self.first.impulse, self.second.impulse], points);
        self.apply_friction(&mut kicks, self.friction);
        self.apply_rolling(&mut kicks, self.rolling);
        write::<L>(&mut ends, Column::Kick, &kicks);
    }

    #[inline(always)]
    fn take_material(&mut self, manifold: &Manifold<L>, step: &Substep) {
        let [a, b] = &self.responses;
        let anchored = a.inverse_mass.max_element().lesser(b.inverse_mass.max_element()).at_most(L::zero());
        self.give = Give::new(anchored, manifold.restitution, step);
        (self.static_friction, self.dynamic_friction) = (manifold.static_friction, manifold.dynamic_friction);
        self.surface_speed = manifold.normal.flat().cross(manifold.surface_velocity.flat());
        self.rolling_arm = manifold.rolling_arm;
    }

    /// Finds how the points answer to impulses.
    #[inline(always)]
    fn weigh(&mut self, points: usize) {
        let first = self.normal_at(0, points);
        self.influences[0] = first.answer(&first, &self.responses);
        self.first.mass = self.influences[0].inverse_or_zero();
        if points > 1 {
            let second = self.normal_at(1, points);
            self.influences[1] = first.answer(&second, &self.responses);
            self.influences[2] = second.answer(&second, &self.responses);
            self.second.mass = self.influences[2].inverse_or_zero();
        }
    }

    #[inline(always)]
    pub fn solve(&mut self, points: usize, mut ends: Ends, pass: Pass, step: &Substep) {
        if pass == Pass::Relax {
            self.follow(points, &ends);
        }
        let mut velocities = read::<L>(&ends, Column::Velocity);
        self.keep_apart(&mut velocities, points, pass, step);
        if pass == Pass::Relax {
            let load = self.load(points);
            self.rub(&mut velocities, load, step);
            self.spent += load;
            for point in self.points_mut().into_iter().take(points) {
                point.rebound = -L::one();
            }
        }
        write::<L>(&mut ends, Column::Velocity, &velocities);
    }

    #[inline(always)]
    fn follow(&mut self, points: usize, ends: &Ends) {
        let parted = self.speeds(&read::<L>(ends, Column::Shift), points);
        for (point, parted) in self.points_mut().into_iter().zip(parted).take(points) {
            point.separation = point.first_separation + parted;
        }
    }

    #[inline(always)]
    fn keep_apart(&mut self, velocities: &mut [Twist<L>; 2], points: usize, pass: Pass, step: &Substep) {
        let mut balance = self.points(points).demands(self.speeds(velocities, points), pass, step);
        self.points(points).settle(&mut balance);
        let mut changes = balance.impulses;
        for (change, point) in changes.iter_mut().zip(self.points_mut()).take(points) {
            *change -= std::mem::replace(&mut point.impulse, *change);
        }
        self.apply_normal(velocities, changes, points);
    }

    #[inline(always)]
    fn rub(&mut self, velocities: &mut [Twist<L>; 2], load: L, step: &Substep) {
        let slip = self.slip(velocities);
        let limit = self.grip(slip) * load;
        let mut friction = (self.friction - slip * self.tangent_mass).within(-limit, limit);
        if step.is_firm {
            let (change, answer) = (friction - self.friction, self.tangent_mass.inverse_or_zero());
            let share = gentle_share(change * slip, change * change * answer, answer);
            let lingers = may_linger(share, self.friction.abs(), self.static_friction * load);
            friction = L::select(lingers, self.friction + change * share, friction);
        }
        self.apply_friction(velocities, friction - self.friction);
        self.friction = friction;

        if L::any((self.rolling_arm + self.rolling.abs()).above(L::zero())) {
            let inertia = (self.responses[0].inverse_inertia + self.responses[1].inverse_inertia).inverse_or_zero();
            let (spin, limit) = (velocities[1].angular - velocities[0].angular, self.rolling_arm * load);
            let rolling = (self.rolling - spin * inertia).within(-limit, limit);
            self.apply_rolling(velocities, rolling - self.rolling);
            self.rolling = rolling;
        }
    }

    #[inline(always)]
    pub fn forces(&self, points: usize, step: &Substep) -> Forces<L> {
        let (rate, none) = (L::splat(step.inverse_h), L::zero());
        Forces {
            normal: [self.first.impulse * rate, if points > 1 { self.second.impulse * rate } else { none }, none, none],
            friction: (self.tangent().linear * (self.friction * rate)).lifted(),
            twist: none,
            rolling: Vector3::new(none, none, self.rolling * rate),
            tag: none,
        }
    }

    #[inline(always)]
    pub fn outcome(&self, points: usize) -> [L; 2] {
        let gap = self.first.separation;
        [self.spent, if points > 1 { gap.lesser(self.second.separation) } else { gap }]
    }

    #[inline(always)]
    fn points(&self, count: usize) -> Points<'_, L, 2> {
        Points { all: [&self.first, &self.second], count, influences: &self.influences, give: &self.give }
    }

    #[inline(always)]
    fn points_mut(&mut self) -> [&mut ContactPoint<L>; 2] {
        [&mut self.first, &mut self.second]
    }

    #[inline(always)]
    fn load(&self, points: usize) -> L {
        if points > 1 { self.first.impulse + self.second.impulse } else { self.first.impulse }
    }

    /// A unit impulse at one point.
    #[inline(always)]
    fn normal_at(&self, point: usize, points: usize) -> Wrench<L> {
        let ([a, b], tilt) = (self.normal.moments, self.tilts[point]);
        if points > 1 { Wrench { moments: [a + tilt, b + tilt], ..self.normal } } else { self.normal }
    }

    #[inline(always)]
    fn tangent(&self) -> Wrench<L> {
        Wrench { linear: self.normal.linear.perpendicular(), moments: self.tangent_moments }
    }

    /// How fast each point parts.
    #[inline(always)]
    fn speeds(&self, twists: &[Twist<L>; 2], points: usize) -> [L; 2] {
        self.shares(self.normal.speed(twists), twists[1].angular - twists[0].angular, points)
    }

    /// The same from the deepest point's speed and the relative spin. A lone point is the deepest.
    #[inline(always)]
    fn shares(&self, speed: L, spin: L, points: usize) -> [L; 2] {
        if points > 1 { [speed + spin * self.tilts[0], speed + spin * self.tilts[1]] } else { [speed, L::zero()] }
    }

    #[inline(always)]
    fn slip(&self, twists: &[Twist<L>; 2]) -> L {
        self.tangent().speed(twists) - self.surface_speed
    }

    /// The coefficient of friction at this slip.
    #[inline(always)]
    fn grip(&self, slip: L) -> L {
        L::select(slip.abs().above(L::splat(SLIP_SPEED)), self.dynamic_friction, self.static_friction)
    }

    #[inline(always)]
    fn apply_normal(&self, twists: &mut [Twist<L>; 2], [first, second]: [L; 2], points: usize) {
        if points == 1 {
            return self.normal.scaled(first).apply(twists, &self.responses);
        }
        let (mut wrench, moment) = (self.normal.scaled(first + second), first * self.tilts[0] + second * self.tilts[1]);
        wrench.moments = [wrench.moments[0] + moment, wrench.moments[1] + moment];
        wrench.apply(twists, &self.responses);
    }

    #[inline(always)]
    fn apply_friction(&self, twists: &mut [Twist<L>; 2], impulse: L) {
        self.tangent().scaled(impulse).apply(twists, &self.responses);
    }

    #[inline(always)]
    fn apply_rolling(&self, twists: &mut [Twist<L>; 2], moment: L) {
        Wrench { linear: Vector2::zero(), moments: [moment; 2] }.apply(twists, &self.responses);
    }
}
