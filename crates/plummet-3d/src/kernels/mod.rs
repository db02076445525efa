//! The solver's arithmetic in three dimensions, for eight bodies or constraints at a time.

mod body;
mod contact;
pub mod joint;
mod twist;

use crate::space::Space3;
use plummet_core::lanes::{LANES, Lanes, Record, Row, Wide};
use plummet_core::math::{Point, Quat, Sym3, Vec3};
use plummet_core::rigid::solver::{
    Equation, Gauge, JointEnds, Kernels, KickInputs, MAX_EQUATIONS, Motion, Pass, Seats, Substep,
};
use plummet_core::rigid::{Body, Drift, Forces, Manifold};
use twist::{Stance, Twist};

/// The two bodies of each lane's constraint.
type Ends<'a> = [Seats<'a, Space3>; 2];

impl Kernels for Space3 {
    type Twist = Twist<f32>;
    type Stance = Stance<f32>;
    type BodyWork = body::BodyWork<f32>;
    type ContactWork = contact::ContactWork<f32>;
    type JointWork = joint::JointWork<f32>;
    type Joint = joint::JointData;

    fn fixed_stance() -> Self::Stance {
        Stance { turn: Quat::IDENTITY, ..Record::zeroed() }
    }

    fn response(stance: &Self::Stance) -> (Vec3, Sym3) {
        (stance.response.inverse_mass, stance.response.inverse_inertia)
    }

    fn add_velocity(twist: &mut Self::Twist, [linear, angular]: [Vec3; 2]) {
        *twist = *twist + Twist::new(linear, angular);
    }

    fn velocity(twist: &Self::Twist) -> [Vec3; 2] {
        [twist.linear, twist.angular]
    }

    #[inline(always)]
    fn contact_numbers(points: usize) -> usize {
        contact::ContactWork::numbers(points)
    }

    #[inline(always)]
    fn joint_numbers(class: u8) -> usize {
        joint::JointWork::numbers(class)
    }

    fn joint_class(joint: &Self::Joint) -> u8 {
        joint.class()
    }

    fn is_settling((joint, bodies): JointEnds<Self::Joint>, dt: f32) -> bool {
        joint.is_settling(bodies, dt)
    }

    fn is_driven(joint: &Self::Joint) -> bool {
        joint.is_driven()
    }

    fn reset_joint(joint: &mut Self::Joint) {
        joint.loads = plummet_core::lanes::Record::zeroed();
        joint.mean_load = [Vec3::ZERO; 2];
        joint.twist = if joint.twist.is_finite() { joint.twist } else { 0.0 };
    }

    fn is_fragile(joint: &Self::Joint) -> bool {
        joint.is_fragile()
    }

    fn breaking_load(joint: &Self::Joint) -> [f32; 2] {
        joint.breaking_load()
    }

    fn joint_load(joint: &Self::Joint) -> [Vec3; 2] {
        joint.load()
    }

    fn joint_anchor((joint, bodies): JointEnds<Self::Joint>) -> Point {
        joint.pose(1, bodies[1]).position
    }

    fn gauge(
        (joint, bodies): JointEnds<Self::Joint>,
        stances: [&Self::Stance; 2],
        velocities: [&Self::Twist; 2],
    ) -> Gauge {
        joint.gauge(bodies, stances, velocities)
    }

    #[inline(always)]
    fn load<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, bodies: [&Body; LANES], seats: Seats<Self>, step: &Substep) {
        work.load(bodies, seats, step);
    }

    #[inline(always)]
    fn kick<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, inputs: KickInputs) {
        work.kick(seats, inputs);
    }

    #[inline(always)]
    fn absorb<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>) {
        work.absorb(seats);
    }

    #[inline(always)]
    fn drift<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, joints: bool, step: &Substep) {
        work.drift(seats, joints, step);
    }

    #[inline(always)]
    fn unload<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>) -> Motion<L> {
        work.unload(seats)
    }

    #[inline(always)]
    fn prepare_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        (manifold, drift): (Manifold<L>, Drift<L>),
        points: usize,
        ends: Ends,
        step: &Substep,
    ) {
        work.prepare(&manifold, &drift, points, ends, step);
    }

    #[inline(always)]
    fn bounce<L: Lanes>(work: &mut Wide<Self::ContactWork, L>, points: usize, ends: Ends, step: &Substep) -> bool {
        work.bounce(points, ends, step)
    }

    #[inline(always)]
    fn solve_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        ends: Ends,
        pass: Pass,
        step: &Substep,
    ) {
        match pass {
            Pass::Push => work.push(points, ends, step),
            Pass::Relax => work.relax(points, ends, step),
        }
    }

    #[inline(always)]
    fn state_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        ends: Ends,
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize {
        work.state(points, ends, pass, step, equations)
    }

    #[inline(always)]
    fn credit_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        impulses: &[L; MAX_EQUATIONS],
        passing: L,
    ) {
        work.credit(points, impulses, passing);
    }

    #[inline(always)]
    fn contact_outcome<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize) -> [L; 2] {
        work.outcome(points)
    }

    #[inline(always)]
    fn contact_forces<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize, step: &Substep) -> Forces<L> {
        work.forces(points, step)
    }

    #[inline(always)]
    fn prepare_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        joints: [JointEnds<Self::Joint>; LANES],
        class: u8,
        step: &Substep,
    ) {
        work.prepare(&joints, class, step);
    }

    #[inline(always)]
    fn aim_joints<'a, L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        joint_in_lane: impl Fn(usize) -> &'a Self::Joint,
        class: u8,
        ends: Ends,
        first: bool,
    ) {
        work.aim(joint_in_lane, class, ends, first);
    }

    #[inline(always)]
    fn solve_joints<L: Lanes>(work: &mut Wide<Self::JointWork, L>, class: u8, ends: Ends, pass: Pass, step: &Substep) {
        work.solve(class, ends, pass, step);
    }

    #[inline(always)]
    fn state_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        class: u8,
        ends: Ends,
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize {
        work.state(class, ends, pass, step, equations)
    }

    #[inline(always)]
    fn credit_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        class: u8,
        pass: Pass,
        impulses: &[L; MAX_EQUATIONS],
        fleeting: L,
    ) {
        work.credit(class, pass, impulses, fleeting);
    }

    fn store_joint(work: &Wide<Self::JointWork, Row>, lane: usize, joint: &mut Self::Joint, step: &Substep) {
        work.store(lane, joint, step);
    }
}
