//! A joint's axes as equations for the direct solver: each axis's lock or nearer limit, and then each motor.

use super::relax::Effort;
use super::{AxisSet, Tempo};
use crate::lanes::Lanes;
use crate::rigid::solver::{Equation, MAX_EQUATIONS, Pass};

impl<L: Lanes, const N: usize> AxisSet<L, N> {
    /// States one axis, from the `rigid` equation whose slack is its speed.
    #[inline(always)]
    pub fn state(
        &self,
        axis: usize,
        rigid: Equation<L>,
        tempo: &Tempo<L>,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) {
        equations[axis] = self.state_holding(axis, Equation { impulse: self.holding[axis], ..rigid }, tempo);

        let Effort { given, wanted, gain, most } = self.effort(axis, rigid.slack, tempo.h);
        let (compliance, high) =
            (gain.inverse_or_zero(), most.only(self.rules[axis].powers() & gain.above(L::splat(1e-20))));
        let slack = (given - wanted) * compliance;
        equations[N + axis] = Equation { slack, compliance, impulse: given, low: -high, high, ..rigid };
    }

    #[inline(always)]
    fn state_holding(&self, axis: usize, rigid: Equation<L>, tempo: &Tempo<L>) -> Equation<L> {
        let (rule, position) = (&self.rules[axis], self.positions[axis]);
        let (under, over, locked) = (position - rule.low, rule.high - position, rule.locks());
        let raises = rigid.impulse.above(L::zero()) | (under.below(over) & !rigid.impulse.below(L::zero()));
        let room = L::select(raises, under, over);
        let stopping = L::select(raises, tempo.allowance(room), -tempo.allowance(room));
        let mut equation = Equation {
            slack: rigid.slack + L::select(locked, tempo.correction(under), stopping),
            low: rigid.low.only(locked | (self.rules[axis].limits() & !raises)),
            high: rigid.high.only(locked | (self.rules[axis].limits() & raises)),
            gives: tempo.gives().only(locked | room.at_most(L::zero())),
            ..rigid
        };
        let stop = [L::select(raises, L::one(), -L::one()), room, rigid.slack, self.mass(axis)];
        self.soften(&mut equation, self.is_soft() & self.rules[axis].limits(), stop, tempo);
        equation
    }

    /// Makes the equation of a stop soft where it is to be. `way` is 1 if it raises its axis, and -1 if it lowers it.
    #[inline(always)]
    pub fn soften(
        &self,
        equation: &mut Equation<L>,
        soft: L::Mask,
        [way, room, speed, mass]: [L; 4],
        tempo: &Tempo<L>,
    ) {
        if L::any(soft) {
            let (wanted, gain) = self.give_way(room, speed * way, tempo.h);
            let compliance = (gain * mass).inverse_or_zero();
            let acts = !soft | (tempo.gives() * compliance).above(L::zero());
            equation.slack = L::select(soft, (equation.impulse - wanted * mass * way) * compliance, equation.slack);
            (equation.compliance, equation.gives) = (compliance.only(soft), equation.gives.only(!soft));
            (equation.low, equation.high) = (equation.low.only(acts), equation.high.only(acts));
        }
    }

    /// Counts in the impulses that the equations have been given, and sums them by axis.
    #[inline(always)]
    pub fn credit(&mut self, pass: Pass, impulses: &[L; MAX_EQUATIONS]) -> [L; N] {
        let mut sums = [L::zero(); N];
        for (axis, sum) in sums.iter_mut().enumerate() {
            *sum = impulses[axis] + impulses[N + axis];
            self.holding[axis] += impulses[axis];
            self.driving[axis] += impulses[N + axis];
            if pass == Pass::Push {
                self.elsewhere[axis] = self.driving[axis] - self.halves[axis];
            }
        }
        sums
    }
}
