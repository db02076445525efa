//! Struts that cables hold apart.

pub(crate) mod archive;
mod balance;
mod build;
mod forms;
mod view;

pub(crate) use build::Built;
pub use view::{TensegrityHandle, TensegrityRef};

use plummet_core::{Point, Pose, Quat, Result, Vec3};
use std::sync::Arc;

/// Nodes, the struts that push them apart and the cables that pull them together, to be
/// [added](crate::World::add_tensegrity). Its numbers are checked then.
///
/// ```
/// # use plummet_3d::*;
/// let mut world = World::new();
/// let mast = world.add_tensegrity(Tensegrity::tower(3, 3, 0.5, 0.9).at([0.0, 0.3, 0.0]).strut_radius(0.03))?;
/// assert_eq!(world.tensegrity(mast)?.struts().count(), 9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tensegrity {
    nodes: Vec<Vec3>,
    struts: Vec<[usize; 2]>,
    cables: Vec<[usize; 2]>,
    /// Whether a ready-made form was asked for with sound numbers.
    soundness: Result<()>,
    pose: Pose,
    strut_radius: f32,
    prestress: f32,
    stiffness: f32,
    density: f32,
    friction: f32,
    group: Option<Arc<str>>,
    name: Option<Arc<str>>,
}

impl Tensegrity {
    /// A form of your own. Struts and cables are pairs of the nodes' indices.
    pub fn new(
        nodes: impl IntoIterator<Item = impl Into<Vec3>>,
        struts: impl IntoIterator<Item = [usize; 2]>,
        cables: impl IntoIterator<Item = [usize; 2]>,
    ) -> Self {
        Self {
            nodes: nodes.into_iter().map(Into::into).collect(),
            struts: struts.into_iter().collect(),
            cables: cables.into_iter().collect(),
            soundness: Ok(()),
            pose: Pose::IDENTITY,
            strut_radius: 0.04,
            prestress: 0.02,
            stiffness: 1.0,
            density: 1000.0,
            friction: 0.6,
            group: None,
            name: None,
        }
    }

    /// Where its origin is.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { pose: Pose::new(position, self.pose.rotation), ..self }
    }

    /// How it is turned about its origin.
    pub fn rotated(self, rotation: impl Into<Quat>) -> Self {
        Self { pose: Pose::new(self.pose.position, rotation), ..self }
    }

    /// Of the capsules that are its struts; 0.04 m by default.
    pub fn strut_radius(self, radius: f32) -> Self {
        Self { strut_radius: radius, ..self }
    }

    /// The share by which each cable is shorter than drawn, from 0 to 0.5; 0.02 by default.
    pub fn prestress(self, prestress: f32) -> Self {
        Self { prestress, ..self }
    }

    /// Of its cables, from 0 to 1. At 1, the default, they barely give; under that they are springs of
    /// `1 + 8 × stiffness` Hz.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { stiffness, ..self }
    }

    /// Of its struts; 1,000 kg/m³ by default.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Of its struts; 0.6 by default.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The collision group of its struts, which is made if it is new.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }

    /// A name to [find](crate::World::find_tensegrity) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    /// As drawn, in its own frame.
    pub fn nodes(&self) -> &[Vec3] {
        &self.nodes
    }

    /// The two nodes of each.
    pub fn struts(&self) -> &[[usize; 2]] {
        &self.struts
    }

    /// The two nodes of each.
    pub fn cables(&self) -> &[[usize; 2]] {
        &self.cables
    }

    fn span(&self, [from, to]: [usize; 2]) -> Vec3 {
        self.nodes[to] - self.nodes[from]
    }
}
