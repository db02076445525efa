//! The state that a 3D world has beside its bodies and joints.

use crate::space::Space3;
use crate::tensegrity::Built;
use crate::water::{self, Waters};
use crate::world::State;
use plummet_core::rigid;
use plummet_core::store::{Arena, Mirror};
use std::sync::Arc;

#[derive(Default)]
pub struct Extras {
    pub(crate) waters: Waters,
    pub(crate) tensegrities: Arena<Arc<Built>>,
    pub(crate) water_scratch: water::Scratch,
}

impl Extras {
    /// Removes the objects, and keeps the settings.
    pub(crate) fn clear(&mut self) {
        self.waters.pools.clear();
        self.tensegrities.clear();
    }
}

impl Mirror for Extras {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { waters: Waters { ocean, pools }, tensegrities, water_scratch: _ } = self;
        *ocean = source.waters.ocean;
        pools.mirror(&source.waters.pools, related);
        tensegrities.mirror(&source.tensegrities, related);
    }
}

impl rigid::Extras<Space3> for Extras {
    fn before_solve(state: &mut State, dt: f32) {
        water::immerse(state, dt);
    }

    fn after_solve(state: &mut State) {
        water::release(state);
    }

    fn holds_up(&self, seat: usize) -> bool {
        self.water_scratch.is_wet(seat)
    }
}
