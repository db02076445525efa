//! The constants of one substep.

use crate::math::{Real, Vec3};
use crate::rigid::Settings;
use crate::rigid::tolerance::{MAX_SUBSTEPS, SUBSTEP_RATE};

/// A constraint as a stiff, damped spring, in the form of Catto's "Solver2D".
#[derive(Clone, Copy)]
pub struct Softness {
    /// The speed of correction for each metre of error, per second.
    pub rate: f32,
    /// The share of its accumulated impulse that a constraint lets go in each push. The correction is scaled by
    /// the rest.
    pub leak: f32,
}

impl Softness {
    /// A spring that turns through `phase` radians in a substep of `h` seconds.
    fn new(phase: f32, damping_ratio: f32, h: f32) -> Self {
        let damping = 2.0 * damping_ratio + phase;
        Self { rate: phase / (damping * h), leak: 1.0 / (1.0 + phase * damping) }
    }
}

#[derive(Clone, Copy)]
pub struct Substep {
    /// How many there are in the step.
    pub count: u32,
    /// In seconds.
    pub h: f32,
    pub inverse_h: f32,
    pub gravity: Vec3,
    pub drag: f32,
    /// Between two dynamic bodies. A deep pile rings unless the phase is well under √2.
    pub contact: Softness,
    /// Against what does not give way.
    pub anchored_contact: Softness,
    pub joint: Softness,
    /// Of a joint whose bodies have no other. One solve is then exact, so it can be far stiffer.
    pub lone_joint: Softness,
    /// Whether the direct solver has been over the constraints.
    pub is_firm: bool,
}

impl Substep {
    pub fn new(settings: &Settings, dt: f32) -> Self {
        let automatic = (libm::ceilf(dt * SUBSTEP_RATE - 0.01) as u32).clamp(1, MAX_SUBSTEPS);
        let count = settings.substeps.unwrap_or(automatic);
        let h = dt / count as f32;
        // A step shorter than a usual substep keeps the usual stiffness.
        let share = if settings.substeps.is_none() { (h * SUBSTEP_RATE).lesser(1.0) } else { 1.0 };
        Self {
            count,
            h,
            inverse_h: 1.0 / h,
            gravity: settings.gravity,
            drag: settings.drag,
            contact: Softness::new(0.95 * share, 10.0, h),
            anchored_contact: Softness::new(1.6 * share, 6.0, h),
            joint: Softness::new(1.6 * share, 2.0, h),
            lone_joint: Softness::new(25.0 * share, 12.0, h),
            is_firm: false,
        }
    }

    /// For constraints that the direct solver has been over, which must not let go of what it has given them.
    pub fn firm(self) -> Self {
        let [contact, anchored_contact, joint, lone_joint] =
            [self.contact, self.anchored_contact, self.joint, self.lone_joint]
                .map(|soft| Softness { leak: 0.0, ..soft });
        Self { contact, anchored_contact, joint, lone_joint, is_firm: true, ..self }
    }
}

/// Close to `exp(-decay)`, and positive however large that is.
#[inline(always)]
pub fn retention<R: Real>(decay: R) -> R {
    R::one() / (R::one() + decay + decay * decay * R::splat(0.5))
}
