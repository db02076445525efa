//! Among other bodies, groups, queries, threads and snapshots.

use crate::figures::arm;
use crate::mannequin;
use crate::support::*;
use crate::trials::*;
use plummet::d3::*;
use std::f32::consts::FRAC_PI_2;

#[test]
fn it_starts_with_the_pose_and_the_velocity_of_a_clip() -> Result<()> {
    let (figure, mut world) = (arm(), space());
    let [then, now] = [0.99, 1.0].map(|time| figure.sample("bend", time).unwrap().at([3.0 * time, 0.0, 0.0]));
    let ragdoll = world.add_ragdoll(Ragdoll::new(&figure).posed(&now).moving_from(&then, 0.01))?;
    let lower = world.body(limb(&world, ragdoll, "lower"))?;
    near(lower.angular_velocity().z, 0.25 * std::f32::consts::PI, 1e-3, "the spin");
    near(velocity(&world, limb(&world, ragdoll, "upper")).x, 3.0, 1e-3, "the speed");
    for (reached, wanted) in world.ragdoll(ragdoll)?.posture().poses().into_iter().zip(now.poses()) {
        under(reached.position.distance(wanted.position) + turn_between(reached, wanted), 1e-5, "the posture's error");
    }
    Ok(())
}

#[test]
fn a_drive_holds_a_weight_with_just_its_torque() -> Result<()> {
    // The lower half weighs 4 kg, at half a metre from the elbow.
    // With nine tenths of the torque, it swings until sin θ = 0.9 θ.
    for (share, swing) in [(1.05, 0.0), (0.9, 0.787)] {
        let (figure, mut world) = (arm(), open_air());
        let level = figure.rest().rotated(Quat::from_axis_angle(Vec3::Z, FRAC_PI_2));
        let ragdoll = world.add_ragdoll(Ragdoll::new(&figure).mass(8.0).posed(&level))?;
        hang(&mut world, ragdoll);
        world.ragdoll_mut(ragdoll)?.drive(&level, share * 4.0 * G * 0.5)?;
        let mut sag = 0.0_f32;
        watch(&mut world, 2.0, |world| {
            sag = sag.max(world.body(limb(world, ragdoll, "lower")).unwrap().rotation().angle() - FRAC_PI_2)
        });
        near(sag, swing, 0.02, "the furthest swing");
    }
    Ok(())
}

#[test]
fn kinematic_limbs_follow_a_clip_exactly() -> Result<()> {
    let (figure, mut world) = (mannequin::figure()?, World::new());
    let ragdoll = world.add_ragdoll(mannequin::ragdoll(&figure))?;
    world.ragdoll_mut(ragdoll)?.set_kind(BodyKind::Kinematic)?;
    for step in 1..=30_u8 {
        let target = figure.cycle("walk", f32::from(step) * DT)?.at([0.0, 0.0, 0.02 * f32::from(step)]);
        world.ragdoll_mut(ragdoll)?.follow(&target)?;
        world.step(DT)?;
        let hand = world.ragdoll(ragdoll)?.posture().pose_of("left hand")?;
        under(hand.position.distance(target.pose_of("left hand")?.position), 1e-4, "the hand's error");
    }
    Ok(())
}

#[test]
fn it_hangs_from_a_grabbed_hand() -> Result<()> {
    let (figure, mut world) = (mannequin::figure()?, World::new());
    let ragdoll = world.add_ragdoll(mannequin::ragdoll(&figure))?;
    let hand = limb(&world, ragdoll, "left hand");
    let grip = world.body(hand)?.position();
    world.grab(hand, grip)?;
    let mut strain = Strain::default();
    watch(&mut world, 6.0, |world| strain.note(world));
    under(strain.gap, 0.01, "the widest gap");
    under(world.body(hand)?.position().distance(grip), 0.1, "the hand's sag");
    under(at(&world, limb(&world, ragdoll, "hips")).y - grip.y as f32, -0.7, "the hips' height");
    Ok(())
}

#[test]
fn limbs_hit_other_figures_but_not_their_own() -> Result<()> {
    for (group, meet) in [("solid", true), ("ghosts", false)] {
        let (figure, mut world) = (mannequin::figure()?, space());
        world.ignore_collisions("ghosts", "ghosts")?;
        let form = mannequin::ragdoll(&figure).group(group);
        let still = world.add_ragdoll(form.clone().name("still"))?;
        world.add_ragdoll(form.at([0.0, 0.0, -1.0]).linear_velocity([0.0, 0.0, 2.0]))?;
        let hit = world.ray([0.0, 1.62, 1.0], [0.0, 1.62, -1.0])?.first().unwrap().object.body().unwrap();
        assert_eq!((hit, world.ragdoll_of(hit)), (limb(&world, still, "head"), world.find_ragdoll("still")));
        let mut touches = 0;
        watch(&mut world, 1.0, |world| touches += world.contacts().began().count());
        let momentum: f32 = limbs(&world, still).map(|limb| limb.mass() * limb.linear_velocity().z).sum();
        assert_eq!((touches > 0, momentum > 50.0, world.bodies().count()), (meet, meet, 0));
        world.remove_ragdoll(still)?;
        assert!(world.body(hit).is_err() && world.ragdolls().count() == 1);
    }
    Ok(())
}

/// Twelve that fall on each other, every third one under power.
fn tumble() -> Result<World> {
    let (figure, mut world, mut random) = (mannequin::figure()?, floored(), Random::new(3));
    let form = mannequin::ragdoll(&figure);
    for i in 0..12_u8 {
        let place = Vec3::new(f32::from(i % 2), 2.0 + 0.7 * f32::from(i), 0.0);
        let ragdoll = world.add_ragdoll(form.clone().at(place).rotated(random.rotation()))?;
        if i % 3 == 0 {
            world.ragdoll_mut(ragdoll)?.drive(&figure.sample("walk", 0.3)?, 80.0)?;
        }
    }
    Ok(world)
}

#[test]
fn a_tumble_is_the_same_at_any_thread_count_and_width() -> Result<()> {
    let [plain, wide] = [(1, Simd::baseline()), (3, World::new().simd())].map(|(threads, simd)| {
        let mut world = tumble().unwrap();
        world.set_threads(threads).unwrap();
        world.set_simd(simd);
        hashes(&mut world, 2.0)
    });
    assert!(plain == wide);
    Ok(())
}

#[test]
fn a_tumble_goes_on_bit_for_bit_from_mid_fall_and_gives_its_postures() -> Result<()> {
    let (figure, mut world, mut copy) = (mannequin::figure()?, tumble()?, World::new());
    run(&mut world, 1.0);
    let handles: Vec<_> = world.ragdolls().map(|ragdoll| ragdoll.handle()).collect();
    world.remove_body(limb(&world, handles[1], "left forearm"))?;
    copy.restore(&world.snapshot())?;
    let [own, restored] = [&mut world, &mut copy].map(|world| {
        world.ragdoll_mut(handles[0]).unwrap().relax().unwrap();
        world.ragdoll_mut(handles[1]).unwrap().drive(&figure.rest(), 50.0).unwrap();
        let hashes = hashes(world, 1.5);
        (hashes, world.ragdolls().map(|ragdoll| figure.deform(&ragdoll.posture()).unwrap()).collect::<Vec<_>>())
    });
    assert!(own == restored);
    Ok(())
}
