use crate::support::*;

fn hanging_chain(world: &mut World, x: f64) -> (Vec<BodyHandle>, Vec<JointHandle>) {
    let (mut links, mut joints) = (Vec::new(), Vec::new());
    for top in (0..5).map(|link| 50.0 - 0.5 * f64::from(link)) {
        let link = world.add(Body::dynamic(Shape::cuboid(0.1, 0.5, 0.1)).mass(1.0).at([x, top - 0.25, 0.0]));
        joints.push(world.connect(links.last().copied(), link, Joint::ball([x, top, 0.0])).unwrap());
        links.push(link);
    }
    (links, joints)
}

#[test]
fn removing_a_link_frees_what_hung_from_it() {
    for order in ["joints first", "joints after", "joints never"] {
        let mut world = grounded();
        let [left, (links, joints), right] = [-2.0, 0.0, 2.0].map(|x| hanging_chain(&mut world, x));
        world.settle();
        let start = world.clone();

        if order == "joints first" {
            joints[2..4].iter().for_each(|&joint| world.remove_joint(joint).unwrap());
        }
        world.remove_body(links[2]).unwrap();
        if order == "joints after" {
            joints[2..4].iter().for_each(|&joint| refused(world.remove_joint(joint), ErrorKind::StaleHandle, &[]));
        }
        let newcomer = world.add(block(0.5, [9.0, 0.25, 0.0]));
        world.run(0.5);

        assert_eq!((world.joints().count(), world.get(newcomer).joints().count()), (13, 0));
        refused(world.body(links[2]), ErrorKind::StaleHandle, &["body", "removed"]);
        refused(world.joint(joints[3]), ErrorKind::StaleHandle, &["joint", "removed"]);
        links[3..].iter().for_each(|&link| near(start.at(link).y - world.at(link).y, 1.23, 0.1));
        left.0.iter().chain(&right.0).chain(&links[..2]).for_each(|&link| close(world.at(link), start.at(link), 0.001));
    }
}

#[test]
fn a_disabled_body_takes_its_joints_with_it_until_it_is_back() {
    let mut world = World::new();
    let (links, _) = hanging_chain(&mut world, 0.0);
    world.settle();
    let start = world.at(links[4]);
    world.edit(links[3]).set_enabled(false);
    world.run(0.2);
    near(start.y - world.at(links[4]).y, 0.196, 0.01);
    world.edit(links[3]).set_enabled(true);
    world.run(2.0);
    close(world.at(links[4]), start, 0.01);
}

#[test]
fn jointed_bodies_collide_only_when_asked() {
    let mut world = space();
    let [a, b] = [0.0, 0.8].map(|x| world.add(block(1.0, [x, 0.0, 0.0])));
    let joints = [(); 2].map(|()| world.connect(a, b, Joint::prismatic(Point::ORIGIN, Vec3::X)).unwrap());
    world.joint_mut(joints[0]).unwrap().set_collides(true);
    world.settle();
    near(world.at(b).x - world.at(a).x, 0.8, 1e-4);
    world.remove_joint(joints[1]).unwrap();
    world.run(1.0);
    assert!(world.at(b).x - world.at(a).x > 0.99 && world.joint(joints[0]).unwrap().collides());
}

#[test]
fn a_joint_reads_back_and_is_changed_live() {
    let mut world = space();
    let door = world.add(block(1.0, [1.0, 0.0, 0.0]));
    let made = Joint::revolute(Point::ORIGIN, Vec3::Y).limits(-0.5, 4.0).name("hinge").user_data(7);
    let hinge = world.connect(None, door, made).unwrap();
    let joint = world.joint(world.find_joint("hinge").unwrap()).unwrap();
    assert_eq!((joint.kind(), joint.bodies(), joint.user_data()), (JointKind::Revolute, [None, Some(door)], 7));
    assert_eq!([Axis::TurnX, Axis::MoveY].map(|axis| joint.limits_on(axis)), [(-0.5, 4.0), (0.0, 0.0)]);
    assert_eq!((joint.motor_on(Axis::TurnX), joint.cone()), (None, (f32::INFINITY, f32::INFINITY)));
    world.settle();

    world.joint_mut(hinge).unwrap().drive(Motor::speed(2.0)).unwrap();
    world.run(1.0);
    near(world.joint(hinge).unwrap().position(), 2.0, 0.05);
    world.joint_mut(hinge).unwrap().stop().unwrap();
    world.joint_mut(hinge).unwrap().set_limits(0.0, 3.5).unwrap();
    world.run(2.0);
    near(world.joint(hinge).unwrap().position(), 3.5, 0.03);
}

#[test]
fn senseless_joints_are_refused() {
    let mut world = World::new();
    let body = world.add(block(1.0, [0.0; 3]));
    let hinge = || Joint::revolute(Point::ORIGIN, Vec3::Y).name("door");
    refused(world.connect(body, body, hinge()), ErrorKind::Unsupported, &["two different"]);
    refused(world.connect(None, None, hinge()), ErrorKind::Unsupported, &["two different"]);
    refused(world.connect(None, body, hinge().limits(1.0, 0.0)), ErrorKind::InvalidValue, &["door", "upper limit"]);
    refused(world.connect(None, body, hinge().cone(1.0)), ErrorKind::Unsupported, &["cone"]);
    refused(world.connect(None, body, hinge().motor(Motor::speed(f32::NAN))), ErrorKind::InvalidValue, &["speed"]);
    refused(world.connect(None, body, Joint::prismatic(Point::ORIGIN, Vec3::ZERO)), ErrorKind::InvalidValue, &["axis"]);
    refused(world.connect(None, body, Joint::weld().limits(0.0, 1.0)), ErrorKind::Unsupported, &["Weld"]);
    assert_eq!(world.counts().joints, 0);
}

#[test]
fn a_grab_lifts_a_sleeper_and_ends_with_its_body() {
    let mut world = grounded();
    let body = world.add(block(1.0, [0.0, 0.5, 0.0]));
    world.settle();
    let grab = world.grab(body, [0.0, 1.0, 0.0]).unwrap();
    world.grab_mut(grab).unwrap().move_to([0.0, 3.0, 0.0]).unwrap();
    world.run(2.0);
    close(world.at(body), [0.0, 2.5, 0.0], 0.02);
    assert_eq!(world.joints().count(), 0);
    world.release(grab).unwrap();
    world.settle();
    near(world.at(body).y, 0.5, 0.01);

    let grab = world.grab(body, [0.0, 1.0, 0.0]).unwrap();
    world.remove_body(body).unwrap();
    refused(world.release(grab), ErrorKind::StaleHandle, &["ended"]);
    refused(world.grab(world.ground().unwrap(), Point::ORIGIN), ErrorKind::Unsupported, &["dynamic"]);
}
