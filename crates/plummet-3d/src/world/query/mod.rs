//! Rays, sweeps and overlaps.

/// The calls that choose what a query sees, for a type with a `world` and a `sight`.
macro_rules! sight {
    () => {
        /// Leaves out this object. Call it once for each.
        pub fn ignoring(mut self, object: impl Into<$crate::Object>) -> Self {
            let $crate::Object::Body(body) = object.into();
            self.sight.ignore(body.0);
            self
        }

        /// Sees only what a member of this group would collide with.
        pub fn as_group(mut self, group: &str) -> Self {
            self.sight.group = self.world.state.filter.number(group);
            self
        }

        /// Sees only the members of these groups.
        pub fn in_groups(mut self, groups: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
            let filter = &self.world.state.filter;
            self.sight.only = Some(groups.into_iter().filter_map(|group| filter.number(group.as_ref())).collect());
            self
        }

        /// Sees sensors too.
        pub fn with_sensors(mut self) -> Self {
            self.sight.sensors = true;
            self
        }
    };
}

mod overlap;
mod ray;
mod sweep;

pub use overlap::{Overlap, OverlapHit};
pub use ray::{Ray, RayHit};
pub use sweep::{Sweep, SweepHit};

use super::{BodyHandle, ColliderHandle, Object};
use plummet_core::rigid::query::Hit;

type Rigid = plummet_core::rigid::Rigid<crate::space::Space3>;

/// What has been hit.
fn names(world: &Rigid, hit: &Hit) -> (Object, ColliderHandle) {
    (BodyHandle(world.state.infos.id(hit.body)).into(), ColliderHandle(world.state.colliders.id(hit.collider)))
}
