//! Joint frames, limits and drives, measured by how bodies then move.

use std::f64::consts::PI;

use plummet_3d::{Axis, JointKind, Point, Quat, Vec3, World};
use plummet_assets::usd::Scene;

use crate::support::*;

/// A body of 2 kg, with 0.5 kg m² about any axis, in a stage of metres and kilograms.
const BOB: &str = r#"def Xform "bob" (apiSchemas = [RIGID, MASS]) {
    float physics:mass = 2
    float3 physics:diagonalInertia = (0.5, 0.5, 0.5)
}
"#;

/// A joint from the world to the bob.
fn joint(name: &str, kind: &str, schemas: &[&str], attributes: &str) -> String {
    format!(
        "def Physics{kind}Joint \"{name}\" (apiSchemas = {schemas:?}) {{\nrel physics:body1 = </bob>\n{attributes}\n}}\n"
    )
}

fn drive(axis: &str, settings: &[(&str, f64)]) -> String {
    settings.iter().map(|(name, value)| format!("float drive:{axis}:physics:{name} = {value}\n")).collect()
}

fn weightless(joints: &str) -> World {
    world(&format!("{NO_GRAVITY}{BOB}{joints}"))
}

/// Where the bob is, and its rotation vector in degrees, after a steady force and torque.
fn pushed(mut world: World, force: impl Into<Vec3> + Copy, torque: impl Into<Vec3> + Copy) -> (Point, Vec3) {
    let bob = world.find_body("/bob").unwrap();
    world.body_mut(bob).unwrap().set_damping(3.0, 3.0).unwrap();
    for _ in 0..300 {
        world.body_mut(bob).unwrap().apply_force(force).unwrap();
        world.body_mut(bob).unwrap().apply_torque(torque).unwrap();
        world.step(STEP).unwrap();
    }
    let bob = world.body(bob).unwrap();
    (bob.position(), bob.rotation().to_rotation_vector() * 1_f32.to_degrees())
}

#[test]
fn hinges_and_sliders_stop_at_their_limits_on_each_axis() {
    for (name, axis) in [("X", Vec3::X), ("Y", Vec3::Y), ("Z", Vec3::Z)] {
        for (sign, limit) in [(1.0, 3.0), (-1.0, -1.0)] {
            let limited = |kind, unit: f32| {
                let limits = format!("float physics:lowerLimit = {}\nfloat physics:upperLimit = {}", -unit, 3.0 * unit);
                let world =
                    weightless(&joint("j", kind, &[], &format!("uniform token physics:axis = \"{name}\"\n{limits}")));
                pushed(world, Vec3::ONE * sign, Vec3::ONE * sign)
            };
            let (hinge, slider) = (limited("Revolute", 10.0), limited("Prismatic", 0.1));
            assert_at(hinge.0, Vec3::ZERO, 0.002);
            assert_at(hinge.1, axis * (10.0 * limit), 0.5);
            assert_at(slider.0, axis * (0.1 * limit), 0.002);
            assert_at(slider.1, Vec3::ZERO, 0.5);
        }
    }
}

#[test]
fn a_limit_may_have_one_side_and_crossed_limits_lock() {
    let limits = |attributes| {
        weightless(&joint("j", "Prismatic", &[], attributes)).joints().next().unwrap().limits_on(Axis::MoveX)
    };
    assert_eq!(limits("float physics:upperLimit = 2"), (f32::NEG_INFINITY, 2.0));
    assert_eq!(limits("float physics:lowerLimit = 2\nfloat physics:upperLimit = 1"), (0.0, 0.0));
}

#[test]
fn the_first_cone_angle_opens_towards_the_next_axis() {
    let cone =
        "uniform token physics:axis = \"Y\"\nfloat physics:coneAngle0Limit = 20\nfloat physics:coneAngle1Limit = 50";
    let swing = |torque| pushed(weightless(&joint("j", "Spherical", &[], cone)), Vec3::ZERO, torque).1;
    assert_at(swing(Vec3::X), [20.0, 0.0, 0.0], 0.5);
    assert_at(swing(Vec3::Z), [0.0, 0.0, 50.0], 0.5);
}

#[test]
fn a_distance_joint_is_slack_between_its_bounds() {
    let rope = "point3f physics:localPos0 = (0, 1, 0)\nfloat physics:minDistance = -1\nfloat physics:maxDistance = 1.5";
    let mut world = world(&format!("{BOB}{}", joint("j", "Distance", &[], rope)));
    run(&mut world, 0.2);
    assert_near(body(&world, "/bob").linear_velocity().y, -0.2 * 9.81, 0.01);
    run(&mut world, 2.0);
    assert_at(body(&world, "/bob").position(), [0.0, -0.5, 0.0], 0.005);
}

#[test]
fn a_plain_joint_is_free_but_for_its_limits() {
    let limits = "float limit:transY:physics:low = 1\nfloat limit:transY:physics:high = -1
        float limit:transZ:physics:high = 0.25\nfloat limit:rotZ:physics:high = 15";
    let schemas = ["PhysicsLimitAPI:transY", "PhysicsLimitAPI:transZ", "PhysicsLimitAPI:rotZ"];
    let (position, turn) = pushed(weightless(&joint("j", "", &schemas, limits)), Vec3::ONE, Vec3::Z);
    assert!(position.x > 0.7);
    assert_at(Point::new(0.0, position.y, position.z), [0.0, 0.0, 0.25], 0.002);
    assert_at(turn, [0.0, 0.0, 15.0], 0.5);
}

/// The same machine in metres and kilograms, and in centimetres and grams.
fn in_both_units(joint: impl Fn(f64, f64) -> String) -> [World; 2] {
    [(1.0, 1.0), (100.0, 1000.0)].map(|(metre, kilogram): (f64, f64)| {
        let bob = BOB.replace("0.5", &(0.5 * kilogram * metre * metre).to_string());
        let bob = bob.replace("= 2", &format!("= {}", 2.0 * kilogram));
        let units = format!("metersPerUnit = {}\nkilogramsPerUnit = {}", 1.0 / metre, 1.0 / kilogram);
        let text = stage_with(&units, &format!("{NO_GRAVITY}{bob}{}", joint(metre, kilogram)));
        Scene::from_usda(&text).unwrap().to_world().unwrap()
    })
}

#[test]
fn an_angular_spring_has_its_stiffness_per_degree() {
    let spring = |metre, kilogram| {
        let settings = [("targetPosition", 30.0), ("stiffness", 0.2 * kilogram * metre * metre)];
        joint("j", "Revolute", &["PhysicsDriveAPI:angular"], &drive("angular", &settings))
    };
    for world in in_both_units(spring) {
        assert_at(pushed(world, Vec3::ZERO, [2.0, 0.0, 0.0]).1, [40.0, 0.0, 0.0], 0.2);
    }
}

#[test]
fn a_linear_spring_gives_a_force_or_an_acceleration() {
    for (kind, stretch) in [("force", 0.1), ("acceleration", 0.05)] {
        let spring = |metre, kilogram| {
            let stiffness = if kind == "force" { 20.0 * kilogram } else { 20.0 };
            let settings = drive("linear", &[("targetPosition", 0.5 * metre), ("stiffness", stiffness)]);
            let attributes = format!("{settings}uniform token drive:linear:physics:type = \"{kind}\"");
            joint("j", "Prismatic", &["PhysicsDriveAPI:linear"], &attributes)
        };
        for world in in_both_units(spring) {
            assert_at(pushed(world, [2.0, 0.0, 0.0], Vec3::ZERO).0, [0.5 + stretch, 0.0, 0.0], 0.002);
        }
    }
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_torque_allows() {
    let motor = |metre, kilogram| {
        let torque = kilogram * metre * metre;
        let settings = [("targetVelocity", 180.0), ("damping", 100.0 * torque), ("maxForce", torque)];
        joint("j", "", &["PhysicsDriveAPI:rotX"], &drive("rotX", &settings))
    };
    for mut world in in_both_units(motor) {
        run(&mut world, 1.0);
        assert_near(body(&world, "/bob").angular_velocity().x, 2.0, 0.02);
        run(&mut world, 1.0);
        assert_near(body(&world, "/bob").angular_velocity().x, PI, 0.02);
    }
}

#[test]
fn frames_are_scaled_and_may_be_given_on_a_child_or_a_bare_prim() {
    let (hook, arm) =
        (ops(&["translate = (0, 5, 0)", "scale = (2, 2, 2)"]), ops(&["translate = (4, 3, 0)", "scale = (-3, 1, 1)"]));
    let (tip, kept) = (at(1.0, 0.0, 0.0), "bool physics:collisionEnabled = true");
    let scene = scene(&format!(
        r#"def Xform "hook" {{ {hook} }}
        def Xform "arm" (apiSchemas = [RIGID]) {{
            {arm}
            def Xform "tip" {{ {tip} }}
            def PhysicsSphericalJoint "j" {{
                rel physics:body0 = </hook>
                rel physics:body1 = <../tip>
                point3f physics:localPos0 = (-1, -1, 0)
                point3f physics:localPos1 = (1, 0, 0)
                {kept}
            }}
        }}"#
    ));
    let world = scene.to_world().unwrap();
    let joint = world.joints().next().unwrap();
    assert_eq!(joint.bodies(), [None, world.find_body("/arm")]);
    joint.frames().into_iter().for_each(|frame| assert_at(frame.position, [-2.0, 3.0, 0.0], 1e-5));
    assert!(joint.collides() && scene.warnings().is_empty());
}

#[test]
fn a_joint_to_the_world_is_as_exact_far_from_the_origin() {
    let far = BOB.replace('}', &format!("{}}}", at(100_000.003, 0.0, 0.0)));
    let hook = format!("def Xform \"hook\" {{\n{}}}\n", at(100_000.003, 0.0, 0.0));
    let world = world(&format!("{far}{hook}{}", joint("j", "Fixed", &[], "rel physics:body0 = </hook>")));
    let [first, second] = world.joints().next().unwrap().frames();
    assert!(first.position.distance(second.position) < 1e-6);
}

#[test]
fn two_hinges_on_one_pair_turn_in_series() {
    let hinge = |axis: &str, degrees| {
        let settings = drive("angular", &[("targetPosition", degrees), ("stiffness", 1.0), ("damping", 0.1)]);
        joint(
            axis,
            "Revolute",
            &["PhysicsDriveAPI:angular"],
            &format!("{settings}uniform token physics:axis = \"{axis}\""),
        )
    };
    let scene = scene(&format!("{NO_GRAVITY}{BOB}{}{}", hinge("Z", 50.0), hinge("Y", -70.0)));
    assert_warns(&scene, "/Z", "in series with /Y");
    let mut world = scene.to_world().unwrap();
    assert_eq!(scene.joint_paths().len(), 2);
    assert!(world.joints().map(|joint| joint.kind()).eq([JointKind::SixAxis]));
    run(&mut world, 3.0);
    let turn = |axis, degrees: f32| Quat::from_axis_angle(axis, degrees.to_radians());
    let expected = turn(Vec3::Z, 50.0) * turn(Vec3::Y, -70.0);
    assert_near((expected.inverse() * body(&world, "/bob").rotation()).angle(), 0.0, 0.01);
}

#[test]
fn a_door_keeps_both_its_hinges_and_a_disabled_joint_is_not_made() {
    let hinge = |name, x| {
        joint(
            name,
            "Revolute",
            &[],
            &format!("point3f physics:localPos0 = ({x}, 0, 0)\npoint3f physics:localPos1 = ({x}, 0, 0)"),
        )
    };
    let off = joint("off", "Fixed", &[], "bool physics:jointEnabled = false");
    let world = weightless(&format!("{}{}{off}", hinge("a", -1), hinge("b", 1)));
    assert!(world.joints().map(|joint| joint.name().unwrap()).eq(["/a", "/b"]));
}
