//! The normal impulses of a manifold's points, relaxed against each other as plain numbers. A space says how fast each
//! point parts, and how they influence each other.

use super::{Equation, Pass, Substep};
use crate::lanes::Lanes;
use crate::record;
use crate::rigid::UNUSED;
use crate::rigid::tolerance::{BOUNCE_SPEED, LINGERING_FRICTION, LIP, PUSH_OUT_SPEED, RELEASE_SPEED};

/// Where each two points have their entry among the influences.
pub const PAIR: [[usize; 4]; 4] = [[0, 1, 3, 6], [1, 2, 4, 7], [3, 4, 5, 8], [6, 7, 8, 9]];
/// Enough to share an impact evenly among four points.
const SETTLINGS: usize = 8;

record! {
    /// One point of a manifold.
    pub struct ContactPoint<R> {
        pub separation: R,
        /// Over a substep.
        pub impulse: R,
        /// The impulse that parts it by 1 m/s.
        pub mass: R,
        /// At the start of the step.
        pub first_separation: R,
        /// The speed at which a bounce in this substep has left it parting; negative if there has been none.
        pub rebound: R,
    }
}

record! {
    /// How a contact gives and springs back.
    pub struct Give<R> {
        /// The softness of the push.
        rate: R,
        firmness: R,
        pub restitution: R,
    }
}

impl<L: Lanes> Give<L> {
    #[inline(always)]
    pub fn new(anchored: L::Mask, restitution: L, step: &Substep) -> Self {
        let (firm, soft) = (step.anchored_contact, step.contact);
        let rate = L::select(anchored, L::splat(firm.rate), L::splat(soft.rate));
        Self { rate, firmness: L::select(anchored, L::splat(1.0 - firm.leak), L::splat(1.0 - soft.leak)), restitution }
    }
}

impl<L: Lanes> ContactPoint<L> {
    /// At the start of a step, with the last step's force.
    #[inline(always)]
    pub fn start(&mut self, separation: L, force: L, step: &Substep) {
        (self.separation, self.first_separation) = (separation, separation);
        (self.impulse, self.rebound) = (force * L::splat(step.h), -L::one());
    }

    /// Gives the `rigid` equation of the point its bounds.
    #[inline(always)]
    pub fn bound(&self, rigid: Equation<L>, pass: Pass) -> Equation<L> {
        let high = rigid.high.only(self.separation.below(L::splat(0.5 * UNUSED)));
        let gives = if pass == Pass::Push { L::one().only(self.separation.at_most(L::zero())) } else { L::zero() };
        let rebound = if pass == Pass::Relax { self.owed().greater(L::zero()) } else { L::zero() };
        Equation { low: L::zero(), high, gives, rebound, ..rigid }
    }

    /// The speed of parting that a relax has to leave it with, if that is above zero.
    #[inline(always)]
    fn owed(&self) -> L {
        self.rebound - L::splat(0.2 * BOUNCE_SPEED)
    }

    /// Keeps the `speed` that a point which has bounced is left with.
    #[inline(always)]
    pub fn note_rebound(&mut self, speed: L) {
        self.rebound = L::select(self.rebound.below(L::zero()), self.rebound, speed.greater(L::zero()));
    }
}

/// The points' impulses on their way to a solution.
pub struct Balance<L, const N: usize> {
    /// How much faster each point parts than it has to.
    pub slack: [L; N],
    pub impulses: [L; N],
    /// The share of its rigid impulse that each point takes.
    firmness: [L; N],
}

/// The first `count` points of a batch of manifolds. The others are left over from other batches.
pub struct Points<'a, L, const N: usize> {
    pub all: [&'a ContactPoint<L>; N],
    pub count: usize,
    /// How fast each point parts for a unit impulse at each; see [`PAIR`].
    pub influences: &'a [L],
    pub give: &'a Give<L>,
}

impl<L: Lanes, const N: usize> Points<'_, L, N> {
    /// Either pass lets points that are apart just touch in the next drift. A push also eases overlapping ones apart.
    #[inline(always)]
    pub fn demands(&self, speeds: [L; N], pass: Pass, step: &Substep) -> Balance<L, N> {
        let mut balance = Balance { slack: speeds, impulses: [L::zero(); N], firmness: [L::one(); N] };
        for (i, point) in self.all.iter().enumerate().take(self.count) {
            let (speed, apart) = (speeds[i], point.separation.above(L::zero()));
            balance.impulses[i] = point.impulse;
            if pass == Pass::Push {
                let rate = L::select(apart, L::splat(step.inverse_h), self.give.rate);
                balance.slack[i] += (point.separation * rate).greater(L::splat(-PUSH_OUT_SPEED));
                balance.firmness[i] = L::select(apart, L::one(), self.give.firmness);
            } else {
                // What is about to bounce keeps its speed for that.
                let bounces = self.give.restitution.above(L::zero())
                    & speed.below(L::splat(-BOUNCE_SPEED))
                    & point.separation.above(L::splat(-0.1 * LIP));
                let slack = speed + point.separation.only(apart) * L::splat(step.inverse_h);
                let slack = L::select(bounces, slack.greater(L::splat(BOUNCE_SPEED)), slack);
                // A bounce takes its two bodies as free. If something holds one of them, the other makes up the rest.
                let owed = point.owed();
                balance.slack[i] = L::select(owed.above(L::zero()), speed - owed, slack);
            }
        }
        balance
    }

    /// Relaxes the points there and back, so that none is favoured.
    #[inline(always)]
    pub fn settle(&self, balance: &mut Balance<L, N>) {
        self.settle_point(0, balance);
        if self.count > 1 {
            self.settle_point(1, balance);
            if N > 2 {
                self.settle_point(2, balance);
                self.settle_point(3, balance);
                self.settle_point(2, balance);
                self.settle_point(1, balance);
            }
            self.settle_point(0, balance);
        }
    }

    #[inline(always)]
    fn settle_point(&self, i: usize, balance: &mut Balance<L, N>) {
        if i < self.count {
            let rigid = balance.impulses[i] - balance.slack[i] * self.all[i].mass;
            let impulse = (rigid * balance.firmness[i]).greater(L::zero());
            let change = impulse - std::mem::replace(&mut balance.impulses[i], impulse);
            for (j, (slack, entry)) in balance.slack.iter_mut().zip(PAIR[i]).enumerate() {
                if j < self.count {
                    *slack += change * self.influences[entry];
                }
            }
        }
    }

    /// Whether any point has bounced in this substep.
    #[inline(always)]
    pub fn have_bounced(&self) -> bool {
        let mut most = -L::one();
        for point in self.all.iter().take(self.count) {
            most = most.greater(point.rebound);
        }
        L::any(L::zero().at_most(most))
    }

    /// Whether any closes fast enough to bounce.
    #[inline(always)]
    pub fn may_bounce(&self, speeds: &[L; N]) -> bool {
        let mut fastest = L::zero();
        for &speed in speeds.iter().take(self.count) {
            fastest = fastest.lesser(speed);
        }
        L::any(fastest.below(L::splat(-BOUNCE_SPEED)) & self.give.restitution.above(L::zero()))
    }

    /// The impulses of a bounce, and when they act as a share of the substep, from the points' speeds in the columns of
    /// those names.
    ///
    /// A bounce is the impulse that would stop the approach, times one plus the restitution. It cannot add energy, and
    /// repeated over touching bodies it passes an impact along.
    #[inline(always)]
    pub fn impact(&self, [approach, late, steady]: [[L; N]; 3], step: &Substep) -> Option<([L; N], L)> {
        let (mut speeds, mut moments, mut firmness) = ([L::zero(); N], [L::zero(); N], [L::zero(); N]);
        let mut fastest = L::zero();
        for (i, point) in self.all.iter().enumerate().take(self.count) {
            let closing = -approach[i];
            let gap = point.separation.greater(L::zero()) * L::splat(step.inverse_h) - late[i];
            let lands = gap.below(closing.greater(L::splat(BOUNCE_SPEED))) & self.give.restitution.above(L::zero());
            moments[i] = (gap * closing.inverse_or_zero()).within(L::zero(), L::one());
            // The approach is the mean over the substep; steady forces make it faster or slower at the impact.
            speeds[i] = steady[i] * (moments[i] + moments[i] - L::one()) - closing;
            firmness[i] = L::one().only(lands);
            fastest = fastest.greater(closing.lesser(-speeds[i]).only(lands));
        }
        let hit = fastest.above(L::splat(BOUNCE_SPEED));
        if !L::any(hit) {
            return None;
        }
        let mut balance = Balance { slack: speeds, impulses: [L::zero(); N], firmness };
        for _ in 0..SETTLINGS {
            self.settle(&mut balance);
        }
        let (mut work, mut stiffness, mut load, mut moment) = (L::zero(), L::zero(), L::zero(), L::zero());
        for (i, &impulse) in balance.impulses.iter().enumerate().take(self.count) {
            work -= impulse * speeds[i];
            stiffness += impulse * (balance.slack[i] - speeds[i]);
            (load, moment) = (load + impulse, moment + impulse * moments[i]);
        }
        // The ratio is 1 if the points have settled, and keeps the energy right if they have not.
        let scale = ((L::one() + self.give.restitution) * work * stiffness.inverse_or_zero()).only(hit);
        for impulse in &mut balance.impulses {
            *impulse = *impulse * scale;
        }
        Some((balance.impulses, moment * load.inverse_or_zero()))
    }
}

/// The share of a change in friction that adds no more energy than [`RELEASE_SPEED`] allows, or more than 1. All of it would
/// add `work + bend / 2`, and a unit impulse changes the slip by `answer`.
#[inline(always)]
pub fn gentle_share<L: Lanes>(work: L, bend: L, answer: L) -> L {
    let allowed = L::splat(RELEASE_SPEED * RELEASE_SPEED) / answer;
    ((work * work + bend * allowed).sqrt() - work) / bend
}

/// Whether friction of this `size` may take only a `share` of its change. Far beyond its `bound` it would act as glue.
/// Where a lock leaves no give, rounding can make the share negative.
#[inline(always)]
pub fn may_linger<L: Lanes>(share: L, size: L, bound: L) -> L::Mask {
    L::zero().at_most(share) & share.below(L::one()) & size.below(bound * L::splat(LINGERING_FRICTION))
}
