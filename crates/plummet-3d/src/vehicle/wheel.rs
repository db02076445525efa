//! The description of a wheel.

use plummet_core::check::{self, MAX_OFFSET};
use plummet_core::{Quat, Result, Vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_6};

/// In N m.
const MAX_TORQUE: f32 = 1e12;

/// A wheel with its suspension, brakes and tyre. Its numbers are checked when a world takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Wheel {
    /// The top of its suspension, in the chassis's frame: x is left, y is up and z is forward.
    pub mount: Vec3,
    /// In metres.
    pub radius: f32,
    /// In metres.
    pub width: f32,
    /// Its turn to the right at full right steering, in radians.
    pub max_steer: f32,
    /// How far the suspension and the steering axis lean back, in radians.
    pub caster: f32,
    /// Whether the engine turns its axle. On tracks, whether it is the sprocket.
    pub driven: bool,
    /// From the mount to the hub with no load, in metres.
    pub suspension_length: f32,
    /// How far the hub can rise from there, in metres.
    pub suspension_travel: f32,
    /// Of the chassis's bounce, in hertz.
    pub suspension_frequency: f32,
    /// As a share of critical damping.
    pub suspension_damping: f32,
    /// In N m.
    pub brake_torque: f32,
    /// In N m.
    pub hand_brake_torque: f32,
    /// The tyre's friction, which is combined with the ground's.
    pub grip: f32,
    /// The share of the combined friction that is left when the tyre skids.
    pub skid_grip: f32,
}

impl Wheel {
    /// A wheel that hangs from this point of the chassis, and neither steers nor has a hand brake.
    pub fn at(mount: impl Into<Vec3>) -> Self {
        Self {
            mount: mount.into(),
            radius: 0.35,
            width: 0.25,
            max_steer: 0.0,
            caster: 0.0,
            driven: false,
            suspension_length: 0.45,
            suspension_travel: 0.3,
            suspension_frequency: 1.5,
            suspension_damping: 0.5,
            brake_torque: 1500.0,
            hand_brake_torque: 0.0,
            grip: 1.0,
            skid_grip: 0.85,
        }
    }

    /// 0.35 and 0.25 m by default.
    pub fn size(self, radius: f32, width: f32) -> Self {
        Self { radius, width, ..self }
    }

    /// Lets it steer by 30 degrees each way.
    pub fn steered(self) -> Self {
        self.max_steer(FRAC_PI_6)
    }

    /// Lets it steer by this many radians each way. A negative angle is for steering at the rear.
    pub fn max_steer(self, max_steer: f32) -> Self {
        Self { max_steer, ..self }
    }

    /// Leans its suspension back, as a motorbike's fork does, in radians.
    pub fn caster(self, caster: f32) -> Self {
        Self { caster, ..self }
    }

    /// Has the engine turn its axle.
    pub fn driven(self) -> Self {
        Self { driven: true, ..self }
    }

    /// The unloaded length, and how much of it can be compressed; 0.45 and 0.3 m by default.
    pub fn suspension(self, length: f32, travel: f32) -> Self {
        Self { suspension_length: length, suspension_travel: travel, ..self }
    }

    /// 1.5 Hz and 0.5 by default, as on a road car.
    pub fn spring(self, frequency: f32, damping: f32) -> Self {
        Self { suspension_frequency: frequency, suspension_damping: damping, ..self }
    }

    /// 1,500 N m by default.
    pub fn brake_torque(self, brake_torque: f32) -> Self {
        Self { brake_torque, ..self }
    }

    /// Gives it a hand brake of 4,000 N m.
    pub fn hand_braked(self) -> Self {
        self.hand_brake_torque(4000.0)
    }

    /// Gives it a hand brake of this many N m.
    pub fn hand_brake_torque(self, hand_brake_torque: f32) -> Self {
        Self { hand_brake_torque, ..self }
    }

    /// 1 by default.
    pub fn grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// From 0 to 1; 0.85 by default.
    pub fn skid_grip(self, skid_grip: f32) -> Self {
        Self { skid_grip, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        check::vector("the mount", self.mount, MAX_OFFSET)?;
        let ranges = [
            ("the radius", self.radius, 1e-3, 1e3),
            ("the width", self.width, 1e-3, 1e3),
            ("the steering angle", self.max_steer, -FRAC_PI_2, FRAC_PI_2),
            ("the caster", self.caster, -FRAC_PI_3, FRAC_PI_3),
            ("the suspension's length", self.suspension_length, 0.0, 1e3),
            ("the suspension's travel", self.suspension_travel, 0.0, self.suspension_length),
            ("the suspension's frequency", self.suspension_frequency, 0.01, 100.0),
            ("the suspension's damping", self.suspension_damping, 0.0, 100.0),
            ("the brake's torque", self.brake_torque, 0.0, MAX_TORQUE),
            ("the hand brake's torque", self.hand_brake_torque, 0.0, MAX_TORQUE),
            ("the grip", self.grip, 0.0, 1e3),
            ("the skid grip", self.skid_grip, 0.0, 1.0),
        ];
        ranges.into_iter().try_for_each(|(what, value, low, high)| check::within(what, value, low, high).map(drop))
    }

    /// From the hub towards the mount, in the chassis's frame.
    pub(super) fn strut(&self) -> Vec3 {
        let (sine, cosine) = libm::sincosf(self.caster);
        Vec3::new(0.0, cosine, -sine)
    }

    /// In the chassis's frame, with the suspension at this length.
    pub(super) fn hub(&self, length: f32) -> Vec3 {
        self.mount - self.strut() * length
    }

    /// The turn from the chassis's frame when it is steered right by `angle`.
    pub(super) fn swivel(&self, angle: f32) -> Quat {
        Quat::from_rotation_vector(self.strut() * -angle)
    }

    /// The suspension's length at its bump stop.
    pub(super) fn shortest(&self) -> f32 {
        self.suspension_length - self.suspension_travel
    }
}
