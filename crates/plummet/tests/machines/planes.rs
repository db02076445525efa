use crate::support::*;
use plummet::d3::*;

const NORMAL: Vec3 = Vec3::new(0.0, 0.8, 0.6);

#[test]
fn a_body_slides_down_its_tilted_plane_whatever_it_is_given() {
    let mut world = open_air();
    let body = Body::dynamic(Shape::cuboid(0.2, 0.5, 1.0)).plane(NORMAL * 3.0).linear_velocity(NORMAL);
    let body = add(&mut world, body.angular_velocity([1.0, 2.0, 3.0]));
    assert_eq!(world.joints().count(), 0);
    under((world.body(body).unwrap().plane().unwrap() - NORMAL).length(), 1e-6, "the normal's error");
    for _ in 0..120 {
        world.body_mut(body).unwrap().apply_impulse(NORMAL * 500.0).unwrap();
        under(velocity(&world, body).dot(NORMAL).abs(), 1e-5, "the speed out of the plane");
        world.body_mut(body).unwrap().apply_torque([50.0, 0.0, 0.0]).unwrap();
        world.step(DT).unwrap();
        under(at(&world, body).dot(NORMAL).abs(), 1e-3, "the distance from the plane");
        under((world.body(body).unwrap().rotation() * NORMAL - NORMAL).length(), 1e-3, "the tilt");
    }
    near(velocity(&world, body).length(), 2.0 * 0.6 * G, 0.01, "the speed");
}

#[test]
fn a_plane_holds_against_contacts_follows_a_teleport_and_lets_go() {
    let mut world = floored();
    let ball = add(&mut world, Body::dynamic(Shape::sphere(0.2)).at([0.0, 1.0, 0.0]));
    world.body_mut(ball).unwrap().set_plane(NORMAL).unwrap();
    for level in [0.8, 3.0] {
        watch(&mut world, 3.0, |world| near(at(world, ball).dot(NORMAL), level, 0.005, "the plane"));
        near(at(&world, ball).y, 0.2, 0.002, "on the floor");
        world.body_mut(ball).unwrap().set_position([0.0, 3.0, 1.0]).unwrap();
    }
    world.body_mut(ball).unwrap().set_plane(None).unwrap();
    run(&mut world, 2.0);
    under((at(&world, ball) - Vec3::new(0.0, 0.2, 1.0)).length(), 0.01, "from under where it was let go");
    assert_eq!((world.body(ball).unwrap().plane(), world.counts().joints), (None, 0));
}

#[test]
fn pieces_keep_to_the_plane_of_the_body_that_broke() {
    let mut world = open_air();
    let block = add(&mut world, Body::dynamic(cube(1.0)).plane(Vec3::Y));
    let pieces = world.shatter(block, Fracture::new(6)).unwrap();
    run(&mut world, 1.0);
    for piece in pieces {
        under(at(&world, piece).y.abs(), 0.5, "height");
    }
}
