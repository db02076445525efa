//! What a character is like, as the user gives it and as it is kept.

use super::Gait;
use super::gait::check_length;
use crate::api::Units;
use crate::check::{self, MAX_SPEED};
use crate::math::{Point, Real, Transform, Vec3};
use crate::rigid::Space;
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;

/// In metres. The tolerances of a move are a tenth of this.
const LEAST_RADIUS: f32 = 0.01;

/// A character to be added, in the world's unit of length. `None` is for a default, which is the same in every unit.
#[derive(Clone, Debug, Default)]
pub struct CharacterDef {
    pub radius: f32,
    pub height: f32,
    pub position: Point,
    pub heading: f32,
    pub skin: Option<f32>,
    pub step_height: Option<f32>,
    pub max_slope: Option<f32>,
    pub stick_to_floor: Option<f32>,
    pub mass: f32,
    pub push_strength: Option<f32>,
    pub jump_speed: Option<f32>,
    pub gravity: Option<Vec3>,
    pub group: Option<Arc<str>>,
    pub name: Option<Arc<str>>,
    pub user_data: u64,
}

/// In metres, kilograms and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub radius: f32,
    /// From the feet to the top, when it stands.
    pub height: f32,
    pub gait: Gait,
    pub mass: f32,
    pub push_strength: f32,
    pub jump_speed: f32,
    /// `None` for the world's.
    pub gravity: Option<Vec3>,
}

impl CharacterDef {
    pub fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, mass: 70.0, ..Self::default() }
    }

    pub(super) fn build(&self, units: Units) -> Result<Build> {
        let (usual, or) = (Gait::default(), |value: Option<f32>, usual| value.map_or(usual, |it| units.inward(it)));
        let build = Build {
            radius: units.inward(self.radius),
            height: units.inward(self.height),
            gait: Gait {
                skin: or(self.skin, usual.skin),
                step_height: or(self.step_height, usual.step_height),
                max_slope: self.max_slope.unwrap_or(usual.max_slope),
                stick_to_floor: or(self.stick_to_floor, usual.stick_to_floor),
            },
            mass: self.mass,
            push_strength: or(self.push_strength, 100.0),
            jump_speed: or(self.jump_speed, 4.0),
            gravity: self.gravity.map(|gravity| gravity / units.per_metre),
        };
        build.validate(units).map(|()| build)
    }
}

impl Build {
    /// Names a bad number in the user's `units`.
    pub(super) fn validate(&self, units: Units) -> Result<()> {
        check_length("the radius", self.radius, LEAST_RADIUS, units)?;
        self.check_height("the height", self.height, units)?;
        self.gait.validate(units)?;
        check::within("the mass", self.mass, 0.0, 1e9)?;
        check::not_negative("the push strength", units.outward(self.push_strength))?;
        check::within("the jump speed", units.outward(self.jump_speed), 0.0, units.outward(MAX_SPEED))?;
        check::vector("the gravity", self.gravity.unwrap_or_default() * units.per_metre, units.outward(1e6)).map(drop)
    }

    pub(super) fn check_height(&self, what: &str, height: f32, units: Units) -> Result<()> {
        check_length(what, height, 0.0, units)?;
        if height < 2.0 * self.radius {
            let [height, width] = [height, 2.0 * self.radius].map(|length| units.outward::<f32>(length));
            let message = format!("{what} is {height}, but a character cannot be shorter than its width of {width}");
            return Err(Error::new(ErrorKind::InvalidShape, message));
        }
        Ok(())
    }

    /// The stand-in's capsule and its place. It ends a skin above the feet, so that those are on the ground.
    pub(super) fn capsule<S: Space>(&self, height: f32, units: Units) -> (S::Shape, Transform) {
        let length = (height - self.gait.skin - 2.0 * self.radius).greater(0.0);
        let translation = Vec3::Y * (self.gait.skin + self.radius + 0.5 * length);
        (
            S::capsule(units.outward(self.radius), units.outward(length), units),
            Transform { translation, ..Transform::IDENTITY },
        )
    }
}
