//! Adding a scene to a world that is in use.

use plummet_3d::{Body, ErrorKind, Shape, Vec3, World};
use plummet_assets::usd::{Import, Scene};

use crate::support::*;

fn lamp() -> Scene {
    scene(
        r#"def PhysicsScene "scene" { float physics:gravityMagnitude = 1.6 }
        def Xform "lamp" (apiSchemas = [RIGID]) {
            def Sphere "bulb" (apiSchemas = [COLLIDER]) { color3f[] primvars:displayColor = [(1, 0.5, 0)] }
            def Cube "tag" (apiSchemas = [RIGID, COLLIDER]) {}
            def Cone "shade" (apiSchemas = [COLLIDER]) {}
        }
        def PhysicsFixedJoint "string" {
            rel physics:body0 = </lamp>
            rel physics:body1 = </lamp/tag>
        }
        def PhysicsCollisionGroup "glass" { rel collection:colliders:includes = </lamp/shade> }"#,
    )
}

#[test]
fn the_files_gravity_is_taken_only_when_asked() {
    let mut world = World::new();
    lamp().add_to(&mut world, Import::new()).unwrap();
    assert_eq!(world.gravity(), World::new().gravity());
    lamp().add_to(&mut world, Import::new().with_gravity()).unwrap();
    assert_eq!([world.gravity(), lamp().to_world().unwrap().gravity()], [Vec3::new(0.0, -1.6, 0.0); 2]);
}

#[test]
fn each_copy_has_its_own_handles_in_the_files_order() {
    let (scene, mut world) = (lamp(), World::new());
    let [first, second] = [(); 2].map(|()| scene.add_to(&mut world, Import::new()).unwrap());
    assert_ne!(first.body("/lamp"), second.body("/lamp"));
    assert!(second.bodies().iter().map(|&body| world.body(body).unwrap().name().unwrap()).eq(scene.body_paths()));
    assert!(
        second.colliders().iter().map(|&part| world.collider(part).unwrap().name().unwrap()).eq(scene.collider_paths())
    );
    let string = world.joint(second.joint("/string").unwrap()).unwrap();
    assert_eq!(string.bodies(), [second.body("/lamp"), second.body("/lamp/tag")]);
    assert_eq!(second.joints(), [string.handle()]);
    assert!(second.colors().eq([(second.collider("/lamp/bulb").unwrap(), [1.0, 0.5, 0.0])]));
    assert_eq!(second.body("/lamp/bulb"), None);
}

#[test]
fn a_group_takes_every_collider_and_its_later_rules_hold() {
    let mut world = World::new();
    world.set_ground(-1.0).unwrap();
    lamp().add_to(&mut world, Import::new().group("ghosts")).unwrap();
    assert!(world.groups().eq(["default", "ghosts"]));
    world.ignore_collisions("ghosts", "default").unwrap();
    run(&mut world, 1.0);
    assert_near(body(&world, "/lamp").position().y, -4.9, 0.1);
}

#[test]
fn a_failure_leaves_the_world_as_it_was() {
    let mut world = World::new();
    world.set_ground(0.0).unwrap();
    world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.0, 1.0, 0.0])).unwrap();
    // With the default group, this leaves no room for the file's, which only its second body is in.
    (1..4096).for_each(|group| world.ignore_collisions("1", &group.to_string()).unwrap());
    let crowded = scene(
        r#"def Cube "first" (apiSchemas = [RIGID, COLLIDER]) {}
        def Cube "second" (apiSchemas = [RIGID, COLLIDER]) {}
        def PhysicsCollisionGroup "more" { rel collection:colliders:includes = </second> }"#,
    );
    run(&mut world, 0.2);
    let mut untouched = world.clone();
    let error = crowded.add_to(&mut world, Import::new().with_gravity()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert_mentions(error, &["USD text", "/second", "groups"]);
    assert_mentions(lamp().add_to(&mut world, Import::new().group("")).unwrap_err(), &["empty"]);
    let [after, expected] = [&mut world, &mut untouched].map(|world| {
        let next = world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.1, 2.0, 0.0])).unwrap();
        run(world, 1.0);
        (next, world.hash(), world.bodies().count())
    });
    assert_eq!(after, expected);
}

#[test]
fn what_no_world_would_take_is_refused_on_reading() {
    let cases = [
        ("Cube", "double size = 1e-30".to_owned(), "size"),
        ("Cube", "double size = 1e30".into(), "size"),
        ("Cube", "vector3f physics:velocity = (1e20, 0, 0)".into(), "velocity"),
        ("Cube", "float physics:mass = 1e30".into(), "mass"),
        ("Cube", at(1e30, 0.0, 0.0), "position"),
        ("Mesh", CUBE_MESH.replace("0.5", "0"), "distinct points"),
    ];
    for (kind, attributes, cause) in cases {
        let text = stage(&format!("def {kind} \"thing\" (apiSchemas = [RIGID, COLLIDER, MASS]) {{\n{attributes}\n}}"));
        assert_mentions(Scene::from_usda(&text).unwrap_err(), &["USD text", "/thing", cause]);
    }
}
