//! Finding, reading and removing tensegrities.

use super::Built;
use crate::{BodyHandle, BodyRef, JointHandle, World};
use plummet_core::store::Id;
use plummet_core::{Error, ErrorKind, Point, Pose, Result};

/// Names a tensegrity of one world.
///
/// Once that is removed, every call that takes the handle gives an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TensegrityHandle(pub(super) Id);

impl World {
    /// A view of a tensegrity.
    pub fn tensegrity(&self, TensegrityHandle(id): TensegrityHandle) -> Result<TensegrityRef<'_>> {
        let stale = || Error::new(ErrorKind::StaleHandle, format!("tensegrity {id:?} has been removed"));
        Ok(TensegrityRef { world: self, index: self.rigid.state.extras.tensegrities.find(id).ok_or_else(stale)? })
    }

    /// Every tensegrity, oldest first.
    pub fn tensegrities(&self) -> impl Iterator<Item = TensegrityRef<'_>> {
        self.rigid.state.extras.tensegrities.indices().map(|index| TensegrityRef { world: self, index })
    }

    /// The oldest tensegrity of this name.
    pub fn find_tensegrity(&self, name: &str) -> Option<TensegrityHandle> {
        self.tensegrities().find(|form| form.name() == Some(name)).map(|form| form.handle())
    }

    /// Removes a tensegrity with its struts and cables.
    pub fn remove_tensegrity(&mut self, tensegrity: TensegrityHandle) -> Result<()> {
        let struts: Vec<BodyHandle> = self.tensegrity(tensegrity)?.struts().collect();
        self.rigid.state.extras.tensegrities.remove(tensegrity.0.index);
        struts.into_iter().try_for_each(|strut| self.remove_body(strut))
    }
}

/// A view of a tensegrity. Its struts and cables are ordinary bodies and joints, and one that you remove is left out.
#[derive(Clone, Copy)]
pub struct TensegrityRef<'a> {
    world: &'a World,
    index: u32,
}

plummet_core::debug_view!(TensegrityRef, handle, |view| view.handle());

impl<'a> TensegrityRef<'a> {
    fn data(&self) -> &'a Built {
        &self.world.rigid.state.extras.tensegrities[self.index]
    }

    /// Its handle.
    pub fn handle(&self) -> TensegrityHandle {
        TensegrityHandle(self.world.rigid.state.extras.tensegrities.id(self.index))
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.data().name.as_deref()
    }

    /// The bodies of its struts, in the form's order.
    pub fn struts(&self) -> impl Iterator<Item = BodyHandle> + use<'a> {
        let world = self.world;
        self.data().struts.iter().copied().filter(move |&strut| world.body(strut).is_ok())
    }

    /// The joints of its cables in the form's order, each with the indices of its two nodes.
    pub fn cables(&self) -> impl Iterator<Item = (JointHandle, [usize; 2])> + use<'a> {
        let world = self.world;
        self.data().cables.iter().copied().filter(move |&(cable, _)| world.joint(cable).is_ok())
    }

    /// Where each node is now, in the form's order; `None` for one that is on no strut.
    pub fn nodes(&self) -> Vec<Option<Point>> {
        self.nodes_by(BodyRef::pose)
    }

    /// The nodes to draw, by their struts' [interpolated poses](BodyRef::interpolated_pose).
    pub fn interpolated_nodes(&self) -> Vec<Option<Point>> {
        self.nodes_by(BodyRef::interpolated_pose)
    }

    fn nodes_by(&self, pose: impl Fn(&BodyRef<'a>) -> Pose) -> Vec<Option<Point>> {
        let place = |(strut, local)| Some(pose(&self.world.body(strut).ok()?).to_world(local));
        self.data().nodes.iter().map(|node| node.and_then(place)).collect()
    }
}
