use plummet::{Snapshot, d2, d3};
use plummet_portable::damage::{joined, sealed, sections};
use plummet_portable::{DT, FROZEN};

/// As it was written, and as a release with another solver sees it.
fn frozen(name: &str) -> [Snapshot; 2] {
    let bytes = FROZEN.iter().find(|frozen| frozen.0 == name).unwrap().1;
    let mut foreign = sections(bytes);
    foreign.iter_mut().filter(|(tag, _)| [b"CREV", b"CACH"].contains(&tag)).for_each(|(_, bytes)| *bytes = vec![99]);
    [bytes.to_vec(), sealed(&joined(&foreign))].map(|bytes| Snapshot::from_bytes(bytes).unwrap())
}

#[test]
fn the_3d_world_of_version_1_opens_whole() {
    let ends = frozen("1-3d").map(|snapshot| {
        let mut world = d3::World::new();
        world.restore(&snapshot).unwrap();
        world.validate();
        assert_eq!(world.hash(), snapshot.hash());
        let counts = [
            world.bodies().count(),
            world.joints().count(),
            world.links().count(),
            world.pools().count(),
            world.tensegrities().count(),
        ];
        assert_eq!(counts, [40, 22, 1, 1, 1]);
        assert_eq!(
            ["bodies", "joints", "links", "pools", "tensegrities"].map(|kind| snapshot.count(kind) as usize),
            counts
        );

        let body = |name| world.body(world.find_body(name).unwrap()).unwrap();
        assert_eq!((body("lift").user_data(), body("lift").kind()), (7, d3::BodyKind::Kinematic));
        assert!(body("sleeper").is_asleep() && body("ghost").locks() == d3::Locks::UPRIGHT);
        assert!(!world.groups_collide("ghosts", "default") && world.ignored_bodies().count() == 1);
        assert!(world.drag() == 0.1 && world.water().unwrap().density == 1025.0 && world.find_pool("pond").is_some());
        let door = world.joint(world.find_joint("door").unwrap()).unwrap();
        assert_eq!(door.limits_on(d3::Axis::TurnX), (-0.4, 4.0));
        assert_eq!(door.motor_on(d3::Axis::TurnX), Some(d3::Motor::speed(-1.0).strength(50.0)));

        assert_eq!(["characters", "vehicles", "ragdolls"].map(|kind| snapshot.count(kind)), [1, 3, 1]);
        let car = world.vehicle(world.find_vehicle("car").unwrap()).unwrap();
        assert!(car.steering() == 0.4 && car.wheels().len() == 4 && car.speed() > 0.1);
        assert!(world.ragdoll(world.find_ragdoll("worm").unwrap()).unwrap().posture().pose_of("nose").is_ok());
        assert!(world.character(world.find_character("walker").unwrap()).unwrap().is_on_ground());

        assert_eq!((world.soft_bodies().count(), snapshot.count("soft_bodies")), (4, 4));
        let soft = |name| world.soft_body(world.find_soft_body(name).unwrap()).unwrap();
        assert!(soft("hammock").max_stretch() == Some(1.1) && soft("hammock").mesh().colors().len() == 16);
        assert!(soft("rope").segments().len() == 7 && soft("rope").is_pinned(0).unwrap());

        (0..5).for_each(|_| world.step(DT).unwrap());
        assert!((world.body(world.find_body("lift").unwrap()).unwrap().position().y - 0.6).abs() < 1e-6);
        world.bodies().map(|body| body.position()).collect::<Vec<_>>()
    });
    assert!(
        ends[0].iter().zip(&ends[1]).all(|(a, &b)| a.distance(b) < 0.03),
        "it goes on much the same without the caches"
    );
}

#[test]
fn the_2d_world_of_version_1_opens_whole() {
    for snapshot in frozen("1-2d") {
        let mut world = d2::World::new();
        world.restore(&snapshot).unwrap();
        world.validate();
        assert_eq!((world.hash(), world.length_unit(), world.particles_collide()), (snapshot.hash(), 100.0, true));
        let counts = [
            world.bodies().count(),
            world.joints().count(),
            world.particles().count(),
            world.springs().count(),
            world.soft_bodies().count(),
        ];
        assert_eq!(counts, [16, 6, 5, 2, 1]);
        assert_eq!(
            ["bodies", "joints", "particles", "springs", "soft_bodies"].map(|kind| snapshot.count(kind) as usize),
            counts
        );
        assert_eq!(world.bounds().unwrap()[1], d2::Point::new(960.0, 540.0));
        assert!(world.particle(world.find_particle("nail").unwrap()).unwrap().is_pinned());

        assert_eq!(world.character(world.find_character("walker").unwrap()).unwrap().height(), 50.0);

        (0..60).for_each(|_| world.step(DT).unwrap());
        let jelly = world.soft_body(world.find_soft_body("jelly").unwrap()).unwrap();
        assert_eq!((jelly.shape_memory(), jelly.outline().holes().count()), (0.2, 1));
        assert!((jelly.area() / jelly.rest_area() - 1.0).abs() < 0.02);
    }
}
