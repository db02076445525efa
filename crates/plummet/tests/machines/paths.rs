use crate::gears::{drive, position};
use crate::support::*;
use plummet::d3::*;
use std::f32::consts::TAU;

const ALIGNMENTS: [Alignment; 4] = [Alignment::Free, Alignment::Rolls, Alignment::FollowsPath, Alignment::Fixed];

/// Twelve points round y, with three hills.
pub fn ring(radius: f32, hills: f32) -> Vec<Vec3> {
    let lift = |i: i32| Vec3::Y * (hills * [1.0, 0.0, -1.0, 0.0][i as usize % 4]);
    (0..12).map(|i| yaw(TAU * i as f32 / 12.0) * Vec3::X * radius + lift(i)).collect()
}

pub fn cart(world: &mut World, start: Vec3, path: Path) -> (BodyHandle, JointHandle) {
    let cart = add(world, Body::dynamic(Shape::cuboid(0.6, 0.4, 1.0)).at(start).mass(50.0));
    (cart, world.connect(None, cart, Joint::path(path)).unwrap())
}

#[test]
fn a_frictionless_cart_keeps_its_energy_round_a_hilly_loop() {
    for (mut scene, alignment) in family(12).zip(ALIGNMENTS.into_iter().cycle()) {
        let (mut world, hills) = (open_air(), scene.around(1.0, 0.5));
        let points = ring(scene.around(5.0, 0.3), hills);
        let (cart, track) = cart(&mut world, points[0], Path::through(points).looping().alignment(alignment));
        world.body_mut(cart).unwrap().set_linear_velocity([0.0, 0.0, -scene.around(3.0, 0.5)]).unwrap();
        run(&mut world, 0.1);
        // The energy is counted from the lowest point.
        let (start, length) = (energy(&world), world.joint(track).unwrap().path_length().unwrap());
        let whole = start + f64::from(50.0 * G * hills);
        watch(&mut world, 30.0, |world| {
            let laps = f64::from(position(world, track) / length).ceil();
            near(energy(world), start, 0.02 * whole * laps, format_args!("{scene}, {alignment:?}"));
            under(gaps(world), 0.003, "the distance from the track");
        });
        assert!(position(&world, track) > 2.0 * length, "{scene}");
    }
}

#[test]
fn each_alignment_takes_over_its_share_of_the_turning() {
    for alignment in ALIGNMENTS {
        let (mut world, points) = (space(), ring(4.0, 0.0));
        let (cart, track) = cart(&mut world, points[0], Path::through(points).looping().alignment(alignment));
        let length = world.joint(track).unwrap().path_length().unwrap();
        near(length, 4.0 * TAU, 0.01, "the length");
        drive(&mut world, track, Motor::speed(length / 8.0));
        run(&mut world, 10.0);
        near(world.joint(track).unwrap().progress().unwrap(), 0.25, 0.001, "the progress");
        near(position(&world, track), 1.25 * length, 0.02, "the distance");
        let follows = matches!(alignment, Alignment::Rolls | Alignment::FollowsPath);
        let turn = world.body(cart).unwrap().rotation() * yaw(if follows { -0.25 * TAU } else { 0.0 });
        under(turn.angle(), 0.01, format_args!("{alignment:?}"));

        drive(&mut world, track, Motor::speed(0.0));
        run(&mut world, 0.2);
        world.body_mut(cart).unwrap().set_angular_velocity([1.0, 1.0, 0.0]).unwrap();
        run(&mut world, DT);
        let spin = world.body(cart).unwrap().angular_velocity();
        near(spin.x, f32::from(matches!(alignment, Alignment::Free | Alignment::Rolls)), 0.03, "the roll");
        near(spin.y, f32::from(alignment == Alignment::Free), 0.03, "the yaw");
    }
}

#[test]
fn a_bead_slides_down_a_wire_and_stops_at_its_end() {
    let mut world = open_air();
    let (bead, wire) = cart(&mut world, Vec3::new(0.0, 3.0, 0.0), Path::through([[0.0, 3.0, 0.0], [4.0, 0.0, 0.0]]));
    run(&mut world, 1.0);
    near(position(&world, wire), 0.5 * 0.6 * G, 0.005, "the distance");
    near(world.joint(wire).unwrap().force().length(), 50.0 * 0.8 * G, 2.0, "the wire's push");
    run(&mut world, 2.0);
    under((at(&world, bead) - Vec3::X * 4.0).length(), 0.002, "from the end");
    near(world.joint(wire).unwrap().progress().unwrap(), 1.0, 1e-3, "the progress");
}

#[test]
fn a_cart_goes_upside_down_through_a_vertical_loop() {
    let mut world = open_air();
    let points = (0..12).map(|i| Quat::from_axis_angle(Vec3::Z, TAU * i as f32 / 12.0) * Vec3::Y * -3.0);
    let (cart, track) =
        cart(&mut world, Vec3::Y * -3.0, Path::through(points).looping().alignment(Alignment::FollowsPath));
    drive(&mut world, track, Motor::speed(5.0));
    watch(&mut world, 8.0, |world| {
        let up = world.body(cart).unwrap().rotation() * Vec3::Y;
        near(up.dot(at(world, cart)), -3.0, 0.01, "its roof faces the middle");
    });
}

#[test]
fn a_cart_keeps_to_its_branch_where_a_flat_track_crosses_itself() {
    let mut world = open_air();
    let eight = [[0.0, 0.0], [2.0, 1.5], [4.0, 0.0], [2.0, -1.5], [0.0, 0.0], [-2.0, 1.5], [-4.0, 0.0], [-2.0, -1.5]];
    let (cart, track) =
        cart(&mut world, Vec3::new(4.0, 0.5, 0.0), Path::flat(eight, 0.3).looping().alignment(Alignment::Fixed));
    let start = position(&world, track);
    drive(&mut world, track, Motor::speed(4.0));
    run(&mut world, 15.0);
    near(position(&world, track) - start, 60.0, 0.1, "the distance");

    world.joint_mut(track).unwrap().drive_to_progress(0.75, f32::INFINITY).unwrap();
    run(&mut world, 6.0);
    near(at(&world, cart).x, -4.0, 0.25, "the place driven to");
    near(world.joint(track).unwrap().progress().unwrap(), 0.75, 1e-3, "the progress driven to");
}

#[test]
fn a_cart_that_is_put_elsewhere_joins_the_track_there() {
    let (mut world, points) = (space(), ring(4.0, 0.0));
    let (cart, track) = cart(&mut world, points[0], Path::through(points.clone()).looping());
    world.body_mut(cart).unwrap().set_position(points[6]).unwrap();
    run(&mut world, 0.5);
    near(world.joint(track).unwrap().progress().unwrap(), 0.5, 1e-3, "the progress");
    under(velocity(&world, cart).length(), 0.01, "the speed");
}

#[test]
fn a_track_on_a_free_body_recoils_and_keeps_the_energy() {
    let (mut world, points) = (space(), ring(2.0, 0.3));
    let frame = add(&mut world, Body::dynamic(cube(2.0)).mass(150.0));
    let cart = add(&mut world, Body::dynamic(cube(0.5)).at(points[0]).mass(50.0).linear_velocity([0.0, 0.0, -3.0]));
    let path = Path::through(points).looping().alignment(Alignment::FollowsPath);
    let track = world.connect(frame, cart, Joint::path(path)).unwrap();
    run(&mut world, 0.2);
    let start = energy(&world);
    let mut furthest = 0.0f32;
    watch(&mut world, 10.0, |world| {
        near(energy(world), start, 0.02 * start, "the energy");
        furthest = furthest.max(position(world, track));
    });
    under((velocity(&world, frame) * 3.0 + velocity(&world, cart) + Vec3::Z * 3.0).length(), 0.01, "lost momentum");
    under(gaps(&world), 0.003, "the distance from the track");
    assert!(furthest > 3.0, "{furthest}");
}

#[test]
fn a_train_of_coupled_carts_keeps_its_energy() {
    let (mut world, points) = (open_air(), ring(5.0, 1.0));
    let path = Path::through(points.clone()).looping().alignment(Alignment::FollowsPath);
    let carts = [0, 1, 2].map(|i| cart(&mut world, points[i], path.clone()).0);
    for pair in carts.windows(2) {
        world.connect(pair[0], pair[1], Joint::distance(at(&world, pair[0]), at(&world, pair[1]))).unwrap();
    }
    world.body_mut(carts[0]).unwrap().set_linear_velocity([0.0, 0.0, -15.0]).unwrap();
    run(&mut world, 0.3);
    let start = energy(&world);
    watch(&mut world, 8.0, |world| near(energy(world), start, 0.02 * (start + 150.0 * f64::from(G)), "the energy"));
}

#[test]
fn a_cart_leans_into_a_banked_ring_also_after_a_snapshot() {
    for (radius, speed, way) in [(4.0, 3.0, 1.0), (4.0, 6.0, -1.0), (20.0, 18.0, 1.0), (5.0, 0.0, 1.0f32)] {
        let points = (0..48).map(|i| yaw(way * TAU * i as f32 / 48.0) * Vec3::X * radius);
        let path = Path::through(points).looping().alignment(Alignment::FollowsPath).banked_for(speed);
        let mut world = open_air();
        let (cart, track) = cart(&mut world, Vec3::X * radius, path);
        drive(&mut world, track, Motor::speed(speed));
        run(&mut world, 1.0);
        let mut copy = World::new();
        copy.restore(&world.snapshot()).unwrap();
        for world in [&mut world, &mut copy] {
            watch(world, 9.0, |world| {
                let up = world.body(cart).unwrap().rotation() * Vec3::Y;
                let lean = (-up.dot(at(world, cart)) / radius).atan2(up.y);
                near(lean, (speed * speed / (radius * G)).atan(), 0.005, format_args!("the lean at {speed} m/s"));
                under(gaps(world), 0.003, "the distance from the track");
            });
        }
        assert_eq!(world.hash(), copy.hash());
    }
}

#[test]
fn a_cart_leans_each_way_through_an_s_bend_and_stays_on_it() {
    for speed in [3.0, 30.0, 1e4] {
        let bends = (0..=32).map(|i| [0.5 * i as f32, (TAU * i as f32 / 32.0).sin()]);
        let path = Path::flat(bends, 0.0).alignment(Alignment::FollowsPath).banked_for(speed);
        let (mut world, mut leans) = (open_air(), [0.0f32; 2]);
        let (cart, track) = cart(&mut world, Vec3::ZERO, path);
        drive(&mut world, track, Motor::speed(3.0).strength(5000.0));
        watch(&mut world, 7.0, |world| {
            let lean = (world.body(cart).unwrap().rotation() * Vec3::Y).z;
            leans = [leans[0].min(lean), leans[1].max(lean)];
            under(gaps(world), 0.02, format_args!("the distance from a track for {speed} m/s"));
        });
        let most = (speed * speed * (TAU / 16.0).powi(2) / G).atan().sin();
        near(leans[0], -most, 0.01, "the lean in the first bend");
        near(leans[1], most, 0.01, "the lean in the second");
        near(world.joint(track).unwrap().progress().unwrap(), 1.0, 1e-3, format_args!("the progress at {speed} m/s"));
    }
}

#[test]
fn worlds_that_differ_in_banking_alone_have_different_hashes() {
    let [slow, fast] = [3.0, 4.0].map(|speed| {
        let (mut world, points) = (open_air(), ring(4.0, 0.0));
        cart(&mut world, points[0], Path::through(points).alignment(Alignment::FollowsPath).banked_for(speed));
        world
    });
    assert_ne!(slow.hash(), fast.hash());
    assert_eq!(slow.first_difference(&fast).unwrap().field, "banked_for");
}
