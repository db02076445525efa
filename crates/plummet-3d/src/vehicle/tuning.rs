//! The settings of a vehicle as a whole.

use plummet_core::Result;
use plummet_core::check;
use std::f32::consts::{FRAC_PI_4, PI};

/// What a wheel looks for the ground with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WheelProbe {
    /// A cylinder of its own size, which rolls over kerbs and bridges gaps.
    Cylinder,
    /// A ball of its radius, which suits a wheel that leans.
    Sphere,
    /// A ray through its hub: the cheapest, but it drops into any crack.
    Ray,
}

/// How the engine's torque is shared among the driven wheels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Differential {
    /// Equally, so one wheel without grip leaves the others without drive.
    Open,
    /// A wheel that runs ahead hands its share to the others. Off the throttle, all are free.
    LimitedSlip,
    /// They all run at one speed, and scrub in a corner.
    Locked,
}

/// A vehicle's engine, differential and aids. Its numbers are checked when a world takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Tuning {
    /// At any engine speed up to the limit of 6,000 rpm, in N m.
    pub engine_torque: f32,
    /// At that limit in top gear, in m/s. It sets the gearing.
    pub top_speed: f32,
    /// Between all driven wheels.
    pub differential: Differential,
    /// Whether the engine gives no more than the tyres can take.
    pub traction_control: bool,
    /// The stiffness between the two wheels of each axle, in N/m.
    pub anti_roll: f32,
    /// How far the chassis can tip from upright, in radians.
    pub max_tilt: Option<f32>,
    /// Whether it holds itself up and leans into turns.
    pub balances: bool,
    /// How far it then leans, in radians.
    pub max_lean: f32,
    /// What the wheels look for the ground with.
    pub probe: WheelProbe,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new()
    }
}

impl Tuning {
    /// A road car's.
    pub const fn new() -> Self {
        Self {
            engine_torque: 500.0,
            top_speed: 30.0,
            differential: Differential::LimitedSlip,
            traction_control: true,
            anti_roll: 1000.0,
            max_tilt: None,
            balances: false,
            max_lean: FRAC_PI_4,
            probe: WheelProbe::Cylinder,
        }
    }

    /// 500 N m by default.
    pub fn engine_torque(self, engine_torque: f32) -> Self {
        Self { engine_torque, ..self }
    }

    /// 30 m/s by default. With a lower one, every gear pulls harder.
    pub fn top_speed(self, top_speed: f32) -> Self {
        Self { top_speed, ..self }
    }

    /// Limited slip by default.
    pub fn differential(self, differential: Differential) -> Self {
        Self { differential, ..self }
    }

    /// On by default. Without it, a strong engine spins the wheels.
    pub fn traction_control(self, traction_control: bool) -> Self {
        Self { traction_control, ..self }
    }

    /// 1,000 N/m by default.
    pub fn anti_roll(self, anti_roll: f32) -> Self {
        Self { anti_roll, ..self }
    }

    /// Keeps it from rolling over. There is no limit by default.
    pub fn max_tilt(self, max_tilt: impl Into<Option<f32>>) -> Self {
        Self { max_tilt: max_tilt.into(), ..self }
    }

    /// For two-wheelers; off by default.
    pub fn balances(self, balances: bool) -> Self {
        Self { balances, ..self }
    }

    /// 45 degrees by default.
    pub fn max_lean(self, max_lean: f32) -> Self {
        Self { max_lean, ..self }
    }

    /// A cylinder by default.
    pub fn probe(self, probe: WheelProbe) -> Self {
        Self { probe, ..self }
    }

    pub(super) fn check(&self, tracked: bool) -> Result<()> {
        check::within("the engine's torque", self.engine_torque, 0.0, 1e12)?;
        check::within("the top speed", self.top_speed, 0.01, 1e3)?;
        check::within("the anti-roll stiffness", self.anti_roll, 0.0, 1e12)?;
        check::within("the largest tilt", self.max_tilt.unwrap_or(0.0), 0.0, PI)?;
        check::within("the largest lean", self.max_lean, 0.0, 1.2)?;
        if tracked && self.balances {
            return Err(check::unsupported("a vehicle on tracks cannot balance"));
        }
        Ok(())
    }
}
