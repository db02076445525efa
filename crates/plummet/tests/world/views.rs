use crate::support::*;

#[test]
fn views_print_their_handles_and_can_be_unwrapped_as_errors() {
    let mut world = World::new();
    let body = world.add(block(1.0, [0.0; 3]));
    assert_eq!(format!("{:?}", world.get(body)), format!("BodyRef {{ handle: {body:?}, .. }}"));
    assert_eq!(format!("{:?}", world.edit(body)), format!("BodyMut {{ handle: {body:?}, .. }}"));
    assert_eq!(world.ray([f32::NAN; 3], [0.0; 3]).unwrap_err().kind(), ErrorKind::InvalidValue);
    world.remove_body(body).unwrap();
    assert_eq!(world.body(body).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn the_count_of_joints_is_of_those_that_are_listed() {
    let mut world = World::new();
    let [a, b] = [0.0, 2.0].map(|x| world.add(block(1.0, [x, 0.0, 0.0]).plane(Vec3::Z)));
    let rope = Pulley::new([0.0; 3], [0.0, 3.0, 0.0], [2.0, 3.0, 0.0], [2.0, 0.0, 0.0]);
    world.connect(a, b, Joint::pulley(rope)).unwrap();
    world.grab(a, [0.0; 3]).unwrap();
    assert_eq!((world.counts().joints, world.joints().count()), (1, 1));
}

#[test]
fn a_saved_body_goes_through_bytes_into_another_world() {
    let (mut first, mut second) = (World::new(), World::new());
    let thrown =
        first.add(block(1.0, [1e6, 2.0, 3.0]).linear_velocity([1.0, 5.0, 0.0]).angular_velocity([1.0, 2.0, 3.0]));
    let twin = second.add(block(1.0, [0.0; 3]));
    first.run(0.5);
    let bytes = postcard::to_allocvec(&first.get(thrown).save()).unwrap();
    second.edit(twin).restore(postcard::from_bytes(&bytes).unwrap()).unwrap();
    [&mut first, &mut second].into_iter().for_each(|world| world.run(0.5));
    assert_eq!(second.get(twin).save(), first.get(thrown).save());
}
