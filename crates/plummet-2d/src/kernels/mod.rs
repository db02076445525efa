//! The solver's arithmetic in two dimensions, for eight bodies or constraints at a time.

mod body;
mod contact;
pub mod joint;
mod twist;

use crate::space::Space2;
use plummet_core::lanes::{LANES, Lanes, Record, Row, Wide};
use plummet_core::math::{Point, Rot2, Sym3, Vec3};
use plummet_core::rigid::solver::{
    Equation, Gauge, JointEnds, Kernels, KickInputs, MAX_EQUATIONS, Motion, Pass, Seats, Substep,
};
use plummet_core::rigid::{Body, Drift, Forces, Manifold};
use twist::{Stance, Twist};

/// The two bodies of each lane's constraint.
type Ends<'a> = [Seats<'a, Space2>; 2];

impl Kernels for Space2 {
    type Twist = Twist<f32>;
    type Stance = Stance<f32>;
    type BodyWork = body::BodyWork<f32>;
    type ContactWork = contact::ContactWork<f32>;
    type JointWork = joint::JointWork<f32>;
    type Joint = joint::JointData;

    fn fixed_stance() -> Self::Stance {
        Stance { turn: Rot2::IDENTITY, ..Record::zeroed() }
    }

    fn response(Stance { response, .. }: &Self::Stance) -> (Vec3, Sym3) {
        (response.inverse_mass.lifted(), Sym3::diagonal(Vec3::Z * response.inverse_inertia))
    }

    fn add_velocity(twist: &mut Self::Twist, [linear, angular]: [Vec3; 2]) {
        *twist = *twist + Twist::new(linear.flat(), angular.z);
    }

    fn velocity(twist: &Self::Twist) -> [Vec3; 2] {
        [twist.linear.lifted(), Vec3::new(0.0, 0.0, twist.angular)]
    }

    #[inline(always)]
    fn aim_joints<'a, L: Lanes>(
        work: &mut Wide<Self::JointWork, L>,
        _: impl Fn(usize) -> &'a Self::Joint,
        class: u8,
        ends: Ends,
        first: bool,
    ) {
        work.aim(class, ends, first);
    }

    plummet_core::forward_kernels!();
}
