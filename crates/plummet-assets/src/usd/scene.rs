//! A USD file, read and ready to be added to any number of worlds.

use std::path::Path;

use plummet_3d::{Shape, World};
use plummet_core::{Error, ErrorKind, Result, Vec3};
use serde::{Deserialize, Serialize};

use super::model::Model;
use super::stage::{Purpose, Source, Stage};
use super::{Import, Imported, Warning, build, read};

/// The physics of a USD stage, in metres, kilograms, seconds and radians, with Y up.
#[derive(Clone, Debug)]
pub struct Scene {
    contents: Contents,
    /// One for each of the model's geometries.
    shapes: Vec<Shape>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents
    }
}

/// Kept apart from [`Scene`] so that its layout is no promise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    /// What errors call the file.
    name: String,
    model: Model,
    warnings: Vec<Warning>,
}

impl Scene {
    /// Reads a `.usda`, `.usdc`, `.usdz` or `.usd` file and all that it refers to. The format is told by content.
    ///
    /// # Errors
    /// If a file is missing or damaged, a reference leads nowhere, or a value is impossible, such as a size of
    /// zero. The message names the file and the cause.
    ///
    /// # Damaged files
    /// Sizes, counts and nesting are checked before the `openusd` crate reads them, and its panics are caught. They
    /// still reach the panic hook, and end a program built with `panic = "abort"`. A file can also describe more than
    /// memory holds. A program that must outlive any file should read it in a child process, as the `plummet` command
    /// does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(path.display().to_string(), Source::File(path), Purpose::Physics)
    }

    /// Reads `.usda` text. The files that it refers to are looked for from the working directory.
    ///
    /// # Errors
    /// As [`Scene::open`].
    pub fn from_usda(text: &str) -> Result<Self> {
        Self::read("USD text".into(), Source::Text(text), Purpose::Physics)
    }

    /// Reads a file as static scenery: every mesh and shape that is drawn becomes a static body where it stands. The
    /// file's own bodies and joints are ignored.
    ///
    /// # Errors
    /// As [`Scene::open`].
    pub fn open_scenery(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(path.display().to_string(), Source::File(path), Purpose::Scenery)
    }

    /// [`Scene::open_scenery`] for `.usda` text.
    ///
    /// # Errors
    /// As [`Scene::open`].
    pub fn scenery_from_usda(text: &str) -> Result<Self> {
        Self::read("USD text".into(), Source::Text(text), Purpose::Scenery)
    }

    fn read(name: String, source: Source<'_>, purpose: Purpose) -> Result<Self> {
        let (model, warnings) =
            Stage::read(source, purpose).and_then(|stage| read::read(&stage)).map_err(|e| e.about(&name))?;
        let scene = Self::new(Contents { name, model, warnings })?;
        // What no world would take, such as a speed out of all range, is a fault of the file.
        scene.to_world()?;
        Ok(scene)
    }

    fn new(contents: Contents) -> Result<Self> {
        let shapes = build::shapes(&contents.model).map_err(|error| error.about(&contents.name))?;
        Ok(Self { contents, shapes })
    }

    /// A new world with the scene in it, and its gravity. Bodies, colliders and joints are named by their prims' paths.
    pub fn to_world(&self) -> Result<World> {
        let mut world = World::new();
        self.add_to(&mut world, Import::new().with_gravity())?;
        Ok(world)
    }

    /// Adds the scene to a world, and gives the handles. It can be added any number of times, and shares its shapes.
    ///
    /// # Errors
    /// If the group's name is empty, or there would be too many groups or ignored pairs. The world is then as it was.
    pub fn add_to(&self, world: &mut World, import: Import) -> Result<Imported> {
        let before = world.checkpoint();
        build::add(&self.contents.model, &self.shapes, &import, world).map_err(|error| {
            world.roll_back(&before);
            error.about(&self.contents.name)
        })
    }

    /// What is flawed in the file, or will not be simulated as written.
    pub fn warnings(&self) -> &[Warning] {
        &self.contents.warnings
    }

    /// In m/s². A file that sets none has 9.81 downwards.
    pub fn gravity(&self) -> Vec3 {
        build::vector(self.contents.model.gravity)
    }

    /// The file's unit of length, which has been converted.
    pub fn meters_per_unit(&self) -> f64 {
        self.contents.model.units.metres
    }

    /// The file's unit of mass, which has been converted.
    pub fn kilograms_per_unit(&self) -> f64 {
        self.contents.model.units.kilograms
    }

    /// Whether Z is up in the file, whose (x, y, z) has then become (x, z, -y).
    pub fn is_z_up(&self) -> bool {
        self.contents.model.units.z_up
    }

    /// The bodies, in the file's order. A collider that is under no rigid body counts as a static body.
    pub fn body_paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.model.bodies.iter().map(|body| body.path.as_str())
    }

    /// The enabled colliders, in the file's order.
    pub fn collider_paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.model.colliders.iter().map(|collider| collider.path.as_str())
    }

    /// Every joint in the file, even one that is disabled, left out or joined with another.
    pub fn joint_paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.model.joint_paths.iter().map(String::as_str)
    }

    /// The collision groups that have colliders. Those in several of the file's groups get one named `/A+/B`.
    pub fn group_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.model.filters.groups.iter().map(String::as_str)
    }

    /// For passing a scene between two processes of one program. This is no file format.
    #[doc(hidden)]
    pub fn encode_for_transfer(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.contents).expect("plain data serialises")
    }

    /// Reads back what [`Scene::encode_for_transfer`] wrote, and trusts it.
    #[doc(hidden)]
    pub fn decode_from_transfer(bytes: &[u8]) -> Result<Self> {
        let refuse = |cause| Error::new(ErrorKind::InvalidFile, format!("the bytes are not a whole scene: {cause}"));
        Self::new(postcard::from_bytes(bytes).map_err(refuse)?)
    }
}
