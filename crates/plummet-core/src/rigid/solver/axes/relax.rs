//! The locks, motors and limits of a joint, one after another.

use super::{AxisSet, Tempo};
use crate::lanes::Lanes;
use crate::math::Real;
use crate::rigid::solver::Pass;

/// One solve on its way.
pub struct Progress<L, const N: usize> {
    pub speeds: [L; N],
    /// What the axes that are not locked have been given.
    impulses: [L; N],
    /// What the locks need if those are given nothing.
    locking: [L; N],
}

/// A motor over half a substep.
pub(super) struct Effort<L> {
    /// The impulse that it has given, and that it would give at the present speed.
    pub given: L,
    pub wanted: L,
    /// How much less it would give for each unit of further speed.
    pub gain: L,
    pub most: L,
}

impl<L: Lanes, const N: usize> AxisSet<L, N> {
    /// Starts a solve from the axes' speeds. A space may add stops of its own before it [finishes](Self::finish).
    #[inline(always)]
    pub fn relax(&mut self, mut speeds: [L; N], tempo: &Tempo<L>) -> Progress<L, N> {
        let locking = self.lock(&mut speeds, tempo);
        let mut progress = Progress { speeds, impulses: [L::zero(); N], locking };
        for axis in 0..N {
            self.drive(axis, &mut progress, tempo);
        }
        if tempo.pass == Pass::Relax {
            self.halve();
        }
        for axis in 0..N {
            self.limit(axis, &mut progress, tempo);
        }
        progress
    }

    /// Gives the change in each axis's impulse.
    #[inline(always)]
    pub fn finish(&mut self, progress: &Progress<L, N>) -> [L; N] {
        let mut changes = progress.impulses;
        for (axis, change) in changes.iter_mut().enumerate() {
            let holding = progress.locking[axis] - dot(&self.swept[axis], &progress.impulses);
            let holding = holding.only(self.rules[axis].locks());
            self.holding[axis] += holding;
            *change += holding;
        }
        changes
    }

    /// Gives the impulses that satisfy the locks, and changes the other axes' speeds to match.
    #[inline(always)]
    fn lock(&self, speeds: &mut [L; N], tempo: &Tempo<L>) -> [L; N] {
        let (rules, mut errors, mut held) = (&self.rules, *speeds, self.holding);
        for (held, rule) in held.iter_mut().zip(rules) {
            *held = held.only(rule.locks());
        }
        for (axis, error) in errors.iter_mut().enumerate() {
            if tempo.pass == Pass::Push {
                let rigid = *error + tempo.correction(self.positions[axis] - rules[axis].low);
                *error = rigid + (dot(&self.answers[axis], &held) - rigid) * tempo.leak;
            }
            *error = error.only(rules[axis].locks());
        }
        let mut impulses = [L::zero(); N];
        for (axis, impulse) in impulses.iter_mut().enumerate() {
            *impulse = dot(&self.swept[axis], &errors);
            speeds[axis] -= *impulse;
        }
        impulses
    }

    #[inline(always)]
    pub fn give(&self, axis: usize, impulse: L, progress: &mut Progress<L, N>) {
        progress.impulses[axis] += impulse;
        for (speed, &answer) in progress.speeds.iter_mut().zip(&self.swept[axis]) {
            *speed += answer * impulse;
        }
    }

    /// Each half of a substep takes the spring's force at its own end, as in velocity Verlet. A spring too stiff for
    /// that looks ahead instead.
    #[inline(always)]
    pub(super) fn effort(&self, axis: usize, speed: L, h: L) -> Effort<L> {
        let (drive, half_h) = (self.rules[axis].drive, h * L::splat(0.5));
        let scale = L::select(drive.per_mass.above(L::zero()), self.mass(axis), L::one());
        let (stiffness, damping) = (drive.stiffness * scale, drive.damping * scale);
        let foresight = (stiffness * self.swept[axis][axis] * h * (h + h)).within(L::zero(), L::one()) * h;
        let force =
            stiffness * (drive.target - (self.positions[axis] + speed * foresight)) + damping * (drive.speed - speed);
        Effort {
            given: self.driving[axis] - self.elsewhere[axis],
            wanted: force * half_h,
            gain: (damping + stiffness * foresight) * half_h,
            most: drive.strength * half_h,
        }
    }

    #[inline(always)]
    fn drive(&mut self, axis: usize, progress: &mut Progress<L, N>, tempo: &Tempo<L>) {
        if L::any(self.rules[axis].powers()) {
            let Effort { given, wanted, gain, most } = self.effort(axis, progress.speeds[axis], tempo.h);
            let impulse = given + (wanted - given) / (L::one() + gain * self.swept[axis][axis].greater(L::zero()));
            let change = (impulse.within(-most, most) - given).only(self.rules[axis].powers());
            self.driving[axis] += change;
            self.elsewhere[axis] = self.driving[axis] - self.halves[axis];
            self.give(axis, change, progress);
        }
    }

    #[inline(always)]
    fn limit(&mut self, axis: usize, progress: &mut Progress<L, N>, tempo: &Tempo<L>) {
        if L::any(self.rules[axis].limits()) {
            let (rule, before) = (&self.rules[axis], self.holding[axis]);
            let (position, speed, mass) = (self.positions[axis], progress.speeds[axis], self.mass(axis));
            let raising = self.stop(before, position - rule.low, speed, mass, tempo);
            let lowering = self.stop(-before, rule.high - position, -speed, mass, tempo);
            let change = (raising - lowering - before).only(self.rules[axis].limits());
            self.holding[axis] += change;
            self.give(axis, change, progress);
        }
    }

    #[inline(always)]
    pub fn is_soft(&self) -> L::Mask {
        self.cushion[0].above(L::zero())
    }

    /// The impulse, in place of `before`, of a stop that is `room` away and is being left at `speed`.
    #[inline(always)]
    pub fn stop(&self, before: L, room: L, speed: L, mass: L, tempo: &Tempo<L>) -> L {
        let firmness = L::one() - tempo.leak.only(room.at_most(L::zero()));
        let mut impulse = (before - (speed + tempo.allowance(room)) * mass) * firmness;
        if L::any(self.is_soft()) {
            let (wanted, gain) = self.give_way(room, speed, tempo.h);
            let change = (wanted * mass - before) / (L::one() + gain) * tempo.gives();
            impulse = L::select(self.is_soft(), before + change, impulse);
        }
        impulse.greater(L::zero())
    }

    /// The speed that a soft stop adds in a substep, and how much less for each unit of further speed. It acts in the push
    /// alone, and looks half a substep ahead to make up for that; a stiff one looks a whole substep ahead.
    #[inline(always)]
    pub(super) fn give_way(&self, room: L, speed: L, h: L) -> (L, L) {
        let [stiffness, damping] = self.cushion;
        let foresight = (L::splat(0.5) + stiffness * h * h).lesser(L::one()) * h;
        let gain = (stiffness * foresight + damping.only((room + speed * foresight).below(L::zero()))) * h;
        (-(stiffness * room * h + gain * speed), gain)
    }
}

/// In threes, which keeps the chain of sums short.
#[inline(always)]
fn dot<R: Real, const N: usize>(a: &[R; N], b: &[R; N]) -> R {
    const { assert!(N.is_multiple_of(3)) };
    let mut sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    for third in 1..N / 3 {
        let i = 3 * third;
        sum += a[i] * b[i] + a[i + 1] * b[i + 1] + a[i + 2] * b[i + 2];
    }
    sum
}
