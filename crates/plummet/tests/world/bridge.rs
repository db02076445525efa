use crate::support::*;

fn written(bridge: &mut Bridge, world: &World, blend: f32) -> Vec<(BodyHandle, Point)> {
    let mut poses = Vec::new();
    let count = bridge.write_transforms(world, blend, |body, pose| poses.push((body.handle(), pose.position)));
    assert_eq!(count, poses.len());
    poses
}

#[test]
fn only_kinematic_bodies_that_are_elsewhere_are_pushed() -> Result<()> {
    let (mut world, mut bridge) = (space(), Bridge::new());
    let [moved, still, gone] =
        [0.0, 5.0, 10.0].map(|x| world.add_body(Body::kinematic(cube(1.0)).at([x, 0.0, 0.0])).unwrap());
    let dynamic = world.add_body(block(1.0, [20.0, 0.0, 0.0]))?;
    world.remove_body(gone)?;
    let poses =
        [(moved, 0.1), (still, 5.0), (gone, 11.0), (dynamic, 21.0)].map(|(body, x)| (body, placed([x, 0.0, 0.0])));

    let (hash, bad) = (world.hash(), (still, placed([f64::NAN, 0.0, 0.0])));
    refused(bridge.push_kinematics(&mut world, [poses[0], bad]), ErrorKind::InvalidValue, &["position"]);
    assert_eq!(world.hash(), hash);

    assert_eq!(bridge.push_kinematics(&mut world, poses)?, 1);
    world.step(DT)?;
    assert_eq!(bridge.pull_bodies(&world), 1);
    near(written(&mut bridge, &world, 0.25)[0].1.x, 0.025, 1e-6);
    Ok(())
}

#[test]
fn a_body_is_written_until_it_rests_and_a_dead_one_never() -> Result<()> {
    let (mut world, mut bridge) = (grounded(), Bridge::new());
    let [lasting, gone] = [0.0, 5.0].map(|x| world.add_body(block(1.0, [x, 1.0, 0.0])).unwrap());
    world.step(DT)?;
    assert_eq!(bridge.pull_bodies(&world), 2);
    world.remove_body(gone)?;
    world.add_body(Body::fixed(cube(1.0)).at([9.0, 0.0, 0.0]))?;
    assert_eq!(bridge.moved(&world).map(|body| body.handle()).collect::<Vec<_>>(), [lasting]);
    for _ in 0..120 {
        world.step(DT)?;
        bridge.pull_bodies(&world);
    }
    assert_eq!(written(&mut bridge, &world, 0.5), [(lasting, world.body(lasting)?.position())]);
    world.step(DT)?;
    assert_eq!((bridge.pull_bodies(&world), written(&mut bridge, &world, 0.5).len()), (0, 0));
    Ok(())
}

#[test]
fn what_is_written_is_what_asking_every_body_gives() -> Result<()> {
    let (mut world, mut bridge, mut random) = (grounded(), Bridge::new(), Random::new(5));
    let mut drawn: Vec<(BodyHandle, Point)> = Vec::new();
    for _ in 0..1500 {
        let (place, one) =
            ([random.range(-9.0, 9.0), 0.7, random.range(-9.0, 9.0)].map(f64::from), random.index(drawn.len().max(1)));
        match random.index(60) {
            _ if drawn.len() < 10 => drawn.push((world.add_body(block(1.0, place))?, place.into())),
            0 => world.remove_body(drawn.swap_remove(one).0)?,
            1 => world.body_mut(drawn[one].0)?.teleport(placed(place))?,
            2 => world.body_mut(drawn[one].0)?.set_linear_velocity(Vec3::Y)?,
            _ => {}
        }
        for _ in 0..=random.index(3) {
            world.step(DT)?;
            bridge.pull_bodies(&world);
        }
        let blend = random.range(0.0, 1.0);
        for (body, position) in written(&mut bridge, &world, blend) {
            drawn.iter_mut().find(|it| it.0 == body).unwrap().1 = position;
        }
        drawn
            .iter()
            .for_each(|&(body, at)| assert_eq!(world.body(body).unwrap().pose_between_steps(blend).position, at));
    }
    Ok(())
}
