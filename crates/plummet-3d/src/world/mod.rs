//! The world, and the builders, handles and views of what is in it.

mod body;
mod character;
mod debug;
mod joint;
mod joint_rules;
mod joint_views;
mod object;
mod path;
mod plane;
mod shared;
mod turning;

pub use body::Body;
pub use joint::{Axis, JointKind};
pub(crate) use joint::{Heading, OwnPlacement};
pub(crate) use joint_rules::OwnEdit;
pub use object::Object;
pub(crate) use path::digest_banking;
pub use path::{Alignment, Path};
pub use plummet_core::api::Motor;
pub use shared::*;

use crate::space::Space3;
use plummet_core::rigid::Rigid;

pub(crate) type State = plummet_core::rigid::State<Space3>;

/// Everything that is simulated together. Units are metres, kilograms, seconds and radians, and y is up.
///
/// ```
/// # use plummet_3d::*;
/// let mut world = World::new();
/// world.set_ground(0.0)?;
/// let ball = world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.0, 3.0, 0.0]))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position().y - 0.5).abs() < 0.001);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct World {
    pub(crate) rigid: Rigid<Space3>,
}

impl World {
    /// An empty world with Earth's gravity and no ground.
    pub fn new() -> Self {
        Self::default()
    }
}
