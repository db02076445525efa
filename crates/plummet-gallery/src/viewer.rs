//! Shows any scene file as it was authored.

use plummet::gltf::Scenery;
use plummet::usd::{Import, Scene};
use plummet_sketch::Program;
use plummet_sketch::prelude::*;

struct Viewer;

impl Sketch for Viewer {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.camera = Camera::fitted(&stage.world);
        Ok(Self)
    }
}

/// A sketch that runs a USD scene, with its own gravity and no added floor, before a camera fitted to it.
pub fn viewer(name: impl Into<String>, scene: Scene) -> Program {
    Program::new(name, move |stage| add(stage, &scene).and_then(|()| Viewer::setup(stage)))
}

/// A sketch that shows glTF scenery in its own colours, before a camera fitted to it.
pub fn scenery_viewer(name: impl Into<String>, scenery: Scenery) -> Program {
    Program::new(name, move |stage| {
        let mut colors = scenery.colors().iter();
        for body in scenery.add_to(&mut stage.world)? {
            let colliders: Vec<_> = stage.world.body(body)?.colliders().map(|collider| collider.handle()).collect();
            for (collider, &[red, green, blue]) in colliders.into_iter().zip(&mut colors) {
                stage.paint_collider(collider, Color::from_linear(red, green, blue));
            }
        }
        scenery.warnings().iter().for_each(|warning| stage.warn(warning));
        Viewer::setup(stage)
    })
}

/// A sketch that goes on from a snapshot. It has no assets to hand back, so their bodies are left out, with a warning.
pub fn snapshot_viewer(name: impl Into<String>, snapshot: Snapshot) -> Program {
    let name = name.into();
    Program::new(name.clone(), move |stage| {
        let warnings = match snapshot.dimensions() {
            2 => stage.world_2d.restore_with(&snapshot, |_| None),
            _ => stage.world.restore_with(&snapshot, |_| None),
        };
        warnings.map_err(|error| error.about(&name))?.iter().for_each(|warning| stage.warn(warning));
        stage.fit_2d();
        Viewer::setup(stage)
    })
}

/// Adds a scene in its own colours, and passes on its warnings.
pub(crate) fn add(stage: &mut Stage, scene: &Scene) -> Result<()> {
    let added = scene.add_to(&mut stage.world, Import::new().with_gravity())?;
    for (collider, [red, green, blue]) in added.colors() {
        stage.paint_collider(collider, Color::from_linear(red, green, blue));
    }
    stage.folded_joints += scene.joint_paths().len().saturating_sub(added.joints().len());
    scene.warnings().iter().for_each(|warning| stage.warn(warning));
    Ok(())
}
