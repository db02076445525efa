use crate::*;

const SWAY: f32 = 0.12;
const BACK_STOP: f32 = 0.02;

/// It hangs 13 cm behind the chest of a figure that faces z.
pub fn cape(posture: &Posture) -> SoftBody {
    let upright =
        SoftBody::new(&SoftMesh::plane(0.6, 1.1, [8, 14]).unwrap()).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2));
    let worn = upright.at(posture.origin().to_world([0.0, 0.9, -0.13])).carried_by(posture, |_| Some("chest"));
    worn.pinned(|at| at.z < -0.54).sway(|at| SWAY * (at.z + 0.55)).back_stop(BACK_STOP)
}

/// Each vertex from its place on the skin, in the chest's frame, with its sway.
fn strays(world: &World, cape: SoftBodyHandle, rest: &Posture, posture: &Posture) -> Vec<(Vec3, f32)> {
    let ([bind, chest], cape) =
        ([rest, posture].map(|it| it.pose_of("chest").unwrap()), world.soft_body(cape).unwrap());
    let stray = |(at, own): (Point, &Vec3)| {
        (chest.to_local(at) - bind.to_local([own.x, 0.9 - own.z, -0.13]), SWAY * (own.z + 0.55))
    };
    cape.positions().zip(cape.mesh().positions()).map(stray).collect()
}

/// Forwards, and then backwards into the cape.
pub fn walking(figure: &Figure, time: f32) -> Posture {
    figure.cycle("walk", time).unwrap().at([0.0, 0.0, 2.0 * (1.0 - time.cos())]).rotated(yaw(0.5 * time.sin()))
}

#[test]
fn a_cape_never_passes_its_sway_or_its_back_stop() -> Result<()> {
    let (figure, mut world) = (mannequin::figure()?, World::new());
    let cape = put(&mut world, cape(&figure.rest()));
    let (mut furthest, mut deepest) = (0f32, 0f32);
    for step in 1..=600_u16 {
        let posture = walking(&figure, f32::from(step) * DT);
        world.soft_body_mut(cape)?.follow(&posture)?;
        world.step(DT)?;
        for (stray, sway) in strays(&world, cape, &figure.rest(), &posture) {
            under(stray.length(), sway + 1e-4, "its sway");
            (furthest, deepest) = (furthest.max(stray.length()), deepest.max(stray.z));
        }
    }
    near(furthest, 1.1 * SWAY, 0.005, "the furthest sway");
    near(deepest, BACK_STOP, 1e-4, "the deepest that it goes");
    Ok(())
}

#[test]
fn it_snaps_after_a_teleport_and_can_be_let_loose() -> Result<()> {
    let (figure, mut world) = (mannequin::figure()?, World::new());
    let cape = put(&mut world, cape(&figure.rest()).damping(2.0));
    let lying = figure.rest().at([500.0, 0.0, 0.0]).rotated(Quat::from_axis_angle(Vec3::X, -FRAC_PI_2));
    let furthest = |world: &World| {
        strays(world, cape, &figure.rest(), &lying).iter().fold(0f32, |most, it| it.0.length().max(most))
    };
    world.soft_body_mut(cape)?.snap(&lying)?;
    under(furthest(&world) + top_speed(&world, cape), 1e-4, "its stray after the snap");
    world.soft_body_mut(cape)?.set_sway_scale(0.5)?;
    settle(&mut world, 5.0);
    near(furthest(&world), 0.55 * SWAY, 0.002, "its stray on half a leash");
    world.soft_body_mut(cape)?.follow(&lying)?;
    assert!(world.soft_body(cape)?.is_asleep());
    world.soft_body_mut(cape)?.set_follows_skin(false);
    run(&mut world, 3.0);
    near(furthest(&world), 1.1 * 2f32.sqrt(), 0.15, "its stray when it hangs free");
    Ok(())
}

/// Two hands under the left and right edges of a sheet, each moved by so much.
fn hands(moves: [Vec3; 2]) -> Result<Posture> {
    let hand = |name: &str, x: f32, moved: Vec3| Bone::new(name, 0).at(Vec3::new(x, -0.2, 0.0) + moved);
    Ok(Skeleton::new([Bone::root("hips"), hand("left", -1.0, moves[0]), hand("right", 1.0, moves[1])])?.rest())
}

/// Pins a sheet's left and right edges, has bones carry them, and moves the hands over a second. Gives how far each
/// vertex has gone, in rows of nine.
fn moved_by_hands(bones: [Option<&str>; 2], moves: [Vec3; 2]) -> Result<Vec<Vec3>> {
    let (mut world, is_edge) = (World::new(), |at: Vec3| at.x.abs() > 0.99);
    let bone = |at: Vec3| bones[usize::from(at.x > 0.0)].filter(|_| is_edge(at));
    let cloth = sheet(8).carried_by(&hands([Vec3::ZERO; 2])?, bone).pinned(is_edge).sway(|_| 0.0).damping(3.0);
    let cloth = put(&mut world, cloth);
    let before = places(&world, cloth);
    for step in 1..=60_u8 {
        world.soft_body_mut(cloth)?.follow(&hands(moves.map(|it| it * (f32::from(step) / 60.0)))?)?;
        world.step(DT)?;
    }
    run(&mut world, 4.0);
    Ok(places(&world, cloth).into_iter().zip(before).map(|(now, then)| now - then).collect())
}

#[test]
fn each_of_two_bones_carries_its_own_edge_and_the_rest_hangs_between() -> Result<()> {
    let moves = [Vec3::new(0.5, 1.0, 0.0), Vec3::new(-0.3, 1.0, 0.0)];
    for row in moved_by_hands([Some("left"), Some("right")], moves)?.chunks(9) {
        under((row[0] - moves[0]).length() + (row[8] - moves[1]).length(), 1e-3, "the edges' error");
        // A catenary of 2 m between ends that are 1.2 m apart sags by 0.727 m.
        near(1.0 - row[4].y, 0.727, 0.04, "the middle's sag");
        near(row[4].x, 0.1, 0.02, "the middle's shift");
    }
    Ok(())
}

#[test]
fn a_pin_that_no_bone_carries_stays_with_the_world() -> Result<()> {
    let moved = Vec3::new(0.8, 0.5, 0.0);
    for row in moved_by_hands([Some("left"), None], [moved; 2])?.chunks(9) {
        under((row[0] - moved).length(), 1e-3, "the carried edge's error");
        under(row[8].length(), 1e-4, "the other edge's move");
    }
    Ok(())
}
