//! How firmly a joint acts in one pass.

use crate::math::Real;
use crate::rigid::solver::{Pass, Substep};

/// The fastest that a joint's error is corrected, in m/s or rad/s.
const RETURN_SPEED: f32 = 5.0;

/// The timing and the softness of one pass. A relax has no rate and no leak.
pub struct Tempo<R> {
    pub pass: Pass,
    pub h: R,
    pub leak: R,
    inverse_h: R,
    rate: R,
}

impl<R: Real> Tempo<R> {
    /// For a joint whose bodies have so many `joints` each.
    #[inline(always)]
    pub fn new(joints: [R; 2], pass: Pass, step: &Substep) -> Self {
        let lone = joints[0].greater(joints[1]).at_most(R::one());
        let (firm, soft, pushing) = (step.lone_joint, step.joint, f32::from(pass == Pass::Push));
        Self {
            pass,
            h: R::splat(step.h),
            inverse_h: R::splat(step.inverse_h),
            rate: R::select(lone, R::splat(firm.rate * pushing), R::splat(soft.rate * pushing)),
            leak: R::select(lone, R::splat(firm.leak * pushing), R::splat(soft.leak * pushing)),
        }
    }

    /// The speed at which an error is corrected.
    #[inline(always)]
    pub fn correction(&self, error: R) -> R {
        (error * self.rate).within(R::splat(-RETURN_SPEED), R::splat(RETURN_SPEED))
    }

    /// See [`Equation::gives`](crate::rigid::solver::Equation::gives).
    #[inline(always)]
    pub fn gives(&self) -> R {
        R::splat(f32::from(self.pass == Pass::Push))
    }

    /// How fast a stop that is `room` away may be approached.
    #[inline(always)]
    pub fn allowance(&self, room: R) -> R {
        R::select(room.above(R::zero()), room * self.inverse_h, self.correction(room))
    }
}
