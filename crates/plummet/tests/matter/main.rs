//! Water, fracture and tensegrities against closed forms and conservation laws.

mod floating;
mod fracture;
mod pools;
#[allow(dead_code)]
#[path = "../physics/support.rs"]
mod support;
mod tensegrity;
mod volumes;

use plummet::d3::*;

/// One solid of every kind, about a metre across.
fn solids() -> Vec<Shape> {
    let mut random = support::Random::new(3);
    let cloud: Vec<Vec3> = (0..20).map(|_| random.direction() * 0.6 + Vec3::X * 0.3).collect();
    vec![
        Shape::cuboid(1.0, 0.6, 0.8),
        Shape::sphere(0.5),
        Shape::convex_hull(cloud.clone()).unwrap(),
        Shape::capsule(0.3, 0.7),
        Shape::tapered_capsule(0.4, 0.2, 0.6),
        Shape::cylinder(0.4, 0.9),
        Shape::tapered_cylinder(0.5, 0.2, 0.7),
        Shape::cone(0.5, 1.0),
        Shape::rounded_cuboid(1.0, 0.6, 0.8, 0.2),
        Shape::rounded_hull(cloud, 0.15).unwrap(),
        Shape::sphere(0.5).scaled([1.4, 0.6, 1.0]),
        Shape::cone(0.5, 1.0).scaled([1.4, 0.6, -0.8]),
        Shape::rounded_cuboid(1.0, 0.6, 0.8, 0.2).scaled([1.0, 1.5, 0.7]),
        arch(),
    ]
}

/// Two posts and a lintel, which touch and do not overlap.
fn arch() -> Shape {
    let post = |x: f32| Part::new(Shape::cuboid(0.3, 1.0, 0.4)).at([x, 0.0, 0.0]);
    Shape::compound([post(-0.45), post(0.45), Part::new(Shape::cuboid(1.2, 0.3, 0.4)).at([0.0, 0.65, 0.0])])
}

/// Asserts that a call fails with a message that has `cause` in it, and leaves the world as it was.
#[track_caller]
fn refused<T>(world: &mut World, cause: &str, call: impl FnOnce(&mut World) -> Result<T>) {
    let state = |world: &World| {
        let groups = world.groups().count();
        (world.hash(), world.counts(), world.water(), world.pools().count(), world.tensegrities().count(), groups)
    };
    let before = state(world);
    let message = call(world).err().expect(cause).to_string();
    assert!(message.contains(cause), "\"{message}\" does not name {cause}");
    assert_eq!(state(world), before, "{cause}");
}
