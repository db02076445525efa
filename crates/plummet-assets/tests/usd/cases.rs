//! Scenes that importers are known to get wrong, run on default settings.

use plummet_3d::Vec3;
use plummet_assets::usd::Scene;

use crate::support::*;

fn ball(name: &str, radius: f64, attributes: &str) -> String {
    format!(
        "def Sphere \"{name}\" (apiSchemas = [RIGID, COLLIDER, MASS]) {{\ndouble radius = {radius}\n{attributes}\n}}\n"
    )
}

#[test]
fn a_mirrored_parent_keeps_its_collider() {
    let place = at(1.0, 0.5, 0.0);
    let blocks = [
        format!("def Cube \"block\" (apiSchemas = [COLLIDER]) {{\ndouble size = 1\n{place}}}"),
        mesh("block", "convexHull", &format!("{CUBE_MESH}{place}")),
        mesh("block", "none", &format!("{CUBE_MESH}{place}")),
    ];
    let drops = [("on", -2.8, 0.0, 1.1), ("unmirrored", 2.0, 0.0, 0.1), ("beside", -2.0, 0.45, 0.1)];
    let balls = drops.map(|(name, x, z, _)| ball(name, 0.1, &at(x, 2.0, z))).concat();
    for block in blocks {
        let mirror = ops(&["scale = (-2, 1, 0.5)"]);
        let mut world = world(&format!("{FLOOR}{balls} def Xform \"parent\" {{\n{mirror}{block}\n}}"));
        run(&mut world, 3.0);
        for (name, _, _, height) in drops {
            assert_near(body(&world, &format!("/{name}")).position().y, height, 0.01);
        }
    }
}

#[test]
fn a_ball_falls_alike_in_any_units_and_with_either_axis_up() {
    for metres in [1.0, 0.01, 0.001] {
        for up in ["Y", "Z"] {
            let prims = format!("def PhysicsScene \"scene\" {{}}\n{}", ball("ball", 0.1 / metres, ""));
            let text = stage_with(&format!("metersPerUnit = {metres}\nupAxis = \"{up}\""), &prims);
            let mut world = Scene::from_usda(&text).unwrap().to_world().unwrap();
            run(&mut world, 1.0);
            assert_at(body(&world, "/ball").linear_velocity(), [0.0, -9.81, 0.0], 0.005 * 9.81);
            assert_at(body(&world, "/ball").position(), [0.0, -4.9, 0.0], 0.1);
            assert_near(body(&world, "/ball").mass(), 4.18879, 1e-3);
        }
    }
}

#[test]
fn authored_gravity_is_converted_once() {
    let gravity = "vector3f physics:gravityDirection = (1, 0, 0)\nfloat physics:gravityMagnitude = 200";
    let prims = format!("def PhysicsScene \"scene\" {{\n{gravity}\n}}\n{}", ball("ball", 10.0, ""));
    let mut world = Scene::from_usda(&stage_with("metersPerUnit = 0.01", &prims)).unwrap().to_world().unwrap();
    run(&mut world, 1.0);
    assert_at(body(&world, "/ball").linear_velocity(), [2.0, 0.0, 0.0], 0.005 * 2.0);
}

#[test]
fn mass_comes_from_the_body_then_the_collider_then_density() {
    let cases = [
        ("", "float physics:mass = 0.05", 0.05, 0.952),
        ("", "float physics:density = 500", 4.0, 0.2),
        ("", "", 8.0, 0.111),
        ("float physics:mass = 2", "float physics:mass = 0.05", 2.0, 0.333),
    ];
    let thrown = format!("float physics:mass = 1\nvector3f physics:velocity = (1, 0, 0)\n{}", at(-0.4, 0.0, 0.0));
    let ball = ball("ball", 0.05, &thrown);
    for (on_body, on_collider, mass, speed) in cases {
        let mut world = world(&format!(
            r#"{NO_GRAVITY}{ball}
            def Xform "target" (apiSchemas = [RIGID, MASS]) {{
                {on_body}
                def Cube "box" (apiSchemas = [COLLIDER, MASS]) {{
                    double size = 0.2
                    {on_collider}
                }}
            }}"#
        ));
        assert_near(body(&world, "/target").mass(), mass, 0.02 * mass);
        run(&mut world, 1.0);
        for body in world.bodies() {
            assert_at(body.linear_velocity(), [speed, 0.0, 0.0], 0.02 * speed);
            assert!(body.angular_velocity().length() < 0.05);
        }
    }
}

#[test]
fn a_centre_of_mass_is_scaled_with_its_body() {
    let (double, place) = (ops(&["scale = (2, 2, 2)"]), at(0.3, 0.1, 0.0));
    let mut world = world(&format!(
        r#"{FLOOR}
        def Xform "parent" {{
            {double}
            def Xform "body" (apiSchemas = [RIGID, MASS]) {{
                float physics:mass = 1
                point3f physics:centerOfMass = (0.3, 0.1, 0)
                def Cube "box" (apiSchemas = [COLLIDER]) {{
                    double size = 0.2
                    {place}
                }}
            }}
        }}"#
    ));
    for _ in 0..180 {
        run(&mut world, STEP);
        let pose = body(&world, "/parent/body").colliders().next().unwrap().pose();
        assert_at(pose.position, [0.6, 0.2, 0.0], 0.005);
        assert_at(pose.rotation * Vec3::Y, Vec3::Y, 0.5_f32.to_radians());
    }
}
