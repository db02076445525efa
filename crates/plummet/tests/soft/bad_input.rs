use crate::capes::cape;
use crate::*;

#[track_caller]
fn refused<T>(outcome: Result<T>, words: &[&str]) {
    let message = outcome.err().expect("the call is refused").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_faulty_soft_body_is_refused_by_name_and_changes_nothing() -> Result<()> {
    let (mut world, posture) = (World::new(), mannequin::figure()?.rest());
    let gone = add(&mut world, Body::dynamic(cube(1.0)));
    world.remove_body(gone)?;
    let before = world.snapshot();
    refused(SoftMesh::new([Vec3::X, Vec3::splat(f32::NAN)], []), &["vertex 1"]);
    refused(SoftMesh::new([Vec3::X; 3], [[0, 1, 3]]), &["vertex 3"]);
    refused(SoftMesh::plane(1.0, 1.0, [u32::MAX; 2]), &["at most"]);
    refused(SoftMesh::icosphere(1.0, 1)?.with_uvs([[0.0; 2]]), &["42", "texture"]);
    let sliver = SoftMesh::new([Vec3::ZERO, Vec3::X, Vec3::X * 2.0], [[0, 1, 2]])?;
    for (soft, word) in [
        (SoftBody::new(&sliver), "area"),
        (SoftBody::rope([Vec3::X; 5]), "two points"),
        (SoftBody::rope([Vec3::X; 0]), "two points"),
        (sheet(2).mass(0.0), "mass"),
        (sheet(2).stiffness(2.0), "stiffness"),
        (sheet(2).max_stretch(0.5), "stretch"),
        (sheet(2).friction(f32::NAN), "friction"),
        (sheet(2).at([f32::INFINITY; 3]), "position"),
        (sheet(2).tied_to(gone, |_| true), "removed"),
        (sheet(2).carried_by(&posture, |_| Some("spine")), "bone \"spine\"; there are \"hips\""),
        (cape(&posture).sway(|_| f32::NAN), "sway"),
    ] {
        refused(world.add_soft_body(soft.name("it").group("new")), &["soft body \"it\"", word]);
    }
    assert!(world.snapshot() == before);
    Ok(())
}

#[test]
fn a_faulty_order_changes_nothing() -> Result<()> {
    let mut world = World::new();
    let cloth = put(&mut world, sheet(2).name("flag"));
    let (before, collider) = (world.snapshot(), world.soft_body(cloth)?.collider().handle());
    let mut edit = world.soft_body_mut(cloth)?;
    refused(edit.pin(9), &["flag", "no vertex 9"]);
    refused(edit.move_to(0, [f32::NAN; 3]), &["flag", "target"]);
    refused(edit.twist(0, 1.0), &["flag", "rope"]);
    refused(edit.apply_force([f32::INFINITY; 3]), &["force"]);
    refused(edit.set_pressure(-1.0), &["pressure"]);
    refused(edit.follow(&mannequin::figure()?.rest()), &["skeleton"]);
    refused(world.remove_collider(collider), &["soft body"]);
    assert!(world.snapshot() == before);
    world.clear();
    refused(world.soft_body(cloth), &["soft body", "removed"]);
    Ok(())
}

#[test]
fn degenerate_triangles_fins_and_repeated_points_work() -> Result<()> {
    let points = [
        [0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0],
        [0.5, 0.0, 1.0],
        [0.5, 0.0, -1.0],
        [0.5, 0.8, 0.0],
        [2.0, 0.0, 0.0],
        [1.0, 0.0, 0.0],
        [9.0; 3],
    ];
    let triangles = [[0, 1, 2], [6, 0, 3], [0, 6, 4], [0, 1, 5], [1, 6, 2], [2, 2, 2], [0, 1, 2]];
    let mut world = grounded();
    let cloth = put(
        &mut world,
        SoftBody::new(&SoftMesh::new(points, triangles)?).bend(0.3).self_collision(true).at([0.0, 1.0, 0.0]),
    );
    let rope = put(&mut world, SoftBody::rope([0.0, 0.0, 0.5, 0.5, 1.0, 0.5, 0.5].map(|x| [x, 1.0, 3.0])).bend(0.5));
    run(&mut world, 4.0);
    assert!(places(&world, cloth)[1] == places(&world, cloth)[6] && places(&world, rope).len() == 7);
    near(heights(&world, cloth)[0], 0.01, 0.003, "the cloth's height");
    near(length(&world, rope), 1.5, 0.001, "the rope's length");
    Ok(())
}

#[test]
fn a_pin_that_is_yanked_a_hundred_metres_leaves_it_to_settle_again() -> Result<()> {
    let corner = |at: Vec3| at.x < -0.999 && at.z < -0.999;
    let ropes = [0.0, 0.4].map(|bend| line(24, [0.0, -2.0, 0.0]).bend(bend).pinned(|at| at.y == 0.0));
    for soft in
        [sheet(12).pinned(corner), sheet(8).bend(0.2).self_collision(true).pinned(corner)].into_iter().chain(ropes)
    {
        let mut world = World::new();
        let soft = put(&mut world, soft.damping(1.0));
        run(&mut world, 0.5);
        world.soft_body_mut(soft)?.move_to(0, [100.0, 0.0, 0.0])?;
        println!("asleep after {} s", settle(&mut world, 40.0));
        assert!(places(&world, soft).iter().all(|&at| (at - Vec3::X * 100.0).length() < 2.95));
    }
    Ok(())
}

#[test]
fn a_world_restored_after_its_last_cloth_has_gone_forgets_its_load_too() -> Result<()> {
    let (mut world, mut restored) = (World::new(), World::new());
    world.add_body(Body::dynamic(Shape::cuboid(1.0, 1.0, 1.0)))?;
    let cloth = world.add_soft_body(SoftBody::new(&SoftMesh::plane(1.0, 1.0, [2, 2])?).at([0.0, 0.51, 0.0]))?;
    world.step(1.0 / 60.0)?;
    world.remove_soft_body(cloth)?;
    restored.restore(&world.snapshot())?;
    world.step(1.0 / 60.0).and(restored.step(1.0 / 60.0))?;
    assert!(world.snapshot() == restored.snapshot());
    Ok(())
}

#[test]
fn a_soft_body_that_overflows_reports_no_contact_without_a_place() -> Result<()> {
    let mut world = World::new();
    world.set_ground(0.0)?;
    world.set_persisted_contacts(true);
    world.set_substeps(4)?;
    let ball = SoftBody::new(&SoftMesh::icosphere(0.3, 0)?).pressure(3.0).mass(1.0).wind([0.0; 3]);
    let ball = world.add_soft_body(ball.at([0.0, 0.2, 0.0]))?;
    let mut ball = world.soft_body_mut(ball)?;
    ball.pin(0).and(ball.pin(1)).and(ball.move_to(0, [5e5, 0.0, 0.0]))?;
    for _ in 0..10 {
        world.step(1.0 / 60.0)?;
        assert!(world.contacts().iter().all(|contact| contact.point.is_finite()));
    }
    Ok(())
}
