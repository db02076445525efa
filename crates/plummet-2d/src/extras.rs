//! The state that a 2D world has beside its bodies and joints.

use plummet_core::rigid::{self, Space};
use plummet_core::store::Mirror;

#[derive(Default)]
pub struct Extras {}

impl Mirror for Extras {
    fn mirror(&mut self, _source: &Self, _related: bool) {
        let Self {} = self;
    }
}

impl<S: Space> rigid::Extras<S> for Extras {}
