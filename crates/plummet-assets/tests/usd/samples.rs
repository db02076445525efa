//! Scenes from Pixar, NVIDIA, MuJoCo and others, against what Pixar's own parser finds in them.
//!
//! `$PLUMMET_TEST_DATA/usd/<source>/` holds each scene beside an `.expected.json`.

use std::path::{Path, PathBuf};

use plummet_3d::{Axis, BodyKind, JointRef, Point, Pose, Quat, Vec3, World};
use plummet_assets::usd::{Import, Imported, Scene};
use serde_json::Value;

use crate::support::*;

/// Six joints on one pair that contradict each other.
const CONTRADICTORY: &str = "usdPhysics_scene.usda";

/// How far a joint may be from together, in metres and radians, once it has had a second to close.
const GAP: f32 = 0.005;
const BEND: f32 = 0.02;

struct Sample {
    name: String,
    expected: Value,
    scene: Scene,
    world: World,
    added: Imported,
}

fn data() -> PathBuf {
    Path::new(&std::env::var_os("PLUMMET_TEST_DATA").expect("PLUMMET_TEST_DATA is not set")).join("usd")
}

fn samples() -> impl Iterator<Item = Sample> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_scene = |path: &PathBuf| path.extension().is_some_and(|end| end.to_string_lossy().starts_with("usd"));
    let mut paths: Vec<_> = entries(data()).flat_map(entries).filter(is_scene).collect();
    paths.sort();
    assert!(paths.len() >= 29, "only {} scenes were found", paths.len());
    paths.into_iter().map(|path| Sample::open(&path))
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

fn quaternion(list: &Value) -> Quat {
    let [w, x, y, z] = numbers(list).map(|part| part as f32);
    Quat::from_xyzw(x, y, z, w).normalize()
}

impl Sample {
    fn open(path: &Path) -> Self {
        let beside = [path.with_added_extension("expected.json"), path.with_extension("expected.json")];
        let expected =
            serde_json::from_slice(&beside.iter().find_map(|path| std::fs::read(path).ok()).unwrap()).unwrap();
        let (scene, mut world) = (Scene::open(path).unwrap(), World::new());
        let added = scene.add_to(&mut world, Import::new().with_gravity()).unwrap();
        // Shown if an assertion fails.
        println!("{}", path.display());
        Self { name: path.file_name().unwrap().to_string_lossy().into(), expected, scene, world, added }
    }

    fn list(&self, name: &str) -> &[Value] {
        self.expected[name].as_array().unwrap()
    }

    /// From the stage's axes to the world's.
    fn upright(&self) -> Quat {
        Quat::from_axis_angle(Vec3::X, if self.expected["up_axis"] == "Z" { -90_f32.to_radians() } else { 0.0 })
    }

    fn vector(&self, list: &Value, unit: f64) -> Vec3 {
        self.upright() * Vec3::from(numbers(list).map(|part| (part * unit) as f32))
    }

    fn metres(&self) -> f64 {
        self.expected["metres_per_unit"].as_f64().unwrap()
    }

    fn joint(&self, expected: &Value) -> Option<JointRef<'_>> {
        self.added.joint(expected["path"].as_str().unwrap()).map(|joint| self.world.joint(joint).unwrap())
    }

    /// Whether a joint of the file is simulated by itself, rather than as one of several hinges in series.
    fn stands_alone(&self, expected: &Value) -> bool {
        let handle = |joint| self.joint(joint).map(|joint| joint.handle());
        self.list("joints")
            .iter()
            .filter(|other| other["body1"] == expected["body1"] && handle(other) == handle(expected))
            .count()
            == 1
    }

    /// Where the reference's frames of a joint are now.
    fn frames(&self, joint: &Value) -> [Pose; 2] {
        [0, 1].map(|end| {
            let body = joint[format!("body{end}")]
                .as_str()
                .map(|path| self.world.body(self.added.body(path).unwrap()).unwrap());
            let pose = body.map_or(Pose::new(Point::ORIGIN, self.upright()), |body| body.pose());
            let position = numbers(&joint[format!("localPose{end}Position")]).map(|part| (part * self.metres()) as f32);
            Pose::new(pose.to_world(position), pose.rotation * quaternion(&joint[format!("localPose{end}Orientation")]))
        })
    }

    fn check_bodies(&self) {
        let moving = self.world.bodies().filter(|body| body.kind() != BodyKind::Static);
        assert_eq!(moving.count(), self.list("bodies").len());
        for expected in self.list("bodies") {
            let body = body(&self.world, expected["path"].as_str().unwrap());
            let mass = expected["mass_kg"].as_f64().unwrap();
            assert_eq!(body.kind() == BodyKind::Kinematic, expected["kinematic"]);
            assert_at(body.position(), self.vector(&expected["position_m"], 1.0), 1e-4);
            assert_near(body.mass(), mass, 0.01 * mass);
            assert_near(
                (body.rotation().inverse() * self.upright() * quaternion(&expected["rotation"])).angle(),
                0.0,
                1e-3,
            );
            assert_at(body.linear_velocity(), self.vector(&expected["linearVelocity"], self.metres()), 1e-4);
            assert_at(body.angular_velocity(), self.vector(&expected["angularVelocity"], 1_f64.to_radians()), 1e-4);
        }
    }

    fn check_colliders(&self) {
        for expected in self.list("colliders").iter().filter(|collider| collider["collisionEnabled"] == true) {
            let collider =
                self.world.collider(self.added.collider(expected["path"].as_str().unwrap()).unwrap()).unwrap();
            let owner = Some(collider.body()).filter(|body| body.kind() != BodyKind::Static);
            assert_eq!(owner.and_then(|body| body.name()), expected["body"].as_str());
            assert_at(collider.pose().position, self.vector(&expected["position_m"], 1.0), 1e-4);
            if let Some(volume) = expected["volume"].as_f64().filter(|_| expected["type"] != "Mesh") {
                let volume = volume * self.metres().powi(3);
                assert_near(collider.shape().volume().unwrap(), volume, 0.01 * volume);
            }
            let bound =
                self.list("materials").iter().find(|material| material["primPath"] == expected["bound_material"]);
            if let Some(material) = bound {
                assert_near(collider.material().dynamic_friction, material["dynamicFriction"].as_f64().unwrap(), 1e-5);
                assert_near(collider.material().restitution.unwrap(), material["restitution"].as_f64().unwrap(), 1e-5);
            }
        }
    }

    fn check_joints(&self) {
        assert_eq!(self.scene.joint_paths().len(), self.list("joints").len());
        for expected in self.list("joints") {
            assert_eq!(self.joint(expected).is_some(), expected["jointEnabled"]);
            let Some(joint) = self.joint(expected) else { continue };
            let names = joint.bodies().map(|body| body.and_then(|body| self.world.body(body).unwrap().name()));
            assert_eq!(names, [expected["body0"].as_str(), expected["body1"].as_str()]);
            if !self.stands_alone(expected) {
                continue;
            }
            for (frame, reference) in joint.frames().into_iter().zip(self.frames(expected)) {
                assert!(frame.position.distance(reference.position) < 1e-4, "{}", expected["path"]);
            }
            if let Some(upper) = expected["limit"]["upper"].as_f64().filter(|_| expected["type"] == "Revolute") {
                assert_near(joint.limits_on(Axis::TurnX).1, upper.to_radians(), 1e-5);
            }
        }
    }

    /// The widest gap and bend of any joint, on the axes that it locks.
    fn strain(&self) -> [f32; 2] {
        self.world.joints().fold([0.0; 2], |worst, joint| {
            let off = |axis: &Axis| if joint.limits_on(*axis) == (0.0, 0.0) { joint.position_on(*axis) } else { 0.0 };
            [0, 1].map(|half| {
                Axis::ALL[3 * half..][..3].iter().map(|axis| off(axis).powi(2)).sum::<f32>().sqrt().max(worst[half])
            })
        })
    }

    fn is_finite(&self) -> bool {
        self.world.bodies().all(|body| {
            let velocities = [body.linear_velocity(), body.angular_velocity()];
            body.position().is_finite() && body.rotation().is_finite() && velocities.iter().all(|part| part.is_finite())
        })
    }
}

#[test]
#[ignore = "needs PLUMMET_TEST_DATA"]
fn every_sample_loads_as_the_reference_does() {
    for sample in samples() {
        if sample.expected["gravity_mps2"].is_array() {
            assert_at(sample.world.gravity(), sample.vector(&sample.expected["gravity_mps2"], 1.0), 1e-4);
        }
        sample.check_bodies();
        sample.check_colliders();
        sample.check_joints();
    }
}

#[test]
#[ignore = "needs PLUMMET_TEST_DATA"]
fn every_sample_runs_five_seconds_with_its_joints_together() {
    let mut apart = Vec::new();
    for mut sample in samples() {
        let mut worst = [0.0_f32; 2];
        for step in 0..300 {
            sample.world.step(STEP).unwrap();
            assert!(sample.is_finite());
            // Some files start with a joint's frames apart.
            let strain = if step < 60 { [0.0; 2] } else { sample.strain() };
            worst = [0, 1].map(|index| worst[index].max(strain[index]));
        }
        println!("    {worst:?}");
        if sample.name != CONTRADICTORY && (worst[0] > GAP || worst[1] > BEND) {
            apart.push((sample.name, worst));
        }
    }
    assert!(apart.is_empty(), "the widest gaps and bends: {apart:?}");
}

#[test]
#[ignore = "needs PLUMMET_TEST_DATA"]
fn a_humanoid_with_hinges_in_series_falls_limp() {
    let mut sample = Sample::open(&data().join("newton/humanoid_mjc.usda"));
    assert_eq!((sample.scene.joint_paths().len(), sample.added.joints().len()), (21, 12));
    run(&mut sample.world, 5.0);
    let moving = || sample.world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    assert!(moving().all(|body| (0.0..0.6).contains(&body.center_of_mass().y)));
    let stacks = sample.list("joints").iter().filter(|joint| !sample.stands_alone(joint));
    let bends = stacks
        .map(|joint| sample.frames(joint))
        .map(|[first, second]| (first.rotation.inverse() * second.rotation).angle());
    assert!(bends.fold(0.0, f32::max) > 0.5);
}
