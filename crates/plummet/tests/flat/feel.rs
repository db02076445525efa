//! What each setting of a soft body does.

use crate::soft::{block, disc, height, settled};
use crate::support::*;

fn points(world: &World, body: SoftBodyHandle) -> Vec<Vec2> {
    world.soft_body(body).unwrap().positions().map(Point::to_vec2).collect()
}

/// The largest change in the distance between two points.
fn distortion(before: &[Vec2], after: &[Vec2]) -> f32 {
    let pairs = (0..before.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs
        .map(|(i, j)| (before[i].distance(before[j]) - after[i].distance(after[j])).abs())
        .max_by(f32::total_cmp)
        .unwrap()
}

#[test]
fn bend_alone_holds_a_hoop_up() {
    let heights = [0.0, 0.9, 1.0].map(|bend| {
        let hoop = SoftBody::new(&disc(80.0)).spacing(25.0).shape_memory(0.0).area_stiffness(0.0);
        let (world, hoop) = settled(hoop.bend(bend), 60.0);
        height(&world, hoop) / 160.0
    });
    assert!(heights[0] < 0.2 && heights[1] > heights[0] + 0.2 && heights[2] > heights[1], "{heights:?}");
}

/// Throws a block at a wall where there is no gravity. Gives its distortion at the worst and in the end, in pixels.
fn thrown_at_a_wall(memory: f32) -> [f32; 2] {
    let mut world = weightless_pixels();
    world.set_ground(0.0).unwrap();
    let body = SoftBody::new(&block(120.0, 80.0)).at([0.0, 70.0]).linear_velocity([0.0, -500.0]);
    let body = world.add_soft_body(body.shape_memory(memory)).unwrap();
    let (made, mut worst) = (points(&world, body), 0f32);
    watch(&mut world, 3.0, |world| worst = worst.max(distortion(&made, &points(world, body))));
    under(-1.0, world.soft_body(body).unwrap().linear_velocity().y, "it has met the wall");
    [worst, distortion(&made, &points(&world, body))]
}

#[test]
fn it_squashes_and_comes_back_to_its_shape() {
    let [worst, end] = thrown_at_a_wall(0.1);
    under(8.0, worst, "a tenth of its height, against its squash");
    under(end, 0.2, "what is left of the squash");
}

#[test]
fn at_full_memory_it_is_rigid_at_rest_and_nearly_so_in_a_blow() {
    let form = SoftBody::new(&block(120.0, 80.0)).shape_memory(1.0);
    let mut fresh = World::pixels();
    let (made, (world, body)) = (fresh.add_soft_body(form.clone()).unwrap(), settled(form, 60.0));
    under(distortion(&points(&fresh, made), &points(&world, body)), 0.08, "its sag, against 0.1% of its height");
    under(thrown_at_a_wall(1.0)[0], 1.6, "its squash, against 2% of its height");
}

type Build = fn(SoftBody) -> SoftBody;
type Set = fn(&mut SoftBodyMut) -> Result<()>;

/// Its points after it has slid down a slope with a crate on it.
fn after_a_slide(build: Build, set: Set) -> Result<Vec<Vec2>> {
    let mut world = World::pixels();
    world.set_ground(0.0)?;
    world.set_gravity([400.0, 980.0])?;
    world.ignore_collisions("ghost", "default")?;
    add(&mut world, Body::dynamic(square(60.0)).at([0.0, -115.0]));
    let body = world.add_soft_body(build(SoftBody::new(&block(160.0, 80.0)).at([0.0, -42.0])))?;
    set(&mut world.soft_body_mut(body)?)?;
    run(&mut world, 0.75);
    Ok(points(&world, body))
}

#[test]
fn each_setter_does_what_the_builder_does() -> Result<()> {
    let settings: [(&str, Build, Set); 10] = [
        ("mass", |it| it.mass(0.2), |it| it.set_mass(0.2)),
        ("stiffness", |it| it.stiffness(0.1), |it| it.set_stiffness(0.1)),
        ("bend", |it| it.bend(0.9), |it| it.set_bend(0.9)),
        ("area_stiffness", |it| it.area_stiffness(2.0), |it| it.set_area_stiffness(2.0)),
        ("shape memory", |it| it.shape_memory(0.02), |it| it.set_shape_memory(0.02)),
        ("friction", |it| it.friction(0.0), |it| it.set_friction(0.0)),
        ("rest area", |it| it.rest_area(15_000.0), |it| it.set_rest_area(15_000.0)),
        ("group", |it| it.group("ghost"), |it| it.set_group("ghost")),
        ("velocity", |it| it.linear_velocity([-90.0, 0.0]), |it| it.set_linear_velocity([-90.0, 0.0])),
        (
            "impulse",
            |it| it.mass(2.0).linear_velocity([-90.0, 0.0]),
            |it| it.set_mass(2.0).and(it.apply_impulse([-180.0, 0.0])),
        ),
    ];
    let plain = after_a_slide(|it| it, |_| Ok(()))?;
    for (name, build, set) in settings {
        let built = after_a_slide(build, |_| Ok(()))?;
        assert!(built == after_a_slide(|it| it, set)?, "{name} differs when it is set");
        assert!(built.iter().zip(&plain).any(|(own, &other)| own.distance(other) > 0.05), "{name} does nothing");
    }
    Ok(())
}

#[test]
fn it_is_moved_as_it_is_to_where_the_builder_would_put_it() -> Result<()> {
    let (mut world, form) = (weightless_pixels(), SoftBody::new(&block(160.0, 80.0)));
    let (built, moved) = (world.add_soft_body(form.clone().at([700.0, -300.0]))?, world.add_soft_body(form)?);
    world.soft_body_mut(moved)?.set_position([700.0, -300.0])?;
    points(&world, built)
        .into_iter()
        .zip(points(&world, moved))
        .for_each(|(a, b)| under(a.distance(b), 1e-3, "a point's error"));
    Ok(())
}
