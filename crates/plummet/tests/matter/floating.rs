use crate::support::*;
use crate::{refused, solids};
use plummet::d3::*;

fn sea() -> World {
    let mut world = World::new();
    world.set_water(Water::new(0.0)).unwrap();
    world
}

fn share_under(world: &World, body: BodyHandle) -> f32 {
    let whole: f32 = world.body(body).unwrap().colliders().map(|collider| collider.shape().volume().unwrap()).sum();
    world.submerged_volume(body).unwrap() / whole
}

fn is_asleep(world: &World, body: BodyHandle) -> bool {
    world.body(body).unwrap().is_asleep()
}

#[test]
fn every_solid_settles_with_its_share_of_the_density_under_and_sleeps() {
    let mut random = Random::new(5);
    for shape in solids() {
        for share in [0.2, 0.5, 0.8] {
            let mut world = sea();
            let body = Body::dynamic(&shape).density(1000.0 * share).at([0.0, 2.0, 0.0]).rotated(random.rotation());
            let body = add(&mut world, body);
            run(&mut world, 120.0);
            near(share_under(&world, body), share, 0.01 * share, format_args!("{shape:?}"));
            assert!(is_asleep(&world, body), "{shape:?} at {share}");
        }
    }
}

#[test]
fn a_raft_and_a_ball_ride_at_the_heights_that_archimedes_gives_at_any_step() {
    for (share, hertz) in [(0.2, 20), (0.5, 60), (0.8, 240)] {
        let mut world = World::new();
        world.set_water(Water::new(7.0).density(1300.0)).unwrap();
        let raft =
            add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.5, 2.0)).density(1300.0 * share).at([1e5, 8.0, 0.0]));
        let ball = add(&mut world, Body::dynamic(Shape::sphere(0.5)).density(1300.0 * share).at([0.0, 5.0, 0.0]));
        (0..20 * hertz).for_each(|_| world.step(1.0 / hertz as f32).unwrap());
        near((7.25 - at(&world, raft).y) / 0.5, share, 0.01 * share, "the raft's draught");
        let depth = 7.5 - at(&world, ball).y;
        near(depth * depth * (3.0 - 2.0 * depth), share, 0.01 * share, "the ball's cap");
    }
}

#[test]
fn a_long_square_beam_floats_corner_up_at_half_the_density_and_flat_when_light() {
    for (density, tilt, degrees) in [(500.0, 0.02, 45.0), (500.0, -0.3, 45.0), (100.0, 0.5, 0.0)] {
        let mut world = sea();
        let beam =
            Body::dynamic(Shape::cuboid(0.5, 0.5, 4.0)).density(density).rotated(Quat::from_axis_angle(Vec3::Z, tilt));
        let beam = add(&mut world, beam);
        run(&mut world, 30.0);
        let [x, y, _] = world.body(beam).unwrap().rotation().axes();
        near(
            x.y.abs().max(y.y.abs()).min(1.0).acos().to_degrees(),
            degrees,
            1.0,
            format_args!("the roll at {density}"),
        );
    }
}

#[test]
fn with_no_drag_a_raft_bobs_with_the_period_of_its_draught() {
    let mut world = World::new();
    world.set_water(Water::new(0.0).drag(0.0, 0.0)).unwrap();
    let raft = add(&mut world, Body::dynamic(Shape::cuboid(3.0, 1.0, 3.0)).density(500.0).at([0.0, 0.2, 0.0]));
    watch(&mut world, 10.0, |world| {
        near(at(world, raft).y, 0.2 * ((G / 0.5).sqrt() * world.time() as f32).cos(), 0.004, "the height");
    });
}

#[test]
fn angular_drag_slows_a_slow_spin_at_a_rate_in_proportion_and_leaves_the_speed() {
    let [none, some, twice] = [0.0, 0.02, 0.04].map(|drag| {
        let mut world = open_air();
        world.set_water(Water::new(5.0).drag(0.0, drag)).unwrap();
        let body = add(&mut world, Body::dynamic(cube(0.5)).linear_velocity(Vec3::X).angular_velocity(Vec3::Y * 0.2));
        run(&mut world, 1.0);
        under((velocity(&world, body) - Vec3::X).length(), 1e-3, "the velocity's change");
        -(world.body(body).unwrap().angular_velocity().y / 0.2).ln()
    });
    near(none, 0.0, 1e-4, "the rate with no drag");
    under(0.3, some, "a rate that ends a rocking within seconds");
    near(twice / some, 2.0, 0.04, "the ratio of the rates");
}

#[test]
fn very_light_and_very_thin_bodies_come_to_rest_on_the_surface() {
    let sheet = Shape::convex_hull([[-0.5, 0.0, -0.5], [0.5, 0.0, -0.5], [0.5, 0.0, 0.5], [-0.5, 0.0, 0.5]]).unwrap();
    let shapes =
        [cube(0.3), cube(0.01), Shape::sphere(0.3), Shape::cuboid(2.0, 0.002, 1.0), Shape::capsule(0.02, 2.0), sheet];
    for (shape, density) in shapes.iter().flat_map(|shape| [0.1, 1.2, 30.0, 400.0].map(|density| (shape, density))) {
        for (start, hertz) in [(2.0, 60), (-2.0, 60), (1.0, 20)] {
            let mut world = sea();
            let turn = Quat::from_axis_angle([1.0, 0.0, 0.4], 0.9);
            let body = add(&mut world, Body::dynamic(shape).density(density).at([0.0, start, 0.0]).rotated(turn));
            let what = format!("{shape:?} of {density} from {start} at {hertz} Hz");
            for _ in 0..40 * hertz {
                world.step(1.0 / hertz as f32).unwrap();
                under(at(&world, body).y, 2.01, &what);
            }
            // The very lightest may still be keeling over from an edge.
            assert!(is_asleep(&world, body) || density < 30.0, "{what}");
            under(velocity(&world, body).length(), 0.01, &what);
            under(at(&world, body).y.abs(), 0.5, &what);
            if density >= 30.0 && shape.volume().unwrap() > 0.0 {
                near(share_under(&world, body), density / 1000.0, 0.02 * density / 1000.0, &what);
            } else if density >= 30.0 {
                under(at(&world, body).y.abs(), 1e-3, &what);
            }
        }
    }
}

#[test]
fn a_light_raft_sinks_by_the_weight_of_its_cargo() {
    for density in [1.0, 30.0, 300.0] {
        let mut world = sea();
        let raft = add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.3, 2.0)).density(density).at([0.0, 0.15, 0.0]));
        let cargo = add(&mut world, Body::dynamic(Shape::cuboid(0.8, 0.3, 0.8)).mass(400.0).at([0.0, 0.45, 0.0]));
        run(&mut world, 25.0);
        let mass = world.body(raft).unwrap().mass();
        near(mass, 1.2 * density, 1e-3, "the raft's own mass");
        near(1000.0 * world.submerged_volume(raft).unwrap(), mass + 400.0, 4.0, format_args!("displaced at {density}"));
        assert!(is_asleep(&world, cargo), "at {density}");
    }
}

#[test]
fn a_current_carries_floaters_and_a_stone_sinks_and_sleeps() {
    let mut world = World::new();
    world.set_ground(-3.0).unwrap();
    world.set_water(Water::new(0.0).flow([0.02, 0.0, -0.01])).unwrap();
    let cork = add(&mut world, Body::dynamic(cube(0.5)).density(200.0));
    let stone = add(&mut world, Body::dynamic(cube(0.5)).density(3000.0).at([5.0, 0.0, 0.0]));
    run(&mut world, 15.0);
    under((velocity(&world, cork) - Vec3::new(0.02, 0.0, -0.01)).length(), 1e-4, "the cork's lag");
    near(at(&world, stone).y, -2.75, 0.01, "the stone's height");
    assert!(is_asleep(&world, stone));
}

#[test]
fn floaters_follow_the_drawn_swell_which_keeps_only_them_awake() {
    let mut world = World::new();
    world.set_ground(-4.0).unwrap();
    world.set_water(Water::new(1.0).waves(Waves::new(0.3, 12.0).heading(0.5))).unwrap();
    let buoy = add(&mut world, Body::dynamic(Shape::cuboid(0.4, 0.1, 0.4)).density(500.0).at([3.0, 1.0, 2.0]));
    let stone = add(&mut world, Body::dynamic(cube(0.5)).density(3000.0).at([0.0, -3.0, 0.0]));
    run(&mut world, 3.0);
    let mut heights = [f32::MAX, f32::MIN];
    watch(&mut world, 16.0, |world| {
        let place = world.body(buoy).unwrap().position();
        let WaterMesh { vertices, triangles, .. } = world.water_mesh([place.x, place.z], [2.0; 2], 2).unwrap();
        assert_eq!((vertices.len(), triangles.len(), Some(vertices[4].y)), (9, 8, world.water_height(place)));
        near(place.y, vertices[4].y, 0.01, "the buoy's height");
        heights = [heights[0].min(place.y as f32), heights[1].max(place.y as f32)];
    });
    assert!(heights[0] > 0.69 && heights[1] < 1.31 && heights[1] - heights[0] > 0.35, "{heights:?}");
    assert!(is_asleep(&world, stone) && !is_asleep(&world, buoy));
}

#[test]
fn changes_to_the_water_or_the_buoyancy_wake_floaters_and_others_are_left_alone() {
    let mut world = sea();
    let raft = Body::dynamic(Shape::cuboid(2.0, 0.5, 2.0)).density(400.0);
    let raft = add(&mut world, raft.collider(Collider::new(cube(5.0)).sensor()));
    let lift = add(&mut world, Body::kinematic(cube(1.0)).at([9.0, -2.0, 0.0]).linear_velocity([0.1, 0.0, 0.0]));
    run(&mut world, 15.0);
    world.set_water(Water::new(0.0)).unwrap();
    assert!(is_asleep(&world, raft));
    world.set_water(Water::new(1.0)).unwrap();
    run(&mut world, 15.0);
    near(at(&world, raft).y, 1.05, 0.002, "in the higher water");
    world.body_mut(raft).unwrap().set_buoyancy_scale(2.0).unwrap();
    run(&mut world, 15.0);
    near(at(&world, raft).y, 1.15, 0.002, "with twice the lift");
    assert_eq!(at(&world, lift).y, -2.0);
    world.set_water(None).unwrap();
    run(&mut world, 1.0);
    near(velocity(&world, raft).y, -G, 1e-3, "in free fall");
}

#[test]
fn a_sleeping_floater_that_is_bumped_does_not_dip() {
    let mut world = sea();
    let buoy = || Body::dynamic(Shape::sphere(0.5)).density(500.0).friction(0.0);
    let sleeper = add(&mut world, buoy().asleep());
    add(&mut world, buoy().at([-1.3, 0.0, 0.0]).linear_velocity([3.0, 0.0, 0.0]));
    watch(&mut world, 1.0, |world| under(at(world, sleeper).y.abs(), 1e-3, "its dip"));
    assert!(at(&world, sleeper).x > 0.1);
}

#[test]
fn impossible_water_is_refused() {
    let mut world = World::new();
    refused(&mut world, "no ocean", |world| world.water_mesh([0.0; 2], [100.0; 2], 64));
    world.set_water(Water::default()).unwrap();
    let (body, calm) = (add(&mut world, Body::dynamic(cube(1.0)).asleep()), Water::new(1.0));
    for (cause, water) in [
        ("level", Water::new(f64::NAN)),
        ("density", calm.density(-1.0)),
        ("linear drag", calm.drag(f32::INFINITY, 0.0)),
        ("angular drag", calm.drag(0.0, -1.0)),
        ("flow", calm.flow([f32::NAN, 0.0, 0.0])),
        ("wavelength", calm.waves(Waves::new(0.2, 0.0))),
        ("amplitude", calm.waves(Waves::new(-0.2, 1.0))),
    ] {
        refused(&mut world, cause, |world| world.set_water(water));
        refused(&mut world, cause, |world| world.add_pool(Pool::new(water, [0.0; 2], [1.0; 2], 1.0)));
    }
    refused(&mut world, "resolution", |world| world.water_mesh([0.0; 2], [100.0; 2], u32::MAX));
    refused(&mut world, "size", |world| world.water_mesh([0.0; 2], [0.0; 2], 64));
    refused(&mut world, "buoyancy scale", |world| world.body_mut(body)?.set_buoyancy_scale(-1.0));
    refused(&mut world, "buoyancy scale", |world| world.add_body(Body::dynamic(cube(1.0)).buoyancy_scale(f32::NAN)));
    world.remove_body(body).unwrap();
    refused(&mut world, "removed", |world| world.submerged_volume(body));
}
