use crate::support::*;
use plummet::d3::*;

const NEVER: f32 = f32::INFINITY;

#[test]
fn a_weld_reads_the_weight_and_the_moment_of_its_beam() {
    let mut world = World::new();
    let beam = add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.1, 0.1)).at([1.0, 0.0, 0.0]).mass(10.0));
    let weld = world.connect(None, beam, Joint::allowing([], [0.0; 3])).unwrap();
    run(&mut world, 2.0);
    assert!(world.body(beam).unwrap().is_asleep());
    let weld = world.joint(weld).unwrap();
    under((weld.force() - Vec3::Y * (10.0 * G)).length(), 0.1, "the force's error");
    under((weld.torque() - Vec3::Z * (10.0 * G)).length(), 0.1, "the torque's error");
}

#[test]
fn a_pendulum_pulls_three_times_its_weight_at_the_bottom() {
    for joint in [Joint::ball([0.0; 3]), Joint::revolute([0.0; 3], Vec3::Z), Joint::cable([0.0; 3], [2.0, 0.0, 0.0])] {
        let mut world = open_air();
        let bob = add(&mut world, Body::dynamic(Shape::sphere(0.1)).at([2.0, 0.0, 0.0]).mass(1.0));
        let (joint, mut most) = (world.connect(None, bob, joint).unwrap(), 0.0f32);
        watch(&mut world, 1.5, |world| most = most.max(world.joint(joint).unwrap().force().length()));
        near(most, 3.0 * G, 0.02 * 3.0 * G, "the largest force");
    }
}

#[test]
fn a_joint_breaks_just_past_its_load_and_is_reported_once_for_the_whole_call() {
    for [force, torque, breaks] in [[0.95, NEVER, 1.0], [NEVER, 0.95, 1.0], [1.3, 1.3, 0.0]] {
        let mut world = World::new();
        let beam = add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.1, 0.1)).at([1.0, 0.0, 0.0]).mass(10.0));
        let weld = Joint::allowing([], [0.0; 3]).breaks_at(force * 10.0 * G, torque * 10.0 * G);
        let weld = world.connect(None, beam, weld.name("root").user_data(7)).unwrap();
        world.advance(8.0 * DT).unwrap();
        assert_eq!(world.broken_joints().len(), breaks as usize);
        for broken in world.broken_joints() {
            assert_eq!((broken.joint, broken.bodies, broken.user_data), (weld, [None, Some(beam)], 7));
            assert!(broken.name.as_deref() == Some("root") && broken.point.distance([0.0; 3]) < 0.01);
            assert!(broken.force.y > force * 10.0 * G || broken.torque.z > torque * 10.0 * G);
            assert!(world.joint(weld).is_err());
        }
        watch(&mut world, 1.0, |world| assert!(world.broken_joints().is_empty()));
        assert_eq!(at(&world, beam).y < -4.0, breaks == 1.0);
    }
}

#[test]
fn a_blow_counts_in_full_wherever_it_falls_in_the_step() {
    for (links, start) in [1, 3].into_iter().flat_map(|links| (0..4).map(move |i| (links, 0.5 + 0.02 * i as f32))) {
        let mut world = space();
        let (mut above, mut joints) = (None, Vec::new());
        for i in (0..links).rev() {
            let block = add(&mut world, Body::dynamic(cube(0.5)).at([-0.25 - 0.5 * i as f32, 0.0, 0.0]).mass(20.0));
            joints.push(world.connect(above, block, Joint::weld()).unwrap());
            above = Some(block);
        }
        let ball = Body::dynamic(Shape::sphere(0.1)).at([start, 0.0, 0.0]).mass(10.0).linear_velocity([-5.0, 0.0, 0.0]);
        let (ball, mut impulse) = (add(&mut world, ball), 0.0);
        watch(&mut world, 1.0, |world| impulse += world.joint(joints[0]).unwrap().force().x * DT);
        near(impulse, 10.0 * (5.0 + velocity(&world, ball).x), 2.5, format_args!("{links} links, from {start}"));
    }
}

#[test]
fn a_hanging_chain_parts_at_its_weakest_link() {
    let mut world = World::new();
    let (mut above, mut joints) = (None, Vec::new());
    for i in 0..6 {
        let link = add(&mut world, Body::dynamic(Shape::sphere(0.2)).at([0.0, -0.5 - i as f32, 0.0]).mass(1.0));
        joints.push(world.connect(above, link, Joint::ball([0.0, -i as f32, 0.0])).unwrap());
        above = Some(link);
    }
    run(&mut world, 3.0);
    for (i, &joint) in joints.iter().enumerate() {
        let share = if i == 3 { 0.9 } else { 1.5 };
        world.joint_mut(joint).unwrap().set_breaking_load(share * (6 - i) as f32 * G, NEVER).unwrap();
    }
    run(&mut world, 1.0);
    assert_eq!(
        joints.iter().map(|&joint| world.joint(joint).is_ok()).collect::<Vec<_>>(),
        [true, true, true, false, true, true]
    );
}
