//! Joints. Their directions are found anew after every drift, so a swing keeps its energy.
//!
//! A plain ball joint is a 3x3 block, solved here. Every other joint goes through [`axes`].

pub mod archive;
mod axes;
mod curve;
mod data;
mod gauge;
mod measure;
mod solve;
mod track;

pub use curve::{Curve, SAME_POINT};
pub use data::{JointData, Rail, Rules};
pub use measure::angles;
pub use plummet_core::rigid::solver::AxisRule;

use super::Ends;
use super::twist::{Coupling, Stance, Twist, read, write};
use axes::Axes;
use data::{BALL, PATH};
use plummet_core::lanes::{LANES, Lanes, Record, Row, gather};
use plummet_core::math::{Real, Symmetric3, Vec3, Vector3};
use plummet_core::record;
use plummet_core::rigid::solver::{Column, Equation, JointEnds, MAX_EQUATIONS, Pass, Substep, Tempo};

const WORLD_AXES: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

record! {
    /// The anchors at the start of the step.
    struct Anchors<R> {
        arms: [Vector3<R>; 2],
        gap: Vector3<R>,
        /// Of a ball joint, over a substep.
        impulse: Vector3<R>,
    }
}

record! {
    pub struct JointWork<R> {
        anchors: Anchors<R>,
        coupling: Coupling<R>,
        /// From the first anchor to the second.
        gap: Vector3<R>,
        /// Of a ball joint: the impulse for each unit of relative velocity.
        mass: Symmetric3<R>,
        axes: Axes<R>,
    }
}

impl<L: Lanes> JointWork<L> {
    #[inline(always)]
    pub fn prepare(&mut self, joints: &[JointEnds<JointData>; LANES], class: u8, step: &Substep) {
        let mut anchors = [Anchors::zeroed(); LANES];
        for (anchors, (joint, bodies)) in anchors.iter_mut().zip(joints) {
            let ((arms, gap), [x, y, z, ..]) = (joint.reach(*bodies), joint.loads.holding);
            *anchors = Anchors { arms, gap, impulse: Vector3::new(x, y, z) * step.h };
        }
        self.anchors = gather::<Anchors<f32>, L>(anchors.each_ref());
        if class != BALL {
            self.axes.prepare(joints, step);
        }
    }

    /// The kick repeats what the impulses did along their old directions. Half of the difference that the new ones
    /// make belongs to this substep, and the next kick needs all of it.
    #[inline(always)]
    pub fn aim<'a>(&mut self, joint_in_lane: impl Fn(usize) -> &'a JointData, class: u8, mut ends: Ends, first: bool) {
        let mut change = [Twist::zero(); 2];
        if !first {
            let old = self.wrench(class);
            self.apply(class, &mut change, old * -L::one());
        }
        self.follow(joint_in_lane, class, &[ends[0].stance::<L>(), ends[1].stance::<L>()]);
        let wrench = self.wrench(class);
        self.apply(class, &mut change, wrench);
        if !first {
            change = [change[0] * L::splat(0.5), change[1] * L::splat(0.5)];
            let [a, b] = read::<L>(&ends, Column::Velocity);
            write::<L>(&mut ends, Column::Velocity, &[a + change[0], b + change[1]]);
        }
        let (mut kicks, pull) = (read::<L>(&ends, Column::Kick), wrench.linear.length());
        for (side, kick) in kicks.iter_mut().enumerate() {
            *kick = *kick + change[side];
            kick.joints += L::one();
            // Never quite zero, since it also tells the pipeline that the body is jointed.
            kick.tension += (pull * self.coupling.levers[side].length()).greater(L::splat(1e-20));
        }
        write::<L>(&mut ends, Column::Kick, &kicks);
    }

    #[inline(always)]
    fn follow<'a>(&mut self, joint_in_lane: impl Fn(usize) -> &'a JointData, class: u8, [a, b]: &[Stance<L>; 2]) {
        let Anchors { arms, gap, .. } = &self.anchors;
        let levers = [a.turn * arms[0], b.turn * arms[1]];
        self.gap = *gap + (b.travel + (levers[1] - arms[1])) - (a.travel + (levers[0] - arms[0]));
        self.coupling = Coupling { levers, responses: [a.response, b.response] };
        if class != BALL {
            match class {
                PATH => self.axes.aim_along(joint_in_lane, &mut self.coupling, self.gap, [a.turn, b.turn]),
                _ => self.axes.aim(&mut self.coupling, self.gap, [a.turn, b.turn]),
            }
            return self.axes.weigh(&self.coupling);
        }
        let sliding = Symmetric3::diagonal(a.response.inverse_mass + b.response.inverse_mass);
        let mobility =
            sliding + swinging(a.response.inverse_inertia, levers[0]) + swinging(b.response.inverse_inertia, levers[1]);
        // Locks may leave a direction with no give at all.
        let floor = (mobility.xx + mobility.yy + mobility.zz) * L::splat(1e-6);
        self.mass = (mobility + Symmetric3::diagonal(Vector3::splat(floor))).inverse();
    }

    /// The impulse and the moment that the joint gives its second body over a substep.
    #[inline(always)]
    fn wrench(&self, class: u8) -> Twist<L> {
        if class == BALL { Twist::new(self.anchors.impulse, Vector3::zero()) } else { self.axes.wrench() }
    }

    #[inline(always)]
    fn apply(&self, class: u8, twists: &mut [Twist<L>; 2], wrench: Twist<L>) {
        match class {
            BALL => self.coupling.apply_at_points(twists, wrench.linear),
            _ => self.coupling.apply(twists, wrench.linear, wrench.angular),
        }
    }

    #[inline(always)]
    pub fn solve(&mut self, class: u8, mut ends: Ends, pass: Pass, step: &Substep) {
        let mut velocities = read::<L>(&ends, Column::Velocity);
        let (relative, tempo) = (
            self.relative(&velocities, pass, step),
            Tempo::new([velocities[0].joints, velocities[1].joints], pass, step),
        );
        let wrench = match class {
            BALL => Twist::new(self.solve_ball(relative.linear, &tempo), Vector3::zero()),
            _ => self.axes.solve(&relative, velocities[0].angular, &tempo),
        };
        self.apply(class, &mut velocities, wrench);
        write::<L>(&mut ends, Column::Velocity, &velocities);
    }

    #[inline(always)]
    fn solve_ball(&mut self, velocity: Vector3<L>, tempo: &Tempo<L>) -> Vector3<L> {
        let before = self.anchors.impulse;
        self.anchors.impulse = (before - self.mass * (velocity + self.closing(tempo))) * (L::one() - tempo.leak);
        self.anchors.impulse - before
    }

    /// The velocity at which the gap is to close.
    #[inline(always)]
    fn closing(&self, tempo: &Tempo<L>) -> Vector3<L> {
        Vector3::new(tempo.correction(self.gap.x), tempo.correction(self.gap.y), tempo.correction(self.gap.z))
    }

    /// In a push, the mean over the coming drift, in which the anchors follow arcs.
    #[inline(always)]
    fn relative(&self, velocities: &[Twist<L>; 2], pass: Pass, step: &Substep) -> Twist<L> {
        let mut relative = self.coupling.relative(velocities);
        if pass == Pass::Push {
            let (Coupling { levers, responses: [a, b] }, h) = (&self.coupling, L::splat(step.h));
            relative.linear += inward(velocities[1].angular, levers[1], b.inverse_inertia, h)
                - inward(velocities[0].angular, levers[0], a.inverse_inertia, h);
        }
        relative
    }

    #[inline(always)]
    pub fn state(
        &self,
        class: u8,
        ends: Ends,
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize {
        let velocities = read::<L>(&ends, Column::Velocity);
        let (relative, tempo) = (
            self.relative(&velocities, pass, step),
            Tempo::new([velocities[0].joints, velocities[1].joints], pass, step),
        );
        if class != BALL {
            self.axes.state(
                &self.coupling,
                self.axes.speeds(&relative, velocities[0].angular, &tempo),
                &tempo,
                equations,
            );
            return MAX_EQUATIONS;
        }
        let slack = relative.linear + self.closing(&tempo);
        for (i, axis) in WORLD_AXES.into_iter().enumerate() {
            let rigid =
                self.coupling.equation(Twist::new(axis.widen(), Vector3::zero()), slack[i], self.anchors.impulse[i]);
            equations[i] = Equation { gives: tempo.gives(), ..rigid };
        }
        WORLD_AXES.len()
    }

    #[inline(always)]
    pub fn credit(&mut self, class: u8, pass: Pass, impulses: &[L; MAX_EQUATIONS], fleeting: L) {
        match class {
            BALL => self.anchors.impulse += Vector3::new(impulses[0], impulses[1], impulses[2]),
            _ => self.axes.credit(pass, impulses, fleeting),
        }
    }
}

impl JointWork<f32> {
    #[inline(always)]
    pub fn numbers(class: u8) -> usize {
        if class == BALL { Self::LEN - Axes::LEN } else { Self::LEN }
    }
}

impl JointWork<Row> {
    pub fn store(&self, lane: usize, joint: &mut JointData, step: &Substep) {
        if joint.class() != BALL {
            return self.axes.store(lane, joint, step);
        }
        let Vector3 { x, y, z } = &self.anchors.impulse;
        for (force, impulse) in joint.loads.holding.iter_mut().zip([x, y, z]) {
            *force = impulse.0[lane] * step.inverse_h;
        }
    }
}

/// How the point at `lever` answers to an impulse there because the body turns: `[r]ᵀ I⁻¹ [r]`.
#[inline(always)]
fn swinging<R: Real>(inverse_inertia: Symmetric3<R>, Vector3 { x, y, z }: Vector3<R>) -> Symmetric3<R> {
    let Symmetric3 { xx, yy, zz, xy, xz, yz } = inverse_inertia;
    let from_x = Vector3::new(xy * z - xz * y, yy * z - yz * y, yz * z - zz * y);
    let from_y = Vector3::new(xz * x - xx * z, yz * x - xy * z, zz * x - xz * z);
    Symmetric3 {
        xx: from_x.y * z - from_x.z * y,
        yy: from_y.z * x - from_y.x * z,
        zz: (xx * y - xy * x) * y - (xy * y - yy * x) * x,
        xy: from_x.z * x - from_x.x * z,
        xz: from_x.x * y - from_x.y * x,
        yz: from_y.x * y - from_y.y * x,
    }
}

/// How much the mean velocity of the point at `lever` over `h` seconds differs from its first.
#[inline(always)]
fn inward<R: Real>(spin: Vector3<R>, lever: Vector3<R>, inverse_inertia: Symmetric3<R>, h: R) -> Vector3<R> {
    // A body that is slim along the lever does not carry it round with its spin about it. It precesses more slowly, by
    // the ratio of its moments.
    let (reach, along) = (lever.length_squared(), lever.dot(inverse_inertia * lever));
    let across = ((inverse_inertia.xx + inverse_inertia.yy + inverse_inertia.zz) * reach - along) * R::splat(0.5);
    let slower =
        ((along - across) * spin.dot(lever) / (along * reach)).only(along.above(across.greater(R::splat(1e-20))));
    let spin = spin - lever * slower;
    // The divisor follows the cosine's next term, and bounds the result at any spin.
    spin.cross(spin.cross(lever)) * (h / (R::splat(2.0) + spin.length_squared() * (h * h * R::splat(1.0 / 6.0))))
}
