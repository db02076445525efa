//! The locks, motors and limits of a joint's six axes.

use super::Tempo;
use super::axes::Axes;
use super::data::UNBOUNDED;
use crate::kernels::twist::{Coupling, Twist};
use plummet_core::lanes::Lanes;
use plummet_core::math::{Real, Vector3};
use plummet_core::rigid::solver::{Equation, MAX_EQUATIONS, Pass};

/// The speeds of the axes and the impulses given to them, during one solve.
struct Progress<L> {
    speeds: [L; 6],
    impulses: [L; 6],
}

/// A motor over half a substep.
struct Effort<L> {
    /// The impulse that it has given, and that it would give at the present speed.
    given: L,
    wanted: L,
    /// How much less it would give for each unit of further speed.
    gain: L,
    most: L,
}

impl<L: Lanes> Axes<L> {
    /// Gives the change in the joint's wrench. `spin` is the first body's.
    #[inline(always)]
    pub(super) fn solve(&mut self, relative: &Twist<L>, spin: Vector3<L>, tempo: &Tempo<L>) -> Twist<L> {
        let mut progress = Progress { speeds: self.speeds(relative, spin, tempo), impulses: [L::zero(); 6] };
        let locking = self.lock(&mut progress.speeds, tempo);
        for axis in 0..6 {
            self.drive(axis, &mut progress, tempo);
        }
        if tempo.pass == Pass::Relax {
            self.halve();
        }
        for axis in 0..6 {
            self.limit(axis, &mut progress, tempo);
        }
        self.limit_cone(&mut progress, tempo);

        let mut changes = progress.impulses;
        for (axis, change) in changes.iter_mut().enumerate() {
            let locked = self.setup.rules.axes[axis].locks();
            let holding = (locking[axis] - dot(&self.swept[axis], &progress.impulses)).only(locked);
            self.setup.loads.holding[axis] += holding;
            *change += holding;
        }
        if tempo.pass == Pass::Relax {
            self.count(self.wrench());
        }
        self.wrench_of(&changes)
    }

    /// Splits the motors' impulses as the next kick will.
    #[inline(always)]
    pub(super) fn halve(&mut self) {
        for (half, &whole) in self.halves.iter_mut().zip(&self.setup.loads.driving) {
            *half = whole * L::splat(0.5);
        }
        self.elsewhere = self.halves;
    }

    /// In a push, the mean speeds over the coming drift, in which the axes turn.
    #[inline(always)]
    pub(super) fn speeds(&self, relative: &Twist<L>, spin: Vector3<L>, tempo: &Tempo<L>) -> [L; 6] {
        let (mut linear, h) = (relative.linear, tempo.h);
        if tempo.pass == Pass::Push {
            let sideways = linear.cross(self.directions[0]).length_squared();
            let outward = (sideways * h * L::splat(0.5) * self.positions[0].inverse_or_zero()).lesser(sideways.sqrt());
            let coriolis = Vector3::select(self.pinned(), Vector3::zero(), linear.cross(spin) * h);
            linear += Vector3::select(self.radial(), self.directions[0] * outward, coriolis);
        }
        let mut speeds = [L::zero(); 6];
        for (i, speed) in speeds.iter_mut().enumerate() {
            *speed = self.directions[i].dot(if i < 3 { linear } else { relative.angular });
        }
        if self.is_tracked() {
            self.bend_speeds(&mut speeds, h * L::splat(0.5) * tempo.gives());
        }
        speeds
    }

    /// Gives the impulses that satisfy the locks, and changes the other axes' speeds to match.
    #[inline(always)]
    fn lock(&self, speeds: &mut [L; 6], tempo: &Tempo<L>) -> [L; 6] {
        let (rules, mut errors, mut held) = (&self.setup.rules.axes, *speeds, self.setup.loads.holding);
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
        let mut impulses = [L::zero(); 6];
        for (axis, impulse) in impulses.iter_mut().enumerate() {
            *impulse = dot(&self.swept[axis], &errors);
            speeds[axis] -= *impulse;
        }
        impulses
    }

    #[inline(always)]
    fn give(&self, axis: usize, impulse: L, progress: &mut Progress<L>) {
        progress.impulses[axis] += impulse;
        for (speed, &answer) in progress.speeds.iter_mut().zip(&self.swept[axis]) {
            *speed += answer * impulse;
        }
    }

    #[inline(always)]
    fn powered(&self, axis: usize) -> L::Mask {
        let rule = &self.setup.rules.axes[axis];
        rule.drive.strength.above(L::zero()) & !rule.locks()
    }

    /// Each half of a substep takes the spring's force at its own end, as in velocity Verlet. A spring too stiff for
    /// that looks ahead instead.
    #[inline(always)]
    fn effort(&self, axis: usize, speed: L, h: L) -> Effort<L> {
        let (drive, half_h) = (self.setup.rules.axes[axis].drive, h * L::splat(0.5));
        let scale = L::select(drive.per_mass.above(L::zero()), self.mass(axis), L::one());
        let (stiffness, damping) = (drive.stiffness * scale, drive.damping * scale);
        let foresight = (stiffness * self.swept[axis][axis] * h * (h + h)).within(L::zero(), L::one()) * h;
        let force =
            stiffness * (drive.target - (self.positions[axis] + speed * foresight)) + damping * (drive.speed - speed);
        Effort {
            given: self.setup.loads.driving[axis] - self.elsewhere[axis],
            wanted: force * half_h,
            gain: (damping + stiffness * foresight) * half_h,
            most: drive.strength * half_h,
        }
    }

    #[inline(always)]
    fn drive(&mut self, axis: usize, progress: &mut Progress<L>, tempo: &Tempo<L>) {
        if L::any(self.powered(axis)) {
            let Effort { given, wanted, gain, most } = self.effort(axis, progress.speeds[axis], tempo.h);
            let impulse = given + (wanted - given) / (L::one() + gain * self.swept[axis][axis].greater(L::zero()));
            let change = (impulse.within(-most, most) - given).only(self.powered(axis));
            self.setup.loads.driving[axis] += change;
            self.elsewhere[axis] = self.setup.loads.driving[axis] - self.halves[axis];
            self.give(axis, change, progress);
        }
    }

    #[inline(always)]
    fn limited(&self, axis: usize) -> L::Mask {
        let rule = &self.setup.rules.axes[axis];
        !rule.locks() & (rule.high - rule.low).below(L::splat(2.0 * UNBOUNDED))
    }

    #[inline(always)]
    fn limit(&mut self, axis: usize, progress: &mut Progress<L>, tempo: &Tempo<L>) {
        if L::any(self.limited(axis)) {
            let (rule, before) = (&self.setup.rules.axes[axis], self.setup.loads.holding[axis]);
            let (position, speed, mass) = (self.positions[axis], progress.speeds[axis], self.mass(axis));
            let raising = self.stop(before, position - rule.low, speed, mass, tempo);
            let lowering = self.stop(-before, rule.high - position, -speed, mass, tempo);
            let change = (raising - lowering - before).only(self.limited(axis));
            self.setup.loads.holding[axis] += change;
            self.give(axis, change, progress);
        }
    }

    #[inline(always)]
    fn limit_cone(&mut self, progress: &mut Progress<L>, tempo: &Tempo<L>) {
        let [over_y, over_z] = self.setup.rules.inverse_cone;
        if L::any((over_y + over_z).above(L::zero())) {
            let ([y, z], answer, before) = (self.cone_normal, self.cone_answer(), self.setup.loads.cone);
            let speed = y * progress.speeds[4] + z * progress.speeds[5];
            let inward = self.stop(-before, -self.cone_excess, -speed, answer.inverse_or_zero(), tempo);
            self.setup.loads.cone = -inward.only(answer.above(L::zero()));
            let change = self.setup.loads.cone - before;
            self.give(4, change * y, progress);
            self.give(5, change * z, progress);
        }
    }

    #[inline(always)]
    fn cone_answer(&self) -> L {
        let ([y, z], swept) = (self.cone_normal, &self.swept);
        y * (y * swept[4][4] + z * swept[4][5]) + z * (y * swept[5][4] + z * swept[5][5])
    }

    #[inline(always)]
    fn is_soft(&self) -> L::Mask {
        self.setup.rules.cushion[0].above(L::zero())
    }

    /// The impulse, in place of `before`, of a stop that is `room` away and is being left at `speed`.
    #[inline(always)]
    fn stop(&self, before: L, room: L, speed: L, mass: L, tempo: &Tempo<L>) -> L {
        let firmness = L::one() - tempo.leak.only(room.at_most(L::zero()));
        let mut impulse = (before - (speed + allowance(room, tempo)) * mass) * firmness;
        if L::any(self.is_soft()) {
            let (wanted, gain) = self.cushion(room, speed, tempo.h);
            let change = (wanted * mass - before) / (L::one() + gain) * tempo.gives();
            impulse = L::select(self.is_soft(), before + change, impulse);
        }
        impulse.greater(L::zero())
    }

    /// The speed that a soft stop adds in a substep, and how much less for each unit of further speed. It acts in the push
    /// alone, and looks half a substep ahead to make up for that; a stiff one looks a whole substep ahead.
    #[inline(always)]
    fn cushion(&self, room: L, speed: L, h: L) -> (L, L) {
        let [stiffness, damping] = self.setup.rules.cushion;
        let foresight = (L::splat(0.5) + stiffness * h * h).lesser(L::one()) * h;
        let gain = (stiffness * foresight + damping.only((room + speed * foresight).below(L::zero()))) * h;
        (-(stiffness * room * h + gain * speed), gain)
    }

    /// Makes the equation of a stop soft where it is to be. `way` is 1 if it raises its axis, and -1 if it lowers it.
    #[inline(always)]
    fn soften(&self, equation: &mut Equation<L>, soft: L::Mask, [way, room, speed, mass]: [L; 4], tempo: &Tempo<L>) {
        if L::any(soft) {
            let (wanted, gain) = self.cushion(room, speed * way, tempo.h);
            let compliance = (gain * mass).inverse_or_zero();
            let acts = !soft | (tempo.gives() * compliance).above(L::zero());
            equation.slack = L::select(soft, (equation.impulse - wanted * mass * way) * compliance, equation.slack);
            (equation.compliance, equation.gives) = (compliance.only(soft), equation.gives.only(!soft));
            (equation.low, equation.high) = (equation.low.only(acts), equation.high.only(acts));
        }
    }

    /// For the direct solver: each axis's lock or nearer limit, then each motor, then the cone.
    #[inline(always)]
    pub(super) fn state(
        &self,
        coupling: &Coupling<L>,
        speeds: [L; 6],
        tempo: &Tempo<L>,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) {
        let (loads, none) = (&self.setup.loads, Vector3::zero());
        let mut along = [none; 3];
        if self.is_tracked() {
            for (along, bend) in along.iter_mut().zip(self.track.bends) {
                *along = self.directions[0] * -bend;
            }
        }
        for (axis, (&direction, speed)) in self.directions.iter().zip(speeds).enumerate() {
            let wrench = if axis < 3 { Twist::new(direction, none) } else { Twist::new(along[axis - 3], direction) };
            let rigid = coupling.equation(wrench, speed, loads.holding[axis]);
            equations[axis] = self.state_holding(axis, rigid, tempo);

            let Effort { given, wanted, gain, most } = self.effort(axis, speed, tempo.h);
            let (compliance, high) =
                (gain.inverse_or_zero(), most.only(self.powered(axis) & gain.above(L::splat(1e-20))));
            equations[6 + axis] = Equation {
                slack: (given - wanted) * compliance,
                compliance,
                impulse: given,
                low: -high,
                high,
                ..rigid
            };
        }
        let [y, z] = self.cone_normal;
        let speed = y * speeds[4] + z * speeds[5];
        let slack = speed - allowance(-self.cone_excess, tempo);
        let cone =
            coupling.equation(Twist::new(none, self.directions[4] * y + self.directions[5] * z), slack, loads.cone);
        let (low, gives) =
            (cone.low.only((y * y + z * z).above(L::zero())), tempo.gives().only(self.cone_excess.above(L::zero())));
        equations[12] = Equation { low, high: L::zero(), gives, ..cone };
        let stop = [-L::one(), -self.cone_excess, speed, self.cone_answer().inverse_or_zero()];
        self.soften(&mut equations[12], self.is_soft(), stop, tempo);
    }

    #[inline(always)]
    fn state_holding(&self, axis: usize, rigid: Equation<L>, tempo: &Tempo<L>) -> Equation<L> {
        let (rule, position) = (&self.setup.rules.axes[axis], self.positions[axis]);
        let (under, over, locked) = (position - rule.low, rule.high - position, rule.locks());
        let raises = rigid.impulse.above(L::zero()) | (under.below(over) & !rigid.impulse.below(L::zero()));
        let room = L::select(raises, under, over);
        let stopping = L::select(raises, allowance(room, tempo), -allowance(room, tempo));
        let mut equation = Equation {
            slack: rigid.slack + L::select(locked, tempo.correction(under), stopping),
            low: rigid.low.only(locked | (self.limited(axis) & !raises)),
            high: rigid.high.only(locked | (self.limited(axis) & raises)),
            gives: tempo.gives().only(locked | room.at_most(L::zero())),
            ..rigid
        };
        let stop = [L::select(raises, L::one(), -L::one()), room, rigid.slack, self.mass(axis)];
        self.soften(&mut equation, self.is_soft() & self.limited(axis), stop, tempo);
        equation
    }

    #[inline(always)]
    pub(super) fn credit(&mut self, pass: Pass, impulses: &[L; MAX_EQUATIONS], fleeting: L) {
        let mut passing = [L::zero(); 6];
        for (axis, passing) in passing.iter_mut().enumerate() {
            *passing = impulses[axis] + impulses[6 + axis];
        }
        passing[4] += impulses[12] * self.cone_normal[0];
        passing[5] += impulses[12] * self.cone_normal[1];
        self.count(self.wrench_of(&passing) * fleeting);
        let loads = &mut self.setup.loads;
        for (total, &impulse) in loads.holding.iter_mut().chain(&mut loads.driving).zip(impulses) {
            *total += impulse;
        }
        loads.cone += impulses[12];
        if pass == Pass::Push {
            for (axis, elsewhere) in self.elsewhere.iter_mut().enumerate() {
                *elsewhere = loads.driving[axis] - self.halves[axis];
            }
        }
    }
}

/// How fast a stop that is `room` away may be approached.
#[inline(always)]
fn allowance<R: Real>(room: R, tempo: &Tempo<R>) -> R {
    R::select(room.above(R::zero()), room * tempo.inverse_h, tempo.correction(room))
}

#[inline(always)]
fn dot<R: Real>(a: &[R; 6], b: &[R; 6]) -> R {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
}
