//! Among groups, events, queries, sleep, threads and snapshots.

use crate::capes::{cape, walking};
use crate::*;

#[test]
fn a_crate_on_a_sheet_begins_once_weighs_on_it_and_ends_once() -> Result<()> {
    let mut world = World::new();
    let cloth = put(&mut world, trampoline(10));
    settle(&mut world, 6.0);
    let start = [0.0, heights(&world, cloth)[0] + 0.25, 0.0];
    let block = add(&mut world, Body::dynamic(cube(0.4)).mass(2.0).at(start));
    let mut events = Vec::new();
    watch(&mut world, 0.25, |world| events.extend(world.contacts().iter()));
    assert!(
        events.len() == 1 && events[0].is_between(cloth, block) && events[0].phase == ContactPhase::Began,
        "{events:?}"
    );
    near(events[0].speed, 0.8, 0.2, "the speed");
    near(events[0].normal.y, 1.0, 0.01, "the normal");
    world.set_persisted_contacts(true);
    world.set_sleeping(false);
    run(&mut world, 6.0);
    near(world.contacts().persisted().next().unwrap().impulse, 2.0 * G * DT, 0.02, "the impulse");
    world.set_sleeping(true);
    settle(&mut world, 5.0);
    assert_eq!(world.body(block)?.touching(), [cloth.into()]);
    world.remove_soft_body(cloth)?;
    world.step(DT)?;
    assert_eq!(world.contacts().iter().map(|it| it.phase).collect::<Vec<_>>(), [ContactPhase::Ended]);
    near(velocity(&world, block).y, -G * DT, 1e-3, "its fall");
    Ok(())
}

#[test]
fn a_sleeper_wakes_when_it_is_hit_or_loses_its_support() -> Result<()> {
    let mut world = grounded();
    let table = add(&mut world, Body::fixed(Shape::cuboid(3.0, 0.1, 3.0)).at([0.0, 2.95, 0.0]).group("table"));
    let cloth = put(&mut world, sheet(6).at([0.0, 3.05, 0.0]).group("cloth"));
    settle(&mut world, 3.0);
    type Edit<'a> = &'a dyn Fn(&mut World) -> Result<()>;
    let edits: [Edit; 4] = [
        &|world| world.remove_body(table),
        &|world| world.body_mut(table)?.set_position([9.0, 0.0, 0.0]),
        &|world| world.ignore_collisions("cloth", "table"),
        &|world| world.soft_body_mut(cloth)?.set_group("table").and(world.ignore_collisions("table", "table")),
    ];
    for edit in edits {
        let mut world = world.clone();
        edit(&mut world)?;
        run(&mut world, 0.5);
        near(heights(&world, cloth)[1], 3.01 - 1.21, 0.03, "its fall");
    }
    add(&mut world, Body::dynamic(Shape::sphere(0.2)).at([0.0, 3.5, 0.0]));
    run(&mut world, 0.3);
    assert!(!world.soft_body(cloth)?.is_asleep());
    Ok(())
}

#[test]
fn a_sensor_sees_it_come_and_go_and_keeps_it_while_it_sleeps() -> Result<()> {
    let mut world = grounded();
    let [hoop, tray] =
        [1.0, 0.0].map(|y| add(&mut world, Body::fixed(Collider::new(cube(0.1)).sensor()).at([0.25, y, 0.25])));
    let cloth = put(&mut world, sheet(4).at([0.0, 1.2, 0.0]));
    let mut visits = Vec::new();
    watch(&mut world, 3.0, |world| visits.extend(world.visits().iter().map(|it| (it.sensor, it.visitor, it.arrived))));
    assert_eq!(visits, [(hoop, true), (hoop, false), (tray, true)].map(|it| (it.0, cloth.into(), it.1)));
    assert!(world.soft_body(cloth)?.is_asleep() && world.body(tray)?.visitors() == [cloth.into()]);
    Ok(())
}

#[test]
fn rays_sweeps_and_overlaps_meet_sheets_and_ropes() -> Result<()> {
    let mut world = World::new();
    let cloth = put(&mut world, sheet(10).at([0.0, 1.0, 0.0]));
    let rope = put(&mut world, line(5, [2.0, 0.0, 0.0]).at([-1.0, 2.0, 0.0]).group("ropes"));
    for x in [0.0, 0.2, 0.33] {
        let ray = world.ray([x, 5.0, 0.0], [x, -5.0, 0.0])?;
        let hits: Vec<_> =
            ray.all().iter().map(|hit| (hit.object, (1e3 * hit.distance).round(), hit.normal.y.round())).collect();
        assert_eq!(hits, [(rope.into(), 2950.0, 1.0), (cloth.into(), 4000.0, 1.0)]);
        assert_eq!(ray.clone().ignoring(rope).first().unwrap().object.soft_body(), Some(cloth));
        assert_eq!(ray.in_groups(["ropes"]).all().len(), 1);
        for shape in [Shape::sphere(0.1), cube(0.2), Shape::cylinder(0.1, 0.2)] {
            let hits = world.sweep(&shape, [x, 5.0, 0.0], [x, -5.0, 0.0])?.all();
            assert_eq!(
                hits.iter().map(|hit| (1e3 * hit.distance).round()).collect::<Vec<_>>(),
                [2850.0, 3890.0],
                "{shape:?}"
            );
            near(hits[1].point.y, 1.01, 1e-3, "the point");
            let overlaps = world.overlap(&shape, [x, 1.06, 0.0])?.all();
            assert_eq!(
                overlaps.iter().map(|hit| (hit.object, (1e3 * hit.depth).round())).collect::<Vec<_>>(),
                [(cloth.into(), 50.0)]
            );
        }
    }
    assert!(world.point([0.3, 2.02, 0.0])?.is_blocked() && !world.point([0.3, 2.06, 0.0])?.is_blocked());
    Ok(())
}

#[test]
fn a_character_walks_through_a_curtain_and_pushes_it_aside() -> Result<()> {
    let mut world = grounded();
    let cloth = put(&mut world, curtain(12).at([0.0, 1.3, 0.0]).friction(0.1));
    let walker = world.add_character(Character::new(0.3, 1.8).at([0.0, 0.0, -1.0]))?;
    world.character_mut(walker)?.walk([0.0, 0.0, 1.5])?;
    run(&mut world, 1.2);
    near(world.character(walker)?.position().z, 0.8, 0.01, "its walk");
    assert_eq!(world.ray([0.0, 1.5, 5.0], [0.0, 1.5, -5.0])?.first().unwrap().object, cloth.into());
    Ok(())
}

fn banner() -> SoftMesh {
    SoftMesh::plane(3.0, 3.0, [44; 2]).unwrap()
}

/// Some of everything, all in motion.
fn fair() -> Result<World> {
    let mut world = grounded();
    world.add_pool(Pool::new(Water::new(0.5).waves(Waves::default()), [9.0, 0.0], [4.0; 2], 0.5))?;
    let block = add(&mut world, Body::dynamic(cube(0.6)).mass(5.0).at([0.0, 0.3, 0.0]));
    put(&mut world, SoftBody::new(&banner()).at([0.0, 0.8, 0.0]).wind([1.0, 0.0, 0.0]).asset("banner").name("banner"));
    put(&mut world, sheet(8).at([9.0, 0.6, 0.0]).density(300.0).bend(0.4).self_collision(true));
    put(&mut world, SoftBody::new(&SoftMesh::icosphere(0.3, 2)?).pressure(3.0).at([0.8, 1.3, 0.2]));
    put(&mut world, cape(&mannequin::figure()?.rest().at([-9.0, 0.0, 0.0])).max_stretch(1.02).name("cape"));
    for i in (0..12_u8).map(f32::from) {
        let rope = line(16, [1.5, 0.0, 0.1 * i]).at([-2.0, 1.2 + 0.15 * i, 0.0]).bend(0.3 * (i % 2.0)).radius(0.03);
        put(&mut world, if i == 0.0 { rope.tied_to(block, |at| at.x == 1.5) } else { rope.pinned(|at| at.x == 0.0) });
    }
    Ok(world)
}

fn history(world: &mut World, steps: usize) -> Vec<(u64, String)> {
    let figure = mannequin::figure().unwrap();
    let step = |_| {
        let posture = walking(&figure, world.time() as f32);
        let posture = posture.clone().at(posture.origin().position - Vec3::X * 9.0);
        world.soft_body_mut(world.find_soft_body("cape").unwrap()).unwrap().follow(&posture).unwrap();
        world.step(DT).unwrap();
        (world.hash(), format!("{:?}", world.contacts()))
    };
    (0..steps).map(step).collect()
}

#[test]
fn a_fair_is_the_same_at_any_thread_count_and_width() {
    let run = |threads: usize, simd: Simd| {
        let mut world = fair().unwrap();
        world.set_threads(threads).unwrap();
        world.set_simd(simd);
        history(&mut world, 50)
    };
    let plain = run(1, Simd::baseline());
    for (simd, threads) in Simd::available().into_iter().zip([2, 3].into_iter().cycle()) {
        assert!(run(threads, simd) == plain, "{threads} threads, {}", simd.name());
    }
}

#[test]
fn a_fair_goes_on_bit_for_bit_from_a_checkpoint_and_from_a_snapshot() -> Result<()> {
    let (mut world, mut copy) = (fair()?, World::new());
    history(&mut world, 40);
    world.soft_body_mut(world.find_soft_body("banner").unwrap())?.grab(7, [0.0, 2.0, 0.0])?;
    let (checkpoint, snapshot) = (world.checkpoint(), world.snapshot());
    assert_eq!((snapshot.assets().collect::<Vec<_>>(), snapshot.count("soft_bodies")), (vec!["banner"], 16));
    assert_eq!(copy.restore_with(&snapshot, |_| banner().shape().ok())?, []);
    assert_eq!(copy.soft_bodies().next().unwrap().mesh().uvs(), banner().uvs());
    let future = history(&mut world, 30);
    world.roll_back(&checkpoint);
    assert!(future == history(&mut copy, 30) && future == history(&mut world, 30));
    for other in [None, Some(cube(1.0)), SoftMesh::plane(1.0, 1.0, [2; 2])?.shape().ok()] {
        assert_eq!(copy.restore_with(&snapshot, |_| other.clone())?.len(), 1);
        assert_eq!((copy.soft_bodies().count(), copy.find_soft_body("banner")), (15, None));
        history(&mut copy, 2);
    }
    Ok(())
}

#[test]
fn an_impulse_gives_a_sleeping_sheet_its_momentum() -> Result<()> {
    let mut world = World::new();
    world.set_gravity(Vec3::ZERO)?;
    let cloth = put(&mut world, sheet(4).mass(4.0).friction(0.7).group("linen"));
    settle(&mut world, 3.0);
    let before = world.snapshot();
    assert!(world.soft_body_mut(cloth)?.apply_impulse([f32::NAN; 3]).unwrap_err().to_string().contains("impulse"));
    assert_eq!(world.snapshot(), before);

    world.soft_body_mut(cloth)?.apply_impulse([6.0, 0.0, 0.0])?;
    let view = world.soft_body(cloth)?;
    assert!(!view.is_asleep() && view.velocities().all(|velocity| velocity == Vec3::X * 1.5));
    assert_eq!((view.friction(), view.group()), (0.7, "linen"));
    Ok(())
}
