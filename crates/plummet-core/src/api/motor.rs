//! What drives a joint.

use super::AxisUnits;
use crate::rigid::solver::{Drive, UNBOUNDED};
use crate::{Result, check};
use std::f32::consts::TAU;

/// The damping for each unit of mass, per second, with which a motor holds a speed: enough to reach it in a substep.
const HOLDING: f32 = 1e8;
/// The largest gain, so that its products with masses and errors stay finite.
const MAX_GAIN: f32 = 1e15;

/// A motor on one axis of a joint. Lengths are in the world's unit and angles in radians. Its strength is unlimited
/// unless set.
///
/// ```
/// # use plummet_core::api::Motor;
/// let wheel = Motor::speed(2.5).strength(500.0);
/// let servo = Motor::position(0.8).frequency(5.0, 0.7);
/// let door_closer = Motor::position(0.0).gains(40.0, 6.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motor(Drive<f32>);

impl Motor {
    /// Keeps this speed. At zero it is a brake, which with a strength acts as friction.
    pub fn speed(speed: f32) -> Self {
        Self(Drive { stiffness: 0.0, damping: HOLDING, target: 0.0, speed, strength: UNBOUNDED, per_mass: 1.0 })
    }

    /// Pulls to this position as a critically damped spring of 2 Hz.
    pub fn position(target: f32) -> Self {
        Self(Drive { target, ..Self::speed(0.0).0 }).frequency(2.0, 1.0)
    }

    /// The speed that its damping pulls towards.
    pub fn at_speed(self, speed: f32) -> Self {
        Self(Drive { speed, ..self.0 })
    }

    /// Makes it a spring that would swing the two bodies at `hertz`, with damping 1 for critical.
    pub fn frequency(self, hertz: f32, damping_ratio: f32) -> Self {
        let rate = TAU * hertz;
        self.gains_per_mass(rate * rate.abs(), 2.0 * damping_ratio * rate)
    }

    /// Makes its force or torque `stiffness × (target - position) + damping × (speed - velocity)`.
    pub fn gains(self, stiffness: f32, damping: f32) -> Self {
        Self(Drive { stiffness, damping, per_mass: 0.0, ..self.0 })
    }

    /// [`Motor::gains`] that give an acceleration instead, whatever the two bodies' masses.
    pub fn gains_per_mass(self, stiffness: f32, damping: f32) -> Self {
        Self(Drive { stiffness, damping, per_mass: 1.0, ..self.0 })
    }

    /// The largest force in N, or torque in N m.
    pub fn strength(self, strength: f32) -> Self {
        Self(Drive { strength, ..self.0 })
    }
}

// These serve the sibling crates. As methods they would be within the reach of users.

pub fn of(drive: Drive<f32>) -> Motor {
    Motor(drive)
}

pub fn in_metres(motor: Motor, units: AxisUnits) -> Motor {
    converted(motor, |position| units.position_in(position), |effort| units.effort_in(effort))
}

pub fn out_of_metres(motor: Motor, units: AxisUnits) -> Motor {
    converted(motor, |position| units.position_out(position), |effort| units.effort_out(effort))
}

fn converted(motor: Motor, position: impl Fn(f32) -> f32, effort: impl Fn(f32) -> f32) -> Motor {
    let Drive { stiffness, damping, target, speed, strength, per_mass } = motor.0;
    let scale = if per_mass > 0.0 { 1.0 } else { effort(1.0) / position(1.0) };
    Motor(Drive {
        stiffness: stiffness * scale,
        damping: damping * scale,
        target: position(target),
        speed: position(speed),
        strength: if strength < UNBOUNDED { effort(strength) } else { strength },
        per_mass,
    })
}

pub fn checked(motor: Motor) -> Result<Drive<f32>> {
    let at_most =
        |what: &str, value: f32, most: f32| check::within(what, value, 0.0, f32::INFINITY).map(|value| value.min(most));
    Ok(Drive {
        stiffness: at_most("the motor's stiffness", motor.0.stiffness, MAX_GAIN)?,
        damping: at_most("the motor's damping", motor.0.damping, MAX_GAIN)?,
        target: check::within("the motor's target", motor.0.target, -check::MAX_OFFSET, check::MAX_OFFSET)?,
        speed: check::within("the motor's speed", motor.0.speed, -check::MAX_SPEED, check::MAX_SPEED)?,
        strength: at_most("the motor's strength", motor.0.strength, UNBOUNDED)?,
        per_mass: motor.0.per_mass,
    })
}
