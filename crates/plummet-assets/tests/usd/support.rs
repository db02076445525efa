//! Short ways to write stages and files.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use plummet_3d::{BodyRef, Point, Vec3, World};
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

pub fn world(prims: &str) -> World {
    scene(prims).to_world().unwrap()
}

pub const NO_GRAVITY: &str = "def PhysicsScene \"scene\" { float physics:gravityMagnitude = 0 }\n";

pub const STEP: f32 = 1.0 / 60.0;

pub fn run(world: &mut World, seconds: f32) {
    (0..(seconds / STEP).round() as u32).for_each(|_| world.step(STEP).unwrap());
}

#[track_caller]
pub fn body<'a>(world: &'a World, path: &str) -> BodyRef<'a> {
    world.body(world.find_body(path).expect(path)).unwrap()
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: impl Into<Point>, expected: impl Into<Vec3>, tolerance: f32) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.distance(expected) <= tolerance, "{actual:?} is not within {tolerance} of {expected:?}");
}

/// The attributes of a transform stack, from operations such as `scale = (1, 2, 3)`, outermost first.
pub fn ops(operations: &[&str]) -> String {
    let mut order = Vec::new();
    let mut text = String::new();
    for operation in operations {
        let (name, value) = operation.split_once(" = ").unwrap();
        let kind = ["double", "", "double3", "quatd"].get(value.matches(',').count()).unwrap_or(&"matrix4d");
        text += &format!("{kind} xformOp:{operation}\n");
        order.push(format!("xformOp:{name}"));
    }
    format!("{text}uniform token[] xformOpOrder = {order:?}\n")
}

/// The attributes of a mesh that is a cube of side 1.
pub const CUBE_MESH: &str = "
    point3f[] points = [(-0.5, -0.5, 0.5), (0.5, -0.5, 0.5), (-0.5, 0.5, 0.5), (0.5, 0.5, 0.5),
        (-0.5, 0.5, -0.5), (0.5, 0.5, -0.5), (-0.5, -0.5, -0.5), (0.5, -0.5, -0.5)]
    int[] faceVertexCounts = [4, 4, 4, 4, 4, 4]
    int[] faceVertexIndices = [0, 1, 3, 2, 2, 3, 5, 4, 4, 5, 7, 6, 6, 7, 1, 0, 1, 7, 5, 3, 6, 0, 2, 4]
";

/// The attributes of a mesh that is an L of three unit cubes, without the one from (1, 1, 0) to (2, 2, 1).
pub const L_MESH: &str = "
    point3f[] points = [(2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0), (0, 0, 0), (2, 0, 0),
        (2, 1, 1), (1, 1, 1), (1, 2, 1), (0, 2, 1), (0, 0, 1), (2, 0, 1)]
    int[] faceVertexCounts = [6, 6, 4, 4, 4, 4, 4, 4]
    int[] faceVertexIndices = [5, 4, 3, 2, 1, 0, 6, 7, 8, 9, 10, 11,
        0, 1, 7, 6, 1, 2, 8, 7, 2, 3, 9, 8, 3, 4, 10, 9, 4, 5, 11, 10, 5, 0, 6, 11]
";

/// A mesh prim that collides by this approximation.
pub fn mesh(name: &str, approximation: &str, attributes: &str) -> String {
    format!(
        r#"def Mesh "{name}" (apiSchemas = [COLLIDER, "PhysicsMeshCollisionAPI"]) {{
            uniform token physics:approximation = "{approximation}"
            {attributes}
        }}
        "#
    )
}

pub const FLOOR: &str = "def Plane \"floor\" (apiSchemas = [COLLIDER]) { uniform token axis = \"Y\" }\n";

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
