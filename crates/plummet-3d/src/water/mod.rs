//! Water: an ocean and pools, which lift and drag the bodies in them.

pub(crate) mod archive;
mod forces;
mod pool;
mod soak;
mod waves;
mod world;

pub use pool::{Pool, PoolHandle, PoolMut, PoolRef};
pub(crate) use soak::{Scratch, immerse, release};
pub use waves::Waves;
pub use world::WaterMesh;

use plummet_core::check::{self, MAX_SPEED};
use plummet_core::store::Arena;
use plummet_core::{Point, Result, Vec3};

/// The water of an [ocean](crate::World::set_water) or a [pool](Pool). Its numbers are checked when a world takes it.
///
/// ```
/// # use plummet_3d::*;
/// let mut world = World::new();
/// world.set_water(Water::new(0.0).flow([0.4, 0.0, 0.0]).waves(Waves::new(0.25, 8.0)))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Water {
    /// The mean height of its surface.
    pub level: f64,
    /// In kg/m³.
    pub density: f32,
    /// How strongly it slows what moves through it; a pure number.
    pub linear_drag: f32,
    /// How strongly it slows what turns in it; a pure number.
    pub angular_drag: f32,
    /// Its current, in m/s.
    pub flow: Vec3,
    /// Its swell, if it has one.
    pub waves: Option<Waves>,
}

impl Default for Water {
    fn default() -> Self {
        Self::new(0.0)
    }
}

impl Water {
    /// Calm, fresh water up to this height.
    pub fn new(level: f64) -> Self {
        Self { level, density: 1000.0, linear_drag: 0.5, angular_drag: 0.1, flow: Vec3::ZERO, waves: None }
    }

    /// In kg/m³; 1,000 by default.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With the defaults, 0.5 and 0.1, a crate stops bobbing in a few seconds. With none it bobs for ever.
    pub fn drag(self, linear: f32, angular: f32) -> Self {
        Self { linear_drag: linear, angular_drag: angular, ..self }
    }

    /// A current in m/s, which carries bodies by their linear drag.
    pub fn flow(self, flow: impl Into<Vec3>) -> Self {
        Self { flow: flow.into(), ..self }
    }

    /// A swell, or `None` for a calm.
    pub fn waves(self, waves: impl Into<Option<Waves>>) -> Self {
        Self { waves: waves.into(), ..self }
    }

    fn checked(self) -> Result<Self> {
        check::point("the water's level", Point::new(0.0, self.level, 0.0))?;
        check::within("the water's density", self.density, 0.0, 1e6)?;
        check::within("the water's linear drag", self.linear_drag, 0.0, 1e6)?;
        check::within("the water's angular drag", self.angular_drag, 0.0, 1e6)?;
        check::vector("the water's flow", self.flow, MAX_SPEED)?;
        self.waves.map_or(Ok(()), Waves::check).map(|()| self)
    }

    /// The furthest that its surface gets from its level, in metres.
    pub(crate) fn amplitude(&self) -> f32 {
        self.waves.map_or(0.0, |waves| waves.amplitude)
    }

    /// The height of the surface over or under a point.
    pub(crate) fn height(&self, at: Point, time: f64) -> f64 {
        self.level + self.waves.map_or(0.0, |waves| f64::from(waves.swell(at, time).height))
    }
}

/// All the water in a world.
#[derive(Default)]
pub(crate) struct Waters {
    pub ocean: Option<Water>,
    pub pools: Arena<Pool>,
}

impl Waters {
    pub fn is_empty(&self) -> bool {
        self.ocean.is_none() && self.pools.count() == 0
    }

    /// The water that a point is in or above: that of the nearest pool floor under it, or else the ocean.
    pub fn at(&self, point: Point) -> Option<&Water> {
        let under = self.pools.indices().map(|index| &self.pools[index]).filter(|pool| pool.is_under(point));
        under.max_by(|a, b| a.floor().total_cmp(&b.floor())).map(|pool| &pool.water).or(self.ocean.as_ref())
    }
}
