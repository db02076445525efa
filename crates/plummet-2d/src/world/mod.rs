//! The world, and the builders, handles and views of what is in it.

mod body;
mod bounds;
mod joint;
mod object;
mod shared;
mod turning;

pub use body::{Body, Locks, SavedBody};
pub use joint::{Axis, JointKind};
pub(crate) use joint::{Heading, OwnEdit, OwnPlacement};
pub use object::Object;
pub use plummet_core::api::Motor;
pub use shared::*;

use crate::space::Space2;
use plummet_core::api::Units;
use plummet_core::rigid::Rigid;
use plummet_core::{Result, Vec3};

pub(crate) type State = plummet_core::rigid::State<Space2>;

/// Everything that is simulated together.
///
/// Masses are in kilograms, times in seconds, and angles in radians from x towards y. Lengths are in the world's own
/// [unit](World::with_length_unit), which takes the metre's place in every speed, force and torque that these pages
/// give in SI units. Only densities stay in kg/m².
///
/// ```
/// # use plummet_2d::*;
/// let mut world = World::pixels();
/// world.set_bounds([0.0, 0.0], [960.0, 540.0])?;
/// let ball = world.add_body(Body::dynamic(Shape::circle(40.0)).at([480.0, 100.0]))?;
/// for _ in 0..240 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 500.0).abs() < 0.1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct World {
    pub(crate) rigid: Rigid<Space2>,
}

impl World {
    /// An empty world in metres, with y up, Earth's gravity and no ground.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same as [`World::new`], in a unit of which there are so many to the metre: from 0.001 to 1,000,000.
    /// Choose it so that the things that move are between about 0.05 and 50 metres across.
    pub fn with_length_unit(per_meter: f32) -> Result<Self> {
        let mut world = Self::new();
        world.rigid.state.settings.units = Units::new(per_meter)?;
        Ok(world)
    }

    /// An empty world for a canvas: 100 pixels to the metre, y down and so angles clockwise, gravity 980, drag 0.6 and
    /// restitution 0.5.
    pub fn pixels() -> Self {
        let mut world = Self::new();
        let settings = &mut world.rigid.state.settings;
        (settings.units, settings.gravity) = (Units { per_metre: 100.0 }, Vec3::new(0.0, 9.8, 0.0));
        (settings.drag, settings.restitution) = (0.6, 0.5);
        world
    }

    /// How many of its units make a metre.
    pub fn length_unit(&self) -> f32 {
        self.rigid.state.settings.units.per_metre
    }
}
