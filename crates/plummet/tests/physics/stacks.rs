use crate::support::*;
use plummet::d3::*;

/// How far the top plank of a stack over a table's edge has dropped, at this share of the harmonic overhang.
fn overhang(planks: u32, share: f32) -> f32 {
    let (mut world, mut end, mut top) = (open_air(), 0.0, None);
    add(&mut world, Body::fixed(Shape::cuboid(4.0, 1.0, 2.0)).at([-2.0, -0.5, 0.0]));
    for level in 0..planks {
        end += share * 0.5 / (planks - level) as f32;
        top = Some(add(
            &mut world,
            Body::dynamic(Shape::cuboid(1.0, 0.1, 0.4)).at([end - 0.5, 0.05 + 0.1 * level as f32, 0.0]),
        ));
    }
    let start = at(&world, top.unwrap());
    run(&mut world, 10.0);
    start.y - at(&world, top.unwrap()).y
}

#[test]
fn planks_over_an_edge_stand_inside_the_limit_of_statics_and_topple_past_it() {
    for planks in 1..=6 {
        under(overhang(planks, 0.95), 0.01, format_args!("{planks} planks, drop"));
        assert!(overhang(planks, 1.05) > 1.0, "{planks} planks topple");
    }
}

#[test]
fn stacked_prisms_stand_and_sleep() {
    for (sides, mut scene) in [16, 32].into_iter().flat_map(|sides| family(3).map(move |scene| (sides, scene))) {
        let corner = |i: u32| {
            yaw(std::f32::consts::TAU * (i / 2) as f32 / sides as f32) * Vec3::new(0.5, (i % 2) as f32 - 0.5, 0.0)
        };
        let (mut world, prism) = (floored(), Shape::convex_hull((0..2 * sides).map(corner)).unwrap());
        let stack = [0.5, 1.5, 2.5, 3.5, 4.5]
            .map(|y| add(&mut world, Body::dynamic(&prism).at([0.0, y, 0.0]).rotated(scene.heading())));
        run(&mut world, 20.0);
        under((at(&world, stack[4]) - Vec3::Y * 4.5).length(), 0.01, format_args!("{sides} sides, {scene}"));
        world.set_sleeping(true);
        run(&mut world, 1.0);
        assert_eq!(world.counts().awake_bodies, 0);
    }
}

#[test]
fn a_stack_far_from_the_origin_stands_as_it_does_at_home() {
    let [home, far] = [Point::ORIGIN, Point::new(1e5, 300.0, -1e5)].map(|origin| {
        let mut world = open_air();
        add(&mut world, Body::fixed(Shape::cuboid(10.0, 1.0, 10.0)).at(origin - Vec3::Y * 0.5));
        let cubes = [0.5, 1.52, 2.54, 3.56, 4.58]
            .map(|y| add(&mut world, Body::dynamic(cube(1.0)).at(origin + Vec3::new(0.01 * y, y, 0.0))));
        run(&mut world, 10.0);
        world.body(cubes[4]).unwrap().position() - origin
    });
    near(home.y, 4.5, 0.01, "height");
    under((home - far).length(), 1e-4, "difference");
}

#[test]
fn a_column_of_thirty_cubes_stands_for_a_minute() {
    for mut scene in family(4) {
        let (mut world, heading) = (floored(), scene.heading());
        let (count, side, offset) = (scene.around(30.0, 0.15) as u32, scene.around(1.0, 0.3), scene.around(0.01, 0.5));
        let place = |level: u32| heading * Vec3::new(offset * (level % 2) as f32, side * (level as f32 + 0.5), 0.0);
        let top =
            (0..count).map(|level| add(&mut world, Body::dynamic(cube(side)).at(place(level)).rotated(heading))).max();
        watch(&mut world, 60.0, |world| under((at(world, top.unwrap()) - place(count - 1)).length(), 0.05, &scene));
    }
}

#[test]
fn stacks_of_thin_things_keep_their_height() {
    for (shape, thickness, count) in
        [(Shape::cuboid(0.6, 0.012, 0.4), 0.012, 20), (Shape::cylinder(0.02, 0.0033), 0.0033, 10)]
    {
        let mut world = floored();
        let top = (0..count)
            .map(|level| add(&mut world, Body::dynamic(&shape).at([0.0, thickness * (level as f32 + 0.5), 0.0])))
            .max();
        run(&mut world, 3.0);
        near(at(&world, top.unwrap()).y, thickness * (count as f32 - 0.5), 1e-3, format_args!("{thickness} m thick"));
    }
}

#[test]
fn tall_columns_stand_close_together_and_in_numbers() {
    let mut world = floored();
    for (x, level) in
        [0.0, 1.005, 4.0, 7.0, 10.0, 13.0, 16.0].into_iter().flat_map(|x| (0..30).map(move |level| (x, level)))
    {
        add(&mut world, Body::dynamic(cube(1.0)).at([x, level as f32 + 0.5, 0.01 * (level % 2) as f32]));
    }
    run(&mut world, 15.0);
    assert_eq!(dynamic(&world).filter(|body| body.position().y > 29.45).count(), 7);
}
