//! The arithmetic that a space supplies to the solver, eight bodies or constraints at a time.

use super::{Equation, MAX_EQUATIONS, Seats, Substep};
use crate::lanes::{LANES, Lanes, Record, Wide};
use crate::math::{Point, Quaternion, Sym3, Vec3, Vector3};
use crate::rigid::{Body, Drift, Forces, Manifold};

/// Which half of a substep a constraint is being solved in.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Push,
    Relax,
}

/// What a kick has to read and write besides the velocities.
#[derive(Clone, Copy)]
pub struct KickInputs {
    /// The kick column may hold something.
    pub pending: bool,
    /// Bounces follow.
    pub bouncy: bool,
}

crate::record! {
    /// What a step has done to a body.
    pub struct Motion<R> {
        pub turn: Quaternion<R>,
        pub travel: Vector3<R>,
        pub linear_velocity: Vector3<R>,
        pub angular_velocity: Vector3<R>,
        /// The angular velocity summed over the step, in radians.
        pub spun: Vector3<R>,
        /// The most that [`Body::tension`] has been, times the substep's length.
        pub tension: R,
        pub spare: [R; 3],
    }
}

/// A joint and its two bodies; `None` is the world.
pub type JointEnds<'a, Joint> = (&'a Joint, [Option<&'a Body>; 2]);

/// A joint's main axis, as a link sees it.
#[derive(Clone, Copy, Default)]
pub struct Gauge {
    /// Of an angle, within half a turn of zero.
    pub position: f32,
    pub is_angle: bool,
    /// What a unit impulse along the axis is for each body: a linear and an angular impulse.
    pub rows: [[Vec3; 2]; 2],
    /// How fast the axis would gain speed if the bodies kept their velocities.
    pub bend: f32,
}

/// The solver's kernels. All that take lanes must be `#[inline(always)]`.
///
/// A batch of contacts is told the most `points` that any of them has, and a batch of joints their common `class`.
/// Lanes that are not in use repeat another's inputs, between two fixed ends.
pub trait Kernels: Clone + Default + Send + Sync + 'static {
    /// A linear and an angular part.
    type Twist: Record;
    /// How a body answers to impulses, and how far it has turned in this step.
    type Stance: Record;
    /// The working data of a body, a manifold and a joint.
    type BodyWork: Record;
    type ContactWork: Record;
    type JointWork: Record;
    /// A joint between steps.
    type Joint: Clone + Send + Sync;

    /// Of what nothing moves.
    fn fixed_stance() -> Self::Stance;
    /// The inverse mass along each axis, and the inverse inertia.
    fn response(stance: &Self::Stance) -> (Vec3, Sym3);
    fn add_velocity(twist: &mut Self::Twist, change: [Vec3; 2]);
    fn velocity(twist: &Self::Twist) -> [Vec3; 2];
    /// How many numbers at the start of its working data a batch reads.
    fn contact_numbers(points: usize) -> usize;
    fn joint_numbers(class: u8) -> usize;
    /// Joints of one class, below 4, share batches.
    fn joint_class(joint: &Self::Joint) -> u8;
    /// Whether a motor is meant to keep the joint moving, so that it must not sleep.
    fn is_driven(joint: &Self::Joint) -> bool;
    /// Whether a motor has brought the joint nearer to its target in the last step of `dt` seconds, however slowly.
    fn is_settling(joint: JointEnds<Self::Joint>, dt: f32) -> bool;
    /// Clears what the last step has left in a joint, which may not be finite.
    fn reset_joint(joint: &mut Self::Joint);
    /// Whether it has a breaking load, and that force and torque.
    fn is_fragile(joint: &Self::Joint) -> bool;
    fn breaking_load(joint: &Self::Joint) -> [f32; 2];
    /// The force and the torque that it gave its second body in the last step, and where.
    fn joint_load(joint: &Self::Joint) -> [Vec3; 2];
    fn joint_anchor(joint: JointEnds<Self::Joint>) -> Point;
    /// Measures a joint whose bodies have come as far as `stances` say.
    fn gauge(joint: JointEnds<Self::Joint>, stances: [&Self::Stance; 2], velocities: [&Self::Twist; 2]) -> Gauge;

    fn load<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, bodies: [&Body; LANES], seats: Seats<Self>, step: &Substep);
    /// The square of the speed, in m/s, that the kick column would give each body's rim.
    fn jolt<L: Lanes>(work: &Wide<Self::BodyWork, L>, seats: Seats<Self>) -> L;
    fn kick<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, inputs: KickInputs);
    /// Moves the outcome of the bounces into the velocities.
    fn absorb<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>);
    /// Stances need updating only if there are `joints`.
    fn drift<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>, joints: bool, step: &Substep);
    fn unload<L: Lanes>(work: &mut Wide<Self::BodyWork, L>, seats: Seats<Self>) -> Motion<L>;

    /// Also adds the last step's impulses to the kick column.
    fn prepare_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        inputs: (Manifold<L>, Drift<L>),
        points: usize,
        ends: [Seats<Self>; 2],
        step: &Substep,
    );
    /// Says whether any did bounce.
    fn bounce<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        ends: [Seats<Self>; 2],
        step: &Substep,
    ) -> bool;
    fn solve_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        ends: [Seats<Self>; 2],
        pass: Pass,
        step: &Substep,
    );
    /// States what `solve_contacts` would solve, and says how many equations that takes.
    fn state_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        ends: [Seats<Self>; 2],
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize;
    /// Counts in impulses, by equation, that the bodies have been given. A `passing` normal impulse is not repeated.
    fn credit_contacts<L: Lanes>(
        work: &mut Wide<Self::ContactWork, L>,
        points: usize,
        impulses: &[L; MAX_EQUATIONS],
        passing: L,
    );
    fn contact_forces<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize, step: &Substep) -> Forces<L>;

    /// The normal impulse over the whole step, and the least separation at its end.
    fn contact_outcome<L: Lanes>(work: &Wide<Self::ContactWork, L>, points: usize) -> [L; 2];

    fn prepare_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        joints: [JointEnds<Self::Joint>; LANES],
        class: u8,
        step: &Substep,
    );
    /// Follows the bodies to where they now are. The `first` time, the last step's impulses go to the kick column.
    fn aim_joints<'a, L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        joint_in_lane: impl Fn(usize) -> &'a Self::Joint,
        class: u8,
        ends: [Seats<Self>; 2],
        first: bool,
    );
    fn solve_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        class: u8,
        ends: [Seats<Self>; 2],
        pass: Pass,
        step: &Substep,
    );
    fn state_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        class: u8,
        ends: [Seats<Self>; 2],
        pass: Pass,
        step: &Substep,
        equations: &mut [Equation<L>; MAX_EQUATIONS],
    ) -> usize;
    /// The bodies have also been given `fleeting` times these impulses, which the next kick leaves out.
    fn credit_joints<L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        class: u8,
        pass: Pass,
        impulses: &[L; MAX_EQUATIONS],
        fleeting: L,
    );
    fn store_joint(
        work: &Wide<Self::JointWork, crate::lanes::Row>,
        lane: usize,
        joint: &mut Self::Joint,
        step: &Substep,
    );
}
