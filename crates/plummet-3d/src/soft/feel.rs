//! A soft body's settings, and what they come to in newtons.

use super::form::Form;
use super::weave::Give;
use plummet_core::check::{self, MAX_SPEED};
use plummet_core::math::Real;
use plummet_core::{Result, Vec3};

/// In m/s². Stiffness, bend and pressure are measured against a body's weight under this gravity.
pub const EARTH: f32 = 9.81;
/// A beam droops by a quarter of its length when its weight times its length squared is this many times its rigidity.
const QUARTER_DROOP: f32 = 2.1;
/// A limp sheet buckles between its points, so its edges give way to a squeeze as if their stiffness were a third.
const BUCKLING: f32 = 0.2;
/// A hanging rope of stiffness 0.5 stretches by this share, and the stiffest by the other.
const SAG: [f32; 2] = [0.27, 2.5e-6];

/// From zero at a setting of 1, through one at a half.
fn slackness(setting: f32) -> f32 {
    1.0 / setting - 1.0
}

/// The settings that can change while it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feel {
    pub mass: f32,
    pub stiffness: f32,
    pub bend: f32,
    pub damping: f32,
    pub radius: f32,
    pub pressure: f32,
    pub density: Option<f32>,
    pub max_stretch: Option<f32>,
    pub self_collision: bool,
    pub wind: Option<Vec3>,
}

impl Feel {
    pub fn check(&self) -> Result<()> {
        let ranges = [
            ("the mass", self.mass, 1e-6, 1e9),
            ("the stiffness", self.stiffness, 1e-3, 1.0),
            ("the bend", self.bend, 0.0, 1.0),
            ("the damping", self.damping, 0.0, 1e6),
            ("the radius", self.radius, 1e-4, 1e2),
            ("the pressure", self.pressure, 0.0, 1e3),
            ("the density", self.density.unwrap_or(1.0), 1e-2, 1e6),
            ("the most stretch", self.max_stretch.unwrap_or(1.0), 1.0, 1e3),
        ];
        ranges.into_iter().try_for_each(|(what, value, low, high)| check::within(what, value, low, high).map(drop))?;
        check::vector("the wind", self.wind.unwrap_or_default(), MAX_SPEED).map(drop)
    }

    pub fn weight(&self) -> f32 {
        self.mass * EARTH
    }

    /// The tension that would double a rope's length, in N.
    pub fn strength(&self) -> f32 {
        self.weight() / (2.0 * (SAG[0] * slackness(self.stiffness)).greater(SAG[1]))
    }

    /// Against bending: in N m for a sheet, and in N m² for a rope. `None` if it folds freely.
    pub fn rigidity(&self, form: &Form) -> Option<f32> {
        let leverage = if form.is_rope() { form.size * form.size } else { form.size };
        (self.bend > 0.0).then(|| self.weight() * leverage / (QUARTER_DROOP * slackness(self.bend).greater(1e-4)))
    }

    /// Of a sheet, in a beat of `h` seconds.
    pub fn give(&self, form: &Form, h: f32) -> Give {
        let usual = form.mean_edge * (form.rest.len() as f32).sqrt() / (self.weight() * h * h);
        let stretch = 0.1 * slackness(self.stiffness) * usual;
        let buckling = BUCKLING * (1.0 - 2.0 * self.bend).greater(0.0) * usual;
        let bend = self.rigidity(form).map(|rigidity| (1.0 / (rigidity * h * h)).lesser(1e30));
        Give { stretch, squeeze: stretch.greater(buckling), bend, share: 1.0 }
    }
}
