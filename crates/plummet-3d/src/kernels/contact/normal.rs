//! The impulses that keep bodies apart.

use super::{ContactWork, PAIR};
use crate::kernels::twist::Twist;
use plummet_core::lanes::Lanes;
use plummet_core::rigid::solver::{Pass, Substep};
use plummet_core::rigid::tolerance::{BOUNCE_SPEED, LIP, PUSH_OUT_SPEED};

/// The points' impulses on their way to a solution.
pub struct Balance<L> {
    /// How much faster each point parts than it has to.
    pub slack: [L; 4],
    pub impulses: [L; 4],
    /// The share of its rigid impulse that each point takes.
    pub firmness: [L; 4],
}

impl<L: Lanes> ContactWork<L> {
    #[inline(always)]
    pub(super) fn keep_apart(&mut self, velocities: &mut [Twist<L>; 2], points: usize, pass: Pass, step: &Substep) {
        let mut balance = self.demands(velocities, points, pass, step);
        self.settle(&mut balance, points);
        self.commit(&balance, velocities, points);
    }

    /// Either pass lets points that are apart just touch in the next drift. A push also eases overlapping ones apart.
    #[inline(always)]
    pub(super) fn demands(&self, velocities: &[Twist<L>; 2], points: usize, pass: Pass, step: &Substep) -> Balance<L> {
        let mut balance = self.balance(velocities, points);
        for (i, point) in self.points.iter().enumerate().take(points) {
            let (speed, apart) = (balance.slack[i], point.separation.above(L::zero()));
            if pass == Pass::Push {
                let rate = L::select(apart, L::splat(step.inverse_h), self.rate);
                balance.slack[i] += (point.separation * rate).greater(L::splat(-PUSH_OUT_SPEED));
                balance.firmness[i] = L::select(apart, L::one(), self.firmness);
            } else {
                // What is about to bounce keeps its speed for that.
                let bounces = self.restitution.above(L::zero())
                    & speed.below(L::splat(-BOUNCE_SPEED))
                    & point.separation.above(L::splat(-0.1 * LIP));
                let slack = speed + point.separation.only(apart) * L::splat(step.inverse_h);
                let slack = L::select(bounces, slack.greater(L::splat(BOUNCE_SPEED)), slack);
                // A bounce takes its two bodies as free. If something holds one of them, the other makes up the rest.
                let owed = point.rebound - L::splat(0.2 * BOUNCE_SPEED);
                balance.slack[i] = L::select(owed.above(L::zero()), speed - owed, slack);
            }
        }
        balance
    }

    #[inline(always)]
    fn balance(&self, velocities: &[Twist<L>; 2], points: usize) -> Balance<L> {
        let (parting, mut slack) = (self.parting(velocities), [L::zero(); 4]);
        for (slack, point) in slack.iter_mut().zip(&self.points).take(points) {
            *slack = Self::share(point, parting, points);
        }
        Balance { slack, impulses: self.impulses(), firmness: [L::one(); 4] }
    }

    /// Relaxes the points there and back, so that none is favoured.
    #[inline(always)]
    pub(super) fn settle(&self, balance: &mut Balance<L>, points: usize) {
        self.settle_point::<0>(balance, points);
        if points > 1 {
            self.settle_point::<1>(balance, points);
            self.settle_point::<2>(balance, points);
            self.settle_point::<3>(balance, points);
            self.settle_point::<2>(balance, points);
            self.settle_point::<1>(balance, points);
            self.settle_point::<0>(balance, points);
        }
    }

    #[inline(always)]
    fn settle_point<const I: usize>(&self, balance: &mut Balance<L>, points: usize) {
        if I < points {
            let rigid = balance.impulses[I] - balance.slack[I] * self.points[I].mass;
            let impulse = (rigid * balance.firmness[I]).greater(L::zero());
            let change = impulse - std::mem::replace(&mut balance.impulses[I], impulse);
            for (j, (slack, entry)) in balance.slack.iter_mut().zip(PAIR[I]).enumerate() {
                if j < points {
                    *slack += change * self.influences[entry];
                }
            }
        }
    }

    #[inline(always)]
    fn commit(&mut self, balance: &Balance<L>, velocities: &mut [Twist<L>; 2], points: usize) {
        let mut changes = balance.impulses;
        for (change, point) in changes.iter_mut().zip(&mut self.points).take(points) {
            *change -= std::mem::replace(&mut point.impulse, *change);
        }
        self.apply_normal(velocities, &changes, points);
    }
}
