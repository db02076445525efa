//! Mass, centre of mass, inertia and starting velocities.

use plummet_3d::{BodyRef, Vec3};
use plummet_assets::usd::Scene;

use crate::support::*;

/// The moments of inertia about the body's own axes.
fn moments(body: BodyRef) -> Vec3 {
    let (principal, axes) = body.inertia();
    let about = |axis: Vec3| (axes.inverse() * axis).dot(principal.scale(axes.inverse() * axis));
    Vec3::new(about(Vec3::X), about(Vec3::Y), about(Vec3::Z))
}

#[test]
fn density_comes_from_the_collider_then_the_body_then_the_material() {
    for (collider, body_density, material, mass) in
        [(2, 3, 5, 16.0), (0, 3, 5, 24.0), (0, 0, 5, 40.0), (0, 0, 0, 8000.0)]
    {
        let world = world(&format!(
            r#"def Material "m" (apiSchemas = ["PhysicsMaterialAPI"]) {{ float physics:density = {material} }}
            def Xform "a" (apiSchemas = [RIGID, MASS, "MaterialBindingAPI"]) {{
                float physics:density = {body_density}
                rel material:binding:physics = </m>
                def Cube "box" (apiSchemas = [COLLIDER, MASS]) {{ float physics:density = {collider} }}
            }}"#
        ));
        assert_near(body(&world, "/a").mass(), mass, 1e-5 * mass);
    }
}

#[test]
fn a_double_counts_for_a_mass_but_not_for_a_materials_density() {
    let scene = scene(
        r#"def Material "m" (apiSchemas = ["PhysicsMaterialAPI"]) { double physics:density = 10 }
        def Cube "a" (apiSchemas = [RIGID, COLLIDER, "MaterialBindingAPI"]) { rel material:binding = </m> }
        def Cube "b" (apiSchemas = [RIGID, MASS]) { double physics:mass = 5 }"#,
    );
    assert!(scene.to_world().unwrap().bodies().map(|body| body.mass().round()).eq([8000.0, 5.0]));
    assert_warns(&scene, "/m", "ignored");
    assert_warns(&scene, "/b", "used all the same");
}

#[test]
fn a_body_without_colliders_weighs_one_kilogram() {
    assert_eq!(body(&world("def Xform \"a\" (apiSchemas = [RIGID]) {}"), "/a").mass(), 1.0);
}

#[test]
fn grams_centimetres_degrees_and_z_up_are_converted() {
    let text = stage_with(
        "metersPerUnit = 0.01\nkilogramsPerUnit = 0.001\nupAxis = \"Z\"",
        r#"def Cube "dense" (apiSchemas = [RIGID, COLLIDER, MASS]) { float physics:density = 2 }
        def Cube "stated" (apiSchemas = [RIGID, COLLIDER, MASS]) {
            float physics:mass = 500
            point3f physics:centerOfMass = (1, 2, 3)
            float3 physics:diagonalInertia = (2e7, 3e7, 4e7)
            quatf physics:principalAxes = (0.7071068, 0, 0, 0.7071068)
            vector3f physics:velocity = (100, 200, 300)
            vector3f physics:angularVelocity = (0, 0, 180)
        }"#,
    );
    let world = Scene::from_usda(&text).unwrap().to_world().unwrap();
    assert_near(body(&world, "/dense").mass(), 0.016, 1e-6);
    let stated = body(&world, "/stated");
    assert_near(stated.mass(), 0.5, 1e-6);
    assert_at(stated.center_of_mass(), [0.01, 0.03, -0.02], 1e-6);
    assert_at(moments(stated), [3.0, 2.0, 4.0], 1e-4);
    assert_at(stated.linear_velocity(), [1.0, 3.0, -2.0], 1e-5);
    assert_at(stated.angular_velocity(), [0.0, std::f32::consts::PI, 0.0], 1e-5);
}

#[test]
fn what_colliders_state_is_summed_about_the_common_centre() {
    let (left, right) = (at(-3.0, 0.0, 0.0), ops(&["translate = (1, -1, 0)", "rotateZ = 90"]));
    for (stated, factor) in [(0, 1.0), (8, 2.0)] {
        let world = world(&format!(
            r#"def Xform "a" (apiSchemas = [RIGID, MASS]) {{
                float physics:mass = {stated}
                def Sphere "left" (apiSchemas = [COLLIDER, MASS]) {{
                    float physics:mass = 1
                    {left}
                }}
                def Capsule "right" (apiSchemas = [COLLIDER, MASS]) {{
                    float physics:mass = 3
                    point3f physics:centerOfMass = (1, 0, 0)
                    float3 physics:diagonalInertia = (2, 3, 4)
                    {right}
                }}
            }}"#
        ));
        assert_near(body(&world, "/a").mass(), 4.0 * f64::from(factor), 1e-5);
        assert_at(body(&world, "/a").center_of_mass(), Vec3::ZERO, 1e-5);
        // The ball has 0.4 about any axis, and the two masses add 1 × 3² + 3 × 1² about y and z.
        assert_at(moments(body(&world, "/a")), Vec3::new(3.4, 14.4, 16.4) * factor, 1e-3);
    }
}

#[test]
fn a_mass_holds_on_a_flat_hull_and_a_rod_needs_no_inertia_about_its_length() {
    let world = world(
        r#"def Xform "sheet" (apiSchemas = [RIGID]) {
            def Mesh "quad" (apiSchemas = [COLLIDER, MASS]) {
                point3f[] points = [(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)]
                int[] faceVertexCounts = [4]
                int[] faceVertexIndices = [0, 1, 2, 3]
                float physics:mass = 7
            }
        }
        def Cube "rod" (apiSchemas = [RIGID, MASS]) { float3 physics:diagonalInertia = (0, 1, 1) }"#,
    );
    assert_near(body(&world, "/sheet").mass(), 7.0, 1e-4);
    assert_at(moments(body(&world, "/rod")), [0.0, 1.0, 1.0], 1e-4);
}
