//! A skinned model as a figure.

mod clips;
mod rig;
mod skins;

use std::collections::BTreeSet;
use std::path::Path;

use plummet_3d::Figure;
use plummet_core::{Error, ErrorKind, Result};
use serde::Deserialize;

use super::container::{self, File};
use super::schema::Animation;
use super::{Warning, invalid, nodes};
use rig::Rig;

/// The skeleton, skins and clips of a glTF scene.
///
/// ```no_run
/// # use plummet_3d::{Error, Ragdoll, World};
/// # use plummet_assets::gltf::Model;
/// let fox = Model::open("fox.glb")?.into_figure();
/// World::new().add_ragdoll(Ragdoll::new(&fox).posed(&fox.sample("Run", 0.3)?))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    figure: Figure,
    warnings: Vec<Warning>,
}

impl Model {
    /// Reads a `.glb` or `.gltf` file and the buffers beside it. The format is told by content.
    ///
    /// # Errors
    /// If a file is missing or damaged, its meshes are compressed, or none has a skin. The message names the file and
    /// the cause.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let model = container::read(path).and_then(|bytes| Self::read(&bytes, path.parent()));
        model.map_err(|error| error.about(path.display()))
    }

    /// Reads a file's contents from memory. All its buffers must be within it.
    ///
    /// # Errors
    /// As [`Model::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, None)
    }

    /// In the scene's frame and the file's units.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The figure alone.
    pub fn into_figure(self) -> Figure {
        self.figure
    }

    /// What has been left out or mended, and why.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Self> {
        let file = File::parse(bytes, folder)?;
        let (root, tops) = (&file.root, nodes::tops(&file.root)?);
        let mut meshes = nodes::descend(root, nodes::shown(root, &tops)?)?;
        meshes.retain(|&node| root.nodes[node].mesh.is_some());
        let skins: BTreeSet<usize> = meshes.iter().filter_map(|&node| root.nodes[node].skin).collect();
        let parse = |(index, text)| {
            Animation::deserialize(text).map_err(|cause| invalid(format!("animation {index} is damaged: {cause}")))
        };
        if skins.is_empty() {
            return Err(no_skin());
        }
        let animations = root.animations.iter().enumerate().map(parse).collect::<Result<Vec<_>>>()?;

        let mut warnings = Vec::new();
        let rig = Rig::new(root, &tops, &skins, &animations, &mut warnings)?;
        let mut figure = Figure::new(rig.skeleton.clone());
        for node in meshes {
            let found = skins::read(&file, &rig, node, &mut warnings);
            let added = found.and_then(|skins| skins.into_iter().try_fold(figure, Figure::with_skin));
            figure = added.map_err(|error| error.about(nodes::name_of(root, node)))?;
        }
        if figure.skins().is_empty() {
            return Err(no_skin());
        }
        let figure =
            clips::read(&file, &rig, &animations, &mut warnings)?.into_iter().try_fold(figure, Figure::with_clip)?;
        Ok(Self { figure, warnings: warnings.into_iter().map(Warning).collect() })
    }
}

fn no_skin() -> Error {
    Error::new(ErrorKind::Unsupported, "the model has no skin: no triangles in its scene are bound to a skeleton")
}

/// Files may give one name to several things. The later ones get their index in the file after it.
fn unique(mut name: String, index: usize, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name = format!("{name} {index}");
    }
    name
}
