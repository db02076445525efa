//! Friction: two tangential impulses at the centre of pressure, a twist about it, and rolling resistance.

use super::{ContactWork, Pressure};
use crate::kernels::twist::Twist;
use plummet_core::lanes::Lanes;
use plummet_core::math::{Real, Symmetric3, Vector3};
use plummet_core::rigid::solver::{Substep, gentle_share, may_linger};
use plummet_core::rigid::tolerance::SLIP_SPEED;

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub(super) fn rub(&mut self, velocities: &mut [Twist<L>; 2], points: usize, step: &Substep) {
        let relative = self.coupling.relative(velocities);
        let (mut slip, pressure) = (self.slip(&relative), self.pressure(&self.impulses(), points));
        let grip = self.grip(slip_at(&pressure, slip));

        let (before, mut twist) = (self.friction, L::zero());
        let twist_before = before.z - pressure.moment_of(before.x, before.y);
        if points > 1 {
            let limit = grip * self.spread(&pressure, points);
            twist = (twist_before - slip.z * self.planar.zz.inverse_or_zero()).within(-limit, limit);
        }
        slip += Vector3::new(self.planar.xz, self.planar.yz, self.planar.zz) * (twist - twist_before);
        let [x, y] = self.oppose(slip, &pressure, [before.x, before.y], grip * pressure.load);
        self.friction = Vector3::new(x, y, twist + pressure.moment_of(x, y));
        if step.is_firm {
            let change = self.friction - before;
            let (work, bend) = (change.dot(self.slip(&relative)), change.dot(self.planar * change));
            let share = gentle_share(work, bend, self.planar.xx.greater(self.planar.yy));
            let tangential = (before.x * before.x + before.y * before.y).sqrt();
            let lingers = may_linger(share, tangential, self.static_friction * pressure.load);
            self.friction = Vector3::select(lingers, before + change * share, self.friction);
        }

        let wrench = self.planar_wrench(self.friction - before);
        self.coupling.apply(velocities, wrench.linear, wrench.angular);
        if L::any((self.rolling_arm + self.rolling.length_squared()).above(L::zero())) {
            self.resist_rolling(velocities, pressure.load);
        }
    }

    /// The levers keep their directions for the step, so friction alone would carry a body along the tangent of a
    /// turntable, and outwards. The spin that the two bodies share turns the velocity that friction seeks instead.
    #[inline(always)]
    pub(super) fn foresee_turn(&mut self, [a, b]: &[Twist<L>; 2], step: &Substep) {
        let spins = [a.angular.dot(self.normal), b.angular.dot(self.normal)];
        let shared = spins[0].within(spins[1].lesser(L::zero()), spins[1].greater(L::zero()));
        let (turn, velocity) = (shared * L::splat(step.h), b.linear - a.linear);
        self.veer = [-turn * velocity.dot(self.bitangent()), turn * velocity.dot(self.tangent)];
        self.follow_turn();
    }

    #[inline(always)]
    pub(super) fn follow_turn(&mut self) {
        self.surface_velocity = [self.surface_velocity[0] + self.veer[0], self.surface_velocity[1] + self.veer[1]];
    }

    /// The coefficient of friction at this slip.
    #[inline(always)]
    pub(super) fn grip(&self, [along, across]: [L; 2]) -> L {
        let sliding = (along * along + across * across).above(L::splat(SLIP_SPEED * SLIP_SPEED));
        L::select(sliding, self.dynamic_friction, self.static_friction)
    }

    /// The speeds along the tangents at the origin, and the spin about the normal.
    #[inline(always)]
    pub(super) fn slip(&self, relative: &Twist<L>) -> Vector3<L> {
        Vector3::new(
            relative.linear.dot(self.tangent) - self.surface_velocity[0],
            relative.linear.dot(self.bitangent()) - self.surface_velocity[1],
            relative.angular.dot(self.normal),
        )
    }

    /// The normal impulses, each times its distance from the centre of pressure.
    #[inline(always)]
    pub(super) fn spread(&self, pressure: &Pressure<L>, points: usize) -> L {
        let mut sum = L::zero();
        for point in self.points.iter().take(points) {
            let (along, across) = (point.along - pressure.along, point.across - pressure.across);
            sum += point.own.impulse * (along * along + across * across).sqrt();
        }
        sum
    }

    /// The tangential impulse, in place of `before`, that stops the slip or else opposes it with all of `limit`.
    #[inline(always)]
    pub(super) fn oppose(&self, slip: Vector3<L>, pressure: &Pressure<L>, before: [L; 2], limit: L) -> [L; 2] {
        let [u, v] = slip_at(pressure, slip);
        let Symmetric3 { xx, yy, zz, xy, xz, yz } = self.planar;
        let (p, q) = (-pressure.across, pressure.along);
        let (spin_x, spin_y) = (xz + p * zz, yz + q * zz);
        let (xx, yy, xy) = (xx + p * (xz + spin_x), yy + q * (yz + spin_y), xy + p * yz + q * spin_x);

        // One mass for both directions, so that a sliding contact's impulse ends up against its slip.
        let mass = (xx.greater(yy) + xy.abs()).inverse_or_zero();
        let (u, v) = (u * mass, v * mass);
        let (slide_x, slide_y) = (before[0] - u, before[1] - v);
        let scale = (limit / (slide_x * slide_x + slide_y * slide_y).sqrt()).lesser(L::one());

        // The floor keeps the block invertible where a lock leaves one direction no give.
        let floor = L::splat(1e-4);
        let (xx, yy, xy) = (xx * mass + floor, yy * mass + floor, xy * mass);
        let inverse = L::one() / (xx * yy - xy * xy);
        let (stick_x, stick_y) = (before[0] - (yy * u - xy * v) * inverse, before[1] - (xx * v - xy * u) * inverse);
        let sticks = (stick_x * stick_x + stick_y * stick_y).at_most(limit * limit);
        [L::select(sticks, stick_x, slide_x * scale), L::select(sticks, stick_y, slide_y * scale)]
    }

    #[inline(always)]
    fn resist_rolling(&mut self, velocities: &mut [Twist<L>; 2], load: L) {
        let Symmetric3 { xx, yy, zz, xy, xz, yz } = self.coupling.inverse_inertia();
        let inertia = (xx.greater(yy).greater(zz) + xy.abs() + xz.abs() + yz.abs()).inverse_or_zero();
        let wanted = self.rolling - (velocities[1].angular - velocities[0].angular) * inertia;
        let rolling = wanted * (self.rolling_arm * load / wanted.length()).lesser(L::one());
        let change = rolling - std::mem::replace(&mut self.rolling, rolling);
        self.coupling.apply(velocities, Vector3::zero(), change);
    }
}

/// The slip at the centre of pressure.
#[inline(always)]
pub(super) fn slip_at<R: Real>(pressure: &Pressure<R>, slip: Vector3<R>) -> [R; 2] {
    [slip.x - slip.z * pressure.across, slip.y + slip.z * pressure.along]
}
