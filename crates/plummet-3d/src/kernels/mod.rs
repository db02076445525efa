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
    fn aim_joints<'a, L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        joint_in_lane: impl Fn(usize) -> &'a Self::Joint,
        class: u8,
        ends: Ends,
        first: bool,
    ) {
        work.aim(joint_in_lane, class, ends, first);
    }

    plummet_core::forward_kernels!();
}
