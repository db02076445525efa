use crate::ledger::*;
use crate::support::*;

/// A fixed cube that is solid or a sensor, and a ball that has just reached it.
struct Meeting {
    world: World,
    ledger: Ledger,
    forms: [Body; 2],
    bodies: [BodyHandle; 2],
}

impl Meeting {
    fn new(solid: bool) -> Self {
        let zone = Body::fixed(if solid { cube(2.0).into() } else { sensor(cube(2.0)) });
        let (mut world, forms) = (space(), [zone, ball(0.25, [-1.5, 0.0, 0.0], [2.0, 0.0, 0.0])]);
        let bodies = forms.clone().map(|form| world.add(form));
        let mut meeting = Self { world, ledger: Ledger::default(), forms, bodies };
        assert_eq!((0..60).map(|_| meeting.step()).find(|&counts| counts != [0, 0]), Some([1, 0]));
        meeting
    }

    /// Gives how many beginnings and ends there have been, of contacts and of visits.
    fn step(&mut self) -> [usize; 2] {
        self.ledger.run(&mut self.world, DT);
        let ([began, ended], visits) = (self.ledger.contact_counts(), &self.ledger.visits);
        let arrivals = visits.iter().filter(|visit| visit.arrived).count();
        [began + arrivals, ended + visits.len() - arrivals]
    }
}

/// Whether the cube is solid, and which of the two leaves.
const PARTINGS: [(bool, usize); 4] = [(false, 0), (false, 1), (true, 0), (true, 1)];

#[test]
fn every_way_of_leaving_gives_one_end() {
    let exits: [fn(&mut World, BodyHandle); 4] = [
        |world, body| world.remove_body(body).unwrap(),
        |world, body| world.edit(body).set_enabled(false),
        |world, body| world.edit(body).set_position([0.0, 10.0, 0.0]).unwrap(),
        |world, body| world.remove_collider(world.first_collider(body)).unwrap(),
    ];
    for (solid, leaver) in PARTINGS {
        for exit in exits {
            let mut meeting = Meeting::new(solid);
            exit(&mut meeting.world, meeting.bodies[leaver]);
            assert_eq!(meeting.step(), [1, 1]);
        }
    }
}

#[test]
fn putting_back_gives_no_event_or_an_end_and_a_beginning() {
    for (solid, leaver) in PARTINGS {
        let mut meeting = Meeting::new(solid);
        let (gone, left) = (meeting.bodies[leaver], meeting.bodies[1 - leaver]);
        [false, true].into_iter().for_each(|enabled| meeting.world.edit(gone).set_enabled(enabled));
        assert_eq!(meeting.step(), [1, 0]);

        // The new body takes the old one's slot, but not its name.
        let mut meeting = Meeting::new(solid);
        let (world, form) = (&mut meeting.world, meeting.forms[leaver].clone());
        let form = form.at(world.at(gone)).linear_velocity(world.velocity(gone));
        world.remove_body(gone).unwrap();
        assert!(world.get(left).touching().is_empty() && world.get(left).visitors().is_empty());
        refused(world.body(gone).map(|body| body.touching()), ErrorKind::StaleHandle, &["removed"]);
        assert_ne!(world.add(form), gone);
        assert_eq!([meeting.step(), meeting.step()], [[2, 1]; 2], "solid {solid}, body {leaver}");
    }
}

#[test]
fn sleep_fakes_no_exit_or_entry() {
    let mut world = grounded();
    let zone = world.add(Body::fixed(sensor(cube(2.0))).at([0.0, 0.5, 0.0]));
    let cube = world.add(block(0.5, [0.0, 0.35, 0.0]));
    let mut ledger = Ledger::of(&mut world, 5.0);
    world.add(block(0.5, [20.0, 0.5, 0.0]));
    ledger.run(&mut world, 3.0);
    assert!(world.get(cube).is_asleep() && world.get(zone).visitors() == [cube.into()]);
    world.edit(cube).wake();
    ledger.run(&mut world, 2.0);
    assert_eq!(ledger.contacts.iter().filter(|contact| contact.involves(cube)).count(), 1);
    assert_eq!((ledger.visit_counts(zone), ledger.visits[0].step), ([1, 0], 0));
}

#[test]
fn a_fast_bounce_is_reported_along_the_way_it_really_went() {
    for start in (0..12).map(|i| -0.14 * i as f32) {
        let mut world = space();
        let slab =
            |from: f32, to: f32| Collider::new(Shape::cuboid(to - from, 4.0, 4.0)).at([0.5 * (from + to), 0.0, 0.0]);
        world.add(Body::fixed(slab(5.3, 5.4)).restitution(1.0));
        let [on_the_way, behind, at_the_wall] =
            [(2.5, 2.6), (5.6, 6.0), (5.27, 5.29)].map(|(from, to)| world.add(Body::fixed(slab(from, to).sensor())));
        world.add(ball(0.05, [start, 0.0, 0.0], [100.0, 0.0, 0.0]));
        let ledger = Ledger::of(&mut world, 0.5);
        assert_eq!(ledger.contact_counts(), [1, 1]);
        near(ledger.contacts[0].speed, 100.0, 2.0);
        assert_eq!([on_the_way, behind, at_the_wall].map(|zone| ledger.visit_counts(zone)), [[2, 2], [0, 0], [1, 1]]);
    }
}

#[test]
fn sensors_see_sleepers_and_kinematic_bodies_but_not_scenery_or_each_other() {
    let mut world = grounded();
    let sleeper = world.add(block(0.5, [0.0, 0.25, 0.0]).asleep().group("crates"));
    let lift = world.add(Body::kinematic(cube(0.5)).at([1.0, 1.0, 0.0]));
    world.add(Body::fixed(cube(0.5)).at([-1.0, 1.0, 0.0]));
    let inner = world.add(Body::kinematic(sensor(cube(0.1))).at([0.0, 1.5, 0.0]));
    let mut ledger = Ledger::of(&mut world, 0.1);
    let zone = world.add(Body::fixed(sensor(cube(4.0))));
    let blade = Body::kinematic(sensor(Shape::cuboid(0.01, 0.4, 2.0))).at([-9.0, 0.25, 0.0]);
    let blade = world.add(blade.linear_velocity([240.0, 0.0, 0.0]));
    ledger.run(&mut world, 0.1);
    assert_eq!(world.get(zone).visitors(), [sleeper.into(), lift.into()]);
    assert_eq!([blade, inner].map(|sensor| ledger.visit_counts(sensor)), [[1, 1], [0, 0]]);
    world.ignore_collisions("crates", "default").unwrap();
    ledger.run(&mut world, DT);
    assert_eq!(world.get(zone).visitors(), [lift.into()]);
}

/// Solids that tumble over terrain through sensors, some of which they carry.
fn playground() -> World {
    let (mut world, mut random, shapes) = (World::new(), Random::new(3), solids());
    world.set_ground(-0.2).unwrap();
    world.add(Body::fixed(terrains()[0].clone()));
    for i in 0..420 {
        let place =
            Vec3::new(1.3 * (i % 10) as f32 - 6.0, 1.0 + 1.3 * (i / 100) as f32, 1.3 * (i / 10 % 10) as f32 - 6.0);
        let (shape, aura) = (&shapes[i % shapes.len()], sensor(shapes[i / 7 % shapes.len()].scaled([2.0; 3])));
        let body = match i % 21 {
            0 => Body::fixed(aura),
            7 => Body::dynamic(shape).collider(aura),
            _ => Body::dynamic(shape).restitution(0.3 * (i % 3) as f32).linear_velocity(random.vector(4.0)),
        };
        world.add(body.at(place).rotated(random.rotation()));
    }
    world
}

fn meddle(world: &mut World) {
    let mut random = Random::new(world.steps());
    let body = world.bodies().nth(random.index(world.counts().bodies)).unwrap().handle();
    match random.index(6) {
        0 => world.remove_body(body).unwrap(),
        1 => world.edit(body).set_position(random.vector(3.0) + Vec3::Y * 3.5).unwrap(),
        2 => world.edit(body).sleep(),
        3 => world.edit(body).set_kind(BodyKind::Static).unwrap(),
        4 => world.collider_mut(world.first_collider(body)).unwrap().set_sensor(true).unwrap(),
        _ => _ = world.add(ball(0.2, [0.0, 8.0, 0.0], random.vector(80.0))),
    }
}

#[test]
fn sensors_agree_with_overlap_queries_through_edits() {
    let (mut world, mut ledger) = (playground(), Ledger::default());
    for _ in 0..90 {
        meddle(&mut world);
        ledger.run(&mut world, DT);
        for sensor in world.colliders().filter(|collider| collider.is_sensor()) {
            let Pose { position, rotation } = sensor.pose();
            let found = |shift: Vec3| {
                let region = world.overlap(sensor.shape(), position + shift).unwrap().rotated(rotation).unwrap();
                let seen = |hit: &OverlapHit| world.get(hit.object.body().unwrap()).kind() != BodyKind::Static;
                region.ignoring(sensor.body().handle()).all().into_iter().filter(seen).collect::<Vec<_>>()
            };
            let (visitors, inside) = (sensor.visitors(), found(Vec3::ZERO));
            assert!(inside.iter().all(|hit| hit.depth < 1e-4 || visitors.contains(&hit.object)));
            for who in visitors.into_iter().filter(|&who| inside.iter().all(|hit| hit.object != who)) {
                let mut shifts = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis * 0.003, axis * -0.003]);
                assert!(shifts.any(|shift| found(shift).iter().any(|hit| hit.object == who)));
            }
        }
    }
    assert!(ledger.visits.len() > 200 && ledger.contacts.len() > 1000);
}

#[test]
fn events_repeat_in_order_at_any_thread_count_and_after_a_rollback() {
    let play = |world: &mut World| {
        meddle(world);
        world.step(DT).unwrap();
        format!("{:?} {:?} {:?}", world.contacts(), world.visits(), world.sleep_changes())
    };
    let (mut world, mut twin, mut saved) = (playground(), playground(), Checkpoint::default());
    world.set_threads(1).unwrap();
    twin.set_threads(3).unwrap();
    for step in 0..70 {
        twin.set_persisted_contacts(step > 60);
        world.set_persisted_contacts(step > 60);
        if step % 5 == 0 {
            twin.checkpoint_into(&mut saved);
            (0..2).for_each(|_| _ = play(&mut twin));
            twin.roll_back(&saved);
            assert!(twin.contacts().iter().eq(world.contacts().iter()));
        }
        assert!(play(&mut world) == play(&mut twin), "step {step}");
    }
}
