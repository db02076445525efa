//! The six axes of a joint, solved together.
//!
//! The locked axes are swept out of the 6x6 matrix of their answers to each other's impulses (Goodnight's sweep
//! operator). What is left says how the other axes answer with the locks holding, so a motor or a limit feels the
//! whole body that it turns, and the locks' impulses then follow exactly.

use super::data::{AxisRule, JointData, Loads, Rules, UNBOUNDED};
use super::measure;
use crate::kernels::twist::{Coupling, Twist};
use plummet_core::lanes::{LANES, Lanes, Record, Row, gather};
use plummet_core::math::{Quaternion, Real, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{JointEnds, Pass, Substep};

/// An axis that gives less than this share of what it does by itself is already held by the others.
const REDUNDANT: f32 = 2e-6;
/// The fastest that a limit which has been passed pushes back, in m/s or rad/s.
const RETURN_SPEED: f32 = 10.0;

record! {
    struct Setup<R> {
        rules: Rules<R>,
        loads: Loads<R>,
        /// At the start of the step.
        frames: [Quaternion<R>; 2],
        twist: R,
        spare: [R; 3],
    }
}

record! {
    pub struct Axes<R> {
        setup: Setup<R>,
        /// In the world: three to move along, then three to turn about.
        directions: [Vector3<R>; 6],
        positions: [R; 6],
        /// The outward normal of the cone among the two swings, and how far outside it the swing is.
        cone_normal: [R; 2],
        cone_excess: R,
        /// What the kick has given each motor's axis in each half of this substep.
        halves: [R; 6],
        answers: [[R; 6]; 6],
        swept: [[R; 6]; 6],
    }
}

/// The speeds of the axes and the impulses given to them, during one solve.
struct Progress<L> {
    speeds: [L; 6],
    impulses: [L; 6],
}

impl<R: Real> AxisRule<R> {
    #[inline(always)]
    fn locks(&self) -> R::Mask {
        self.high.at_most(self.low)
    }
}

impl<L: Lanes> Axes<L> {
    #[inline(always)]
    pub fn prepare(&mut self, joints: &[JointEnds<JointData>; LANES], step: &Substep) {
        let mut setups = [Setup::zeroed(); LANES];
        for (setup, (joint, bodies)) in setups.iter_mut().zip(joints) {
            let frames = [0, 1].map(|side| joint.pose(side, bodies[side]).rotation);
            let Loads { holding, driving, cone } = joint.loads;
            let [holding, driving] = [holding, driving].map(|forces| forces.map(|force| force * step.h));
            let loads = Loads { holding, driving, cone: cone * step.h };
            *setup = Setup { rules: *joint.rules(), loads, frames, twist: joint.twist, spare: [0.0; 3] };
        }
        self.setup = gather::<Setup<f32>, L>(setups.each_ref());
    }

    /// Lanes whose anchors are held together. They use the world's axes, in which their forces change least.
    #[inline(always)]
    fn pinned(&self) -> L::Mask {
        let [x, y, z, ..] = &self.setup.rules.axes;
        let offset = x.low.abs() + y.low.abs() + z.low.abs();
        x.locks() & y.locks() & z.locks() & offset.at_most(L::zero())
    }

    #[inline(always)]
    fn radial(&self) -> L::Mask {
        self.setup.rules.radial.above(L::zero())
    }

    #[inline(always)]
    pub fn aim(&mut self, coupling: &mut Coupling<L>, gap: Vector3<L>, turns: [Quaternion<L>; 2]) {
        let frames = [turns[0] * self.setup.frames[0], turns[1] * self.setup.frames[1]];
        let (pinned, radial, own) = (self.pinned(), self.radial(), frames[0].axes());
        for (i, axis) in [crate::Vec3::X, crate::Vec3::Y, crate::Vec3::Z].into_iter().enumerate() {
            self.directions[i] = Vector3::select(pinned, axis.widen(), own[i]);
        }
        let length = gap.length();
        self.directions[0] = Vector3::select(radial & length.above(L::splat(1e-6)), gap / length, self.directions[0]);
        // A slide's axes turn with the first body, so that body is pushed where the second's anchor is.
        coupling.levers[0] += Vector3::select(pinned | radial, Vector3::zero(), gap);

        let (angles, axes) = measure::angles(frames, self.setup.twist);
        self.setup.twist = angles.x;
        for i in 0..3 {
            (self.positions[i], self.positions[3 + i]) = (gap.dot(self.directions[i]), angles[i]);
            self.directions[3 + i] = axes[i];
        }
        self.aim_cone(angles.y, angles.z);
        self.weigh(coupling);
        self.sweep();
    }

    #[inline(always)]
    fn aim_cone(&mut self, y: L, z: L) {
        let [over_y, over_z] = self.setup.rules.inverse_cone;
        let (u, v) = (y * over_y, z * over_z);
        let (share, slope) = ((u * u + v * v).sqrt(), [u * over_y, v * over_z]);
        let over_slope = (slope[0] * slope[0] + slope[1] * slope[1]).sqrt().inverse_or_zero();
        self.cone_normal = [slope[0] * over_slope, slope[1] * over_slope];
        self.cone_excess = (share - L::one()) * share * over_slope;
    }

    #[inline(always)]
    fn weigh(&mut self, coupling: &Coupling<L>) {
        let inertia = coupling.inverse_inertia();
        for i in 0..6 {
            let answer = match i {
                0..3 => coupling.answer_to_push(self.directions[i]),
                _ => Twist::new(Vector3::zero(), inertia * self.directions[i]),
            };
            for j in i..6 {
                let entry = self.directions[j].dot(if j < 3 { answer.linear } else { answer.angular });
                (self.answers[i][j], self.answers[j][i]) = (entry, entry);
            }
        }
    }

    #[inline(always)]
    fn sweep(&mut self) {
        self.swept = self.answers;
        for pivot in 0..6 {
            let locked = self.setup.rules.axes[pivot].locks();
            if !L::any(locked) {
                continue;
            }
            let (row, inverse) = (self.swept[pivot], self.mass(pivot).only(locked));
            for i in 0..6 {
                let share = row[i] * inverse;
                for j in i..6 {
                    let entry = self.swept[i][j] - share * row[j];
                    (self.swept[i][j], self.swept[j][i]) = (entry, entry);
                }
            }
            for (i, &entry) in row.iter().enumerate() {
                let entry = L::select(locked, if i == pivot { -inverse } else { entry * inverse }, entry);
                (self.swept[i][pivot], self.swept[pivot][i]) = (entry, entry);
            }
        }
    }

    /// What an axis that has not been swept moves while those that have hold.
    #[inline(always)]
    fn mass(&self, axis: usize) -> L {
        let answer = self.swept[axis][axis];
        answer.inverse_or_zero().only(answer.above(self.answers[axis][axis] * L::splat(REDUNDANT)))
    }

    #[inline(always)]
    pub fn wrench(&self) -> Twist<L> {
        let Loads { holding: mut impulses, driving, cone } = self.setup.loads;
        for (impulse, driving) in impulses.iter_mut().zip(driving) {
            *impulse += driving;
        }
        impulses[4] += cone * self.cone_normal[0];
        impulses[5] += cone * self.cone_normal[1];
        self.wrench_of(&impulses)
    }

    #[inline(always)]
    fn wrench_of(&self, impulses: &[L; 6]) -> Twist<L> {
        let [a, b, c, d, e, f] = self.directions;
        Twist::new(
            a * impulses[0] + b * impulses[1] + c * impulses[2],
            d * impulses[3] + e * impulses[4] + f * impulses[5],
        )
    }

    /// Gives the change in the joint's wrench. `spin` is the first body's.
    #[inline(always)]
    pub fn solve(&mut self, relative: &Twist<L>, spin: Vector3<L>, pass: Pass, step: &Substep) -> Twist<L> {
        let mut progress = Progress { speeds: self.speeds(relative, spin, pass, step), impulses: [L::zero(); 6] };
        let locking = self.lock(&mut progress.speeds, pass, step);
        for axis in 0..6 {
            self.drive(axis, &mut progress, pass, step);
        }
        for axis in 0..6 {
            self.limit(axis, &mut progress, pass, step);
        }
        self.limit_cone(&mut progress, pass, step);

        let mut changes = progress.impulses;
        for (axis, change) in changes.iter_mut().enumerate() {
            let locked = self.setup.rules.axes[axis].locks();
            let holding = (locking[axis] - dot(&self.swept[axis], &progress.impulses)).only(locked);
            self.setup.loads.holding[axis] += holding;
            *change += holding;
        }
        self.wrench_of(&changes)
    }

    /// In a push, the mean speeds over the coming drift, in which the axes turn.
    #[inline(always)]
    fn speeds(&self, relative: &Twist<L>, spin: Vector3<L>, pass: Pass, step: &Substep) -> [L; 6] {
        let (mut linear, h) = (relative.linear, L::splat(step.h));
        if pass == Pass::Push {
            let sideways = linear.cross(self.directions[0]).length_squared();
            let outward = (sideways * h * L::splat(0.5) * self.positions[0].inverse_or_zero()).lesser(sideways.sqrt());
            let coriolis = Vector3::select(self.pinned(), Vector3::zero(), linear.cross(spin) * h);
            linear += Vector3::select(self.radial(), self.directions[0] * outward, coriolis);
        }
        let mut speeds = [L::zero(); 6];
        for (i, speed) in speeds.iter_mut().enumerate() {
            *speed = self.directions[i].dot(if i < 3 { linear } else { relative.angular });
        }
        speeds
    }

    /// Gives the impulses that satisfy the locks, and changes the other axes' speeds to match.
    #[inline(always)]
    fn lock(&self, speeds: &mut [L; 6], pass: Pass, step: &Substep) -> [L; 6] {
        let (rules, mut errors, mut held) = (&self.setup.rules.axes, *speeds, self.setup.loads.holding);
        for (held, rule) in held.iter_mut().zip(rules) {
            *held = held.only(rule.locks());
        }
        for (axis, error) in errors.iter_mut().enumerate() {
            if pass == Pass::Push {
                let rigid = *error + (self.positions[axis] - rules[axis].low) * L::splat(step.joint.rate);
                *error = rigid + (dot(&self.answers[axis], &held) - rigid) * L::splat(step.joint.leak);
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

    /// Each half of a substep takes the spring's force at its own end, as in velocity Verlet. A spring too stiff for
    /// that looks ahead instead.
    #[inline(always)]
    fn drive(&mut self, axis: usize, progress: &mut Progress<L>, pass: Pass, step: &Substep) {
        let rule = self.setup.rules.axes[axis];
        let (drive, powered) = (rule.drive, rule.drive.strength.above(L::zero()) & !rule.locks());
        if !L::any(powered) {
            return;
        }
        if pass == Pass::Push {
            self.halves[axis] = self.setup.loads.driving[axis] * L::splat(0.5);
        }
        let (h, half_h, answer) = (L::splat(step.h), L::splat(0.5 * step.h), self.swept[axis][axis].greater(L::zero()));
        let scale = L::select(drive.per_mass.above(L::zero()), self.mass(axis), L::one());
        let (stiffness, damping) = (drive.stiffness * scale, drive.damping * scale);
        let foresight = (stiffness * answer * h * (h + h)).lesser(L::one()) * h;
        let (speed, ahead) = (progress.speeds[axis], self.positions[axis] + progress.speeds[axis] * foresight);
        let force = stiffness * (drive.target - ahead) + damping * (drive.speed - speed);
        let (given, most) = (self.halves[axis], drive.strength * half_h);
        let wanted =
            given + (force * half_h - given) / (L::one() + (damping + stiffness * foresight) * half_h * answer);
        let change = (wanted.within(-most, most) - given).only(powered);
        self.setup.loads.driving[axis] += change;
        self.give(axis, change, progress);
    }

    #[inline(always)]
    fn limit(&mut self, axis: usize, progress: &mut Progress<L>, pass: Pass, step: &Substep) {
        let (rule, before) = (self.setup.rules.axes[axis], self.setup.loads.holding[axis]);
        let limited = !rule.locks() & (rule.high - rule.low).below(L::splat(2.0 * UNBOUNDED));
        if L::any(limited) {
            let (position, speed, mass) = (self.positions[axis], progress.speeds[axis], self.mass(axis));
            let raising = stop(before, position - rule.low, speed, mass, pass, step);
            let lowering = stop(-before, rule.high - position, -speed, mass, pass, step);
            let change = (raising - lowering - before).only(limited);
            self.setup.loads.holding[axis] += change;
            self.give(axis, change, progress);
        }
    }

    #[inline(always)]
    fn limit_cone(&mut self, progress: &mut Progress<L>, pass: Pass, step: &Substep) {
        let [over_y, over_z] = self.setup.rules.inverse_cone;
        if L::any((over_y + over_z).above(L::zero())) {
            let ([y, z], swept, before) = (self.cone_normal, &self.swept, self.setup.loads.cone);
            let answer = y * (y * swept[4][4] + z * swept[4][5]) + z * (y * swept[5][4] + z * swept[5][5]);
            let speed = y * progress.speeds[4] + z * progress.speeds[5];
            let inward = stop(-before, -self.cone_excess, -speed, answer.inverse_or_zero(), pass, step);
            self.setup.loads.cone = -inward.only(answer.above(L::zero()));
            let change = self.setup.loads.cone - before;
            self.give(4, change * y, progress);
            self.give(5, change * z, progress);
        }
    }
}

impl Axes<Row> {
    pub fn store(&self, lane: usize, joint: &mut JointData, step: &Substep) {
        let (Loads { holding, driving, cone }, force) = (&self.setup.loads, |row: &Row| row.0[lane] * step.inverse_h);
        let [holding, driving] = [holding, driving].map(|impulses| impulses.each_ref().map(force));
        (joint.loads, joint.twist) = (Loads { holding, driving, cone: force(cone) }, self.setup.twist.0[lane]);
    }
}

/// The impulse, in place of `before`, of a stop that is `room` away and is being left at `speed`.
#[inline(always)]
fn stop<R: Real>(before: R, room: R, speed: R, mass: R, pass: Pass, step: &Substep) -> R {
    let (rate, firmness) = if pass == Pass::Push { (step.joint.rate, 1.0 - step.joint.leak) } else { (0.0, 1.0) };
    let clear = room.above(R::zero());
    let allowance =
        R::select(clear, room * R::splat(step.inverse_h), room * R::splat(rate)).greater(R::splat(-RETURN_SPEED));
    ((before - (speed + allowance) * mass) * R::select(clear, R::one(), R::splat(firmness))).greater(R::zero())
}

#[inline(always)]
fn dot<R: Real>(a: &[R; 6], b: &[R; 6]) -> R {
    (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
}
