//! What a moving shape makes of slopes and steps.

use crate::api::Units;
use crate::{Result, check};

/// The largest length of a character or of its gait, in metres.
pub(super) const MAX_LENGTH: f32 = 1e3;
/// In radians: 89°. Walking keeps its level speed on a slope, which an upright one would make endless.
const STEEPEST: f32 = 1.553_343;

/// In metres and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// The gap that it keeps all round.
    pub skin: f32,
    pub step_height: f32,
    pub max_slope: f32,
    /// The furthest that it is pulled down after a floor that falls away.
    pub stick_to_floor: f32,
}

impl Default for Gait {
    fn default() -> Self {
        Self { skin: 0.02, step_height: 0.4, max_slope: 50f32.to_radians(), stick_to_floor: 0.5 }
    }
}

impl Gait {
    /// Checks it, and names a bad length in the user's `units`.
    pub fn validate(&self, units: Units) -> Result<()> {
        check_length("the skin", self.skin, 0.0, units)?;
        check_length("the step height", self.step_height, 0.0, units)?;
        check_length("the distance to stick to the floor", self.stick_to_floor, 0.0, units)?;
        check::within("the steepest slope in radians", self.max_slope, 0.0, STEEPEST).map(drop)
    }
}

pub(super) fn check_length(what: &str, length: f32, least: f32, units: Units) -> Result<()> {
    check::within(what, units.outward(length), units.outward(least), units.outward(MAX_LENGTH)).map(drop)
}
