//! Soft bodies: rings of points that keep their lengths, their area and their shape.

pub(crate) mod archive;
mod builder;
mod edit;
mod form;
mod gather;
mod rim;
mod solver;
mod state;
mod view;

pub use builder::{SoftBody, SoftBodyHandle};
pub use edit::SoftBodyMut;
pub(crate) use gather::{invite, lull, store};
pub use view::SoftBodyRef;

use plummet_core::math::{Point, Vec3};
use plummet_core::rigid::Digest;
use plummet_core::store::{Arena, Mirror};
use state::Soft;

/// All of a world's soft bodies.
#[derive(Default)]
pub struct Softs {
    pub all: Arena<Soft>,
    /// The force and torque that each body bore from them at the end of the last step, in the order of the bodies.
    loads: Vec<(u32, Vec3)>,
    work: gather::Work,
}

impl Mirror for Softs {
    fn mirror(&mut self, source: &Self, related: bool) {
        let Self { all, loads, work: _ } = self;
        all.mirror(&source.all, related);
        loads.clone_from(&source.loads);
    }
}

impl Softs {
    fn iter(&self) -> impl Iterator<Item = &Soft> {
        self.all.indices().map(|index| &self.all[index])
    }

    pub fn digest(&self, digest: &mut impl Digest) {
        for index in self.all.indices() {
            let Soft { whole, points } = &self.all[index];
            digest.object("soft body", self.all.id(index), whole.name.as_deref());
            digest.field("points", points.iter().flat_map(|point| (whole.origin + point.position).to_array()));
            digest.field("velocities", points.iter().flat_map(|point| point.velocity.to_array()));
            digest.field("asleep", [u8::from(whole.sleep.is_some())]);
        }
    }

    pub fn wake_all(&mut self) {
        self.all.indices().collect::<Vec<_>>().into_iter().for_each(|index| self.all[index].wake());
    }

    pub fn forget_body(&mut self, body: u32) {
        self.loads.retain(|&(host, _)| host != body);
    }

    pub fn forget_group(&mut self, group: u16) {
        for index in self.all.indices().filter(|&index| self.all[index].whole.group == group).collect::<Vec<_>>() {
            self.all[index].whole.group = 0;
        }
    }

    /// Gives each edge, and whether it sleeps.
    pub fn edges(&self, add: &mut dyn FnMut([Point; 2], bool)) {
        for Soft { whole, points } in self.iter() {
            let place = |point: usize| (whole.origin + points[point].position).lifted();
            whole.form.edges.iter().for_each(|edge| add(edge.ends.map(place), whole.sleep.is_some()));
        }
    }
}
