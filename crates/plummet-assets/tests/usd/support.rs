//! Short ways to write stages and files.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use plummet_assets::usd::Scene;

/// Prims in a stage of metres and kilograms with Y up. `RIGID`, `COLLIDER` and `MASS` stand for their schemas.
pub fn stage(prims: &str) -> String {
    stage_with("metersPerUnit = 1", prims)
}

pub fn stage_with(metadata: &str, prims: &str) -> String {
    let prims = prims
        .replace("RIGID", r#""PhysicsRigidBodyAPI""#)
        .replace("COLLIDER", r#""PhysicsCollisionAPI""#)
        .replace("MASS", r#""PhysicsMassAPI""#);
    format!("#usda 1.0\n(\n{metadata}\n)\n{prims}\n")
}

pub fn scene(prims: &str) -> Scene {
    Scene::from_usda(&stage(prims)).unwrap()
}

/// The attributes that put a prim somewhere.
pub fn at(x: f64, y: f64, z: f64) -> String {
    format!("double3 xformOp:translate = ({x}, {y}, {z})\nuniform token[] xformOpOrder = [\"xformOp:translate\"]\n")
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should mention {parts:?}");
}

#[track_caller]
pub fn assert_warns(scene: &Scene, prim: &str, part: &str) {
    let found = scene.warnings().iter().any(|warning| warning.prim() == prim && warning.message().contains(part));
    assert!(found, "no warning for {prim} mentions {part:?} among {:#?}", scene.warnings());
}

/// An empty folder for one test.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", std::process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

/// The same layer in the binary format.
pub fn usdc(text: &str) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    openusd::usdc::CrateWriter::write(&openusd::usda::parse(text).unwrap(), &mut bytes).unwrap();
    bytes.into_inner()
}

pub fn usdz(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut package = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in entries {
        package.start_file(*name, stored).unwrap();
        package.write_all(bytes).unwrap();
    }
    package.finish().unwrap().into_inner()
}
