//! Static scenery and animated figures from glTF 2.0 files.
//!
//! ```no_run
//! # use plummet_3d::{Error, World};
//! # use plummet_assets::gltf::Scenery;
//! let mut world = World::new();
//! let hall = Scenery::open("hall.glb")?.add_to(&mut world)?;
//! # Ok::<(), Error>(())
//! ```

mod accessor;
mod container;
mod model;
mod nodes;
mod primitive;
mod schema;

use std::fmt;
use std::path::Path;

use plummet_3d::{Body, BodyHandle, World};
use plummet_core::{Error, ErrorKind, Result};

use container::File;
pub use model::Model;

/// The meshes of a glTF scene as static bodies, each where its node puts it.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    bodies: Vec<Body>,
    colors: Vec<[f32; 3]>,
    triangles: usize,
    warnings: Vec<Warning>,
}

impl Scenery {
    /// Reads a `.glb` or `.gltf` file and the buffers beside it. The format is told by content.
    ///
    /// # Errors
    /// If a file is missing or damaged, or its meshes are compressed. The message names the file and the cause.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let scenery = container::read(path).and_then(|bytes| Self::read(&bytes, path.parent()));
        scenery.map_err(|error| error.about(path.display()))
    }

    /// Reads a file's contents from memory. All its buffers must be within it.
    ///
    /// # Errors
    /// As [`Scenery::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, None)
    }

    fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let scenery = nodes::read(&File::parse(bytes, folder)?)?;
        // What no world would take is a fault of the file, and is better found now than halfway through an addition.
        scenery.add_to(&mut World::new())?;
        Ok(scenery)
    }

    /// Adds a static body for each node that has a mesh, named as the node is, with a collider for each primitive.
    /// It can be added any number of times, and shares its shapes.
    pub fn add_to(&self, world: &mut World) -> Result<Vec<BodyHandle>> {
        self.bodies().map(|body| world.add_body(body)).collect()
    }

    /// The same bodies, to be given a group or a material and added one by one.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.bodies.iter().cloned()
    }

    /// The linear red, green and blue of each collider's material, in the order of the bodies' colliders.
    pub fn colors(&self) -> &[[f32; 3]] {
        &self.colors
    }

    /// Of all the bodies together.
    pub fn triangle_count(&self) -> usize {
        self.triangles
    }

    /// What has been left out, and why.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Something in a file that has been left out or mended. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidFile, message)
}

/// The item of a list that an index in the file names.
fn item<'a, T>(list: &'a [T], noun: &str, index: usize) -> Result<&'a T> {
    list.get(index).ok_or_else(|| invalid(format!("there is no {noun} {index}")))
}
