//! Adding, finding and removing soft bodies.

use super::{SoftBody, SoftBodyHandle, SoftBodyMut, SoftBodyRef};
use crate::World;
use crate::world::State;
use plummet_core::{Error, ErrorKind, Result};

fn find(state: &State, SoftBodyHandle(id): SoftBodyHandle) -> Result<u32> {
    state
        .extras
        .softs
        .find(id)
        .ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("soft body {id:?} has been removed")))
}

impl World {
    /// Adds a cloth, a pressure body or a rope, or names what is wrong with it.
    pub fn add_soft_body(&mut self, soft: SoftBody) -> Result<SoftBodyHandle> {
        let built = soft.build(&mut self.rigid.state).map_err(|error| match &soft.name {
            Some(name) => error.about(format_args!("soft body \"{name}\"")),
            None => error,
        })?;
        let handle = SoftBodyHandle(built.whole.side.body);
        self.rigid.state.extras.softs.insert(built);
        Ok(handle)
    }

    /// Removes a soft body, and wakes whatever it held up.
    pub fn remove_soft_body(&mut self, soft: SoftBodyHandle) -> Result<()> {
        find(&self.rigid.state, soft).map(|_| self.rigid.state.remove_body(soft.0.index))
    }

    /// A view of a soft body.
    pub fn soft_body(&self, soft: SoftBodyHandle) -> Result<SoftBodyRef<'_>> {
        let state = &self.rigid.state;
        Ok(SoftBodyRef { soft: &state.extras.softs.all[find(state, soft)?], state })
    }

    /// The means to hold and change a soft body.
    pub fn soft_body_mut(&mut self, soft: SoftBodyHandle) -> Result<SoftBodyMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(SoftBodyMut { index: find(state, soft)?, state })
    }

    /// Every soft body, oldest first.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBodyRef<'_>> {
        let state = &self.rigid.state;
        state.extras.softs.iter().map(move |soft| SoftBodyRef { state, soft })
    }

    /// The oldest soft body of this name.
    pub fn find_soft_body(&self, name: &str) -> Option<SoftBodyHandle> {
        self.soft_bodies().find(|soft| soft.name() == Some(name)).map(|soft| soft.handle())
    }
}
