//! The choices for adding a scene to a world, and the handles that come back.

use std::collections::BTreeMap;

use plummet_3d::{BodyHandle, ColliderHandle, JointHandle};

/// How a scene is [added](super::Scene::add_to) to a world.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Import {
    pub(super) gravity: bool,
    pub(super) group: Option<String>,
}

impl Import {
    /// The world keeps its gravity, and colliders go into the file's own collision groups.
    pub fn new() -> Self {
        Self::default()
    }

    /// The world takes the file's gravity.
    pub fn with_gravity(self) -> Self {
        Self { gravity: true, ..self }
    }

    /// Every collider goes into this collision group, which is made if it is new. What the file's own groups keep
    /// apart is then kept apart as ignored pairs.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }
}

/// The handles of what a scene has added to a world, in the file's order and by prim path.
#[derive(Clone, Debug, Default)]
pub struct Imported {
    pub(super) bodies: Handles<BodyHandle>,
    pub(super) colliders: Handles<ColliderHandle>,
    pub(super) joints: Handles<JointHandle>,
    pub(super) colors: Vec<(ColliderHandle, [f32; 3])>,
}

impl Imported {
    /// One for each of [`Scene::body_paths`](super::Scene::body_paths).
    pub fn bodies(&self) -> &[BodyHandle] {
        &self.bodies.in_order
    }

    /// One for each of [`Scene::collider_paths`](super::Scene::collider_paths).
    pub fn colliders(&self) -> &[ColliderHandle] {
        &self.colliders.in_order
    }

    /// The joints that are simulated. Hinges in series share one.
    pub fn joints(&self) -> &[JointHandle] {
        &self.joints.in_order
    }

    /// The body made from the prim at this path.
    pub fn body(&self, path: &str) -> Option<BodyHandle> {
        self.bodies.by_path.get(path).copied()
    }

    /// The collider made from the prim at this path.
    pub fn collider(&self, path: &str) -> Option<ColliderHandle> {
        self.colliders.by_path.get(path).copied()
    }

    /// The joint that the prim at this path became, or became part of.
    pub fn joint(&self, path: &str) -> Option<JointHandle> {
        self.joints.by_path.get(path).copied()
    }

    /// Each collider that has a `displayColor`, with its linear red, green and blue.
    pub fn colors(&self) -> impl Iterator<Item = (ColliderHandle, [f32; 3])> {
        self.colors.iter().copied()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Handles<H> {
    pub in_order: Vec<H>,
    by_path: BTreeMap<String, H>,
}

impl<H> Default for Handles<H> {
    fn default() -> Self {
        Self { in_order: Vec::new(), by_path: BTreeMap::new() }
    }
}

impl<H: Copy> Handles<H> {
    pub fn push<'a>(&mut self, handle: H, paths: impl IntoIterator<Item = &'a String>) {
        self.in_order.push(handle);
        self.by_path.extend(paths.into_iter().map(|path| (path.clone(), handle)));
    }
}
