use crate::gears::wheel;
use crate::support::*;
use plummet::d3::*;

/// The call fails with these words, and the world goes on as if it had not been made.
#[track_caller]
fn refused<T>(world: &World, cause: &str, call: impl FnOnce(&mut World) -> Result<T>) {
    let (mut tried, mut untouched) = (world.clone(), world.clone());
    let message = call(&mut tried).err().unwrap_or_else(|| panic!("\"{cause}\" was accepted")).to_string();
    assert!(message.contains(cause), "\"{message}\" does not say \"{cause}\"");
    let [tried, untouched] = [&mut tried, &mut untouched].map(|world| {
        run(world, 0.1);
        (world.hash(), world.counts(), world.links().count())
    });
    assert_eq!(tried, untouched);
}

#[test]
fn impossible_links_are_refused() {
    let mut world = World::new();
    let [(a, first), (_, second), (gone, stale)] = [0.0, 1.0, 2.0].map(|x| wheel(&mut world, None, [x, 0.0, 0.0], 1.0));
    let ball = world.connect(None, a, Joint::ball([0.0; 3])).unwrap();
    let slide = world.connect(None, a, Joint::prismatic([0.0; 3], Vec3::X)).unwrap();
    world.remove_body(gone).unwrap();
    for (cause, other, link) in [
        ("not a Revolute and a Ball", ball, Link::gear(20, 40)),
        ("a gear needs two Revolute", slide, Link::gear(20, 40)),
        ("a Revolute and a Prismatic", second, Link::rack_and_pinion(1.0)),
        ("teeth is 0", second, Link::gear(20, 0)),
        ("travel for each turn is 0", slide, Link::rack_and_pinion(0.0)),
        ("travel for each turn is NaN", slide, Link::rack_and_pinion(f32::NAN)),
        ("two different joints", first, Link::gear(1, 1)),
        ("has been removed", stale, Link::gear(1, 1)),
    ] {
        refused(&world, cause, |world| world.link(first, other, link));
    }
    refused(&world, "has been removed", |world| world.connect(a, gone, Joint::cable([0.0; 3], [1.0; 3])));
}

#[test]
fn impossible_joints_are_refused() {
    let mut world = World::new();
    let [a, b] = [0.0, 2.0].map(|x| add(&mut world, Body::dynamic(cube(1.0)).at([x, 0.0, 0.0])));
    let (zero, one, nan) = (Vec3::ZERO, Vec3::ONE, Vec3::splat(f32::NAN));
    let (hinge, rope) = (|| Joint::revolute(zero, Vec3::Z), Pulley::new(zero, one, one, zero));
    for (cause, joint) in [
        ("has 1", Joint::path(Path::through([one]))),
        ("has 0", Joint::path(Path::flat([[0.0; 2]; 0], 0.0))),
        ("has 1", Joint::path(Path::through([one, one, one]))),
        ("a looping path needs 3", Joint::path(Path::through([zero, one, zero]).looping())),
        ("doubles back on itself near [1.0, 1.0, 1.0]", Joint::path(Path::through([zero, one, zero]))),
        ("doubles back", Joint::path(Path::through([zero, one, one * 2.0]).looping())),
        ("banked for is -1.0", Joint::path(Path::through([zero, one]).banked_for(-1.0))),
        ("banked for is NaN", Joint::path(Path::through([zero, one]).banked_for(f32::NAN))),
        ("FollowsPath", Joint::path(Path::through([zero, one]).banked_for(2.0))),
        ("a point of the path", Joint::path(Path::through([zero, nan]))),
        ("two frames", Joint::from_frames(JointKind::Path, Transform::IDENTITY, Transform::IDENTITY)),
        ("no direction", Joint::revolute(zero, zero)),
        ("no direction", Joint::prismatic(zero, zero)),
        ("ratio is 0", Joint::pulley(rope.ratio(0.0))),
        ("at its hook", Joint::pulley(Pulley::new(zero, one, one, one))),
        ("the anchor", Joint::pulley(Pulley::new(zero, one, nan, zero))),
        ("length is -1", Joint::cable(zero, one).length(-1.0)),
        ("stiffness is 2", Joint::cable(zero, one).stiffness(2.0)),
        ("no length", hinge().length(1.0)),
        ("no stiffness", hinge().stiffness(0.5)),
        ("friction is -1", hinge().friction(-1.0)),
        ("frequency is NaN", hinge().soft_limits(f32::NAN, 1.0)),
        ("breaking torque is -1", hinge().breaks_at(1.0, -1.0)),
        ("no axis to give friction", Joint::weld().friction(1.0)),
        ("allows no travel", Joint::allowing([Axis::TurnY], zero).travel(0.0, 1.0)),
    ] {
        refused(&world, cause, |world| world.connect(a, b, joint));
    }
    refused(&world, "two different ends", |world| world.connect(a, a, Joint::pulley(rope)));
    refused(&world, "second body", |world| world.connect(a, None, Joint::path(Path::through([zero, one]))));
    refused(&world, "normal", |world| world.add_body(Body::dynamic(cube(1.0)).plane(zero)));
    refused(&world, "normal", |world| world.body_mut(a)?.set_plane(nan));

    let [hinge, pulley] = [hinge(), Joint::pulley(rope)].map(|joint| world.connect(a, b, joint).unwrap());
    refused(&world, "only a pulley", |world| world.joint_mut(hinge)?.pay_out(1.0));
    refused(&world, "paid out", |world| world.joint_mut(pulley)?.pay_out(-10.0));
    refused(&world, "no progress", |world| world.joint_mut(hinge)?.drive_to_progress(0.5, 1.0));
    refused(&world, "only a Ball", |world| world.joint_mut(hinge)?.drive_toward(Vec3::Y, 1.0));
}

#[test]
fn any_path_that_is_accepted_can_be_driven_along() {
    let mut random = Random::new(4);
    let mut shapes = vec![vec![Vec3::ZERO, Vec3::Y, Vec3::Y * 2.0]];
    shapes.extend((0..30).map(|n| (0..5).map(|i| random.vector([3.0, 1.0, 50.0][i % (1 + n % 3)])).collect()));
    let mut accepted = 0;
    for (points, looping) in shapes.iter().flat_map(|points| [(points, false), (points, true)]) {
        let mut world = open_air();
        let cart = add(&mut world, Body::dynamic(cube(0.3)).at(points[1]));
        let path = Path::through(points.clone()).alignment(Alignment::FollowsPath);
        let joint = Joint::path(if looping { path.looping() } else { path }).motor(Motor::speed(2.0).strength(2000.0));
        if world.connect(None, cart, joint).is_ok() {
            watch(&mut world, 3.0, |world| under(gaps(world), 0.05, format_args!("off {points:?}")));
            assert_eq!(world.overflows(), 0, "{points:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 20, "{accepted}");
}
