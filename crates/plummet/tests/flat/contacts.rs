//! Events, sensors, groups, sleep and bounds.

use crate::support::*;

#[test]
fn a_landing_is_reported_in_pixels_and_the_body_then_sleeps() {
    let mut world = World::pixels();
    world.set_drag(0.0).unwrap();
    let [.., floor] = world.set_bounds([0.0, 0.0], [800.0, 600.0]).unwrap();
    let ball = add(&mut world, Body::dynamic(Shape::circle(20.0)).mass(2.0).restitution(0.0).at([400.0, 380.0]));
    let mut landings = Vec::new();
    watch(&mut world, 2.0, |world| landings.extend(world.contacts().began()));
    let [landing] = &landings[..] else { panic!("{landings:?}") };
    assert_eq!(landing.other_than(ball), Some(floor.into()));
    near(landing.speed, (2.0f32 * 980.0 * 200.0).sqrt(), 17.0, "speed");
    under(landing.point.distance([400.0, 600.0]), 0.1, "point");
    assert!(world.body(ball).unwrap().is_asleep() && world.bodies().count() == 1);
    world.remove_body(floor).unwrap();
    run(&mut world, 1.0);
    near(at(&world, ball).y, 580.0 + 490.0, 1.0, "through the open side");
}

#[test]
fn bounds_hold_on_all_sides_and_outlast_clearing() {
    let mut world = World::pixels();
    world.set_bounds([-50.0, -50.0], [50.0, 50.0]).unwrap();
    world.set_bounds([100.0, 200.0], [500.0, 400.0]).unwrap();
    for (gravity, corner) in [([900.0, 900.0], [490.0, 390.0]), ([-900.0, -900.0], [110.0, 210.0])] {
        world.clear();
        world.set_gravity(gravity).unwrap();
        let ball = add(&mut world, Body::dynamic(Shape::circle(10.0)).at([300.0, 300.0]).linear_velocity([3e4, -2e4]));
        run(&mut world, 8.0);
        under(at(&world, ball).distance(corner), 0.1, "in the corner");
    }
    assert_eq!(world.bounds(), Some([Point::new(100.0, 200.0), Point::new(500.0, 400.0)]));
}

#[test]
fn a_sensor_sees_a_fast_body_and_a_group_passes_through() {
    let mut world = space();
    world.ignore_collisions("ghost", "wall").unwrap();
    add(&mut world, Body::fixed(Shape::rectangle(0.2, 4.0)).at([5.0, 0.0]).group("wall"));
    let gate = add(&mut world, Body::fixed(Collider::new(Shape::rectangle(0.05, 4.0)).sensor()).at([8.0, 0.0]));
    let [ghost, solid] = [("ghost", 1.0), ("default", -1.0)].map(|(group, y)| {
        add(&mut world, Body::dynamic(Shape::circle(0.1)).group(group).at([0.0, y]).linear_velocity([170.0, 0.0]))
    });
    let mut arrivals = Vec::new();
    watch(&mut world, 0.2, |world| {
        arrivals.extend(world.visits().arrivals().map(|visit| (visit.sensor, visit.visitor)))
    });
    assert_eq!(arrivals, [(gate, ghost.into())]);
    near(at(&world, solid).x, 4.8, 0.01, "stopped");
}

#[test]
fn a_one_way_conveyor_lets_a_box_up_and_carries_it() {
    let mut world = open_air();
    let shelf = Collider::new(Shape::rectangle(40.0, 0.2)).one_way(Vec2::Y).surface_velocity([1.0, 0.0]);
    add(&mut world, Body::fixed(shelf).at([0.0, 1.9]));
    let load = add(&mut world, Body::dynamic(square(0.5)).linear_velocity([0.0, 8.0]));
    run(&mut world, 3.0);
    near(at(&world, load).y, 2.25, 0.002, "height");
    near(velocity(&world, load).x, 1.0, 0.01, "speed");
}

#[test]
fn a_kinematic_lift_carries_a_box_and_locks_hold() {
    let mut world = open_air();
    let lift = add(&mut world, Body::kinematic(Shape::rectangle(4.0, 0.2)).at([0.0, -0.1]));
    let load = add(&mut world, Body::dynamic(square(1.0)).at([2.3, 0.5]).locks(Locks::NO_TURNING | Locks::MOVE_X));
    for step in 1..=120 {
        world
            .body_mut(lift)
            .unwrap()
            .move_to(Pose::new([-0.001 * step as f32, 0.01 * step as f32 - 0.1], 0.0))
            .unwrap();
        world.step(DT).unwrap();
    }
    under(at(&world, load).distance([2.3, 1.7]), 0.002, "place");
    assert_eq!(world.body(load).unwrap().rotation(), 0.0);
}
