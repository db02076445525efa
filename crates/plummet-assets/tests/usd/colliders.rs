//! Transforms, shapes, ownership and materials.

use plummet_3d::{BodyKind, Combine, Material, TriangleMesh, Vec3, World};
use plummet_assets::usd::Scene;

use crate::support::*;

/// The corners of the box round a collider, in the world.
fn bounds(world: &World, path: &str) -> [Vec3; 2] {
    let collider = world.collider(world.find_collider(path).expect(path)).unwrap();
    let points = collider
        .shape()
        .triangles()
        .unwrap()
        .vertices
        .into_iter()
        .map(|point| collider.pose().to_world(point).to_vec3());
    points.fold([Vec3::splat(f32::MAX), Vec3::splat(f32::MIN)], |[low, high], point| [low.min(point), high.max(point)])
}

/// Where a ray from above first meets anything.
fn height_at(world: &World, x: f32, z: f32) -> f64 {
    world.ray([x, 10.0, z], [x, -10.0, z]).unwrap().first().map_or(-10.0, |hit| hit.point.y)
}

#[test]
fn shapes_have_the_schemas_defaults_and_take_scale() {
    let scaled = ops(&["scale = (2, -3, 4)"]);
    let cases = [
        ("Cube", "", [2.0, 2.0, 2.0]),
        ("Sphere", "", [2.0, 2.0, 2.0]),
        ("Capsule", "", [1.0, 1.0, 2.0]),
        ("Capsule", "uniform token axis = \"X\"", [2.0, 1.0, 1.0]),
        ("Cylinder", "double height = 5", [2.0, 2.0, 5.0]),
        ("Cone", "double height = 5\nuniform token axis = \"Y\"", [2.0, 5.0, 2.0]),
        ("Cylinder_1", "double radiusTop = 3", [6.0, 6.0, 2.0]),
        ("Cube", &scaled, [4.0, 6.0, 8.0]),
        ("Sphere", &scaled, [8.0, 8.0, 8.0]),
        ("Capsule", &scaled, [3.0, 3.0, 7.0]),
    ];
    for (kind, attributes, size) in cases {
        let [low, high] =
            bounds(&world(&format!("def {kind} \"a\" (apiSchemas = [COLLIDER]) {{\n{attributes}\n}}")), "/a");
        assert_at(high - low, size, 1e-3);
    }
}

#[test]
fn a_cone_points_along_its_axis_and_a_mirror_turns_it_over() {
    for (up, axis, scale, height) in [
        ("Y", "Y", "1, 1, 1", 0.0),
        ("Z", "Z", "1, 1, 1", 0.0),
        ("Y", "Y", "1, -1, 1", 1.0),
        ("Y", "Y", "-1, 1, 1", 0.0),
    ] {
        let scale = ops(&[&format!("scale = ({scale})")]);
        let cone = format!("def Cone \"a\" (apiSchemas = [COLLIDER]) {{\nuniform token axis = \"{axis}\"\n{scale}}}");
        let scene = Scene::from_usda(&stage_with(&format!("metersPerUnit = 1\nupAxis = \"{up}\""), &cone)).unwrap();
        assert_near(height_at(&scene.to_world().unwrap(), 0.5, 0.0), height, 1e-4);
    }
}

#[test]
fn transform_operations_apply_in_their_listed_order() {
    let pivot = r#"double3 xformOp:translate:pivot = (1, 0, 0)
        double xformOp:rotateZ = 90
        double3 xformOp:scale = (9, 9, 9)
        uniform token[] xformOpOrder = ["xformOp:translate:pivot", "xformOp:rotateZ", "!invert!xformOp:translate:pivot"]"#;
    let cases = [
        (ops(&["translate = (1, 0, 0)", "rotateZ = 90", "scale = (2, 2, 2)"]), [-3.0, 2.0, 16.0]),
        (ops(&["rotateZ = 90", "translate = (1, 0, 0)"]), [-2.0, 2.0, 13.0]),
        (ops(&["rotateXYZ = (90, 90, 0)"]), [2.0, -3.0, 9.0]),
        (ops(&["rotateZYX = (90, 90, 0)"]), [3.0, 1.0, 12.0]),
        (ops(&["orient = (0.7071068, 0, 0, 0.7071068)"]), [-2.0, 1.0, 13.0]),
        (ops(&["transform = ((0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (5, 0, 0, 1))"]), [3.0, 1.0, 13.0]),
        (pivot.into(), [-1.0, 0.0, 13.0]),
        (at(1.0, 0.0, 0.0).replace("[\"", "[\"!resetXformStack!\", \""), [2.0, 2.0, 3.0]),
    ];
    for (stack, position) in cases {
        let (outer, inner) = (at(0.0, 0.0, 10.0), at(1.0, 2.0, 3.0));
        let world = world(&format!(
            "def Xform \"a\" {{\n{outer} def Xform \"b\" {{\n{stack}\ndef Cube \"c\" (apiSchemas = [RIGID]) {{\n{inner}}}\n}}\n}}"
        ));
        assert_at(body(&world, "/a/b/c").position(), position, 1e-5);
    }
}

#[test]
fn a_stage_without_metadata_is_in_centimetres_with_y_up() {
    let prims = format!("def Cube \"a\" (apiSchemas = [RIGID, COLLIDER]) {{\n{}}}", at(100.0, 200.0, 1e7 + 0.01));
    let world = Scene::from_usda(&stage_with("", &prims)).unwrap().to_world().unwrap();
    assert_near(body(&world, "/a").position().y, 2.0, 1e-9);
    assert_near(body(&world, "/a").position().z, 100_000.000_1, 1e-9);
    assert_near(body(&world, "/a").mass(), 0.008, 1e-6);
}

#[test]
fn a_collider_belongs_to_the_nearest_enabled_body() {
    let world = world(
        r#"def Xform "outer" (apiSchemas = [RIGID]) {
            bool physics:startsAsleep = true
            def Cube "inner" (apiSchemas = [RIGID, COLLIDER]) { bool physics:kinematicEnabled = true }
            def Cube "passive" (apiSchemas = [RIGID, COLLIDER]) { bool physics:rigidBodyEnabled = false }
            def Cube "off" (apiSchemas = [COLLIDER]) { bool physics:collisionEnabled = false }
            def Cube "drawn" {}
        }
        def Cube "alone" (apiSchemas = [COLLIDER]) {}"#,
    );
    let owners: Vec<_> = world.colliders().map(|part| (part.name().unwrap(), part.body().kind())).collect();
    let expected =
        [("/outer/passive", BodyKind::Dynamic), ("/outer/inner", BodyKind::Kinematic), ("/alone", BodyKind::Static)];
    assert_eq!(owners, expected);
    assert!(body(&world, "/outer").is_asleep());
    assert_near(body(&world, "/outer").mass(), 8000.0, 0.1);
}

#[test]
fn each_approximation_fills_a_hollow_as_it_should_and_keeps_the_mass() {
    let cases = [
        ("none", 1.0),
        ("meshSimplification", 1.0),
        ("convexDecomposition", 1.0),
        ("convexHull", 1.5),
        ("boundingCube", 2.0),
        ("boundingSphere", 1.0 + 2.0_f64.sqrt()),
    ];
    for (approximation, height) in cases {
        for schemas in ["RIGID", ""] {
            let scene = scene(&format!(
                "def Xform \"a\" (apiSchemas = [{schemas}]) {{ {} }}",
                mesh("l", approximation, L_MESH)
            ));
            let world = scene.to_world().unwrap();
            assert_near(height_at(&world, 1.5, 0.5), height, 0.06);
            if !schemas.is_empty() {
                assert_near(body(&world, "/a").mass(), 3000.0, 1.0);
            }
            if !schemas.is_empty() && approximation == "none" {
                assert_warns(&scene, "/a/l", "convex decomposition");
            }
        }
    }
}

#[test]
fn a_concave_face_is_cut_within_its_outline() {
    let world = world(&mesh("l", "none", &format!("{L_MESH}{}", ops(&["rotateX = -90"]))));
    assert_near(height_at(&world, 1.2, -1.2), -10.0, 0.0);
    assert_near(height_at(&world, 0.8, -1.2), 1.0, 1e-5);
}

#[test]
fn triangles_face_outwards_whatever_the_handedness_and_the_mirror() {
    let left = CUBE_MESH.replace("(0.5,", "(+,").replace("(-0.5,", "(0.5,").replace("(+,", "(-0.5,");
    for attributes in [CUBE_MESH.to_owned(), format!("{left}uniform token orientation = \"leftHanded\"\n")] {
        for scale in ["scale = (1, 1, 1)", "scale = (1, -1, 1)"] {
            let world = world(&mesh("a", "none", &format!("{attributes}{}", ops(&[scale]))));
            let TriangleMesh { vertices: points, triangles, .. } =
                world.colliders().next().unwrap().shape().triangles().unwrap();
            let mut corners = triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize]));
            assert!(triangles.len() == 12 && corners.all(|[a, b, c]| a.dot(b.cross(c)) > 0.0));
        }
    }
}

#[test]
fn the_physics_binding_beats_the_plain_one_and_both_are_inherited() {
    let world = world(
        r#"def Material "ice" (apiSchemas = ["PhysicsMaterialAPI"]) {}
        def Material "rubber" (apiSchemas = ["PhysicsMaterialAPI"]) {
            float physics:staticFriction = 0.9
            float physics:dynamicFriction = 0.8
            float physics:restitution = 0.7
        }
        def Xform "a" (apiSchemas = ["MaterialBindingAPI"]) {
            rel material:binding = </ice>
            def Cube "inherits" (apiSchemas = [COLLIDER]) {}
            def Xform "b" (apiSchemas = ["MaterialBindingAPI"]) {
                rel material:binding:physics = </rubber>
                def Cube "both" (apiSchemas = [COLLIDER, "MaterialBindingAPI"]) { rel material:binding = </ice> }
            }
        }
        def Cube "unbound" (apiSchemas = [COLLIDER]) {}"#,
    );
    let averaged = Material::new().combine(Combine::Average, Combine::Average);
    let expected =
        [averaged.friction(0.0).restitution(0.0), averaged.frictions(0.9, 0.8).restitution(0.7), Material::new()];
    assert_eq!(world.colliders().map(|collider| collider.material()).collect::<Vec<_>>(), expected);
}

#[test]
fn what_is_left_out_or_guessed_is_named() {
    let scene = scene(
        r#"def DistancePhysicsJoint "misspelt" {}
        def PointInstancer "crowd" {}
        def Plane "endless" (apiSchemas = [RIGID, COLLIDER]) {}
        def Scope "room" (apiSchemas = [COLLIDER]) { def Cube "wall" {} }
        def Cube "bare" (apiSchemas = [RIGID, "PhysxRigidBodyAPI"]) { float physics:mass = 3 }
        def PhysicsFixedJoint "loose" { rel physics:body0 = </gone> }
        def PhysicsFixedJoint "brittle" {
            rel physics:body0 = </bare>
            float physics:breakForce = 10
        }"#,
    );
    let expected = [
        ("/misspelt", "left out"),
        ("/crowd", "left out"),
        ("/endless", "left out"),
        ("/room", "shapes below it collide"),
        ("/bare", "needs PhysicsMassAPI"),
        ("/bare", "PhysxRigidBodyAPI"),
        ("/loose", "/gone"),
        ("/brittle", "never breaks"),
    ];
    expected.into_iter().for_each(|(prim, part)| assert_warns(&scene, prim, part));
    assert_eq!(scene.warnings().len(), expected.len());
}
