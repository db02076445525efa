//! Water with sides and a floor.

use super::Water;
use super::world::{WaterMesh, surface_mesh};
use crate::World;
use crate::world::State;
use plummet_core::store::Id;
use plummet_core::{Error, ErrorKind, Point, Result, check};
use std::sync::Arc;

/// A box of water along the world's axes, to be [added](World::add_pool). It brings no walls with it.
///
/// ```
/// # use plummet_3d::*;
/// let tank = Pool::new(Water::new(3.0), [10.0, 0.0], [4.0, 2.0], 1.5).name("tank");
/// World::new().add_pool(tank)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Pool {
    pub(super) water: Water,
    pub(super) centre: [f64; 2],
    pub(super) size: [f32; 2],
    pub(super) floor: f64,
    pub(super) name: Option<Arc<str>>,
}

impl Pool {
    /// `center` and `size` are along x and z. Its floor is `depth` under the water's level.
    pub fn new(water: Water, center: [f64; 2], size: [f32; 2], depth: f32) -> Self {
        Self { water, centre: center, size, floor: water.level - f64::from(depth), name: None }
    }

    /// A name to [find](World::find_pool) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    pub(super) fn floor(&self) -> f64 {
        self.floor
    }

    pub(super) fn is_under(&self, point: Point) -> bool {
        let within = |axis: usize, at: f64| (at - self.centre[axis]).abs() <= 0.5 * f64::from(self.size[axis]);
        point.y >= self.floor && within(0, point.x) && within(1, point.z)
    }

    pub(super) fn checked(self) -> Result<Self> {
        self.water.checked().map(drop)?;
        check::point("the pool's centre", Point::new(self.centre[0], 0.0, self.centre[1]))?;
        self.size.into_iter().try_for_each(|side| check::within("the pool's size", side, 1e-6, 1e9).map(drop))?;
        check::within("the pool's depth", (self.water.level - self.floor) as f32, 0.0, 1e9)?;
        Ok(self)
    }
}

/// Names a pool of one world.
///
/// Once that is removed, every call that takes the handle gives an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PoolHandle(Id);

fn find(state: &State, PoolHandle(id): PoolHandle) -> Result<u32> {
    let stale = || Error::new(ErrorKind::StaleHandle, format!("pool {id:?} has been removed"));
    state.extras.waters.pools.find(id).ok_or_else(stale)
}

impl World {
    /// Adds a pool, and wakes every body. Above its floor it takes the place of the ocean and of lower pools.
    pub fn add_pool(&mut self, pool: Pool) -> Result<PoolHandle> {
        let state = &mut self.rigid.state;
        let index = state.extras.waters.pools.insert(pool.checked()?);
        state.wake_all();
        Ok(PoolHandle(state.extras.waters.pools.id(index)))
    }

    /// Removes a pool, and wakes every body.
    pub fn remove_pool(&mut self, pool: PoolHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        let index = find(state, pool)?;
        drop(state.extras.waters.pools.remove(index));
        state.wake_all();
        Ok(())
    }

    /// A view of a pool.
    pub fn pool(&self, pool: PoolHandle) -> Result<PoolRef<'_>> {
        let state = &self.rigid.state;
        Ok(PoolRef { index: find(state, pool)?, state })
    }

    /// The means to change a pool.
    pub fn pool_mut(&mut self, pool: PoolHandle) -> Result<PoolMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(PoolMut { index: find(state, pool)?, state })
    }

    /// Every pool, oldest first.
    pub fn pools(&self) -> impl Iterator<Item = PoolRef<'_>> {
        let state = &self.rigid.state;
        state.extras.waters.pools.indices().map(move |index| PoolRef { state, index })
    }

    /// The oldest pool of this name.
    pub fn find_pool(&self, name: &str) -> Option<PoolHandle> {
        self.pools().find(|pool| pool.name() == Some(name)).map(|pool| pool.handle())
    }
}

/// A view of a pool.
#[derive(Clone, Copy)]
pub struct PoolRef<'a> {
    state: &'a State,
    index: u32,
}

plummet_core::debug_view!(PoolRef, handle, |view| view.handle());

impl<'a> PoolRef<'a> {
    fn data(&self) -> &'a Pool {
        &self.state.extras.waters.pools[self.index]
    }

    /// Its handle.
    pub fn handle(&self) -> PoolHandle {
        PoolHandle(self.state.extras.waters.pools.id(self.index))
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.data().name.as_deref()
    }

    /// What is in it.
    pub fn water(&self) -> Water {
        self.data().water
    }

    /// The middle of its floor.
    pub fn floor(&self) -> Point {
        Point::new(self.data().centre[0], self.data().floor, self.data().centre[1])
    }

    /// Along x and z.
    pub fn size(&self) -> [f32; 2] {
        self.data().size
    }

    /// Its surface, as [`World::water_mesh`] gives the ocean's.
    pub fn mesh(&self, resolution: u32) -> Result<WaterMesh> {
        surface_mesh(self.state, &self.data().water, self.data().centre, self.size(), resolution)
    }
}

/// The means to change a pool.
pub struct PoolMut<'a> {
    state: &'a mut State,
    index: u32,
}

plummet_core::debug_view!(PoolMut, handle, |view| PoolHandle(view.state.extras.waters.pools.id(view.index)));

impl PoolMut<'_> {
    /// Fills it anew, to a level no lower than its floor. A change wakes every body.
    pub fn set_water(&mut self, water: Water) -> Result<()> {
        let pool = &mut self.state.extras.waters.pools[self.index];
        if pool.water != water {
            *pool = Pool { water, ..pool.clone() }.checked()?;
            self.state.wake_all();
        }
        Ok(())
    }
}
